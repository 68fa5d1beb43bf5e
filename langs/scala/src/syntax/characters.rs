//! Which characters make names and operators.

use forkwise_core::{is_invisible, look_alike};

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
