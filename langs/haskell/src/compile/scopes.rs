//! What a name means at the top level of a module: imports and exports.

use std::sync::Arc;

use forkwise_core::{Diagnostic, Name, Span};

use super::entities::{ModuleId, Ordered, TypeEntity, ValueId};
use super::types::Type;
use super::{Compiler, Result};
use crate::library;
use crate::syntax::ast::{self, Entity, Export, Members, Reference};

pub(super) struct Module {
    pub(super) name: Name,
    pub(super) in_library: bool,
    pub(super) extensions: Vec<Name>,
    pub(super) imports: Vec<Import>,
    pub(super) own: Arc<Space>,
    pub(super) exports: Arc<Space>,
    /// What an ambiguous number may be.
    pub(super) defaults: Option<Vec<Type>>,
}

impl Module {
    pub(super) fn has_extension(&self, name: &str) -> bool {
        self.extensions.iter().any(|it| it.as_str() == name)
    }
}

/// Things by their unqualified names.
#[derive(Clone, Default)]
pub(super) struct Space {
    pub(super) values: Ordered<Name, ValueId>,
    pub(super) types: Ordered<Name, TypeEntity>,
    /// Names of things that we do not have, each with its module.
    absent: Ordered<Name, Name>,
    /// A module that we do not have, from which any other name may come.
    open: Option<Name>,
}

#[derive(Clone)]
pub(super) struct Import {
    pub(super) alias: Name,
    pub(super) qualified: bool,
    pub(super) space: Arc<Space>,
}

/// Values, or types and classes.
pub(super) trait Namespace: Copy + PartialEq + 'static {
    fn table(space: &Space) -> &Ordered<Name, Self>;
}

impl Namespace for ValueId {
    fn table(space: &Space) -> &Ordered<Name, ValueId> {
        &space.values
    }
}

impl Namespace for TypeEntity {
    fn table(space: &Space) -> &Ordered<Name, TypeEntity> {
        &space.types
    }
}

/// What a name was found to mean.
pub(super) enum Meaning<T> {
    Known(T),
    /// It may come from this module, which we do not have or have only in part.
    Absent(Name),
    /// The modules that give it different meanings.
    Ambiguous(Name, Name),
    Undefined,
}

impl Space {
    /// That of a module which we do not have.
    pub(super) fn unknown(module: Name) -> Space {
        Space { open: Some(module), ..Space::default() }
    }

    /// Notes that `module` should have `names`, and does not.
    pub(super) fn lack(&mut self, module: Name, names: impl Iterator<Item = Name>) {
        self.absent.extend(names.map(|name| (name, module)));
    }

    fn extend(&mut self, other: &Space) {
        self.values.extend(&other.values);
        self.types.extend(&other.types);
        self.absent.extend(&other.absent);
        self.open = self.open.or(other.open);
    }
}

impl Compiler {
    /// The spaces in which `module` looks for a name with this qualifier, each with its module.
    pub(super) fn spaces(
        &self,
        module: ModuleId,
        qualifier: Option<Name>,
    ) -> impl Iterator<Item = (Name, &Space)> {
        let module = &self.modules[module.0];
        let own =
            qualifier.is_none_or(|it| it == module.name).then_some((module.name, &*module.own));
        let fits = move |it: &&Import| qualifier.map_or(!it.qualified, |name| name == it.alias);
        own.into_iter().chain(module.imports.iter().filter(fits).map(|it| (it.alias, &*it.space)))
    }

    pub(super) fn meaning<T: Namespace>(&self, module: ModuleId, name: &Reference) -> Meaning<T> {
        if let Some(found) = T::table(&self.syntax).get(&name.name) {
            return Meaning::Known(*found);
        }
        let (mut found, mut absent) = (None::<(Name, T)>, None);
        for (source, space) in self.spaces(module, name.qualifier) {
            match (T::table(space).get(&name.name), found) {
                // A query's imports are in order of preference.
                (Some(entity), _) if module == self.prompt => return Meaning::Known(*entity),
                (Some(entity), None) => found = Some((source, *entity)),
                (Some(entity), Some((first, other))) if *entity != other => {
                    return Meaning::Ambiguous(first, source);
                }
                (Some(_), Some(_)) => {}
                (None, _) => {
                    let open = space.open.filter(|_| module != self.prompt);
                    absent = space.absent.get(&name.name).copied().or(absent).or(open);
                }
            }
        }
        let known = found.map(|(_, entity)| Meaning::Known(entity));
        known.or(absent.map(Meaning::Absent)).unwrap_or(Meaning::Undefined)
    }

    /// The entity that `name` means, or else the module that we lack it from.
    pub(super) fn resolve<T: Namespace>(
        &self,
        module: ModuleId,
        name: &Reference,
        what: &str,
    ) -> Result<Result<T, Name>> {
        match self.meaning(module, name) {
            Meaning::Known(entity) => Ok(Ok(entity)),
            Meaning::Absent(from) => Ok(Err(from)),
            Meaning::Undefined => Err(self.undefined::<T>(module, name, what, [])),
            Meaning::Ambiguous(a, b) => {
                let plain = name.name;
                let message = format!("`{name}` could mean `{a}.{plain}` or `{b}.{plain}`");
                Err(Diagnostic::at(name.span, message)
                    .with_help("qualify it, or hide one of them in its import"))
            }
        }
    }

    /// Says that `name` means nothing. `what` is empty or ends with a space.
    pub(super) fn undefined<T: Namespace>(
        &self,
        module: ModuleId,
        name: &Reference,
        what: &str,
        locals: impl IntoIterator<Item = Name>,
    ) -> Diagnostic {
        let error = Diagnostic::at(name.span, format!("{what}`{name}` is not defined"));
        let mut spaces = self.spaces(module, name.qualifier).peekable();
        if let (None, Some(qualifier)) = (spaces.peek(), name.qualifier) {
            return error.with_help(format!("no module is imported as `{qualifier}`"));
        }
        if let (None, Some(provider)) = (name.qualifier, library::provider(name.name)) {
            return error.with_help(format!("import it from `{provider}`"));
        }
        let known = spaces.flat_map(|(_, space)| T::table(space).keys().copied());
        let is_upper = |it: &str| it.starts_with(char::is_uppercase);
        let alike =
            locals.into_iter().chain(known).filter(|it| is_upper(it) == is_upper(&name.name));
        error.suggesting(&name.name, alike)
    }

    /// The part of `exports` that `import` asks for.
    pub(super) fn select(
        &self,
        import: &ast::Import,
        exports: Arc<Space>,
        is_complete: bool,
    ) -> Result<Arc<Space>> {
        let Some(entities) = &import.entities else { return Ok(exports) };
        let (from, mut chosen) = (import.module.name, Space::default());
        for entity in entities {
            let (Entity::Value(name) | Entity::Type(name, _)) = entity;
            let mut missing = Vec::new();
            match (entity, exports.values.get(&name.name), exports.types.get(&name.name)) {
                (Entity::Value(_), Some(id), _) => drop(chosen.values.insert(name.name, *id)),
                (Entity::Type(_, members), _, Some(ty)) => {
                    chosen.types.insert(name.name, *ty);
                    missing = self.add_members(*ty, members, [&*exports], &mut chosen);
                    if matches!(members, Members::All) && !import.hiding {
                        chosen.absent.extend(&exports.absent);
                    }
                }
                (Entity::Type(_, members), _, None) => {
                    missing.push((name.name, name.span));
                    match members {
                        Members::All => chosen.open = Some(from),
                        Members::Listed(all) => {
                            missing.extend(all.iter().map(|it| (it.name, it.span)))
                        }
                    }
                }
                (Entity::Value(_), None, _) => missing.push((name.name, name.span)),
            }
            for (name, span) in missing {
                let absent = exports.absent.contains_key(&name) || exports.open.is_some();
                if is_complete && !absent && !import.hiding {
                    let known = exports.values.keys().chain(exports.types.keys());
                    let message = format!("the module `{from}` does not export `{name}`");
                    return Err(Diagnostic::at(span, message).suggesting(&name, known));
                }
                chosen.absent.insert(name, from);
            }
        }
        if !import.hiding {
            return Ok(Arc::new(chosen));
        }
        let mut rest = Space::clone(&exports);
        let named =
            |name: &Name| chosen.types.contains_key(name) || chosen.absent.contains_key(name);
        rest.values.retain(|name, _| !chosen.values.contains_key(name) && !named(name));
        rest.types.retain(|name, _| !named(name));
        Ok(Arc::new(rest))
    }

    /// Adds to `into` the `members` of `parent` that `spaces` have, and gives those that they lack.
    fn add_members<'s>(
        &self,
        parent: TypeEntity,
        members: &Members,
        spaces: impl IntoIterator<Item = &'s Space> + Clone,
        into: &mut Space,
    ) -> Vec<(Name, Span)> {
        let mut add = |name: Name| {
            let found = spaces.clone().into_iter().filter_map(|it| it.values.get(&name));
            let mut own = found.filter(|id| self.values[id.0].parent == Some(parent.name()));
            own.next().map(|id| into.values.insert(name, *id)).is_some()
        };
        match members {
            Members::Listed(names) => {
                names.iter().filter(|it| !add(it.name)).map(|it| (it.name, it.span)).collect()
            }
            Members::All => {
                self.member_names(parent).into_iter().for_each(|name| _ = add(name));
                Vec::new()
            }
        }
    }

    fn member_names(&self, parent: TypeEntity) -> Vec<Name> {
        match parent {
            TypeEntity::Synonym(_) => Vec::new(),
            TypeEntity::Class(name) => self.classes[&name].methods.keys().copied().collect(),
            TypeEntity::Data(name) => {
                let constructors = &self.data_types[&name].constructors;
                let labels =
                    constructors.iter().flat_map(|it| &it.fields).filter_map(|it| it.label);
                constructors.iter().map(|it| it.name).chain(labels).collect()
            }
        }
    }

    /// What `module` exports by the list `exports`.
    pub(super) fn exported(&self, module: ModuleId, exports: &[Export]) -> Result<Space> {
        let (this, mut space) = (&self.modules[module.0], Space::default());
        for export in exports {
            match export {
                Export::Module(name) => {
                    let mut imports =
                        this.imports.iter().filter(|it| it.alias == name.name).peekable();
                    if name.name == this.name {
                        space.extend(&this.own);
                    } else if imports.peek().is_none() {
                        let message = format!("the module `{}` is not imported", name.name);
                        return Err(Diagnostic::at(name.span, message));
                    }
                    imports.filter(|it| !it.qualified).for_each(|it| space.extend(&it.space));
                }
                Export::Entity(Entity::Value(name)) => match self.resolve(module, name, "")? {
                    Ok(id) => drop(space.values.insert(name.name, id)),
                    Err(from) => drop(space.absent.insert(name.name, from)),
                },
                Export::Entity(Entity::Type(name, members)) => {
                    self.export_type(module, name, members, &mut space)?;
                }
            }
        }
        Ok(space)
    }

    fn export_type(
        &self,
        module: ModuleId,
        name: &Reference,
        members: &Members,
        space: &mut Space,
    ) -> Result<()> {
        let ty = match self.resolve::<TypeEntity>(module, name, "the type or class ")? {
            Ok(ty) => ty,
            Err(from) => {
                space.absent.insert(name.name, from);
                match members {
                    Members::All => space.open = Some(from),
                    Members::Listed(all) => {
                        space.absent.extend(all.iter().map(|it| (it.name, from)))
                    }
                }
                return Ok(());
            }
        };
        space.types.insert(name.name, ty);
        let this = &self.modules[module.0];
        let spaces = this.imports.iter().map(|it| &*it.space).chain([&*this.own]);
        match self.add_members(ty, members, spaces, space).first() {
            None => Ok(()),
            Some((member, span)) => {
                let message = format!("`{member}` does not belong to `{name}`");
                Err(Diagnostic::at(*span, message).suggesting(member, self.member_names(ty)))
            }
        }
    }
}
