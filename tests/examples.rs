//! A snapshot of what the commands in each example print.
#![cfg(feature = "z3")]

pub mod common;

use forkwise::{CommandLine, Language, testing};

fn examples<L: Language>() {
    let (command_line, folder) =
        (CommandLine::new().language::<L>(), format!("examples/{}", L::NAME));
    for example in testing::transcripts(&command_line, &folder).unwrap() {
        common::snapshot(&folder, &example.name, &example.text);
    }
}

#[cfg(feature = "patterns")]
#[test]
fn patterns() {
    examples::<forkwise_patterns::Patterns>();
}

#[cfg(feature = "scala")]
#[test]
fn scala() {
    examples::<forkwise_scala::Scala>();
}

#[cfg(feature = "odefa")]
#[test]
fn odefa() {
    examples::<forkwise_odefa::Odefa>();
    assert!(testing::laws::<forkwise_odefa::Odefa>("examples/odefa").unwrap() > 20);
}

#[cfg(feature = "haskell")]
#[test]
fn haskell() {
    examples::<forkwise_haskell::Haskell>();
}

#[cfg(feature = "haskell")]
#[test]
fn haskell_keeps_the_laws() {
    assert!(testing::laws::<forkwise_haskell::Haskell>("examples/haskell").unwrap() > 100);
}
