//! Lookup: where a value comes from (definitions 4.2 and 5.1).
//!
//! The paper steps back over each clause until it meets a definition. Here every variable knows its
//! own, so each rule starts there. Only places that the run has completed are ever looked up.
//!
//! What a lookup's parent knows comes down to it as *wants*: the arms of switches that the value is
//! known to take. They follow the value to its source, ruling out arms and answers on the way.

use forkwise_core::internal::messages;
use forkwise_core::{Fact, Name, Shape, Term};
use smallvec::SmallVec;

use super::endings::Halt;
use super::goals::{Decision, Goal};
use super::graph::{BlockId, Call, Definition, ENTRY, ProcedureId, Var};
use super::path::Path;
use super::place::{Closure, FrameId, Node, Place, ROOT, Value};

/// What a call does.
pub(super) enum Called {
    /// It starts this frame.
    Frame(FrameId),
    /// It runs no body: it gives a function of the remaining arguments, or is of an unknown function.
    Value(Value),
}

impl<'s> Path<'s> {
    /// The value of `place`, or else the present goal waits for it.
    pub(super) fn need(&mut self, place: Place) -> Result<Value, Halt> {
        if let Some(value) = self.value(place) {
            return Ok(value);
        }
        self.ask(place)?;
        self.value(place).ok_or_else(|| self.wait_for(place))
    }

    /// Starts the lookup of `place`, unless it has been started.
    pub(super) fn ask(&mut self, place: Place) -> Result<(), Halt> {
        let is_constant = matches!(self.graph[place.var].definition, Definition::Constant(_));
        if is_constant || self.node(place).is_some_and(|node| node.is_asked) {
            return Ok(());
        }
        self.node_mut(place).is_asked = true;
        self.attempt(Goal::Lookup(place))
    }

    /// Applies the one rule that fits `place`.
    pub(super) fn look_up(&mut self, place: Place) -> Result<(), Halt> {
        let Place { frame, var } = place;
        match self.node(place) {
            Some(node) if node.value.is_some() => return Ok(()),
            Some(node) if let Some(source) = node.source => return self.copy(place, source),
            _ => {}
        }
        if self.walk.is_none()
            && let Some(term) = self.flow.constant(var)
        {
            return self.found(place, Value::Term(term));
        } else if self.graph[var].procedure != self.frame(frame).procedure {
            return self.non_local(place);
        }
        match &self.graph[var].definition {
            // Value Discovery.
            Definition::Constant(term) => self.found(place, Value::Term(term.clone())),
            Definition::Construct(..) => self.found(place, Value::Data(place)),
            &Definition::Function(procedure) => {
                let closure = Closure { procedure, scope: frame, given: 0, last_call: None };
                self.found(place, Value::Closure(closure))
            }
            Definition::Cell(_) => self.found(place, Value::Cell(place)),
            &Definition::GlobalCell(var) => {
                self.found(place, Value::Cell(Place { frame: ROOT, var }))
            }
            Definition::Delay(_) => self.found(place, Value::Thunk(place)),
            &Definition::GlobalThunk(_, var) => {
                self.found(place, Value::Thunk(Place { frame: ROOT, var }))
            }
            Definition::Elide => self.found(place, Value::Term(Term::elided())),
            // Input.
            Definition::Input(_) | Definition::Unknown(_) => self.consult(place),
            // Alias.
            Definition::Alias(value) | Definition::Write(_, value) | Definition::Output(value) => {
                self.copy(place, self.place(frame, *value))
            }
            // Binop.
            &Definition::Equal(a, b) => self.equal(place, a, b),
            &Definition::Compare(relation, a, b) => self.compare(place, relation, a, b),
            &Definition::Arith(op, width, a, b) => self.arith(place, op, width, a, b),
            Definition::Primitive(primitive, args) => self.primitive(place, primitive, args),
            // Function Exit.
            Definition::Call(call) => match self.call(place, call)? {
                Called::Value(value) => self.found(place, value),
                Called::Frame(callee) => self.returned_by(place, callee),
            },
            &Definition::Force(operand) => match self.thunk_frame(place, operand)? {
                Some(callee) => self.returned_by(place, callee),
                None => self.copy(place, self.place(frame, operand)),
            },
            // Conditional Bottom.
            Definition::Switch(..)
            | Definition::Join(_)
            | Definition::Catch(_)
            | Definition::Choose(_) => {
                let way = self.find_way(place)?;
                self.result_of(place, frame, way)
            }
            Definition::Parameter => self.parameter(place),
            Definition::Repeat(_) => Err(Halt::Refuted),
            // Only the walk knows which write came last.
            Definition::Read(_) => Err(Halt::Wait),
            Definition::Foreign => {
                Err(self.defeated(place, "a command that backward lookup does not know"))
            }
        }
    }

    /// Function Enter Non-Local: a free variable is found where the function was defined.
    fn non_local(&mut self, place: Place) -> Result<(), Halt> {
        let site = self.caller(place.frame)?;
        let scope = match self.graph.call(site.var) {
            Some(call) if call.direct.is_none() => self.closure(site, call)?.scope,
            // The caller can see the definition, and so everything that the definition can.
            _ => site.frame,
        };
        self.copy(place, self.place(scope, place.var))
    }

    fn parameter(&mut self, place: Place) -> Result<(), Halt> {
        let Place { frame, var } = place;
        let (block, index) = (self.graph[var].block, self.graph[var].index);
        let Some((holder, _)) = self.graph[block].holder else {
            return match self.graph[var].procedure {
                ENTRY => self.found(place, Value::Term(self.args[index].clone())),
                _ => self.argument(place, index),
            };
        };
        self.enter(frame, block)?;
        let Definition::Switch(subject, ..) = self.graph[holder].definition else {
            // It is given its source when the jump or the throw is found.
            return Err(Halt::Wait);
        };
        match self.need(self.place(frame, subject))? {
            Value::Data(origin) => self.copy(place, self.fields(origin).1[index]),
            Value::Term(term) => {
                let field = self.formula.head(&term).fields().get(index).ok_or(Halt::Wait)?;
                self.found(place, Value::Term(field.clone()))
            }
            _ => Err(Halt::Wait),
        }
    }

    /// Function Enter Parameter. Earlier arguments of a curried function come from earlier calls.
    fn argument(&mut self, place: Place, index: usize) -> Result<(), Halt> {
        let mut site = self.caller(place.frame)?;
        let mut given = self.graph.body(self.frame(place.frame).procedure).params.len();
        while let Some(call) = self.graph.call(site.var) {
            given = given.checked_sub(call.args.len()).ok_or(Halt::Refuted)?;
            if let Some(position) = index.checked_sub(given) {
                return self.copy(place, self.place(site.frame, call.args[position]));
            }
            site = self.closure(site, call)?.last_call.ok_or(Halt::Refuted)?;
        }
        Err(Halt::Refuted)
    }

    /// The function at a call that is known to have started a frame, or to have led up to that.
    fn closure(&mut self, site: Place, call: &Call) -> Result<Closure, Halt> {
        match self.need(self.place(site.frame, call.function))? {
            Value::Closure(closure) => Ok(closure),
            _ => Err(Halt::Refuted),
        }
    }

    /// Finds which function the call at `site` is of, and so what it does.
    pub(super) fn call(&mut self, site: Place, call: &Call) -> Result<Called, Halt> {
        if let Some(procedure) = call.direct {
            return self.callee(site, procedure).map(Called::Frame);
        }
        let closure = match self.need(self.place(site.frame, call.function))? {
            Value::Closure(closure) => closure,
            Value::Term(table) => return self.call_table(site, call, &table).map(Called::Value),
            other => return Err(self.stuck(site, messages::NOT_A_FUNCTION, Some(&other))),
        };
        let arity = self.graph.body(closure.procedure).params.len();
        let is_curried = self.graph[closure.procedure].signature.is_some_and(|it| it.curried);
        let given = closure.given + call.args.len();
        if !is_curried && closure.given == 0 && call.rest != arity {
            Err(self.stuck(site, messages::WRONG_ARITY, None))
        } else if given < arity {
            Ok(Called::Value(Value::Closure(Closure { given, last_call: Some(site), ..closure })))
        } else if given > arity {
            Err(self.defeated(site, "arguments for a curried function without parameters"))
        } else {
            self.callee(site, closure.procedure).map(Called::Frame)
        }
    }

    /// The frame of `procedure` that `site` started: the paper's Push.
    pub(super) fn callee(&mut self, site: Place, procedure: ProcedureId) -> Result<FrameId, Halt> {
        match self.node(site).and_then(|node| node.callee) {
            Some(callee) if self.frame(callee).procedure == procedure => Ok(callee),
            Some(_) => Err(Halt::Refuted),
            None => {
                let callee = self.new_frame(procedure, Some(site))?;
                self.node_mut(site).callee = Some(callee);
                Ok(callee)
            }
        }
    }

    fn returned_by(&mut self, place: Place, callee: FrameId) -> Result<(), Halt> {
        if self.frame(callee).is_open {
            return Err(Halt::Refuted);
        }
        self.result_of(place, callee, self.graph[self.frame(callee).procedure].body)
    }

    /// `place` is the result of `block`, which so ran to its end.
    fn result_of(&mut self, place: Place, frame: FrameId, block: BlockId) -> Result<(), Halt> {
        let result = self.flow.result(self.graph, block).ok_or(Halt::Refuted)?;
        self.skip(frame, self.graph.end_of(block))?;
        self.copy(place, self.place(frame, result))
    }

    /// The block that gave `statement` its result.
    fn find_way(&mut self, statement: Place) -> Result<BlockId, Halt> {
        if let Some(way) = self.way(statement) {
            return Ok(way);
        }
        let definition = &self.graph[statement.var].definition;
        let mut ways: SmallVec<[_; 4]> = definition.blocks().into();
        ways.retain(|way| {
            let result = self.flow.result(self.graph, *way);
            result.is_some_and(|result| self.may_be_as_wanted(statement, result))
        });
        match definition {
            Definition::Switch(subject, shapes, arms) if ways.len() > 1 => {
                let subject = self.need(self.place(statement.frame, *subject))?;
                if let Some(arm) = self.arm(&subject, shapes) {
                    ways = [arms[arm]][..].into();
                }
            }
            Definition::Join(_) | Definition::Catch(_) if self.walk.is_some() => {
                return Err(Halt::Wait);
            }
            Definition::Join(_) => self.keep_joined(statement, &mut ways),
            _ => {}
        }
        match ways[..] {
            [way] => self.enter(statement.frame, way).map(|()| way),
            _ => {
                let decisions = ways.iter().map(|way| Decision::Way(statement.frame, *way));
                self.choose(decisions.collect()).and(Err(Halt::Wait))
            }
        }
    }

    /// The constructor at `origin`, and the places of its fields.
    pub(super) fn fields(&self, origin: Place) -> (Name, SmallVec<[Place; 4]>) {
        let Definition::Construct(name, fields) = &self.graph[origin.var].definition else {
            unreachable!("data is made by a constructor");
        };
        (*name, fields.iter().map(|field| self.place(origin.frame, *field)).collect())
    }

    // Values go up

    /// Gives `place` the value of `source`, now or once that is found.
    fn copy(&mut self, place: Place, source: Place) -> Result<(), Halt> {
        self.link(place, source)?;
        let value = self.need(source)?;
        self.found(place, value)
    }

    /// Notes that `place` has its value from `source`, which so inherits its wants.
    fn link(&mut self, place: Place, source: Place) -> Result<(), Halt> {
        match self.node(place).and_then(|node| node.source) {
            Some(known) if known == source => return Ok(()),
            // A thunk that needs its own value never has one. So sources never form a cycle.
            None if self.furthest(source) != place => {}
            _ => return Err(Halt::Refuted),
        }
        let node = self.node_mut(place);
        node.source = Some(source);
        std::mem::take(&mut node.wants).into_iter().try_for_each(|arm| self.want(source, arm))
    }

    /// The first place from `place` on, along sources, that has a value or no source.
    fn furthest(&mut self, mut place: Place) -> Place {
        while let Some(Node { value: None, source: Some(source), .. }) = self.node(place) {
            place = *source;
            self.steps += 1;
        }
        place
    }

    /// As `link`, for a place whose own lookup has no way to find its source.
    pub(super) fn supply(&mut self, place: Place, source: Place) -> Result<(), Halt> {
        self.link(place, source)?;
        self.reconsider(place);
        Ok(())
    }

    /// Tries the lookup of `place` again, if it is under way, since more is known.
    pub(super) fn reconsider(&mut self, place: Place) {
        if self.node(place).is_some_and(|node| node.is_asked && node.value.is_none()) {
            self.set(Goal::Lookup(place));
        }
    }

    pub(super) fn found(&mut self, place: Place, value: Value) -> Result<(), Halt> {
        let node = self.node_mut(place);
        if node.value.is_some() {
            return Ok(());
        }
        node.value = Some(value.clone());
        let wants = std::mem::take(&mut node.wants);
        self.wake(place);
        wants.into_iter().try_for_each(|arm| self.impose(&value, arm))
    }

    // Wants go down

    /// Notes that the value of `place` takes `arm`, and starts looking it up to see that it does.
    pub(super) fn want(&mut self, place: Place, arm: BlockId) -> Result<(), Halt> {
        let place = self.furthest(place);
        if let Some(value) = self.value(place) {
            return self.impose(&value, arm);
        }
        let wants = &mut self.node_mut(place).wants;
        if wants.contains(&arm) {
            return Ok(());
        }
        wants.push(arm);
        if wants.len() == 1 {
            self.wanted.push(place);
        }
        if !self.may_be_as_wanted(place, place.var) {
            return Err(Halt::Refuted);
        }
        self.reconsider(place);
        if !std::mem::replace(&mut self.node_mut(place).is_asked, true) {
            self.set(Goal::Lookup(place));
        }
        Ok(())
    }

    pub(super) fn wants(&self, place: Place) -> &[BlockId] {
        self.node(place).map_or(&[], |node| &node.wants)
    }

    /// Whether some value of `var` may meet all the wants of `place`.
    fn may_be_as_wanted(&self, place: Place, var: Var) -> bool {
        self.flow.kinds(var).iter().any(|kind| {
            self.wants(place).iter().all(|arm| {
                let (shapes, index) = self.shapes(*arm);
                kind.may_take(&self.subject.sorts, shapes, index)
            })
        })
    }

    /// Whether `value` is not known to take some other arm than `arm`.
    pub(super) fn may_take(&self, value: &Value, arm: BlockId) -> bool {
        let (shapes, index) = self.shapes(arm);
        self.arm(value, shapes).is_none_or(|taken| taken == index)
    }

    /// Conditional Top: `value` takes `arm`.
    fn impose(&mut self, value: &Value, arm: BlockId) -> Result<(), Halt> {
        let (shapes, index) = self.shapes(arm);
        match (self.arm(value, shapes), value) {
            (None, Value::Term(term)) => {
                facts(term, shapes, index).try_for_each(|fact| self.assume(&fact))
            }
            (Some(taken), _) if taken == index => Ok(()),
            _ => Err(Halt::Refuted),
        }
    }

    /// The shapes of the switch that holds `arm`, and its position among them.
    pub(super) fn shapes(&self, arm: BlockId) -> (&'s [Shape], usize) {
        match self.graph[arm].holder.map(|(it, index)| (&self.graph[it].definition, index)) {
            Some((Definition::Switch(_, shapes, _), index)) => (shapes, index),
            _ => unreachable!("a want is an arm of a switch"),
        }
    }

    /// The position of the arm that `value` takes, unless it is an unknown.
    pub(super) fn arm(&self, value: &Value, shapes: &[Shape]) -> Option<usize> {
        let first = |shape: Shape| shapes.iter().position(|it| *it == shape);
        let arm = match value {
            Value::Term(term) => match self.formula.head(term) {
                Term::Int(n) => shapes.iter().position(|shape| {
                    *shape == Shape::Int || matches!(shape, Shape::Literal(other) if other == n)
                }),
                Term::Data(name, fields) if fields.is_empty() => first(Shape::Data(*name, 0)),
                table if table.as_table().is_some() => first(Shape::Function),
                Term::Data(name, fields) => first(Shape::Data(*name, fields.len())),
                _ => return None,
            },
            Value::Data(origin) => {
                let (name, fields) = self.fields(*origin);
                first(Shape::Data(name, fields.len()))
            }
            Value::Closure(_) => first(Shape::Function),
            Value::Cell(_) | Value::Thunk(_) => None,
        };
        Some(arm.unwrap_or(shapes.len()))
    }
}

/// What holds of `term` if it takes the arm at `index` of a switch on `shapes`.
pub(super) fn facts<'a>(
    term: &'a Term,
    shapes: &'a [Shape],
    index: usize,
) -> impl Iterator<Item = Fact> + 'a {
    let own = shapes.get(index);
    // A constructor or a literal rules out the earlier shapes by itself.
    let is_exact = matches!(own, Some(Shape::Data(..) | Shape::Literal(_)));
    let earlier = if is_exact { &[] } else { &shapes[..index] };
    let is = own.map(|shape| Fact::Is(term.clone(), shape.clone()));
    is.into_iter().chain(earlier.iter().map(|shape| Fact::IsNot(term.clone(), shape.clone())))
}
