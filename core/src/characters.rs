//! Characters that mislead the eye, and what a lexer says of them.

use crate::diagnostic::Diagnostic;
use crate::source::Span;

/// Whether `c` shows as a space or as nothing. No name should hold one.
pub fn is_invisible(c: char) -> bool {
    c.is_control()
        || c.is_whitespace()
        || matches!(c, '\u{AD}' | '\u{34F}' | '\u{115F}' | '\u{1160}' | '\u{180E}' | '\u{3164}')
        || matches!(c, '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}'..='\u{206F}')
        || matches!(c, '\u{FE00}'..='\u{FE0F}' | '\u{FEFF}' | '\u{FFA0}')
}

/// The ASCII character that a word processor or an input method has replaced by `c`.
pub fn look_alike(c: char) -> Option<char> {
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

impl Diagnostic {
    /// The error for a character that starts no token.
    pub fn stray(c: char, span: Span) -> Diagnostic {
        let code = u32::from(c);
        if is_invisible(c) {
            let help =
                if c.is_whitespace() { "replace it with a plain space" } else { "delete it" };
            return Diagnostic::at(span, format!("unexpected invisible character U+{code:04X}"))
                .with_help(help);
        }
        let error = Diagnostic::at(span, format!("unexpected character `{c}` (U+{code:04X})"));
        match look_alike(c) {
            Some(plain) => error.with_help(format!("it looks like `{plain}`; type that instead")),
            None => error,
        }
    }
}
