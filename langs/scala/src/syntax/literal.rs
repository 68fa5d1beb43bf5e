//! The values of number, character and string literals. An error is a message.

use std::iter::Peekable;
use std::str::Chars;

use super::ast::{Literal, Text};

pub(super) fn integer(text: &str, negative: bool) -> Result<Literal, String> {
    let long = text.ends_with(['l', 'L']);
    let (radix, digits) = match &text[..text.len() - usize::from(long)] {
        body if matches!(body.get(..2), Some("0x" | "0X")) => (16, &body[2..]),
        body if matches!(body.get(..2), Some("0b" | "0B")) => (2, &body[2..]),
        body => (10, body),
    };
    let is_digit = |c: char| c.is_digit(radix);
    if !digits.ends_with(is_digit) || !digits.chars().all(|c| c == '_' || is_digit(c)) {
        return Err("this number is malformed".to_owned());
    }
    // A decimal literal must fit as a signed number. The others may set the sign bit.
    let all_bits = if long { u64::MAX } else { u32::MAX.into() };
    let limit = if radix == 10 { all_bits / 2 + u64::from(negative) } else { all_bits };
    let size = digits
        .chars()
        .filter_map(|c| c.to_digit(radix))
        .try_fold(0u64, |size, digit| size.checked_mul(radix.into())?.checked_add(digit.into()))
        .filter(|&size| size <= limit)
        .ok_or(if long {
            "this number is too large for a Long; use `BigInt(\"...\")`"
        } else {
            "this number is too large for an Int; add `L` to make it a Long"
        })?;
    let bits = if negative { size.wrapping_neg() } else { size };
    Ok(if long { Literal::Long(bits as i64) } else { Literal::Int(bits as i32) })
}

pub(super) fn decimal(text: &str, negative: bool) -> Result<Literal, String> {
    let sign = if negative { "-" } else { "" };
    let digits = format!("{sign}{}", text.trim_end_matches(['f', 'F', 'd', 'D']).replace('_', ""));
    if text.ends_with(['f', 'F']) {
        let value = digits.parse().ok().filter(|x: &f32| x.is_finite());
        value.map(Literal::Float).ok_or_else(|| "this number is too large for a Float".to_owned())
    } else {
        let value = digits.parse().ok().filter(|x: &f64| x.is_finite());
        value.map(Literal::Double).ok_or_else(|| "this number is too large for a Double".to_owned())
    }
}

/// `text` has its quotes.
pub(super) fn character(text: &str) -> Result<Literal, String> {
    match decode(&text[1..text.len() - 1], true, false)?[..] {
        [unit] => Ok(Literal::Char(unit)),
        _ => Err("this does not fit in one Char; use double quotes for a string".to_owned()),
    }
}

/// `text` has its quotes.
pub(super) fn string(text: &str) -> Result<Literal, String> {
    let quotes = if text.starts_with("\"\"\"") { 3 } else { 1 };
    decode(&text[quotes..text.len() - quotes], quotes == 1, false).map(Literal::String)
}

/// A part of a string that has this interpolator.
pub(super) fn part(text: &str, interpolator: &str) -> Result<Text, String> {
    decode(text, matches!(interpolator, "s" | "f"), true)
}

fn decode(text: &str, backslashes: bool, dollars: bool) -> Result<Text, String> {
    if text.bytes().all(|b| b.is_ascii() && !matches!(b, b'\\' | b'$' | b'\r')) {
        return Ok(text.bytes().map(u16::from).collect());
    }
    let mut units = Text::with_capacity(text.len());
    let mut chars = text.chars().peekable();
    while let Some(c) = chars.next() {
        match c {
            '\\' if backslashes => units.push(escape(&mut chars)?),
            '$' if dollars => units.extend(chars.next().map(|escaped| escaped as u16)),
            '\r' if chars.peek() == Some(&'\n') => {}
            _ => units.extend_from_slice(c.encode_utf16(&mut [0; 2])),
        }
    }
    Ok(units)
}

/// The escape after a backslash.
fn escape(chars: &mut Peekable<Chars>) -> Result<u16, String> {
    let unit = match chars.next() {
        Some('b') => 8,
        Some('t') => 9,
        Some('n') => 10,
        Some('f') => 12,
        Some('r') => 13,
        Some(c @ ('"' | '\'' | '\\')) => u32::from(c),
        Some('u') => {
            while chars.next_if_eq(&'u').is_some() {}
            (0..4)
                .try_fold(0, |unit, _| Some(unit * 16 + chars.next()?.to_digit(16)?))
                .ok_or("expected four hexadecimal digits after `\\u`")?
        }
        Some(first @ '0'..='7') => {
            let value = |digit: char| u32::from(digit) - u32::from('0');
            let more = std::iter::from_fn(|| chars.next_if(|c| c.is_digit(8)));
            let more = more.take(if first <= '3' { 2 } else { 1 });
            more.fold(value(first), |unit, digit| unit * 8 + value(digit))
        }
        other => {
            let after = other.map(String::from).unwrap_or_default();
            return Err(format!("`\\{after}` is not an escape; write `\\\\` for a backslash"));
        }
    };
    Ok(unit as u16)
}
