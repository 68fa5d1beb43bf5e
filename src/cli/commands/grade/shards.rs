//! A class in shards, each of which grades every Nth submission.

use std::path::Path;

use forkwise_core::{Entry, Stop};
use serde_json::{Value, json};

use super::class::Submission;
use super::mistakes::Mistakes;
use super::row::{Mistake, Row, Word};
use super::sheet::{self, Sheet};
use super::tally::{status_of, tally};
use crate::cli::session::Session;
use crate::cli::shard::{FOR_MERGE, Log, Run, digest, stop, text};
use crate::cli::status::{Done, Totals};

/// The part of `class` that the shard of `log` is to grade. `width` is that of the longest label.
pub(super) fn part(
    log: &Log,
    class: Vec<Submission>,
    functions: &[Entry],
    width: usize,
) -> Vec<Submission> {
    let files = digest(class.iter().map(|it| it.path.to_string_lossy()));
    let functions = Vec::from_iter(functions.iter().map(Entry::title));
    let size = class.len();
    log.describe(
        "class",
        json!({ "files": files, "size": size, "width": width, "functions": functions }),
    );
    let (first, step) = (log.shard.number as usize - 1, log.shard.count as usize);
    class.into_iter().skip(first).step_by(step).collect()
}

/// `record`, with what the sheet and the list of mistakes need of `row`.
pub(super) fn for_merge(
    mut record: Value,
    submission: &Submission,
    row: &Row,
    functions: usize,
) -> Value {
    let mistake = |Mistake { function, call, expected, actual, notes }: &Mistake| {
        Vec::from_iter([function, call, expected, actual].into_iter().chain(notes).cloned())
    };
    record[FOR_MERGE] = json!({
        "cells": sheet::cells(submission, row, functions),
        "mistakes": Vec::from_iter(row.mistakes().map(mistake)),
    });
    record
}

fn strings(list: &Value) -> Vec<String> {
    list.as_array().into_iter().flatten().map(|it| text(it).to_owned()).collect()
}

fn mistake(words: &Value) -> Option<Mistake> {
    let words = strings(words);
    let (first, notes) = words.split_first_chunk()?;
    let [function, call, expected, actual] = first.clone();
    Some(Mistake { function, call, expected, actual, notes: notes.to_vec() })
}

/// Reports the class of `run`, in its own order.
pub(in crate::cli::commands) fn merge(session: &Session, run: &Run, csv: Option<&Path>) -> Done {
    let about = run.get("class");
    let [size, width] = ["size", "width"].map(|key| about[key].as_u64().unwrap_or(0) as usize);
    let mut sheet =
        csv.map(|it| Sheet::new(session, it, strings(&about["functions"]))).transpose()?;
    let mut records = Vec::new();
    for output in &run.outputs {
        records.extend(output.records(0).enumerate().map(|(turn, it)| ((turn, output.number), it)));
    }
    records.sort_by_key(|(position, _)| *position);

    let (mut class, mut mistakes, mut verdicts) = (Vec::new(), Mistakes::default(), Vec::new());
    session.remark(&Row::heading(width));
    for (_, record) in records {
        let (own, cells) = (&record[FOR_MERGE], strings(&record[FOR_MERGE]["cells"]));
        let made = own["mistakes"].as_array().into_iter().flatten().filter_map(mistake);
        mistakes.add(class.len(), made);
        let label = cells.first().cloned().unwrap_or_default();
        class.push(Submission { path: text(&record["file"]).into(), label });
        let verdict = Word::ALL.into_iter().find(|word| record["verdict"] == word.to_string());
        verdicts.push(verdict.unwrap_or(Word::Undecided));
        for stopped_by in record["functions"].as_array().into_iter().flatten().map(stop) {
            session.add(Totals { stopped_by, ..Totals::default() });
        }
        sheet.iter_mut().for_each(|sheet| sheet.add(cells.clone()));
        session.pass_on(record);
    }
    let stopped_by = (class.len() < size).then_some(Stop::Shard);
    session.add(Totals { results: class.len() as u64, stopped_by, ..Totals::default() });
    mistakes.report(session, &class);
    session
        .remark(&format!("\n{}", tally(&verdicts, size, "in shards that are missing or cut off")));
    sheet.map_or(Ok(()), |sheet| sheet.write(session, size))?;
    Ok(status_of(&verdicts, run.flag("prove") == Some("true")))
}
