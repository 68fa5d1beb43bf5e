//! What a language gives the framework.

mod entries;

pub use self::entries::{Function, Query, Unknown};
use crate::diagnostic::Diagnostic;
use crate::effects::{Effects, Eval};
use crate::fact::Fact;
use crate::name::Name;
use crate::notation::Notation;
use crate::sort::Constructor;
use crate::source::{Source, Span};
use crate::term::Term;
use crate::test_case::Test;

/// A parser and an interpreter. Implement it on the type of a parsed program, and every analysis
/// and command works on the language.
pub trait Language: Sized + Send + Sync + 'static {
    /// The name that `--lang` takes.
    const NAME: &'static str;

    /// The extensions of its files, in lower case and without the dot.
    const EXTENSIONS: &'static [&'static str];

    /// The test frameworks that [`emit`](Self::emit) writes for, as `--emit` names them.
    const FRAMEWORKS: &'static [&'static str] = &[];

    /// Whether any argument or field may be a [thunk](Effects::delay). Then [`eval`](Self::eval),
    /// [`call`](Self::call) and [`build`](Self::build) force their results only at the top, and the
    /// framework takes them apart, guided by [`Function::result`] and [`Query::result`]. It builds
    /// arguments only as far as they are demanded, and unknown functions are curried.
    const IS_LAZY: bool = false;

    /// A parsed expression from the command line.
    type Expr: Send + Sync + 'static;

    /// Reads the files of one program.
    fn parse(files: &[Source]) -> Result<Self, Diagnostic>;

    /// The files that `file` needs. For each there are the paths at which it may be, relative to the
    /// folder of `file`; the first that exists is added to the program.
    fn imports(_file: &Source) -> Vec<Vec<String>> {
        Vec::new()
    }

    /// Reads an expression that sees the program's definitions. Its unbound names are its unknowns.
    fn parse_query(&self, source: &Source) -> Result<Query<Self::Expr>, Diagnostic>;

    /// The functions that a user may name.
    fn functions(&self) -> Vec<Function>;

    /// Evaluates a query's expression, given a value for each of its unknowns.
    fn eval<'p, E: Effects<'p>>(
        &'p self,
        fx: &mut E,
        query: &'p Query<Self::Expr>,
        unknowns: &[E::Value],
    ) -> Eval<'p, E>;

    /// Calls one of [`functions`](Self::functions), with a value for each parameter.
    fn call<'p, E: Effects<'p>>(
        &'p self,
        fx: &mut E,
        function: &Function,
        args: &[E::Value],
    ) -> Eval<'p, E>;

    /// The queries written in the program, which `solve` runs when it is given none.
    fn queries(&self) -> Vec<Query<Self::Expr>> {
        Vec::new()
    }

    /// An expression whose command tree holds all the code that a user of the program can start other
    /// than by calling a public function, such as initialisers. It is staged and never run. In a
    /// library, such code is not taken to be dead.
    fn other_uses(&self) -> Option<Query<Self::Expr>> {
        None
    }

    /// The constructors of a [`Sort::Data`](crate::Sort::Data), or the description of a
    /// [`Sort::Function`](crate::Sort::Function).
    fn constructors(&self, _sort: Name) -> Vec<Constructor> {
        Vec::new()
    }

    /// Makes the call that a [`Constructor::call`] of the sort named `sort` stands for. If it throws,
    /// there is no such value; a lazy language says so itself, by [`reject`](Effects::reject).
    /// For a parameter whose values cannot be made at all, list a
    /// [`Constructor::unmakeable`] and give [`unsupported`](Effects::unsupported) here.
    fn build<'p, E: Effects<'p>>(
        &'p self,
        fx: &mut E,
        _sort: Name,
        constructor: &Constructor,
        _args: &[E::Value],
    ) -> Eval<'p, E> {
        fx.unsupported(&format!("building a value with `{}`", constructor.name))
    }

    /// The field of the [`Constructor::wrapper`] that stands for `value`, of the sort named `sort`.
    fn unwrap<'p, E: Effects<'p>>(
        &'p self,
        _fx: &mut E,
        _sort: Name,
        value: &E::Value,
    ) -> Eval<'p, E> {
        Ok(value.clone())
    }

    /// Says what "the same result" means. Two versions of `function` agree where this gives equal
    /// data for their results, for all values of its [`probes`](Function::probes). So a function in
    /// the result can be observed by calling it on a probe, and a set by its size and whether it
    /// holds a probe. Reports show the results themselves.
    fn observe<'p, E: Effects<'p>>(
        &'p self,
        _fx: &mut E,
        _function: &Function,
        result: &E::Value,
        _probes: &[E::Value],
    ) -> Eval<'p, E> {
        Ok(result.clone())
    }

    /// As [`observe`](Self::observe), for a thrown value: its kind, and its message if `with_message`.
    fn observe_error<'p, E: Effects<'p>>(
        &'p self,
        _fx: &mut E,
        error: &E::Value,
        _with_message: bool,
    ) -> Eval<'p, E> {
        Ok(error.clone())
    }

    /// The names that a query may use, to suggest for a misspelt one.
    fn names(&self) -> Vec<Name> {
        self.functions().iter().map(|function| function.name).collect()
    }

    /// Whether the program may have a global, or a field of an object, that can be assigned to. If so,
    /// a function that reads a cell which it did not make gets no proof about more than one call. A
    /// language that also keeps constants in cells can spare its users that by saying `false`.
    fn may_keep_state(&self) -> bool {
        true
    }

    /// Where the program's [marked](crate::Mark::Expression) expressions are. Only a language that drops
    /// dead code before it runs need list them, so that such code counts as not covered.
    fn expressions(&self) -> Vec<Span> {
        Vec::new()
    }

    /// The [`Source::library`]s that are built into the language, so that places in them can be named.
    fn library(&self) -> Vec<Source> {
        Vec::new()
    }

    /// The style in which the methods below print by default.
    fn notation(&self) -> Notation {
        Notation::default()
    }

    /// A value as source text that [`parse_query`](Self::parse_query) accepts.
    fn show(&self, value: &Term) -> String {
        self.notation().show(value)
    }

    /// A call as source text that [`parse_query`](Self::parse_query) accepts.
    fn show_call(&self, function: &Function, args: &[Term]) -> String {
        self.notation().show_call(&function.name, args)
    }

    /// The call with its types spelt out, if without them it might be read at others. It is used only
    /// where [`show_call`](Self::show_call) gives a text that has another outcome, or none.
    fn show_typed_call(&self, _function: &Function, _args: &[Term]) -> Option<String> {
        None
    }

    /// One line of a path's condition.
    fn show_fact(&self, fact: &Fact) -> String {
        self.notation().show_fact(fact, &|term| self.show(term))
    }

    /// The text that an [`output`](Effects::output) of `value` prints.
    fn show_output(&self, value: &Term) -> String {
        self.show(value) + "\n"
    }

    /// The short name of a thrown value.
    fn show_error(&self, error: &Term) -> String {
        self.show(error)
    }

    /// What a thrown value has to say besides its short name.
    fn error_message(&self, _error: &Term) -> Option<String> {
        None
    }

    /// A source file of `tests` for one of the [`FRAMEWORKS`](Self::FRAMEWORKS). `name` is the stem
    /// of the file's name. Put `remark` in a comment on the first line: it is how the file is known
    /// to be safe to replace.
    fn emit(&self, _framework: &str, _name: &str, _remark: &str, _tests: &[Test]) -> String {
        String::new()
    }
}
