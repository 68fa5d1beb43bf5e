//! QuickCheck and Lazy SmallCheck, on the programs of `benches/haskell`.

use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

use crate::measure::{Outcome, in_project, is_installed, output};

/// After this many seconds a tester is stopped, and its time is only a lower bound.
pub(crate) const PATIENCE: f64 = 2.0;

const SEEDS: usize = 21;

/// A compiled program of `benches/haskell`.
pub(crate) struct Testers(TempDir);

impl Testers {
    /// It says what is absent, and gives `None`, if the program cannot be compiled here.
    pub(crate) fn compile(file: &str) -> Outcome<Option<Testers>> {
        if !is_installed("ghc", "--version", "ghc") {
            return Ok(None);
        }
        for (library, package) in [
            ("QuickCheck", "libghc-quickcheck2-dev"),
            ("lazysmallcheck", "libghc-lazysmallcheck-dev"),
        ] {
            if output(Command::new("ghc-pkg").args(["latest", library])).is_err() {
                println!(
                    "`{library}` is absent, so the peers are left out. Debian has it in `{package}`."
                );
                return Ok(None);
            }
        }
        let testers = Testers(tempfile::tempdir()?);
        let mut ghc = Command::new("ghc");
        ghc.args(["-O2", "-outputdir"]).arg(testers.0.path()).arg("-o").arg(testers.program());
        output(ghc.arg(file).current_dir(in_project("benches/haskell")))?;
        Ok(Some(testers))
    }

    /// The median seconds to a shrunk witness, over the seeds.
    pub(crate) fn quickcheck(&self, fault: usize) -> Outcome<f64> {
        let times = (0..SEEDS).map(|seed| self.time("quickcheck", fault, seed));
        let mut times = times.collect::<Outcome<Vec<_>>>()?;
        times.sort_by(f64::total_cmp);
        Ok(times[SEEDS / 2])
    }

    /// The least seconds of a few runs, which all search alike.
    pub(crate) fn lazy_smallcheck(&self, fault: usize) -> Outcome<f64> {
        let mut least = self.time("lazysmallcheck", fault, 0)?;
        for _ in 0..if least < PATIENCE { 4 } else { 0 } {
            least = least.min(self.time("lazysmallcheck", fault, 0)?);
        }
        Ok(least)
    }

    pub(crate) fn program(&self) -> PathBuf {
        self.0.path().join("testers")
    }

    fn time(&self, tool: &str, fault: usize, seed: usize) -> Outcome<f64> {
        let numbers = [fault, seed, (PATIENCE * 1e6) as usize].map(|it| it.to_string());
        match output(Command::new(self.program()).arg(tool).args(numbers))?.lines().last() {
            Some("none") => Ok(PATIENCE),
            last => Ok(last.unwrap_or_default().parse()?),
        }
    }
}
