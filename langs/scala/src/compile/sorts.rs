//! What an unknown of a type may be.

use forkwise_core::{Constructor, Name, Sort, Width};
use indexmap::IndexSet;

use super::calls::Operand;
use super::entries::Target;
use super::inference::Inference;
use super::symbols::{ClassId, Form, SymbolId, SymbolKind, TypeName};
use super::types::Type;
use super::{Compiler, Typed};
use crate::ir::Expr;
use crate::tags::{ITSELF, TAGS, UNMAKEABLE};

/// The most types that one input is followed through.
const MAX_TYPES: usize = 500;

impl Compiler<'_> {
    /// The type that stands in for `ty`: `Int` for what is open, and `List` for any sequence.
    pub(super) fn ground(&mut self, ty: &Type) -> Type {
        ty.replace(&mut |part| match part {
            Type::Unknown | Type::Variable(_) | Type::Applied(_) => Some(self.known.int.into()),
            Type::Param(_) => {
                let bound = self.bounded(part);
                let is_users = bound.class().is_some_and(|it| !self[it].library);
                if let Some(base) = bound.class().filter(|it| !is_users && *it != self.known.any) {
                    // An `Int` would not do, but a class of the program's may.
                    let heir = self
                        .declared
                        .clone()
                        .into_iter()
                        .find(|it| self[*it].type_params.is_empty() && self.derives(*it, base));
                    return Some(heir.map_or_else(
                        || Type::Missing(Name::new(&self.show_type(&bound))),
                        Type::from,
                    ));
                }
                let bound =
                    bound.replace(&mut |it| matches!(it, Type::Param(_)).then_some(Type::Unknown));
                Some(if is_users { self.ground(&bound) } else { self.known.int.into() })
            }
            _ => None,
        })
    }

    pub(super) fn sort(&mut self, ty: &Type) -> Sort {
        let mut ty = self.ground(ty);
        let known = &self.known;
        let widths = [(known.int, Width::I32), (known.short, Width::I16), (known.byte, Width::I8)];
        if let Some((_, width)) = widths.into_iter().find(|it| ty.is(it.0)) {
            return Sort::Int(width);
        } else if ty.is(known.boolean) {
            return Sort::Boolean;
        }
        let is_general = |class: ClassId| {
            self[class].library && ty.args().len() == 1 && !self.is_function_class(class)
        };
        if ty
            .class()
            .filter(|it| is_general(*it))
            .is_some_and(|class| self.derives(self.known.list, class))
        {
            ty = Type::of(self.known.list, [ty.arg(0)]);
        }
        let mut name = Name::new(&self.show_type(&ty));
        while *self.sorts.entry(name).or_insert_with(|| ty.clone()) != ty {
            name = Name::new(&format!("{name}'"));
        }
        if self.as_function(&ty).is_some() { Sort::Function(name) } else { Sort::Data(name) }
    }

    /// For each parameter of the functions of this sort, the fields that they look at, if they do
    /// not look at the whole.
    pub(crate) fn parameters(&mut self, sort: Name) -> Vec<Vec<Name>> {
        let (params, _) =
            self.sorts.get(&sort).and_then(|ty| self.as_function(ty)).unwrap_or_default();
        let fields: Vec<_> = params.iter().map(|param| self.telling_fields(param)).collect();
        fields.iter().map(|fields| fields.iter().map(|it| self[*it].name).collect()).collect()
    }

    /// The public parameters of `ty`, if it is a class whose instances are not data.
    fn telling_fields(&mut self, ty: &Type) -> Vec<SymbolId> {
        let Some(class) = ty.class().filter(|it| !self[*it].library && self[*it].is_concrete())
        else {
            return Vec::new();
        };
        let mut fields =
            if self.layout(class).plain { Vec::new() } else { self[class].parameters.clone() };
        fields.retain(|it| self.is_public(*it));
        fields
    }

    /// What an unknown function is given for `value`, which may be evaluated many times.
    pub(super) fn as_data(&mut self, value: Typed) -> Typed {
        let (scope, span) = (self.query_scope, Default::default());
        let flat = |this: &mut Self, it: Typed| {
            if it.ty.is(this.known.string) { it.map(|it| this.flatten(it)) } else { it }
        };
        let fields = self.telling_fields(&value.ty).into_iter();
        let field = |field| {
            let field = self.reference(field, Some(value.clone()), span, scope);
            flat(self, field)
        };
        let mut fields: Vec<_> = fields.map(field).collect();
        match fields.len() {
            0 => flat(self, value),
            1 => fields.remove(0),
            _ => self.tuple(
                fields.into_iter().map(Operand::Done).collect(),
                &Default::default(),
                scope,
                span,
            ),
        }
    }

    pub(crate) fn constructors(&mut self, sort: Name) -> Vec<Constructor> {
        let ty = self.sorts.get(&sort).cloned().unwrap_or_default();
        let unmakeable = Constructor::unmakeable(UNMAKEABLE);
        let list_of =
            |this: &mut Self, class: ClassId| this.sort(&Type::of(this.known.list, [class.into()]));
        if let Some((params, result)) = self.as_function(&ty) {
            let params: Vec<_> = params
                .into_iter()
                .map(|ty| self.as_data(Typed::new(Expr::unit(), ty)).ty)
                .collect();
            let params = self.sorts_of(&params);
            return vec![Constructor::function(params, self.sort(&result))];
        }
        let Some(class) = ty.class() else { return vec![unmakeable] };
        if let Some(kind) = self.number(&ty) {
            return vec![Constructor::new(self.tag(class), [Sort::Int(kind.width())])];
        } else if class == self.known.unit {
            return vec![Constructor::new(TAGS.unit, [])];
        } else if class == self.known.nothing {
            return Vec::new();
        } else if class == self.known.string {
            return vec![Constructor::new(TAGS.chars, [list_of(self, self.known.char)])];
        } else if class == self.known.any {
            let samples = [
                Sort::Int(Width::I32),
                Sort::Boolean,
                self.sort(&self.known.string.into()),
                list_of(self, self.known.int),
            ];
            let sample = |(index, sort)| Constructor::call(&format!("{ITSELF}{index}"), [sort]);
            return samples.into_iter().enumerate().map(sample).chain([unmakeable]).collect();
        }
        let mut constructors = Vec::new();
        for (variant, fields) in self.variants(&ty).unwrap_or_default() {
            if self.is_data(variant) {
                constructors.push(Constructor::new(self.tag(variant), self.sorts_of(&fields)));
            } else if !self[class].library
                || self[variant].modifiers.case
                || self.derives(variant, self.known.throwable)
            {
                let own = self.narrow(variant, &ty);
                let own = self.ground(&own);
                constructors.extend(self.makers_of(variant, &own));
            }
        }
        if constructors.is_empty()
            || self[class].library
                && self.variants(&ty).is_none_or(|all| all.len() > constructors.len())
        {
            constructors = self.factories(class, &ty);
        }
        let is_open = self[class].library
            && !self[class].is_final()
            && !self[class].modifiers.sealed
            && self.derives(class, self.known.throwable);
        let has_unnamed =
            self.has_local_heir(class) && !constructors.iter().any(|it| it.is_unmakeable);
        if constructors.is_empty() || is_open || has_unnamed {
            constructors.push(unmakeable);
        }
        constructors
    }

    fn sorts_of(&mut self, types: &[Type]) -> Vec<Sort> {
        types.iter().map(|ty| self.sort(ty)).collect()
    }

    /// Whether any values in its fields make an instance of `class` that anyone could write.
    fn is_data(&mut self, class: ClassId) -> bool {
        if self[class].form == Form::Object {
            return self.is_static(class);
        }
        let is_public = self[class]
            .definition
            .is_some_and(|it| !it.constructor.private && !it.constructor.protected);
        let constructor = self.constructor(class);
        let is_simple = constructor.lists.len() == 1 && constructor.params().all(|it| !it.by_name);
        self.layout(class).plain
            && is_public
            && is_simple
            && !self.has_statements(class)
            && self.captures(class).is_empty()
    }

    /// The concrete classes of the values of `ty`, with the types of their parameters.
    pub(super) fn variants(&mut self, ty: &Type) -> Option<Vec<(ClassId, Vec<Type>)>> {
        let class = ty.class()?;
        let mut candidates = if self[class].is_final() {
            vec![class]
        } else if !self[class].library {
            self.declared.clone()
        } else if self[class].modifiers.sealed {
            let homes = [self[class].owner, self[class].companion];
            let all = homes.into_iter().flatten().flat_map(|home| self.classes_in(home));
            let mut all: Vec<_> = all.collect();
            all.retain(|it| self[*it].modifiers.case);
            all
        } else if self.derives(class, self.known.throwable) {
            vec![self.library_class("java.lang.RuntimeException")?]
        } else {
            return None;
        };
        candidates.retain(|it| self[*it].is_concrete() && self.derives(*it, class));
        candidates.sort_by_key(|it| (self[*it].span.bytes().start, *it));
        let variant = |variant: ClassId| {
            let own = self.narrow(variant, ty);
            let base = self.base_type(&own, class)?;
            let fields = self
                .constructor(variant)
                .params()
                .map(|it| self.param_type(it).substitute(&self[variant].type_params, own.args()))
                .collect();
            self.may_conform(&base, ty).then_some((variant, fields))
        };
        Some(candidates.into_iter().filter_map(variant).collect())
    }

    /// The classes and objects that `owner` defines.
    pub(super) fn classes_in(&mut self, owner: ClassId) -> Vec<ClassId> {
        self.table(owner);
        let table = &self[owner].table;
        let classes = table
            .types
            .values()
            .filter_map(|it| if let TypeName::Class(class) = it { Some(*class) } else { None });
        let mut all: Vec<_> =
            classes.chain(table.terms.values().filter_map(|it| self.object_among(it))).collect();
        all.sort();
        all
    }

    /// The public constructors of `class`, or else the public functions that give a `ty`.
    fn makers_of(&mut self, class: ClassId, ty: &Type) -> Vec<Constructor> {
        let is_inner = !self.captures(class).is_empty();
        if let Some(outer) = self[class].owner.filter(|_| is_inner && self[class].is_case_class()) {
            let receiver = self.ground(&self.own_type(outer));
            return self
                .maker(self[class].constructors[0], class, Some(receiver), ty)
                .into_iter()
                .collect();
        } else if is_inner || self[class].form == Form::Object || self.is_partly_hidden(class) {
            return vec![Constructor::unmakeable(UNMAKEABLE)];
        }
        let is_hidden = self[class].modifiers.private;
        let public: Vec<_> = self[class]
            .constructors
            .iter()
            .copied()
            .filter(|it| self.is_public(*it) && !is_hidden)
            .collect();
        if self.is_public(self[class].constructors[0]) && !is_hidden {
            return public.into_iter().filter_map(|it| self.maker(it, class, None, ty)).collect();
        }
        let mut makers: Vec<_> =
            public.into_iter().filter_map(|it| self.maker(it, class, None, ty)).collect();
        for owner in self.declared.clone() {
            let is_near = [self[class].companion, self[class].owner].contains(&Some(owner))
                && self.is_static(owner);
            if is_near || owner == class {
                let members: Vec<_> = self.table(owner).terms.values().flatten().copied().collect();
                let receiver = (owner == class).then(|| ty.clone());
                let is_written = |it: &SymbolId| {
                    matches!(self[*it].kind, SymbolKind::Method(_, None) | SymbolKind::Value(_))
                };
                let members: Vec<_> = members
                    .into_iter()
                    .filter(|it| is_written(it) && self.is_public(*it))
                    .collect();
                makers.extend(
                    members
                        .into_iter()
                        .filter_map(|it| self.maker(it, owner, receiver.clone(), ty)),
                );
            }
        }
        makers
    }

    pub(super) fn is_public(&self, symbol: SymbolId) -> bool {
        !self[symbol].modifiers.private && !self[symbol].modifiers.protected
    }

    /// A library collection that is not data is made by its companion's `apply`.
    fn factories(&mut self, class: ClassId, ty: &Type) -> Vec<Constructor> {
        let Some(companion) = self[class].companion.filter(|_| self[class].library) else {
            return Vec::new();
        };
        let mut members = self.members(companion, "apply".into());
        members.retain(|it| self.method(*it).params().next().is_some_and(|param| param.repeated));
        members.into_iter().filter_map(|it| self.maker(it, companion, None, ty)).take(1).collect()
    }

    /// The call of `symbol` that gives a `ty`, if it gives one.
    fn maker(
        &mut self,
        symbol: SymbolId,
        owner: ClassId,
        receiver: Option<Type>,
        ty: &Type,
    ) -> Option<Constructor> {
        let holder = Typed::new(Expr::unit(), receiver.clone().unwrap_or(owner.into()));
        let result = self.result(symbol);
        let result = self.instantiated(&result, symbol, Some(&holder));
        let (gives, wanted) = (result.class()?, ty.class()?);
        if !self.derives(gives, wanted) && (self[gives].library || !self.derives(wanted, gives)) {
            return None;
        }
        let count = self.method(symbol).type_params.len();
        let mut inference = Inference::new(count, &[]);
        self.expect(&mut inference, &result, ty);
        let type_args =
            (0..count).map(|it| self.ground(&inference.expected(&Type::Variable(it)))).collect();
        let target =
            Target { makes_input: true, ..self.target_of(symbol, owner, receiver, type_args) };
        let siblings = match self[symbol].kind {
            SymbolKind::Constructor(..) => self[owner].constructors.clone(),
            _ => self.members(owner, self[symbol].name),
        };
        let overload = siblings.iter().position(|it| *it == symbol).unwrap_or(0);
        let mut name = match self[symbol].kind {
            SymbolKind::Constructor(..) => format!("new {}", self.show_type(ty)),
            _ => format!("{}.{}", self.show_type(ty), self[symbol].name),
        };
        name.extend((overload > 0).then(|| format!("#{overload}")));
        name.extend(target.receiver.is_some().then_some(" method"));
        let fields = self.sorts_of(&target.types());
        let mut name = Name::new(&name);
        while self.makers.entry(name).or_insert_with(|| target.clone()).symbol != symbol {
            name = Name::new(&format!("{name}'"));
        }
        Some(Constructor::call(name, fields))
    }

    /// The classes that input of these sorts may hold, and the calls that may make parts of it.
    pub(super) fn contents(
        &mut self,
        sorts: impl IntoIterator<Item = Sort>,
    ) -> (Vec<ClassId>, Vec<Target>) {
        let (mut seen, mut classes, mut makers): (IndexSet<_>, _, _) =
            (sorts.into_iter().collect(), Vec::new(), Vec::new());
        for next in 0..MAX_TYPES {
            let Some(&sort) = seen.get_index(next) else { break };
            let (Sort::Data(name) | Sort::Function(name)) = sort else { continue };
            for constructor in self.constructors(name) {
                match constructor.is_call {
                    true => makers.extend(self.makers.get(&constructor.name).cloned()),
                    false => classes.extend(self.class_tagged(constructor.name)),
                }
                seen.extend(constructor.fields);
            }
        }
        (classes, makers)
    }
}
