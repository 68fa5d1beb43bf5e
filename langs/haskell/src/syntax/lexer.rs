//! From text to tokens, each with its column, and each opening bracket with its partner.

use std::ops::Range;
use std::path::{Component, Path, PathBuf};

use forkwise_core::{Diagnostic, Name, Source, Span, recurse};
use logos::Logos;
use rustc_hash::FxHashMap;

use super::characters::{span_of, starts_word};
use super::directives::{Action, Directives, is_directive};
use super::lexeme::{Lexeme, Spelling};
use super::macros::{Macro, Macros};
use super::token::{Kind, Token, Tokens};
use super::{Result, literal};

/// Extensions that change what ordinary code means, so that they cannot be passed over.
const REFUSED: [&str; 4] =
    ["RebindableSyntax", "NegativeLiterals", "LexicalNegation", "ApplicativeDo"];

/// How many `#include`s one file may lead to.
const MAX_INCLUDES: usize = 200;

/// The tokens of `code`, whose bytes lie where those of `source` do. It may include any of `others`.
pub(super) fn tokenize(source: &Source, code: &str, others: &[Source]) -> Result<Tokens> {
    let mut lexer = Lexer::new(source, code, Some(others));
    lexer.file()?;
    lexer.directives.finish()?;
    lexer.expand()?;
    let last = lexer.tokens.list.iter().rfind(|it| source.owns(it.span));
    let end = last.map_or(0, |it| it.span.bytes().end);
    lexer.measured = end;
    lexer.push(Kind::End, end..end).column = 0;
    link_brackets(&mut lexer.tokens.list);
    Ok(lexer.tokens)
}

/// The tokens of `code` up to its first mistake, and the paths that it includes.
pub(super) fn skim(source: &Source, code: &str) -> (Vec<Token>, Vec<String>) {
    let mut lexer = Lexer::new(source, code, None);
    lexer.file().ok();
    (lexer.tokens.list, lexer.paths)
}

fn link_brackets(tokens: &mut [Token]) {
    let (mut open, last) = (Vec::new(), tokens.len() - 1);
    for place in 0..tokens.len() {
        if tokens[place].kind.opens() {
            tokens[place].link = last as u32;
            open.push(place);
        } else if tokens[place].kind.closes()
            && let Some(open) = open.pop()
        {
            tokens[open].link = place as u32;
        }
    }
}

/// `path`, without going down only to come up again.
fn normal(path: &Path) -> PathBuf {
    let mut parts = Vec::new();
    for part in path.components() {
        match (part, parts.last()) {
            (Component::CurDir, _) => {}
            (Component::ParentDir, Some(Component::Normal(_))) => _ = parts.pop(),
            _ => parts.push(part),
        }
    }
    parts.into_iter().collect()
}

struct Lexer<'a> {
    source: &'a Source,
    code: &'a str,
    /// What may be included. Without it an `#include` is only noted.
    others: Option<&'a [Source]>,
    /// What the `#include`s have named.
    paths: Vec<String>,
    tokens: Tokens,
    /// Spares most names the lock that interning takes.
    names: FxHashMap<&'a str, Name>,
    directives: Directives<'a>,
    macros: Macros,
    /// How many tokens have had their macros expanded.
    expanded: usize,
    /// Whether a word or a number may end in `#`.
    has_hashes: bool,
    /// The byte that is in `column`.
    measured: usize,
    column: u32,
    starts_line: bool,
}

impl<'a> Lexer<'a> {
    fn new(source: &'a Source, code: &'a str, others: Option<&'a [Source]>) -> Lexer<'a> {
        Lexer {
            source,
            code,
            others,
            paths: Vec::new(),
            tokens: Tokens { list: Vec::with_capacity(code.len() / 4), ..Tokens::default() },
            names: FxHashMap::default(),
            directives: Directives::default(),
            macros: Macros::default(),
            expanded: 0,
            has_hashes: false,
            measured: 0,
            column: 1,
            starts_line: true,
        }
    }

    fn file(&mut self) -> Result<()> {
        if u32::try_from(self.code.len()).is_err() {
            return Err(Diagnostic::at(self.source.span(0..0), "this file is larger than 4 GiB"));
        }
        let text = self.code.trim_start_matches('\u{FEFF}');
        let skipped = if text.starts_with("#!") { span_of(text, |c| c != '\n') } else { 0 };
        (self.column, self.starts_line) = (1, true);
        self.run(self.code.len() - text.len() + skipped..self.code.len())
    }

    fn run(&mut self, bytes: Range<usize>) -> Result<()> {
        let code = &self.code[..bytes.end];
        let mut lexemes = Lexeme::lexer(code);
        self.measured = bytes.start;
        lexemes.bump(bytes.start);
        while let Some(lexeme) = lexemes.next() {
            let bytes = lexemes.span();
            let end = match lexeme {
                Ok(Lexeme::Newline) => {
                    (self.measured, self.column, self.starts_line) = (bytes.end, 1, true);
                    continue;
                }
                Ok(Lexeme::Spelt(Spelling::LineComment)) => continue,
                Ok(Lexeme::Spelt(Spelling::Name(_))) if self.is_directive_at(bytes.start) => {
                    let (end, action) = self.directives.obey(self.source, code, bytes.start)?;
                    action.map_or(Ok(()), |it| self.act(it))?;
                    self.measured = end;
                    end
                }
                Ok(Lexeme::Spelt(Spelling::Name(skip))) => self.name(bytes.clone(), skip),
                Ok(Lexeme::Special(kind)) => self.push(kind, bytes.clone()).span.bytes().end,
                Ok(Lexeme::Comment(is_closed)) => self.comment(bytes.clone(), is_closed)?,
                Ok(lexeme @ (Lexeme::Number | Lexeme::Char | Lexeme::String)) => {
                    self.literal(lexeme, bytes.start)?
                }
                Ok(Lexeme::Spelt(Spelling::Stray)) | Err(()) => {
                    let stray = code[bytes.start..].chars().next().unwrap_or_default();
                    return Err(Diagnostic::stray(stray, self.source.span(bytes)));
                }
            };
            lexemes.bump(end.min(code.len()) - bytes.end);
        }
        Ok(())
    }

    /// Expands the macros in the tokens since the last directive.
    fn expand(&mut self) -> Result<()> {
        if !self.macros.defined.is_empty() {
            let pending = self.tokens.list.split_off(self.expanded);
            self.macros.expand(&pending, &mut self.tokens.list)?;
        }
        self.expanded = self.tokens.list.len();
        Ok(())
    }

    fn act(&mut self, action: Action<'a>) -> Result<()> {
        self.expand()?;
        match action {
            Action::Define(name, params, bytes) => {
                let lexed = self.run(bytes);
                let mut body = self.tokens.list.split_off(self.expanded);
                let continues =
                    |it: &Token| self.code[it.span.bytes().end..].starts_with(['\r', '\n']);
                body.retain(|it| it.kind != Kind::Backslash || !continues(it));
                let params = params.map(|all| all.into_iter().map(Name::new).collect());
                self.macros
                    .defined
                    .insert(Name::new(name), Macro { params, body: lexed.map(|()| body) });
            }
            Action::Undefine(name) => _ = self.macros.defined.remove(&Name::new(name)),
            Action::Include(path, span) => self.include(path, span)?,
        }
        Ok(())
    }

    fn include(&mut self, path: &str, span: Span) -> Result<()> {
        self.paths.push(path.to_owned());
        let Some(others) = self.others else { return Ok(()) };
        let wanted = normal(&Path::new(self.source.name()).with_file_name("").join(path));
        let Some(found) = others.iter().position(|it| normal(Path::new(it.name())) == wanted)
        else {
            return Err(Diagnostic::at(span, format!("there is no file {}", wanted.display())));
        };
        if self.paths.len() > MAX_INCLUDES {
            let message = format!("files are included more than {MAX_INCLUDES} times");
            return Err(Diagnostic::at(span, message).with_help("does one include itself?"));
        }
        self.tokens.includes.push(found);
        let outer = (self.source, self.code);
        (self.source, self.code) = (&others[found], others[found].text());
        recurse(|| self.file())?;
        (self.source, self.code) = outer;
        Ok(())
    }

    /// Where a word or a number that seems to end at `end` does.
    fn after_hashes(&self, end: usize) -> usize {
        end + span_of(&self.code[end..], |c| c == '#' && self.has_hashes)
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
            span: self.source.span(bytes),
            column: self.column,
            starts_line: std::mem::take(&mut self.starts_line),
            link: 0,
        })
    }

    fn intern(&mut self, text: &'a str) -> Name {
        *self.names.entry(text).or_insert_with(|| Name::new(text))
    }

    fn name(&mut self, bytes: Range<usize>, skip: usize) -> usize {
        let end = self.after_hashes(bytes.end);
        let (whole, bytes) = (&self.code[bytes.start..end], bytes.start..end);
        if let Some(kind) = Kind::reserved(whole) {
            self.push(kind, bytes);
            return end;
        }
        let text = &whole[skip..];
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
        end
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
            let is_language = words.next().is_some_and(|it| it.eq_ignore_ascii_case("LANGUAGE"));
            for word in words {
                let extension = if is_language { Some(word) } else { word.strip_prefix("-X") };
                if extension.is_some_and(|it| REFUSED.contains(&it)) {
                    let message = format!("the extension `{word}` is not supported");
                    return Err(Diagnostic::at(self.source.span(bytes), message));
                }
                self.has_hashes |= extension == Some("MagicHash") || word == "-fglasgow-exts";
                self.tokens.extensions.extend(extension.map(Name::new));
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
        Ok(self.after_hashes(start + length))
    }
}
