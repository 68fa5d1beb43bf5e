//! The type that a written type stands for.

use forkwise_core::{Name, Span, recurse};

use super::scopes::{Lookup, ScopeId};
use super::symbols::{Form, TypeName};
use super::types::{Opaque, Type};
use super::{Compiler, absent};
use crate::syntax::ast::{self, Ident, TypeKind};

impl<'a> Compiler<'a> {
    pub(super) fn resolve(&mut self, ty: &'a ast::Type, scope: ScopeId) -> Type {
        recurse(|| match &ty.kind {
            TypeKind::Named(path, args) => {
                let args = self.resolve_all(args, scope);
                self.named_type(path, args, scope)
            }
            TypeKind::Function(params, result) => {
                let resolve = |param: &'a ast::Type| match &param.kind {
                    TypeKind::ByName(inner) => {
                        let by_name = self.library_class("scala.runtime.ByName");
                        by_name
                            .map_or(Type::Unknown, |it| Type::of(it, [self.resolve(inner, scope)]))
                    }
                    _ => self.resolve(param, scope),
                };
                let params = params.iter().map(resolve).collect();
                let result = self.resolve(result, scope);
                self.function_type(params, result)
            }
            TypeKind::Tuple(parts) => {
                let parts = self.resolve_all(parts, scope);
                self.tuple_type(parts)
            }
            TypeKind::Or(a, b) => {
                let (a, b) = (self.resolve(a, scope), self.resolve(b, scope));
                self.join(&a, &b)
            }
            TypeKind::And(inner, _) | TypeKind::ByName(inner) => self.resolve(inner, scope),
            TypeKind::Wildcard(Some(upper)) => self.resolve(upper, scope),
            TypeKind::Repeated(element) => {
                Type::of(self.known.list, [self.resolve(element, scope)])
            }
            TypeKind::Singleton(path) if &*path[0].name == "this" && self.is_library(scope) => {
                self.known.receiver.into()
            }
            TypeKind::Singleton(path) => self.path(path, scope).map(|it| it.ty).unwrap_or_default(),
            TypeKind::Literal(literal) => self.literal(literal, ty.span).ty,
            TypeKind::Lambda(params, body) => {
                let (scope, params) = self.bind_type_params(scope, params);
                self.resolve(body, scope).substitute(&params, &[])
            }
            TypeKind::Wildcard(None) => Type::Unknown,
            TypeKind::Unsupported(what) => Type::Missing(Name::new(what)),
        })
    }

    pub(super) fn resolve_all(&mut self, types: &'a [ast::Type], scope: ScopeId) -> Vec<Type> {
        types.iter().map(|ty| self.resolve(ty, scope)).collect()
    }

    /// As `resolve`, for a pattern or a bound, whose type arguments may bind variables.
    pub(super) fn resolve_loosely(&mut self, ty: &'a ast::Type, scope: ScopeId) -> Type {
        let reported = self.errors.len();
        let resolved = self.resolve(ty, scope);
        if !matches!(resolved, Type::Missing(_)) {
            self.errors.truncate(reported);
        }
        resolved
    }

    pub(super) fn named_type(&mut self, path: &[Ident], args: Vec<Type>, scope: ScopeId) -> Type {
        match self.type_name(path, scope) {
            Some(TypeName::Class(class)) => {
                let wanted = self[class].type_params.len();
                if !args.is_empty() && args.len() != wanted && !self[class].library {
                    let (name, given) = (self[class].name, args.len());
                    let message =
                        format!("`{name}` takes {}, not {given}", count(wanted, "type argument"));
                    self.error(path[path.len() - 1].span, message);
                }
                Type::of(
                    class,
                    args.into_iter().chain(std::iter::repeat(Type::Unknown)).take(wanted),
                )
            }
            Some(TypeName::Param(param)) if args.is_empty() => Type::Param(param),
            // The bound of an `F[X]` may mention `X`, which the syntax drops.
            Some(TypeName::Param(param)) if self[param].syntax.upper.is_some() => Type::Unknown,
            Some(TypeName::Param(param)) => Type::Param(param).applied(&args),
            Some(TypeName::Alias(alias, scope)) => self.dealias(alias, scope, &args),
            None => {
                let path: Vec<_> = path.iter().map(|it| it.name.as_str()).collect();
                Type::Missing(Name::new(&path.join(".")))
            }
        }
    }

    /// The library writes `Same[B]` and `This[A]` for collections like the receiver. This replaces
    /// them by the aliases `SameAs[B]` and, if it has one, `ThisAs` of the class of `receiver`.
    pub(super) fn for_collection(&mut self, ty: &Type, receiver: &Type) -> Type {
        ty.replace(&mut |part| {
            if part.is(self.known.receiver) {
                return Some(self.widen(receiver.clone()));
            }
            let marker =
                part.class().filter(|it| [self.known.same, self.known.this].contains(it))?;
            let is_filtered = receiver.is(self.known.with_filter);
            let receiver = &if is_filtered { receiver.arg(1) } else { receiver.clone() };
            let names =
                if marker == self.known.this { &["ThisAs", "SameAs"][..] } else { &["SameAs"] };
            let bases: Vec<_> = self
                .class_of(receiver)
                .iter()
                .flat_map(|it| self.ancestry(*it).bases.clone())
                .collect();
            let found = bases.iter().filter_map(Type::class).find_map(|base| {
                let types = &self.table(base).types;
                names.iter().find_map(|name| Some((base, *types.get(&Name::new(name))?)))
            });
            let Some((base, TypeName::Alias(alias, scope))) = found else {
                return Some(Type::Unknown);
            };
            let hole = Type::Variable(usize::MAX);
            let meaning = self.dealias(alias, scope, std::slice::from_ref(&hole));
            let element = self.for_collection(&part.arg(0), receiver);
            Some(
                self.seen_from(&meaning, base, receiver)
                    .replace(&mut |it| (*it == hole).then(|| element.clone())),
            )
        })
    }

    fn dealias(&mut self, alias: &'a ast::TypeDef, scope: ScopeId, args: &[Type]) -> Type {
        let Some(meaning) = alias.alias.as_ref().or(alias.upper.as_ref()) else {
            return Type::Unknown;
        };
        let owner = self.enclosing(scope).next().filter(|_| alias.opaque && alias.upper.is_none());
        let Ident { name, span } = alias.name;
        let (scope, params) = match &alias.type_params[..] {
            [] => (scope, Vec::new()),
            params => self.bind_type_params(scope, params),
        };
        let meaning = self.expand(|this| this.resolve(meaning, scope)).unwrap_or_default();
        meaning.substitute(&params, args).behind(owner.map(|owner| Opaque { owner, name, span }))
    }

    /// Whether code in `scope` knows what `opaque` stands for. At the top level, the rest of its file
    /// does, apart from classes and objects other than its companion.
    pub(super) fn sees_through(&self, scope: ScopeId, opaque: Opaque, at: Span) -> bool {
        let Some(top) = self.enclosing(scope).take_while(|it| *it != opaque.owner).last() else {
            return self[opaque.owner].form != Form::Package || self.same_file(at, opaque.span);
        };
        match self[opaque.owner].form {
            Form::Package => self[top].name == opaque.name && self.same_file(at, opaque.span),
            _ => self.enclosing(scope).any(|it| it == opaque.owner),
        }
    }

    fn type_name(&mut self, path: &[Ident], scope: ScopeId) -> Option<TypeName<'a>> {
        let (last, prefix) = path.split_last()?;
        if prefix.is_empty() {
            return match self.lookup_type(scope, last.name) {
                Lookup::Found(found) => Some(found),
                // A variable of a pattern or of a polymorphic function, whose binding the syntax drops.
                _ if last.name.starts_with(char::is_lowercase) && last.name.len() < 3 => None,
                lookup => {
                    self.absent(lookup, *last, scope);
                    None
                }
            };
        }
        let owner = match self.path(prefix, scope) {
            Some(value) => self.class_of(&value.ty)?,
            None => match (prefix, self.lookup_type(scope, prefix[0].name)) {
                ([_], Lookup::Found(TypeName::Class(class))) => class,
                _ => return None,
            },
        };
        let found = self.type_member(owner, last.name);
        let is_certain = !self[owner].library && !self.is_partly_hidden(owner);
        if found.is_none()
            && is_certain
            && self[owner].exports.is_empty()
            && !absent::is_standard(&last.name)
        {
            self.error(last.span, format!("`{}` has no type `{}`", self[owner].name, last.name));
        }
        found
    }
}

/// "1 argument", "2 arguments".
pub(super) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
