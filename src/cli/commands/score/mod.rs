//! `score`.

mod lcov;
mod page;
mod report;

use forkwise_analyses::{self as analyses, Score};
use forkwise_core::{Diagnostic, Test};

use self::report::Report;
use super::functions::{named, own_code};
use crate::cli::args;
use crate::cli::files::suite::TestFile;
use crate::cli::report::{counted, failure};
use crate::cli::search::Searches;
use crate::cli::session::Session;
use crate::cli::status::{Done, Status, Totals};

/// What bounds the search for each mutant that survives.
pub(super) const WORK_PER_MUTANT: u64 = 100_000;

pub(super) fn score(session: &Session, args: &args::Score) -> Done {
    let file = TestFile::read(session.folder, &args.suite)?;
    let program = session.load(&args.file, &args.search.loading)?;
    let tests = match &file {
        TestFile::Suite(suite) => suite.must_suit(&args.suite, &program).map(|()| &suite.tests)?,
        TestFile::Calls(_, tests, _) => tests,
    };
    let functions = match &args.names[..] {
        [] => program.functions().iter().map(|function| program.entry_at(function)).collect(),
        names => named(&program, names)?,
    };
    let Some(first) = functions.first() else {
        let error = Diagnostic::new(format!("{} has no function", args.file.display()));
        return Err(error.with_help("give the tests first, and then the program that they call"));
    };
    let target = args.lcov.as_ref().map(|it| lcov::target(session.folder, it)).transpose()?;
    let entries = Vec::from_iter(&functions);
    let mut searches =
        Searches::by_work(session, &args.search, &entries, WORK_PER_MUTANT)?.numbering(1);
    let options = searches.begin(first, None);
    session.console.begin(|| "scoring".to_owned());
    let counts = own_code(session, &program, &args.search.loading);
    let measure = if args.no_mutants { analyses::coverage } else { analyses::score };
    let score = measure(&functions, counts, tests, &options).map_err(failure)?;
    warn(session, &file, tests, &score)?;
    searches.dumped()?;
    match target {
        Some(target) if session.interrupted() => session.console.say(&target.unwritten()),
        Some(target) => target.write(&lcov::text(first, &score))?,
        None => {}
    }
    let (usable, has_mutants) = (tests.len() - score.unusable.len(), !args.no_mutants);
    let report = Report { entry: first, score: &score, tests: usable, has_mutants };
    session.record(|| report.json(), || report.text());
    session.draw(|it| {
        it.note(report.figures().join("\n"));
        page::draw(it, first, tests, &score);
    });
    session.add(Totals::of(&score.summary, 1));
    let is_undecided = report.count("undecided") > 0;
    if let stop @ Some(_) = score.summary.stopped_by.filter(|_| is_undecided) {
        session.remark(&format!("for those that are undecided, {}", session.ending(stop)));
    }
    Ok(if is_undecided && args.search.prove { Status::Undecided } else { Status::Fine })
}

/// Tells of the tests that count for nothing or do not hold. It fails if none counts.
fn warn(
    session: &Session,
    file: &TestFile,
    tests: &[Test],
    score: &Score,
) -> Result<(), Diagnostic> {
    for (number, (index, why)) in score.unusable.iter().enumerate() {
        let message = format!("`{}` is not counted: {}", tests[*index].call, why.message());
        let mut warning = match file {
            TestFile::Calls(source, _, lines) => {
                Diagnostic::at(lines[*index], message).within([source])
            }
            TestFile::Suite(_) => Diagnostic::new(message),
        };
        warning = why.help().into_iter().fold(warning, Diagnostic::with_help);
        if score.unusable.len() == tests.len() {
            return Err(warning);
        } else if number == 10 {
            let rest = counted((score.unusable.len() - number) as u64, "more test");
            session.console.warning(&Diagnostic::new(format!("nor are {rest}")));
            break;
        }
        session.console.warning(&warning);
    }
    if let Some(&first) = score.failing.first() {
        let (count, call) = (counted(score.failing.len() as u64, "test"), &tests[first].call);
        let warning =
            Diagnostic::new(format!("the program itself fails {count}, such as `{call}`"));
        session.console.warning(
            &warning.with_help("`replay` lists them; a mutant is compared with the program"),
        );
    }
    Ok(())
}
