//! Files of many definitions. Work is counted as the times that the interpreter is started.

use std::cell::Cell;
use std::time::Duration;

use forkwise_analyses::{Fate, Options, Verdict, check, diff, score, to_check};
use forkwise_core::{
    Bounds, Diagnostic, Effects, Entry, Eval, Function, Language, Notation, Program, Query, Source,
    Stop, Watch,
};
use forkwise_patterns::Patterns;

use crate::within;

thread_local! {
    static STARTS: Cell<u64> = const { Cell::new(0) };
}

struct Counted<L>(L);

impl<L: Language> Language for Counted<L> {
    const NAME: &'static str = L::NAME;
    const EXTENSIONS: &'static [&'static str] = L::EXTENSIONS;
    type Expr = L::Expr;

    fn parse(files: &[Source]) -> Result<Self, Diagnostic> {
        L::parse(files).map(Counted)
    }

    fn parse_query(&self, source: &Source) -> Result<Query<L::Expr>, Diagnostic> {
        self.0.parse_query(source)
    }

    fn functions(&self) -> Vec<Function> {
        self.0.functions()
    }

    fn eval<'p, E: Effects<'p>>(
        &'p self,
        fx: &mut E,
        query: &'p Query<L::Expr>,
        unknowns: &[E::Value],
    ) -> Eval<'p, E> {
        STARTS.set(STARTS.get() + 1);
        self.0.eval(fx, query, unknowns)
    }

    fn call<'p, E: Effects<'p>>(
        &'p self,
        fx: &mut E,
        function: &Function,
        args: &[E::Value],
    ) -> Eval<'p, E> {
        STARTS.set(STARTS.get() + 1);
        self.0.call(fx, function, args)
    }

    fn notation(&self) -> Notation {
        self.0.notation()
    }
}

fn functions(count: u64) -> Vec<Entry> {
    let text: String = (0..count).map(|n| format!("def f{n} x = x + {}\n", n + 1)).collect();
    to_check(&Program::parse::<Counted<Patterns>>(&[Source::new("many.pat", text)]).unwrap())
}

fn starts(work: impl FnOnce()) -> u64 {
    STARTS.set(0);
    work();
    STARTS.get()
}

/// Four times the functions must take four times the starts.
fn is_linear(work: impl Fn(&[Entry])) {
    let [few, many] = [5, 20].map(functions).map(|functions| starts(|| work(&functions)));
    assert!(few > 0 && many == 4 * few, "{few}, then {many}");
}

#[test]
fn a_verdict_takes_no_more_work_for_the_functions_beside_its_own() {
    is_linear(|functions| {
        for function in functions {
            let checked = check(function, &Options::default()).unwrap().verdict;
            let compared = diff(std::slice::from_ref(function), function, &Options::default())
                .unwrap()
                .verdict;
            assert!(matches!((checked, compared), (Verdict::Proved, Verdict::Proved)));
        }
    });
}

#[test]
fn a_survivor_is_not_given_the_tests_that_were_made_for_other_functions() {
    is_linear(|functions| {
        let mutants = score(functions, |_| true, &[], &Options::default()).unwrap().mutants;
        assert_eq!(mutants.len(), 3 * functions.len());
        assert!(mutants.iter().all(|(_, fate)| matches!(fate, Fate::Missed(..))));
    });
}

#[test]
fn nothing_is_staged_once_the_time_is_over() {
    let function = &functions(1)[0];
    let late = within(Bounds::default().with_watch(Watch::default().with_timeout(Duration::ZERO)));
    let work = || {
        let compared = diff(std::slice::from_ref(function), function, &late).unwrap();
        for summary in [check(function, &late).unwrap().summary, compared.summary] {
            assert_eq!(summary.stopped_by, Some(Stop::Time));
        }
    };
    assert_eq!(starts(work), 0);
}
