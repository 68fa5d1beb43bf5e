//! From types as they are written to [`Type`]s and [`Scheme`]s.

use std::sync::Arc;

use forkwise_core::{Diagnostic, Name, recurse};

use crate::compile::entities::{ModuleId, TypeEntity};
use crate::compile::types::{Constraint, MAX_TYPE_SIZE, NAMES, Scheme, TyVar, Type};
use crate::compile::{Compiler, Result, count, too_large};
use crate::syntax::ast::{self, Assertion, Reference, TypeKind};

/// What the names in a type may mean.
pub(in crate::compile) struct TypeScope {
    pub(in crate::compile) module: ModuleId,
    pub(in crate::compile) vars: Vec<(Name, Type)>,
    /// The variables that have been brought in by being mentioned.
    pub(in crate::compile) fresh: Vec<TyVar>,
    is_open: bool,
}

impl TypeScope {
    /// One in which only `vars` may be mentioned.
    pub(in crate::compile) fn closed(
        module: ModuleId,
        vars: impl Into<Vec<(Name, Type)>>,
    ) -> TypeScope {
        TypeScope { module, vars: vars.into(), fresh: Vec::new(), is_open: false }
    }

    /// One in which any other variable stands for every type.
    pub(in crate::compile) fn open(
        module: ModuleId,
        vars: impl Into<Vec<(Name, Type)>>,
    ) -> TypeScope {
        TypeScope { is_open: true, ..TypeScope::closed(module, vars) }
    }
}

/// Gives `visit` each type constructor that `ty` mentions.
pub(super) fn each_constructor(ty: &ast::Type, visit: &mut impl FnMut(&Reference)) {
    let mut work = vec![ty];
    while let Some(ty) = work.pop() {
        match &**ty {
            TypeKind::Variable(_) => {}
            TypeKind::Constructor(name) => visit(name),
            TypeKind::Apply(head, args) => work.extend(args.iter().chain([head])),
            TypeKind::Function(a, b) => work.extend([a, b]),
            TypeKind::Tuple(parts) => work.extend(parts),
            TypeKind::List(inner) | TypeKind::Qualified(_, inner) | TypeKind::Forall(_, inner) => {
                work.push(inner)
            }
        }
    }
}

/// The name of a type or a class that we do not have.
fn foreign(name: &Reference) -> Name {
    Name::new(&format!("?{}", name.name))
}

impl Compiler {
    /// Variables of a declaration, by their names.
    pub(in crate::compile) fn named(&self, vars: &[TyVar]) -> Vec<(Name, Type)> {
        vars.iter().filter_map(|var| Some((self.vars.name(*var)?, Type::var(*var)))).collect()
    }

    /// The type in a signature, for all the variables that `scope` does not have yet.
    pub(in crate::compile) fn signature(
        &mut self,
        whole: &ast::Type,
        mut scope: TypeScope,
    ) -> Result<Arc<Scheme>> {
        let (mut ty, mut context) = (whole, Vec::new());
        loop {
            match &**ty {
                TypeKind::Forall(names, inner) => {
                    names.iter().for_each(|it| drop(self.bring_in(it.name, &mut scope)));
                    ty = inner;
                }
                TypeKind::Qualified(assertions, inner) => {
                    context.extend(self.context(assertions, &mut scope)?);
                    ty = inner;
                }
                _ => break,
            }
        }
        let ty = self.convert(ty, &mut scope)?;
        self.check_signature_kinds(scope.module, whole)?;
        // A `forall` in the result, which is mostly from a synonym, moves to the front.
        let (mut parameters, mut result) = (Vec::new(), ty);
        loop {
            let (body, vars) = self.without_forall(result);
            scope.fresh.extend(vars);
            let Some((parameter, rest)) = body.as_function() else {
                return Ok(Scheme::new(
                    scope.fresh,
                    context,
                    Type::curried(parameters.into_iter(), body),
                ));
            };
            parameters.push(parameter.clone());
            result = rest.clone();
        }
    }

    /// What is under the `forall`s at the top of `ty`, and the new variables that it is over.
    pub(in crate::compile) fn without_forall(&mut self, mut ty: Type) -> (Type, Vec<TyVar>) {
        let mut fresh = Vec::new();
        while let Some((body, vars)) = ty.as_forall() {
            let mut found = Vec::new();
            for var in vars {
                if let Type::Var(var, _) = var
                    && let Some(name) = self.vars.name(*var)
                {
                    found.push((*var, Type::var(*fresh.push_mut(self.vars.rigid(name)))));
                }
            }
            ty = body.substitute(&found);
        }
        (ty, fresh)
    }

    fn bring_in(&mut self, name: Name, scope: &mut TypeScope) -> Type {
        let var = self.vars.rigid(name);
        scope.fresh.push(var);
        scope.vars.push((name, Type::var(var)));
        Type::var(var)
    }

    pub(super) fn context(
        &mut self,
        assertions: &[Assertion],
        scope: &mut TypeScope,
    ) -> Result<Vec<Constraint>> {
        assertions.iter().map(|it| self.assertion(it, scope)).collect()
    }

    pub(super) fn assertion(
        &mut self,
        assertion: &Assertion,
        scope: &mut TypeScope,
    ) -> Result<Constraint> {
        let Assertion { class: name, types, span } = assertion;
        let entity = match name.name.as_str() {
            "~" => None,
            _ => self.resolve(scope.module, name, "the class ")?.ok(),
        };
        let class = match entity {
            None => foreign(name),
            Some(TypeEntity::Class(class)) if self.classes[&class].params.len() == types.len() => {
                class
            }
            Some(TypeEntity::Class(class)) => {
                let takes = count(self.classes[&class].params.len(), "type");
                let message =
                    format!("the class `{name}` takes {takes}, but is given {}", types.len());
                return Err(Diagnostic::at(*span, message));
            }
            Some(_) => {
                return Err(Diagnostic::at(name.span, format!("`{name}` is a type, not a class")));
            }
        };
        let types = types.iter().map(|ty| self.convert(ty, scope)).collect::<Result<_>>()?;
        Ok(Constraint { class, types })
    }

    pub(in crate::compile) fn convert(
        &mut self,
        ty: &ast::Type,
        scope: &mut TypeScope,
    ) -> Result<Type> {
        let converted = self.convert_applied(ty, Vec::new(), scope)?;
        if converted.size() > MAX_TYPE_SIZE { Err(too_large(ty.span())) } else { Ok(converted) }
    }

    fn convert_all(&mut self, types: &[ast::Type], scope: &mut TypeScope) -> Result<Vec<Type>> {
        types.iter().map(|ty| self.convert(ty, scope)).collect()
    }

    fn convert_applied(
        &mut self,
        ty: &ast::Type,
        args: Vec<Type>,
        scope: &mut TypeScope,
    ) -> Result<Type> {
        recurse(|| {
            let head = match &**ty {
                TypeKind::Apply(head, first) => {
                    let args = [self.convert_all(first, scope)?, args].concat();
                    return self.convert_applied(head, args, scope);
                }
                TypeKind::Constructor(name) => {
                    return self.convert_constructor(name, args, scope.module);
                }
                TypeKind::Variable(ident) => match scope.vars.iter().rfind(|it| it.0 == ident.name)
                {
                    Some((_, ty)) => ty.clone(),
                    None if scope.is_open => self.bring_in(ident.name, scope),
                    None => {
                        let message = format!("the type variable `{}` is not defined", ident.name);
                        return Err(Diagnostic::at(ident.span, message));
                    }
                },
                TypeKind::Function(a, b) => {
                    Type::function(self.convert(a, scope)?, self.convert(b, scope)?)
                }
                TypeKind::List(element) => Type::list(self.convert(element, scope)?),
                TypeKind::Tuple(parts) => {
                    self.tuple(parts.len());
                    Type::tuple(self.convert_all(parts, scope)?)
                }
                TypeKind::Forall(names, inner) if !matches!(**inner, TypeKind::Qualified(..)) => {
                    let vars: Vec<_> = names.iter().map(|it| self.vars.rigid(it.name)).collect();
                    let outer = scope.vars.len();
                    scope.vars.extend(self.named(&vars));
                    let body = self.convert(inner, scope)?;
                    scope.vars.drain(outer..outer + vars.len());
                    Type::applied(
                        NAMES.forall,
                        [body].into_iter().chain(vars.into_iter().map(Type::var)),
                    )
                }
                TypeKind::Qualified(..) | TypeKind::Forall(..) => Type::named(NAMES.forall),
            };
            Ok(head.apply(&args))
        })
    }

    fn convert_constructor(
        &mut self,
        name: &Reference,
        args: Vec<Type>,
        module: ModuleId,
    ) -> Result<Type> {
        self.meet(module, name);
        match self.resolve(module, name, "the type ")? {
            Err(_) => Ok(Type::applied(foreign(name), args)),
            Ok(TypeEntity::Data(data)) => Ok(Type::applied(data, args)),
            Ok(TypeEntity::Class(_)) => {
                Err(Diagnostic::at(name.span, format!("`{name}` is a class, not a type")))
            }
            Ok(TypeEntity::Synonym(synonym)) => {
                let synonym = &self.synonyms[&synonym];
                let Some((first, rest)) = args.split_at_checked(synonym.params.len()) else {
                    let takes = count(synonym.params.len(), "argument");
                    let message = format!(
                        "the type synonym `{name}` takes {takes}, but is given {}",
                        args.len()
                    );
                    return Err(Diagnostic::at(name.span, message));
                };
                let found: Vec<_> =
                    synonym.params.iter().copied().zip(first.iter().cloned()).collect();
                Ok(synonym.ty.substitute(&found).apply(rest))
            }
        }
    }
}
