//! Does the effects of a command tree again, under any meaning.
//!
//! A [`Twist`] may do some of them differently. That is how a mutant runs and coverage is counted
//! with no help from a language.

use smallvec::SmallVec;

use super::{Block, Command, Definition, End, Register, Statement, Tree};
use crate::effects::{Effects, Env, Eval, Exit, Label};
use crate::source::Span;
use crate::stack::recurse;

/// What is done in place of each statement.
pub(crate) trait Twist: Sized {
    /// If not, the registers of local functions must have been given values beforehand.
    const MAKES_FUNCTIONS: bool = true;

    fn statement<'p, E: Effects<'p>>(
        fold: &Fold<'p, Self, E::Value>,
        fx: &mut E,
        statement: &'p Statement,
    ) -> Eval<'p, E>;
}

/// A place in a tree, with the values of the registers in scope.
pub(crate) struct Fold<'p, T, V> {
    pub(crate) tree: &'p Tree,
    pub(crate) twist: &'p T,
    values: Env<V, Register>,
    /// What the meaning calls each enclosing join of the tree.
    labels: Env<Label, Label>,
}

impl<T, V> Clone for Fold<'_, T, V> {
    fn clone(&self) -> Self {
        Fold { values: self.values.clone(), labels: self.labels.clone(), ..*self }
    }
}

impl<'p, T: Twist, V: Clone + 'p> Fold<'p, T, V> {
    pub(crate) fn new(tree: &'p Tree, twist: &'p T) -> Self {
        Fold { tree, twist, values: Env::default(), labels: Env::default() }
    }

    pub(crate) fn value(&self, register: Register) -> &V {
        self.values.get(register).expect("staging keeps each register in its scope")
    }

    fn all(&self, registers: &[Register]) -> SmallVec<[V; 3]> {
        registers.iter().map(|register| self.value(*register).clone()).collect()
    }

    pub(crate) fn with(&self, registers: impl IntoIterator<Item = Register>, values: &[V]) -> Self {
        Fold { values: self.values.bind_all(registers, values), ..self.clone() }
    }

    pub(crate) fn block<E>(&self, fx: &mut E, block: &'p Block, args: &[V]) -> Eval<'p, E>
    where
        E: Effects<'p, Value = V>,
    {
        let mut inner = self.with(block.params.iter().copied(), args);
        for statement in &block.statements {
            place(fx, statement.at);
            if let Command::Functions(members) = &statement.command {
                inner = if T::MAKES_FUNCTIONS { inner.functions(fx, members)? } else { inner };
                continue;
            }
            let result = recurse(|| T::statement(&inner, fx, statement))?;
            inner.values = inner.values.bind(statement.result, result);
        }
        inner.end(fx, block)
    }

    /// Does `statement` as it is written.
    pub(crate) fn plainly<E>(&self, fx: &mut E, statement: &'p Statement) -> Eval<'p, E>
    where
        E: Effects<'p, Value = V>,
    {
        match &statement.command {
            Command::Switch(subject, shapes, arms) => {
                fx.switch(self.value(*subject), shapes, |fx, arm, fields| {
                    self.block(fx, &arms[arm.unwrap_or(shapes.len())], fields)
                })
            }
            Command::Repeat(body) => fx.repeat(|fx| self.block(fx, body, &[])),
            Command::Join(label, blocks) => {
                let arities: SmallVec<[_; 2]> =
                    blocks[1..].iter().map(|point| point.params.len()).collect();
                let body = |fx: &mut E, own| {
                    let inner = Fold { labels: self.labels.bind(*label, own), ..self.clone() };
                    inner.block(fx, &blocks[0], &[])
                };
                fx.join(&arities, body, |fx, point, args| self.block(fx, &blocks[point + 1], args))
            }
            Command::Catch(blocks) => fx.catch(
                |fx| self.block(fx, &blocks[0], &[]),
                |fx, error| self.block(fx, &blocks[1], std::slice::from_ref(error)),
            ),
            Command::Choose(blocks) => fx
                .choose(|fx| self.block(fx, &blocks[0], &[]), |fx| self.block(fx, &blocks[1], &[])),
            command => self.straight(fx, command, statement.at),
        }
    }

    /// Does a command that has no blocks and makes no function.
    #[inline(never)]
    pub(crate) fn straight<E>(&self, fx: &mut E, command: &'p Command, at: Span) -> Eval<'p, E>
    where
        E: Effects<'p, Value = V>,
    {
        match (command, &self.all(&command.operands())[..]) {
            (Command::Mark(mark), _) => fx.mark(*mark, at).and_then(|()| fx.int(0)),
            (Command::Variable(_), [value]) => fx.variable(value),
            (Command::Int(n), _) => fx.int(n),
            (Command::Construct(name, _), fields) => fx.construct(name, fields),
            (Command::Equal(..), [a, b]) => fx.equal(a, b),
            (Command::Compare(relation, ..), [a, b]) => fx.compare(*relation, a, b),
            (Command::Arith(op, width, ..), [a, b]) => fx.arith(*op, *width, a, b),
            (Command::Primitive(primitive, _), args) => fx.primitive(primitive, args),
            (Command::Global(position), _) => {
                let (tree, twist) = (self.tree, self.twist);
                let function = &tree.functions[*position];
                fx.global(function.signature, move |fx, args| {
                    Fold::new(tree, twist).block(fx, &function.body, args)
                })
            }
            (Command::Call(..), [function, args @ ..]) => fx.call(function, args),
            (Command::Delay(position), _) => {
                let (outer, function) = (self.clone(), &self.tree.functions[*position]);
                fx.delay(move |fx| outer.block(fx, &function.body, &[]))
            }
            (Command::Constant(position), _) => {
                let (tree, twist) = (self.tree, self.twist);
                let Definition { signature, body } = &tree.functions[*position];
                fx.constant(signature.name, signature.span, move |fx| {
                    Fold::new(tree, twist).block(fx, body, &[])
                })
            }
            (Command::Force(_), [value]) => fx.force(value),
            (Command::Elide, _) => fx.elide(),
            (Command::Output(_), [value]) => fx.output(value).map(|()| value.clone()),
            (Command::Cell(_), [content]) => fx.cell(content),
            (Command::GlobalCell(name), _) => fx.global_cell(name),
            (Command::Read(_), [cell]) => fx.read(cell),
            (Command::Write(..), [cell, content]) => fx.write(cell, content),
            (Command::Input(width), _) => fx.input(*width),
            (Command::Unknown(sort), _) => fx.unknown(*sort),
            _ => unreachable!("{command:?} has blocks or makes functions"),
        }
    }

    #[inline(never)]
    fn functions<E>(&self, fx: &mut E, members: &'p [(Register, usize)]) -> Result<Self, Exit>
    where
        E: Effects<'p, Value = V>,
    {
        let (all, outer) = (&self.tree.functions, self.clone());
        let registers = || members.iter().map(|member| member.0);
        let signatures: SmallVec<[_; 1]> = members.iter().map(|it| all[it.1].signature).collect();
        let group = fx.functions(&signatures, move |fx, index, group, args| {
            outer.with(registers(), group).block(fx, &all[members[index].1].body, args)
        })?;
        Ok(self.with(registers(), &group))
    }

    #[inline(never)]
    fn end<E>(&self, fx: &mut E, block: &'p Block) -> Eval<'p, E>
    where
        E: Effects<'p, Value = V>,
    {
        place(fx, block.at);
        match &block.end {
            End::Return(value) => Ok(self.value(*value).clone()),
            End::Throw(error) => fx.throw(self.value(*error)),
            End::Jump(label, point, args) => {
                let label = self.labels.get(*label).expect("staging keeps a jump in its join");
                fx.jump(*label, *point, &self.all(args))
            }
            End::Stuck(why, culprit) => fx.stuck(why, culprit.map(|it| self.value(it))),
            End::Reject(why) => fx.reject(why),
            End::Unsupported(what) => fx.unsupported(what),
            End::Reached => unreachable!("a tree with targets is never folded"),
        }
    }
}

fn place<'p>(fx: &mut impl Effects<'p>, span: Span) {
    if span != Span::default() {
        fx.at(span);
    }
}
