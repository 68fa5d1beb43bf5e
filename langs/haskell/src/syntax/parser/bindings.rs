//! Signatures, fixities and the definitions of values.

use forkwise_core::{Diagnostic, Spanned};

use super::names::unqualified;
use super::{Kind, Parser, Result};
use crate::syntax::ast::{
    Associativity, Clause, Declaration, Expr, Fixity, Function, Guarded, Ident, Pattern,
    PatternKind, Rhs,
};

impl Parser<'_> {
    /// The block after `let` or `where`.
    pub(super) fn declarations(&mut self) -> Result<Vec<Declaration>> {
        let mut declarations = Vec::new();
        self.nested(|parser| parser.block(|parser| parser.declaration(&mut declarations)))?;
        Ok(declarations)
    }

    /// Reads a declaration. A further clause of a function joins the last of `declarations`.
    pub(super) fn declaration(&mut self, declarations: &mut Vec<Declaration>) -> Result<()> {
        let start = self.at;
        let declaration = if matches!(self.peek(), Kind::Infix | Kind::Infixl | Kind::Infixr) {
            self.fixity()?
        } else if self.word_at(start).is_some()
            && matches!(self.kind_at(self.after(start)), Kind::Comma | Kind::HasType)
        {
            self.signature()?
        } else if let Some((name, parameters)) = self.function_head()? {
            let rhs = self.rhs(Kind::Equals)?;
            let clause = Clause { parameters, rhs, span: self.since(start) };
            if let Some(Declaration::Function(function)) = declarations.last_mut()
                && function.name.name == name.name
            {
                return add_clause(function, name, clause);
            }
            Declaration::Function(Function { name, span: clause.span, clauses: vec![clause] })
        } else {
            Declaration::Pattern(self.typed_pattern()?, self.rhs(Kind::Equals)?)
        };
        declarations.push(declaration);
        Ok(())
    }

    fn signature(&mut self) -> Result<Declaration> {
        let start = self.at;
        let name = |parser: &mut Self| parser.ident(Kind::Variable, "the name of a value");
        let names = self.separated(Kind::Comma, name)?;
        self.expect(Kind::HasType, "`::`")?;
        let ty = self.ty()?;
        if let ([name], Kind::Equals) = (&names[..], self.peek())
            && self.has_extension("ScopedTypeVariables")
        {
            let variable = Spanned::new(name.span, PatternKind::Variable(*name));
            let pattern = self.node(start, PatternKind::Typed(variable, ty));
            return Ok(Declaration::Pattern(pattern, self.rhs(Kind::Equals)?));
        }
        Ok(Declaration::Signature(names, ty))
    }

    fn fixity(&mut self) -> Result<Declaration> {
        let associativity = match self.peek() {
            Kind::Infixl => Associativity::Left,
            Kind::Infixr => Associativity::Right,
            _ => Associativity::None,
        };
        self.at += 1;
        let mut precedence = 9;
        if self.peek() == Kind::Literal {
            let written = self.text_at(self.at).parse().ok().filter(|&level: &u8| level <= 9);
            precedence = written.ok_or_else(|| self.expected("a precedence from 0 to 9"))?;
            self.at += 1;
        }
        let operators = self.separated(Kind::Comma, |parser| unqualified(parser.operator()?))?;
        Ok(Declaration::Fixity(Fixity { associativity, precedence }, operators))
    }

    /// The name and the parameters that start a clause, unless a pattern comes next.
    fn function_head(&mut self) -> Result<Option<(Ident, Vec<Pattern>)>> {
        let start = self.at;
        if self.defines_operator() {
            let left = self.pattern_chain()?;
            if self.operator_at(self.at).is_none() {
                return Err(self.expected("`=`"));
            }
            let name = unqualified(self.operator()?)?;
            return Ok(Some((name, vec![left, self.pattern_chain()?])));
        }
        let next = self.after(start);
        let (name, mut parameters) = match self.word_at(start) {
            Some(Kind::Variable)
                if self.kind_at(next) != Kind::At
                    && self.operator_at(next) != Some(Kind::ConstructorOperator) =>
            {
                (self.ident(Kind::Variable, "a name")?, Vec::new())
            }
            None if self.peek() == Kind::OpenParen
                && self.ahead(1) != Kind::Comma
                && self.starts_atomic_pattern_at(next) =>
            {
                self.at += 1;
                let head = self.nested(Self::function_head)?;
                let head = head.ok_or_else(|| self.expected("the name of a function"))?;
                self.close(start)?;
                head
            }
            _ => return Ok(None),
        };
        parameters.extend(self.atomic_patterns()?);
        if self.operator_at(self.at) == Some(Kind::ConstructorOperator) {
            return Err(self
                .expected("`=`")
                .with_help("a parameter such as `x:xs` needs parentheses"));
        }
        Ok(Some((name, parameters)))
    }

    /// Whether an operator that is no constructor comes before the `=`, outside brackets.
    fn defines_operator(&self) -> bool {
        use Kind::*;
        let mut in_backquotes = false;
        for place in self.outline() {
            match self.kind_at(place) {
                Variable if in_backquotes => return true,
                VariableOperator if place > self.at && !self.is_pattern_prefix(place) => {
                    return true;
                }
                Backquote => in_backquotes = !in_backquotes,
                Variable | Constructor | VariableOperator | ConstructorOperator | Literal => {}
                Underscore | At | OpenParen | OpenBracket | OpenBrace => {}
                _ => break,
            }
        }
        false
    }

    /// What follows the patterns, where `separator` is `=` or `->`.
    pub(super) fn rhs(&mut self, separator: Kind) -> Result<Rhs> {
        let bodies = match self.peek() {
            Kind::Bar => self.guarded(separator)?,
            _ => vec![Guarded { guards: Vec::new(), body: self.body(separator)? }],
        };
        let locals = if self.eat(Kind::Where) { self.declarations()? } else { Vec::new() };
        Ok(Rhs { bodies, locals })
    }

    pub(super) fn guarded(&mut self, separator: Kind) -> Result<Vec<Guarded>> {
        let mut bodies = Vec::new();
        while self.eat(Kind::Bar) {
            let guards = self.separated(Kind::Comma, Self::statement)?;
            bodies.push(Guarded { guards, body: self.body(separator)? });
        }
        Ok(bodies)
    }

    fn body(&mut self, separator: Kind) -> Result<Expr> {
        if self.eat(separator) {
            if self.peek() == Kind::Bar {
                return Err(self.unexpected().with_help("delete the sign before the first guard"));
            }
            return self.expr();
        }
        let error = self.expected(if separator == Kind::Equals { "`=`" } else { "`->`" });
        Err(match self.peek() {
            Kind::Equals => {
                error.with_help("an alternative of `case` has `->` where a clause has `=`")
            }
            Kind::RightArrow => error.with_help("a clause has `=`, and a signature has `::`"),
            _ => error,
        })
    }
}

fn add_clause(function: &mut Function, name: Ident, clause: Clause) -> Result<()> {
    let (before, now) = (function.clauses[0].parameters.len(), clause.parameters.len());
    let Ident { name, span } = name;
    if before != now {
        let noun = if now == 1 { "parameter" } else { "parameters" };
        let message =
            format!("this clause of `{name}` has {now} {noun}, but the first has {before}");
        return Err(Diagnostic::at(span, message)
            .with_help("a parameter such as `Just x` needs parentheses"));
    }
    if now == 0 {
        return Err(Diagnostic::at(span, format!("`{name}` is defined twice"))
            .with_help("rename one of the two"));
    }
    function.span = function.span.to(clause.span);
    function.clauses.push(clause);
    Ok(())
}
