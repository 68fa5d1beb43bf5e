//! Saving thunks, and forcing each variable once.
//!
//! The *lead* of an expression is the variables that it forces, in order, before it does anything
//! else. A thunk in the lead need not be made: its body is evaluated at that point of the order. So
//! unlike GHC's analysis this one never changes which of two errors is met, nor which unknown is
//! looked at first.

use forkwise_core::{IntOp, Name, recurse};
use rustc_hash::FxHashMap;

use super::VarNames;
use crate::compile::Mode;
use crate::ir::{Expr, Function, Kind, Op, Var};

/// For each global, what a call of it does first.
#[derive(Default)]
pub(in crate::compile) struct Leads(Vec<Demand>);

#[derive(Clone, Default)]
struct Demand {
    arity: usize,
    /// The positions of the parameters that it starts by forcing, in order.
    forced: Vec<usize>,
}

#[derive(Clone, Default)]
struct Lead {
    vars: Vec<Var>,
    /// Whether it does nothing else, so that the lead of what follows continues this one.
    is_all: bool,
}

/// A longer lead is cut, which keeps the analysis linear.
const MAX_LEAD: usize = 8;

impl Lead {
    const NOTHING: Lead = Lead { vars: Vec::new(), is_all: true };

    fn then(mut self, next: Lead) -> Lead {
        if self.is_all {
            let new: Vec<_> =
                next.vars.into_iter().filter(|var| !self.vars.contains(var)).collect();
            self.vars.extend(new);
            self.is_all = next.is_all && self.vars.len() <= MAX_LEAD;
            self.vars.truncate(MAX_LEAD);
        }
        self
    }

    fn closed(self) -> Lead {
        Lead { is_all: false, ..self }
    }

    /// What is left outside the scope of `vars`.
    fn outside(mut self, vars: &[Var]) -> Lead {
        if let Some(position) = self.vars.iter().position(|it| vars.contains(it)) {
            self.vars.truncate(position);
            self.is_all = false;
        }
        self
    }

    /// The lead of `self` followed by one of `arms`.
    fn then_either(self, arms: impl IntoIterator<Item = Lead>) -> Lead {
        let whole = arms.into_iter().map(|arm| self.clone().then(arm).closed());
        let common = whole.reduce(|mut a, b| {
            a.vars.truncate(a.vars.iter().zip(&b.vars).take_while(|(a, b)| a == b).count());
            a
        });
        common.unwrap_or(self)
    }
}

/// Rewrites `functions`, which are the globals from the number `first` on.
pub(in crate::compile) fn make_strict(
    functions: &mut [(Function, Mode)],
    first: usize,
    leads: &mut Leads,
) {
    leads.0.resize(first + functions.len(), Demand::default());
    // A callee mostly comes after its callers. The second pass is for recursion.
    for _ in 0..2 {
        for (index, (function, mode)) in functions.iter_mut().enumerate().rev() {
            if *mode == Mode::Fast {
                let mut analysis = Analysis { globals: &leads.0, locals: FxHashMap::default() };
                leads.0[first + index] = analysis.function(function);
            }
        }
    }
    let mut names = VarNames::new("v");
    for (function, _) in functions.iter_mut().filter(|it| it.1 == Mode::Fast) {
        let (values, trail) = Default::default();
        Forcing { names: &mut names, used_names: 0, values, trail }.expr(&mut function.body);
    }
}

struct Analysis<'a> {
    globals: &'a [Demand],
    locals: FxHashMap<Var, Demand>,
}

impl Analysis<'_> {
    fn function(&mut self, function: &mut Function) -> Demand {
        let lead = self.expr(&mut function.body);
        let forced =
            lead.vars.iter().map_while(|var| function.params.iter().position(|it| it == var));
        Demand { arity: function.params.len(), forced: forced.collect() }
    }

    /// Looks at `value`, and notes what calls of `var` do if it is a lambda.
    fn binding(&mut self, var: Var, value: &mut Expr) -> Lead {
        match &mut value.kind {
            Kind::Lambda(function) => {
                let demand = self.function(function);
                self.locals.insert(var, demand);
                Lead::NOTHING
            }
            Kind::Delay(inner) => self.binding(var, inner),
            _ => self.expr(value),
        }
    }

    fn all(&mut self, exprs: &mut [Expr]) -> Lead {
        exprs.iter_mut().fold(Lead::NOTHING, |lead, it| lead.then(self.expr(it)))
    }

    fn expr(&mut self, expr: &mut Expr) -> Lead {
        recurse(|| match &mut expr.kind {
            Kind::Int(_) | Kind::Text(_) | Kind::Held(_) => Lead::NOTHING,
            Kind::Var(var) => Lead { vars: vec![*var], is_all: true },
            Kind::Global(global) => {
                Lead { vars: Vec::new(), is_all: self.globals[global.0].arity > 0 }
            }
            Kind::Construct(_, fields) => self.all(fields),
            Kind::Lambda(function) => {
                self.function(function);
                Lead::NOTHING
            }
            Kind::Delay(inner) => {
                self.expr(inner);
                Lead::NOTHING
            }
            Kind::Apply(function, args) => self.call(function, args),
            Kind::Let(..) => self.local(expr),
            Kind::LetRec(bindings, body) => {
                // The demand of a loop is mostly that of its first case, and is needed for its own calls.
                for (var, value) in bindings.iter_mut() {
                    if let Kind::Lambda(function) = &value.kind {
                        self.locals.insert(*var, first_demand(function));
                    }
                }
                bindings.iter_mut().for_each(|(var, value)| drop(self.binding(*var, value)));
                let thunks = bindings.iter().filter(|it| !matches!(it.1.kind, Kind::Lambda(_)));
                let thunks: Vec<_> = thunks.map(|it| it.0).collect();
                self.expr(body).outside(&thunks)
            }
            Kind::If(parts) => {
                let [condition, then, otherwise] = parts.each_mut().map(|it| self.expr(it));
                condition.then_either([then, otherwise])
            }
            Kind::Case(subject, _, arms) => {
                let possible = arms.iter_mut().filter(|arm| !arm.body.is_unreachable());
                let arms: Vec<_> =
                    possible.map(|arm| self.expr(&mut arm.body).outside(&arm.params)).collect();
                self.expr(subject).then_either(arms)
            }
            Kind::Join(_, body, point) => {
                self.expr(&mut point.body);
                self.expr(body).closed()
            }
            Kind::Operate(op, operands) => {
                let lead = self.all(operands);
                if is_cheap(*op) || matches!(op, Op::Compare(_)) { lead } else { lead.closed() }
            }
            _ => {
                expr.each_part_mut(&mut |part| drop(self.expr(part)));
                Lead::default()
            }
        })
    }

    fn call(&mut self, function: &mut Expr, args: &mut [Expr]) -> Lead {
        let demand = match function.kind {
            Kind::Global(global) => self.globals.get(global.0),
            Kind::Var(var) => self.locals.get(&var),
            _ => None,
        };
        let Some(demand) = demand.filter(|it| it.arity > 0) else {
            return self.expr(function).then(self.all(args)).closed();
        };
        // Arguments are evaluated from the left, so only what is forced in that order can be.
        let in_order = 1 + demand.forced.windows(2).take_while(|pair| pair[0] < pair[1]).count();
        for position in
            demand.forced.iter().take(if args.len() < demand.arity { 0 } else { in_order })
        {
            args[*position].undelay();
        }
        self.all(args).closed()
    }

    /// `expr` is a `Let`.
    fn local(&mut self, expr: &mut Expr) -> Lead {
        let Kind::Let(var, parts) = &mut expr.kind else { return Lead::default() };
        let (var, [value, body]) = (*var, &mut **parts);
        let (own, mut lead) = (self.binding(var, value), self.expr(body));
        let position = lead.vars.iter().position(|it| *it == var);
        let after = Lead {
            vars: position.map_or(Vec::new(), |it| lead.vars.split_off(it).split_off(1)),
            ..lead
        };
        match (matches!(value.kind, Kind::Delay(_)), position) {
            (false, _) => {
                own.then(Lead { is_all: position.is_some() || lead.is_all, ..lead }).then(after)
            }
            (true, None) => lead,
            (true, Some(_)) => {
                value.undelay();
                // What the body would have forced first is still forced first.
                for earlier in lead.vars.iter().rev() {
                    let rest = std::mem::replace(expr, Expr::unreachable());
                    *expr = Kind::Let(Name::new("_"), Box::new([Expr::var(*earlier), rest])).into();
                }
                Lead { is_all: true, ..lead }.then(own).then(after)
            }
        }
    }
}

/// The demand of `function`, as far as the first variable that it forces.
fn first_demand(function: &Function) -> Demand {
    let mut expr = &function.body;
    let forced = loop {
        expr = match &expr.kind {
            Kind::Var(var) => break function.params.iter().position(|it| it == var),
            Kind::Case(first, ..) | Kind::Join(_, first, _) => first,
            Kind::If(parts) => &parts[0],
            Kind::Let(_, parts) => &parts[usize::from(matches!(parts[0].kind, Kind::Delay(_)))],
            Kind::Operate(_, operands) if !operands.is_empty() => &operands[0],
            _ => break None,
        };
    };
    Demand { arity: function.params.len(), forced: forced.into_iter().collect() }
}

/// Whether it cannot fail or fork, and costs less than a thunk.
fn is_cheap(op: Op) -> bool {
    matches!(op, Op::Arith(IntOp::Add | IntOp::Sub, _) | Op::Wrap(_) | Op::Coerce)
}

/// Gives the value of a variable a name when it is forced, and uses that name from then on.
struct Forcing<'a> {
    names: &'a mut VarNames,
    used_names: usize,
    /// What holds the value of each variable that is known to have one.
    values: FxHashMap<Var, Var>,
    /// The keys of `values`, in the order in which they came.
    trail: Vec<Var>,
}

impl Forcing<'_> {
    fn learn(&mut self, var: Var, value: Var) {
        if self.values.insert(var, value).is_none() {
            self.trail.push(var);
        }
    }

    /// Whether `expr` is an integer that takes no forcing to compute.
    fn is_ready(&self, expr: &Expr) -> bool {
        match &expr.kind {
            Kind::Int(_) | Kind::Held(_) => true,
            Kind::Var(var) => self.values.contains_key(var),
            Kind::Operate(op, operands) => {
                is_cheap(*op)
                    && operands
                        .iter()
                        .all(|it| !matches!(it.kind, Kind::Operate(..)) && self.is_ready(it))
            }
            _ => false,
        }
    }

    /// The variable that `expr` starts by forcing, if it is near the top and has no name for its value yet.
    fn first(&self, expr: &Expr, reach: usize) -> Option<Var> {
        let parts = match &expr.kind {
            Kind::Var(var) => return Some(*var).filter(|it| !self.values.contains_key(it)),
            Kind::Operate(_, parts) => &parts[..],
            Kind::If(parts) => &parts[..1],
            Kind::Case(subject, ..) | Kind::Join(_, subject, _) => std::slice::from_ref(&**subject),
            Kind::Let(_, parts) if !matches!(parts[0].kind, Kind::Delay(_)) => &parts[..1],
            _ => return None,
        };
        self.first(parts.iter().find(|it| !self.is_ready(it))?, reach.checked_sub(1)?)
    }

    fn expr(&mut self, expr: &mut Expr) {
        let (outer, span, mut forced) = (self.trail.len(), expr.span, Vec::new());
        if matches!(expr.kind, Kind::If(_) | Kind::Case(..) | Kind::Join(..) | Kind::Let(..)) {
            while let Some(var) = self.first(expr, 4) {
                let value = self.names.next(&mut self.used_names);
                self.learn(var, value);
                forced.push((value, var));
            }
        }
        self.parts(expr);
        for (value, var) in forced.into_iter().rev() {
            let rest = std::mem::replace(expr, Expr::unreachable());
            *expr = Expr::from(Kind::Let(value, Box::new([Expr::var(var), rest]))).at(span);
        }
        self.trail.drain(outer..).for_each(|var| _ = self.values.remove(&var));
    }

    fn parts(&mut self, expr: &mut Expr) {
        match &mut expr.kind {
            Kind::Var(var) => {
                if let Some(value) = self.values.get(var) {
                    expr.kind = Kind::Held(*value);
                }
            }
            Kind::Delay(inner) if self.is_ready(inner) => {
                expr.undelay();
                self.parts(expr);
            }
            Kind::Let(var, parts) => {
                let [value, body] = &mut **parts;
                recurse(|| self.expr(value));
                if value.undelayed().is_value() {
                    value.undelay();
                }
                if !matches!(value.kind, Kind::Delay(_)) {
                    self.learn(*var, *var);
                }
                recurse(|| self.expr(body));
            }
            _ => expr.each_part_mut(&mut |part| recurse(|| self.expr(part))),
        }
    }
}
