//! The grammar of `.odefa`: clauses `x = body`, in which every operand is a variable.

use forkwise_core::{Diagnostic, Name, Spanned, abridged};

use super::{Parsed, Parser};
use crate::lexer::Token;
use crate::syntax::{Expr, Kind, Pattern};

impl Parser<'_> {
    /// Clauses up to `end`. Their value is that of the last.
    pub(super) fn clauses(&mut self, outermost: bool, end: Token, wanted: &str) -> Parsed<Expr> {
        let (start, outer, mut bindings) = (self.tokens.span(), self.scope.len(), Vec::new());
        let result = loop {
            let name = self.binder()?;
            self.tokens.expect(Token::Is, "`=`")?;
            let body = self.nested(Self::clause_body)?;
            let binding = Self::value_binding(name.clone(), body);
            self.define(&binding, outermost);
            bindings.push(self.since(name.span(), binding));
            if !self.tokens.eat(Token::Semicolon) || self.tokens.peek() == end {
                break Spanned::new(name.span(), Kind::Variable(*name));
            }
        };
        let expr = self.since(start, Kind::Let(bindings, result));
        self.tokens.expect(end, wanted)?;
        if !outermost {
            self.scope.truncate(outer);
        }
        Ok(expr)
    }

    fn block(&mut self) -> Parsed<Expr> {
        self.tokens.expect(Token::Open, "`(`")?;
        self.clauses(false, Token::Close, "`;` or `)`")
    }

    fn clause_body(&mut self) -> Parsed<Expr> {
        let start = self.tokens.span();
        let kind = match self.tokens.peek() {
            Token::Integer | Token::Minus => self.integer()?,
            Token::True | Token::False => Kind::Boolean(self.tokens.advance().token == Token::True),
            Token::OpenRecord => self.record(Self::variable)?,
            Token::Name => self.operation()?,
            _ if self.tokens.eat(Token::Input) => Kind::Input,
            _ if self.tokens.eat(Token::Fun) => {
                let param = *self.binder()?;
                self.tokens.expect(Token::Arrow, "`->`")?;
                Kind::Function(self.lambda(Name::new("fun"), start, vec![param], Self::block)?)
            }
            _ => return Err(self.tokens.unexpected("a value, a variable or `input`")),
        };
        Ok(self.since(start, kind))
    }

    /// A body that starts with a variable.
    fn operation(&mut self) -> Parsed<Kind> {
        let first = self.variable()?;
        Ok(if let Some(operator) = self.operator() {
            self.tokens.advance();
            Kind::Binary(operator, first, self.variable()?)
        } else if self.tokens.eat(Token::Question) {
            let then = self.block()?;
            self.tokens.expect(Token::Colon, "`:`")?;
            Kind::If(first, then, self.block()?)
        } else if self.tokens.eat(Token::Tilde) {
            Kind::Test(first, self.pattern()?)
        } else if self.tokens.eat(Token::Dot) {
            self.projection(first)?
        } else if self.tokens.peek() == Token::Name && self.tokens.rest()[1].token == Token::Is {
            return Err(self.tokens.unexpected("`;`"));
        } else if matches!(
            self.tokens.peek(),
            Token::Name | Token::Integer | Token::True | Token::False
        ) {
            Kind::Call(first, vec![self.variable()?])
        } else {
            first.into_inner()
        })
    }

    fn pattern(&mut self) -> Parsed<Spanned<Pattern>> {
        let start = self.tokens.span();
        let pattern = match self.tokens.peek() {
            Token::OpenRecord => {
                let fields = self.fields(Self::pattern)?;
                self.layouts.tested.extend(fields.iter().map(|(label, _)| label));
                Pattern::Record(fields)
            }
            Token::True | Token::False => {
                Pattern::Boolean(self.tokens.advance().token == Token::True)
            }
            _ if self.tokens.eat(Token::Any) => Pattern::Any,
            _ if self.tokens.eat(Token::Int) => Pattern::Int,
            _ if self.tokens.eat(Token::Fun) => Pattern::Function,
            _ => return Err(self.tokens.unexpected("`int`, `fun`, `true`, `false`, `any` or `{`")),
        };
        Ok(self.since(start, pattern))
    }

    fn variable(&mut self) -> Parsed<Expr> {
        let help = "in A-normal form an operand is a variable, so give this a clause of its own";
        let name = self.name("a variable").map_err(|error| error.with_help(help))?;
        if !self.mention(*name) {
            let error = self.undefined(&name);
            let help =
                "a variable is in scope after its clause, to the end of the enclosing brackets";
            return Err(if self.taken.contains(&*name) { error.with_help(help) } else { error });
        }
        Ok(Spanned::new(name.span(), Kind::Variable(*name)))
    }

    fn binder(&mut self) -> Parsed<Spanned<Name>> {
        let name = self.name("a variable to bind")?;
        if !self.taken.insert(*name) {
            let message = format!("`{}` is bound twice", abridged(&name));
            let help = "in A-normal form each clause and parameter has a name of its own";
            return Err(Diagnostic::at(name.span(), message).with_help(help));
        }
        Ok(name)
    }
}
