//! Sums in which each unknown is added or subtracted at most once.

use crate::int::Relation;

/// The unknowns that a zone has room for are 1 to 31. Number 0 stands for the constant 0.
pub(super) const NODES: usize = 32;

/// The largest constant. A chain through every node then stays well within 32 bits.
const LIMIT: i64 = 1 << 24;

/// `plus` and `minus` have a bit for each node, and none in common.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Form {
    pub(super) plus: u32,
    pub(super) minus: u32,
    pub(super) constant: i64,
}

/// Takes the lowest node out of `set`, or gives node 0 if there is none.
#[inline]
pub(super) fn take(set: &mut u32) -> usize {
    let node = set.trailing_zeros() as usize % NODES;
    *set &= set.wrapping_sub(1);
    node
}

pub(super) fn nodes(mut set: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || (set != 0).then(|| take(&mut set)))
}

impl Form {
    pub(super) fn constant(constant: i64) -> Option<Form> {
        (-LIMIT..=LIMIT).contains(&constant).then_some(Form { plus: 0, minus: 0, constant })
    }

    pub(super) fn node(node: usize) -> Form {
        Form { plus: 1 << node, minus: 0, constant: 0 }
    }

    pub(super) fn negated(self) -> Form {
        Form { plus: self.minus, minus: self.plus, constant: -self.constant }
    }

    #[inline]
    pub(super) fn plus(self, other: Form) -> Option<Form> {
        if self.plus & other.plus | self.minus & other.minus != 0 {
            return None;
        }
        let (plus, minus) = (self.plus | other.plus, self.minus | other.minus);
        let sum = Form::constant(self.constant + other.constant)?;
        Some(Form { plus: plus & !minus, minus: minus & !plus, ..sum })
    }

    /// The node that is added and the one that is subtracted, if there are no others.
    #[inline]
    pub(super) fn as_difference(self) -> Option<(usize, usize)> {
        let Form { mut plus, mut minus, .. } = self;
        let pair = (take(&mut plus), take(&mut minus));
        (plus | minus == 0).then_some(pair)
    }
}

/// That a form stands in a relation to 0. The form's last node is one that it adds.
#[derive(Clone, Copy)]
pub(super) struct Test {
    pub(super) form: Form,
    pub(super) relation: Relation,
}

impl Test {
    #[inline]
    pub(super) fn new(form: Form, relation: Relation) -> Test {
        match form.plus < form.minus {
            true => Test { form: form.negated(), relation: relation.mirrored() },
            false => Test { form, relation },
        }
    }

    pub(super) fn negated(self) -> Test {
        Test { relation: self.relation.negated(), ..self }
    }

    /// The least and the greatest value that it allows the form. `!=` sets neither.
    #[inline]
    pub(super) fn limits(self) -> (Option<i64>, Option<i64>) {
        match self.relation {
            Relation::Eq => (Some(0), Some(0)),
            Relation::Ne => (None, None),
            Relation::Lt => (None, Some(-1)),
            Relation::Le => (None, Some(0)),
            Relation::Gt => (Some(1), None),
            Relation::Ge => (Some(0), None),
        }
    }

    /// Its truth, if that is the same wherever the form is within `low` and `high`.
    #[inline]
    pub(super) fn within(self, (low, high): (i64, i64)) -> Option<bool> {
        let at_low = self.relation.holds(&low, &0);
        let at_others = [high, 0.max(low).min(high)].map(|n| self.relation.holds(&n, &0));
        (at_others == [at_low; 2]).then_some(at_low)
    }
}
