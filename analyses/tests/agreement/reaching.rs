//! What `reach` finds is real, and it calls nothing unreachable that a small input reaches.

use forkwise_analyses::{Direction, Options, Verdict, Witness, reach};
use forkwise_core::{Bounds, Int, Mark, Outcome, Stop};

use crate::runner::Checked;
use crate::subject::Subject;

const TARGETS: usize = 3;
const STEPS: u64 = 200;

/// For a search that no budget ends.
const WORK: u64 = 20_000;

pub(crate) fn verdicts(subject: &Subject) -> Checked {
    let uncut = subject.bounds().uncut().with_work(WORK);
    let searches = [
        (Direction::Forward, uncut.clone()),
        (Direction::Backward, uncut.clone()),
        (Direction::Both, uncut),
        (Direction::Forward, subject.bounds()),
        (Direction::Backward, subject.bounds().with_work(WORK)),
    ];
    are_true(subject, TARGETS, &searches)
}

/// As [`verdicts`], for one branch, with an eighth of the work.
pub(crate) fn directions(subject: &Subject) -> Checked {
    let bounds = subject.bounds().uncut().with_work(WORK / 8);
    are_true(subject, 1, &[Direction::Forward, Direction::Backward].map(|it| (it, bounds.clone())))
}

/// What one search finds is among the inputs that each of the others is held to.
fn are_true(subject: &Subject, count: usize, searches: &[(Direction, Bounds)]) -> Checked {
    let (mut inputs, mut rng) = (small_inputs(subject)?, subject.rng.clone());
    let entries = std::slice::from_ref(&subject.entry);
    let mut targets = subject.branches();
    rng.shuffle(&mut targets);
    let mut checked = Ok(());
    for target in targets.iter().take(count) {
        let entry = subject.entry.until([(Mark::Expression, target.span())]);
        let arrives = |witness: &Witness, bounds: &Bounds| {
            let run = entry.run(&witness.args, witness.oracle().padded(), bounds);
            matches!(run.outcome, Outcome::Reached(_))
        };
        let uncut = subject.bounds().uncut();
        let mut in_vain = Vec::new();
        for (direction, bounds) in searches.iter().cloned() {
            let options = Options::default().with_bounds(bounds.clone()).with_take(rng.u64(1..3));
            let options = if rng.u8(..4) == 0 { options.composing() } else { options };
            let report =
                reach(entries, target, direction, &options).unwrap_or_else(|it| panic!("{it}"));
            // Within these bounds, a search that found nothing says that there is nothing.
            let searched = match (&report.verdict, report.summary.stopped_by) {
                (Verdict::Found(found), _) => {
                    assert!(found.iter().all(|it| arrives(&it.witness, &uncut)));
                    assert!(found.len() == 1 || found[0].witness != found[1].witness);
                    inputs.push(found[0].witness.clone());
                    continue;
                }
                (Verdict::Proved, _) => {
                    subject.proofs.update(|it| it + 1);
                    uncut.clone()
                }
                (_, Some(Stop::Budget | Stop::Depth)) => bounds,
                (_, Some(Stop::Time)) => return Err(Stop::Time),
                (_, stop) => {
                    checked = checked.and(stop.map_or(Ok(()), Err));
                    continue;
                }
            };
            in_vain.push((direction, searched, report.summary));
        }
        for (direction, searched, summary) in in_vain {
            let missed = inputs.iter().find(|it| arrives(it, &searched.clone().with_steps(STEPS)));
            let place = entry.locate(target.span());
            assert_eq!(missed, None, "{direction:?} misses {place:?}: {summary:?}");
        }
    }
    checked
}

/// Those of the subject, and again with other integers to read.
fn small_inputs(subject: &Subject) -> Result<Vec<Witness>, Stop> {
    let (mut inputs, mut rng) = (subject.inputs()?.to_vec(), subject.rng.clone());
    for index in 0..inputs.len().min(1) * 30 {
        let mut witness = inputs[index].clone();
        witness.input = (0..6).map(|_| Int::nth_smallest(rng.u32(..9))).collect();
        inputs.push(witness);
    }
    Ok(inputs)
}
