//! The ways to make a value of an abstract type: the exported functions whose results hold one.

use forkwise_core::{Constructor, Name, Shape, Sort, Width};
use rustc_hash::FxHashSet;

use super::{Catalogue, Form, Meaning, Role};
use crate::code::Callee;
use crate::compile::{Compiler, DataType, Instance, Type, Value, ValueId, ValueKind, spelling};
use crate::instantiate::{Instantiator, is_about_testing};
use crate::show::Style;

/// How many layers of a result a value is taken out of.
const MAX_STEPS: usize = 3;

/// The methods through which a derived instance makes values.
const DERIVED_MAKERS: [(&str, &str); 6] = [
    ("Bounded", "minBound"),
    ("Bounded", "maxBound"),
    ("Enum", "toEnum"),
    ("Num", "fromInteger"),
    ("Monoid", "mempty"),
    ("Semigroup", "<>"),
];

/// What clients of the program's modules can use.
pub(crate) struct Exports {
    /// The functions, selectors and methods.
    values: Vec<Value>,
    /// The types of their results.
    pub(crate) results: Vec<Type>,
    pub(crate) instances: Vec<Instance>,
    /// The types that the exported values mention.
    mentioned: FxHashSet<Name>,
}

/// One layer that a value is taken out of.
#[derive(Clone, Debug)]
pub(crate) enum Step {
    /// A field of a constructor, which is spelt so. A `newtype` has no shape.
    Field { constructor: String, shape: Option<Shape>, index: usize },
    /// An element of a list. Its position is one more argument.
    Element(ValueId),
}

/// The types of all the parameters of `ty`, and that of its result.
pub(crate) fn arrows(mut ty: &Type) -> (Vec<Type>, Type) {
    let mut params = Vec::new();
    while let Some((param, result)) = ty.as_function() {
        params.push(param.clone());
        ty = result;
    }
    (params, ty.clone())
}

/// `ty` and all the types in it.
pub(crate) fn parts(ty: &Type) -> impl Iterator<Item = &Type> {
    let mut work = vec![ty];
    std::iter::from_fn(move || work.pop().inspect(|it| work.extend(it.args().iter())))
}

impl Exports {
    pub(super) fn of(compiler: &Compiler) -> Exports {
        let mut values = compiler.values();
        values.retain(|it| it.exported && !it.name.starts_with("prop_"));
        let types = values.iter().flat_map(|it| parts(&it.scheme.ty));
        let mentioned = types.filter_map(Type::constructor).collect();
        values.retain(|it| it.kind != ValueKind::Constructor);
        let mut instances = compiler.instances();
        instances.retain(|it| !is_about_testing(it.class));
        values.extend(instances.iter().flat_map(|it| &it.methods).cloned());
        let results = values.iter().map(|it| arrows(&it.scheme.ty).1).collect();
        Exports { values, results, instances, mentioned }
    }

    /// Whether clients can have values of it.
    pub(crate) fn shows(&self, data: &DataType) -> bool {
        data.in_library || self.mentioned.contains(&data.name)
    }

    /// Whether they can have values of it, but lack a constructor. A type that they never meet has
    /// nothing to keep from them.
    pub(crate) fn is_abstract(&self, data: &DataType) -> bool {
        self.shows(data) && data.constructors.iter().any(|it| !it.exported)
    }

    /// Whether it is the program's, and nothing tells them how it is held.
    pub(crate) fn is_opaque(&self, data: &DataType) -> bool {
        let prints = |it: &Instance| {
            it.derived && &*it.class == "Show" && it.types[0].constructor() == Some(data.name)
        };
        !data.in_library && self.is_abstract(data) && !self.instances.iter().any(prints)
    }
}

impl Catalogue {
    /// The forms of an argument of the abstract type `ty`.
    pub(super) fn made(&mut self, data: &DataType, ty: &Type) -> Vec<Form> {
        let exported = data.constructors.iter().filter(|it| it.exported);
        let mut forms: Vec<_> =
            exported.map(|it| self.constructor(data, it, ty, Role::Given)).collect();
        for value in self.candidates(data) {
            let (_, result) = arrows(&value.scheme.ty);
            for (steps, part) in self.places(&result, data.name, MAX_STEPS) {
                for (whole, apart) in self.types_giving(&value, &part, ty) {
                    let form = self.maker(&value, whole, apart, &steps, ty);
                    if forms.iter().all(|it| it.constructor.name != form.constructor.name) {
                        forms.push(form);
                    }
                }
            }
        }
        let own = self.sort(ty, Role::Given);
        forms.sort_by_key(|it| (it.constructor.fields.contains(&own), it.constructor.fields.len()));
        let has_start = forms.first().is_some_and(|it| !it.constructor.fields.contains(&own));
        forms.retain(|_| has_start);
        // The library's types have values that these functions do not make.
        if !has_start || data.in_library && self.builtin(ty) != Some("Ratio") {
            let help = if data.in_library { "" } else { ", which no exported function gives" };
            forms.push(Form::unsupported(format!("making a value of the type `{ty}`{help}")));
        }
        forms
    }

    /// The values that may make one of `data`.
    fn candidates(&mut self, data: &DataType) -> Vec<Value> {
        let exports = self.exports.clone();
        let mut named = |module: &str, name: &str| {
            self.compiler.library_value(module, name).map(|id| self.compiler.describe(id))
        };
        match (data.in_library, spelling(data.name)) {
            (true, "Ratio") => Vec::from_iter(named("Data.Ratio", "%")),
            (true, "IO") => Vec::from_iter(named("Prelude", "return")),
            (true, _) => Vec::new(),
            (false, _) => {
                let is_derived = |class: &str| {
                    let mut all = exports.instances.iter().filter(|it| it.derived);
                    all.any(|it| {
                        &*it.class == class && it.types[0].constructor() == Some(data.name)
                    })
                };
                let derived = DERIVED_MAKERS.iter().filter(|it| is_derived(it.0));
                let derived = derived.filter_map(|it| named("Prelude", it.1));
                // The methods of the program's own classes are there for each instance.
                let own = exports.values.iter().filter(|it| it.kind != ValueKind::Method);
                own.cloned().chain(derived).collect()
            }
        }
    }

    /// The parts of a value of type `ty` that may be of the type called `wanted`, and the ways to them.
    fn places(&mut self, ty: &Type, wanted: Name, most: usize) -> Vec<(Vec<Step>, Type)> {
        let data = ty.constructor().and_then(|it| self.compiler.data_type(it)).cloned();
        let Some(data) = data.filter(|it| it.name != wanted) else {
            return vec![(Vec::new(), ty.clone())];
        };
        let mut layers = Vec::new();
        if self.builtin(ty) == Some("[]") {
            let index = self.compiler.library_value("Prelude", "!!");
            layers.extend(index.map(|id| (Step::Element(id), ty.args()[0].clone())));
        } else {
            let found = data.arguments(ty.args());
            for it in data.constructors.iter().filter(|it| it.exported) {
                let shape = (!data.is_newtype).then(|| Shape::data(it.tag, it.fields.len()));
                let constructor = self.spelt(it.id, it.name, data.module);
                layers.extend(it.fields.iter().enumerate().map(|(index, field)| {
                    let (constructor, shape) = (constructor.clone(), shape.clone());
                    (Step::Field { constructor, shape, index }, field.ty.substitute(&found))
                }));
            }
        }
        layers.retain(|(_, inner)| most > 0 && inner != ty && inner.constructor().is_some());
        let mut places = Vec::new();
        for (step, inner) in layers {
            let deeper = self.places(&inner, wanted, most - 1).into_iter();
            places.extend(deeper.map(|(steps, part)| ([vec![step.clone()], steps].concat(), part)));
        }
        places
    }

    /// The types of `value` at which the `part` of its result is of type `ty`, each with what sets it
    /// apart from the first.
    fn types_giving(&self, value: &Value, part: &Type, ty: &Type) -> Vec<(Type, Option<Type>)> {
        // A function that gives any type can only give back what it was given.
        let mut found = Vec::new();
        let is_general = part.constructor().is_none() && !value.in_library;
        if is_general || !part.matches(ty, &mut found) {
            return Vec::new();
        }
        // `join :: T (T a) -> T a` would ask for ever larger types.
        let grows = |it: &Type| it.constructor() == ty.constructor() && it.depth() > ty.depth();
        let can_be_given = |it: &Type| it.foreign_part().is_none() && !parts(it).any(grows);
        let choices = Instantiator::new(self).all(&value.scheme, &found).into_iter();
        let types = choices.map(|(found, apart)| (value.scheme.ty.substitute(&found), apart));
        types.filter(|(whole, _)| arrows(whole).0.iter().all(can_be_given)).collect()
    }

    /// A call of `value`, at the type `whole`, from whose result `steps` lead to a value of type `ty`.
    fn maker(
        &mut self,
        value: &Value,
        whole: Type,
        apart: Option<Type>,
        steps: &[Step],
        ty: &Type,
    ) -> Form {
        let (params, _) = arrows(&whole);
        let mut fields: Vec<_> = params.iter().map(|it| self.sort(it, Role::Given)).collect();
        let spelt = self.spelt(value.id, value.name, value.module);
        let spelt = match spelt.as_str() {
            "%" if value.in_library && self.compiler.qualifier(value.id).is_none() => {
                "Data.Ratio.%".to_owned()
            }
            _ => spelt,
        };
        // Two versions must call it the same, whatever their modules are called.
        let mut name = apart.map_or(value.name.to_string(), |it| format!("{} @{it}", value.name));
        for step in steps {
            match step {
                Step::Field { constructor, index, .. } => {
                    name += &format!(" {constructor}.{index}")
                }
                Step::Element(_) => {
                    name += " !!";
                    fields.push(Sort::Int(Width::I64));
                }
            }
        }
        let style = |name: &str| self.styles.get(&(Name::new(name), fields.len()));
        while style(&name).is_some_and(|it| !matches!(&**it, Style::Call(it, _) if *it == spelt)) {
            name.push('\'');
        }
        let key = (Name::new(&name), fields.len());
        self.styles.insert(key, Style::Call(spelt, steps.to_vec()).into());
        let meaning =
            Meaning::Made(Callee::new(value.id, whole), steps.to_vec(), self.sort(ty, Role::Held));
        Form { constructor: Constructor::call(key.0, fields), meaning }
    }

    /// A result of the opaque type `ty`, as the first exported function that makes a list of it sees it.
    pub(super) fn listing(&mut self, ty: &Type) -> Option<Form> {
        let exports = self.exports.clone();
        let mut values: Vec<_> = exports.values.iter().filter(|it| it.exported).collect();
        values.sort_by_key(|it| (&*it.name != "toList", it.name.as_str()));
        values.into_iter().find_map(|value| {
            let (param, result) = value.scheme.ty.as_function()?;
            let mut found = Vec::new();
            let is_list = self.builtin(result) == Some("[]")
                && parts(result).all(|it| it.constructor() != ty.constructor());
            (is_list && param.constructor().is_some() && param.matches(ty, &mut found))
                .then_some(())?;
            let found = Instantiator::new(self).first(&value.scheme, found)?;
            let callee = Callee::new(value.id, value.scheme.ty.substitute(&found));
            let list = self.sort(&result.substitute(&found), Role::Seen);
            let (name, spelt) = (
                Name::new(&format!("{} gives", value.name)),
                self.spelt(value.id, value.name, value.module),
            );
            self.styles.insert((name, 1), Style::View(spelt).into());
            Some(Form::wrapper(name, list, Meaning::Through(callee)))
        })
    }
}
