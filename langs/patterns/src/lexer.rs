//! Splits source text into tokens.

use forkwise_core::{Diagnostic, Source, Tokens, is_invisible};
use logos::{Lexer, Logos};
use unicode_ident::{is_xid_continue, is_xid_start};

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub(crate) enum Token {
    #[regex(r"[ \t\r\n\x0C]+")]
    #[token("--", comment)]
    Space,
    #[regex("[0-9]+")] Integer,
    #[regex(r"[a-zA-Z_]|[^\x00-\x7F]", word)] Name,
    Constructor, Underscore, EndOfText,
    Atoms, Def, Query, Let, Rec, And, In, If, Then, Else, Exists, Case, Of, End,
    Not, Throw, Fail, True, False,
    #[token("(")] Open,
    #[token(")")] Close,
    #[token("[")] OpenList,
    #[token("]")] CloseList,
    #[token(",")] Comma,
    #[token(".")] Dot,
    #[token("..")] DotDot,
    #[token("\\")] Backslash,
    #[token("->")] Arrow,
    #[token("=")] Is,
    #[token("|")] Bar,
    #[token("?")] Question,
    #[token("||")] OrElse,
    #[token("&&")] AndAlso,
    #[token("==")] Equal,
    #[token("!=")] NotEqual,
    #[token("<")] Less,
    #[token("<=")] LessOrEqual,
    #[token(">")] Greater,
    #[token(">=")] GreaterOrEqual,
    #[token("::")] Cons,
    #[token("+")] Plus,
    #[token("-")] Minus,
    #[token("*")] Star,
    #[token("/")] Slash,
    #[token("%")] Percent,
}

/// The tokens of `source`.
pub(crate) fn lex(source: &Source) -> Result<Tokens<'_, Token>, Diagnostic> {
    let text = source.text();
    let found = Token::lexer(text).spanned().filter(|(token, _)| *token != Ok(Token::Space));
    let found = found.map(|(token, bytes)| match token {
        Ok(Token::Name) => Ok((classify(&text[bytes.clone()]), bytes)),
        Ok(Token::Integer) if text[bytes.end..].starts_with(continues_word) => {
            let error = Diagnostic::at(source.span(bytes), "a letter follows these digits");
            Err(error.with_help("integers are decimal, and a name starts with a letter"))
        }
        Ok(token) => Ok((token, bytes)),
        Err(()) => Err(stray(source, bytes.start)),
    });
    Tokens::new(source, found, Token::EndOfText)
}

fn comment(lexer: &mut Lexer<Token>) {
    let rest = lexer.remainder();
    lexer.bump(rest.find(['\n', '\r']).unwrap_or(rest.len()));
}

fn word(lexer: &mut Lexer<Token>) -> bool {
    let rest = lexer.remainder();
    lexer.bump(rest.find(|c| !continues_word(c)).unwrap_or(rest.len()));
    lexer.slice().starts_with(|c| c == '_' || is_xid_start(c) && !is_invisible(c))
}

fn continues_word(c: char) -> bool {
    c == '\'' || is_xid_continue(c) && !is_invisible(c)
}

fn classify(word: &str) -> Token {
    match word {
        "_" => Token::Underscore,
        "and" => Token::And,
        "atoms" => Token::Atoms,
        "case" => Token::Case,
        "def" => Token::Def,
        "else" => Token::Else,
        "end" => Token::End,
        "exists" => Token::Exists,
        "fail" => Token::Fail,
        "false" => Token::False,
        "if" => Token::If,
        "in" => Token::In,
        "let" => Token::Let,
        "not" => Token::Not,
        "of" => Token::Of,
        "query" => Token::Query,
        "rec" => Token::Rec,
        "then" => Token::Then,
        "throw" => Token::Throw,
        "true" => Token::True,
        _ if word.starts_with(char::is_uppercase) => Token::Constructor,
        _ => Token::Name,
    }
}

/// The error for the character at `offset`, which starts no token.
fn stray(source: &Source, offset: usize) -> Diagnostic {
    let c = source.text()[offset..].chars().next().unwrap_or_default();
    let error = Diagnostic::stray(c, source.span(offset..offset + c.len_utf8()));
    match (c, spelling(c)) {
        ('"' | '\'' | '“' | '”' | '‘' | '’', _) => {
            error.with_help("there are no strings; use a constructor or an atom")
        }
        ('#', _) => error.with_help("a comment starts with `--`"),
        (_, Some(meant)) => error.with_help(format!("did you mean `{meant}`?")),
        (_, None) => error,
    }
}

/// How this language spells what a paper or another language writes as `c`.
fn spelling(c: char) -> Option<&'static str> {
    Some(match c {
        '→' => "->",
        '…' => "..",
        '≠' => "!=",
        '≤' => "<=",
        '≥' => ">=",
        '×' | '∗' => "*",
        '÷' | '∕' => "/",
        '∣' | '¦' => "|",
        '∧' | '&' => "&&",
        '∨' => "||",
        '¬' | '!' => "not",
        '∷' | ':' => "::",
        _ => return None,
    })
}
