//! Programs, and what they must print. The comparison with GHC reads the same ones.

use std::fs;
use std::path::Path;

pub(crate) struct Case {
    pub(crate) name: String,
    pub(crate) text: String,
    /// Each line of output, and what prints it if that is known.
    lines: Vec<(String, String)>,
}

const HEADER: &str = "\
{-# LANGUAGE DeriveTraversable, ExtendedDefaultRules #-}
import qualified Control.Exception as Claim
";

const MAIN: &str = r#"
claim :: Show a => a -> IO ()
claim x = Claim.catch (Claim.evaluate (foldr seq () (show x)) >> print x) $
  \(Claim.SomeException e) -> putStrLn ("throws " ++ takeWhile (/= '\n') (show e))

main :: IO ()
main = do
"#;

fn read(folder: &Path) -> Vec<(String, String)> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut paths: Vec<_> = paths.filter(|it| it.extension().unwrap() == "hs").collect();
    paths.sort();
    let stem = |path: &Path| path.file_stem().unwrap().to_string_lossy().into_owned();
    paths.iter().map(|path| (stem(path), fs::read_to_string(path).unwrap())).collect()
}

/// A program for each file of claims, which are lines `-- > expression ==> what it shows as`.
pub(crate) fn library(tests: &Path) -> Vec<Case> {
    let case = |(name, text): (String, String)| {
        let claims = text.lines().filter_map(|line| line.strip_prefix("-- > "));
        let claims = claims.map(|it| it.split_once(" ==> ").unwrap());
        let lines: Vec<_> =
            claims.map(|(call, shown)| (shown.to_owned(), call.to_owned())).collect();
        let calls: String =
            lines.iter().map(|(_, call)| ["  claim (", call, ")\n"].concat()).collect();
        Case { name, text: [HEADER, &text, MAIN, &calls].concat(), lines }
    };
    read(&tests.join("library")).into_iter().map(case).collect()
}

/// The programs that have their output in a file beside them.
pub(crate) fn programs(tests: &Path) -> Vec<Case> {
    let folder = tests.join("programs");
    let case = |(name, text): (String, String)| {
        let output = fs::read_to_string(folder.join(format!("{name}.out"))).unwrap();
        let lines = output.lines().map(|line| (line.to_owned(), "main".to_owned())).collect();
        Case { name, text, lines }
    };
    read(&folder).into_iter().map(case).collect()
}

impl Case {
    /// A report of each line at which `output` is not what it should be.
    pub(crate) fn differences(&self, output: &str) -> String {
        let (name, mut found, mut report) = (&self.name, output.lines(), String::new());
        for (expected, source) in &self.lines {
            let found = found.next().unwrap_or("no more output");
            if found != expected {
                report += &format!("{name}: {source}\n  expected {expected}\n     found {found}\n");
            }
        }
        found.fold(report, |report, extra| format!("{report}{name}: also printed {extra}\n"))
    }
}
