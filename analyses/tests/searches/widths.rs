//! The machine has a shortcut for each small number of operands, and a general case past them.

use forkwise_analyses::{Options, count_paths, paths};
use forkwise_core::{Bounds, Entry, Program, Source};
use forkwise_haskell::Haskell;

use crate::{answers, program, query, within};

/// Past the most operands of any shortcut.
const WIDEST: usize = 13;

/// `each` of 1 to `count`, with `between` them.
fn row(count: usize, between: &str, each: impl Fn(usize) -> String) -> String {
    Vec::from_iter((1..=count).map(each)).join(between)
}

fn solved(text: &str, asked: &str) -> Vec<String> {
    let (mut lines, summary) = answers(&query(text, asked), &Options::default());
    assert!(summary.is_complete(), "{asked}");
    lines.sort();
    lines
}

/// The outcome of each path, which has been replayed.
fn outcomes(function: &Entry) -> Vec<String> {
    let mut found = Vec::new();
    let show = |it: &_| function.program().show(it);
    paths(function, &Options::default(), |it| found.extend(it.outcome.value().map(show))).unwrap();
    found.sort();
    found
}

#[test]
fn constructors_of_any_width_are_built_matched_and_refined() {
    for (n, m) in (1..=WIDEST).flat_map(|n| [(n, 1), (n, 2), (n, 3)]) {
        let [xs, ys] = [n, m].map(|count| row(count, " ", |i| format!("x{i}")));
        let text = format!(
            "def turn t = case t of | W {xs} -> W {} | V {ys} -> V {ys} end",
            row(n, " ", |i| format!("x{}", i % n + 1)),
        );
        let (given, turned) =
            (row(n, " ", |i| i.to_string()), row(n, " ", |i| (i % n + 1).to_string()));
        assert_eq!(solved(&text, &format!("turn (W {given}) == r")), [format!("W {turned}")]);
        assert_eq!(solved(&text, &format!("turn t == W {turned}")), [format!("W {given}")]);
        assert_eq!(outcomes(&program(&text).function("turn").unwrap()).len(), 2);
    }
}

#[test]
fn calls_closures_and_choices_keep_any_number_of_values() {
    for (kept, passed) in (1..=WIDEST).flat_map(|n| (1..=6).map(move |m| (n, m))) {
        let lets = row(kept, " ", |i| format!("let k{i} = n + {i} in"));
        let ks = row(kept, ", ", |i| format!("k{i}"));
        let text = format!(
            "def spread count {} = if count == 0 then [{}] else spread (count - 1) {}
             def use f = f {args}
             def hold n f = {lets}
               let early = f {args} in let late = spread 1 {args} in let side = a ? b in
               (side, early, late, use (\\{ps} -> [{ks}]), [{ks}])",
            row(passed, " ", |i| format!("p{i}")),
            row(passed, ", ", |i| format!("p{i}")),
            row(passed, " ", |i| format!("p{}", i % passed + 1)),
            args = row(passed, " ", |i| i.to_string()),
            ps = row(passed, " ", |i| format!("q{i}")),
        );
        let asked =
            format!("hold 10 (\\{} -> q{passed}) == r", row(passed, " ", |i| format!("q{i}")));
        let turned = row(passed, ", ", |i| (i % passed + 1).to_string());
        let ks = row(kept, ", ", |i| (10 + i).to_string());
        let expected =
            ["a", "b"].map(|side| format!("({side}, {passed}, [{turned}], [{ks}], [{ks}])"));
        assert_eq!(solved(&text, &asked), expected);
    }
}

#[test]
fn thunks_capture_any_number_of_values() {
    for n in 1..=WIDEST {
        let text = format!(
            "weigh :: {}Int\nweigh {} = twice ({})\n\
             twice :: Int -> Int\ntwice x = if x > 0 then x + x else twice (x + 1)\n\
             f :: Bool -> Int\nf b = if b then weigh {} else 0\n",
            "Int -> ".repeat(n),
            row(n, " ", |i| format!("x{i}")),
            row(n, " + ", |i| format!("{i} * x{i}")),
            row(n, " ", |i| format!("(twice {i})")),
        );
        let program = Program::parse::<Haskell>(&[Source::new("Wide.hs", text)]).unwrap();
        let total = (1..=n).map(|i| 4 * i * i).sum::<usize>().to_string();
        assert_eq!(outcomes(&program.function("f").unwrap()), ["0".into(), total]);
    }
}

#[test]
fn a_count_tells_what_a_listing_does_of_paths_that_return_throw_and_are_cut() {
    let text = "def walk t = case t of
        | Leaf -> 0 | Trap -> throw Sprung | Left u -> walk u | Fork u v -> walk u + walk v end";
    let walk = program(text).function("walk").unwrap();
    let options = within(Bounds::default().with_budget(9));
    let summaries = [count_paths(&walk, &options), paths(&walk, &options, |_| {})];
    let [counted, listed] =
        summaries.map(Result::unwrap).map(|it| (it.results, it.paths, it.longest, it.stopped_by));
    assert!(listed.0 > 1000, "too few for a dive: {listed:?}");
    assert_eq!(counted, listed);
}
