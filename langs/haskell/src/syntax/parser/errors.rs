//! What to say where the grammar cannot go on.

use forkwise_core::{Diagnostic, abridged};

use super::{Kind, Parser};

impl Parser<'_> {
    pub(super) fn expected(&self, wanted: &str) -> Diagnostic {
        let last = self.at.saturating_sub(1);
        let missing = || {
            let message = match self.at {
                0 => format!("expected {wanted}"),
                _ => format!("expected {wanted} after {}", self.quoted(last)),
            };
            Diagnostic::at(self.span_at(last), message)
        };
        match self.peek() {
            Kind::End => missing(),
            Kind::Break => missing().with_help(format!(
                "if it goes on in line {}, indent that line beyond column {}",
                self.line(self.at),
                self.indent
            )),
            _ => self.hinted(format!("expected {wanted}, found {}", self.quoted(self.at))),
        }
    }

    pub(super) fn unexpected(&self) -> Diagnostic {
        self.hinted(format!("unexpected {}", self.quoted(self.at)))
    }

    pub(super) fn unclosed(&self, open: usize, closer: char) -> Diagnostic {
        let has_partner = self.token_at(self.after(open) - 1).kind.closes();
        let opener = self.quoted(open);
        match self.peek() {
            Kind::Break if has_partner => self.expected(&format!("`{closer}`")),
            Kind::Break | Kind::End => {
                Diagnostic::at(self.span_at(open), format!("this {opener} is never closed"))
                    .with_help(format!("add `{closer}`"))
            }
            _ => self.expected(&format!("`{closer}` for the {opener} in line {}", self.line(open))),
        }
    }

    /// The error for the extension of Haskell that starts here.
    pub(super) fn unsupported(&self, what: &str, instead: &str) -> Diagnostic {
        Diagnostic::at(self.span(), format!("{what} are not supported")).with_help(instead)
    }

    fn hinted(&self, message: String) -> Diagnostic {
        let error = Diagnostic::at(self.span(), message);
        let before = self.token_at(self.at.saturating_sub(1));
        let is_block = |kind| matches!(kind, Kind::Do | Kind::Backslash | Kind::Case | Kind::If);
        let is_after_operand =
            matches!(before.kind, Kind::Variable | Kind::Literal | Kind::CloseParen);
        let help = match self.token().kind {
            kind if is_block(kind) && is_after_operand && !self.token().starts_line => {
                "to pass it as an argument, put it in parentheses or after `$`"
            }
            Kind::Equals => {
                "a definition starts in the column of its neighbours, and in `do` it needs `let`; \
                 to compare, write `==`"
            }
            Kind::HasType if self.token_at(self.at.saturating_sub(1)).starts_line => {
                "a signature starts in the column of its neighbours"
            }
            Kind::LeftArrow => {
                "`<-` belongs in `do`, where each statement starts in the column of the first"
            }
            Kind::In => "`in` needs a `let`, and must stand to the right of the enclosing block",
            Kind::Where => "`where` follows a whole clause or alternative, not an expression",
            Kind::At => {
                "a type argument follows a name, with a space before the `@` and none after"
            }
            Kind::Import => "imports come before all declarations",
            kind if kind.closes() && self.closes_nothing() => "it closes nothing; delete it",
            Kind::Case
            | Kind::Class
            | Kind::Data
            | Kind::Default
            | Kind::Type
            | Kind::Instance
            | Kind::Module
            | Kind::Of
            | Kind::Foreign
                if !self.token().starts_line =>
            {
                "it is a keyword, so it cannot be a name"
            }
            _ if self.token().starts_line && self.at > 0 => {
                "the items of a block start in one column, with a tab stop every 8 columns"
            }
            _ => return error,
        };
        error.with_help(help)
    }

    fn closes_nothing(&self) -> bool {
        !self.tokens.list.iter().any(|it| it.kind.opens() && it.link as usize == self.at)
    }

    fn quoted(&self, place: usize) -> String {
        match self.text_at(place) {
            "`" => "a backquote".to_owned(),
            text if text.starts_with('"') => "a string".to_owned(),
            text => format!("`{}`", abridged(text)),
        }
    }

    fn line(&self, place: usize) -> usize {
        self.source_at(place).locate(self.span_at(place)).map_or(0, |location| location.line)
    }
}
