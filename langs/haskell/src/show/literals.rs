//! Characters and strings, escaped as `show` does.

use forkwise_core::Term;

use crate::ir::TAGS;

const CONTROLS: [&str; 32] = [
    "NUL", "SOH", "STX", "ETX", "EOT", "ENQ", "ACK", "a", "b", "t", "n", "v", "f", "r", "SO", "SI",
    "DLE", "DC1", "DC2", "DC3", "DC4", "NAK", "SYN", "ETB", "CAN", "EM", "SUB", "ESC", "FS", "GS",
    "RS", "US",
];

pub(super) fn code(term: &Term) -> Option<u32> {
    let Term::Int(n) = term else { return None };
    n.to_i64()?.try_into().ok()
}

/// The character whose code is `term`. Rust has none for half of a surrogate pair.
pub(crate) fn character(term: &Term) -> Option<char> {
    Some(char::from_u32(code(term)?).unwrap_or(char::REPLACEMENT_CHARACTER))
}

/// The elements of a list, and what follows the last.
pub(super) fn elements(mut list: &Term) -> (Vec<&Term>, &Term) {
    let mut elements = Vec::new();
    while let (Term::Data(name, _), [first, rest]) = (list, list.fields())
        && *name == TAGS.cons
    {
        elements.push(first);
        list = rest;
    }
    (elements, list)
}

pub(super) fn is_nil(term: &Term) -> bool {
    matches!(term, Term::Data(name, _) if *name == TAGS.nil)
}

/// The text of an error, as far as it could be evaluated.
pub(crate) fn message(list: &Term) -> String {
    let (codes, end) = elements(list);
    let text: String = codes.iter().map_while(|it| character(it)).collect();
    if is_nil(end) && text.chars().count() == codes.len() { text } else { text + "..." }
}

/// The literal for `codes`, between two of `quote`.
pub(crate) fn quoted(codes: impl IntoIterator<Item = u32>, quote: char) -> String {
    let (mut text, mut last) = (String::from(quote), 0);
    for code in codes {
        let plain = char::from_u32(code).filter(|it| (' '..='~').contains(it));
        // The escape before it must not run on into it.
        if plain.is_some_and(|it| last > 127 && it.is_ascii_digit() || last == 14 && it == 'H') {
            text += "\\&";
        }
        match plain {
            Some(it) if it == quote || it == '\\' => text.extend(['\\', it]),
            Some(it) => text.push(it),
            None if code == 127 => text += "\\DEL",
            None if code > 127 => text += &format!("\\{code}"),
            None => text += &format!("\\{}", CONTROLS[code as usize]),
        }
        last = code;
    }
    text.push(quote);
    text
}

#[cfg(test)]
mod tests {
    #[test]
    fn escapes_do_not_run_on() {
        let codes = "\u{e9}1\u{e}H\n\"'\u{7f}".chars().map(u32::from);
        assert_eq!(super::quoted(codes, '"'), r#""\233\&1\SO\&H\n\"'\DEL""#);
    }
}
