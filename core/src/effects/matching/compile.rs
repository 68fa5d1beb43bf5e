//! Turns arms into decision trees.
//!
//! A *stage* is one tree over consecutive arms; when it fails, the next stage starts again from the
//! subject. A guard ends a stage, and so does a tree that would grow far past its patterns' size.

use std::ops::Range;

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::Pattern;
use crate::effects::Shape;
use crate::name::Name;
use crate::stack::recurse;

#[derive(Debug)]
pub(super) struct Stage {
    pub(super) root: Decision,
    /// The arms that several leaves lead to. Each is a join point, so that it is staged once.
    pub(super) shared: Vec<usize>,
    pub(super) guarded: bool,
}

/// A slot is a position in the list of values met so far: the subject, then each switch's fields.
#[derive(Debug)]
pub(super) enum Decision {
    Arm {
        arm: usize,
        slots: Vec<usize>,
        point: Option<usize>,
    },
    Fail(usize),
    /// The first tests alternatives, and ends in `Met` where one fits. The second goes on from all of
    /// those places, with this many values that they bind in the next slots.
    Meet(usize, Box<[Decision; 2]>),
    Met(Vec<usize>),
    /// `next` has one entry for each shape, and a last for none of them.
    Switch {
        slot: usize,
        shapes: Vec<Shape>,
        next: Vec<Decision>,
    },
}

impl Drop for Decision {
    fn drop(&mut self) {
        match self {
            Decision::Switch { next, .. } => recurse(|| next.clear()),
            Decision::Meet(_, parts) => recurse(|| parts.fill_with(|| Decision::Fail(0))),
            _ => {}
        }
    }
}

pub(super) fn stages(arms: &[(Pattern, bool)], names: &[Vec<Name>]) -> Vec<Stage> {
    let mut stages = Vec::new();
    let mut start = 0;
    for run in arms.split_inclusive(|(_, guarded)| *guarded) {
        add_stages(arms, names, start..start + run.len(), &mut stages);
        start += run.len();
    }
    stages
}

fn add_stages(
    arms: &[(Pattern, bool)],
    names: &[Vec<Name>],
    range: Range<usize>,
    stages: &mut Vec<Stage>,
) {
    let patterns: usize = arms[range.clone()].iter().map(|(pattern, _)| size(pattern)).sum();
    let room = if range.len() == 1 { usize::MAX } else { 16 * patterns + 64 };
    let mut rows = Vec::new();
    for arm in range.clone() {
        Row { arm, within: None, tests: Vec::new(), bound: Vec::new() }
            .add(vec![(0, &arms[arm].0)], &mut rows);
    }
    let mut compiler = Compiler { names, room, leaves: IndexMap::new() };
    if let Some(mut root) = compiler.decide(rows, 1, 0) {
        compiler.leaves.retain(|_, count| *count > 1);
        number_points(&mut root, &compiler.leaves);
        let shared = compiler.leaves.into_keys().collect();
        stages.push(Stage { root, shared, guarded: arms[range.end - 1].1 });
    } else {
        let middle = range.start + range.len() / 2;
        add_stages(arms, names, range.start..middle, stages);
        add_stages(arms, names, middle..range.end, stages);
    }
}

fn size(pattern: &Pattern) -> usize {
    1 + recurse(|| pattern.parts().iter().map(size).sum::<usize>())
}

fn number_points(decision: &mut Decision, shared: &IndexMap<usize, usize>) {
    match decision {
        Decision::Arm { arm, point, .. } => *point = shared.get_index_of(arm),
        Decision::Fail(_) | Decision::Met(_) => {}
        Decision::Meet(_, parts) => recurse(|| number_points(&mut parts[1], shared)),
        Decision::Switch { next, .. } => {
            recurse(|| next.iter_mut().for_each(|decision| number_points(decision, shared)));
        }
    }
}

/// What is left to test of one arm.
#[derive(Clone)]
struct Row<'a> {
    arm: usize,
    /// The alternatives that it is one of, if it leads to `Met` rather than to the arm.
    within: Option<&'a Pattern>,
    /// Leftmost last.
    tests: Vec<(usize, &'a Pattern)>,
    bound: Vec<(Name, usize)>,
}

impl<'a> Row<'a> {
    /// Takes on `patterns` (leftmost last) and joins `rows`.
    fn add(mut self, patterns: Vec<(usize, &'a Pattern)>, rows: &mut Vec<Row<'a>>) {
        for (slot, mut pattern) in patterns {
            while let Pattern::Bind(name, inner) = pattern {
                self.bound.push((*name, slot));
                pattern = inner;
            }
            if !matches!(pattern, Pattern::Any) {
                self.tests.push((slot, pattern));
            }
        }
        rows.push(self);
    }

    fn take_test(&mut self, slot: usize) -> Option<&'a Pattern> {
        let position = self.tests.iter().rposition(|test| test.0 == slot)?;
        Some(self.tests.remove(position).1)
    }

    /// Joins `rows` with its test of `slot` taken out, once for each alternative of that test.
    fn split(mut self, slot: usize, rows: &mut Vec<(Row<'a>, Option<&'a Pattern>)>) {
        match self.take_test(slot) {
            Some(Pattern::Or(alternatives)) => {
                let mut copies = Vec::new();
                for alternative in alternatives {
                    self.clone().add(vec![(slot, alternative)], &mut copies);
                }
                recurse(|| copies.into_iter().for_each(|row| row.split(slot, rows)));
            }
            test => rows.push((self, test)),
        }
    }
}

type Cases<'a> = IndexMap<&'a Shape, Vec<Row<'a>>>;

struct Compiler<'a> {
    names: &'a [Vec<Name>],
    /// How much more work the tree may take.
    room: usize,
    /// How many leaves lead to each arm.
    leaves: IndexMap<usize, usize>,
}

impl Compiler<'_> {
    /// `depth` values have been met, and `tested` is the slot of the last switch.
    fn decide(&mut self, rows: Vec<Row<'_>>, depth: usize, tested: usize) -> Option<Decision> {
        self.room = self.room.checked_sub(1 + rows.len())?;
        let Some(first) = rows.first() else { return Some(Decision::Fail(tested)) };
        let Some(&(slot, test)) = first.tests.last() else {
            let bound: FxHashMap<_, _> = first.bound.iter().copied().collect();
            let slot_of = |name| bound.get(name).copied().unwrap_or(0);
            if let Some(alternatives) = first.within {
                return Some(Decision::Met(alternatives.names().iter().map(slot_of).collect()));
            }
            *self.leaves.entry(first.arm).or_default() += 1;
            let slots = self.names[first.arm].iter().map(slot_of).collect();
            return Some(Decision::Arm { arm: first.arm, slots, point: None });
        };
        if let ([row], Pattern::Or(_)) = (&rows[..], test)
            && row.tests.len() > 1
        {
            return recurse(|| self.meet(row.clone(), depth, tested));
        }
        let (cases, others) = self.sort_rows(rows, slot, depth)?;
        let mut next = Vec::new();
        let mut shapes = Vec::new();
        for (shape, rows) in cases {
            next.push(recurse(|| self.decide(rows, depth + shape.arity(), slot))?);
            shapes.push(shape.clone());
        }
        next.push(recurse(|| self.decide(others, depth, slot))?);
        Some(Decision::Switch { slot, shapes, next })
    }

    /// Decides the only row left, whose next test has alternatives, without a copy of its other
    /// tests for each of them.
    fn meet(&mut self, mut row: Row<'_>, depth: usize, tested: usize) -> Option<Decision> {
        let (slot, test) = row.tests.pop()?;
        let (names, tests) = (test.names(), vec![(slot, test)]);
        let alone = Row { arm: row.arm, within: Some(test), tests, bound: Vec::new() };
        let first = self.decide(vec![alone], depth, tested)?;
        row.bound.extend(names.iter().copied().zip(depth..));
        let rest = self.decide(vec![row], depth + names.len(), slot)?;
        Some(Decision::Meet(names.len(), Box::new([first, rest])))
    }

    /// The rows that are left under each shape of `slot`, and under none of them.
    fn sort_rows<'a>(
        &mut self,
        rows: Vec<Row<'a>>,
        slot: usize,
        depth: usize,
    ) -> Option<(Cases<'a>, Vec<Row<'a>>)> {
        let mut tested = Vec::new();
        rows.into_iter().for_each(|row| row.split(slot, &mut tested));
        let mut cases = IndexMap::new();
        for (_, test) in &tested {
            if let Some(Pattern::Shape(shape, _)) = test {
                cases.insert(shape, Vec::new());
            }
        }
        // A literal must be tried before "any integer".
        if let Some(index) = cases.get_index_of(&Shape::Int) {
            cases.move_index(index, cases.len() - 1);
        }
        let mut others = Vec::new();
        for (row, test) in tested {
            match test {
                Some(Pattern::Shape(Shape::Int, _)) => {
                    let integers = |shape: &Shape| matches!(shape, Shape::Int | Shape::Literal(_));
                    let cases = cases.iter_mut().filter(|(shape, _)| integers(shape));
                    cases.for_each(|(_, rows)| rows.push(row.clone()));
                }
                Some(Pattern::Shape(shape, fields)) => {
                    let fields = (depth..depth + shape.arity()).zip(fields).rev().collect();
                    row.add(fields, &mut cases[shape]);
                }
                _ => {
                    self.room = self.room.checked_sub(cases.len())?;
                    cases.values_mut().for_each(|rows| rows.push(row.clone()));
                    others.push(row);
                }
            }
        }
        Some((cases, others))
    }
}
