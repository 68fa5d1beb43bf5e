//! What `check` or `diff` has found, in words and in JSON.

use forkwise_analyses::{Difference, Fault, Origin, Witness};
use forkwise_core::{Entry, Outcome, Term};
use serde_json::Value;

use crate::cli::report::{call, notes, outcome_text, printed_json, with_witness, witness_text};

/// A witness, and the outcome of each version on it.
pub(crate) struct Finding {
    pub(super) witness: Witness,
    pub(super) shape: Option<Vec<Term>>,
    pub(super) outcomes: Vec<Seen>,
    /// The values at which the outcomes were seen to differ, where they are not plain data.
    probes: Vec<Term>,
}

pub(super) struct Seen {
    /// Its key in JSON.
    pub(super) key: &'static str,
    pub(super) version: Entry,
    outcome: Outcome,
    origin: Origin,
}

/// The most functions that a call stack shows.
const SHORT_STACK: usize = 5;

impl Finding {
    pub(crate) fn of(function: &Entry, fault: Fault) -> Finding {
        let outcomes = vec![Seen::new("outcome", function, fault.outcome, fault.origin)];
        Finding { witness: fault.witness, shape: fault.shape, outcomes, probes: Vec::new() }
    }

    pub(crate) fn between(reference: &Entry, version: &Entry, difference: Difference) -> Finding {
        let Difference {
            witness, expected, actual, probes, shape, origins: [ours, theirs], ..
        } = difference;
        let outcomes = vec![
            Seen::new("expected", reference, expected, ours),
            Seen::new("actual", version, actual, theirs),
        ];
        Finding { witness, shape, outcomes, probes }
    }

    pub(crate) fn json(&self, function: &Entry, mut record: Value) -> Value {
        record["call"] = call(function, &self.witness.args).into();
        if let Some(shape) = &self.shape {
            record["shape"] = call(function, shape).into();
        }
        for seen in &self.outcomes {
            record[seen.key] = seen.json();
        }
        if let Some(change) = self.strictness() {
            record["change"] = change.into();
        }
        if !self.probes.is_empty() {
            record["probes"] = self.probes(function).into();
        }
        with_witness(record, function, &self.witness)
    }

    /// How the other version stands to the reference, if only in what it demands.
    fn strictness(&self) -> Option<&'static str> {
        let [expected, actual] = &self.outcomes[..] else { return None };
        let is_less = |a: &Seen, b: &Seen| a.outcome.is_less_defined_than(&b.outcome);
        is_less(actual, expected)
            .then_some("stricter")
            .or(is_less(expected, actual).then_some("lazier"))
    }

    pub(super) fn probes(&self, function: &Entry) -> Vec<String> {
        self.probes.iter().map(|probe| function.program().show(probe)).collect()
    }

    pub(super) fn text(&self, function: &Entry) -> String {
        let line = |seen: &Seen| {
            let label = if self.outcomes.len() > 1 {
                format!("{:<10}", format!("{}:", seen.key))
            } else {
                String::new()
            };
            format!("\n    {label}{}", seen.lines().join(&format!("\n    {:1$}", "", label.len())))
        };
        let mut outcomes: String = self.outcomes.iter().map(line).collect();
        if !self.probes.is_empty() {
            outcomes += &format!("\n    tried at: {}", self.probes(function).join(", "));
        }
        if let Some(change) = self.strictness() {
            outcomes += &format!("\n    the other version is {change}");
        }
        if let Some(shape) = self.shape.as_ref().filter(|it| **it != self.witness.args) {
            outcomes += &format!("\n    demands only: {}", call(function, shape));
        }
        let notes = notes(&self.witness.caveats);
        format!("    {}{outcomes}{notes}", witness_text(function, &self.witness))
    }
}

impl Seen {
    fn new(key: &'static str, version: &Entry, outcome: Outcome, origin: Origin) -> Seen {
        Seen { key, version: version.clone(), outcome, origin }
    }

    /// Each function, with the place of its call if that is in the source.
    fn calls(&self) -> Vec<String> {
        let describe = |(name, span): &(_, _)| match self.version.locate(*span) {
            Some(place) => format!("{name}, called at {place}"),
            None => format!("{name}"),
        };
        self.origin.calls.iter().take(SHORT_STACK).map(describe).collect()
    }

    fn result(&self) -> Option<String> {
        self.origin.result.as_ref().map(|result| self.version.program().show(result))
    }

    fn json(&self) -> Value {
        let mut object = printed_json(&self.version, &self.outcome);
        if let Some(result) = self.result() {
            object["result"] = result.into();
        }
        if !self.origin.calls.is_empty() {
            object["stack"] = self.calls().into();
        }
        object
    }

    pub(super) fn lines(&self) -> Vec<String> {
        let mut lines = vec![outcome_text(&self.version, &self.outcome)];
        if self.origin.calls.len() > 1 {
            lines.extend(self.calls().iter().map(|call| format!("  in {call}")));
        }
        lines.extend(self.result().map(|result| format!("hidden in the result: {result}")));
        lines
    }
}
