//! Characters that mislead the eye, and what errors say of them.

/// Whether `c` shows as a space or as nothing. No name should hold one.
pub fn is_invisible(c: char) -> bool {
    c.is_control()
        || c.is_whitespace()
        || matches!(c, '\u{AD}' | '\u{34F}' | '\u{61C}' | '\u{115F}' | '\u{1160}' | '\u{180E}')
        || matches!(c, '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}'..='\u{206F}')
        || matches!(c, '\u{3164}' | '\u{FE00}'..='\u{FE0F}' | '\u{FEFF}' | '\u{FFA0}')
        || matches!(c, '\u{E0000}'..='\u{E0FFF}')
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

/// `text` with each character beyond ASCII as it appears: the letter of another script as the Latin
/// one that it resembles, a ligature as its letters, and an invisible character as nothing.
pub(crate) fn appearance(text: &str) -> String {
    let mut seen = String::with_capacity(text.len());
    for c in text.chars() {
        match look_alike(c) {
            _ if c.is_ascii() => seen.push(c),
            Some(plain) => seen.push(plain),
            None if is_invisible(c) => {}
            None => seen.extend(unicode_security::skeleton(c.encode_utf8(&mut [0; 4]))),
        }
    }
    seen
}

/// The first character beyond ASCII of the first word of `text` that only appears to be ASCII.
pub(crate) fn disguised_letter(text: &str) -> Option<char> {
    let words = text.split(|c| !is_in_word(c)).filter(|word| !word.is_ascii());
    words.filter(|word| appearance(word).is_ascii()).flat_map(str::chars).find(|c| !c.is_ascii())
}

/// The misleading character that an error at `offset` of `text` may be due to: the one there, or one
/// in the word there.
pub(crate) fn misleading_at(text: &str, offset: usize) -> Option<char> {
    let (before, after) = text.split_at_checked(offset)?;
    let start = before.trim_end_matches(is_in_word).len();
    let end = text.len() - after.trim_start_matches(is_in_word).len();
    let misleads = |c: &char| !c.is_ascii() && (is_invisible(*c) || look_alike(*c).is_some());
    after.chars().next().filter(misleads).or_else(|| disguised_letter(&text[start..end]))
}

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || (!c.is_ascii() && !c.is_whitespace() && is_invisible(c))
}

/// What to tell of a misleading character.
pub(crate) fn unmask(c: char) -> String {
    let code = u32::from(c);
    if is_invisible(c) {
        return format!("there is an invisible character U+{code:04X} here");
    }
    format!("`{c}` (U+{code:04X}) only looks like `{}`", appearance(&c.to_string()))
}
