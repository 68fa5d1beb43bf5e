//! Timing, for machines whose speed varies from one second to the next.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use forkwise::analyses::{Options, Summary, count_answers};
use forkwise::{Language, Program, Source};

pub(crate) type Outcome<T> = Result<T, Box<dyn Error>>;

/// One run of something, which gives its seconds.
pub(crate) type Contender<'a> = &'a mut dyn FnMut() -> Outcome<f64>;

/// The least seconds of each contender. They take turns, so that a slow spell falls on all of them.
pub(crate) fn race<const N: usize>(
    rounds: usize,
    mut contenders: [Contender<'_>; N],
) -> Outcome<[f64; N]> {
    let mut best = [f64::INFINITY; N];
    for _ in 0..rounds {
        for (best, contender) in best.iter_mut().zip(&mut contenders) {
            *best = best.min(contender()?);
        }
    }
    Ok(best)
}

pub(crate) fn seconds<T>(work: impl FnOnce() -> Outcome<T>) -> Outcome<f64> {
    let start = Instant::now();
    work()?;
    Ok(start.elapsed().as_secs_f64())
}

pub(crate) fn millis(seconds: f64) -> String {
    format!("{:.2} ms", seconds * 1e3)
}

pub(crate) fn geometric_mean(ratios: &[f64]) -> f64 {
    (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp()
}

pub(crate) fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub(crate) fn load<L: Language>(path: &str) -> Outcome<Program> {
    Ok(Program::parse::<L>(&[Source::new(path, std::fs::read_to_string(in_project(path))?)])?)
}

/// Parses, stages and lowers `query`, and counts all its answers with the default strategy.
pub(crate) fn count(program: &Program, query: &str) -> Outcome<Summary> {
    let summary = count_answers(&program.query(query)?, &Options::default())?;
    if summary.is_complete() {
        Ok(summary)
    } else {
        Err(format!("`{query}` was not complete").into())
    }
}

/// The standard output of `command`, which must succeed.
pub(crate) fn output(command: &mut Command) -> Outcome<String> {
    let output = command.stdin(Stdio::null()).output()?;
    if !output.status.success() {
        return Err(
            format!("{command:?} failed: {}", String::from_utf8_lossy(&output.stderr)).into()
        );
    }
    Ok(String::from_utf8(output.stdout)?)
}

/// Whether `tool` can be run. If not, it says which Debian package has it.
pub(crate) fn is_installed(tool: &str, flag: &str, package: &str) -> bool {
    let found = Command::new(tool).arg(flag).stdin(Stdio::null()).output().is_ok();
    if !found {
        println!("`{tool}` is absent, so this is left out. Debian has it in `{package}`.");
    }
    found
}
