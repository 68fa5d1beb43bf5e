//! `reach` on the rows of *Higher-Order Demand-Driven Symbolic Evaluation*, beside the times that it
//! states. Those were measured by its authors, on another machine.

use std::time::Duration;

use forkwise::analyses::{Direction, Options, Target, Verdict, reach, to_reach_from};
use forkwise::{Bounds, Program, Source, Watch};
use forkwise_odefa::Odefa;

use crate::measure::{Outcome, in_project, millis, race, seconds};

/// What the paper says of a row.
#[derive(Clone, Copy)]
enum Stated {
    Took(f64),
    GaveUpAt(f64),
}

use Stated::{GaveUpAt, Took};

/// Table 1: a program, and the times to its `top` and its `bottom`.
const SCHEME: [(&str, [Stated; 2]); 5] = [
    ("ack", [Took(0.86), Took(63.60)]),
    ("tak", [Took(44.12), GaveUpAt(600.0)]),
    ("cpstak", [Took(11.61), GaveUpAt(600.0)]),
    ("blur", [Took(0.12), GaveUpAt(600.0)]),
    ("facehugger", [Took(0.19), Took(3.65)]),
];

/// Table 2, by the turn that is wanted and the bits that are tested; and last figure 11 itself.
const BACKOTTER: [(u32, u32, Stated); 11] = [
    (1, 1, Took(2.16)),
    (2, 1, Took(33.54)),
    (3, 1, GaveUpAt(600.0)),
    (1, 2, Took(7.74)),
    (2, 2, Took(50.36)),
    (3, 2, GaveUpAt(600.0)),
    (1, 3, Took(218.21)),
    (2, 3, Took(253.28)),
    (3, 3, GaveUpAt(600.0)),
    (1, 4, GaveUpAt(600.0)),
    (7, 6, GaveUpAt(3600.0)),
];

const PATIENCE: Duration = Duration::from_secs(60);

pub(crate) fn tables() -> Outcome<()> {
    let read =
        |name: &str| std::fs::read_to_string(in_project(&format!("benches/odefa/{name}.natodefa")));
    println!("The paper's times are a stated baseline, from another machine.\n");
    println!("| Row | The paper | Both | Ratio | Z3 calls | Forward | Backward |");
    println!("|---|---|---|---|---|---|---|");
    for (side, (target, prime)) in [("top", ""), ("bottom", "'")].into_iter().enumerate() {
        for (name, stated) in SCHEME {
            row(&format!("{name}{prime}"), &read(name)?, target, stated[side])?;
        }
    }
    for (wanted, bits, stated) in BACKOTTER {
        let text = read("backotter")?
            .replace("wanted = 7", &format!("wanted = {wanted}"))
            .replace("bits = 6", &format!("bits = {bits}"));
        row(&format!("backotter, mt = {wanted}, nk = {bits}"), &text, "target", stated)?;
    }
    Ok(())
}

fn row(name: &str, text: &str, target: &str, stated: Stated) -> Outcome<()> {
    // From the text to a replayed input. It gives the questions put to Z3.
    let search = |direction| -> Outcome<u64> {
        let program = Program::parse::<Odefa>(&[Source::new("row.natodefa", text)])?;
        let bounds = Bounds::default().with_watch(Watch::default().with_timeout(PATIENCE));
        let (entries, target) = (to_reach_from(&program), Target::binding(&program, target)?);
        let report = reach(&entries, &target, direction, &Options::default().with_bounds(bounds))?;
        match report.verdict {
            Verdict::Found(_) => Ok(report.summary.solver_calls),
            _ => Err(format!("{name} is not reached in the direction {direction:?}").into()),
        }
    };
    let solver_calls = search(Direction::Both)?;
    let timer = |direction| move || seconds(|| search(direction));
    let [both, forward, backward] = race(
        5,
        [
            &mut timer(Direction::Both),
            &mut timer(Direction::Forward),
            &mut timer(Direction::Backward),
        ],
    )?;
    let (paper, ratio) = match stated {
        Took(time) => (format!("{time:.2} s"), format!("{:.0}×", time / both)),
        GaveUpAt(time) => (format!("not in {time} s"), format!("over {:.0}×", time / both)),
    };
    let [both, forward, backward] = [both, forward, backward].map(millis);
    println!("| {name} | {paper} | {both} | {ratio} | {solver_calls} | {forward} | {backward} |");
    Ok(())
}
