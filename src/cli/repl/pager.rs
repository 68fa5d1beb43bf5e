//! Holds a search between its results until more are asked for.

use std::cell::{Cell, RefCell};
use std::time::Duration;

use forkwise_analyses::{Options, count_answers};
use forkwise_core::{Bounds, Program, Watch};

use super::editor::Editor;
use crate::cli::args::{Command, Search};

const PATHS_AT_ONCE: u64 = 10;

/// The work that goes into finding out which answer is the last, so as not to ask after it.
const FORESIGHT: u64 = 20_000;

pub(super) struct Pager<'a> {
    editor: &'a RefCell<Editor>,
    /// How many results one request gives.
    page: u64,
    shown: Cell<u64>,
    allowed: Cell<u64>,
    /// How many results there are, if that is known.
    total: Option<u64>,
    declined: Cell<bool>,
}

impl<'a> Pager<'a> {
    /// A pager, if `command` lists results and does not say how many. The command is then made to go
    /// on without end, since the clock would run while a person reads.
    pub(super) fn of(
        command: &mut Command,
        program: &Program,
        watch: &Watch,
        editor: &'a RefCell<Editor>,
    ) -> Option<Pager<'a>> {
        let (search, page, total) = match command {
            Command::Solve(args) if args.take.is_none() && !args.all && !args.count => {
                let total = few_answers(program, args.query.as_ref()?, &args.forward.search, watch);
                args.all = true;
                (&mut args.forward.search, 1, total)
            }
            Command::Paths(args)
                if args.take.is_none()
                    && !args.all
                    && !args.count
                    && args.flags.page.html.is_none() =>
            {
                (&mut args.flags.forward.search, PATHS_AT_ONCE, None)
            }
            _ => return None,
        };
        search.limits.timeout.get_or_insert(Duration::ZERO);
        let (shown, allowed, declined) = (Cell::new(0), Cell::new(page), Cell::new(false));
        Some(Pager { editor, page, shown, allowed, total, declined })
    }

    /// Counts a result that has been shown, and says whether the search is to go on.
    pub(super) fn go_on(&self) -> bool {
        self.shown.update(|shown| shown + 1);
        if self.shown.get() < self.allowed.get() || Some(self.shown.get()) == self.total {
            return true;
        }
        let mut editor = self.editor.borrow_mut();
        let reply = editor.reply("more (Enter, :all, or . to stop)? ");
        let more = match reply.as_deref().map(str::trim) {
            Some("" | ";" | ":more") => self.page,
            Some(":all") => u64::MAX,
            Some(".") | None => 0,
            Some(entry) => {
                editor.put_back(entry.to_owned());
                0
            }
        };
        self.allowed.set(self.shown.get().saturating_add(more));
        self.declined.set(more == 0);
        more > 0
    }

    pub(super) fn was_declined(&self) -> bool {
        self.declined.get()
    }
}

/// How many answers `query` has, if a short search finds them all.
fn few_answers(program: &Program, query: &str, flags: &Search, watch: &Watch) -> Option<u64> {
    let bounds = Bounds::default().with_work(FORESIGHT).with_budget(flags.limits.budget);
    let options = Options::default().with_bounds(bounds.with_watch(watch.clone()));
    let summary = count_answers(&program.query(query).ok()?, &options).ok()?;
    summary.is_complete().then_some(summary.results)
}
