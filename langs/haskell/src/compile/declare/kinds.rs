//! Kinds: whether each type is given as many arguments as it takes.
//!
//! A kind is a [`Type`] over `*` and `->`, so that it can be unified as one.

use forkwise_core::{Diagnostic, Name, recurse};

use crate::compile::entities::{ModuleId, TypeEntity};
use crate::compile::scopes::Meaning;
use crate::compile::types::Type;
use crate::compile::{Compiler, Result, count};
use crate::syntax::ast::{self, Assertion, Declaration, Ident, Reference, TypeKind};

/// The kind of a type, or of a class taken as a function from its parameters to `*`.
pub(in crate::compile) struct Kind(Type);

fn star() -> Type {
    static STAR: std::sync::LazyLock<Type> = std::sync::LazyLock::new(|| Type::named("*"));
    STAR.clone()
}

fn parameters_of(kind: &Type) -> impl Iterator<Item = &Type> {
    std::iter::successors(kind.as_function(), |(_, rest)| rest.as_function()).map(|it| it.0)
}

impl Kind {
    /// That of a type which takes `arity` ordinary types.
    pub(super) fn simple(arity: usize) -> Kind {
        Kind(Type::curried(std::iter::repeat_n(star(), arity), star()))
    }

    /// How many arguments the last parameter takes: none for `Eq`, and one for `Functor`.
    pub(super) fn arity_of_last_parameter(&self) -> usize {
        parameters_of(&self.0).last().map_or(0, |last| parameters_of(last).count())
    }
}

struct Kinds<'c> {
    compiler: &'c mut Compiler,
    module: ModuleId,
    vars: Vec<(Name, Type)>,
}

impl Compiler {
    /// Works out the kinds of all that `syntax` declares. What nothing decides is `*`.
    pub(super) fn infer_kinds(&mut self, module: ModuleId, syntax: &ast::Module) -> Result<()> {
        let heads = (syntax.data.iter().map(|it| (it.name, &it.parameters, true)))
            .chain(syntax.synonyms.iter().map(|it| (it.name, &it.parameters, false)))
            .chain(syntax.classes.iter().map(|it| (it.name, &it.parameters, true)));
        let mut declared = Vec::new();
        for (name, parameters, is_complete) in heads {
            let vars: Vec<_> = parameters.iter().map(|it| (it.name, self.vars.open(0))).collect();
            let result = if is_complete { star() } else { self.vars.open(0) };
            let kind = Type::curried(vars.iter().map(|it| it.1.clone()), result.clone());
            let name = self.own_type(module, name);
            self.kinds.insert(name, Kind(kind));
            declared.push((name, vars, result));
        }
        let (data, rest) = declared.split_at(syntax.data.len());
        let (synonyms, classes) = rest.split_at(syntax.synonyms.len());
        let mut kinds = Kinds { compiler: self, module, vars: Vec::new() };
        for (synonym, (_, vars, result)) in syntax.synonyms.iter().zip(synonyms) {
            kinds.vars.clone_from(vars);
            kinds.check(&synonym.ty, result)?;
        }
        for (data, (_, vars, _)) in syntax.data.iter().zip(data) {
            for constructor in &data.constructors {
                kinds.vars.clone_from(vars);
                let renamed = kinds.vars.iter_mut().zip(constructor.parameters.iter().flatten());
                renamed.for_each(|(var, own)| var.0 = own.name);
                constructor.fields.iter().try_for_each(|field| kinds.check(&field.ty, &star()))?;
            }
        }
        for (class, (_, vars, _)) in syntax.classes.iter().zip(classes) {
            kinds.vars.clone_from(vars);
            class.context.iter().try_for_each(|it| kinds.assertion(it))?;
            for declaration in &class.declarations {
                if let Declaration::Signature(_, ty) = declaration {
                    kinds.vars.clone_from(vars);
                    kinds.check(ty, &star())?;
                }
            }
        }
        for (name, ..) in declared {
            let kind = self.vars.resolve(&self.kinds[&name].0).replace(&mut |_| Some(star()));
            self.kinds.insert(name, Kind(kind));
        }
        Ok(())
    }

    /// The library is left to its tests, which saves time at the start.
    fn kinds_in(&mut self, module: ModuleId) -> Option<Kinds<'_>> {
        let is_trusted = self.modules[module.0].in_library && !cfg!(test);
        (!is_trusted).then_some(Kinds { compiler: self, module, vars: Vec::new() })
    }

    pub(super) fn check_signature_kinds(&mut self, module: ModuleId, ty: &ast::Type) -> Result<()> {
        self.kinds_in(module).map_or(Ok(()), |mut kinds| kinds.check(ty, &star()))
    }

    pub(super) fn check_instance_kinds(
        &mut self,
        module: ModuleId,
        instance: &ast::Instance,
    ) -> Result<()> {
        let Some(mut kinds) = self.kinds_in(module) else { return Ok(()) };
        [&instance.head].into_iter().chain(&instance.context).try_for_each(|it| kinds.assertion(it))
    }
}

impl Kinds<'_> {
    fn open(&mut self) -> Type {
        self.compiler.vars.open(0)
    }

    fn bind(&mut self, name: &Ident) -> Type {
        let kind = self.open();
        self.vars.push((name.name, kind.clone()));
        kind
    }

    /// A name that means nothing may have any kind: the conversion of the type reports it.
    fn named(&mut self, name: &Reference, is_class: bool) -> Type {
        self.compiler.meet(self.module, name);
        match self.compiler.meaning::<TypeEntity>(self.module, name) {
            Meaning::Known(entity) if matches!(entity, TypeEntity::Class(_)) == is_class => {
                self.compiler.kinds[&entity.name()].0.clone()
            }
            _ => self.open(),
        }
    }

    fn assertion(&mut self, assertion: &Assertion) -> Result<()> {
        let kind = self.named(&assertion.class, true);
        assertion
            .types
            .iter()
            .zip(parameters_of(&kind))
            .try_for_each(|(ty, kind)| self.check(ty, kind))
    }

    fn check(&mut self, ty: &ast::Type, expected: &Type) -> Result<()> {
        let found = recurse(|| self.infer(ty))?;
        if self.compiler.vars.unify(&found, expected).is_ok() {
            return Ok(());
        }
        let kinds = [&found, expected].map(|it| self.compiler.vars.resolve(it));
        let [found, expected] = kinds.map(|it| it.replace(&mut |_| Some(star())));
        let message =
            match parameters_of(&found).count().checked_sub(parameters_of(&expected).count()) {
                Some(0) | None => format!(
                    "expected a type of the kind `{expected}`, but this has the kind `{found}`"
                ),
                Some(more) => {
                    format!("this type needs {}", count(more, "more argument"))
                }
            };
        Err(Diagnostic::at(ty.span(), message))
    }

    fn infer(&mut self, ty: &ast::Type) -> Result<Type> {
        match &**ty {
            TypeKind::Variable(ident) => {
                let known = self.vars.iter().rfind(|it| it.0 == ident.name).map(|it| it.1.clone());
                return Ok(known.unwrap_or_else(|| self.bind(ident)));
            }
            TypeKind::Constructor(name) => return Ok(self.named(name, false)),
            TypeKind::Apply(head, args) => {
                let mut kind = recurse(|| self.infer(head))?;
                for arg in args {
                    let (parameter, result) = (self.open(), self.open());
                    let wanted = Type::function(parameter.clone(), result.clone());
                    if self.compiler.vars.unify(&kind, &wanted).is_err() {
                        return Err(Diagnostic::at(
                            ty.span(),
                            "this type is given too many arguments",
                        ));
                    }
                    self.check(arg, &parameter)?;
                    kind = result;
                }
                return Ok(kind);
            }
            TypeKind::Function(a, b) => {
                [a, b].into_iter().try_for_each(|it| self.check(it, &star()))?
            }
            TypeKind::List(element) => self.check(element, &star())?,
            TypeKind::Tuple(parts) => parts.iter().try_for_each(|it| self.check(it, &star()))?,
            TypeKind::Qualified(context, inner) => {
                self.check(inner, &star())?;
                context.iter().try_for_each(|it| self.assertion(it))?;
            }
            TypeKind::Forall(names, inner) => {
                let outer = self.vars.len();
                names.iter().for_each(|it| drop(self.bind(it)));
                self.check(inner, &star())?;
                self.vars.truncate(outer);
            }
        }
        Ok(star())
    }
}
