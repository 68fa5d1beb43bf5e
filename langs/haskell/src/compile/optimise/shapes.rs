//! What the compiler asks of a node of the core tree.

use forkwise_core::Span;

use crate::ir::{Expr, Kind, Op};

const UNREACHABLE: &str = "a value that is not of its type";

impl Expr {
    /// The last arm of a case that lists every constructor.
    pub(in crate::compile) fn unreachable() -> Expr {
        Expr::unsupported(UNREACHABLE)
    }

    pub(crate) fn is_unreachable(&self) -> bool {
        matches!(&self.kind, Kind::Unsupported(what) if &**what == UNREACHABLE)
    }

    /// Says that the user wrote it at `span`. A node has one place, so this may add a node.
    pub(in crate::compile) fn written_at(mut self, span: Span) -> Expr {
        let is_elsewhere = self.span != span && self.span != Span::default();
        if is_elsewhere && (self.written || matches!(self.kind, Kind::Operate(Op::Throw, _))) {
            self = Expr::op(Op::Coerce, [self]);
        }
        (self.span, self.written) = (span, true);
        self
    }

    /// Whether it may be copied freely.
    pub(super) fn is_atom(&self) -> bool {
        !self.written
            && match &self.kind {
                Kind::Int(_) | Kind::Var(_) | Kind::Global(_) => true,
                Kind::Construct(_, fields) => fields.is_empty(),
                _ => false,
            }
    }

    /// Whether evaluating it does nothing but make it.
    pub(crate) fn is_value(&self) -> bool {
        let is_made = |it: &Expr| {
            matches!(it.kind, Kind::Delay(_) | Kind::Int(_) | Kind::Held(_)) && !it.written
        };
        !self.written
            && match &self.kind {
                Kind::Int(_) | Kind::Lambda(_) => true,
                Kind::Construct(_, fields) => fields.iter().all(is_made),
                _ => false,
            }
    }

    pub(super) fn undelayed(&self) -> &Expr {
        if let Kind::Delay(inner) = &self.kind { inner } else { self }
    }

    pub(super) fn undelay(&mut self) {
        if let Kind::Delay(inner) = &mut self.kind {
            *self = std::mem::replace(&mut **inner, Expr::int(0));
        }
    }

    pub(super) fn into_undelayed(mut self) -> Expr {
        self.undelay();
        self
    }
}

macro_rules! each_part {
    ($name:ident, $iter:ident $(, $mutable:tt)?) => {
        impl Expr {
            /// Gives `visit` the expressions that it is made of.
            pub(super) fn $name(&$($mutable)? self, visit: &mut impl FnMut(&$($mutable)? Expr)) {
                match &$($mutable)? self.kind {
                    Kind::Int(_) | Kind::Text(_) | Kind::Var(_) | Kind::Held(_) => {}
                    Kind::Global(_) | Kind::Unsupported(_) => {}
                    Kind::Construct(_, parts) | Kind::Jump(_, parts) | Kind::Operate(_, parts) => {
                        parts.$iter().for_each(visit);
                    }
                    Kind::Lambda(function) => visit(&$($mutable)? function.body),
                    Kind::Apply(function, args) => {
                        visit(function);
                        args.$iter().for_each(visit);
                    }
                    Kind::Delay(inner) | Kind::Binding(_, inner) => visit(inner),
                    Kind::Let(_, parts) => parts.$iter().for_each(visit),
                    Kind::LetRec(bindings, body) => {
                        bindings.$iter().for_each(|(_, value)| visit(value));
                        visit(body);
                    }
                    Kind::If(parts) => parts.$iter().for_each(visit),
                    Kind::Case(subject, _, arms) => {
                        visit(subject);
                        arms.$iter().for_each(|arm| visit(&$($mutable)? arm.body));
                    }
                    Kind::Join(_, body, point) => {
                        visit(body);
                        visit(&$($mutable)? point.body);
                    }
                }
            }
        }
    };
}

each_part!(each_part, iter);
each_part!(each_part_mut, iter_mut, mut);
