//! Looks at values: their shapes, their equality and their arithmetic. Where one is an unknown, the
//! [`World`] decides.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::value::{Kind, Value};
use super::{Direct, World};
use crate::effects::{Effects, Eval, Exit, Shape, messages};
use crate::fact::Fact;
use crate::int::{IntError, IntOp, Relation, Width};
use crate::outcome::Outcome;
use crate::table::is_table;
use crate::term::Term;
use crate::watch::Stop;

/// How many pairs of parts an equality compares before it starts to remember them.
const UNREMEMBERED: u64 = 1 << 10;

impl<'p, W: World + 'p> Direct<'p, W> {
    /// `value`, with an unknown replaced by what it has been found to be.
    pub(super) fn resolve(&self, value: &Value<'p, W>) -> Value<'p, W> {
        let mut value = value.now().clone();
        while let Kind::Unknown(id) = value.kind
            && let Some(bound) = self.world.binding(id).and_then(|it| Value::of(it, value.given))
        {
            value = bound;
        }
        value
    }

    /// Whether `value`, which is resolved, has `shape`.
    pub(super) fn fits(&mut self, value: &Value<'p, W>, shape: &Shape) -> Result<bool, Exit> {
        Ok(match (&value.kind, shape) {
            (Kind::Atom(name), Shape::Data(other, 0)) => name == other,
            (Kind::Data(node), Shape::Data(name, arity)) => {
                node.name == *name && node.fields.len() == *arity
            }
            (Kind::Data(node), Shape::Function) => is_table(node.name, node.fields.len()),
            (Kind::Int(n), Shape::Literal(other)) => n == other,
            (Kind::Int(_), Shape::Int)
            | (Kind::Function(..) | Kind::Partial(_), Shape::Function) => true,
            (Kind::Unknown(id), _) => {
                let is = Fact::Is(Term::Unknown(*id), shape.clone());
                let is_not = Fact::IsNot(Term::Unknown(*id), shape.clone());
                self.ask(|world, at| world.decide(is, is_not, at))?
            }
            _ => false,
        })
    }

    /// The integer or the unknown integer that `value` is.
    pub(super) fn integer(&mut self, value: &Value<'p, W>) -> Result<Term, Exit> {
        let value = self.resolve(value);
        match &value.kind {
            Kind::Int(n) => Ok(Term::Int(n.clone())),
            _ if self.fits(&value, &Shape::Int)? => self.term(&value),
            _ => Err(self.stuck_on(messages::NOT_AN_INTEGER, Some(&value))),
        }
    }

    /// Equality of values that hold no unknown, function or cell.
    pub(super) fn same(&mut self, a: &Value<'p, W>, b: &Value<'p, W>) -> Result<bool, Exit> {
        let mut work = smallvec::SmallVec::<[_; 8]>::from_elem((a, b), 1);
        let (mut met, start) = (FxHashSet::default(), self.effects);
        while let Some((a, b)) = work.pop() {
            self.ready()?;
            match (&a.kind, &b.kind) {
                (Kind::Int(a), Kind::Int(b)) if a == b => {}
                (Kind::Atom(a), Kind::Atom(b)) if a == b => {}
                (Kind::Data(a), Kind::Data(b)) if Rc::ptr_eq(a, b) => {}
                (Kind::Data(a), Kind::Data(b))
                    if a.name == b.name && a.fields.len() == b.fields.len() =>
                {
                    // Only a node with several owners can be met again, and that could take
                    // exponential time.
                    let shared = Rc::strong_count(a) > 1 || Rc::strong_count(b) > 1;
                    if !shared
                        || self.effects - start < UNREMEMBERED
                        || met.insert((Rc::as_ptr(a), Rc::as_ptr(b)))
                    {
                        work.extend(a.fields.iter().zip(&b.fields).rev());
                    }
                }
                _ => return Ok(false),
            }
        }
        Ok(true)
    }

    /// The first of `shapes` that fits, and the subject as that refined it.
    #[inline(never)]
    pub(super) fn first_fit(
        &mut self,
        subject: &Value<'p, W>,
        shapes: &[Shape],
    ) -> Result<(Option<usize>, Value<'p, W>), Exit> {
        let subject = self.resolve(subject);
        for (index, shape) in shapes.iter().enumerate() {
            if self.fits(&subject, shape)? {
                if let Shape::Data(name, _) = shape {
                    self.spend(self.bounds.match_cost(*name))?;
                }
                return Ok((Some(index), self.resolve(&subject)));
            }
        }
        Ok((None, subject))
    }

    #[inline(never)]
    pub(super) fn operate(
        &mut self,
        op: IntOp,
        width: Width,
        a: &Value<'p, W>,
        b: &Value<'p, W>,
    ) -> Eval<'p, Self> {
        let (a, b) = (self.integer(a)?, self.integer(b)?);
        if let Some((relation, error)) = op.undefined_when()
            && self.holds(relation, &b, &Term::int(0))?
        {
            return self.stuck(&error.to_string(), None);
        }
        let (Term::Int(a), Term::Int(b)) = (&a, &b) else {
            let result = self.world.define(op, width, &a, &b);
            return self.given(&result).map(|value| Value { given: false, ..value });
        };
        if a.to_i64().is_none() || b.to_i64().is_none() {
            self.check()?;
        }
        match op.apply(width, a, b) {
            Ok(n) => Ok(Value::new(Kind::Int(n))),
            Err(IntError::TooLarge) => Err(self.end(Outcome::Exhausted(Stop::Memory))),
            Err(error) => self.stuck(&error.to_string(), None),
        }
    }

    pub(super) fn holds(&mut self, relation: Relation, a: &Term, b: &Term) -> Result<bool, Exit> {
        if let (Term::Int(a), Term::Int(b)) = (a, b) {
            return Ok(relation.holds(a, b));
        }
        let fact = |relation| Fact::Compare(relation, a.clone(), b.clone());
        self.ask(|world, at| world.decide(fact(relation), fact(relation.negated()), at))
    }

    pub(super) fn substitute(&self, term: &Term) -> Term {
        term.replace_unknowns(&mut |id| match self.world.binding(id) {
            Some(bound) => self.substitute(bound),
            None => Term::Unknown(id),
        })
    }
}
