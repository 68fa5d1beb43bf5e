//! Workers and shards change nothing in what a search finds.

use forkwise_analyses::internal::Tuning;
use forkwise_analyses::{Options, Report, Summary, Verdict, check, diff, paths, solve};
use forkwise_core::Stop;
use forkwise_strategies::internal::Workers;

use crate::runner::Checked;
use crate::subject::Subject;

const MOST_RESULTS: u64 = 100;

type Findings = (Vec<String>, Summary);

pub(crate) fn same_paths(subject: &Subject) -> Checked {
    shared(subject, |options| all_paths(subject, options))
}

/// The first part of [`same_paths`].
pub(crate) fn same_on_two_jobs(subject: &Subject) -> Checked {
    agree(subject, |options| all_paths(subject, &options.with_take(20)))
}

fn all_paths(subject: &Subject, options: &Options) -> Findings {
    let mut lines = Vec::new();
    let summary = paths(&subject.entry, options, |path| lines.push(format!("{path:?}")));
    (lines, summary.unwrap())
}

pub(crate) fn same_answers(subject: &Subject) -> Checked {
    shared(subject, |options| {
        let mut lines = Vec::new();
        let summary = solve(&subject.entry, options, |answer| lines.push(format!("{answer:?}")));
        (lines, summary.unwrap_or_default())
    })
}

pub(crate) fn same_verdicts(subject: &Subject) -> Checked {
    let options = |options: Options| options.with_bounds(subject.bounds().with_steps(1000));
    let checked = |it| findings(check(&subject.entry, &options(it).with_take(3)).unwrap());
    agree(subject, checked)?;
    let Some((mutant, _)) = subject.mutant(&mut subject.rng.clone()) else { return Ok(()) };
    let references = [subject.entry.clone()];
    agree(subject, |it| diff(&references, &mutant, &options(it)).map(findings).unwrap_or_default())
}

fn findings<T: std::fmt::Debug>(report: Report<T>) -> Findings {
    let lines = match report.verdict {
        Verdict::Found(found) => found.iter().map(|it| format!("{it:?}")).collect(),
        Verdict::Proved => vec!["proved".into()],
        Verdict::Undecided => Vec::new(),
    };
    (lines, report.summary)
}

/// Options under which even a short search is divided.
fn eager(subject: &Subject, jobs: usize) -> Options {
    subject.options().with_workers(Workers::default().with_turn(1).with_jobs(jobs))
}

fn repeatable(findings: Findings) -> Result<Findings, Stop> {
    match findings.1.stopped_by {
        Some(stop @ (Stop::Time | Stop::Solver)) => Err(stop),
        _ => Ok(findings),
    }
}

/// One worker and two give the same in every detail, and prove just what an undivided search does.
fn agree(subject: &Subject, search: impl Fn(Options) -> Findings) -> Checked {
    let one = repeatable(search(eager(subject, 1)))?;
    let two = repeatable(search(eager(subject, 2)))?;
    assert_eq!(format!("{one:?}"), format!("{two:?}"));
    if one.1.stopped_by != Some(Stop::Take) {
        let whole = repeatable(search(subject.options()))?;
        assert_eq!(one.0 == ["proved"], whole.0 == ["proved"]);
    }
    Ok(())
}

fn shared(subject: &Subject, search: impl Fn(&Options) -> Findings) -> Checked {
    let mut rng = subject.rng.clone();
    let all = |options: Options| repeatable(search(&options.with_take(MOST_RESULTS)));
    let take = rng.u64(1..20);
    agree(subject, |options| search(&options.with_take(take)))?;

    let (mut expected, whole) = all(subject.options())?;
    if whole.results == MOST_RESULTS {
        return Err(Stop::Take);
    }
    expected.sort();
    let (mut lines, summary) = all(eager(subject, 2))?;
    lines.sort();
    assert_eq!((lines, summary.is_complete()), (expected.clone(), whole.is_complete()));

    let (count, mut lines, mut divisions) = (rng.u32(1..4), Vec::new(), Vec::new());
    let mut is_complete = true;
    for index in 0..count {
        let (found, summary) = all(subject.options().with_shard(index, count))?;
        lines.extend(found);
        divisions.extend(summary.division);
        is_complete &= matches!(summary.stopped_by, Some(Stop::Shard) | None);
    }
    lines.sort();
    assert_eq!((lines, is_complete), (expected, whole.is_complete()), "in {count} shards");
    assert!(divisions.windows(2).all(|pair| pair[0] == pair[1]));
    Ok(())
}
