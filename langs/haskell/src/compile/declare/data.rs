//! `data`, `newtype` and `type` declarations.

use forkwise_core::{Diagnostic, Name, components};
use rustc_hash::FxHashMap;

use super::type_syntax::each_constructor;
use super::{TypeScope, twice};
use crate::compile::entities::{
    DEFAULT_FIXITY, DataCon, DataType, Definition, Field, ModuleId, Synonym, ValueId,
};
use crate::compile::types::{Constraint, NAMES, Scheme, TyVar, Type};
use crate::compile::{Compiler, Result, is_cyclic};
use crate::syntax::ast::{self, Ident};

impl Compiler {
    fn parameters(&mut self, names: &[Ident]) -> Result<Vec<TyVar>> {
        for (position, name) in names.iter().enumerate() {
            if names[..position].iter().any(|it| it.name == name.name) {
                return Err(twice(*name));
            }
        }
        Ok(names.iter().map(|it| self.vars.rigid(it.name)).collect())
    }

    pub(super) fn declare_synonyms(
        &mut self,
        module: ModuleId,
        synonyms: &[ast::Synonym],
    ) -> Result<()> {
        let positions: FxHashMap<_, _> = synonyms.iter().map(|it| it.name.name).zip(0..).collect();
        let own = self.modules[module.0].name;
        let mentioned = |synonym: &ast::Synonym| {
            let mut found = Vec::new();
            each_constructor(&synonym.ty, &mut |it| {
                found.extend(
                    positions.get(&it.name).filter(|_| it.qualifier.is_none_or(|it| it == own)),
                );
            });
            found
        };
        let edges: Vec<Vec<usize>> = synonyms.iter().map(mentioned).collect();
        for component in components(&edges) {
            let ast::Synonym { name, parameters, ty } = &synonyms[component[0]];
            if is_cyclic(&component, &edges) {
                let message =
                    format!("the type synonym `{}` is defined in terms of itself", name.name);
                return Err(Diagnostic::at(name.span, message).with_help("make it a `newtype`"));
            }
            let params = self.parameters(parameters)?;
            let ty = self.convert(ty, &mut TypeScope::closed(module, self.named(&params)))?;
            self.synonyms.insert(self.own_type(module, *name), Synonym { params, ty });
        }
        Ok(())
    }

    pub(super) fn declare_data(&mut self, module: ModuleId, data: &ast::Data) -> Result<()> {
        let (name, params) = (self.own_type(module, data.name), self.parameters(&data.parameters)?);
        let whole = Type::applied(name, params.iter().copied().map(Type::var));
        let (mut constructors, mut labels) = (Vec::new(), FxHashMap::default());
        let mut existential = Vec::new();
        for constructor in &data.constructors {
            let id = self.define(module, constructor.name)?;
            // A constructor that is declared by a signature needs no `forall`.
            let scope =
                if constructor.parameters.is_some() { TypeScope::open } else { TypeScope::closed };
            let mut scope = scope(module, self.named(&params));
            let renamed = scope.vars.iter_mut().zip(constructor.parameters.iter().flatten());
            renamed.for_each(|(var, own)| var.0 = own.name);
            scope.fresh = self.parameters(&constructor.existentials)?;
            scope.vars.extend(self.named(&scope.fresh));
            let context = self.context(&constructor.context, &mut scope)?;
            let written = constructor.fields.iter().map(|it| self.convert(&it.ty, &mut scope));
            let (written, hidden) = (written.collect::<Result<Vec<_>>>()?, scope.fresh);
            let unseen: Vec<_> = hidden.iter().map(|it| (*it, Type::named(NAMES.hidden))).collect();
            let mut fields = Vec::<Field>::new();
            for (field, ty) in constructor.fields.iter().zip(&written) {
                let ty = ty.substitute(&unseen);
                if let Some(label) = field.label {
                    match labels.insert(label.name, ty.clone()) {
                        _ if fields.iter().any(|it| it.label == Some(label.name)) => {
                            return Err(twice(label));
                        }
                        Some(other) if other != ty => {
                            let message =
                                format!("the field `{}` has two different types", label.name);
                            return Err(Diagnostic::at(label.span, message));
                        }
                        Some(_) => {}
                        None => {
                            let selector = self.define(module, label)?;
                            let ty = Type::function(whole.clone(), ty.clone());
                            self.add_member(selector, name, &params, ty, Definition::Selector);
                        }
                    }
                }
                fields.push(Field {
                    label: field.label.map(|it| it.name),
                    ty,
                    strict: field.is_strict,
                });
            }
            let is_existential = !hidden.is_empty() || !context.is_empty();
            if is_existential {
                let ty = Type::curried(written.into_iter(), whole.clone());
                existential.push((id, Scheme::new([&params[..], &hidden].concat(), context, ty)));
            }
            let (own, form) = (constructor.name.name, constructor.form);
            let tag =
                if name == NAMES.boolean { Name::boolean(own.as_str() == "True") } else { own };
            let fixity = DEFAULT_FIXITY;
            constructors.push(DataCon {
                id,
                name: own,
                tag,
                fields,
                form,
                fixity,
                exported: false,
                is_existential,
            });
        }
        let (in_library, is_newtype) = (self.modules[module.0].in_library, data.is_newtype);
        let module = self.modules[module.0].name;
        self.add_data(DataType { name, module, in_library, params, is_newtype, constructors });
        for (id, scheme) in existential {
            let hidden = &scheme.vars[self.data_types[&name].params.len()..];
            let is_simple =
                |it: &Constraint| hidden.iter().any(|var| it.types[..] == [Type::var(*var)]);
            let value = &mut self.values[id.0];
            if scheme.context.iter().all(is_simple) {
                value.scheme = scheme;
            } else {
                let why = format!(
                    "the context of `{}`, which is not just of its existential types",
                    value.name
                );
                value.doubt = Some(why.into());
            }
        }
        Ok(())
    }

    pub(super) fn add_data(&mut self, data: DataType) {
        let whole = Type::applied(data.name, data.params.iter().copied().map(Type::var));
        for (position, constructor) in data.constructors.iter().enumerate() {
            let ty =
                Type::curried(constructor.fields.iter().map(|it| it.ty.clone()), whole.clone());
            self.add_member(
                constructor.id,
                data.name,
                &data.params,
                ty,
                Definition::Constructor(position),
            );
        }
        self.data_types.insert(data.name, data);
    }

    fn add_member(
        &mut self,
        id: ValueId,
        parent: Name,
        params: &[TyVar],
        ty: Type,
        definition: Definition,
    ) {
        let value = &mut self.values[id.0];
        value.scheme = Scheme::new(params.to_vec(), Vec::new(), ty);
        (value.parent, value.definition) = (Some(parent), definition);
    }
}
