//! Compares Forkwise's Haskell with GHC's. Each test is one session of the `ghc` on the `PATH`.

#[path = "../../langs/haskell/tests/outputs/cases.rs"]
mod cases;
mod examples;

use std::fs;
use std::path::Path;
use std::process::Command;

/// What GHCi prints for `script`, and what it complains of.
fn ghci(script: &str, folder: &Path) -> (String, String) {
    let path = folder.join("script");
    fs::write(&path, script).unwrap();
    let mut ghc = Command::new("ghc");
    ghc.args(["--interactive", "-ignore-dot-ghci", "-v0", "-w"]).env("LC_ALL", "C.UTF-8");
    let output =
        ghc.stdin(fs::File::open(path).unwrap()).output().expect("ghc should be installed");
    let [out, errors] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    (out, errors)
}

/// The crate's own tests hold Forkwise to the same outputs.
#[test]
fn ghc_prints_what_is_recorded() {
    let (tests, folder) = (Path::new("langs/haskell/tests"), tempfile::tempdir().unwrap());
    let cases: Vec<_> = cases::library(tests).into_iter().chain(cases::programs(tests)).collect();
    let mut script = String::new();
    for case in &cases {
        let path = folder.path().join(format!("{}.hs", case.name));
        fs::write(&path, &case.text).unwrap();
        script += &format!(":load {path:?}\nSystem.IO.putStrLn \"@@\"\nmain\n");
    }
    let (output, errors) = ghci(&script, folder.path());
    let outputs: Vec<_> = output.split("@@\n").skip(1).collect();
    assert!(errors.is_empty() && outputs.len() == cases.len(), "{errors}");
    let report: String = cases.iter().zip(outputs).map(|(case, it)| case.differences(it)).collect();
    assert!(report.is_empty(), "{report}");
}
