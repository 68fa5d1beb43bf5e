//! Expressions other than control flow: lambdas, assignments, ascriptions and operators.

use std::mem;

use forkwise_core::{Name, Span};

use super::operators::Chain;
use super::{Dialect, Kind, Parser, Result};
use crate::syntax::ast::{Expr, ExprKind, Ident, Infix, LambdaParam, Literal};
use crate::syntax::token::Gap;

/// An operand of an infix operator.
struct Operand {
    expr: Expr,
    /// With the parentheses around it.
    span: Span,
    /// Whether it could be a list of arguments.
    spread: bool,
}

fn join(left: Operand, op: Ident, right: Operand) -> Operand {
    let span = left.span.to(right.span);
    let infix = Infix { left: left.expr, op, right: right.expr, spread: right.spread };
    Operand { expr: Expr { kind: ExprKind::Infix(Box::new(infix)), span }, span, spread: false }
}

impl Parser<'_> {
    pub(super) fn expr_from(&self, start: usize, kind: ExprKind) -> Expr {
        Expr { kind, span: self.span_from(start) }
    }

    pub(super) fn expr(&mut self) -> Result<Expr> {
        self.expr_in(false)
    }

    /// An expression, or in Scala 3 an indented block.
    pub(super) fn body(&mut self) -> Result<Expr> {
        if self.at_indented_block() {
            return self.indented(Self::block_or_cases);
        }
        self.join_line();
        self.expr()
    }

    /// An expression, which claims the placeholders in it unless it is nothing but one. `in_block`
    /// says that it is a statement of a block, where a lambda takes in all that follows.
    pub(super) fn expr_in(&mut self, in_block: bool) -> Result<Expr> {
        let (start, claimed) = (self.at, self.placeholders.len());
        let expr = self.nested(|p| p.unclaimed_expr(in_block))?;
        if self.placeholders.len() == claimed || self.is_placeholder(start, &expr) {
            return Ok(expr);
        }
        let params = self.placeholders.split_off(claimed);
        Ok(self.expr_from(start, ExprKind::Lambda(params, Box::new(expr))))
    }

    fn is_placeholder(&self, start: usize, expr: &Expr) -> bool {
        self.token(start).kind == Kind::Underscore && matches!(expr.kind, ExprKind::Name(_))
    }

    fn unclaimed_expr(&mut self, in_block: bool) -> Result<Expr> {
        let start = self.at;
        if self.at_inline_control() {
            self.bump();
        }
        let kind = match self.peek() {
            Kind::If => return self.conditional(),
            Kind::While => self.while_loop()?,
            Kind::Do => self.do_loop()?,
            Kind::For => self.comprehension()?,
            Kind::Try => self.attempt()?,
            Kind::Throw | Kind::Return => self.jump()?,
            Kind::Implicit => self.lambda(in_block)?,
            Kind::OpenBracket if self.is_arrow(self.after(start)) => {
                self.type_params()?;
                self.bump();
                return self.body();
            }
            _ if self.at_lambda(start) => self.lambda(in_block)?,
            _ => return self.assignment_or_ascription(in_block),
        };
        Ok(self.expr_from(start, kind))
    }

    fn at_inline_control(&self) -> bool {
        (self.ahead(1) == Kind::If || self.ahead(2) == Kind::Match)
            && self.dialect == Dialect::Three
            && self.is(self.at, "inline")
    }

    pub(super) fn is_arrow(&self, index: usize) -> bool {
        matches!(self.token(index).kind, Kind::Arrow | Kind::ContextArrow)
    }

    pub(super) fn at_lambda(&self, index: usize) -> bool {
        let kind = self.token(index).kind;
        (kind.is_name() || matches!(kind, Kind::Underscore | Kind::OpenParen))
            && self.is_arrow(self.after(index))
    }

    fn lambda(&mut self, in_block: bool) -> Result<ExprKind> {
        let implicit = self.eat(Kind::Implicit);
        let params = if self.peek() == Kind::OpenParen {
            self.enclosed(Kind::OpenParen, |p| p.commas(|p| p.lambda_param(implicit, true)))?
        } else {
            vec![self.lambda_param(implicit, false)?]
        };
        self.lambda_body(params, in_block)
    }

    fn lambda_param(&mut self, implicit: bool, enclosed: bool) -> Result<LambdaParam> {
        let implicit = self.eat(Kind::Implicit) || self.eat_using()? || implicit;
        let name = self.binder()?;
        let ty = self
            .introduced(Kind::Colon, if enclosed { Self::param_type } else { Self::infix_type })?;
        Ok(LambdaParam { name, ty, implicit })
    }

    /// A name, or a fresh one for `_`.
    pub(super) fn binder(&mut self) -> Result<Ident> {
        let span = self.span_of(self.at);
        if self.eat(Kind::Underscore) { Ok(self.fresh("_", span)) } else { self.ident() }
    }

    fn lambda_body(&mut self, mut params: Vec<LambdaParam>, in_block: bool) -> Result<ExprKind> {
        if self.eat(Kind::ContextArrow) {
            params.iter_mut().for_each(|param| param.implicit = true);
        } else {
            self.expect(Kind::Arrow)?;
        }
        let takes_rest = in_block && self.next().kind != Kind::Case;
        let body = if takes_rest { self.block()? } else { self.body()? };
        Ok(ExprKind::Lambda(params, Box::new(body)))
    }

    fn assignment_or_ascription(&mut self, in_block: bool) -> Result<Expr> {
        let start = self.at;
        let expr = self.infix_expr()?;
        match (self.peek(), &expr.kind) {
            (Kind::Equals, ExprKind::Name(_) | ExprKind::Select(..) | ExprKind::Apply(..)) => {
                self.bump();
                let value = self.body()?;
                Ok(self.expr_from(start, ExprKind::Assign(Box::new(expr), Box::new(value))))
            }
            (Kind::Colon, _) if !self.at_typed_splat() => self.ascription(start, expr, in_block),
            _ => Ok(expr),
        }
    }

    /// `expr: T`, or in a block the lambda `x: T => ...`.
    fn ascription(&mut self, start: usize, expr: Expr, in_block: bool) -> Result<Expr> {
        self.bump();
        if self.peek() == Kind::At {
            while self.peek() == Kind::At {
                self.annotation()?;
            }
            return Ok(expr);
        }
        let is_placeholder = self.is_placeholder(start, &expr);
        let ty = match expr.kind {
            ExprKind::Name(name) if in_block => {
                let ty = self.infix_type()?;
                if self.peek() == Kind::Arrow {
                    self.placeholders.pop_if(|_| is_placeholder);
                    let name = Ident { name, span: expr.span };
                    let param = LambdaParam { name, ty: Some(ty), implicit: false };
                    let lambda = self.lambda_body(vec![param], true)?;
                    return Ok(self.expr_from(start, lambda));
                }
                ty
            }
            _ => self.ty()?,
        };
        match self.placeholders.last_mut() {
            Some(param) if is_placeholder => {
                param.ty = Some(ty);
                Ok(expr)
            }
            _ => Ok(self.expr_from(start, ExprKind::Ascribe(Box::new(expr), Box::new(ty)))),
        }
    }

    /// Operands with infix and postfix operators, and `match`.
    pub(super) fn infix_expr(&mut self) -> Result<Expr> {
        let start = self.at;
        let mut last = self.operand()?;
        if !(self.next().kind.is_name() || self.next().kind == Kind::Match) {
            return Ok(last.expr);
        }
        let mut chain = Chain::new(join);
        loop {
            let kind = if self.eat(Kind::Match) {
                ExprKind::Match(Box::new(chain.finish(last).expr), self.match_cases()?)
            } else if self.peek().is_name() && !self.at_star_splat() {
                let op = self.take_word();
                if self.peek() == Kind::OpenBracket {
                    self.type_args()?;
                }
                if let Some(right) = self.right_operand()? {
                    chain.push(mem::replace(&mut last, right), op)?;
                    continue;
                }
                ExprKind::Select(Box::new(chain.finish(last).expr), op)
            } else {
                return Ok(chain.finish(last).expr);
            };
            let expr = self.expr_from(start, kind);
            last = Operand { span: expr.span, expr, spread: false };
        }
    }

    /// What follows an operator, unless the operator is postfix.
    fn right_operand(&mut self) -> Result<Option<Operand>> {
        if self.at_colon_argument(false)? {
            let expr = self.colon_argument()?;
            return Ok(Some(Operand { span: expr.span, expr, spread: false }));
        }
        let next = self.next();
        // Scala 3 has no postfix operators, so there a blank line does not end the chain.
        let may_join = next.gap < Gap::BlankLine
            || (self.dialect == Dialect::Three && self.is_indented(self.at));
        if next.kind.starts_operand() && may_join {
            self.join_line();
        }
        match self.peek() {
            kind if kind.starts_operand() => self.operand().map(Some),
            Kind::If | Kind::Try | Kind::Throw | Kind::For if self.follows_symbol() => {
                Err(self.expected("an operand").with_help("put it in parentheses"))
            }
            _ => Ok(None),
        }
    }

    /// Whether a symbolic operator was just taken, and the line goes on.
    fn follows_symbol(&self) -> bool {
        self.token(self.at - 1).kind == Kind::Operator && !self.next().starts_line()
    }

    pub(super) fn is_prefix_operator(&self, index: usize) -> bool {
        self.token(index).kind == Kind::Operator
            && matches!(self.spelling(index), "-" | "+" | "!" | "~")
    }

    fn operand(&mut self) -> Result<Operand> {
        let start = self.at;
        let is_prefix = self.peek() == Kind::Operator
            && self.is_prefix_operator(start)
            && self.ahead(1).starts_operand()
            && !self.at_literal();
        let expr = if is_prefix {
            let Ident { name, span } = self.take_word();
            let method = Ident { name: Name::new(&format!("unary_{name}")), span };
            self.join_line();
            let operand = self.simple_expr()?;
            self.expr_from(start, ExprKind::Prefix(method, Box::new(operand)))
        } else {
            self.simple_expr()?
        };
        let span = self.span_from(start);
        let is_list = matches!(expr.kind, ExprKind::Tuple(_) | ExprKind::Literal(Literal::Unit));
        Ok(Operand { spread: is_list && expr.span == span, expr, span })
    }
}
