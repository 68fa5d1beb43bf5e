//! Patterns.

use forkwise_core::{Diagnostic, Int, Span, Spanned, recurse};

use super::mentions::implied;
use super::{Infer, Scope, absent};
use crate::compile::entities::ValueId;
use crate::compile::fixity::{Node, Tree};
use crate::compile::typed::{self, Kind, Pattern, PatternKind};
use crate::compile::types::{Constraint, NAMES, Scheme, Type};
use crate::compile::{Result, count};
use crate::ir::TAGS;
use crate::syntax::ast::{self, Fields, Ident, Literal, PatternKind as Syntax, Reference};

/// A constructor, as one match sees it.
struct Opened {
    id: ValueId,
    fields: Vec<Type>,
    /// Those of the hidden types whose dictionaries it holds.
    labels: Vec<Type>,
}

impl Opened {
    fn pattern(&self, mut parts: Vec<Pattern>) -> PatternKind {
        parts.extend(self.labels.iter().map(|it| PatternKind::Dictionary(it.clone()).glue()));
        PatternKind::Data(self.id, parts)
    }
}

impl Infer<'_> {
    /// Checks `pattern` and binds its names, none of which may have been bound since `scope`.
    pub(super) fn pattern(
        &mut self,
        pattern: &ast::Pattern,
        ty: &Type,
        scope: Scope,
    ) -> Result<Pattern> {
        let kind = recurse(|| self.pattern_form(pattern, ty, scope))?;
        Ok(Spanned::new(pattern.span(), kind))
    }

    /// As [`pattern`](Self::pattern), for one that the extension `Strict` gives a `!`.
    pub(super) fn outer_pattern(
        &mut self,
        pattern: &ast::Pattern,
        ty: &Type,
        scope: Scope,
    ) -> Result<Pattern> {
        match &**pattern {
            _ if !self.has_extension("Strict") => self.pattern(pattern, ty, scope),
            Syntax::Lazy(inner) => self.pattern(inner, ty, scope),
            _ => Ok(Spanned::new(
                pattern.span(),
                PatternKind::Bang(self.pattern(pattern, ty, scope)?),
            )),
        }
    }

    fn pattern_form(
        &mut self,
        pattern: &ast::Pattern,
        ty: &Type,
        scope: Scope,
    ) -> Result<PatternKind> {
        let span = pattern.span();
        Ok(match &**pattern {
            Syntax::Wildcard => PatternKind::Any,
            Syntax::Variable(name) => self.binder(*name, ty, scope)?.into_inner(),
            Syntax::Literal(literal) => self.literal_pattern(literal, ty, span)?,
            Syntax::Constructor(name, parts) => {
                let opened = self.constructor_pattern(name, Some(parts.len()), ty, span)?;
                opened.pattern(self.patterns(parts, &opened.fields, scope)?)
            }
            Syntax::Chain(chain) => {
                let tree = self.grouped(chain)?;
                self.tree_pattern(&tree, ty, scope)?.into_inner()
            }
            Syntax::Record(name, fields) => self.record_pattern(name, fields, ty, span, scope)?,
            Syntax::Tuple(parts) => {
                let types: Vec<_> = parts.iter().map(|_| self.fresh()).collect();
                self.expect(ty, &Type::tuple(types.clone()), span)?;
                PatternKind::Data(
                    self.compiler.tuple(parts.len()),
                    self.patterns(parts, &types, scope)?,
                )
            }
            Syntax::List(parts) => {
                let types = vec![self.element(ty, span)?; parts.len()];
                let parts = self.patterns(parts, &types, scope)?;
                self.list_pattern(parts.into_iter())
            }
            Syntax::As(name, inner) => {
                PatternKind::Both(self.binder(*name, ty, scope)?, self.pattern(inner, ty, scope)?)
            }
            Syntax::Lazy(inner) => PatternKind::Lazy(self.pattern(inner, ty, scope)?),
            Syntax::Bang(inner) => PatternKind::Bang(self.pattern(inner, ty, scope)?),
            Syntax::Successor(name, k) => self.successor_pattern(*name, k, ty, span, scope)?,
            Syntax::Typed(inner, annotation) => {
                // A variable that is new here names a part of whatever type the value has.
                let (written, named) = self.partial_type(annotation)?;
                self.type_vars.extend(named);
                self.expect(ty, &written, span)?;
                self.pattern(inner, ty, scope)?.into_inner()
            }
            Syntax::View(function, inner) => {
                let result = self.fresh();
                let function = self.check(function, &Type::function(ty.clone(), result.clone()))?;
                PatternKind::View(function, self.pattern(inner, &result, scope)?)
            }
        })
    }

    fn patterns(
        &mut self,
        patterns: &[ast::Pattern],
        types: &[Type],
        scope: Scope,
    ) -> Result<Vec<Pattern>> {
        patterns.iter().zip(types).map(|(pattern, ty)| self.pattern(pattern, ty, scope)).collect()
    }

    fn binder(&mut self, name: Ident, ty: &Type, scope: Scope) -> Result<Pattern> {
        if self.is_bound_since(name.name, scope) {
            let error = Diagnostic::at(
                name.span,
                format!("`{}` is bound twice in these patterns", name.name),
            );
            return Err(error.with_help("use two names, and compare them in a guard"));
        }
        Ok(typed::variable(self.bind(name.name, Scheme::monomorphic(ty.clone()))))
    }

    fn list_pattern(&self, parts: impl DoubleEndedIterator<Item = Pattern>) -> PatternKind {
        let [nil, cons] = [TAGS.nil, TAGS.cons].map(|it| self.compiler.syntax.values[&it]);
        parts
            .rfold(typed::data(nil, []), |rest, first| typed::data(cons, [first, rest]))
            .into_inner()
    }

    fn literal_pattern(&mut self, literal: &Literal, ty: &Type, span: Span) -> Result<PatternKind> {
        self.literal(literal, ty, span)?;
        if let Literal::String(text) = literal
            && !self.is_overloaded_string(ty)
        {
            let char = |code: &u32| {
                PatternKind::Literal(Literal::Char(*code), Type::named(NAMES.char)).glue()
            };
            return Ok(self.list_pattern(text.iter().map(char)));
        }
        self.want(Constraint::new(NAMES.eq, ty.clone()), span);
        Ok(PatternKind::Literal(literal.clone(), ty.clone()))
    }

    /// `name + k` fits a number that is at least `k`.
    fn successor_pattern(
        &mut self,
        name: Ident,
        k: &Int,
        ty: &Type,
        span: Span,
        scope: Scope,
    ) -> Result<PatternKind> {
        self.want(Constraint::new("Integral", ty.clone()), span);
        let (holds, rest) =
            (typed::data(self.compiler.base_value("True"), []), self.binder(name, ty, scope)?);
        let mut view = |operator: &str, result: Pattern| {
            let (var, k) =
                (self.compiler.fresh_var(), Kind::Literal(Literal::Integer(k.clone()), ty.clone()));
            let operator = typed::value(self.compiler.base_value(operator), [ty.clone()]);
            let function =
                typed::lambda([var], typed::apply(operator, [typed::local(var), k.glue()]));
            PatternKind::View(function, result).glue()
        };
        Ok(PatternKind::Both(view(">=", holds), view("-", rest)))
    }

    fn tree_pattern(&mut self, tree: &Tree<Syntax>, ty: &Type, scope: Scope) -> Result<Pattern> {
        match &**tree {
            Node::Operand(operand) => self.pattern(operand, ty, scope),
            Node::Negate(_) => unreachable!("in a pattern, a sign is part of its number"),
            Node::Binary(operator, left, right) => {
                let opened = self.constructor_pattern(operator, Some(2), ty, tree.span())?;
                let parts = [left, right]
                    .into_iter()
                    .zip(&opened.fields)
                    .map(|(it, ty)| recurse(|| self.tree_pattern(it, ty, scope)));
                Ok(Spanned::new(tree.span(), opened.pattern(parts.collect::<Result<_>>()?)))
            }
        }
    }

    /// The top-level value that `name` means, where we cannot go on without knowing it.
    pub(super) fn known(&mut self, name: &Reference, what: &str) -> Result<ValueId> {
        self.compiler.meet(self.module, name);
        self.compiler
            .resolve(self.module, name, what)?
            .map_err(|module| Diagnostic::at(name.span, &**self.doubt.insert(absent(name, module))))
    }

    /// The constructor `name`, and how many fields it has.
    pub(super) fn constructor(&mut self, name: &Reference) -> Result<(ValueId, usize)> {
        let id = self.known(name, "the constructor ")?;
        let (_, constructor) =
            self.compiler.constructor(id).expect("only a constructor is spelt so");
        Ok((id, constructor.fields.len()))
    }

    /// The types of the `arity` fields, where a constructor of the type `whole` makes a `ty`.
    pub(super) fn field_types(
        &mut self,
        whole: &Type,
        arity: usize,
        ty: &Type,
        span: Span,
    ) -> Result<Vec<Type>> {
        let (fields, result) =
            self.parameters(whole, arity).expect("a constructor is a function of its fields");
        self.expect(ty, &result, span)?;
        Ok(fields)
    }

    /// What a match of a `ty` against the constructor `name` finds. Each type that it hides is one
    /// that only this match has.
    fn constructor_pattern(
        &mut self,
        name: &Reference,
        given: Option<usize>,
        ty: &Type,
        span: Span,
    ) -> Result<Opened> {
        let (id, arity) = self.constructor(name)?;
        if let Some(given) = given.filter(|it| *it != arity) {
            let message = format!(
                "`{name}` has {}, but this pattern gives it {given}",
                count(arity, "field")
            );
            return Err(Diagnostic::at(span, message));
        }
        let value = &self.compiler.values[id.0];
        self.doubt = self.doubt.take().or_else(|| value.doubt.clone());
        let (scheme, classes) = (value.scheme.clone(), self.compiler.hidden_classes(id));
        let visible = self.compiler.constructor(id).map_or(0, |it| it.0.params.len());
        let (mut found, mut labels) = (Vec::new(), Vec::new());
        found.extend(scheme.vars[..visible].iter().map(|var| (*var, self.fresh())));
        for var in &scheme.vars[visible..] {
            let own = scheme.overloaded.iter().zip(&classes).find(|it| it.0 == var);
            let name = format!("?match {}", self.compiler.fresh_var().0);
            let label =
                Type::applied(&name, own.iter().flat_map(|it| it.1).map(|it| Type::named(*it)));
            labels.extend(own.map(|_| label.clone()));
            found.push((*var, Type::applied(NAMES.hidden, [label])));
        }
        let fields = self.field_types(&scheme.ty.substitute(&found), arity, ty, span)?;
        Ok(Opened { id, fields, labels })
    }

    fn record_pattern(
        &mut self,
        name: &Reference,
        fields: &Fields<ast::Pattern>,
        ty: &Type,
        span: Span,
        scope: Scope,
    ) -> Result<PatternKind> {
        let opened = self.constructor_pattern(name, None, ty, span)?;
        let (id, types) = (opened.id, &opened.fields);
        let mut parts = Vec::new();
        for (label, pattern) in &fields.named {
            let position = self.field(id, label)?;
            parts.push((position, self.pattern(pattern, &types[position], scope)?));
        }
        for label in implied(self.compiler, self.module, name, fields) {
            let position = self.field(id, &label.into())?;
            parts.push((position, self.binder(label, &types[position], scope)?));
        }
        // Fields are matched in the order in which they are written. A new run starts where that
        // differs from the order of declaration.
        let runs = parts.chunk_by(|a, b| a.0 < b.0).map(|run| {
            let part = |position| {
                run.iter().find(|it| it.0 == position).map_or_else(typed::any, |it| it.1.clone())
            };
            opened.pattern((0..types.len()).map(part).collect()).glue()
        });
        let all = runs.reduce(|first, next| PatternKind::Both(first, next).glue());
        Ok(all.unwrap_or_else(|| typed::data(id, types.iter().map(|_| typed::any()))).into_inner())
    }

    /// Whether some value other than an undefined one does not fit `pattern`.
    pub(super) fn is_refutable(&self, pattern: &Pattern) -> bool {
        recurse(|| match &**pattern {
            PatternKind::Any
            | PatternKind::Variable(_)
            | PatternKind::Lazy(_)
            | PatternKind::Dictionary(_) => false,
            PatternKind::Literal(..) => true,
            PatternKind::Both(a, b) => self.is_refutable(a) || self.is_refutable(b),
            PatternKind::Bang(inner) | PatternKind::View(_, inner) => self.is_refutable(inner),
            PatternKind::Data(id, parts) => {
                self.compiler.constructor(*id).is_none_or(|(data, _)| data.constructors.len() > 1)
                    || parts.iter().any(|it| self.is_refutable(it))
            }
        })
    }
}
