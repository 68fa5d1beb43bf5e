//! Witnesses are the smallest that show their finding.

use forkwise_analyses::{Options, Verdict, check, diff};
use forkwise_core::{Bounds, Entry, Outcome, Program, Stop};

use crate::{program, typed, within};

fn fault(program: &Program, options: &Options) -> (String, Outcome) {
    let function = program.function("prop_it").unwrap();
    let Verdict::Found(mut faults) = check(&function, options).unwrap().verdict else {
        panic!("no fault is found");
    };
    let fault = faults.remove(0);
    let input: String = fault.witness.input.iter().map(|n| format!(" <{n}")).collect();
    (program.show_call(function.function().unwrap(), &fault.witness.args) + &input, fault.outcome)
}

#[test]
fn a_fault_has_few_constructors_and_then_small_integers() {
    for (property, call) in [
        ("xs = length xs < 3", "prop_it [0, 0, 0]"),
        ("x = x < 1000", "prop_it 1000"),
        ("x = x * x < 50", "prop_it 8"),
        ("x y = x > -5 || y <= x", "prop_it (-5) 0"),
        ("xs ys = append xs ys == append ys xs", "prop_it [0] [1]"),
        ("x = case x of | (y, z) -> y != z || y < 7 end", "prop_it (7, 7)"),
    ] {
        let program = program(&format!("def prop_it {property}"));
        assert_eq!(fault(&program, &Options::default()).0, call);
    }
}

#[test]
fn a_typed_witness_stays_within_its_sorts() {
    for (property, call) in [
        ("((x NonEmpty)) false", "prop_it(Cons(false, Nil))"),
        ("((x U8)) (>= (add U8 x 100) x)", "prop_it(156)"),
        ("((x Cool) (y Warm)) (= x y)", "prop_it(Green, Red)"),
        ("() (< (add Int (input I8) (input I8)) 200)", "prop_it() <73 <127"),
    ] {
        let program = typed::program(&format!("(def prop_it {property})")).unwrap();
        assert_eq!(fault(&program, &Options::default()).0, call);
    }
}

#[test]
fn a_path_that_the_budget_cuts_is_completed_concretely() {
    let options = within(Bounds::default().with_budget(3).with_steps(2000));
    let late = program("def prop_it x = length [1..1] + length [a, a, a, a, a] == 0");
    assert_eq!(fault(&late, &options).0, "prop_it 0");
    let endless = program("def prop_it x = x < 40 || spin x");
    assert_eq!(fault(&endless, &options), ("prop_it 40".into(), Outcome::Exhausted(Stop::Steps)));
}

#[test]
fn a_difference_is_shrunk() {
    let version = |body| -> Entry { program(&format!("def f xs = {body}")).function("f").unwrap() };
    let other = version("case xs of | [_, y, _] if y == 5 -> 0 | _ -> length xs end");
    let report = diff(&[version("length xs")], &other, &Options::default()).unwrap();
    let Verdict::Found(found) = report.verdict else { panic!("{report:?}") };
    assert_eq!(other.program().show(&found[0].witness.args[0]), "[0, 5, 0]");
}
