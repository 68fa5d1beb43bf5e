//! Which characters make names and operators, and what to say of the rest.

use forkwise_core::{Diagnostic, Span};

pub(super) fn starts_word(c: char) -> bool {
    c == '_' || c == '$' || (unicode_ident::is_xid_start(c) && !is_invisible(c))
}

pub(super) fn continues_word(c: char) -> bool {
    c == '$' || (unicode_ident::is_xid_continue(c) && !is_invisible(c))
}

/// Beyond ASCII, these are the blocks of mathematical and other symbols.
pub(super) fn is_operator(c: char) -> bool {
    matches!(c, '!' | '#' | '%' | '&' | '*' | '+' | '-' | '/' | ':' | '<'..='@' | '\\' | '^')
        || matches!(c, '|' | '~' | '¦' | '©' | '¬' | '®' | '°' | '±' | '×' | '÷')
        || (matches!(c, '\u{2190}'..='\u{2BFF}' | '\u{1F300}'..='\u{1FAFF}')
            && look_alike(c).is_none())
}

fn is_invisible(c: char) -> bool {
    c.is_control()
        || c.is_whitespace()
        || matches!(c, '\u{AD}' | '\u{34F}' | '\u{115F}' | '\u{1160}' | '\u{180E}' | '\u{3164}')
        || matches!(c, '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}'..='\u{206F}')
        || matches!(c, '\u{FE00}'..='\u{FE0F}' | '\u{FEFF}' | '\u{FFA0}')
}

/// The ASCII character that a word processor or an input method has replaced by `c`.
fn look_alike(c: char) -> Option<char> {
    match c {
        '\u{2018}' | '\u{2019}' | '\u{2032}' | '\u{B4}' => Some('\''),
        '\u{201C}'..='\u{201E}' | '\u{2033}' => Some('"'),
        '\u{2010}'..='\u{2015}' | '\u{2212}' => Some('-'),
        '\u{2217}' => Some('*'),
        '\u{2044}' | '\u{2215}' => Some('/'),
        '\u{2236}' => Some(':'),
        '\u{37E}' => Some(';'),
        '\u{3002}' => Some('.'),
        '\u{FF01}'..='\u{FF5E}' => char::from_u32(u32::from(c) - 0xFEE0),
        _ => None,
    }
}

/// The error for a character that starts no token.
pub(super) fn stray(c: char, span: Span) -> Diagnostic {
    let code = u32::from(c);
    if is_invisible(c) {
        let help = if c.is_whitespace() { "replace it with a plain space" } else { "delete it" };
        return Diagnostic::at(span, format!("unexpected invisible character U+{code:04X}"))
            .with_help(help);
    }
    let error = Diagnostic::at(span, format!("unexpected character `{c}` (U+{code:04X})"));
    match look_alike(c) {
        Some(plain) => error.with_help(format!("it looks like `{plain}`; type that instead")),
        None => error,
    }
}
