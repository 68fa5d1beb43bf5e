//! The globals that an entry reaches: one for each value and each choice of its overloaded types.
//!
//! So a method is looked up here, once, at a type without variables. Only an existential type has a
//! dictionary at run time.

use std::sync::Arc;

use forkwise_core::{Name, recurse};
use rustc_hash::FxHashMap;

use super::entities::{Definition, Origin, ValueId};
use super::lower::Lowering;
use super::optimise::{self, Leads, Unfolding};
use super::types::{Constraint, MAX_TYPE_SIZE, Substitution, Type, spelling};
use super::{Compiler, typed};
use crate::ir::{self, Expr, Function, Global};
use crate::primitives;

/// What code is compiled for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Mode {
    /// Speed. No node is [`written`](Expr::written).
    Fast,
    /// Coverage, mutants and targets. Each expression of the user's is kept, and is evaluated
    /// exactly when the source says.
    Marked,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Key {
    value: ValueId,
    types: Vec<Type>,
    mode: Mode,
}

enum Slot {
    Waiting(Key),
    Busy,
    /// It has a function until that is taken.
    Done(Option<Function>, Mode, Option<Arc<Unfolding>>),
}

#[derive(Default)]
pub(super) struct Globals {
    known: FxHashMap<Key, Global>,
    slots: Vec<Slot>,
    /// How many have been taken.
    taken: usize,
    /// How often each value has been specialised at a deep type.
    deep: FxHashMap<ValueId, Growth>,
    leads: Leads,
}

/// Stops polymorphic recursion, which asks for ever larger types.
#[derive(Default)]
pub(super) struct Growth(usize);

impl Growth {
    const ORDINARY_DEPTH: u32 = 6;
    const MAX_DEPTH: u32 = 48;
    const MAX_DEEP_COPIES: usize = 200;

    /// Allows one more copy of a definition, at `types`, or gives what stands for it.
    pub(super) fn allow(&mut self, types: &[Type]) -> Result<(), Expr> {
        let depth = types.iter().map(Type::depth).max().unwrap_or_default();
        self.0 += usize::from(depth > Growth::ORDINARY_DEPTH);
        let is_bearable = depth <= Growth::MAX_DEPTH && self.0 <= Growth::MAX_DEEP_COPIES;
        let is_small = types.iter().all(|it| it.size() <= MAX_TYPE_SIZE);
        if is_small && (depth <= Growth::ORDINARY_DEPTH || is_bearable) {
            return Ok(());
        }
        Err(Expr::unsupported("overloaded recursion at ever larger types, this deep"))
    }
}

const UNORDERED: &str =
    "keys that are promised to be ascending, where no context says `Ord` of them";

/// How many `newtype`s may share an instance in a row. Only a cycle of them is longer.
const MAX_SHARING: usize = 100;

impl Compiler {
    /// The value `id`, where its overloaded variables are `types`.
    pub(super) fn reference(&mut self, id: ValueId, mut types: Vec<Type>, mode: Mode) -> Expr {
        let mut value = id;
        if let Definition::Method = self.values[id.0].definition {
            match self.implementation(id, types) {
                Ok(found) => (value, types) = found,
                Err(missing) => return missing,
            }
        }
        let key = Key { value, types, mode };
        if let Some(global) = self.globals.known.get(&key) {
            return Expr::global(*global);
        }
        if let Err(instead) = self.globals.deep.entry(value).or_default().allow(&key.types) {
            return instead;
        }
        let global = Global(self.globals.slots.len());
        self.globals.known.insert(key.clone(), global);
        self.globals.slots.push(Slot::Waiting(key));
        Expr::global(global)
    }

    /// What defines `method` at `types`, and at which types of its own.
    pub(super) fn implementation(
        &self,
        method: ValueId,
        mut types: Vec<Type>,
    ) -> Result<(ValueId, Vec<Type>), Expr> {
        let value = &self.values[method.0];
        let name = value.scheme.context[0].class;
        let class = &self.classes[&name];
        for _ in 0..MAX_SHARING {
            let wanted = Constraint {
                class: name,
                types: types.iter().take(class.params.len()).cloned().collect(),
            };
            let Some((id, mut found)) = self.instance(&wanted) else { break };
            let instance = &self.instances[id.0];
            match (
                instance.methods.get(&value.name),
                &instance.origin,
                class.defaults.get(&value.name),
            ) {
                (Some(own), ..) => {
                    found.extend(value.scheme.overloaded.iter().copied().zip(types));
                    return Ok((*own, self.overloaded_at(*own, &found)));
                }
                (_, Origin::Shared(shared), _) => {
                    types
                        .iter_mut()
                        .zip(shared.iter())
                        .for_each(|(ty, shared)| *ty = ground(shared, &found));
                }
                (_, Origin::Partial(why), _) => return Err(Expr::unsupported(why.clone())),
                (_, _, Some(default)) => return Ok((*default, types)),
                (_, _, None) => {
                    let message = format!(
                        "No instance nor default method for class operation {}",
                        value.name
                    );
                    return Err(Expr::raise("NoMethodError", &message).at(instance.span));
                }
            }
        }
        let ty = types.first().and_then(Type::constructor).map_or("", spelling);
        // A type that we know nothing of may be a description of what is missing.
        if ty.contains(' ') {
            return Err(Expr::unsupported(ty));
        }
        Err(Expr::unsupported(format!("the instance of `{}` for `{ty}`", spelling(name))))
    }

    /// What the overloaded variables of `id` are, by `found`.
    pub(super) fn overloaded_at(&self, id: ValueId, found: &Substitution) -> Vec<Type> {
        self.values[id.0]
            .scheme
            .overloaded
            .iter()
            .map(|var| ground(&Type::var(*var), found))
            .collect()
    }

    /// A global that no name refers to.
    pub(super) fn add_global(&mut self, function: Function, mode: Mode) -> Global {
        let function = optimise::simplify(self, function, mode);
        self.globals.slots.push(Slot::Done(Some(function), mode, None));
        Global(self.globals.slots.len() - 1)
    }

    /// What to put in place of a call of `global`, if it is small and not the user's.
    pub(super) fn unfolding(&mut self, global: Global) -> Option<Arc<Unfolding>> {
        if matches!(&self.globals.slots[global.0], Slot::Waiting(key) if self.is_glue_or_library(key.value))
        {
            recurse(|| self.compile(global));
        }
        match &self.globals.slots[global.0] {
            Slot::Done(_, _, unfolding) => unfolding.clone(),
            _ => None,
        }
    }

    fn is_glue_or_library(&self, id: ValueId) -> bool {
        let value = &self.values[id.0];
        matches!(value.definition, Definition::Constructor(_) | Definition::Selector)
            || value.span.is_in_library()
    }

    fn compile(&mut self, global: Global) {
        let key = match std::mem::replace(&mut self.globals.slots[global.0], Slot::Busy) {
            Slot::Waiting(key) => key,
            other => return self.globals.slots[global.0] = other,
        };
        let body = self.definition(&key);
        let (name, span) = (self.values[key.value.0].name, self.values[key.value.0].span);
        let function =
            optimise::simplify(self, Function { name, span, params: Vec::new(), body }, key.mode);
        let unfolding =
            self.is_glue_or_library(key.value).then(|| Unfolding::of(&function, global)).flatten();
        self.globals.slots[global.0] = Slot::Done(Some(function), key.mode, unfolding);
    }

    fn definition(&mut self, Key { value: id, types, mode }: &Key) -> Expr {
        // A mistake in the library makes the value unsupported, and says what it is.
        self.check_value(*id).ok();
        let found = self.values[id.0]
            .scheme
            .overloaded
            .iter()
            .copied()
            .zip(types.iter().cloned())
            .collect();
        let typed = match self.values[id.0].definition.clone() {
            Definition::Checked(typed) => typed,
            Definition::Derived(instance) => Arc::new(self.derived_method(*id, instance)),
            Definition::Selector => Arc::new(self.selector(*id)),
            Definition::Constructor(_) => {
                let mut lowering = Lowering::new(self, found, *mode);
                return lowering.taking_dictionaries(types, |it| it.constructor_function(*id));
            }
            Definition::Primitive(name) if &*name == "compareIfAny" => {
                Arc::new(self.comparison(&types[0]))
            }
            Definition::Primitive(name) => {
                let mut lowering = Lowering::new(self, found, *mode);
                return lowering.taking_dictionaries(types, |_| primitive(name, types));
            }
            Definition::Unsupported(why) => {
                return Expr::unsupported(why).at(self.values[id.0].span);
            }
            Definition::Method | Definition::Unchecked(_) => {
                unreachable!("it has been resolved or checked")
            }
        };
        Lowering::new(self, found, *mode).taking_dictionaries(types, |it| it.expr(&typed))
    }

    /// `Just compare` at `ty`, or `Nothing` if it has no order.
    fn comparison(&self, ty: &Type) -> typed::Expr {
        let value = |name, types: &[Type]| typed::value(self.base_value(name), types);
        if ty.foreign_part().is_none() && !self.holds(&Constraint::new("Ord", ty.clone())) {
            return value("Nothing", &[]);
        }
        let compare = match ty.foreign_part() {
            Some(_) => typed::Kind::Unsupported(UNORDERED.into()).glue(),
            None => value("compare", std::slice::from_ref(ty)),
        };
        typed::apply(value("Just", &[]), [compare])
    }

    /// The globals that have been asked for since the last time, and all that they reach, in the order of
    /// their numbers.
    pub(crate) fn take_new_globals(&mut self) -> Vec<Function> {
        let first = self.globals.taken;
        while self.globals.taken < self.globals.slots.len() {
            self.compile(Global(self.globals.taken));
            self.globals.taken += 1;
        }
        let take = |slot: &mut Slot| match slot {
            Slot::Done(function, mode, _) => Some((function.take()?, *mode)),
            _ => None,
        };
        let mut new: Vec<_> = self.globals.slots[first..].iter_mut().filter_map(take).collect();
        optimise::make_strict(&mut new, first, &mut self.globals.leads);
        new.into_iter().map(|it| it.0).collect()
    }
}

/// `ty`, in which a variable that `found` lacks does not matter.
pub(super) fn ground(ty: &Type, found: &[(super::TyVar, Type)]) -> Type {
    ty.replace(&mut |var| {
        let known = found.iter().rfind(|it| it.0 == var).map(|it| it.1.clone());
        Some(known.unwrap_or_else(|| Type::named("?an undecided type")))
    })
}

/// The primitive `name`. One depends on the `types` that it is overloaded on.
fn primitive(name: Name, types: &[Type]) -> Expr {
    let [first, second, value] = ["first", "second", "value"].map(Name::new);
    match (name.as_str(), types) {
        ("seq", _) => {
            let body = ir::Kind::Let(value, Box::new([Expr::var(first), Expr::var(second)]));
            return Expr::glue(vec![first, second], body.into());
        }
        ("typeName", [ty]) => return Expr::glue(vec![value], Expr::string(&unique_name(ty))),
        _ => {}
    }
    match primitives::named(&name) {
        Some(Function { params, body, .. }) => Expr::glue(params, body),
        None => Expr::unsupported(format!("the primitive `{name}`")),
    }
}

/// A text that no other type without variables has.
fn unique_name(ty: &Type) -> String {
    let head = ty.constructor().map_or("", |name| name.as_str()).to_owned();
    ty.args().iter().fold(head, |text, arg| format!("{text} ({})", unique_name(arg)))
}
