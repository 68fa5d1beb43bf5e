//! Class declarations.

use forkwise_core::{Diagnostic, components};

use super::{Bodies, TypeScope, clauses_apart};
use crate::compile::entities::{Body, Class, Definition, ModuleId};
use crate::compile::types::{Constraint, Scheme, TyVar, Type};
use crate::compile::{Compiler, Result, is_cyclic};
use crate::syntax::ast::{self, Declaration, Ident};

pub(super) fn not_a_method(name: Ident, class: &str, declared: &Class) -> Diagnostic {
    let message = format!("`{}` is not a method of the class `{class}`", name.name);
    Diagnostic::at(name.span, message).suggesting(&name.name, declared.methods.keys())
}

pub(super) fn pattern_among_methods(pattern: &ast::Pattern) -> Diagnostic {
    Diagnostic::at(pattern.span(), "a method cannot be defined by a pattern")
}

impl Compiler {
    pub(super) fn declare_class<'a>(
        &mut self,
        module: ModuleId,
        syntax: &'a ast::Class,
        bodies: &mut Bodies<'a>,
    ) -> Result<()> {
        let name = self.own_type(module, syntax.name);
        let params = self.classes[&name].params.clone();
        let mut scope = TypeScope::closed(module, self.named(&params));
        let supers = self.context(&syntax.context, &mut scope)?;
        let positions = |names: &[Ident]| -> Vec<usize> {
            let position =
                |name: &Ident| syntax.parameters.iter().position(|it| it.name == name.name);
            names.iter().filter_map(position).collect()
        };
        let dependencies =
            syntax.dependencies.iter().map(|(a, b)| (positions(a), positions(b))).collect();
        let in_library = self.modules[module.0].in_library;
        let mut class =
            Class { in_library, params: params.clone(), supers, dependencies, ..Class::default() };
        let head =
            Constraint { class: name, types: params.iter().copied().map(Type::var).collect() };
        for declaration in &syntax.declarations {
            let Declaration::Signature(names, ty) = declaration else { continue };
            let own = self.signature(ty, TypeScope::open(module, self.named(&params)))?;
            let vars = [&params[..], &own.vars].concat();
            let context = [std::slice::from_ref(&head), &own.context].concat();
            let scheme = Scheme::new(vars, context, own.ty.clone());
            for method in names {
                let id = self.define(module, *method)?;
                let value = &mut self.values[id.0];
                (value.scheme, value.parent) = (scheme.clone(), Some(name));
                value.definition = Definition::Method;
                class.methods.insert(method.name, id);
            }
        }
        for declaration in &syntax.declarations {
            match declaration {
                Declaration::Function(function) => {
                    let Some(method) = class.methods.get(&function.name.name) else {
                        return Err(not_a_method(function.name, &syntax.name.name, &class));
                    };
                    let id =
                        self.add_method(module, function, self.values[method.0].scheme.clone());
                    if class.defaults.insert(function.name.name, id).is_some() {
                        return Err(clauses_apart(function.name));
                    }
                    bodies.push((
                        id,
                        Body { function, scoped: self.scoped_in_methods(module, &params) },
                    ));
                }
                Declaration::Pattern(pattern, _) => return Err(pattern_among_methods(pattern)),
                Declaration::Signature(..) | Declaration::Fixity(..) => {}
            }
        }
        self.classes.insert(name, class);
        Ok(())
    }

    /// Those of the variables of a class or an instance that its methods may mention.
    pub(super) fn scoped_in_methods(&self, module: ModuleId, vars: &[TyVar]) -> Vec<TyVar> {
        let is_scoped = self.modules[module.0].has_extension("ScopedTypeVariables");
        if is_scoped { vars.to_vec() } else { Vec::new() }
    }

    pub(super) fn check_hierarchy(&self, module: ModuleId, classes: &[ast::Class]) -> Result<()> {
        let names: Vec<_> = classes.iter().map(|it| self.own_type(module, it.name)).collect();
        let above = |name| {
            let supers = self.classes[name].supers.iter();
            supers.filter_map(|it| names.iter().position(|name| *name == it.class)).collect()
        };
        let edges: Vec<Vec<usize>> = names.iter().map(above).collect();
        match components(&edges).iter().find(|it| is_cyclic(it, &edges)) {
            None => Ok(()),
            Some(cycle) => {
                let Ident { name, span } = classes[cycle[0]].name;
                Err(Diagnostic::at(span, format!("the class `{name}` is a superclass of itself")))
            }
        }
    }
}
