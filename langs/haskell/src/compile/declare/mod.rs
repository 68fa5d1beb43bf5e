//! Entering what a module declares, before any expression in it is looked at.

mod builtin;
mod classes;
mod data;
mod instances;
mod kinds;
mod type_syntax;

use std::sync::Arc;

use forkwise_core::{Diagnostic, Name, Span};
use rustc_hash::FxHashMap;

pub(super) use self::kinds::Kind;
pub(super) use self::type_syntax::TypeScope;
use super::entities::{
    Body, DEFAULT_FIXITY, Definition, ModuleId, TypeEntity, ValueEntity, ValueId,
};
use super::infer::binders;
use super::types::{Scheme, TyVar};
use super::{Compiler, Result};
use crate::syntax::ast::{self, Declaration, Ident, PatternKind, TypeKind};

/// The functions whose types are declared, which may be checked in any order.
pub(super) type Bodies<'a> = Vec<(ValueId, Body<'a>)>;

pub(super) fn twice(name: Ident) -> Diagnostic {
    Diagnostic::at(name.span, format!("`{}` is defined twice", name.name))
}

/// The error for a second definition of a function.
pub(super) fn clauses_apart(name: Ident) -> Diagnostic {
    twice(name).with_help("the clauses of one function must follow one another")
}

pub(super) fn no_binding(
    name: Ident,
    what: &str,
    known: impl IntoIterator<Item = Name>,
) -> Diagnostic {
    let message = format!("`{}` has {what} but no definition beside it", name.name);
    Diagnostic::at(name.span, message).suggesting(&name.name, known)
}

pub(super) fn two_signatures(name: Ident) -> Diagnostic {
    Diagnostic::at(name.span, format!("`{}` has two signatures", name.name))
}

/// The variables of a signature that signatures inside its binding may mention.
pub(super) fn scoped_by(signature: &ast::Type, scheme: &Scheme) -> Vec<TyVar> {
    if matches!(**signature, TypeKind::Forall(..)) { scheme.vars.clone() } else { Vec::new() }
}

fn parameter_names(function: &ast::Function) -> Vec<Option<Name>> {
    let name = |clause: &ast::Clause, position: usize| match &*clause.parameters[position] {
        PatternKind::Variable(ident) | PatternKind::As(ident, _) => Some(ident.name),
        _ => None,
    };
    let positions = 0..function.clauses[0].parameters.len();
    positions.map(|position| function.clauses.iter().find_map(|it| name(it, position))).collect()
}

impl Compiler {
    pub(super) fn declare<'a>(
        &mut self,
        module: ModuleId,
        syntax: &'a ast::Module,
    ) -> Result<Bodies<'a>> {
        let mut bodies = Vec::new();
        self.name_types(module, syntax)?;
        self.infer_kinds(module, syntax)?;
        self.declare_synonyms(module, &syntax.synonyms)?;
        syntax.data.iter().try_for_each(|data| self.declare_data(module, data))?;
        for class in &syntax.classes {
            self.declare_class(module, class, &mut bodies)?;
        }
        self.check_hierarchy(module, &syntax.classes)?;
        self.declare_values(module, syntax, &mut bodies)?;
        self.declare_fixities(module, syntax)?;
        self.export(module, syntax)?;
        self.declare_instances(module, syntax, &mut bodies)?;
        if let Some(types) = &syntax.defaults {
            let types = types.iter().map(|ty| self.convert(ty, &mut TypeScope::closed(module, [])));
            self.modules[module.0].defaults = Some(types.collect::<Result<_>>()?);
        }
        Ok(bodies)
    }

    fn name_types(&mut self, module: ModuleId, syntax: &ast::Module) -> Result<()> {
        type Make = fn(Name) -> TypeEntity;
        let mut all: Vec<_> = (syntax.data.iter().map(|it| (it.name, TypeEntity::Data as Make)))
            .chain(syntax.synonyms.iter().map(|it| (it.name, TypeEntity::Synonym as Make)))
            .chain(syntax.classes.iter().map(|it| (it.name, TypeEntity::Class as Make)))
            .collect();
        all.sort_by_key(|(ident, _)| ident.span.bytes().start);
        for (ident, make) in all {
            let namesakes = self.namesakes.entry(ident.name).or_default();
            *namesakes += 1;
            let name = match *namesakes {
                1 => ident.name,
                count => Name::new(&format!("{}#{count}", ident.name)),
            };
            let own = Arc::make_mut(&mut self.modules[module.0].own);
            if own.types.insert(ident.name, make(name)).is_some() {
                return Err(twice(ident));
            }
        }
        for class in &syntax.classes {
            let name = self.own_type(module, class.name);
            let params = class.parameters.iter().map(|it| self.vars.rigid(it.name)).collect();
            let class = self.classes.entry(name).or_default();
            (class.params, class.in_library) = (params, self.modules[module.0].in_library);
        }
        Ok(())
    }

    /// The unique name of a type or a class that `module` declares.
    fn own_type(&self, module: ModuleId, name: Ident) -> Name {
        self.modules[module.0].own.types[&name.name].name()
    }

    /// A value that no name refers to yet. Until it is given a type it has any.
    pub(super) fn add_value(&mut self, module: ModuleId, name: Name, span: Span) -> ValueId {
        self.values.push(ValueEntity {
            name,
            module,
            span,
            fixity: DEFAULT_FIXITY,
            scheme: self.anything.clone(),
            parent: None,
            params: Vec::new(),
            definition: Definition::Unsupported(name.as_str().into()),
            doubt: None,
        });
        ValueId(self.values.len() - 1)
    }

    fn define(&mut self, module: ModuleId, name: Ident) -> Result<ValueId> {
        let id = self.add_value(module, name.name, name.span);
        match Arc::make_mut(&mut self.modules[module.0].own).values.insert(name.name, id) {
            None => Ok(id),
            Some(_) => Err(twice(name)),
        }
    }

    /// The value that `function` defines for a class or an instance.
    fn add_method(
        &mut self,
        module: ModuleId,
        function: &ast::Function,
        scheme: Arc<Scheme>,
    ) -> ValueId {
        let id = self.add_value(module, function.name.name, function.span);
        (self.values[id.0].scheme, self.values[id.0].params) = (scheme, parameter_names(function));
        id
    }

    fn declare_values<'a>(
        &mut self,
        module: ModuleId,
        syntax: &'a ast::Module,
        bodies: &mut Bodies<'a>,
    ) -> Result<()> {
        for foreign in &syntax.foreign {
            let id = self.define(module, foreign.name)?;
            self.values[id.0].scheme = self.signature(&foreign.ty, TypeScope::open(module, []))?;
            self.values[id.0].definition = match &foreign.entity {
                Some(entity) if self.modules[module.0].in_library => {
                    Definition::Primitive(entity.into())
                }
                _ => Definition::Unsupported(
                    format!("the foreign function `{}`", foreign.name.name).into(),
                ),
            };
        }
        // Each name that a binding defines, with its function unless it is in a pattern.
        let mut bound = FxHashMap::default();
        for declaration in &syntax.declarations {
            match declaration {
                Declaration::Function(function) => {
                    let again = bound.contains_key(&function.name.name);
                    let id = self.define(module, function.name);
                    let id =
                        id.map_err(|it| if again { clauses_apart(function.name) } else { it })?;
                    self.values[id.0].span = function.span;
                    self.values[id.0].params = parameter_names(function);
                    bound.insert(function.name.name, (id, Some(function)));
                }
                Declaration::Pattern(pattern, _) => {
                    for name in binders(self, module, pattern) {
                        bound.insert(name.name, (self.define(module, name)?, None));
                    }
                }
                Declaration::Signature(..) | Declaration::Fixity(..) => {}
            }
        }
        for declaration in &syntax.declarations {
            let Declaration::Signature(names, ty) = declaration else { continue };
            for name in names {
                let Some(&(id, function)) = bound.get(&name.name) else {
                    let known = self.modules[module.0].own.values.keys().copied();
                    return Err(no_binding(
                        *name,
                        "a signature",
                        known.filter(|it| bound.contains_key(it)),
                    ));
                };
                if self.has_signature(id) {
                    return Err(two_signatures(*name));
                }
                let scheme = self.signature(ty, TypeScope::open(module, []))?;
                bodies.extend(
                    function
                        .map(|function| (id, Body { function, scoped: scoped_by(ty, &scheme) })),
                );
                self.values[id.0].scheme = scheme;
            }
        }
        Ok(())
    }

    /// Whether a value whose type has not been inferred yet has one.
    pub(super) fn has_signature(&self, id: ValueId) -> bool {
        !Arc::ptr_eq(&self.values[id.0].scheme, &self.anything)
    }

    fn declare_fixities(&mut self, module: ModuleId, syntax: &ast::Module) -> Result<()> {
        let in_classes = syntax.classes.iter().flat_map(|class| &class.declarations);
        for declaration in syntax.declarations.iter().chain(in_classes) {
            let Declaration::Fixity(fixity, names) = declaration else { continue };
            for name in names {
                let own = &self.modules[module.0].own;
                let Some(id) = own.values.get(&name.name) else {
                    if own.types.contains_key(&name.name) || name.name.as_str() == ":" {
                        continue;
                    }
                    return Err(no_binding(*name, "a fixity", []));
                };
                let value = &mut self.values[id.0];
                value.fixity = *fixity;
                if let (Definition::Constructor(position), Some(parent)) =
                    (&value.definition, value.parent)
                    && let Some(data) = self.data_types.get_mut(&parent)
                {
                    data.constructors[*position].fixity = *fixity;
                }
            }
        }
        Ok(())
    }
}
