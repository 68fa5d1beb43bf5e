//! From nested patterns to flat cases.
//!
//! Arms are tried from the top and patterns from the left, and nothing is forced that this order
//! would not force. Neighbouring arms that start by looking at the same value share one case. No arm
//! is copied: a failure jumps to the arms that follow.

use forkwise_core::{Name, Shape, recurse};

use super::literals::integer;
use super::{Lowering, join};
use crate::compile::entities::Ordered;
use crate::compile::typed::{self, Pattern, PatternKind};
use crate::compile::types::Type;
use crate::ir::{Arm, Expr, Kind, Var};

/// An arm, part of the way through its patterns.
struct Row<'t> {
    /// What is left to match, the next last.
    tests: Vec<(Var, &'t Pattern)>,
    /// The dictionaries that have been matched, which its body sees.
    opened: Vec<(Type, Var)>,
    body: &'t typed::Expr,
}

/// A row's next test, where that is of the outermost layer of a value.
struct Test {
    subject: Var,
    shape: Shape,
    /// How many shapes the type has, if few enough to list.
    shapes: Option<usize>,
}

impl Lowering<'_> {
    pub(super) fn matching(&mut self, subjects: &[typed::Expr], arms: &[typed::Arm]) -> Expr {
        let subjects: Vec<_> = subjects.iter().map(|it| (self.fresh(), self.expr(it))).collect();
        let names = || subjects.iter().map(|it| it.0);
        let rows = arms.iter().map(|arm| Row {
            tests: names().zip(&arm.patterns).rev().collect(),
            opened: Vec::new(),
            body: &arm.body,
        });
        let body = self.rows(rows.collect());
        subjects.into_iter().rfold(body, |body, (name, subject)| body.given(name, subject))
    }

    /// Takes the steps of `row` that do nothing at run time, and gives the test that follows them.
    fn advance(&mut self, row: &mut Row) -> Option<Test> {
        while let Some((subject, pattern)) = row.tests.pop() {
            let test = match &**pattern {
                PatternKind::Any => continue,
                PatternKind::Variable(var) => {
                    self.names.insert(*var, subject);
                    continue;
                }
                PatternKind::Dictionary(label) => {
                    row.opened.push((label.clone(), subject));
                    continue;
                }
                PatternKind::Both(first, second) => {
                    row.tests.extend([(subject, second), (subject, first)]);
                    continue;
                }
                PatternKind::Data(id, parts) => match self.compiler.constructor(*id) {
                    Some((data, constructor)) if !data.is_newtype => Some((
                        Shape::Data(
                            constructor.tag,
                            constructor.fields.len()
                                + self.compiler.values[id.0].scheme.overloaded.len(),
                        ),
                        Some(data.constructors.len()),
                    )),
                    _ => {
                        row.tests.extend(parts.iter().map(|it| (subject, it)));
                        continue;
                    }
                },
                PatternKind::Literal(literal, ty) => {
                    integer(literal, &self.ground(ty)).map(|n| (Shape::Literal(n), None))
                }
                PatternKind::Bang(_) | PatternKind::Lazy(_) | PatternKind::View(..) => None,
            };
            row.tests.push((subject, pattern));
            return test.map(|(shape, shapes)| Test { subject, shape, shapes });
        }
        None
    }

    fn rows(&mut self, rows: Vec<Row>) -> Expr {
        let rows: Vec<_> = rows.into_iter().map(|mut row| (self.advance(&mut row), row)).collect();
        let (mut rows, mut blocks) = (rows.into_iter().peekable(), Vec::new());
        let mut last = self.failure();
        while let Some((test, row)) = rows.next() {
            let mut alike = Vec::new();
            while let Some((Some(next), row)) = rows.next_if(|it| {
                it.0.as_ref().zip(test.as_ref()).is_some_and(|(a, b)| a.subject == b.subject)
            }) {
                alike.push((next.shape, row));
            }
            let block = |this: &mut Self| {
                recurse(|| match test {
                    Some(test) => this.case(test, row, alike),
                    None => this.step(row),
                })
            };
            match rows.peek() {
                Some(_) => blocks.push(self.failing_to(block)),
                None => last = block(self),
            }
        }
        blocks.into_iter().rfold(last, |rest, (point, block)| join(point, block, rest))
    }

    /// One case for `first` and the `others`, which all start with a test of the same subject.
    fn case<'t>(&mut self, test: Test, first: Row<'t>, others: Vec<(Shape, Row<'t>)>) -> Expr {
        let mut by_shape = Ordered::<Shape, Vec<Row>>::default();
        for (shape, row) in [(test.shape, first)].into_iter().chain(others) {
            by_shape.entry(shape).or_default().push(row);
        }
        let (mut shapes, mut arms) = (Vec::new(), Vec::new());
        for (shape, mut rows) in by_shape {
            let params: Vec<_> = (0..shape.arity()).map(|_| self.fresh()).collect();
            for row in &mut rows {
                if let Some(PatternKind::Data(_, parts)) = row.tests.pop().map(|it| &**it.1) {
                    row.tests.extend(params.iter().copied().zip(parts).rev());
                }
            }
            shapes.push(shape);
            arms.push(Arm { params, body: self.rows(rows) });
        }
        let otherwise =
            if test.shapes == Some(shapes.len()) { Expr::unreachable() } else { self.failure() };
        arms.push(Arm { params: Vec::new(), body: otherwise });
        let subject = Expr::var(test.subject);
        let truth =
            [true, false].into_iter().find(|it| shapes[0] == Shape::Data(Name::boolean(*it), 0));
        let Some(truth) = truth else { return Kind::Case(Box::new(subject), shapes, arms).into() };
        let (first, second) = (arms.remove(0).body, arms.remove(0).body);
        if truth { subject.branch(first, second) } else { subject.branch(second, first) }
    }

    /// A row that shares its next step with no other.
    fn step(&mut self, mut row: Row) -> Expr {
        let Some((subject, pattern)) = row.tests.pop() else {
            let outer = self.dictionaries.len();
            self.dictionaries.extend(row.opened);
            let body = self.expr(row.body);
            self.dictionaries.truncate(outer);
            return body;
        };
        match &**pattern {
            PatternKind::Bang(inner) => {
                let value = self.fresh();
                row.tests.push((value, inner));
                Kind::Let(value, Box::new([Expr::var(subject), self.rows(vec![row])])).into()
            }
            PatternKind::View(function, inner) => {
                let (result, value) =
                    (self.fresh(), self.expr(function).apply([Expr::var(subject)]));
                row.tests.push((result, inner));
                self.rows(vec![row]).given(result, value)
            }
            PatternKind::Literal(literal, ty) => {
                let operands = [Expr::var(subject), self.literal(literal, ty)];
                self.call("==", ty.clone(), operands).branch(self.rows(vec![row]), self.failure())
            }
            PatternKind::Lazy(inner) => {
                let mut vars = Vec::new();
                inner.variables(&mut vars);
                let parts: Vec<_> =
                    vars.iter().map(|var| self.select(subject, inner, *var)).collect();
                let names: Vec<_> = vars.iter().map(|var| self.bind(*var)).collect();
                names
                    .into_iter()
                    .zip(parts)
                    .fold(self.rows(vec![row]), |body, (name, part)| body.given(name, part))
            }
            _ => unreachable!("`advance` deals with the other patterns"),
        }
    }

    /// What `var` is, when `subject` is matched with `pattern`.
    fn select(&mut self, subject: Var, pattern: &Pattern, var: typed::Var) -> Expr {
        let body = typed::local(var);
        let mismatch = Expr::raise("PatternMatchFail", "Non-exhaustive patterns in a lazy pattern")
            .at(pattern.span());
        self.or(
            |this| {
                this.rows(vec![Row {
                    tests: vec![(subject, pattern)],
                    opened: Vec::new(),
                    body: &body,
                }])
            },
            |_| mismatch,
        )
    }
}
