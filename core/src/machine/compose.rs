//! Calls that take a [`Summary`] in place of the function's body.
//!
//! The machine only makes and applies summaries. Which calls have them, and when they are made, is
//! for a [`Summariser`] to decide.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use smallvec::SmallVec;

use super::code::{Pc, PointId, halt};
use super::heap::fixed;
use super::sorts::ANY;
use super::state::State;
use super::summary::{Ending, Part, PartId, Summary};
use super::task::Task;
use super::word::{Word, kind};
use super::{Break, Machine};
use crate::arith::{Claim, Entry, Operand};
use crate::stack::recurse;

/// A call of a pure function, with all that its paths depend on besides its arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Call {
    /// A number for the function, within its task.
    pub function: u32,
    /// What is left of the budget, or `u64::MAX` if there is none.
    pub budget: u64,
    /// How many more calls may nest, or `u32::MAX`.
    pub depth: u32,
    /// The run of the task that the function belongs to.
    stage: usize,
}

/// Every path of a [`Call`].
#[derive(Debug)]
pub struct Summaries {
    paths: Vec<Summary>,
    /// The calls and loop turns of the longest.
    longest: u64,
}

impl Summaries {
    /// Each path that a machine [of the call](Machine::of_call) gave. Threads take them in this order.
    pub fn new(paths: Vec<Summary>) -> Summaries {
        Summaries { longest: paths.iter().map(|path| path.steps).max().unwrap_or(0), paths }
    }

    /// The paths.
    pub fn paths(&self) -> &[Summary] {
        &self.paths
    }
}

/// Gives a machine its summaries.
pub trait Summariser: Sync {
    /// Those of `call`, or `None` to have its body run. A machine asks again for each one that it
    /// takes, and must get the same answer.
    fn summaries(&self, call: Call) -> Option<Arc<Summaries>>;
}

/// How many parts of a pattern are looked at before a thread forks to try it in full.
const GLANCE: u32 = 64;

/// What a summary's parts and variables have been found to stand for in the running thread.
struct Instance<'s> {
    summary: &'s Summary,
    parts: SmallVec<[Option<Word>; 32]>,
    symbols: SmallVec<[Option<Word>; 8]>,
}

impl<'t> Machine<'t> {
    /// A machine whose paths are those of `call` on fresh unknowns of any sort.
    pub fn of_call(task: &'t Task, call: Call) -> Machine<'t> {
        let (code, mut heap) = (&task.code, task.code.heap.clone());
        heap.set(fixed::STAGE, Word::number(call.stage as u32));
        let saved = &code.points[call.function as usize].saved;
        let params: Vec<_> = saved.iter().map(|_| heap.single(kind::VAR, Word::FREE)).collect();
        let mut frame = heap.record([Word::number(code.finish), Word::END]);
        frame = heap.record([Word::number(code.level), frame, Word::number(call.depth)]);
        let start = [Word::number(call.function), frame].into_iter().chain(params.iter().copied());
        let frame = heap.object(kind::RECORD, start);
        let state = State { frame, budget: call.budget, ..State::start(&code.stages[call.stage]) };
        Machine { call: Some((params, call.budget)), ..Machine::starting(task, heap, state) }
    }

    /// Asks `summariser` about each call of a pure function on unknowns, if the task is
    /// [composing](Task::composing).
    pub fn with_summariser(self, summariser: &'t dyn Summariser) -> Machine<'t> {
        Machine { summariser: Some(summariser), ..self }
    }

    /// The `Compose` instruction. A fork's answer `2n + 1` takes summary number `n`, and `2n + 2`
    /// takes that one or a later one.
    pub(super) fn compose(&mut self, cost: u32, point: PointId, body: Pc) -> Result<Pc, Break> {
        if self.is_pause_due() {
            return Err(self.pause(point));
        }
        let answer = std::mem::take(&mut self.state.answer);
        let saved = &self.points[point as usize].saved;
        let args: SmallVec<[_; 8]> = saved.iter().map(|slot| self.slot(*slot)).collect();
        let worthwhile = answer != 0 || self.is_worth_composing(&args);
        let Some(summaries) = worthwhile.then(|| self.summaries(point)).flatten() else {
            return self.run_body(cost, body);
        };
        let paths = summaries.paths();
        let mut index = answer.saturating_sub(1) as usize / 2;
        if answer == 0 {
            index = self.candidate(paths, 0, &args).ok_or(Break::Fail)?;
        }
        if answer.is_multiple_of(2)
            && let Some(next) = self.candidate(paths, index + 1, &args)
        {
            return Err(self.fork(point, [2 * index as u32 + 1, 2 * next as u32 + 2]));
        }
        let summary = &paths[index];
        let mut instance = self.instantiate(summary, &args)?;
        summary.uses.fetch_add(1, Ordering::Relaxed);
        match summary.ending {
            Ending::Open => self.run_body(cost, body),
            Ending::Cut(halt) => {
                self.pay_for(summary);
                Err(Break::halt(halt))
            }
            Ending::Returns(part) => {
                self.pay_for(summary);
                let value = self.build(&mut instance, part);
                Ok(self.pop_frame(value))
            }
            Ending::Throws(part, halt) => {
                self.pay_for(summary);
                let error = self.build(&mut instance, part);
                self.throw(error, halt)
            }
        }
    }

    /// Known arguments have one path, and a run's first call is made only once.
    fn is_worth_composing(&mut self, args: &[Word]) -> bool {
        self.steps_of_run() > 0
            && !args.iter().all(|arg| self.heap.deref(*arg).is_ground())
            && !args.iter().any(|arg| self.is_opaque(*arg))
    }

    /// Those of the present call, unless the limit on steps could cut one of them short.
    fn summaries(&mut self, function: PointId) -> Option<Arc<Summaries>> {
        let bounds = &self.task.bounds;
        let budget = bounds.budget().map_or(u64::MAX, |_| self.state.budget);
        let depth = bounds.depth().map_or(u32::MAX, |_| self.levels_left());
        let call = Call { function, budget, depth, stage: self.stage() };
        self.summariser?.summaries(call).filter(|it| it.longest < self.steps_left())
    }

    /// Those of the running thread's present run, the slice under way included.
    #[inline]
    pub(super) fn steps_of_run(&self) -> u64 {
        self.state.steps + self.granted - self.fuel
    }

    fn steps_left(&self) -> u64 {
        self.step_limit - self.steps_of_run()
    }

    fn run_body(&mut self, cost: u32, body: Pc) -> Result<Pc, Break> {
        self.fuel -= 1;
        self.charge(cost).map(|()| body)
    }

    /// The path makes all the calls of `summary`, though the machine takes only one step.
    fn pay_for(&mut self, summary: &Summary) {
        self.state.budget -= summary.cost;
        self.state.steps += summary.steps - 1;
        self.fuel -= 1;
        let excess = self.fuel.saturating_sub(self.steps_left());
        (self.fuel, self.granted) = (self.fuel - excess, self.granted - excess);
    }

    /// The first of `paths`, from number `from` on, that `args` may take as far as shapes tell.
    fn candidate(&mut self, paths: &[Summary], from: usize, args: &[Word]) -> Option<usize> {
        let found = (from..paths.len()).find(|index| {
            let (summary, mut looks) = (&paths[*index], GLANCE);
            let mut pairs = summary.args.iter().zip(args);
            pairs.all(|(part, arg)| self.may_fit(summary, *part, *arg, &mut looks))
        });
        self.exert(4 * (found.unwrap_or(paths.len()) - from) as u64);
        found
    }

    fn may_fit(&self, summary: &Summary, part: PartId, value: Word, looks: &mut u32) -> bool {
        let value = self.heap.deref(value);
        if value.is_var() {
            return self.may_be_of(summary, part, self.heap.sort_of(value), looks);
        }
        let Some(left) = looks.checked_sub(1) else { return true };
        *looks = left;
        match &summary.parts[part as usize] {
            Part::Known(known) if known.is_small() => {
                *known == value || value.kind() == kind::SYMBOL
            }
            Part::Known(known) => known.head() == value.head(),
            Part::Big(_) | Part::Symbol(_) => value.is_integer(),
            Part::Data(head, fields) => {
                let fields = summary.lists[fields.clone()].iter();
                *head == value.head()
                    && fields
                        .zip(self.heap.fields(value))
                        .all(|(part, field)| self.may_fit(summary, *part, *field, looks))
            }
            Part::Free(tables) => {
                !summary.lists[tables.clone()].iter().any(|it| self.code.lists_shape_of(*it, value))
            }
        }
    }

    /// Summaries are made without sorts, so many are for values that a typed unknown cannot have.
    fn may_be_of(&self, summary: &Summary, part: PartId, sort: u32, looks: &mut u32) -> bool {
        let Some(left) = looks.checked_sub(1).filter(|_| sort != ANY) else { return true };
        *looks = left;
        let sorts = &self.code.sorts;
        match &summary.parts[part as usize] {
            Part::Known(known) if known.is_data() => sorts.variant(sort, known.head()).is_some(),
            Part::Known(_) | Part::Big(_) | Part::Symbol(_) => sorts.width(sort).is_some(),
            Part::Data(head, fields) => sorts.variant(sort, *head).is_some_and(|variant| {
                let mut fields = summary.lists[fields.clone()].iter().zip(&variant.fields);
                fields.all(|(part, sort)| self.may_be_of(summary, *part, *sort, looks))
            }),
            Part::Free(tables) => {
                let tables = &summary.lists[tables.clone()];
                let is_left = |shape| !tables.iter().any(|it| self.code.lists_shape_of(*it, shape));
                sorts.variants(sort).iter().any(|variant| is_left(Word::atom(variant.head)))
                    || sorts.width(sort).is_some() && is_left(Word::number(0))
            }
        }
    }

    /// Narrows the thread to where `args` take the path of `summary`, or fails if they cannot.
    fn instantiate<'s>(
        &mut self,
        summary: &'s Summary,
        args: &[Word],
    ) -> Result<Instance<'s>, Break> {
        self.exert(4 * summary.size() as u64);
        let parts = SmallVec::from_elem(None, summary.parts.len());
        let symbols = SmallVec::from_elem(None, summary.condition.len());
        let mut instance = Instance { summary, parts, symbols };
        for (part, arg) in summary.args.iter().zip(args) {
            self.fit(&mut instance, *part, *arg)?;
        }
        let possible = self.meet_condition(&mut instance);
        self.settle(possible.is_ok())?;
        for (a, b) in &summary.apart {
            let (a, b) = (self.build(&mut instance, *a), self.build(&mut instance, *b));
            let possible = self.keep_apart(a, b);
            self.settle(possible)?;
        }
        Ok(instance)
    }

    fn fit(&mut self, instance: &mut Instance<'_>, part: PartId, value: Word) -> Result<(), Break> {
        let summary = instance.summary;
        let value = match &summary.parts[part as usize] {
            _ if let Some(earlier) = instance.parts[part as usize] => {
                return self.unify(earlier, value);
            }
            Part::Known(_) | Part::Big(_) => {
                let known = self.build(instance, part);
                return self.unify(known, value);
            }
            Part::Symbol(var) => *instance.symbols[var.0 as usize].insert(self.as_integer(value)?),
            Part::Free(tables) => {
                summary.lists[tables.clone()]
                    .iter()
                    .try_for_each(|it| self.keep_outside(value, *it))?;
                value
            }
            Part::Data(head, fields) => {
                let data = self.as_data(value, *head)?;
                for (field, address) in summary.lists[fields.clone()].iter().zip(data.address()..) {
                    recurse(|| self.fit(instance, *field, self.heap.get(address)))?;
                }
                data
            }
        };
        instance.parts[part as usize] = Some(value);
        Ok(())
    }

    /// Adds the summary's arithmetic to the thread's. `settle` must follow, and asks about it all.
    fn meet_condition(&mut self, instance: &mut Instance<'_>) -> Result<(), Break> {
        let mut next = 0;
        for entry in &instance.summary.condition {
            let mut pair = |a: &Operand, b: &Operand| {
                [a, b].map(|operand| match operand {
                    Operand::Known(n) => self.heap.int(n),
                    Operand::Var(var) => {
                        instance.symbols[var.0 as usize].expect("it comes earlier")
                    }
                })
            };
            match entry {
                Entry::Assume(Claim::Compare(relation, a, b)) => {
                    let [a, b] = pair(a, b);
                    self.require(*relation, a, b)?;
                }
                Entry::Assume(Claim::AnyDiffers(pairs)) => {
                    let pairs: Vec<_> = pairs.iter().map(|(a, b)| pair(a, b).into()).collect();
                    self.claim_any_differs(&pairs);
                }
                Entry::Define(op, width, a, b) => {
                    let [a, b] = pair(a, b);
                    // The claims so far rule out a zero divisor only if they can be met.
                    if op.undefined_when().is_some() {
                        self.settle(true)?;
                    }
                    let result = self.operate(*op, *width, a, b).inspect_err(|why| {
                        if *why == Break::halt(halt::MEMORY) {
                            self.leave_out(crate::Stop::Memory);
                        }
                    })?;
                    if let Some(arg) = instance.symbols[next].replace(result) {
                        self.unify(arg, result)?;
                    }
                }
                Entry::Unknown(_) => {}
            }
            next += usize::from(!matches!(entry, Entry::Assume(_)));
        }
        Ok(())
    }

    /// The value that `part` stands for, once the arguments have been fitted.
    fn build(&mut self, instance: &mut Instance<'_>, part: PartId) -> Word {
        let summary = instance.summary;
        let value = match &summary.parts[part as usize] {
            _ if let Some(value) = instance.parts[part as usize] => value,
            Part::Known(known) => *known,
            Part::Big(n) => self.heap.int(n),
            Part::Symbol(var) => {
                instance.symbols[var.0 as usize].expect("the condition defines it")
            }
            Part::Data(head, fields) => {
                let fields = summary.lists[fields.clone()].iter();
                let fields: SmallVec<[_; 4]> =
                    fields.map(|field| recurse(|| self.build(instance, *field))).collect();
                self.heap.data(*head, fields)
            }
            Part::Free(_) => unreachable!("every free unknown is a part of the arguments"),
        };
        instance.parts[part as usize] = Some(value);
        value
    }
}
