//! Which characters make names and operators.

use forkwise_core::{is_invisible, look_alike};

pub(super) fn starts_word(c: char) -> bool {
    c == '_' || (c.is_alphabetic() && !is_invisible(c))
}

pub(super) fn continues_word(c: char) -> bool {
    if c.is_ascii() {
        return c.is_ascii_alphanumeric() || c == '_' || c == '\'';
    }
    (c.is_alphanumeric() || matches!(c, '\u{300}'..='\u{36F}')) && !is_invisible(c)
}

/// Beyond ASCII, these are the blocks of mathematical and other symbols.
pub(super) fn is_symbol(c: char) -> bool {
    matches!(c, '!' | '#'..='&' | '*' | '+' | '-'..='/' | ':' | '<'..='@' | '\\' | '^' | '|' | '~')
        || matches!(c, '¡'..='©' | '¬' | '®'..='±' | '¶' | '·' | '¿' | '×' | '÷' | '†'..='…')
        || (matches!(c, '\u{2190}'..='\u{2BFF}' | '\u{1F300}'..='\u{1FAFF}')
            && look_alike(c).is_none())
}

/// The length in bytes of the longest start of `text` whose characters are all `wanted`.
pub(super) fn span_of(text: &str, wanted: impl Fn(char) -> bool) -> usize {
    text.find(|c| !wanted(c)).unwrap_or(text.len())
}
