//! Why a use of a library might come to code that no single call of its functions does.

use std::collections::{HashMap, HashSet};

use forkwise_core::tree::{Command, Tree};
use forkwise_core::{Bounds, Diagnostic, Entry, Mark, Span};
use forkwise_strategies::internal::backward::escapes;

use super::target::{Target, first_gap};
use crate::state::State;

const HELP: &str = "write a `main` that makes the calls, or ask about one call with `--from`";

pub(super) struct Library<'a> {
    entries: &'a [Entry],
    bounds: &'a Bounds,
    unsearched: Unsearched,
    /// By an entry's title: what `beyond_one_call` has said of it.
    known: HashMap<String, Option<Diagnostic>>,
}

impl<'a> Library<'a> {
    pub(super) fn new(entries: &'a [Entry], bounds: &'a Bounds) -> Result<Library<'a>, Diagnostic> {
        let uses = entries.first().map(|entry| entry.program().other_uses()).transpose()?.flatten();
        let searched =
            entries.iter().map(Entry::span).filter(|it| *it != Span::default()).collect();
        let unsearched = uses.map(|tree| Unsearched::of(&tree, &searched)).unwrap_or_default();
        Ok(Library { entries, bounds, unsearched, known: HashMap::new() })
    }

    /// Why a caller of `entry` might come to code that no single call of it does.
    pub(super) fn beyond_one_call(&mut self, entry: &Entry) -> Option<Diagnostic> {
        let ask = || {
            let why = if escapes(entry, self.bounds).gives_function {
                "may hand out a function, which its caller could call"
            } else if State::of(entry, self.bounds).is_used {
                "may use what earlier calls have changed"
            } else {
                return None;
            };
            let message = format!("`{}` {why}, and only single calls are searched", entry.title());
            Some(entry.place(Diagnostic::at(entry.span(), message).with_help(HELP)))
        };
        self.known.entry(entry.title()).or_insert_with(ask).clone()
    }

    /// Why a use that is no call of a public function might come to `target`.
    pub(super) fn beyond_functions(&self, target: &Target) -> Option<Diagnostic> {
        let Unsearched { marks, gap } = &self.unsearched;
        let Some((_, at)) = target.marks.iter().find(|mark| marks.contains(mark)) else {
            return gap.clone().map(|gap| self.entries[0].place(gap));
        };
        let message = "code that is no public function, such as an initialiser, may lead here, \
            and only calls of those functions are searched";
        Some(self.entries[0].place(Diagnostic::at(*at, message).with_help(HELP)))
    }
}

/// What the other uses of a library may come to without a call of a function that is searched.
#[derive(Default)]
struct Unsearched {
    marks: HashSet<(Mark, Span)>,
    /// Something of the user's that cannot be run, and so may lead anywhere.
    gap: Option<Diagnostic>,
}

impl Unsearched {
    /// The functions that are searched are defined at `searched`.
    fn of(tree: &Tree, searched: &HashSet<Span>) -> Unsearched {
        let (mut this, mut seen) = (Unsearched::default(), HashSet::new());
        let is_searched = |it: usize| searched.contains(&tree.functions[it].signature.span);
        let mut work = vec![&tree.entry];
        while let Some(body) = work.pop() {
            let mut named = Vec::new();
            for statement in body.all_statements() {
                match statement.command {
                    Command::Mark(mark) => drop(this.marks.insert((mark, statement.at))),
                    Command::Global(it) if is_searched(it) => {}
                    Command::Global(it) | Command::Constant(it) | Command::Delay(it) => {
                        named.push(it)
                    }
                    Command::Functions(ref group) => named.extend(group.iter().map(|(_, it)| *it)),
                    _ => {}
                }
            }
            this.gap = this.gap.or_else(|| first_gap(body.blocks()));
            let new = named.into_iter().filter(|position| seen.insert(*position));
            work.extend(new.map(|position| &tree.functions[position].body));
        }
        this
    }
}
