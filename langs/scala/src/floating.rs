//! `Double`, which is held as the integer of its bits and computed with only when known.

use std::sync::LazyLock;

use forkwise_core::{Int, Primitive, Term};

use crate::tags::TAGS;

/// The primitive called `name`. Its operands and results are unboxed.
pub(crate) fn primitive(name: &str) -> Option<&'static Primitive> {
    PRIMITIVES.iter().find(|primitive| primitive.name() == name)
}

/// The values at which an unknown operand of the primitive `name` is tried.
pub(crate) fn samples(name: &str) -> &'static [Int] {
    static INTEGERS: LazyLock<[Int; 6]> = LazyLock::new(|| [0, 1, -1, 2, 3, 10].map(Int::from));
    static DOUBLES: LazyLock<[Int; 6]> =
        LazyLock::new(|| [0.0, 1.0, -1.0, 0.5, 2.5, 1e10].map(Int::from_float));
    match name {
        "parse" => &[],
        "fromInteger" => &*INTEGERS,
        _ => &*DOUBLES,
    }
}

/// As Java's `Double.toString`.
pub(crate) fn to_string(x: f64) -> String {
    if x.is_nan() {
        "NaN".into()
    } else if x.is_infinite() {
        if x > 0.0 { "Infinity" } else { "-Infinity" }.into()
    } else if x == 0.0 || (1e-3..1e7).contains(&x.abs()) {
        format!("{x:?}")
    } else {
        let text = format!("{x:E}");
        if text.contains('.') { text } else { text.replace('E', ".0E") }
    }
}

fn operand(args: &[Term], index: usize) -> Result<f64, String> {
    args.get(index).and_then(Term::as_float).ok_or_else(|| "expected a Double".into())
}

fn double(x: f64) -> Term {
    Term::Int(Int::from_float(x))
}

fn chars(text: &str) -> Term {
    let codes: Vec<_> = text.encode_utf16().collect();
    codes.into_iter().rfold(Term::data(TAGS.nil, []), |rest, code| {
        Term::data(TAGS.cons, [Term::data(TAGS.char, [Term::int(code)]), rest])
    })
}

fn from_integer(args: &[Term]) -> Result<Term, String> {
    let Some(Term::Int(n)) = args.first() else { return Err("expected an integer".into()) };
    let small = n.to_i64().map(|n| n as f64);
    small.or_else(|| n.to_string().parse().ok()).map(double).ok_or_else(|| "not a number".into())
}

/// `None`, or `Some` of the boxed `Double` that a `List[Char]` spells.
fn parse(args: &[Term]) -> Result<Term, String> {
    let codes = args.iter().flat_map(Term::parts).filter_map(|part| match part {
        Term::Int(code) => char::from_u32(code.to_i64()?.try_into().ok()?),
        _ => None,
    });
    let text: String = codes.collect();
    let text = text.trim_matches(|c| c <= ' ');
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let parsed = if matches!(unsigned, "NaN" | "Infinity") {
        text.parse().ok()
    } else {
        let number = text.strip_suffix(['d', 'D', 'f', 'F']).unwrap_or(text);
        number.parse().ok().filter(|_| !unsigned.starts_with(char::is_alphabetic))
    };
    let some = |x| Term::data(TAGS.some, [Term::data(TAGS.double, [double(x)])]);
    Ok(parsed.map_or(Term::data(TAGS.none, []), some))
}

/// As `%.Nf`, which rounds the shortest decimal form half up.
fn fixed(x: f64, places: usize) -> String {
    if !x.is_finite() {
        return to_string(x);
    }
    let text = x.abs().to_string();
    let (whole, fraction) = text.split_once('.').unwrap_or((&text, ""));
    let mut digits = format!("0{whole}{fraction:0<width$}", width = places + 1).into_bytes();
    let kept = 1 + whole.len() + places;
    let mut carry = digits[kept] >= b'5';
    digits.truncate(kept);
    for digit in digits.iter_mut().rev() {
        (*digit, carry) = match (*digit, carry) {
            (b'9', true) => (b'0', true),
            (digit, carry) => (digit + u8::from(carry), false),
        };
    }
    let digits = String::from_utf8_lossy(&digits);
    let digits = digits.strip_prefix('0').unwrap_or(&digits);
    let (whole, fraction) = digits.split_at(digits.len() - places);
    let (sign, point) =
        (if x.is_sign_negative() { "-" } else { "" }, if places > 0 { "." } else { "" });
    format!("{sign}{whole}{point}{fraction}")
}

macro_rules! primitives {
    ($($name:literal |$($x:ident),+| $result:expr;)*) => {
        [
            Primitive::new("fromInteger", from_integer),
            Primitive::new("parse", parse),
            $(Primitive::new($name, |args| {
                let mut index = 0..;
                $(let $x = operand(args, index.next().unwrap_or_default())?;)+
                Ok($result)
            }),)*
        ]
    };
}

static PRIMITIVES: &[Primitive] = &primitives! {
    "+" |x, y| double(x + y);
    "-" |x, y| double(x - y);
    "*" |x, y| double(x * y);
    "/" |x, y| double(x / y);
    "%" |x, y| double(x % y);
    "<" |x, y| Term::boolean(x < y);
    "<=" |x, y| Term::boolean(x <= y);
    ">" |x, y| Term::boolean(x > y);
    ">=" |x, y| Term::boolean(x >= y);
    "==" |x, y| Term::boolean(x == y);
    "negate" |x| double(-x);
    "toInt" |x| Term::int(x as i32);
    "toLong" |x| Term::int(x as i64);
    "show" |x| chars(&to_string(x));
    "fixed" |x, places| chars(&fixed(x, places.clamp(0.0, 1000.0) as usize));
    "abs" |x| double(x.abs());
    "floor" |x| double(x.floor());
    "ceil" |x| double(x.ceil());
    "rint" |x| double(x.round_ties_even());
    "sqrt" |x| double(x.sqrt());
    "cbrt" |x| double(x.cbrt());
    "exp" |x| double(x.exp());
    "log" |x| double(x.ln());
    "log10" |x| double(x.log10());
    "sin" |x| double(x.sin());
    "cos" |x| double(x.cos());
    "tan" |x| double(x.tan());
    "asin" |x| double(x.asin());
    "acos" |x| double(x.acos());
    "atan" |x| double(x.atan());
    "atan2" |x, y| double(x.atan2(y));
    "hypot" |x, y| double(x.hypot(y));
    "pow" |x, y| double(if y.is_nan() || x.abs() == 1.0 && y.is_infinite() { f64::NAN } else { x.powf(y) });
};
