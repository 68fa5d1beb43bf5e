//! What Forkwise says that calls do.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use forkwise::{Program, Source};
use forkwise_scala::Scala;
use serde_json::Value;

/// The bounds on each search. However many calls it finds in the time, all must agree.
const BOUNDS: [&str; 4] = ["--budget", "60", "--timeout", "1"];
const PATHS: &str = "12";

/// A source file, and claims about expressions in it.
pub(crate) struct Subject {
    pub(crate) path: PathBuf,
    pub(crate) text: String,
    pub(crate) claims: Vec<Claim>,
}

pub(crate) struct Claim {
    pub(crate) call: String,
    pub(crate) outcome: Outcome,
}

pub(crate) enum Outcome {
    /// The value, as source.
    Returns(String),
    /// A value that cannot be written.
    ReturnsSomething,
    /// The simple name of the class.
    Throws(String),
    /// Nothing that the JVM is bound to repeat. The call must still compile.
    Open,
}

/// The Scala files under `folder` whose text is wanted, with no claims yet.
pub(crate) fn read(
    folder: &str,
    is_wanted: impl Fn(&str) -> bool,
) -> impl Iterator<Item = Subject> {
    let subject = |path: PathBuf| Subject {
        text: fs::read_to_string(&path).unwrap(),
        path,
        claims: Vec::new(),
    };
    files(Path::new(folder)).into_iter().map(subject).filter(move |it| is_wanted(&it.text))
}

fn files(path: &Path) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(path) else {
        assert!(path.exists(), "{} is missing", path.display());
        return path
            .extension()
            .filter(|it| *it == "scala")
            .map(|_| path.into())
            .into_iter()
            .collect();
    };
    let mut all: Vec<_> = entries.flat_map(|entry| files(&entry.unwrap().path())).collect();
    all.sort();
    all
}

impl Subject {
    /// With the claims that it makes itself, as `//> expression ==> value`.
    pub(crate) fn stated(mut self) -> Subject {
        for line in self.text.lines().filter_map(|line| line.trim().strip_prefix("//> ")) {
            let (call, outcome) = line.split_once(" ==> ").unwrap();
            let outcome = match outcome.strip_prefix("throws ") {
                Some(class) => Outcome::Throws(class.into()),
                None => Outcome::Returns(outcome.into()),
            };
            self.claims.push(Claim { call: call.into(), outcome });
        }
        self
    }

    /// With the calls that `paths` and `check` find for each of its public functions.
    pub(crate) fn explored(mut self) -> Subject {
        let program = Program::parse::<Scala>(&[Source::new("Example.scala", &*self.text)]);
        let program = program.unwrap_or_else(|error| panic!("{}: {error}", self.path.display()));
        for function in program.functions().iter().filter(|it| it.public) {
            let mut records = self.records(&["paths", "--take", PATHS], &function.name);
            records.extend(self.records(&["check"], &function.name));
            let claims: Vec<_> = records.iter().filter_map(|it| self.claim(it)).collect();
            self.claims.extend(claims);
        }
        assert!(!self.claims.is_empty(), "no call was found in {}", self.path.display());
        self
    }

    fn records(&self, command: &[&str], function: &str) -> Vec<Value> {
        let mut forkwise = Command::new(env!("CARGO_BIN_EXE_forkwise"));
        forkwise.args(command).args(BOUNDS).args(["--json", "--"]).arg(&self.path).arg(function);
        let output = forkwise.output().unwrap();
        let errors = String::from_utf8_lossy(&output.stderr);
        assert!(matches!(output.status.code(), Some(0 | 1 | 3)), "{forkwise:?} failed:\n{errors}");
        let text = String::from_utf8(output.stdout).unwrap();
        text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    fn claim(&self, record: &Value) -> Option<Claim> {
        let part = |key: &str| record["outcome"][key].as_str().map(String::from);
        let outcome = match (part("returns"), part("throws")) {
            _ if record.get("caveats").is_some() => Outcome::Open,
            (Some(value), _) if self.can_write(&value) => Outcome::Returns(value),
            (Some(_), _) => Outcome::ReturnsSomething,
            (_, Some(class)) => Outcome::Throws(class),
            (None, None) => Outcome::Open,
        };
        Some(Claim { call: record["call"].as_str()?.into(), outcome })
    }

    /// A result is not source if it holds a function, or an instance with a private constructor.
    fn can_write(&self, value: &str) -> bool {
        let headers = self.text.split("class ").filter_map(|rest| rest.split('(').next());
        let hidden = headers.filter(|header| header.trim_end().ends_with(" private"));
        let mut names = hidden.filter_map(|header| header.split([' ', '[']).next());
        !value.contains("<function>") && !names.any(|name| value.contains(&format!("new {name}(")))
    }
}
