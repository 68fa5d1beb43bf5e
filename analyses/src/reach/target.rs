//! From what a user calls a place to the marks that a search is sent to.

use std::collections::HashSet;

use forkwise_core::tree::{Block, End};
use forkwise_core::{Diagnostic, Mark, Program, Source, Span};

use crate::places::source_order;

/// A place to reach: one or more marks, of which any will do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Target {
    /// Never empty, and in the order of the source.
    pub(super) marks: Vec<(Mark, Span)>,
}

impl Target {
    /// Every binding called `name`: the start of what is bound, or of a function's body. The name of
    /// a member may leave out its owner, as in `eval` for `Interpreter.eval`.
    pub fn binding(program: &Program, name: &str) -> Result<Target, Diagnostic> {
        let survey = Survey::of(program)?;
        let is_owner = |owner: &str| owner.is_empty() || owner.ends_with('.');
        let is_named = |mark, _| match mark {
            Mark::Binding(it) => it.strip_suffix(name).is_some_and(is_owner),
            _ => false,
        };
        survey.select(is_named).ok_or_else(|| {
            let names = survey.marks.iter().filter_map(|(mark, _)| match mark {
                Mark::Binding(name) => Some([name.as_str(), name.as_str().rsplit('.').next()?]),
                _ => None,
            });
            let place = program.files().first().map_or("the program", Source::name);
            survey
                .missing(format!("{place} has no binding `{name}`"))
                .suggesting(name, names.flatten())
        })
    }

    /// Every expression that starts on `line` of `file`. If there is none, every binding that does.
    pub fn line(program: &Program, file: &Source, line: usize) -> Result<Target, Diagnostic> {
        let survey = Survey::of(program)?;
        let lines = file.text().split_inclusive('\n').scan(0, |end, text| {
            *end += text.len();
            Some(*end - text.len()..*end)
        });
        let Some((bytes, _)) = lines.zip(1..).find(|(_, number)| *number == line) else {
            let error = Diagnostic::new(format!("{} has no line {line}", file.name()));
            return Err(error.with_help(format!("its last is {}", file.text().lines().count())));
        };
        let is_on_it = |span: Span| file.owns(span) && bytes.contains(&span.bytes().start);
        let expressions = survey.select(|mark, span| mark == Mark::Expression && is_on_it(span));
        expressions.or_else(|| survey.select(|_, span| is_on_it(span))).ok_or_else(|| {
            let error =
                survey.missing(format!("no expression starts on line {line} of {}", file.name()));
            let own = survey.marks.iter().map(|(_, span)| *span).filter(|span| file.owns(*span));
            let next = own.into_iter().find(|span| span.bytes().start >= bytes.end);
            match next.and_then(|span| file.locate(span)).filter(|_| error.help().is_none()) {
                Some(next) => error.with_help(format!("the next starts on line {}", next.line)),
                None => error,
            }
        })
    }

    /// Each branch that is written in the program, in order.
    pub fn branches(program: &Program) -> Result<Vec<Target>, Diagnostic> {
        let branch = |span| Target { marks: vec![(Mark::Expression, span)] };
        Ok(Survey::of(program)?.branches.into_iter().map(branch).collect())
    }

    /// Where it is written. Of several marks, this is the first.
    pub fn span(&self) -> Span {
        self.marks[0].1
    }
}

/// What is marked in any function or other use of a program, in the order of the source.
struct Survey {
    marks: Vec<(Mark, Span)>,
    branches: Vec<Span>,
    /// Something that cannot be run. The code after it has no marks.
    gap: Option<Diagnostic>,
}

impl Survey {
    fn of(program: &Program) -> Result<Survey, Diagnostic> {
        let (mut marks, mut branches, mut gap) = (Vec::new(), Vec::new(), None);
        // A function's tree holds those that it calls, which then need none of their own.
        let mut seen = HashSet::new();
        // In the order of the source, each link of a chain of calls might be staged with all the
        // links before it. In a scattered order, few are.
        let mut functions = Vec::from_iter(program.functions().iter().enumerate());
        functions.sort_by_key(|(index, _)| index.reverse_bits());
        for (_, function) in functions {
            if seen.contains(&(function.name, function.span)) {
                continue;
            }
            let entry = program.entry_at(function);
            let tree = entry.marked().stage()?;
            seen.extend(tree.functions.iter().map(|it| (it.signature.name, it.signature.span)));
            marks.extend(tree.marks());
            branches.extend(tree.branches());
            gap = gap.or_else(|| first_gap(tree.blocks()).map(|it| entry.place(it)));
        }
        if let Some(tree) = program.other_uses()? {
            marks.extend(tree.marks());
            branches.extend(tree.branches());
        }
        marks.sort_by_key(|(_, span)| source_order(program, *span));
        // Marks of two kinds may share a place, so equal ones need not be neighbours.
        let mut known = HashSet::new();
        marks.retain(|mark| known.insert(*mark));
        branches.sort_by_key(|span| source_order(program, *span));
        branches.dedup();
        Ok(Survey { marks, branches, gap })
    }

    fn select(&self, is_wanted: impl Fn(Mark, Span) -> bool) -> Option<Target> {
        let marks = self.marks.iter().copied().filter(|(mark, span)| is_wanted(*mark, *span));
        Some(Target { marks: marks.collect() }).filter(|target| !target.marks.is_empty())
    }

    fn missing(&self, message: String) -> Diagnostic {
        let help = |gap| format!("it may follow something that cannot be run, such as {gap}");
        self.gap.iter().map(help).fold(Diagnostic::new(message), Diagnostic::with_help)
    }
}

/// The first of `blocks` that ends at something of the user's that cannot be run.
pub(super) fn first_gap<'t>(mut blocks: impl Iterator<Item = &'t Block>) -> Option<Diagnostic> {
    blocks.find_map(|block| match &block.end {
        End::Unsupported(what) if block.at != Span::default() && !block.at.is_in_library() => {
            Some(Diagnostic::at(block.at, &**what))
        }
        _ => None,
    })
}
