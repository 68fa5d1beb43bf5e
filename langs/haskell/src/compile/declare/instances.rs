//! Instance declarations, and the contexts of derived instances.

use std::sync::Arc;

use forkwise_core::{Diagnostic, Name, Span};

use super::classes::{not_a_method, pattern_among_methods};
use super::{Bodies, TypeScope, clauses_apart};
use crate::compile::derive::Derivable;
use crate::compile::entities::{
    Body, Definition, InstanceEntity, InstanceId, ModuleId, Origin, TypeEntity, ValueId,
};
use crate::compile::types::{Constraint, Scheme, TyVar, Type, is_foreign, spelling};
use crate::compile::{Compiler, Result};
use crate::syntax::ast::{self, Declaration};

/// A derived instance, and the constraints that its methods need.
type Needs = (InstanceId, Vec<Constraint>);

impl Compiler {
    pub(super) fn declare_instances<'a>(
        &mut self,
        module: ModuleId,
        syntax: &'a ast::Module,
        bodies: &mut Bodies<'a>,
    ) -> Result<()> {
        let first = self.instances.len();
        let mut derived = Vec::new();
        for data in &syntax.data {
            for class in &data.deriving {
                derived.extend(self.declare_deriving(module, data, class)?);
            }
        }
        let mut standalone = Vec::new();
        for instance in &syntax.instances {
            let mut scope = TypeScope::open(module, []);
            let head = self.assertion(&instance.head, &mut scope)?;
            if is_foreign(head.class) {
                continue;
            }
            let context = self.context(&instance.context, &mut scope)?;
            self.check_instance_kinds(module, instance)?;
            let id = self.add_instance(module, head, scope.fresh, context, instance.head.span)?;
            if instance.is_derived {
                standalone.push((id, self.derive(id)?));
            } else {
                self.declare_methods(id, &instance.declarations, bodies)?;
            }
        }
        self.infer_contexts(&derived)?;
        for (id, _) in derived.iter().chain(&standalone) {
            self.declare_derived_methods(*id);
        }
        if !self.modules[module.0].in_library {
            for (id, needs) in standalone {
                self.check_needs(id, needs)?;
            }
            for id in (first..self.instances.len()).map(InstanceId) {
                self.check_needs(id, self.superclasses(&self.instances[id.0].head))?;
            }
        }
        Ok(())
    }

    fn add_instance(
        &mut self,
        module: ModuleId,
        head: Constraint,
        vars: Vec<TyVar>,
        context: Vec<Constraint>,
        span: Span,
    ) -> Result<InstanceId> {
        let fits =
            |a: &Constraint, b: &Constraint| a.as_type().matches(&b.as_type(), &mut Vec::new());
        let is_same = |other: &InstanceEntity| {
            other.module == module && fits(&head, &other.head) && fits(&other.head, &head)
        };
        if self.candidates(&head).any(|id| is_same(&self.instances[id.0])) {
            let [head] = self.vars.render([&head.as_type()]);
            return Err(Diagnostic::at(span, format!("the instance `{head}` is declared twice")));
        }
        let id = InstanceId(self.instances.len());
        let key = head.types.first().and_then(Type::constructor);
        self.classes.entry(head.class).or_default().instances.entry(key).or_default().push(id);
        let (origin, methods) = (Origin::Written, Default::default());
        self.instances.push(InstanceEntity { head, vars, context, module, span, origin, methods });
        Ok(id)
    }

    /// The type of `method` in the instance `id`.
    fn method_scheme(&self, id: InstanceId, method: ValueId) -> Arc<Scheme> {
        let (instance, general) = (&self.instances[id.0], &self.values[method.0].scheme);
        let (params, own) = general.vars.split_at(instance.head.types.len());
        let found: Vec<_> =
            params.iter().copied().zip(instance.head.types.iter().cloned()).collect();
        let more = general.context[1..].iter().map(|it| it.substitute(&found));
        let context = instance.context.iter().cloned().chain(more).collect();
        Scheme::new([&instance.vars, own].concat(), context, general.ty.substitute(&found))
    }

    fn declare_methods<'a>(
        &mut self,
        id: InstanceId,
        declarations: &'a [Declaration],
        bodies: &mut Bodies<'a>,
    ) -> Result<()> {
        let (module, name) = (self.instances[id.0].module, self.instances[id.0].head.class);
        for declaration in declarations {
            let function = match declaration {
                Declaration::Function(function) => function,
                Declaration::Pattern(pattern, _) => return Err(pattern_among_methods(pattern)),
                Declaration::Signature(..) | Declaration::Fixity(..) => continue,
            };
            let class = &self.classes[&name];
            let Some(method) = class.methods.get(&function.name.name) else {
                let error = not_a_method(function.name, spelling(name), class);
                // The library's classes lack some of GHC's methods.
                if !class.in_library || error.help().is_some() || function.span.is_in_library() {
                    return Err(error);
                }
                let why = format!("an instance that defines `{}`", function.name.name);
                self.instances[id.0].origin = Origin::Partial(why.into());
                continue;
            };
            let value = self.add_method(module, function, self.method_scheme(id, *method));
            if self.instances[id.0].methods.insert(function.name.name, value).is_some() {
                return Err(clauses_apart(function.name));
            }
            let scoped = self.scoped_in_methods(module, &self.instances[id.0].vars);
            bodies.push((value, Body { function, scoped }));
        }
        Ok(())
    }

    fn declare_deriving(
        &mut self,
        module: ModuleId,
        data: &ast::Data,
        class: &ast::Assertion,
    ) -> Result<Option<Needs>> {
        let Ok(entity) = self.resolve(module, &class.class, "the class ")? else { return Ok(None) };
        let TypeEntity::Class(name) = entity else {
            return Err(Diagnostic::at(class.span, format!("`{}` is not a class", class.class)));
        };
        let own = self.own_type(module, data.name);
        let mut vars = self.data_types[&own].params.clone();
        let mut scope = TypeScope::closed(module, self.named(&vars));
        let given = class.types.iter().map(|ty| self.convert(ty, &mut scope));
        let mut types = given.collect::<Result<Vec<_>>>()?;
        let kept = vars.len().checked_sub(self.kinds[&name].arity_of_last_parameter());
        let Some(kept) = kept.filter(|_| types.len() + 1 == self.classes[&name].params.len())
        else {
            let message = format!(
                "`{}` is not the kind of type that `{}` is for",
                data.name.name, class.class
            );
            return Err(Diagnostic::at(class.span, message));
        };
        vars.truncate(kept);
        types.push(Type::applied(own, vars.iter().copied().map(Type::var)));
        let head = Constraint { class: name, types: types.into_iter().collect() };
        let id = self.add_instance(module, head, vars, Vec::new(), class.span)?;
        Ok(Some((id, self.derive(id)?)))
    }

    /// Decides where the methods of the derived instance `id` come from, and gives what they need.
    fn derive(&mut self, id: InstanceId) -> Result<Vec<Constraint>> {
        let InstanceEntity { head, span, .. } = &self.instances[id.0];
        let refuse = |why: &str| {
            Diagnostic::at(*span, format!("`{}` cannot be derived {why}", spelling(head.class)))
        };
        let Some((data, ty)) =
            (head.types.last()).and_then(|ty| Some((self.data_types.get(&ty.constructor()?)?, ty)))
        else {
            return Err(refuse("for this type"));
        };
        let (found, derivable) = (data.arguments(ty.args()), self.derivable(head.class));
        let shared = data.constructors.first().filter(|_| data.is_newtype).and_then(|only| {
            let (inner, last) =
                only.fields[0].ty.split(data.params.len() - found.len().min(data.params.len()))?;
            let dropped = data.params.iter().skip(found.len());
            let fits =
                dropped.zip(last).all(|(var, ty)| *ty == Type::var(*var) && !inner.mentions(*var));
            let others = head.types.iter().take(head.types.len() - 1).cloned();
            let types = others.chain([inner.substitute(&found)]).collect();
            // A type that wraps itself would share its instance for ever.
            let wraps_itself = inner.constructor() == Some(data.name);
            (fits && !wraps_itself).then_some(Constraint { class: head.class, types })
        });
        let (origin, needs) = match (derivable, shared) {
            (None | Some(Derivable::Enum), Some(shared)) => {
                (Origin::Shared(shared.types.clone()), vec![shared])
            }
            (Some(class), _) => {
                let needs = class.needs(head.class, data);
                let needs = needs
                    .map_err(|why| refuse(&format!("for `{}`: {why}", spelling(data.name))))?;
                (Origin::Derived, needs.iter().map(|it| it.substitute(&found)).collect())
            }
            (None, None) if self.classes[&head.class].in_library => {
                (Origin::Partial(format!("deriving `{}`", spelling(head.class)).into()), Vec::new())
            }
            // As with `DeriveAnyClass`.
            (None, None)
                if self.modules[self.instances[id.0].module.0].has_extension("DeriveAnyClass") =>
            {
                (Origin::Written, Vec::new())
            }
            (None, None) => return Err(refuse("here; write an instance")),
        };
        self.instances[id.0].origin = origin;
        Ok(needs)
    }

    /// Gives each derived instance the least context that meets its needs.
    fn infer_contexts(&mut self, derived: &[Needs]) -> Result<()> {
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            for (id, needs) in derived {
                let mut context = self.instances[id.0].context.clone();
                let before = context.len();
                needs.iter().for_each(|it| self.reduce(it.clone(), &[], &mut context));
                let is_plain = |it: &&Constraint| {
                    it.types.iter().all(|ty| matches!(ty, Type::Var(_, args) if args.is_empty()))
                };
                if let Some(missing) = context.iter().find(|it| !is_plain(it)) {
                    return Err(self.unmet(*id, missing));
                }
                has_grown |= context.len() > before;
                self.instances[id.0].context = context;
            }
        }
        Ok(())
    }

    fn declare_derived_methods(&mut self, id: InstanceId) {
        let InstanceEntity { ref head, module, span, ref origin, .. } = self.instances[id.0];
        let class = head.class;
        let (Origin::Derived, Some(derivable)) = (origin, self.derivable(class)) else { return };
        for name in derivable.methods().iter().map(|it| Name::new(it)) {
            if let Some(&method) = self.classes[&class].methods.get(&name) {
                let value = self.add_value(module, name, span);
                self.values[value.0].scheme = self.method_scheme(id, method);
                self.values[value.0].definition = Definition::Derived(id);
                self.instances[id.0].methods.insert(name, value);
            }
        }
    }

    /// Checks that `needs` follow from the context of the instance `id`.
    fn check_needs(&mut self, id: InstanceId, needs: Vec<Constraint>) -> Result<()> {
        let (mut given, mut left) = (Vec::new(), Vec::new());
        self.instances[id.0].context.iter().for_each(|it| self.assume(it.clone(), &mut given));
        needs.into_iter().for_each(|it| self.reduce(it, &given, &mut left));
        match left.first() {
            Some(missing) if !given.iter().any(|it| is_foreign(it.class)) => {
                Err(self.unmet(id, missing))
            }
            _ => Ok(()),
        }
    }

    fn unmet(&mut self, id: InstanceId, missing: &Constraint) -> Diagnostic {
        let InstanceEntity { head, span, .. } = &self.instances[id.0];
        let [head, missing] = self.vars.render([&head.as_type(), &missing.as_type()]);
        Diagnostic::at(
            *span,
            format!("the instance `{head}` needs `{missing}`, and there is no such instance"),
        )
    }
}
