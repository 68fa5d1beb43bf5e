//! Integers beyond one word, widths, and operators that have no result.

use super::IntOp::*;
use super::*;

fn int(text: &str) -> Int {
    text.parse().unwrap()
}

fn exact(a: &Int, op: IntOp, b: impl Into<Int>) -> Result<Int, IntError> {
    op.apply(Width::Unbounded, a, &b.into())
}

#[test]
fn a_value_has_one_representation() {
    let above = exact(&i64::MAX.into(), Add, 1).unwrap();
    assert_eq!((above.to_i64(), &above), (None, &int("9223372036854775808")));
    assert_eq!(exact(&above, Sub, 1), Ok(i64::MAX.into()));
    assert_eq!(exact(&above, Mul, -1), Ok(i64::MIN.into()));
}

#[test]
fn text_is_read_printed_and_ordered() {
    let texts = ["-100000000000000000000", "-1", "0", "9223372036854775807", "9223372036854775808"];
    assert!(texts.map(int).is_sorted());
    assert_eq!(texts.map(|text| int(text).to_string()), texts);
    for text in ["", "-", "1.0", "0x10", " 1"] {
        assert_eq!(text.parse::<Int>(), Err(ParseIntError), "{text:?}");
    }
}

#[test]
fn long_values_round_both_ways() {
    let n = int("-100000000000000000001");
    let results = [Quot, Rem, Div, Mod].map(|op| exact(&n, op, 10).unwrap().to_string());
    assert_eq!(results, ["-10000000000000000000", "-1", "-10000000000000000001", "9"]);
    assert_eq!(exact(&n, Shr, u128::MAX), Ok(int("-1")));
}

#[test]
fn wrapping_keeps_the_low_bits() {
    for n in [i128::MIN, -(1 << 64) - 1, -129, -1, 128, 1 << 63, i128::MAX] {
        assert_eq!(Width::I8.wrap(n.into()), (n as i8).into());
        assert_eq!(Width::U32.wrap(n.into()), (n as u32).into());
        assert_eq!(Width::I64.wrap(n.into()), (n as i64).into());
        assert_eq!(Width::U64.wrap(n.into()), (n as u64).into());
        assert_eq!(Width::U64.contains(&n.into()), u64::try_from(n).is_ok());
    }
}

#[test]
fn some_operations_have_no_result() {
    let one = &Int::from(1);
    for op in [Quot, Rem, Div, Mod] {
        assert_eq!(exact(one, op, 0), Err(IntError::DivisionByZero));
    }
    assert_eq!(exact(one, Shr, -1), Err(IntError::NegativeShift));
    assert_eq!(exact(one, Shl, Int::MAX_BITS), Err(IntError::TooLarge));
    let longest = exact(one, Shl, Int::MAX_BITS - 1).unwrap();
    assert_eq!(exact(&longest, Mul, &longest), Err(IntError::TooLarge));
    assert_eq!(exact(&longest, Add, &longest), Err(IntError::TooLarge));
}

#[test]
fn small_values_alternate_in_sign() {
    assert_eq!([0, 1, 2, 3, 4].map(Int::nth_smallest), [0, 1, -1, 2, -2].map(Int::from));
}
