//! `check_laws` names each mistake that an interpreter can make.

use std::cell::{Cell, RefCell};

use forkwise_analyses::{Error, LawReport, Options, check_laws};
use forkwise_core::{
    Bounds, Derived, Diagnostic, Effects, Eval, Function, Language, Outcome, Program, Query, Route,
    Shape, Signature, Source, Stop, Term,
};

use crate::{program, typed, within};

/// A program is the name of the mistake that its one function makes.
struct Mistaken(String);

impl Language for Mistaken {
    const NAME: &'static str = "mistaken";
    const EXTENSIONS: &'static [&'static str] = &[];
    type Expr = ();

    fn parse(files: &[Source]) -> Result<Mistaken, Diagnostic> {
        Ok(Mistaken(files[0].text().into()))
    }

    fn parse_query(&self, _: &Source) -> Result<Query<()>, Diagnostic> {
        Err(Diagnostic::new("there are no queries"))
    }

    fn functions(&self) -> Vec<Function> {
        vec![Function::new("f", ["x"])]
    }

    fn eval<'p, E: Effects<'p>>(
        &'p self,
        fx: &mut E,
        _: &'p Query<()>,
        _: &[E::Value],
    ) -> Eval<'p, E> {
        fx.unsupported("a query")
    }

    fn call<'p, E: Effects<'p>>(
        &'p self,
        fx: &mut E,
        _: &Function,
        args: &[E::Value],
    ) -> Eval<'p, E> {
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
            "recurses on a value" => last(fx, x),
            "loops on a value" => loop {
                fx.equal(x, x)?;
            },
            "counts in Rust" => {
                let count = Cell::new(0);
                let bump = |fx: &mut E| fx.int(count.replace(count.get() + 1));
                fx.branch(x, bump, bump)
            }
            _ => fx.not(x),
        }
    }
}

fn last<'p, E: Effects<'p>>(fx: &mut E, n: &E::Value) -> Eval<'p, E> {
    fx.switch(n, &[Shape::data("S", 1)], |fx, _, fields| match fields.first() {
        Some(inner) => last(fx, inner),
        None => Ok(n.clone()),
    })
}

fn checked(mistake: &str) -> Result<LawReport, Error> {
    let program = Program::parse::<Mistaken>(&[Source::new("mistake", mistake)])?;
    check_laws(&program.function("f")?, &Options::default())
}

#[track_caller]
fn is_told(mistakes: &[&str], advice: &str) {
    for mistake in mistakes {
        let message = checked(mistake).expect_err(mistake).to_string();
        assert!(message.contains(advice), "{mistake}: {message}");
    }
}

#[test]
fn a_lawful_interpreter_passes() {
    let report = checked("none").unwrap();
    assert_eq!((report.paths, report.stopped_by), (3, None));
    assert!(report.inputs > 3);
}

#[test]
fn a_caught_err_is_named() {
    let mistakes = [
        "catches a throw",
        "catches a throw and returns",
        "catches a stuck test",
        "catches a stuck test and returns",
        "catches a stuck test and throws",
        "catches in a loop",
    ];
    is_told(&mistakes, "pass it up with `?`");
}

#[test]
fn an_escaping_value_or_label_is_named() {
    is_told(&["keeps a field", "captures in a global"], "outside the closure that made it");
    is_told(&["jumps out of a function"], "no enclosing `join`");
}

#[test]
fn endless_staging_is_named() {
    is_told(&["recurses on a value", "loops on a value"], "use the `global` or `functions` effect");
}

#[test]
fn state_outside_cells_is_found() {
    is_told(&["counts in Rust"], "`f(false)` gives Returns(0) on `Concrete`, but Returns(1) on");
    is_told(&["counts in Rust"], "keep its state in cells");
}

#[test]
fn the_budget_falls_until_the_paths_are_few() {
    let size = "def size t = case t of | Leaf -> 1 | Node l r -> size l + size r end";
    let options = within(Bounds::default().with_budget(20)).with_take(30);
    let report = check_laws(&program(size).function("size").unwrap(), &options).unwrap();
    assert!((1..20).contains(&report.budget) && report.paths <= 30, "{report:?}");
    assert_eq!(report.stopped_by, None);
}

#[test]
fn an_unknown_function_is_no_breach() {
    let outside = typed::program("(def f ((g Nat->Bool)) (not (call g Red)))").unwrap();
    assert_eq!(check_laws(&outside.function("f").unwrap(), &Options::default()).unwrap().paths, 2);

    let program = typed::program("(def f ((g I8->I8) (x I8)) (< (call g x) (call g 1)))").unwrap();
    let report = check_laws(&program.function("f").unwrap(), &Options::default()).unwrap();
    assert_eq!((report.paths, report.stopped_by), (3, None));
}

/// No layer of the solver can refute that `xor` fails to undo itself on unbounded integers. `Symbolic`
/// asks even along the route of known values, where the concrete run returns.
#[test]
fn a_solver_that_gives_up_breaks_no_law() {
    let text = "(def f ((a Int) (b Int)) (if (= (xor Int (xor Int a b) b) a) 1 0))";
    let entry = typed::program(text).unwrap().function("f").unwrap();
    let route = Route::of(vec![Term::int(1), Term::int(2)], Vec::new());
    let trace = entry.trace(route, &Bounds::default()).unwrap();
    assert_eq!(trace.outcome, Outcome::Exhausted(Stop::Solver));

    let report = check_laws(&entry, &Options::default()).unwrap();
    assert_eq!((report.paths, report.stopped_by), (1, Some(Stop::Solver)));
    assert!(report.inputs > 3);
}
