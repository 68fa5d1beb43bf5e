//! `suite`.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use forkwise_analyses::{self as analyses, Fate, Options};
use forkwise_core::{Diagnostic, Entry, Program, Stop, Test};
use forkwise_strategies::TimeSplit;

use super::functions::{chosen, own_code, partly};
use super::score::WORK_PER_MUTANT;
use crate::cli::args::Suite;
use crate::cli::files::read;
use crate::cli::files::suite::{SuiteFile, TestFile};
use crate::cli::files::write::Target;
use crate::cli::report::{counted, failure};
use crate::cli::search::Searches;
use crate::cli::session::Session;
use crate::cli::status::{Done, Status, Totals};

/// What bounds each search when the flags do not.
const PATHS: u64 = 100;
const WORK: u64 = 200_000;

/// How source that this command wrote is known.
const REMARK: &str = "Written by the `suite` command, which may replace this file.";

pub(super) fn suite(session: &Session, args: &Suite) -> Done {
    let load = |path: &Path| session.load(path, &args.search.loading);
    let program = load(&args.file)?;
    let others = args.also.iter().map(|path| load(path)).collect::<Result<Vec<_>, _>>()?;
    let functions = partly(&args.partial, chosen(&program, &args.file, &args.names)?)?;
    if let Some(framework) = &args.emit {
        must_emit(&program, framework)?;
    }
    let target = Target::new(session.folder, &args.output)?;
    must_be_replaceable(session, args)?;

    let limits = &args.search.limits;
    let is_bounded = limits.budget.or(limits.depth).or(limits.work).is_some()
        || args.cover && limits.timeout.is_some();
    let (work, take) =
        if is_bounded { (u64::MAX, args.take) } else { (WORK, args.take.or(Some(PATHS))) };
    let mut searches = Searches::by_work(session, &args.search, &Vec::from_iter(&functions), work)?;
    let (mut tests, status) = match args.cover {
        true => (covering(session, args, &functions, &searches)?, Status::Fine),
        false => for_each_path(session, args, &functions, &others, &mut searches, take)?,
    };

    let mut options = searches.beyond_budget(limits.work.unwrap_or(WORK_PER_MUTANT));
    // The search for a mutant starts with the shortest paths anyway, and goes on as that of `score`.
    if args.search.strategy == Suite::STRATEGY {
        options = options.with_strategy(Arc::new(TimeSplit));
    }
    if args.kill_mutants {
        kill_mutants(session, args, &functions, &mut tests, &options)?;
    }
    if args.minimize {
        session.console.begin(|| "minimizing".to_owned());
        let kept = analyses::minimize(&functions, &others, &tests, &options).map_err(failure)?;
        session.add(Totals::of(&kept.summary, 0));
        let all = counted(tests.len() as u64, "test");
        session.remark(&format!("kept {} of {all}", kept.tests.len()));
        tests = kept.tests;
    }
    searches.dumped()?;
    if session.interrupted() {
        session.add_stop(Stop::Interrupt);
        session.console.say(&target.unwritten());
        return Ok(Status::Interrupted);
    }
    let count = tests.len() as u64;
    let stem = args.output.file_stem().unwrap_or_default().to_string_lossy();
    let text = match &args.emit {
        Some(framework) => program.emit(framework, &stem, REMARK, &tests),
        None => SuiteFile::of(&program, tests).to_text(),
    };
    target.write(&text)?;
    session.add_results(count);
    session.remark(&format!("wrote {} to {}", counted(count, "test"), args.output.display()));
    Ok(status)
}

fn for_each_path(
    session: &Session,
    args: &Suite,
    functions: &[Entry],
    others: &[Program],
    searches: &mut Searches,
    take: Option<u64>,
) -> Result<(Vec<Test>, Status), Diagnostic> {
    let (mut tests, mut status) = (Vec::new(), Status::Fine);
    for function in functions {
        let versions = others.iter().filter_map(|it| it.function(&function.title()).ok());
        let versions = partly(&args.partial, versions)?;
        let per_path = usize::try_from(args.per_path).unwrap_or(usize::MAX);
        match analyses::tests(function, &versions, per_path, &searches.begin(function, take)) {
            Ok(made) => {
                searches.end(&made.summary, 0)?;
                warn_of_unwritable(session, &made.unwritable);
                let count = counted(made.tests.len() as u64, "test");
                let end = session.ending(made.summary.stopped_by);
                session.remark(&format!("{}: {count}; {end}", function.title()));
                tests.extend(made.tests);
            }
            // Among all the functions of a file, one that can have no tests is no mistake.
            Err(error) if args.names.is_empty() && functions.len() > 1 => {
                status =
                    if let analyses::Error::Input(_) = error { status } else { Status::BadInput };
                session.console.warning(&failure(error));
                session.add_stop(Stop::Unsupported);
            }
            Err(error) => return Err(failure(error)),
        }
    }
    Ok((tests, status))
}

fn covering(
    session: &Session,
    args: &Suite,
    functions: &[Entry],
    searches: &Searches,
) -> Result<Vec<Test>, Diagnostic> {
    session.console.begin(|| "covering".to_owned());
    let ((options, bounds), program) = (searches.shared(), functions[0].program());
    let counts = own_code(session, program, &args.search.loading);
    let made = analyses::cover(functions, counts, &options.with_bounds(bounds)).map_err(failure)?;
    searches.end(&made.summary, 0)?;
    warn_of_unwritable(session, &made.unwritable);
    session.remark(&match made.summary.stopped_by {
        None => "no call of these functions covers more".to_owned(),
        stop => session.ending(stop),
    });
    Ok(made.tests)
}

fn kill_mutants(
    session: &Session,
    args: &Suite,
    functions: &[Entry],
    tests: &mut Vec<Test>,
    options: &Options,
) -> Result<(), Diagnostic> {
    session.console.begin(|| "killing mutants".to_owned());
    let counts = own_code(session, functions[0].program(), &args.search.loading);
    let score = analyses::score(functions, counts, tests, options).map_err(failure)?;
    session.add(Totals::of(&score.summary, 0));
    let (before, mut seen) = (tests.len(), HashSet::new());
    for (mutant, fate) in &score.mutants {
        if let Fate::Missed(test, _) = fate
            && seen.insert((&test.call, &test.input, &test.probed))
        {
            let line = functions[0].locate(mutant.span()).map_or(0, |place| place.line);
            let mut test = Test::clone(test);
            test.condition = vec![format!("the {} in line {line} matters", mutant.kind())];
            tests.push(test);
        }
    }
    let positions: HashMap<_, usize> = functions.iter().map(Entry::title).zip(0..).collect();
    tests.sort_by_cached_key(|test| positions.get(test.function.as_ref()?));
    let undecided = score.mutants.iter().filter(|it| it.1 == Fate::Undecided).count();
    let (added, all) = (
        counted((tests.len() - before) as u64, "test"),
        counted(score.mutants.len() as u64, "mutant"),
    );
    session.remark(&format!("added {added} for {all}, of which {undecided} stay undecided"));
    Ok(())
}

fn warn_of_unwritable(session: &Session, calls: &[String]) {
    if let Some(first) = calls.first() {
        let count = counted(calls.len() as u64, "call");
        let message =
            format!("left out {count} that cannot be written as source, such as `{first}`");
        let help = "read back as source, such a call is refused or gives another outcome";
        session.console.warning(&Diagnostic::new(message).with_help(help));
        session.add_stop(Stop::Unsupported);
    }
}

fn must_emit(program: &Program, framework: &str) -> Result<(), Diagnostic> {
    let (known, language) = (program.frameworks(), program.language());
    if known.contains(&framework) {
        return Ok(());
    }
    let error = Diagnostic::new(format!("`{language}` has no test framework `{framework}`"));
    Err(error.with_help(match known {
        [] => "leave out `--emit`, and run the suite file with `replay`".to_owned(),
        _ => format!("choose one of: {}", known.join(", ")),
    }))
}

/// Fails if the output is a file that this command did not write, or one that it cannot read.
fn must_be_replaceable(session: &Session, args: &Suite) -> Result<(), Diagnostic> {
    let (path, name) = (session.folder.join(&args.output), args.output.to_string_lossy());
    if args.force || !path.metadata().is_ok_and(|it| it.is_file() && it.len() > 0) {
        return Ok(());
    }
    let why = match &args.emit {
        Some(_) => {
            let is_ours =
                |text: &str| text.lines().next().is_some_and(|line| line.contains(REMARK));
            let is_ours = read::source(&path, &name).is_ok_and(|source| is_ours(source.text()));
            (!is_ours).then(|| format!("{name} was not written by `suite --emit`"))
        }
        None => match TestFile::read(session.folder, &args.output) {
            Ok(TestFile::Suite(_)) => None,
            Ok(TestFile::Calls(..)) => Some(format!("{name} is not a suite")),
            Err(error) => Some(error.message().to_owned()),
        },
    };
    let refusal = |why| {
        Diagnostic::new(format!("{why}, so it is not replaced"))
            .with_help("choose another file, or use `--force`")
    };
    why.map(refusal).map_or(Ok(()), Err)
}
