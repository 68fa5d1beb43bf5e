//! Numbers, characters and strings. Each reader takes the text from the literal's first byte on,
//! and gives the literal and its length.

use std::ops::Range;

use forkwise_core::{Int, IntOp, Width};

use super::ast::{Fractional, Literal};
use super::characters::span_of;

/// What is wrong with a literal, at bytes counted from its start.
pub(super) struct Fault {
    pub(super) bytes: Range<usize>,
    pub(super) message: &'static str,
    pub(super) help: &'static str,
}

type Read<T> = Result<(T, usize), Fault>;

const MOST_DIGITS: usize = 100_000;

const CONTROL_NAMES: [&str; 33] = [
    "NUL", "SOH", "STX", "ETX", "EOT", "ENQ", "ACK", "BEL", "BS", "HT", "LF", "VT", "FF", "CR",
    "SO", "SI", "DLE", "DC1", "DC2", "DC3", "DC4", "NAK", "SYN", "ETB", "CAN", "EM", "SUB", "ESC",
    "FS", "GS", "RS", "US", "SP",
];

/// The length of the digits at the start of `text`, with the underscores between them.
fn digits(text: &str, radix: u32) -> usize {
    if !text.starts_with(|c: char| c.is_digit(radix)) {
        return 0;
    }
    text[..span_of(text, |c| c.is_digit(radix) || c == '_')].trim_end_matches('_').len()
}

pub(super) fn number(text: &str) -> Read<Literal> {
    let too_large = |length| Fault {
        bytes: 0..length,
        message: "this number has more than 100,000 digits",
        help: "compute it with `^`",
    };
    let radix = match text.as_bytes() {
        [b'0', b'x' | b'X', ..] => 16,
        [b'0', b'o' | b'O', ..] => 8,
        [b'0', b'b' | b'B', ..] => 2,
        _ => 10,
    };
    if radix != 10 && digits(&text[2..], radix) > 0 {
        let end = 2 + digits(&text[2..], radix);
        let value = integer(&text[2..end], radix).ok_or_else(|| too_large(end))?;
        return Ok((Literal::Integer(value), end));
    }
    let point = digits(text, 10);
    let decimals = text[point..].strip_prefix('.').map_or(0, |rest| digits(rest, 10));
    let mantissa = if decimals > 0 { point + 1 + decimals } else { point };
    let mut end = mantissa;
    if let Some(signed) = text[mantissa..].strip_prefix(['e', 'E']) {
        let unsigned = signed.strip_prefix(['+', '-']).unwrap_or(signed);
        if digits(unsigned, 10) > 0 {
            end = text.len() - unsigned.len() + digits(unsigned, 10);
        }
    }
    let value = integer(&text[..mantissa], 10).ok_or_else(|| too_large(end))?;
    if end == point {
        return Ok((Literal::Integer(value), end));
    }
    let plain = |bytes: Range<usize>| text[bytes].replace('_', "");
    let written = if end > mantissa { plain(mantissa + 1..end).parse().ok() } else { Some(0) };
    let shift = text[point..mantissa].bytes().filter(u8::is_ascii_digit).count() as i32;
    let exponent = written
        .and_then(|written: i32| written.checked_sub(shift))
        .filter(|exponent| exponent.unsigned_abs() as usize <= MOST_DIGITS)
        .ok_or_else(|| too_large(end))?;
    let double = plain(0..end).parse().map_err(|_| too_large(end))?;
    Ok((Literal::Fractional(Fractional { digits: value, exponent, double }), end))
}

/// The number that the digits of `text` spell, whatever is between them.
fn integer(text: &str, radix: u32) -> Option<Int> {
    if let Ok(small) = i64::from_str_radix(text, radix) {
        return Some(small.into());
    }
    if text.len() > MOST_DIGITS {
        return None;
    }
    let digits: Vec<u32> = text.chars().filter_map(|c| c.to_digit(radix)).collect();
    digits.chunks(15).try_fold(Int::from(0), |high, chunk| {
        let low = chunk.iter().fold(0, |low, &digit| low * u64::from(radix) + u64::from(digit));
        let scale = u64::from(radix).pow(chunk.len() as u32);
        let high = IntOp::Mul.apply(Width::Unbounded, &high, &scale.into()).ok()?;
        IntOp::Add.apply(Width::Unbounded, &high, &low.into()).ok()
    })
}

pub(super) fn character(text: &str) -> Read<Literal> {
    let fault = |end| Fault {
        bytes: 0..end,
        message: "single quotes must hold exactly one character",
        help: "a string takes double quotes, and a function used as an operator takes backquotes",
    };
    let (code, end) = match text[1..].chars().next() {
        Some('\\') => escape(text, 1)?,
        Some('\'' | '\n') | None => return Err(fault(1)),
        Some(c) => (c.into(), 1 + c.len_utf8()),
    };
    if text[end..].starts_with('\'') { Ok((Literal::Char(code), end + 1)) } else { Err(fault(end)) }
}

pub(super) fn string(text: &str) -> Read<Literal> {
    let mut codes = Vec::new();
    let mut at = 1;
    loop {
        let mut rest = text[at..].chars();
        match (rest.next(), rest.next()) {
            (Some('"'), _) => return Ok((Literal::String(codes.into()), at + 1)),
            (Some('\n') | None, _) => {
                return Err(Fault {
                    bytes: 0..at,
                    message: "this string is never closed",
                    help: "add `\"`, or end this line and start the next with `\\`",
                });
            }
            (Some('\\'), Some('&')) => at += 2,
            (Some('\\'), Some(next)) if next.is_whitespace() => {
                let end = at + 1 + span_of(&text[at + 1..], char::is_whitespace);
                if !text[end..].starts_with('\\') {
                    return Err(Fault {
                        bytes: at..at + 1,
                        message: "this gap in a string is never closed",
                        help: "write `\\` where the string goes on, or `\\\\` for a backslash",
                    });
                }
                at = end + 1;
            }
            (Some('\\'), _) => {
                let (code, end) = escape(text, at)?;
                codes.push(code);
                at = end;
            }
            (Some(c), _) => {
                codes.push(c.into());
                at += c.len_utf8();
            }
        }
    }
}

/// The character for the escape whose backslash is at `start`, and where the escape ends.
fn escape(text: &str, start: usize) -> Read<u32> {
    let rest = &text[start + 1..];
    let numeric = |skip: usize, radix: u32| {
        let length = skip + span_of(&rest[skip..], |c| c.is_digit(radix));
        let code = u32::from_str_radix(&rest[skip..length], radix).ok();
        code.filter(|&code| code <= char::MAX.into()).map(|code| (code, length))
    };
    let found = match rest.as_bytes() {
        [b'a', ..] => Some((7, 1)),
        [b'b', ..] => Some((8, 1)),
        [b't', ..] => Some((9, 1)),
        [b'n', ..] => Some((10, 1)),
        [b'v', ..] => Some((11, 1)),
        [b'f', ..] => Some((12, 1)),
        [b'r', ..] => Some((13, 1)),
        [same @ (b'\\' | b'"' | b'\''), ..] => Some((u32::from(*same), 1)),
        [b'^', control @ b'@'..=b'_', ..] => Some((u32::from(control - b'@'), 2)),
        [b'0'..=b'9', ..] => numeric(0, 10),
        [b'x' | b'X', ..] => numeric(1, 16),
        [b'o' | b'O', ..] => numeric(1, 8),
        [b'D', b'E', b'L', ..] => Some((127, 3)),
        // `SOH` comes before `SO`, so the longer is found.
        _ => (0..)
            .zip(CONTROL_NAMES)
            .find(|(_, name)| rest.starts_with(name))
            .map(|(code, name)| (code, name.len())),
    };
    found.map(|(code, length)| (code, start + 1 + length)).ok_or(Fault {
        bytes: start..start + 1 + rest.chars().next().map_or(0, char::len_utf8),
        message: "this escape stands for no character",
        help: "write `\\\\` for a backslash; the greatest character is `\\1114111`",
    })
}
