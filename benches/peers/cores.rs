//! Forkwise beside itself: on one core and on two, and for a short time and a long one.

use std::process::{Command, Stdio};

use crate::grading::{generate, measure};
use crate::measure::{Outcome, in_project, race};

const CLASS: usize = 200;

fn forkwise(command: &str, file: &str, flags: &[&str]) -> Command {
    let mut forkwise = Command::new(env!("CARGO_BIN_EXE_forkwise"));
    forkwise.arg(command).arg(in_project(file)).args(flags).stdout(Stdio::null());
    forkwise
}

pub(crate) fn report() -> Outcome<()> {
    const INTERPRETER: &str = "benches/scala/Interpreter.scala";
    let folder = tempfile::tempdir()?;
    let class = folder.path().join("class");
    generate(&class, CLASS)?;
    let class = [&*class.to_string_lossy()];
    let cases: [(&str, _, _, &[&str]); 3] = [
        (
            "Counting the paths at budget 15",
            "paths",
            INTERPRETER,
            &["run", "--budget", "15", "--count"],
        ),
        ("Listing the paths at budget 11", "paths", INTERPRETER, &["run", "--budget", "11"]),
        (
            &format!("`grade`, {CLASS} submissions"),
            "grade",
            "benches/class/Reference.scala",
            &class,
        ),
    ];
    println!("| Work | `--jobs 1` | `--jobs 2` | Ratio |");
    println!("|---|---|---|---|");
    for (name, command, file, flags) in cases {
        let time =
            |jobs| Ok(measure(forkwise(command, file, flags).args(["--jobs", jobs]))?.seconds);
        let [one, two] = race(2, [&mut || time("1"), &mut || time("2")])?;
        println!("| {name} | {one:.2} s | {two:.2} s | {:.2}× |", one / two);
    }

    println!("\n| `--work` of an endless `diff` | Peak memory |");
    println!("|---|---|");
    let other = in_project("examples/patterns/lambda/renamed.pat");
    for work in ["10000000", "100000000"] {
        let flags = [&*other.to_string_lossy(), "run", "--work", work, "--jobs", "2"];
        let usage =
            measure(&mut forkwise("diff", "examples/patterns/lambda/reference.pat", &flags))?;
        let memory = usage.peak_kib.map(|kib| format!("{} MiB", kib >> 10)).unwrap_or_default();
        println!("| {work} | {memory} |");
    }
    Ok(())
}
