//! Literals, at the types that they turn out to have.

use forkwise_core::{Int, Width};

use super::Lowering;
use crate::compile::types::{NAMES, Type};
use crate::ir::{Expr, Kind, TAGS};
use crate::syntax::ast::{Fractional, Literal};

/// The bare integer that `literal` is at `ty`, if values of that type are compared as integers.
pub(super) fn integer(literal: &Literal, ty: &Type) -> Option<Int> {
    match (literal, ty.constructor()?) {
        (Literal::Char(code), _) => Some((*code).into()),
        (Literal::Integer(n), name) if name == NAMES.int => Some(Width::I64.wrap(n.clone())),
        (Literal::Integer(n), name) if name == NAMES.integer => Some(n.clone()),
        _ => None,
    }
}

/// The value of `ty` that is nearest to the decimal `text`, if that is a floating-point type.
fn floating(text: &str, ty: &Type) -> Option<Expr> {
    match ty.constructor()? {
        name if name == NAMES.double => text.parse().ok().map(Expr::double),
        name if name == NAMES.float => text.parse::<f32>().ok().map(|x| Expr::double(x.into())),
        _ => None,
    }
}

impl Lowering<'_> {
    pub(super) fn literal(&mut self, literal: &Literal, ty: &Type) -> Expr {
        let ty = self.ground(ty);
        match literal {
            Literal::Char(code) => Expr::int(*code),
            Literal::String(_) if ty.constructor() != Some(NAMES.list) => {
                let string = self.literal(literal, &Type::list(Type::named(NAMES.char)));
                self.call("fromString", ty, [string])
            }
            Literal::String(text) if text.is_empty() => Expr::data(TAGS.nil, []),
            Literal::String(text) => Kind::Text(text[..].into()).into(),
            Literal::Integer(n) => (integer(literal, &ty).map(Expr::int))
                .or_else(|| floating(&n.to_string(), &ty))
                .unwrap_or_else(|| self.call("fromInteger", ty, [Expr::int(n)])),
            Literal::Fractional(Fractional { digits, exponent, .. }) => {
                floating(&format!("{digits}e{exponent}"), &ty).unwrap_or_else(|| {
                    let scaled = |n: &Int, zeros: i32| {
                        let text = format!("{n}{}", "0".repeat(zeros.try_into().unwrap_or(0)));
                        Expr::int(
                            text.parse::<Int>().expect("the lexer limits the digits of a number"),
                        )
                    };
                    let parts = [scaled(digits, *exponent), scaled(&1.into(), -exponent)];
                    let ratio = self.call("%", Type::named(NAMES.integer), parts);
                    self.call("fromRational", ty, [ratio])
                })
            }
        }
    }

    /// A call of the library's `name`, which is overloaded on one type.
    pub(super) fn call<const N: usize>(&mut self, name: &str, ty: Type, args: [Expr; N]) -> Expr {
        self.value(self.compiler.base_value(name), &[ty]).apply(args)
    }
}
