//! The syntax tree, the same for Scala 2 and Scala 3.
//!
//! Braces and indentation, grouping parentheses, `end` markers and most annotations leave no trace.
//! Operators are grouped, and `_` placeholders are lambdas. Nothing is resolved.
//!
//! A chain such as `a + b + ...` makes a tree as deep as it is long, so a walk must go through
//! [`recurse`]. Dropping does, which is why a node's `kind` can be borrowed but not moved out.

mod definitions;

use std::mem;

use forkwise_core::{Name, Span, recurse};

pub(crate) use definitions::*;

/// One occurrence of a name, without backquotes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ident {
    /// The spelling.
    pub(crate) name: Name,
    /// Where it stands.
    pub(crate) span: Span,
}

/// A string as the JVM holds it, in UTF-16 code units.
pub(crate) type Text = Vec<u16>;

/// A constant. A minus sign directly before a number is part of it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Literal {
    /// `()`.
    Unit,
    /// `null`.
    Null,
    /// `true` or `false`.
    Boolean(bool),
    /// `1`, `0xFF`.
    Int(i32),
    /// `1L`.
    Long(i64),
    /// `1f`.
    Float(f32),
    /// `1.0`.
    Double(f64),
    /// `'a'`.
    Char(u16),
    /// `"a"`, with its escapes replaced.
    String(Text),
    /// `'a`.
    Symbol(Name),
}

/// An item of a file, a package, a class body or a block.
#[derive(Debug)]
pub(crate) enum Stat {
    /// A definition or a declaration.
    Def(Box<Def>),
    /// One clause of an `import`: `import a.b, c.d` gives two.
    Import(Import),
    /// One clause of an `export`.
    Export(Import),
    /// An expression.
    Expr(Expr),
}

/// `a.b.{c, d => e, _}`.
#[derive(Debug)]
pub(crate) struct Import {
    /// What the selectors are members of. It may start with `this` or `_root_`, and is empty only
    /// in `import a as b`.
    pub(crate) path: Vec<Ident>,
    /// What is imported.
    pub(crate) selectors: Vec<Selector>,
    /// The whole clause.
    pub(crate) span: Span,
}

/// One thing that an import brings in.
#[derive(Debug)]
pub(crate) enum Selector {
    /// `a`.
    Name(Ident),
    /// `a => b` or `a as b`.
    Rename(Ident, Ident),
    /// `a => _` or `a as _`.
    Hide(Ident),
    /// `_` or `*`.
    Wildcard,
    /// `given` or `given T`.
    Given,
}

/// An expression.
#[derive(Debug)]
pub(crate) struct Expr {
    /// Its form.
    pub(crate) kind: ExprKind,
    /// Where it stands.
    pub(crate) span: Span,
}

/// The forms of expression.
#[derive(Debug)]
pub(crate) enum ExprKind {
    /// A constant.
    Literal(Literal),
    /// `s"a${x}b"`.
    Interpolated(Box<Interpolated<Expr>>),
    /// `x`.
    Name(Name),
    /// `this` or `C.this`.
    This(Option<Ident>),
    /// `C.super[T]`, only as the receiver of a `Select`: the class `C` and the parent `T`.
    Super(Option<Name>, Option<Name>),
    /// `e.x`, or the postfix `e x`.
    Select(Box<Expr>, Ident),
    /// `f(a, b)`, `f { a }` or `f: a`. In a secondary constructor, `f` may be `This`.
    Apply(Box<Expr>, Args),
    /// `f[A, B]`.
    TypeApply(Box<Expr>, Vec<Type>),
    /// `left op right`.
    Infix(Box<Infix>),
    /// `-e`, `+e`, `!e` or `~e`. The name is that of the method: `unary_-` and so on.
    Prefix(Ident, Box<Expr>),
    /// `target = value`, where the target is a `Name`, a `Select` or an `Apply`.
    Assign(Box<Expr>, Box<Expr>),
    /// `(a, b)`, of two or more.
    Tuple(Vec<Expr>),
    /// `e: T`.
    Ascribe(Box<Expr>, Box<Type>),
    /// `f _`.
    MethodValue(Box<Expr>),
    /// `(x, y: T) => body`. A parameter written `_`, and each placeholder, has a name that starts
    /// with `_$` and is used nowhere else in the source.
    Lambda(Vec<LambdaParam>, Box<Expr>),
    /// `{ case ... }`.
    Cases(Vec<Case>),
    /// Statements with a scope. Its value is that of the last if that is an expression, or else
    /// `()`. A block of one expression is just that expression.
    Block(Vec<Stat>),
    /// `if (condition) a else b`.
    If(Box<Expr>, Box<Expr>, Option<Box<Expr>>),
    /// `while (condition) body`.
    While(Box<Expr>, Box<Expr>),
    /// `do body while (condition)`: the body, then the condition.
    DoWhile(Box<Expr>, Box<Expr>),
    /// `for (enumerators) body`. The first enumerator is a generator.
    For(Vec<Enumerator>, Box<Expr>),
    /// `for (enumerators) yield body`. The first enumerator is a generator.
    ForYield(Vec<Enumerator>, Box<Expr>),
    /// `e match { case ... }`.
    Match(Box<Expr>, Vec<Case>),
    /// `try body catch handler finally last`. The handler is usually `Cases`.
    Try(Box<Expr>, Option<Box<Expr>>, Option<Box<Expr>>),
    /// `throw e`.
    Throw(Box<Expr>),
    /// `return` or `return e`.
    Return(Option<Box<Expr>>),
    /// `new C(a)`, with one parent and no body.
    New(Box<Parent>),
    /// `new C(a) with T { ... }`, with a body or several parents.
    Anonymous(Box<Template>),
    /// Valid Scala that cannot be run, described as a noun phrase: "an XML literal".
    Unsupported(&'static str),
}

/// `left op right`, as written. If `op` ends in `:`, the receiver is `right`.
#[derive(Debug)]
pub(crate) struct Infix {
    /// The left operand.
    pub(crate) left: Expr,
    /// The operator.
    pub(crate) op: Ident,
    /// The right operand.
    pub(crate) right: Expr,
    /// Whether `right` is a `Tuple` or `()` in one pair of parentheses. Its items are then the
    /// arguments, unless the method takes exactly one.
    pub(crate) spread: bool,
}

/// Whether the right operand of `op` is its receiver, as with `::`.
pub(crate) fn is_right_associative(op: &str) -> bool {
    op.ends_with(':')
}

/// Whether `a op b` means `a = a op' b` when `a` has no member `op`, as with `+=`.
pub(crate) fn is_assignment_operator(op: &str) -> bool {
    op.ends_with('=')
        && !op.starts_with(|first: char| first == '=' || first == '_' || first.is_alphabetic())
        && !matches!(op, "<=" | ">=" | "!=")
}

/// An interpolated string, with expressions or patterns in its holes.
#[derive(Debug)]
pub(crate) struct Interpolated<T> {
    /// `s`, `f`, `raw` or another.
    pub(crate) interpolator: Ident,
    /// The text around the holes, so one more than there are holes. Escapes are replaced for `s`
    /// and `f` only. For `f`, a hole's format is at the start of the next part.
    pub(crate) parts: Vec<Text>,
    /// What `$x` and `${...}` hold.
    pub(crate) holes: Vec<T>,
}

/// One list of arguments.
#[derive(Debug)]
pub(crate) struct Args {
    /// In the order written.
    pub(crate) args: Vec<Arg>,
    /// Whether it starts with `using`.
    pub(crate) using: bool,
}

/// One argument.
#[derive(Debug)]
pub(crate) struct Arg {
    /// The `x` of `x = value`.
    pub(crate) name: Option<Ident>,
    /// What is passed.
    pub(crate) value: Expr,
    /// Whether it is written `value: _*` or `value*`.
    pub(crate) splat: bool,
}

/// A parameter of a lambda.
#[derive(Debug)]
pub(crate) struct LambdaParam {
    /// Its name.
    pub(crate) name: Ident,
    /// Its type, if written.
    pub(crate) ty: Option<Type>,
    /// Whether it is `implicit`, or the arrow is `?=>`.
    pub(crate) implicit: bool,
}

/// `case pattern if guard => body`.
#[derive(Debug)]
pub(crate) struct Case {
    /// What must match.
    pub(crate) pattern: Pattern,
    /// What must then hold.
    pub(crate) guard: Option<Expr>,
    /// The result. An empty one is `()`.
    pub(crate) body: Expr,
}

/// A step of a `for`.
#[derive(Debug)]
pub(crate) enum Enumerator {
    /// `pattern <- e`, with or without `case`.
    Generator(Pattern, Expr),
    /// `pattern = e`.
    Value(Pattern, Expr),
    /// `if e`.
    Guard(Expr),
}

/// A pattern.
#[derive(Debug)]
pub(crate) struct Pattern {
    /// Its form.
    pub(crate) kind: PatternKind,
    /// Where it stands.
    pub(crate) span: Span,
}

/// The forms of pattern.
#[derive(Debug)]
pub(crate) enum PatternKind {
    /// `_`.
    Wildcard,
    /// `x`.
    Variable(Name),
    /// A constant.
    Literal(Literal),
    /// `Nil`, `a.b` or `` `x` ``: a `Name`, `This` or `Select` to compare with.
    Stable(Box<Expr>),
    /// `C(p, q)`, or the infix `p C q`. `C` is a `Name` or a `Select`.
    Extract(Box<Expr>, Vec<Pattern>),
    /// `(p, q)`, of two or more.
    Tuple(Vec<Pattern>),
    /// `p: T`.
    Typed(Box<Pattern>, Box<Type>),
    /// `x @ p`.
    Bind(Ident, Box<Pattern>),
    /// `p | q`, of two or more.
    Alternatives(Vec<Pattern>),
    /// `_*`, or with a name `xs @ _*`, `xs: _*` or `xs*`. Only last in an `Extract`.
    Rest(Option<Ident>),
    /// `s"a${p}b"`.
    Interpolated(Box<Interpolated<Pattern>>),
    /// Valid Scala that cannot be run, described as a noun phrase.
    Unsupported(&'static str),
}

/// A type.
#[derive(Debug)]
pub(crate) struct Type {
    /// Its form.
    pub(crate) kind: TypeKind,
    /// Where it stands.
    pub(crate) span: Span,
}

/// The forms of type. A refinement or a `forSome` clause is dropped, leaving the type before it.
#[derive(Debug)]
pub(crate) enum TypeKind {
    /// `a.b.C[A, B]`: the path, never empty, and the arguments. `A Op B` is `Op[A, B]`, and `A#B`
    /// is `A.B`. The path may hold `this` and `super`.
    Named(Vec<Ident>, Vec<Type>),
    /// `(A, B) => C`.
    Function(Vec<Type>, Box<Type>),
    /// `(A, B)`, of two or more.
    Tuple(Vec<Type>),
    /// `A with B` or `A & B`.
    And(Box<Type>, Box<Type>),
    /// `A | B`.
    Or(Box<Type>, Box<Type>),
    /// `=> A`, as the type of a parameter.
    ByName(Box<Type>),
    /// `A*`, as the type of a parameter.
    Repeated(Box<Type>),
    /// `a.b.type`.
    Singleton(Vec<Ident>),
    /// `1`, `"a"`.
    Literal(Literal),
    /// `_` or `?`, with its upper bound.
    Wildcard(Option<Box<Type>>),
    /// `[A] =>> T`.
    Lambda(Vec<TypeParam>, Box<Type>),
    /// A type that the tree does not describe, as a noun phrase: "a context function".
    Unsupported(&'static str),
}

macro_rules! drop_on_a_growing_stack {
    ($($node:ty => $leaf:expr),*) => {$(
        impl Drop for $node {
            fn drop(&mut self) {
                recurse(|| drop(mem::replace(&mut self.kind, $leaf)));
            }
        }
    )*};
}
drop_on_a_growing_stack!(
    Expr => ExprKind::Literal(Literal::Unit),
    Pattern => PatternKind::Wildcard,
    Type => TypeKind::Wildcard(None),
    Def => DefKind::Package(Vec::new(), Vec::new())
);

/// How [`TypeKind::Unsupported`] describes `A ?=> B`.
pub(crate) const CONTEXT_FUNCTION: &str = "a context function";
