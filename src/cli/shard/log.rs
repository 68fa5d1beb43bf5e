//! What a shard adds to its JSON.

use std::cell::{Cell, RefCell};

use forkwise_analyses::Summary;
use forkwise_core::Program;
use serde_json::{Map, Value, json};

use crate::cli::args::{Shard, Typed};

/// The key of a result under which there is what only `merge` reads.
pub(crate) const FOR_MERGE: &str = "merge";

/// The flags that may differ among the shards of one run, since none decides which paths there are.
const LOCAL: [&str; 7] = ["shard", "json", "jobs", "memory", "timeout", "dump_smt", "feedback"];

/// One shard in progress.
pub(crate) struct Log {
    pub(crate) shard: Shard,
    /// All that the shards of one run have in common.
    run: RefCell<Value>,
    /// The searches that have begun, and the results that have been written.
    searches: Cell<u64>,
    records: Cell<u64>,
}

impl Log {
    pub(crate) fn new(shard: Shard, Typed { command, flags }: &Typed) -> Log {
        let flags = flags.iter().filter(|(name, _)| !LOCAL.contains(&name.as_str()));
        let run = json!({
            "version": env!("CARGO_PKG_VERSION"),
            "command": command,
            "flags": Map::from_iter(flags.map(|(name, it)| (name.clone(), json!(it)))),
            "sources": {},
        });
        Log { shard, run: run.into(), searches: 0.into(), records: 0.into() }
    }

    /// Makes the text of `program` a part of the run.
    pub(crate) fn depends_on(&self, program: &Program) {
        for file in program.files() {
            self.run.borrow_mut()["sources"][file.name()] = digest([file.text()]).into();
        }
    }

    /// Adds a key to the description of the run. It must come before the first line.
    pub(crate) fn describe(&self, key: &str, value: Value) {
        self.run.borrow_mut()[key] = value;
    }

    pub(crate) fn first_line(&self) -> Value {
        let Shard { number, count } = self.shard;
        json!({ "type": "shard", "shard": number, "of": count, "run": *self.run.borrow() })
    }

    pub(crate) fn begin_search(&self) {
        self.searches.update(|begun| begun + 1);
    }

    /// `record`, with the number of its search and its form for people.
    pub(crate) fn result(&self, mut record: Value, text: String) -> Value {
        self.records.update(|written| written + 1);
        record[FOR_MERGE]["search"] = self.searches.get().saturating_sub(1).into();
        record[FOR_MERGE]["text"] = text.into();
        record
    }

    /// The line for the search of `name`, which wanted `take` results.
    pub(crate) fn searched(&self, name: &str, take: Option<u64>, summary: &Summary) -> Value {
        json!({
            "type": "searched",
            "search": self.searches.get().saturating_sub(1),
            "name": name,
            "take": take,
            "results": summary.results,
            "stopped_by": summary.stopped_by.map(|stop| stop.to_string()),
            "paths": summary.paths,
            "longest": summary.longest,
            "returned": summary.has_returned,
            "first_call_only": summary.first_call_only,
            "output_not_compared": summary.output_not_compared,
            "division": summary.division.map(|it| format!("{it:016x}")),
        })
    }

    /// What the summary says under [`FOR_MERGE`].
    pub(crate) fn last_words(&self, has_failed: bool) -> Value {
        json!({ "records": self.records.get(), "failed": has_failed })
    }
}

/// FNV-1a, which is the same on every machine. It guards against mistakes, not against forgery.
pub(crate) fn digest(texts: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3);
    let add = |hash, text: &str| text.bytes().chain([0xFF]).fold(hash, mix);
    let hash = texts.into_iter().fold(0xCBF2_9CE4_8422_2325, |hash, it| add(hash, it.as_ref()));
    format!("{hash:016x}")
}
