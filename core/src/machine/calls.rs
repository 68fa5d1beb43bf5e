//! Calls of closures, perhaps with too few or too many arguments, and of unknown functions.

use smallvec::SmallVec;

use super::code::{List, Mode, Pc, PointId, Slot, TAIL, halt, slot};
use super::sorts::ANY;
use super::word::{Head, Word, kind};
use super::{Break, Machine};
use crate::table::names;

/// The arguments, and then the wanted result in a mode that has one.
type Args = SmallVec<[Word; 8]>;

/// The most arguments of a call that takes the short way.
const FEW: usize = 4;

impl Machine<'_> {
    #[inline(never)]
    pub(super) fn apply(
        &mut self,
        function: Slot,
        args: List,
        mode: Mode,
        back: PointId,
    ) -> Result<Pc, Break> {
        if back != TAIL {
            self.state.frame = self.frame(back);
        }
        let (args, closure) = (self.code.list(args), self.value(function));
        if closure.kind() == kind::CLOSURE
            && let number = self.heap.get(closure.address())
            && number.is_small()
            && let callee = &self.code.functions[number.value() as usize]
            && callee.arity == args.len()
            && callee.arity <= FEW
            && !mode.wants()
        {
            // The arguments may be in the callee's own slots.
            let mut values = [Word::END; FEW];
            values.iter_mut().zip(args).for_each(|(value, arg)| *value = self.slot(*arg));
            (callee.first..).zip(&values[..args.len()]).for_each(|(slot, it)| self.put(slot, *it));
            self.put(slot::CALLEE, closure);
            return Ok(callee.entries[mode as usize]);
        }
        let args = args.iter().map(|arg| self.slot(*arg)).collect();
        self.call(self.slot(function), args, mode)
    }

    pub(super) fn apply_surplus(&mut self, mode: Mode) -> Result<Pc, Break> {
        let args = self.heap.fields(self.slot(slot::SURPLUS)).into();
        self.call(self.slot(slot::CALLEE), args, mode)
    }

    /// Counts one more call under way. The count is in a frame, so a return or a throw undoes it.
    pub(super) fn descend(&mut self) -> Result<(), Break> {
        let left = self.levels_left().checked_sub(1).ok_or(Break::halt(halt::DEPTH))?;
        let words = [Word::number(self.code.level), self.state.frame, Word::number(left)];
        self.state.frame = self.heap.object(kind::RECORD, words);
        Ok(())
    }

    /// How many more calls may nest, where the depth is bounded.
    pub(super) fn levels_left(&mut self) -> u32 {
        let mut frame = self.state.frame;
        while frame != Word::END {
            self.exert(1);
            match *self.heap.fields(frame) {
                [point, _, left] if point == Word::number(self.code.level) => {
                    return left.value() as u32;
                }
                _ => frame = self.heap.get(frame.address() + 1),
            }
        }
        self.code.stages[self.stage()].levels.try_into().unwrap_or(u32::MAX)
    }

    /// Whether `value` is an unknown function, or the table that one became.
    pub(super) fn is_table(&self, value: Word) -> bool {
        matches!(value.head(), Head::ENTRY | Head::OTHERWISE)
            || value.is_var()
                && self.code.sorts.variant(self.heap.sort_of(value), Head::ENTRY).is_some()
    }

    fn look_up(&mut self, table: Word, mut args: Args, mode: Mode) -> Result<Pc, Break> {
        let wanted = mode.wants().then(|| args.pop()).flatten();
        let head = self.heap.head(names::ARGUMENTS.into(), args.len());
        let arguments = self.heap.data(head, args);
        if self.is_opaque(arguments) {
            return Err(Break::halt(halt::OPAQUE_ARGUMENT));
        }
        self.put(slot::CALLEE, table);
        self.put(slot::SURPLUS, arguments);
        self.put(slot::WANTED, wanted.unwrap_or(Word::END));
        Ok(self.code.look_up[usize::from(mode.wants())])
    }

    pub(super) fn add_entry(&mut self) -> Result<(), Break> {
        let table = self.value(slot::CALLEE);
        if table.is_var()
            && let Some(entry) = self.code.sorts.variant(self.heap.sort_of(table), Head::ENTRY)
        {
            if self.any_leaf(self.slot(slot::SURPLUS), |leaf| leaf == table) {
                return Err(Break::halt(halt::OPAQUE_ARGUMENT));
            }
            let mut fresh = |sort| self.heap.single(kind::VAR, Word::new(kind::UNBOUND, sort, 0));
            let (result, rest) = (fresh(entry.fields[1]), fresh(entry.fields[2]));
            let entry = self.heap.data(Head::ENTRY, [self.slot(slot::SURPLUS), result, rest]);
            self.bind_within_sort(table, entry);
        }
        self.settle(true)
    }

    fn call(&mut self, callee: Word, mut args: Args, mut mode: Mode) -> Result<Pc, Break> {
        let mut closure = self.heap.deref(callee);
        if closure.is_var() && self.is_early() {
            let args = self.heap.object(kind::RECORD, args);
            self.put(slot::SURPLUS, args);
            return Err(self.wait(self.code.surplus[mode as usize], closure));
        } else if closure.is_var() && self.heap.get(closure.address()).field() == ANY {
            return Err(Break::halt(halt::UNKNOWN_FUNCTION));
        } else if self.is_table(closure) {
            return self.look_up(closure, args, mode);
        } else if closure.kind() != kind::CLOSURE {
            return Err(self.stuck_on(callee));
        }
        if let [Word::END, whole, given @ ..] = self.heap.fields(closure) {
            args.insert_from_slice(0, given);
            closure = *whole;
        }
        let function = &self.code.functions[self.heap.get(closure.address()).value() as usize];
        let wanted = mode.wants().then(|| args.pop()).flatten();
        if args.len() != function.arity && !function.curried {
            return Err(Break::halt(halt::STUCK));
        } else if args.len() < function.arity {
            let partial =
                self.heap.object(kind::CLOSURE, [Word::END, closure].into_iter().chain(args));
            wanted.map_or(Ok(()), |wanted| self.unify(wanted, partial))?;
            return Ok(self.pop_frame(partial));
        } else if args.len() > function.arity {
            let surplus =
                self.heap.object(kind::RECORD, args.drain(function.arity..).chain(wanted));
            self.put(slot::SURPLUS, surplus);
            self.state.frame = self.frame(self.code.surplus[mode as usize]);
            mode = if mode == Mode::Plain { mode } else { Mode::Returns };
        }
        self.slots[function.first as usize..][..args.len()].copy_from_slice(&args);
        self.put(slot::CALLEE, closure);
        self.put(slot::WANTED, wanted.unwrap_or(Word::END));
        Ok(function.entries[mode as usize])
    }
}
