//! The coverage of `suite --cover`, on the `spectral` programs of nofib.

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::{STRATEGIES, forkwise, given, of_type, records};
use crate::measure::Outcome;

/// Each program that has a module which exports more than `main`, with all such modules.
const PROGRAMS: &[(&str, &str)] = &[
    ("atom", "Main.hs"),
    ("awards", "QSort.hs"),
    ("boyer2", "Checker.hs Lisplikefns.hs Rewritefns.hs Rulebasetext.hs"),
    ("cichelli", "Auxil.hs Interval.hs Key.lhs Prog.hs"),
    ("cryptarithm2", "Main.hs"),
    ("cse", "StateMonad.hs"),
    ("dom-lt", "Dom.hs Main.hs"),
    ("exact-reals", "Era.hs"),
    ("expert", "Knowledge.hs Main.hs Match.hs Result.hs Search.hs Table.hs"),
    ("fft2", "Complex_Vectors.lhs Fourier.lhs"),
    ("hartel/nucleic2", "RA.hs RC.hs RG.hs RU.hs Types.hs"),
    ("knights", "ChessSetArray.lhs ChessSetList.lhs KnightHeuristic.lhs Queue.lhs Sort.lhs"),
    ("last-piece", "Main.hs"),
    ("mandel", "Main.hs Mandel.lhs PortablePixmap.lhs"),
    ("mandel2", "Main.hs"),
    ("mate", "Board.hs Move.hs Problem.hs Solution.hs"),
    ("minimax", "Board.hs Game.hs Prog.hs Tree.hs Wins.hs"),
    ("multiplier", "Main.hs"),
    ("para", "Main.lhs"),
    ("power", "Main.hs"),
    ("pretty", "CharSeq.hs Pretty.hs"),
    ("primetest", "IntLib.lhs Main.lhs MyRandom.lhs Prime.lhs"),
    ("scc", "Digraph.hs"),
    ("secretary", "Main.lhs"),
    ("simple", "Main.hs"),
    ("sorting", "Main.hs NofibUtils.hs Sort.hs"),
    ("sphere", "Main.lhs"),
];

const SECONDS_A_MODULE: f64 = 10.0;

/// The programs on which the strategies are compared, and the seconds that each program gets.
const COMPARED: [&str; 6] = ["boyer2", "expert", "knights", "mate", "minimax", "pretty"];
const SECONDS_WITH_STRATEGY: f64 = 2.0;

pub(super) fn corpus() -> Option<PathBuf> {
    Some(given("FORKWISE_NOFIB", "a copy of nofib")?.join("spectral"))
}

pub(crate) fn report() -> Outcome<()> {
    let Some(corpus) = corpus() else { return Ok(()) };
    let each = std::env::var("FORKWISE_SECONDS").map_or(Ok(SECONDS_A_MODULE), |it| it.parse())?;
    println!("| Program | Modules | Time | Tests | Expressions | Covered |");
    println!("|---|---|---|---|---|---|");
    let mut shares = Vec::new();
    for (name, modules) in PROGRAMS {
        let (copy, count) = (copy(&corpus.join(name), modules)?, modules.split(' ').count());
        let it = cover(copy.path(), each * count as f64, &[])?;
        let Coverage { seconds, tests, expressions, percent } = it;
        println!(
            "| `{name}` | {count} | {seconds:.1} s | {tests} | {expressions} | {percent:.1}% |"
        );
        shares.push(percent);
    }
    println!("\nMean of the {} programs: {:.1}%", shares.len(), mean(&shares));
    Ok(())
}

pub(super) fn by_strategy(corpus: &Path) -> Outcome<()> {
    let mut columns = STRATEGIES.map(|_| Vec::new());
    for (name, modules) in PROGRAMS.iter().filter(|it| COMPARED.contains(&it.0)) {
        let copy = copy(&corpus.join(name), modules)?;
        print!("| `{name}` |");
        for (strategy, column) in STRATEGIES.iter().zip(&mut columns) {
            let it = cover(copy.path(), SECONDS_WITH_STRATEGY, &["--strategy", strategy])?;
            print!(" {:.1}% |", it.percent);
            column.push(it.percent);
        }
        println!();
    }
    println!("| Mean | {} |", columns.map(|it| format!("{:.1}%", mean(&it))).join(" | "));
    Ok(())
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

/// A folder with these `modules` of `program`, and the headers that they may include.
fn copy(program: &Path, modules: &str) -> Outcome<TempDir> {
    let folder = tempfile::tempdir()?;
    let mut files: Vec<_> = modules.split(' ').map(|it| program.join(it)).collect();
    let beside = program.read_dir()?.flatten().map(|entry| entry.path());
    files.extend(beside.filter(|path| path.extension().is_some_and(|it| it == "h")));
    for file in files {
        let to = folder.path().join(file.file_name().unwrap_or_default());
        fs::copy(&file, to).map_err(|error| format!("{}: {error}", file.display()))?;
    }
    Ok(folder)
}

#[derive(Default)]
struct Coverage {
    seconds: f64,
    tests: u64,
    expressions: u64,
    percent: f64,
}

/// Writes a suite, and has another process score it. If either fails, nothing is covered.
fn cover(program: &Path, seconds: f64, flags: &[&str]) -> Outcome<Coverage> {
    let folder = tempfile::tempdir()?;
    let (suite, mut write) = (folder.path().join("suite.json"), forkwise("suite"));
    write.arg(program).args(["--cover", "--timeout", &seconds.to_string()]).args(flags);
    let written = records(write.arg("-o").arg(&suite))?;
    let scored = records(forkwise("score").arg(&suite).arg(program).arg("--no-mutants"))?;
    let (Some(summary), Some(score)) = (of_type(&written, "summary"), of_type(&scored, "score"))
    else {
        return Ok(Coverage::default());
    };
    let count = |key: &str| score[key].as_u64().unwrap_or_default();
    Ok(Coverage {
        seconds: summary["seconds"].as_f64().unwrap_or_default(),
        tests: count("tests"),
        expressions: count("expressions"),
        percent: 100.0 * count("expressions_covered") as f64 / count("expressions").max(1) as f64,
    })
}
