//! Type inference, from syntax to the typed tree.
//!
//! It is Hindley and Milner's, with class constraints. The expected type is passed down, so that a
//! mistake is reported at the smallest expression that shows it.

mod bindings;
mod constraints;
mod expressions;
mod mentions;
mod patterns;
mod polymorphism;
mod records;
mod statements;
mod top_level;

use std::sync::Arc;

use forkwise_core::{Diagnostic, Name, Span};
use rustc_hash::FxHashMap;

use self::constraints::Wanted;
pub(super) use self::mentions::binders;
use super::declare::TypeScope;
use super::entities::{DEFAULT_FIXITY, ModuleId, ValueId};
use super::scopes::Meaning;
use super::typed::{Binder, Expr, Kind, Var};
use super::types::{Constraint, NAMES, Scheme, Type, spelling};
use super::unify::Clash;
use super::{Compiler, Result, too_large};
use crate::syntax::ast::{Fixity, Ident, Reference};

/// The state of inference in one module.
struct Infer<'c> {
    compiler: &'c mut Compiler,
    module: ModuleId,
    /// How many bindings are being inferred around this place.
    level: u32,
    /// For each name, its bindings from the outermost.
    locals: FxHashMap<Name, Vec<Local>>,
    /// The names in `locals`, in the order in which they were bound.
    trail: Vec<Name>,
    type_vars: Vec<(Name, Type)>,
    /// The constraints that have come up and are not solved yet.
    wanted: Vec<Wanted>,
    /// What the signatures around this place assume, with superclasses.
    given: Vec<Constraint>,
    /// Something that we lack and the present top-level binding uses. Its types are then not to be
    /// trusted, so a mistake in it makes it unsupported rather than wrong.
    doubt: Option<Arc<str>>,
    /// The unbound names of a query.
    unknowns: Vec<Unknown>,
}

struct Local {
    var: Var,
    scheme: Arc<Scheme>,
    fixity: Fixity,
    /// Its position in the trail.
    position: usize,
}

/// An unbound name of a query.
pub(super) struct Unknown {
    pub(super) name: Ident,
    pub(super) var: Var,
    pub(super) ty: Type,
}

/// What is in scope at some place, to go back to.
#[derive(Clone, Copy, Default)]
struct Scope {
    locals: usize,
    type_vars: usize,
}

/// How an unsupported run names something of a module that we lack.
fn absent(name: &Reference, module: Name) -> Arc<str> {
    format!("`{name}`, which is not defined here and may come from `{module}`").into()
}

impl<'c> Infer<'c> {
    fn new(compiler: &'c mut Compiler, module: ModuleId) -> Infer<'c> {
        let (locals, trail, type_vars, wanted, given, unknowns) = Default::default();
        Infer {
            compiler,
            module,
            level: 0,
            locals,
            trail,
            type_vars,
            wanted,
            given,
            doubt: None,
            unknowns,
        }
    }

    fn fresh(&mut self) -> Type {
        self.compiler.vars.open(self.level)
    }

    fn is_query(&self) -> bool {
        self.module == self.compiler.prompt
    }

    /// Whether coverage counts what is here.
    fn is_users(&self) -> bool {
        !self.compiler.modules[self.module.0].in_library && !self.is_query()
    }

    fn has_extension(&self, name: &str) -> bool {
        self.compiler.modules[self.module.0].has_extension(name)
    }

    fn scope(&self) -> Scope {
        Scope { locals: self.trail.len(), type_vars: self.type_vars.len() }
    }

    fn leave(&mut self, scope: Scope) {
        for name in self.trail.drain(scope.locals..) {
            self.locals.get_mut(&name).and_then(Vec::pop);
        }
        self.type_vars.truncate(scope.type_vars);
    }

    /// Runs `work`, and forgets the names that it binds.
    fn scoped<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let scope = self.scope();
        let result = work(self)?;
        self.leave(scope);
        Ok(result)
    }

    fn local(&self, name: Name) -> Option<&Local> {
        self.locals.get(&name)?.last()
    }

    fn local_mut(&mut self, name: Name) -> Option<&mut Local> {
        self.locals.get_mut(&name)?.last_mut()
    }

    fn is_bound_since(&self, name: Name, scope: Scope) -> bool {
        self.local(name).is_some_and(|it| it.position >= scope.locals)
    }

    fn bind(&mut self, name: Name, scheme: Arc<Scheme>) -> Var {
        let (var, position) = (self.compiler.fresh_var(), self.trail.len());
        self.locals.entry(name).or_default().push(Local {
            var,
            scheme,
            fixity: DEFAULT_FIXITY,
            position,
        });
        self.trail.push(name);
        var
    }

    fn type_scope(&self) -> TypeScope {
        TypeScope::open(self.module, self.type_vars.clone())
    }

    fn fixity(&self, operator: &Reference) -> Fixity {
        let local = self.local(operator.name).filter(|_| operator.qualifier.is_none());
        match (local, self.compiler.meaning::<ValueId>(self.module, operator)) {
            (Some(local), _) => local.fixity,
            (None, Meaning::Known(id)) => self.compiler.values[id.0].fixity,
            (None, _) => DEFAULT_FIXITY,
        }
    }

    /// Raises a doubt if we lack `operator`, and so may group its operands wrongly.
    fn doubt_fixity(&mut self, operator: &Reference) {
        let is_local = operator.qualifier.is_none() && self.local(operator.name).is_some();
        if !is_local
            && let Meaning::Absent(module) = self.compiler.meaning::<ValueId>(self.module, operator)
        {
            self.doubt = Some(absent(operator, module));
        }
    }

    /// A use of `name`, and its type there.
    fn name(&mut self, name: &Reference) -> Result<(Expr, Type)> {
        if let Some(local) = self.local(name.name).filter(|_| name.qualifier.is_none()) {
            let (binder, scheme) = (Binder::Local(local.var), local.scheme.clone());
            return Ok(self.instantiate(binder, &scheme, name.span));
        }
        self.compiler.meet(self.module, name);
        if matches!(self.compiler.meaning::<ValueId>(self.module, name), Meaning::Undefined) {
            if self.is_query() && name.qualifier.is_none() && !name.is_constructor() {
                return Ok(self.unknown(name));
            }
            return Err(self.undefined(name));
        }
        match self.compiler.resolve(self.module, name, "")? {
            Ok(id) => Ok(self.value(id, name.span)),
            Err(module) => {
                let why = self.doubt.insert(absent(name, module)).clone();
                Ok((Kind::Unsupported(why).at(name.span), self.fresh()))
            }
        }
    }

    fn undefined(&self, name: &Reference) -> Diagnostic {
        let what = if name.is_constructor() { "the constructor " } else { "" };
        self.compiler.undefined::<ValueId>(self.module, name, what, self.trail.iter().copied())
    }

    fn unknown(&mut self, name: &Reference) -> (Expr, Type) {
        if self.unknowns.iter().all(|it| it.name.name != name.name) {
            let (var, ty) = (self.compiler.fresh_var(), self.compiler.vars.open(0));
            self.unknowns.push(Unknown {
                name: Ident { name: name.name, span: name.span },
                var,
                ty,
            });
        }
        let found = self.unknowns.iter().find(|it| it.name.name == name.name).expect("just added");
        (Kind::Use(Binder::Local(found.var), Vec::new()).at(name.span), found.ty.clone())
    }

    fn value(&mut self, id: ValueId, span: Span) -> (Expr, Type) {
        let value = &self.compiler.values[id.0];
        self.doubt = self.doubt.take().or_else(|| value.doubt.clone());
        let scheme = value.scheme.clone();
        self.instantiate(Binder::Value(id), &scheme, span)
    }

    /// A use of the library's `name` that sugar stands for, at the type `ty`.
    fn wired(&mut self, name: &str, ty: &Type, span: Span) -> Result<Expr> {
        let (expr, found) = self.value(self.compiler.base_value(name), span);
        self.expect(ty, &found, span)?;
        Ok(expr)
    }

    /// The parameter and the result of `ty`, if it can be a function type.
    fn as_function(&mut self, ty: &Type) -> Option<(Type, Type)> {
        let ty = &self.opened(ty);
        if let Some((parameter, result)) = ty.as_function() {
            return Some((parameter.clone(), result.clone()));
        }
        let (parameter, result) = (self.fresh(), self.fresh());
        let function = Type::function(parameter.clone(), result.clone());
        self.compiler.vars.unify(ty, &function).ok().map(|()| (parameter, result))
    }

    /// The types of the first `count` parameters of `ty` and of the rest of it, or else how many it has.
    fn parameters(&mut self, ty: &Type, count: usize) -> Result<(Vec<Type>, Type), usize> {
        let (mut parameters, mut result) = (Vec::with_capacity(count), ty.clone());
        while parameters.len() < count {
            let Some((parameter, rest)) = self.as_function(&result) else {
                self.suspect(&result);
                return Err(parameters.len());
            };
            parameters.push(parameter);
            result = rest;
        }
        Ok((parameters, result))
    }

    /// The element type, where what is at `span` is a list.
    fn element(&mut self, expected: &Type, span: Span) -> Result<Type> {
        if let Type::Con(name, args) = self.compiler.vars.head(expected)
            && let (true, [element]) = (name == NAMES.list, &args[..])
        {
            return Ok(element.clone());
        }
        let element = self.fresh();
        self.expect(expected, &Type::list(element.clone()), span)?;
        Ok(element)
    }

    /// Raises a doubt if `ty` holds a type that we lack, which might be a synonym.
    fn suspect(&mut self, ty: &Type) {
        if let Some(name) = self.compiler.vars.resolve(ty).foreign_part() {
            let name = spelling(name);
            let is_named = name.starts_with(char::is_uppercase);
            self.doubt = Some(
                if is_named { format!("the type or class `{name}`") } else { name.into() }.into(),
            );
        }
    }

    /// Makes `found`, the type of what is at `span`, the same as `expected`.
    fn expect(&mut self, expected: &Type, found: &Type, span: Span) -> Result<()> {
        let clash = match self.compiler.vars.unify(expected, found) {
            Ok(()) => return Ok(()),
            Err(Clash::TooLarge) => return Err(too_large(span)),
            Err(clash) => clash,
        };
        self.suspect(&Type::function(expected.clone(), found.clone()));
        let is_function = |ty| self.compiler.vars.head(ty).as_function().is_some();
        let help = match clash {
            Clash::Infinite => Some("a type cannot contain itself".to_owned()),
            _ if is_function(found) && !is_function(expected) => {
                Some("is an argument missing?".to_owned())
            }
            Clash::Rigid(var) => (self.compiler.vars.name(var)).map(|name| {
                format!("`{name}` is a variable of a signature, so it may be any type")
            }),
            Clash::Different | Clash::TooLarge => None,
        };
        let [expected, found] = self.compiler.vars.render([expected, found]);
        let error = Diagnostic::at(
            span,
            format!("expected the type `{expected}`, but this has the type `{found}`"),
        );
        Err(help.into_iter().fold(error, Diagnostic::with_help))
    }
}
