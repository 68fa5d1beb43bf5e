//! Making instances: constructors, and the order in which a class is set up.

use forkwise_core::{Name, Span};

use super::Typed;
use super::calls::Call;
use super::globals::{Key, free};
use super::numbers::Number;
use super::scopes::{ScopeId, ScopeKind};
use super::symbols::{ClassId, Form, Setup, SymbolId, SymbolKind};
use super::types::Type;
use super::{Compiler, absent};
use crate::ir::{Expr, Function, Op, Statement};
use crate::syntax::ast::{self, ExprKind, Stat};
use crate::tags::TAGS;

/// Holds the inputs of a parent's constructor.
pub(super) const INPUTS: &str = "scala.runtime.Inputs";

impl<'a> Compiler<'a> {
    /// Whether it matters that the values of `object` are all worked out, in order. If not, each is
    /// worked out when first used, so that one that is unsupported does not spoil the others.
    pub(super) fn is_order_sensitive(&mut self, object: ClassId) -> bool {
        let only_reports = |expr: &ast::Expr| {
            matches!(&expr.kind, ExprKind::Apply(function, _) if matches!(function.kind,
                ExprKind::Name(name) if matches!(&*name, "println" | "print" | "assert")))
        };
        if let Some(known) = self.order_sensitive.get(&object) {
            return *known;
        }
        let is_sensitive = self.ancestry(object).classes().any(|base| {
            self.table(base);
            self[base].setup.iter().any(|step| match *step {
                Setup::Value(member) => self[member].is_var(),
                Setup::Statement(expr, _) => !only_reports(expr),
            })
        });
        self.order_sensitive.insert(object, is_sensitive);
        is_sensitive
    }

    pub(super) fn write_initialize(&mut self, object: ClassId) -> Function {
        let name = format!("initialize {}", self.tag(object));
        let this = self.this_of(object).expr;
        let started = Expr::op(Op::GlobalCell(Name::new(&name)), []);
        let mut statements =
            vec![Statement::Do(Expr::op(Op::Write, [started.clone(), Expr::boolean(true)]))];
        self.set_up(object, &this, &mut statements);
        let body =
            Expr::op(Op::Read, [started]).branch(Expr::unit(), Expr::unit().after(statements));
        free(&name, self[object].span, vec![], body)
    }

    /// Runs the bodies of `class` and its ancestors, the oldest first.
    fn set_up(&mut self, class: ClassId, this: &Expr, statements: &mut Vec<Statement>) {
        for base in self.ancestry(class).classes().rev() {
            self.table(base);
            for (index, step) in self[base].setup.clone().into_iter().enumerate() {
                statements.push(Statement::Do(match step {
                    Setup::Statement(..) => {
                        self.call_on(Key::Statement(base, index), base, this.clone(), vec![])
                    }
                    Setup::Value(it)
                        if self.is_lazy(it) || self[it].is_abstract() || self.is_constant(it) =>
                    {
                        continue;
                    }
                    Setup::Value(member) => match self.slot(class, member, this.clone()) {
                        Ok(cell) => {
                            let value = self.call_on(Key::Body(member), base, this.clone(), vec![]);
                            Expr::op(Op::Write, [cell, value])
                        }
                        Err(this) => self.call_on(Key::Get(class, member), class, this, vec![]),
                    },
                }));
            }
        }
    }

    /// A new instance of `class`, from its [`inputs`](Self::inputs).
    pub(super) fn instantiate(&mut self, class: ClassId, mut inputs: Vec<Expr>) -> Expr {
        let ancestry = self.ancestry(class);
        if self.is_static(class) {
            return self.this_of(class).expr;
        } else if let Some(parent) = ancestry.missing {
            let name = self[class].name;
            return Expr::unsupported(format!(
                "`{name}`, which extends {}",
                absent::missing(parent)
            ));
        }
        let is_data = |it: &ClassId| self[*it].is_case_class() && self[*it].is_concrete();
        if let Some(parent) = ancestry.classes().skip(1).find(is_data) {
            let parent = self[parent].name;
            return Expr::unsupported(format!("a class that extends the case class `{parent}`"));
        }
        if self.flattens_strings(class) {
            for (input, param) in inputs.iter_mut().zip(self.constructor(class).params()) {
                if param.ty.is(self.known.string) && !param.repeated && !param.by_name {
                    *input = self.flatten(std::mem::replace(input, Expr::unit()));
                }
            }
        }
        if self.layout(class).plain && !self.has_statements(class) {
            return Expr::data(self.tag(class), inputs);
        }
        self.call(Key::New(class), inputs)
    }

    /// Whether the `String` fields of `class` are always `Chars`, so that they compare as data.
    pub(super) fn flattens_strings(&mut self, class: ClassId) -> bool {
        self[class].modifiers.case
            && !self[class].library
            && !self.derives(class, self.known.throwable)
    }

    pub(super) fn write_new(&mut self, class: ClassId) -> Function {
        let (params, layout) = (self.input_vars(class), self.layout(class));
        let own: Vec<_> = params.iter().copied().map(Expr::var).collect();
        let mut statements = Vec::new();
        let mut fields = own.clone();
        if !layout.plain {
            let inputs = self.all_inputs(class, own, &mut statements);
            let cell = |content| Expr::op(Op::Cell, [content]);
            let field = |&member: &SymbolId| match inputs.iter().find(|it| it.0 == member) {
                Some((_, value)) if self[member].is_var() => cell(value.clone()),
                Some((_, value)) => value.clone(),
                None if self.is_lazy(member) => cell(Expr::boolean(false)),
                None => {
                    let ty = self.result(member);
                    cell(self.zero(&ty))
                }
            };
            fields = layout.fields.iter().map(field).collect();
            fields.extend(layout.identity.then(|| cell(Expr::boolean(false))));
        }
        let this = Expr::data(self.tag(class), fields);
        let this = self.hold(this, &mut statements);
        self.set_up(class, &this, &mut statements);
        free(&format!("new {}", self.tag(class)), self[class].span, params, this.after(statements))
    }

    /// What a field holds before it is initialised.
    pub(super) fn zero(&mut self, ty: &Type) -> Expr {
        match self.number(ty) {
            Some(kind) if kind != Number::BigInt => {
                self.widen_number(Expr::int(0), Number::Int, kind)
            }
            _ if ty.is(self.known.boolean) => Expr::boolean(false),
            _ => Expr::data(TAGS.null, []),
        }
    }

    /// The inputs of `class` and of all its ancestors, given its `own`.
    pub(super) fn all_inputs(
        &mut self,
        class: ClassId,
        own: Vec<Expr>,
        statements: &mut Vec<Statement>,
    ) -> Vec<(SymbolId, Expr)> {
        let mut known = vec![(class, own)];
        for child in self.ancestry(class).classes() {
            let values =
                known.iter().find(|it| it.0 == child).map(|it| it.1.clone()).unwrap_or_default();
            for parent in self.direct_parents(child) {
                let count = self.inputs(parent).len();
                if count > 0 && known.iter().all(|it| it.0 != parent) {
                    let bundle = self.call(Key::Parent(child, parent), values.clone());
                    let bundle = self.hold(bundle, statements);
                    let part = |index| {
                        self.hold(bundle.clone().field(INPUTS.into(), count, index), statements)
                    };
                    known.push((parent, (0..count).map(part).collect()));
                }
            }
        }
        known
            .into_iter()
            .flat_map(|(class, values)| self.inputs(class).into_iter().zip(values))
            .collect()
    }

    pub(super) fn direct_parents(&mut self, class: ClassId) -> Vec<ClassId> {
        let written =
            self.ancestry(class).parents.iter().filter_map(Type::class).collect::<Vec<_>>();
        written.into_iter().chain(self[class].case_of.map(|it| it.0)).collect()
    }

    pub(super) fn write_parent(&mut self, class: ClassId, parent: ClassId) -> Function {
        let (scope, ancestry) = (self.constructor(class).scope, self.ancestry(class));
        let index = ancestry.parents.iter().position(|it| it.is(parent));
        let written = index.zip(self[class].template).map(|(index, it)| &it.parents[index]);
        let mut call = Call::new(written.map_or(self[class].span, |it| it.ty.span), scope);
        call.inputs_only = true;
        call.lists.extend(written.iter().flat_map(|it| &it.args).map(Into::into));
        let ty =
            index.map_or_else(|| self.raw_type(parent), |index| ancestry.parents[index].clone());
        let body = self.construct(&ty, None, call).expr;
        let name = format!("{} extends {}", self.tag(class), self.tag(parent));
        let body = self.surround(self.outer_class(class), body);
        free(&name, self[class].span, self.input_vars(class), body)
    }

    /// A secondary constructor, or with `inputs_only` just what it passes to the primary one.
    pub(super) fn write_secondary(&mut self, constructor: SymbolId, inputs_only: bool) -> Function {
        let (method, span) = (self.method(constructor), self[constructor].span);
        let SymbolKind::Constructor(class, Some(ast::Function { body: Some(body), .. })) =
            self[constructor].kind
        else {
            return free(
                "this",
                span,
                method.vars(),
                self.error(span, "a constructor needs a body").expr,
            );
        };
        let (first, rest) = match &body.kind {
            ExprKind::Block(stats) => match &stats[..] {
                [Stat::Expr(first), rest @ ..] => (first, rest),
                _ => (body, &[][..]),
            },
            _ => (body, &[][..]),
        };
        let mut call = Call::new(first.span, method.scope);
        call.inputs_only = inputs_only;
        let mut body = match self.unwind(first, &mut call).kind {
            ExprKind::This(None) => self.construct(&self.own_type(class), None, call).expr,
            _ => {
                self.error(first.span, "a secondary constructor must start by calling `this`").expr
            }
        };
        if !rest.is_empty() && inputs_only {
            body =
                Expr::unsupported("a parent's secondary constructor that has statements").at(span);
        } else if !rest.is_empty() {
            let members = self.add_scope(Some(self[class].header), ScopeKind::Class(class));
            let scope = self.rebind_params(&method, members);
            let (rest, this) =
                (self.block(rest, scope, &Default::default()).expr, self[class].this);
            body = Expr::var(this).after([Statement::Let(this, body), Statement::Do(rest)]);
        }
        let params = [method.vars(), self.captured_vars(class)].concat();
        let body = self.surround(self.outer_class(class), body);
        free(if inputs_only { "inputs of this" } else { "this" }, span, params, body)
    }

    /// The values that a new instance of `class` captures, where `scope` makes it through `prefix`.
    pub(super) fn surroundings(
        &mut self,
        class: ClassId,
        prefix: Option<Typed>,
        scope: ScopeId,
        span: Span,
    ) -> Vec<Expr> {
        let vars = self.captured_vars(class);
        let (Some(outer), false) = (self[class].owner, vars.is_empty()) else {
            return vars.into_iter().map(Expr::var).collect();
        };
        let mut nearby = self.chain(scope).collect::<Vec<_>>().into_iter();
        let instance = prefix.or_else(|| {
            nearby.find_map(|scope| {
                let instance = match self[scope].kind {
                    ScopeKind::Class(it) if self[it].form != Form::Package => self.this_of(it),
                    _ => self.import_source(scope)?,
                };
                let class = instance.ty.class()?;
                let mut assumed = self.ancestry(class).assumed.clone().into_iter();
                (self.derives(class, outer) || assumed.any(|it| self.derives(it, outer)))
                    .then_some(instance)
            })
        });
        let missing =
            || Expr::unsupported("an inner class made away from its outer instance").at(span);
        vec![instance.map_or_else(missing, |it| it.expr)]
    }
}
