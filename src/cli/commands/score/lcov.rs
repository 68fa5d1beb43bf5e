//! `--lcov`: coverage in the format that `genhtml` and editors read.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::Path;

use forkwise_analyses::Score;
use forkwise_core::{Diagnostic, Entry, Span};

use crate::cli::files::write::Target;

pub(super) fn target(base: &Path, path: &Path) -> Result<Target, Diagnostic> {
    Target::new(base, path)?.only_over("--lcov", "TN:", &["info", "lcov"])
}

/// A line counts the tests that evaluate the first expression that starts on it.
pub(super) fn text(entry: &Entry, score: &Score) -> String {
    let mut text = String::new();
    for file in entry.program().files() {
        let own = |(span, count): &(Span, u64)| Some((file.locate(*span)?.line, *count));
        let lines: BTreeMap<_, _> = score.expressions.iter().rev().filter_map(own).collect();
        let branches: Vec<_> = score.branches.iter().filter_map(own).collect();
        if lines.is_empty() {
            continue;
        }
        let _ = writeln!(text, "TN:\nSF:{}", file.name());
        for on_line in branches.chunk_by(|a, b| a.0 == b.0) {
            for (index, (line, count)) in on_line.iter().enumerate() {
                let _ = writeln!(text, "BRDA:{line},0,{index},{count}");
            }
        }
        let taken = branches.iter().filter(|(_, count)| *count > 0).count();
        let _ = writeln!(text, "BRF:{}\nBRH:{taken}", branches.len());
        text.extend(lines.iter().map(|(line, count)| format!("DA:{line},{count}\n")));
        let hit = lines.values().filter(|count| **count > 0).count();
        let _ = writeln!(text, "LF:{}\nLH:{hit}\nend_of_record", lines.len());
    }
    text
}
