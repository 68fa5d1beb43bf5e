//! What a shard adds to its JSON, so that `merge` can check it and join it with the others.
//!
//! It starts with a `shard` line that names its run. Each result has a key `merge`, and each search
//! ends with a `searched` line. Output that lacks the summary has been cut off.

use std::cell::{Cell, RefCell};

use forkwise_analyses::Summary;
use forkwise_core::Program;
use serde_json::{Map, Value, json};

use super::args::{Shard, Sharding};

/// The key of a result under which there is what only `merge` reads.
pub(super) const FOR_MERGE: &str = "merge";

/// One shard in progress.
pub(super) struct Log {
    pub(super) shard: Shard,
    /// All that the shards of one run have in common.
    run: RefCell<Value>,
    /// The searches that have begun, and the results that have been written.
    searches: Cell<u64>,
    records: Cell<u64>,
}

impl Log {
    pub(super) fn of(sharding: &Sharding) -> Option<Log> {
        let (shard, (command, flags)) = (sharding.shard?, &sharding.typed);
        let run = json!({
            "version": env!("CARGO_PKG_VERSION"),
            "command": command,
            "flags": Map::from_iter(flags.iter().map(|(name, it)| (name.clone(), json!(it)))),
            "sources": {},
        });
        Some(Log { shard, run: run.into(), searches: 0.into(), records: 0.into() })
    }

    /// Makes the text of `program` a part of the run.
    pub(super) fn depends_on(&self, program: &Program) {
        for file in program.files() {
            self.run.borrow_mut()["sources"][file.name()] = digest([file.text()]).into();
        }
    }

    /// Adds a key to the description of the run. It must come before the first line.
    pub(super) fn describe(&self, key: &str, value: Value) {
        self.run.borrow_mut()[key] = value;
    }

    pub(super) fn first_line(&self) -> Value {
        let Shard { number, count } = self.shard;
        json!({ "type": "shard", "shard": number, "of": count, "run": *self.run.borrow() })
    }

    pub(super) fn begin_search(&self) {
        self.searches.update(|begun| begun + 1);
    }

    /// `record`, with the number of its search and its form for people.
    pub(super) fn result(&self, mut record: Value, text: String) -> Value {
        self.records.update(|written| written + 1);
        record[FOR_MERGE]["search"] = self.searches.get().saturating_sub(1).into();
        record[FOR_MERGE]["text"] = text.into();
        record
    }

    /// The line for the search of `name`, which wanted `take` results.
    pub(super) fn searched(&self, name: &str, take: Option<u64>, summary: &Summary) -> Value {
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
            "division": summary.division.map(|it| format!("{it:016x}")),
        })
    }

    /// What the summary says under [`FOR_MERGE`].
    pub(super) fn last_words(&self, has_failed: bool) -> Value {
        json!({ "records": self.records.get(), "failed": has_failed })
    }
}

/// FNV-1a, which is the same on every machine. It guards against mistakes, not against forgery.
pub(super) fn digest(texts: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3);
    let add = |hash, text: &str| text.bytes().chain([0xFF]).fold(hash, mix);
    let hash = texts.into_iter().fold(0xCBF2_9CE4_8422_2325, |hash, it| add(hash, it.as_ref()));
    format!("{hash:016x}")
}
