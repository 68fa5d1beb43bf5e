//! `repl`: the other commands, typed at a prompt.
//!
//! Each line becomes a command line, and runs on a program that is parsed afresh from the text that
//! was loaded. So no line can affect the next.
//!
//! Work that polls no limit can be stopped only by ending the process. At a terminal, the guard
//! then puts a new prompt in its place.

mod completion;
mod editor;
mod line;
mod pager;

use std::cell::RefCell;
use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::{env, process};

use clap::error::{ContextKind, ContextValue};
use forkwise_core::{Diagnostic, Program, Source, Watch};

use self::editor::Editor;
use self::line::{HELP, Line};
use self::pager::Pager;
use super::args::{self, Arguments, Command, Limits};
use super::catalog::{Catalog, binary_name};
use super::commands;
use super::console::{Console, Unwritten};
use super::files::load::Loader;
use super::guard::{Ending, Guard, catch_signals};
use super::report::counted;
use super::session::Session;
use super::status::Status;

/// What stands for the file when none is loaded.
const NO_FILE: &str = "<no file>";

/// A program, and what it was loaded from.
type Loaded = (args::Repl, Program);

struct Repl<'a> {
    catalog: &'a Catalog,
    console: Console,
    editor: RefCell<Editor>,
    is_terminal: bool,
    /// What Ctrl-C sets, and the watch that it interrupts.
    interrupt: Arc<AtomicBool>,
    watch: Watch,
    json: bool,
    /// What `:reload` loads.
    wanted: args::Repl,
    /// What last loaded without an error.
    loaded: Option<Loaded>,
}

pub(super) fn repl(catalog: &Catalog, wanted: args::Repl, json: bool) -> Status {
    let is_terminal = io::stdin().is_terminal();
    let interrupt = catch_signals(!is_terminal);
    let watch = Watch::default().with_interrupt(interrupt.clone());
    let console = Console::standard(watch.clone());
    let editor = match Editor::new(catalog.grammar(binary_name()), is_terminal) {
        Ok(editor) => RefCell::new(editor),
        Err(error) => {
            console.error(&error);
            return Status::BadInput;
        }
    };
    let loaded = None;
    let mut repl =
        Repl { catalog, console, editor, is_terminal, interrupt, watch, json, wanted, loaded };
    // At a terminal the file can be mended, and then reloaded.
    if !repl.reload() && !is_terminal {
        return Status::BadInput;
    }
    repl.chat("Type an expression or a query, or :help.");
    loop {
        let Some(text) = repl.editor.borrow_mut().next_entry(&repl.prompt()) else { break };
        repl.interrupt.store(false, Ordering::Relaxed);
        match Line::parse(&text) {
            Ok(Line::Quit) => break,
            Ok(line) => repl.obey(line),
            Err(error) => repl.console.error(&error),
        }
        match repl.console.finish() {
            Ok(()) => {}
            Err(Unwritten::Unwanted) => break,
            Err(Unwritten::Lost) => return Status::BadInput,
        }
    }
    Status::Fine
}

impl Repl<'_> {
    fn prompt(&self) -> String {
        let file = self.loaded.as_ref().and_then(|(args, _)| args.file.as_ref()?.file_stem());
        format!("{}> ", file.unwrap_or_default().to_string_lossy())
    }

    /// Says what only a person at a terminal needs.
    fn chat(&self, text: &str) {
        if self.is_terminal {
            self.console.say(text);
        }
    }

    fn obey(&mut self, line: Line) {
        match (line, &self.loaded) {
            (Line::Blank | Line::Quit, _) => {}
            (Line::Help, _) => self.console.print(HELP),
            (Line::Load(words), _) => {
                match self.parse(["repl".to_owned()].into_iter().chain(words)).map(|it| it.command)
                {
                    Ok(Command::Repl(args)) => {
                        self.wanted = args;
                        self.reload();
                    }
                    other => other.err().iter().for_each(|message| _ = message.print()),
                }
            }
            (Line::Reload, _) => _ = self.reload(),
            (_, None) => self
                .console
                .error(&Diagnostic::new("no program is loaded").with_help("use `:load FILE`")),
            (Line::Functions, Some((_, program))) => {
                let names = program.functions().iter().map(|function| function.name.as_str());
                self.console.print(&Vec::from_iter(names).join("\n"));
            }
            (Line::Expression(text, flags), Some(loaded)) => self.evaluate(loaded, text, flags),
            (Line::Command(verbs, words), Some(loaded)) => self.execute(loaded, &verbs, words),
        }
    }

    /// Loads what is wanted, and says whether it could. If not, the old program stays.
    fn reload(&mut self) -> bool {
        let (languages, mut args) = (&self.catalog.languages, self.wanted.clone());
        if args.file.is_none() && args.loading.lang.is_none() {
            args.loading.lang = languages.first().map(|language| language.name.to_owned());
        }
        let kept = Vec::from_iter(args.file.is_none().then(|| Source::new(NO_FILE, "")));
        let loader = Loader { languages, folder: Path::new(""), kept: &kept };
        let guard = self.guard(None, Ending::PLAIN);
        let loaded = loader.program(&path(&args), &args.loading);
        drop(guard);
        match loaded {
            Ok(program) => {
                let functions = counted(program.functions().len() as u64, "function");
                self.chat(&match &args.file {
                    Some(file) => format!("Loaded {}, with {functions}.", file.display()),
                    None => format!("The language is {}; :load reads a file.", program.language()),
                });
                self.editor.borrow_mut().complete_from(&program);
                self.loaded = Some((args, program));
                true
            }
            // Not every language has an empty program.
            Err(error) if args.file.is_none() && error.file().is_some_and(is_no_file) => true,
            Err(error) => {
                self.console.error(&error);
                if let Some((old, _)) = &self.loaded {
                    // A file with a mistake is worth reloading, and a mistyped name is not.
                    if error.file().is_none() {
                        self.wanted = old.clone();
                    }
                    self.console.say("The program that was loaded before is still in use.");
                }
                false
            }
        }
    }

    fn parse(
        &self,
        words: impl IntoIterator<Item = impl Into<OsString>>,
    ) -> Result<Arguments, clap::Error> {
        let words = words.into_iter().map(Into::into);
        let words = [binary_name().into()].into_iter().chain(words);
        let arguments = self.catalog.parse(words).map_err(at_the_prompt)?;
        Ok(Arguments { json: arguments.json || self.json, ..arguments })
    }

    /// Solves `text` if it has unknowns, and otherwise runs it.
    fn evaluate(&self, loaded @ (args, program): &Loaded, text: String, flags: Vec<String>) {
        let words = [vec![text], flags].concat();
        let read_as = |verb| self.parse(command_line(args, &[verb], words.clone())).ok();
        let arguments = read_as("run").or_else(|| read_as("solve"));
        let guard =
            self.guard(arguments.as_ref().and_then(|it| it.command.limits()), Ending::PLAIN);
        let query = program.query(&words[0]);
        let is_definition = query.is_err() && self.defines(program, &words[0]);
        drop(guard);
        if is_definition {
            let error = Diagnostic::new("nothing can be defined at the prompt");
            return self.console.error(&error.with_help("put it in the file, and `:reload`"));
        }
        let is_query = query.is_ok_and(|it| !it.unknowns().is_empty());
        // As a query it would only say that the word may be true.
        if is_query && let word @ ("help" | "quit" | "exit") = words[0].as_str() {
            let help = "a command starts with a colon, as `:help` and `:quit` do";
            let error = Diagnostic::new(format!("`{word}` is not defined")).with_help(help);
            return self.console.error(&error);
        }
        self.execute(loaded, &[if is_query { "solve" } else { "run" }], words);
    }

    /// Whether `text` would add a name to `program`, as one more file of it.
    fn defines(&self, program: &Program, text: &str) -> bool {
        let copy = |file: &Source| Source::new(file.name(), file.text());
        let files =
            Vec::from_iter(program.files().iter().map(copy).chain([Source::new(NO_FILE, text)]));
        let language = self.catalog.languages.iter().find(|it| it.name == program.language());
        let larger = language.and_then(|it| (it.parse)(&files).ok());
        larger.is_some_and(|it| it.names().len() > program.names().len())
    }

    /// Runs the command `verbs` on the loaded program.
    fn execute(&self, (args, program): &Loaded, verbs: &[&str], words: Vec<String>) {
        let mut arguments = match self.parse(command_line(args, verbs, words)) {
            Ok(arguments) => arguments,
            Err(message) => return drop(message.print()),
        };
        let guard = self.guard(arguments.command.limits(), Ending::of(&arguments));
        let pager = Pager::of(&mut arguments.command, program, &self.watch, &self.editor);
        let go_on = pager.as_ref().map(|pager| || pager.go_on());
        let (console, watch) = (self.console.clone(), self.watch.clone());
        let session = Session::new(self.catalog, console, watch, Path::new(""), &arguments);
        let session = session.keeping(program.files()).asking(go_on.as_ref().map(|it| it as _));
        commands::execute(session.guarded(guard), &arguments.command);
        if pager.is_some_and(|pager| pager.was_declined()) {
            self.console.say("there may be more");
        }
    }

    fn guard(&self, limits: Option<&Limits>, ending: Ending) -> Guard {
        Guard::post(&self.console, &self.watch, limits, ending.followed_by(self.successor()))
    }

    /// A new prompt for the program in use. Lines that came through a pipe would be lost to it.
    fn successor(&self) -> Option<process::Command> {
        let (args, _) = self.loaded.as_ref().filter(|_| self.is_terminal)?;
        let mut successor = process::Command::new(env::current_exe().ok()?);
        successor
            .arg("repl")
            .args(&args.file)
            .args(loading(args))
            .args(self.json.then_some("--json"));
        Some(successor)
    }
}

/// `error`, with its usage as the command is typed here.
fn at_the_prompt(mut error: clap::Error) -> clap::Error {
    if let Some(usage) = error.get(ContextKind::Usage).map(ToString::to_string) {
        let usage = usage.replacen(&format!("{} ", binary_name()), ":", 1);
        let mut usage = usage.replacen(":repl ", ":load ", 1);
        // The last such word is the program, since flags come first.
        let program = [" <REF>", " <FILE>"].iter().find_map(|it| usage.rmatch_indices(it).next());
        if let Some(range) = program.map(|(at, word)| at..at + word.len()) {
            usage.replace_range(range, "");
        }
        error.insert(ContextKind::Usage, ContextValue::StyledStr(usage.into()));
    }
    error
}

/// The command `verbs` with its `words`, for the program of `args`.
fn command_line(args: &args::Repl, verbs: &[&str], words: Vec<String>) -> Vec<OsString> {
    // These two name a suite before the program.
    let position = usize::from(matches!(verbs, ["replay" | "score"]) && !words.is_empty());
    let mut line = Vec::from_iter(verbs.iter().map(OsString::from));
    line.extend(words.into_iter().map(OsString::from));
    line.insert(verbs.len() + position, path(args).into());
    line.extend(loading(args));
    line
}

/// The flags that say how the program of `args` is loaded.
fn loading(args: &args::Repl) -> impl Iterator<Item = OsString> {
    let lang = args.loading.lang.iter().flat_map(|name| ["--lang".into(), name.into()]);
    lang.chain(args.loading.with.iter().flat_map(|path| ["--with".into(), path.into()]))
}

fn path(args: &args::Repl) -> PathBuf {
    args.file.clone().unwrap_or_else(|| NO_FILE.into())
}

fn is_no_file(source: &Source) -> bool {
    source.name() == NO_FILE
}
