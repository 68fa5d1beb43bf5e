//! The core tree: what is left of Haskell once names, types, classes and sugar are resolved.
//!
//! It is strict, and laziness is written out. Every expression gives a value in weak head normal
//! form, except `Delay` and `Held`. Arguments, fields and bindings are evaluated first, so most of them
//! are delays.
//!
//! `Int`, `Integer` and `Char` are bare integers, and `Double` and `Float` are the integer of the bits
//! of an `f64`. A `newtype` is what it wraps. `Bool` is the framework's. Any other constructor has its
//! unqualified name, such as `Just`, `:`, `[]`, `()` or `(,)`.

use std::mem;
use std::sync::{Arc, LazyLock};

use forkwise_core::{Int, IntOp, Name, Primitive, Relation, Shape, Span, Term, Width, recurse};

/// A variable. No two bindings in one definition share one.
pub(crate) type Var = Name;

/// A top-level [`Function`], at one type. Without parameters it is a constant, evaluated at most once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Global(pub(crate) usize);

#[derive(Clone, Debug)]
pub(crate) struct Function {
    /// What `--cost` and call stacks call it.
    pub(crate) name: Name,
    /// Nowhere for glue, a call of which costs nothing against the budget.
    pub(crate) span: Span,
    pub(crate) params: Vec<Var>,
    pub(crate) body: Expr,
}

#[derive(Debug)]
pub(crate) struct Expr {
    pub(crate) kind: Kind,
    /// Nowhere, for glue that takes the place of what it is part of.
    pub(crate) span: Span,
    /// Whether the user's source has an expression at `span`.
    pub(crate) written: bool,
}

#[derive(Clone, Debug)]
pub(crate) enum Kind {
    Int(Int),
    /// A `String`, by its code points.
    Text(Arc<[u32]>),
    /// The value of a variable, which this forces.
    Var(Var),
    /// What a variable is bound to, unforced: to pass on, or because it is known to be evaluated.
    Held(Var),
    Global(Global),
    Construct(Name, Vec<Expr>),
    /// It has at least one parameter.
    Lambda(Box<Function>),
    /// A function, and any number of arguments but none.
    Apply(Box<Expr>, Vec<Expr>),
    /// A thunk. None is made for a variable or for what is a value already.
    Delay(Box<Expr>),
    /// What the variable is bound to, and the body.
    Let(Var, Box<[Expr; 2]>),
    /// Bindings that see one another. Each is delayed without saying so.
    LetRec(Vec<(Var, Expr)>, Box<Expr>),
    If(Box<[Expr; 3]>),
    /// A subject, the shapes that it may have, and an arm for each and a last for none of them.
    Case(Box<Expr>, Vec<Shape>, Vec<Arm>),
    /// A body, and the point that it may jump to by this name.
    Join(Var, Box<Expr>, Box<Arm>),
    /// Leaves for an enclosing point, with arguments. No `Lambda` or `Delay` may lie between.
    Jump(Var, Vec<Expr>),
    Operate(Op, Vec<Expr>),
    /// The right side of a named binding of the user's source.
    Binding(Name, Box<Expr>),
    Unsupported(Arc<str>),
}

/// An effect on evaluated operands.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Op {
    Compare(Relation),
    Arith(IntOp, Width),
    /// Wraps an integer into the width.
    Wrap(Width),
    /// Its operand, at another type.
    Coerce,
    Primitive(&'static Primitive),
    /// Tries an unknown integer at these values.
    Sample(&'static [Int]),
    Throw,
    /// Calls its first operand on `()`, and the second on what that throws.
    Catch,
    /// The input is outside the domain, as after `False ==>`.
    Reject,
    /// Any integer, for QuickCheck's generators. Its operand is `()`.
    Unknown,
    Output,
    Cell,
    Read,
    Write,
}

/// An expression, and the variables for the fields or arguments that it is given.
#[derive(Clone, Debug)]
pub(crate) struct Arm {
    pub(crate) params: Vec<Var>,
    pub(crate) body: Expr,
}

/// The constructors that Rust code must know.
pub(crate) struct Tags {
    pub(crate) nil: Name,
    pub(crate) cons: Name,
    pub(crate) unit: Name,
    /// What the undefined part of an input throws.
    pub(crate) undefined: Name,
}

pub(crate) static TAGS: LazyLock<Tags> = LazyLock::new(|| {
    let Term::Data(undefined, _) = Term::undefined() else { unreachable!("it is a constant") };
    Tags { nil: Name::new("[]"), cons: Name::new(":"), unit: Name::new("()"), undefined }
});

/// The constructor of a tuple of `arity` parts.
pub(crate) fn tuple(arity: usize) -> Name {
    Name::new(&format!("({})", ",".repeat(arity.saturating_sub(1))))
}

impl From<Kind> for Expr {
    fn from(kind: Kind) -> Expr {
        Expr { kind, span: Span::default(), written: false }
    }
}

impl Expr {
    /// Gives it a place, unless it has one.
    pub(crate) fn at(mut self, span: Span) -> Expr {
        if self.span == Span::default() {
            self.span = span;
        }
        self
    }

    pub(crate) fn int(n: impl Into<Int>) -> Expr {
        Kind::Int(n.into()).into()
    }

    /// A `Double`, or a `Float` that has been widened.
    pub(crate) fn double(x: f64) -> Expr {
        Expr::int(if x.is_nan() { f64::NAN } else { x }.to_bits() as i64)
    }

    pub(crate) fn string(text: &str) -> Expr {
        Kind::Text(text.chars().map(u32::from).collect()).into()
    }

    pub(crate) fn var(var: Var) -> Expr {
        Kind::Var(var).into()
    }

    pub(crate) fn global(global: Global) -> Expr {
        Kind::Global(global).into()
    }

    pub(crate) fn boolean(truth: bool) -> Expr {
        Expr::data(Name::boolean(truth), [])
    }

    /// A constructor whose fields are all lazy.
    pub(crate) fn data(tag: Name, fields: impl IntoIterator<Item = Expr>) -> Expr {
        Kind::Construct(tag, fields.into_iter().map(Expr::delayed).collect()).into()
    }

    pub(crate) fn op(op: Op, operands: impl Into<Vec<Expr>>) -> Expr {
        Kind::Operate(op, operands.into()).into()
    }

    /// Throws the constructor `class` of the library's exceptions, such as `PatternMatchFail`.
    pub(crate) fn raise(class: &str, message: &str) -> Expr {
        Expr::op(Op::Throw, [Expr::data(Name::new(class), [Expr::string(message)])])
    }

    pub(crate) fn unsupported(what: impl Into<Arc<str>>) -> Expr {
        Kind::Unsupported(what.into()).into()
    }

    pub(crate) fn delayed(self) -> Expr {
        if matches!(self.kind, Kind::Delay(_)) { self } else { Kind::Delay(Box::new(self)).into() }
    }

    /// Applies it to arguments, which this delays.
    pub(crate) fn apply(self, args: impl IntoIterator<Item = Expr>) -> Expr {
        let args: Vec<_> = args.into_iter().map(Expr::delayed).collect();
        if args.is_empty() { self } else { Kind::Apply(Box::new(self), args).into() }
    }

    /// A lambda that is not in the source, and so costs nothing.
    pub(crate) fn glue(params: Vec<Var>, body: Expr) -> Expr {
        if params.is_empty() {
            return body;
        }
        let function = Function { name: Name::new("lambda"), span: Span::default(), params, body };
        Kind::Lambda(Box::new(function)).into()
    }

    /// `let var = value in self`, where `value` does not see `var`.
    pub(crate) fn given(self, var: Var, value: Expr) -> Expr {
        Kind::Let(var, Box::new([value.delayed(), self])).into()
    }

    pub(crate) fn branch(self, then: Expr, otherwise: Expr) -> Expr {
        Kind::If(Box::new([self, then, otherwise])).into()
    }

    pub(crate) fn into_kind(mut self) -> Kind {
        mem::replace(&mut self.kind, Kind::Global(Global(0)))
    }
}

impl Clone for Expr {
    fn clone(&self) -> Expr {
        Expr { kind: recurse(|| self.kind.clone()), span: self.span, written: self.written }
    }
}

impl Drop for Expr {
    fn drop(&mut self) {
        if !matches!(self.kind, Kind::Int(_) | Kind::Var(_) | Kind::Global(_) | Kind::Held(_)) {
            recurse(|| drop(mem::replace(&mut self.kind, Kind::Global(Global(0)))));
        }
    }
}
