//! Gives definitions their symbols.

use forkwise_core::{Name, Source, recurse};

use super::scopes::{ScopeId, ScopeKind};
use super::symbols::{
    Class, ClassId, Form, Holds, Home, ParamId, Setup, SymbolId, SymbolKind, Table, TypeName,
    TypeParam,
};
use super::{Compiler, Memo, mentions};
use crate::syntax::ast::{self, ClassKind, DefKind, Ident, Modifiers, PatternKind, Stat};

/// What a definition is entered in.
#[derive(Clone, Copy)]
pub(super) enum Place {
    Class(ClassId),
    /// A scope of local names.
    Block(ScopeId),
}

impl<'a> Compiler<'a> {
    pub(crate) fn new(library: &'a [Vec<Stat>], user: &'a [Vec<Stat>], files: &[Source]) -> Self {
        let mut compiler = Compiler { files: files.to_vec(), ..Compiler::default() };
        compiler.enter_files(library, user);
        compiler
    }

    fn enter_files(&mut self, library: &'a [Vec<Stat>], user: &'a [Vec<Stat>]) {
        let outside = self.add_scope(None, ScopeKind::Names(Table::default()));
        let root = self.add_package("_root_".into(), None, outside, true);
        self.known.root = root;
        self.known.unnamed = self.add_package("<unnamed>".into(), Some(root), outside, false);
        let [java, scala] = ["java", "scala"].map(|it| self.package(root, it.into(), true));
        let lang = self.package(java, "lang".into(), true);
        self.known.scala = scala;
        let predef = self.package(scala, "Predef".into(), true);
        let within = |this: &mut Self, outer, packages: &[ClassId]| {
            let open = |outer, it: &ClassId| this.add_scope(Some(outer), ScopeKind::Class(*it));
            packages.iter().fold(outer, open)
        };
        let standard = within(self, outside, &[root, lang, scala, predef]);
        for file in library {
            self.enter_members(file, root, standard, true);
        }
        self.find_known();
        self.user_scope = within(self, standard, &[root]);
        let scope = within(self, self.user_scope, &[self.known.unnamed]);
        for file in user {
            self.enter_members(file, self.known.unnamed, scope, false);
        }
        self.name_classes();
        let is_open = |it: &ClassId| match self[*it].form {
            Form::Package => true,
            Form::Object => self[*it].owner.is_some_and(|owner| self[owner].form == Form::Package),
            _ => false,
        };
        let everything =
            ScopeKind::Everything(self.declared.iter().copied().filter(is_open).collect());
        self.query_scope = self.add_scope(Some(self.user_scope), everything);
    }

    pub(super) fn enter_members(
        &mut self,
        stats: &'a [Stat],
        class: ClassId,
        mut scope: ScopeId,
        library: bool,
    ) {
        for stat in stats {
            match stat {
                Stat::Import(import) => scope = self.add_import(scope, import),
                Stat::Export(export) => {
                    scope = self.add_import(scope, export);
                    self[class].exports.push(scope);
                }
                Stat::Expr(expr) => self[class].setup.push(Setup::Statement(expr, scope)),
                Stat::Def(def) => self.enter_def(def, Place::Class(class), scope, library),
            }
        }
        self.enter_companions(Place::Class(class));
    }

    /// Enters any definition but a strict local value.
    pub(super) fn enter_def(
        &mut self,
        def: &'a ast::Def,
        place: Place,
        scope: ScopeId,
        library: bool,
    ) {
        let modifiers = def.modifiers;
        match (&def.kind, place) {
            (DefKind::Function(function), Place::Class(class))
                if &*function.name.name == "this" =>
            {
                let kind = SymbolKind::Constructor(class, Some(function));
                let symbol =
                    self.add_symbol(function.name, kind, modifiers, Home::Member(class), scope);
                self[class].constructors.push(symbol);
            }
            (DefKind::Function(function), _) => {
                self.define(
                    place,
                    function.name,
                    SymbolKind::Method(function, None),
                    modifiers,
                    scope,
                );
            }
            (DefKind::Extension(extension), _) => {
                for method in &extension.methods {
                    if let DefKind::Function(function) = &method.kind {
                        let kind = SymbolKind::Method(function, Some(extension));
                        self.define(place, function.name, kind, method.modifiers, scope);
                    }
                }
            }
            (DefKind::Val(val), _) => {
                val.patterns
                    .iter()
                    .for_each(|it| self.enter_value(val, it, modifiers, place, scope));
            }
            (DefKind::Type(alias), _) => {
                self.names(place).types.insert(alias.name.name, TypeName::Alias(alias, scope));
            }
            (DefKind::Class(class), _) if class.kind == ClassKind::EnumCase => {}
            (DefKind::Class(class), Place::Class(owner))
                if class.kind == ClassKind::PackageObject =>
            {
                self.enter_package(&[class.name], &class.template.body, owner, scope, library);
            }
            (DefKind::Class(class), _) => {
                self.enter_template(class, modifiers, place, scope, library);
            }
            (DefKind::Package(path, stats), Place::Class(owner)) => {
                self.enter_package(path, stats, owner, scope, library);
            }
            (DefKind::Package(..), Place::Block(_)) => {
                unreachable!("the parser takes a package only at the top of a file")
            }
        }
    }

    fn enter_package(
        &mut self,
        path: &[Ident],
        stats: &'a [Stat],
        owner: ClassId,
        scope: ScopeId,
        library: bool,
    ) {
        let owner = if owner == self.known.unnamed { self.known.root } else { owner };
        let package = path.iter().fold(owner, |owner, it| self.package(owner, it.name, library));
        let scope = self.add_scope(Some(scope), ScopeKind::Class(package));
        recurse(|| self.enter_members(stats, package, scope, library));
    }

    fn enter_value(
        &mut self,
        val: &'a ast::Val,
        pattern: &'a ast::Pattern,
        modifiers: Modifiers,
        place: Place,
        scope: ScopeId,
    ) {
        let define = |this: &mut Self, name, kind, modifiers| {
            let symbol = this.define(place, name, kind, modifiers, scope);
            if let Place::Class(class) = place {
                this[class].setup.push(Setup::Value(symbol));
            }
            symbol
        };
        let (span, whole) = (pattern.span, SymbolKind::Value(val));
        if let PatternKind::Variable(name) = pattern.kind {
            define(self, Ident { name, span }, whole, modifiers);
        } else {
            let hidden = Ident { name: self.fresh(), span: val.patterns[0].span.to(span) };
            let whole = define(self, hidden, whole, Modifiers { private: true, ..modifiers });
            for name in mentions::variables(pattern) {
                define(self, name, SymbolKind::Part(pattern, whole, val.binding), modifiers);
            }
        }
    }

    pub(super) fn enter_template(
        &mut self,
        syntax: &'a ast::Class,
        modifiers: Modifiers,
        place: Place,
        scope: ScopeId,
        library: bool,
    ) -> ClassId {
        let form = match syntax.kind {
            ClassKind::Trait => Form::Trait,
            ClassKind::Object | ClassKind::PackageObject => Form::Object,
            ClassKind::EnumCase if syntax.params.is_empty() => Form::Object,
            ClassKind::Class | ClassKind::Enum | ClassKind::EnumCase => Form::Class,
        };
        let owner = if let Place::Class(owner) = place { Some(owner) } else { None };
        let (header, type_params) = self.bind_type_params(scope, &syntax.type_params);
        let class = self.add_class(syntax.name, form, owner, header, library);
        let new = &mut self[class];
        (new.definition, new.template) = (Some(syntax), Some(&syntax.template));
        (new.modifiers, new.type_params) = (modifiers, type_params);
        let name = syntax.name.name;
        if form == Form::Object {
            self.define(place, syntax.name, SymbolKind::Object(class), modifiers, scope);
        } else {
            if let Some(TypeName::Class(_)) =
                self.names(place).types.insert(name, TypeName::Class(class))
            {
                self.error(syntax.name.span, format!("`{name}` is already defined"));
            }
            if modifiers.implicit {
                self.define(place, syntax.name, SymbolKind::Factory(class), modifiers, scope);
            }
        }
        class
    }

    /// Ties each class of `place` to its companion, which it makes if the class needs one.
    pub(super) fn enter_companions(&mut self, place: Place) {
        let class = |name: &TypeName| if let TypeName::Class(it) = name { Some(*it) } else { None };
        let mut classes: Vec<_> = self.names(place).types.values().filter_map(class).collect();
        classes.retain(|it| self[*it].companion.is_none());
        classes.sort();
        for class in classes {
            let Class { name, span, owner, library, header, modifiers, .. } = self[class];
            let terms = self.names(place).terms.get(&name).cloned().unwrap_or_default();
            let mut companion =
                self.object_among(&terms).filter(|it| self[*it].form == Form::Object);
            if companion.is_none() && (self[class].is_case_class() || self[class].is_enum()) {
                let (name, scope) = (Ident { name, span }, self[header].outer.unwrap_or(header));
                let object = self.add_class(name, Form::Object, owner, scope, library);
                let modifiers = Modifiers { private: modifiers.private, ..Modifiers::default() };
                self.define(place, name, SymbolKind::Object(object), modifiers, scope);
                companion = Some(object);
            }
            if let Some(companion) = companion {
                (self[class].companion, self[companion].companion) = (Some(companion), Some(class));
            }
        }
    }

    fn package(&mut self, owner: ClassId, name: Name, library: bool) -> ClassId {
        let existing = self.own_object(owner, name).filter(|it| self[*it].form == Form::Package);
        existing.unwrap_or_else(|| {
            let scope = self[owner].inside;
            let package = self.add_package(name, Some(owner), scope, library);
            let name = Ident { name, span: Default::default() };
            let kind = SymbolKind::Object(package);
            self.define(Place::Class(owner), name, kind, Modifiers::default(), scope);
            package
        })
    }

    fn add_package(
        &mut self,
        name: Name,
        owner: Option<ClassId>,
        scope: ScopeId,
        library: bool,
    ) -> ClassId {
        let name = Ident { name, span: Default::default() };
        let package = self.add_class(name, Form::Package, owner, scope, library);
        self[package].entered = true;
        package
    }

    pub(super) fn add_class(
        &mut self,
        Ident { name, span }: Ident,
        form: Form,
        owner: Option<ClassId>,
        header: ScopeId,
        library: bool,
    ) -> ClassId {
        let class = ClassId(self.classes.len());
        let inside = self.add_scope(Some(header), ScopeKind::Class(class));
        let this = self.fresh();
        self.classes.push(Class {
            name,
            span,
            form,
            modifiers: Modifiers::default(),
            owner,
            library,
            definition: None,
            template: None,
            type_params: Vec::new(),
            header,
            inside,
            this,
            tag: None,
            companion: None,
            implied: None,
            case_of: None,
            entered: false,
            table: Table::default(),
            exports: Vec::new(),
            setup: Vec::new(),
            constructors: Default::default(),
            parameters: Vec::new(),
            ancestry: Memo::Unasked,
            captures: Memo::Unasked,
            layout: Memo::Unasked,
            first_action: Memo::Unasked,
            is_stateless: Memo::Unasked,
            implicits: Memo::Unasked,
        });
        class
    }

    /// A scope inside `outer` with these type parameters.
    pub(super) fn bind_type_params(
        &mut self,
        outer: ScopeId,
        params: impl IntoIterator<Item = &'a ast::TypeParam>,
    ) -> (ScopeId, Vec<ParamId>) {
        let scope = self.add_names(outer);
        let bind = |syntax: &'a ast::TypeParam| {
            let param = ParamId(self.type_params.len());
            self.type_params.push(TypeParam { syntax, scope, upper: Memo::Unasked });
            self.names(Place::Block(scope)).types.insert(syntax.name.name, TypeName::Param(param));
            param
        };
        (scope, params.into_iter().map(bind).collect())
    }

    pub(super) fn define(
        &mut self,
        place: Place,
        name: Ident,
        kind: SymbolKind<'a>,
        modifiers: Modifiers,
        scope: ScopeId,
    ) -> SymbolId {
        let home = match place {
            Place::Class(class) => Home::Member(class),
            Place::Block(_) => Home::Local(self.fresh(), Holds::Function),
        };
        let symbol = self.add_symbol(name, kind, modifiers, home, scope);
        self.names(place).terms.entry(name.name).or_default().push(symbol);
        symbol
    }

    pub(super) fn names(&mut self, place: Place) -> &mut Table<'a> {
        match place {
            Place::Class(class) => &mut self[class].table,
            Place::Block(scope) => match &mut self[scope].kind {
                ScopeKind::Names(table) => table,
                _ => unreachable!("a block's scope holds names"),
            },
        }
    }
}
