//! A profile adds up to its search, and what it advises does what it says.

use forkwise_analyses::internal::{Profile, Tuning};
use forkwise_analyses::{Options, Summary, count_paths};
use forkwise_core::Bounds;
use forkwise_core::internal::machine::Site;

use crate::{program, within};

const SUMS: &str = "
def value t = case t of
  | Leaf n -> n
  | Neg t -> 0 - value t
  | Sum l r -> value l + value r
  end
def sign x = if x < 0 then Minus else Plus";

fn search(function: &str, options: Options) -> Summary {
    count_paths(&program(SUMS).function(function).unwrap(), &options).unwrap()
}

fn profile_of(summary: &Summary) -> Profile {
    Profile::kept_in(summary).unwrap().clone()
}

fn total(profile: &Profile, line: Option<usize>, count: fn(&Site) -> u64) -> u64 {
    let is_there = |site: &&Site| line.is_none() || site.at.as_ref().map(|at| at.line) == line;
    profile.sites.iter().filter(is_there).map(count).sum()
}

#[test]
fn each_step_is_counted_where_it_is_written() {
    let options = within(Bounds::default().with_budget(5));
    let (plain, profiled) =
        (search("length", options.clone()), search("length", options.profiling()));
    assert_eq!((plain.results, plain.steps), (profiled.results, profiled.steps));
    let profile = profile_of(&profiled);
    assert_eq!(total(&profile, None, |it| it.calls + it.forks), plain.steps);
    // Six calls fit the budget and each forks. The seventh is cut.
    let counts: [fn(&Site) -> u64; 3] = [|it| it.calls, |it| it.forks, |it| it.cuts];
    assert_eq!(counts.map(|count| total(&profile, Some(3), count)), [7, 6, 1]);
    assert!(profile.advice.is_empty() && Profile::kept_in(&plain).is_none());
}

#[test]
fn the_solver_s_time_goes_to_its_test() {
    let profile = profile_of(&search("sign", Options::default().profiling()));
    let timed = profile.sites.iter().filter(|site| !site.solver_time.is_zero());
    let places =
        timed.map(|site| (site.function.unwrap().as_str(), site.at.as_ref().unwrap().line));
    assert_eq!(Vec::from_iter(places), [("sign", 11)]);
}

#[test]
fn advice_holds_for_a_larger_budget_too() {
    let bounds = Bounds::default().with_budget(5);
    let profile = profile_of(&search("value", within(bounds.clone()).profiling()));
    let best = &profile.advice[0];
    assert_eq!((best.name.as_str(), best.cost, best.budget), ("Sum", 1, 5));
    let steps = |bounds| search("value", within(bounds)).steps;
    assert_eq!(steps(bounds.clone().with_cost("Sum", 1)), best.after.steps);
    let larger = bounds.with_budget(8);
    assert!(4 * steps(larger.clone().with_cost("Sum", 1)) < steps(larger));
}
