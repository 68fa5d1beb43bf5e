//! Outcomes and the ends of searches, in words and in JSON.

use forkwise_analyses::{Error, Witness};
use forkwise_core::{Choice, Diagnostic, Entry, Fact, Outcome, Stop, Stuck, Term};
use serde_json::{Value, json};

/// `{"returns": …}` and the like. `entry` is where the run started.
pub(super) fn outcome_json(entry: &Entry, outcome: &Outcome) -> Value {
    let program = entry.program();
    let (kind, content) = match outcome {
        Outcome::Returns(value) => ("returns", program.show(value)),
        Outcome::Throws(error, _) => ("throws", program.show_error(error)),
        Outcome::Stuck(stuck) => ("stuck", stuck.why.clone()),
        Outcome::Exhausted(stop) => ("exhausted", stop.to_string()),
        Outcome::Unsupported(diagnostic) => ("unsupported", diagnostic.message().to_owned()),
        other => ("other", format!("{other:?}")),
    };
    let mut object = json!({ kind: content });
    if let Some(place) = outcome.at().and_then(|span| entry.locate(span)) {
        object["at"] = place.to_string().into();
    }
    let message = match outcome {
        Outcome::Throws(error, _) => program.error_message(error),
        Outcome::Stuck(stuck) => Some(why_stuck(entry, stuck)),
        _ => None,
    };
    if let Some(message) = message {
        object["message"] = message.into();
    }
    object
}

/// As [`outcome_json`], but as `run` would have it: a result that is undefined in part throws when it
/// is printed.
pub(super) fn printed_json(entry: &Entry, outcome: &Outcome) -> Value {
    let (program, undefined) = (entry.program(), Term::undefined());
    match outcome {
        Outcome::Returns(value)
            if entry.is_partial() && value.parts().any(|it| *it == undefined) =>
        {
            json!({ "throws": program.show_error(&undefined), "result": program.show(value) })
        }
        _ => outcome_json(entry, outcome),
    }
}

/// What follows a call in a sentence: "returns 1", "throws Empty at lists.pat:3:5".
pub(super) fn outcome_text(entry: &Entry, outcome: &Outcome) -> String {
    let program = entry.program();
    let place = outcome.at().and_then(|span| entry.locate(span));
    let at = place.map(|place| format!(" at {place}")).unwrap_or_default();
    match outcome {
        Outcome::Returns(value) => format!("returns {}", program.show(value)),
        Outcome::Throws(error, _) => {
            let message = program.error_message(error).map(|it| format!(": {it}"));
            format!("throws {}{at}{}", program.show_error(error), message.unwrap_or_default())
        }
        Outcome::Stuck(stuck) => format!("is stuck{at}: {}", why_stuck(entry, stuck)),
        Outcome::Exhausted(stop) => format!("does not end within {}", bound(*stop)),
        Outcome::Unsupported(diagnostic) => format!("cannot be run{at}: {}", diagnostic.message()),
        other => format!("{other:?}"),
    }
}

fn why_stuck(entry: &Entry, Stuck { why, culprit, .. }: &Stuck) -> String {
    let got = culprit.as_ref().map(|value| format!(" (got {})", entry.program().show(value)));
    format!("{why}{}", got.unwrap_or_default())
}

/// The call of the function `entry` on `args`, as source.
pub(super) fn call(entry: &Entry, args: &[Term]) -> String {
    entry.function().map_or_else(|| entry.title(), |it| entry.program().show_call(it, args))
}

/// The call of `witness`, with what else its run was given.
pub(super) fn witness_text(entry: &Entry, witness: &Witness) -> String {
    let mut text = call(entry, &witness.args);
    if !witness.input.is_empty() {
        text += &format!(" --input {}", input(witness).join(","));
    }
    if !witness.choices.is_empty() {
        text += &format!(" (choosing {})", choices(entry, witness).join(", "));
    }
    text
}

/// A line for each thing that the language warned of in a run.
pub(super) fn notes(caveats: &[String]) -> String {
    caveats.iter().map(|caveat| format!("\n    note: {caveat}")).collect()
}

/// Adds to `record` the key `caveats`, if there are any.
pub(super) fn with_caveats(mut record: Value, caveats: &[String]) -> Value {
    if !caveats.is_empty() {
        record["caveats"] = caveats.into();
    }
    record
}

/// Adds to `record` the keys `input`, `choices` and `caveats`, if `witness` has any.
pub(super) fn with_witness(mut record: Value, entry: &Entry, witness: &Witness) -> Value {
    if !witness.input.is_empty() {
        record["input"] = input(witness).into();
    }
    if !witness.choices.is_empty() {
        record["choices"] = choices(entry, witness).into();
    }
    with_caveats(record, &witness.caveats)
}

/// The integers that the run of `witness` reads.
pub(super) fn input(witness: &Witness) -> Vec<String> {
    witness.input.iter().map(ToString::to_string).collect()
}

fn choices(entry: &Entry, witness: &Witness) -> Vec<String> {
    let show = |choice: &Choice| match choice {
        Choice::Value(value) => entry.program().show(value),
        side => format!("{side:?}").to_lowercase(),
    };
    witness.choices.iter().map(show).collect()
}

/// Each of `facts` as source.
pub(super) fn facts(entry: &Entry, facts: &[Fact]) -> Vec<String> {
    facts.iter().map(|fact| entry.program().show_fact(fact)).collect()
}

/// Why an analysis could not be done.
pub(super) fn failure(error: Error) -> Diagnostic {
    match error {
        Error::Input(diagnostic) => diagnostic,
        other => Diagnostic::new(format!("internal error: {other}")).with_help(
            "this is a bug in Forkwise or in the language's interpreter, not in your program; \
             please report it with this command and its files",
        ),
    }
}

/// Whether a search was complete; if not, what stopped it and which flag goes further.
pub(super) fn ending(stopped_by: Option<Stop>) -> String {
    cause(stopped_by) + &stopped_by.map(advice).unwrap_or_default()
}

/// Whether a search was complete, and if not what stopped it.
pub(super) fn cause(stopped_by: Option<Stop>) -> String {
    let incomplete = |why| format!("the search is incomplete: {why}");
    match stopped_by {
        None => "the search is complete".to_owned(),
        Some(Stop::Take) => "there may be more".to_owned(),
        Some(Stop::Interrupt) => "the search was interrupted".to_owned(),
        Some(Stop::Solver) => incomplete("some arithmetic could not be decided"),
        Some(Stop::Unsupported) => incomplete("some paths cannot be run"),
        Some(Stop::Size) => incomplete("part of a result is opaque, or too large to take apart"),
        Some(Stop::Strategy) => incomplete("the strategy left paths out"),
        Some(Stop::Shard) => incomplete("other shards have the rest"),
        Some(stop) => format!("the search stopped at {}", bound(stop)),
    }
}

/// How to get past `stop`, in brackets after a space.
pub(super) fn advice(stop: Stop) -> String {
    let advice = match stop {
        Stop::Take => "use --take N or --all",
        Stop::Budget => "raise --budget",
        Stop::Depth => "raise --depth",
        Stop::Work => "raise --work",
        Stop::Time => "raise --timeout",
        Stop::Steps => "raise --steps",
        Stop::Memory => "raise --memory",
        Stop::Solver if cfg!(feature = "z3") => "raise --timeout, or see it with --dump-smt DIR",
        Stop::Solver => "build with the `z3` feature",
        Stop::Strategy => "try another --strategy",
        Stop::Shard => "`merge` the --json of them all",
        _ => return String::new(),
    };
    format!(" ({advice})")
}

fn bound(stop: Stop) -> &'static str {
    match stop {
        Stop::Budget => "the budget",
        Stop::Depth => "the depth limit",
        Stop::Work => "the work limit",
        Stop::Time => "the time limit",
        Stop::Steps => "the step limit",
        Stop::Memory => "the memory limit",
        _ => "what it was allowed",
    }
}

/// "no answer", "1 answer", "12,345 answers".
pub(super) fn counted(count: u64, noun: &str) -> String {
    match count {
        0 => format!("no {noun}"),
        1 => format!("1 {noun}"),
        _ => format!("{} {noun}s", grouped(count)),
    }
}

/// "12,345".
pub(super) fn grouped(count: u64) -> String {
    let mut digits = count.to_string();
    for end in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(end, ',');
    }
    digits
}

#[cfg(test)]
mod tests {
    #[test]
    fn counts_have_separators_and_plurals() {
        let counts = [0, 1, 999, 1000, 1234567].map(|count| super::counted(count, "path"));
        assert_eq!(counts, ["no path", "1 path", "999 paths", "1,000 paths", "1,234,567 paths"]);
    }
}
