//! Runs Forkwise beside other tools, in one run and on one core, and prints the ratios.
//!
//! `cargo bench --bench peers [-- GROUP...]`. A peer that is not installed is reported and left out.

mod composing;
mod cores;
mod grading;
mod haskell;
mod kanren;
mod large;
mod measure;
mod odefa;
mod prolog;
mod scala;
mod scaling;
mod testers;

use std::error::Error;

type Group = fn() -> Result<(), Box<dyn Error>>;

const GROUPS: &[(&str, Group)] = &[
    ("lists", prolog::lists),
    ("programs", prolog::programs),
    ("integers", prolog::integers),
    ("quines", kanren::quines),
    ("faults", scala::faults),
    ("scaling", scaling::report),
    ("sizes", scaling::sizes),
    ("scala", scala::paths),
    ("odefa", odefa::tables),
    ("properties", haskell::properties::report),
    ("nofib", haskell::coverage::report),
    ("strategies", haskell::strategies),
    ("cores", cores::report),
    ("loading", scala::loading),
    ("composing", composing::report),
    ("grading", grading::report),
];

fn main() -> Result<(), Box<dyn Error>> {
    if let [_, flag, file, property, seed] = &Vec::from_iter(std::env::args())[..]
        && flag == haskell::properties::ONE_CHECK
    {
        return haskell::properties::check_once(file, property, seed.parse()?);
    }
    let wanted: Vec<_> = std::env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    for (name, group) in GROUPS {
        if wanted.is_empty() || wanted.iter().any(|it| it == name) {
            println!("\n## {name}\n");
            group()?;
        }
    }
    Ok(())
}
