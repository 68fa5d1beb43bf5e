//! The pieces that text falls into.

use logos::{Lexer, Logos};

use super::characters::{continues_word, is_symbol, span_of, starts_word};
use super::token::Kind;

#[derive(Clone, Copy, Debug, Logos, PartialEq)]
#[logos(skip r"[ \t\r\x0B\x0C\u{A0}]+")]
pub(super) enum Lexeme {
    #[token("\n")]
    Newline,
    #[token("(", |_| Kind::OpenParen)]
    #[token(")", |_| Kind::CloseParen)]
    #[token("[", |_| Kind::OpenBracket)]
    #[token("]", |_| Kind::CloseBracket)]
    #[token("{", |_| Kind::OpenBrace)]
    #[token("}", |_| Kind::CloseBrace)]
    #[token(",", |_| Kind::Comma)]
    #[token(";", |_| Kind::Semicolon)]
    #[token("`", |_| Kind::Backquote)]
    Special(Kind),
    /// Whether it is closed.
    #[token("{-", block_comment)]
    Comment(bool),
    /// The first digit. The literal reads the rest, as for the two below.
    #[regex("[0-9]")]
    Number,
    #[token("'")]
    Char,
    #[token("\"")]
    String,
    #[regex(r"[a-zA-Z_!#$%&*+./<=>?@\\^|~:\-]", spelt)]
    #[regex(r"[^\x00-\x7F\u{A0}]", spelt)]
    Spelt(Spelling),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Spelling {
    /// A word or an operator that starts this many bytes in, after any qualifier.
    Name(usize),
    LineComment,
    Stray,
}

fn block_comment(lexer: &mut Lexer<Lexeme>) -> bool {
    let rest = lexer.remainder().as_bytes();
    let (mut depth, mut at) = (1_usize, 0);
    while depth > 0 && at < rest.len() {
        match &rest[at..] {
            [b'{', b'-', ..] => (depth, at) = (depth + 1, at + 2),
            [b'-', b'}', ..] => (depth, at) = (depth - 1, at + 2),
            _ => at += 1,
        }
    }
    lexer.bump(at);
    depth == 0
}

fn spelt(lexer: &mut Lexer<Lexeme>) -> Spelling {
    let text = &lexer.source()[lexer.span().start..];
    let mut start = 0;
    let mut end = name_length(text);
    if end == 0 {
        return Spelling::Stray;
    }
    if end >= 2 && text[..end].bytes().all(|byte| byte == b'-') {
        lexer.bump(span_of(lexer.remainder(), |c| c != '\n'));
        return Spelling::LineComment;
    }
    while text[start..].starts_with(char::is_uppercase) && text[end..].starts_with('.') {
        let length = name_length(&text[end + 1..]);
        if length == 0 {
            break;
        }
        (start, end) = (end + 1, end + 1 + length);
    }
    lexer.bump(end - lexer.slice().len());
    Spelling::Name(start)
}

fn name_length(text: &str) -> usize {
    if text.starts_with(starts_word) {
        span_of(text, continues_word)
    } else {
        span_of(text, is_symbol)
    }
}
