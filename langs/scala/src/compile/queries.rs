//! Reads a query, and finds the type of each unknown from its use.
//!
//! The query is read again and again, each time with what the last reading found out.

use forkwise_core::{Diagnostic, Name, Query, Source, Unknown};

use super::adapt::{Force, Want};
use super::calls::{Call, Operand};
use super::entries::Linked;
use super::globals::free;
use super::scopes::ScopeId;
use super::symbols::{ClassId, Form, Holds};
use super::types::Type;
use super::{Compiler, Typed, absent, numbers};
use crate::ir::{Expr, Kind, Var};
use crate::syntax::ast::{self, Ident};

#[derive(Clone)]
pub(super) struct QueryUnknown {
    name: Ident,
    var: Var,
    ty: Type,
    evidence: Evidence,
    /// What to take if nothing says.
    guess: Option<Type>,
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Evidence {
    None,
    Guessed,
    /// It stands beside something of this type.
    Alike,
    /// It is passed or declared as this type.
    Required,
}

const MAX_READINGS: usize = 12;

impl<'a> Compiler<'a> {
    pub(crate) fn query(
        &mut self,
        expr: &'a ast::Expr,
        source: &Source,
    ) -> Result<Query<Linked>, Diagnostic> {
        self.unknowns.clear();
        let mut body = self.read_query(expr);
        let state = |this: &Self| this.unknowns.iter().map(|it| it.ty.clone()).collect::<Vec<_>>();
        for _ in 0..MAX_READINGS * self.unknowns.len() {
            let before = state(self);
            self.read_query(expr);
            let guessable =
                |it: &&mut QueryUnknown| it.evidence == Evidence::None && it.guess.is_some();
            if state(self) == before {
                let Some(unknown) = self.unknowns.iter_mut().find(guessable) else { break };
                (unknown.ty, unknown.evidence) =
                    (unknown.guess.take().unwrap_or_default(), Evidence::Guessed);
            }
        }
        for index in 0..self.unknowns.len() {
            self.unknowns[index].ty = self.ground(&self.unknowns[index].ty.clone());
        }
        let found = self.unknowns.clone();
        if !found.is_empty() {
            self.unknowns.iter_mut().for_each(|it| it.evidence = Evidence::Required);
            body = self.read_query(expr);
        }
        self.unknowns.clear();
        let mistakes =
            std::mem::take(&mut self.errors).into_iter().filter(|it| source.owns(it.span()));
        if let Some(first) = mistakes.min_by_key(|it| it.span().bytes().start) {
            return Err(first);
        }
        let mut found = found;
        found.sort_by_key(|it| it.name.span.bytes().start);
        let unknowns: Vec<_> = found
            .iter()
            .map(|it| Unknown::new(it.name.name, self.sort(&it.ty)).at(it.name.span))
            .collect();
        let mut image = self.link_for(&[&body], unknowns.iter().map(|it| it.sort).collect());
        image.prints = unknowns.is_empty();
        let start = free("query", expr.span, found.iter().map(|it| it.var).collect(), body);
        Ok(Query::new(Linked { image, start, observe: None }, unknowns))
    }

    fn read_query(&mut self, expr: &'a ast::Expr) -> Expr {
        self.errors.clear();
        let scope = self.add_names(self.query_scope);
        for QueryUnknown { name, var, ty, .. } in self.unknowns.clone() {
            self.bind(scope, name, var, Holds::Value, ty);
        }
        let mut next = self.classes.len();
        let body = self.infer(expr, scope).expr;
        while let Some(class) = self.classes.get(next) {
            if !class.library {
                self.check_class(ClassId(next));
            }
            next += 1;
        }
        body
    }

    /// The unknown that an undefined `name` is, if it is in a query.
    pub(super) fn query_unknown(&mut self, name: Ident, scope: ScopeId) -> Option<Typed> {
        let is_library =
            absent::is_standard(&name.name) && name.name.starts_with(char::is_uppercase);
        if is_library || !self.chain(scope).any(|it| it == self.query_scope) {
            return None;
        }
        let known = self.unknowns.iter().find(|it| it.name.name == name.name).map(|it| it.var);
        let var = known.unwrap_or_else(|| {
            let var = self.fresh();
            self.unknowns.push(QueryUnknown {
                name,
                var,
                ty: Type::Unknown,
                evidence: Evidence::None,
                guess: None,
            });
            var
        });
        Some(Typed::new(Expr::var(var), Type::Unknown))
    }

    fn unknown_at(&self, value: &Typed) -> Option<usize> {
        let Kind::Var(var) = value.expr.kind else { return None };
        self.unknowns.iter().position(|it| it.var == var)
    }

    fn learn(&mut self, value: &Typed, ty: &Type, evidence: Evidence) {
        let is_telling = ty.class().is_some_and(|it| {
            ![self.known.any, self.known.nothing, self.known.null, self.known.unit].contains(&it)
        });
        let Some(index) = self.unknown_at(value).filter(|_| is_telling) else { return };
        let ty = if evidence == Evidence::Required { ty.clone() } else { self.family(ty) };
        let ty = ty.replace(&mut |part| part.is(self.known.nothing).then_some(Type::Unknown));
        let unknown = &mut self.unknowns[index];
        if evidence > unknown.evidence {
            (unknown.ty, unknown.evidence) = (filled(&ty, &unknown.ty), evidence);
        } else {
            unknown.ty = filled(&unknown.ty, &ty);
        }
    }

    /// `ty` with each case widened to the data type that it is a case of.
    fn family(&mut self, ty: &Type) -> Type {
        let Some(class) = ty.class() else { return ty.clone() };
        let ancestry = self.ancestry(class);
        let is_family = |it: &ClassId| !self[*it].library || self[*it].modifiers.sealed;
        let top = ancestry.classes().rfind(is_family).filter(|_| self[class].modifiers.case);
        let ty = top.and_then(|top| self.base_type(ty, top)).unwrap_or(ty.clone());
        Type::of(
            ty.class().unwrap_or(class),
            ty.args().iter().map(|arg| self.family(arg)).collect::<Vec<_>>(),
        )
    }

    pub(super) fn note_use(&mut self, value: &Typed, want: &Want) {
        if !self.unknowns.is_empty() {
            self.learn(
                value,
                &want.ty,
                if want.force == Force::Hint { Evidence::Alike } else { Evidence::Required },
            );
        }
    }

    pub(super) fn expect_alike(&mut self, a: &Typed, b: &Typed) {
        if !self.unknowns.is_empty() {
            self.learn(a, &b.ty, Evidence::Alike);
            self.learn(b, &a.ty, Evidence::Alike);
        }
    }

    /// In a query, each side of `==` guides the other.
    pub(super) fn comparand_hint(
        &mut self,
        op: Name,
        other: &'a ast::Expr,
        scope: ScopeId,
    ) -> Want {
        if self.unknowns.is_empty() || !matches!(&*op, "==" | "!=") {
            return Want::default();
        }
        let ty = self.expand(|this| this.infer(other, scope).ty).unwrap_or_default();
        let ty = self.family(&ty);
        if self.number(&ty).is_some() { Want::default() } else { Want::hinted(ty) }
    }

    /// Guesses the type of an unknown from a member that is asked of it.
    pub(super) fn note_selection(&mut self, receiver: &Typed, name: Name, call: &mut Call<'a>) {
        let Some(index) =
            self.unknown_at(receiver).filter(|it| self.unknowns[*it].evidence == Evidence::None)
        else {
            return;
        };
        if numbers::is_operator(&name)
            && let Some([operand]) = call.lists.front_mut().map(|list| &mut list.args[..])
        {
            let right =
                self.operand(operand.value.clone(), &Want::default(), call.scope, call.span);
            if self.number(&right.ty).is_some() || right.ty.is(self.known.string) {
                self.learn(receiver, &right.ty, Evidence::Alike);
            }
            operand.value = Operand::Done(right);
        }
        let known = &self.known;
        let usual = [known.int, known.boolean, known.list, known.string, known.option, known.char];
        let collections = ["Set", "Map"]
            .map(|it| self.library_class(&format!("scala.collection.immutable.{it}")));
        let classes = self
            .declared
            .iter()
            .copied()
            .filter(|it| matches!(self[*it].form, Form::Class | Form::Trait));
        let classes: Vec<_> =
            usual.into_iter().chain(classes).chain(collections.into_iter().flatten()).collect();
        if self.term_member(self.known.any, name).is_none() && !matches!(&*name, "==" | "!=") {
            let class = classes.into_iter().find(|class| self.answers(*class, name));
            let guess = class.map(|class| self.raw_type(class));
            self.unknowns[index].guess = self.unknowns[index].guess.take().or(guess);
        }
    }
}

/// `ty`, with what `other` knows of its unknown parts.
fn filled(ty: &Type, other: &Type) -> Type {
    match ty {
        Type::Unknown => other.clone(),
        Type::Class(class, args) if args.len() == other.args().len() => {
            Type::of(*class, args.iter().zip(other.args()).map(|(arg, other)| filled(arg, other)))
        }
        _ => ty.clone(),
    }
}
