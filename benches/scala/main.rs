//! Loading Scala, and searching an interpreter that is written in it.
//!
//! `cargo bench --bench scala`

use std::fs;
use std::path::Path;

use criterion::Criterion;
use forkwise::analyses::{Options, count_paths, diff};
use forkwise::{Bounds, Entry, Program, Source};
use forkwise_scala::Scala;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/scala");

fn load(path: &Path) -> Entry {
    let text = fs::read_to_string(path).expect("the file is there");
    let program = Program::parse::<Scala>(&[Source::new(path.to_string_lossy(), text)]);
    program.and_then(|program| program.function("run")).expect("it defines `run`")
}

fn main() {
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    let path = Path::new(FOLDER).join("Reference.scala");
    criterion.bench_function("load", |bencher| bencher.iter(|| load(&path)));

    let references = [load(&path)];
    let options = Options::default().with_bounds(Bounds::default().with_budget(12));
    criterion
        .bench_function("paths", |bencher| bencher.iter(|| count_paths(&references[0], &options)));

    let faults = fs::read_dir(Path::new(FOLDER).join("faults")).expect("the folder is there");
    let mut faults: Vec<_> = faults.flatten().map(|file| file.path()).collect();
    faults.sort();
    for fault in faults {
        let (name, other) = (fault.file_stem().unwrap_or_default().display(), load(&fault));
        criterion.bench_function(&format!("diff/{name}"), |bencher| {
            bencher.iter(|| diff(&references, &other, &Options::default()))
        });
    }
    criterion.final_summary();
}
