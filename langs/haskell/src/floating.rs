//! `Double` and `Float`, which are held as the bits of an `f64` and computed with only when known.

use std::sync::LazyLock;

use forkwise_core::{Int, IntOp, Primitive, Term, Width};

use crate::ir::{TAGS, tuple};

/// The primitive called `name`, and its arity.
pub(crate) fn primitive(name: &str) -> Option<(&'static Primitive, usize)> {
    PRIMITIVES.iter().find(|(it, _)| it.name() == name).map(|(it, arity)| (it, *arity))
}

/// The values at which an unknown operand of the primitive `name` is tried.
pub(crate) fn samples(name: &str, operand: usize) -> &'static [Int] {
    static INTEGERS: LazyLock<[Int; 6]> = LazyLock::new(|| [0, 1, -1, 2, 3, 10].map(Int::from));
    static DOUBLES: LazyLock<[Int; 6]> =
        LazyLock::new(|| [0.0, 1.0, -1.0, 0.5, 2.5, 1e10].map(Int::from_float));
    match (name, operand) {
        ("doubleFromInteger" | "doubleEncode" | "doubleDecimal", _) => &*INTEGERS,
        _ => &*DOUBLES,
    }
}

/// As `show`, at `Float` if `single`.
pub(crate) fn to_string(x: f64, single: bool) -> String {
    if x.is_nan() {
        "NaN".into()
    } else if x.is_infinite() {
        if x > 0.0 { "Infinity" } else { "-Infinity" }.into()
    } else if x == 0.0 || (0.1..1e7).contains(&x.abs()) {
        if single { format!("{:?}", x as f32) } else { format!("{x:?}") }
    } else {
        let text = if single { format!("{:e}", x as f32) } else { format!("{x:e}") };
        if text.contains('.') { text } else { text.replace('e', ".0e") }
    }
}

fn double(x: f64) -> Term {
    Term::Int(Int::from_float(x))
}

fn string(text: &str) -> Term {
    let cons = |rest, code| Term::data(TAGS.cons, [Term::int(u32::from(code)), rest]);
    text.chars().rfold(Term::data(TAGS.nil, []), cons)
}

/// An operand that is a floating-point number.
fn real(term: &Term) -> Option<f64> {
    term.as_float()
}

/// An operand that is an integer.
fn whole(term: &Term) -> Option<&Int> {
    if let Term::Int(n) = term { Some(n) } else { None }
}

/// The nearest number to `digits * 10^exponent`.
fn decimal(digits: &Int, exponent: &Int) -> f64 {
    format!("{digits}e{exponent}").parse().unwrap_or(f64::NAN)
}

/// As `decodeFloat`: a mantissa of 53 bits, and a power of two.
fn decode(x: f64) -> (i64, i64) {
    let (fraction, biased) =
        (x.to_bits() as i64 & ((1 << 52) - 1), x.to_bits() as i64 >> 52 & 0x7ff);
    let (mantissa, exponent) = match (fraction, biased) {
        (0, 0) => (0, 0),
        (_, 0) => {
            let shift = i64::from(fraction.leading_zeros()) - 11;
            (fraction << shift, -1074 - shift)
        }
        _ => (fraction | 1 << 52, biased - 1075),
    };
    (if x.is_sign_negative() { -mantissa } else { mantissa }, exponent)
}

/// As `encodeFloat`. The power is applied in parts, since it alone may be out of range.
fn encode(mantissa: &Int, exponent: &Int) -> f64 {
    let exponent = exponent.to_i64().unwrap_or_default().clamp(-3000, 3000) as i32;
    let third = exponent / 3;
    let scale = |x: f64, power: i32| x * 2f64.powi(power);
    [third, third, exponent - 2 * third].into_iter().fold(decimal(mantissa, &0.into()), scale)
}

fn truncate(x: f64) -> Int {
    let (mantissa, exponent) = decode(x.trunc());
    let op = if exponent < 0 { IntOp::Shr } else { IntOp::Shl };
    op.apply(Width::Unbounded, &mantissa.into(), &exponent.abs().into()).unwrap_or(0.into())
}

macro_rules! primitives {
    ($($name:literal |$($x:ident: $read:ident),+| $result:expr;)*) => {
        [$((
            Primitive::new($name, |args| {
                let mut args = args.iter();
                $(let $x = args.next().and_then($read).ok_or("expected a number")?;)+
                Ok($result)
            }),
            [$(stringify!($x)),+].len(),
        ),)*]
    };
}

static PRIMITIVES: &[(Primitive, usize)] = &primitives! {
    "doubleAdd" |x: real, y: real| double(x + y);
    "doubleSub" |x: real, y: real| double(x - y);
    "doubleMul" |x: real, y: real| double(x * y);
    "doubleDivide" |x: real, y: real| double(x / y);
    "doublePow" |x: real, y: real| double(x.powf(y));
    "doubleAtan2" |x: real, y: real| double(x.atan2(y));
    "doubleEq" |x: real, y: real| Term::boolean(x == y);
    "doubleLt" |x: real, y: real| Term::boolean(x < y);
    "doubleLe" |x: real, y: real| Term::boolean(x <= y);
    "doubleNegate" |x: real| double(-x);
    "doubleAbs" |x: real| double(x.abs());
    "doubleSqrt" |x: real| double(x.sqrt());
    "doubleExp" |x: real| double(x.exp());
    "doubleLog" |x: real| double(x.ln());
    "doubleSin" |x: real| double(x.sin());
    "doubleCos" |x: real| double(x.cos());
    "doubleTan" |x: real| double(x.tan());
    "doubleAsin" |x: real| double(x.asin());
    "doubleAcos" |x: real| double(x.acos());
    "doubleAtan" |x: real| double(x.atan());
    "doubleSinh" |x: real| double(x.sinh());
    "doubleCosh" |x: real| double(x.cosh());
    "doubleTanh" |x: real| double(x.tanh());
    "doubleAsinh" |x: real| double(x.asinh());
    "doubleAcosh" |x: real| double(x.acosh());
    "doubleAtanh" |x: real| double(x.atanh());
    "doubleFloor" |x: real| double(x.floor());
    "doubleCeiling" |x: real| double(x.ceil());
    "doubleRound" |x: real| double(x.round_ties_even());
    "doubleToFloat" |x: real| double(f64::from(x as f32));
    "doubleTruncate" |x: real| Term::Int(truncate(x));
    "doubleFromInteger" |n: whole| double(decimal(n, &0.into()));
    "doubleDecimal" |digits: whole, exponent: whole| double(decimal(digits, exponent));
    "doubleEncode" |mantissa: whole, exponent: whole| double(encode(mantissa, exponent));
    "doubleDecode" |x: real| Term::data(tuple(2), <[i64; 2]>::from(decode(x)).map(Term::int));
    "doubleShow" |x: real| string(&to_string(x, false));
    "floatShow" |x: real| string(&to_string(x, true));
};
