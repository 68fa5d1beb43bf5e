//! What the framework sees of Odefa.

use std::sync::OnceLock;

use forkwise_core::{
    Derived, Diagnostic, Effects, Env, Eval, Exit, Function, Language, Name, Query, Source,
    Spanned, Term,
};

use crate::interpreter::Interpreter;
use crate::parser::Text;
use crate::records::Layouts;
use crate::syntax::{Binding, Kind, Lambda};
use crate::{parser, show};

/// The name of the function that is the whole program.
const MAIN: &str = "main";

const TOO_MANY_LABELS: &str = "unknown records, where patterns test for more than ten labels";

/// A program of either language.
pub struct Odefa {
    text: Text,
    /// The layouts for calls, whose arguments may be records that the program never makes.
    for_calls: OnceLock<Option<Layouts>>,
}

impl Odefa {
    fn definitions(&self) -> &[Spanned<Binding>] {
        if let Kind::Let(bindings, _) = &*self.text.expr { bindings } else { &[] }
    }

    /// Evaluates the outermost bindings that are `wanted`, and those that they mention in turn. So a
    /// function can be called without the input that the rest of the program reads.
    fn environment<'p, E: Effects<'p>>(
        &'p self,
        fx: &mut E,
        interpreter: Interpreter<'p>,
        wanted: impl IntoIterator<Item = usize>,
    ) -> Result<Env<E::Value>, Exit> {
        let mut needed = vec![false; self.definitions().len()];
        let mut work = Vec::from_iter(wanted);
        while let Some(index) = work.pop() {
            if !std::mem::replace(&mut needed[index], true) {
                work.extend(&self.text.mentions[index]);
            }
        }
        let bindings = self.definitions().iter().zip(needed).filter(|(_, needed)| *needed);
        interpreter.bind_all(fx, &Env::new(), bindings.map(|(binding, _)| binding))
    }

    fn run<'p, E: Effects<'p>>(&'p self, fx: &mut E) -> Eval<'p, E> {
        Interpreter(&self.text.layouts).evaluate(fx, &Env::new(), &self.text.expr)
    }
}

impl Language for Odefa {
    const NAME: &'static str = "odefa";
    const EXTENSIONS: &'static [&'static str] = &["odefa", "natodefa"];

    /// `None` is the whole program.
    type Expr = Option<Text>;

    fn parse(files: &[Source]) -> Result<Odefa, Diagnostic> {
        match files {
            [file] => Ok(Odefa { text: parser::program(file)?, for_calls: OnceLock::new() }),
            _ => Err(Diagnostic::new(format!("an Odefa program is one file, not {}", files.len()))),
        }
    }

    fn parse_query(&self, source: &Source) -> Result<Query<Option<Text>>, Diagnostic> {
        if source.text().trim() == MAIN {
            return Ok(Query::new(None, Vec::<Name>::new()));
        }
        let (mut text, unknowns) = parser::query(source, &self.text)?;
        if !unknowns.is_empty() {
            let open = text.layouts.with_any_record();
            text.layouts = open.ok_or_else(|| Diagnostic::new(TOO_MANY_LABELS))?;
        }
        Ok(Query::new(Some(text), unknowns))
    }

    fn functions(&self) -> Vec<Function> {
        let main = Function::new(MAIN, Vec::<Name>::new()).at(self.text.expr.span());
        let visible = self.definitions().iter().enumerate().flat_map(|(index, binding)| {
            binding.lambdas().iter().filter(move |Lambda { signature, .. }| {
                let latest = self.text.scope.get(signature.name).and_then(|it| it.definition);
                latest == Some(index) && &*signature.name != MAIN
            })
        });
        let function = |Lambda { signature, params, .. }: &Lambda| {
            Function::new(signature.name, params).at(signature.span).private()
        };
        std::iter::once(main).chain(visible.map(function)).collect()
    }

    fn eval<'p, E: Effects<'p>>(
        &'p self,
        fx: &mut E,
        query: &'p Query<Option<Text>>,
        unknowns: &[E::Value],
    ) -> Eval<'p, E> {
        let Some(Text { expr, layouts, mentions, .. }) = &query.expr else {
            return self.run(fx);
        };
        let interpreter = Interpreter(layouts);
        let env = self.environment(fx, interpreter, mentions.iter().flatten().copied())?;
        interpreter.evaluate(fx, &env.bind_all(query.names(), unknowns), expr)
    }

    fn call<'p, E: Effects<'p>>(
        &'p self,
        fx: &mut E,
        function: &Function,
        args: &[E::Value],
    ) -> Eval<'p, E> {
        if &*function.name == MAIN {
            return self.run(fx);
        }
        let layouts = self.for_calls.get_or_init(|| self.text.layouts.with_any_record());
        let Some(layouts) = layouts else { return fx.unsupported(TOO_MANY_LABELS) };
        let definition = self.text.scope.get(function.name).and_then(|known| known.definition);
        let env = self.environment(fx, Interpreter(layouts), definition)?;
        fx.at(function.span);
        let function = fx.lookup(&env, function.name)?;
        fx.call(&function, args)
    }

    fn names(&self) -> Vec<Name> {
        self.text.scope.names().collect()
    }

    fn show(&self, value: &Term) -> String {
        show::value(value)
    }

    fn show_call(&self, function: &Function, args: &[Term]) -> String {
        let words =
            std::iter::once(function.name.to_string()).chain(args.iter().map(show::operand));
        words.collect::<Vec<_>>().join(" ")
    }
}
