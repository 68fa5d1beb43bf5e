//! Runs properties on the programs of consecutive seeds.

use std::collections::HashSet;
use std::fs::File;
use std::io::Write;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;

use fastrand::Rng;
use forkwise_core::Stop;

use crate::subject::Subject;

/// A property panics where it is false. It gives `Err` where a limit kept it from looking at all
/// of a program.
pub(crate) type Checked = Result<(), Stop>;

/// Its name, and how far apart the seeds are that it is checked on.
pub(crate) type Property = (&'static str, fn(&Subject) -> Checked, u64);

pub(crate) trait Generator {
    /// One for each seed, which is the same whatever the others are.
    fn subjects(&self, seeds: Range<u64>) -> Vec<Subject>;
}

impl<F: Fn(Rng) -> Subject> Generator for F {
    fn subjects(&self, seeds: Range<u64>) -> Vec<Subject> {
        seeds.map(|seed| self(Rng::with_seed(seed))).collect()
    }
}

/// How many programs are generated at once.
const BATCH: u64 = 20;

/// A run goes on after a failure, to report the shortest of a few.
const MOST_FAILURES: usize = 10;

const MOST_SHRINKS: usize = 200;

fn setting<T: std::str::FromStr>(name: &str) -> Option<T> {
    std::env::var(name).ok().map(|text| text.parse().unwrap_or_else(|_| panic!("{name}={text}")))
}

/// `count` seeds from 0, unless the environment asks for others.
pub(crate) fn seeds(count: u64) -> Range<u64> {
    let first = setting("FORKWISE_SEED").unwrap_or(0);
    first..first + setting("FORKWISE_PROGRAMS").unwrap_or(count)
}

/// Each seed with its subject, or with why that does not load.
pub(crate) fn generate(
    generator: &impl Generator,
    seeds: Range<u64>,
) -> impl Iterator<Item = (u64, Result<Subject, String>)> {
    seeds.clone().step_by(BATCH as usize).flat_map(move |first| {
        let batch = first..seeds.end.min(first + BATCH);
        let alone = |seed| caught(|| generator.subjects(seed..seed + 1).remove(0));
        let subjects: Vec<_> = match caught(|| generator.subjects(batch.clone())) {
            Ok(subjects) => subjects.into_iter().map(Ok).collect(),
            Err(why) => {
                let subjects: Vec<_> = batch.clone().map(alone).collect();
                assert!(subjects.iter().any(Result::is_err), "{batch:?} load only apart: {why}");
                subjects
            }
        };
        batch.zip(subjects)
    })
}

fn caught<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
        let why = panic.downcast_ref::<String>().map(String::as_str);
        why.or(panic.downcast_ref::<&str>().copied()).unwrap_or_default().to_owned()
    })
}

fn check(property: fn(&Subject) -> Checked, subject: &Subject) -> Result<Checked, String> {
    match caught(|| property(subject))? {
        Err(Stop::Memory) => Err("out of memory".into()),
        checked => Ok(checked),
    }
}

pub(crate) fn for_all(count: u64, generator: impl Generator, property: fn(&Subject) -> Checked) {
    for_all_of(count, generator, &[("the property", property, 1)]);
}

#[derive(Clone, Default)]
struct Tally {
    programs: u64,
    in_part: u64,
    proofs: u64,
}

/// Each program is loaded once, for all of `properties`. One that is generated again is passed over.
pub(crate) fn for_all_of(count: u64, generator: impl Generator, properties: &[Property]) {
    let test = std::thread::current().name().unwrap_or_default().to_owned();
    let only: Option<String> = setting("FORKWISE_PROPERTY");
    let open = |path: PathBuf| File::options().create(true).append(true).open(path).unwrap();
    let mut log = setting("FORKWISE_LOG").map(open);
    let mut tallies = vec![Tally::default(); properties.len()];
    let (mut failures, mut refused, mut seen) = (Vec::new(), Vec::new(), HashSet::new());
    for (seed, subject) in generate(&generator, seeds(count)) {
        let Ok(subject) = subject.map_err(|why| refused.push((seed, why))) else { continue };
        let fingerprint = subject.fingerprint();
        if !seen.insert(fingerprint) {
            continue;
        }
        let (mut failure, mut lines) = (None, String::new());
        for ((name, property, period), tally) in properties.iter().zip(&mut tallies) {
            if !only.as_ref().map_or(seed.is_multiple_of(*period), |it| it == name) {
                continue;
            }
            let (checked, proofs) = (check(*property, &subject), subject.proofs.take());
            let ending = match &checked {
                Ok(Ok(())) => "whole".to_owned(),
                Ok(Err(stop)) => format!("{stop:?}"),
                Err(_) => "fails".to_owned(),
            };
            lines += &format!("{test}\t{seed}\t{fingerprint:x}\t{name}\t{ending}\t{proofs}\n");
            match checked {
                Ok(checked) => {
                    tally.programs += 1;
                    tally.in_part += u64::from(checked.is_err());
                    tally.proofs += proofs;
                }
                Err(why) => failure = failure.or(Some((*name, *property, why))),
            }
        }
        if let Some(log) = &mut log {
            log.write_all(lines.as_bytes()).unwrap();
        }
        failures.extend(failure.map(|failure| (seed, subject, failure)));
        if failures.len() == MOST_FAILURES {
            break;
        }
    }
    for ((name, ..), Tally { programs, in_part, proofs }) in properties.iter().zip(&tallies) {
        println!("{test}, {name}: {programs} programs, {in_part} only in part, {proofs} proofs");
    }
    let seeds: Vec<_> = failures.iter().map(|(seed, _, (name, ..))| (*seed, *name)).collect();
    let shortest = failures.into_iter().min_by_key(|failure| failure.1.text().len());
    if let Some((seed, subject, (_, property, why))) = shortest {
        let (subject, why) = shrink(subject, why, property);
        panic!(
            "{seeds:?} fail. The shortest is FORKWISE_SEED={seed} FORKWISE_PROGRAMS=1:\n\
             {subject}\n{why}"
        );
    }
    if let Some((seed, why)) = refused.iter().min_by_key(|it| it.1.len()) {
        let seeds: Vec<_> = refused.iter().map(|it| it.0).collect();
        panic!("{seeds:?} do not load. The shortest is FORKWISE_SEED={seed}:\n{why}");
    }
    let is_enough = |it: &Tally| it.programs < 30 || 2 * it.in_part < it.programs;
    assert!(tallies.iter().all(is_enough), "too few were checked in whole");
}

/// A subject on which `property` fails, and of which no smaller one does.
fn shrink(
    mut subject: Subject,
    mut why: String,
    property: fn(&Subject) -> Checked,
) -> (Subject, String) {
    let mut tries = 0..MOST_SHRINKS;
    loop {
        let failing = |(it, _)| check(property, &it).err().map(|why| (it, why));
        let Some(smaller) = subject.smaller().zip(&mut tries).find_map(failing) else {
            return (subject, why);
        };
        (subject, why) = smaller;
    }
}
