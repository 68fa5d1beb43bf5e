//! What a term takes and gives.

use std::sync::Arc;

use forkwise_core::Name;

use super::Compiler;
use super::globals::Key;
use super::scopes::ScopeId;
use super::symbols::{ClassId, Holds, Home, ParamId, SymbolId, SymbolKind};
use super::types::Type;
use crate::ir::{Expr, Var};
use crate::syntax::ast::{self, Ident, TypeKind};
use crate::tags::TAGS;

/// The parameters of a term. At run time it takes them all at once.
#[derive(Clone, Default)]
pub(super) struct Method<'a> {
    pub(super) type_params: Vec<ParamId>,
    pub(super) lists: Vec<ParamList<'a>>,
    /// Where its parameters are bound.
    pub(super) scope: ScopeId,
}

#[derive(Clone)]
pub(super) struct ParamList<'a> {
    pub(super) params: Vec<Param<'a>>,
    pub(super) implicit: bool,
}

#[derive(Clone)]
pub(super) struct Param<'a> {
    pub(super) name: Ident,
    pub(super) var: Var,
    /// The type of one argument.
    pub(super) ty: Type,
    /// It is passed as a function of nothing.
    pub(super) by_name: bool,
    pub(super) repeated: bool,
    /// It is repeated, and is passed as any `Seq`, so a pattern can tell whether that is a `List`.
    /// Those of constructors and of the library are passed as a `List`.
    pub(super) is_sequence: bool,
    /// With the scope that it is read in, which has the earlier lists.
    pub(super) default: Option<(&'a ast::Expr, ScopeId)>,
}

impl Param<'_> {
    /// What it is passed as, if it is repeated and the elements of `list` are written out in the call.
    pub(super) fn one_by_one(&self, list: Expr) -> Expr {
        if self.is_sequence { Expr::data(TAGS.repeated, [list]) } else { list }
    }
}

impl<'a> Method<'a> {
    pub(super) fn params(&self) -> impl Iterator<Item = &Param<'a>> {
        self.lists.iter().flat_map(|list| &list.params)
    }

    pub(super) fn vars(&self) -> Vec<Var> {
        self.params().map(|param| param.var).collect()
    }

    pub(super) fn explicit(&self) -> impl Iterator<Item = &ParamList<'a>> {
        self.lists.iter().filter(|list| !list.implicit)
    }
}

impl<'a> Compiler<'a> {
    pub(super) fn method(&mut self, symbol: SymbolId) -> Arc<Method<'a>> {
        let work = |this: &mut Self| Arc::new(this.read_method(symbol));
        self.memo(|this| &mut this[symbol].method, work).unwrap_or_default()
    }

    /// The parameters of the primary constructor.
    pub(super) fn constructor(&mut self, class: ClassId) -> Arc<Method<'a>> {
        self.table(class);
        match self[class].constructors.first() {
            Some(&primary) => self.method(primary),
            None => Arc::default(),
        }
    }

    fn read_method(&mut self, symbol: SymbolId) -> Method<'a> {
        let scope = self[symbol].scope;
        match self[symbol].kind {
            SymbolKind::Method(function, extension) => {
                let outer = extension.iter().flat_map(|it| &it.type_params);
                let (scope, type_params) =
                    self.bind_type_params(scope, outer.chain(&function.type_params));
                let lists = extension.iter().flat_map(|it| &it.params).chain(&function.params);
                self.read_params(type_params, lists, scope, !self.is_library(scope))
            }
            SymbolKind::Constructor(class, secondary) => {
                let lists = secondary.map_or(self[class].params(), |it| &it.params);
                let scope = self.add_names(self[class].header);
                let mut method =
                    self.read_params(self[class].type_params.clone(), lists, scope, false);
                if method.lists.first().is_none_or(|list| list.implicit) {
                    method.lists.insert(0, ParamList { params: Vec::new(), implicit: false });
                }
                method
            }
            SymbolKind::Factory(class) | SymbolKind::Copy(class) => {
                Method::clone(&self.constructor(class))
            }
            SymbolKind::Forward(member, _) => Method::clone(&self.method(member)),
            SymbolKind::CaseBy(_) => {
                let by_name = &*self[symbol].name == "valueOf";
                let ty = if by_name { self.known.string } else { self.known.int };
                let params = vec![self.plain_param("key".into(), ty.into())];
                Method {
                    type_params: vec![],
                    lists: vec![ParamList { params, implicit: false }],
                    scope,
                }
            }
            _ => Method { scope, ..Method::default() },
        }
    }

    fn plain_param(&mut self, name: Name, ty: Type) -> Param<'a> {
        let name = Ident { name, span: Default::default() };
        let (by_name, repeated, is_sequence) = (false, false, false);
        Param { name, var: self.fresh(), ty, by_name, repeated, is_sequence, default: None }
    }

    fn read_params(
        &mut self,
        type_params: Vec<ParamId>,
        written: impl IntoIterator<Item = &'a ast::Params>,
        mut scope: ScopeId,
        takes_sequences: bool,
    ) -> Method<'a> {
        let mut lists = Vec::new();
        for list in written {
            let read = |param: &'a ast::Param| {
                let (ty, by_name, repeated) = match &param.ty.kind {
                    TypeKind::ByName(inner) => (&**inner, true, false),
                    TypeKind::Repeated(inner) => (&**inner, false, true),
                    _ => (&param.ty, false, false),
                };
                let (var, ty) = (self.fresh(), self.resolve(ty, scope));
                let default = param.default.as_ref().map(|default| (default, scope));
                let is_sequence = repeated && takes_sequences;
                Param { name: param.name, var, ty, by_name, repeated, is_sequence, default }
            };
            let list = ParamList {
                params: list.params.iter().map(read).collect(),
                implicit: list.implicit,
            };
            scope = self.bind_params(&list, scope);
            lists.push(list);
        }
        let mut evidence = ParamList { params: Vec::new(), implicit: true };
        for &param in &type_params {
            for bound in &self[param].syntax.view_bounds {
                // What a view of the library's offers, the value itself is asked for at run time.
                let to = self.resolve(bound, scope);
                let to =
                    if to.class().is_some_and(|it| self[it].library) { Type::Unknown } else { to };
                let (name, ty) = (self.fresh(), self.function_type(vec![Type::Param(param)], to));
                evidence.params.push(self.plain_param(name, ty));
            }
            for bound in &self[param].syntax.context_bounds {
                let ty = match &bound.kind {
                    TypeKind::Named(path, _) => {
                        self.named_type(path, vec![Type::Param(param)], scope)
                    }
                    _ => Type::Unknown,
                };
                let name = self.fresh();
                evidence.params.push(self.plain_param(name, ty));
            }
        }
        if !evidence.params.is_empty() {
            scope = self.bind_params(&evidence, scope);
            match lists.last_mut().filter(|last| last.implicit) {
                Some(last) => last.params.extend(evidence.params),
                None => lists.push(evidence),
            }
        }
        Method { type_params, lists, scope }
    }

    /// A scope inside `outer` with all the parameters of `method`.
    pub(super) fn rebind_params(&mut self, method: &Method<'a>, outer: ScopeId) -> ScopeId {
        method.lists.iter().fold(outer, |outer, list| self.bind_params(list, outer))
    }

    fn bind_params(&mut self, list: &ParamList<'a>, outer: ScopeId) -> ScopeId {
        let scope = self.add_names(outer);
        for param in &list.params {
            let holds = if param.by_name { Holds::Function } else { Holds::Value };
            let symbol = self.bind(scope, param.name, param.var, holds, self.param_type(param));
            self[symbol].modifiers.implicit = list.implicit;
        }
        scope
    }

    /// The type that `param` has in the body.
    pub(super) fn param_type(&self, param: &Param) -> Type {
        if param.repeated {
            let class = if param.is_sequence { self.known.seq } else { self.known.list };
            Type::of(class, [param.ty.clone()])
        } else {
            param.ty.clone()
        }
    }

    /// The result type that is written.
    pub(super) fn declared_result(&mut self, symbol: SymbolId) -> Option<Type> {
        let written = match self[symbol].kind {
            SymbolKind::Method(function, _) => function.result.as_ref()?,
            SymbolKind::Value(val) => val.ty.as_ref()?,
            _ => return None,
        };
        let scope = self.method(symbol).scope;
        Some(self.resolve(written, scope))
    }

    /// The result type of the member that `symbol` overrides, as `symbol`'s class sees it.
    pub(super) fn inherited_result(&mut self, symbol: SymbolId) -> Option<Type> {
        let class = self[symbol].owner().filter(|_| !self[symbol].modifiers.private)?;
        let name = self[symbol].name;
        self.ancestry(class).classes().skip(1).find_map(|base| {
            let inherited = self.table(base).terms.get(&name)?.clone();
            let overridden = inherited
                .into_iter()
                .find(|it| self.implementation(class, *it, None) == Some(symbol))?;
            let result = self.declared_result(overridden)?;
            let result = result.substitute(&self.method(overridden).type_params, &[]);
            Some(self.seen_from(&result, base, &self.own_type(class)))
        })
    }

    /// The type of `symbol` once it has all its arguments.
    pub(super) fn result(&mut self, symbol: SymbolId) -> Type {
        self.memo(|this| &mut this[symbol].result, |this| this.read_result(symbol))
            .unwrap_or_default()
    }

    fn read_result(&mut self, symbol: SymbolId) -> Type {
        match (self[symbol].kind, self[symbol].home) {
            (SymbolKind::Object(class) | SymbolKind::This(class), _) => self.own_type(class),
            (SymbolKind::Constructor(class, _) | SymbolKind::Copy(class), _) => {
                self.own_type(class)
            }
            (SymbolKind::Factory(class), _) => self.widen(self.own_type(class)),
            (SymbolKind::CaseBy(class), _) => self.raw_type(class),
            (SymbolKind::Values(class), _) => {
                let array = self.library_class("scala.Array").unwrap_or(self.known.list);
                Type::of(array, [self.raw_type(class)])
            }
            (SymbolKind::Parameter(_, position), Home::Member(class)) => {
                let constructor = self.constructor(class);
                constructor.params().nth(position).map(|it| self.param_type(it)).unwrap_or_default()
            }
            (SymbolKind::Bound | SymbolKind::Capture | SymbolKind::Parameter(..), _) => {
                Type::Unknown
            }
            _ => self.declared_result(symbol).unwrap_or_else(|| self.infer_result(symbol)),
        }
    }

    /// Reads the body for its type, and keeps it.
    fn infer_result(&mut self, symbol: SymbolId) -> Type {
        if self[symbol].is_abstract() {
            return Type::Unknown;
        }
        let (function, ty) = self.definition(symbol, None);
        if self[symbol].owner().is_some() {
            self.globals.insert(Key::Body(symbol), Some(Arc::new(function)));
        } else {
            self[symbol].local_body = Some(function);
        }
        let ty = self.widen(ty);
        // An override may give what this body does not.
        let is_open = self[symbol].owner().is_some_and(|owner| !self[owner].is_final());
        if self[symbol].is_var() || is_open { self.loosen(&ty) } else { ty }
    }
}
