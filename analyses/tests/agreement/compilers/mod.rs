//! Generated programs end on the JVM and in GHC as they do in Forkwise. Calls and their results are
//! written as Forkwise prints them, so that is tested too.

use std::fs;
use std::path::Path;
use std::process::Command;

use forkwise_analyses::Witness;
use forkwise_core::{Oracle, Outcome, Term};

use crate::dialect::{Dialect, HASKELL, SCALA, Start};
use crate::runner::{generate, seeds};
use crate::subject::Subject;

/// How many programs one run of a compiler takes.
const BATCH: u64 = 500;
const CALLS: usize = 8;
const STEPS: u64 = 2000;

/// What Forkwise says of a call.
struct Claim {
    seed: u64,
    call: String,
    /// The value as source, or the class of what is thrown.
    ending: Result<String, String>,
    is_true: bool,
}

/// A program's source, and the claims about it.
type Case = (String, Vec<Claim>);

#[test]
#[ignore = "it needs Scala 2"]
fn scalac_agrees() {
    compare(&SCALA, 40, on_the_jvm, |claimed, found| claimed == found);
}

#[test]
#[ignore = "it needs GHC"]
fn ghc_agrees() {
    // Of several errors in one expression, Haskell may throw any.
    compare(&HASKELL, 60, in_ghc, |claimed, found| {
        claimed == found || [claimed, found].iter().all(|it| it.starts_with("throws"))
    });
}

/// `judge` prints a line for each claim: `@@ holds`, or how the call ended.
fn compare(
    dialect: &'static Dialect,
    count: u64,
    judge: fn(&Path, &str, &[Case]) -> String,
    agree: fn(&str, &str) -> bool,
) {
    let (seeds, generator) = (seeds(count), (dialect, Start::Function));
    let (mut programs, mut calls, mut throwing, mut otherwise) = (0, 0, 0, 0);
    let mut wrong = String::new();
    for first in seeds.clone().step_by(BATCH as usize) {
        let mut cases = Vec::new();
        for (seed, subject) in generate(&generator, first..seeds.end.min(first + BATCH)) {
            match subject.and_then(|it| Ok((it.text().to_owned(), claims(seed, &it)?))) {
                Ok(case) => cases.push(case),
                Err(why) => wrong += &format!("FORKWISE_SEED={seed}: {why}\n\n"),
            }
        }
        // The judge must be able to refute a claim: this one has the value of another call.
        let control = cases.iter_mut().find_map(|(_, claims)| {
            let mut returning = claims.iter().filter(|it| it.ending.is_ok());
            let first = returning.next()?;
            let ending = returning.find(|it| it.ending != first.ending)?.ending.clone();
            claims.push(Claim { call: first.call.clone(), ending, is_true: false, ..*first });
            Some(())
        });
        assert!(control.is_some() || cases.len() < 20, "no two calls differ");
        let folder = tempfile::tempdir().unwrap();
        let output = judge(folder.path(), &dialect.grammar.prelude(), &cases);
        let mut verdicts = output.lines().filter_map(|line| line.strip_prefix("@@ "));
        for (text, claims) in &cases {
            let (mut refuted, mut is_compared) = (None, false);
            for Claim { seed, call, ending, is_true } in claims {
                let found = verdicts.next().unwrap_or_else(|| panic!("no verdict on {call}"));
                // The JVM refused the bytecode that scalac made, so the call never ran.
                if found == "throws VerifyError" {
                    continue;
                }
                is_compared = true;
                if !is_true {
                    assert!(found.starts_with("returns"), "a false claim about {call} {found}");
                    continue;
                }
                let claimed =
                    ending.as_ref().map_or_else(|it| format!("throws {it}"), |_| "holds".into());
                if !agree(&claimed, found) {
                    let what = format!("{call} {found}, but in Forkwise gives {ending:?}");
                    refuted.get_or_insert(format!("FORKWISE_SEED={seed}:\n{text}{what}\n\n"));
                }
                calls += 1;
                throwing += u64::from(ending.is_err());
                otherwise += u64::from(claimed != found);
            }
            wrong.extend(refuted);
            programs += u64::from(is_compared);
        }
    }
    println!("{programs} programs, {calls} calls; {throwing} throw, and {otherwise} end otherwise");
    assert!(wrong.is_empty(), "{wrong}");
    assert!(2 * programs > seeds.end - seeds.start, "too few programs were compared");
}

/// It fails if the program is one that Forkwise cannot run.
fn claims(seed: u64, subject: &Subject) -> Result<Vec<Claim>, String> {
    let (entry, mut rng) = (&subject.entry, subject.rng.clone());
    let mut inputs: Vec<&Witness> = subject.inputs().unwrap_or_default().iter().collect();
    // The examples of paths come first, and the edges last.
    let ends = inputs.len().min(CALLS / 2);
    rng.shuffle(&mut inputs[ends..]);
    let (program, mut claims) = (entry.program(), Vec::<Claim>::new());
    for Witness { args, .. } in inputs.into_iter().take(CALLS) {
        let run = entry.run(args, Oracle::default(), &subject.bounds().uncut().with_steps(STEPS));
        let call = program.show_call(entry.function().unwrap(), args);
        let ending = match &run.outcome {
            _ if !run.caveats.is_empty() || claims.iter().any(|it| it.call == call) => continue,
            Outcome::Returns(value) if value.parts().any(|it| *it == Term::elided()) => continue,
            Outcome::Returns(value) => Ok(program.show(value)),
            Outcome::Throws(error, _) => Err(program.show_error(error)),
            Outcome::Stuck(stuck) if stuck.outside_domain => continue,
            Outcome::Unsupported(why) if why.message().contains("ASCII") => continue,
            Outcome::Exhausted(_) => continue,
            other => return Err(format!("\n{}{call} gives {other:?}", subject.text())),
        };
        claims.push(Claim { seed, call, ending, is_true: true });
    }
    Ok(claims)
}

fn on_the_jvm(folder: &Path, prelude: &str, cases: &[Case]) -> String {
    let (mut text, mut main) = (format!("package generated\n{prelude}"), String::new());
    for (program, claims) in cases {
        text += program;
        let Some(Claim { seed, .. }) = claims.first() else { continue };
        text += &format!("object Claims{seed} extends Claims({}) {{\n", claims.len());
        text += &format!("import Program{seed}._\ndef claim(n: Int): (Any, Any) = n match {{\n");
        for (index, Claim { call, ending, .. }) in claims.iter().enumerate() {
            text += &format!("case {index} => ({call}, {})\n", ending.as_deref().unwrap_or("()"));
        }
        text += "}}\n";
        main += &format!("Claims{seed}.judge()\n");
    }
    text += &format!("object Main {{ def main(args: Array[String]): Unit = {{\n{main}}} }}\n");
    fs::write(folder.join("Generated.scala"), text).unwrap();
    fs::write(folder.join("Claims.scala"), include_str!("Claims.scala")).unwrap();
    run(
        folder,
        "scalac",
        &[
            "-nowarn",
            "-Xno-patmat-analysis",
            "-encoding",
            "UTF-8",
            "Generated.scala",
            "Claims.scala",
        ],
    );
    run(folder, "scala", &["-classpath", ".", "generated.Main"])
}

fn in_ghc(folder: &Path, prelude: &str, cases: &[Case]) -> String {
    let mut text = prelude.replacen("\nimport", "\nimport qualified Claims\nimport", 1);
    let mut main = String::from("main = sequence_ [return ()");
    for (program, claims) in cases {
        text += program;
        let Some(Claim { seed, .. }) = claims.first() else { continue };
        text += &format!("claims{seed} = sequence_ [return ()");
        for Claim { call, ending, .. } in claims {
            let expected = ending.as_ref().map_or("Nothing".into(), |it| format!("(Just ({it}))"));
            text += &format!(",\n  Claims.judge ({call}) {expected}");
        }
        text += "]\n";
        main += &format!(", claims{seed}");
    }
    fs::write(folder.join("Generated.hs"), format!("{text}{main}]\n")).unwrap();
    fs::write(folder.join("Claims.hs"), include_str!("Claims.hs")).unwrap();
    run(folder, "ghc", &["-ignore-dot-ghci", "-w", "-e", "main", "Generated.hs", "+RTS", "-A64m"])
}

fn run(folder: &Path, program: &str, args: &[&str]) -> String {
    let mut command = Command::new(program);
    command.args(args).current_dir(folder).env("LC_ALL", "C.UTF-8");
    command.env("JAVA_OPTS", "-Xmx1500m -Xss16m -XX:TieredStopAtLevel=1 -XX:+UseSerialGC");
    let output = command.output().unwrap_or_else(|it| panic!("this test needs `{program}`: {it}"));
    let [text, errors] = [&output.stdout, &output.stderr].map(|it| String::from_utf8_lossy(it));
    assert!(output.status.success(), "`{program}` failed:\n{errors}");
    text.into_owned()
}
