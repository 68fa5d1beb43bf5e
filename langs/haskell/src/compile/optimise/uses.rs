//! How often variables are used, and which functions are worth inlining.

use std::sync::Arc;

use forkwise_core::recurse;
use rustc_hash::FxHashMap;

use crate::ir::{Expr, Function, Global, Kind, Op, Var};

/// How often a variable or a join point may be needed, each time that it is bound.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Use {
    Never,
    Once,
    Often,
}

/// For each variable, how many lambdas are around its binding, and its use.
#[derive(Default)]
pub(super) struct Uses(FxHashMap<Var, (usize, Use)>);

impl Uses {
    pub(super) fn of(function: &Function) -> Uses {
        let mut uses = Uses::default();
        uses.bind(&function.params, 0);
        uses.walk(&function.body, 0);
        uses
    }

    pub(super) fn get(&self, var: Var) -> Use {
        self.0.get(&var).map_or(Use::Often, |it| it.1)
    }

    fn bind(&mut self, vars: &[Var], lambdas: usize) {
        self.0.extend(vars.iter().map(|var| (*var, (lambdas, Use::Never))));
    }

    fn walk(&mut self, expr: &Expr, mut lambdas: usize) {
        match &expr.kind {
            Kind::Var(var) | Kind::Held(var) | Kind::Jump(var, _) => {
                if let Some((outside, used)) = self.0.get_mut(var) {
                    // A variable that is written stays one, for its mutants.
                    let is_once = *used == Use::Never && *outside == lambdas && !expr.written;
                    *used = if is_once { Use::Once } else { Use::Often };
                }
            }
            Kind::Lambda(function) => {
                lambdas += 1;
                self.bind(&function.params, lambdas);
            }
            Kind::Let(var, _) | Kind::Join(var, ..) => self.bind(&[*var], lambdas),
            Kind::Case(_, _, arms) => arms.iter().for_each(|arm| self.bind(&arm.params, lambdas)),
            _ => {}
        }
        expr.each_part(&mut |part| recurse(|| self.walk(part, lambdas)));
    }
}

/// A global that is put in the place of its uses.
pub(in crate::compile) struct Unfolding {
    pub(super) function: Function,
    pub(super) uses: Uses,
}

/// The most nodes that an inlined function may have. It admits `div` at `Int`, with its checks.
const MAX_SIZE: usize = 24;

impl Unfolding {
    /// That of `global`, whose definition is `function`.
    pub(in crate::compile) fn of(function: &Function, global: Global) -> Option<Arc<Unfolding>> {
        let (body, mut size) = (&function.body, 0);
        let is_wrapper = matches!(&body.kind, Kind::Construct(_, fields) if fields.iter().all(|it| it.undelayed().is_atom()));
        // A constant is computed once. One that throws is better thrown where it is used.
        let is_worth_it = match function.params.len() {
            0 => body.is_atom() || matches!(body.kind, Kind::Operate(Op::Throw, _)),
            _ => true,
        };
        measure(body, global, &mut size);
        let is_small = size <= MAX_SIZE || is_wrapper && size < usize::MAX;
        (is_worth_it && is_small)
            .then(|| Arc::new(Unfolding { function: function.clone(), uses: Uses::of(function) }))
    }
}

/// Adds the size of `expr` to `size`. What loops, or calls `itself`, is as large as can be.
fn measure(expr: &Expr, itself: Global, size: &mut usize) {
    *size = size.saturating_add(match &expr.kind {
        Kind::Global(global) if *global == itself => usize::MAX,
        Kind::LetRec(..) => usize::MAX,
        Kind::Delay(_) | Kind::Text(_) | Kind::Unsupported(_) | Kind::Int(_) => 0,
        _ => 1,
    });
    expr.each_part(&mut |part| recurse(|| measure(part, itself, size)));
}
