//! What a call may start with, apart from a selection: a name, `new` or a literal.

use forkwise_core::{Int, Name, Span};

use super::calls::{Arguments, Call};
use super::numbers::Number;
use super::scopes::{Lookup, ScopeId, Terms};
use super::symbols::{ClassId, SymbolKind};
use super::types::Type;
use super::{Compiler, Typed, absent};
use crate::ir::Expr;
use crate::syntax::ast::{self};
use crate::tags::TAGS;

impl<'a> Compiler<'a> {
    /// `new ty(...)`. An inner class is made in the instance `prefix`, or else in the nearest.
    pub(super) fn construct(
        &mut self,
        ty: &Type,
        prefix: Option<Typed>,
        mut call: Call<'a>,
    ) -> Typed {
        let Some(class) = ty.class() else {
            return Typed::unsupported(absent::missing(self.show_type(ty)), call.span);
        };
        self.table(class);
        if !call.inputs_only && !self[class].is_concrete() || self.is_built_in(class, &call) {
            let name = self[class].name;
            return match self[class].companion.filter(|_| self[class].library) {
                Some(companion) if !self.members(companion, "create".into()).is_empty() => {
                    let companion = self.this_of(companion);
                    self.select(
                        companion,
                        "create".into(),
                        Call { type_args: ty.args().to_vec(), ..call },
                    )
                }
                _ if self[class].library => Typed::unsupported(format!("`new {name}`"), call.span),
                _ => self.error(
                    call.span,
                    format!("`{name}` is abstract, so it has no instances of its own"),
                ),
            };
        }
        if call.lists.front().is_none_or(|list| list.using) {
            call.lists.push_front(Arguments { args: Vec::new(), using: false });
        }
        call.type_args = ty.args().to_vec();
        self.apply(Terms { symbols: self[class].constructors.clone(), receiver: prefix }, call)
    }

    /// Whether `new` on a library class is left to the `create` of its companion.
    fn is_built_in(&mut self, class: ClassId, call: &Call<'a>) -> bool {
        let from_outside = !call.inputs_only && !self.is_library(call.scope);
        let creates =
            |this: &mut Self, companion| !this.members(companion, "create".into()).is_empty();
        self[class].library
            && from_outside
            && self[class].companion.is_some_and(|it| creates(self, it))
    }

    /// `name(arguments)`.
    pub(super) fn call_name(&mut self, name: ast::Ident, mut call: Call<'a>) -> Typed {
        match self.lookup_term(call.scope, name.name) {
            Lookup::Found(terms) => {
                if let Some(receiver) = self.sibling_receiver(&terms, call.scope, call.span) {
                    call.lists.push_front(Arguments { args: vec![receiver.into()], using: false });
                }
                self.apply(terms, call)
            }
            _ if &*name.name == "_root_" => self.this_of(self.known.root),
            lookup => match self.lookup_type(call.scope, name.name) {
                Lookup::Found(_) if !call.lists.is_empty() => {
                    let ty =
                        self.named_type(&[name], std::mem::take(&mut call.type_args), call.scope);
                    self.construct(&ty, None, call)
                }
                _ => {
                    let may_be_unknown =
                        call.lists.is_empty() && matches!(lookup, Lookup::Undefined);
                    let unknown =
                        may_be_unknown.then(|| self.query_unknown(name, call.scope)).flatten();
                    unknown.unwrap_or_else(|| self.absent(lookup, name, call.scope))
                }
            },
        }
    }

    /// Inside an `extension`, its methods are called on its own receiver.
    fn sibling_receiver(&mut self, terms: &Terms, scope: ScopeId, span: Span) -> Option<Typed> {
        let receivers = terms.symbols.iter().filter_map(|symbol| match self[*symbol].kind {
            SymbolKind::Method(_, Some(extension)) => {
                extension.params.iter().find(|list| !list.implicit)?.params.first()
            }
            _ => None,
        });
        receivers.collect::<Vec<_>>().into_iter().find_map(|param| {
            let Lookup::Found(found) = self.lookup_term(scope, param.name.name) else {
                return None;
            };
            (self[found.symbols[0]].span == param.name.span)
                .then(|| self.stable(found, span, scope))
        })
    }

    pub(super) fn variable(&mut self, name: Name, span: Span, scope: ScopeId) -> Typed {
        self.call_name(ast::Ident { name, span }, Call::new(span, scope))
    }

    /// A constant.
    pub(super) fn literal(&mut self, literal: &ast::Literal, span: Span) -> Typed {
        let known = &self.known;
        let number =
            |kind: Number, bare: Expr| Typed::new(kind.wrap(bare), self.number_class(kind).into());
        match literal {
            ast::Literal::Unit => Typed::new(Expr::unit(), known.unit.into()),
            ast::Literal::Null => Typed::new(Expr::data(TAGS.null, []), known.null.into()),
            ast::Literal::Boolean(truth) => Typed::new(Expr::boolean(*truth), known.boolean.into()),
            ast::Literal::Int(n) => number(Number::Int, Expr::int(*n)),
            ast::Literal::Long(n) => number(Number::Long, Expr::int(*n)),
            ast::Literal::Char(code) => number(Number::Char, Expr::int(*code)),
            ast::Literal::Double(x) => number(Number::Double, Expr::int(Int::from_float(*x))),
            ast::Literal::String(text) => Typed::new(Expr::text(text), known.string.into()),
            ast::Literal::Float(_) => Typed::unsupported("a Float", span),
            ast::Literal::Symbol(_) => Typed::unsupported("a symbol literal", span),
        }
    }
}
