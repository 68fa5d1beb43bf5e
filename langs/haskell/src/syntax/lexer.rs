//! From text to tokens, each with its column, and each opening bracket with its partner.

use std::ops::Range;

use forkwise_core::{Diagnostic, Name, Source};
use logos::Logos;
use rustc_hash::FxHashMap;

use super::characters::{continues_word, starts_word};
use super::directives::{Directives, is_directive};
use super::lexeme::{Lexeme, Spelling};
use super::token::{Kind, Token, Tokens};
use super::{Result, literal};

/// The tokens of `code`, whose bytes lie where those of `source` do.
pub(super) fn tokenize(source: &Source, code: &str) -> Result<Tokens> {
    if u32::try_from(code.len()).is_err() {
        return Err(Diagnostic::at(source.span(0..0), "this file is larger than 4 GiB"));
    }
    let mut lexer = Lexer {
        source,
        code,
        tokens: Tokens { list: Vec::with_capacity(code.len() / 4), ..Tokens::default() },
        names: FxHashMap::default(),
        directives: Directives::default(),
        open: Vec::new(),
        measured: 0,
        column: 1,
        starts_line: true,
    };
    lexer.run()?;
    Ok(lexer.tokens)
}

struct Lexer<'a> {
    source: &'a Source,
    code: &'a str,
    tokens: Tokens,
    /// Spares most names the lock that interning takes.
    names: FxHashMap<&'a str, Name>,
    directives: Directives<'a>,
    /// The places of the brackets that are open.
    open: Vec<usize>,
    /// The byte that is in `column`.
    measured: usize,
    column: u32,
    starts_line: bool,
}

impl<'a> Lexer<'a> {
    fn run(&mut self) -> Result<()> {
        let code = self.code;
        let mut lexemes = Lexeme::lexer(code);
        self.measured = code.len() - code.trim_start_matches('\u{FEFF}').len();
        lexemes.bump(self.measured);
        if lexemes.remainder().starts_with("#!") {
            lexemes.bump(lexemes.remainder().find('\n').unwrap_or(lexemes.remainder().len()));
        }
        while let Some(lexeme) = lexemes.next() {
            let bytes = lexemes.span();
            let end = match lexeme {
                Ok(Lexeme::Newline) => {
                    (self.measured, self.column, self.starts_line) = (bytes.end, 1, true);
                    continue;
                }
                Ok(Lexeme::Spelt(Spelling::LineComment)) => continue,
                Ok(Lexeme::Spelt(Spelling::Name(_))) if self.is_directive_at(bytes.start) => {
                    self.directives.obey(self.source, code, bytes.start)?
                }
                Ok(Lexeme::Spelt(Spelling::Name(skip))) => self.name(bytes.clone(), skip)?,
                Ok(Lexeme::Special(kind)) => self.special(kind, bytes.clone()),
                Ok(Lexeme::Comment(is_closed)) => self.comment(bytes.clone(), is_closed)?,
                Ok(lexeme @ (Lexeme::Number | Lexeme::Char | Lexeme::String)) => {
                    self.literal(lexeme, bytes.start)?
                }
                Ok(Lexeme::Spelt(Spelling::Stray)) | Err(()) => {
                    let stray = code[bytes.start..].chars().next().unwrap_or_default();
                    return Err(Diagnostic::stray(stray, self.source.span(bytes)));
                }
            };
            lexemes.bump(end - bytes.end);
        }
        self.directives.finish()?;
        let end = self.tokens.list.last().map_or(0, |last| last.end as usize);
        self.measured = end;
        self.push(Kind::End, end..end).column = 0;
        let last = self.tokens.list.len() as u32 - 1;
        self.open.iter().for_each(|&open| self.tokens.list[open].link = last);
        Ok(())
    }

    fn is_directive_at(&self, start: usize) -> bool {
        let (before, line) = self.code.split_at(start);
        (before.is_empty() || before.ends_with('\n')) && is_directive(line)
    }

    fn push(&mut self, kind: Kind, bytes: Range<usize>) -> &mut Token {
        for &byte in &self.code.as_bytes()[self.measured..bytes.start] {
            self.column = match byte {
                b'\n' => 1,
                b'\t' => (self.column - 1) / 8 * 8 + 9,
                0x80..0xC0 => self.column,
                _ => self.column + 1,
            };
        }
        self.measured = bytes.start;
        self.tokens.list.push_mut(Token {
            kind,
            qualifier: None,
            name: None,
            start: bytes.start as u32,
            end: bytes.end as u32,
            column: self.column,
            starts_line: std::mem::take(&mut self.starts_line),
            link: 0,
        })
    }

    fn intern(&mut self, text: &'a str) -> Name {
        *self.names.entry(text).or_insert_with(|| Name::new(text))
    }

    fn name(&mut self, bytes: Range<usize>, skip: usize) -> Result<usize> {
        let (whole, end) = (&self.code[bytes.clone()], bytes.end);
        if let Some(kind) = Kind::reserved(whole) {
            self.push(kind, bytes);
            return Ok(end);
        }
        let text = self.expanded(&whole[skip..], bytes.clone())?;
        let kind = match text.chars().next() {
            Some(':') => Kind::ConstructorOperator,
            Some(first) if first.is_uppercase() => Kind::Constructor,
            Some(first) if starts_word(first) => Kind::Variable,
            _ => Kind::VariableOperator,
        };
        let qualifier = skip.checked_sub(1).map(|dot| self.intern(&whole[..dot]));
        let name = self.intern(text);
        let token = self.push(kind, bytes);
        (token.qualifier, token.name) = (qualifier, Some(name));
        Ok(end)
    }

    fn expanded(&self, name: &'a str, bytes: Range<usize>) -> Result<&'a str> {
        let Some(other) = self.directives.definition(name) else { return Ok(name) };
        let is_word = other.starts_with(starts_word) && other.chars().all(continues_word);
        if is_word && Kind::reserved(other).is_none() && self.directives.definition(other).is_none()
        {
            return Ok(other);
        }
        let message =
            format!("the macro `{name}` is not supported, as it stands for more than a name");
        Err(Diagnostic::at(self.source.span(bytes), message).with_help("define it in Haskell"))
    }

    fn special(&mut self, kind: Kind, bytes: Range<usize>) -> usize {
        let place = self.tokens.list.len();
        if kind.opens() {
            self.open.push(place);
        } else if kind.closes()
            && let Some(open) = self.open.pop()
        {
            self.tokens.list[open].link = place as u32;
        }
        self.push(kind, bytes).end as usize
    }

    fn comment(&mut self, bytes: Range<usize>, is_closed: bool) -> Result<usize> {
        if !is_closed {
            let opening = self.source.span(bytes.start..bytes.start + 2);
            return Err(Diagnostic::at(opening, "this comment is never closed")
                .with_help("add `-}`; comments nest, so each `{-` needs its own"));
        }
        let text = &self.code[bytes.clone()];
        if let Some(pragma) = text.strip_prefix("{-#").and_then(|it| it.strip_suffix("#-}")) {
            let mut words = pragma.split([' ', '\t', '\r', '\n', ',']).filter(|it| !it.is_empty());
            if words.next().is_some_and(|word| word.eq_ignore_ascii_case("LANGUAGE")) {
                self.tokens.extensions.extend(words.map(Name::new));
            }
        }
        Ok(bytes.end)
    }

    fn literal(&mut self, lexeme: Lexeme, start: usize) -> Result<usize> {
        let read = match lexeme {
            Lexeme::Number => literal::number,
            Lexeme::Char => literal::character,
            _ => literal::string,
        };
        let (literal, length) = read(&self.code[start..]).map_err(|fault| {
            let span = self.source.span(start + fault.bytes.start..start + fault.bytes.end);
            Diagnostic::at(span, fault.message).with_help(fault.help)
        })?;
        let link = self.tokens.literals.len() as u32;
        self.tokens.literals.push(literal);
        self.push(Kind::Literal, start..start + length).link = link;
        Ok(start + length)
    }
}
