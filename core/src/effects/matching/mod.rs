//! First-match patterns with guards, compiled once to `switch`es and join points.

mod compile;

use std::cell::{Cell, RefCell};
use std::slice;

use smallvec::SmallVec;

use self::compile::{Decision, Stage};
use super::{Effects, Env, Eval, Label, Shape};
use crate::int::Int;
use crate::name::Name;
use crate::stack::recurse;

/// A pattern of a [`Match`].
#[derive(Debug)]
#[non_exhaustive]
pub enum Pattern {
    /// Fits everything.
    Any,
    /// Fits what the pattern fits, and names the value.
    Bind(Name, Box<Pattern>),
    /// Fits a value of the shape whose fields fit the patterns.
    Shape(Shape, Vec<Pattern>),
    /// Fits what any of the patterns fits. Each must bind the same names.
    Or(Vec<Pattern>),
}

impl Pattern {
    /// Fits everything, and names it.
    pub fn variable(name: impl Into<Name>) -> Pattern {
        Pattern::Bind(name.into(), Box::new(Pattern::Any))
    }

    /// Fits the constructor `name` with these fields.
    pub fn data(name: impl Into<Name>, fields: Vec<Pattern>) -> Pattern {
        Pattern::Shape(Shape::data(name, fields.len()), fields)
    }

    /// Fits the integer `n`.
    pub fn int(n: impl Into<Int>) -> Pattern {
        Pattern::Shape(Shape::Literal(n.into()), Vec::new())
    }

    /// The names that it binds, left to right.
    pub fn names(&self) -> Vec<Name> {
        let (mut names, mut work) = (Vec::new(), vec![self]);
        while let Some(pattern) = work.pop() {
            if let Pattern::Bind(name, _) = pattern {
                names.push(*name);
            }
            match pattern {
                Pattern::Or(alternatives) => work.extend(alternatives.first()),
                _ => work.extend(pattern.parts().iter().rev()),
            }
        }
        names
    }

    fn parts(&self) -> &[Pattern] {
        match self {
            Pattern::Any => &[],
            Pattern::Bind(_, inner) => slice::from_ref(inner),
            Pattern::Shape(_, parts) | Pattern::Or(parts) => parts,
        }
    }
}

/// A long list pattern is a deep tree.
impl Drop for Pattern {
    fn drop(&mut self) {
        if let Pattern::Shape(_, parts) | Pattern::Or(parts) = self
            && !parts.is_empty()
        {
            recurse(|| parts.clear());
        }
    }
}

/// Compiled arms. Make one when parsing, keep it in the syntax tree, and [`run`](Match::run) it in
/// the interpreter. The first arm that fits wins, on unknowns too.
#[derive(Debug)]
pub struct Match {
    names: Vec<Vec<Name>>,
    stages: Vec<Stage>,
}

/// The way out of a guarded arm whose guard is false.
#[derive(Clone, Copy, Debug)]
pub struct Fallthrough(Option<Label>);

impl Fallthrough {
    /// Goes on with the later arms. If none fits, `culprit` is the value at fault.
    pub fn next_arm<'p, E: Effects<'p>>(self, fx: &mut E, culprit: &E::Value) -> Eval<'p, E> {
        match self.0 {
            Some(label) => fx.jump(label, 0, slice::from_ref(culprit)),
            None => fx.unsupported("falling out of an arm that `Match::new` was told has no guard"),
        }
    }
}

impl Match {
    /// Compiles arms, each a pattern and whether it has a guard.
    pub fn new(arms: impl IntoIterator<Item = (Pattern, bool)>) -> Match {
        let arms: Vec<_> = arms.into_iter().collect();
        let names: Vec<_> = arms.iter().map(|(pattern, _)| pattern.names()).collect();
        Match { stages: compile::stages(&arms, &names), names }
    }

    /// The names that arm number `arm` binds, in the order in which `run` gives their values.
    pub fn names(&self, arm: usize) -> &[Name] {
        &self.names[arm]
    }

    /// [`run`](Self::run), for arms without guards. `arm` gets `env` with the names of the first arm
    /// that fits, and its number. Stuck if none fits.
    pub fn select<'p, E: Effects<'p>>(
        &self,
        fx: &mut E,
        env: &Env<E::Value>,
        subject: &E::Value,
        arm: impl Fn(&mut E, &Env<E::Value>, usize) -> Eval<'p, E>,
    ) -> Eval<'p, E> {
        self.run(
            fx,
            subject,
            |fx, index, bound, _| arm(fx, &env.bind_all(self.names(index), bound), index),
            |fx, culprit| fx.stuck("no pattern fits", Some(culprit)),
        )
    }

    /// Runs `arm` with the number and bound values of the first arm that fits `subject`. A guarded
    /// arm may fall through to the next. If none fits, `otherwise` gets the part of the subject
    /// that failed the last test; it may be staged more than once, so keep it short.
    pub fn run<'p, E: Effects<'p>>(
        &self,
        fx: &mut E,
        subject: &E::Value,
        arm: impl Fn(&mut E, usize, &[E::Value], Fallthrough) -> Eval<'p, E>,
        otherwise: impl Fn(&mut E, &E::Value) -> Eval<'p, E>,
    ) -> Eval<'p, E> {
        Run { names: &self.names, subject, arm, otherwise }.stages(fx, &self.stages, subject)
    }
}

struct Run<'m, V, A, O> {
    names: &'m [Vec<Name>],
    subject: &'m V,
    arm: A,
    otherwise: O,
}

/// What one stage's decisions need: where to jump, and the values met on the way down.
struct Walk<V> {
    next_stage: Option<Label>,
    shared_arms: Option<Label>,
    /// That of the innermost `Meet` whose alternatives are being tested.
    meeting: Cell<Option<Label>>,
    slots: RefCell<SmallVec<[V; 4]>>,
}

// Kept out of line, since a concrete run holds the callers' frames at each level of recursion.
impl<V: Clone> Walk<V> {
    #[inline(never)]
    fn meet(&self, depth: usize, fields: &[V]) {
        let mut slots = self.slots.borrow_mut();
        slots.truncate(depth);
        slots.extend(fields.iter().cloned());
    }

    #[inline(never)]
    fn values(&self, slots: &[usize], values: &mut SmallVec<[V; 3]>) {
        values.extend(slots.iter().map(|&slot| self.slots.borrow()[slot].clone()));
    }
}

impl<V: Clone, A, O> Run<'_, V, A, O> {
    fn stages<'p, E>(&self, fx: &mut E, stages: &[Stage], culprit: &V) -> Eval<'p, E>
    where
        E: Effects<'p, Value = V>,
        A: Fn(&mut E, usize, &[V], Fallthrough) -> Eval<'p, E>,
        O: Fn(&mut E, &V) -> Eval<'p, E>,
    {
        let Some((stage, later)) = stages.split_first() else {
            return (self.otherwise)(fx, culprit);
        };
        let start = |fx: &mut E, next_stage| {
            let decide = |fx: &mut E, shared_arms| {
                let (meeting, slots) = Default::default();
                let mut walk = Walk { next_stage, shared_arms, meeting, slots };
                walk.slots.get_mut().push(self.subject.clone());
                self.decide(fx, &stage.root, &walk)
            };
            if stage.shared.is_empty() {
                return decide(fx, None);
            }
            let arities: Vec<_> = stage.shared.iter().map(|&arm| self.names[arm].len()).collect();
            fx.join(
                &arities,
                |fx, label| decide(fx, Some(label)),
                |fx, point, bound| {
                    (self.arm)(fx, stage.shared[point], bound, Fallthrough(next_stage))
                },
            )
        };
        if later.is_empty() && !stage.guarded {
            return start(fx, None);
        }
        fx.join(
            &[1],
            |fx, label| start(fx, Some(label)),
            |fx, _, culprit| recurse(|| self.stages(fx, later, &culprit[0])),
        )
    }

    #[inline(never)]
    fn alternatives<'p, E>(&self, fx: &mut E, decision: &Decision, walk: &Walk<V>) -> Eval<'p, E>
    where
        E: Effects<'p, Value = V>,
        A: Fn(&mut E, usize, &[V], Fallthrough) -> Eval<'p, E>,
        O: Fn(&mut E, &V) -> Eval<'p, E>,
    {
        match (decision, walk.meeting.get()) {
            (Decision::Met(slots), Some(label)) => {
                let mut bound = SmallVec::new();
                walk.values(slots, &mut bound);
                fx.jump(label, 0, &bound)
            }
            (Decision::Meet(arity, parts), outer) => {
                let depth = walk.slots.borrow().len();
                let go = |fx: &mut E, part: usize, label| {
                    walk.meeting.set(label);
                    recurse(|| self.decide(fx, &parts[part], walk))
                };
                fx.join(
                    &[*arity],
                    |fx, label| go(fx, 0, Some(label)),
                    |fx, _, bound| {
                        walk.meet(depth, bound);
                        go(fx, 1, outer)
                    },
                )
            }
            _ => unreachable!("a `Met` is inside a `Meet`"),
        }
    }

    fn decide<'p, E>(&self, fx: &mut E, decision: &Decision, walk: &Walk<V>) -> Eval<'p, E>
    where
        E: Effects<'p, Value = V>,
        A: Fn(&mut E, usize, &[V], Fallthrough) -> Eval<'p, E>,
        O: Fn(&mut E, &V) -> Eval<'p, E>,
    {
        let value = |slot: &usize| walk.slots.borrow()[*slot].clone();
        match decision {
            Decision::Arm { arm, slots, point } => {
                let mut bound = SmallVec::new();
                walk.values(slots, &mut bound);
                match walk.shared_arms.zip(*point) {
                    Some((label, point)) => fx.jump(label, point, &bound),
                    None => (self.arm)(fx, *arm, &bound, Fallthrough(walk.next_stage)),
                }
            }
            Decision::Fail(slot) => match walk.next_stage {
                Some(label) => fx.jump(label, 0, &[value(slot)]),
                None => (self.otherwise)(fx, &value(slot)),
            },
            Decision::Meet(..) | Decision::Met(_) => self.alternatives(fx, decision, walk),
            Decision::Switch { slot, shapes, next } => {
                let depth = walk.slots.borrow().len();
                fx.switch(&value(slot), shapes, |fx, arm, fields| {
                    walk.meet(depth, fields);
                    recurse(|| self.decide(fx, &next[arm.unwrap_or(shapes.len())], walk))
                })
            }
        }
    }
}
