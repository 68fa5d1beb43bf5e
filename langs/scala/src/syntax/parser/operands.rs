//! What operators work on: atoms, with their selections and arguments.

use super::statements::Place;
use super::{Dialect, Kind, Parser, Result};
use crate::syntax::ast::{Arg, Args, Expr, ExprKind, Ident, LambdaParam, Literal, Stat};

impl Parser<'_> {
    /// An atom with its selections and arguments.
    pub(super) fn simple_expr(&mut self) -> Result<Expr> {
        let start = self.at;
        let mut can_apply = !matches!(self.peek(), Kind::New | Kind::OpenBrace);
        let mut expr = self.atom()?;
        loop {
            if can_apply && self.dialect != Dialect::Three {
                self.continues_with(Kind::OpenBrace);
            }
            let kind = match self.peek() {
                Kind::Dot => {
                    self.bump();
                    if self.eat(Kind::Match) {
                        ExprKind::Match(Box::new(expr), self.match_cases()?)
                    } else {
                        ExprKind::Select(Box::new(expr), self.ident()?)
                    }
                }
                Kind::OpenBracket => ExprKind::TypeApply(Box::new(expr), self.type_args()?),
                Kind::OpenParen if can_apply => ExprKind::Apply(Box::new(expr), self.args()?),
                Kind::OpenBrace if can_apply => apply_to_one(expr, self.braces()?),
                Kind::Colon if self.at_colon_argument(self.at == start + 1)? => {
                    apply_to_one(expr, self.colon_argument()?)
                }
                Kind::Underscore => {
                    self.bump();
                    return Ok(self.expr_from(start, ExprKind::MethodValue(Box::new(expr))));
                }
                _ => return Ok(expr),
            };
            expr = self.expr_from(start, kind);
            can_apply = true;
        }
    }

    /// Whether a colon introduces an indented argument. After a lone name, `x: T =>` may instead be
    /// the head of a lambda.
    pub(super) fn at_colon_argument(&self, after_name: bool) -> Result<bool> {
        if self.peek() != Kind::Colon {
            return Ok(false);
        }
        let head = self.at + 1;
        let could_be_type = self.token(head).kind == Kind::OpenParen
            && self.dialect != Dialect::Three
            || self.spelling(head).starts_with(char::is_uppercase);
        let is_lambda = self.at_lambda(head)
            && self.is_indented(self.after(head) + 1)
            && !(after_name && could_be_type);
        Ok((is_lambda || self.is_indented(head)) && self.suggest_scala_3()?)
    }

    pub(super) fn colon_argument(&mut self) -> Result<Expr> {
        self.bump();
        if self.next().starts_line() { self.body() } else { self.expr() }
    }

    fn atom(&mut self) -> Result<Expr> {
        let start = self.at;
        let kind = match self.peek() {
            _ if self.at_literal() => ExprKind::Literal(self.literal()?),
            Kind::Word if self.ahead(1) == Kind::OpenBrace && self.is(start, "$") => {
                self.quoted()?
            }
            Kind::Word | Kind::Operator | Kind::Backquoted => {
                let ident = self.take_word();
                if self.next().kind == Kind::Dot
                    && matches!(self.ahead(1), Kind::This | Kind::Super)
                {
                    self.bump();
                    self.this_or_super(Some(ident))?
                } else {
                    ExprKind::Name(ident.name)
                }
            }
            Kind::This | Kind::Super => self.this_or_super(None)?,
            Kind::Underscore => {
                let name = self.binder()?;
                self.placeholders.push(LambdaParam { name, ty: None, implicit: false });
                ExprKind::Name(name.name)
            }
            Kind::Interpolator => ExprKind::Interpolated(self.interpolated(Self::atom)?),
            Kind::OpenParen => {
                let mut items = self.enclosed(Kind::OpenParen, |p| p.commas(Self::tuple_item))?;
                match items.len() {
                    0 => ExprKind::Literal(Literal::Unit),
                    1 => return Ok(items.remove(0)),
                    _ if self.token(start + 2).kind == Kind::Equals
                        && self.dialect == Dialect::Three =>
                    {
                        ExprKind::Unsupported("a named tuple")
                    }
                    _ => ExprKind::Tuple(items),
                }
            }
            Kind::OpenBrace => return self.braces(),
            Kind::New => self.instance()?,
            Kind::Quote => self.quoted()?,
            Kind::Xml => {
                while self.next().kind == Kind::Xml {
                    self.bump();
                }
                ExprKind::Unsupported("an XML literal")
            }
            _ => return Err(self.expected("an expression")),
        };
        Ok(self.expr_from(start, kind))
    }

    fn tuple_item(&mut self) -> Result<Expr> {
        let start = self.at;
        let item = self.expr()?;
        if !self.at_star_splat() {
            return Ok(item);
        }
        let star = self.take_word();
        Ok(self.expr_from(start, ExprKind::Select(Box::new(item), star)))
    }

    fn quoted(&mut self) -> Result<ExprKind> {
        self.bump();
        self.skip_brackets()?;
        Ok(ExprKind::Unsupported("a macro quote or splice"))
    }

    fn this_or_super(&mut self, class: Option<Ident>) -> Result<ExprKind> {
        if self.eat(Kind::This) {
            return Ok(ExprKind::This(class));
        }
        self.bump();
        let parent = match self.peek() {
            Kind::OpenBracket => Some(self.enclosed(Kind::OpenBracket, Self::ident)?.name),
            _ => None,
        };
        if self.peek() != Kind::Dot {
            return Err(self.expected("`.` after `super`"));
        }
        Ok(ExprKind::Super(class.map(|class| class.name), parent))
    }

    fn braces(&mut self) -> Result<Expr> {
        let start = self.at;
        let mut expr = self.enclosed(Kind::OpenBrace, Self::block_or_cases)?;
        if matches!(expr.kind, ExprKind::Block(_) | ExprKind::Cases(_)) {
            expr.span = self.span_from(start);
        }
        Ok(expr)
    }

    pub(super) fn block_or_cases(&mut self) -> Result<Expr> {
        let start = self.at;
        if self.peek() != Kind::Case {
            return self.block();
        }
        let cases = self.cases()?;
        Ok(self.expr_from(start, ExprKind::Cases(cases)))
    }

    /// Statements, as one expression.
    pub(super) fn block(&mut self) -> Result<Expr> {
        let start = self.at;
        let mut stats = self.statements(Place::Block)?;
        if let [Stat::Expr(_)] = stats[..]
            && let Some(Stat::Expr(only)) = stats.pop()
        {
            return Ok(only);
        }
        let kind = if stats.is_empty() {
            ExprKind::Literal(Literal::Unit)
        } else {
            ExprKind::Block(stats)
        };
        Ok(self.expr_from(start, kind))
    }

    pub(super) fn args(&mut self) -> Result<Args> {
        self.enclosed(Kind::OpenParen, |p| {
            let using = p.eat_using()?;
            Ok(Args { args: p.commas(Self::arg)?, using })
        })
    }

    /// Takes `using`, unless it is just a name here.
    pub(super) fn eat_using(&mut self) -> Result<bool> {
        let next = self.ahead(1);
        let is_keyword = self.is(self.at, "using")
            && (next.starts_statement() && next != Kind::Operator)
            && self.token(self.at + 1).start > self.next().end;
        Ok(is_keyword && self.suggest_scala_3()? && self.eat(Kind::Word))
    }

    fn arg(&mut self) -> Result<Arg> {
        let is_named = self.ahead(1) == Kind::Equals && self.peek().is_name();
        // In `f(x = _)` the assignment claims the placeholder, so it is a lambda.
        let assigns_placeholder = self.ahead(2) == Kind::Underscore
            && matches!(self.ahead(3), Kind::Comma | Kind::CloseParen);
        let (name, value) = if is_named && !assigns_placeholder {
            let name = self.take_word();
            self.bump();
            (Some(name), self.body()?)
        } else {
            (None, self.expr()?)
        };
        let marks = if self.at_typed_splat() { 3 } else { usize::from(self.at_star_splat()) };
        self.at += marks;
        Ok(Arg { name, value, splat: marks > 0 })
    }

    /// Whether `: _*` is next.
    pub(super) fn at_typed_splat(&self) -> bool {
        self.next().kind == Kind::Colon
            && self.ahead(1) == Kind::Underscore
            && self.is(self.at + 2, "*")
    }

    /// Whether the `*` of `xs*)` is next.
    pub(super) fn at_star_splat(&self) -> bool {
        matches!(
            (self.ahead(1), self.ahead(2)),
            (Kind::CloseParen, _) | (Kind::Comma, Kind::CloseParen)
        ) && self.is(self.at, "*")
    }
}

fn apply_to_one(function: Expr, value: Expr) -> ExprKind {
    let args = vec![Arg { name: None, value, splat: false }];
    ExprKind::Apply(Box::new(function), Args { args, using: false })
}
