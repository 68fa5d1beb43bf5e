//! The core tree: what is left of Scala once names, types, classes and sugar are resolved.

use std::mem;
use std::sync::Arc;

use forkwise_core::{
    Int, IntOp, Match, Name, Pattern, Primitive, Relation, Shape, Signature, Span, Width, recurse,
};
use rustc_hash::FxHashMap;

use crate::tags::TAGS;

/// A variable. No two bindings in one function share one.
pub(crate) type Var = Name;

/// A function that captures nothing, such as a method, a constructor or a dispatcher.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Global(pub(crate) usize);

/// The globals that one entry can reach.
#[derive(Clone, Debug)]
pub(crate) struct Image {
    pub(crate) globals: FxHashMap<Global, (Signature, Arc<Function>)>,
    /// Called with a value that lacks the field that was asked of it.
    pub(crate) misfit: Global,
    /// The copy of the entry function that only the entry call uses.
    pub(crate) entry: Option<Global>,
    /// Whether it is for a whole run, and not for a search, which `toString` would only slow down.
    pub(crate) prints: bool,
}

impl Image {
    /// Renames the globals, so that they can be staged beside those of an entry.
    pub(crate) fn apart(mut self, purpose: &str) -> Image {
        for (signature, _) in self.globals.values_mut() {
            signature.name = Name::new(&format!("{} for {purpose}", signature.name));
        }
        self
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Function {
    pub(crate) signature: Signature,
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
    /// A `List[Char]`.
    Text(Arc<[u16]>),
    Var(Var),
    Construct(Name, Vec<Expr>),
    List(Vec<Expr>),
    /// A field, by its position, of a value that should have the shape.
    Field(Box<Expr>, Shape, usize),
    Operate(Op, Vec<Expr>),
    Block(Vec<Statement>, Box<Expr>),
    If(Box<[Expr; 3]>),
    Match(Box<Expr>, Arc<Cases>),
    /// A condition and a body.
    While(Box<[Expr; 2]>),
    Lambda(Box<Function>),
    Call(Global, Vec<Expr>),
    Apply(Box<Expr>, Vec<Expr>),
    Throw(Box<Expr>),
    /// A body, and a handler of what it throws.
    Catch(Box<[Expr; 2]>, Var),
    /// A body, and a function to call however it ends.
    Finally(Box<[Expr; 2]>),
    /// The body of a function that says `return`.
    Returning(Box<Expr>),
    /// Leaves with the first if it is directly inside `Returning`, or else throws the second, which
    /// sees the first as the variable.
    Return(Box<[Expr; 2]>, Var),
    /// A `require` has failed, and this throws for it.
    Violated(Box<Expr>),
    Unsupported(Arc<str>),
}

/// An effect on evaluated operands.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Op {
    Equal,
    Compare(Relation),
    Arith(IntOp, Width),
    Primitive(&'static Primitive),
    /// Tries an unknown integer at these values.
    Sample(&'static [Int]),
    Caveat(&'static str),
    /// Its operand is evaluated only in an image that prints.
    Output,
    Cell,
    GlobalCell(Name),
    Read,
    Write,
}

#[derive(Clone, Debug)]
pub(crate) enum Statement {
    Let(Var, Expr),
    /// What follows is the value of a local that the source names here.
    Naming(Name, Span),
    Do(Expr),
    /// Functions that may call one another.
    Functions(Vec<(Var, Function)>),
}

#[derive(Debug)]
pub(crate) struct Cases {
    pub(crate) patterns: Match,
    pub(crate) arms: Vec<Arm>,
    pub(crate) otherwise: Expr,
}

/// What follows the part of a pattern that shapes alone decide.
#[derive(Debug)]
pub(crate) struct Arm {
    pub(crate) steps: Vec<Step>,
    pub(crate) body: Expr,
}

/// If a step fails, the next arm is tried.
#[derive(Debug)]
pub(crate) enum Step {
    Test(Expr),
    /// The value must fit the one pattern, which binds variables.
    Fit(Expr, Match),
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

    pub(crate) fn int(n: impl Into<Int>) -> Expr {
        Kind::Int(n.into()).into()
    }

    pub(crate) fn var(var: Var) -> Expr {
        Kind::Var(var).into()
    }

    pub(crate) fn data(tag: Name, fields: impl Into<Vec<Expr>>) -> Expr {
        Kind::Construct(tag, fields.into()).into()
    }

    pub(crate) fn unit() -> Expr {
        Expr::data(TAGS.unit, [])
    }

    pub(crate) fn boolean(truth: bool) -> Expr {
        Expr::data(Name::boolean(truth), [])
    }

    pub(crate) fn text(text: &[u16]) -> Expr {
        Expr::data(TAGS.chars, [Kind::Text(text.into()).into()])
    }

    pub(crate) fn string(text: &str) -> Expr {
        Expr::text(&text.encode_utf16().collect::<Vec<_>>())
    }

    pub(crate) fn concat(self, right: Expr) -> Expr {
        Expr::data(TAGS.concat, [self, right])
    }

    pub(crate) fn op(op: Op, operands: impl Into<Vec<Expr>>) -> Expr {
        Kind::Operate(op, operands.into()).into()
    }

    pub(crate) fn call(global: Global, args: impl Into<Vec<Expr>>) -> Expr {
        Kind::Call(global, args.into()).into()
    }

    pub(crate) fn apply(self, args: impl Into<Vec<Expr>>) -> Expr {
        Kind::Apply(Box::new(self), args.into()).into()
    }

    pub(crate) fn branch(self, then: Expr, otherwise: Expr) -> Expr {
        Kind::If(Box::new([self, then, otherwise])).into()
    }

    pub(crate) fn negate(self) -> Expr {
        self.branch(Expr::boolean(false), Expr::boolean(true))
    }

    pub(crate) fn and(self, other: Expr) -> Expr {
        self.branch(other, Expr::boolean(false))
    }

    pub(crate) fn unsupported(what: impl Into<Arc<str>>) -> Expr {
        Kind::Unsupported(what.into()).into()
    }

    pub(crate) fn field(mut self, tag: Name, arity: usize, index: usize) -> Expr {
        match &mut self.kind {
            Kind::Construct(name, fields) if *name == tag && arity == 1 => {
                fields.remove(0).at(self.span)
            }
            _ => Kind::Field(Box::new(self), Shape::data(tag, arity), index).into(),
        }
    }

    /// Runs `statements` first.
    pub(crate) fn after(self, statements: impl Into<Vec<Statement>>) -> Expr {
        let statements = statements.into();
        if statements.is_empty() { self } else { Kind::Block(statements, Box::new(self)).into() }
    }

    /// A lambda that is not in the source, and so costs nothing.
    pub(crate) fn glue(params: Vec<Var>, body: Expr) -> Expr {
        let signature = Signature::new("thunk", params.len()).free();
        Kind::Lambda(Box::new(Function { signature, params, body })).into()
    }

    /// A match of patterns that shapes alone decide.
    pub(crate) fn switch(
        self,
        arms: impl IntoIterator<Item = (Pattern, Expr)>,
        otherwise: Expr,
    ) -> Expr {
        let arms = arms.into_iter().map(|(pattern, body)| (pattern, Arm { steps: vec![], body }));
        self.matching(arms, otherwise)
    }

    pub(crate) fn matching(
        self,
        arms: impl IntoIterator<Item = (Pattern, Arm)>,
        otherwise: Expr,
    ) -> Expr {
        let guarded = |(pattern, arm): (Pattern, Arm)| ((pattern, !arm.steps.is_empty()), arm);
        let (patterns, arms): (Vec<_>, _) = arms.into_iter().map(guarded).unzip();
        let cases = Cases { patterns: Match::new(patterns), arms, otherwise };
        Kind::Match(Box::new(self), Arc::new(cases)).into()
    }

    /// Whether it fits `pattern`, as a Boolean.
    pub(crate) fn fits(self, pattern: Pattern) -> Expr {
        self.switch([(pattern, Expr::boolean(true))], Expr::boolean(false))
    }

    /// Whether evaluating it has no effect, and gives the same value whenever it is done.
    pub(crate) fn is_constant(&self) -> bool {
        match &self.kind {
            Kind::Int(_) | Kind::Text(_) | Kind::Var(_) | Kind::Lambda(_) => true,
            Kind::Construct(_, parts) | Kind::List(parts) => {
                recurse(|| parts.iter().all(Expr::is_constant))
            }
            _ => false,
        }
    }

    /// Whether it has only a few parts. It takes no longer to tell of one that has many.
    pub(crate) fn is_small(&self) -> bool {
        let mut room = 256_u32;
        self.walk(|_| {
            room = room.saturating_sub(1);
            room > 0
        });
        room > 0
    }

    /// Visits it and its parts. `visit` says whether to go into the parts of what it was given.
    pub(crate) fn walk<'e>(&'e self, mut visit: impl FnMut(&'e Expr) -> bool) {
        let mut work = vec![self];
        while let Some(expr) = work.pop() {
            if visit(expr) {
                expr.push_parts(&mut work);
            }
        }
    }

    /// Whether it or some part of it passes `test`.
    pub(crate) fn contains(&self, test: impl Fn(&Kind) -> bool) -> bool {
        let mut found = false;
        self.walk(|expr| {
            found |= test(&expr.kind);
            !found
        });
        found
    }

    fn push_parts<'e>(&'e self, parts: &mut Vec<&'e Expr>) {
        match &self.kind {
            Kind::Int(_) | Kind::Text(_) | Kind::Var(_) | Kind::Unsupported(_) => {}
            Kind::Construct(_, all) | Kind::List(all) | Kind::Operate(_, all) => parts.extend(all),
            Kind::Call(_, args) => parts.extend(args),
            Kind::Field(one, ..) | Kind::Throw(one) => parts.push(one),
            Kind::Returning(one) | Kind::Violated(one) => parts.push(one),
            Kind::If(three) => parts.extend(&**three),
            Kind::While(two) | Kind::Catch(two, _) => parts.extend(&**two),
            Kind::Finally(two) | Kind::Return(two, _) => parts.extend(&**two),
            Kind::Lambda(function) => parts.push(&function.body),
            Kind::Apply(function, args) => parts.extend(args.iter().chain([&**function])),
            Kind::Block(statements, result) => {
                parts.push(result);
                for statement in statements {
                    match statement {
                        Statement::Let(_, expr) | Statement::Do(expr) => parts.push(expr),
                        Statement::Naming(..) => {}
                        Statement::Functions(all) => parts.extend(all.iter().map(|it| &it.1.body)),
                    }
                }
            }
            Kind::Match(subject, cases) => {
                parts.extend([&**subject, &cases.otherwise]);
                for Arm { steps, body } in &cases.arms {
                    parts.push(body);
                    parts.extend(steps.iter().map(|(Step::Test(it) | Step::Fit(it, _))| it));
                }
            }
        }
    }
}

impl Clone for Expr {
    fn clone(&self) -> Expr {
        Expr { kind: recurse(|| self.kind.clone()), span: self.span }
    }
}

impl Drop for Expr {
    fn drop(&mut self) {
        if !matches!(self.kind, Kind::Int(_) | Kind::Var(_)) {
            recurse(|| drop(mem::replace(&mut self.kind, Kind::Int(0.into()))));
        }
    }
}

/// Fits every value of `shape`.
pub(crate) fn any_of(shape: Shape) -> Pattern {
    let fields = (0..shape.arity()).map(|_| Pattern::Any).collect();
    Pattern::Shape(shape, fields)
}
