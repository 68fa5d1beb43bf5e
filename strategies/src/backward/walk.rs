//! The forward walk: the paper's construction of the control-flow graph (section 4.1).
//!
//! It goes over every statement in program order, so it is what orders the inputs, tells which write
//! a read sees, and finds whether the code that lookup passed over ends. It keeps no environment.
//! Whatever value it needs, it looks up.

use forkwise_core::internal::messages;
use forkwise_core::{Choice, Outcome, Stop, Term};
use rustc_hash::FxHashMap;

use super::endings::Halt;
use super::goals::Decision;
use super::graph::{BlockId, Definition, ENTRY, End, Point, Var};
use super::input::Source;
use super::lookup::Called;
use super::path::Path;
use super::place::{FrameId, Place, ROOT, Value};
use super::thunks::Forced;

/// How far a forward walk has come.
#[derive(Clone, Default)]
pub(super) struct Walk {
    /// Where it is in each block that it is inside, outermost first.
    positions: Vec<(FrameId, Point)>,
    /// For each cell that has been written, the place of its content.
    store: FxHashMap<Place, Place>,
    pub(super) forced: FxHashMap<FrameId, Forced>,
    pub(super) output: Vec<Place>,
    pub(super) input: Vec<Term>,
    pub(super) choices: Vec<Choice>,
    /// The calls and loop turns that it has made.
    pub(super) calls: u64,
}

impl Walk {
    pub(super) fn bytes(&self) -> usize {
        32 * (self.positions.len()
            + self.store.len()
            + self.forced.len()
            + self.input.len()
            + self.choices.len())
    }
}

impl Path<'_> {
    /// From now on the path walks forward whenever it has no other goal.
    pub(super) fn start_walk(&mut self) {
        self.walk = Some(Walk::default());
        self.descend(ROOT, self.graph[ENTRY].body);
    }

    pub(super) fn walk(&mut self) -> &mut Walk {
        self.walk.get_or_insert_default()
    }

    fn position(&mut self) -> &mut (FrameId, Point) {
        self.walk().positions.last_mut().expect("a walk that has left the entry is over")
    }

    pub(super) fn descend(&mut self, frame: FrameId, block: BlockId) {
        self.walk().positions.push((frame, Point { block, index: 0 }));
    }

    pub(super) fn step_forward(&mut self) -> Result<(), Halt> {
        let (frame, Point { block, index }) = *self.position();
        match self.graph[block].statements.get(index) {
            Some(&var) => self.execute(Place { frame, var }),
            None => self.finish(frame, block),
        }
    }

    fn execute(&mut self, place: Place) -> Result<(), Halt> {
        let Place { frame, var } = place;
        match &self.graph[var].definition {
            // What is elided might have come to a target, had it been forced.
            Definition::Elide if matches!(self.source, Source::Unknown) => {
                return Err(Halt::exhausted(Stop::Size));
            }
            Definition::Parameter
            | Definition::Constant(_)
            | Definition::Construct(..)
            | Definition::Alias(_)
            | Definition::Function(_)
            | Definition::Cell(_)
            | Definition::GlobalCell(_)
            | Definition::Delay(_)
            | Definition::GlobalThunk(..)
            | Definition::Elide => {}
            Definition::Output(_) => self.walk().output.push(place),
            Definition::Force(thunk) => {
                if self.force(place, *thunk)? {
                    return Ok(());
                }
            }
            // These may be stuck, whether or not their results are needed.
            Definition::Equal(..)
            | Definition::Compare(..)
            | Definition::Arith(..)
            | Definition::Primitive(..)
            | Definition::Foreign => self.look_up(place)?,
            definition @ (Definition::Input(_) | Definition::Unknown(_)) => {
                self.look_up(place)?;
                let Some(Value::Term(term)) = self.value(place) else { return Err(Halt::Wait) };
                match definition {
                    Definition::Input(_) => self.walk().input.push(term),
                    _ => self.walk().choices.push(Choice::Value(term)),
                }
            }
            Definition::Read(cell) => {
                let cell = self.cell(place, *cell)?;
                match self.content(cell) {
                    Some(content) => self.supply(place, content)?,
                    None => self.found(place, Value::Term(Term::boolean(false)))?,
                }
            }
            Definition::Write(cell, content) => {
                let (cell, content) = (self.cell(place, *cell)?, self.place(frame, *content));
                self.walk().store.insert(cell, content);
            }
            Definition::Call(call) => match self.call(place, call)? {
                Called::Value(value) => self.found(place, value)?,
                Called::Frame(callee) => {
                    self.count_call()?;
                    self.descend(callee, self.graph[self.frame(callee).procedure].body);
                    return Ok(());
                }
            },
            Definition::Switch(subject, shapes, arms) => {
                let subject = self.need(self.place(frame, *subject))?;
                let known = self.arm(&subject, shapes).map(|arm| arms[arm]);
                return self.take_arm(place, known).map(|_| ());
            }
            Definition::Choose(ways) => {
                let known = self.given_choice(place)?.map(|left| ways[usize::from(!left)]);
                if let Some(way) = self.take_arm(place, known)? {
                    self.walk().choices.push(if way == ways[0] {
                        Choice::Left
                    } else {
                        Choice::Right
                    });
                }
                return Ok(());
            }
            Definition::Join(blocks) | Definition::Catch(blocks) => {
                self.descend(frame, blocks[0]);
                return Ok(());
            }
            // Lookup may know the last turn, but not how many came before it.
            Definition::Repeat(_) => {
                return match self.node(place).and_then(|node| node.callee) {
                    Some(last) => self.choose([Some(last), None].map(Decision::Turn).into()),
                    None => self.start_turn(None),
                };
            }
        }
        self.position().1.index += 1;
        Ok(())
    }

    /// Goes into the arm that is `known` or that the path has decided on, or else decides on one.
    fn take_arm(&mut self, place: Place, known: Option<BlockId>) -> Result<Option<BlockId>, Halt> {
        let Some(arm) = known.or(self.way(place)) else {
            let arms = self.graph[place.var].definition.blocks().iter();
            let arms = arms.filter(|arm| self.flow.may_enter(**arm));
            self.choose(arms.map(|arm| Decision::Way(place.frame, *arm)).collect())?;
            return Ok(None);
        };
        self.note_way(place.frame, arm)?;
        self.descend(place.frame, arm);
        Ok(Some(arm))
    }

    fn cell(&mut self, place: Place, cell: Var) -> Result<Place, Halt> {
        match self.need(self.place(place.frame, cell))? {
            Value::Cell(cell) => Ok(cell),
            other => Err(self.stuck(place, messages::NOT_A_CELL, Some(&other))),
        }
    }

    /// The place of what `cell` holds now. A global cell has none until it is written.
    pub(super) fn content(&mut self, cell: Place) -> Option<Place> {
        let written = self.walk().store.get(&cell).copied();
        written.or(match self.graph[cell.var].definition {
            Definition::Cell(first) => Some(self.place(cell.frame, first)),
            _ => None,
        })
    }

    fn count_call(&mut self) -> Result<(), Halt> {
        if self.subject.bounds.steps() == Some(self.walk().calls) {
            return Err(Halt::exhausted(Stop::Steps));
        }
        self.walk().calls += 1;
        Ok(())
    }

    /// The statement that the walk is at, or is inside.
    fn statement(&mut self) -> Place {
        let (frame, Point { block, index }) = *self.position();
        Place { frame, var: self.graph[block].statements[index] }
    }

    /// Goes into the frame of the loop's `last` turn, or else into a new one.
    pub(super) fn start_turn(&mut self, last: Option<FrameId>) -> Result<(), Halt> {
        let site = self.statement();
        let Definition::Repeat(turn) = self.graph[site.var].definition else {
            unreachable!("a turn is started at a loop");
        };
        let frame = last.map_or_else(|| self.new_frame(turn, Some(site)), Ok)?;
        self.descend(frame, self.graph[turn].body);
        Ok(())
    }

    fn finish(&mut self, frame: FrameId, block: BlockId) -> Result<(), Halt> {
        let (graph, at) = (self.graph, self.graph[block].at);
        match &graph[block].end {
            End::Return(result) => {
                self.note_way(frame, block)?;
                if !self.ascend(None)? {
                    return Err(Halt::Finished(self.place(frame, *result), None));
                }
                let site = self.statement();
                if let Definition::Repeat(_) = graph[site.var].definition {
                    return self.count_call().and_then(|()| self.spend(1));
                }
                self.position().1.index += 1;
                Ok(())
            }
            End::Jump(point, _) => {
                let join = graph[*point].holder.map(|(join, _)| join);
                while self.ascend(Some((frame, block)))? && Some(self.statement().var) != join {}
                self.land(frame, block, *point)
            }
            End::Throw(_) => self.throw(frame, block),
            End::Stuck(why, culprit) => {
                let culprit = culprit.and_then(|culprit| self.value(self.place(frame, culprit)));
                Err(self.stuck_at(frame, at, why, culprit.as_ref()))
            }
            End::Reject(why) => Err(self.stuck_at(frame, at, why, None)),
            End::Unsupported(what) => Err(self.unsupported(frame, at, what)),
            End::Reached => Err(Halt::Ended(Box::new(Outcome::Reached(at)))),
        }
    }

    /// Throws what the end of `last` does in `frame`, from where the walk is.
    pub(super) fn throw(&mut self, frame: FrameId, last: BlockId) -> Result<(), Halt> {
        let graph = self.graph;
        loop {
            let left = self.position().1.block;
            if !self.ascend(Some((frame, last)))? {
                let End::Throw(error) = graph[last].end else { return Err(Halt::Refuted) };
                let at = self.locate(frame, graph[last].at);
                return Err(Halt::Finished(self.place(frame, error), Some(at)));
            }
            if let Definition::Catch(blocks) = &graph[self.statement().var].definition
                && blocks[0] == left
            {
                return self.land(frame, last, blocks[1]);
            }
        }
    }

    /// Leaves the innermost block, with a result or else by the jump or the throw at `exit`. False
    /// if that was the entry's.
    fn ascend(&mut self, exit: Option<(FrameId, BlockId)>) -> Result<bool, Halt> {
        let Some((frame, point)) = self.walk().positions.pop() else { return Ok(false) };
        if let (None, Some(site)) = (self.graph[point.block].holder, self.frame(frame).caller) {
            let last = self.node(site).and_then(|node| node.callee);
            let is_turn = matches!(self.graph[site.var].definition, Definition::Repeat(_));
            // The last turn of a loop is the one that leaves it.
            let is_misplaced =
                is_turn && last.is_some_and(|last| (last == frame) == exit.is_none());
            if self.frame(frame).is_open || is_misplaced {
                return Err(Halt::Refuted);
            } else if let Some(state) = self.walk().forced.get_mut(&frame) {
                *state = exit.map_or(Forced::Gave, |(frame, last)| Forced::Threw(frame, last));
            }
        }
        Ok(!self.walk().positions.is_empty())
    }

    /// Goes from the end of `last` to a join point or the handler of the present statement.
    fn land(&mut self, frame: FrameId, last: BlockId, to: BlockId) -> Result<(), Halt> {
        let to = (self.position().0, to);
        self.note_way(to.0, to.1)?;
        self.descend(to.0, to.1);
        self.hand_over(frame, last, to)
    }
}
