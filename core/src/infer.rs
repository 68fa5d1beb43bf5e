//! Finds a query's unknowns by staging it, so that a language states its scoping rules only once.

use rustc_hash::FxHashSet;

use crate::diagnostic::Diagnostic;
use crate::language::{Language, Query, Unknown};
use crate::sort::Sort;
use crate::source::Source;
use crate::tree::CommandTree;

impl<X> Query<X> {
    /// The query `expr`, parsed from `source`. Its unknowns are untyped: they are the names in
    /// `source` that the interpreter of `program` finds [`undefined`](crate::Effects::undefined).
    /// It is an error to call one.
    pub fn infer<L: Language<Expr = X>>(
        program: &L,
        source: &Source,
        expr: X,
    ) -> Result<Query<X>, Diagnostic> {
        let mut query = Query::new::<Unknown>(expr, []);
        let mut uses = CommandTree::unbound(source, |fx| program.eval(fx, &query, &[]))?;
        uses.sort_by_key(|(_, span)| span.bytes().start);
        let mut seen = FxHashSet::default();
        let first_uses = uses.into_iter().filter(|(name, _)| seen.insert(*name));
        query.unknowns =
            first_uses.map(|(name, at)| Unknown::new(name, Sort::Any).at(at)).collect();
        Ok(query)
    }
}
