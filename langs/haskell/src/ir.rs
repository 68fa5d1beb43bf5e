//! The core tree: what is left of Haskell once names, types, classes and sugar are resolved.
//!
//! It is strict, and laziness is written out. Every expression gives a value in weak head normal
//! form, except [`Kind::Delay`]. Arguments, fields and bindings are evaluated first, so most of them
//! are delays.
//!
//! `Int`, `Integer` and `Char` are bare integers, and `Double` and `Float` are the integer of the bits
//! of an `f64`. A `newtype` is what it wraps. `Bool` is the framework's. Any other constructor has its
//! unqualified name, such as `Just`, `:`, `[]`, `()` or `(,)`.

use std::mem;
use std::sync::{Arc, LazyLock, OnceLock};

use forkwise_core::{Int, IntOp, Match, Name, Primitive, Relation, Span, Width, recurse};

/// A variable. No two bindings in one definition share one.
pub(crate) type Var = Name;

/// A top-level function, constant, instance or method of an instance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Global(pub(crate) usize);

/// What a [`Global`] stands for. Without parameters of either kind, it is evaluated at most once.
#[derive(Clone, Debug)]
pub(crate) struct Definition {
    /// The parameters for its class constraints, which come before the function's own.
    pub(crate) dictionaries: Vec<Var>,
    pub(crate) function: Function,
}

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
}

#[derive(Clone, Debug)]
pub(crate) enum Kind {
    Int(Int),
    /// A `String`, by its code points.
    Text(Arc<[u32]>),
    Var(Var),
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
    /// Subjects, which patterns force as far as they need. An arm that [fails](Kind::Fail) gives way
    /// to the next, and if none is left the match fails.
    Match(Vec<Expr>, Box<Cases>),
    /// The first, or the second if the first fails.
    Or(Box<[Expr; 2]>),
    /// It must be in tail position in an arm or in the first part of an `Or`, in the same function.
    Fail,
    /// The methods and superclasses of an instance. Each is delayed without saying so.
    Dictionary(Vec<Expr>),
    /// A dictionary, the position of one of its members, and how many it has.
    Member(Box<Expr>, usize, usize),
    Operate(Op, Vec<Expr>),
    /// Says that the source has something at this node's span.
    Marked(Mark, Box<Expr>),
    Unsupported(Arc<str>),
}

/// What is written in the source.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Mark {
    Expression,
    Branch,
    Binding(Name),
}

/// An effect on evaluated operands.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Op {
    Compare(Relation),
    Arith(IntOp, Width),
    Primitive(&'static Primitive),
    /// Tries an unknown integer at these values.
    Sample(&'static [Int]),
    Throw,
    /// Calls its first operand on `()`, and the second on what that throws.
    Catch,
    /// The input is outside the domain, as after `False ==>`.
    Reject,
    Output,
    Cell,
    Read,
    Write,
}

#[derive(Clone, Debug)]
pub(crate) struct Cases {
    pub(crate) arms: Vec<Arm>,
    /// Made when it is first run.
    pub(crate) compiled: OnceLock<Arc<Match>>,
}

#[derive(Clone, Debug)]
pub(crate) struct Arm {
    /// One for each subject.
    pub(crate) patterns: Vec<Pattern>,
    pub(crate) body: Expr,
}

#[derive(Clone, Debug)]
pub(crate) enum Pattern {
    Any,
    Bind(Var, Box<Pattern>),
    Data(Name, Vec<Pattern>),
    /// An `Int`, an `Integer` or a `Char`.
    Int(Int),
    /// Forces the value, and fits whatever it is: `!_`.
    Forced,
}

/// The constructors that Rust code must know.
pub(crate) struct Tags {
    pub(crate) nil: Name,
    pub(crate) cons: Name,
    pub(crate) unit: Name,
    pub(crate) dictionary: Name,
}

pub(crate) static TAGS: LazyLock<Tags> = LazyLock::new(|| Tags {
    nil: Name::new("[]"),
    cons: Name::new(":"),
    unit: Name::new("()"),
    dictionary: Name::new("{instance}"),
});

/// The constructor of a tuple of `arity` parts.
pub(crate) fn tuple(arity: usize) -> Name {
    Name::new(&format!("({})", ",".repeat(arity.saturating_sub(1))))
}

impl Pattern {
    pub(crate) fn variable(var: Var) -> Pattern {
        Pattern::Bind(var, Box::new(Pattern::Any))
    }
}

impl From<Kind> for Expr {
    fn from(kind: Kind) -> Expr {
        Expr { kind, span: Span::default() }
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

    /// Says that the user's source has this at `span`. In the library it only gives the place.
    pub(crate) fn marked(self, mark: Mark, span: Span) -> Expr {
        if span.is_in_library() || span == Span::default() {
            return self.at(span);
        }
        Expr { kind: Kind::Marked(mark, Box::new(self)), span }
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

    /// Applies it to arguments, which this delays. Dictionaries are arguments like any other.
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

    /// A match of `subjects`, which this delays.
    pub(crate) fn matching(subjects: impl IntoIterator<Item = Expr>, arms: Vec<Arm>) -> Expr {
        let subjects = subjects.into_iter().map(Expr::delayed).collect();
        Kind::Match(subjects, Box::new(Cases { arms, compiled: OnceLock::new() })).into()
    }

    pub(crate) fn or(self, otherwise: Expr) -> Expr {
        Kind::Or(Box::new([self, otherwise])).into()
    }

    pub(crate) fn into_kind(mut self) -> Kind {
        mem::replace(&mut self.kind, Kind::Fail)
    }
}

impl Clone for Expr {
    fn clone(&self) -> Expr {
        Expr { kind: recurse(|| self.kind.clone()), span: self.span }
    }
}

impl Drop for Expr {
    fn drop(&mut self) {
        if !matches!(self.kind, Kind::Int(_) | Kind::Var(_) | Kind::Global(_) | Kind::Fail) {
            recurse(|| drop(mem::replace(&mut self.kind, Kind::Fail)));
        }
    }
}
