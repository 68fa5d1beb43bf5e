//! Operators and conversions on `Char`, `Int`, `Long`, `BigInt` and `Double`.

use forkwise_core::{Int, IntOp, Name, Pattern, Relation, Shape, Width};

use super::equality::any_string;
use super::globals::{Key, free};
use super::symbols::ClassId;
use super::types::Type;
use super::{Compiler, Typed};
use crate::floating;
use crate::ir::{Expr, Function, Kind, Op, Statement, any_of};
use crate::tags::TAGS;

/// A kind of number. Each widens to the later ones, except `BigInt`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Number {
    Char,
    Int,
    Long,
    BigInt,
    Double,
}

impl Number {
    pub(super) const ALL: [Number; 5] =
        [Number::Int, Number::Char, Number::Long, Number::BigInt, Number::Double];

    pub(super) fn widens_to(self, other: Number) -> bool {
        self <= other && (self, other) != (Number::BigInt, Number::Double)
    }

    fn tag(self) -> Option<Name> {
        match self {
            Number::Char => Some(TAGS.char),
            Number::Int => None,
            Number::Long => Some(TAGS.long),
            Number::BigInt => Some(TAGS.big_int),
            Number::Double => Some(TAGS.double),
        }
    }

    pub(super) fn width(self) -> Width {
        match self {
            Number::Char => Width::U16,
            Number::Int => Width::I32,
            Number::Long | Number::Double => Width::I64,
            Number::BigInt => Width::Unbounded,
        }
    }

    pub(super) fn wrap(self, bare: Expr) -> Expr {
        match self.tag() {
            Some(tag) => Expr::data(tag, [bare]),
            None => bare,
        }
    }

    pub(super) fn unwrap(self, value: Expr) -> Expr {
        match self.tag() {
            Some(tag) => value.field(tag, 1, 0),
            None => value,
        }
    }

    /// Fits a number of this kind whose integer fits `bare`.
    pub(super) fn pattern(self, bare: Pattern) -> Pattern {
        match (self.tag(), bare) {
            (Some(tag), bare) => Pattern::data(tag, vec![bare]),
            (None, Pattern::Any) => any_of(Shape::Int),
            (None, bare) => bare,
        }
    }
}

enum Operator {
    Arith(IntOp),
    Shift(IntOp),
    UnsignedShift,
    Compare(Relation),
}

fn operator(name: &str) -> Option<Operator> {
    Some(match name {
        "+" => Operator::Arith(IntOp::Add),
        "-" => Operator::Arith(IntOp::Sub),
        "*" => Operator::Arith(IntOp::Mul),
        "/" => Operator::Arith(IntOp::Quot),
        "%" => Operator::Arith(IntOp::Rem),
        "&" => Operator::Arith(IntOp::And),
        "|" => Operator::Arith(IntOp::Or),
        "^" => Operator::Arith(IntOp::Xor),
        "<<" => Operator::Shift(IntOp::Shl),
        ">>" => Operator::Shift(IntOp::Shr),
        ">>>" => Operator::UnsignedShift,
        "==" => Operator::Compare(Relation::Eq),
        "<" => Operator::Compare(Relation::Lt),
        "<=" => Operator::Compare(Relation::Le),
        ">" => Operator::Compare(Relation::Gt),
        ">=" => Operator::Compare(Relation::Ge),
        _ => return None,
    })
}

pub(super) fn is_operator(name: &str) -> bool {
    operator(name).is_some()
}

pub(super) fn is_comparison(name: &str) -> bool {
    matches!(operator(name), Some(Operator::Compare(_)))
}

pub(super) fn floating(name: &str, operands: impl Into<Vec<Expr>>) -> Expr {
    match floating::primitive(name) {
        Some(primitive) => {
            let sample = |operand: Expr| match (&operand.kind, floating::samples(name)) {
                (Kind::Int(_) | Kind::Operate(Op::Primitive(_), _), _) | (_, []) => operand,
                (_, samples) => Expr::op(Op::Sample(samples), [operand]),
            };
            Expr::op(
                Op::Primitive(primitive),
                operands.into().into_iter().map(sample).collect::<Vec<_>>(),
            )
        }
        None => Expr::unsupported(format!("`{name}` on a Double")),
    }
}

fn arith(op: IntOp, width: Width, a: Expr, b: Expr) -> Expr {
    Expr::op(Op::Arith(op, width), [a, b])
}

/// Wraps a bare integer into `width`.
pub(super) fn narrow(bare: Expr, width: Width) -> Expr {
    match &bare.kind {
        Kind::Int(n) => Expr::int(width.wrap(n.clone())).at(bare.span),
        _ => arith(IntOp::Add, width, bare, Expr::int(0)),
    }
}

impl Compiler<'_> {
    pub(super) fn number(&self, ty: &Type) -> Option<Number> {
        if ty.is(self.known.short) || ty.is(self.known.byte) {
            return Some(Number::Int);
        }
        Number::ALL.into_iter().find(|kind| ty.is(self.number_class(*kind)))
    }

    pub(super) fn number_class(&self, kind: Number) -> ClassId {
        match kind {
            Number::Char => self.known.char,
            Number::Int => self.known.int,
            Number::Long => self.known.long,
            Number::BigInt => self.known.big_int,
            Number::Double => self.known.double,
        }
    }

    /// Converts `value` as `toInt`, `toDouble` and the like do.
    pub(super) fn widen_number(&mut self, value: Expr, from: Number, to: Number) -> Expr {
        if from == to {
            return value;
        }
        let bare = from.unwrap(value);
        to.wrap(match (from, to, &bare.kind) {
            (Number::Int, Number::Double, Kind::Int(n)) => {
                Expr::int(Int::from_float(n.to_i64().unwrap_or(0) as f64))
            }
            (_, Number::Double, _) => floating("fromInteger", [bare]),
            (Number::Double, Number::Char, _) => narrow(floating("toInt", [bare]), Width::U16),
            (Number::Double, Number::Int, _) => floating("toInt", [bare]),
            (Number::Double, ..) => floating("toLong", [bare]),
            _ if from < to => bare,
            _ => narrow(bare, to.width()),
        })
    }

    /// Widens `value`, of any kind that widens, to `kind`.
    pub(super) fn widen_any(&mut self, value: Expr, kind: Number) -> Expr {
        let mut statements = Vec::new();
        let value = self.hold(value, &mut statements);
        let narrower = Number::ALL.into_iter().filter(|it| *it != kind && it.widens_to(kind));
        let arms: Vec<_> = narrower
            .map(|it| (it.pattern(Pattern::Any), self.widen_number(value.clone(), it, kind)))
            .collect();
        value.clone().switch(arms, value).after(statements)
    }

    /// Applies an operator to two numbers.
    pub(super) fn arithmetic(
        &mut self,
        name: &str,
        left: (Expr, Number),
        right: (Expr, Number),
    ) -> Typed {
        let operator = operator(name).expect("the caller has checked the name");
        let is_shift = matches!(operator, Operator::Shift(_) | Operator::UnsignedShift);
        let kind = left.1.max(if is_shift { Number::Int } else { right.1.max(Number::Int) });
        let a = kind.unwrap(self.widen_number(left.0, left.1, kind));
        let b = if is_shift {
            right.1.unwrap(right.0)
        } else {
            kind.unwrap(self.widen_number(right.0, right.1, kind))
        };
        let width = kind.width();
        let count = |b: Expr| match (kind, &b.kind) {
            (Number::BigInt, _) => b,
            (_, Kind::Int(n)) if n.to_i64().is_some_and(|n| (0..32).contains(&n)) => b,
            _ => arith(
                IntOp::And,
                Width::I64,
                b,
                Expr::int(if kind == Number::Int { 31 } else { 63 }),
            ),
        };
        let result = match operator {
            Operator::Compare(relation) => {
                let test = match relation {
                    _ if kind == Number::Double => floating(name, [a, b]),
                    Relation::Eq => Expr::op(Op::Equal, [a, b]),
                    _ => Expr::op(Op::Compare(relation), [a, b]),
                };
                return Typed::new(test, self.known.boolean.into());
            }
            _ if kind == Number::Double => floating(name, [a, b]),
            Operator::Arith(op @ (IntOp::Quot | IntOp::Rem)) => self.divide(op, width, a, b),
            Operator::Arith(op) => arith(op, width, a, b),
            Operator::Shift(op) if kind == Number::BigInt => self.shift_either_way(op, a, b),
            Operator::Shift(op) => arith(op, width, a, count(b)),
            Operator::UnsignedShift => {
                let unsigned = narrow(a, if kind == Number::Int { Width::U32 } else { Width::U64 });
                arith(IntOp::Shr, width, unsigned, count(b))
            }
        };
        Typed::new(kind.wrap(result), self.number_class(kind).into())
    }

    /// Evaluates even a variable before the test that an operator makes, so that what the source
    /// has once is not a branch.
    fn operands(&mut self, exprs: [Expr; 2]) -> ([Expr; 2], Vec<Statement>) {
        let vars = [self.fresh(), self.fresh()];
        let statements = vars.into_iter().zip(exprs).map(|(var, it)| Statement::Let(var, it));
        (vars.map(Expr::var), statements.collect())
    }

    fn divide(&mut self, op: IntOp, width: Width, a: Expr, b: Expr) -> Expr {
        if matches!(&b.kind, Kind::Int(n) if n.to_i64() != Some(0)) {
            return arith(op, width, a, b);
        }
        let ([a, b], statements) = self.operands([a, b]);
        let error = self.support("divisionByZero", [Expr::boolean(width == Width::Unbounded)]);
        let is_zero = Expr::op(Op::Compare(Relation::Eq), [b.clone(), Expr::int(0)]);
        is_zero
            .branch(Kind::Throw(Box::new(error)).into(), arith(op, width, a, b))
            .after(statements)
    }

    /// A `BigInt` shifts the other way by a negative count.
    fn shift_either_way(&mut self, op: IntOp, a: Expr, b: Expr) -> Expr {
        let ([a, b], statements) = self.operands([a, b]);
        let other = if op == IntOp::Shl { IntOp::Shr } else { IntOp::Shl };
        let negated = arith(IntOp::Sub, Width::Unbounded, Expr::int(0), b.clone());
        let is_negative = Expr::op(Op::Compare(Relation::Lt), [b.clone(), Expr::int(0)]);
        let backward = arith(other, Width::Unbounded, a.clone(), negated);
        is_negative.branch(backward, arith(op, Width::Unbounded, a, b)).after(statements)
    }

    /// A method of no parameters that every kind of number has.
    pub(super) fn unary(&mut self, name: &str, value: Expr, kind: Number) -> Result<Typed, Expr> {
        let wide = kind.max(Number::Int);
        let to = |this: &mut Self, value, to| {
            Typed::new(this.widen_number(value, kind, to), this.number_class(to).into())
        };
        let small = |this: &mut Self, value, width, class: ClassId| {
            Typed::new(narrow(this.widen_number(value, kind, Number::Int), width), class.into())
        };
        Ok(match name {
            "unary_-" if kind == Number::Double => Typed::new(
                kind.wrap(floating("negate", [kind.unwrap(value)])),
                self.known.double.into(),
            ),
            "unary_-" => self.arithmetic("-", (Expr::int(0), Number::Int), (value, kind)),
            "unary_~" => self.arithmetic("-", (Expr::int(-1), Number::Int), (value, kind)),
            "unary_+" => to(self, value, wide),
            "toChar" => to(self, value, Number::Char),
            "toInt" | "intValue" => to(self, value, Number::Int),
            "toLong" | "longValue" => to(self, value, Number::Long),
            "toDouble" | "doubleValue" => to(self, value, Number::Double),
            "toBigInt" => to(self, value, Number::BigInt),
            "toShort" => small(self, value, Width::I16, self.known.short),
            "toByte" => small(self, value, Width::I8, self.known.byte),
            _ => return Err(value),
        })
    }

    /// Whether a value of `class` has the member `name`, built in or not.
    pub(super) fn answers(&mut self, class: ClassId, name: Name) -> bool {
        let built_in = self.number(&class.into()).is_some_and(|kind| {
            is_operator(&name) || self.unary(&name, Expr::int(0), kind).is_ok()
        });
        built_in
            || &*name == "+" && self.derives(class, self.known.string)
            || class != self.known.null && self.term_member(class, name).is_some()
            || self.variable_set_by(class, name).is_some()
    }

    pub(super) fn write_mixed(&mut self, op: Name, left: Number) -> Function {
        let params = vec![self.fresh(), self.fresh()];
        let (a, b) = (Expr::var(params[0]), Expr::var(params[1]));
        let arm = |right: Number| {
            (
                right.pattern(Pattern::Any),
                self.arithmetic(&op, (a.clone(), left), (b.clone(), right)).expr,
            )
        };
        let mut arms: Vec<_> = Number::ALL.map(arm).into();
        if &*op == "+" {
            let text = self.stringify(Typed::new(a, self.number_class(left).into()));
            arms.push((any_string(), text.concat(b.clone())));
        }
        let otherwise =
            if &*op == "==" { Expr::boolean(false) } else { self.support("misfit", [b.clone()]) };
        free(&format!("{left:?} {op} any"), Default::default(), params, b.switch(arms, otherwise))
    }

    /// `left op right`, where `right` is some number or, for `+`, perhaps a string.
    pub(super) fn mixed(&mut self, op: Name, left: (Expr, Number), right: Expr) -> Typed {
        let ty = if is_comparison(&op) { self.known.boolean.into() } else { Type::Unknown };
        Typed::new(self.call(Key::Mixed(op, left.1), [left.0, right]), ty)
    }
}
