//! Properties of generated programs. `docs/testing.md` says how to run them for longer.

mod backward;
mod compilers;
mod composing;
mod dialect;
mod edges;
mod forms;
mod grammar;
mod mutants;
mod odefa_programs;
mod pattern_programs;
mod reaching;
mod runner;
mod scheduling;
mod sharing;
mod solving;
mod subject;
mod sweep;
#[path = "../typed/mod.rs"]
mod typed;
mod typed_programs;
mod verdicts;

use forkwise_analyses::check_laws;

use crate::runner::{Checked, for_all};
use crate::subject::Subject;

/// The meanings agree, and each small input lies on exactly one path.
fn laws(subject: &Subject) -> Checked {
    let report = check_laws(&subject.entry, &subject.options().with_take(40));
    report.unwrap_or_else(|error| panic!("{error}")).stopped_by.map_or(Ok(()), Err)
}

macro_rules! properties {
    ($($name:ident: $property:path, $generate:ident, $count:expr;)*) => {
        mod patterns {
            $(#[test]
            fn $name() {
                use super::*;
                for_all($count, pattern_programs::$generate, $property);
            })*
        }

        mod typed_language {
            $(#[test]
            fn $name() {
                use super::*;
                for_all($count, typed_programs::$generate, $property);
            })*
        }
    };
}

properties! {
    keep_the_laws: laws, function, 150;
    solve_as_plain_enumeration_does: solving::answers_are_exact, query, 600;
    have_the_same_paths_in_any_order: scheduling::same_paths, function, 100;
    have_the_same_answers_in_any_order: scheduling::same_answers, query, 100;
    have_the_same_paths_on_any_workers: sharing::same_paths, function, 60;
    have_the_same_answers_on_any_workers: sharing::same_answers, query, 60;
    get_the_same_verdicts_on_any_workers: sharing::same_verdicts, function, 30;
    have_the_same_paths_by_composition: composing::same_paths, function, 300;
    get_true_verdicts_from_check: verdicts::checks, function, 150;
    get_true_verdicts_from_reach: reaching::verdicts, function, 60;
    get_true_verdicts_from_diff: verdicts::diffs, function, 150;
    are_searched_backward: backward::reaches, function, 100;
    run_backward_as_forward: backward::evaluates, function, 100;
    have_mutants_that_are_judged_rightly: mutants::are_judged_rightly, function, 60;
}

mod odefa {
    use super::*;

    #[test]
    fn keep_the_laws() {
        for_all(40, odefa_programs::function, laws);
    }

    #[test]
    fn get_true_verdicts_from_reach() {
        for_all(60, odefa_programs::function, reaching::verdicts);
    }

    #[test]
    fn are_searched_backward() {
        for_all(40, odefa_programs::function, backward::reaches);
    }

    #[test]
    fn run_backward_as_forward() {
        for_all(60, odefa_programs::function, backward::evaluates);
    }
}
