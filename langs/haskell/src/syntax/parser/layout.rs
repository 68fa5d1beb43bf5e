//! Blocks, in braces or by indentation.
//!
//! No braces or semicolons are inserted. A token that is too far left looks like [`Kind::Break`],
//! which ends whatever is being read, and the block then sees whether it starts another item. A
//! block also ends at any token that its item cannot take, which is the Report's `parse-error` rule.

use std::mem::replace;

use super::{Kind, Parser, Result};

impl Parser<'_> {
    /// Reads each item of the block that starts here. An item that reads nothing ends it.
    pub(super) fn block(&mut self, mut item: impl FnMut(&mut Self) -> Result<()>) -> Result<()> {
        let first = self.token();
        if first.kind == Kind::OpenBrace {
            let open = self.at;
            self.at += 1;
            return self.in_braces(|parser| {
                parser.items(&mut item)?;
                parser.close(open)
            });
        }
        // As in GHC, the statements of a `do` may stand in the column of the block around them.
        let is_do = self.at > 0 && self.token_at(self.at - 1).kind == Kind::Do;
        if first.column + u32::from(is_do) <= self.indent {
            return Ok(());
        }
        let outer = (replace(&mut self.indent, first.column), self.item);
        self.items(&mut item)?;
        (self.indent, self.item) = outer;
        Ok(())
    }

    /// The items of the block that starts here.
    pub(super) fn block_of<T>(
        &mut self,
        mut item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut items = Vec::new();
        self.block(|parser| item(parser).map(|it| items.push(it)))?;
        Ok(items)
    }

    fn items(&mut self, item: &mut impl FnMut(&mut Self) -> Result<()>) -> Result<()> {
        loop {
            self.admit_aligned();
            if self.eat(Kind::Semicolon) {
                continue;
            }
            if !self.may_start_item() {
                return Ok(());
            }
            let start = self.at;
            item(self)?;
            if self.at == start || self.peek() != Kind::Semicolon && !self.is_aligned() {
                return Ok(());
            }
        }
    }

    fn is_aligned(&self) -> bool {
        self.token().starts_line && self.token().column == self.indent
    }

    fn admit_aligned(&mut self) {
        if self.is_aligned() {
            self.item = self.at;
        }
    }

    fn may_start_item(&self) -> bool {
        use Kind::*;
        match self.peek() {
            VariableOperator => ["-", "!", "~", "$"]
                .iter()
                .any(|it| self.is_at(self.at, it) && (*it != "$" || self.is_prefix(self.at))),
            Break | End | Where | In | Then | Else | Of | Comma | ConstructorOperator
            | Backquote | Bar | HasType | DotDot => false,
            kind => !kind.closes(),
        }
    }

    /// Reads what is in braces, where indentation means nothing.
    pub(super) fn in_braces<T>(&mut self, inner: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.indented(0, inner)
    }

    /// Reads `inner`, which a line that starts in column `indent` or before ends.
    pub(super) fn indented<T>(
        &mut self,
        indent: u32,
        inner: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let outer = replace(&mut self.indent, indent);
        let result = inner(self);
        self.indent = outer;
        result
    }

    /// Reads `then` or `else`, which may stand where a new item would.
    pub(super) fn eat_branch(&mut self, keyword: Kind) -> bool {
        if self.peek() == Kind::Semicolon && self.token_at(self.at + 1).kind == keyword {
            self.at += 1;
        }
        if self.token().kind == keyword {
            self.admit_aligned();
        }
        self.eat(keyword)
    }
}
