//! What `reach` finds is real, and it calls nothing unreachable that a small input reaches.

use forkwise_analyses::{Direction, Options, Target, Verdict, Witness, reach};
use forkwise_core::internal::machine::Keep;
use forkwise_core::{Bounds, Int, Mark, Outcome, Stop};

use crate::runner::Checked;
use crate::subject::{Found, Subject};

const TARGETS: usize = 3;
const STEPS: u64 = 200;

/// For a search that no budget ends.
const WORK: u64 = 20_000;

pub(crate) fn verdicts(subject: &Subject) -> Checked {
    let (inputs, mut rng) = (small_inputs(subject)?, subject.rng.clone());
    let entries = std::slice::from_ref(&subject.entry);
    let mut targets = Target::branches(subject.entry.program()).unwrap();
    rng.shuffle(&mut targets);
    for target in targets.iter().take(TARGETS) {
        let entry = subject.entry.until([(Mark::Expression, target.span())]);
        let arrives = |witness: &Witness, bounds: &Bounds| {
            let run = entry.run(&witness.args, witness.oracle().padded(), bounds);
            matches!(run.outcome, Outcome::Reached(_))
        };
        let uncut = subject.bounds().uncut();
        let searches = [Direction::Forward, Direction::Backward, Direction::Both]
            .map(|direction| (direction, uncut.clone().with_work(WORK)));
        for (direction, bounds) in searches.into_iter().chain([
            (Direction::Forward, subject.bounds()),
            (Direction::Backward, subject.bounds().with_work(WORK)),
        ]) {
            let options = Options::default().with_bounds(bounds.clone()).with_take(rng.u64(1..3));
            let options = if rng.u8(..4) == 0 { options.composing() } else { options };
            let report =
                reach(entries, target, direction, &options).unwrap_or_else(|it| panic!("{it}"));
            // Within these bounds, a search that found nothing says that there is nothing.
            let searched = match (&report.verdict, report.summary.stopped_by) {
                (Verdict::Found(found), _) => {
                    assert!(found.iter().all(|it| arrives(&it.witness, &uncut)));
                    assert!(found.len() == 1 || found[0].witness != found[1].witness);
                    continue;
                }
                (Verdict::Proved, _) => uncut.clone(),
                (_, Some(Stop::Budget | Stop::Depth)) => bounds,
                (_, Some(Stop::Time)) => return Err(Stop::Time),
                _ => continue,
            };
            let missed = inputs.iter().find(|it| arrives(it, &searched.clone().with_steps(STEPS)));
            let place = entry.locate(target.span());
            assert_eq!(missed, None, "{direction:?} misses {place:?}: {:?}", report.summary);
        }
    }
    Ok(())
}

/// Those of the subject, and again with other integers to read.
fn small_inputs(subject: &Subject) -> Result<Vec<Witness>, Stop> {
    let (task, mut rng) = (subject.task(Keep::Everything), subject.rng.clone());
    let mut inputs = subject.small_inputs(&task, &Found::all(&task)?.examples);
    for index in 0..inputs.len().min(1) * 30 {
        let mut witness = inputs[index].clone();
        witness.input = (0..6).map(|_| Int::nth_smallest(rng.u32(..9))).collect();
        inputs.push(witness);
    }
    Ok(inputs)
}
