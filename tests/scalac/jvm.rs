//! Compiles claims with the real compiler, and runs them.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::claims::{Claim, Outcome, Subject};

/// Fails unless every claim compiles with `compiler` and holds on the JVM.
pub(crate) fn confirm(compiler: &Path, subjects: &[Subject]) {
    let folder = tempfile::tempdir().unwrap();
    let mut scalac = Command::new(compiler);
    scalac.args(["-nowarn", "-encoding", "UTF-8", "-d"]).arg(folder.path());
    let mut add = |name: String, text: String| {
        let path = folder.path().join(name);
        fs::write(&path, text).unwrap();
        scalac.arg(path);
    };
    // Each subject has a package of its own, since several define the same names.
    let mut main = String::new();
    for (index, subject) in subjects.iter().enumerate() {
        let package = format!("package subject{index}\n");
        let stem = subject.path.file_stem().unwrap().display();
        add(format!("{stem}{index}.scala"), package.clone() + &subject.text);
        add(format!("{stem}{index}Claims.scala"), package + &claims(subject));
        main += &format!("subject{index}.AllClaims.judgeAll()\n");
    }
    add("Judge.scala".into(), include_str!("Judge.scala").into());
    add(
        "Main.scala".into(),
        format!("object Main {{ def main(a: Array[String]): Unit = {{\n{main}}} }}"),
    );
    run(scalac);

    // Since 3.5, `scala` is a build tool that may want the network.
    let runner = Some(compiler.with_file_name("scala_legacy")).filter(|it| it.exists());
    let mut scala = Command::new(runner.unwrap_or_else(|| compiler.with_file_name("scala")));
    scala.arg("-classpath").arg(folder.path()).arg("Main");
    let output = run(scala);
    let verdicts: Vec<_> =
        output.lines().filter_map(|line| line.strip_prefix("judged: ")).collect();
    let claims: Vec<_> =
        subjects.iter().flat_map(|it| it.claims.iter().map(move |claim| (it, claim))).collect();
    assert_eq!(verdicts.len(), claims.len(), "{output}");
    let refuted = claims.iter().zip(verdicts).filter(|(_, verdict)| *verdict != "holds");
    let wrong: Vec<_> = refuted
        .map(|((subject, claim), verdict)| {
            format!("{}: {}\n  on the JVM it {verdict}", subject.path.display(), statement(claim))
        })
        .collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    let open = claims.iter().filter(|(_, claim)| matches!(claim.outcome, Outcome::Open)).count();
    println!(
        "{} calls compile, and the {} that were compared agree",
        claims.len(),
        claims.len() - open
    );
}

pub(crate) fn run(mut command: Command) -> String {
    let program = command.get_program().display().to_string();
    let output = command.env("JAVA_OPTS", "-Xmx1g -Xss16m -XX:TieredStopAtLevel=1").output();
    let output = output.unwrap_or_else(|error| panic!("this test needs `{program}`: {error}"));
    let text = String::from_utf8_lossy(&output.stdout).into_owned();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "`{program}` failed:\n{text}{errors}");
    text
}

/// An object that judges the claims of `subject`. Like a query, it sees into top-level objects.
fn claims(subject: &Subject) -> String {
    let objects = subject.text.lines().filter_map(|line| line.strip_prefix("object "));
    let names = objects.filter_map(|rest| rest.split([' ', ':']).next());
    let mut text: String = names.map(|name| format!("import {name}._\n")).collect();
    text += "object AllClaims {\n";
    // A method for each, since the JVM limits the size of one.
    let mut all = String::new();
    for (index, claim) in subject.claims.iter().enumerate() {
        text += &format!("def claim{index}(): Unit = judge.Judge.{}\n", statement(claim));
        all += &format!("claim{index}()\n");
    }
    text + &format!("def judgeAll(): Unit = {{\n{all}}}\n}}\n")
}

fn statement(Claim { call, outcome }: &Claim) -> String {
    match outcome {
        Outcome::Returns(value) => format!("returns({call}, {value})"),
        Outcome::ReturnsSomething => format!("returnsSomething({call})"),
        Outcome::Throws(class) => format!("throws({call}, \"{class}\")"),
        Outcome::Open => format!("compiles({call})"),
    }
}
