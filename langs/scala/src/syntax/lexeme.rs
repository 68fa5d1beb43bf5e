//! Cuts text into lexemes, with no regard for what came before.

use logos::Logos;

use super::characters::{continues_word, is_operator, starts_word};
use super::token::Kind;

pub(super) type Scanner<'s> = logos::Lexer<'s, Lexeme>;

/// Why no lexeme starts here.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Fault {
    /// A character that starts nothing.
    #[default]
    Stray,
    /// Something that was opened and not closed, as a message.
    Open(&'static str),
}

pub(super) const OPEN_STRING: &str = "this string has no closing quote";

#[derive(Clone, Copy, Debug, PartialEq, Logos)]
#[logos(error = Fault)]
#[logos(skip r"[ \t\x0C]+")]
pub(super) enum Lexeme {
    /// A line break with the indentation after it.
    #[regex(r"(\r\n?|\n)[ \t]*")]
    LineBreak,
    #[token("//", line_comment)]
    #[token("/*", block_comment)]
    Comment,
    /// A name or a reserved word: [`Kind::Word`] or [`Kind::Operator`] by its first character.
    #[regex(r"[a-zA-Z_$][a-zA-Z0-9_$]*", after_ascii_word)]
    #[regex(r"[!#%&*+\-/:<=>?@\\^|~]", operator)]
    #[regex(r"[^\x00-\x7F]", beyond_ascii)]
    Name(Kind),
    #[regex(r"\.?[0-9]", number)]
    #[token("\"", string)]
    #[token("'", apostrophe)]
    #[token("`", backquoted)]
    #[token("(", |_| Kind::OpenParen)]
    #[token(")", |_| Kind::CloseParen)]
    #[token("[", |_| Kind::OpenBracket)]
    #[token("]", |_| Kind::CloseBracket)]
    #[token("{", |_| Kind::OpenBrace)]
    #[token("}", |_| Kind::CloseBrace)]
    #[token(",", |_| Kind::Comma)]
    #[token(";", |_| Kind::Semicolon)]
    #[token(".", |_| Kind::Dot)]
    Other(Kind),
}

/// The length of the longest start of `text` whose characters all pass `test`.
pub(super) fn run(text: &str, test: impl Fn(char) -> bool) -> usize {
    text.find(|c| !test(c)).unwrap_or(text.len())
}

pub(super) fn line_comment(scanner: &mut Scanner) {
    let rest = scanner.remainder();
    scanner.bump(rest.bytes().position(|b| b == b'\n' || b == b'\r').unwrap_or(rest.len()));
}

fn block_comment(scanner: &mut Scanner) -> Result<(), Fault> {
    let rest = scanner.remainder().as_bytes();
    let (mut at, mut depth) = (0, 1usize);
    while depth > 0 {
        match rest[at..] {
            [b'*', b'/', ..] => (at, depth) = (at + 2, depth - 1),
            [b'/', b'*', ..] => (at, depth) = (at + 2, depth + 1),
            [_, ..] => at += 1,
            [] => return Err(Fault::Open("this comment has no closing `*/`")),
        }
    }
    scanner.bump(at);
    Ok(())
}

fn word(scanner: &mut Scanner) -> Kind {
    scanner.bump(run(scanner.remainder(), continues_word));
    after_ascii_word(scanner)
}

/// Takes what may still belong to a word: letters of other scripts, and an operator after `_`.
fn after_ascii_word(scanner: &mut Scanner) -> Kind {
    let rest = scanner.remainder();
    if rest.bytes().next().is_some_and(|b| !b.is_ascii()) {
        scanner.bump(run(rest, continues_word));
    }
    if scanner.slice().len() > 1 && scanner.slice().ends_with('_') {
        operator(scanner);
    }
    Kind::Word
}

fn operator(scanner: &mut Scanner) -> Kind {
    let rest = scanner.remainder();
    let ends = |&(at, c): &(usize, char)| {
        !is_operator(c) || (c == '/' && rest[at + 1..].starts_with(['/', '*']))
    };
    scanner.bump(rest.char_indices().find(ends).map_or(rest.len(), |(at, _)| at));
    Kind::Operator
}

fn beyond_ascii(scanner: &mut Scanner) -> Result<Kind, Fault> {
    if scanner.slice().starts_with(starts_word) {
        Ok(word(scanner))
    } else if scanner.slice().starts_with(is_operator) {
        Ok(operator(scanner))
    } else {
        Err(Fault::Stray)
    }
}

fn number(scanner: &mut Scanner) -> Kind {
    let digits = |scanner: &mut Scanner, radix| {
        scanner.bump(run(scanner.remainder(), |c| c.is_digit(radix) || c == '_'));
    };
    let mut kind = if scanner.slice().starts_with('.') { Kind::Decimal } else { Kind::Integer };
    if scanner.slice() == "0" && scanner.remainder().starts_with(['x', 'X', 'b', 'B']) {
        scanner.bump(1);
        digits(scanner, 16);
    } else {
        digits(scanner, 10);
        if let (Kind::Integer, [b'.', b'0'..=b'9', ..]) = (kind, scanner.remainder().as_bytes()) {
            scanner.bump(1);
            digits(scanner, 10);
            kind = Kind::Decimal;
        }
        if let [b'e' | b'E', b'0'..=b'9', ..] | [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] =
            scanner.remainder().as_bytes()
        {
            scanner.bump(2);
            digits(scanner, 10);
            kind = Kind::Decimal;
        }
        if scanner.remainder().starts_with(['f', 'F', 'd', 'D']) {
            scanner.bump(1);
            kind = Kind::Decimal;
        }
    }
    if kind == Kind::Integer && scanner.remainder().starts_with(['l', 'L']) {
        scanner.bump(1);
    }
    kind
}

/// The length of `text` up to and with the first `quote` that has no backslash, on this line.
fn through_quote(text: &str, quote: u8) -> Option<usize> {
    let mut escaped = false;
    let mut line = text.bytes().take_while(|&b| b != b'\n' && b != b'\r');
    let closes = |b| {
        let closes = b == quote && !escaped;
        escaped = b == b'\\' && !escaped;
        closes
    };
    line.position(closes).map(|at| at + 1)
}

fn string(scanner: &mut Scanner) -> Result<Kind, Fault> {
    let rest = scanner.remainder();
    let length = match rest.strip_prefix("\"\"") {
        Some(body) => body.find("\"\"\"").map(|at| 2 + at + run(&body[at..], |c| c == '"')),
        None => through_quote(rest, b'"'),
    };
    scanner.bump(length.ok_or(Fault::Open(OPEN_STRING))?);
    Ok(Kind::String)
}

fn apostrophe(scanner: &mut Scanner) -> Result<Kind, Fault> {
    let open = Fault::Open("a character literal is one character between single quotes");
    let rest = scanner.remainder();
    let mut chars = rest.chars();
    match (chars.next().ok_or(open)?, chars.next()) {
        ('\\', _) => scanner.bump(through_quote(rest, b'\'').ok_or(open)?),
        ('\n' | '\r', _) => return Err(open),
        (c, Some('\'')) => scanner.bump(c.len_utf8() + 1),
        ('{' | '[', _) => return Ok(Kind::Quote),
        (c, _) if starts_word(c) || is_operator(c) => {
            let _ = if starts_word(c) { word(scanner) } else { operator(scanner) };
            let closed = scanner.remainder().starts_with('\'');
            return if closed { Err(open) } else { Ok(Kind::Symbol) };
        }
        _ => return Err(open),
    }
    Ok(Kind::Char)
}

fn backquoted(scanner: &mut Scanner) -> Result<Kind, Fault> {
    let rest = scanner.remainder();
    let length = run(rest, |c| !matches!(c, '`' | '\n' | '\r'));
    if length == 0 || !rest[length..].starts_with('`') {
        return Err(Fault::Open("expected a name and a closing backquote after this backquote"));
    }
    scanner.bump(length + 1);
    Ok(Kind::Backquoted)
}

/// The length of the XML element that `text` starts with, found by counting its tags.
pub(super) fn xml_element(text: &str) -> Option<usize> {
    let (mut at, mut depth) = (0, 0usize);
    loop {
        let tag = &text[at..];
        let length = if tag.starts_with("<!--") {
            tag.find("-->")? + 3
        } else if tag.starts_with("<![CDATA[") {
            tag.find("]]>")? + 3
        } else if tag[1..].starts_with(|c| c == '/' || starts_word(c)) {
            let length = xml_tag(tag)?;
            if tag.starts_with("</") {
                depth = depth.checked_sub(1)?;
            } else if !tag[..length].ends_with("/>") {
                depth += 1;
            }
            length
        } else {
            1
        };
        at += length;
        if depth == 0 {
            return Some(at);
        }
        at += text[at..].find('<')?;
    }
}

/// The length of a tag, whose attributes may hide a `>` in quotes or braces.
fn xml_tag(text: &str) -> Option<usize> {
    let (mut quoted, mut braces) = (false, 0usize);
    let closes = |b| {
        match b {
            b'"' => quoted = !quoted,
            b'{' if !quoted => braces += 1,
            b'}' if !quoted => braces = braces.saturating_sub(1),
            _ => {}
        }
        b == b'>' && !quoted && braces == 0
    };
    text.bytes().position(closes).map(|at| at + 1)
}
