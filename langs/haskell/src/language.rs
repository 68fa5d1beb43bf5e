//! What the framework sees of Haskell.

use std::slice;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use forkwise_core::{
    Constructor, Derived, Diagnostic, Effects, Eval, Fact, Function, Language, Name, Query, Shape,
    Signature, Source, Span, Term, Test, Unknown,
};
use indexmap::IndexMap;

use crate::code::{Callee, Code, Compiled};
use crate::compile::{CheckedQuery, Compiler, Mode, imported_files};
use crate::interpreter::Context;
use crate::ir::{Global, TAGS};
use crate::show::{self, Printer};
use crate::subjects::{Ending, Subject, subjects};
use crate::values::{Catalogue, Form, Role};
use crate::{emit, library};

/// A Haskell program.
pub struct Haskell {
    pub(crate) sources: Vec<Source>,
    catalogue: Mutex<Catalogue>,
    code: Code,
    subjects: IndexMap<Name, Subject>,
    /// The classes of exceptions.
    errors: Vec<Shape>,
}

/// An expression of a [`Haskell`] program.
pub struct Expression {
    query: CheckedQuery,
    ending: Ending,
    compiled: Compiled,
}

impl Haskell {
    pub(crate) fn catalogue(&self) -> MutexGuard<'_, Catalogue> {
        self.catalogue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn forms(&self, sort: Name) -> Arc<[Form]> {
        self.catalogue().forms(sort)
    }

    /// The global that `compile` gives, for the mode that `fx` needs, with all that it reaches.
    fn link<'p>(
        &self,
        fx: &impl Effects<'p>,
        compiled: &Compiled,
        compile: impl FnOnce(&mut Compiler, Mode) -> Global,
    ) -> Global {
        let mode = if fx.is_marking() { Mode::Marked } else { Mode::Fast };
        compiled.get(mode, || {
            let compiler = &mut self.catalogue().compiler;
            let global = compile(compiler, mode);
            self.code.link(compiler);
            global
        })
    }

    pub(crate) fn apply<'p, E: Effects<'p>>(
        &'p self,
        fx: &mut E,
        Callee { id, ty, compiled }: &Callee,
        args: &[E::Value],
    ) -> Eval<'p, E> {
        let global = self.link(fx, compiled, |compiler, mode| compiler.specialise(*id, ty, mode));
        let value = Context::new(&self.code).global(fx, global)?;
        if args.is_empty() { Ok(value) } else { fx.call(&value, args) }
    }
}

impl Language for Haskell {
    const NAME: &'static str = "haskell";
    const EXTENSIONS: &'static [&'static str] = &["hs", "lhs"];
    const FRAMEWORKS: &'static [&'static str] = emit::FRAMEWORKS;
    const IS_LAZY: bool = true;

    type Expr = Expression;

    fn parse(sources: &[Source]) -> Result<Haskell, Diagnostic> {
        let mut catalogue = Catalogue::new(Compiler::load(sources)?);
        let subjects = subjects(&mut catalogue, sources);
        let errors = catalogue.compiler.data_type("SomeException".into());
        let errors = errors.iter().flat_map(|it| &it.constructors);
        let errors = errors.map(|it| Shape::data(it.tag, it.fields.len())).collect();
        let (sources, catalogue) = (sources.to_vec(), Mutex::new(catalogue));
        Ok(Haskell { sources, catalogue, code: Code::default(), subjects, errors })
    }

    fn imports(file: &Source) -> Vec<Vec<String>> {
        imported_files(file)
    }

    fn parse_query(&self, source: &Source) -> Result<Query<Expression>, Diagnostic> {
        let mut catalogue = self.catalogue();
        let query = catalogue.compiler.query(source)?;
        let unknown = |(name, ty, span): &(Name, _, _)| {
            Unknown::new(name, catalogue.sort(ty, Role::Given)).at(*span)
        };
        let unknowns: Vec<_> = query.unknowns.iter().map(unknown).collect();
        let (ending, result) = catalogue.ending(&query.ty);
        let call = query.call.clone();
        let expression = Expression { query, ending, compiled: Compiled::default() };
        let mut query = Query::new(expression, unknowns);
        query.call = call;
        Ok(query.returning(catalogue.sort(&result, Role::Held)))
    }

    fn functions(&self) -> Vec<Function> {
        self.subjects.values().map(|it| it.function.clone()).collect()
    }

    fn eval<'p, E: Effects<'p>>(
        &'p self,
        fx: &mut E,
        query: &'p Query<Expression>,
        unknowns: &[E::Value],
    ) -> Eval<'p, E> {
        let Expression { query, ending, compiled } = &query.expr;
        let global = self.link(fx, compiled, |compiler, mode| compiler.compile_query(query, mode));
        let (context, function) = (Context::new(&self.code), &self.code[global].function);
        // A query that is a lambda has become a function of that lambda's parameters.
        let value = match function.params.len() == unknowns.len() {
            true => context.enter(fx, function, unknowns)?,
            false => context.global(fx, global)?,
        };
        finish(fx, *ending, value)
    }

    fn call<'p, E: Effects<'p>>(
        &'p self,
        fx: &mut E,
        function: &Function,
        args: &[E::Value],
    ) -> Eval<'p, E> {
        let Some(subject) = self.subjects.get(&function.name) else {
            return fx.unsupported("a function of another program");
        };
        fx.at(function.span);
        fx.each(&subject.checked, |fx, index| fx.force(&args[*index]))?;
        let value = self.apply(fx, &subject.callee, args)?;
        finish(fx, subject.ending, value)
    }

    fn constructors(&self, sort: Name) -> Vec<Constructor> {
        self.forms(sort).iter().map(|it| it.constructor.clone()).collect()
    }

    fn build<'p, E: Effects<'p>>(
        &'p self,
        fx: &mut E,
        sort: Name,
        constructor: &Constructor,
        args: &[E::Value],
    ) -> Eval<'p, E> {
        self.make(fx, sort, constructor, args)
    }

    fn unwrap<'p, E: Effects<'p>>(
        &'p self,
        fx: &mut E,
        sort: Name,
        value: &E::Value,
    ) -> Eval<'p, E> {
        self.open(fx, sort, value)
    }

    fn observe<'p, E: Effects<'p>>(
        &'p self,
        fx: &mut E,
        function: &Function,
        result: &E::Value,
        _: &[E::Value],
    ) -> Eval<'p, E> {
        // What an action prints is not compared, so two are never proved the same.
        if self.subjects.get(&function.name).is_some_and(|it| it.ending == Ending::Action) {
            fx.elide()?;
        }
        Ok(result.clone())
    }

    fn observe_error<'p, E: Effects<'p>>(
        &'p self,
        fx: &mut E,
        error: &E::Value,
        with_message: bool,
    ) -> Eval<'p, E> {
        fx.switch(error, &self.errors, |fx, arm, fields| {
            let Some(Shape::Data(class, _)) = arm.map(|index| &self.errors[index]) else {
                return Ok(error.clone());
            };
            let whole =
                |fx: &mut E, text| fx.catch(|fx| spell(fx, text), |fx, _| fx.boolean(false));
            // An exception of the program's own has its text, and then the name of its type.
            let mut seen =
                fx.each(fields.iter().take(2).skip(usize::from(!with_message)), whole)?;
            if fields.len() > 1 && !with_message {
                seen.insert(0, fx.construct(TAGS.nil, &[])?);
            }
            fx.construct(class, &seen)
        })
    }

    fn names(&self) -> Vec<Name> {
        self.catalogue().compiler.names()
    }

    fn expressions(&self) -> Vec<Span> {
        self.catalogue().compiler.expressions.clone()
    }

    /// An `IORef` cannot outlast the action that made it.
    fn may_keep_state(&self) -> bool {
        false
    }

    fn library(&self) -> Vec<Source> {
        library::sources().cloned().collect()
    }

    fn show(&self, value: &Term) -> String {
        Printer::new(self).value(value)
    }

    fn show_call(&self, function: &Function, args: &[Term]) -> String {
        match self.subjects.get(&function.name) {
            Some(subject) => Printer::new(self).call(&subject.call, args, false),
            None => Printer::new(self).application(&function.name, args),
        }
    }

    fn show_typed_call(&self, function: &Function, args: &[Term]) -> Option<String> {
        let (call, printer) = (&self.subjects.get(&function.name)?.call, Printer::new(self));
        let has_types = call.annotations.iter().chain([&call.result]).any(Option::is_some);
        let types_matter = call.is_overloaded || args.iter().any(|it| printer.holds_call(it));
        (has_types && types_matter).then(|| printer.call(call, args, true))
    }

    fn show_fact(&self, fact: &Fact) -> String {
        Printer::new(self).fact(fact)
    }

    fn show_output(&self, code: &Term) -> String {
        show::character(code).map(String::from).unwrap_or_default()
    }

    fn show_error(&self, error: &Term) -> String {
        match error {
            _ if *error == Term::undefined() => "ErrorCall".to_owned(),
            _ if let Some(own_type) = error.fields().get(1) => show::message(own_type),
            Term::Data(class, _) => class.to_string(),
            _ => self.show(error),
        }
    }

    fn error_message(&self, error: &Term) -> Option<String> {
        if *error == Term::undefined() {
            return Some("Prelude.undefined".to_owned());
        }
        error.fields().first().map(show::message)
    }

    fn emit(&self, framework: &str, name: &str, remark: &str, tests: &[Test]) -> String {
        emit::source(self, framework, name, remark, tests)
    }
}

/// The result of a call or a query whose value is `value`.
fn finish<'p, E: Effects<'p>>(fx: &mut E, ending: Ending, value: E::Value) -> Eval<'p, E> {
    match ending {
        Ending::Value => Ok(value),
        Ending::Untestable => {
            fx.unsupported("a property that is neither a `Bool` nor a `Property`")
        }
        Ending::Action => {
            let world = fx.construct(TAGS.unit, &[])?;
            let done = fx.call(&value, &[world])?;
            fx.switch(&done, &[Shape::data("IOResult", 1)], |fx, _, fields| match fields {
                [result] => fx.force(result),
                _ => fx.unsupported("an action that gives no result"),
            })
        }
    }
}

/// The string `text`, without thunks.
fn spell<'p, E: Effects<'p>>(fx: &mut E, text: &E::Value) -> Eval<'p, E> {
    fx.call_global(Signature::new("spell a message", 1), slice::from_ref(text), |fx, args| {
        let text = fx.force(&args[0])?;
        fx.switch(&text, &[Shape::data(TAGS.cons, 2)], |fx, _, fields| {
            let [first, rest] = fields else { return Ok(text.clone()) };
            let cell = [fx.force(first)?, spell(fx, rest)?];
            fx.construct(TAGS.cons, &cell)
        })
    })
}
