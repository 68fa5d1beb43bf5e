//! The bindings at the top of a module, and queries.

use std::sync::Arc;

use forkwise_core::{Diagnostic, Name, components};
use rustc_hash::FxHashMap;

use super::bindings::{Item, Named};
use super::mentions::{Mentions, declared};
use super::{Infer, Scope, Unknown};
use crate::compile::declare::Bodies;
use crate::compile::entities::{Body, Definition, ModuleId, ValueId};
use crate::compile::typed::{Binder, Expr};
use crate::compile::types::{NAMES, Scheme, Type};
use crate::compile::{Compiler, Result};
use crate::syntax::ast::{self, Declaration};

impl Compiler {
    /// Infers the bindings of `syntax` that have no signature, and checks `bodies`. Of several
    /// mistakes it reports the first in the file.
    pub(in crate::compile) fn check_module(
        &mut self,
        module: ModuleId,
        syntax: &ast::Module,
        bodies: Bodies,
    ) -> Result<()> {
        let items: Vec<_> =
            syntax.declarations.iter().filter_map(|it| self.unsigned(module, it)).collect();
        let open = |(position, item): (usize, &Item)| {
            let names = item.names.iter().filter(|it| it.signature.is_none());
            names.map(|it| (it.ident.name, position)).collect::<Vec<_>>()
        };
        let positions: FxHashMap<Name, usize> = items.iter().enumerate().flat_map(open).collect();
        let mut mentions =
            Mentions::new(self, module, &positions, Some(self.modules[module.0].name));
        let edges: Vec<_> = items.iter().map(|it| mentions.of(it.declaration)).collect();
        let (mut infer, mut errors) = (Infer::new(self, module), Vec::new());
        for component in components(&edges) {
            errors.extend(
                infer.top_group(&component.iter().map(|it| &items[*it]).collect::<Vec<_>>()).err(),
            );
        }
        errors.extend(bodies.iter().filter_map(|(id, body)| infer.top_body(*id, body).err()));
        if let Some(first) = errors.into_iter().min_by_key(|it| it.span().bytes().start) {
            return Err(first);
        }
        // Even without a signature, the `main` of a program is an action.
        let main = items.iter().flat_map(|it| &it.names).find(|it| &*it.ident.name == "main");
        if let Some(&Named { binder: Binder::Value(id), .. }) = main
            && syntax.name.is_none_or(|it| &*it.name == "Main")
        {
            let (ty, action) = (infer.compiler.values[id.0].scheme.ty.clone(), [infer.fresh()]);
            infer.compiler.vars.unify(&ty, &Type::applied("IO", action)).ok();
        }
        infer.finish()?;
        // The monomorphism restriction may have left variables, which the module has decided by now.
        for named in items.iter().flat_map(|it| &it.names) {
            if let Binder::Value(id) = named.binder {
                let Scheme { vars, context, ty, .. } = &*self.values[id.0].scheme;
                let context = context.iter().map(|it| self.vars.resolve_constraint(it)).collect();
                self.values[id.0].scheme =
                    Scheme::new(vars.clone(), context, self.vars.resolve(ty));
            }
        }
        Ok(())
    }

    /// `declaration`, if it is a binding that has to be inferred.
    fn unsigned<'a>(&self, module: ModuleId, declaration: &'a Declaration) -> Option<Item<'a>> {
        let named = |ident: ast::Ident| {
            let id = self.modules[module.0].own.values[&ident.name];
            let signature = self.has_signature(id).then(|| self.values[id.0].scheme.clone());
            Named { ident, binder: Binder::Value(id), signature, scoped: Vec::new() }
        };
        let names: Vec<_> = declared(self, module, declaration).into_iter().map(named).collect();
        let is_pattern = matches!(declaration, Declaration::Pattern(..));
        (is_pattern || names.iter().any(|it| it.signature.is_none()))
            .then_some(Item { declaration, names })
    }

    /// Checks a function of the library, if that has not been done.
    pub(in crate::compile) fn check_value(&mut self, id: ValueId) -> Result<()> {
        let Definition::Unchecked(body) = self.values[id.0].definition.clone() else {
            return Ok(());
        };
        let mut infer = Infer::new(self, self.values[id.0].module);
        infer.top_body(id, &body)?;
        infer.finish()
    }

    /// A query, its type and its unknowns. Their types have no variables.
    pub(in crate::compile) fn check_query(
        &mut self,
        syntax: &ast::Expr,
    ) -> Result<(Expr, Type, Vec<Unknown>)> {
        let mut infer = Infer::new(self, self.prompt);
        let ty = infer.fresh();
        let expr = infer.check(syntax, &ty)?;
        infer.finish()?;
        let mut unknowns = infer.unknowns;
        for unknown in &mut unknowns {
            unknown.ty = self.close(&unknown.ty, NAMES.int);
        }
        Ok((expr, self.close(&ty, NAMES.unit), unknowns))
    }

    /// Makes the variables left in `ty` stand for `default`, or for lists where they are applied.
    fn close(&mut self, ty: &Type, default: Name) -> Type {
        let mut work = vec![ty.clone()];
        while let Some(part) = work.pop() {
            let part = self.vars.head(&part);
            if let Type::Var(var, args) = &part {
                let value = Type::named(if args.is_empty() { default } else { NAMES.list });
                self.vars.unify(&Type::var(*var), &value).ok();
            }
            work.extend(part.args().iter().filter(|it| it.has_vars()).cloned());
        }
        self.vars.resolve(ty)
    }
}

impl Infer<'_> {
    /// Runs `check` on one top-level group, and gives what it doubted. After a mistake the values
    /// `ids` cannot be run, and the mistake counts only if there was no doubt.
    fn attempt(
        &mut self,
        ids: &[ValueId],
        check: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<Option<Arc<str>>> {
        let first = self.wanted.len();
        let result = check(self);
        let doubt = self.doubt.take();
        let Err(error) = result else {
            self.wanted[first..].iter_mut().for_each(|it| it.excuse = doubt.clone());
            return Ok(doubt);
        };
        self.level = 0;
        self.leave(Scope::default());
        self.wanted.truncate(first);
        self.given.clear();
        let why = doubt.clone().unwrap_or_else(|| Diagnostic::message(&error).into());
        ids.iter().for_each(|id| {
            self.compiler.values[id.0].definition = Definition::Unsupported(why.clone())
        });
        doubt.map(Some).ok_or(error)
    }

    fn top_body(&mut self, id: ValueId, body: &Body) -> Result<()> {
        let scheme = self.compiler.values[id.0].scheme.clone();
        self.attempt(&[id], |this| {
            let value =
                this.assuming(&scheme, &body.scoped, |this, ty| this.function(body.function, ty))?;
            this.compiler.values[id.0].definition = Definition::Checked(Arc::new(value));
            Ok(())
        })?;
        Ok(())
    }

    fn top_group(&mut self, items: &[&Item]) -> Result<()> {
        let id = |named: &Named| if let Binder::Value(id) = named.binder { Some(id) } else { None };
        let names = items.iter().flat_map(|it| &it.names);
        let mut is_typed = false;
        let result = self.attempt(&names.clone().filter_map(id).collect::<Vec<_>>(), |this| {
            for (binder, _, value) in this.group(items)?.values {
                if let Binder::Value(id) = binder {
                    this.compiler.values[id.0].definition = Definition::Checked(Arc::new(value));
                }
            }
            is_typed = true;
            Ok(())
        });
        for id in names.filter(|it| it.signature.is_none()).filter_map(id) {
            let anything = self.compiler.anything.clone();
            let value = &mut self.compiler.values[id.0];
            // After a mistake the doubt keeps those who use the value from being blamed for it.
            value.doubt =
                result.as_ref().map_or_else(|error| Some(error.message().into()), Clone::clone);
            if !is_typed {
                value.scheme = anything;
            }
        }
        result.map(drop)
    }
}
