//! Forkwise beside itself: on a longer list, and doing nothing.

use std::process::Command;

use forkwise_patterns::Patterns;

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
