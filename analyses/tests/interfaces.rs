//! Unknown functions, abstract values, state and "the same result", on functions written directly in
//! effects.

use forkwise_analyses::{Options, Verdict, check, check_laws, diff, replay_test};
use forkwise_core::{
    Bounds, Constructor, Derived, Diagnostic, Effects, Entry, Errors, Eval, Expected, Function,
    IntOp, Language, Name, Outcome, Program, Query, Relation, Shape, Signature, Sort, Source, Term,
    Test, Unknown, Width,
};

/// A fixed set of functions. The text of the source picks a version of them.
struct Version(String);

const INT: Sort = Sort::Int(Width::I32);

impl Language for Version {
    const NAME: &str = "version";
    const EXTENSIONS: &[&str] = &[];
    type Expr = i32;

    fn parse(files: &[Source]) -> Result<Version, Diagnostic> {
        Ok(Version(files[0].text().into()))
    }

    fn parse_query(&self, source: &Source) -> Result<Query<i32>, Diagnostic> {
        let n = source.text().parse().map_err(|_| Diagnostic::new("a query is a number"))?;
        Ok(Query::new::<Unknown>(n, []))
    }

    fn functions(&self) -> Vec<Function> {
        let of =
            |sorts: &[Sort]| sorts.iter().map(|sort| Unknown::new("x", *sort)).collect::<Vec<_>>();
        let (f, even) = (Sort::Function("Int => Int".into()), Sort::Data("Even".into()));
        vec![
            Function::new("prop_consistent", of(&[f, INT, INT])),
            Function::new("prop_idempotent", of(&[f, INT])),
            Function::new("twice", of(&[f, INT])),
            Function::new("prop_even", of(&[even])),
            Function::new("prop_small", of(&[even])),
            Function::new("adder", of(&[INT])).with_probes(of(&[INT])),
            Function::new("refuse", of(&[INT])),
            Function::new("was_called", of(&[])),
            Function::new("unseen", of(&[])),
        ]
    }

    fn constructors(&self, sort: Name) -> Vec<Constructor> {
        match &*sort {
            "Even" if self.0 == "renamed" => vec![Constructor::call("nought", [])],
            "Even" => {
                vec![Constructor::call("zero", []), Constructor::call("next", [Sort::Data(sort)])]
            }
            _ => vec![Constructor::function([INT], INT)],
        }
    }

    fn eval<'p, E: Effects<'p>>(
        &'p self,
        fx: &mut E,
        query: &'p Query<i32>,
        _: &[E::Value],
    ) -> Eval<'p, E> {
        fx.int(query.expr)
    }

    fn build<'p, E: Effects<'p>>(
        &'p self,
        fx: &mut E,
        _: Name,
        _: &Constructor,
        args: &[E::Value],
    ) -> Eval<'p, E> {
        if let [n] = args { with(fx, IntOp::Add, n, 2) } else { fx.int(0) }
    }

    fn call<'p, E: Effects<'p>>(
        &'p self,
        fx: &mut E,
        function: &Function,
        args: &[E::Value],
    ) -> Eval<'p, E> {
        let apply = |fx: &mut E, arg: &E::Value| fx.call(&args[0], std::slice::from_ref(arg));
        match &*function.name {
            "prop_consistent" => {
                let (a, b) = (apply(fx, &args[1])?, apply(fx, &args[2])?);
                let same = fx.equal(&args[1], &args[2])?;
                fx.branch(&same, |fx| fx.equal(&a, &b), |fx| fx.boolean(true))
            }
            "prop_idempotent" => {
                let once = apply(fx, &args[1])?;
                let twice = apply(fx, &once)?;
                fx.equal(&once, &twice)
            }
            "twice" => {
                let once = apply(fx, &args[1])?;
                if self.0 == "wrong" { Ok(once) } else { apply(fx, &once) }
            }
            "prop_even" => {
                let (rest, zero) = (with(fx, IntOp::Rem, &args[0], 2)?, fx.int(0)?);
                fx.equal(&rest, &zero)
            }
            "prop_small" => {
                fx.caveat("four is arbitrary")?;
                let four = fx.int(4)?;
                fx.compare(Relation::Lt, &args[0], &four)
            }
            "was_called" => {
                let (cell, yes) = (fx.global_cell("called")?, fx.boolean(true)?);
                let before = fx.read(&cell)?;
                fx.write(&cell, &yes).map(|_| before)
            }
            "adder" => {
                let (n, op) =
                    (args[0].clone(), if self.0 == "wrong" { IntOp::Sub } else { IntOp::Add });
                fx.function(Signature::new("add", 1), move |fx, args| {
                    fx.arith(op, Width::I32, &args[0], &n)
                })
            }
            _ => {
                let message = fx.construct(&self.0, &[])?;
                let error = fx.construct("Refused", &[message])?;
                fx.throw(&error)
            }
        }
    }

    fn observe<'p, E: Effects<'p>>(
        &'p self,
        fx: &mut E,
        function: &Function,
        result: &E::Value,
        probes: &[E::Value],
    ) -> Eval<'p, E> {
        if &*function.name == "unseen" {
            return fx.unsupported("looking at this");
        }
        if probes.is_empty() { Ok(result.clone()) } else { fx.call(result, probes) }
    }

    fn observe_error<'p, E: Effects<'p>>(
        &'p self,
        fx: &mut E,
        error: &E::Value,
        with_message: bool,
    ) -> Eval<'p, E> {
        fx.switch(error, &[Shape::data("Refused", 1)], |fx, _, message| {
            fx.construct("Refused", if with_message { message } else { &[] })
        })
    }
}

fn with<'p, E: Effects<'p>>(fx: &mut E, op: IntOp, a: &E::Value, b: i32) -> Eval<'p, E> {
    let b = fx.int(b)?;
    fx.arith(op, Width::I32, a, &b)
}

fn entry(version: &str, function: &str) -> Entry {
    Program::parse::<Version>(&[Source::new("version", version)])
        .unwrap()
        .function(function)
        .unwrap()
}

fn options() -> Options {
    Options::default().with_bounds(Bounds::default().with_budget(6))
}

fn first<T: std::fmt::Debug>(verdict: Verdict<T>) -> T {
    match verdict {
        Verdict::Found(mut found) => found.remove(0),
        other => panic!("nothing was found: {other:?}"),
    }
}

#[test]
fn an_unknown_function_gives_equal_results_on_equal_arguments() {
    assert!(matches!(
        check(&entry("", "prop_consistent"), &options()).unwrap().verdict,
        Verdict::Proved
    ));
}

#[test]
fn an_unknown_function_is_found_as_a_small_table() {
    let fault = first(check(&entry("", "prop_idempotent"), &options()).unwrap().verdict);
    assert_eq!(fault.outcome, Outcome::Returns(Term::boolean(false)));
    assert_eq!(fault.witness.args[0].as_table().unwrap().entries.len(), 1);
}

#[test]
fn two_versions_share_one_unknown_function() {
    let verdict = |version| {
        diff(&[entry("", "twice")], &entry(version, "twice"), &options()).unwrap().verdict
    };
    assert!(matches!(verdict("same"), Verdict::Proved));
    let difference = first(verdict("wrong"));
    assert_ne!(difference.expected, difference.actual);
}

#[test]
fn an_abstract_value_is_built_only_by_its_calls() {
    assert!(matches!(
        check(&entry("", "prop_even"), &options()).unwrap().verdict,
        Verdict::Undecided
    ));
    let witness = first(check(&entry("", "prop_small"), &options()).unwrap().verdict).witness;
    assert_eq!(format!("{:?}", witness.args), "[next(next(zero))]");
    assert_eq!(witness.caveats, ["four is arbitrary"]);
}

#[test]
fn functions_in_results_are_compared_on_a_probe() {
    let verdict = |version| {
        diff(&[entry("", "adder")], &entry(version, "adder"), &options()).unwrap().verdict
    };
    assert!(matches!(verdict("same"), Verdict::Proved));
    let difference = first(verdict("wrong"));
    assert_eq!(
        (difference.witness.args, difference.probes),
        (vec![Term::int(1)], vec![Term::int(0)])
    );
    assert_eq!(difference.expected, Outcome::Returns(Term::Opaque));
}

#[test]
fn messages_count_only_when_asked_for() {
    let results = |errors| {
        let options = options().with_errors(errors);
        diff(&[entry("one", "refuse")], &entry("other", "refuse"), &options)
            .unwrap()
            .summary
            .results
    };
    assert_eq!([Errors::Alike, Errors::ByKind, Errors::ByMessage].map(results), [0, 0, 1]);
}

#[test]
fn versions_whose_types_do_not_match_are_refused() {
    let error =
        diff(&[entry("", "prop_even")], &entry("renamed", "prop_even"), &options()).unwrap_err();
    assert_eq!(
        error.to_string(),
        "`prop_even` does not match the reference: its `Even` has no `zero` with 0 fields"
    );
}

#[test]
fn the_meanings_agree_on_all_of_these() {
    for name in ["prop_consistent", "prop_idempotent", "twice", "prop_even", "prop_small"] {
        check_laws(&entry("", name), &options()).unwrap_or_else(|error| panic!("{name}: {error}"));
    }
}

#[test]
fn a_proof_says_when_it_is_only_of_a_first_call() {
    for (name, keeps_state) in [("was_called", true), ("twice", false)] {
        let (function, options) = (entry("right", name), Options::default());
        let checked = check(&function, &options).unwrap();
        let compared = diff(&[entry("right", name)], &function, &options).unwrap();
        assert!(matches!((checked.verdict, compared.verdict), (Verdict::Proved, Verdict::Proved)));
        assert_eq!(checked.summary.first_call_only, keeps_state);
        assert_eq!(compared.summary.first_call_only, keeps_state);
    }
}

#[test]
fn two_results_that_cannot_be_observed_are_not_thereby_the_same() {
    let mut test = Test::new("1");
    (test.function, test.expected) = (Some("unseen".into()), Some(Expected::Returns("2".into())));
    let change = replay_test(entry("right", "unseen").program(), &test, &Options::default());
    assert!(change.unwrap().is_some());
}
