//! A language with a function for each mistake that an interpreter can make. The snapshots quote
//! the arms of `call`.

use std::cell::{Cell, RefCell};

use forkwise::Primitive;
use forkwise::prelude::*;

/// A program is the name of the mistake that its one function, `f`, makes.
pub(crate) struct Mistaken(String, Span);

static OPAQUE: Primitive = Primitive::new("opaque", |_| Ok(Term::Opaque));
static ZERO: Primitive = Primitive::new("zero", |_| Ok(Term::int(0)));

impl Language for Mistaken {
    const NAME: &'static str = "mistaken";
    const EXTENSIONS: &'static [&'static str] = &["mistake"];
    type Expr = ();

    fn parse(files: &[Source]) -> Result<Mistaken, Diagnostic> {
        let text = files[0].text();
        assert!(text != "panics in its parser");
        if text.ends_with("is not parsed") {
            return Err(Diagnostic::new("expected a mistake"));
        }
        Ok(Mistaken(text.into(), files[0].span(0..text.len())))
    }

    /// The only expression is `main`, which calls `f` on 0.
    fn parse_query(&self, source: &Source) -> Result<Query<()>, Diagnostic> {
        let main = (source.text() == "main").then(|| Query::new((), [""; 0]));
        main.ok_or_else(|| Diagnostic::new("expected `main`"))
    }

    fn functions(&self) -> Vec<Function> {
        let sort = match self.0.as_str() {
            "has endless types" | "builds no value" => Sort::Data("T".into()),
            _ => Sort::Any,
        };
        vec![Function::new("f", [Unknown::new("x", sort)]).at(self.1)]
    }

    fn constructors(&self, sort: Name) -> Vec<Constructor> {
        match self.0.as_str() {
            "has endless types" => vec![Constructor::new("C", [longer(sort)])],
            "builds no value" => vec![Constructor::call("make", [])],
            _ => Vec::new(),
        }
    }

    fn eval<'p, E: Effects<'p>>(
        &'p self,
        fx: &mut E,
        _: &'p Query<()>,
        _: &[E::Value],
    ) -> Eval<'p, E> {
        fx.int(0).and_then(|zero| self.call(fx, &self.functions()[0], &[zero]))
    }

    fn call<'p, E: Effects<'p>>(
        &'p self,
        fx: &mut E,
        f: &Function,
        args: &[E::Value],
    ) -> Eval<'p, E> {
        fx.at(self.1);
        let x = &args[0];
        match self.0.as_str() {
            "catches a throw" => fx.throw(x).or_else(|_| fx.int(0)),
            "catches a throw and returns" => fx.throw(x).or_else(|_| Ok(x.clone())),
            "catches a stuck test" => fx.not(x).or_else(|_| fx.int(0)),
            "catches a stuck test and returns" => fx.not(x).or_else(|_| Ok(x.clone())),
            "catches a stuck test and throws" => {
                fx.catch(|fx| fx.not(x).or_else(|_| fx.throw(x)), |fx, _| fx.int(0))
            }
            "catches in a loop" => fx.repeat(|fx| fx.throw(x).or_else(|_| Ok(x.clone()))),
            "keeps a field" => {
                let kept = RefCell::new(x.clone());
                fx.switch(x, &[Shape::data("S", 1)], |fx, _, fields| {
                    fields.first().map(|field| kept.replace(field.clone()));
                    fx.int(0)
                })?;
                Ok(kept.into_inner())
            }
            "captures in a global" => {
                let x = x.clone();
                fx.call_global(Signature::new("g", 0), &[], move |_, _| Ok(x.clone()))
            }
            "jumps out of a function" => fx.escape(|fx, label| {
                let inner =
                    fx.function(Signature::new("g", 1), move |fx, it| fx.leave(label, &it[0]))?;
                fx.call(&inner, args)
            }),
            "recurses on a value" => fx.switch(x, &[Shape::data("S", 1)], |fx, arm, fields| {
                if arm.is_some() { self.call(fx, f, fields) } else { fx.int(0) }
            }),
            "recurses for ever" => {
                let inner = fx.equal(x, x).and_then(|_| self.call(fx, f, args))?;
                fx.not(&inner)
            }
            "loops on a value" => loop {
                fx.equal(x, x)?;
            },
            "counts in Rust" => {
                let count = Cell::new(0);
                let bump = |fx: &mut E| fx.int(count.replace(count.get() + 1));
                fx.branch(x, bump, bump)
            }
            "hides a guard" => Match::new([(Pattern::variable("y"), false)]).run(
                fx,
                x,
                |fx, _, _, rest| rest.next_arm(fx, x),
                |fx, _| fx.int(0),
            ),
            "forces" => fx.force(x).and_then(|it| fx.not(&it)),
            "reads what is no cell" => fx.read(x),
            "shifts backward" => {
                fx.int(-1).and_then(|n| fx.arith(IntOp::Shl, Width::Unbounded, x, &n))
            }
            "makes no value in a primitive" => fx.primitive(&OPAQUE, args),
            "gives a primitive a cell" => fx.cell(x).and_then(|it| fx.primitive(&ZERO, &[it])),
            "curries no parameters" => {
                let g = fx.function(Signature::new("g", 0).curried(), |fx, _| fx.int(0))?;
                fx.call(&g, args)
            }
            _ => fx.not(x),
        }
    }
}

fn longer(sort: Name) -> Sort {
    let depth: u32 = sort.trim_start_matches('T').parse().unwrap_or(0);
    Sort::Data(Name::new(&format!("T{}", depth + 1)))
}
