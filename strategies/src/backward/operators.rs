//! The Binop rule: operators, tests and the other commands that need their operands' values.
//!
//! Known operands give a known result. Otherwise an operator gives a new unknown of the formula,
//! and a test forks, unless only one answer is wanted.

use forkwise_core::internal::messages;
use forkwise_core::{Fact, IntError, IntOp, Primitive, Relation, Sort, Stop, Term, Width};

use super::endings::Halt;
use super::goals::{Decision, Goal};
use super::graph::{Call, Var};
use super::path::Path;
use super::place::{Place, Value};

impl Path<'_> {
    pub(super) fn arith(
        &mut self,
        place: Place,
        op: IntOp,
        width: Width,
        a: Var,
        b: Var,
    ) -> Result<(), Halt> {
        let result = match self.integers(place, a, b)? {
            (Term::Int(a), Term::Int(b)) => match op.apply(width, &a, &b) {
                Ok(n) => {
                    // Long numbers take long, and a path is only put aside after so many steps.
                    self.steps += if n.to_i64().is_none() { 64 } else { 0 };
                    Term::Int(n)
                }
                Err(IntError::TooLarge) => return Err(Halt::exhausted(Stop::Memory)),
                Err(error) => return Err(self.stuck(place, &error.to_string(), None)),
            },
            (a, b) => self.formula.apply(op, width, &a, &b).ok_or(Halt::Refuted)?,
        };
        self.found(place, Value::Term(result))
    }

    pub(super) fn compare(
        &mut self,
        place: Place,
        relation: Relation,
        a: Var,
        b: Var,
    ) -> Result<(), Halt> {
        let (a, b) = self.integers(place, a, b)?;
        if let (Term::Int(a), Term::Int(b)) = (&a, &b) {
            return self.found(place, Value::Term(Term::boolean(relation.holds(a, b))));
        }
        let fact = |relation| match relation {
            // This makes a fresh unknown known, and so spares later tests of it a fork.
            Relation::Eq if a.is_known() || b.is_known() => Fact::Equal(a.clone(), b.clone()),
            _ => Fact::Compare(relation, a.clone(), b.clone()),
        };
        self.test(place, fact(relation), fact(relation.negated()))
    }

    pub(super) fn equal(&mut self, place: Place, a: Var, b: Var) -> Result<(), Halt> {
        let (a, b) = self.operands(place, a, b)?;
        // The walk must see every part, since a function in one of them makes the run stuck.
        if self.walk.is_none() && self.evidently_differ(&a, &b) {
            return self.found(place, Value::Term(Term::boolean(false)));
        }
        match self.wholes(&[a, b])?.as_slice() {
            [a, b] if a.is_known() && b.is_known() => {
                self.found(place, Value::Term(Term::boolean(a == b)))
            }
            [a, b] if *a != Term::Opaque && *b != Term::Opaque => {
                let pair = (a.clone(), b.clone());
                self.test(place, Fact::Equal(a.clone(), b.clone()), Fact::Differs(vec![pair]))
            }
            _ => Err(self.stuck(place, messages::INCOMPARABLE, None)),
        }
    }

    fn evidently_differ(&self, a: &Value, b: &Value) -> bool {
        let constructor = |value: &Value| match value {
            Value::Data(origin) => Some(self.fields(*origin).0),
            Value::Term(term) if let Term::Data(name, _) = self.formula.head(term) => Some(*name),
            _ => None,
        };
        constructor(a).zip(constructor(b)).is_some_and(|(a, b)| a != b)
    }

    /// `place` is true if `fact` holds, and false if `contrary` does.
    fn test(&mut self, place: Place, fact: Fact, contrary: Fact) -> Result<(), Halt> {
        let answers = [(true, fact), (false, contrary)].into_iter();
        let wanted = answers.filter(|(truth, _)| self.may_answer(place, *truth));
        self.choose(wanted.map(|(truth, fact)| Decision::Truth(place, truth, fact)).collect())
    }

    /// Whether `truth` meets the wants of `place`.
    pub(super) fn may_answer(&self, place: Place, truth: bool) -> bool {
        let answer = Value::Term(Term::boolean(truth));
        self.wants(place).iter().all(|arm| self.may_take(&answer, *arm))
    }

    pub(super) fn primitive(
        &mut self,
        place: Place,
        primitive: &Primitive,
        args: &[Var],
    ) -> Result<(), Halt> {
        let places: Vec<_> = args.iter().map(|arg| self.place(place.frame, *arg)).collect();
        let (values, args) = (self.need_all(&places)?, self.arguments(place, args)?);
        // A run shows a primitive what is in a cell and around a function, which a whole has lost.
        let is_lost = |(value, whole): (&Value, &Term)| {
            *whole == Term::Opaque && !matches!(value, Value::Closure(_))
        };
        if values.iter().zip(&args).any(is_lost) {
            let what = "a primitive was given a cell, a thunk or data that holds a function";
            return Err(self.defeated(place, what));
        }
        if args.iter().flat_map(Term::parts).any(|part| matches!(part, Term::Unknown(_))) {
            return Err(self.defeated(place, messages::UNKNOWN_OPERAND));
        }
        match primitive.apply(&args) {
            Ok(result) if result.is_known() => self.found(place, Value::Term(result)),
            Ok(_) => Err(self.defeated(place, messages::BAD_RESULT)),
            Err(why) => Err(self.stuck(place, &why, None)),
        }
    }

    /// Calls something that is no closure: an unknown function, or the table that one became.
    pub(super) fn call_table(
        &mut self,
        site: Place,
        call: &Call,
        function: &Term,
    ) -> Result<Value, Halt> {
        if let Some(value) = self.value(site) {
            return Ok(value);
        }
        let function = self.formula.resolve(function);
        match (&function, self.formula.sort(&function)) {
            (Term::Unknown(_), Sort::Function(_)) => {}
            (Term::Unknown(_), Sort::Any) => {
                return Err(self.defeated(site, messages::UNKNOWN_FUNCTION));
            }
            _ if function.as_table().is_some() => {}
            _ => {
                return Err(self.stuck(
                    site,
                    messages::NOT_A_FUNCTION,
                    Some(&Value::Term(function)),
                ));
            }
        }
        let args = self.arguments(site, &call.args)?;
        let is_plain = call.rest == args.len() && !args.contains(&Term::Opaque);
        let result = is_plain.then(|| self.formula.call(&function, &args)).flatten();
        let what = "an unknown function was given a function, a cell or some of its arguments";
        result.map(Value::Term).ok_or_else(|| self.defeated(site, what))
    }

    /// Both lookups are started before either is waited for.
    fn operands(&mut self, place: Place, a: Var, b: Var) -> Result<(Value, Value), Halt> {
        let (a, b) = (self.place(place.frame, a), self.place(place.frame, b));
        self.ask(a)?;
        self.ask(b)?;
        Ok((self.need(a)?, self.need(b)?))
    }

    fn integers(&mut self, place: Place, a: Var, b: Var) -> Result<(Term, Term), Halt> {
        let (a, b) = self.operands(place, a, b)?;
        let integer = |value: Value| match &value {
            Value::Term(term) if !matches!(self.formula.head(term), Term::Data(..)) => {
                Ok(self.formula.head(term).clone())
            }
            _ => Err(self.stuck(place, messages::NOT_AN_INTEGER, Some(&value))),
        };
        Ok((integer(a)?, integer(b)?))
    }

    /// The whole of each of `args`, as far as the formula knows it.
    fn arguments(&mut self, place: Place, args: &[Var]) -> Result<Vec<Term>, Halt> {
        let places: Vec<_> = args.iter().map(|arg| self.place(place.frame, *arg)).collect();
        let values = self.need_all(&places)?;
        Ok(self.wholes(&values)?.iter().map(|term| self.formula.resolve(term)).collect())
    }

    fn need_all(&mut self, places: &[Place]) -> Result<Vec<Value>, Halt> {
        places.iter().try_for_each(|place| self.ask(*place))?;
        places.iter().map(|place| self.need(*place)).collect()
    }

    /// Each of `values` with all its parts, or as `Term::Opaque` if it holds a function or a cell.
    fn wholes(&mut self, values: &[Value]) -> Result<Vec<Term>, Halt> {
        let whole = |value: &Value| match value {
            Value::Term(term) => Ok(self.formula.head(term).clone()),
            Value::Closure(_) | Value::Cell(_) | Value::Thunk(_) => Ok(Term::Opaque),
            &Value::Data(origin) => {
                let made = |path: &Path| path.node(origin).and_then(|node| node.whole.clone());
                if made(self).is_none() {
                    self.attempt(Goal::Whole(origin))?;
                }
                made(self).ok_or_else(|| self.wait_for(origin))
            }
        };
        values.iter().map(whole).collect()
    }

    /// Looks up every part of what the constructor at `origin` made.
    pub(super) fn assemble(&mut self, origin: Place) -> Result<(), Halt> {
        if self.node(origin).is_some_and(|node| node.whole.is_some()) {
            return Ok(());
        }
        let (name, fields) = self.fields(origin);
        let fields = self.need_all(&fields)?;
        let fields = self.wholes(&fields)?;
        let is_opaque = fields.iter().any(|field| matches!(field, Term::Opaque));
        let whole = if is_opaque { Term::Opaque } else { Term::data(name, fields) };
        // Parts are shared, so a short run can build what no comparison would get to the end of.
        if whole.size() > Term::MAX_NODES {
            return Err(Halt::exhausted(Stop::Memory));
        }
        self.node_mut(origin).whole = Some(whole);
        self.wake(origin);
        Ok(())
    }
}
