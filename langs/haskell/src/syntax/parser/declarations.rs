//! What may be declared only at the top of a module: types, classes and instances.

use forkwise_core::Diagnostic;

use super::names::unqualified;
use super::types::{assertion, assertions, type_variable};
use super::{Kind, Parser, Result};
use crate::syntax::ast::{
    Class, Constructor, Data, Declaration, Field, Foreign, Form, Ident, Instance, Literal, Module,
    Synonym, Type,
};

impl Parser<'_> {
    pub(super) fn top_declaration(&mut self, module: &mut Module) -> Result<()> {
        self.refuse_families()?;
        match self.peek() {
            Kind::Data | Kind::Newtype => module.data.push(self.data()?),
            Kind::Type => module.synonyms.push(self.synonym()?),
            Kind::Class => module.classes.push(self.class()?),
            Kind::Instance | Kind::Deriving => module.instances.push(self.instance()?),
            Kind::Default => {
                self.at += 1;
                if self.peek() != Kind::OpenParen {
                    return Err(self.expected("`(`"));
                }
                module.defaults = Some(self.bracketed(Self::ty)?);
            }
            Kind::Foreign => module.foreign.extend(self.foreign()?),
            Kind::Import | Kind::Module => return Err(self.unexpected()),
            // A splice, such as QuickCheck's `return []`. What it would define stays undefined.
            _ if self.has_extension("TemplateHaskell")
                && matches!(self.after_pattern(false), Kind::Break | Kind::End) =>
            {
                self.expr()?;
            }
            _ if self.is_at(self.at, "pattern") && self.has_extension("PatternSynonyms") => {
                return Err(self.unsupported("pattern synonyms", "write out the pattern"));
            }
            _ => self.declaration(&mut module.declarations)?,
        }
        Ok(())
    }

    fn refuse_families(&self) -> Result<()> {
        let is_family = self.is_at(self.at + 1, "family") || self.ahead(1) == Kind::Instance;
        if is_family && matches!(self.peek(), Kind::Type | Kind::Data | Kind::Newtype) {
            return Err(self.unsupported("type families", "use a class with several parameters"));
        }
        Ok(())
    }

    /// `T a b` or `a :+: b`.
    fn head(&mut self, wanted: &str) -> Result<(Ident, Vec<Ident>)> {
        if self.peek() == Kind::Variable && self.operator_at(self.at + 1).is_some() {
            let left = type_variable(&self.atomic_type()?)?;
            let name = unqualified(self.operator()?)?;
            return Ok((name, vec![left, type_variable(&self.atomic_type()?)?]));
        }
        let head = (self.ident(Kind::Constructor, wanted)?, self.type_variables()?);
        if self.peek() == Kind::Constructor {
            return Err(self.expected("a type variable").with_help("start it in lower case"));
        }
        Ok(head)
    }

    fn synonym(&mut self) -> Result<Synonym> {
        self.at += 1;
        let (name, parameters) = self.head("the name of a type")?;
        self.expect(Kind::Equals, "`=`")?;
        let ty = self.ty()?;
        if matches!(self.peek(), Kind::Bar | Kind::Deriving | Kind::OpenBrace) {
            return Err(self
                .unexpected()
                .with_help("to define a new type, write `data` for `type`"));
        }
        Ok(Synonym { name, parameters, ty })
    }

    fn data(&mut self) -> Result<Data> {
        let is_newtype = self.peek() == Kind::Newtype;
        self.at += 1;
        self.context()?;
        let (name, mut parameters) = self.head("the name of a type")?;
        self.skip_kind();
        let mut constructors = Vec::new();
        if self.eat(Kind::Equals) {
            constructors = self.separated(Kind::Bar, Self::constructor)?;
        } else if self.eat(Kind::Where) {
            constructors = self.signed_constructors(name)?;
            // A kind may stand for the variables.
            let first = constructors.first().and_then(|it| it.parameters.clone());
            parameters = first.unwrap_or(parameters);
        }
        if is_newtype && !matches!(&constructors[..], [only] if only.fields.len() == 1) {
            return Err(Diagnostic::at(
                name.span,
                "a `newtype` has one constructor, with one field",
            )
            .with_help("write `data` instead"));
        }
        let mut deriving = Vec::new();
        while self.eat(Kind::Deriving) {
            self.skip_strategy();
            deriving.extend(assertions(self.atomic_type()?)?);
            if self.is_at(self.at, "via") {
                return Err(self.unsupported("clauses with `via`", "write the instance"));
            }
            if self.peek() == Kind::Comma {
                return Err(self.unexpected().with_help("put the classes in parentheses"));
            }
        }
        Ok(Data { name, parameters, is_newtype, constructors, deriving })
    }

    fn skip_strategy(&mut self) {
        let _ = self.eat_word("stock") || self.eat_word("anyclass") || self.eat(Kind::Newtype);
    }

    fn constructor(&mut self) -> Result<Constructor> {
        let existentials = self.forall()?.unwrap_or_default();
        let context = self.context()?;
        let mut outline = self.outline().take_while(|&place| {
            let kind = self.kind_at(place);
            matches!(kind, Kind::Variable | Kind::Constructor | Kind::OpenParen | Kind::OpenBracket)
                || self.operator_at(place).is_some()
        });
        let is_infix = outline.any(|it| self.operator_at(it) == Some(Kind::ConstructorOperator));
        drop(outline);
        let (name, fields, form) = if is_infix {
            let left = self.field(Self::applied_type)?;
            let name = unqualified(self.operator()?)?;
            (name, vec![left, self.field(Self::applied_type)?], Form::Infix)
        } else {
            let name = self.ident(Kind::Constructor, "the name of a constructor")?;
            if self.peek() == Kind::OpenBrace {
                let groups = self.in_braces(|parser| parser.bracketed(Self::labelled_fields))?;
                (name, groups.concat(), Form::Record)
            } else {
                let starts = |it: &Self| {
                    it.starts_atomic_type() || it.is_at(it.at, "!") || it.is_at(it.at, "~")
                };
                (name, self.many(starts, |parser| parser.field(Self::atomic_type))?, Form::Prefix)
            }
        };
        Ok(Constructor { name, parameters: None, existentials, context, fields, form })
    }

    /// The block of `C :: a -> T a` for the type `owner`, which may end with `deriving`.
    fn signed_constructors(&mut self, owner: Ident) -> Result<Vec<Constructor>> {
        let mut all = Vec::new();
        self.block(|parser| {
            if parser.peek() != Kind::Deriving {
                all.extend(parser.signed_constructor(owner)?);
            }
            Ok(())
        })?;
        Ok(all)
    }

    fn signed_constructor(&mut self, owner: Ident) -> Result<Vec<Constructor>> {
        let name = |parser: &mut Self| parser.ident(Kind::Constructor, "the name of a constructor");
        let names = self.separated(Kind::Comma, name)?;
        self.expect(Kind::HasType, "`::`")?;
        let mut existentials = self.forall()?.unwrap_or_default();
        let (context, mut fields, mut form) = (self.context()?, Vec::new(), Form::Prefix);
        if self.peek() == Kind::OpenBrace {
            fields = self.in_braces(|parser| parser.bracketed(Self::labelled_fields))?.concat();
            form = Form::Record;
            self.expect(Kind::RightArrow, "`->`")?;
        }
        let mut last = self.field(Self::infix_type)?;
        while self.eat(Kind::RightArrow) {
            fields.push(std::mem::replace(&mut last, self.field(Self::infix_type)?));
        }
        let result = assertion(&last.ty).ok().filter(|it| it.class.name == owner.name);
        let Some(result) = result else {
            let message = format!("a constructor of `{0}` must give a `{0}`", owner.name);
            return Err(Diagnostic::at(last.ty.span(), message));
        };
        let mut parameters = Vec::<Ident>::new();
        for ty in &result.types {
            let is_new = |it: &Ident| parameters.iter().all(|other| other.name != it.name);
            parameters.push(type_variable(ty).ok().filter(is_new).ok_or_else(|| {
                Diagnostic::at(ty.span(), "GADTs are not supported")
                    .with_help("apply the type to distinct variables")
            })?);
        }
        existentials.retain(|it| parameters.iter().all(|other| other.name != it.name));
        let parameters = Some(parameters);
        let first = Constructor { name: names[0], parameters, existentials, context, fields, form };
        Ok(names.into_iter().map(|name| Constructor { name, ..first.clone() }).collect())
    }

    fn field(&mut self, ty: fn(&mut Self) -> Result<Type>) -> Result<Field> {
        let by_default = self.has_extension("StrictData") || self.has_extension("Strict");
        let is_strict = self.eat_word("!") || !self.eat_word("~") && by_default;
        Ok(Field { label: None, is_strict, ty: ty(self)? })
    }

    /// `x, y :: t`.
    fn labelled_fields(&mut self) -> Result<Vec<Field>> {
        let label = |parser: &mut Self| parser.ident(Kind::Variable, "the name of a field");
        let labels = self.separated(Kind::Comma, label)?;
        self.expect(Kind::HasType, "`::`")?;
        let field = self.field(Self::ty)?;
        Ok(labels.into_iter().map(|it| Field { label: Some(it), ..field.clone() }).collect())
    }

    fn class(&mut self) -> Result<Class> {
        self.at += 1;
        let context = self.context()?;
        let (name, parameters) = self.head("the name of a class")?;
        let mut dependencies = Vec::new();
        if self.eat(Kind::Bar) {
            dependencies = self.separated(Kind::Comma, |parser| {
                let from = parser.type_variables()?;
                parser.expect(Kind::RightArrow, "`->`")?;
                Ok((from, parser.type_variables()?))
            })?;
        }
        Ok(Class { context, name, parameters, dependencies, declarations: self.members()? })
    }

    fn instance(&mut self) -> Result<Instance> {
        let is_derived = self.eat(Kind::Deriving);
        self.skip_strategy();
        self.expect(Kind::Instance, "`instance`")?;
        self.forall()?;
        let context = self.context()?;
        let head = assertion(&self.infix_type()?)?;
        let declarations = if is_derived { Vec::new() } else { self.members()? };
        Ok(Instance { context, head, declarations, is_derived })
    }

    fn members(&mut self) -> Result<Vec<Declaration>> {
        let mut members = Vec::new();
        if self.eat(Kind::Where) {
            self.block(|parser| match parser.peek() {
                Kind::Type | Kind::Data => {
                    Err(parser.unsupported("associated types", "give the class another parameter"))
                }
                _ => parser.declaration(&mut members),
            })?;
        } else if matches!(self.peek(), Kind::Equals | Kind::HasType) {
            return Err(self.unexpected().with_help("write `where` before the methods"));
        }
        Ok(members)
    }

    /// A `foreign export` gives nothing.
    fn foreign(&mut self) -> Result<Option<Foreign>> {
        self.at += 1;
        let is_import = !self.eat_word("export");
        if is_import {
            self.expect(Kind::Import, "`import`")?;
        }
        self.ident(Kind::Variable, "a calling convention")?;
        if self.ahead(1) != Kind::HasType {
            let _ = self.eat_word("safe") || self.eat_word("unsafe");
        }
        let entity = match (self.peek() == Kind::Literal).then(|| self.literal()) {
            Some(Literal::String(codes)) => {
                Some(codes.iter().copied().filter_map(char::from_u32).collect())
            }
            Some(_) => return Err(Diagnostic::at(self.span_at(self.at - 1), "expected a string")),
            None => None,
        };
        let name = self.ident(Kind::Variable, "a name")?;
        self.expect(Kind::HasType, "`::`")?;
        let ty = self.ty()?;
        Ok(is_import.then_some(Foreign { entity, name, ty }))
    }
}
