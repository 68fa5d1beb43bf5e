//! Searches in which each path is looked at by itself.

use forkwise_core::internal::machine::{Machine, Task};

use super::{Analysis, Divisible, Setback, search_together};
use crate::options::Options;
use crate::report::{Error, Summary};

/// Gives `found`, on this thread, each result that `look` makes of a path on any thread.
pub(crate) fn search_each<T: Send>(
    task: Task,
    options: &Options,
    look: impl Fn(&mut Machine<'_>) -> Result<Option<T>, Setback> + Sync,
    found: impl FnMut(T),
) -> Result<Summary, Error> {
    let mut each = Each { look: &look, found, needs_order: true };
    search_together(task, options, options.take, &mut each)
}

/// As [`search_each`], where the results are put in an order of their own afterwards.
pub(crate) fn search_unordered<T: Send>(
    task: Task,
    options: &Options,
    look: impl Fn(&mut Machine<'_>) -> Result<Option<T>, Setback> + Sync,
    found: impl FnMut(T),
) -> Result<Summary, Error> {
    let mut each = Each { look: &look, found, needs_order: false };
    search_together(task, options, options.take, &mut each)
}

/// Counts the paths that end by themselves.
pub(crate) fn count_whole(task: Task, options: &Options) -> Result<Summary, Error> {
    search_together(task, options, options.take, &mut Count)
}

struct Each<'a, L, F> {
    look: &'a L,
    found: F,
    needs_order: bool,
}

impl<T, L, F> Analysis for Each<'_, L, F>
where
    L: Fn(&mut Machine<'_>) -> Result<Option<T>, Setback>,
    F: FnMut(T),
{
    fn path(&mut self, machine: &mut Machine<'_>) -> Result<bool, Setback> {
        Ok((self.look)(machine)?.map(&mut self.found).is_some())
    }
}

impl<'a, T: Send, L, F> Divisible for Each<'a, L, F>
where
    L: Fn(&mut Machine<'_>) -> Result<Option<T>, Setback> + Sync,
    F: FnMut(T),
{
    type Helper = Gather<'a, L, T>;

    fn helper(&self) -> Self::Helper {
        Gather { look: self.look, found: Vec::new() }
    }

    fn absorb(&mut self, helper: Self::Helper, results: u64, most: u64) -> u64 {
        helper.found.into_iter().zip(0..most).for_each(|(result, _)| (self.found)(result));
        results.min(most)
    }

    fn needs_order(&self) -> bool {
        self.needs_order
    }
}

struct Gather<'a, L, T> {
    look: &'a L,
    found: Vec<T>,
}

impl<T, L: Fn(&mut Machine<'_>) -> Result<Option<T>, Setback>> Analysis for Gather<'_, L, T> {
    fn path(&mut self, machine: &mut Machine<'_>) -> Result<bool, Setback> {
        Ok((self.look)(machine)?.map(|result| self.found.push(result)).is_some())
    }
}

struct Count;

impl Analysis for Count {
    fn path(&mut self, machine: &mut Machine<'_>) -> Result<bool, Setback> {
        Ok(machine.is_whole())
    }

    fn only_counts(&self) -> bool {
        true
    }
}

impl Divisible for Count {
    type Helper = Count;

    fn helper(&self) -> Count {
        Count
    }

    fn absorb(&mut self, _: Count, results: u64, most: u64) -> u64 {
        results.min(most)
    }

    fn needs_order(&self) -> bool {
        false
    }
}
