//! What Tab offers: commands, flags, files, and the program's names.

use std::collections::BTreeSet;

use forkwise_core::Program;
use rustyline::completion::{Completer, FilenameCompleter, Pair};
use rustyline::highlight::Highlighter;
use rustyline::hint::Hinter;
use rustyline::validate::Validator;
use rustyline::{Context, Helper};

use super::line::{COMMANDS, VIEWS, command};
use crate::cli::catalog::is_path;

pub(super) struct Completions {
    grammar: clap::Command,
    names: BTreeSet<&'static str>,
    files: FilenameCompleter,
}

impl Completions {
    pub(super) fn new(grammar: clap::Command) -> Completions {
        Completions { grammar, names: BTreeSet::new(), files: FilenameCompleter::new() }
    }

    pub(super) fn take_names(&mut self, program: &Program) {
        let functions = program.functions().iter().map(|function| function.name);
        self.names = program.names().into_iter().chain(functions).map(|it| it.as_str()).collect();
    }

    fn takes_path(&self, word: &str) -> bool {
        let mut args = self.grammar.get_subcommands().flat_map(clap::Command::get_arguments);
        let flag = word.strip_prefix("--");
        flag.is_some() && args.any(|arg| arg.get_long() == flag && is_path(arg))
    }

    /// The flags of the command `verb`, which `words` follow. An expression is run or solved.
    fn flags(&self, verb: Option<&str>, words: &[&str]) -> BTreeSet<&str> {
        let verbs = match verb {
            None => vec!["run", "solve"],
            Some("load") => vec!["repl"],
            Some(verb) => vec![verb],
        };
        let commands = verbs.into_iter().filter_map(|verb| self.grammar.find_subcommand(verb));
        let commands = commands
            .map(|it| words.first().and_then(|view| it.find_subcommand(view)).unwrap_or(it));
        let args = commands.chain([&self.grammar]).flat_map(clap::Command::get_arguments);
        args.filter_map(clap::Arg::get_long).collect()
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
        let offer = |start: usize, words: &mut dyn Iterator<Item = &str>| {
            let fitting = words.filter(|word| word.starts_with(&before[start..]));
            let pair = |word: &str| Pair { display: word.into(), replacement: word.into() };
            Ok((start, fitting.map(pair).collect()))
        };
        let name = before.trim_end_matches(|c: char| c.is_alphanumeric() || "_'".contains(c)).len();
        let (earlier, last) = before.rsplit_once(' ').unwrap_or(("", before));
        let earlier = Vec::from_iter(earlier.split_whitespace());
        let Some((first, words)) = earlier.split_first() else {
            return match last.starts_with(':') {
                true => offer(name, &mut COMMANDS.into_iter()),
                false => offer(name, &mut self.names.iter().copied()),
            };
        };
        let verb = first.strip_prefix(':').and_then(|name| command(name).ok());
        match (verb, last.strip_prefix("--")) {
            (_, Some(flag)) => offer(cursor - flag.len(), &mut self.flags(verb, words).into_iter()),
            (Some("show"), _) if words.is_empty() => offer(name, &mut VIEWS.into_iter()),
            (Some("diff" | "replay" | "score"), _) if words.is_empty() => {
                self.files.complete_path(line, cursor)
            }
            _ if words.last().is_some_and(|it| self.takes_path(it)) => {
                self.files.complete_path(line, cursor)
            }
            (Some("load" | "grade"), _) => self.files.complete_path(line, cursor),
            _ => offer(name, &mut self.names.iter().copied()),
        }
    }
}

impl Hinter for Completions {
    type Hint = String;
}

impl Highlighter for Completions {}
impl Validator for Completions {}
impl Helper for Completions {}

#[cfg(test)]
mod tests {
    use rustyline::history::MemHistory;

    use super::*;
    use crate::cli::catalog::Catalog;

    #[test]
    fn each_place_in_a_line_has_its_own_words() {
        let mut completions = Completions::new(Catalog::new().grammar("it".into()));
        completions.names = ["total", "size"].into();
        let cases = [
            ("si", "size"),
            ("1 + (to", "1 + (total"),
            (" :sh", " :show"),
            (":show t", ":show tree"),
            (":show tree t", ":show tree total"),
            (":show cfg --d", ":show cfg --dot"),
            (":c size --dum", ":c size --dump-smt"),
            (":check --dump-", ":check --dump-smt"),
            ("size 1 --in", "size 1 --input"),
            ("size x --js", "size x --json"),
            (":load a --wi", ":load a --with"),
            (":diff a --ref Cargo.t", ":diff a --ref Cargo.toml"),
            (":diff Cargo.t", ":diff Cargo.toml"),
            (":diff Cargo.toml si", ":diff Cargo.toml size"),
        ];
        for (line, whole) in cases {
            let history = MemHistory::new();
            let (start, offers) =
                completions.complete(line, line.len(), &Context::new(&history)).unwrap();
            let lines = offers.iter().map(|it| format!("{}{}", &line[..start], it.replacement));
            assert_eq!(Vec::from_iter(lines), [whole]);
        }
    }
}
