//! A parsed program of any language, and the places where a run can start in it.
//!
//! [`Language`] is generic over meanings, so it cannot be a trait object. These wrappers list the
//! meanings once, and everything above `core` is compiled once for all languages.

use std::sync::Arc;

use crate::bounds::Bounds;
use crate::diagnostic::{Diagnostic, nearest};
use crate::direct::{Concrete, Oracle, Value};
use crate::effects::{Effects, Eval};
use crate::fact::Fact;
use crate::int::Int;
use crate::language::{Function, Language, Query, Unknown};
use crate::name::Name;
use crate::outcome::Outcome;
use crate::sort::{Constructor, Sort, Sorts};
use crate::source::{Location, Source, Span};
use crate::symbolic::{Follower, Route, Symbolic, Trace};
use crate::term::Term;
use crate::tree::{Command, CommandTree, Tree};

/// A parsed program. Cloning is cheap.
#[derive(Clone)]
pub struct Program {
    language: Arc<dyn AnyLanguage>,
    files: Arc<[Source]>,
    functions: Arc<[Function]>,
}

impl Program {
    /// Parses `files` as one program of the language `L`.
    pub fn parse<L: Language>(files: &[Source]) -> Result<Program, Diagnostic> {
        let language = L::parse(files).map_err(|error| error.within(files))?;
        let functions = Language::functions(&language).into();
        Ok(Program { language: Arc::new(language), files: files.into(), functions })
    }

    /// The files that it was parsed from.
    pub fn files(&self) -> &[Source] {
        &self.files
    }

    /// The functions that a user may name.
    pub fn functions(&self) -> &[Function] {
        &self.functions
    }

    /// Starts at the function `name`, whose parameters are the unknowns.
    pub fn function(&self, name: &str) -> Result<Entry, Diagnostic> {
        let Some(function) = self.functions.iter().find(|function| &*function.name == name) else {
            let place = self.files.first().map_or("the program", Source::name);
            let names = self.functions.iter().map(|function| function.name);
            return Err(Diagnostic::new(format!("{place} has no function `{name}`"))
                .suggesting(name, names));
        };
        Ok(self.entry_at(function))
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

    /// A value as source text.
    pub fn show(&self, value: &Term) -> String {
        self.language.show(value)
    }

    /// A call as source text.
    pub fn show_call(&self, function: &Function, args: &[Term]) -> String {
        self.language.show_call(function, args)
    }

    /// One line of a path's condition.
    pub fn show_fact(&self, fact: &Fact) -> String {
        self.language.show_fact(fact)
    }

    /// The short name of a thrown value.
    pub fn show_error(&self, error: &Term) -> String {
        self.language.show_error(error)
    }

    /// What a thrown value has to say besides its short name.
    pub fn error_message(&self, error: &Term) -> Option<String> {
        self.language.error_message(error)
    }

    fn entry(&self, start: Arc<dyn Start>, source: Option<Source>) -> Entry {
        Entry { program: self.clone(), start, source }
    }
}

/// Where a run starts: a function or a query of a [`Program`]. Cloning is cheap.
#[derive(Clone)]
pub struct Entry {
    program: Program,
    start: Arc<dyn Start>,
    /// The text of a query that is not in a file.
    source: Option<Source>,
}

impl Entry {
    /// The program that it belongs to.
    pub fn program(&self) -> &Program {
        &self.program
    }

    /// The function's parameters, or the query's unknowns.
    pub fn unknowns(&self) -> &[Unknown] {
        self.start.unknowns()
    }

    /// The function, unless this is a query.
    pub fn function(&self) -> Option<&Function> {
        self.start.function()
    }

    /// How many answers a query asks for.
    pub fn limit(&self) -> Option<u64> {
        self.start.limit()
    }

    /// Where the function or the query is written.
    pub fn span(&self) -> Span {
        let whole = |source: &Source| source.span(0..source.text().len());
        self.source.as_ref().map_or(self.start.span(), whole)
    }

    /// The function's name, or the query's text.
    pub fn title(&self) -> String {
        let text = |source: Source| source.text().get(self.span().bytes()).map(str::to_owned);
        let name = self.function().map(|function| function.name.to_string());
        name.or_else(|| text(self.source_of(self.span())?)).unwrap_or_default()
    }

    /// A warning for each unknown of a query that is nearly a defined name.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        let names = if self.function().is_none() { self.program.language.names() } else { vec![] };
        let warn = |Unknown { name, span, .. }: &Unknown| {
            let near = nearest(name, &names)?;
            let warning = Diagnostic::at(*span, format!("`{name}` is taken as an unknown"));
            Some(self.place(warning.with_help(format!("did you mean `{near}`?"))))
        };
        self.unknowns().iter().filter_map(warn).collect()
    }

    /// The source that `span` is in.
    pub fn source_of(&self, span: Span) -> Option<Source> {
        let own = self.source.iter().chain(&*self.program.files).find(|source| source.owns(span));
        let library = || self.program.language.library().into_iter().find(|it| it.owns(span));
        own.cloned().or_else(library)
    }

    /// Where `span` starts.
    pub fn locate(&self, span: Span) -> Option<Location> {
        self.source_of(span)?.locate(span)
    }

    /// Gives `diagnostic` the source that its span is in.
    pub fn place(&self, diagnostic: Diagnostic) -> Diagnostic {
        let source = self.source_of(diagnostic.span());
        diagnostic.within(&source)
    }

    /// Runs it on a fresh [`Concrete`].
    pub fn run(&self, args: &[Term], oracle: Oracle, bounds: &Bounds) -> Run {
        let mut fx = Concrete::new(oracle, bounds.clone());
        fx.waive(self.function().map(|function| function.name));
        let (wanted, given) = (self.unknowns().len(), args.len());
        let outcome = fx.run(args, |fx, args| {
            if wanted != given {
                return fx.unsupported(&format!(
                    "`{}` takes {wanted} values, not {given}",
                    self.title()
                ));
            }
            self.start.concrete(fx, args)
        });
        Run { outcome: self.placed(outcome), steps: fx.steps(), input: fx.world.input_read() }
    }

    /// Runs it on a fresh [`Symbolic`], along `route`.
    pub fn trace(&self, route: Route, bounds: &Bounds) -> Result<Trace, Diagnostic> {
        let sorts = self.sorts(&self.stage()?)?;
        let mut trace = Symbolic::trace(self.unknowns(), sorts, route, bounds, |fx, args| {
            fx.waive(self.function().map(|function| function.name));
            self.start.symbolic(fx, args)
        });
        trace.outcome = self.placed(trace.outcome);
        Ok(trace)
    }

    /// If this is an expression that calls one of the program's functions on plain data: that
    /// function, and the arguments.
    pub fn as_call(&self, bounds: &Bounds) -> Option<(Entry, Vec<Term>)> {
        let mut fx = Concrete::new(Oracle::default(), bounds.clone());
        self.unknowns().is_empty().then(|| self.start.concrete(&mut fx, &[]).ok())??;
        let (name, args) = fx.pending_call()?;
        let entry = self.program.function(&name).ok()?;
        let fits = entry.unknowns().len() == args.len() && args.iter().all(Term::is_known);
        fits.then_some((entry, args))
    }

    /// Its command tree.
    pub fn stage(&self) -> Result<Tree, Diagnostic> {
        self.start.stage().map_err(|error| self.place(error))
    }

    /// The sorts of its unknowns, and of those that `tree`, its command tree, brings in.
    pub fn sorts(&self, tree: &Tree) -> Result<Sorts, Diagnostic> {
        let inner = tree.statements().filter_map(|statement| match statement.command {
            Command::Unknown(sort) => Some(sort),
            Command::Input(width) => Some(Sort::Int(width)),
            _ => None,
        });
        let roots = self.unknowns().iter().map(|unknown| unknown.sort).chain(inner);
        Sorts::new(roots, |name| self.program.language.constructors(name))
    }

    fn placed(&self, outcome: Outcome) -> Outcome {
        match outcome {
            Outcome::Unsupported(diagnostic) => Outcome::Unsupported(self.place(diagnostic)),
            outcome => outcome,
        }
    }
}

/// A finished concrete run.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Run {
    /// How it ended.
    pub outcome: Outcome,
    /// The calls and loop turns that it made.
    pub steps: u64,
    /// The input that it read.
    pub input: Vec<Int>,
}

/// The part of [`Language`] that does not name its types.
trait AnyLanguage: Send + Sync {
    fn call(self: Arc<Self>, function: Function) -> Arc<dyn Start>;
    fn query(self: Arc<Self>, source: &Source) -> Result<Arc<dyn Start>, Diagnostic>;
    fn queries(self: Arc<Self>) -> Vec<Arc<dyn Start>>;
    fn constructors(&self, sort: Name) -> Vec<Constructor>;
    fn names(&self) -> Vec<Name>;
    fn library(&self) -> Vec<Source>;
    fn show(&self, value: &Term) -> String;
    fn show_call(&self, function: &Function, args: &[Term]) -> String;
    fn show_fact(&self, fact: &Fact) -> String;
    fn show_error(&self, error: &Term) -> String;
    fn error_message(&self, error: &Term) -> Option<String>;
}

impl<L: Language> AnyLanguage for L {
    fn call(self: Arc<Self>, function: Function) -> Arc<dyn Start> {
        Arc::new(StartOf::Function(self, function))
    }

    fn query(self: Arc<Self>, source: &Source) -> Result<Arc<dyn Start>, Diagnostic> {
        let query = self.parse_query(source)?;
        Ok(Arc::new(StartOf::Query(self, query)))
    }

    fn queries(self: Arc<Self>) -> Vec<Arc<dyn Start>> {
        let start = |query| Arc::new(StartOf::Query(self.clone(), query)) as _;
        Language::queries(&*self).into_iter().map(start).collect()
    }

    fn constructors(&self, sort: Name) -> Vec<Constructor> {
        Language::constructors(self, sort)
    }

    fn names(&self) -> Vec<Name> {
        Language::names(self)
    }

    fn library(&self) -> Vec<Source> {
        Language::library(self)
    }

    fn show(&self, value: &Term) -> String {
        Language::show(self, value)
    }

    fn show_call(&self, function: &Function, args: &[Term]) -> String {
        Language::show_call(self, function, args)
    }

    fn show_fact(&self, fact: &Fact) -> String {
        Language::show_fact(self, fact)
    }

    fn show_error(&self, error: &Term) -> String {
        Language::show_error(self, error)
    }

    fn error_message(&self, error: &Term) -> Option<String> {
        Language::error_message(self, error)
    }
}

/// A starting point, under each meaning.
trait Start: Send + Sync {
    fn unknowns(&self) -> &[Unknown];
    fn function(&self) -> Option<&Function>;
    fn limit(&self) -> Option<u64>;
    fn span(&self) -> Span;
    fn stage(&self) -> Result<Tree, Diagnostic>;
    fn concrete<'p>(
        &'p self,
        fx: &mut Concrete<'p>,
        args: &[Value<'p, Oracle>],
    ) -> Eval<'p, Concrete<'p>>;
    fn symbolic<'p>(
        &'p self,
        fx: &mut Symbolic<'p>,
        args: &[Value<'p, Follower>],
    ) -> Eval<'p, Symbolic<'p>>;
}

enum StartOf<L: Language> {
    Function(Arc<L>, Function),
    Query(Arc<L>, Query<L::Expr>),
}

impl<L: Language> StartOf<L> {
    fn interpret<'p, E: Effects<'p>>(&'p self, fx: &mut E, args: &[E::Value]) -> Eval<'p, E> {
        match self {
            StartOf::Function(language, function) => {
                Language::call(&**language, fx, function, args)
            }
            StartOf::Query(language, query) => language.eval(fx, query, args),
        }
    }
}

impl<L: Language> Start for StartOf<L> {
    fn unknowns(&self) -> &[Unknown] {
        match self {
            StartOf::Function(_, function) => &function.params,
            StartOf::Query(_, query) => &query.unknowns,
        }
    }

    fn function(&self) -> Option<&Function> {
        if let StartOf::Function(_, function) = self { Some(function) } else { None }
    }

    fn limit(&self) -> Option<u64> {
        if let StartOf::Query(_, query) = self { query.limit } else { None }
    }

    fn span(&self) -> Span {
        match self {
            StartOf::Function(_, function) => function.span,
            StartOf::Query(_, query) => query.span,
        }
    }

    fn stage(&self) -> Result<Tree, Diagnostic> {
        CommandTree::stage(self.unknowns().len(), |fx, args| self.interpret(fx, args))
    }

    fn concrete<'p>(
        &'p self,
        fx: &mut Concrete<'p>,
        args: &[Value<'p, Oracle>],
    ) -> Eval<'p, Concrete<'p>> {
        self.interpret(fx, args)
    }

    fn symbolic<'p>(
        &'p self,
        fx: &mut Symbolic<'p>,
        args: &[Value<'p, Follower>],
    ) -> Eval<'p, Symbolic<'p>> {
        self.interpret(fx, args)
    }
}
