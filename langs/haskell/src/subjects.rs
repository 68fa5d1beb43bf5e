//! The functions that analyses can call: each at a type without variables.

use forkwise_core::{Function, Name, Sort, Source, Span, Unknown};
use indexmap::IndexMap;

use crate::code::Callee;
use crate::compile::{Substitution, Type, Value, ValueKind, imported_files};
use crate::instantiate::Instantiator;
use crate::show::prefix;
use crate::values::{Catalogue, Role, arrows, parts};

pub(crate) struct Subject {
    pub(crate) function: Function,
    pub(crate) callee: Callee,
    pub(crate) ending: Ending,
    /// The parameters whose QuickCheck modifiers must be met even if they are never demanded.
    pub(crate) checked: Vec<usize>,
    pub(crate) call: Call,
}

/// What is done with the value of a call or a query.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Ending {
    Value,
    /// It is of type `IO a`, and is performed.
    Action,
    /// It is a property's, but neither a `Bool` nor a `Property`.
    Untestable,
}

/// How a call is written.
pub(crate) struct Call {
    pub(crate) head: String,
    /// For each of the function's own parameters, its type if that helps to fix the call's.
    pub(crate) annotations: Vec<Option<String>>,
    /// The same for its result.
    pub(crate) result: Option<String>,
    /// Whether what the function does depends on its types.
    pub(crate) is_overloaded: bool,
    /// What takes the function out of a result such as a parser, to give it the other arguments.
    pub(crate) runner: Option<String>,
}

/// Those of the program, by name. One that is tried at a further type `T` is called `name @T`.
pub(crate) fn subjects(catalogue: &mut Catalogue, sources: &[Source]) -> IndexMap<Name, Subject> {
    let source = |span: Span| sources.iter().find(|it| it.owns(span));
    let is_own = |span| source(span).is_some_and(|it| !it.is_supporting());
    let passed_on: Vec<_> = catalogue.compiler.exported_values().iter().map(|it| it.id).collect();
    let mut all = Subjects { catalogue, made: IndexMap::new() };
    for value in all.catalogue.compiler.values() {
        let is_property = value.name.starts_with("prop_");
        if is_property && source(value.span).is_some_and(|it| is_imported(it, sources)) {
            continue;
        }
        let is_public = value.exported && is_own(value.span) || passed_on.contains(&value.id);
        match value.kind {
            ValueKind::Constructor => {}
            kind => all.add_value(&value, is_public && kind != ValueKind::Selector),
        }
    }
    let own_methods: Vec<_> = all.catalogue.compiler.values();
    let own_methods: Vec<_> =
        own_methods.iter().filter(|it| it.kind == ValueKind::Method).collect();
    let exports = all.catalogue.exports.clone();
    for instance in exports.instances.iter().filter(|it| is_own(it.span)) {
        // The methods of the program's own classes have been added at each instance.
        if own_methods.iter().all(|it| it.scheme.context[0].class != instance.class) {
            let head = &instance.types[0];
            let data = head.constructor().and_then(|it| all.catalogue.compiler.data_type(it));
            let is_public = data.is_none_or(|it| exports.shows(it));
            instance.methods.iter().for_each(|method| all.add_method(method, head, is_public));
        }
    }
    // An action can read what a search cannot give, so it is left alone where there is other work.
    if all.made.values().any(|it| it.function.public && it.ending != Ending::Action) {
        all.made.values_mut().for_each(|it| it.function.public &= it.ending != Ending::Action);
    }
    all.made
}

/// Whether `source` is there only because another imports it.
fn is_imported(source: &Source, sources: &[Source]) -> bool {
    let mut paths = sources.iter().flat_map(imported_files).flatten();
    source.is_supporting() && paths.any(|it| source.name().ends_with(it.trim_start_matches("../")))
}

struct Subjects<'c> {
    catalogue: &'c mut Catalogue,
    made: IndexMap<Name, Subject>,
}

impl Subjects<'_> {
    fn add_value(&mut self, value: &Value, is_public: bool) {
        let is_taken = self.made.contains_key(&value.name);
        let plain = if is_taken {
            format!("{}.{}", value.module, value.name)
        } else {
            value.name.to_string()
        };
        let mut choices = Instantiator::new(self.catalogue).all(&value.scheme, &Vec::new());
        if value.kind == ValueKind::Method {
            for (found, apart) in &mut choices {
                *apart = Some(value.scheme.context[0].types[0].substitute(found));
            }
        }
        for (found, apart) in choices {
            let name = apart.map_or(plain.clone(), |ty| variant(&plain, &ty));
            self.add(&name, value, &found, None, is_public);
        }
    }

    /// Adds `method`, of the instance for `head`.
    fn add_method(&mut self, method: &Value, head: &Type, is_public: bool) {
        if let Some(found) = Instantiator::new(self.catalogue).first(&method.scheme, Vec::new()) {
            let name = variant(&method.name, &head.substitute(&found));
            self.add(&name, method, &found, head.constructor(), is_public);
        }
    }

    fn add(
        &mut self,
        name: &str,
        value: &Value,
        found: &Substitution,
        instance: Option<Name>,
        is_public: bool,
    ) {
        let ty = value.scheme.ty.substitute(found);
        let (mut params, mut result) = arrows(&ty);
        let mut call = self.call(value, &params, &result, instance);
        if let Some((runner, function)) = self.runner(&result) {
            let (more, last) = arrows(&function);
            params.extend(more);
            (call.runner, result) = (Some(runner), last);
        }
        let catalogue = &mut *self.catalogue;
        let (mut ending, result) = catalogue.ending(&result);
        let (held, seen) =
            (catalogue.sort(&result, Role::Held), catalogue.sort(&result, Role::Seen));
        if name.starts_with("prop_") && held != Sort::Boolean {
            ending = Ending::Untestable;
        }
        let unknowns = params.iter().enumerate().map(|(index, ty)| {
            let own = value.params.get(index).copied().flatten();
            let name = own.unwrap_or_else(|| Name::new(&format!("arg{}", index + 1)));
            Unknown::new(name, catalogue.sort(ty, Role::Given)).at(value.span)
        });
        let function = Function::new(name, unknowns).returning(held).at(value.span);
        let mut function = if seen == held { function } else { function.observed_as(seen) };
        (function.public, function.exported) = (is_public, is_public);
        let checked = (0..params.len()).filter(|it| catalogue.validity(&params[*it]).is_some());
        let (checked, callee) = (checked.collect(), Callee::new(value.id, ty));
        self.made.entry(function.name).or_insert(Subject {
            function,
            callee,
            ending,
            checked,
            call,
        });
    }

    /// `params` and `result` are those of `value` at some type. `instance` is the type whose method it is.
    fn call(&self, value: &Value, params: &[Type], result: &Type, instance: Option<Name>) -> Call {
        let (general, general_result) = arrows(&value.scheme.ty);
        let (mut open, mut instance_is_open) = (value.scheme.vars.clone(), instance.is_some());
        let mut annotation = |general: &Type, ty: &Type| {
            let before = (open.len(), instance_is_open);
            open.retain(|var| !general.mentions(*var));
            instance_is_open &= parts(general).all(|it| it.constructor() != instance);
            (before != (open.len(), instance_is_open))
                .then(|| self.catalogue.written(ty).to_string())
        };
        // A type is shorter on a value than on a function.
        let mut order: Vec<_> = (0..general.len()).collect();
        order.sort_by_key(|index| params[*index].as_function().is_some());
        let mut annotations = vec![None; params.len()];
        for index in order {
            annotations[index] = annotation(&general[index], &params[index]);
        }
        let result = annotation(&general_result, result);
        let head = match instance {
            Some(_) => value.name.to_string(),
            None => self.catalogue.spelt(value.id, value.name, value.module),
        };
        let is_overloaded = instance.is_some() || !value.scheme.context.is_empty();
        Call { head: prefix(&head), annotations, result, is_overloaded, runner: None }
    }

    /// If `ty` is a `newtype` of a function that clients can take out: how, and the function's type.
    fn runner(&self, ty: &Type) -> Option<(String, Type)> {
        let data = self.catalogue.compiler.data_type(ty.constructor()?)?;
        let only = data.constructors.first().filter(|it| data.is_newtype && it.exported)?;
        let function = only.fields[0].ty.substitute(&data.arguments(ty.args()));
        function.as_function()?;
        let runner = match only.fields[0].label {
            Some(label) => prefix(&label),
            None => {
                format!("(\\({} f) -> f)", self.catalogue.spelt(only.id, only.name, data.module))
            }
        };
        Some((runner, function))
    }
}

fn variant(name: &str, ty: &Type) -> String {
    format!("{name} @{}", ty.render(2, &mut |_| "_".to_owned()))
}

impl Catalogue {
    /// What is done with a value of type `ty`, and the type of what that gives.
    pub(crate) fn ending(&self, ty: &Type) -> (Ending, Type) {
        match (self.builtin(ty), &ty.args()[..]) {
            (Some("IO"), [result]) => (Ending::Action, result.clone()),
            _ => (Ending::Value, ty.clone()),
        }
    }
}
