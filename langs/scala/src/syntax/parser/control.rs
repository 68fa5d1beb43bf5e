//! `if`, loops, `for`, `match`, `try` and jumps, in both their old and their new spellings.

use super::{Dialect, Kind, Parser, Result};
use crate::syntax::ast::{Case, Enumerator, Expr, ExprKind};

impl Parser<'_> {
    /// An `if` with all its `else if`s, which are read in a loop so that they do not nest.
    pub(super) fn conditional(&mut self) -> Result<Expr> {
        let mut branches = Vec::new();
        let (mut start, mut condition, mut consequent, mut alternative) = loop {
            let start = self.at;
            self.bump();
            let condition = self.condition(Kind::Then)?;
            let consequent = self.body()?;
            if self.peek() == Kind::Semicolon && self.ahead(1) == Kind::Else {
                self.bump();
            }
            if !self.eat(Kind::Else) {
                break (start, condition, consequent, None);
            }
            if self.next().kind != Kind::If || self.at_indented_block() {
                break (start, condition, consequent, Some(Box::new(self.body()?)));
            }
            branches.push((start, condition, consequent));
        };
        loop {
            let kind = ExprKind::If(Box::new(condition), Box::new(consequent), alternative);
            let expr = self.expr_from(start, kind);
            let Some(outer) = branches.pop() else { return Ok(expr) };
            (start, condition, consequent) = outer;
            alternative = Some(Box::new(expr));
        }
    }

    /// `(condition)`, or `condition` and then `keyword`.
    fn condition(&mut self, keyword: Kind) -> Result<Expr> {
        let parenthesized = self.next().kind == Kind::OpenParen;
        if parenthesized && !self.reaches(self.after(self.at), keyword) {
            self.join_line();
            return self.enclosed(Kind::OpenParen, Self::expr);
        }
        self.require_scala_3()?;
        let condition = self.body()?;
        if !self.eat_across_lines(keyword) {
            return Err(self.expected(keyword.describe()));
        }
        Ok(condition)
    }

    /// Whether the operators and operands from `index` on lead to `keyword`.
    fn reaches(&self, mut index: usize, keyword: Kind) -> bool {
        let mut before = Kind::CloseParen;
        loop {
            let token = self.token(index);
            if token.kind == keyword {
                let in_reach = !token.starts_line() || self.dialect == Dialect::Three;
                return keyword == Kind::Then || (in_reach && !self.is_do_while(index));
            }
            let breaks = token.starts_line()
                && before != Kind::Operator
                && !matches!(token.kind, Kind::Operator | Kind::Dot);
            let in_string = matches!(token.kind, Kind::Part | Kind::LastPart | Kind::StringEnd);
            let goes_on = token.kind.starts_operand()
                || matches!(token.kind, Kind::Dot | Kind::OpenBracket | Kind::Match);
            if breaks || !(goes_on || in_string) {
                return false;
            }
            let last = self.after(index) - 1;
            (before, index) = (self.token(last).kind, last + 1);
        }
    }

    /// Whether `do { ... } while` is at `index`.
    fn is_do_while(&self, index: usize) -> bool {
        let after = self.token(self.after(index + 1));
        self.token(index + 1).kind == Kind::OpenBrace
            && after.kind == Kind::While
            && (!after.starts_line() || self.dialect != Dialect::Three)
    }

    pub(super) fn while_loop(&mut self) -> Result<ExprKind> {
        self.bump();
        let condition = self.condition(Kind::Do)?;
        Ok(ExprKind::While(Box::new(condition), Box::new(self.body()?)))
    }

    pub(super) fn do_loop(&mut self) -> Result<ExprKind> {
        self.saw_scala_2 = true;
        self.bump();
        let body = self.body()?;
        self.eat(Kind::Semicolon);
        if !self.eat_across_lines(Kind::While) {
            return Err(self.expected("`while`"));
        }
        let condition = self.enclosed(Kind::OpenParen, Self::expr)?;
        Ok(ExprKind::DoWhile(Box::new(body), Box::new(condition)))
    }

    pub(super) fn comprehension(&mut self) -> Result<ExprKind> {
        self.bump();
        let open = self.next().kind;
        let enclosed =
            open == Kind::OpenBrace || (open == Kind::OpenParen && !self.at_pattern_group());
        let enumerators = if enclosed {
            self.enclosed(open, Self::enumerators)?
        } else if self.at_indented_block() {
            self.indented(Self::enumerators)?
        } else {
            self.require_scala_3()?;
            self.within(self.region.separating(), Self::enumerators)?
        };
        if self.eat_across_lines(Kind::Yield) {
            return Ok(ExprKind::ForYield(enumerators, Box::new(self.body()?)));
        }
        if self.next().kind == Kind::Do && !self.is_do_while(self.at) {
            self.require_scala_3()?;
            self.bump();
        } else if !enclosed {
            return Err(self.expected("`yield` or `do`"));
        }
        Ok(ExprKind::For(enumerators, Box::new(self.body()?)))
    }

    /// Whether the parentheses after `for` are part of a pattern, as in `for (a, b) <- pairs`.
    fn at_pattern_group(&self) -> bool {
        let end = self.after(self.at);
        let inside = std::iter::successors(Some(self.at + 1), |&index| Some(self.after(index)));
        let mut kinds = inside.take_while(|&index| index < end).map(|index| self.token(index).kind);
        matches!(self.token(end).kind, Kind::LeftArrow | Kind::Operator | Kind::Colon)
            && !kinds.any(|kind| kind == Kind::LeftArrow)
    }

    fn enumerators(&mut self) -> Result<Vec<Enumerator>> {
        let mut enumerators = Vec::new();
        loop {
            self.start_item();
            enumerators.push(self.enumerator(enumerators.is_empty())?);
            let mut separated = matches!(self.peek(), Kind::Newline | Kind::If);
            while self.eat(Kind::Semicolon) {
                separated = true;
            }
            let next = self.next().kind;
            let ends = next.is_closer() || matches!(next, Kind::Yield | Kind::Do);
            if !separated || ends || self.peek() == Kind::Outdent {
                return Ok(enumerators);
            }
        }
    }

    fn enumerator(&mut self, is_first: bool) -> Result<Enumerator> {
        if !is_first && self.eat(Kind::If) {
            return self.guard().map(Enumerator::Guard);
        }
        let _ = self.eat(Kind::Case) || self.eat(Kind::Val);
        let pattern = if self.ahead(1) == Kind::Equals {
            self.defined_pattern()?
        } else {
            self.typed_pattern()?
        };
        if !is_first && self.eat(Kind::Equals) {
            return Ok(Enumerator::Value(pattern, self.body()?));
        }
        self.expect(Kind::LeftArrow)?;
        Ok(Enumerator::Generator(pattern, self.body()?))
    }

    fn guard(&mut self) -> Result<Expr> {
        self.nested(Self::infix_expr)
    }

    /// The cases after `match`.
    pub(super) fn match_cases(&mut self) -> Result<Vec<Case>> {
        if self.next().kind == Kind::Case && self.next().starts_line() {
            self.indented(Self::cases)
        } else if self.peek() == Kind::OpenBrace {
            self.enclosed(Kind::OpenBrace, Self::cases)
        } else {
            Err(self.expected("`{`, or `case` on a new line"))
        }
    }

    pub(super) fn cases(&mut self) -> Result<Vec<Case>> {
        let mut cases = vec![self.case(Self::block)?];
        while self.next().kind == Kind::Case && self.peek() != Kind::Outdent {
            cases.push(self.case(Self::block)?);
        }
        Ok(cases)
    }

    fn case(&mut self, body: fn(&mut Self) -> Result<Expr>) -> Result<Case> {
        self.start_statement();
        self.expect(Kind::Case)?;
        let (pattern, guard) = self.within(self.region.inside(Kind::OpenParen), |p| {
            let head = (p.pattern()?, p.introduced(Kind::If, Self::guard)?);
            p.expect(Kind::Arrow).map(|()| head)
        })?;
        // In Scala 3 the body may itself be indented cases: a function.
        let is_function = self.next().kind == Kind::Case && self.at_indented_block();
        let body = if is_function { self.body()? } else { body(self)? };
        Ok(Case { pattern, guard, body })
    }

    pub(super) fn attempt(&mut self) -> Result<ExprKind> {
        self.bump();
        let body = self.body()?;
        let handler = self.introduced(Kind::Catch, Self::handler)?;
        let last = self.introduced(Kind::Finally, Self::body)?;
        Ok(ExprKind::Try(Box::new(body), handler.map(Box::new), last.map(Box::new)))
    }

    fn handler(&mut self) -> Result<Expr> {
        let start = self.at;
        if self.next().kind != Kind::Case {
            return self.body();
        }
        self.require_scala_3()?;
        let cases = if self.next().starts_line() {
            self.indented(Self::cases)?
        } else {
            vec![self.within(self.region, |p| p.case(Self::body))?]
        };
        Ok(self.expr_from(start, ExprKind::Cases(cases)))
    }

    /// `throw` or `return`.
    pub(super) fn jump(&mut self) -> Result<ExprKind> {
        if self.eat(Kind::Throw) {
            return Ok(ExprKind::Throw(Box::new(self.body()?)));
        }
        self.bump();
        let value = if self.peek().starts_expr() { Some(Box::new(self.body()?)) } else { None };
        Ok(ExprKind::Return(value))
    }
}
