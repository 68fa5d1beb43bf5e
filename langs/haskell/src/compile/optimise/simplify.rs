//! Inlining, and what it makes possible.
//!
//! A pass copies a function from the inside out, and gives every variable a new name. It never
//! looks through a node that is [`written`](Expr::written).

use forkwise_core::{Name, Shape, Span, recurse};
use rustc_hash::FxHashMap;

use super::uses::{Unfolding, Use, Uses};
use crate::compile::{Compiler, Mode};
use crate::ir::{Arm, Expr, Function, Kind, Op, Var};

/// How deep calls that inlining has brought to light are inlined in their turn.
const MAX_DEPTH: usize = 16;

/// A constant that turns out to be a lambda becomes a function.
pub(in crate::compile) fn simplify(
    compiler: &mut Compiler,
    mut function: Function,
    mode: Mode,
) -> Function {
    // The first pass leaves dead bindings, and variables that it has left one use of.
    for is_last in [false, true] {
        let known = FxHashMap::default();
        let mut pass = Pass { compiler, mode, is_last, known, used_names: 0, depth: 0 };
        function = pass.function(&function, &mut Frame::new(&Uses::of(&function), None));
    }
    if function.params.is_empty()
        && !function.body.written
        && matches!(function.body.kind, Kind::Lambda(_))
    {
        let Kind::Lambda(lambda) = function.body.into_kind() else {
            unreachable!("it was just tested")
        };
        return Function { name: function.name, ..*lambda };
    }
    function
}

struct Pass<'c> {
    compiler: &'c mut Compiler,
    mode: Mode,
    is_last: bool,
    /// The constructor and the fields, which are atoms, of some variables of the copy.
    known: FxHashMap<Var, (Name, Vec<Expr>)>,
    used_names: usize,
    depth: usize,
}

/// The copying of one function: the one that is simplified, or one that is inlined.
struct Frame<'f> {
    uses: &'f Uses,
    /// The place of the call, which all of an inlined function takes.
    place: Option<Span>,
    /// What stands for each variable: an atom, or anything if it is used once.
    values: FxHashMap<Var, Expr>,
    points: FxHashMap<Var, Point<'f>>,
}

enum Point<'f> {
    Renamed(Var),
    /// It is copied to its jumps, since there is one or it is tiny.
    Inlined(&'f Expr),
}

/// Bindings to put around an expression, the outermost first. A value that is not delayed is strict.
type Lets = Vec<(Var, Expr)>;

fn around(lets: Lets, body: Expr) -> Expr {
    lets.into_iter()
        .rfold(body, |body, (var, value)| Kind::Let(var, Box::new([value, body])).into())
}

/// The Boolean that `expr` is.
fn truth(expr: &Expr) -> Option<bool> {
    let Kind::Construct(tag, _) = &expr.kind else { return None };
    [true, false].into_iter().find(|it| !expr.written && *tag == Name::boolean(*it))
}

/// Whether a copy of `expr` is no larger than a jump to it.
fn is_tiny(expr: &Expr) -> bool {
    match &expr.kind {
        Kind::Jump(_, args) => args.is_empty() && !expr.written,
        _ => expr.is_atom(),
    }
}

impl<'f> Frame<'f> {
    fn new(uses: &'f Uses, place: Option<Span>) -> Frame<'f> {
        Frame { uses, place, values: FxHashMap::default(), points: FxHashMap::default() }
    }
}

impl Pass<'_> {
    fn fresh(&mut self) -> Var {
        self.compiler.var_names.next(&mut self.used_names)
    }

    fn rename(&mut self, var: Var, frame: &mut Frame) -> Var {
        let name = self.fresh();
        frame.values.insert(var, Expr::var(name));
        name
    }

    fn rename_all(&mut self, vars: &[Var], frame: &mut Frame) -> Vec<Var> {
        vars.iter().map(|var| self.rename(*var, frame)).collect()
    }

    fn function<'f>(&mut self, function: &'f Function, frame: &mut Frame<'f>) -> Function {
        let params = self.rename_all(&function.params, frame);
        Function { params, body: self.expr(&function.body, frame), ..*function }
    }

    fn all<'f>(&mut self, exprs: &'f [Expr], frame: &mut Frame<'f>) -> Vec<Expr> {
        exprs.iter().map(|it| self.expr(it, frame)).collect()
    }

    fn expr<'f>(&mut self, expr: &'f Expr, frame: &mut Frame<'f>) -> Expr {
        let span = frame.place.unwrap_or(expr.span);
        let copy = recurse(|| self.form(expr, span, frame));
        if expr.written { copy.written_at(span) } else { copy.at(span) }
    }

    fn form<'f>(&mut self, expr: &'f Expr, span: Span, frame: &mut Frame<'f>) -> Expr {
        match &expr.kind {
            Kind::Int(_) | Kind::Text(_) | Kind::Unsupported(_) => expr.kind.clone().into(),
            Kind::Var(var) | Kind::Held(var) => match frame.values.get(var) {
                Some(atom) if atom.is_atom() => atom.kind.clone().into(),
                _ => frame.values.remove(var).expect("what is not an atom is used once"),
            },
            Kind::Global(global) => match self.compiler.unfolding(*global) {
                Some(constant) if constant.function.params.is_empty() && self.depth < MAX_DEPTH => {
                    self.inline(&constant, Vec::new(), span)
                }
                _ => Expr::global(*global),
            },
            Kind::Construct(tag, fields) => Kind::Construct(*tag, self.all(fields, frame)).into(),
            Kind::Lambda(function) => Kind::Lambda(Box::new(self.function(function, frame))).into(),
            Kind::Apply(function, args) => {
                let (function, args) = (self.expr(function, frame), self.all(args, frame));
                self.apply(function, args, span)
            }
            Kind::Delay(inner) => self.expr(inner, frame).delayed(),
            Kind::Let(var, parts) => {
                let ([value, body], mut lets) = (&**parts, Lets::new());
                if !(matches!(value.kind, Kind::Delay(_)) && self.is_dead(*var, frame)) {
                    let value = self.expr(value, frame);
                    self.bind(*var, value, frame, &mut lets);
                }
                around(lets, self.expr(body, frame))
            }
            Kind::LetRec(bindings, body) => {
                let names: Vec<_> = bindings.iter().map(|it| self.rename(it.0, frame)).collect();
                let bindings = names
                    .into_iter()
                    .zip(bindings)
                    .map(|(name, it)| (name, self.expr(&it.1, frame)))
                    .collect();
                Kind::LetRec(bindings, Box::new(self.expr(body, frame))).into()
            }
            Kind::If(parts) => {
                let condition = self.expr(&parts[0], frame);
                match truth(&condition) {
                    Some(holds) => self.expr(&parts[if holds { 1 } else { 2 }], frame),
                    None => {
                        branch(condition, self.expr(&parts[1], frame), self.expr(&parts[2], frame))
                    }
                }
            }
            Kind::Case(subject, shapes, arms) => {
                let subject = self.expr(subject, frame);
                self.case(subject, shapes, arms, frame)
            }
            Kind::Join(name, body, point) => self.join(*name, body, point, frame),
            Kind::Jump(name, args) => match frame.points[name] {
                Point::Renamed(name) => Kind::Jump(name, self.all(args, frame)).into(),
                Point::Inlined(body) => self.expr(body, frame),
            },
            Kind::Operate(op, operands) => operate(*op, self.all(operands, frame)),
            Kind::Binding(name, inner) => {
                Kind::Binding(*name, Box::new(self.expr(inner, frame))).into()
            }
        }
    }

    /// Whether the binding of `var` may go. Coverage counts even what is never used.
    fn is_dead(&self, var: Var, frame: &Frame) -> bool {
        frame.uses.get(var) == Use::Never && self.mode == Mode::Fast
    }

    /// Makes `var` stand for `value`, which has been copied.
    fn bind(&mut self, var: Var, value: Expr, frame: &mut Frame, lets: &mut Lets) {
        let is_lazy = matches!(value.kind, Kind::Delay(_)) && !value.written || value.is_value();
        if is_lazy && (value.undelayed().is_atom() || frame.uses.get(var) == Use::Once) {
            frame.values.insert(var, value.into_undelayed());
        } else if !(is_lazy && self.is_dead(var, frame)) {
            let name = self.rename(var, frame);
            let value = self.remember(name, value, lets);
            lets.push((name, value));
        }
    }

    /// Notes the constructor of `name`, if `value` shows it. For that its fields are given names.
    fn remember(&mut self, name: Var, value: Expr, lets: &mut Lets) -> Expr {
        if self.is_last || !value.undelayed().is_value() {
            return value;
        }
        let mut value = value.into_undelayed();
        if let Kind::Construct(tag, fields) = &mut value.kind {
            for field in fields.iter_mut().filter(|it| !it.undelayed().is_atom()) {
                let part = self.fresh();
                lets.push((part, std::mem::replace(field, Expr::var(part).delayed())));
            }
            self.known.insert(name, (*tag, fields.clone()));
        }
        value.delayed()
    }

    fn apply(&mut self, function: Expr, mut args: Vec<Expr>, span: Span) -> Expr {
        if args.is_empty() {
            return function;
        }
        let is_movable =
            !function.written && args.iter().all(|it| matches!(it.kind, Kind::Delay(_)));
        let unfolding = match function.kind {
            Kind::Global(global) if is_movable && self.depth < MAX_DEPTH => {
                self.compiler.unfolding(global)
            }
            _ => None,
        };
        // A partial application may yet get the rest of its arguments.
        if let Some(unfolding) =
            unfolding.filter(|it| self.is_last || it.function.params.len() <= args.len())
        {
            return self.inline(&unfolding, args, span);
        }
        let is_open = match &function.kind {
            Kind::Apply(..) | Kind::Let(..) => true,
            Kind::Lambda(lambda) => {
                lambda.params.len() <= args.len()
                    && (lambda.span == Span::default() || lambda.span.is_in_library())
            }
            _ => false,
        };
        if !(is_open && is_movable) {
            return Kind::Apply(Box::new(function), args).into();
        }
        match function.into_kind() {
            Kind::Apply(function, mut first) => {
                first.append(&mut args);
                recurse(|| self.apply(*function, first, span))
            }
            Kind::Let(var, parts) => {
                let [value, body] = *parts;
                around(vec![(var, value)], recurse(|| self.apply(body, args, span)).at(span))
            }
            Kind::Lambda(lambda) => {
                let Function { params, body, .. } = *lambda;
                let rest = args.split_off(params.len());
                around(
                    params.into_iter().zip(args).collect(),
                    recurse(|| self.apply(body, rest, span)),
                )
            }
            _ => unreachable!("nothing else is open"),
        }
    }

    fn inline(
        &mut self,
        Unfolding { function, uses }: &Unfolding,
        mut args: Vec<Expr>,
        span: Span,
    ) -> Expr {
        let (given, missing) = function.params.split_at(args.len().min(function.params.len()));
        let (rest, mut lets) = (args.split_off(given.len()), Lets::new());
        // Under the lambda for the missing arguments, one use may be many.
        let unknown = Uses::default();
        let frame = &mut Frame::new(uses, Some(span));
        frame.uses = if missing.is_empty() { uses } else { &unknown };
        given.iter().zip(args).for_each(|(param, arg)| self.bind(*param, arg, frame, &mut lets));
        frame.uses = uses;
        self.depth += 1;
        let params = self.rename_all(missing, frame);
        let mut body = self.expr(&function.body, frame);
        if !params.is_empty() {
            body = Kind::Lambda(Box::new(Function { params, body, ..*function })).into();
        }
        let result = around(lets, self.apply(body, rest, span));
        self.depth -= 1;
        result
    }

    fn case<'f>(
        &mut self,
        subject: Expr,
        shapes: &[Shape],
        arms: &'f [Arm],
        frame: &mut Frame<'f>,
    ) -> Expr {
        let known = match &subject.kind {
            _ if subject.written => None,
            Kind::Int(n) => Some((Shape::Literal(n.clone()), Vec::new())),
            Kind::Var(var) => self
                .known
                .get(var)
                .map(|(tag, fields)| (Shape::Data(*tag, fields.len()), fields.clone())),
            Kind::Construct(tag, fields) if subject.is_value() => {
                Some((Shape::Data(*tag, fields.len()), Vec::new()))
            }
            _ => None,
        };
        if let Some((shape, atoms)) = known {
            let fields =
                if let Kind::Construct(_, fields) = subject.into_kind() { fields } else { atoms };
            let (arm, mut lets) = (
                &arms[shapes.iter().position(|it| *it == shape).unwrap_or(shapes.len())],
                Lets::new(),
            );
            arm.params
                .iter()
                .zip(fields)
                .for_each(|(param, field)| self.bind(*param, field, frame, &mut lets));
            return around(lets, self.expr(&arm.body, frame));
        }
        let mut copies = Vec::new();
        for (position, arm) in arms.iter().enumerate() {
            let params = self.rename_all(&arm.params, frame);
            let learnt = match (&subject.kind, shapes.get(position)) {
                (Kind::Var(var), Some(Shape::Data(tag, _))) if !self.known.contains_key(var) => {
                    self.known.insert(
                        *var,
                        (*tag, params.iter().map(|it| Expr::var(*it).delayed()).collect()),
                    );
                    Some(var)
                }
                _ => None,
            };
            copies.push(Arm { params, body: self.expr(&arm.body, frame) });
            learnt.and_then(|var| self.known.remove(var));
        }
        Kind::Case(Box::new(subject), shapes.to_vec(), copies).into()
    }

    fn join<'f>(
        &mut self,
        name: Var,
        body: &'f Expr,
        point: &'f Arm,
        frame: &mut Frame<'f>,
    ) -> Expr {
        // A variable or a jump in the point has been counted once, and must not be multiplied.
        let is_constant = point.body.is_atom() && !matches!(point.body.kind, Kind::Var(_));
        if point.params.is_empty() && (frame.uses.get(name) != Use::Often || is_constant) {
            frame.points.insert(name, Point::Inlined(&point.body));
            return self.expr(body, frame);
        }
        let renamed = self.fresh();
        frame.points.insert(name, Point::Renamed(renamed));
        let body = self.expr(body, frame);
        let params = self.rename_all(&point.params, frame);
        Kind::Join(
            renamed,
            Box::new(body),
            Box::new(Arm { params, body: self.expr(&point.body, frame) }),
        )
        .into()
    }
}

/// `if`, which sees through `not`, and through `&&` and `||` where an arm can be copied.
fn branch(condition: Expr, then: Expr, otherwise: Expr) -> Expr {
    if (truth(&then), truth(&otherwise)) == (Some(true), Some(false)) {
        return condition;
    }
    let is_copyable =
        |truth: Option<bool>| truth.is_some_and(|it| is_tiny(if it { &then } else { &otherwise }));
    let (first, second) = match &condition.kind {
        Kind::If(parts) if !condition.written => (truth(&parts[1]), truth(&parts[2])),
        _ => (None, None),
    };
    if (first, second) != (Some(false), Some(true)) && !is_copyable(first) && !is_copyable(second) {
        return condition.branch(then, otherwise);
    }
    let (span, Kind::If(parts)) = (condition.span, condition.into_kind()) else {
        unreachable!("it has arms")
    };
    let ([test, yes, no], pick) =
        (*parts, |truth| if truth { then.clone() } else { otherwise.clone() });
    let (yes, no) = match (first, second) {
        (Some(false), Some(true)) => (otherwise, then),
        (Some(truth), _) if is_tiny(if truth { &then } else { &otherwise }) => {
            (pick(truth), recurse(|| branch(no, then, otherwise)))
        }
        (_, truth) => {
            let copy = pick(truth == Some(true));
            (recurse(|| branch(yes, then, otherwise)), copy)
        }
    };
    test.branch(yes, no).at(span)
}

/// An operation, done now if its operands are constants.
fn operate(op: Op, mut operands: Vec<Expr>) -> Expr {
    let constant = |position: usize| match operands.get(position) {
        Some(Expr { kind: Kind::Int(n), written: false, .. }) => Some(n),
        _ => None,
    };
    let done = match (op, constant(0), constant(1)) {
        (Op::Coerce, ..) => return operands.remove(0),
        (Op::Wrap(width), Some(n), _) => Some(Expr::int(width.wrap(n.clone()))),
        (Op::Sample(_), Some(n), _) => Some(Expr::int(n)),
        (Op::Compare(relation), Some(a), Some(b)) => Some(Expr::boolean(relation.holds(a, b))),
        (Op::Arith(op, width), Some(a), Some(b)) if a.to_i128().and(b.to_i128()).is_some() => {
            op.apply(width, a, b).ok().map(Expr::int)
        }
        _ => None,
    };
    done.unwrap_or_else(|| Expr::op(op, operands))
}
