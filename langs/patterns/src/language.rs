//! What the framework sees of the pattern language.

use std::sync::Arc;

use forkwise_core::{
    Diagnostic, Effects, Env, Eval, Function, Language, Name, Notation, Query, Source,
};

use crate::parser;
use crate::syntax::{Expr, Lambda, Patterns};

impl Language for Patterns {
    const NAME: &'static str = "patterns";
    const EXTENSIONS: &'static [&'static str] = &["pat"];

    type Expr = Arc<Expr>;

    fn parse(files: &[Source]) -> Result<Patterns, Diagnostic> {
        parser::program(files)
    }

    fn parse_query(&self, source: &Source) -> Result<Query<Arc<Expr>>, Diagnostic> {
        parser::query(source, &self.globals)
    }

    fn functions(&self) -> Vec<Function> {
        let function = |Lambda { signature, params, .. }: &Lambda| {
            Function::new(signature.name, params).at(signature.span)
        };
        self.definitions.iter().map(function).collect()
    }

    fn eval<'p, E: Effects<'p>>(
        &'p self,
        fx: &mut E,
        query: &'p Query<Arc<Expr>>,
        unknowns: &[E::Value],
    ) -> Eval<'p, E> {
        self.evaluate(fx, &Env::new().bind_all(query.names(), unknowns), &query.expr)
    }

    fn call<'p, E: Effects<'p>>(
        &'p self,
        fx: &mut E,
        function: &Function,
        args: &[E::Value],
    ) -> Eval<'p, E> {
        let Some(index) = self.globals.definitions.get_index_of(&function.name) else {
            return fx.unsupported("a call of a function that this program does not define");
        };
        fx.at(function.span);
        let function = self.definition(fx, index)?;
        fx.call(&function, args)
    }

    fn queries(&self) -> Vec<Query<Arc<Expr>>> {
        self.queries.clone()
    }

    fn names(&self) -> Vec<Name> {
        self.globals.names().collect()
    }

    fn notation(&self) -> Notation {
        Notation::curried()
    }
}
