//! What a name means where it is written.

use forkwise_core::{Name, Span};

use super::enter::Place;
use super::symbols::{
    ClassId, Form, Holds, Home, Overloads, SymbolId, SymbolKind, Table, TypeName,
};
use super::types::Type;
use super::{Compiler, Memo, Typed};
use crate::ir::{Expr, Var};
use crate::syntax::ast::{self, Ident, Modifiers, Selector};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct ScopeId(pub(super) usize);

pub(super) struct Scope<'a> {
    pub(super) outer: Option<ScopeId>,
    pub(super) kind: ScopeKind<'a>,
}

pub(super) enum ScopeKind<'a> {
    Names(Table<'a>),
    /// The members of a class or a package.
    Class(ClassId),
    /// The members of an enum's companion, which the enum's body sees.
    Cases(ClassId),
    /// An import, and what it imports from if that can be found.
    Import(&'a ast::Import, Memo<Option<Typed>>),
    /// The members of all these packages and objects, as a query sees them.
    Everything(Vec<ClassId>),
}

/// The terms that a name stands for.
#[derive(Clone)]
pub(super) struct Terms {
    pub(super) symbols: Overloads,
    /// What they are members of.
    pub(super) receiver: Option<Typed>,
}

pub(super) enum Lookup<T> {
    Found(T),
    /// Something that we cannot see may define it.
    Hidden,
    /// A query's name is a member of each of these.
    Ambiguous(Vec<ClassId>),
    Undefined,
}

/// Terms or types.
trait Namespace<'a>: Sized {
    fn local(table: &Table<'a>, name: Name) -> Option<Self>;
    fn member(compiler: &mut Compiler<'a>, class: ClassId, name: Name) -> Option<Self>;
    fn through(self, receiver: impl FnOnce() -> Typed) -> Self;
    fn span(&self, compiler: &Compiler<'a>) -> Span;
}

impl<'a> Namespace<'a> for Terms {
    fn local(table: &Table<'a>, name: Name) -> Option<Terms> {
        table.terms.get(&name).map(|symbols| Terms { symbols: symbols.clone(), receiver: None })
    }

    fn member(compiler: &mut Compiler<'a>, class: ClassId, name: Name) -> Option<Terms> {
        let symbols = compiler.members(class, name);
        if symbols.is_empty() {
            return compiler.exported(class, name);
        }
        Some(Terms { symbols, receiver: None })
    }

    fn through(self, receiver: impl FnOnce() -> Typed) -> Terms {
        Terms { receiver: self.receiver.or_else(|| Some(receiver())), ..self }
    }

    fn span(&self, compiler: &Compiler<'a>) -> Span {
        compiler[self.symbols[0]].span
    }
}

/// Terms, leaving out the methods that take arguments.
struct Stable(Terms);

impl<'a> Namespace<'a> for Stable {
    fn local(table: &Table<'a>, name: Name) -> Option<Stable> {
        Terms::local(table, name).map(Stable)
    }

    fn member(compiler: &mut Compiler<'a>, class: ClassId, name: Name) -> Option<Stable> {
        let mut terms = Terms::member(compiler, class, name)?;
        terms.symbols.retain(
            |it| !matches!(compiler[*it].kind, SymbolKind::Method(it, _) if !it.params.is_empty()),
        );
        (!terms.symbols.is_empty()).then_some(Stable(terms))
    }

    fn through(self, receiver: impl FnOnce() -> Typed) -> Stable {
        Stable(self.0.through(receiver))
    }

    fn span(&self, compiler: &Compiler<'a>) -> Span {
        self.0.span(compiler)
    }
}

impl<'a> Namespace<'a> for TypeName<'a> {
    fn local(table: &Table<'a>, name: Name) -> Option<Self> {
        table.types.get(&name).copied()
    }

    fn member(compiler: &mut Compiler<'a>, class: ClassId, name: Name) -> Option<Self> {
        compiler.type_member(class, name).or_else(|| compiler.exported(class, name))
    }

    fn through(self, _: impl FnOnce() -> Typed) -> Self {
        self
    }

    fn span(&self, compiler: &Compiler<'a>) -> Span {
        match self {
            TypeName::Class(class) => compiler[*class].span,
            TypeName::Alias(alias, _) => alias.name.span,
            TypeName::Param(param) => compiler[*param].syntax.name.span,
        }
    }
}

impl<'a> Compiler<'a> {
    pub(super) fn add_scope(&mut self, outer: Option<ScopeId>, kind: ScopeKind<'a>) -> ScopeId {
        self.scopes.push(Scope { outer, kind });
        ScopeId(self.scopes.len() - 1)
    }

    pub(super) fn add_names(&mut self, outer: ScopeId) -> ScopeId {
        self.add_scope(Some(outer), ScopeKind::Names(Table::default()))
    }

    pub(super) fn add_import(&mut self, outer: ScopeId, import: &'a ast::Import) -> ScopeId {
        self.add_scope(Some(outer), ScopeKind::Import(import, Memo::Unasked))
    }

    /// Names `var` in `scope`, which is one of local names.
    pub(super) fn bind(
        &mut self,
        scope: ScopeId,
        name: Ident,
        var: Var,
        holds: Holds,
        ty: Type,
    ) -> SymbolId {
        let home = Home::Local(var, holds);
        let symbol = self.add_symbol(name, SymbolKind::Bound, Modifiers::default(), home, scope);
        self[symbol].result = Memo::Done(ty);
        self.names(Place::Block(scope)).terms.insert(name.name, [symbol].into_iter().collect());
        symbol
    }

    /// `scope` and the scopes around it, innermost first.
    pub(super) fn chain(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(scope), |scope| self[*scope].outer)
    }

    pub(super) fn is_library(&self, scope: ScopeId) -> bool {
        self.chain(scope).all(|it| it != self.user_scope)
    }

    /// The classes and packages around `scope`, innermost first.
    pub(super) fn enclosing(&self, scope: ScopeId) -> impl Iterator<Item = ClassId> {
        self.chain(scope).filter_map(|scope| match self[scope].kind {
            ScopeKind::Class(class) => Some(class),
            _ => None,
        })
    }

    pub(super) fn lookup_term(&mut self, scope: ScopeId, name: Name) -> Lookup<Terms> {
        self.lookup(scope, name)
    }

    /// What `name` means as an extractor.
    pub(super) fn lookup_stable(&mut self, scope: ScopeId, name: Name) -> Option<Terms> {
        if let Lookup::Found(Stable(terms)) = self.lookup(scope, name) { Some(terms) } else { None }
    }

    pub(super) fn lookup_type(&mut self, scope: ScopeId, name: Name) -> Lookup<TypeName<'a>> {
        self.lookup(scope, name)
    }

    pub(super) fn term_member(&mut self, class: ClassId, name: Name) -> Option<Terms> {
        Terms::member(self, class, name)
    }

    fn lookup<T: Namespace<'a>>(&mut self, scope: ScopeId, name: Name) -> Lookup<T> {
        let mut otherwise = Lookup::Undefined;
        // What a wildcard brings in gives way to what the same statements name or define.
        let mut imported: Option<(T, Span)> = None;
        let mut unseen = None;
        let mut next = Some(scope);
        while let Some(scope) = next {
            next = self[scope].outer;
            let found = match &self[scope].kind {
                ScopeKind::Names(table) => T::local(table, name),
                &ScopeKind::Class(class) => {
                    if self.is_partly_hidden(class) && !self[class].library {
                        otherwise = Lookup::Hidden;
                    }
                    self.member_of_this(class, name)
                }
                &ScopeKind::Cases(companion) => {
                    let found = T::member(self, companion, name)
                        .filter(|_| name.starts_with(char::is_uppercase));
                    let object =
                        found.as_ref().and_then(|_| self.companion_value(companion, scope));
                    found.zip(object).map(|(found, object)| found.through(|| object))
                }
                &ScopeKind::Import(import, _) => {
                    match self.import_name(scope, import, name) {
                        (Lookup::Found(found), true) => return Lookup::Found(found),
                        (Lookup::Hidden, true) if imported.is_none() => return Lookup::Hidden,
                        (Lookup::Found(found), _) => {
                            imported = imported.or(Some((found, import.span)))
                        }
                        (Lookup::Hidden, _) => {
                            (otherwise, unseen) = (Lookup::Hidden, Some(import.span))
                        }
                        _ => {}
                    }
                    continue;
                }
                ScopeKind::Everything(owners) => {
                    match self.lookup_everywhere(&owners.clone(), name) {
                        Lookup::Undefined => None,
                        found => return found,
                    }
                }
            };
            match (found, imported.take()) {
                (Some(found), Some((_, import))) if self.same_file(found.span(self), import) => {
                    return Lookup::Found(found);
                }
                (Some(found), None) => {
                    let span = found.span(self);
                    let is_users = self.files.iter().any(|file| file.owns(span));
                    self.doubts
                        .extend(unseen.filter(|import| is_users && !self.same_file(span, *import)));
                    return Lookup::Found(found);
                }
                (_, Some((found, _))) => return Lookup::Found(found),
                (None, None) => {}
            }
        }
        otherwise
    }

    pub(super) fn same_file(&self, a: Span, b: Span) -> bool {
        self.files.iter().any(|file| file.owns(a) && file.owns(b))
    }

    fn member_of_this<T: Namespace<'a>>(&mut self, class: ClassId, name: Name) -> Option<T> {
        let found = T::member(self, class, name).or_else(|| {
            let assumed = self.ancestry(class).assumed.clone();
            assumed.into_iter().find_map(|other| T::member(self, other, name))
        })?;
        Some(found.through(|| self.this_of(class)))
    }

    /// A member of a package comes before one of an object, and that before an inherited one.
    fn lookup_everywhere<T: Namespace<'a>>(&mut self, owners: &[ClassId], name: Name) -> Lookup<T> {
        let mut hits = Vec::new();
        for &owner in owners {
            if let Some(found) = T::member(self, owner, name) {
                let span = found.span(self);
                let is_users = span == Span::default() || self.files.iter().any(|it| it.owns(span));
                let inherited = T::local(self.table(owner), name).is_none();
                let is_package = self[owner].form == Form::Package;
                if is_users {
                    hits.push((
                        (inherited, !is_package && !name.starts_with(char::is_lowercase)),
                        owner,
                        found,
                    ));
                }
            }
        }
        let best = hits.iter().map(|hit| hit.0).min();
        hits.retain(|hit| Some(hit.0) == best);
        if hits.len() > 1 {
            return Lookup::Ambiguous(hits.iter().map(|hit| hit.1).collect());
        }
        let Some((_, owner, found)) = hits.pop() else { return Lookup::Undefined };
        Lookup::Found(found.through(|| self.this_of(owner)))
    }

    /// What the import that `scope` is gives for `name`, and whether it names it.
    fn import_name<T: Namespace<'a>>(
        &mut self,
        scope: ScopeId,
        import: &'a ast::Import,
        name: Name,
    ) -> (Lookup<T>, bool) {
        let Some((original, named)) = selected(import, name) else {
            return (Lookup::Undefined, false);
        };
        if matches!(self[scope].kind, ScopeKind::Import(_, Memo::Busy)) {
            return (Lookup::Undefined, false);
        } else if import.path.is_empty() {
            return (self.lookup(self[scope].outer.unwrap_or_default(), original), true);
        }
        let Some(from) = self.import_source(scope) else { return (Lookup::Hidden, named) };
        let Some(class) = self.class_of(&from.ty) else { return (Lookup::Hidden, named) };
        match T::member(self, class, original) {
            Some(found) if named || !self.is_universal(original) => {
                (Lookup::Found(found.through(|| from)), named)
            }
            // A named import may be meant for the other namespace alone. The real library may have
            // a companion that ours lacks.
            None if named && self.defines(class, original) => {
                (if self[class].library { Lookup::Hidden } else { Lookup::Undefined }, false)
            }
            None if named || self[class].library || self.is_partly_hidden(class) => {
                (Lookup::Hidden, named)
            }
            _ => (Lookup::Undefined, false),
        }
    }

    /// Whether every value has a member `name`.
    pub(super) fn is_universal(&mut self, name: Name) -> bool {
        self.table(self.known.any).terms.contains_key(&name)
    }

    fn defines(&mut self, class: ClassId, name: Name) -> bool {
        !self.members(class, name).is_empty() || self.type_member(class, name).is_some()
    }

    fn exported<T: Namespace<'a>>(&mut self, class: ClassId, name: Name) -> Option<T> {
        let exports = self[class].exports.clone();
        exports.into_iter().find_map(|scope| {
            let ScopeKind::Import(export, _) = self[scope].kind else { return None };
            match self.expand(|this| this.import_name(scope, export, name))? {
                (Lookup::Found(found), _) => Some(found),
                _ => None,
            }
        })
    }

    /// What the import that `scope` is imports from.
    pub(super) fn import_source(&mut self, scope: ScopeId) -> Option<Typed> {
        let ScopeKind::Import(import, _) = self[scope].kind else { return None };
        let outer = self[scope].outer?;
        self.memo(
            |this| match &mut this[scope].kind {
                ScopeKind::Import(_, source) => source,
                _ => unreachable!("a scope keeps its kind"),
            },
            |this| this.path(&import.path, outer),
        )?
    }

    /// The value of `a.b.c`, if it can be found.
    pub(super) fn path(&mut self, path: &[Ident], scope: ScopeId) -> Option<Typed> {
        let (first, rest) = match path {
            [first, rest @ ..] if &*first.name == "_root_" => (self.this_of(self.known.root), rest),
            [first, rest @ ..] if &*first.name == "this" => (self.this_in(scope, None)?, rest),
            [class, this, rest @ ..] if &*this.name == "this" => {
                (self.this_in(scope, Some(class.name))?, rest)
            }
            [first, rest @ ..] => {
                let Lookup::Found(terms) = self.lookup_term(scope, first.name) else { return None };
                (self.stable(terms, first.span, scope), rest)
            }
            [] => return None,
        };
        rest.iter().try_fold(first, |receiver, name| {
            let class = self.class_of(&receiver.ty)?;
            let terms = self.term_member(class, name.name)?.through(|| receiver);
            Some(self.stable(terms, name.span, scope))
        })
    }

    /// `this`, or `C.this`.
    pub(super) fn this_in(&mut self, scope: ScopeId, name: Option<Name>) -> Option<Typed> {
        let fits = |class: &ClassId| {
            self[*class].form != Form::Package && name.is_none_or(|name| self[*class].name == name)
        };
        let class = self.enclosing(scope).find(fits)?;
        Some(self.this_of(class))
    }

    /// The instance of `class` that code inside it runs on.
    pub(super) fn this_of(&mut self, class: ClassId) -> Typed {
        let form = self[class].form;
        let expr = match form {
            Form::Package => Expr::unit(),
            _ if self.is_static(class) => Expr::data(self.tag(class), []),
            _ => Expr::var(self[class].this),
        };
        Typed::new(expr, self.own_type(class))
    }

    /// The object `companion`, from a scope where its name is seen.
    pub(super) fn companion_value(&mut self, companion: ClassId, scope: ScopeId) -> Option<Typed> {
        if self.is_static(companion) {
            return Some(self.this_of(companion));
        }
        let name = Ident { name: self[companion].name, span: self[companion].span };
        self.path(&[name], self[scope].outer?)
    }
}

/// The member that `import` brings in as `name`, and whether it names it.
pub(super) fn selected(import: &ast::Import, name: Name) -> Option<(Name, bool)> {
    let named = import.selectors.iter().find_map(|selector| match selector {
        Selector::Name(it) if it.name == name => Some(it.name),
        Selector::Rename(from, to) if to.name == name => Some(from.name),
        _ => None,
    });
    let hides = |selector: &Selector| matches!(selector, Selector::Rename(it, _) | Selector::Hide(it) if it.name == name);
    let is_wildcard = |selector: &Selector| matches!(selector, Selector::Wildcard);
    let by_wildcard =
        import.selectors.iter().any(is_wildcard) && !import.selectors.iter().any(hides);
    named.map(|name| (name, true)).or(by_wildcard.then_some((name, false)))
}
