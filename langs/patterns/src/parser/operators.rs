//! Infix and prefix operators, and what each is sugar for.

use forkwise_core::{IntOp, Name, Relation, Span, recurse};

use super::{Parsed, Parser};
use crate::lexer::Token;
use crate::syntax::{Expr, Kind, Operator};

/// How tightly an infix operator binds, from 1.
fn rank(token: Token) -> Option<u8> {
    use Token::*;
    Some(match token {
        Question => 1,
        OrElse => 2,
        AndAlso => 3,
        Equal | NotEqual | Less | LessOrEqual | Greater | GreaterOrEqual => 4,
        Cons => 5,
        Plus | Minus => 6,
        Star | Slash | Percent => 7,
        _ => return None,
    })
}

impl Parser<'_> {
    /// An expression whose operators all have at least the rank `least`.
    pub(super) fn infix(&mut self, least: u8) -> Parsed<Expr> {
        let start = self.tokens.span();
        let mut left = self.operand()?;
        while let Some(rank) = rank(self.tokens.peek()).filter(|&rank| rank >= least) {
            let token = self.tokens.advance().token;
            if token == Token::Cons {
                let conses = self.conses(left, rank)?;
                left = self.node(start, conses);
                continue;
            }
            // `?`, `||` and `&&` are associative, and grouping to the right makes the last
            // operand a tail call and tests each other operand once.
            let tighter = !matches!(token, Token::Question | Token::OrElse | Token::AndAlso);
            let right = recurse(|| self.infix(rank + u8::from(tighter)))?;
            left = combine(token, left, right, self.tokens.since(start));
        }
        Ok(left)
    }

    /// What follows `first ::`, kept flat however long it is.
    fn conses(&mut self, first: Expr, rank: u8) -> Parsed<Kind> {
        let mut elements = vec![first];
        loop {
            let next = self.infix(rank + 1)?;
            if !self.tokens.eat(Token::Cons) {
                return Ok(Kind::List(elements, next));
            }
            elements.push(next);
        }
    }

    /// `-`, `not` or `throw`, and its operand.
    pub(super) fn prefix(&mut self) -> Parsed<Expr> {
        let operator = self.tokens.advance();
        if operator.token == Token::Minus && self.tokens.peek() == Token::Integer {
            return Ok(Kind::Int(self.integer("-")?).at(self.tokens.since(operator.span)));
        }
        let operand = self.nested(Self::operand)?;
        let span = self.tokens.since(operator.span);
        Ok(match operator.token {
            Token::Minus => combine(Token::Minus, Kind::Int(0.into()).at(span), operand, span),
            Token::Not => not(operand, span),
            _ => Kind::Throw(operand).at(span),
        })
    }
}

fn combine(token: Token, left: Expr, right: Expr, span: Span) -> Expr {
    let operator = match token {
        Token::Question => return Kind::Choose(left, right).at(span),
        Token::OrElse => return Kind::If(left, boolean(true, span), right).at(span),
        Token::AndAlso => return Kind::If(left, right, boolean(false, span)).at(span),
        Token::NotEqual => return not(combine(Token::Equal, left, right, span), span),
        Token::Equal => Operator::Equal,
        Token::Less => Operator::Compare(Relation::Lt),
        Token::LessOrEqual => Operator::Compare(Relation::Le),
        Token::Greater => Operator::Compare(Relation::Gt),
        Token::GreaterOrEqual => Operator::Compare(Relation::Ge),
        Token::Plus => Operator::Arith(IntOp::Add),
        Token::Minus => Operator::Arith(IntOp::Sub),
        Token::Star => Operator::Arith(IntOp::Mul),
        Token::Slash => Operator::Divide(IntOp::Quot),
        Token::Percent => Operator::Divide(IntOp::Rem),
        _ => unreachable!("`rank` admits no other token"),
    };
    Kind::Binary(operator, left, right).at(span)
}

fn not(operand: Expr, span: Span) -> Expr {
    Kind::If(operand, boolean(false, span), boolean(true, span)).at(span)
}

fn boolean(truth: bool, span: Span) -> Expr {
    Kind::constant(Name::boolean(truth)).at(span)
}
