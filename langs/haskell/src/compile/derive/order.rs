//! `Eq`, `Ord`, `Enum`, `Bounded` and `Ix`.

use super::{Writer, int, int_type, is_enumeration, make, string};
use crate::compile::entities::DataCon;
use crate::compile::typed::{self, Arm, Expr, Kind, PatternKind, Var, local};
use crate::compile::types::{Type, spelling};
use crate::syntax::ast::Literal;

impl Writer<'_> {
    /// An arm for two values made by `constructor`: `method` on each pair of fields, put together by `join`.
    fn pairwise(
        &mut self,
        constructor: &DataCon,
        method: &str,
        same: &str,
        join: impl Fn(&mut Self, Expr, Expr) -> Expr,
    ) -> Arm {
        let ((left, xs), (right, ys)) = (self.open(constructor), self.open(constructor));
        let fields = constructor.fields.iter().zip(xs.into_iter().zip(ys));
        let tests: Vec<_> = fields
            .map(|(field, (x, y))| self.call(method, &[&field.ty], [local(x), local(y)]))
            .collect();
        let all = tests.into_iter().rev().reduce(|rest, first| join(self, first, rest));
        Arm { patterns: vec![left, right], body: all.unwrap_or_else(|| self.call(same, &[], [])) }
    }

    pub(super) fn equality(&mut self) -> (Vec<Var>, Expr) {
        let ([a, b], constructors) = (self.vars(), self.data.constructors.clone());
        let both = |this: &mut Self, first, rest| this.call("&&", &[], [first, rest]);
        let arms = constructors.iter().map(|it| self.pairwise(it, "==", "True", both)).collect();
        let otherwise = self.call(if constructors.is_empty() { "True" } else { "False" }, &[], []);
        (vec![a, b], Kind::Or(Kind::Match(vec![local(a), local(b)], arms).glue(), otherwise).glue())
    }

    pub(super) fn comparison(&mut self) -> (Vec<Var>, Expr) {
        let ([a, b], constructors) = (self.vars(), self.data.constructors.clone());
        let then = |this: &mut Self, first, rest| {
            let ([order], equal) = (this.vars(), typed::data(this.compiler.base_value("EQ"), []));
            typed::case(first, [(equal, rest), (typed::variable(order), local(order))])
        };
        let with_fields = constructors.iter().filter(|it| !it.fields.is_empty());
        let arms = with_fields.map(|it| self.pairwise(it, "compare", "EQ", then)).collect();
        let positions = [a, b].map(|it| self.position(it));
        let otherwise = self.call("compare", &[&int_type()], positions);
        (vec![a, b], Kind::Or(Kind::Match(vec![local(a), local(b)], arms).glue(), otherwise).glue())
    }

    /// The position of the constructor of `value`.
    fn position(&mut self, value: Var) -> Expr {
        let mut positions = 0..;
        self.cases(value, |_, _, _| int(positions.next().unwrap_or_default()))
    }

    /// The constructor at `position`.
    fn at_position(&self, position: Var) -> Expr {
        let arms = self.data.constructors.iter().zip(0u64..).map(|(constructor, index)| {
            (
                PatternKind::Literal(Literal::Integer(index.into()), int_type()).glue(),
                make(constructor, []),
            )
        });
        let (name, last) = (spelling(self.data.name), self.data.constructors.len() - 1);
        let beyond = self.call("badTag", &[], [string(name), int(last), local(position)]);
        Kind::Or(typed::case(local(position), arms), beyond).glue()
    }

    fn bad_argument(&self, method: &str) -> Expr {
        let (name, end) =
            (spelling(self.data.name), if method == "succ" { "last" } else { "first" });
        let message =
            format!("{method}{{{name}}}: tried to take `{method}' of {end} tag in enumeration");
        self.call("error", &[], [string(&message)])
    }

    pub(super) fn enumeration(&mut self, method: &str) -> (Vec<Var>, Expr) {
        let ([a, b], all, ty) = (self.vars(), self.data.constructors.clone(), self.ty.clone());
        let (first, last) = (make(&all[0], []), make(&all[all.len() - 1], []));
        let body = match method {
            "fromEnum" => self.position(a),
            "toEnum" => self.at_position(a),
            "succ" | "pred" => {
                let (from, to) = if method == "succ" { (0, 1) } else { (1, 0) };
                let arms = all
                    .windows(2)
                    .map(|pair| (typed::data(pair[from].id, []), make(&pair[to], [])));
                let rest = (PatternKind::Bang(typed::any()).glue(), self.bad_argument(method));
                typed::case(local(a), arms.chain([rest]))
            }
            "enumFrom" => self.call("enumFromTo", &[&ty], [local(a), last]),
            _ => {
                let positions = [a, b].map(|it| self.call("fromEnum", &[&ty], [local(it)]));
                let limit =
                    Kind::If(self.call("<=", &[&int_type()], positions), last, first).glue();
                return (
                    vec![a, b],
                    self.call("enumFromThenTo", &[&ty], [local(a), local(b), limit]),
                );
            }
        };
        (vec![a], body)
    }

    pub(super) fn bound(&self, method: &str) -> Expr {
        let all = &self.data.constructors;
        let constructor = &all[if method == "minBound" { 0 } else { all.len() - 1 }];
        make(
            constructor,
            constructor.fields.iter().map(|field| self.call(method, &[&field.ty], [])),
        )
    }

    /// The methods of `Ix` are those of a stand-in: a position, or the fields in nested pairs.
    pub(super) fn indexing(&mut self, method: &str) -> (Vec<Var>, Expr) {
        let [bounds, low, high, value] = self.vars();
        let fields = self.data.constructors[0].fields.iter().map(|it| it.ty.clone());
        let ty = fields
            .rev()
            .reduce(|rest, first| Type::tuple(vec![first, rest]))
            .unwrap_or_else(int_type);
        let [from, to] = [low, high].map(|it| self.stand_in(it));
        let pair = self.pair(from, to);
        let (params, body) = if method == "range" {
            let back = typed::lambda([value], self.original(value));
            (vec![bounds], self.call("map", &[], [back, self.call(method, &[&ty], [pair])]))
        } else {
            let index = self.stand_in(value);
            (vec![bounds, value], self.call(method, &[&ty], [pair, index]))
        };
        let pattern = self.pair_pattern(typed::variable(low), typed::variable(high));
        (params, typed::case(local(bounds), [(pattern, body)]))
    }

    fn stand_in(&mut self, value: Var) -> Expr {
        if is_enumeration(&self.data) {
            return self.position(value);
        }
        self.cases(value, |this, _, fields| {
            let nested = fields
                .iter()
                .copied()
                .map(local)
                .rev()
                .reduce(|rest, first| this.pair(first, rest));
            nested.expect("what has no fields is an enumeration")
        })
    }

    fn original(&mut self, stand_in: Var) -> Expr {
        let constructor = self.data.constructors[0].clone();
        let fields = self.open(&constructor).1;
        match fields
            .iter()
            .copied()
            .map(typed::variable)
            .rev()
            .reduce(|rest, first| self.pair_pattern(first, rest))
        {
            Some(nested) => typed::case(
                local(stand_in),
                [(nested, make(&constructor, fields.into_iter().map(local)))],
            ),
            None => self.at_position(stand_in),
        }
    }
}
