//! The only dictionaries that exist at run time: those of types that a constructor has hidden.
//!
//! Such a constructor has one more field for each hidden type that has a context, which holds the
//! methods at that type. A match brings it into scope. A definition that is used at a hidden type is
//! copied for it like any other, and the copy takes the dictionary as a parameter.

use forkwise_core::{Name, Shape, recurse};

use super::Lowering;
use crate::compile::Compiler;
use crate::compile::entities::{Definition, ValueId};
use crate::compile::types::{Constraint, NAMES, Type};
use crate::ir::{Arm, Expr, Kind};

const DICTIONARY: &str = " dictionary";

impl Compiler {
    /// For each field that holds a dictionary, the classes that `constructor` asks of its type.
    pub(in crate::compile) fn hidden_classes(&self, constructor: ValueId) -> Vec<Vec<Name>> {
        let scheme = &self.values[constructor.0].scheme;
        let classes = |var| {
            let own = scheme.context.iter().filter(move |it| it.as_type().mentions(var));
            own.map(|it| it.class).collect()
        };
        scheme.overloaded.iter().copied().map(classes).collect()
    }

    /// What a dictionary of `classes` holds. A method with a context of its own has no one value.
    fn slots(&self, classes: impl IntoIterator<Item = Name>) -> Vec<ValueId> {
        let mut all = Vec::new();
        for class in classes {
            self.assume(Constraint::new(class, Type::named(NAMES.unit)), &mut all);
        }
        let classes = all.iter().filter_map(|it| self.classes.get(&it.class));
        let methods = classes.flat_map(|class| class.methods.values().copied());
        methods.filter(|it| self.values[it.0].scheme.overloaded.len() == 1).collect()
    }
}

/// The labels of the hidden types in `types` that have dictionaries, each once.
fn labels(types: &[Type]) -> Vec<Type> {
    let (mut found, mut work) = (Vec::new(), Vec::from_iter(types.iter().rev()));
    while let Some(ty) = work.pop() {
        let label = ty.hidden_label().filter(|it| !it.args().is_empty() && !found.contains(*it));
        found.extend(label.cloned());
        work.extend(ty.args().iter().rev());
    }
    found
}

fn relabel(ty: &Type, labels: &[Type], owner: &str) -> Type {
    match labels.iter().position(|label| label == ty) {
        Some(index) => Type::Con(Name::new(&format!("?{owner} {index}")), ty.args().clone()),
        None => ty.with_args(ty.args().iter().map(|it| recurse(|| relabel(it, labels, owner)))),
    }
}

impl Lowering<'_> {
    /// The value `id` at `types`, which have no variables.
    pub(super) fn reference(&mut self, mut id: ValueId, mut types: Vec<Type>) -> Expr {
        if let Definition::Method = self.compiler.values[id.0].definition {
            if let Some(method) = self.hidden_method(id, &types) {
                return method;
            }
            match self.compiler.implementation(id, types) {
                Ok(found) => (id, types) = found,
                Err(missing) => return missing,
            }
        }
        let dictionaries = self.pass_dictionaries(&mut types, "parameter");
        self.compiler.reference(id, types, self.mode).apply(dictionaries)
    }

    fn hidden_method(&mut self, method: ValueId, types: &[Type]) -> Option<Expr> {
        let label = types.first()?.hidden_label()?;
        let slots = self.compiler.slots(label.args().iter().filter_map(Type::constructor));
        let position = slots.iter().position(|it| *it == method)?;
        let params: Vec<_> = slots.iter().map(|_| self.fresh()).collect();
        let arms = vec![
            Arm { body: Expr::var(params[position]), params },
            Arm { params: Vec::new(), body: Expr::unreachable() },
        ];
        let shape = Shape::data(DICTIONARY, slots.len());
        Some(Kind::Case(Box::new(self.dictionary_of(label)), vec![shape], arms).into())
    }

    fn dictionary_of(&self, label: &Type) -> Expr {
        match self.dictionaries.iter().rfind(|it| it.0 == *label) {
            Some((_, var)) => Expr::var(*var),
            None => Expr::unsupported("an existential type outside the match that opens it"),
        }
    }

    /// The dictionaries that a copy at `types` takes. It gives the hidden ones labels that are only
    /// those of the parameters of `owner`, so that all such uses share the copy.
    pub(super) fn pass_dictionaries(&self, types: &mut [Type], owner: &str) -> Vec<Expr> {
        let labels = labels(types);
        if !labels.is_empty() {
            types.iter_mut().for_each(|ty| *ty = relabel(ty, &labels, owner));
        }
        labels.iter().map(|label| self.dictionary_of(label)).collect()
    }

    /// The copy at `types` of what `body` lowers.
    pub(in crate::compile) fn taking_dictionaries(
        &mut self,
        types: &[Type],
        body: impl FnOnce(&mut Self) -> Expr,
    ) -> Expr {
        let (labels, outer) = (labels(types), self.dictionaries.len());
        let params: Vec<_> = labels.iter().map(|_| self.fresh()).collect();
        self.dictionaries.extend(labels.into_iter().zip(params.iter().copied()));
        let body = body(self);
        self.dictionaries.truncate(outer);
        Expr::glue(params, body)
    }

    /// The last fields of `constructor`, at the types that are being lowered for.
    pub(super) fn new_dictionaries(&mut self, constructor: ValueId) -> Vec<Expr> {
        let hidden = self.compiler.overloaded_at(constructor, &self.types);
        let classes = self.compiler.hidden_classes(constructor);
        let dictionary = |(ty, classes): (Type, Vec<Name>)| {
            let slots = self.compiler.slots(classes).into_iter();
            let methods: Vec<_> = slots.map(|it| self.reference(it, vec![ty.clone()])).collect();
            Expr::data(DICTIONARY.into(), methods).delayed()
        };
        hidden.into_iter().zip(classes).map(dictionary).collect()
    }
}
