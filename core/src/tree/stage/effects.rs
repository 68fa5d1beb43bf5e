//! What each effect writes down.

use super::CommandTree;
use crate::effects::{
    Effects, Eval, Exit, Label, Mark, Primitive, Shape, Signature, messages, sealed,
};
use crate::int::{Int, IntOp, Relation, Width};
use crate::marking::Marking;
use crate::name::Name;
use crate::sort::Sort;
use crate::source::Span;
use crate::tree::{Command, End, Register, Statement};

impl sealed::Sealed for CommandTree<'_> {}

impl<'p> Effects<'p> for CommandTree<'p> {
    type Value = Register;

    fn at(&mut self, span: Span) {
        self.at = span;
    }

    fn place(&self) -> Span {
        self.at
    }

    fn mark(&mut self, mark: Mark, span: Span) -> Result<(), Exit> {
        if self.marking.ends_at(mark, span) {
            self.at = span;
            self.finish(End::Reached)?;
        } else if self.marking.keeps_mark(mark, span) && self.marks.insert((mark, span)) {
            let at = std::mem::replace(&mut self.at, span);
            self.emit(Command::Mark(mark))?;
            self.at = at;
        }
        Ok(())
    }

    fn is_marking(&self) -> bool {
        !matches!(self.marking, Marking::Ignore)
    }

    fn variable(&mut self, value: &Register) -> Eval<'p, Self> {
        if self.marking.keeps(self.at) { self.emit(Command::Variable(*value)) } else { Ok(*value) }
    }

    fn int(&mut self, n: impl Into<Int>) -> Eval<'p, Self> {
        self.emit(Command::Int(n.into()))
    }

    fn construct(&mut self, name: impl Into<Name>, fields: &[Register]) -> Eval<'p, Self> {
        self.emit(Command::Construct(name.into(), fields.into()))
    }

    fn switch(
        &mut self,
        subject: &Register,
        shapes: &[Shape],
        arm: impl Fn(&mut Self, Option<usize>, &[Register]) -> Eval<'p, Self>,
    ) -> Eval<'p, Self> {
        let listed = shapes.iter().enumerate().map(|(index, shape)| (Some(index), shape.arity()));
        let arms = listed
            .chain([(None, 0)])
            .map(|(index, arity)| self.block(arity, |fx, fields| arm(fx, index, fields)))
            .collect();
        self.emit(Command::Switch(*subject, shapes.to_vec(), arms))
    }

    fn equal(&mut self, a: &Register, b: &Register) -> Eval<'p, Self> {
        self.emit(Command::Equal(*a, *b))
    }

    fn compare(&mut self, relation: Relation, a: &Register, b: &Register) -> Eval<'p, Self> {
        self.emit(Command::Compare(relation, *a, *b))
    }

    fn arith(&mut self, op: IntOp, width: Width, a: &Register, b: &Register) -> Eval<'p, Self> {
        self.emit(Command::Arith(op, width, *a, *b))
    }

    fn primitive(&mut self, primitive: &'static Primitive, args: &[Register]) -> Eval<'p, Self> {
        self.emit(Command::Primitive(primitive, args.into()))
    }

    fn functions(
        &mut self,
        signatures: &[Signature],
        body: impl Fn(&mut Self, usize, &[Register], &[Register]) -> Eval<'p, Self> + 'p,
    ) -> Result<Vec<Register>, Exit> {
        let group: Vec<_> = signatures.iter().map(|_| self.register()).collect();
        let mut members = Vec::new();
        for (index, signature) in signatures.iter().enumerate() {
            let definition = self.definition(*signature, |fx, args| body(fx, index, &group, args));
            members.push((group[index], self.functions.len()));
            self.functions.push(Some(definition));
        }
        self.emit(Command::Functions(members))?;
        Ok(group)
    }

    fn global(
        &mut self,
        signature: Signature,
        body: impl Fn(&mut Self, &[Register]) -> Eval<'p, Self> + 'p,
    ) -> Eval<'p, Self> {
        let position = self.position(signature, Box::new(body));
        self.emit(Command::Global(position))
    }

    fn call(&mut self, function: &Register, args: &[Register]) -> Eval<'p, Self> {
        if let Some((_, error)) = self.unbound.get(function) {
            self.broken.get_or_insert_with(|| error.clone());
        }
        self.emit(Command::Call(*function, args.into()))
    }

    fn delay(&mut self, body: impl Fn(&mut Self) -> Eval<'p, Self> + 'p) -> Eval<'p, Self> {
        self.ready(&[])?;
        let result = self.register();
        let definition = self.definition(Signature::thunk("thunk", self.at), |fx, _| body(fx));
        let command = Command::Delay(self.functions.len());
        self.functions.push(Some(definition));
        self.statements.push(Statement { result, command, at: self.at });
        self.ready(&[]).map(|()| result)
    }

    fn constant(
        &mut self,
        name: Name,
        span: Span,
        body: impl Fn(&mut Self) -> Eval<'p, Self> + 'p,
    ) -> Eval<'p, Self> {
        let position = self.position(Signature::thunk(name, span), Box::new(move |fx, _| body(fx)));
        self.emit(Command::Constant(position))
    }

    fn force(&mut self, value: &Register) -> Eval<'p, Self> {
        self.ready(&[*value])?;
        if let Some(known) = self.forced.get(value).filter(|it| self.in_scope[it.index()]) {
            return Ok(*known);
        }
        let result = self.emit(Command::Force(*value))?;
        self.forced.insert(*value, result);
        Ok(result)
    }

    fn elide(&mut self) -> Eval<'p, Self> {
        self.emit(Command::Elide)
    }

    fn repeat(&mut self, body: impl Fn(&mut Self) -> Eval<'p, Self>) -> Eval<'p, Self> {
        let body = self.block(0, |fx, _| body(fx));
        self.emit(Command::Repeat(Box::new(body)))
    }

    fn join(
        &mut self,
        arities: &[usize],
        body: impl Fn(&mut Self, Label) -> Eval<'p, Self>,
        point: impl Fn(&mut Self, usize, &[Register]) -> Eval<'p, Self>,
    ) -> Eval<'p, Self> {
        // A register's number is as good a unique name as any.
        let label = Label(self.register().0.into());
        self.joins.push((label, arities.to_vec()));
        let mut blocks = vec![self.block(0, |fx, _| body(fx, label))];
        self.joins.pop();
        for (index, arity) in arities.iter().enumerate() {
            blocks.push(self.block(*arity, |fx, args| point(fx, index, args)));
        }
        self.emit(Command::Join(label, blocks))
    }

    fn jump(&mut self, label: Label, point: usize, args: &[Register]) -> Eval<'p, Self> {
        let join = self.joins.iter().rfind(|join| join.0 == label);
        if join.and_then(|(_, arities)| arities.get(point)) != Some(&args.len()) {
            return Err(self.breaks(messages::BAD_JUMP));
        }
        self.finish(End::Jump(label, point, args.into()))
    }

    fn throw(&mut self, error: &Register) -> Eval<'p, Self> {
        self.finish(End::Throw(*error))
    }

    fn catch(
        &mut self,
        body: impl Fn(&mut Self) -> Eval<'p, Self>,
        handler: impl Fn(&mut Self, &Register) -> Eval<'p, Self>,
    ) -> Eval<'p, Self> {
        let body = self.block(0, |fx, _| body(fx));
        let handler = self.block(1, |fx, error| handler(fx, &error[0]));
        self.emit(Command::Catch(Box::new([body, handler])))
    }

    fn stuck(&mut self, why: &str, culprit: Option<&Register>) -> Eval<'p, Self> {
        self.finish(End::Stuck(why.into(), culprit.copied()))
    }

    fn reject(&mut self, why: &str) -> Eval<'p, Self> {
        self.finish(End::Reject(why.into()))
    }

    fn unsupported(&mut self, what: &str) -> Eval<'p, Self> {
        self.finish(End::Unsupported(what.into()))
    }

    fn caveat(&mut self, _: &str) -> Result<(), Exit> {
        self.ready(&[])
    }

    fn undefined<'n>(
        &mut self,
        name: Name,
        known: impl IntoIterator<Item = &'n Name>,
    ) -> Eval<'p, Self> {
        let register = self.unknown(Sort::Any)?;
        if !self.query.as_ref().is_some_and(|query| query.owns(self.at)) {
            self.broken = Some(messages::undefined(self.at, name, known));
            return Err(Exit(()));
        }
        self.unbound.insert(register, (name, messages::undefined(self.at, name, known)));
        Ok(register)
    }

    fn cell(&mut self, content: &Register) -> Eval<'p, Self> {
        self.emit(Command::Cell(*content))
    }

    fn global_cell(&mut self, name: impl Into<Name>) -> Eval<'p, Self> {
        self.emit(Command::GlobalCell(name.into()))
    }

    fn read(&mut self, cell: &Register) -> Eval<'p, Self> {
        self.emit(Command::Read(*cell))
    }

    fn write(&mut self, cell: &Register, content: &Register) -> Eval<'p, Self> {
        self.emit(Command::Write(*cell, *content))
    }

    fn input(&mut self, width: Width) -> Eval<'p, Self> {
        self.emit(Command::Input(width))
    }

    fn output(&mut self, value: &Register) -> Result<(), Exit> {
        self.emit(Command::Output(*value)).map(drop)
    }

    fn unknown(&mut self, sort: Sort) -> Eval<'p, Self> {
        self.emit(Command::Unknown(sort))
    }

    fn choose(
        &mut self,
        left: impl Fn(&mut Self) -> Eval<'p, Self>,
        right: impl Fn(&mut Self) -> Eval<'p, Self>,
    ) -> Eval<'p, Self> {
        let alternatives = [self.block(0, |fx, _| left(fx)), self.block(0, |fx, _| right(fx))];
        self.emit(Command::Choose(Box::new(alternatives)))
    }
}
