//! Literate Haskell, in which only marked lines are code.

use forkwise_core::{Diagnostic, Source};

use super::{Result, directives};

/// The text with spaces for all that is not code, so that each byte keeps its place.
pub(super) fn code(source: &Source) -> Result<String> {
    let mut code = String::with_capacity(source.text().len());
    let mut open = None;
    let mut has_code = false;
    for whole in source.text().split_inclusive('\n') {
        let line = whole.trim_start_matches('\u{FEFF}');
        let place = source.span(code.len()..code.len() + whole.trim_end().len());
        let kept = if open.is_some() {
            if line.starts_with("\\end{code}") {
                open = None;
                ""
            } else {
                line
            }
        } else if line.trim() == "\\begin{code}" {
            open = Some(place);
            has_code = true;
            ""
        } else if let Some(rest) = line.strip_prefix('>') {
            has_code = true;
            rest
        } else if directives::is_directive(line) {
            line
        } else {
            ""
        };
        let kept = if kept.is_empty() && line.ends_with('\n') { "\n" } else { kept };
        code.extend(std::iter::repeat_n(' ', whole.len() - kept.len()));
        code.push_str(kept);
    }
    if let Some(place) = open {
        return Err(Diagnostic::at(place, "this `\\begin{code}` is never closed")
            .with_help("add `\\end{code}` at the start of a line"));
    }
    if !has_code {
        return Err(Diagnostic::at(source.span(0..0), "this literate file has no code").with_help(
            "start each line of code with `>`, or name the file `.hs` if all of it is code",
        ));
    }
    Ok(code)
}
