//! A search that composes summaries has the paths of one that runs every call.

use forkwise_core::internal::Path;
use forkwise_core::internal::machine::{Keep, Machine, Task};
use forkwise_core::{Example, Outcome};
use forkwise_strategies::internal::Composer;
use forkwise_strategies::{Deepening, DepthFirst, Strategy, TimeSplit};

use crate::runner::Checked;
use crate::subject::{Found, Subject};

pub(crate) fn same_paths(subject: &Subject) -> Checked {
    let mut rng = subject.rng.clone();
    let keep = if rng.bool() { Keep::Everything } else { Keep::Results };
    let strategies: [&dyn Strategy; 3] = [&DepthFirst, &TimeSplit, &Deepening];
    // A low limit on steps falls in the middle of some summaries.
    let bounds = subject.bounds().with_steps(if rng.u8(..4) == 0 { rng.u64(2..6) } else { 100 });
    let task = Task::new(&[(&subject.entry, keep)], &bounds).unwrap();
    let plain = Found::all(&task)?;
    let task = task.composing();
    let composer = Composer::new(&task);
    let machine = Machine::new(&task).with_summariser(&composer);
    let composed = Found::on(machine, strategies[rng.usize(..3)])?;

    // Where stuck paths are dropped, a summary may show that one which is cut could only get stuck.
    let matters = |(_, it): &(&Path, &Example)| {
        keep == Keep::Everything || !matches!(it.outcomes[0], Outcome::Exhausted(_))
    };
    let [plain, composed] = [&plain, &composed]
        .map(|found| found.paths.iter().zip(&found.examples).filter(matters).collect::<Vec<_>>());
    assert_eq!(composed.len(), plain.len(), "composed paths, against plain ones");
    let mut machine = Machine::new(&task);
    for (these, those) in [(&plain, &composed), (&composed, &plain)] {
        for (_, example) in these {
            let mut outcomes = Vec::new();
            for (path, _) in those {
                let narrowed = (*path).clone().with_args(&example.args);
                let narrowed =
                    narrowed.and_then(|it| it.with_oracle(&example.input, &example.choices));
                if let Some(path) = narrowed {
                    outcomes.extend(machine.example(&path)?.map(|it| it.outcomes));
                }
            }
            assert_eq!(outcomes, std::slice::from_ref(&example.outcomes), "on {example:?}");
        }
    }
    Ok(())
}
