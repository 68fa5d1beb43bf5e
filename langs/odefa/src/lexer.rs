//! Splits source text into tokens. The two languages differ only in their keywords.

use forkwise_core::{Diagnostic, Source, Tokens, is_invisible};
use logos::{Lexer, Logos};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Dialect {
    /// `.odefa`: A-normal form.
    Clauses,
    /// `.natodefa`, and every query.
    Natural,
}

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(skip r"[ \t\r\n\x0C]+")]
#[logos(skip r"#[^\n]*")]
#[rustfmt::skip]
pub(crate) enum Token {
    #[regex("[0-9]+")] Integer,
    #[regex(r"[a-zA-Z_]|[^\x00-\x7F]", word)] Name,
    EndOfText,
    Fun, Input, True, False, And, Or,
    Xor, Int, Any,
    Let, Rec, With, In, If, Then, Else, Not,
    #[token("(")] Open,
    #[token(")")] Close,
    #[token("{")] OpenRecord,
    #[token("}")] CloseRecord,
    #[token(",")] Comma,
    #[token(";")] Semicolon,
    #[token(":")] Colon,
    #[token("?")] Question,
    #[token("~")] Tilde,
    #[token(".")] Dot,
    #[token("->")] Arrow,
    #[token("=")] Is,
    #[token("==")] Equal,
    #[token("<")] Less,
    #[token("<=")] LessOrEqual,
    #[token("+")] Plus,
    #[token("-")] Minus,
    #[token("*")] Star,
    #[token("/")] Slash,
    #[token("%")] Percent,
}

impl Dialect {
    /// That of the file's extension. Without one, only A-normal form starts with `name =`.
    pub(crate) fn of(source: &Source) -> Dialect {
        let start: Vec<_> = Token::lexer(source.text()).take(2).collect();
        match source.name().rsplit_once('.').map(|(_, it)| it.to_lowercase()).as_deref() {
            Some("odefa") => Dialect::Clauses,
            Some("natodefa") => Dialect::Natural,
            _ if start == [Ok(Token::Name), Ok(Token::Is)] => Dialect::Clauses,
            _ => Dialect::Natural,
        }
    }

    fn word(self, word: &str) -> Token {
        match (word, self) {
            ("fun", _) | ("function", Dialect::Natural) => Token::Fun,
            ("input", _) => Token::Input,
            ("true", _) => Token::True,
            ("false", _) => Token::False,
            ("and", _) => Token::And,
            ("or", _) => Token::Or,
            ("xor", Dialect::Clauses) => Token::Xor,
            ("int", Dialect::Clauses) => Token::Int,
            ("any" | "_", Dialect::Clauses) => Token::Any,
            ("let", Dialect::Natural) => Token::Let,
            ("rec", Dialect::Natural) => Token::Rec,
            ("with", Dialect::Natural) => Token::With,
            ("in", Dialect::Natural) => Token::In,
            ("if", Dialect::Natural) => Token::If,
            ("then", Dialect::Natural) => Token::Then,
            ("else", Dialect::Natural) => Token::Else,
            ("not", Dialect::Natural) => Token::Not,
            _ => Token::Name,
        }
    }
}

/// The tokens of `source`.
pub(crate) fn lex(source: &Source, dialect: Dialect) -> Result<Tokens<'_, Token>, Diagnostic> {
    let found = Token::lexer(source.text()).spanned().map(|(token, bytes)| match token {
        Ok(Token::Name) => Ok((dialect.word(&source.text()[bytes.clone()]), bytes)),
        Ok(token) => Ok((token, bytes)),
        Err(()) => Err(stray(source, bytes.start)),
    });
    Tokens::new(source, found, Token::EndOfText)
}

fn word(lexer: &mut Lexer<Token>) -> bool {
    let is_part = |c: char| c == '_' || c.is_alphanumeric() && !is_invisible(c);
    let rest = lexer.remainder();
    lexer.bump(rest.find(|c| !is_part(c)).unwrap_or(rest.len()));
    lexer.slice().starts_with(is_part)
}

/// The error for the character at `offset`, which starts no token.
fn stray(source: &Source, offset: usize) -> Diagnostic {
    let c = source.text()[offset..].chars().next().unwrap_or_default();
    let error = Diagnostic::stray(c, source.span(offset..offset + c.len_utf8()));
    match c {
        '>' => error.with_help("the comparisons are `<`, `<=` and `==`"),
        '!' => error.with_help("write `not (a == b)`"),
        '&' | '|' => error.with_help("write `and` or `or`"),
        '\'' => error.with_help("a name has only letters, digits and `_`"),
        _ => error,
    }
}
