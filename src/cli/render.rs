//! Diagnostics as people see them, with the source line.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use forkwise_core::Diagnostic;

/// How many characters of a line are shown before the fault, and from it on.
const BEFORE: usize = 72;
const AFTER: usize = 60;

pub(super) fn diagnostic(level: Level<'static>, diagnostic: &Diagnostic, colour: bool) -> String {
    let mut group = Group::with_title(level.primary_title(diagnostic.message()));
    let mut header = None;
    if let Some((source, location)) = diagnostic.file().zip(diagnostic.location()) {
        let bytes = diagnostic.span().bytes();
        let (before, after) = source.text().split_at_checked(bytes.start).unwrap_or_default();
        let (line, start) = excerpt(before, after);
        let end = line.char_indices().map(|(at, _)| at).find(|&at| at >= start + bytes.len());
        let fault = AnnotationKind::Primary.span(start..end.unwrap_or(line.len()));
        let column = line[..start].chars().count() + 1;
        let snippet = Snippet::source(line).path(source.name()).line_start(location.line);
        group = group.element(snippet.annotation(fault));
        header = Some([column, location.column].map(|it| format!(":{}:{it}\n", location.line)));
    }
    if let Some(help) = diagnostic.help() {
        group = group.element(Level::HELP.message(help));
    }
    let renderer = if colour { Renderer::styled() } else { Renderer::plain() };
    let text = renderer.term_width(2 * (BEFORE + AFTER)).render(&[group]);
    // The renderer counts columns in the excerpt, and the reader needs the file's.
    match header {
        Some([shown, actual]) => text.replacen(&shown, &actual, 1),
        None => text,
    }
}

/// The line on which `before` meets `after`, cut short, and the offset at which they meet in it.
fn excerpt(before: &str, after: &str) -> (String, usize) {
    let before = before.rsplit('\n').next().unwrap_or_default();
    let after = after.split('\n').next().unwrap_or_default();
    let mut line = match before.char_indices().nth_back(BEFORE) {
        Some((start, _)) => format!("...{}", &before[start..]),
        None => before.to_owned(),
    };
    let start = line.len();
    match after.char_indices().nth(AFTER) {
        Some((end, _)) => line.extend([&after[..end], "..."]),
        None => line.push_str(after),
    }
    (line, start)
}
