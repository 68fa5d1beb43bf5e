//! Classes, traits, objects, enums and `new`.

use super::statements::Place;
use super::{Kind, Parser, Result};
use crate::syntax::ast::{
    Class, ClassKind, Def, DefKind, ExprKind, Modifiers, Parent, Stat, Template,
};
use crate::syntax::enumerations;

impl Parser<'_> {
    /// A definition from its keyword on.
    pub(super) fn class(&mut self, kind: ClassKind) -> Result<DefKind> {
        self.bump();
        let name = self.ident()?;
        let (mut type_params, mut params) = (Vec::new(), Vec::new());
        let mut constructor = Modifiers::default();
        if !matches!(kind, ClassKind::Object | ClassKind::PackageObject) {
            type_params = self.type_params()?;
            while self.peek() == Kind::At {
                self.annotation()?;
            }
            if self.eat(Kind::Private) {
                constructor.private = self.is_unqualified()?;
            } else if self.eat(Kind::Protected) {
                constructor.protected = self.is_unqualified()?;
            }
            params = self.param_lists()?;
        }
        let mut template = Template::default();
        if self.eat(Kind::Extends) {
            self.parents(&mut template, true)?;
        }
        if self.is(self.at, "derives") && self.ahead(1) == Kind::Word {
            self.require_scala_3()?;
            self.bump();
            self.separated(Kind::Comma, Self::annotated_type)?;
        }
        match kind {
            ClassKind::EnumCase => {}
            ClassKind::Enum => {
                self.require_scala_3()?;
                if !self.template_body(&mut template, Place::Enum)? {
                    return Err(self.expected("`:` or `{`"));
                }
            }
            _ => _ = self.template_body(&mut template, Place::Members)?,
        }
        if kind == ClassKind::Object {
            enumerations::expand(name, &mut template);
        }
        Ok(DefKind::Class(Class { kind, name, type_params, constructor, params, template }))
    }

    /// `case A, B` or `case C(x: Int)`.
    pub(super) fn enum_cases(&mut self, modifiers: Modifiers, stats: &mut Vec<Stat>) -> Result<()> {
        let modifiers = Modifiers { case: true, ..modifiers };
        loop {
            // The comma stands where the keyword of the next case would.
            let start = self.at + 1;
            let kind = self.class(ClassKind::EnumCase)?;
            stats.push(Stat::Def(Box::new(Def { kind, modifiers, span: self.span_from(start) })));
            if self.peek() != Kind::Comma {
                return Ok(());
            }
        }
    }

    /// `new` and what follows.
    pub(super) fn instance(&mut self) -> Result<ExprKind> {
        self.bump();
        let mut template = Template::default();
        let mut has_body = self.peek() == Kind::OpenBrace;
        if self.peek() != Kind::Colon {
            self.parents(&mut template, false)?;
        }
        let is_ascribed = self.peek() == Kind::Colon && !self.token(self.at + 1).starts_line();
        has_body |= !is_ascribed && self.template_body(&mut template, Place::Members)?;
        if !has_body && template.parents.is_empty() {
            return Err(self.expected("a type"));
        }
        Ok(if has_body || template.parents.len() > 1 {
            ExprKind::Anonymous(Box::new(template))
        } else {
            ExprKind::New(Box::new(template.parents.remove(0)))
        })
    }

    /// What follows `extends` or `new`, which may be or start with a body.
    fn parents(&mut self, template: &mut Template, commas: bool) -> Result<()> {
        if self.peek() == Kind::OpenBrace {
            self.template_body(template, Place::Members)?;
            if !self.eat(Kind::With) {
                return Ok(());
            }
        }
        loop {
            template.parents.push(self.parent()?);
            if !(self.eat(Kind::With) || commas && self.eat(Kind::Comma)) {
                return Ok(());
            }
        }
    }

    pub(super) fn parent(&mut self) -> Result<Parent> {
        let ty = self.annotated_type()?;
        let mut args = Vec::new();
        while self.peek() == Kind::OpenParen {
            args.push(self.args()?);
        }
        Ok(Parent { ty, args })
    }

    /// Adds the body to `template`, and says whether there was one.
    pub(super) fn template_body(&mut self, template: &mut Template, place: Place) -> Result<bool> {
        Ok(self.members(|p| p.template_statements(template, place))?.is_some())
    }

    /// Parses `inside` in braces or indented after a colon, if either is next.
    pub(super) fn members<T: Default>(
        &mut self,
        inside: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<Option<T>> {
        if self.continues_with(Kind::OpenBrace) {
            return self.enclosed(Kind::OpenBrace, inside).map(Some);
        }
        if !self.eat(Kind::Colon) {
            return Ok(None);
        }
        self.indented_members(inside).map(Some)
    }

    /// Parses `inside` in the indented lines that are next. There may be none.
    pub(super) fn indented_members<T: Default>(
        &mut self,
        inside: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        self.require_scala_3()?;
        if self.at_indented_block() {
            self.indented(inside)
        } else if matches!(self.next().kind, Kind::EndMarker | Kind::Eof) {
            self.empty_block();
            Ok(T::default())
        } else {
            Err(self.expected("indented definitions on a new line"))
        }
    }

    pub(super) fn template_statements(
        &mut self,
        template: &mut Template,
        place: Place,
    ) -> Result<()> {
        self.self_type(template)?;
        template.body.append(&mut self.nested(|p| p.statements(place))?);
        Ok(())
    }

    /// `self: T =>`, if it is next.
    fn self_type(&mut self, template: &mut Template) -> Result<()> {
        let (start, first) = (self.at, self.next().kind);
        let is_typed = self.ahead(1) == Kind::Colon && !self.token(start + 2).starts_line();
        if !(first.is_name() || matches!(first, Kind::This | Kind::Underscore))
            || !(is_typed || self.ahead(1) == Kind::Arrow)
        {
            return Ok(());
        }
        let name = self.take_word();
        let ty = self.introduced(Kind::Colon, Self::infix_type)?;
        if self.eat(Kind::Arrow) {
            (template.self_name, template.self_type) = (first.is_name().then_some(name), ty);
        } else {
            self.at = start;
        }
        Ok(())
    }
}
