//! `diff` spends its search where the versions differ.

use forkwise_analyses::{Difference, Report, Verdict, diff};
use forkwise_core::Bounds;

use crate::{program, within};

fn compare(reference: &str, other: &str, bounds: Bounds) -> Report<Difference> {
    let [reference, other] = [reference, other].map(|it| program(it).function("f").unwrap());
    diff(&[reference], &other, &within(bounds)).unwrap()
}

#[test]
fn code_that_is_the_same_is_run_once() {
    let text = "def f x = case x of | a -> length [1..1000] | b -> 1 + 1 end";
    let report = compare(text, &text.replace("1 + 1", "2"), Bounds::default());
    assert!(matches!(report.verdict, Verdict::Proved));
    assert!(report.summary.steps < 2100, "{:?}", report.summary);
}

#[test]
fn no_difference_passes_for_the_same_code() {
    let text = "def g x y = case x of | a -> y | Box z -> (z, y) | _ -> c end
        def h x y = (y, x)
        def same x = 7
        def f x y = let k = \\z -> g z y in if x == y then h x (same y) else (k x, g y x)";
    for (old, new) in [
        ("(z, y)", "(y, z)"),
        ("Box z", "Tip z"),
        ("| _ -> c", "| _ -> b"),
        ("| _ -> c", ""),
        ("| a -> y", "| a -> throw y"),
        ("g z y", "g z x"),
        ("g y x", "h y x"),
        ("x == y", "x != y"),
        ("= 7", "= 8"),
    ] {
        let changed = text.replace(old, new);
        let report = compare(text, &changed, Bounds::default());
        assert!(matches!(report.verdict, Verdict::Found(_)), "{new}");
    }
}

#[test]
fn the_order_of_arms_in_the_source_does_not_slow_the_search() {
    let steps = |arms: [&str; 4]| {
        let text = format!("def f t = case t of {} end", arms.join(" "));
        let other = text.replace("| _ -> One (f x)", "| One (One (One a)) -> b | _ -> One (f x)");
        let report = compare(&text, &other, Bounds::default());
        assert!(matches!(report.verdict, Verdict::Found(_)));
        report.summary.steps
    };
    let changed = "| One x -> case f x of | c -> c | _ -> One (f x) end";
    let [two, three] = ["| Two x y -> Two (f x) (f y)", "| Six x y -> Six (f x) (f y)"];
    assert_eq!(steps(["| a -> a", changed, two, three]), steps([two, three, changed, "| a -> a"]));
}
