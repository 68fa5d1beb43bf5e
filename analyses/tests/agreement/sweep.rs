//! Takes each program through many properties.

use crate::dialect::{HASKELL, SCALA, Start};
use crate::runner::{Property, for_all_of};
use crate::{backward, composing, laws, mutants, reaching, scheduling, sharing, solving, verdicts};

/// Every program gets the first six. The periods of the others have no common factor with 4, which
/// is that of partial arguments.
const OF_FUNCTIONS: [Property; 13] = [
    ("laws", laws, 1),
    ("jobs", sharing::same_on_two_jobs, 1),
    ("directions", reaching::directions, 1),
    ("run backward", backward::evaluates, 1),
    ("check", verdicts::checks, 1),
    ("diff", verdicts::diffs, 1),
    ("order", scheduling::same_paths, 3),
    ("compose", composing::same_paths, 3),
    ("search backward", backward::reaches, 7),
    ("shards", sharing::same_paths, 11),
    ("shared verdicts", sharing::same_verdicts, 13),
    ("mutants", mutants::are_judged_rightly, 17),
    ("reach", reaching::verdicts, 29),
];

const OF_QUERIES: [Property; 3] = [
    ("solve", solving::answers_are_exact, 1),
    ("order", scheduling::same_answers, 1),
    ("jobs", sharing::same_answers, 5),
];

macro_rules! sweeps {
    ($attribute:meta; $($name:ident: $count:expr, $generator:expr, $properties:expr;)*) => {
        $(#[test]
        #[$attribute]
        fn $name() {
            for_all_of($count, $generator, &$properties);
        })*
    };
}

// The other languages have a test for each property.
sweeps! {
    cfg(test);
    scala_functions: 30, (&SCALA, Start::Function), OF_FUNCTIONS;
    scala_queries: 15, (&SCALA, Start::Query), OF_QUERIES;
    haskell_functions: 40, (&HASKELL, Start::PartialFunction), OF_FUNCTIONS;
    haskell_queries: 20, (&HASKELL, Start::Query), OF_QUERIES;
}

mod long {
    use super::*;
    use crate::{odefa_programs, pattern_programs, typed_programs};

    sweeps! {
        ignore = "it takes minutes";
        scala_functions: 9_000, (&SCALA, Start::Function), OF_FUNCTIONS;
        scala_queries: 1_000, (&SCALA, Start::Query), OF_QUERIES;
        haskell_functions: 15_000, (&HASKELL, Start::PartialFunction), OF_FUNCTIONS;
        haskell_queries: 1_500, (&HASKELL, Start::Query), OF_QUERIES;
        pattern_functions: 70_000, pattern_programs::function, OF_FUNCTIONS;
        pattern_queries: 10_000, pattern_programs::query, OF_QUERIES;
        typed_functions: 8_000, typed_programs::function, OF_FUNCTIONS;
        typed_queries: 5_000, typed_programs::query, OF_QUERIES;
        odefa_functions: 11_000, odefa_programs::function, OF_FUNCTIONS;
    }
}
