//! Compares Forkwise's Scala with the real compiler's.
//!
//! The calls that `paths` and `check` print for the examples, and the claims in the tests of the
//! library, are compiled in one run of `scalac`. On the JVM each must end as Forkwise says it does.
//!
//! `scala_2` uses the `scalac` and `scala` on the `PATH`. `scala_3` uses the compiler that `SCALAC3`
//! names, and the runner beside it.

mod claims;
mod emitted;
mod jvm;

use std::env;
use std::path::Path;

use claims::Subject;

fn subjects(is_wanted: impl Fn(&str) -> bool) -> Vec<Subject> {
    let examples = claims::read("examples/scala", &is_wanted).map(Subject::explored);
    let library = claims::read("langs/scala/tests/library", &is_wanted).map(Subject::stated);
    examples.chain(library).collect()
}

#[test]
fn scala_2() {
    let is_older = |text: &str| !text.lines().next().is_some_and(|it| it.contains("Scala 3"));
    jvm::confirm(Path::new("scalac"), &subjects(is_older));
}

#[test]
fn scala_2_passes_the_emitted_suites() {
    emitted::pass();
}

#[test]
fn scala_3() {
    let compiler = env::var_os("SCALAC3").expect("SCALAC3 should be the path of Scala 3's scalac");
    jvm::confirm(Path::new(&compiler), &subjects(|_| true));
}
