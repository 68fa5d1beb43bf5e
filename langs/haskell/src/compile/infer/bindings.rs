//! Bindings: clauses, pattern bindings, and the groups of `let` and `where`.

use std::sync::Arc;

use forkwise_core::{Diagnostic, Name, Span, Spanned, components};
use rustc_hash::FxHashMap;

use super::Infer;
use super::mentions::{Mentions, declared};
use crate::compile::declare::{clauses_apart, no_binding, scoped_by, two_signatures};
use crate::compile::typed::{self, Arm, Binder, Binding, Expr, Group, Kind, Pattern, Var};
use crate::compile::types::{NAMES, Scheme, TyVar, Type};
use crate::compile::{Result, count, is_cyclic};
use crate::syntax::ast::{self, Declaration, Ident, PatternKind};

/// A function or a pattern binding, and the names that it binds.
pub(super) struct Item<'a> {
    pub(super) declaration: &'a Declaration,
    pub(super) names: Vec<Named>,
}

pub(super) struct Named {
    pub(super) ident: Ident,
    pub(super) binder: Binder,
    pub(super) signature: Option<Arc<Scheme>>,
    /// The variables of the signature that the binding may mention.
    pub(super) scoped: Vec<TyVar>,
}

/// What a group comes to.
#[derive(Default)]
pub(super) struct Inferred {
    /// Each name, the variables that it is overloaded on, and its value.
    pub(super) values: Vec<(Binder, Vec<TyVar>, Expr)>,
    /// The bang patterns, with what holds their values.
    forced: Vec<(Binder, Pattern)>,
}

/// What `let` or `where` puts around an expression.
#[derive(Default)]
pub(super) struct Locals {
    groups: Vec<Group>,
    forced: Vec<(Binder, Pattern)>,
}

impl Locals {
    pub(super) fn around(self, body: Expr) -> Expr {
        let body = self.forced.into_iter().rfold(body, |body, (whole, pattern)| {
            // The body may fail, which must not be taken for a failure of the pattern.
            let check = select(
                whole,
                pattern,
                Kind::Literal(ast::Literal::Char(0), Type::named(NAMES.char)).glue(),
            );
            typed::case(check, [(typed::PatternKind::Bang(typed::any()).glue(), body)])
        });
        self.groups.into_iter().rfold(body, |body, group| Kind::Let(group, body).glue())
    }
}

/// `result`, once the value of `whole` has been found to fit `pattern`.
fn select(whole: Binder, pattern: Pattern, result: Expr) -> Expr {
    let (span, subject) = (pattern.span(), Kind::Use(whole, Vec::new()).glue());
    typed::exhaustive(typed::case(subject, [(pattern, result)]), "patterns in a binding", span)
}

impl Item<'_> {
    fn span(&self) -> Span {
        match self.declaration {
            Declaration::Pattern(pattern, _) => pattern.span(),
            _ => self.names[0].ident.span,
        }
    }
}

impl Infer<'_> {
    /// Brings `declarations` into scope.
    pub(super) fn declarations(&mut self, declarations: &[Declaration]) -> Result<Locals> {
        let mut locals = Locals::default();
        if declarations.is_empty() {
            return Ok(locals);
        }
        let (items, positions) = self.items(declarations)?;
        let mut mentions = Mentions::new(self.compiler, self.module, &positions, None);
        let edges: Vec<_> = items.iter().map(|it| mentions.of(it.declaration)).collect();
        for component in components(&edges) {
            // A signature breaks a cycle as far as types go.
            let is_open =
                |item: &&usize| items[**item].names.iter().any(|it| it.signature.is_none());
            let inside = |item: &usize| {
                edges[*item]
                    .iter()
                    .filter(is_open)
                    .filter_map(|it| component.binary_search(it).ok())
                    .collect()
            };
            let mut bindings = Vec::new();
            for part in components(&component.iter().map(inside).collect::<Vec<_>>()) {
                let inferred =
                    self.group(&part.iter().map(|it| &items[component[*it]]).collect::<Vec<_>>())?;
                locals.forced.extend(inferred.forced);
                let is_strict = |binder| {
                    let defines = |it: &usize| match &items[component[*it]] {
                        Item { declaration: Declaration::Function(_), names } => {
                            names[0].binder == binder
                        }
                        _ => false,
                    };
                    self.has_extension("Strict") && part.iter().any(defines)
                };
                for (binder, overloaded, value) in inferred.values {
                    if overloaded.is_empty() && is_strict(binder) {
                        locals.forced.push((binder, typed::PatternKind::Bang(typed::any()).glue()));
                    }
                    let Binder::Local(var) = binder else { unreachable!("the names are local") };
                    bindings.push(Binding { var, overloaded, value });
                }
            }
            if is_cyclic(&component, &edges) {
                locals.groups.push(Group { recursive: true, bindings });
            } else {
                locals.groups.extend(
                    bindings.into_iter().map(|it| Group { recursive: false, bindings: vec![it] }),
                );
            }
        }
        Ok(locals)
    }

    /// Binds the names of `declarations`, and gives the bindings and the position of each name's.
    fn items<'a>(
        &mut self,
        declarations: &'a [Declaration],
    ) -> Result<(Vec<Item<'a>>, FxHashMap<Name, usize>)> {
        let (mut items, mut positions) = (Vec::<Item>::new(), FxHashMap::default());
        for declaration in declarations {
            if matches!(declaration, Declaration::Function(_) | Declaration::Pattern(..)) {
                let mut names = Vec::new();
                for ident in declared(self.compiler, self.module, declaration) {
                    if positions.insert(ident.name, items.len()).is_some() {
                        return Err(clauses_apart(ident));
                    }
                    let binder =
                        Binder::Local(self.bind(ident.name, self.compiler.anything.clone()));
                    names.push(Named { ident, binder, signature: None, scoped: Vec::new() });
                }
                items.push(Item { declaration, names });
            }
        }
        for declaration in declarations {
            let (names, what) = match declaration {
                Declaration::Signature(names, _) => (names, "a signature"),
                Declaration::Fixity(_, names) => (names, "a fixity"),
                _ => continue,
            };
            for name in names {
                let item = positions.get(&name.name).map(|position| &mut items[*position]);
                let Some(named) =
                    item.and_then(|it| it.names.iter_mut().find(|it| it.ident.name == name.name))
                else {
                    return Err(no_binding(
                        *name,
                        what,
                        items.iter().flat_map(|it| &it.names).map(|it| it.ident.name),
                    ));
                };
                match declaration {
                    Declaration::Signature(..) if named.signature.is_some() => {
                        return Err(two_signatures(*name));
                    }
                    Declaration::Signature(_, ty) => {
                        let scheme = self.compiler.signature(ty, self.type_scope())?;
                        (named.scoped, named.signature) =
                            (scoped_by(ty, &scheme), Some(scheme.clone()));
                        self.set_scheme(named, scheme);
                    }
                    Declaration::Fixity(fixity, _) => {
                        self.local_mut(name.name).into_iter().for_each(|it| it.fixity = *fixity)
                    }
                    _ => {}
                }
            }
        }
        Ok((items, positions))
    }

    fn set_scheme(&mut self, named: &Named, scheme: Arc<Scheme>) {
        match named.binder {
            Binder::Value(id) => self.compiler.values[id.0].scheme = scheme,
            Binder::Local(_) => self
                .local_mut(named.ident.name)
                .into_iter()
                .for_each(|it| it.scheme = scheme.clone()),
        }
    }

    /// Infers bindings whose types depend on one another, or checks one against its signature.
    pub(super) fn group(&mut self, items: &[&Item]) -> Result<Inferred> {
        let mut inferred = Inferred::default();
        if let [Item { declaration: Declaration::Function(function), names }] = items
            && let [Named { binder, signature: Some(scheme), scoped, .. }] = &names[..]
        {
            let value = self.assuming(scheme, scoped, |this, ty| this.function(function, ty))?;
            inferred.values.push((*binder, scheme.overloaded.clone(), value));
            return Ok(inferred);
        }
        let first = self.wanted.len();
        self.level += 1;
        let types =
            items.iter().map(|item| item.names.iter().map(|it| self.provisional(it)).collect());
        let types = types.collect::<Result<Vec<Vec<_>>>>()?;
        let mut is_restricted = false;
        for (item, types) in items.iter().zip(&types) {
            match item.declaration {
                Declaration::Function(function) => {
                    is_restricted |= function.clauses[0].parameters.is_empty()
                        && !self.has_extension("NoMonomorphismRestriction");
                    inferred.values.push((
                        item.names[0].binder,
                        Vec::new(),
                        self.function(function, &types[0])?,
                    ));
                }
                Declaration::Pattern(pattern, rhs) => {
                    is_restricted = true;
                    self.pattern_binding(
                        pattern,
                        rhs,
                        item.names.iter().zip(types),
                        &mut inferred,
                    )?;
                }
                Declaration::Signature(..) | Declaration::Fixity(..) => {}
            }
        }
        self.level -= 1;
        let schemes = self.generalise(&types.concat(), first, is_restricted, items[0].span())?;
        let overloaded = schemes.first().map(|it| it.overloaded.clone()).unwrap_or_default();
        inferred.values.iter_mut().for_each(|it| it.1.clone_from(&overloaded));
        for (named, scheme) in items.iter().flat_map(|it| &it.names).zip(schemes) {
            if named.signature.is_none() {
                self.set_scheme(named, scheme);
            }
        }
        Ok(inferred)
    }

    /// The one type that `named` has while its group is inferred.
    fn provisional(&mut self, named: &Named) -> Result<Type> {
        let Some(scheme) = &named.signature else {
            let ty = self.fresh();
            self.set_scheme(named, Scheme::monomorphic(ty.clone()));
            return Ok(ty);
        };
        if !scheme.context.is_empty() {
            let message = format!(
                "`{}` is bound by a pattern, so its type can have no context",
                named.ident.name
            );
            return Err(Diagnostic::at(named.ident.span, message));
        }
        scheme.vars.iter().for_each(|var| self.compiler.vars.set_level(*var, self.level));
        Ok(scheme.ty.clone())
    }

    /// Binds the value of `rhs` once, and each name to a match of it.
    fn pattern_binding<'n>(
        &mut self,
        pattern: &ast::Pattern,
        rhs: &ast::Rhs,
        names: impl Iterator<Item = (&'n Named, &'n Type)>,
        inferred: &mut Inferred,
    ) -> Result<()> {
        let (ty, span, scope) = (self.fresh(), pattern.span(), self.scope());
        let typed = self.pattern(pattern, &ty, scope)?;
        let mut parts = Vec::new();
        for (named, ty) in names {
            if let Some(local) = self.local(named.ident.name) {
                let (var, found) = (local.var, local.scheme.ty.clone());
                self.expect(ty, &found, named.ident.span)?;
                parts.push((named, var));
            }
        }
        self.leave(scope);
        let value = typed::exhaustive(self.rhs(rhs, &ty)?, "guards in a binding", span);
        let whole = match parts.first() {
            Some((Named { binder: Binder::Value(_), ident, .. }, _)) => {
                Binder::Value(self.compiler.add_value(self.module, ident.name, span))
            }
            _ => Binder::Local(self.compiler.fresh_var()),
        };
        inferred.values.push((whole, Vec::new(), value));
        for (named, var) in parts {
            let part = self.named(named.ident, select(whole, typed.clone(), typed::local(var)));
            inferred.values.push((named.binder, Vec::new(), part));
        }
        let is_strict = self.has_extension("Strict") && !matches!(**pattern, PatternKind::Lazy(_));
        if is_strict || matches!(**pattern, PatternKind::Bang(_)) {
            inferred.forced.push((whole, Spanned::new(span, typed::PatternKind::Bang(typed))));
        }
        Ok(())
    }

    /// Says that `value` is the right side of `name`.
    fn named(&self, name: Ident, value: Expr) -> Expr {
        if self.is_users() { Kind::Binding(name.name, value).at(name.span) } else { value }
    }

    pub(super) fn function(&mut self, function: &ast::Function, ty: &Type) -> Result<Expr> {
        let (name, arity) = (function.name, function.clauses[0].parameters.len());
        let (types, result) = self.parameters(ty, arity).map_err(|takes| {
            let ([ty], has) = (self.compiler.vars.render([ty]), count(arity, "parameter"));
            Diagnostic::at(
                name.span,
                format!("`{}` has {has}, but its type `{ty}` has {takes}", name.name),
            )
        })?;
        let arms = function
            .clauses
            .iter()
            .map(|it| self.arm(&it.parameters, &types, |this| this.rhs(&it.rhs, &result)));
        let arms = arms.collect::<Result<_>>()?;
        let what = if arity == 0 { "guards in" } else { "patterns in function" };
        let (params, body) =
            self.matching(arity, arms, &format!("{what} {}", name.name), function.span);
        let body = self.named(name, body);
        Ok(if arity == 0 {
            body
        } else {
            Kind::Lambda(Some(name.name), params, body).at(function.span)
        })
    }

    /// New parameters, and a match of them.
    pub(super) fn matching(
        &mut self,
        arity: usize,
        arms: Vec<Arm>,
        what: &str,
        span: Span,
    ) -> (Vec<Var>, Expr) {
        let params: Vec<_> = (0..arity).map(|_| self.compiler.fresh_var()).collect();
        let subjects = params.iter().copied().map(typed::local).collect();
        (params, typed::exhaustive(Kind::Match(subjects, arms).at(span), what, span))
    }

    /// `patterns` at `types`, and a body that sees their names.
    pub(super) fn arm(
        &mut self,
        patterns: &[ast::Pattern],
        types: &[Type],
        body: impl FnOnce(&mut Self) -> Result<Expr>,
    ) -> Result<Arm> {
        self.scoped(|this| {
            let scope = this.scope();
            let patterns =
                patterns.iter().zip(types).map(|(it, ty)| this.outer_pattern(it, ty, scope));
            Ok(Arm { patterns: patterns.collect::<Result<_>>()?, body: body(this)? })
        })
    }

    /// It fails if no guard holds.
    pub(super) fn rhs(&mut self, rhs: &ast::Rhs, expected: &Type) -> Result<Expr> {
        self.scoped(|this| {
            let locals = this.declarations(&rhs.locals)?;
            Ok(locals.around(this.guarded(&rhs.bodies, expected)?))
        })
    }
}
