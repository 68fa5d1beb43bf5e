//! Reads lines, with editing and history at a terminal.

use std::io::ErrorKind;
use std::path::PathBuf;
use std::{env, fs};

use forkwise_core::{Diagnostic, Program};
use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{CompletionType, Config};

use super::completion::Completions;
use crate::cli::catalog::binary_name;

const LINES_OF_HISTORY: usize = 1000;

pub(super) struct Editor {
    lines: rustyline::Editor<Completions, FileHistory>,
    /// Where a terminal's history is kept.
    history: Option<PathBuf>,
    /// A line that was typed as a reply, and is the next entry.
    waiting: Option<String>,
}

impl Editor {
    pub(super) fn new(grammar: clap::Command, is_terminal: bool) -> Result<Editor, Diagnostic> {
        let config = Config::builder().completion_type(CompletionType::List);
        let config = config.max_history_size(LINES_OF_HISTORY);
        let mut lines = config
            .and_then(|config| rustyline::Editor::with_config(config.build()))
            .map_err(|error| Diagnostic::new(format!("cannot use the terminal: {error}")))?;
        lines.set_helper(Some(Completions::new(grammar)));
        let history = history_file().filter(|_| is_terminal);
        // The prompt works as well without a history.
        history.iter().for_each(|file| _ = lines.load_history(file));
        Ok(Editor { lines, history, waiting: None })
    }

    pub(super) fn complete_from(&mut self, program: &Program) {
        self.lines.helper_mut().into_iter().for_each(|it| it.take_names(program));
    }

    /// The next line, or the lines between `:{` and `:}`. Ctrl-C gives a blank one.
    pub(super) fn next_entry(&mut self, prompt: &str) -> Option<String> {
        match self.entry(prompt) {
            Ok(entry) => {
                self.remember(&entry);
                Some(entry)
            }
            Err(ReadlineError::Interrupted) => Some(String::new()),
            // The line is lost, and this makes an error of it that says why.
            Err(ReadlineError::Io(error)) if error.kind() == ErrorKind::InvalidData => {
                Some(char::REPLACEMENT_CHARACTER.into())
            }
            Err(_) => None,
        }
    }

    /// The reply to a question, unless it is Ctrl-C or the end of the input.
    pub(super) fn reply(&mut self, question: &str) -> Option<String> {
        self.lines.readline(question).ok()
    }

    /// Makes `line` the next entry.
    pub(super) fn put_back(&mut self, line: String) {
        self.waiting = Some(line);
    }

    fn entry(&mut self, prompt: &str) -> Result<String, ReadlineError> {
        let first = self.waiting.take().map_or_else(|| self.lines.readline(prompt), Ok)?;
        let first = first.trim_start_matches('\u{FEFF}');
        if first.trim() != ":{" {
            return Ok(first.to_owned());
        }
        let mut block = Vec::new();
        loop {
            match self.lines.readline("| ") {
                Ok(line) if line.trim() != ":}" => block.push(line),
                Ok(_) | Err(ReadlineError::Eof) => return Ok(block.join("\n")),
                Err(error) => return Err(error),
            }
        }
    }

    fn remember(&mut self, entry: &str) {
        if let Some(file) = &self.history
            && self.lines.add_history_entry(entry).is_ok_and(|is_new| is_new)
        {
            file.parent().iter().for_each(|folder| _ = fs::create_dir_all(folder));
            _ = self.lines.append_history(file);
        }
    }
}

fn history_file() -> Option<PathBuf> {
    let state = env::var_os("XDG_STATE_HOME").map(PathBuf::from).filter(|it| it.is_absolute());
    let state = state.or_else(|| Some(env::home_dir()?.join(".local/state")))?;
    Some(state.join(binary_name()).join("history"))
}
