//! What generated programs seldom reach: endless searches, limits, large values and exact reports.

mod answers;
mod comparing;
mod definitions;
mod fairness;
mod ground;
mod growth;
mod laws;
mod limits;
mod order;
mod profiles;
mod reaching;
mod sharing;
mod shrinking;
mod steering;
mod thunks;
#[path = "../typed/mod.rs"]
mod typed;
mod widths;

use forkwise_analyses::{Options, Summary, solve};
use forkwise_core::{Bounds, Entry, Program, Source};
use forkwise_patterns::Patterns;

const PRELUDE: &str = "atoms a b c
def append xs ys = case xs of | [] -> ys | x :: rest -> x :: append rest ys end
def length xs = case xs of | [] -> 0 | _ :: rest -> 1 + length rest end
def spin x = spin x
";

/// The prelude and `text`.
fn program(text: &str) -> Program {
    Program::parse::<Patterns>(&[Source::new("test.pat", format!("{PRELUDE}{text}"))]).unwrap()
}

fn query(text: &str, query: &str) -> Entry {
    program(text).query(query).unwrap()
}

fn within(bounds: Bounds) -> Options {
    Options::default().with_bounds(bounds)
}

/// Each answer as `values where facts`, in the order found.
fn answers(query: &Entry, options: &Options) -> (Vec<String>, Summary) {
    let (program, mut lines) = (query.program(), Vec::new());
    let summary = solve(query, options, |answer| {
        let values: Vec<_> = answer.values.iter().map(|value| program.show(value)).collect();
        let facts: Vec<_> = answer.facts.iter().map(|fact| program.show_fact(fact)).collect();
        let clause = if facts.is_empty() { "" } else { " where " };
        lines.push(format!("{}{clause}{}", values.join("; "), facts.join(", ")));
    });
    (lines, summary.unwrap())
}
