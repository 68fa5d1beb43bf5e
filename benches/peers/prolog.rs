//! Relational queries beside SWI-Prolog. Each side's start-up and loading are left out.

use std::process::Command;

use forkwise_patterns::Patterns;

use crate::measure::{
    Outcome, count, geometric_mean, in_project, is_installed, load, millis, output, race, seconds,
};

const ROUNDS: usize = 5;

/// The seconds of the query `name` of `queries.pl`, which must have `answers` answers.
fn prolog(name: &str, occurs_check: bool, answers: u64) -> Outcome<f64> {
    let goal = format!("timed({name}, {occurs_check})");
    let mut swipl = Command::new("swipl");
    let text = output(
        swipl.args(["-O", "-g", &goal, "-t", "halt"]).arg(in_project("benches/prolog/queries.pl")),
    )?;
    match text.split_whitespace().collect::<Vec<_>>()[..] {
        [count, seconds] if count.parse() == Ok(answers) => Ok(seconds.parse()?),
        _ => {
            Err(format!("Forkwise has {answers} answers to {name}, but Prolog says: {text}").into())
        }
    }
}

pub(crate) fn lists() -> Outcome<()> {
    if !is_installed("swipl", "--version", "swi-prolog-nox") {
        return Ok(());
    }
    let program = load::<Patterns>("examples/patterns/lists.pat")?;
    println!("| Query | Answers | Forkwise | Occurs check on | Ratio | Off | Ratio |");
    println!("|---|---|---|---|---|---|---|");
    let mut ratios = Vec::new();
    for (name, query) in [
        ("split", "append xs ys == [1..20000]"),
        ("permute", "permutation [1..9] == p"),
        ("reverse", "reverse [1..2000] == r"),
    ] {
        let answers = count(&program, query)?.results;
        let [ours, on, off] = race(
            ROUNDS,
            [
                &mut || seconds(|| count(&program, query)),
                &mut || prolog(name, true, answers),
                &mut || prolog(name, false, answers),
            ],
        )?;
        let beside = |peer: f64| format!("{} | {:.2}×", millis(peer), peer / ours);
        println!("| `{query}` | {answers} | {} | {} | {} |", millis(ours), beside(on), beside(off));
        ratios.push(off / ours);
    }
    println!("\nGeometric mean with the check off: {:.2}×", geometric_mean(&ratios));
    Ok(())
}

pub(crate) fn programs() -> Outcome<()> {
    if !is_installed("swipl", "--version", "swi-prolog-nox") {
        return Ok(());
    }
    let program = load::<Patterns>("benches/patterns/programs.pat")?;
    println!("| Query | Answers | Forkwise | SWI-Prolog | Ratio |");
    println!("|---|---|---|---|---|");
    let mut ratios = Vec::new();
    for (name, query) in [
        ("tak", "tak 24 16 8 == n"),
        ("quicksort", "quicksort (scattered 20000 1) [] == xs"),
        ("queens", "queens [1..9] [] == rows"),
        ("summing", "summing [1..20] 60 == xs"),
        ("route", "route [1..9] 1 9 [] == path"),
        ("triple", "triple 100 == sides"),
        ("shuffle", "shuffle xs ys == [1..16]"),
        ("thirds", "append xs (append ys zs) == [1..400]"),
        ("plus", "plus (plus a b) c == peano 400"),
        ("zebra", "street houses"),
    ] {
        let (answers, name) = (count(&program, query)?.results, format!("program({name})"));
        let [ours, peer] = race(
            ROUNDS,
            [&mut || seconds(|| count(&program, query)), &mut || prolog(&name, false, answers)],
        )?;
        ratios.push(peer / ours);
        let (ratio, ours, peer) = (peer / ours, millis(ours), millis(peer));
        println!("| `{query}` | {answers} | {ours} | {peer} | {ratio:.2}× |");
    }
    println!("\nGeometric mean: {:.2}×", geometric_mean(&ratios));
    Ok(())
}

pub(crate) fn integers() -> Outcome<()> {
    if !is_installed("swipl", "--version", "swi-prolog-nox") {
        return Ok(());
    }
    let program = load::<Patterns>("examples/patterns/numbers.pat")?;
    println!("| Query | Answers | Z3 calls | Forkwise | `clpfd` | Ratio |");
    println!("|---|---|---|---|---|---|");
    let mut ratios = Vec::new();
    for (name, query) in [
        ("money", "money s e n d m o r y"),
        ("queens", "queens [a, b, c, d, e, f, g, h]"),
        ("sort", "sort [a, b, c, d, e, f] == [1..6]"),
    ] {
        let summary = count(&program, query)?;
        let (answers, calls) = (summary.results, summary.solver_calls);
        let [ours, peer] = race(
            ROUNDS,
            [&mut || seconds(|| count(&program, query)), &mut || prolog(name, false, answers)],
        )?;
        ratios.push(peer / ours);
        println!(
            "| `{query}` | {answers} | {calls} | {} | {} | {:.2}× |",
            millis(ours),
            millis(peer),
            peer / ours
        );
    }
    println!("\nGeometric mean: {:.2}×", geometric_mean(&ratios));
    Ok(())
}
