//! The code that a user of a library can start, other than by calling a public function.

use forkwise_core::Span;

use super::Compiler;
use super::entries::Linked;
use super::globals::{Key, free};
use super::symbols::{ClassId, Form, Setup, SymbolId, SymbolKind};
use crate::ir::{Expr, Kind};

impl Compiler<'_> {
    /// Links an expression that names all such code. It is only ever staged, so it passes no arguments.
    pub(crate) fn link_other_uses(&mut self) -> Linked {
        let classes = (0..self.classes.len()).map(ClassId);
        let mut classes: Vec<_> = classes.filter(|it| !self[*it].library).collect();
        let uses = classes.iter().flat_map(|class| self.uses_of(*class)).collect();
        let body = Kind::Construct("uses".into(), uses).into();
        classes.retain(|it| self[*it].is_concrete());
        let image = self.link(&body, classes);
        Linked { image, start: free("uses", Span::default(), Vec::new(), body), observe: None }
    }

    /// Whether `class` is a local or anonymous one of the program's, with code that a user of one of its
    /// instances can run.
    pub(super) fn has_local_code(&mut self, class: ClassId) -> bool {
        if self[class].library || !self.is_within_a_block(class) {
            return false;
        }
        let members: Vec<_> = self.table(class).terms.values().flatten().copied().collect();
        members.into_iter().any(|it| {
            let is_code =
                self[it].body().is_some() || matches!(self[it].kind, SymbolKind::Forward(..));
            is_code && self.declarations(class, it).len() > 1
        })
    }

    /// Whether a local or anonymous class extends `class`, which is one of the program's.
    pub(super) fn has_local_heir(&mut self, class: ClassId) -> bool {
        let is_heir = |this: &mut Self, it: ClassId| {
            !this[it].library && this.is_within_a_block(it) && this.derives(it, class)
        };
        !self[class].library
            && !self[class].is_final()
            && (0..self.classes.len()).any(|it| it != class.0 && is_heir(self, ClassId(it)))
    }

    /// `class` and those that it is a member of.
    fn outward(&self, class: ClassId) -> impl Iterator<Item = ClassId> {
        std::iter::successors(Some(class), |it| self[*it].owner)
    }

    fn is_within_a_block(&self, class: ClassId) -> bool {
        self.outward(class).last().is_some_and(|it| self[it].form != Form::Package)
    }

    fn uses_of(&mut self, class: ClassId) -> Vec<Expr> {
        let is_local = self.is_within_a_block(class);
        let can_be_named = !is_local && self.outward(class).all(|it| !self[it].modifiers.private);
        let mut members: Vec<_> = self.table(class).terms.values().flatten().copied().collect();
        members.extend(self[class].constructors.clone());
        let (mut keys, mut uses) = (Vec::new(), Vec::new());
        for member in members {
            let modifiers = self[member].modifiers;
            let is_used = match self[member].kind {
                SymbolKind::Value(_) if can_be_named => !(modifiers.private && modifiers.lazy),
                _ if modifiers.private => false,
                SymbolKind::Constructor(_, secondary) => can_be_named && secondary.is_some(),
                _ => {
                    let declared = self.declarations(class, member);
                    // An entry is called on the objects and the classes that an input can name or make.
                    let is_an_input = can_be_named || !is_local && self[class].form == Form::Class;
                    let is_entry = |(base, it): &(ClassId, SymbolId)| {
                        !self[*base].library && self.is_public(*it) && self.is_entry(*base, *it)
                    };
                    let visible = &declared[usize::from(!can_be_named)..];
                    !(visible.is_empty() || is_an_input && visible.iter().any(is_entry))
                }
            };
            let is_written = self[member].body().is_some()
                || matches!(self[member].kind, SymbolKind::Constructor(..));
            keys.extend((is_used && is_written).then_some(Key::Body(member)));
            if can_be_named && !modifiers.private {
                uses.extend(self.default_arguments(class, member));
            }
        }
        if can_be_named {
            let steps = self[class].setup.iter().enumerate();
            let statements = steps.filter(|(_, step)| matches!(step, Setup::Statement(..)));
            keys.extend(statements.map(|(index, _)| Key::Statement(class, index)));
            keys.extend(self.parent_calls(class));
        }
        uses.extend(keys.into_iter().map(|key| self.call(key, [])));
        uses
    }

    /// `member` of `class`, and then the members of its name in each ancestor.
    fn declarations(&mut self, class: ClassId, member: SymbolId) -> Vec<(ClassId, SymbolId)> {
        let (name, mut all) = (self[member].name, vec![(class, member)]);
        for base in self.ancestry(class).classes().skip(1) {
            all.extend(
                self.table(base).terms.get(&name).into_iter().flatten().map(|it| (base, *it)),
            );
        }
        all
    }

    fn default_arguments(&mut self, class: ClassId, member: SymbolId) -> Vec<Expr> {
        let method = self.method(member);
        let default = |(expr, scope)| {
            let value = self.infer(expr, scope).expr;
            let (params, body) = self.with_this(class, method.vars(), value);
            Expr::glue(params, body)
        };
        method.params().filter_map(|param| param.default).map(default).collect()
    }
}
