//! A module's header, its exports and its imports.

use super::{Kind, Parser, Result};
use crate::syntax::ast::{Entity, Export, Import, Members, Module};

impl Parser<'_> {
    pub(in crate::syntax) fn module(&mut self) -> Result<Module> {
        let mut module = Module {
            extensions: self.tokens.extensions.clone(),
            includes: self.tokens.includes.clone(),
            ..Module::default()
        };
        if self.eat(Kind::Module) {
            module.name = Some(self.module_name()?);
            module.exports = self.entity_list(|parser| match parser.eat(Kind::Module) {
                true => Ok(Export::Module(parser.module_name()?)),
                false => Ok(Export::Entity(parser.entity()?)),
            })?;
            self.expect(Kind::Where, "`where`")?;
        }
        let mut may_import = true;
        self.block(|parser| {
            may_import &= parser.peek() == Kind::Import;
            match may_import {
                true => parser.import().map(|import| module.imports.push(import)),
                false => parser.top_declaration(&mut module),
            }
        })?;
        Ok(module)
    }

    fn import(&mut self) -> Result<Import> {
        self.at += 1;
        self.eat_word("safe");
        let mut qualified = self.eat_word("qualified");
        // The name of a package.
        self.eat(Kind::Literal);
        let module = self.module_name()?;
        qualified |= self.eat_word("qualified");
        let alias = if self.eat_word("as") { Some(self.module_name()?) } else { None };
        let hiding = self.eat_word("hiding");
        let entities = self.entity_list(Self::entity)?;
        if hiding && entities.is_none() {
            return Err(self.expected("`(`"));
        }
        Ok(Import { module, qualified, alias, hiding, entities })
    }

    /// A list in parentheses, if one comes next. It may have commas to spare.
    fn entity_list<T>(&mut self, item: impl Fn(&mut Self) -> Result<T>) -> Result<Option<Vec<T>>> {
        if self.peek() != Kind::OpenParen {
            return Ok(None);
        }
        let items = self.bracketed(|parser| match parser.peek() {
            Kind::Comma | Kind::CloseParen => Ok(None),
            _ => item(parser).map(Some),
        })?;
        Ok(Some(items.into_iter().flatten().collect()))
    }

    fn entity(&mut self) -> Result<Entity> {
        let is_type = self.eat(Kind::Type);
        let kind = self.word_at(self.at).unwrap_or(Kind::Variable);
        let name = self.word(kind, "a name")?;
        if kind == Kind::Variable && !is_type {
            return Ok(Entity::Value(name));
        }
        if (self.peek(), self.ahead(1)) == (Kind::OpenParen, Kind::DotDot) {
            let open = self.at;
            self.at += 2;
            self.close(open)?;
            return Ok(Entity::Type(name, Members::All));
        }
        let members = self.entity_list(|parser| {
            parser.ident(parser.word_at(parser.at).unwrap_or(Kind::Variable), "a name")
        })?;
        Ok(Entity::Type(name, Members::Listed(members.unwrap_or_default())))
    }
}
