//! What each effect does in a direct run.

use std::cell::RefCell;
use std::rc::Rc;

use super::calls::Call;
use super::value::{Body, CAPTURED_BYTES, Captured, Group, Kind, OVERHEAD, Slot, Value, Values};
use super::{Direct, Leaving, World};
use crate::effects::{
    Effects, Eval, Exit, Label, Mark, Primitive, Shape, Signature, messages, sealed,
};
use crate::fact::Fact;
use crate::int::{Int, IntOp, Relation, Width};
use crate::marking::Marking;
use crate::name::Name;
use crate::outcome::{Outcome, Stuck};
use crate::sort::Sort;
use crate::source::Span;
use crate::stack::Held;
use crate::term::{Term, marker};

impl<W> sealed::Sealed for Direct<'_, W> {}

impl<'p, W: World + 'p> Effects<'p> for Direct<'p, W> {
    type Value = Value<'p, W>;

    fn at(&mut self, span: Span) {
        if !span.is_in_library() {
            self.at = span;
        }
    }

    fn place(&self) -> Span {
        self.at
    }

    #[inline]
    fn mark(&mut self, mark: Mark, span: Span) -> Result<(), Exit> {
        if self.marking.ends_at(mark, span) { Err(self.arrive(span)) } else { Ok(()) }
    }

    fn is_marking(&self) -> bool {
        !matches!(self.marking, Marking::Ignore)
    }

    fn variable(&mut self, value: &Self::Value) -> Eval<'p, Self> {
        Ok(value.clone())
    }

    fn int(&mut self, n: impl Into<Int>) -> Eval<'p, Self> {
        self.ready()?;
        Ok(Value::new(Kind::Int(n.into())))
    }

    fn construct(&mut self, name: impl Into<Name>, fields: &[Self::Value]) -> Eval<'p, Self> {
        self.ready()?;
        Ok(Value::data(name.into(), fields.iter().map(|field| field.now().clone()).collect()))
    }

    fn switch(
        &mut self,
        subject: &Self::Value,
        shapes: &[Shape],
        arm: impl Fn(&mut Self, Option<usize>, &[Self::Value]) -> Eval<'p, Self>,
    ) -> Eval<'p, Self> {
        self.ready()?;
        let (taken, subject) = self.first_fit(subject, shapes)?;
        match &subject.kind {
            Kind::Data(node) if taken.is_some() => self.nested(|fx| arm(fx, taken, &node.fields)),
            _ => self.nested(|fx| arm(fx, taken, &[])),
        }
    }

    fn equal(&mut self, a: &Self::Value, b: &Self::Value) -> Eval<'p, Self> {
        self.ready()?;
        let (a, b) = (a.now(), b.now());
        if a.is_opaque() || b.is_opaque() {
            return Err(self.stuck_on(messages::INCOMPARABLE, None));
        } else if !a.is_open() && !b.is_open() {
            return self.same(a, b).map(Value::boolean);
        }
        let (a, b) = (self.term(a)?, self.term(b)?);
        let differs = Fact::Differs(vec![(a.clone(), b.clone())]);
        self.ask(|world, at| world.decide(Fact::Equal(a, b), differs, at)).map(Value::boolean)
    }

    fn compare(&mut self, relation: Relation, a: &Self::Value, b: &Self::Value) -> Eval<'p, Self> {
        self.ready()?;
        let (a, b) = (self.integer(a)?, self.integer(b)?);
        self.holds(relation, &a, &b).map(Value::boolean)
    }

    fn arith(
        &mut self,
        op: IntOp,
        width: Width,
        a: &Self::Value,
        b: &Self::Value,
    ) -> Eval<'p, Self> {
        self.ready()?;
        self.operate(op, width, a, b)
    }

    fn primitive(&mut self, primitive: &'static Primitive, args: &[Self::Value]) -> Eval<'p, Self> {
        self.ready()?;
        let mut terms = Vec::new();
        for arg in args {
            let term = self.term(arg)?;
            terms.push(self.substitute(&term));
        }
        if terms.iter().flat_map(Term::parts).any(|part| matches!(part, Term::Unknown(_))) {
            return self.unsupported(messages::UNKNOWN_OPERAND);
        }
        match primitive.apply(&terms).map(|result| Value::of(&result, false)) {
            Ok(Some(result)) => Ok(result),
            Ok(None) => self.unsupported(messages::BAD_RESULT),
            Err(why) => self.stuck(&why, None),
        }
    }

    fn functions(
        &mut self,
        signatures: &[Signature],
        body: impl Fn(&mut Self, usize, &[Self::Value], &[Self::Value]) -> Eval<'p, Self> + 'p,
    ) -> Result<Vec<Self::Value>, Exit> {
        self.ready()?;
        let group = group(signatures, true, body);
        let member = |index| Value::new(Kind::Function(group.clone(), index));
        Ok((0..signatures.len() as u32).map(member).collect())
    }

    fn global(
        &mut self,
        signature: Signature,
        body: impl Fn(&mut Self, &[Self::Value]) -> Eval<'p, Self> + 'p,
    ) -> Eval<'p, Self> {
        self.ready()?;
        let group = group(&[signature], false, move |fx, _, _, args| body(fx, args));
        Ok(Value::new(Kind::Function(group, 0)))
    }

    #[inline(never)]
    fn call(&mut self, function: &Self::Value, args: &[Self::Value]) -> Eval<'p, Self> {
        self.ready()?;
        let (function, result) = (function.now().clone(), Rc::default());
        let later = Value::new(Kind::Later(Rc::clone(&result)));
        self.pending = Some(Call { function, args: now(args), at: self.at, result });
        Ok(later)
    }

    fn delay(&mut self, body: impl Fn(&mut Self) -> Eval<'p, Self> + 'p) -> Eval<'p, Self> {
        self.ready()?;
        Ok(self.thunk(Box::new(body), self.at))
    }

    fn constant(
        &mut self,
        name: Name,
        span: Span,
        body: impl Fn(&mut Self) -> Eval<'p, Self> + 'p,
    ) -> Eval<'p, Self> {
        self.ready()?;
        if let Some(thunk) = self.constants.get(&(name, span)) {
            return Ok(thunk.clone());
        }
        let at = if span.is_in_library() || span == Span::default() { self.at } else { span };
        let thunk = self.thunk(Box::new(body), at);
        Ok(self.constants.entry((name, span)).or_insert(thunk).clone())
    }

    #[inline]
    fn force(&mut self, value: &Self::Value) -> Eval<'p, Self> {
        self.ready()?;
        match &value.now().kind {
            Kind::Thunk(thunk) => self.value_of(thunk),
            _ => Ok(value.now().clone()),
        }
    }

    fn elide(&mut self) -> Eval<'p, Self> {
        self.construct(marker::ELIDED, &[])
    }

    fn repeat(&mut self, body: impl Fn(&mut Self) -> Eval<'p, Self>) -> Eval<'p, Self> {
        self.ready()?;
        loop {
            self.nested(&body)?;
            self.ready()?;
            self.step(1)?;
        }
    }

    fn join(
        &mut self,
        arities: &[usize],
        body: impl Fn(&mut Self, Label) -> Eval<'p, Self>,
        point: impl Fn(&mut Self, usize, &[Self::Value]) -> Eval<'p, Self>,
    ) -> Eval<'p, Self> {
        self.ready()?;
        let label = Label(self.effects);
        let result = self.nested(|fx| body(fx, label));
        let ours = |leaving: &mut Leaving<'p, W>| {
            matches!(leaving, Leaving::Jump(to, index, args)
                if result.is_err() && *to == label && arities.get(*index) == Some(&args.len()))
        };
        match self.leaving.take_if(ours) {
            Some(Leaving::Jump(_, index, args)) => self.nested(|fx| point(fx, index, &args)),
            _ => result,
        }
    }

    #[inline(never)]
    fn jump(&mut self, label: Label, point: usize, args: &[Self::Value]) -> Eval<'p, Self> {
        self.ready()?;
        Err(self.leave(Leaving::Jump(label, point, now(args))))
    }

    #[inline(never)]
    fn throw(&mut self, error: &Self::Value) -> Eval<'p, Self> {
        self.ready()?;
        let is_nowhere = self.at == Span::default();
        if !is_nowhere {
            self.thrown_in = self.stack.clone();
        }
        let at = if is_nowhere { self.caught_at } else { self.at };
        Err(self.leave(Leaving::Throw(error.now().clone(), at)))
    }

    fn catch(
        &mut self,
        body: impl Fn(&mut Self) -> Eval<'p, Self>,
        handler: impl Fn(&mut Self, &Self::Value) -> Eval<'p, Self>,
    ) -> Eval<'p, Self> {
        self.ready()?;
        let result = self.nested(|fx| body(fx).and_then(|value| fx.ready().map(|()| value)));
        match self.leaving.take_if(|leaving| matches!(leaving, Leaving::Throw(..))) {
            Some(Leaving::Throw(error, at)) => {
                self.caught_at = at;
                self.nested(|fx| handler(fx, &error))
            }
            _ => result,
        }
    }

    #[inline(never)]
    fn stuck(&mut self, why: &str, culprit: Option<&Self::Value>) -> Eval<'p, Self> {
        self.ready()?;
        Err(self.stuck_on(why, culprit))
    }

    #[inline(never)]
    fn reject(&mut self, why: &str) -> Eval<'p, Self> {
        self.ready()?;
        let stuck = Stuck { why: why.into(), at: self.at, culprit: None, outside_domain: true };
        Err(self.end(Outcome::Stuck(stuck)))
    }

    fn unsupported(&mut self, what: &str) -> Eval<'p, Self> {
        self.ready()?;
        Err(self.end(self.refusal(what)))
    }

    fn caveat(&mut self, warning: &str) -> Result<(), Exit> {
        self.ready()?;
        if !self.caveats.iter().any(|known| known == warning) {
            self.caveats.push(warning.into());
        }
        Ok(())
    }

    #[inline(never)]
    fn undefined<'n>(
        &mut self,
        name: Name,
        known: impl IntoIterator<Item = &'n Name>,
    ) -> Eval<'p, Self> {
        self.ready()?;
        Err(self.end(Outcome::Unsupported(messages::undefined(self.at, name, known))))
    }

    fn cell(&mut self, content: &Self::Value) -> Eval<'p, Self> {
        self.ready()?;
        let _held = Held::new(size_of::<Slot<'p, W>>() + OVERHEAD);
        let slot = Rc::new(Slot { content: RefCell::new(content.now().clone()), _held });
        if self.cells.len() == self.cells.capacity() {
            self.cells.retain(|slot| slot.strong_count() > 0);
            self.cells.reserve(self.cells.len());
        }
        self.cells.push(Rc::downgrade(&slot));
        Ok(Value::new(Kind::Cell(slot)))
    }

    fn global_cell(&mut self, name: impl Into<Name>) -> Eval<'p, Self> {
        self.ready()?;
        let name = name.into();
        if !self.global_cells.contains_key(&name) {
            let cell = self.cell(&Value::boolean(false))?;
            self.global_cells.insert(name, cell);
        }
        Ok(self.global_cells[&name].clone())
    }

    fn read(&mut self, cell: &Self::Value) -> Eval<'p, Self> {
        Ok(self.slot(cell)?.content.borrow().clone())
    }

    fn write(&mut self, cell: &Self::Value, content: &Self::Value) -> Eval<'p, Self> {
        self.slot(cell)?.content.replace(content.now().clone());
        Ok(content.now().clone())
    }

    fn input(&mut self, width: Width) -> Eval<'p, Self> {
        self.ready()?;
        let term = self.ask(|world, at| world.input(width, at))?;
        self.given(&term)
    }

    fn output(&mut self, value: &Self::Value) -> Result<(), Exit> {
        self.ready()?;
        let term = self.term(value)?;
        self.output.push(term);
        Ok(())
    }

    fn unknown(&mut self, sort: Sort) -> Eval<'p, Self> {
        self.ready()?;
        let term = self.ask(|world, at| world.unknown(sort, at))?;
        self.given(&term)
    }

    fn choose(
        &mut self,
        left: impl Fn(&mut Self) -> Eval<'p, Self>,
        right: impl Fn(&mut Self) -> Eval<'p, Self>,
    ) -> Eval<'p, Self> {
        self.ready()?;
        if self.ask(W::choose)? { self.nested(left) } else { self.nested(right) }
    }
}

// Kept out of line, since the frames of an interpreter's recursion hold whatever is inlined.
impl<'p, W: World + 'p> Direct<'p, W> {
    /// Ends the run at `target`, unless the pending call ends it first.
    #[cold]
    fn arrive(&mut self, target: Span) -> Exit {
        self.ready().err().unwrap_or_else(|| self.end(Outcome::Reached(target)))
    }

    fn slot<'v>(&mut self, cell: &'v Value<'p, W>) -> Result<&'v Slot<'p, W>, Exit> {
        self.ready()?;
        match &cell.now().kind {
            Kind::Cell(slot) => Ok(slot),
            _ => Err(self.stuck_on(messages::NOT_A_CELL, Some(cell))),
        }
    }
}

fn now<'p, W>(values: &[Value<'p, W>]) -> Values<'p, W> {
    values.iter().map(|value| value.now().clone()).collect()
}

fn group<'p, W: 'p>(
    signatures: &[Signature],
    recursive: bool,
    body: impl Fn(
        &mut Direct<'p, W>,
        usize,
        &[Value<'p, W>],
        &[Value<'p, W>],
    ) -> Result<Value<'p, W>, Exit>
    + 'p,
) -> Rc<Group<Body<'p, W>>> {
    let _held = Held::new(size_of::<Group<()>>() + size_of_val(&body) + OVERHEAD + CAPTURED_BYTES);
    let captured = Captured(Some(body));
    let body =
        move |fx: &mut Direct<'p, W>, index, group: &[Value<'p, W>], args: &[Value<'p, W>]| {
            captured.0.as_ref().expect("taken only when dropped")(fx, index, group, args)
        };
    Rc::new(Group { signatures: signatures.into(), recursive, _held, body })
}
