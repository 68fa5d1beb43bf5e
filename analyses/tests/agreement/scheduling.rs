//! What a search finds does not depend on its order, its slices or the garbage collector.

use std::collections::VecDeque;

use fastrand::Rng;
use forkwise_core::Stop;
use forkwise_core::internal::machine::{Event, Keep, Machine, Task};
use forkwise_strategies::internal::Visitor;
use forkwise_strategies::{BreadthFirst, Deepening, Random, Search, Step, Strategy, TimeSplit};

use crate::runner::Checked;
use crate::subject::{Found, Subject};

pub(crate) fn same_paths(subject: &Subject) -> Checked {
    in_any_order(subject, Keep::Everything)
}

pub(crate) fn same_answers(subject: &Subject) -> Checked {
    in_any_order(subject, Keep::True)
}

fn in_any_order(subject: &Subject, keep: Keep) -> Checked {
    let (task, mut rng) = (subject.task(keep), subject.rng.clone());
    let expected = Found::all(&task)?;
    let lines = describe(&expected);
    // `solve` may run two sides out of order, so a path that it cuts may lack some of its choices.
    let is_cut = |line: &str| keep == Keep::True && !line.contains("Returns");
    assert!(
        lines.windows(2).all(|pair| pair[0] != pair[1] || is_cut(&pair[0])),
        "a path comes twice: {lines:#?}"
    );

    let compare = |name: &str, found: Found| {
        assert_eq!(describe(&found), lines, "{name}, against depth-first");
        assert_eq!(found.left_out.is_some(), expected.left_out.is_some(), "{name}");
    };
    let strategies: [(_, &dyn Strategy); 5] = [
        ("time-split", &TimeSplit),
        ("breadth-first", &BreadthFirst),
        ("deepening", &Deepening),
        ("a full frontier", &Cramped(rng.usize(..2000))),
        ("random", &Random::new(rng.u64(..))),
    ];
    for (name, strategy) in strategies {
        compare(name, Found::by(&task, strategy)?);
    }
    compare("shuffled threads", shuffled(&task, &mut rng, false)?);
    compare("shuffled threads and collections", shuffled(&task, &mut rng, true)?);
    Ok(())
}

/// Breadth-first, with so many bytes for its threads.
struct Cramped(usize);

impl Strategy for Cramped {
    fn explore(&self, search: &mut Search<'_, '_>) -> Result<(), Stop> {
        search.deepen_above(self.0);
        let mut queue = VecDeque::from([search.suspend()]);
        while let Some(thread) = queue.pop_front() {
            search.resume(thread);
            match search.run(64)? {
                Step::Fork(others) => queue.extend([search.suspend(), others]),
                Step::Paused => queue.push_back(search.suspend()),
                Step::Ended => {}
            }
        }
        Ok(())
    }
}

fn describe(found: &Found) -> Vec<String> {
    let pairs = found.paths.iter().zip(&found.examples);
    let mut lines: Vec<_> =
        pairs.map(|(path, it)| format!("{:?} {it:?}", path.general())).collect();
    lines.sort();
    lines
}

/// Runs threads in slices of a step or two, and switches between them at random.
fn shuffled(task: &Task, rng: &mut Rng, collects: bool) -> Result<Found, Stop> {
    let (mut machine, mut found, mut waiting) = (Machine::new(task), Found::default(), Vec::new());
    loop {
        match machine.run(rng.u64(..3))? {
            Event::Fork(others) => waiting.push(others),
            Event::Path => drop(found.path(&mut machine)?),
            _ => {}
        }
        if collects {
            machine.collect_garbage();
        }
        if machine.is_running() && rng.u8(..3) == 0 {
            waiting.push(machine.suspend());
        }
        if !machine.is_running() {
            let Some(index) = rng.choice(0..waiting.len()) else {
                return found.finish(&machine, machine.left_out());
            };
            machine.resume(waiting.swap_remove(index));
        }
    }
}

#[test]
fn a_collection_keeps_the_unknown_that_a_path_is_stuck_on() {
    let mut found = crate::runner::generate(&crate::pattern_programs::function, 53_871..53_872);
    assert!(same_paths(&found.next().unwrap().1.unwrap()).is_ok());
}
