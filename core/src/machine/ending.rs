//! What an analysis can ask about the present path.

use super::Machine;
use super::code::halt;
use super::word::Word;
use crate::outcome::Outcome;
use crate::path::{Example, Path};
use crate::watch::Stop;

/// What a node of a path counts for, from being taken out of the heap to being given a value.
const EFFORT_PER_NODE: u64 = 64;

impl<'t> Machine<'t> {
    /// How each run of the present path has ended, with [`Term::Any`] for values.
    /// This is far cheaper than [`path`](Self::path).
    #[inline]
    pub fn endings(&self) -> impl Iterator<Item = &'t Outcome> {
        self.stage_endings().map(|(outcome, _)| outcome)
    }

    /// Whether every run of the present path has ended by itself.
    #[inline]
    pub fn is_whole(&self) -> bool {
        matches!(self.ending, Some((halt::RETURNS, _))) && self.code.stages.len() == 1
            || self
                .endings()
                .all(|it| !matches!(it, Outcome::Exhausted(_) | Outcome::Unsupported(_)))
    }

    /// The Boolean that run number `run` of the present path has returned, if it has.
    pub fn returned_boolean(&self, run: usize) -> Option<bool> {
        let (outcome, value) = self.stage_endings().nth(run)?;
        self.heap.deref(value).as_boolean().filter(|_| matches!(outcome, Outcome::Returns(_)))
    }

    /// Whether the present path has gone through a `choose` or an `unknown` effect.
    pub fn has_choices(&self) -> bool {
        self.state.log != Word::END
    }

    /// Whether two runs of the present path have evidently returned or thrown the same value.
    pub fn runs_agree(&mut self, a: usize, b: usize) -> bool {
        let ending = |run| self.stage_endings().nth(run).filter(|(it, _)| it.value().is_some());
        let Some(((a, x), (b, y))) = ending(a).zip(ending(b)) else { return false };
        a == b && self.are_identical(x, y) && !self.is_opaque(x)
    }

    /// The path of the running thread so far, or of the one that has just ended. It fails if a value
    /// is too large to take out.
    pub fn path(&mut self) -> Result<Path, Stop> {
        let mut path = self.extract().ok_or(Stop::Memory)?;
        let values = path.args.iter().chain(path.outcomes.iter().filter_map(Outcome::value));
        self.exert(values.map(crate::Term::size).sum::<u64>() * EFFORT_PER_NODE);
        if self.task.enumerates && !self.running {
            path.constraints
                .fix_enumerated(&path.args, &mut self.solver)
                .map_err(|_| Stop::Solver)?;
        }
        Ok(path)
    }

    /// The smallest values that take `path`, or `None` if there are none. It fails if the solver
    /// gives up. While a thread is running, its example is only a sample, and is merely small.
    pub fn example(&mut self, path: &Path) -> Result<Option<Example>, Stop> {
        self.solver.hurried = self.running;
        let example = self.timed(false, |this| path.example(&mut this.solver));
        self.solver.hurried = false;
        example.map_err(|stop| self.watch().poll().err().unwrap_or(stop))
    }

    #[inline]
    pub(super) fn stage_endings(&self) -> impl Iterator<Item = (&'t Outcome, Word)> {
        let (code, heap) = (self.code, &self.heap);
        let (stage, last) = (self.stage(), self.ending);
        (0..stage + usize::from(last.is_some())).map(move |run| {
            let (halt, value) = last.filter(|_| run == stage).unwrap_or_else(|| {
                let [halt, value] = heap.array(code.stages[run].ending as usize);
                (halt.value() as u32, value)
            });
            (&code.halts[halt as usize], value)
        })
    }
}
