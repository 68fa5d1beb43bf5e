//! The syntax tree: expressions, patterns and types here, modules and declarations in
//! `declarations`.
//!
//! Layout, braces, pragmas and grouping parentheses leave no trace. Nothing is resolved, and a
//! chain of operators is flat, since fixities may come from other modules. A chain that is an
//! operand of another was in parentheses.
//!
//! Built-in syntax has the names `()`, `[]`, `:`, `(,)`, `(,,)`, … and, in types, `->`. A tree may
//! be deep, so a walk must go through [`recurse`](forkwise_core::recurse).

mod declarations;

use std::fmt;

use forkwise_core::{Int, Name, Span, Spanned};

pub(crate) use declarations::*;

/// A name where it is bound or declared, without parentheses or backquotes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ident {
    /// The spelling.
    pub(crate) name: Name,
    /// Where it stands.
    pub(crate) span: Span,
}

/// A name where it is used, without parentheses or backquotes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reference {
    /// The `Data.Map` of `Data.Map.insert`.
    pub(crate) qualifier: Option<Name>,
    /// The `insert` of `Data.Map.insert`.
    pub(crate) name: Name,
    /// Where it stands.
    pub(crate) span: Span,
}

impl Reference {
    /// Whether it is spelt as a constructor, a type or a class is.
    pub(crate) fn is_constructor(&self) -> bool {
        self.name.starts_with(|c: char| c.is_uppercase() || matches!(c, ':' | '(' | '['))
    }
}

impl From<Ident> for Reference {
    fn from(ident: Ident) -> Reference {
        Reference { qualifier: None, name: ident.name, span: ident.span }
    }
}

impl fmt::Display for Reference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.qualifier {
            Some(qualifier) => write!(f, "{qualifier}.{}", self.name),
            None => write!(f, "{}", self.name),
        }
    }
}

/// A constant. It is negative only in a pattern.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Literal {
    /// `1`, `0xFF`.
    Integer(Int),
    /// `1.5`, `2e-3`.
    Fractional(Fractional),
    /// `'a'`, as a code point. Haskell allows surrogates.
    Char(u32),
    /// `"a"`, as code points.
    String(Box<[u32]>),
}

/// The number `digits * 10^exponent`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Fractional {
    /// All its digits, without the point.
    pub(crate) digits: Int,
    /// At most 100,000 either way.
    pub(crate) exponent: i32,
    /// The nearest `Double`.
    pub(crate) double: f64,
}

/// Operands and operators as they are written: `[-] operand (operator [-] operand)*`.
pub(crate) type Chain<T> = Vec<Item<T>>;

/// One item of a [`Chain`].
#[derive(Clone, Debug)]
pub(crate) enum Item<T> {
    /// What stands between operators.
    Operand(T),
    /// `+`, `:` or `` `div` ``. In a pattern it is a constructor.
    Operator(Reference),
    /// A prefix minus. In a pattern the sign is part of the literal instead.
    Negate(Span),
}

/// An expression.
pub(crate) type Expr = Spanned<ExprKind>;

/// The forms of expression.
#[derive(Clone, Debug)]
pub(crate) enum ExprKind {
    /// `x`, `M.x` or `(+)`.
    Variable(Reference),
    /// `Just`, `(:)`, `()`, `[]` or `(,)`.
    Constructor(Reference),
    /// `f @a @b`.
    AtTypes(Reference, Vec<Type>),
    /// A constant.
    Literal(Literal),
    /// `f a b`, with one argument or more.
    Apply(Expr, Vec<Expr>),
    /// `a + b * c` or `-a`, of two items or more.
    Chain(Chain<Expr>),
    /// `(a + b +)`. The chain may be one operand.
    LeftSection(Chain<Expr>, Reference),
    /// `(+ a * b)`. The chain may be one operand.
    RightSection(Reference, Chain<Expr>),
    /// `\p q -> body`.
    Lambda(Vec<Pattern>, Expr),
    /// `\case alternatives`.
    LambdaCase(Vec<Alternative>),
    /// `let declarations in body`.
    Let(Vec<Declaration>, Expr),
    /// `if condition then a else b`.
    If(Expr, Expr, Expr),
    /// `if | guards -> a | guards -> b`.
    MultiIf(Vec<Guarded>),
    /// `case e of alternatives`.
    Case(Expr, Vec<Alternative>),
    /// `do statements; last`.
    Do(Vec<Statement>, Expr),
    /// `(a, b)`, of two or more.
    Tuple(Vec<Expr>),
    /// `(a, , c)`, with at least one part missing.
    TupleSection(Vec<Option<Expr>>),
    /// `[a, b]`, of one or more.
    List(Vec<Expr>),
    /// `[from, then .. to]`.
    Range {
        /// The first element.
        from: Expr,
        /// The second.
        then: Option<Expr>,
        /// The limit.
        to: Option<Expr>,
    },
    /// `[e | statements]`.
    Comprehension(Expr, Vec<Statement>),
    /// `C { x = e }`.
    Construct(Reference, Fields<Expr>),
    /// `e { x = e }`, with one field or more.
    Update(Expr, Vec<(Reference, Expr)>),
    /// `e :: t`.
    Typed(Expr, Type),
}

/// What stands in the braces of a record. A pun `{ x }` is `{ x = x }`.
#[derive(Clone, Debug)]
pub(crate) struct Fields<T> {
    /// The fields that are named.
    pub(crate) named: Vec<(Reference, T)>,
    /// Where `..` stands.
    pub(crate) wildcard: Option<Span>,
}

/// A statement of `do`, a qualifier of a comprehension, or a guard.
#[derive(Clone, Debug)]
pub(crate) enum Statement {
    /// `p <- e`.
    Bind(Pattern, Expr),
    /// `let declarations`.
    Let(Vec<Declaration>),
    /// An action or a condition.
    Expr(Expr),
}

/// `p -> e` in a `case`.
#[derive(Clone, Debug)]
pub(crate) struct Alternative {
    /// What it matches.
    pub(crate) pattern: Pattern,
    /// What it gives.
    pub(crate) rhs: Rhs,
}

/// What follows the patterns of a clause, a binding or an alternative.
#[derive(Clone, Debug)]
pub(crate) struct Rhs {
    /// One or more. Without guards there is one, whose `guards` is empty.
    pub(crate) bodies: Vec<Guarded>,
    /// The declarations after `where`.
    pub(crate) locals: Vec<Declaration>,
}

/// `| guards = body`.
#[derive(Clone, Debug)]
pub(crate) struct Guarded {
    /// All must hold.
    pub(crate) guards: Vec<Statement>,
    /// The result.
    pub(crate) body: Expr,
}

/// A pattern.
pub(crate) type Pattern = Spanned<PatternKind>;

/// The forms of pattern.
#[derive(Clone, Debug)]
pub(crate) enum PatternKind {
    /// `_`.
    Wildcard,
    /// `x` or `(+)`.
    Variable(Ident),
    /// `1`, `-1`, `'a'` or `"a"`.
    Literal(Literal),
    /// `C p q`, `C`, `()` or `[]`.
    Constructor(Reference, Vec<Pattern>),
    /// `p : q : r`, of three items or more.
    Chain(Chain<Pattern>),
    /// `C { x = p }`.
    Record(Reference, Fields<Pattern>),
    /// `(p, q)`, of two or more.
    Tuple(Vec<Pattern>),
    /// `[p, q]`, of one or more.
    List(Vec<Pattern>),
    /// `x@p`.
    As(Ident, Pattern),
    /// `~p`.
    Lazy(Pattern),
    /// `!p`.
    Bang(Pattern),
    /// `n + 1`.
    Successor(Ident, Int),
    /// `(p :: t)`.
    Typed(Pattern, Type),
    /// `(f -> p)`.
    View(Expr, Pattern),
}

/// A type, or an assertion such as `Eq a`.
pub(crate) type Type = Spanned<TypeKind>;

/// The forms of type. Kind signatures are dropped.
#[derive(Clone, Debug)]
pub(crate) enum TypeKind {
    /// `a`.
    Variable(Ident),
    /// `Int`, `()`, `[]`, `(,)` or `(->)`.
    Constructor(Reference),
    /// `t a b`, with one argument or more, or `a :+: b`, which groups to the right.
    Apply(Type, Vec<Type>),
    /// `a -> b`.
    Function(Type, Type),
    /// `[a]`.
    List(Type),
    /// `(a, b)`, of two or more.
    Tuple(Vec<Type>),
    /// `context => t`.
    Qualified(Vec<Assertion>, Type),
    /// `forall a b. t`.
    Forall(Vec<Ident>, Type),
}

/// `Eq a`, in a context or at the head of an instance.
#[derive(Clone, Debug)]
pub(crate) struct Assertion {
    /// The class. An equality `a ~ b` has the class `~`.
    pub(crate) class: Reference,
    /// One type, except for a class with several parameters.
    pub(crate) types: Vec<Type>,
    /// Where it stands.
    pub(crate) span: Span,
}
