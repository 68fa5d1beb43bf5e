//! `--compose` beside the plain search, on the same paths.

use forkwise::analyses::{Options, count_paths};
use forkwise::{Bounds, Program, Source};
use forkwise_scala::Scala;

use crate::measure::{Outcome, load, millis, race, seconds};

/// `tier` works for some hundreds of calls before it looks at its argument.
const TARIFFS: &str = "object Tariffs {
  def limit(n: Int): Int = if (n == 0) 0 else limit(n - 1) + 3
  def tier(use: Boolean): Int = if (limit(300) > 0 && use) 2 else 1
  def bill(uses: List[Boolean]): Int = uses match {
    case Nil         => 0
    case use :: rest => tier(use) + bill(rest)
  }
}";

pub(crate) fn report() -> Outcome<()> {
    let (interpreter, sets) = (
        load::<Scala>("benches/scala/Interpreter.scala")?,
        load::<Scala>("benches/class/submissions/right_plain.scala")?,
    );
    let tariffs = Program::parse::<Scala>(&[Source::new("Tariffs.scala", TARIFFS)])?;
    let bounds = |budget: u64| Bounds::default().with_budget(budget);
    let cases = [
        ("An interpreter, budget 11", interpreter.function("run")?, bounds(11)),
        ("Counting a tree, budget 20", sets.function("count")?, bounds(20)),
        ("Adding to a search tree, budget 11", sets.function("add")?, bounds(11)),
        (
            "A helper with 300 calls and two paths",
            tariffs.function("bill")?,
            bounds(28).with_cost("limit", 0),
        ),
    ];
    println!("| Search | Paths | Summaries reused | Plain | `--compose` | Ratio |");
    println!("|---|---|---|---|---|---|");
    for (name, function, bounds) in cases {
        let plain = Options::default().with_bounds(bounds);
        let (composing, count) = (plain.clone().composing(), |it| Ok(count_paths(&function, it)?));
        let (all, composed) = (count(&plain)?, count(&composing)?);
        if all.results != composed.results {
            return Err(format!("the paths differ: {name}").into());
        }
        let [base, time] =
            race(3, [&mut || seconds(|| count(&plain)), &mut || seconds(|| count(&composing))])?;
        let (paths, reused, ratio) = (all.results, composed.summaries_reused, base / time);
        println!(
            "| {name} | {paths} | {reused} | {} | {} | {ratio:.2}× |",
            millis(base),
            millis(time)
        );
    }
    Ok(())
}
