//! What line breaks and indentation mean.
//!
//! No tokens are inserted. [`Parser::peek`] shows a `Newline` or an `Outdent` in front of the first
//! token of a line, according to the region that the parser is in.

use super::{Kind, Parser, Result};
use crate::syntax::token::Gap;

/// The version of Scala that a parser reads.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::syntax) enum Dialect {
    /// Scala 2, given up at the first hint of Scala 3.
    Undecided,
    /// Indentation means nothing.
    Two,
    /// Indentation makes blocks. The forms that Scala 3 dropped are still read.
    Three,
}

/// The innermost brackets or indented block.
#[derive(Clone, Copy)]
pub(super) struct Region {
    /// Whether a line break can end a statement.
    separates: bool,
    /// A line indented less than this ends the region.
    margin: u32,
    /// The indentation of the line that opened the region.
    opener: u32,
    /// Whether it holds cases that are level with their `match`, so that any other line there ends it.
    level_cases: bool,
    /// The indentation of the line on which the present statement began.
    statement: u32,
    /// Whether that statement is the first thing on its line.
    statement_starts_line: bool,
}

impl Region {
    pub(super) const BRACES: Region = Region {
        separates: true,
        margin: 0,
        opener: 0,
        level_cases: false,
        statement: 0,
        statement_starts_line: false,
    };

    /// The region inside the bracket `open`.
    pub(super) fn inside(self, open: Kind) -> Region {
        Region { separates: open == Kind::OpenBrace, statement: self.statement, ..Region::BRACES }
    }

    /// This region, with line breaks as separators even if it is in parentheses.
    pub(super) fn separating(self) -> Region {
        Region { separates: true, ..self }
    }
}

impl Parser<'_> {
    /// The kind of the next token, or of the break before it.
    #[inline]
    pub(super) fn peek(&self) -> Kind {
        let next = self.next();
        if next.starts_line() && self.joined != self.at { self.peek_at_break() } else { next.kind }
    }

    fn peek_at_break(&self) -> Kind {
        let (next, region) = (self.next(), &self.region);
        let before = self.token(self.at - 1).kind;
        let complete = before.ends_statement() || self.outdented == self.at;
        let three = self.dialect == Dialect::Three;
        let infix = three && next.kind.is_name() && self.at_leading_operator();
        if next.kind == Kind::Eof {
            return Kind::Eof;
        }
        if complete || matches!(before, Kind::Arrow | Kind::Semicolon) {
            let level = region.level_cases && next.indent == region.margin;
            let hangs = (infix || next.kind == Kind::Dot) && next.indent > region.opener;
            if (next.indent < region.margin && !hangs) || (level && next.kind != Kind::Case) {
                return Kind::Outdent;
            }
        }
        let continues = three
            && (next.kind.closer().is_some() || before == Kind::Return)
            && next.gap == Gap::LineBreak
            && region.statement_starts_line
            && next.indent > region.statement
            && self.outdented != self.at;
        if region.separates && complete && next.kind.starts_statement() && !infix && !continues {
            return Kind::Newline;
        }
        next.kind
    }

    /// Whether the next line starts with an operator that Scala 3 joins to the line before.
    pub(super) fn at_leading_operator(&self) -> bool {
        let (operator, operand) = (self.next(), self.token(self.at + 1));
        let is_symbolic = match operator.kind {
            Kind::Operator => !self.is(self.at, "???"),
            Kind::Backquoted => true,
            _ => false,
        };
        is_symbolic
            && operator.gap == Gap::LineBreak
            && operand.start > operator.end
            && operand.kind.starts_expr()
            && (operand.kind != Kind::Operator
                || self.is_prefix_operator(self.at + 1)
                || self.is(self.at + 1, "???"))
            && (!operand.starts_line() || operand.indent >= operator.indent)
    }

    /// Passes over the line break before the next token, if there is one.
    pub(super) fn join_line(&mut self) {
        self.joined = self.at;
    }

    /// Whether the next token is a `kind`, here or on the very next line, which is then joined.
    pub(super) fn continues_with(&mut self, kind: Kind) -> bool {
        if self.next().kind == kind
            && self.next().gap == Gap::LineBreak
            && self.peek() == Kind::Newline
        {
            self.join_line();
        }
        self.peek() == kind
    }

    /// Takes the next token if it is a `kind`, whatever line it is on.
    pub(super) fn eat_across_lines(&mut self, kind: Kind) -> bool {
        let found = self.next().kind == kind;
        if found {
            self.bump();
        }
        found
    }

    /// Notes that a statement, a case or an enumerator begins with the next token.
    pub(super) fn start_statement(&mut self) {
        self.join_line();
        self.region.statement = self.next().indent;
        self.region.statement_starts_line = self.next().starts_line();
    }

    /// Notes that an item between commas begins with the next token.
    pub(super) fn start_item(&mut self) {
        if self.next().starts_line() {
            self.start_statement();
        }
    }

    pub(super) fn within<T>(&mut self, region: Region, rule: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.region, region);
        let result = rule(self);
        self.region = outer;
        result
    }

    /// Whether the token at `index` starts a line that is deeper than the present statement.
    pub(super) fn is_indented(&self, index: usize) -> bool {
        let token = self.token(index);
        token.starts_line() && token.indent > self.region.statement
    }

    /// Whether an indented block starts with the next token.
    pub(super) fn at_indented_block(&self) -> bool {
        self.dialect == Dialect::Three && self.is_indented(self.at)
    }

    /// Parses `rule` in an indented block whose first line starts with the next token.
    pub(super) fn indented<T>(&mut self, rule: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.require_scala_3()?;
        let margin = self.next().indent;
        let opener = self.token(self.at.saturating_sub(1)).indent;
        let level_cases = margin <= self.region.statement;
        self.join_line();
        let region = Region { margin, opener, level_cases, statement: margin, ..Region::BRACES };
        let result = self.within(region, rule);
        self.outdented = self.at;
        result
    }

    /// Notes that a block that was announced has no lines, so that the statement is complete.
    pub(super) fn empty_block(&mut self) {
        self.outdented = self.at;
    }

    /// Called at a form that only Scala 3 has.
    pub(super) fn require_scala_3(&self) -> Result<()> {
        match self.dialect {
            Dialect::Three => Ok(()),
            _ => Err(self.error(self.at, "this is Scala 3, but the rest of the file is Scala 2")),
        }
    }

    /// Called at a form that is usual in Scala 3 but has a reading in Scala 2. Says whether to read
    /// it as Scala 3.
    pub(super) fn suggest_scala_3(&self) -> Result<bool> {
        if self.dialect == Dialect::Two { Ok(false) } else { self.require_scala_3().map(|()| true) }
    }

    /// Whether it has met a form that only Scala 2 has.
    pub(in crate::syntax) fn saw_scala_2(&self) -> bool {
        self.saw_scala_2
    }
}
