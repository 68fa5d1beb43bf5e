//! What the framework sees of Scala.

use std::sync::{Mutex, PoisonError};

use forkwise_core::{
    Bounds, Concrete, Constructor, Diagnostic, Effects, Eval, Fact, Function, Language, Name,
    Oracle, Outcome, Query, Source, Term, Test,
};
use rustc_hash::FxHashMap;

use crate::compile::{Compiler, Linked, Style};
use crate::emit;
use crate::interpreter::Context;
use crate::library::LIBRARY;
use crate::show::{self, Printer, Styles};
use crate::syntax::{self, ast};
use crate::tags::{ITSELF, TAGS};

/// A Scala program.
pub struct Scala {
    program: Parsed,
    functions: Vec<Function>,
    /// Each stays where it is, since running code borrows it.
    linked: boxcar::Vec<Option<Linked>>,
    positions: Mutex<FxHashMap<Purpose, usize>>,
    styles: Mutex<FxHashMap<Name, Option<Style>>>,
}

struct Syntax {
    files: Vec<Vec<ast::Stat>>,
    queries: boxcar::Vec<ast::Expr>,
}

type Shared<'a> = Mutex<Compiler<'a>>;

self_cell::self_cell! {
    /// The syntax, and the compiler that borrows it.
    struct Parsed {
        owner: Syntax,
        #[not_covariant]
        dependent: Shared,
    }
}

/// What a piece of code is linked for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Purpose {
    /// A function, and whether its preconditions are assumed.
    Call(Name, bool),
    Build(Name),
    /// The class of an exception, and whether its message too.
    Error(bool),
}

/// The most calls that working out the message of an exception may take.
const MESSAGE_STEPS: u64 = 100_000;

/// The most calls that checking an assertion may take.
const CHECK_STEPS: u64 = 2_000_000;

fn lock<T>(mutex: &Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Scala {
    fn compiler<T>(&self, work: impl FnOnce(&mut Compiler) -> T) -> T {
        self.program.with_dependent(|_, compiler| work(&mut lock(compiler)))
    }

    fn linked(
        &self,
        purpose: Purpose,
        link: impl FnOnce(&mut Compiler) -> Option<Linked>,
    ) -> Option<&Linked> {
        let position = *lock(&self.positions)
            .entry(purpose)
            .or_insert_with(|| self.linked.push(self.compiler(link)));
        self.linked[position].as_ref()
    }

    fn is_true(&self, expression: &str) -> bool {
        let query = self.parse_query(&Source::new("<query>", expression));
        query.ok().filter(|query| query.unknowns.is_empty()).is_some_and(|query| {
            let mut fx =
                Concrete::new(Oracle::default(), Bounds::default().with_steps(CHECK_STEPS));
            fx.run(&[], |fx, _| self.eval(fx, &query, &[])) == Outcome::Returns(Term::boolean(true))
        })
    }

    fn function(&self, function: &Function) -> Option<&Linked> {
        self.linked(Purpose::Call(function.name, function.assumes_preconditions), |it| {
            it.link_function(function)
        })
    }
}

impl Language for Scala {
    const NAME: &'static str = "scala";
    const EXTENSIONS: &'static [&'static str] = &["scala", "sc"];

    const FRAMEWORKS: &'static [&'static str] = emit::FRAMEWORKS;

    type Expr = Linked;

    fn parse(sources: &[Source]) -> Result<Scala, Diagnostic> {
        let files = sources.iter().map(syntax::parse_file).collect::<Result<_, _>>()?;
        let syntax = Syntax { files, queries: boxcar::Vec::new() };
        let program =
            Parsed::new(syntax, |it| Mutex::new(Compiler::new(&LIBRARY.files, &it.files, sources)));
        let (linked, positions, styles) = Default::default();
        let mut scala = Scala { program, functions: Vec::new(), linked, positions, styles };
        scala.functions = scala.compiler(|it| it.check().map(|()| it.functions()))?;
        Ok(scala)
    }

    fn parse_query(&self, source: &Source) -> Result<Query<Linked>, Diagnostic> {
        let expr = syntax::parse_expr(source)?;
        self.program.with_dependent(|syntax, compiler| {
            lock(compiler).query(&syntax.queries[syntax.queries.push(expr)], source)
        })
    }

    fn functions(&self) -> Vec<Function> {
        self.functions.clone()
    }

    fn other_uses(&self) -> Option<Query<Linked>> {
        Some(Query::new(self.compiler(|it| it.link_other_uses()), Vec::<Name>::new()))
    }

    fn may_keep_state(&self) -> bool {
        self.compiler(|it| it.keeps_state())
    }

    fn eval<'p, E: Effects<'p>>(
        &'p self,
        fx: &mut E,
        query: &'p Query<Linked>,
        unknowns: &[E::Value],
    ) -> Eval<'p, E> {
        start(fx, Some(&query.expr), unknowns)
    }

    fn call<'p, E: Effects<'p>>(
        &'p self,
        fx: &mut E,
        function: &Function,
        args: &[E::Value],
    ) -> Eval<'p, E> {
        start(fx, self.function(function), args)
    }

    fn build<'p, E: Effects<'p>>(
        &'p self,
        fx: &mut E,
        sort: Name,
        constructor: &Constructor,
        args: &[E::Value],
    ) -> Eval<'p, E> {
        let name = constructor.name;
        match self.linked(Purpose::Build(name), |it| it.link_maker(name)) {
            _ if name.starts_with(ITSELF) => Ok(args[0].clone()),
            None => fx.unsupported(&format!("making every value of the type `{sort}`")),
            maker => start(fx, maker, args),
        }
    }

    fn observe<'p, E: Effects<'p>>(
        &'p self,
        fx: &mut E,
        function: &Function,
        result: &E::Value,
        probes: &[E::Value],
    ) -> Eval<'p, E> {
        let Some(Linked { observe: Some((image, observe)), .. }) = self.function(function) else {
            return Ok(result.clone());
        };
        Context::new(image).enter(fx, observe, &[std::slice::from_ref(result), probes].concat())
    }

    fn observe_error<'p, E: Effects<'p>>(
        &'p self,
        fx: &mut E,
        error: &E::Value,
        with_message: bool,
    ) -> Eval<'p, E> {
        let linked =
            self.linked(Purpose::Error(with_message), |it| Some(it.link_errors(with_message)));
        start(fx, linked, std::slice::from_ref(error))
    }

    fn constructors(&self, sort: Name) -> Vec<Constructor> {
        self.compiler(|it| it.constructors(sort))
    }

    fn names(&self) -> Vec<Name> {
        self.compiler(|it| it.query_names())
    }

    fn library(&self) -> Vec<Source> {
        LIBRARY.sources.clone()
    }

    fn show(&self, value: &Term) -> String {
        Printer(self).value(value)
    }

    fn show_call(&self, function: &Function, args: &[Term]) -> String {
        let key = Name::new(&format!("call {}", function.name));
        let style = lock(&self.styles)
            .entry(key)
            .or_insert_with(|| self.compiler(|it| it.function_style(function.name)))
            .clone();
        Printer(self).styled(&style.unwrap_or_default(), args)
    }

    fn show_fact(&self, fact: &Fact) -> String {
        Printer(self).fact(fact)
    }

    fn show_output(&self, text: &Term) -> String {
        show::text(text).unwrap_or_default()
    }

    fn show_error(&self, error: &Term) -> String {
        match error {
            Term::Data(tag, _) => self.compiler(|it| it.simple_name(*tag)).to_string(),
            _ => self.show(error),
        }
    }

    fn error_message(&self, error: &Term) -> Option<String> {
        let mut fx = Concrete::new(Oracle::default(), Bounds::default().with_steps(MESSAGE_STEPS));
        let observe = |fx: &mut _, args: &[_]| self.observe_error(fx, &args[0], true);
        let Outcome::Returns(seen) = fx.run(std::slice::from_ref(error), observe) else {
            return None;
        };
        seen.fields().get(1).filter(|it| **it != Term::data(TAGS.null, [])).and_then(show::text)
    }

    fn emit(&self, framework: &str, name: &str, remark: &str, tests: &[Test]) -> String {
        let subject = emit::Subject {
            open: self.compiler(|it| it.open_to_queries()),
            owner: &|function| self.compiler(|it| it.object_of(Name::new(function))),
            is_true: &|expression| self.is_true(expression),
        };
        emit::source(&subject, framework, name, remark, tests)
    }
}

fn start<'p, E: Effects<'p>>(
    fx: &mut E,
    linked: Option<&'p Linked>,
    args: &[E::Value],
) -> Eval<'p, E> {
    match linked {
        Some(Linked { image, start, .. }) => Context::new(image).enter(fx, start, args),
        None => fx.unsupported("a function of another program"),
    }
}

impl Styles for Scala {
    fn style(&self, tag: Name) -> Option<Style> {
        lock(&self.styles).entry(tag).or_insert_with(|| self.compiler(|it| it.style(tag))).clone()
    }

    fn parameters(&self, sort: Name) -> Vec<Vec<Name>> {
        self.compiler(|it| it.parameters(sort))
    }
}
