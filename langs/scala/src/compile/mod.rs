//! From syntax to the core tree, one definition at a time and only when it is needed.
//!
//! Typing does its best and no more. A [`Type`] is either right or [`Type::Unknown`], and what the
//! types leave open is decided at run time by a value's constructor. So the typer makes code
//! direct, and reports what is evidently wrong, but its weakness rejects nothing.
//!
//! | Job | Modules |
//! |---|---|
//! | What is defined | `symbols`, `enter`, `classes`, `hierarchy`, `signatures` |
//! | What a name means | `scopes`, `absent`, `type_names`, `implicits`, `extensions` |
//! | Types | `types`, `inference`, `adapt` |
//! | Expressions | `exprs`, `lambdas`, `blocks`, `loops`, `patterns`, `extractors` |
//! | Calls | `calls`, `heads`, `select`, `overloads`, `application`, `arguments`, `defaults` |
//! | Built-in operations | `numbers`, `equality`, `intrinsics` |
//! | Objects at run time | `layout`, `mentions`, `instances`, `objects`, `derived` |
//! | Whole programs | `globals`, `link`, `entries`, `queries`, `sorts`, `observers`, `naming`, `state`, `uses` |

mod absent;
mod adapt;
mod application;
mod arguments;
mod blocks;
mod calls;
mod classes;
mod defaults;
mod derived;
mod enter;
mod entries;
mod equality;
mod exprs;
mod extensions;
mod extractors;
mod globals;
mod heads;
mod hierarchy;
mod implicits;
mod inference;
mod instances;
mod intrinsics;
mod lambdas;
mod layout;
mod link;
mod loops;
mod mentions;
mod naming;
mod numbers;
mod objects;
mod observers;
mod overloads;
mod patterns;
mod queries;
mod scopes;
mod select;
mod signatures;
mod sorts;
mod state;
mod symbols;
#[cfg(test)]
mod tests;
mod type_names;
mod types;
mod uses;

use std::sync::Arc;

use forkwise_core::{Diagnostic, Name, Source, Span, recurse};
use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

pub(crate) use self::entries::Linked;
use self::globals::Key;
pub(crate) use self::naming::Style;
use self::scopes::{Scope, ScopeId};
use self::symbols::{Class, ClassId, Known, Symbol, TypeParam};
use self::types::Type;
use crate::ir::{Expr, Function, Kind, Statement, Var};
use crate::syntax::ast::Ident;

/// Everything that is known of one program. It grows as definitions are used.
#[derive(Default)]
pub(crate) struct Compiler<'a> {
    files: Vec<Source>,
    classes: Vec<Class<'a>>,
    symbols: Vec<Symbol<'a>>,
    type_params: Vec<TypeParam<'a>>,
    scopes: Vec<Scope<'a>>,
    known: Known,
    /// Around all that is not the library.
    user_scope: ScopeId,
    /// What a query sees.
    query_scope: ScopeId,
    /// A global's number is its position. Dispatchers stay empty, since each entry has its own.
    globals: IndexMap<Key, Option<Arc<Function>>, FxBuildHasher>,
    sites: Vec<globals::Site>,
    /// The program's own classes and packages, apart from local ones.
    declared: Vec<ClassId>,
    entries: FxHashMap<Name, entries::Target>,
    /// The calls that make abstract values.
    makers: FxHashMap<Name, entries::Target>,
    observed_types: IndexSet<(Type, observers::Unordered)>,
    observed_shapes: IndexSet<(Name, usize)>,
    /// For an object, whether its values must be worked out in order.
    order_sensitive: FxHashMap<ClassId, bool>,
    tags: FxHashMap<Name, ClassId>,
    sorts: FxHashMap<Name, Type>,
    frame: Frame,
    /// The unknowns of the query that is being read.
    unknowns: Vec<queries::QueryUnknown>,
    errors: Vec<Diagnostic>,
    /// Imports that we cannot see, and that may hide a definition which their file was taken to
    /// mean. Nothing is evidently wrong in such a file.
    doubts: FxHashSet<Span>,
    vars: usize,
    /// How deep aliases, default arguments and implicits are being expanded.
    expansions: usize,
    /// How many have been refused under the outermost.
    refusals: usize,
    /// The searches for implicits that the outermost one has led to.
    implicit_searches: usize,
    /// The call whose receiver is being converted, and how often it has been.
    converting: (Span, usize),
}

/// What is known of the function whose body is being read.
#[derive(Default)]
struct Frame {
    /// What tells its activation from others, and its result type, if it may say `return`.
    returns: Option<(Var, Type)>,
}

/// An expression and what is known of its type.
#[derive(Clone, Debug)]
struct Typed {
    expr: Expr,
    ty: Type,
}

impl Typed {
    fn new(expr: impl Into<Expr>, ty: Type) -> Typed {
        Typed { expr: expr.into(), ty }
    }

    fn unsupported(what: impl Into<Arc<str>>, span: Span) -> Typed {
        Typed::new(Expr::unsupported(what).at(span), Type::Unknown)
    }

    fn map(self, change: impl FnOnce(Expr) -> Expr) -> Typed {
        Typed { expr: change(self.expr), ty: self.ty }
    }
}

/// Something that is worked out when first asked for, and may be asked for meanwhile.
#[derive(Clone, Default)]
enum Memo<T> {
    #[default]
    Unasked,
    Busy,
    Done(T),
}

/// A name that is not written anywhere.
fn ast_name(name: Name) -> Ident {
    Ident { name, span: Span::default() }
}

/// The deepest that an expansion which might never end may go.
const MAX_EXPANSIONS: usize = 12;

/// One that branches gets that deep in very many ways, so after this many the rest are not tried.
const MAX_REFUSALS: usize = 2000;

impl Compiler<'_> {
    /// The value in `slot`, from `work` if this is the first time. None while `work` is running.
    fn memo<T: Clone>(
        &mut self,
        slot: impl Fn(&mut Self) -> &mut Memo<T>,
        work: impl FnOnce(&mut Self) -> T,
    ) -> Option<T> {
        match slot(self) {
            Memo::Done(value) => return Some(value.clone()),
            Memo::Busy => return None,
            unasked => *unasked = Memo::Busy,
        }
        let outer = (std::mem::take(&mut self.expansions), self.refusals);
        let value = recurse(|| work(self));
        (self.expansions, self.refusals) = outer;
        *slot(self) = Memo::Done(value.clone());
        Some(value)
    }

    /// Runs `work`, unless too many expansions are under way.
    fn expand<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> Option<T> {
        if self.expansions == 0 {
            self.refusals = 0;
        } else if !self.may_expand() {
            self.refusals += 1;
            return None;
        }
        self.expansions += 1;
        let result = work(self);
        self.expansions -= 1;
        Some(result)
    }

    fn may_expand(&self) -> bool {
        self.expansions == 0 || self.expansions < MAX_EXPANSIONS && self.refusals < MAX_REFUSALS
    }

    fn fresh(&mut self) -> Var {
        self.vars += 1;
        Name::new(&format!("${}", self.vars))
    }

    /// Evaluates `expr` among `statements`, and gives an expression that may be used many times.
    fn hold(&mut self, expr: Expr, statements: &mut Vec<Statement>) -> Expr {
        if matches!(expr.kind, Kind::Var(_) | Kind::Int(_)) {
            return expr;
        }
        let var = self.fresh();
        statements.push(Statement::Let(var, expr));
        Expr::var(var)
    }

    /// Reports a mistake. In the library, where nobody collects it, the result is unsupported.
    fn error(&mut self, span: Span, message: impl Into<String>) -> Typed {
        self.report(Diagnostic::at(span, message))
    }

    fn report(&mut self, error: Diagnostic) -> Typed {
        let result = Typed::unsupported(error.message(), error.span());
        self.errors.push(error);
        result
    }
}
