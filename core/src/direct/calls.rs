//! Calls in a direct run.
//!
//! `call` only notes the call, and gives a stand-in for its result. The next effect makes it. If
//! the function returns the stand-in first, it was a tail call, and the loop in `apply` makes it
//! with the caller's frames gone. So an interpreter gets tail calls without marking them.

use std::cell::OnceCell;
use std::rc::Rc;

use super::value::{Kind, Node, Value, Values};
use super::{Direct, Leaving, World};
use crate::effects::{Effects, Eval, Exit, Shape, Signature, messages};
use crate::name::Name;
use crate::outcome::Outcome;
use crate::source::Span;
use crate::stack::recurse;
use crate::table::names;
use crate::term::Term;
use crate::watch::Stop;

pub(super) struct Call<'p, W> {
    pub(super) function: Value<'p, W>,
    pub(super) args: Values<'p, W>,
    pub(super) at: Span,
    pub(super) result: Rc<OnceCell<Value<'p, W>>>,
}

/// The user's functions that have led to some place, outermost first, each with the place of its
/// call. A thunk has those that led to its making. A function that calls itself is listed once.
pub(super) type Stack = Option<Rc<[(Name, Span)]>>;

impl<'p, W: World + 'p> Direct<'p, W> {
    /// Keeps the calls that lead to each throw, from here on.
    pub(crate) fn keep_stack(&mut self) {
        self.stack = Some([].into());
    }

    /// The functions that led to the last throw, innermost first, each with the place of its call.
    pub(crate) fn thrown_in(&self) -> Vec<(Name, Span)> {
        self.thrown_in.iter().flat_map(|calls| calls.iter().rev()).copied().collect()
    }

    #[cold]
    fn push_call(&mut self, signature: &Signature) {
        let Some(calls) = self.stack.as_ref().filter(|_| !signature.free) else { return };
        if !signature.span.is_in_library() && signature.span != Span::default() {
            self.stack = Some(match calls.iter().position(|call| call.0 == signature.name) {
                Some(position) => calls[..=position].into(),
                None => calls.iter().copied().chain([(signature.name, self.at)]).collect(),
            });
        }
    }

    /// The name and the arguments of the call that the last effect noted.
    pub(crate) fn pending_call(&self) -> Option<(Name, Vec<Term>)> {
        let Call { function, args, .. } = self.pending.as_ref()?;
        let Kind::Function(group, index) = &function.kind else { return None };
        let args =
            args.iter().map(|arg| arg.term(&mut { Term::MAX_NODES })).collect::<Option<_>>()?;
        Some((group.signatures[*index as usize].name, args))
    }

    #[inline(never)]
    pub(super) fn make_pending_call(&mut self) -> Result<(), Exit> {
        let mut pending = self.pending.take();
        let Some(Call { function, args, at, result }) = &mut pending else { return Ok(()) };
        let value = self.descend(function, args, *at)?;
        result.get_or_init(|| value);
        Ok(())
    }

    /// Makes a call that comes back to the present place and level.
    #[inline]
    fn descend(
        &mut self,
        function: &mut Value<'p, W>,
        args: &mut Values<'p, W>,
        at: Span,
    ) -> Eval<'p, Self> {
        let (level, stack) = (self.level, self.stack.clone());
        let result = self.nested(|fx| recurse(|| fx.apply(function, args, at)));
        (self.level, self.stack) = (level, stack);
        result
    }

    fn apply(
        &mut self,
        function: &mut Value<'p, W>,
        args: &mut Values<'p, W>,
        mut at: Span,
    ) -> Result<Value<'p, W>, Exit> {
        loop {
            self.at = at;
            if let Some(partial) = self.adjust(function, args)? {
                return Ok(partial);
            }
            let value = self.enter(function, args)?;
            let Some(next) = self.take_tail_call(&value, function, args) else {
                self.ready()?;
                return Ok(value.now().clone());
            };
            at = next;
        }
    }

    /// If `value` stands for the pending call, moves that to `function` and `args`, and gives its
    /// place.
    #[inline(never)]
    fn take_tail_call(
        &mut self,
        value: &Value<'p, W>,
        function: &mut Value<'p, W>,
        args: &mut Values<'p, W>,
    ) -> Option<Span> {
        let Kind::Later(result) = &value.kind else { return None };
        let next = self.pending.take_if(|call| Rc::ptr_eq(result, &call.result))?;
        (*function, *args) = (next.function, next.args);
        Some(next.at)
    }

    /// Leaves a function with exactly its arguments, unless the call's result needs no body to run.
    #[inline(never)]
    fn adjust(
        &mut self,
        function: &mut Value<'p, W>,
        args: &mut Values<'p, W>,
    ) -> Result<Option<Value<'p, W>>, Exit> {
        loop {
            let signature = match &function.kind {
                Kind::Function(group, index) => group.signatures[*index as usize],
                Kind::Partial(node) => {
                    args.insert_many(0, node.fields[1..].iter().cloned());
                    *function = node.fields[0].clone();
                    continue;
                }
                _ => return self.look_up(function, args).map(Some),
            };
            if args.len() == signature.arity {
                return Ok(None);
            } else if !signature.curried {
                return Err(self.stuck_on(messages::WRONG_ARITY, None));
            } else if args.len() < signature.arity {
                let fields = std::iter::once(function.clone()).chain(args.drain(..)).collect();
                return Ok(Some(Value::new(Kind::Partial(Node::new(signature.name, fields)))));
            }
            let (mut first, at) = (args.drain(..signature.arity).collect(), self.at);
            *function = self.descend(function, &mut first, at)?;
        }
    }

    /// Calls anything but a closure, which must be an unknown function or the table that one became.
    fn look_up(&mut self, function: &Value<'p, W>, args: &[Value<'p, W>]) -> Eval<'p, Self> {
        let arguments = Value::data(names::ARGUMENTS.into(), args.iter().cloned().collect());
        let mut table = self.resolve(function);
        if matches!(table.kind, Kind::Unknown(id) if self.world.is_untyped(id)) {
            return self.unsupported(messages::UNKNOWN_FUNCTION);
        } else if !self.fits(&table, &Shape::Function)? {
            return self.stuck(messages::NOT_A_FUNCTION, Some(function));
        } else if arguments.is_opaque() {
            return self.unsupported(messages::OPAQUE_ARGUMENT);
        }
        loop {
            if let Kind::Unknown(id) = table.kind {
                let arguments = self.term(&arguments)?;
                if !self.world.add_entry(id, arguments) {
                    return self.unsupported(messages::OPAQUE_ARGUMENT);
                }
            }
            let Kind::Data(node) = self.resolve(&table).kind else {
                return self.stuck(messages::NOT_A_FUNCTION, Some(function));
            };
            let [key, result, rest] = &node.fields[..] else { return Ok(node.fields[1].clone()) };
            let found = self.equal(key, &arguments)?;
            if self.fits(&found, &Shape::boolean(true))? {
                return Ok(result.clone());
            }
            table = self.resolve(rest);
        }
    }

    fn enter(
        &mut self,
        function: &Value<'p, W>,
        args: &[Value<'p, W>],
    ) -> Result<Value<'p, W>, Exit> {
        let Kind::Function(group, index) = &function.kind else {
            unreachable!("`adjust` leaves a function");
        };
        let signature = &group.signatures[*index as usize];
        self.step(self.bounds.call_cost(signature))?;
        self.level += u64::from(!signature.free);
        if self.level > self.levels {
            return Err(self.end(Outcome::Exhausted(Stop::Depth)));
        }
        if self.stack.is_some() {
            self.push_call(signature);
        }
        if signature.span != Span::default() {
            self.at(signature.span);
        }
        signature.mark(self)?;
        let count = if group.recursive { group.signatures.len() as u32 } else { 0 };
        let members: smallvec::SmallVec<[_; 1]> =
            (0..count).map(|index| Value::new(Kind::Function(group.clone(), index))).collect();
        let result = (group.body)(self, *index as usize, &members, args);
        if matches!(self.leaving, Some(Leaving::Jump(..))) {
            return Err(self.end(self.refusal(messages::BAD_JUMP)));
        }
        result
    }
}
