//! Scala: planted faults in an interpreter, its paths, and loading beside `scalac`.

use std::process::Command;

use forkwise::analyses::{Options, Verdict, count_paths, diff};
use forkwise::{Bounds, Program, Source};
use forkwise_scala::Scala;

use crate::measure::{Outcome, geometric_mean, is_installed, millis, output, race, seconds};
use crate::testers::{PATIENCE, Testers};

const INTERPRETER: &str = include_str!("../scala/Interpreter.scala");

const APPLY: &str = "eval(body, Bind(param, eval(arg, env), scope))";
const ADD: &str = "case Add(left, right) =>";
const LOOKUP: &str = "def lookup(";
const JOIN: &str = "def join(first: Env, second: Env): Env = first match {
    case Top => second
    case Bind(name, value, rest) => Bind(name, value, join(rest, second))
  }
  def lookup(";

/// The environments that a faulty application gives its argument and its body.
const SCOPING: [(&str, &str, &str); 8] = [
    ("Argument in the closure's scope", "scope", "scope"),
    ("Argument in no scope", "Top", "scope"),
    ("Argument in both, the caller's first", "join(env, scope)", "scope"),
    ("Argument in both, the closure's first", "join(scope, env)", "scope"),
    ("Body in the caller's scope", "env", "env"),
    ("Body in no scope", "env", "Top"),
    ("Body in both, the caller's first", "env", "join(env, scope)"),
    ("Body in both, the closure's first", "env", "join(scope, env)"),
];

/// The arms that a faulty addition tries before the right one.
const ADDITION: [(&str, &str); 3] = [
    ("Subtracts a negative literal", "case Add(Num(a), Num(b)) if b < 0 => Number(a - b)"),
    (
        "Adds only literals",
        "case Add(Num(a), Num(b)) => Number(a + b)
    case Add(_, _) => throw Stuck()",
    ),
    (
        "Adds only two levels",
        "case Add(Num(a), Num(b)) => Number(a + b)
    case Add(Add(Num(a), Num(b)), Num(c)) => Number(a + b + c)
    case Add(Num(a), Add(Num(b), Num(c))) => Number(a + b + c)
    case Add(Add(Num(a), Num(b)), Add(Num(c), Num(d))) => Number(a + b + c + d)
    case Add(_, _) => throw Stuck()",
    ),
];

fn parse(text: &str) -> Outcome<Program> {
    Ok(Program::parse::<Scala>(&[Source::new("Interpreter.scala", text)])?)
}

fn faulty() -> impl Iterator<Item = (&'static str, String)> {
    let scoping = SCOPING.into_iter().map(|(name, argument, body)| {
        let apply = format!("eval(body, Bind(param, eval(arg, {argument}), {body}))");
        (name, INTERPRETER.replace(APPLY, &apply).replace(LOOKUP, JOIN))
    });
    scoping.chain(
        ADDITION
            .map(|(name, arms)| (name, INTERPRETER.replace(ADD, &format!("{arms}\n    {ADD}")))),
    )
}

/// The time to a shrunk witness of each fault, beside the testers'. Parsing is left out.
pub(crate) fn faults() -> Outcome<()> {
    let (reference, testers) =
        ([parse(INTERPRETER)?.function("run")?], Testers::compile("Faults.hs")?);
    println!("| Fault | Forkwise | QuickCheck | Ratio | Lazy SmallCheck | Ratio |");
    println!("|---|---|---|---|---|---|");
    let mut ratios = [Vec::new(), Vec::new()];
    for (number, (name, text)) in faulty().enumerate() {
        let other = parse(&text)?.function("run")?;
        let find = || match diff(&reference, &other, &Options::default())?.verdict {
            Verdict::Found(_) => Ok(()),
            _ => Err(format!("no witness of: {name}").into()),
        };
        let [ours] = race(15, [&mut || seconds(find)])?;
        print!("| {name} | {} |", millis(ours));
        if let Some(testers) = &testers {
            let peers = [testers.quickcheck(number)?, testers.lazy_smallcheck(number)?];
            for (peer, ratios) in peers.into_iter().zip(&mut ratios) {
                let over = if peer < PATIENCE { "" } else { "over " };
                print!(" {over}{} | {over}{:.2}× |", millis(peer), peer / ours);
                ratios.push(peer / ours);
            }
        }
        println!();
    }
    if testers.is_some() {
        let [quick, small] = ratios.map(|it| geometric_mean(&it));
        println!("\nGeometric means: {quick:.2}× and {small:.2}×");
    }
    Ok(())
}

pub(crate) fn paths() -> Outcome<()> {
    let reference = [parse(INTERPRETER)?.function("run")?];
    let options = Options::default().with_bounds(Bounds::default().with_budget(12));
    let count = || Ok(count_paths(&reference[0], &options)?);
    let (summary, [time]) = (count()?, race(7, [&mut || seconds(count)])?);
    println!(
        "The interpreter's {} paths at budget 12: {}, {} Z3 calls",
        summary.results,
        millis(time),
        summary.solver_calls
    );
    Ok(())
}

/// Whole commands on one file of over 300 lines: seven faulty interpreters, each in a package.
pub(crate) fn loading() -> Outcome<()> {
    if !is_installed("scalac", "-version", "scala") {
        return Ok(());
    }
    let packages =
        faulty().take(7).enumerate().map(|(n, (_, text))| format!("package v{n} {{\n{text}}}\n"));
    let (text, folder) = (packages.collect::<String>(), tempfile::tempdir()?);
    let file = folder.path().join("Versions.scala");
    std::fs::write(&file, &text)?;
    let mut forkwise = Command::new(env!("CARGO_BIN_EXE_forkwise"));
    forkwise.arg("run").arg(&file).arg("v0.Interp.run(v0.Num(1))");
    let mut scalac = Command::new("scalac");
    scalac.arg("-nowarn").arg("-d").arg(folder.path()).arg(&file);
    let mut load = || race(10, [&mut || seconds(|| output(&mut forkwise))]).map(|[time]| time);
    let [ours, peer] = race(3, [&mut load, &mut || seconds(|| output(&mut scalac))])?;
    let lines = text.lines().count();
    println!(
        "{lines} lines: `forkwise run` {}, `scalac` {}, {:.0}×",
        millis(ours),
        millis(peer),
        peer / ours
    );
    Ok(())
}
