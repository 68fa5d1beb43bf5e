//! How the run came to a point: the arms, calls, jumps and throws that lead there.
//!
//! These rules, with the choice of a way in [`lookup`](super::lookup), are all that makes a path
//! differ from another. Each offers every possibility that the flow analysis allows.

use forkwise_core::recurse;
use smallvec::SmallVec;

use super::endings::Halt;
use super::flow::Flow;
use super::goals::{Decision, Destination, Goal};
use super::graph::{BlockId, Definition, ENTRY, End, Graph, Point, ProcedureId, Var};
use super::lookup::Called;
use super::path::Path;
use super::place::{FrameId, Place, ROOT};

/// A way out of a block, other than with a result.
#[derive(Clone, Copy)]
pub(super) enum Exit {
    /// The jump or the throw that ends this block.
    End(BlockId),
    /// One inside this call, loop or forcing.
    Inside(Var),
}

impl Path<'_> {
    /// Starts from `point`, with the relative stack `[]?[]`.
    pub(super) fn start_at(&mut self, point: Point) -> Result<(), Halt> {
        self.climb(point, true).map(|_| ())
    }

    /// A frame that has come to `point`. If it `is_open`, it is still there at the target.
    fn climb(&mut self, point: Point, is_open: bool) -> Result<FrameId, Halt> {
        let procedure = self.graph[point.block].procedure;
        let frame = if procedure == ENTRY { ROOT } else { self.new_frame(procedure, None)? };
        self.frame_mut(frame).is_open = is_open;
        self.climbed.push(procedure);
        if is_open {
            self.open_calls = self.deepen(self.open_calls, procedure)?;
        }
        if frame != ROOT {
            self.set(Goal::Caller(frame));
        }
        self.come_to(frame, point, self.graph[procedure].body).map(|()| frame)
    }

    /// The statement that started `frame`, or else the present goal waits for it to be chosen.
    pub(super) fn caller(&mut self, frame: FrameId) -> Result<Place, Halt> {
        self.frame(frame).caller.ok_or_else(|| self.wait_for(caller_of(frame)))
    }

    pub(super) fn find_caller(&mut self, frame: FrameId) -> Result<(), Halt> {
        let sites = self.flow.callers(self.frame(frame).procedure).iter();
        self.choose(sites.map(|site| Decision::Caller(frame, *site)).collect())
    }

    /// The paper's Pop, onto the co-stack.
    pub(super) fn called_from(&mut self, frame: FrameId, var: Var) -> Result<(), Halt> {
        let definition = &self.graph[var].definition;
        // What made a thunk may have ended long before the thunk is forced.
        let is_open = self.frame(frame).is_open && !definition.makes_thunk();
        let site = match definition {
            Definition::GlobalThunk(..) => Place { frame: ROOT, var },
            _ => Place { frame: self.climb(self.graph.before(var), is_open)?, var },
        };
        let node = self.node_mut(site);
        if is_open && (node.is_asked || node.callee.is_some()) {
            // A call that the target is inside has no result, and starts no other frame.
            return Err(Halt::Refuted);
        } else if is_open || !matches!(definition, Definition::Repeat(_)) {
            // If lookup has been here, one activation has two frames. That loses only precision.
            node.callee.get_or_insert(frame);
        }
        self.frame_mut(frame).caller = Some(site);
        self.wake(caller_of(frame));
        self.set(Goal::Callee(site));
        Ok(())
    }

    /// The call graph may have edges that no run has, so the function is looked up as well.
    pub(super) fn confirm_callee(&mut self, site: Place) -> Result<(), Halt> {
        match self.graph.call(site.var).map(|call| self.call(site, call)).transpose()? {
            Some(Called::Value(_)) => Err(Halt::Refuted),
            _ => Ok(()),
        }
    }

    /// The run came to `point` from the start of `within`, a block that holds it.
    fn come_to(&mut self, frame: FrameId, mut point: Point, within: BlockId) -> Result<(), Halt> {
        loop {
            self.skip(frame, point)?;
            let holder = self.graph[point.block].holder.filter(|_| point.block != within);
            let Some((statement, index)) = holder else { return Ok(()) };
            // The body of a join or a catch is always entered, and need not be its last block.
            let definition = &self.graph[statement].definition;
            if index > 0 || !matches!(definition, Definition::Join(_) | Definition::Catch(_)) {
                self.enter(frame, point.block)?;
            }
            point = self.graph.before(statement);
        }
    }

    /// Notes that `block` was the last of its statement's to be entered. False if that was known.
    pub(super) fn note_way(&mut self, frame: FrameId, block: BlockId) -> Result<bool, Halt> {
        let Some((var, _)) = self.graph[block].holder else { return Ok(false) };
        let statement = Place { frame, var };
        match self.node_mut(statement).way.replace(block) {
            Some(way) if way == block => return Ok(false),
            Some(_) => return Err(Halt::Refuted),
            None => self.reconsider(statement),
        }
        Ok(true)
    }

    /// As `note_way`, and sets out to find why it was.
    pub(super) fn enter(&mut self, frame: FrameId, block: BlockId) -> Result<(), Halt> {
        let (Some((var, index)), true) = (self.graph[block].holder, self.note_way(frame, block)?)
        else {
            return Ok(());
        };
        match &self.graph[var].definition {
            Definition::Switch(subject, ..) => {
                return self.want(self.place(frame, *subject), block);
            }
            Definition::Choose(_) => self.consulted.push(Place { frame, var }),
            definition if index > 0 => {
                self.set(Goal::Leave(frame, definition.blocks()[0], (frame, block)));
            }
            _ => {}
        }
        Ok(())
    }

    /// Skip: the statements before `point` in its block all had results.
    ///
    /// The paper looks each of them up. Here only a guard is: a switch that would have left the
    /// block in every arm but one. That the others end is left for a forward run to see.
    pub(super) fn skip(&mut self, frame: FrameId, point: Point) -> Result<(), Halt> {
        if self.walk.is_some() {
            return Ok(());
        } else if !self.flow.may_come_to(point) {
            return Err(Halt::Refuted);
        }
        for (index, arm) in self.subject.guards.of(point.block) {
            if *index < point.index {
                self.set(Goal::Through(frame, *arm));
            }
        }
        Ok(())
    }

    pub(super) fn go_through(&mut self, frame: FrameId, block: BlockId) -> Result<(), Halt> {
        self.enter(frame, block)?;
        self.skip(frame, self.graph.end_of(block))
    }

    pub(super) fn find_exit(
        &mut self,
        frame: FrameId,
        block: BlockId,
        to: Destination,
    ) -> Result<(), Halt> {
        // The walk finds out by itself.
        if self.walk.is_some() {
            return Ok(());
        }
        let exits = self.exits(Some(frame), block, to.1).into_iter();
        self.choose(exits.map(|exit| Decision::Leave(frame, block, exit, to)).collect())
    }

    pub(super) fn left_by(
        &mut self,
        frame: FrameId,
        block: BlockId,
        exit: Exit,
        to: Destination,
    ) -> Result<(), Halt> {
        match exit {
            Exit::End(last) => {
                self.come_to(frame, self.graph.end_of(last), block)?;
                self.hand_over(frame, last, to)
            }
            Exit::Inside(var) => {
                self.come_to(frame, self.graph.before(var), block)?;
                self.set(Goal::Unwind(Place { frame, var }, to));
                Ok(())
            }
        }
    }

    /// Gives the values of the jump or the throw that ends `last` to the parameters of `to`.
    pub(super) fn hand_over(
        &mut self,
        frame: FrameId,
        last: BlockId,
        to: Destination,
    ) -> Result<(), Halt> {
        let values = match &self.graph[last].end {
            End::Jump(_, args) => args,
            End::Throw(error) => std::slice::from_ref(error),
            _ => &[],
        };
        values.iter().zip(&self.graph[to.1].params).try_for_each(|(value, param)| {
            self.supply(Place { frame: to.0, var: *param }, self.place(frame, *value))
        })
    }

    /// Goes into the call, the loop or the thunk at `site`, which the run left for `to`.
    pub(super) fn unwind(&mut self, site: Place, to: Destination) -> Result<(), Halt> {
        let frame = match &self.graph[site.var].definition {
            _ if self.walk.is_some() => return Ok(()),
            Definition::Repeat(turn) => self.callee(site, *turn)?,
            Definition::Force(thunk) => self.thunk_frame(site, *thunk)?.ok_or(Halt::Refuted)?,
            Definition::Call(call) if let Called::Frame(frame) = self.call(site, call)? => frame,
            _ => return Err(Halt::Refuted),
        };
        self.set(Goal::Leave(frame, self.graph[self.frame(frame).procedure].body, to));
        Ok(())
    }

    /// Drops those of `ways`, the blocks of a join, that what is known of its switches rules out.
    pub(super) fn keep_joined(&mut self, join: Place, ways: &mut SmallVec<[BlockId; 4]>) {
        let body = self.graph[join.var].definition.blocks()[0];
        if ways.len() > 1 {
            ways.retain(|way| *way == body || !self.exits(Some(join.frame), body, *way).is_empty());
        }
    }

    /// The exits from `block` that may lead to `to`, given what is known in `frame`.
    fn exits(&mut self, frame: Option<FrameId>, block: BlockId, to: BlockId) -> Vec<Exit> {
        let graph = self.graph;
        let is_catch = |var: Var| matches!(graph[var].definition, Definition::Catch(_));
        let is_thrown = graph[to].holder.is_some_and(|(holder, _)| is_catch(holder));
        let (mut exits, mut work) = (Vec::new(), vec![block]);
        while let Some(block) = work.pop() {
            self.steps += 1;
            match graph[block].end {
                _ if !self.flow.may_come_to(graph.end_of(block)) => {}
                End::Jump(point, _) if point == to => exits.push(Exit::End(block)),
                End::Throw(_) if is_thrown => exits.push(Exit::End(block)),
                _ => {}
            }
            for &statement in graph[block].statements.iter().rev() {
                let definition = &graph[statement].definition;
                let is_inside = match definition {
                    _ if is_thrown => self.flow.may_throw(statement),
                    Definition::Repeat(turn) => self.may_jump_from(*turn, to),
                    _ => false,
                };
                exits.extend(is_inside.then_some(Exit::Inside(statement)));
                let caught = usize::from(is_thrown && is_catch(statement));
                let inner = definition.blocks()[caught..].iter().rev();
                work.extend(inner.filter(|inner| self.may_enter(frame, statement, **inner)));
            }
        }
        exits
    }

    fn may_jump_from(&mut self, turn: ProcedureId, to: BlockId) -> bool {
        recurse(|| !self.exits(None, self.graph[turn].body, to).is_empty())
    }

    fn may_enter(&self, frame: Option<FrameId>, statement: Var, block: BlockId) -> bool {
        let subject = match (&self.graph[statement].definition, frame) {
            (Definition::Switch(subject, ..), Some(frame)) => {
                self.value(self.place(frame, *subject))
            }
            _ => None,
        };
        self.flow.may_enter(block) && subject.is_none_or(|value| self.may_take(&value, block))
    }
}

/// Where goals wait for the caller of `frame` to be chosen. No variable has this place.
fn caller_of(frame: FrameId) -> Place {
    Place { frame, var: Var(u32::MAX) }
}

/// The switches that a run passes by only one arm, since it would leave the block by the others.
pub(super) struct Guards(Vec<Vec<(usize, BlockId)>>);

impl Guards {
    pub(super) fn new(graph: &Graph, flow: &Flow) -> Guards {
        let leaves = |arm: &BlockId| {
            flow.may_enter(*arm)
                && matches!(graph[*arm].end, End::Jump(..) | End::Throw(_) | End::Reject(_))
        };
        let guard = |(index, statement): (usize, &Var)| {
            let Definition::Switch(_, _, arms) = &graph[*statement].definition else { return None };
            let mut passed = arms.iter().filter(|arm| flow.result(graph, **arm).is_some());
            let arm = *passed.next()?;
            (passed.next().is_none() && arms.iter().any(leaves)).then_some((index, arm))
        };
        let statements = graph.blocks.iter().map(|block| block.statements.iter().enumerate());
        Guards(statements.map(|statements| statements.filter_map(guard).collect()).collect())
    }

    /// The position of each guard of `block`, with the arm by which it is passed.
    fn of(&self, block: BlockId) -> &[(usize, BlockId)] {
        &self.0[block.0 as usize]
    }
}
