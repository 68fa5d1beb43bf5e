//! A parsed program of any language, and the places where a run can start in it.
//!
//! [`Language`] is generic over meanings, so it cannot be a trait object. These wrappers list the
//! meanings once, and everything above `core` is compiled once for all languages.

mod building;
mod calls;
mod comparing;
mod entry;
mod erased;
mod mutation;
mod outline;
mod partial;
mod results;
mod start;

use std::fmt;
use std::sync::Arc;

use rustc_hash::FxHashMap;

pub use self::calls::Calls;
pub use self::comparing::Comparing;
pub use self::entry::{Entry, Run, productive_steps};
use self::erased::AnyLanguage;
pub use self::mutation::Instrumenting;
pub use self::outline::Outline;
pub use self::start::Errors;
use self::start::Start;
use crate::bounds::Bounds;
use crate::diagnostic::Diagnostic;
use crate::direct::Oracle;
use crate::fact::Fact;
use crate::language::{Function, Language, Unknown};
use crate::marking::Marking;
use crate::name::Name;
use crate::outcome::Outcome;
use crate::source::{Source, Span};
use crate::term::Term;
use crate::test_case::Test;
use crate::tree::Tree;

/// The most calls of a run that only tells how to write a call.
const TRIAL_STEPS: u64 = 20_000;

/// A parsed program. Cloning is cheap.
#[derive(Clone)]
pub struct Program {
    language: Arc<dyn AnyLanguage>,
    files: Arc<[Source]>,
    functions: Arc<[Function]>,
    /// Where the first function of each name is among them.
    positions: Arc<FxHashMap<Name, usize>>,
}

impl fmt::Debug for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Program")
            .field(&Vec::from_iter(self.files.iter().map(Source::name)))
            .finish()
    }
}

impl Program {
    /// Parses `files` as one program of the language `L`.
    pub fn parse<L: Language>(files: &[Source]) -> Result<Program, Diagnostic> {
        let language = L::parse(files).map_err(|error| error.within(files))?;
        let functions: Arc<[_]> = Language::functions(&language).into();
        let positions = functions.iter().enumerate().rev().map(|(index, it)| (it.name, index));
        let positions = Arc::new(positions.collect());
        Ok(Program { language: Arc::new(language), files: files.into(), functions, positions })
    }

    /// The files that it was parsed from.
    pub fn files(&self) -> &[Source] {
        &self.files
    }

    /// The functions that a user may name.
    pub fn functions(&self) -> &[Function] {
        &self.functions
    }

    /// The names that a query may use.
    pub fn names(&self) -> Vec<Name> {
        self.language.names()
    }

    /// Starts at the function `name`, whose parameters are the unknowns.
    pub fn function(&self, name: &str) -> Result<Entry, Diagnostic> {
        let meant = || self.functions.iter().find(|function| function.answers_to(name));
        let Some(function) = self.function_named(name).or_else(meant) else {
            let place = self.files.first().map_or("the program", Source::name);
            let names = self.functions.iter().map(|function| function.name);
            return Err(Diagnostic::new(format!("{place} has no function `{name}`"))
                .suggesting(name, names));
        };
        Ok(self.entry_at(function))
    }

    /// The first function whose name is exactly `name`.
    #[doc(hidden)]
    pub fn function_named(&self, name: &str) -> Option<&Function> {
        self.positions.get(&Name::new(name)).map(|it| &self.functions[*it])
    }

    /// As [`function`](Self::function), at each type at which `name` is tried.
    pub fn variants(&self, name: &str) -> Result<Vec<Entry>, Diagnostic> {
        self.function(name)?;
        let meant = self.functions.iter().filter(|function| function.answers_to(name));
        Ok(meant.map(|function| self.entry_at(function)).collect())
    }

    /// Starts at one of [`functions`](Self::functions).
    pub fn entry_at(&self, function: &Function) -> Entry {
        self.entry(self.language.clone().call(function.clone()), None)
    }

    /// Starts at a query, whose unbound names are the unknowns.
    pub fn query(&self, text: &str) -> Result<Entry, Diagnostic> {
        let source = Source::new("<query>", text);
        let start = self.language.clone().query(&source);
        let start = start.map_err(|error| error.within(self.files.iter().chain([&source])))?;
        Ok(self.entry(start, Some(source)))
    }

    /// Starts at an expression, in which an unbound name is an error.
    pub fn expression(&self, text: &str) -> Result<Entry, Diagnostic> {
        let entry = self.query(text)?;
        let Some(Unknown { name, span, .. }) = entry.unknowns().first() else { return Ok(entry) };
        let error = Diagnostic::at(*span, format!("`{name}` is not defined"))
            .with_help("use `solve` to search for its value")
            .suggesting(name, self.language.names());
        Err(entry.place(error))
    }

    /// The queries written in the program.
    pub fn queries(&self) -> Vec<Entry> {
        self.language.clone().queries().into_iter().map(|start| self.entry(start, None)).collect()
    }

    /// The marked command tree of its [other uses](Language::other_uses), if it has any.
    pub fn other_uses(&self) -> Result<Option<Tree>, Diagnostic> {
        let start = self.language.clone().other_uses();
        start.map(|start| self.entry(start, None).marked().stage()).transpose()
    }

    /// A value as source text.
    pub fn show(&self, value: &Term) -> String {
        self.language.show(&self.plain(value))
    }

    /// A call as source text.
    pub fn show_call(&self, function: &Function, args: &[Term]) -> String {
        let args: Vec<_> = args.iter().map(|arg| self.plain(arg)).collect();
        let bare = self.language.show_call(function, &args);
        let outcome = |call: &str| {
            let bounds = Bounds::default().with_steps(TRIAL_STEPS);
            Some(self.expression(call).ok()?.partial().run(&[], Oracle::default(), &bounds).outcome)
        };
        let is_call = args.iter().all(Term::is_known);
        let typed = self.language.show_typed_call(function, &args).filter(|_| is_call);
        // Two runs that are both cut short may yet end differently.
        let is_needed = |typed: &String| match outcome(typed) {
            Some(Outcome::Exhausted(_)) => true,
            meant => meant.is_some() && meant != outcome(&bare),
        };
        typed.filter(is_needed).unwrap_or(bare)
    }

    /// Whether its language [is lazy](Language::IS_LAZY).
    pub fn is_lazy(&self) -> bool {
        self.language.is_lazy()
    }

    /// Whether it [may keep state](Language::may_keep_state) from one call to the next.
    pub fn may_keep_state(&self) -> bool {
        self.language.may_keep_state()
    }

    /// The [expressions](Language::expressions) that its language lists.
    pub fn expressions(&self) -> Vec<Span> {
        self.language.expressions()
    }

    fn plain(&self, term: &Term) -> Term {
        if self.is_lazy() { partial::plain(term) } else { term.clone() }
    }

    /// One line of a path's condition.
    pub fn show_fact(&self, fact: &Fact) -> String {
        self.language.show_fact(&fact.map(|term| self.plain(term)))
    }

    /// The text that a [`Run`] has printed.
    pub fn show_output(&self, output: &[Term]) -> String {
        output.iter().map(|value| self.language.show_output(value)).collect()
    }

    /// The short name of a thrown value.
    pub fn show_error(&self, error: &Term) -> String {
        self.language.show_error(error)
    }

    /// What a thrown value has to say besides its short name.
    pub fn error_message(&self, error: &Term) -> Option<String> {
        self.language.error_message(error)
    }

    /// The [name](Language::NAME) of its language.
    pub fn language(&self) -> &'static str {
        self.language.name()
    }

    /// The test frameworks that [`emit`](Self::emit) writes for.
    pub fn frameworks(&self) -> &'static [&'static str] {
        self.language.frameworks()
    }

    /// A source file of `tests`. See [`Language::emit`].
    pub fn emit(&self, framework: &str, name: &str, remark: &str, tests: &[Test]) -> String {
        self.language.emit(framework, name, remark, tests)
    }

    fn entry(&self, start: Arc<dyn Start>, source: Option<Source>) -> Entry {
        Entry {
            program: self.clone(),
            start,
            source,
            marking: Marking::Ignore,
            mutation: Default::default(),
        }
    }
}
