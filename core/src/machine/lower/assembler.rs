//! Gathers instructions, works out what each frame must save, and turns labels into places.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::live::Live;
use crate::diagnostic::Diagnostic;
use crate::int::Relation;
use crate::machine::code::{Case, Code, FAIL, Instr, List, Pc, Point, PointId, Slot, Table, slot};
use crate::machine::distance::Bearing;
use crate::machine::word::Word;
use crate::source::Span;

/// What one instruction reads and writes, and where it may go.
#[derive(Default)]
pub(super) struct Flow {
    uses: SmallVec<[Slot; 4]>,
    defines: SmallVec<[Slot; 2]>,
    targets: SmallVec<[Pc; 2]>,
    ends: bool,
    /// A point that runs this instruction again.
    restart: Option<PointId>,
    /// A point that the instruction makes a frame for.
    frame: Option<PointId>,
}

impl Flow {
    pub(super) fn uses(slots: impl IntoIterator<Item = Slot>) -> Flow {
        Flow { uses: slots.into_iter().collect(), ..Flow::default() }
    }

    pub(super) fn defines(self, slots: impl IntoIterator<Item = Slot>) -> Flow {
        Flow { defines: slots.into_iter().collect(), ..self }
    }

    /// It goes to one of `targets`, and never to the next instruction.
    pub(super) fn goes(self, targets: impl IntoIterator<Item = Pc>) -> Flow {
        Flow { targets: targets.into_iter().collect(), ends: true, ..self }
    }

    pub(super) fn may_go(self, target: Pc) -> Flow {
        Flow { targets: SmallVec::from_elem(target, 1), ..self }
    }

    pub(super) fn restarts(self, point: PointId) -> Flow {
        Flow { restart: Some(point), ..self }
    }

    pub(super) fn frames(self, point: Option<PointId>) -> Flow {
        Flow { frame: point, ..self }
    }
}

/// Frames hold copies, so a function with n values alive across n calls takes n² of these.
const MOST_SAVED: usize = 30_000_000;

pub(super) struct Assembler {
    pub(super) code: Code,
    /// That of the points that are made from here on.
    pub(super) bearing: Bearing,
    /// As in [`Point`].
    pub(super) wanted: Option<Slot>,
    pub(super) is_productive: bool,
    pub(super) labels: Vec<Pc>,
    /// For each slot, whether it keeps its value without being saved.
    pub(super) permanent: Vec<bool>,
    constants: FxHashMap<Word, Slot>,
    /// Of the present function's instructions.
    flows: Vec<Flow>,
    /// Held back, in case its label comes next.
    jump: Option<Pc>,
    saved: usize,
}

impl Assembler {
    pub(super) fn new(code: Code) -> Assembler {
        let (labels, permanent, constants, flows) = Default::default();
        let bearing = Bearing::UNKNOWN;
        let mut this = Assembler {
            code,
            bearing,
            wanted: None,
            is_productive: true,
            labels,
            permanent,
            constants,
            flows,
            jump: None,
            saved: 0,
        };
        this.slots(slot::COUNT);
        this.permanent[slot::LOG as usize] = true;
        this.labels.push(FAIL);
        this.code.instrs.push(Instr::Fail);
        this
    }

    /// The first of `count` new consecutive slots.
    pub(super) fn slots(&mut self, count: usize) -> Slot {
        let first = self.code.slots.len();
        self.code.slots.resize(first + count, Word::END);
        self.permanent.resize(first + count, false);
        first as Slot
    }

    pub(super) fn constant(&mut self, word: Word) -> Slot {
        *self.constants.entry(word).or_insert_with(|| {
            self.code.slots.push(word);
            self.permanent.push(true);
            self.code.slots.len() as Slot - 1
        })
    }

    pub(super) fn constant_in(&self, slot: Slot) -> Option<Word> {
        (self.permanent[slot as usize] && slot != slot::LOG).then(|| self.code.slots[slot as usize])
    }

    pub(super) fn list(&mut self, slots: impl IntoIterator<Item = Slot>) -> List {
        let start = self.code.lists.len() as u32;
        self.code.lists.extend(slots);
        List { start, end: self.code.lists.len() as u32 }
    }

    /// A label that is never placed is `FAIL`.
    pub(super) fn label(&mut self) -> Pc {
        self.labels.push(FAIL);
        self.labels.len() as Pc - 1
    }

    pub(super) fn place(&mut self, label: Pc) {
        if self.jump.take_if(|to| *to == label).is_none() {
            self.flush();
        }
        self.labels[label as usize] = self.code.instrs.len() as Pc;
    }

    pub(super) fn here(&mut self) -> Pc {
        let label = self.label();
        self.place(label);
        label
    }

    /// A point that resumes at `label` with a value in `result`.
    pub(super) fn point(&mut self, label: Pc, result: Slot) -> PointId {
        let point = Point::new(label, &[], result, self.bearing);
        self.code.points.push(Point {
            wanted: self.wanted,
            is_productive: self.is_productive,
            ..point
        });
        self.code.points.len() as PointId - 1
    }

    /// A point that resumes at the next instruction.
    pub(super) fn restart(&mut self) -> PointId {
        let label = self.here();
        let point = self.point(label, slot::DISCARD);
        self.code.points[point as usize].restarts = true;
        point
    }

    pub(super) fn jump(&mut self, to: Pc) {
        self.jump.get_or_insert(to);
    }

    pub(super) fn copy(&mut self, to: Slot, from: Slot) {
        if to != from && to != slot::DISCARD {
            self.emit(Instr::Move { to, from }, Flow::uses([from]).defines([to]));
        }
    }

    pub(super) fn compare(&mut self, relation: Relation, a: Slot, b: Slot, [no, yes]: [Pc; 2]) {
        let point = self.restart();
        let flow = Flow::uses([a, b]).goes([yes, no]).restarts(point);
        self.emit(Instr::Compare { relation, a, b, yes, no, point }, flow);
    }

    pub(super) fn equal(&mut self, a: Slot, b: Slot, [no, yes]: [Pc; 2], strict: bool) {
        let point = self.restart();
        let flow = Flow::uses([a, b]).goes([yes, no]).restarts(point);
        self.emit(Instr::Equal { a, b, yes, no, strict, point }, flow);
    }

    pub(super) fn switch(
        &mut self,
        subject: Slot,
        cases: Vec<Case>,
        [integer, function]: [Option<Pc>; 2],
        otherwise: Pc,
    ) {
        if cases.is_empty() && integer.is_none() && function.is_none() {
            return self.jump(otherwise);
        }
        let point = self.restart();
        let targets = cases.iter().map(|case| case.target).chain(integer).chain(function);
        let flow = Flow::uses([subject])
            .defines(cases.iter().flat_map(|case| case.first..case.first + case.arity))
            .goes(targets.chain([otherwise]))
            .restarts(point);
        let (table, cases) = (self.code.tables.len() as u32, cases.into());
        self.code.tables.push(Table {
            cases,
            integer,
            function,
            otherwise,
            subject,
            point,
            live: [].into(),
        });
        self.emit(Instr::Switch { subject, table }, flow);
    }

    pub(super) fn emit(&mut self, instr: Instr, flow: Flow) {
        self.flush();
        self.code.instrs.push(instr);
        self.flows.push(flow);
    }

    /// Notes that the last instruction is written at `span`.
    pub(super) fn written_at(&mut self, span: Span) {
        self.code.places.insert(self.code.instrs.len() as Pc - 1, span);
    }

    fn flush(&mut self) {
        if let Some(to) = self.jump.take() {
            self.emit(Instr::Jump { to }, Flow::default().goes([to]));
        }
    }

    /// Ends a function, which is written at `span`, and fills in what its points save.
    pub(super) fn end_function(&mut self, span: Span) -> Result<(), Diagnostic> {
        // A label may have been placed after the last instruction that can be reached.
        self.emit(Instr::Fail, Flow::default().goes([]));
        let flows = std::mem::take(&mut self.flows);
        let first = self.code.instrs.len() - flows.len();
        let frame_labels = flows.iter().filter_map(|flow| flow.frame);
        let labels = frame_labels.map(|point| self.code.points[point as usize].pc);
        let labels = labels.chain(flows.iter().flat_map(|flow| &flow.targets).copied());
        let mut live_at: FxHashMap<_, _> =
            labels.map(|label| (self.labels[label as usize], Vec::new())).collect();
        let goes_back = |(index, flow): (usize, &Flow)| {
            let places = flow.targets.iter().map(|label| self.labels[*label as usize] as usize);
            places.into_iter().any(|pc| (first..=first + index).contains(&pc))
        };
        if flows.iter().enumerate().any(goes_back) {
            while self.sweep(&flows, first, &mut live_at, false, span)? {}
        }
        self.sweep(&flows, first, &mut live_at, true, span).map(drop)
    }

    /// One backward pass of liveness. It says whether `live_at` grew.
    fn sweep(
        &mut self,
        flows: &[Flow],
        first: usize,
        live_at: &mut FxHashMap<Pc, Vec<Slot>>,
        fill: bool,
        span: Span,
    ) -> Result<bool, Diagnostic> {
        let (mut live, mut grew) = (Live::default(), false);
        for (index, flow) in flows.iter().enumerate().rev() {
            if flow.ends {
                live.clear();
            }
            for label in &flow.targets {
                live.merge(&live_at[&self.labels[*label as usize]]);
            }
            for slot in &flow.defines {
                live.remove(*slot);
            }
            if let Some(id) = flow.frame {
                let Point { pc, result, .. } = self.code.points[id as usize];
                let after = live_at[&self.labels[pc as usize]].iter().copied();
                let saved: Box<[Slot]> = after.filter(|slot| *slot != result).collect();
                live.merge(&saved);
                if fill {
                    self.code.points[id as usize].saved = saved;
                }
            }
            let used = flow.uses.iter().filter(|slot| !self.permanent[**slot as usize]);
            used.for_each(|slot| live.insert(*slot));
            if let Some(id) = flow.restart.filter(|_| fill) {
                self.code.points[id as usize].saved = live.slots().into();
                self.saved += live.slots().len();
            }
            if let Some(known) = live_at.get_mut(&((first + index) as Pc)) {
                grew |= known.len() != live.slots().len();
                live.slots().clone_into(known);
                self.saved += known.len();
            }
            if self.saved > MOST_SAVED {
                return Err(Diagnostic::at(
                    span,
                    "this holds too many values at once to be searched",
                )
                .with_help("split it into functions that each hold a few thousand at most"));
            }
        }
        Ok(grew)
    }
}
