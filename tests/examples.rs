//! A snapshot of what the commands in each example print.
#![cfg(all(any(feature = "haskell", feature = "patterns"), feature = "z3"))]

use forkwise::{CommandLine, testing};

#[cfg(feature = "patterns")]
#[test]
fn patterns() {
    let command_line = CommandLine::new().language::<forkwise_patterns::Patterns>();
    insta::with_settings!({
        snapshot_path => "../snapshots/examples/patterns",
        prepend_module_to_snapshot => false,
        omit_expression => true,
    }, {
        for example in testing::transcripts(&command_line, "examples/patterns").unwrap() {
            insta::assert_snapshot!(example.name, example.text);
        }
    });
}

#[cfg(feature = "scala")]
#[test]
fn scala() {
    let command_line = CommandLine::new().language::<forkwise_scala::Scala>();
    insta::with_settings!({
        snapshot_path => "../snapshots/examples/scala",
        prepend_module_to_snapshot => false,
        omit_expression => true,
    }, {
        for example in testing::transcripts(&command_line, "examples/scala").unwrap() {
            insta::assert_snapshot!(example.name, example.text);
        }
    });
}

#[cfg(feature = "odefa")]
#[test]
fn odefa() {
    let command_line = CommandLine::new().language::<forkwise_odefa::Odefa>();
    insta::with_settings!({
        snapshot_path => "../snapshots/examples/odefa",
        prepend_module_to_snapshot => false,
        omit_expression => true,
    }, {
        for example in testing::transcripts(&command_line, "examples/odefa").unwrap() {
            insta::assert_snapshot!(example.name, example.text);
        }
    });
    assert!(testing::laws::<forkwise_odefa::Odefa>("examples/odefa").unwrap() > 20);
}

#[cfg(feature = "haskell")]
#[test]
fn haskell() {
    let command_line = CommandLine::new().language::<forkwise_haskell::Haskell>();
    insta::with_settings!({
        snapshot_path => "../snapshots/examples/haskell",
        prepend_module_to_snapshot => false,
        omit_expression => true,
    }, {
        for example in testing::transcripts(&command_line, "examples/haskell").unwrap() {
            insta::assert_snapshot!(example.name, example.text);
        }
    });
}

#[cfg(feature = "haskell")]
#[test]
fn haskell_keeps_the_laws() {
    assert!(testing::laws::<forkwise_haskell::Haskell>("examples/haskell").unwrap() > 100);
}
