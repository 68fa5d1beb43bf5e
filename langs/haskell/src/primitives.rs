//! What the library is written over: the names that `foreign import prim` may give.

use forkwise_core::{IntOp, Name, Relation, Span, Width};

use crate::ir::{Expr, Function, Op};
use crate::{floating, unicode};

/// The primitive called `name`, as a function. It forces its operands from left to right.
pub(crate) fn named(name: &str) -> Option<Function> {
    if let Some(what) = name.strip_prefix("unsupported ") {
        let (params, body) = (vec![Name::new(name)], Expr::unsupported(what));
        return Some(Function { name: Name::new(name), span: Span::default(), params, body });
    }
    let character = unicode::primitive(name).map(|it| (Op::Primitive(it), 1));
    let (op, arity) = integer(name).or_else(|| control(name)).or(character).or_else(|| {
        floating::primitive(name).map(|(primitive, arity)| (Op::Primitive(primitive), arity))
    })?;
    let params: Vec<_> = (0..arity).map(|index| Name::new(&format!("{name} {index}"))).collect();
    let operand = |(index, param): (usize, &Name)| match op {
        Op::Primitive(_) if character.is_some() => {
            Expr::op(Op::Sample(unicode::samples()), [Expr::var(*param)])
        }
        Op::Primitive(_) => {
            Expr::op(Op::Sample(floating::samples(name, index)), [Expr::var(*param)])
        }
        _ => Expr::var(*param),
    };
    let body = Expr::op(op, params.iter().enumerate().map(operand).collect::<Vec<_>>());
    Some(Function { name: Name::new(name), span: Span::default(), params, body })
}

/// A name such as `intAdd` is a width and an operator.
fn integer(name: &str) -> Option<(Op, usize)> {
    let (width, operator) = name.split_at(name.find(char::is_uppercase)?);
    let width = match width {
        "integer" => Width::Unbounded,
        "int" | "int64" => Width::I64,
        "int32" => Width::I32,
        "int16" => Width::I16,
        "int8" => Width::I8,
        "word" | "word64" => Width::U64,
        "word32" => Width::U32,
        "word16" => Width::U16,
        "word8" => Width::U8,
        _ => return None,
    };
    let op = match operator {
        "Add" => Op::Arith(IntOp::Add, width),
        "Sub" => Op::Arith(IntOp::Sub, width),
        "Mul" => Op::Arith(IntOp::Mul, width),
        "Quot" => Op::Arith(IntOp::Quot, width),
        "Rem" => Op::Arith(IntOp::Rem, width),
        "Div" => Op::Arith(IntOp::Div, width),
        "Mod" => Op::Arith(IntOp::Mod, width),
        "And" => Op::Arith(IntOp::And, width),
        "Or" => Op::Arith(IntOp::Or, width),
        "Xor" => Op::Arith(IntOp::Xor, width),
        "Shl" => Op::Arith(IntOp::Shl, width),
        "Shr" => Op::Arith(IntOp::Shr, width),
        "Eq" => Op::Compare(Relation::Eq),
        "Ne" => Op::Compare(Relation::Ne),
        "Lt" => Op::Compare(Relation::Lt),
        "Le" => Op::Compare(Relation::Le),
        "Gt" => Op::Compare(Relation::Gt),
        "Ge" => Op::Compare(Relation::Ge),
        "Wrap" => return Some((Op::Wrap(width), 1)),
        _ => return None,
    };
    Some((op, 2))
}

fn control(name: &str) -> Option<(Op, usize)> {
    Some(match name {
        "coerce" => (Op::Coerce, 1),
        "throw" => (Op::Throw, 1),
        "catch" => (Op::Catch, 2),
        "reject" => (Op::Reject, 1),
        "anyInteger" => (Op::Unknown, 1),
        "putChar" => (Op::Output, 1),
        "newCell" => (Op::Cell, 1),
        "readCell" => (Op::Read, 1),
        "writeCell" => (Op::Write, 2),
        _ => return None,
    })
}
