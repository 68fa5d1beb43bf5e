//! Whether a program keeps anything from one call to the next.

use rustc_hash::FxHashSet;

use super::Compiler;
use super::symbols::{ClassId, Form, SymbolId, SymbolKind};
use super::types::Type;
use crate::syntax::ast::Binding;

impl Compiler<'_> {
    /// Whether one of the program's classes or objects has a `var`, or holds what may have one.
    pub(crate) fn keeps_state(&mut self) -> bool {
        let changeable = self.changeable();
        let classes = self.declared.clone();
        let fields: Vec<_> = classes.into_iter().flat_map(|it| self.all_fields(it)).collect();
        fields.into_iter().any(|(field, binding)| {
            binding == Binding::Var || may_change(&self.result(field), &changeable)
        })
    }

    /// The classes that have an instance with a `var`, and those that have one which is an array.
    fn changeable(&mut self) -> FxHashSet<ClassId> {
        let (mut changeable, array) = (FxHashSet::default(), self.library_class("scala.Array"));
        // Reading a class's fields adds the classes inside it.
        let mut class = ClassId(0);
        while class.0 < self.classes.len() {
            if self[class].form != Form::Package
                && (Some(class) == array || self.own_fields(class).any(|it| it.1 == Binding::Var))
            {
                changeable.extend(self.ancestry(class).classes());
            }
            class.0 += 1;
        }
        changeable
    }

    fn all_fields(&mut self, class: ClassId) -> Vec<(SymbolId, Binding)> {
        let bases = match self[class].form {
            Form::Package => vec![class],
            _ => self.ancestry(class).classes().collect(),
        };
        bases.into_iter().flat_map(|base| Vec::from_iter(self.own_fields(base))).collect()
    }

    fn own_fields(&mut self, class: ClassId) -> impl Iterator<Item = (SymbolId, Binding)> {
        let symbols: Vec<_> = self.table(class).terms.values().flatten().copied().collect();
        symbols.into_iter().filter_map(|symbol| match self[symbol].kind {
            SymbolKind::Value(value) => Some((symbol, value.binding)),
            SymbolKind::Part(_, _, binding) => Some((symbol, binding)),
            SymbolKind::Parameter(binding, _) => Some((symbol, binding.unwrap_or(Binding::Val))),
            _ => None,
        })
    }
}

/// Whether a value of type `ty` may be, or hold, an instance of one of the `changeable` classes.
fn may_change(ty: &Type, changeable: &FxHashSet<ClassId>) -> bool {
    match ty {
        Type::Class(class, args) => {
            changeable.contains(class) || args.iter().any(|arg| may_change(arg, changeable))
        }
        Type::Param(_) => false,
        _ => true,
    }
}
