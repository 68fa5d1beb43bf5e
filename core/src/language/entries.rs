//! How a language describes the places where a run can start: functions and queries.

use crate::name::Name;
use crate::sort::Sort;
use crate::source::Span;

/// A function that analyses can call.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Function {
    /// The name that users give, and that its [`Signature`](crate::Signature) has.
    pub name: Name,
    /// One for each argument.
    pub params: Vec<Unknown>,
    /// Where it is defined.
    pub span: Span,
    /// Whether analyses take it when no function is named.
    pub public: bool,
    /// Whether a user of the program can call it even if it is not `public`, so that the code which it
    /// leads to is not dead.
    pub exported: bool,
    /// The sort of its result. Two versions must agree on it, as on those of the parameters.
    pub result: Sort,
    /// In a lazy language, the sort by which its result is taken apart to be compared, where that
    /// shows less than `result` does. Two versions must then agree on this one instead.
    pub observed: Option<Sort>,
    /// More unknowns, for [`Language::observe`](super::Language::observe).
    pub probes: Vec<Unknown>,
    /// Whether [`call`](super::Language::call) should [`reject`](crate::Effects::reject) a call that
    /// breaks a precondition of this function, rather than do what a run does. It is false for a
    /// version under comparison.
    pub assumes_preconditions: bool,
}

impl Function {
    /// A public function. A parameter is a name, or an [`Unknown`].
    pub fn new<U: Into<Unknown>>(
        name: impl Into<Name>,
        params: impl IntoIterator<Item = U>,
    ) -> Function {
        let params = params.into_iter().map(Into::into).collect();
        let (name, span, result, probes) = (name.into(), Span::default(), Sort::Any, Vec::new());
        let (public, observed, assumes_preconditions) = (true, None, true);
        Function {
            name,
            params,
            span,
            public,
            exported: false,
            result,
            observed,
            probes,
            assumes_preconditions,
        }
    }

    /// Gives the sort of its result.
    pub fn returning(self, result: Sort) -> Function {
        Function { result, ..self }
    }

    /// Gives the sort by which its lazy result is compared.
    pub fn observed_as(self, sort: Sort) -> Function {
        Function { observed: Some(sort), ..self }
    }

    /// Whether a user who gives `name` means it. `f @T` is `f` at the type `T`, so `f` means that too.
    pub(crate) fn answers_to(&self, name: &str) -> bool {
        self.name.strip_prefix(name).is_some_and(|rest| rest.is_empty() || rest.starts_with(" @"))
    }

    /// Gives the unknowns that its result is observed with.
    pub fn with_probes(self, probes: Vec<Unknown>) -> Function {
        Function { probes, ..self }
    }

    /// Says where it is defined.
    pub fn at(self, span: Span) -> Function {
        Function { span, ..self }
    }

    /// Analyses take it only when it is named.
    pub fn private(self) -> Function {
        Function { public: false, ..self }
    }
}

/// A parameter of a function, or an unbound name of a query.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Unknown {
    /// Its name in the source.
    pub name: Name,
    /// What it may be.
    pub sort: Sort,
    /// Where it first appears.
    pub span: Span,
}

impl Unknown {
    /// An unknown of `sort`.
    pub fn new(name: impl Into<Name>, sort: Sort) -> Unknown {
        Unknown { name: name.into(), sort, span: Span::default() }
    }

    /// Says where it first appears.
    pub fn at(self, span: Span) -> Unknown {
        Unknown { span, ..self }
    }
}

impl<N: Into<Name>> From<N> for Unknown {
    fn from(name: N) -> Unknown {
        Unknown::new(name, Sort::Any)
    }
}

/// An expression and its unknowns.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Query<X> {
    /// The expression.
    pub expr: X,
    /// Its unbound names, in order of appearance.
    pub unknowns: Vec<Unknown>,
    /// Its text.
    pub span: Span,
    /// How many answers the query itself asks for.
    pub limit: Option<u64>,
    /// The sort of its value, which a lazy language gives.
    pub result: Sort,
    /// In a lazy language, the function that it only calls, and where each argument is written.
    pub call: Option<(Name, Vec<Span>)>,
}

impl<X> Query<X> {
    /// A query. An unknown is a name, or an [`Unknown`].
    pub fn new<U: Into<Unknown>>(expr: X, unknowns: impl IntoIterator<Item = U>) -> Query<X> {
        let unknowns = unknowns.into_iter().map(Into::into).collect();
        Query { expr, unknowns, span: Span::default(), limit: None, result: Sort::Any, call: None }
    }

    /// Says where a query of the program's own is written.
    pub fn at(self, span: Span) -> Query<X> {
        Query { span, ..self }
    }

    /// Gives the sort of its value.
    pub fn returning(self, result: Sort) -> Query<X> {
        Query { result, ..self }
    }

    /// Asks for `limit` answers.
    pub fn with_limit(self, limit: u64) -> Query<X> {
        Query { limit: Some(limit), ..self }
    }

    /// The names of the unknowns.
    pub fn names(&self) -> impl Iterator<Item = Name> {
        self.unknowns.iter().map(|unknown| unknown.name)
    }
}
