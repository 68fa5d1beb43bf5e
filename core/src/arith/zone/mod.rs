//! The first layer: a closed matrix of bounds on differences, for the comparisons that most programs
//! make. It allocates nothing for a question, and most take one look at the matrix.
//!
//! It reads what is a sum of distinct unknowns and a small constant, where nothing can wrap. Bounds
//! on differences go in the matrix. Disequalities and longer sums go in a short list, and then values
//! have to be found. Once a claim is beyond it, it still refutes, but no longer says what is possible.

mod form;
mod matrix;
mod values;

use smallvec::SmallVec;

use self::form::{Form, NODES, Test, nodes};
use self::matrix::{FAR, Mark, Matrix};
use super::condition::{Claim, Condition, Entry, Operand};
use crate::int::{IntOp, Relation, Width};

/// The search has a bit for each test, and a question adds one.
const MOST_TESTS: usize = 63;

/// How much of the condition the zone says.
#[derive(Clone, Copy, Default, PartialEq)]
enum Grasp {
    #[default]
    All,
    Part,
    /// Enough to refute it.
    Conflict,
}

/// What there was before an entry.
#[derive(Clone, Copy)]
struct Before {
    matrix: Mark,
    tests: u8,
    grasp: Grasp,
}

#[derive(Default)]
pub(super) struct Zone {
    /// It keeps its prefixes alive, so that their identities are not reused.
    condition: Condition,
    /// For each entry, the identity of the prefix that ends in it.
    entered: Vec<(usize, Before)>,
    /// Each variable's, if it has one.
    forms: Vec<Option<Form>>,
    matrix: Matrix,
    /// The range of each node's width. Only small bounds of it are in the matrix.
    widths: [Option<(i128, i128)>; NODES],
    /// The claims that the matrix does not hold.
    tests: Vec<Test>,
    grasp: Grasp,
    /// Where the next search starts from.
    values: [i64; NODES],
    /// In quarters of a step of the machine.
    work: u64,
}

impl Zone {
    pub(super) fn work(&self) -> u64 {
        self.work / 4
    }

    /// Whether some values meet `condition`, if it can tell.
    pub(super) fn is_possible(&mut self, condition: &Condition) -> Option<bool> {
        self.follow(condition);
        self.has_values()
    }

    /// Whether the comparison can be false, and whether it can be true, as far as it can tell. Some
    /// values must meet `condition`.
    pub(super) fn sides(
        &mut self,
        condition: &Condition,
        relation: Relation,
        a: &Operand,
        b: &Operand,
    ) -> [Option<bool>; 2] {
        self.follow(condition);
        let Some(test) = self.test(relation, a, b) else { return [None; 2] };
        let only = |truth: bool| [Some(!truth), Some(truth)];
        if let Some(truth) = self.truth(test) {
            return only(truth);
        } else if self.grasp != Grasp::All {
            return [None; 2];
        } else if self.tests.is_empty() && test.form.as_difference().is_some() {
            return [Some(true); 2];
        }
        match self.allows(test) {
            Some(false) => only(false),
            yes => match self.allows(test.negated()) {
                Some(false) => only(true),
                no => [no, yes],
            },
        }
    }

    fn allows(&mut self, test: Test) -> Option<bool> {
        let before = self.before();
        self.assume_open(test);
        let answer = self.has_values();
        self.undo(before);
        answer
    }

    fn has_values(&mut self) -> Option<bool> {
        match self.grasp {
            Grasp::Conflict => Some(false),
            Grasp::Part => None,
            // The constants are so small that the least solution is within every width.
            Grasp::All if self.tests.is_empty() => Some(true),
            Grasp::All => {
                let (answer, tries) = values::exist(&self.matrix, &self.tests, &mut self.values);
                self.work += 2 * u64::from(tries);
                answer
            }
        }
    }

    fn before(&self) -> Before {
        Before { matrix: self.matrix.mark(), tests: self.tests.len() as u8, grasp: self.grasp }
    }

    fn undo(&mut self, before: Before) {
        self.matrix.undo(before.matrix);
        self.tests.truncate(before.tests.into());
        self.grasp = before.grasp;
    }

    #[inline]
    fn follow(&mut self, condition: &Condition) {
        self.work += 4;
        if !self.condition.is(condition) {
            self.turn_to(condition);
        }
    }

    fn turn_to(&mut self, condition: &Condition) {
        let mut fresh = SmallVec::<[&Condition; 32]>::new();
        let mut shared = condition;
        while let Some((_, earlier)) = shared.split_last()
            && self.entered.get(earlier.len()).is_none_or(|(id, _)| *id != shared.identity())
        {
            fresh.push(shared);
            shared = earlier;
        }
        if let Some(&(_, before)) = self.entered.get(shared.len()) {
            self.undo(before);
            self.entered.truncate(shared.len());
            self.forms.truncate(shared.vars());
        }
        self.work += 2 * fresh.len() as u64;
        for prefix in fresh.into_iter().rev() {
            self.entered.push((prefix.identity(), self.before()));
            self.enter(prefix.split_last().expect("no prefix is empty").0);
        }
        self.condition = condition.clone();
    }

    fn enter(&mut self, entry: &Entry) {
        match entry {
            Entry::Unknown(width) => {
                let form = self.unknown(*width);
                self.forms.push(form);
            }
            Entry::Define(op, width, a, b) => self.forms.push(self.result(*op, *width, a, b)),
            Entry::Assume(_) if self.grasp == Grasp::Conflict => {}
            Entry::Assume(Claim::Compare(relation, a, b))
                if let Some(test) = self.test(*relation, a, b) =>
            {
                match self.truth(test) {
                    Some(true) => {}
                    Some(false) => self.grasp = Grasp::Conflict,
                    None => self.assume_open(test),
                }
            }
            Entry::Assume(_) => self.grasp = Grasp::Part,
        }
    }

    fn unknown(&mut self, width: Width) -> Option<Form> {
        if self.matrix.len() == 0 {
            self.matrix.push();
        }
        let node = self.matrix.push()?;
        (self.widths[node], self.values[node]) = (width.range(), 0);
        let small = |bound: i128| Some(Form::constant(bound.try_into().ok()?)?.constant);
        if let Some((low, high)) = width.range() {
            small(low).into_iter().for_each(|low| self.matrix.tighten(0, node, -low));
            small(high).into_iter().for_each(|high| self.matrix.tighten(node, 0, high));
        }
        Some(Form::node(node))
    }

    #[inline]
    fn form(&self, operand: &Operand) -> Option<Form> {
        match operand {
            Operand::Known(n) => Form::constant(n.to_i64()?),
            Operand::Var(var) => self.forms[var.0 as usize],
        }
    }

    #[inline]
    fn test(&self, relation: Relation, a: &Operand, b: &Operand) -> Option<Test> {
        Some(Test::new(self.form(a)?.plus(self.form(b)?.negated())?, relation))
    }

    fn result(&self, op: IntOp, width: Width, a: &Operand, b: &Operand) -> Option<Form> {
        let form = match op {
            IntOp::Add => self.form(a)?.plus(self.form(b)?)?,
            IntOp::Sub => self.form(a)?.plus(self.form(b)?.negated())?,
            _ => return None,
        };
        let Some((least, most)) = width.range() else { return Some(form) };
        let (low, high) = self.matrix.range(form);
        let fits = |bound: i64, form: Form, most: i128| match bound < FAR {
            true => i128::from(bound) <= most,
            false => self.greatest(form).is_some_and(|greatest| greatest <= most),
        };
        (fits(high, form, most) && fits(-low, form.negated(), -least)).then_some(form)
    }

    /// An upper bound on `form` that rests on the widths too: if `i < n`, then `i + 1` is within that
    /// of `n`.
    fn greatest(&self, form: Form) -> Option<i128> {
        let extreme = |node: usize, is_added: bool| {
            let by_way_of = |other: usize| {
                let (low, high) = if other == 0 { (0, 0) } else { self.widths[other]? };
                let (gap, end) = match is_added {
                    true => (self.matrix.most(node, other), high),
                    false => (self.matrix.most(other, node), -low),
                };
                (gap < FAR).then(|| end + i128::from(gap))
            };
            (0..self.matrix.len()).filter_map(by_way_of).min()
        };
        let added = nodes(form.plus).map(|node| extreme(node, true));
        let subtracted = nodes(form.minus).map(|node| extreme(node, false));
        added.chain(subtracted).chain([Some(form.constant.into())]).sum()
    }

    /// The truth of `test`, if the matrix and the tests of the same sum settle it.
    #[inline]
    fn truth(&self, test: Test) -> Option<bool> {
        let (form, (mut low, mut high)) = (test.form, self.matrix.range(test.form));
        if let truth @ Some(_) = test.within((low, high)) {
            return truth;
        }
        let alike = |it: &&Test| (it.form.plus, it.form.minus) == (form.plus, form.minus);
        for other in self.tests.iter().filter(alike) {
            let shift = form.constant - other.form.constant;
            match (other.limits(), test.relation) {
                ((None, None), Relation::Eq | Relation::Ne) if shift == 0 => {
                    return Some(test.relation == Relation::Ne);
                }
                ((least, most), _) => {
                    low = least.map_or(low, |least| low.max(least + shift));
                    high = most.map_or(high, |most| high.min(most + shift));
                }
            }
        }
        test.within((low, high))
    }

    /// Takes on a test that the matrix does not settle.
    fn assume_open(&mut self, test: Test) {
        self.work += 4 + self.tests.len() as u64 / 2;
        if self.absorb(test, self.matrix.range(test.form)) {
            self.sharpen();
        } else if self.tests.len() < MOST_TESTS {
            self.tests.push(test);
        } else {
            self.grasp = Grasp::Part;
        }
    }

    /// Puts in the matrix, if it can, a test that the `range` of its form does not settle.
    fn absorb(&mut self, test: Test, range: (i64, i64)) -> bool {
        let Some((i, j)) = test.form.as_difference() else { return false };
        let (least, most) = match (test.limits(), range) {
            ((None, None), (0, _)) => (Some(1), None),
            ((None, None), (_, 0)) => (None, Some(-1)),
            ((None, None), _) => return false,
            (limits, _) => limits,
        };
        let constant = test.form.constant;
        least.into_iter().for_each(|least| self.matrix.tighten(j, i, constant - least));
        most.into_iter().for_each(|most| self.matrix.tighten(i, j, most - constant));
        true
    }

    /// Looks at the tests again, once the matrix has changed. One that it takes in stays listed.
    fn sharpen(&mut self) {
        let mut index = 0;
        while let Some(&test) = self.tests.get(index) {
            let range = self.matrix.range(test.form);
            index = match test.within(range) {
                Some(false) => return self.grasp = Grasp::Conflict,
                None if self.absorb(test, range) => 0,
                _ => index + 1,
            };
        }
    }
}
