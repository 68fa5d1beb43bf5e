//! Gives a class's members their symbols when they are first looked for, unwritten ones included.

use forkwise_core::{Name, recurse};

use super::Compiler;
use super::enter::Place;
use super::scopes::ScopeKind;
use super::symbols::{ClassId, Form, Home, SymbolKind, Table, TypeName};
use crate::syntax::ast::{self, ClassKind, DefKind, Ident, Modifiers, Stat};

impl<'a> Compiler<'a> {
    /// What `class` itself defines.
    pub(super) fn table(&mut self, class: ClassId) -> &Table<'a> {
        if !std::mem::replace(&mut self[class].entered, true) {
            recurse(|| self.enter_class(class));
        }
        &self[class].table
    }

    fn enter_class(&mut self, class: ClassId) {
        let (place, library) = (Place::Class(class), self[class].library);
        let (header, inside) = (self[class].header, self[class].inside);
        let name = Ident { name: self[class].name, span: self[class].span };
        let modifiers = self[class].definition.map(|it| it.constructor).unwrap_or_default();
        let primary = SymbolKind::Constructor(class, None);
        let primary = self.add_symbol(name, primary, modifiers, Home::Member(class), header);
        self[class].constructors.push(primary);
        let lists = self[class].params().iter().enumerate();
        let params =
            lists.flat_map(|(index, list)| list.params.iter().map(move |it| (index, list, it)));
        for (position, (index, list, param)) in params.enumerate() {
            let is_field = param.binding.is_some() || index == 0 && self[class].modifiers.case;
            let private = param.modifiers.private || !is_field;
            let implicit = list.implicit || param.modifiers.implicit;
            let modifiers = Modifiers { private, implicit, ..param.modifiers };
            let kind = SymbolKind::Parameter(param.binding, position);
            let symbol = self.define(place, param.name, kind, modifiers, header);
            self[class].parameters.push(symbol);
        }
        for _ in self[class]
            .definition
            .into_iter()
            .flat_map(|it| &it.type_params)
            .flat_map(|it| it.view_bounds.iter().chain(&it.context_bounds))
        {
            let kind = SymbolKind::Parameter(None, self[class].parameters.len());
            let modifiers = Modifiers { private: true, implicit: true, ..Modifiers::default() };
            let hidden = Ident { name: self.fresh(), ..name };
            let symbol = self.define(place, hidden, kind, modifiers, header);
            self[class].parameters.push(symbol);
        }
        let mut scope = inside;
        if let Some(companion) = self[class].companion.filter(|_| self[class].is_enum()) {
            scope = self.add_scope(Some(scope), ScopeKind::Cases(companion));
        }
        if let Some(template) = self[class].template {
            if let Some(name) = template.self_name {
                scope = self.add_names(scope);
                let this = self.add_symbol(
                    name,
                    SymbolKind::This(class),
                    Modifiers::default(),
                    Home::Member(class),
                    scope,
                );
                self.names(Place::Block(scope)).terms.entry(name.name).or_default().push(this);
            }
            self.enter_members(&template.body, class, scope, library);
        }
        let synthetic = |this: &mut Self, text: &str, kind| {
            let name = Ident { name: text.into(), ..name };
            this.define(place, name, kind, Modifiers::default(), inside);
        };
        if self[class].is_case_class() && !self[class].table.terms.contains_key(&Name::new("copy"))
        {
            synthetic(self, "copy", SymbolKind::Copy(class));
        }
        match self[class].companion.filter(|_| self[class].form == Form::Object) {
            Some(partner) if self[partner].is_case_class() && self[partner].is_concrete() => {
                synthetic(self, "apply", SymbolKind::Factory(partner));
            }
            Some(partner) if self[partner].is_enum() => {
                self.enter_cases(partner, class);
                synthetic(self, "values", SymbolKind::Values(partner));
                synthetic(self, "valueOf", SymbolKind::CaseBy(partner));
                synthetic(self, "fromOrdinal", SymbolKind::CaseBy(partner));
            }
            _ => {}
        }
    }

    fn enter_cases(&mut self, enumeration: ClassId, companion: ClassId) {
        let body = self[enumeration].template.map_or(&[][..], |it| &it.body);
        let mut scope = self[companion].inside;
        let mut count = 0;
        for stat in body {
            if let Stat::Import(import) = stat {
                scope = self.add_import(scope, import);
            } else if let Stat::Def(def) = stat
                && let DefKind::Class(case @ ast::Class { kind: ClassKind::EnumCase, .. }) =
                    &def.kind
            {
                let place = Place::Class(companion);
                let class = self.enter_template(
                    case,
                    def.modifiers,
                    place,
                    scope,
                    self[enumeration].library,
                );
                self[class].case_of = Some((enumeration, count));
                count += 1;
                if case.type_params.is_empty() {
                    self.share_type_params(class, enumeration);
                }
            }
        }
        self.enter_companions(Place::Class(companion));
    }

    /// A case of an enum with no type parameters of its own has those of the enum.
    fn share_type_params(&mut self, case: ClassId, enumeration: ClassId) {
        if self[case].form == Form::Class {
            self[case].type_params = self[enumeration].type_params.clone();
            for param in self[case].type_params.clone() {
                let name = self[param].syntax.name.name;
                self.names(Place::Block(self[case].header))
                    .types
                    .insert(name, TypeName::Param(param));
            }
        }
    }
}
