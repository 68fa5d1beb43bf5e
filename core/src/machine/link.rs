//! Chooses the handler of each op, and lays out its operands as that expects them.

use super::Machine;
use super::code::{Case, Code, FAIL, Instr, Point, PointId, RECEIVES, Slot, TAIL, slot};
use super::execute::{fail, finish, general, receive, run_again, switch, unify};
use super::ops::{At, Draft, Handler, MOST_SLOTS, Ops};
use super::sorts::ANY;
use super::word::kind;
use crate::int::{IntOp, Relation, Width};

/// The handler that tries a [usual](super::usual) method, and then `$rest`.
macro_rules! usually {
    ($method:ident $(<$($shape:tt),+>)?, $rest:ident) => {{
        // A closure would not tell the compiler that nothing else points to the machine.
        fn $method<'t>(machine: &mut Machine<'t>, at: At<'t>, left: u32) {
            match machine.$method$(::<$($shape),+>)?(at) {
                Some(next) => machine.go(next, left),
                None => $rest(machine, at, left),
            }
        }
        $method as Handler
    }};
}

/// As `usually`, where the method's last parameter is `$size`. It gives up on other sizes.
macro_rules! sized {
    ($method:ident $shape:tt, $rest:ident, $size:expr, $($sizes:literal)+) => {
        match $size {
            $($sizes => sized!(@ $method $shape, $rest, $sizes),)+
            _ => return None,
        }
    };
    (@ $method:ident [$($shape:tt),*], $rest:ident, $size:tt) => {
        usually!($method<$($shape,)* $size>, $rest)
    };
}

impl Code {
    /// Makes the ops, once the instructions are as they will stay.
    pub(super) fn link(&mut self) {
        let instrs = self
            .instrs
            .iter()
            .zip(0..)
            .map(|(instr, pc)| self.usual(instr, pc).unwrap_or_else(|| Draft::of(general)));
        let points = self.points.iter().map(|point| {
            let rest = if point.restarts { run_again } else { receive };
            self.resumption(point).unwrap_or_else(|| Draft::of(rest))
        });
        self.ops = Ops::new(instrs.chain(points), &self.slots);
    }

    fn usual(&self, instr: &Instr, pc: u32) -> Option<Draft> {
        match *instr {
            Instr::Fail => Some(Draft::of(fail)),
            Instr::Jump { to } => Some(Draft::of(usually!(jump, general)).going([to, FAIL])),
            Instr::Move { to, from } => Draft::of(usually!(copy, general)).on(&[to, from]),
            Instr::Construct { to, head, fields } => {
                let fields = self.list(fields);
                let handler = sized!(construct[], general, fields.len(), 1 2 3 4 5 6);
                Draft::of(handler).with([head.bits(), 0]).on(&[to])?.on(fields)
            }
            Instr::Switch { subject, table } => self.short_switch(subject, table).or_else(|| {
                Draft::of(usually!(switch_long, switch)).with([table, 0]).on(&[subject])
            }),
            Instr::Equal { a, b, yes, no, .. } => {
                Draft::of(usually!(equal_immediates, general)).going([yes, no]).on(&[a, b])
            }
            Instr::Compare { relation, a, b, yes, no, .. } => {
                let less = usually!(compare_small<true>, general);
                let equal = usually!(compare_small<false>, general);
                let (handler, slots, targets) = match relation {
                    Relation::Lt => (less, [a, b], [yes, no]),
                    Relation::Gt => (less, [b, a], [yes, no]),
                    Relation::Ge => (less, [a, b], [no, yes]),
                    Relation::Le => (less, [b, a], [no, yes]),
                    Relation::Eq => (equal, [a, b], [yes, no]),
                    Relation::Ne => (equal, [a, b], [no, yes]),
                };
                Draft::of(handler).going(targets).on(&slots)
            }
            Instr::Arith { op, width, to, a, b, .. } => {
                Draft::of(arith(op, width)?).on(&[to, a, b])
            }

            Instr::Enter { cost, .. } => Some(Draft::of(usually!(enter, general)).with([cost, 0])),
            Instr::Charge { cost } => Some(Draft::of(usually!(pay, general)).with([cost, 0])),
            Instr::Call { entry, ref moves, back } => {
                self.short_call(entry, moves, back).or_else(|| {
                    let (saved, size) = (self.saved(back), self.frame_size(back));
                    let handler = sized!(call_long[], general, size, 0 2 3 4 5 6 7 8 9 10 11 12);
                    Draft::of(handler).going([entry, FAIL]).with([back, pc]).on(saved)
                })
            }
            Instr::Apply { function, args, mode, back } if !mode.wants() => {
                let (args, size) = (self.list(args), self.frame_size(back));
                let handler = match args.len() {
                    1 => sized!(apply_short[1], general, size, 0 2 3 4 5 6 7 8 9),
                    2 => sized!(apply_short[2], general, size, 0 2 3 4 5 6 7 8),
                    3 => sized!(apply_short[3], general, size, 0 2 3 4 5 6 7),
                    _ => return None,
                };
                let draft = Draft::of(handler).with([back, mode as u32]);
                draft.on(&[function, slot::CALLEE])?.on(args)?.on(self.saved(back))
            }
            Instr::Return { value } => Draft::of(usually!(give, finish)).on(&[value]),
            Instr::Close { to, function, captures } => {
                let captures = self.list(captures);
                let size = captures.len() + 1;
                let handler = sized!(close[{ kind::CLOSURE }], general, size, 1 2 3 4 5 6);
                Draft::of(handler).with([function, 0]).on(&[to])?.on(captures)
            }
            Instr::Delay { to, function, captures } => {
                let captures = self.list(captures);
                let size = captures.len() + 1;
                let handler = sized!(close[{ kind::CELL }], general, size, 1 2 3 4 5 6 7 8);
                Draft::of(handler).with([function, 0]).on(&[to])?.on(captures)
            }
            Instr::Open { captures } => {
                let captures = self.list(captures);
                let handler = sized!(open[], general, captures.len(), 1 2 3 4 5 6 7);
                Draft::of(handler).on(&[slot::CALLEE])?.on(captures)
            }
            Instr::Force { to, thunk, mode, back } => {
                let saved = self.saved(back);
                let handler = sized!(force[], general, saved.len() + 2, 2 3 4 5 6 7 8 9);
                let draft = Draft::of(handler).going([pc + 2, FAIL]).with([back, mode as u32]);
                draft.on(&[to, thunk, slot::CALLEE])?.on(saved)
            }
            Instr::Update { thunk, value } => {
                Draft::of(usually!(update, general)).on(&[thunk, value])
            }
            Instr::Read { to, cell } => Draft::of(usually!(read, general)).on(&[to, cell]),
            Instr::Write { cell, content } => {
                Draft::of(usually!(write, general)).on(&[cell, content])
            }
            Instr::Note { note } => Some(
                Draft::of(usually!(note_again, general)).with([note, self.notes[note as usize]]),
            ),

            Instr::Unify { a, b } => Draft::of(usually!(unify_simply, unify)).on(&[a, b]),
            Instr::Expect { subject, head, fields } => {
                let fields = self.list(fields);
                let draft = Draft::of(expectation(fields)?).with([head.bits(), 0]).on(&[subject]);
                fields.iter().try_fold(draft?, |draft, field| draft.on(&[field & !RECEIVES]))
            }
            Instr::Fresh { to, sort: ANY } => Draft::of(usually!(hole, general)).on(&[to]),
            Instr::Choose { left: FAIL, right: to, .. }
            | Instr::Choose { left: to, right: FAIL, .. } => {
                Some(Draft::of(usually!(jump, general)).going([to, FAIL]))
            }
            Instr::Choose { left, right, point } => {
                let saved = self.saved(point);
                let handler = sized!(choose[], general, saved.len() + 2, 2 3 4 5 6 7 8 9 10);
                Draft::of(handler).going([left, right]).with([point, 0]).on(saved)
            }
            Instr::IfUnguided { wanted, args, no } => {
                let args = self.list(args);
                let handler = match wanted {
                    slot::DISCARD => sized!(if_ground[false], general, args.len(), 1 2 3 4),
                    _ => sized!(if_ground[true], general, args.len(), 0 1 2 3 4),
                };
                Draft::of(handler).going([no, FAIL]).on(&[wanted])?.on(args)
            }
            _ => None,
        }
    }

    fn resumption(&self, point: &Point) -> Option<Draft> {
        let (size, on) = (point.saved.len() + 2, [point.pc, FAIL]);
        let (handler, targets) = match self.instrs[point.pc as usize] {
            _ if point.wraps.is_some() => return None,
            _ if !point.restarts => (sized!(restore[], receive, size, 2 3 4 5 6 7 8 9 10 11), on),
            Instr::Choose { left, right, .. } if left != FAIL && right != FAIL => {
                (sized!(choose_again[], run_again, size, 2 3 4 5 6 7 8 9 10), [left, right])
            }
            _ => (sized!(restore_stopped[], run_again, size, 2 3 4 5 6 7 8 9 10 11), on),
        };
        Draft::of(handler).going(targets).on(&[point.result])?.on(&point.saved)
    }

    fn saved(&self, point: PointId) -> &[Slot] {
        if point == TAIL { &[] } else { &self.points[point as usize].saved }
    }

    fn frame_size(&self, point: PointId) -> usize {
        if point == TAIL { 0 } else { self.saved(point).len() + 2 }
    }

    fn short_switch(&self, subject: Slot, table: u32) -> Option<Draft> {
        let (large, small) = match self.tables[table as usize].cases[..] {
            [only] => (only, Case { arity: 0, ..only }),
            [a, b] if a.arity >= b.arity => (a, b),
            [a, b] => (b, a),
            _ => return None,
        };
        let handler = match (small.arity, large.arity) {
            (0, arity) => sized!(switch_short[0], switch, arity, 0 1 2 3 4 5),
            (1, arity) => sized!(switch_short[1], switch, arity, 1 2 3 4 5),
            (2, arity) => sized!(switch_short[2], switch, arity, 2 3 4 5),
            _ => return None,
        };
        let mut draft = Draft::of(handler).going([large.target, small.target]).on(&[subject])?;
        for case in [large, small] {
            draft.slots.extend(case.first..case.first + case.arity);
        }
        Some(draft.with([large.head.bits(), small.head.bits()]))
    }

    /// A call that does the callee's `Enter` too.
    fn short_call(&self, entry: u32, moves: &[[Slot; 2]], back: PointId) -> Option<Draft> {
        let (saved, count) = (self.saved(back), moves.len());
        let Instr::Enter { cost, .. } = self.instrs[entry as usize] else { return None };
        let handler = match self.frame_size(back) {
            0 => sized!(call_short[0], general, count, 0 1 2 3 4 5),
            2 => sized!(call_short[2], general, count, 0 1 2 3 4 5),
            3 => sized!(call_short[3], general, count, 0 1 2 3 4),
            4 => sized!(call_short[4], general, count, 0 1 2 3 4),
            5 => sized!(call_short[5], general, count, 0 1 2 3),
            6 => sized!(call_short[6], general, count, 0 1 2 3),
            7 => sized!(call_short[7], general, count, 0 1 2),
            8 => sized!(call_short[8], general, count, 0 1 2),
            _ => return None,
        };
        let draft = Draft::of(handler).going([entry + 1, entry]).with([back, cost]);
        draft.on(saved)?.on(moves.as_flattened())
    }
}

fn arith(op: IntOp, width: Width) -> Option<Handler> {
    macro_rules! by_width {
        ($method:ident) => {
            match width {
                Width::Unbounded | Width::I64 => usually!($method<false>, general),
                Width::I32 => usually!($method<true>, general),
                _ => return None,
            }
        };
    }
    Some(match op {
        IntOp::Add => by_width!(add),
        IntOp::Sub => by_width!(subtract),
        IntOp::Mul => by_width!(multiply),
        IntOp::Quot => by_width!(quotient),
        IntOp::Rem => by_width!(remainder),
        IntOp::Div => by_width!(floor),
        IntOp::Mod => by_width!(modulus),
        _ => return None,
    })
}

fn expectation(fields: &[Slot]) -> Option<Handler> {
    let receivers = fields.iter().rfold(0, |bits, it| bits << 1 | u32::from(it & RECEIVES != 0));
    Some(match fields.len() {
        1 => sized!(expect_simply[1], general, receivers, 0 1),
        2 => sized!(expect_simply[2], general, receivers, 0 1 2 3),
        3 => sized!(expect_simply[3], general, receivers, 0 1 2 3 4 5 6 7),
        _ => return None,
    })
}

impl Draft {
    #[inline]
    fn of(handler: Handler) -> Draft {
        Draft { handler, slots: Default::default(), targets: [FAIL; 2], numbers: [0; 2] }
    }

    #[inline]
    fn going(self, targets: [u32; 2]) -> Draft {
        Draft { targets, ..self }
    }

    #[inline]
    fn with(self, numbers: [u32; 2]) -> Draft {
        Draft { numbers, ..self }
    }

    /// Adds `slots`, if they fit.
    #[inline]
    fn on(mut self, slots: &[Slot]) -> Option<Draft> {
        self.slots.extend_from_slice(slots);
        (self.slots.len() <= MOST_SLOTS).then_some(self)
    }
}
