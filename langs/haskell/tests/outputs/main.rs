//! Programs print what they print in GHC.

mod cases;

use std::path::Path;

use cases::Case;
use forkwise_core::{Bounds, Oracle, Program, Source};
use forkwise_haskell::Haskell;

fn differences(case: &Case) -> String {
    let source = Source::new(format!("{}.hs", case.name), &*case.text);
    let program = Program::parse::<Haskell>(&[source]).unwrap_or_else(|error| panic!("{error}"));
    let run = program.expression("main").unwrap().run(&[], Oracle::default(), &Bounds::default());
    assert!(run.outcome.value().is_some(), "{}: {:?}", case.name, run.outcome);
    case.differences(&program.show_output(&run.output))
}

fn agree(cases: &[Case]) {
    let report: String = cases.iter().map(differences).collect();
    assert!(report.is_empty() && !cases.is_empty(), "{report}");
}

#[test]
fn the_claims_about_the_library_hold() {
    agree(&cases::library(Path::new("tests")));
}

#[test]
fn programs_print_what_is_recorded() {
    agree(&cases::programs(Path::new("tests")));
}
