//! Compiles what `suite --emit junit` writes, and runs it under JUnit 4.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use crate::jvm::run;

/// Where Debian's `junit4` is. `JUNIT_CLASSPATH` names other jars.
const JARS: &str = "/usr/share/java/junit4.jar:/usr/share/java/hamcrest.jar";

/// The name of a suite's class, its program, and the rest of the command. The last is large enough
/// to need several classes.
const SUITES: [(&str, &str, &[&str]); 4] = [
    ("ShopTest", "tests/suites/files/Shop.scala", &["--budget", "3", "--per-path", "3"]),
    ("ListsTest", "examples/scala/Lists.scala", &["--take", "8"]),
    ("QueueTest", "examples/scala/Queue.scala", &["--take", "8"]),
    ("InterpreterTest", "benches/scala/Interpreter.scala", &["run", "--take", "260"]),
];

pub(crate) fn pass() {
    let (folder, jars) =
        (tempfile::tempdir().unwrap(), env::var("JUNIT_CLASSPATH").unwrap_or(JARS.into()));
    let mut scalac = Command::new("scalac");
    scalac.args(["-nowarn", "-classpath", &jars, "-d"]).arg(folder.path());
    let mut written = 0;
    for (class, program, flags) in SUITES {
        let suite = folder.path().join(format!("{class}.scala"));
        let mut forkwise = Command::new(env!("CARGO_BIN_EXE_forkwise"));
        forkwise.args(["suite", program, "--emit", "junit", "-o"]).arg(&suite).args(flags);
        run(forkwise);
        written += fs::read_to_string(&suite).unwrap().matches("@org.junit.Test").count();
        // Each pair has a package of its own, since several define the same names.
        for (number, file) in [&suite, Path::new(program)].into_iter().enumerate() {
            let copy = folder.path().join(format!("{class}{number}.scala"));
            let text = fs::read_to_string(file).unwrap();
            fs::write(&copy, format!("package of{class}\n{text}")).unwrap();
            scalac.arg(copy);
        }
    }
    run(scalac);
    let mut scala = Command::new("scala");
    scala.arg("-classpath").arg(format!("{}:{jars}", folder.path().display()));
    scala
        .arg("org.junit.runner.JUnitCore")
        .args(SUITES.map(|(class, ..)| format!("of{class}.{class}")));
    let report = run(scala);
    assert!(written > 300 && report.contains(&format!("OK ({written} tests)")), "{report}");
}
