//! Forkwise beside itself: on a longer list, on larger programs, and doing nothing.

use std::process::Command;

use forkwise_patterns::Patterns;

use crate::large::{Large, programs};
use crate::measure::{Outcome, count, in_project, load, millis, output, race, seconds};

pub(crate) fn report() -> Outcome<()> {
    let program = load::<Patterns>("examples/patterns/lists.pat")?;
    let split =
        |length: u32| seconds(|| count(&program, &format!("append xs ys == [1..{length}]")));
    let [short, long] = race(15, [&mut || split(100_000), &mut || split(1_000_000)])?;

    let forkwise = |args: &[&str]| {
        seconds(|| {
            output(
                Command::new(env!("CARGO_BIN_EXE_forkwise"))
                    .current_dir(in_project("."))
                    .args(args),
            )
        })
    };
    let solve = ["solve", "examples/patterns/lists.pat", "append q [d,e] == [a..e]"];
    let [idle, whole] = race(200, [&mut || forkwise(&["--version"]), &mut || forkwise(&solve)])?;

    println!("| Work | Time | Beside | Time | Ratio |");
    println!("|---|---|---|---|---|");
    for (work, time, other, base) in [
        ("Splitting 1,000,000 elements", long, "100,000", short),
        ("The whole `append` command", whole, "`forkwise --version`", idle),
    ] {
        println!(
            "| {work} | {} | {other} | {} | {:.2}× |",
            millis(time),
            millis(base),
            time / base
        );
    }
    Ok(())
}

/// Whole commands on programs of 10,000 parts, each beside the same on 1,000.
pub(crate) fn sizes() -> Outcome<()> {
    let folder = tempfile::tempdir()?;
    let time = |program: &Large, index: usize| {
        std::fs::write(folder.path().join(program.file), &program.text)?;
        let mut command = Command::new(env!("CARGO_BIN_EXE_forkwise"));
        command.args(shlex::split(&program.commands()[index].0).unwrap_or_default());
        command.args(["--timeout", "0", "--jobs", "1"]).current_dir(&folder);
        seconds(|| match command.output()?.status.code() {
            Some(0 | 1) => Ok(()),
            _ => Err(format!("{command:?} failed").into()),
        })
    };
    println!("| File | Much of | `run` | `paths` | `check` | `diff` | `reach` |");
    println!("|---|---|---|---|---|---|---|");
    for (small, large) in programs(1_000).iter().zip(&programs(10_000)) {
        print!("| `{}` | {} |", large.file, large.shape);
        for index in 0..large.commands().len() {
            let [short, long] = race(2, [&mut || time(small, index), &mut || time(large, index)])?;
            print!(" {:.0} ms, {:.0}× |", long * 1e3, long / short);
        }
        println!();
    }
    Ok(())
}
