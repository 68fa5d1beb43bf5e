//! Environments for interpreters.

use std::cell::OnceCell;
use std::hash::Hash;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::name::Name;
use crate::stack::recurse;

/// A persistent map from names, or other keys, to values. Cloning and extending take constant time, and a lookup
/// takes amortised time in the logarithm of the distance to the binding.
pub struct Env<V, K = Name>(Option<Rc<Binding<V, K>>>);

struct Binding<V, K> {
    name: K,
    value: Option<V>,
    outer: Env<V, K>,
    /// How many bindings are outside this one.
    depth: usize,
    index: OnceCell<Box<Index<V, K>>>,
}

/// A lookup that has passed this many bindings goes on through an [`Index`] at each multiple of it.
const STRIDE: usize = 32;

/// The bindings just outside one, by name. As in a Fenwick tree, it covers as many as the largest
/// power of two that divides that one's depth, so the last of them has an index of its own.
struct Index<V, K> {
    latest: FxHashMap<K, Rc<Binding<V, K>>>,
    last: Env<V, K>,
}

impl<V> Env<V> {
    /// The empty environment.
    pub fn new() -> Env<V> {
        Env(None)
    }
}

impl<V, K: Copy + Eq + Hash> Env<V, K> {
    /// This environment with `name` bound to `value`, hiding any earlier binding.
    pub fn bind(&self, name: impl Into<K>, value: V) -> Env<V, K> {
        let depth = self.0.as_ref().map_or(0, |outer| outer.depth + 1);
        let (name, value, outer) = (name.into(), Some(value), self.clone());
        Env(Some(Rc::new(Binding { name, value, outer, depth, index: OnceCell::new() })))
    }

    /// This environment with each name bound to the value at its position.
    pub fn bind_all<N: Into<K>>(
        &self,
        names: impl IntoIterator<Item = N>,
        values: &[V],
    ) -> Env<V, K>
    where
        V: Clone,
    {
        let pairs = names.into_iter().zip(values);
        pairs.fold(self.clone(), |env, (name, value)| env.bind(name, value.clone()))
    }

    /// The latest binding of `name`.
    pub fn get(&self, name: impl Into<K>) -> Option<&V> {
        let name = name.into();
        let mut binding = self.0.as_deref()?;
        let start = binding.depth;
        while binding.name != name {
            let far = start - binding.depth >= STRIDE && binding.depth.is_multiple_of(STRIDE);
            binding = if far { binding.skip(name)? } else { binding.outer.0.as_deref()? };
        }
        binding.value.as_ref()
    }

    /// The name of each binding, latest first, hidden ones too.
    pub fn names(&self) -> impl Iterator<Item = &K> {
        std::iter::successors(self.0.as_deref(), |it| it.outer.0.as_deref()).map(|it| &it.name)
    }
}

impl<V, K: Copy + Eq + Hash> Binding<V, K> {
    /// The binding of `name` among those that this one's index covers, or else the last of them.
    #[cold]
    fn skip(&self, name: K) -> Option<&Binding<V, K>> {
        let index = self.index.get_or_init(|| {
            let outer = std::iter::successors(self.outer.0.as_ref(), |it| it.outer.0.as_ref());
            let (mut latest, mut last) = (FxHashMap::default(), None);
            for binding in outer.take(self.depth & self.depth.wrapping_neg()) {
                latest.entry(binding.name).or_insert_with(|| binding.clone());
                last = Some(binding);
            }
            Box::new(Index { latest, last: Env(last.cloned()) })
        });
        index.latest.get(&name).or(index.last.0.as_ref()).map(|binding| &**binding)
    }
}

impl<V, K> Default for Env<V, K> {
    fn default() -> Env<V, K> {
        Env(None)
    }
}

impl<V, K> Clone for Env<V, K> {
    fn clone(&self) -> Env<V, K> {
        Env(self.0.clone())
    }
}

/// A value may be a closure over another environment, so chains run through both fields.
impl<V, K> Drop for Binding<V, K> {
    fn drop(&mut self) {
        recurse(|| drop((self.index.take(), self.value.take(), self.outer.0.take())));
    }
}

#[cfg(test)]
mod tests {
    use super::Env;

    #[test]
    fn the_latest_binding_is_found_at_any_distance() {
        let name = |n: usize| format!("x{}", n % 150);
        let mut env = Env::new();
        for n in 0..600 {
            env = env.bind(&name(n), n);
            for bound in n.saturating_sub(149)..=n {
                assert_eq!(env.get(&name(bound)), Some(&bound));
            }
            assert_eq!(env.get("unbound"), None);
        }
    }
}
