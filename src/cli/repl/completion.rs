//! What Tab offers: commands, files, and the program's names.

use std::collections::BTreeSet;

use forkwise_core::Program;
use rustyline::completion::{Completer, FilenameCompleter, Pair};
use rustyline::highlight::Highlighter;
use rustyline::hint::Hinter;
use rustyline::validate::Validator;
use rustyline::{Context, Helper};

use super::line::{COMMANDS, command};

#[derive(Default)]
pub(super) struct Completions {
    names: BTreeSet<&'static str>,
    files: FilenameCompleter,
}

impl Completions {
    pub(super) fn of(program: &Program) -> Completions {
        let functions = program.functions().iter().map(|function| function.name);
        let names = program.names().into_iter().chain(functions).map(|name| name.as_str());
        Completions { names: names.collect(), files: FilenameCompleter::new() }
    }
}

impl Completer for Completions {
    type Candidate = Pair;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &Context<'_>,
    ) -> rustyline::Result<(usize, Vec<Pair>)> {
        let before = &line[..cursor];
        let start =
            before.trim_end_matches(|c: char| c.is_alphanumeric() || "_'".contains(c)).len();
        let offer = |words: &mut dyn Iterator<Item = &str>| {
            let fitting = words.filter(|word| word.starts_with(&before[start..]));
            let pair = |word: &str| Pair { display: word.into(), replacement: word.into() };
            Ok((start, fitting.map(pair).collect()))
        };
        let takes_file =
            |name| matches!(command(name), Ok("load" | "diff" | "replay" | "score" | "grade"));
        match before.trim_start().strip_prefix(':').map(|rest| rest.split_once(' ')) {
            Some(None) => offer(&mut COMMANDS.into_iter()),
            Some(Some((name, _))) if takes_file(name) => self.files.complete_path(line, cursor),
            _ => offer(&mut self.names.iter().copied()),
        }
    }
}

impl Hinter for Completions {
    type Hint = String;
}

impl Highlighter for Completions {}
impl Validator for Completions {}
impl Helper for Completions {}
