//! Forkwise's own speed, part by part, to compare one commit with another.
//!
//! `cargo bench --bench machine`

use std::sync::Arc;

use criterion::Criterion;
use forkwise::analyses::{Options, count_paths, diff, solve};
use forkwise::strategies::{BreadthFirst, Deepening, DepthFirst, Random, Strategy, TimeSplit};
use forkwise::{Bounds, Oracle, Program, Source};
use forkwise_patterns::Patterns;

const LISTS: &str = include_str!("../examples/patterns/lists.pat");
const QUINE: &str = include_str!("../examples/patterns/quine.pat");
const REFERENCE: &str = include_str!("../examples/patterns/lambda/reference.pat");
const DYNAMIC_SCOPE: &str = include_str!("../examples/patterns/lambda/dynamic_scope.pat");

fn parse(text: &str) -> Program {
    Program::parse::<Patterns>(&[Source::new("bench.pat", text)]).expect("the examples parse")
}

fn meanings(criterion: &mut Criterion) {
    let entry = parse(LISTS).query("reverse [1..200] == [1..200]").expect("it parses");
    let run = || entry.run(&[], Oracle::default(), &Bounds::default());
    criterion.bench_function("concrete", |bencher| bencher.iter(run));
    criterion.bench_function("stage", |bencher| bencher.iter(|| entry.stage()));
    criterion.bench_function("machine", |bencher| {
        bencher.iter(|| count_paths(&entry, &Options::default()))
    });
}

fn strategies(criterion: &mut Criterion) {
    let run = parse(REFERENCE).function("run").expect("it is defined");
    let strategies: [(_, Arc<dyn Strategy>); 5] = [
        ("time-split", Arc::new(TimeSplit)),
        ("breadth-first", Arc::new(BreadthFirst)),
        ("depth-first", Arc::new(DepthFirst)),
        ("deepening", Arc::new(Deepening)),
        ("random", Arc::new(Random::new(0))),
    ];
    for (name, strategy) in strategies {
        let options = Options::default()
            .with_bounds(Bounds::default().with_budget(12))
            .with_strategy(strategy);
        criterion.bench_function(&format!("paths/{name}"), |bencher| {
            bencher.iter(|| count_paths(&run, &options))
        });
    }
}

fn synthesis(criterion: &mut Criterion) {
    let quine = parse(QUINE).query("eval q [] == Code q").expect("it parses");
    for take in [1, 100] {
        let options = Options::default().with_take(take);
        criterion.bench_function(&format!("quines/{take}"), |bencher| {
            bencher.iter(|| solve(&quine, &options, drop))
        });
    }
    let [reference, other] =
        [REFERENCE, DYNAMIC_SCOPE].map(|it| parse(it).function("run").expect("it is defined"));
    let references = [reference];
    criterion.bench_function("diff", |bencher| {
        bencher.iter(|| diff(&references, &other, &Options::default()))
    });
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    for group in [meanings, strategies, synthesis] {
        group(&mut criterion);
    }
    criterion.final_summary();
}
