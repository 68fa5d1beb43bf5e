//! `reach`: its targets, its proofs, and the sharing of its work.

use forkwise_analyses::{
    Arrival, Direction, Report, Target, Verdict, reach, reach_each, to_reach_from,
};
use forkwise_core::{Bounds, Program, Source, Stop, Term};
use forkwise_odefa::Odefa;

use crate::{program, within};

const DIRECTIONS: [Direction; 3] = [Direction::Forward, Direction::Backward, Direction::Both];

fn natodefa(text: &str) -> Program {
    Program::parse::<Odefa>(&[Source::new("test.natodefa", text)]).unwrap()
}

fn search(program: &Program, name: &str, direction: Direction, take: u64) -> Report<Arrival> {
    let options = within(Bounds::default().with_work(300_000)).with_take(take);
    let target = Target::binding(program, name).unwrap();
    reach(&to_reach_from(program), &target, direction, &options).unwrap()
}

fn word(report: &Report<Arrival>) -> &'static str {
    match report.verdict {
        Verdict::Found(_) => "reached",
        Verdict::Proved => "unreachable",
        Verdict::Undecided => "undecided",
    }
}

fn verdicts(text: &str) -> [&'static str; 3] {
    DIRECTIONS.map(|direction| word(&search(&natodefa(text), "target", direction, 1)))
}

fn arrivals(report: Report<Arrival>) -> Vec<Arrival> {
    if let Verdict::Found(found) = report.verdict { found } else { panic!("{:?}", report.summary) }
}

const COUNT: &str = "let rec count n = if input == 0 then n else count (n + 1) in ";

#[test]
fn forward_search_drops_paths_that_have_passed_the_target() {
    let text =
        "let x = input in let y = if x < 0 and 5 < x then (let target = 1 in 1) else 0 in count 0";
    assert_eq!(verdicts(&format!("{COUNT}{text}")), ["unreachable"; 3]);
}

#[test]
fn forward_search_keeps_paths_that_must_return_first() {
    let deep = "let rec deep n = if n == 0 then count 0 else 1 + deep (n - 1) in
        let pass f = f in
        if pass deep 100 == 102 then (let target = 1 in 1) else 0";
    assert_eq!(
        word(&search(&natodefa(&format!("{COUNT}{deep}")), "target", Direction::Forward, 1)),
        "reached"
    );
}

#[test]
fn forward_search_follows_the_nearest_of_very_many_paths() {
    let text = "let a = if input < 0 then 0 else 1 in ".repeat(60) + "let target = 1 in 1";
    let report = search(&natodefa(&text), "target", Direction::Forward, 1);
    assert!(word(&report) == "reached" && report.summary.steps < 1_000, "{:?}", report.summary);
}

#[test]
fn an_endless_path_near_the_target_hides_no_other() {
    let text =
        "let rec spin n = if n == 3 then (let target = 1 in 1) else spin n in spin (count 0)";
    assert_eq!(verdicts(&format!("{COUNT}{text}")), ["reached"; 3]);
}

#[test]
fn only_backward_search_refutes_after_an_endless_choice() {
    let text = "let x = count 0 in if x < 3 and 5 < x then (let target = 1 in 1) else 0";
    assert_eq!(verdicts(&format!("{COUNT}{text}")), ["undecided", "unreachable", "unreachable"]);
}

#[test]
fn what_never_ends_or_cannot_be_run_is_not_passed_over() {
    assert!(
        !verdicts("let rec spin n = spin n in let x = spin 0 in let target = 1 in 1")
            .contains(&"reached")
    );
    assert_eq!(verdicts("let x = 1 / 0 in let target = 1 in 1")[2], "unreachable");
    assert_eq!(
        verdicts("let f x = let target = 1 in 1 in if input < 0 then missing else 0"),
        ["undecided"; 3]
    );
}

#[test]
fn each_path_is_given_once_and_the_input_ends_at_the_target() {
    let text = "let a = if input < 0 then 0 else 1 in let b = if input < 7 then a else 2 in
        if b < 2 then (let target = 1 in input) else 0";
    for direction in [Direction::Forward, Direction::Both] {
        let report = search(&natodefa(text), "target", direction, 5);
        assert!(report.summary.is_complete());
        let mut inputs: Vec<_> =
            arrivals(report).iter().map(|it| format!("{:?}", it.witness.input)).collect();
        inputs.sort();
        assert_eq!(inputs, ["[-1, 0]", "[0, 0]"]);
    }
}

#[test]
fn an_argument_may_be_a_record_that_the_program_never_makes() {
    let text = "f = fun r -> ( a = r ~ {x = true}; b = r ~ {y = any};
        c = a ? ( d = b ? ( e = a ) : ( target = a ) ) : ( g = a ) )";
    let program = Program::parse::<Odefa>(&[Source::new("test.odefa", text)]).unwrap();
    let (from, target) =
        (program.function("f").unwrap(), Target::binding(&program, "target").unwrap());
    let report = reach(&[from], &target, Direction::Both, &Default::default()).unwrap();
    assert_eq!(program.show(&arrivals(report)[0].witness.args[0]), "{x = true}");
}

#[test]
fn without_main_any_function_may_lead_there() {
    let program = program(
        "def endless n = if spin n == 1 then rare n else 0
        def rare n = if n == 77 then let target = n in target else if n == 77 then 1 else 0",
    );
    let found = arrivals(search(&program, "target", Direction::Both, 1));
    assert_eq!(
        (found[0].entry.title(), &found[0].witness.args[..]),
        ("rare".into(), &[Term::int(77)][..])
    );
}

#[test]
fn one_hard_target_starves_no_other() {
    let text = "let n = count 0 in if n < 0 then 1 else if n == 40 then 2 else 3";
    let program = natodefa(&format!("{COUNT}{text}"));
    let (entries, targets) = (to_reach_from(&program), Target::branches(&program).unwrap());
    let options = within(Bounds::default().with_work(300_000));
    let reports = reach_each(&entries, &targets, Direction::Forward, &options).unwrap();
    let words: Vec<_> = reports.iter().map(word).collect();
    assert_eq!(words, ["reached", "reached", "undecided", "reached", "reached", "reached"]);
    assert_eq!(reports[2].summary.stopped_by, Some(Stop::Work));
}

#[test]
fn a_function_that_nothing_calls_is_unreachable() {
    let program = program("def unused x = let target = x in target\ndef main n = length n");
    assert_eq!(DIRECTIONS.map(|it| word(&search(&program, "target", it, 1))), ["unreachable"; 3]);
}
