//! Reads the output of shards, and checks that it is of one run.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use forkwise_core::{Diagnostic, Stop};
use serde_json::Value;

use super::log::FOR_MERGE;
use crate::cli::console::Console;
use crate::cli::files::read::unreadable;

/// What one shard wrote.
pub(crate) struct Output {
    pub(crate) number: u64,
    count: u64,
    file: String,
    pub(crate) run: Value,
    /// By search, the lines of its results. They are many, so they are kept as text.
    pub(crate) results: BTreeMap<u64, Vec<String>>,
    /// By search, the line that ended it.
    pub(crate) searched: BTreeMap<u64, Value>,
    /// It has none if it was cut off.
    pub(crate) summary: Option<Value>,
}

/// The shards of one run that are at hand, in order. There is at least one.
pub(crate) struct Run {
    pub(crate) outputs: Vec<Output>,
    pub(crate) count: u64,
}

/// How many missing shards a warning names.
const MOST_NAMED: usize = 20;

impl Output {
    /// "shard 2/8 in out/2.json".
    pub(crate) fn name(&self) -> String {
        format!("shard {}/{} in {}", self.number, self.count, self.file)
    }

    /// The results of search number `search`.
    pub(crate) fn records(&self, search: u64) -> impl Iterator<Item = Value> {
        let lines = self.results.get(&search).into_iter().flatten();
        lines.filter_map(|line| serde_json::from_str(line).ok())
    }

    /// Takes in a line of its own. It fails if that is not one that a shard writes here.
    fn add(&mut self, record: Value, line: String) -> Option<()> {
        self.summary.is_none().then_some(())?;
        match record["type"].as_str()? {
            "summary" => {
                let held: usize = self.results.values().map(Vec::len).sum();
                (record[FOR_MERGE]["records"] == held).then_some(())?;
                self.summary = Some(record);
            }
            "searched" => {
                record["results"].as_u64().and(record["name"].as_str())?;
                (record["stopped_by"].is_null() || stop(&record).is_some()).then_some(())?;
                self.searched.insert(record["search"].as_u64()?, record).is_none().then_some(())?;
            }
            _ => self.results.entry(record[FOR_MERGE]["search"].as_u64()?).or_default().push(line),
        }
        Some(())
    }
}

impl Run {
    /// Reads `files`, each of which may hold several shards. It warns of those that are not whole.
    pub(crate) fn read(
        console: &Console,
        base: &Path,
        files: &[PathBuf],
    ) -> Result<Run, Diagnostic> {
        let mut outputs = Vec::new();
        for file in files {
            let before = outputs.len();
            read_file(base, file, &mut outputs)?;
            if outputs.len() == before {
                let file = file.display();
                console.warning(&Diagnostic::new(format!("{file} holds no shard")));
            }
        }
        outputs.sort_by_key(|output| output.number);
        let first = outputs.first().ok_or_else(|| {
            Diagnostic::new("there is no shard to merge")
                .with_help("give what a command wrote with `--json --shard I/N`")
        })?;
        outputs.iter().try_for_each(|other| must_match(first, other))?;
        if let Some([a, b]) = outputs.array_windows().find(|[a, b]| a.number == b.number) {
            let message = format!("{} comes again in {}", a.name(), b.file);
            return Err(Diagnostic::new(message).with_help("give each shard once"));
        }
        let run = Run { count: first.count, outputs };
        run.must_divide_alike()?;
        run.gaps().for_each(|gap| console.warning(&Diagnostic::new(gap)));
        Ok(run)
    }

    /// A key of what its shards have in common.
    pub(crate) fn get(&self, key: &str) -> &Value {
        &self.outputs[0].run[key]
    }

    /// The value of a flag, as it was typed.
    pub(crate) fn flag(&self, name: &str) -> Option<&str> {
        self.get("flags")[name][0].as_str()
    }

    /// Whether every shard is here, and ran to its end.
    pub(crate) fn is_whole(&self) -> bool {
        let has_ended =
            |it: &Output| it.summary.as_ref().is_some_and(|it| stop(it) != Some(Stop::Interrupt));
        self.outputs.len() as u64 == self.count && self.outputs.iter().all(has_ended)
    }

    fn must_divide_alike(&self) -> Result<(), Diagnostic> {
        let mut divisions = BTreeMap::new();
        for output in &self.outputs {
            for (search, line) in output.searched.iter().filter(|it| !it.1["division"].is_null()) {
                let (first, division) =
                    *divisions.entry(search).or_insert((output, &line["division"]));
                if *division != line["division"] {
                    let (a, b, name) = (first.name(), output.name(), text(&line["name"]));
                    let message = format!("{a} and {b} divided the paths of `{name}` differently");
                    return Err(Diagnostic::new(message)
                        .with_help("run them again with one build, one Z3 and one --memory"));
                }
            }
        }
        Ok(())
    }

    /// A sentence for what is missing, and one for each shard that stopped early.
    fn gaps(&self) -> impl Iterator<Item = String> {
        let is_missing =
            |number: &u64| self.outputs.binary_search_by_key(number, |it| it.number).is_err();
        let missing = (1..=self.count).filter(is_missing).take(MOST_NAMED);
        let names = Vec::from_iter(missing.map(|number| format!("{number}/{}", self.count)));
        let more = self.count - (self.outputs.len() + names.len()) as u64;
        let missing = match (&names[..], more) {
            ([], _) => None,
            ([one], _) => Some(format!("shard {one} is missing")),
            (_, 0) => Some(format!("shards {} are missing", names.join(", "))),
            _ => Some(format!("shards {} and {more} more are missing", names.join(", "))),
        };
        let early = |output: &Output| {
            let mut stops = output.searched.values().chain(&output.summary).filter_map(stop);
            let how =
                match stops.find(|it| matches!(it, Stop::Time | Stop::Memory | Stop::Interrupt)) {
                    _ if output.summary.is_none() => "is cut off: it has no summary",
                    Some(Stop::Time) => "was cut off by the time limit",
                    Some(Stop::Memory) => "was cut off by the memory limit",
                    stop => stop.map(|_| "was cut off by an interrupt")?,
                };
            Some(format!("{} {how}", output.name()))
        };
        missing.into_iter().chain(self.outputs.iter().filter_map(early))
    }
}

/// The string that `value` is, or else none.
pub(crate) fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// Why the search of `record` stopped.
pub(crate) fn stop(record: &Value) -> Option<Stop> {
    Stop::named(record["stopped_by"].as_str()?)
}

fn read_file(base: &Path, path: &Path, outputs: &mut Vec<Output>) -> Result<(), Diagnostic> {
    let (name, source): (String, Box<dyn BufRead>) = match path.to_str() {
        Some("-") => ("the standard input".into(), Box::new(io::stdin().lock())),
        _ => {
            let name = path.display().to_string();
            let file = File::open(base.join(path)).map_err(|it| unreadable(&name, &it))?;
            (name, Box::new(BufReader::new(file)))
        }
    };
    let (first, mut lines) = (outputs.len(), (1..).zip(source.split(b'\n')).peekable());
    while let Some((number, line)) = lines.next() {
        let line = line.map_err(|error| unreadable(&name, &error))?;
        let line = String::from_utf8_lossy(&line).trim_start_matches('\u{FEFF}').trim().to_owned();
        let refuse = |why: &str| Diagnostic::new(format!("{name}:{number}: {why}"));
        let record: Value = match serde_json::from_str(&line) {
            Ok(record) => record,
            Err(_) if line.is_empty() => continue,
            // A process that is killed may stop in the middle of a line.
            Err(error) if error.is_eof() && lines.peek().is_none() => break,
            Err(_) => {
                return Err(refuse("this is not JSON")
                    .with_help("run each shard with --json, and keep its standard error apart"));
            }
        };
        if record["type"] == "shard" {
            let numbers = record["shard"].as_u64().zip(record["of"].as_u64());
            let (number, count) = numbers
                .filter(|(number, count)| {
                    (1..=*count).contains(number) && record["run"].is_object()
                })
                .ok_or_else(|| refuse("this does not name a shard"))?;
            let ((results, searched, summary), file) = (Default::default(), name.clone());
            let run = record["run"].clone();
            outputs.push(Output { number, count, file, run, results, searched, summary });
        } else if let Some(output) = outputs[first..].last_mut() {
            let damaged = |it: &Output| {
                refuse(&format!("lines of {} are lost or out of place", it.name()))
                    .with_help("run it again, into a file of its own")
            };
            output.add(record, line).ok_or_else(|| damaged(output))?;
        } else {
            return Err(
                refuse("this is not the output of a shard").with_help("run it with --shard I/N")
            );
        }
    }
    Ok(())
}

/// Fails unless two shards are of one run, and says how they differ.
fn must_match(a: &Output, b: &Output) -> Result<(), Diagnostic> {
    let differing = |part: &str| {
        let keys = [a, b].into_iter().flat_map(|it| it.run[part].as_object()).flatten();
        keys.map(|(key, _)| key).find(|key| a.run[part][key] != b.run[part][key])
    };
    let both = |key: &str| format!("{} and {}", text(&a.run[key]), text(&b.run[key]));
    let why = if a.run["version"] != b.run["version"] {
        format!("the versions are {}", both("version"))
    } else if a.run["command"] != b.run["command"] {
        format!("the commands are {}", both("command"))
    } else if a.count != b.count {
        "the numbers of shards differ".to_owned()
    } else if let Some(flag) = differing("flags") {
        let [a, b] = [a, b].map(|it| match it.run["flags"][flag].as_array() {
            Some(values) => format!("`{}`", Vec::from_iter(values.iter().map(text)).join(" ")),
            None => "not given".to_owned(),
        });
        format!("`{flag}` is {a} in one and {b} in the other")
    } else if let Some(source) = differing("sources") {
        format!("the text of {source} differs")
    } else if a.run != b.run {
        "the submissions differ".to_owned()
    } else {
        return Ok(());
    };
    let message = format!("{} and {} are of different runs: {why}", a.name(), b.name());
    Err(Diagnostic::new(message)
        .with_help("run each shard with the same command on the same files"))
}
