//! A score in words and in JSON.

use forkwise_analyses::internal::excerpt;
use forkwise_analyses::{Fate, Score};
use forkwise_core::{Entry, Mutant, Span};
use serde_json::{Value, json};

use crate::cli::files::suite::test_json;
use crate::cli::report::{call_text, expected_text, outcome_json, outcome_text, place};

pub(super) struct Report<'a> {
    /// Any entry of the program.
    pub(super) entry: &'a Entry,
    pub(super) score: &'a Score,
    pub(super) tests: usize,
    pub(super) has_mutants: bool,
}

pub(super) fn word(fate: &Fate) -> &'static str {
    match fate {
        Fate::Killed(_) => "killed",
        Fate::Missed(..) => "missed",
        Fate::Equivalent => "equivalent",
        _ => "undecided",
    }
}

fn covered(spans: &[(Span, u64)]) -> usize {
    spans.iter().filter(|(_, count)| *count > 0).count()
}

impl Report<'_> {
    pub(super) fn count(&self, fate: &str) -> usize {
        self.score.mutants.iter().filter(|it| word(&it.1) == fate).count()
    }

    /// The largest expressions that no test evaluates.
    fn uncovered(&self) -> Vec<Span> {
        let all = self.score.expressions.iter().filter(|(_, count)| *count == 0);
        let mut spans: Vec<_> = all.map(|(span, _)| *span).collect();
        spans.dedup_by(|inner, outer| outer.contains(*inner));
        spans
    }

    fn survivors(&self) -> impl Iterator<Item = &(Mutant, Fate)> {
        self.score.mutants.iter().filter(|(_, fate)| !matches!(fate, Fate::Killed(_)))
    }

    /// The place of `span`, and the start of its text.
    fn located(&self, span: Span) -> [String; 2] {
        [place(self.entry, span).unwrap_or_default(), excerpt(self.entry, span)]
    }

    pub(super) fn json(&self) -> Value {
        let Score { expressions, branches, mutants, .. } = self.score;
        let located = |span| {
            let [at, code] = self.located(span);
            json!({ "at": at, "code": code })
        };
        let survivor = |(mutant, fate): &(Mutant, Fate)| {
            let mut record = located(mutant.span());
            record["kind"] = mutant.kind().into();
            record["mutant"] = mutant.to_string().into();
            record["verdict"] = word(fate).into();
            if let Fate::Missed(test, actual) = fate {
                record["test"] = test_json(test);
                record["actual"] = outcome_json(self.entry, actual);
            }
            record
        };
        json!({
            "type": "score",
            "tests": self.tests,
            "branches": branches.len(),
            "branches_covered": covered(branches),
            "expressions": expressions.len(),
            "expressions_covered": covered(expressions),
            "mutants": mutants.len(),
            "mutants_killed": self.count("killed"),
            "mutants_missed": self.count("missed"),
            "mutants_equivalent": self.count("equivalent"),
            "mutants_undecided": self.count("undecided"),
            "uncovered": self.uncovered().into_iter().map(located).collect::<Value>(),
            "survivors": self.survivors().map(survivor).collect::<Value>(),
        })
    }

    pub(super) fn text(&self) -> String {
        let mut lines = Vec::new();
        let mut list = |heading: &str, items: Vec<String>| {
            lines.extend(
                (!items.is_empty()).then(|| format!("{heading}:")).into_iter().chain(items),
            );
        };
        let located = |span| format!("    {}", self.located(span).join("  "));
        list("not covered", self.uncovered().into_iter().map(located).collect());
        for verdict in ["missed", "undecided", "equivalent"] {
            let line = |(mutant, fate): &(Mutant, Fate)| {
                let mut line = format!("{}  [{mutant}]", located(mutant.span()));
                if let Fate::Missed(test, actual) = fate {
                    line += &format!("\n        {} {}", call_text(test), expected_text(test));
                    if test.probed.is_none() {
                        line += &format!("; the mutant {}", outcome_text(self.entry, actual));
                    }
                }
                line
            };
            let these = self.survivors().filter(|it| word(&it.1) == verdict);
            list(&format!("{verdict} mutants"), these.map(line).collect());
        }
        lines.extend(self.figures());
        lines.join("\n")
    }

    pub(super) fn figures(&self) -> Vec<String> {
        let Score { expressions, branches, mutants, .. } = self.score;
        let [killed, missed, equivalent, undecided] =
            ["killed", "missed", "equivalent", "undecided"].map(|it| self.count(it));
        let mut figures = vec![
            format!("tests:        {}", self.tests),
            format!("branches:     {}", share(covered(branches), branches.len())),
            format!("expressions:  {}", share(covered(expressions), expressions.len())),
        ];
        figures.extend(self.has_mutants.then(|| {
            format!(
                "mutants:      {} killed; {missed} missed, {undecided} undecided; {equivalent} more proved equivalent",
                share(killed, mutants.len() - equivalent)
            )
        }));
        figures
    }
}

/// It is rounded down, so that 100% means all.
fn share(part: usize, whole: usize) -> String {
    format!("{part} of {whole} ({}%)", (part * 100).checked_div(whole).unwrap_or(100))
}
