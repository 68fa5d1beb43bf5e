//! What the flow says of the values that outlast a call.

use forkwise_core::Span;
use rustc_hash::FxHashSet;

use super::Kind;
use super::analysis::{Analysis, Holder};
use crate::backward::graph::{Definition, ENTRY, End, Var};

/// What may outlast a call of an entry. Each `false` is certain.
#[derive(Clone, Debug, Default)]
pub struct Escapes {
    /// One of the program's functions may be in its result, in what it throws, or in what it writes to
    /// a cell that its caller has.
    pub gives_function: bool,
    /// Its arguments, its result or what it throws may hold a cell, a function or a thunk.
    pub to_caller: bool,
    /// A global cell may hold one.
    pub to_globals: bool,
    /// A global thunk may give one.
    pub to_constants: bool,
    /// The places that may assign to a global cell.
    pub global_writes: Vec<Span>,
}

impl Escapes {
    pub(in crate::backward) const ANYTHING: Escapes = Escapes {
        gives_function: true,
        to_caller: true,
        to_globals: true,
        to_constants: true,
        global_writes: Vec::new(),
    };
}

impl Analysis<'_> {
    pub(super) fn escapes(&self) -> Escapes {
        let graph = self.graph;
        let (mut own, mut globals) = (vec![Holder::Thrown], Vec::new());
        let (mut constants, mut global_writes) = (Vec::new(), Vec::new());
        let is_global = |kind: &Kind| match kind {
            Kind::Cell(cell) => matches!(graph[*cell].definition, Definition::GlobalCell(_)),
            _ => false,
        };
        for (var, variable) in (0..).map(Var).zip(&graph.variables) {
            match variable.definition {
                Definition::GlobalCell(cell) => globals.push(Holder::Content(cell)),
                Definition::GlobalThunk(body, _) if let End::Return(it) = graph.body(body).end => {
                    constants.push(Holder::Var(it));
                }
                Definition::Write(cell, _) if self.flow.kinds(cell).iter().any(is_global) => {
                    global_writes.push(variable.at);
                }
                // The entry makes the arguments and gets the result. A function that it only names is
                // neither.
                Definition::Function(_) => {}
                _ => own.extend((variable.procedure == ENTRY).then_some(Holder::Var(var))),
            }
        }
        let result =
            if let End::Return(it) = graph.body(ENTRY).end { Some(Holder::Var(it)) } else { None };
        let shared: FxHashSet<_> = self.parts(own.into_iter().chain(result)).collect();
        let written = graph.variables.iter().filter_map(|variable| match variable.definition {
            Definition::Write(cell, content)
                if self.flow.kinds(cell).iter().any(|kind| shared.contains(kind)) =>
            {
                Some(Holder::Var(content))
            }
            _ => None,
        });
        let given = written.chain(result).chain([Holder::Thrown]);
        Escapes {
            gives_function: self.parts(given).any(|kind| matches!(kind, Kind::Closure(..))),
            to_caller: shared.iter().any(|kind| kind.is_opaque()),
            to_globals: self.parts(globals).any(Kind::is_opaque),
            to_constants: self.parts(constants).any(Kind::is_opaque),
            global_writes,
        }
    }
}
