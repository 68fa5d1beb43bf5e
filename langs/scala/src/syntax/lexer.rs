//! Turns lexemes into tokens: interns names, pairs brackets, opens up interpolated strings, and
//! records where each token stands on its line.

use std::ops::Range;

use forkwise_core::{Diagnostic, Name, Source};
use logos::Logos;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::characters::{continues_word, starts_word};
use super::lexeme::{Fault, Lexeme, OPEN_STRING, Scanner, line_comment, run, xml_element};
use super::token::{Gap, Kind, Token, Tokens};
use super::{MAX_NESTING, Result};

const TAB_STOP: u32 = 8;

pub(super) fn tokenize(source: &Source) -> Result<Tokens> {
    let text = source.text();
    if u32::try_from(text.len()).is_err() {
        return Err(Diagnostic::at(source.span(0..0), "a Scala file must be smaller than 4 GB"));
    }
    let mut lexer = Lexer {
        source,
        scanner: Lexeme::lexer(text),
        tokens: Tokens { list: Vec::with_capacity(text.len() / 3), names: Vec::new() },
        words: FxHashMap::with_capacity_and_hasher(text.len().min(1 << 16) / 32, FxBuildHasher),
        brackets: Vec::new(),
        gap: Gap::LineBreak,
        indent: 0,
        xml_failed: false,
    };
    lexer.run()?;
    let mut tokens = lexer.tokens;
    settle_then(&mut tokens.list);
    Ok(tokens)
}

struct Lexer<'s> {
    source: &'s Source,
    scanner: Scanner<'s>,
    tokens: Tokens,
    /// For each spelling seen, the keyword that it is, and its index among the names.
    words: FxHashMap<&'s str, (Option<Kind>, u32)>,
    brackets: Vec<Bracket>,
    /// What has passed since the last token.
    gap: Gap,
    indent: u32,
    /// A failed search for the end of an XML literal reads all the text, so it is not repeated.
    xml_failed: bool,
}

struct Bracket {
    token: usize,
    /// The string that goes on after it, if it opens a `${...}`.
    hole_of: Option<Quotes>,
}

/// The opening quotes of an interpolated string.
#[derive(Clone, Copy)]
struct Quotes {
    start: usize,
    triple: bool,
}

impl<'s> Lexer<'s> {
    fn run(&mut self) -> Result<()> {
        let text = self.source.text();
        if text.starts_with('\u{FEFF}') {
            self.scanner.bump('\u{FEFF}'.len_utf8());
        }
        if self.scanner.remainder().starts_with("#!") {
            line_comment(&mut self.scanner);
        }
        self.indent = indentation(self.scanner.remainder());
        let mut line_is_empty = false;
        while let Some(lexeme) = self.scanner.next() {
            let (bytes, slice) = (self.scanner.span(), self.scanner.slice());
            let lexeme = lexeme.map_err(|fault| self.fault(fault, bytes.start))?;
            match lexeme {
                Lexeme::LineBreak => {
                    let gap = if line_is_empty { Gap::BlankLine } else { Gap::LineBreak };
                    self.gap = self.gap.max(gap);
                    self.indent = indentation(slice.trim_start_matches(['\r', '\n']));
                }
                Lexeme::Comment if slice.contains('\n') => self.gap = self.gap.max(Gap::LineBreak),
                Lexeme::Comment => {}
                Lexeme::Name(kind) => self.name(kind, bytes)?,
                Lexeme::Other(kind) => self.other(kind, bytes)?,
            }
            line_is_empty = lexeme == Lexeme::LineBreak;
        }
        // An error at the end points just past the last token, not at some empty line.
        let end = self.tokens.list.last().map_or(0, |last| last.end as usize);
        (self.gap, self.indent) = (Gap::BlankLine, 0);
        self.push(Kind::Eof, end..end, 0);
        Ok(())
    }

    fn fault(&self, fault: Fault, start: usize) -> Diagnostic {
        let first = self.source.text()[start..].chars().next().unwrap_or_default();
        let span = self.source.span(start..start + first.len_utf8());
        match fault {
            Fault::Stray => Diagnostic::stray(first, span),
            Fault::Open(message) => Diagnostic::at(span, message),
        }
    }

    #[inline]
    fn push(&mut self, kind: Kind, bytes: Range<usize>, link: u32) {
        let gap = std::mem::replace(&mut self.gap, Gap::SameLine);
        if gap != Gap::SameLine && kind != Kind::OpenBrace {
            self.join_end_marker();
        }
        let (start, end) = (bytes.start as u32, bytes.end as u32);
        self.tokens.list.push(Token { kind, gap, indent: self.indent, start, end, link });
    }

    /// Makes one token of the line just ended, if it is `end name`.
    fn join_end_marker(&mut self) {
        use Kind::*;
        if let [.., end, name] = &mut self.tokens.list[..]
            && end.starts_line()
            && !name.starts_line()
            && &self.source.text()[end.bytes()] == "end"
            && (name.kind.is_name()
                || matches!(name.kind, If | While | For | Match | Try | New | This | Val))
        {
            (end.kind, end.end) = (EndMarker, name.end);
            self.tokens.list.pop();
        }
    }

    #[inline]
    fn intern(&mut self, bytes: Range<usize>) -> (Option<Kind>, u32) {
        let text = &self.source.text()[bytes];
        self.words.get(text).copied().unwrap_or_else(|| self.new_word(text))
    }

    #[cold]
    fn new_word(&mut self, text: &'s str) -> (Option<Kind>, u32) {
        let word = (Kind::reserved(text), self.tokens.names.len() as u32);
        self.tokens.names.push(Name::new(text));
        self.words.insert(text, word);
        word
    }

    fn name(&mut self, kind: Kind, bytes: Range<usize>) -> Result<()> {
        if kind == Kind::Operator && self.xml(bytes.clone()) {
            return Ok(());
        }
        let (reserved, index) = self.intern(bytes.clone());
        let rest = self.scanner.remainder();
        if reserved.is_none() && kind == Kind::Word && rest.starts_with('"') {
            let quotes = Quotes { start: bytes.end, triple: rest.starts_with("\"\"\"") };
            self.push(Kind::Interpolator, bytes, index);
            self.scanner.bump(if quotes.triple { 3 } else { 1 });
            return self.string_parts(quotes);
        }
        if let (Some(Kind::Class | Kind::Object), Some(last)) =
            (reserved, self.tokens.list.last_mut())
            && last.kind == Kind::Case
        {
            last.kind = Kind::CaseModifier;
        }
        self.push(reserved.unwrap_or(kind), bytes, index);
        Ok(())
    }

    /// Takes an XML literal, if the operator at `bytes` starts one where an operand may stand.
    fn xml(&mut self, bytes: Range<usize>) -> bool {
        let text = self.source.text();
        let ends_operand = |last: &Token| last.kind.ends_statement() || last.kind == Kind::Def;
        if &text[bytes.clone()] != "<"
            || self.xml_failed
            || !self.scanner.remainder().starts_with(starts_word)
            || (self.gap == Gap::SameLine && self.tokens.list.last().is_some_and(ends_operand))
        {
            return false;
        }
        let Some(length) = xml_element(&text[bytes.start..]) else {
            self.xml_failed = true;
            return false;
        };
        self.scanner.bump(length - 1);
        self.push(Kind::Xml, bytes.start..bytes.start + length, 0);
        true
    }

    fn other(&mut self, kind: Kind, bytes: Range<usize>) -> Result<()> {
        if kind.closer().is_some() {
            return self.open(kind, bytes, None);
        }
        let quoted = kind == Kind::Backquoted;
        let link = if quoted { self.intern(bytes.start + 1..bytes.end - 1).1 } else { 0 };
        self.push(kind, bytes, link);
        // Brackets that do not pair are left for the parser, which knows what it expected.
        let list = &mut self.tokens.list;
        if kind.is_closer()
            && let Some(open) = self.brackets.pop()
            && list[open.token].kind.closer() == Some(kind)
        {
            list[open.token].link = list.len() as u32 - 1;
            return open.hole_of.map_or(Ok(()), |quotes| self.string_parts(quotes));
        }
        Ok(())
    }

    fn open(&mut self, kind: Kind, bytes: Range<usize>, hole_of: Option<Quotes>) -> Result<()> {
        if self.brackets.len() >= MAX_NESTING {
            let message = format!("this bracket is nested more than {MAX_NESTING} levels deep");
            return Err(Diagnostic::at(self.source.span(bytes), message));
        }
        self.push(kind, bytes, 0);
        self.brackets.push(Bracket { token: self.tokens.list.len() - 1, hole_of });
        Ok(())
    }

    /// Reads an interpolated string up to its end, or into its next `${`.
    fn string_parts(&mut self, quotes: Quotes) -> Result<()> {
        let text = self.source.text();
        let from = self.scanner.span().end;
        let (mut part, mut at) = (from, from);
        let unclosed = |lexer: &Self| lexer.fault(Fault::Open(OPEN_STRING), quotes.start);
        let closing = loop {
            match text.as_bytes()[at..] {
                [] => return Err(unclosed(self)),
                [b'\n' | b'\r', ..] if !quotes.triple => return Err(unclosed(self)),
                [b'"', ..] if !quotes.triple => break 1,
                [b'"', b'"', b'"', b'"', ..] => at += 1,
                [b'"', b'"', b'"', ..] => break 3,
                [b'\\', b'"' | b'\\', ..] if !quotes.triple => at += 2,
                [b'$', b'$' | b'"', ..] => at += 2,
                [b'$', b'{', ..] => {
                    self.push(Kind::Part, part..at, 0);
                    self.scanner.bump(at + 2 - from);
                    return self.open(Kind::OpenBrace, at + 1..at + 2, Some(quotes));
                }
                [b'$', ..] => {
                    self.push(Kind::Part, part..at, 0);
                    at = self.named_hole(at)?;
                    part = at;
                }
                _ => at += 1,
            }
        };
        self.push(Kind::LastPart, part..at, 0);
        self.push(Kind::StringEnd, at..at + closing, 0);
        self.scanner.bump(at + closing - from);
        Ok(())
    }

    /// Reads the `$name` at `dollar`, and returns where it ends.
    fn named_hole(&mut self, dollar: usize) -> Result<usize> {
        let rest = &self.source.text()[dollar + 1..];
        if !rest.starts_with(starts_word) {
            let message = "expected a name or `{` after `$` in an interpolated string";
            let error = self.fault(Fault::Open(message), dollar);
            return Err(error.with_help("write `$$` for a dollar sign"));
        }
        let end = dollar + 1 + run(rest, |c| c != '$' && continues_word(c));
        let (reserved, index) = self.intern(dollar + 1..end);
        self.push(reserved.unwrap_or(Kind::Word), dollar + 1..end, index);
        Ok(end)
    }
}

fn indentation(line: &str) -> u32 {
    line.bytes().take_while(|b| matches!(b, b' ' | b'\t')).fold(0, |width: u32, b| {
        width.saturating_add(if b == b'\t' { TAB_STOP - width % TAB_STOP } else { 1 })
    })
}

/// Scala 2 allows `then` as a name. If it stands anywhere as only a name can, it is one everywhere.
fn settle_then(tokens: &mut [Token]) {
    use Kind::*;
    let is_name = |pair: &[Token]| {
        matches!(
            (pair[0].kind, pair[1].kind),
            (Val | Var | Def | Dot | Comma | OpenParen, Then) | (Then, Colon | Comma | Arrow)
        )
    };
    if tokens.windows(2).any(is_name) {
        tokens.iter_mut().filter(|token| token.kind == Then).for_each(|token| token.kind = Word);
    }
}
