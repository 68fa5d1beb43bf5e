//! `repl`: the other commands, typed at a prompt.
//!
//! Each line becomes a command line, and runs on a program that is parsed afresh from the text that
//! was loaded. So no line can affect the next.

mod completion;
mod editor;
mod line;
mod pager;

use std::cell::RefCell;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use forkwise_core::{Diagnostic, Program, Source, Watch};

use self::editor::Editor;
use self::line::{HELP, Line};
use self::pager::Pager;
use super::args::{self, Command};
use super::console::Console;
use super::load::Loader;
use super::report::counted;
use super::session::{Session, Status};
use super::{CommandLine, binary_name};

/// What stands for the file when none is loaded.
const NO_FILE: &str = "<no file>";

struct Repl<'a> {
    command_line: &'a CommandLine,
    console: Console,
    editor: RefCell<Editor>,
    /// What Ctrl-C sets.
    interrupt: Arc<AtomicBool>,
    json: bool,
    /// What `:reload` loads.
    wanted: args::Repl,
    /// What last loaded without an error.
    loaded: Option<(args::Repl, Program)>,
}

pub(super) fn repl(
    command_line: &CommandLine,
    args: args::Repl,
    json: bool,
    interrupt: Arc<AtomicBool>,
) -> Status {
    let console = Console::standard(Watch::default());
    let editor = match Editor::new() {
        Ok(editor) => RefCell::new(editor),
        Err(error) => {
            console.error(&error);
            return Status::BadInput;
        }
    };
    let mut repl =
        Repl { command_line, console, editor, interrupt, json, wanted: args, loaded: None };
    // At a terminal the file can be mended, and then reloaded.
    if !repl.reload() && !repl.editor.borrow().is_terminal() {
        return Status::BadInput;
    }
    repl.chat("Type an expression or a query, or :help.");
    loop {
        let Some(text) = repl.editor.borrow_mut().next_entry(&repl.prompt()) else { break };
        match Line::parse(&text) {
            Ok(Line::Quit) => break,
            Ok(line) => repl.obey(line),
            Err(error) => repl.console.error(&error),
        }
        if repl.console.finish().is_err() {
            break;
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
        if self.editor.borrow().is_terminal() {
            self.console.say(text);
        }
    }

    fn obey(&mut self, line: Line) {
        match (line, &self.loaded) {
            (Line::Blank | Line::Quit, _) => {}
            (Line::Help, _) => self.console.print(HELP),
            (Line::Load(words), _) => {
                if let Some(Command::Repl(args)) = self.command(&["repl"], words) {
                    self.wanted = args;
                    self.reload();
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
            (Line::Expression(text, flags), Some((args, program))) => {
                let is_query = program.query(&text).is_ok_and(|it| !it.unknowns().is_empty());
                let verb = if is_query { "solve" } else { "run" };
                self.execute(args, program, &[verb], [vec![text], flags].concat());
            }
            (Line::Command(verbs, words), Some((args, program))) => {
                self.execute(args, program, &verbs, words);
            }
        }
    }

    /// Loads what is wanted, and says whether it could. If not, the old program stays.
    fn reload(&mut self) -> bool {
        let (languages, mut args) = (&self.command_line.languages, self.wanted.clone());
        if args.file.is_none() && args.loading.lang.is_none() {
            args.loading.lang = languages.first().map(|language| language.name.to_owned());
        }
        let kept = Vec::from_iter(args.file.is_none().then(|| Source::new(NO_FILE, "")));
        let loader = Loader { languages, folder: Path::new(""), kept: &kept };
        match loader.program(&path(&args), &args.loading) {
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

    /// Reads a command line, or says why it cannot.
    fn command(
        &self,
        verbs: &[&str],
        words: impl IntoIterator<Item = impl Into<OsString>>,
    ) -> Option<Command> {
        let start = [binary_name().into()].into_iter().chain(verbs.iter().map(OsString::from));
        let parsed = self.command_line.parse(start.chain(words.into_iter().map(Into::into)));
        parsed.map_err(|message| message.print()).ok().map(|arguments| arguments.command)
    }

    /// Runs the command `verbs` on the loaded program.
    fn execute(&self, args: &args::Repl, program: &Program, verbs: &[&str], words: Vec<String>) {
        let mut words: Vec<OsString> = words.into_iter().map(Into::into).collect();
        // These two name a suite before the program.
        let position = usize::from(matches!(verbs, ["replay" | "score"]) && !words.is_empty());
        words.insert(position, path(args).into());
        words.extend(args.loading.lang.iter().flat_map(|name| ["--lang".into(), name.into()]));
        words.extend(args.loading.with.iter().flat_map(|path| ["--with".into(), path.into()]));
        let Some(mut command) = self.command(verbs, words) else { return };

        self.interrupt.store(false, Ordering::Relaxed);
        let watch = Watch::default().with_interrupt(self.interrupt.clone());
        let pager = Pager::of(&mut command, program, &self.editor);
        let go_on = pager.as_ref().map(|pager| || pager.go_on());
        let console = Console::standard(watch.clone());
        let session = Session::new(self.command_line, console, watch, Path::new(""), self.json);
        session.keeping(program.files()).asking(go_on.as_ref().map(|it| it as _)).execute(&command);
        if pager.is_some_and(|pager| pager.was_declined()) {
            self.console.say("there may be more");
        }
        self.interrupt.store(false, Ordering::Relaxed);
    }
}

fn path(args: &args::Repl) -> PathBuf {
    args.file.clone().unwrap_or_else(|| NO_FILE.into())
}

fn is_no_file(source: &Source) -> bool {
    source.name() == NO_FILE
}
