//! `score`.

mod page;

use std::collections::BTreeMap;
use std::fmt::Write;

use forkwise_analyses::{self as analyses, Fate, Score};
use forkwise_core::{Diagnostic, Entry, Mutant, Program, Span, Test};
use serde_json::{Value, json};

use super::Done;
use super::replay::{call_text, expected_text};
use crate::cli::args::{self, Loading};
use crate::cli::report::{counted, ending, failure, outcome_json, outcome_text};
use crate::cli::search::Searches;
use crate::cli::session::{Session, Status, Totals};
use crate::cli::suite_file::{TestFile, test_json};
use crate::cli::write;

/// What bounds the search for each mutant that survives.
pub(super) const WORK_PER_MUTANT: u64 = 50_000;

/// The most characters of source in one line of a listing.
const LONGEST_EXCERPT: usize = 50;

pub(super) fn score(session: &Session, args: &args::Score) -> Done {
    let file = TestFile::read(session.folder, &args.suite)?;
    let program = session.load(&args.file, &args.search.loading)?;
    let tests = match &file {
        TestFile::Suite(suite) => suite.must_suit(&args.suite, &program).map(|()| &suite.tests)?,
        TestFile::Calls(_, tests, _) => tests,
    };
    let functions = match &args.names[..] {
        [] => program.functions().iter().map(|function| program.entry_at(function)).collect(),
        names => super::chosen(&program, &args.file, names)?,
    };
    let Some(first) = functions.first() else {
        return Err(Diagnostic::new(format!("{} has no function", args.file.display())));
    };
    let options =
        Searches::by_work(session, &args.search, &[first], WORK_PER_MUTANT)?.begin(first, None);
    session.console.begin(|| "scoring".to_owned());
    let counts = own_code(&program, &args.search.loading);
    let score = analyses::score(&functions, counts, tests, &options).map_err(failure)?;
    warn(session, &file, tests, &score)?;
    if let Some(path) = args.lcov.as_ref().filter(|_| !session.interrupted()) {
        write::file(session.folder, path, &lcov(first, &score))?;
    }
    let report = Report { entry: first, score: &score, tests: tests.len() - score.unusable.len() };
    session.record(|| report.json(), || report.text());
    session.draw(|it| {
        it.note(report.figures().join("\n"));
        page::draw(it, first, tests, &score);
    });
    session.add(Totals::of(&score.summary, 1));
    let is_undecided = report.count("undecided") > 0;
    if is_undecided {
        session
            .remark(&format!("for those that are undecided, {}", ending(score.summary.stopped_by)));
    }
    Ok(if is_undecided && args.search.prove { Status::Undecided } else { Status::Fine })
}

/// Whether a span is in the program itself, rather than in what `--with` adds.
pub(super) fn own_code(program: &Program, loading: &Loading) -> impl Fn(Span) -> bool + use<> {
    let is_added =
        |name: &str| loading.with.iter().any(|it| std::path::Path::new(name).starts_with(it));
    let mut own: Vec<_> =
        program.files().iter().filter(|file| !is_added(file.name())).cloned().collect();
    if own.is_empty() {
        own = program.files().to_vec();
    }
    move |span| own.iter().any(|file| file.owns(span))
}

/// Tells of the tests that count for nothing or do not hold. It fails if none counts.
fn warn(
    session: &Session,
    file: &TestFile,
    tests: &[Test],
    score: &Score,
) -> Result<(), Diagnostic> {
    for (number, (index, why)) in score.unusable.iter().enumerate() {
        let message = format!("`{}` is not counted: {}", tests[*index].call, why.message());
        let mut warning = match file {
            TestFile::Calls(source, _, lines) => {
                Diagnostic::at(lines[*index], message).within([source])
            }
            TestFile::Suite(_) => Diagnostic::new(message),
        };
        warning = why.help().into_iter().fold(warning, Diagnostic::with_help);
        if score.unusable.len() == tests.len() {
            return Err(warning);
        } else if number == 10 {
            let rest = counted((score.unusable.len() - number) as u64, "more test");
            session.console.warning(&Diagnostic::new(format!("nor are {rest}")));
            break;
        }
        session.console.warning(&warning);
    }
    if let Some(&first) = score.failing.first() {
        let (count, call) = (counted(score.failing.len() as u64, "test"), &tests[first].call);
        let warning =
            Diagnostic::new(format!("the program itself fails {count}, such as `{call}`"));
        session.console.warning(
            &warning.with_help("`replay` lists them; a mutant is compared with the program"),
        );
    }
    Ok(())
}

struct Report<'a> {
    /// Any entry of the program.
    entry: &'a Entry,
    score: &'a Score,
    tests: usize,
}

fn word(fate: &Fate) -> &'static str {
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
    fn count(&self, fate: &str) -> usize {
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

    fn place(&self, span: Span) -> String {
        self.entry.locate(span).map(|place| place.to_string()).unwrap_or_default()
    }

    /// The start of the source at `span`, on one line.
    fn excerpt(&self, span: Span) -> String {
        let source = self.entry.source_of(span);
        let text = source.as_ref().and_then(|it| it.text().get(span.bytes())).unwrap_or_default();
        let words: Vec<_> = text.split_whitespace().take(LONGEST_EXCERPT).collect();
        let text = words.join(" ");
        match text.char_indices().nth(LONGEST_EXCERPT) {
            Some((end, _)) => format!("{}…", &text[..end]),
            None => text,
        }
    }

    fn json(&self) -> Value {
        let Score { expressions, branches, mutants, .. } = self.score;
        let located = |span| json!({ "at": self.place(span), "code": self.excerpt(span) });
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

    fn text(&self) -> String {
        let mut lines = Vec::new();
        let mut list = |heading: &str, items: Vec<String>| {
            lines.extend(
                (!items.is_empty()).then(|| format!("{heading}:")).into_iter().chain(items),
            );
        };
        let located = |span| format!("    {}  {}", self.place(span), self.excerpt(span));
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

    fn figures(&self) -> [String; 4] {
        let Score { expressions, branches, mutants, .. } = self.score;
        let [killed, missed, equivalent, undecided] =
            ["killed", "missed", "equivalent", "undecided"].map(|it| self.count(it));
        [
            format!("tests:        {}", self.tests),
            format!("branches:     {}", share(covered(branches), branches.len())),
            format!("expressions:  {}", share(covered(expressions), expressions.len())),
            format!(
                "mutants:      {} killed; {missed} missed, {undecided} undecided; {equivalent} more proved equivalent",
                share(killed, mutants.len() - equivalent)
            ),
        ]
    }
}

/// It is rounded down, so that 100% means all.
fn share(part: usize, whole: usize) -> String {
    format!("{part} of {whole} ({}%)", (part * 100).checked_div(whole).unwrap_or(100))
}

/// A line counts the tests that evaluate the first expression that starts on it.
fn lcov(entry: &Entry, score: &Score) -> String {
    let mut text = String::new();
    for file in entry.program().files() {
        let own = |(span, count): &(Span, u64)| Some((file.locate(*span)?.line, *count));
        let lines: BTreeMap<_, _> = score.expressions.iter().rev().filter_map(own).collect();
        let branches: Vec<_> = score.branches.iter().filter_map(own).collect();
        if lines.is_empty() {
            continue;
        }
        let _ = writeln!(text, "TN:\nSF:{}", file.name());
        for on_line in branches.chunk_by(|a, b| a.0 == b.0) {
            for (index, (line, count)) in on_line.iter().enumerate() {
                let _ = writeln!(text, "BRDA:{line},0,{index},{count}");
            }
        }
        let taken = branches.iter().filter(|(_, count)| *count > 0).count();
        let _ = writeln!(text, "BRF:{}\nBRH:{taken}", branches.len());
        text.extend(lines.iter().map(|(line, count)| format!("DA:{line},{count}\n")));
        let hit = lines.values().filter(|count| **count > 0).count();
        let _ = writeln!(text, "LF:{}\nLH:{hit}\nend_of_record", lines.len());
    }
    text
}
