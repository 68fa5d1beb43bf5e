//! `check` beside Lazy SmallCheck, on the false properties of that tool's own benchmark.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use super::{STRATEGIES, forkwise, given, of_type, records};
use crate::measure::{Outcome, geometric_mean, millis};

const FALSE: [(&str, &str); 4] = [
    ("Turner.hs", "prop_abstr"),
    ("RegExp.hs", "prop_regex"),
    ("RedBlack.hs", "prop_insertRB"),
    ("Mate.hs", "prop_checkmate"),
];

/// The seconds after which a contender is stopped: beside the peer, and among the strategies.
const PATIENCE: f64 = 30.0;
const PATIENCE_WITH_STRATEGY: f64 = 5.0;

pub(super) fn corpus() -> Option<PathBuf> {
    let copy = given("FORKWISE_LSC", "a copy of LazySmallCheck2012")?;
    Some(copy.join("suite/performance/Benchmarks"))
}

pub(crate) fn report() -> Outcome<()> {
    let Some(corpus) = corpus() else { return Ok(()) };
    let files = corpus.read_dir()?.map(|it| Ok(it?.path())).collect::<Outcome<Vec<_>>>()?;
    let mut loaded = 0;
    for file in &files {
        let records = records(forkwise("check").arg(file).args(["--work", "1000"]))?;
        loaded += usize::from(of_type(&records, "verdict").is_some());
    }
    println!("{loaded} of {} files load.\n", files.len());

    let peer = given("FORKWISE_LSC_PEER", "a program that runs Lazy SmallCheck");
    println!("| Property | Forkwise | Its slowest seed | Lazy SmallCheck | Ratio |");
    println!("|---|---|---|---|---|");
    let mut ratios = Vec::new();
    for (file, property) in FALSE {
        let times = over_seeds(&corpus.join(file), property, &[], 5, PATIENCE)?;
        let (own, slowest) = (times[times.len() / 2], times[times.len() - 1]);
        print!("| `{property}` | {} | {} |", shown(own, PATIENCE), shown(slowest, PATIENCE));
        let Some(peer) = &peer else {
            println!(" | |");
            continue;
        };
        let mut theirs = time_peer(peer, property)?;
        for _ in 0..if theirs < 1.0 { 4 } else { 0 } {
            theirs = theirs.min(time_peer(peer, property)?);
        }
        println!(" {} | {:.2}× |", shown(theirs, PATIENCE), theirs / own);
        ratios.push(theirs / own);
    }
    if !ratios.is_empty() {
        println!("\nGeometric mean: {:.2}×", geometric_mean(&ratios));
    }
    Ok(())
}

pub(super) fn by_strategy(corpus: &Path) -> Outcome<()> {
    for (file, property) in FALSE {
        print!("| `{property}` |");
        for strategy in STRATEGIES {
            let seeds = if matches!(strategy, "random" | "scouting") { 3 } else { 1 };
            let (file, flags) = (corpus.join(file), ["--strategy", strategy]);
            let times = over_seeds(&file, property, &flags, seeds, PATIENCE_WITH_STRATEGY)?;
            print!(" {} |", shown(times[seeds / 2], PATIENCE_WITH_STRATEGY));
        }
        println!();
    }
    Ok(())
}

fn shown(seconds: f64, patience: f64) -> String {
    if seconds < patience { millis(seconds) } else { format!("over {patience} s") }
}

/// The seconds to a shrunk witness with each seed, in order. Without one they are `patience`.
fn over_seeds(
    file: &Path,
    property: &str,
    flags: &[&str],
    seeds: usize,
    patience: f64,
) -> Outcome<Vec<f64>> {
    let time = |seed: usize| {
        let mut check = forkwise("check");
        check.arg(file).arg(property).args(flags);
        check.args(["--seed", &seed.to_string(), "--timeout", &patience.to_string()]);
        let records = records(&mut check)?;
        let verdict = of_type(&records, "verdict").ok_or(format!("{check:?} gave no verdict"))?;
        let seconds = of_type(&records, "summary").and_then(|it| it["seconds"].as_f64());
        Ok(seconds.filter(|_| verdict["verdict"] == "fails").unwrap_or(patience))
    };
    let mut times = (0..seeds).map(time).collect::<Outcome<Vec<_>>>()?;
    times.sort_by(f64::total_cmp);
    Ok(times)
}

/// The seconds that `peer` prints last, or `PATIENCE` if it has to be stopped.
fn time_peer(peer: &Path, property: &str) -> Outcome<f64> {
    let (printed, start) = (tempfile::NamedTempFile::new()?, Instant::now());
    let mut command = Command::new(peer);
    let mut child = command.arg(property).stdin(Stdio::null()).stdout(printed.reopen()?).spawn()?;
    while child.try_wait()?.is_none() {
        if start.elapsed().as_secs_f64() > PATIENCE {
            child.kill()?;
            child.wait()?;
            return Ok(PATIENCE);
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    let seconds = std::fs::read_to_string(printed)?.lines().last().and_then(|it| it.parse().ok());
    Ok(seconds.ok_or(format!("{command:?} did not end by printing its seconds"))?)
}
