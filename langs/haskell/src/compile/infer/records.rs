//! Making and updating records.

use forkwise_core::{Diagnostic, Span};

use super::Infer;
use super::mentions::implied;
use crate::compile::Result;
use crate::compile::entities::{DataType, Definition, ValueId};
use crate::compile::typed::{self, Expr, Kind};
use crate::compile::types::Type;
use crate::syntax::ast::{self, Fields, Reference};

fn given_twice(label: &Reference) -> Diagnostic {
    Diagnostic::at(label.span, format!("the field `{label}` is given twice"))
}

impl Infer<'_> {
    /// The position of the field `label` of `constructor`.
    pub(super) fn field(&self, constructor: ValueId, label: &Reference) -> Result<usize> {
        let found = self.compiler.constructor(constructor).map(|it| it.1);
        found.and_then(|it| it.position(label.name)).ok_or_else(|| {
            let message =
                format!("`{}` has no field `{label}`", self.compiler.values[constructor.0].name);
            let labels = found.into_iter().flat_map(|it| &it.fields).filter_map(|it| it.label);
            Diagnostic::at(label.span, message).suggesting(&label.name, labels)
        })
    }

    pub(super) fn construct(
        &mut self,
        name: &Reference,
        fields: &Fields<ast::Expr>,
        expected: &Type,
        span: Span,
    ) -> Result<Expr> {
        let (id, arity) = self.constructor(name)?;
        let (constructor, whole) = self.value(id, span);
        let types = self.field_types(&whole, arity, expected, span)?;
        let mut values = vec![None; types.len()];
        for (label, value) in &fields.named {
            let position = self.field(id, label)?;
            if values[position].replace(self.check(value, &types[position])?).is_some() {
                return Err(given_twice(label));
            }
        }
        for label in implied(self.compiler, self.module, name, fields) {
            if self.local(label.name).is_some() {
                let (position, (value, found)) =
                    (self.field(id, &label.into())?, self.name(&label.into())?);
                self.expect(&types[position], &found, label.span)?;
                values[position] = Some(value);
            }
        }
        let declared = self.compiler.constructor(id).into_iter().flat_map(|it| &it.1.fields);
        let args = declared.zip(values).map(|(field, value)| {
            match (value, field.label.map_or("", |it| it.as_str())) {
                (Some(value), _) => Ok(value),
                (None, label) if field.strict => {
                    Err(Diagnostic::at(span, format!("the strict field `{label}` is missing")))
                }
                (None, label) => Ok(Kind::Raise(
                    "RecConError",
                    format!("Missing field in record construction {label}"),
                )
                .at(span)),
            }
        });
        Ok(typed::apply(constructor, args.collect::<Result<Vec<_>>>()?))
    }

    /// The type that has the field `label`.
    fn owner(&mut self, label: &Reference) -> Result<DataType> {
        let id = self.known(label, "the field ")?;
        let value = &self.compiler.values[id.0];
        match (&value.definition, value.parent) {
            (Definition::Selector, Some(parent)) => Ok(self.compiler.data_types[&parent].clone()),
            _ => Err(Diagnostic::at(label.span, format!("`{label}` is not the field of a record"))),
        }
    }

    pub(super) fn update(
        &mut self,
        record: &ast::Expr,
        fields: &[(Reference, ast::Expr)],
        expected: &Type,
        span: Span,
    ) -> Result<Expr> {
        let data = self.owner(&fields[0].0)?;
        let fitting: Vec<_> = (data.constructors.iter())
            .filter(|it| fields.iter().all(|(label, _)| it.position(label.name).is_some()))
            .collect();
        let Some(first) = fitting.first() else {
            return Err(Diagnostic::at(span, "no constructor has all these fields"));
        };
        if fitting.iter().any(|it| it.is_existential) {
            let why = self.doubt.insert("an update of a record that hides a type".into());
            return Ok(Kind::Unsupported(why.clone()).at(span));
        }
        let updated = |label| fields.iter().position(|it| Some(it.0.name) == label);
        // A parameter may change if only the updated fields mention it.
        let (mut before, mut after) = (Vec::new(), Vec::new());
        for param in &data.params {
            let mut users = fitting
                .iter()
                .flat_map(|it| &it.fields)
                .filter(|it| it.ty.mentions(*param))
                .peekable();
            let is_free = users.peek().is_some() && users.all(|it| updated(it.label).is_some());
            let old = self.fresh();
            after.push(if is_free { self.fresh() } else { old.clone() });
            before.push(old);
        }
        self.expect(expected, &Type::applied(data.name, after.clone()), span)?;
        let record = self.check(record, &Type::applied(data.name, before))?;
        let mut values = Vec::new();
        for (index, (label, value)) in fields.iter().enumerate() {
            if updated(Some(label.name)) != Some(index) {
                return Err(given_twice(label));
            }
            let ty =
                first.fields[self.field(first.id, label)?].ty.substitute(&data.arguments(&after));
            values.push((self.compiler.fresh_var(), self.check(value, &ty)?));
        }
        let mut arms = Vec::new();
        for constructor in fitting {
            let old: Vec<_> =
                constructor.fields.iter().map(|_| self.compiler.fresh_var()).collect();
            let new = constructor
                .fields
                .iter()
                .zip(&old)
                .map(|(field, old)| updated(field.label).map_or(*old, |it| values[it].0));
            let made = typed::apply(typed::value(constructor.id, []), new.map(typed::local));
            arms.push((typed::data(constructor.id, old.into_iter().map(typed::variable)), made));
        }
        let body = typed::exhaustive(typed::case(record, arms), "patterns in record update", span);
        Ok(values
            .into_iter()
            .rfold(body, |body, (var, value)| typed::bind(var, false, value, body)))
    }
}
