//! Integers, their widths and their operators.
//!
//! A value is always a mathematical integer. Width belongs to the operator: it computes the exact
//! result and then wraps it.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive, Zero};

/// An integer of any size up to [`Int::MAX_BITS`].
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Int(Repr);

/// `Big` never holds what fits `Small`, so the derived equality is right.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Repr {
    Small(i64),
    Big(Arc<BigInt>),
}

impl Int {
    /// The bits of `x`, which is how a language holds a floating-point number for its
    /// [`Primitive`](crate::Primitive)s. There is one NaN, so that equal results have equal bits.
    pub fn from_float(x: f64) -> Int {
        Int::from(if x.is_nan() { f64::NAN } else { x }.to_bits() as i64)
    }

    /// The longest result that an operator makes, about 1.26 million digits. One multiplication
    /// cannot be interrupted, and this bound keeps it to a fraction of a second.
    pub const MAX_BITS: u64 = 1 << 22;

    /// The value, if it fits.
    pub fn to_i64(&self) -> Option<i64> {
        match self.0 {
            Repr::Small(n) => Some(n),
            Repr::Big(_) => None,
        }
    }

    /// The value, if it fits.
    pub fn to_i128(&self) -> Option<i128> {
        match &self.0 {
            Repr::Small(n) => Some(i128::from(*n)),
            Repr::Big(n) => n.to_i128(),
        }
    }

    /// Whether it is below zero.
    pub fn is_negative(&self) -> bool {
        match &self.0 {
            Repr::Small(n) => *n < 0,
            Repr::Big(n) => n.is_negative(),
        }
    }

    /// The integer at `rank` in the order 0, 1, -1, 2, -2, in which reported values are tried.
    #[doc(hidden)]
    pub fn nth_smallest(rank: u32) -> Int {
        let size = i64::from(rank.div_ceil(2));
        Int::from(if rank % 2 == 1 { size } else { -size })
    }

    /// The length of the magnitude in bits.
    pub(crate) fn bits(&self) -> u64 {
        match &self.0 {
            Repr::Small(n) => u64::from(64 - n.unsigned_abs().leading_zeros()),
            Repr::Big(n) => n.bits(),
        }
    }

    pub(crate) fn big(&self) -> Cow<'_, BigInt> {
        match &self.0 {
            Repr::Small(n) => Cow::Owned(BigInt::from(*n)),
            Repr::Big(n) => Cow::Borrowed(n),
        }
    }

    pub(crate) fn from_big(n: BigInt) -> Int {
        Int(n.to_i64().map_or_else(|| Repr::Big(Arc::new(n)), Repr::Small))
    }
}

macro_rules! int_from {
    ($($primitive:ty)*) => {$(
        impl From<$primitive> for Int {
            fn from(n: $primitive) -> Int {
                i64::try_from(n).map_or_else(|_| Int::from_big(n.into()), |n| Int(Repr::Small(n)))
            }
        }
    )*};
}
int_from!(i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 usize);

impl From<&Int> for Int {
    fn from(n: &Int) -> Int {
        n.clone()
    }
}

/// The text is not a decimal integer, or is longer than [`Int::MAX_BITS`] allows.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("not a decimal integer of at most 1.2 million digits")]
#[non_exhaustive]
pub struct ParseIntError;

impl FromStr for Int {
    type Err = ParseIntError;

    fn from_str(text: &str) -> Result<Int, ParseIntError> {
        if text.len() as u64 > Int::MAX_BITS * 3 / 10 {
            return Err(ParseIntError);
        }
        match text.parse::<i64>() {
            Ok(n) => Ok(n.into()),
            Err(_) => text.parse().map(Int::from_big).map_err(|_| ParseIntError),
        }
    }
}

impl Ord for Int {
    fn cmp(&self, other: &Int) -> Ordering {
        match (&self.0, &other.0) {
            (Repr::Small(a), Repr::Small(b)) => a.cmp(b),
            _ => self.big().cmp(&other.big()),
        }
    }
}

impl PartialOrd for Int {
    fn partial_cmp(&self, other: &Int) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Int {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Repr::Small(n) => n.fmt(f),
            Repr::Big(n) => n.fmt(f),
        }
    }
}

impl fmt::Debug for Int {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The range of an unknown integer, or the range into which an operator wraps its result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Width {
    /// All the integers.
    Unbounded,
    /// As `i8`.
    I8,
    /// As `i16`.
    I16,
    /// As `i32`.
    I32,
    /// As `i64`.
    I64,
    /// As `u8`.
    U8,
    /// As `u16`.
    U16,
    /// As `u32`.
    U32,
    /// As `u64`.
    U64,
    /// The code points of Unicode. It is for unknowns, whose reported values prefer letters; an
    /// operator must not wrap into it.
    Char,
}

impl Width {
    /// The least and the greatest value, or `None` if unbounded.
    pub fn range(self) -> Option<(i128, i128)> {
        let signed = |bits: u32| (-(1 << (bits - 1)), (1 << (bits - 1)) - 1);
        let unsigned = |bits: u32| (0, (1 << bits) - 1);
        Some(match self {
            Width::Unbounded => return None,
            Width::I8 => signed(8),
            Width::I16 => signed(16),
            Width::I32 => signed(32),
            Width::I64 => signed(64),
            Width::U8 => unsigned(8),
            Width::U16 => unsigned(16),
            Width::U32 => unsigned(32),
            Width::U64 => unsigned(64),
            Width::Char => (0, u32::from(char::MAX).into()),
        })
    }

    /// Whether `n` is in the range.
    pub fn contains(self, n: &Int) -> bool {
        self.range().is_none_or(|(low, high)| n.to_i128().is_some_and(|n| low <= n && n <= high))
    }

    /// The value in the range that has the same low bits as `n`.
    pub fn wrap(self, n: Int) -> Int {
        let Some((low, high)) = self.range().filter(|_| self != Width::Char) else { return n };
        let low_bits = match &n.0 {
            Repr::Small(n) => i128::from(*n),
            Repr::Big(n) => (&**n & BigInt::from(u64::MAX)).to_i128().expect("64 bits fit"),
        };
        Int::from(((low_bits - low) & (high - low)) + low)
    }
}

/// An operator on two integers. Bitwise operators and shifts see two's complement.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum IntOp {
    /// The sum.
    Add,
    /// The difference.
    Sub,
    /// The product.
    Mul,
    /// The quotient, rounded toward zero.
    Quot,
    /// The remainder of `Quot`, with the sign of the dividend.
    Rem,
    /// The quotient, rounded down.
    Div,
    /// The remainder of `Div`, with the sign of the divisor.
    Mod,
    /// Bitwise and.
    And,
    /// Bitwise or.
    Or,
    /// Bitwise exclusive or.
    Xor,
    /// `a * 2^b`. The count is not masked.
    Shl,
    /// `a / 2^b`, rounded down. For a logical shift, convert `a` to an unsigned width first.
    Shr,
}

/// Why an operator has no result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IntError {
    /// The divisor is zero.
    #[error("division by zero")]
    DivisionByZero,
    /// The shift count is below zero.
    #[error("a shift by a negative count")]
    NegativeShift,
    /// The result would be longer than [`Int::MAX_BITS`].
    #[error("the integer is too large")]
    TooLarge,
}

impl IntOp {
    /// The exact result, wrapped into `width`.
    pub fn apply(self, width: Width, a: &Int, b: &Int) -> Result<Int, IntError> {
        if let Some((relation, error)) = self.undefined_when()
            && relation.holds(b, &Int::from(0))
        {
            return Err(error);
        }
        let small = a.to_i64().zip(b.to_i64()).and_then(|(a, b)| self.small(a.into(), b.into()));
        let exact = match small {
            Some(n) => Int::from(n),
            None => Int::from_big(self.big(width, &a.big(), &b.big())?),
        };
        if exact.bits() > Int::MAX_BITS { Err(IntError::TooLarge) } else { Ok(width.wrap(exact)) }
    }

    /// The relation of the second operand to zero under which there is no result.
    pub(crate) fn undefined_when(self) -> Option<(Relation, IntError)> {
        match self {
            IntOp::Quot | IntOp::Rem | IntOp::Div | IntOp::Mod => {
                Some((Relation::Eq, IntError::DivisionByZero))
            }
            IntOp::Shl | IntOp::Shr => Some((Relation::Lt, IntError::NegativeShift)),
            _ => None,
        }
    }

    /// Both operands fit 64 bits, so only a long shift can overflow.
    fn small(self, a: i128, b: i128) -> Option<i128> {
        Some(match self {
            IntOp::Add => a + b,
            IntOp::Sub => a - b,
            IntOp::Mul => a * b,
            IntOp::Quot => a / b,
            IntOp::Rem => a % b,
            IntOp::Div => Integer::div_floor(&a, &b),
            IntOp::Mod => a.mod_floor(&b),
            IntOp::And => a & b,
            IntOp::Or => a | b,
            IntOp::Xor => a ^ b,
            IntOp::Shl if b < 64 => a << b,
            IntOp::Shl => return None,
            IntOp::Shr => a >> b.min(64),
        })
    }

    fn big(self, width: Width, a: &BigInt, b: &BigInt) -> Result<BigInt, IntError> {
        let count = || b.to_u64().unwrap_or(u64::MAX);
        Ok(match self {
            IntOp::Add => a + b,
            IntOp::Sub => a - b,
            IntOp::Mul if a.bits() + b.bits() > Int::MAX_BITS + 1 => Err(IntError::TooLarge)?,
            IntOp::Mul => a * b,
            IntOp::Quot => a / b,
            IntOp::Rem => a % b,
            IntOp::Div => a.div_floor(b),
            IntOp::Mod => a.mod_floor(b),
            IntOp::And => a & b,
            IntOp::Or => a | b,
            IntOp::Xor => a ^ b,
            IntOp::Shl if a.is_zero() || (width != Width::Unbounded && count() >= 64) => 0.into(),
            IntOp::Shl if count() > Int::MAX_BITS => Err(IntError::TooLarge)?,
            IntOp::Shl => a << count(),
            IntOp::Shr => a >> count().min(a.bits()),
        })
    }
}

/// A comparison of two integers. There will never be a seventh.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Relation {
    /// `==`
    Eq,
    /// `!=`
    Ne,
    /// `<`
    Lt,
    /// `<=`
    Le,
    /// `>`
    Gt,
    /// `>=`
    Ge,
}

impl Relation {
    /// Whether `a` stands in this relation to `b`.
    pub fn holds<T: Ord>(self, a: &T, b: &T) -> bool {
        match self {
            Relation::Eq => a == b,
            Relation::Ne => a != b,
            Relation::Lt => a < b,
            Relation::Le => a <= b,
            Relation::Gt => a > b,
            Relation::Ge => a >= b,
        }
    }

    /// The relation that says the same of the operands in the other order.
    pub(crate) fn mirrored(self) -> Relation {
        match self {
            Relation::Lt => Relation::Gt,
            Relation::Le => Relation::Ge,
            Relation::Gt => Relation::Lt,
            Relation::Ge => Relation::Le,
            symmetric => symmetric,
        }
    }

    /// The relation that holds exactly when this one does not.
    pub fn negated(self) -> Relation {
        match self {
            Relation::Eq => Relation::Ne,
            Relation::Ne => Relation::Eq,
            Relation::Lt => Relation::Ge,
            Relation::Le => Relation::Gt,
            Relation::Gt => Relation::Le,
            Relation::Ge => Relation::Lt,
        }
    }
}

#[cfg(test)]
mod tests;
