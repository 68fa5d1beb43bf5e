//! `--profile`: where each search went, by function and by line.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::hash::Hash;
use std::time::Duration;

use forkwise_analyses::internal::{Advice, Profile, Size};
use forkwise_core::internal::machine::Site;
use serde_json::{Value, json};

use super::report::{counted, grouped};
use super::session::Session;

/// The most rows of a table. JSON has them all.
const MOST_ROWS: usize = 10;

/// Some sites, taken together.
struct Row<'a> {
    /// The earliest of them.
    first: &'a Site,
    calls: u64,
    forks: u64,
    cuts: u64,
    solver_time: Duration,
}

/// Writes the `profile` of the search of `name`.
pub(super) fn report(session: &Session, name: &str, profile: &Profile) {
    let timed = session.is_timed;
    let file = |site: &Site| site.at.as_ref().map(|at| at.file.clone());
    let functions = rows(&profile.sites, timed, |site| (site.function, file(site)));
    let lines = rows(&profile.sites, timed, |site| (site.function, place(site)));
    let json = || {
        json!({
            "type": "profile",
            "of": name,
            "functions": Vec::from_iter(functions.iter().map(Row::json)),
            "lines": Vec::from_iter(lines.iter().map(Row::json)),
            "advice": Vec::from_iter(profile.advice.iter().map(advice_json)),
        })
    };
    let text = || {
        let functions = table(["function", "in"], &functions, |it| [it.name(), it.file()]);
        let lines = table(["line", "function"], &lines, |it| [it.place(), it.name()]);
        format!("\nprofile of {name}\n\n{functions}\n\n{lines}\n\n{}", advice_text(&profile.advice))
    };
    session.record(json, text);
}

fn place(site: &Site) -> Option<String> {
    site.at.as_ref().map(|at| format!("{}:{}", at.file, at.line))
}

/// A row for each `key`, the busiest first.
fn rows<K: Eq + Hash>(sites: &[Site], timed: bool, key: impl Fn(&Site) -> K) -> Vec<Row<'_>> {
    let (mut rows, mut positions) = (Vec::new(), HashMap::new());
    for site in sites {
        let position = *positions.entry(key(site)).or_insert_with(|| {
            rows.push(Row {
                first: site,
                calls: 0,
                forks: 0,
                cuts: 0,
                solver_time: Duration::ZERO,
            });
            rows.len() - 1
        });
        let row = &mut rows[position];
        row.calls += site.calls;
        row.forks += site.forks;
        row.cuts += site.cuts;
        row.solver_time += if timed { site.solver_time } else { Duration::ZERO };
    }
    rows.retain(|row| row.weight() > 0);
    rows.sort_by_key(|row| Reverse(row.weight()));
    rows
}

impl Row<'_> {
    /// A step takes about a tenth of a microsecond.
    fn weight(&self) -> u128 {
        u128::from(self.calls + self.forks + self.cuts) + self.solver_time.as_nanos() / 100
    }

    fn name(&self) -> String {
        match (self.first.function, &self.first.at) {
            (Some(name), _) => name.to_string(),
            (None, Some(_)) => "(query)".to_owned(),
            (None, None) => "(examples)".to_owned(),
        }
    }

    fn file(&self) -> String {
        self.first.at.as_ref().map_or("-".to_owned(), |at| at.file.clone())
    }

    fn place(&self) -> String {
        place(self.first).unwrap_or("-".to_owned())
    }

    fn json(&self) -> Value {
        json!({
            "function": self.name(),
            "at": place(self.first),
            "calls": self.calls,
            "forks": self.forks,
            "cuts": self.cuts,
            "solver_seconds": self.solver_time.as_micros() as f64 / 1e6,
        })
    }
}

/// The numbers come first, since names may be of any length.
fn table(titles: [&str; 2], rows: &[Row<'_>], words: impl Fn(&Row<'_>) -> [String; 2]) -> String {
    let cells = |row: &Row<'_>| {
        let ([first, second], time) = (words(row), row.solver_time.as_secs_f64() * 1e3);
        let [calls, forks, cuts] = [row.calls, row.forks, row.cuts].map(grouped);
        [calls, forks, cuts, format!("{time:.1} ms"), first, second]
    };
    let heading = ["calls", "forks", "cut", "solver", titles[0], titles[1]].map(String::from);
    let cells = Vec::from_iter([heading].into_iter().chain(rows.iter().take(MOST_ROWS).map(cells)));
    let width =
        |column: usize| cells.iter().map(|it| it[column].chars().count()).max().unwrap_or(0);
    let [a, b, c, d, e] = std::array::from_fn(width);
    let line = |[calls, forks, cuts, time, first, second]: &[String; 6]| {
        format!("  {calls:>a$}  {forks:>b$}  {cuts:>c$}  {time:>d$}  {first:e$}  {second}")
    };
    let more = (rows.len() > MOST_ROWS).then(|| format!("  and {} more", rows.len() - MOST_ROWS));
    Vec::from_iter(cells.iter().map(line).chain(more)).join("\n")
}

fn advice_json(advice: &Advice) -> Value {
    let size = |size: Size| json!({ "paths": size.paths, "steps": size.steps });
    json!({
        "cost": format!("{}={}", advice.name, advice.cost),
        "budget": advice.budget,
        "before": size(advice.before),
        "after": size(advice.after),
        "favours": advice.favours.as_ref().map(|(at, by)| json!({ "at": at.to_string(), "by": by })),
    })
}

fn advice_text(advice: &[Advice]) -> String {
    let Some(Advice { budget, before, .. }) = advice.first() else {
        return "no `--cost` was found to help".to_owned();
    };
    let size =
        |it: &Size| format!("{} in {}", counted(it.paths, "path"), counted(it.steps, "step"));
    let line = |Advice { name, cost, after, favours, .. }: &Advice| {
        let name = shlex::try_quote(name).unwrap_or_default();
        let favours = favours.as_ref().map(|(at, factor)| {
            format!("\n    {}:{} gets {factor:.1} times its share of them", at.file, at.line)
        });
        format!("\n  --cost {name}={cost} gives {}{}", size(after), favours.unwrap_or_default())
    };
    let lines: String = advice.iter().map(line).collect();
    format!("--budget {budget} gives {}. These costs would help:{lines}", size(before))
}
