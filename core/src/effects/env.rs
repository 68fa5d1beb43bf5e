//! Environments for interpreters.

use std::rc::Rc;

use crate::name::Name;
use crate::stack::recurse;

/// A persistent map from names to values. Cloning and extending take constant time, and a lookup
/// takes time in the distance to the binding.
pub struct Env<V>(Option<Rc<Binding<V>>>);

struct Binding<V> {
    name: Name,
    value: Option<V>,
    outer: Env<V>,
}

impl<V> Env<V> {
    /// The empty environment.
    pub fn new() -> Env<V> {
        Env(None)
    }

    /// This environment with `name` bound to `value`, hiding any earlier binding.
    pub fn bind(&self, name: impl Into<Name>, value: V) -> Env<V> {
        Env(Some(Rc::new(Binding { name: name.into(), value: Some(value), outer: self.clone() })))
    }

    /// This environment with each name bound to the value at its position.
    pub fn bind_all<N: Into<Name>>(
        &self,
        names: impl IntoIterator<Item = N>,
        values: &[V],
    ) -> Env<V>
    where
        V: Clone,
    {
        let pairs = names.into_iter().zip(values);
        pairs.fold(self.clone(), |env, (name, value)| env.bind(name, value.clone()))
    }

    /// The latest binding of `name`.
    pub fn get(&self, name: impl Into<Name>) -> Option<&V> {
        let name = name.into();
        std::iter::successors(self.0.as_deref(), |binding| binding.outer.0.as_deref())
            .find(|binding| binding.name == name)
            .and_then(|binding| binding.value.as_ref())
    }
}

impl<V> Default for Env<V> {
    fn default() -> Env<V> {
        Env::new()
    }
}

impl<V> Clone for Env<V> {
    fn clone(&self) -> Env<V> {
        Env(self.0.clone())
    }
}

/// A value may be a closure over another environment, so chains run through both fields.
impl<V> Drop for Binding<V> {
    fn drop(&mut self) {
        recurse(|| drop((self.value.take(), self.outer.0.take())));
    }
}
