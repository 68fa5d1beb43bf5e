//! Standard output and standard error: prompt results, few writes, and progress on a terminal.

use std::io::{self, BufWriter, ErrorKind, IsTerminal, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::thread;
use std::time::{Duration, Instant};

use annotate_snippets::Level;
use forkwise_core::{Diagnostic, Stop, Watch};

use super::files;
use super::render;
use super::report::counted;
use super::tone::Tone;

/// This many results are each written at once. Later ones wait for the next tick or a full
/// buffer, so a flood takes few writes and a short command starts no thread.
const WRITTEN_AT_ONCE: u64 = 32;
const TICK: Duration = Duration::from_millis(50);
const PROGRESS_AFTER: Duration = Duration::from_millis(500);
const BUFFER: usize = 64 << 10;
const ERASE_LINE: &str = "\r\x1B[K";

#[derive(Clone)]
pub(crate) struct Console {
    streams: Arc<Mutex<Streams>>,
    /// Whether messages are in colour, and whether results are.
    colour: bool,
    colours_results: bool,
    shows_progress: bool,
    /// Whether results go to a terminal, where Ctrl-C may cut a long one short.
    pub(super) is_watched: bool,
}

/// Why some output was not written.
#[derive(Clone, Copy)]
pub(super) enum Unwritten {
    /// The pipe was closed, which is no error.
    Unwanted,
    Lost,
}

struct Streams {
    out: BufWriter<Box<dyn Write + Send>>,
    err: Box<dyn Write + Send>,
    results: u64,
    /// The first failure to write `out`. It interrupts `watch`, since no one is listening.
    failure: Option<Unwritten>,
    /// The message for it, until that is given.
    untold: Option<Diagnostic>,
    watch: Watch,
    ticking: bool,
    /// What is being done, and since when.
    activity: Option<(String, Instant)>,
    /// The results and the steps of the search under way.
    counts: Option<(u64, u64)>,
    /// The progress line that is on the terminal.
    drawn: String,
}

impl Console {
    /// The process's own streams.
    pub(super) fn standard(watch: Watch) -> Console {
        let is_able = std::env::var_os("TERM").is_none_or(|it| it != "dumb");
        let is_wanted = is_able && std::env::var_os("NO_COLOR").is_none_or(|it| it.is_empty());
        Console {
            colour: is_wanted && io::stderr().is_terminal(),
            colours_results: is_wanted && io::stdout().is_terminal(),
            shows_progress: is_able && io::stderr().is_terminal(),
            is_watched: io::stdout().is_terminal(),
            ..Console::new(io::stdout(), io::stderr(), watch)
        }
    }

    pub(crate) fn new(
        out: impl Write + Send + 'static,
        err: impl Write + Send + 'static,
        watch: Watch,
    ) -> Console {
        let streams = Streams {
            out: BufWriter::with_capacity(BUFFER, Box::new(out)),
            err: Box::new(err),
            results: 0,
            failure: None,
            untold: None,
            watch,
            ticking: false,
            activity: None,
            counts: None,
            drawn: String::new(),
        };
        let streams = Arc::new(Mutex::new(streams));
        Console {
            streams,
            colour: false,
            colours_results: false,
            shows_progress: false,
            is_watched: false,
        }
    }

    /// `text` as it is to be printed, in the colour of `tone` if there is colour.
    pub(super) fn painted(&self, text: &str, tone: Tone) -> String {
        match tone {
            Tone::Good if self.colours_results => format!("\x1B[32m{text}\x1B[0m"),
            Tone::Odd if self.colours_results => format!("\x1B[33m{text}\x1B[0m"),
            Tone::Bad if self.colours_results => format!("\x1B[1;31m{text}\x1B[0m"),
            _ => text.to_owned(),
        }
    }

    /// Writes `text` and a line break to standard output.
    pub(super) fn print(&self, text: &str) {
        let mut streams = lock(&self.streams);
        streams.erase();
        streams.write(text, self.is_watched);
        streams.attempt(|out| out.write_all(b"\n"));
        streams.results += 1;
        if streams.results <= WRITTEN_AT_ONCE || !self.tick(&mut streams) {
            streams.attempt(Write::flush);
        }
    }

    /// Writes `text` to standard output as it is.
    pub(super) fn write(&self, text: &str) {
        let mut streams = lock(&self.streams);
        streams.erase();
        streams.write(text, self.is_watched);
    }

    pub(super) fn error(&self, diagnostic: &Diagnostic) {
        self.say(&render::diagnostic(Level::ERROR, diagnostic, self.colour));
    }

    pub(super) fn warning(&self, diagnostic: &Diagnostic) {
        self.say(&render::diagnostic(Level::WARNING, diagnostic, self.colour));
    }

    /// Writes `text` and a line break to standard error, after the results so far.
    pub(super) fn say(&self, text: &str) {
        let mut streams = lock(&self.streams);
        streams.erase();
        streams.attempt(Write::flush);
        streams.tell(&format!("{text}\n"));
    }

    /// Says what a terminal is to show if the work that starts now takes long.
    pub(super) fn begin(&self, activity: impl FnOnce() -> String) {
        if self.shows_progress {
            let mut streams = lock(&self.streams);
            streams.activity = Some((activity(), Instant::now()));
            streams.counts = None;
            self.tick(&mut streams);
        }
    }

    /// Changes the words of the progress line, and keeps its clock running.
    pub(super) fn retitle(&self, activity: impl FnOnce() -> String) {
        if let Some((title, _)) = &mut lock(&self.streams).activity {
            *title = activity();
        }
    }

    /// What to tell of a search's results and steps so far, if progress is shown.
    pub(super) fn meter(&self) -> Option<impl Fn(u64, u64) + Send + Sync + 'static> {
        let streams = self.shows_progress.then(|| self.streams.clone())?;
        Some(move |results, steps| lock(&streams).counts = Some((results, steps)))
    }

    /// Leaves the terminal to `ask`, with all results written and no progress shown.
    pub(super) fn pausing<T>(&self, ask: impl FnOnce() -> T) -> T {
        let mut streams = lock(&self.streams);
        streams.erase();
        streams.attempt(Write::flush);
        let reply = ask();
        streams.activity.iter_mut().for_each(|(_, start)| *start = Instant::now());
        reply
    }

    /// Ends the progress line and writes what is waiting. Gives the failure to write, if any, and
    /// reports it unless the reader has only stopped reading.
    pub(super) fn finish(&self) -> Result<(), Unwritten> {
        let mut streams = lock(&self.streams);
        streams.activity = None;
        streams.erase();
        streams.attempt(Write::flush);
        let (failure, untold) = (streams.failure, streams.untold.take());
        drop(streams);
        untold.iter().for_each(|error| self.error(error));
        failure.map_or(Ok(()), Err)
    }

    /// How many lines of results have been printed. It waits for one that is being written.
    pub(super) fn lines(&self) -> u64 {
        lock(&self.streams).results
    }

    /// Writes a `last_line` of output and `error`. No thread writes while the result is held.
    pub(super) fn close(&self, last_line: Option<String>, error: &Diagnostic) -> impl Sized {
        let mut streams = lock(&self.streams);
        streams.erase();
        last_line.into_iter().for_each(|line| streams.attempt(|out| writeln!(out, "{line}")));
        streams.attempt(Write::flush);
        streams.tell(&(render::diagnostic(Level::ERROR, error, self.colour) + "\n"));
        streams
    }

    /// Starts the thread that flushes and draws progress, and says whether it runs.
    fn tick(&self, streams: &mut Streams) -> bool {
        if !streams.ticking {
            let shared = Arc::downgrade(&self.streams);
            streams.ticking = thread::Builder::new().spawn(move || ticker(&shared)).is_ok();
        }
        streams.ticking
    }
}

/// The error for a failure to write the output. A reader that has stopped reading is none.
pub(super) fn loss(error: &io::Error) -> Option<Diagnostic> {
    (error.kind() != ErrorKind::BrokenPipe).then(|| files::cannot("write the output", error))
}

fn ticker(streams: &Weak<Mutex<Streams>>) {
    loop {
        thread::sleep(TICK);
        let Some(streams) = streams.upgrade() else { return };
        let mut streams = lock(&streams);
        streams.attempt(Write::flush);
        streams.draw();
    }
}

fn lock(streams: &Mutex<Streams>) -> MutexGuard<'_, Streams> {
    streams.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Streams {
    fn write(&mut self, mut text: &str, may_be_cut: bool) {
        while may_be_cut && text.len() > BUFFER {
            let (start, rest) = text.split_at(text.floor_char_boundary(BUFFER));
            self.attempt(|out| out.write_all(start.as_bytes()));
            text = if self.watch.poll() == Err(Stop::Interrupt) { "…" } else { rest };
        }
        self.attempt(|out| out.write_all(text.as_bytes()));
    }

    fn attempt(
        &mut self,
        write: impl FnOnce(&mut BufWriter<Box<dyn Write + Send>>) -> io::Result<()>,
    ) {
        if self.failure.is_none()
            && let Err(error) = write(&mut self.out)
        {
            self.untold = loss(&error);
            self.failure =
                Some(self.untold.as_ref().map_or(Unwritten::Unwanted, |_| Unwritten::Lost));
            self.watch.interrupt();
        }
    }

    /// There is nowhere to report a failure to write to standard error.
    fn tell(&mut self, text: &str) {
        let _ = self.err.write_all(text.as_bytes());
    }

    fn draw(&mut self) {
        let Some((activity, start)) = &self.activity else { return };
        let mut line = format!("{activity}: {:.1} s", start.elapsed().as_secs_f64());
        if let Some((results, steps)) = self.counts {
            line += &format!(", {}, {}", counted(steps, "step"), counted(results, "result"));
        }
        if start.elapsed() >= PROGRESS_AFTER && line != self.drawn {
            // Wrapping is off meanwhile, since a wrapped line could not be erased.
            self.tell(&format!("{ERASE_LINE}\x1B[?7l{line}\x1B[?7h"));
            self.drawn = line;
        }
    }

    fn erase(&mut self) {
        if !self.drawn.is_empty() {
            self.drawn.clear();
            self.tell(ERASE_LINE);
        }
    }
}
