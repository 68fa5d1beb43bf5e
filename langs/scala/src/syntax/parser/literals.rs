//! Literals and interpolated strings, which expressions and patterns share.

use forkwise_core::Name;

use super::{Kind, Parser, Result};
use crate::syntax::ast::{Interpolated, Literal};
use crate::syntax::literal;

impl Parser<'_> {
    pub(super) fn at_literal(&self) -> bool {
        let kind = self.peek();
        kind.is_literal()
            || (kind == Kind::Operator
                && matches!(self.ahead(1), Kind::Integer | Kind::Decimal)
                && self.is(self.at, "-"))
    }

    /// The literal that [`Self::at_literal`] has found.
    pub(super) fn literal(&mut self) -> Result<Literal> {
        let negative = self.eat(Kind::Operator);
        let text = self.spelling(self.at);
        let value = match self.next().kind {
            Kind::Integer => literal::integer(text, negative),
            Kind::Decimal => literal::decimal(text, negative),
            Kind::Char => literal::character(text),
            Kind::String => literal::string(text),
            Kind::Symbol => Ok(Literal::Symbol(Name::new(&text[1..]))),
            Kind::Null => Ok(Literal::Null),
            truth => Ok(Literal::Boolean(truth == Kind::True)),
        };
        let value = value.map_err(|message| self.error(self.at, message))?;
        self.bump();
        Ok(value)
    }

    pub(super) fn interpolated<T>(
        &mut self,
        hole: impl Fn(&mut Self) -> Result<T>,
    ) -> Result<Box<Interpolated<T>>> {
        let interpolator = self.take_word();
        let (mut parts, mut holes) = (Vec::new(), Vec::new());
        loop {
            let part = self.at;
            let is_last = self.eat(Kind::LastPart);
            if !is_last {
                self.expect(Kind::Part)?;
            }
            let text = literal::part(self.spelling(part), &interpolator.name);
            parts.push(text.map_err(|message| self.error(part, message))?);
            if is_last {
                self.expect(Kind::StringEnd)?;
                return Ok(Box::new(Interpolated { interpolator, parts, holes }));
            }
            holes.push(hole(self)?);
        }
    }
}
