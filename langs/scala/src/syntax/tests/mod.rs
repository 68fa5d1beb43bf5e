//! Each test is a table of sources, with the tree or the error that each must give.

mod definitions;
mod errors;
mod expressions;
mod layout;
mod print;

use forkwise_core::Source;

use super::parse_file;
use print::Print;

/// The trees of a worksheet, or its error.
fn parsed(text: &str) -> String {
    parsed_as("Test.sc", text)
}

fn parsed_as(name: &str, text: &str) -> String {
    match parse_file(&Source::new(name, text)) {
        Ok(stats) => stats.print(),
        Err(error) => {
            let place = error.location().expect("a syntax error has a place");
            let help = error.help().map(|help| format!(" ({help})")).unwrap_or_default();
            format!("{}:{} {}{help}", place.line, place.column, error.message())
        }
    }
}

#[track_caller]
fn check(table: &[(&str, &str)]) {
    let wrong: Vec<_> = table
        .iter()
        .map(|(text, expected)| (text, expected, parsed(text)))
        .filter(|(_, expected, actual)| *expected != actual)
        .map(|(text, expected, actual)| {
            format!("{text}\n  expected {expected}\n  but got  {actual}")
        })
        .collect();
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n\n"));
}
