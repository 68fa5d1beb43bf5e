//! Calls and their outcomes.

use forkwise_analyses::Witness;
use forkwise_core::{Choice, Entry, Fact, Outcome, Span, Stuck, Term};
use serde_json::{Value, json};

use super::endings::{bound, cause_in};

/// `file:line:column`, unless `span` is in no file that `entry` has.
pub(crate) fn place(entry: &Entry, span: Span) -> Option<String> {
    entry.locate(span).map(|place| place.to_string())
}

/// `{"returns": …}` and the like. `entry` is where the run started.
pub(crate) fn outcome_json(entry: &Entry, outcome: &Outcome) -> Value {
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
    if let Some(place) = outcome.at().and_then(|span| place(entry, span)) {
        object["at"] = place.into();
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
pub(crate) fn printed_json(entry: &Entry, outcome: &Outcome) -> Value {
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
pub(crate) fn outcome_text(entry: &Entry, outcome: &Outcome) -> String {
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
        Outcome::Exhausted(stop) => match bound(*stop) {
            Some(bound) => format!("does not end within {bound}"),
            None => cause_in("the run", Some(*stop)),
        },
        Outcome::Unsupported(diagnostic) => format!("cannot be run{at}: {}", diagnostic.message()),
        other => format!("{other:?}"),
    }
}

fn why_stuck(entry: &Entry, Stuck { why, culprit, .. }: &Stuck) -> String {
    let got = culprit.as_ref().map(|value| format!(" (got {})", entry.program().show(value)));
    format!("{why}{}", got.unwrap_or_default())
}

/// The call of the function `entry` on `args`, as source.
pub(crate) fn call(entry: &Entry, args: &[Term]) -> String {
    entry.function().map_or_else(|| entry.title(), |it| entry.program().show_call(it, args))
}

/// The call of `witness`, with what else its run was given.
pub(crate) fn witness_text(entry: &Entry, witness: &Witness) -> String {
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
pub(crate) fn notes(caveats: &[String]) -> String {
    caveats.iter().map(|caveat| format!("\n    note: {caveat}")).collect()
}

/// Adds to `record` the key `caveats`, if there are any.
pub(crate) fn with_caveats(mut record: Value, caveats: &[String]) -> Value {
    if !caveats.is_empty() {
        record["caveats"] = caveats.into();
    }
    record
}

/// Adds to `record` the keys `input`, `choices` and `caveats`, if `witness` has any.
pub(crate) fn with_witness(mut record: Value, entry: &Entry, witness: &Witness) -> Value {
    if !witness.input.is_empty() {
        record["input"] = input(witness).into();
    }
    if !witness.choices.is_empty() {
        record["choices"] = choices(entry, witness).into();
    }
    with_caveats(record, &witness.caveats)
}

/// The integers that the run of `witness` reads.
pub(crate) fn input(witness: &Witness) -> Vec<String> {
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
pub(crate) fn facts(entry: &Entry, facts: &[Fact]) -> Vec<String> {
    facts.iter().map(|fact| entry.program().show_fact(fact)).collect()
}
