//! How the instances of a class are held.
//!
//! - A *static* object, which has one instance in a run, is a constructor with no fields. Its state
//!   is in global cells.
//! - A *plain* class has no state and no identity. Its fields are its own parameters, from which
//!   those of its ancestors are worked out when needed. Most case classes are plain.
//! - Any other instance also has the parameters of its ancestors, a cell for each `val` and `var`,
//!   and, unless it defines `equals`, a last cell that is its identity.
//!
//! A class inside a class or a function *captures* its surroundings as further parameters.

use std::sync::Arc;

use forkwise_core::{Name, Pattern, Shape, recurse};

use super::Compiler;
use super::mentions::Mentions;
use super::scopes::{Lookup, ScopeKind};
use super::symbols::{ClassId, Form, Home, Setup, SymbolId, SymbolKind, TypeName};
use crate::ir::{Var, any_of};
use crate::syntax::ast::{ExprKind, Ident, Modifiers};

#[derive(Default)]
pub(super) struct Layout {
    /// What each field is for, the class's own parameters first.
    pub(super) fields: Vec<SymbolId>,
    pub(super) plain: bool,
    pub(super) identity: bool,
}

impl Layout {
    pub(super) fn arity(&self) -> usize {
        self.fields.len() + usize::from(self.identity)
    }
}

impl Compiler<'_> {
    pub(super) fn is_static(&mut self, class: ClassId) -> bool {
        match self[class].form {
            Form::Package => true,
            Form::Object => {
                self[class].owner.is_some_and(|owner| self.is_static(owner))
                    || self.captures(class).is_empty() && self.is_stateless(class)
            }
            Form::Class | Form::Trait => false,
        }
    }

    /// An object that inherits itself as a member is not: each instance has another inside it.
    fn is_stateless(&mut self, object: ClassId) -> bool {
        let work = |this: &mut Self| this.state(object).is_empty();
        self.memo(|this| &mut this[object].is_stateless, work).unwrap_or(false)
    }

    pub(super) fn layout(&mut self, class: ClassId) -> Arc<Layout> {
        let work = |this: &mut Self| Arc::new(this.lay_out(class));
        self.memo(|this| &mut this[class].layout, work).unwrap_or_default()
    }

    fn lay_out(&mut self, class: ClassId) -> Layout {
        if self.is_static(class) {
            return Layout::default();
        }
        let by_value = self[class].modifiers.case
            || self.derives(class, self.known.throwable)
            || self.redefines(class, "equals");
        let bases: Vec<_> = self.ancestry(class).classes().collect();
        let state = self.state(class);
        let is_lazy = |it: &SymbolId| {
            self[*it].modifiers.lazy || matches!(self[*it].kind, SymbolKind::Object(_))
        };
        let plain = by_value && state.iter().all(|it| is_lazy(it) && !self[class].library);
        let mut fields = Vec::new();
        for &base in &bases[..if plain { 1 } else { bases.len() }] {
            fields.extend(self.inputs(base));
        }
        if !plain {
            fields.extend(
                state.iter().filter(|it| !matches!(self[**it].kind, SymbolKind::Parameter(..))),
            );
        }
        Layout { fields, plain, identity: !by_value }
    }

    /// What the constructor of `class` takes: its parameters, then what it captures.
    pub(super) fn inputs(&mut self, class: ClassId) -> Vec<SymbolId> {
        self.table(class);
        [&self[class].parameters.clone()[..], &self.captures(class)].concat()
    }

    /// The variables of [`inputs`](Self::inputs), as the arguments of its parents see them.
    pub(super) fn input_vars(&mut self, class: ClassId) -> Vec<Var> {
        [self.constructor(class).vars(), self.captured_vars(class)].concat()
    }

    /// The members of `class` that need a cell.
    pub(super) fn state(&mut self, class: ClassId) -> Vec<SymbolId> {
        let mut state = Vec::new();
        for base in self.ancestry(class).classes() {
            let members: Vec<_> = self.table(base).terms.values().flatten().copied().collect();
            state.extend(members.into_iter().filter(|&member| match self[member].kind {
                SymbolKind::Value(_) => !self[member].is_abstract() && !self.is_constant(member),
                SymbolKind::Part(..) => true,
                SymbolKind::Parameter(..) => self[member].is_var(),
                SymbolKind::Object(object) => {
                    self[base].form != Form::Object && !self.is_static(object)
                }
                _ => false,
            }));
        }
        state
    }

    /// Whether `member` is a `val` that is the same whenever it is read, and so needs no cell. One
    /// that an earlier part of a constructor could read is still zero or `null` then.
    pub(super) fn is_constant(&mut self, member: SymbolId) -> bool {
        let (symbol, start) = (&self[member], self[member].span.bytes().start);
        if symbol.is_var() || !self.is_literal(member) {
            return false;
        }
        let is_inlined = symbol.modifiers.is_final
            && matches!(symbol.kind, SymbolKind::Value(val) if val.ty.is_none());
        let is_always_set = is_inlined || symbol.modifiers.lazy;
        let Some(class) = symbol.owner().filter(|it| !is_always_set && !self[*it].library) else {
            return true;
        };
        match self[class].form {
            Form::Package | Form::Object => true,
            // Any class may come before it.
            Form::Trait => false,
            Form::Class => self.ancestry(class).classes().all(|base| {
                self.first_action(base).is_none_or(|first| base == class && start < first)
            }),
        }
    }

    fn is_literal(&self, member: SymbolId) -> bool {
        self[member].body().is_some_and(|body| {
            matches!(body.kind, ExprKind::Literal(_) | ExprKind::Lambda(..) | ExprKind::Cases(_))
        })
    }

    /// Where the body of `class` first runs code that might read a member.
    fn first_action(&mut self, class: ClassId) -> Option<usize> {
        let find = |this: &mut Self| {
            this.table(class);
            let is_idle = |it| this.is_lazy(it) || this[it].is_abstract() || this.is_literal(it);
            this[class].setup.iter().find_map(|step| match *step {
                Setup::Value(member) => (!is_idle(member)).then(|| this[member].span.bytes().start),
                Setup::Statement(expr, _) => Some(expr.span.bytes().start),
            })
        };
        self.memo(|this| &mut this[class].first_action, find).flatten()
    }

    /// Whether making an instance of `class` runs any statement.
    pub(super) fn has_statements(&mut self, class: ClassId) -> bool {
        self.ancestry(class).classes().any(|base| {
            self.table(base);
            self[base].setup.iter().any(|step| matches!(step, Setup::Statement(..)))
        })
    }

    /// The class that `class` is written in.
    pub(super) fn outer_class(&self, class: ClassId) -> ClassId {
        self.enclosing(self[class].header).next().unwrap_or(self.known.root)
    }

    pub(super) fn captures(&mut self, class: ClassId) -> Arc<[SymbolId]> {
        self.memo(|this| &mut this[class].captures, |this| this.find_captures(class))
            .unwrap_or_default()
    }

    pub(super) fn captured_vars(&mut self, class: ClassId) -> Vec<Var> {
        let captures = self.captures(class);
        captures.iter().map(|capture| self[*capture].name).collect()
    }

    /// All the variables around `class`, or none if it has no use for them.
    fn find_captures(&mut self, class: ClassId) -> Arc<[SymbolId]> {
        if !self.uses_surroundings(class, &mut Vec::new()) {
            return Arc::default();
        }
        let (span, scope) = (self[class].span, self[class].header);
        let modifiers = Modifiers { private: true, ..Modifiers::default() };
        let vars = self.vars_around(class);
        let capture = |name| {
            self.add_symbol(
                Ident { name, span },
                SymbolKind::Capture,
                modifiers,
                Home::Member(class),
                scope,
            )
        };
        vars.into_iter().map(capture).collect()
    }

    fn vars_around(&mut self, class: ClassId) -> Vec<Var> {
        let mut vars = Vec::new();
        for scope in self.chain(self[class].header) {
            match &self[scope].kind {
                ScopeKind::Class(_) => break,
                ScopeKind::Names(table) => {
                    vars.extend(table.terms.values().flatten().filter_map(|it| {
                        if let Home::Local(var, _) = self[*it].home { Some(var) } else { None }
                    }))
                }
                _ => {}
            }
        }
        let outer = self.outer_class(class);
        if self[class].form != Form::Package && !self.is_static(outer) {
            vars.push(self[outer].this);
        }
        vars
    }

    /// Only data and objects are worth keeping free of their surroundings. Classes may mention one
    /// another, so this searches all that `class` leads to and has not `seen`.
    fn uses_surroundings(&mut self, class: ClassId, seen: &mut Vec<ClassId>) -> bool {
        if seen.contains(&class) || self.vars_around(class).is_empty() {
            return false;
        }
        seen.push(class);
        let it = &self[class];
        if it.form == Form::Class && it.is_concrete() && !it.modifiers.case {
            return true;
        }
        let related = [it.companion.filter(|_| it.form == Form::Object), it.case_of.map(|it| it.0)];
        let mentions = it.template.map(Mentions::of).unwrap_or_default();
        related.into_iter().flatten().any(|it| self.uses_surroundings(it, seen))
            || mentions.outers.iter().any(|name| *name != self[class].name)
            || mentions
                .names
                .iter()
                .any(|name| recurse(|| self.is_of_surroundings(class, *name, seen)))
    }

    fn is_of_surroundings(&mut self, class: ClassId, name: Name, seen: &mut Vec<ClassId>) -> bool {
        if !self.members(class, name).is_empty() {
            return false;
        }
        let header = self[class].header;
        if let Lookup::Found(TypeName::Class(other)) = self.lookup_type(header, name)
            && self.uses_surroundings(other, seen)
        {
            return true;
        }
        let Lookup::Found(terms) = self.lookup_term(header, name) else { return false };
        let is_outside =
            terms.receiver.is_some_and(|it| it.ty.class().is_some_and(|it| self.is_static(it)));
        !is_outside
            && self.object_among(&terms.symbols).is_none_or(|object| {
                self.uses_surroundings(object, seen)
                    || object != class && !self.state(object).is_empty()
            })
    }

    /// The shapes of the instances of exactly `class`.
    pub(super) fn shapes(&mut self, class: ClassId) -> Vec<Shape> {
        let known = &self.known;
        if [known.int, known.short, known.byte].contains(&class) {
            vec![Shape::Int]
        } else if class == known.boolean {
            vec![Shape::boolean(false), Shape::boolean(true)]
        } else if [known.long, known.char, known.double, known.big_int].contains(&class) {
            vec![Shape::Data(self.tag(class), 1)]
        } else if class == known.unit || class == known.null {
            vec![Shape::Data(self.tag(class), 0)]
        } else {
            vec![Shape::Data(self.tag(class), self.layout(class).arity())]
        }
    }

    /// Fits the instances of exactly these classes.
    pub(super) fn instances(&mut self, classes: &[ClassId]) -> Pattern {
        Pattern::Or(classes.iter().flat_map(|class| self.shapes(*class)).map(any_of).collect())
    }
}
