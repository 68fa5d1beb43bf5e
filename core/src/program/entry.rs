//! A function or a query, ready to run under any meaning.

use std::fmt;
use std::sync::Arc;

use super::Program;
use super::mutation::Mutation;
use super::start::{Laziness, Start};
use crate::bounds::Bounds;
use crate::diagnostic::{Diagnostic, nearest};
use crate::direct::{Concrete, Oracle, Value};
use crate::effects::{Effects, Eval, Mark};
use crate::int::Int;
use crate::language::{Function, Unknown};
use crate::marking::Marking;
use crate::outcome::Outcome;
use crate::sort::{Sort, Sorts};
use crate::source::{Location, Source, Span};
use crate::symbolic::{Route, Symbolic, Trace};
use crate::term::Term;
use crate::tree::{Command, CommandTree, Tree};

/// Where a run starts: a function or a query of a [`Program`]. Cloning is cheap.
#[derive(Clone)]
pub struct Entry {
    pub(super) program: Program,
    pub(super) start: Arc<dyn Start>,
    /// The text of a query that is not in a file.
    pub(super) source: Option<Source>,
    pub(super) marking: Marking,
    pub(super) mutation: Mutation,
}

impl fmt::Debug for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Entry").field(&self.title()).finish()
    }
}

impl Entry {
    /// The program that it belongs to.
    pub fn program(&self) -> &Program {
        &self.program
    }

    /// The function's parameters, or the query's unknowns.
    pub fn unknowns(&self) -> &[Unknown] {
        self.start.unknowns()
    }

    /// The function, unless this is a query.
    pub fn function(&self) -> Option<&Function> {
        self.start.function()
    }

    /// How many answers a query asks for.
    pub fn limit(&self) -> Option<u64> {
        self.start.limit()
    }

    /// Where the function or the query is written.
    pub fn span(&self) -> Span {
        let whole = |source: &Source| source.span(0..source.text().len());
        self.source.as_ref().map_or(self.start.span(), whole)
    }

    /// The function's name, or the query's text.
    pub fn title(&self) -> String {
        let text = |source: Source| source.text().get(self.span().bytes()).map(str::to_owned);
        let name = self.function().map(|function| function.name.to_string());
        name.or_else(|| text(self.source_of(self.span())?)).unwrap_or_default()
    }

    /// A warning for each unknown of a query that is nearly a defined name.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        let names = if self.function().is_none() { self.program.language.names() } else { vec![] };
        let warn = |Unknown { name, span, .. }: &Unknown| {
            nearest(name, &names)?;
            let warning = Diagnostic::at(*span, format!("`{name}` is taken as an unknown"));
            Some(self.place(warning.suggesting(name, &names)))
        };
        self.unknowns().iter().filter_map(warn).collect()
    }

    /// The source that `span` is in.
    pub fn source_of(&self, span: Span) -> Option<Source> {
        let own = self.source.iter().chain(&*self.program.files).find(|source| source.owns(span));
        let library = || self.program.language.library().into_iter().find(|it| it.owns(span));
        own.cloned().or_else(library)
    }

    /// Where `span` starts.
    pub fn locate(&self, span: Span) -> Option<Location> {
        self.source_of(span)?.locate(span)
    }

    /// Gives `diagnostic` the source that its span is in.
    pub fn place(&self, diagnostic: Diagnostic) -> Diagnostic {
        let source = self.source_of(diagnostic.span());
        diagnostic.within(&source)
    }

    /// This entry, with unknowns that may be [undefined](Term::undefined) in any part. A part of its
    /// result that is undefined for that reason is no error. Only a lazy language has such values.
    pub fn partial(&self) -> Entry {
        self.lazily(Laziness { partial: true, ..self.start.laziness() })
    }

    /// Whether it is [`partial`](Self::partial).
    pub fn is_partial(&self) -> bool {
        self.start.laziness().partial
    }

    /// This entry, with a lazy result taken apart to its end. Otherwise the parts past a bound on
    /// nodes are [elided](Term::elided).
    pub fn unabridged(&self) -> Entry {
        self.lazily(Laziness { whole: true, ..self.start.laziness() })
    }

    fn lazily(&self, laziness: Laziness) -> Entry {
        if self.program.is_lazy() {
            self.starting(self.start.lazily(laziness))
        } else {
            self.clone()
        }
    }

    /// This entry, with the marks and the variables of the user's code kept in its command tree.
    pub fn marked(&self) -> Entry {
        Entry { marking: Marking::Keep, ..self.clone() }
    }

    /// This entry, ending as [`Outcome::Reached`] as soon as it comes to one of `targets`.
    pub fn until(&self, targets: impl IntoIterator<Item = (Mark, Span)>) -> Entry {
        Entry { marking: Marking::Until(Arc::new(targets.into_iter().collect())), ..self.clone() }
    }

    /// Its command tree, without the marks that only people and analyses need.
    pub(crate) fn stage_to_run(&self) -> Result<Tree, Diagnostic> {
        match self.marking {
            Marking::Keep => Entry { marking: Marking::Ignore, ..self.clone() }.stage(),
            _ => self.stage(),
        }
    }

    pub(super) fn starting(&self, start: Arc<dyn Start>) -> Entry {
        Entry { start, mutation: self.mutation.of_another_tree(), ..self.clone() }
    }

    /// Runs it on a fresh [`Concrete`].
    pub fn run(&self, args: &[Term], oracle: Oracle, bounds: &Bounds) -> Run {
        let twisted = self.twisted();
        self.run_by(args, oracle, bounds, |fx, args| match &twisted {
            Some(twisted) => twisted.interpret(fx, args),
            None => self.start.concrete(fx, args),
        })
    }

    pub(super) fn run_by<'p>(
        &self,
        args: &[Term],
        oracle: Oracle,
        bounds: &Bounds,
        interpret: impl FnOnce(&mut Concrete<'p>, &[Value<'p, Oracle>]) -> Eval<'p, Concrete<'p>>,
    ) -> Run {
        let mut fx = Concrete::new(oracle, bounds.clone());
        fx.waive(self.function().map(|function| function.name));
        fx.marking = self.marking.clone();
        let (wanted, given) = (self.unknowns().len(), args.len());
        let outcome = fx.run(args, |fx, args| {
            if wanted != given {
                return fx.unsupported(&format!(
                    "the number of arguments of `{}` is {wanted}, not {given}",
                    self.title()
                ));
            }
            let result = interpret(fx, args).and_then(|value| fx.settle(value));
            result.inspect_err(|_| fx.force_error())
        });
        Run {
            outcome: self.placed(outcome),
            steps: fx.steps(),
            productive: fx.productive,
            output: std::mem::take(&mut fx.output),
            input: fx.world.input_read(),
            caveats: std::mem::take(&mut fx.caveats),
        }
    }

    /// Runs it on a fresh [`Symbolic`], along `route`.
    pub fn trace(&self, route: Route, bounds: &Bounds) -> Result<Trace, Diagnostic> {
        let sorts = self.sorts(&self.stage()?)?;
        let twisted = self.twisted();
        let mut trace = Symbolic::trace(self.unknowns(), sorts, route, bounds, |fx, args| {
            fx.waive(self.function().map(|function| function.name));
            fx.marking = self.marking.clone();
            match &twisted {
                Some(twisted) => twisted.interpret(fx, args),
                None => self.start.symbolic(fx, args),
            }
        });
        trace.outcome = self.placed(trace.outcome);
        Ok(trace)
    }

    /// Its command tree.
    pub fn stage(&self) -> Result<Tree, Diagnostic> {
        let (marking, arity) = (self.marking.clone(), self.unknowns().len());
        let tree = match &self.twisted() {
            Some(twisted) => {
                CommandTree::stage_with(marking, arity, |fx, args| twisted.interpret(fx, args))
            }
            None => self.start.stage(marking),
        };
        tree.map_err(|error| self.place(error))
    }

    /// The sorts of its unknowns, and of those that `tree`, its command tree, brings in.
    pub fn sorts(&self, tree: &Tree) -> Result<Sorts, Diagnostic> {
        let inner = tree.statements().filter_map(|statement| match statement.command {
            Command::Unknown(sort) => Some(sort),
            Command::Input(width) => Some(Sort::Int(width)),
            _ => None,
        });
        let roots = self.unknowns().iter().map(|unknown| unknown.sort).chain(inner);
        Sorts::new(roots, |name| self.start.constructors(name)).map_err(|error| {
            let help = "search a function that takes a simpler type, and builds such a value";
            self.place(Diagnostic::at(self.span(), error.message()).with_help(help))
        })
    }

    fn placed(&self, outcome: Outcome) -> Outcome {
        match outcome {
            Outcome::Unsupported(diagnostic) => Outcome::Unsupported(self.place(diagnostic)),
            outcome => outcome,
        }
    }
}

/// A finished concrete run.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Run {
    /// How it ended.
    pub outcome: Outcome,
    /// The calls and loop turns that it made.
    pub steps: u64,
    /// What it printed. [`Program::show_output`] writes it.
    pub output: Vec<Term>,
    /// The input that it read.
    pub input: Vec<Int>,
    /// The warnings of the [`caveat`](crate::Effects::caveat) effects that it came to.
    pub caveats: Vec<String>,
    productive: u64,
}

/// The steps that `run` had made when it last got a part of a lazy result.
pub fn productive_steps(run: &Run) -> u64 {
    run.productive
}
