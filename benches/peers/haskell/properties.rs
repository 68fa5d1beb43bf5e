//! `check` beside Lazy SmallCheck, on the false properties of that tool's own benchmark and on ours.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use forkwise::analyses::{Options, Verdict, check};
use forkwise::strategies::Scouting;
use forkwise::{Bounds, Program, Source, Watch};
use forkwise_haskell::Haskell;

use super::{STRATEGIES, forkwise, given, of_type, records};
use crate::measure::{Outcome, geometric_mean, in_project, millis, output};
use crate::testers::Testers;

const FALSE: [(&str, &str); 4] = [
    ("Turner.hs", "prop_abstr"),
    ("RegExp.hs", "prop_regex"),
    ("RedBlack.hs", "prop_insertRB"),
    ("Mate.hs", "prop_checkmate"),
];

/// Those of `benches/haskell/Properties.hs`.
const OWN: [&str; 5] =
    ["prop_merge", "prop_union", "prop_delete", "prop_balanced", "prop_preserved"];

const SEEDS: usize = 11;

/// With this flag the benchmark runs [`check_once`]. So each check starts in a new process, as the
/// peer does.
pub(crate) const ONE_CHECK: &str = "--one-check";

/// The seconds after which a contender is stopped: beside the peer, and among the strategies.
const PATIENCE: f64 = 30.0;
const PATIENCE_WITH_STRATEGY: f64 = 5.0;

pub(super) fn corpus() -> Option<PathBuf> {
    let copy = given("FORKWISE_LSC", "a copy of LazySmallCheck2012")?;
    Some(copy.join("suite/performance/Benchmarks"))
}

pub(crate) fn report() -> Outcome<()> {
    let (own, peer) = (in_project("benches/haskell/Properties.hs"), Testers::compile("Refute.hs")?);
    table(&OWN.map(|property| (own.clone(), property)), peer.as_ref().map(Testers::program))?;

    let Some(corpus) = corpus() else { return Ok(()) };
    let files = corpus.read_dir()?.map(|it| Ok(it?.path())).collect::<Outcome<Vec<_>>>()?;
    let mut loaded = 0;
    for file in &files {
        let records = records(forkwise("check").arg(file).args(["--work", "1000"]))?;
        loaded += usize::from(of_type(&records, "verdict").is_some());
    }
    println!("{loaded} of {} files load.\n", files.len());

    let peer = given("FORKWISE_LSC_PEER", "a program that runs Lazy SmallCheck");
    table(&FALSE.map(|(file, property)| (corpus.join(file), property)), peer)
}

fn table(properties: &[(PathBuf, &str)], peer: Option<PathBuf>) -> Outcome<()> {
    println!(
        "| Property | Forkwise | Its slowest seed | With compiling | Lazy SmallCheck | Ratio | With compiling |"
    );
    println!("|---|---|---|---|---|---|---|");
    let mut ratios = [Vec::new(), Vec::new()];
    for (file, property) in properties {
        let mut times = [Vec::new(), Vec::new()];
        for seed in 0..SEEDS {
            let mut once = Command::new(std::env::current_exe()?);
            let printed =
                output(once.arg(ONE_CHECK).arg(file).arg(property).arg(seed.to_string()))?;
            for (times, seconds) in times.iter_mut().zip(printed.split_whitespace()) {
                times.push(seconds.parse()?);
            }
        }
        times.iter_mut().for_each(|times| times.sort_by(f64::total_cmp));
        let (own, slowest) = (times.each_ref().map(|it| it[SEEDS / 2]), times[0][SEEDS - 1]);
        print!(
            "| `{property}` | {} |",
            [own[0], slowest, own[1]].map(|it| shown(it, PATIENCE)).join(" | ")
        );
        let Some(peer) = &peer else {
            println!(" | | |");
            continue;
        };
        let mut theirs = time_peer(peer, property)?;
        for _ in 0..if theirs < 1.0 { 4 } else { 0 } {
            theirs = theirs.min(time_peer(peer, property)?);
        }
        println!(
            " {} | {:.2}× | {:.2}× |",
            shown(theirs, PATIENCE),
            theirs / own[0],
            theirs / own[1]
        );
        ratios.iter_mut().zip(own).for_each(|(ratios, own)| ratios.push(theirs / own));
    }
    if peer.is_some() {
        let [without, with] = ratios.map(|ratios| geometric_mean(&ratios));
        println!("\nGeometric mean: {without:.2}×, and {with:.2}× with compiling\n");
    }
    Ok(())
}

/// Checks `property` as the command does, and prints the seconds to a shrunk witness and its shape:
/// from the start of the search, and from before the property was compiled for it.
pub(crate) fn check_once(file: &str, property: &str, seed: u64) -> Outcome<()> {
    let program = Program::parse::<Haskell>(&[Source::new(file, std::fs::read_to_string(file)?)])?;
    let (function, searching) = (program.function(property)?, Arc::new(OnceLock::new()));
    let watch = Watch::default().with_timeout(Duration::from_secs_f64(PATIENCE));
    let noted = searching.clone();
    let options = Options::default()
        .with_bounds(Bounds::default().with_watch(watch))
        .with_strategy(Arc::new(Scouting::new(seed)))
        .with_progress(move |_| _ = noted.get_or_init(Instant::now));
    let compiling = Instant::now();
    let report = check(&function, &options)?;
    let since = [searching.get().ok_or("no search was started")?, &compiling].map(Instant::elapsed);
    let is_found = matches!(report.verdict, Verdict::Found(_));
    let [search, all] = since.map(|it| if is_found { it.as_secs_f64() } else { PATIENCE });
    println!("{search} {all}");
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
