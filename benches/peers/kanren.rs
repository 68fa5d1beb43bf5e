//! An interpreter run backward, beside faster-miniKanren on Chez Scheme. Each side's start-up and
//! loading are left out, and each builds its answers.

use std::path::{Path, PathBuf};
use std::process::Command;

use forkwise::analyses::{Options, solve};
use forkwise_patterns::Patterns;

use crate::measure::{
    Outcome, geometric_mean, in_project, is_installed, load, millis, output, race, seconds,
};

/// Names the folder of a copy of faster-miniKanren.
const VARIABLE: &str = "FASTER_MINIKANREN";

const QUINE: &str = "eval q [] == Code q";
const TWINE: &str = "p != q && eval p [] == Code q && eval q [] == Code p";
const THRINE: &str = "p != q && q != r && r != p \
    && eval p [] == Code q && eval q [] == Code r && eval r [] == Code p";

/// The seconds of the query `name` of `quines.scm`, which must have `answers` answers.
fn kanren(copy: &Path, name: &str, answers: u64) -> Outcome<f64> {
    let files =
        [copy.join("mk-vicare.scm"), copy.join("mk.scm"), in_project("benches/scheme/quines.scm")];
    let loads: String = files.iter().map(|file| format!("(load {file:?})\n")).collect();
    let script = tempfile::NamedTempFile::new()?;
    std::fs::write(&script, format!("{loads}(timed '{name})\n"))?;
    let mut chez = Command::new("chezscheme");
    let text = output(chez.args(["--optimize-level", "3", "--script"]).arg(script.path()))?;
    match text.split_whitespace().collect::<Vec<_>>()[..] {
        [count, seconds] if count.parse() == Ok(answers) => Ok(seconds.parse()?),
        _ => Err(format!("{name} should have {answers} answers, but Scheme says: {text}").into()),
    }
}

pub(crate) fn quines() -> Outcome<()> {
    let Some(copy) = std::env::var_os(VARIABLE).map(PathBuf::from) else {
        println!("`{VARIABLE}` names no copy of faster-miniKanren, so this is left out.");
        return Ok(());
    };
    if !is_installed("chezscheme", "--version", "chezscheme") {
        return Ok(());
    }
    let (program, mut ratios) = (load::<Patterns>("examples/patterns/quine.pat")?, Vec::new());
    println!("| Query | Forkwise | faster-miniKanren | Ratio |");
    println!("|---|---|---|---|");
    for (title, name, query, answers) in [
        ("First quine", "quine", QUINE, 1),
        ("100 quines", "quines", QUINE, 100),
        ("Twine", "twine", TWINE, 1),
        ("Thrine", "thrine", THRINE, 1),
    ] {
        let find =
            || match solve(&program.query(query)?, &Options::default().with_take(answers), drop)? {
                summary if summary.results == answers => Ok(()),
                _ => Err(format!("`{query}` has too few answers").into()),
            };
        let [ours, peer] = race(5, [&mut || seconds(find), &mut || kanren(&copy, name, answers)])?;
        ratios.push(peer / ours);
        println!("| {title} | {} | {} | {:.2}× |", millis(ours), millis(peer), peer / ours);
    }
    println!("\nGeometric mean: {:.2}×", geometric_mean(&ratios));
    Ok(())
}
