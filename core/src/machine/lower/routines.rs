//! Code that comes from no tree.

use super::assembler::{Assembler, Flow};
use crate::diagnostic::Diagnostic;
use crate::machine::code::{Case, FAIL, Instr, Mode, Point, slot};
use crate::machine::distance::Bearing;
use crate::machine::word::Head;
use crate::source::Span;

/// Adds the routines that calls of closures may lead to.
pub(super) fn add_shared(asm: &mut Assembler) -> Result<(), Diagnostic> {
    for mode in Mode::ALL {
        let pc = asm.here();
        asm.code.surplus[mode as usize] = asm.code.points.len() as u32;
        asm.code.points.push(Point::new(pc, &[slot::SURPLUS], slot::CALLEE, Bearing::UNKNOWN));
        asm.emit(Instr::ApplySurplus { mode }, Flow::default().goes([]));
    }
    let (pc, value) = (asm.here(), slot::CALLEE);
    asm.code.level = asm.code.points.len() as u32;
    let bearing = Bearing { target: Bearing::NEVER, exit: 0 };
    asm.code.points.push(Point::new(pc, &[], value, bearing));
    asm.emit(Instr::Return { value }, Flow::default().goes([]));
    let pc = asm.here();
    asm.code.finish = asm.point(pc, value);
    asm.emit(Instr::Finish { value }, Flow::default().goes([]));
    let pc = asm.here();
    asm.code.agenda.fill = asm.code.points.len() as u32;
    asm.code.points.push(Point::new(pc, &[slot::WANTED], value, Bearing::UNKNOWN));
    asm.emit(Instr::Unify { a: value, b: slot::WANTED }, Flow::default());
    asm.emit(Instr::Return { value }, Flow::default().goes([]));
    look_up(asm, false);
    look_up(asm, true);
    asm.end_function(Span::default())
}

/// Searches the table in [`slot::CALLEE`] for the arguments in [`slot::SURPLUS`].
fn look_up(asm: &mut Assembler, unifies: bool) {
    let (start, first) = (asm.here(), asm.slots(3));
    let (key, value, rest) = (first, first + 1, first + 2);
    let [entry, other, found] = [(); 3].map(|()| asm.label());
    asm.code.look_up[usize::from(unifies)] = start;
    asm.emit(Instr::AddEntry, Flow::uses([slot::CALLEE, slot::SURPLUS]));
    let cases = vec![
        Case { head: Head::ENTRY, target: entry, first, arity: 3 },
        Case { head: Head::OTHERWISE, target: found, first, arity: 2 },
    ];
    asm.switch(slot::CALLEE, cases, [None, None], FAIL);
    asm.place(entry);
    asm.equal(key, slot::SURPLUS, [other, found], false);
    asm.place(other);
    asm.copy(slot::CALLEE, rest);
    asm.jump(start);
    asm.place(found);
    if unifies {
        asm.emit(Instr::Unify { a: value, b: slot::WANTED }, Flow::uses([value, slot::WANTED]));
    }
    asm.emit(Instr::Return { value }, Flow::uses([value]).goes([]));
}

/// Forks on each value of each integer of an answer, small ones first.
pub(super) fn enumerate_integers(asm: &mut Assembler) {
    let first = asm.slots(4);
    let (list, of, rest, value) = (first, first + 1, first + 2, first + 3);
    let [pick, picked, done] = [(); 3].map(|()| asm.label());
    asm.emit(Instr::Symbols { to: list, none: done }, Flow::default().defines([list]).may_go(done));
    let next = asm.here();
    asm.switch(
        list,
        vec![Case { head: Head::PAIR, target: pick, first: of, arity: 2 }],
        [None, None],
        done,
    );
    asm.place(pick);
    asm.emit(Instr::Smallest { to: value, of }, Flow::uses([of]).defines([value]));
    asm.equal(of, value, [pick, picked], false);
    asm.place(picked);
    asm.copy(list, rest);
    asm.jump(next);
    asm.place(done);
}
