//! Blocks, local definitions and assignment.

use forkwise_core::{Name, Span, components};
use rustc_hash::FxHashMap;

use super::adapt::Want;
use super::calls::{Arguments, Call, Operand};
use super::enter::Place;
use super::globals::Key;
use super::scopes::{Lookup, ScopeId, Terms};
use super::symbols::{ClassId, Form, Holds, Home, SymbolId, SymbolKind};
use super::types::Type;
use super::{Compiler, Typed, mentions};
use crate::ir::{Expr, Function, Kind, Op, Statement, Var};
use crate::syntax::ast::{self, Binding, DefKind, ExprKind, Ident, Initial, PatternKind, Stat};

/// The definition that `stat` is, if it is of values that are worked out on the spot.
fn strict_value(stat: &Stat) -> Option<(&ast::Val, ast::Modifiers)> {
    match stat {
        Stat::Def(def) if !def.modifiers.lazy => {
            if let DefKind::Val(val) = &def.kind {
                Some((val, def.modifiers))
            } else {
                None
            }
        }
        _ => None,
    }
}

/// The left side of an assignment, with its parts evaluated.
enum Target {
    Variable(Terms),
    /// A member that has a setter, or whose receiver's class is not known.
    Property(Typed, Name),
    /// What has `apply` and `update`, and the indices.
    Element(Typed, Vec<Typed>),
}

impl<'a> Compiler<'a> {
    /// Scala lets nothing refer forward past a strict value, so the definitions between two such
    /// values are one group, which is made before the statements among them run.
    pub(super) fn block(&mut self, stats: &'a [Stat], mut scope: ScopeId, want: &Want) -> Typed {
        let library = self.is_library(scope);
        let mut statements = Vec::new();
        let mut result = Typed::new(Expr::unit(), self.known.unit.into());
        for run in stats.split_inclusive(|stat| strict_value(stat).is_some()) {
            let has_definitions =
                run.iter().any(|stat| matches!(stat, Stat::Def(_)) && strict_value(stat).is_none());
            let names = has_definitions.then(|| self.add_names(scope));
            scope = names.unwrap_or(scope);
            let mut scopes = Vec::new();
            for stat in run {
                match (stat, names) {
                    (Stat::Import(import) | Stat::Export(import), _) => {
                        scope = self.add_import(scope, import)
                    }
                    (Stat::Def(def), Some(names)) if strict_value(stat).is_none() => {
                        self.enter_def(def, Place::Block(names), scope, library)
                    }
                    _ => {}
                }
                scopes.push(scope);
            }
            names.into_iter().for_each(|names| self.define_group(names, &mut statements));
            for (stat, at) in run.iter().zip(scopes) {
                match (stat, strict_value(stat)) {
                    (Stat::Expr(expr), _)
                        if stats.last().is_some_and(|last| std::ptr::eq(last, stat)) =>
                    {
                        result = self.typed(expr, at, want)
                    }
                    (Stat::Expr(expr), _) => {
                        statements.push(Statement::Do(self.statement(expr, at)))
                    }
                    (_, Some((val, modifiers))) => {
                        scope = self.define_values(val, modifiers, at, &mut statements)
                    }
                    _ => {}
                }
            }
        }
        result.map(|expr| expr.after(statements))
    }

    /// `expr`, whose value is dropped. The bare name of an object is there to run its body.
    pub(super) fn statement(&mut self, expr: &'a ast::Expr, scope: ScopeId) -> Expr {
        let Typed { expr, ty } = self.infer(expr, scope);
        let is_object = |it: &ClassId| self[*it].form == Form::Object && expr.is_constant();
        match ty.class().filter(is_object) {
            Some(object) if self.is_static(object) && self.has_statements(object) => {
                self.call(Key::Initialize(object), []).at(expr.span)
            }
            _ => expr,
        }
    }

    fn define_group(&mut self, names: ScopeId, statements: &mut Vec<Statement>) {
        self.enter_companions(Place::Block(names));
        let symbols: Vec<_> =
            self.names(Place::Block(names)).terms.values().flatten().copied().collect();
        let mut group = Vec::new();
        for symbol in symbols {
            let Home::Local(var, _) = self[symbol].home else { continue };
            self.result(symbol);
            let mut function = self[symbol].local_body.take().unwrap_or_else(|| {
                let declared = self.declared_result(symbol);
                self.definition(symbol, declared).0
            });
            if !matches!(self[symbol].kind, SymbolKind::Method(..) | SymbolKind::Factory(_))
                && !function.body.is_constant()
            {
                let cell = self.hold(Expr::op(Op::Cell, [Expr::boolean(false)]), statements);
                function.body = self.once(cell, function.body.clone());
            }
            group.push((var, function));
        }
        statements.extend(recursive_groups(group).map(Statement::Functions));
    }

    fn define_values(
        &mut self,
        val: &'a ast::Val,
        modifiers: ast::Modifiers,
        scope: ScopeId,
        statements: &mut Vec<Statement>,
    ) -> ScopeId {
        let declared = val.ty.as_ref().map(|ty| self.resolve(ty, scope));
        let want = declared.clone().map(Want::checked).unwrap_or_default();
        let inner = self.add_names(scope);
        for pattern in &val.patterns {
            let mut value = match &val.value {
                Initial::Expr(value) => self.typed(value, scope, &want),
                _ => self.error(pattern.span, "a local value needs a right-hand side"),
            };
            value.ty = declared.clone().unwrap_or_else(|| self.widen(value.ty.clone()));
            let parts = match pattern.kind {
                PatternKind::Variable(name) => vec![(Ident { name, span: pattern.span }, value)],
                _ => self.take_apart(value, pattern, scope, statements),
            };
            for (name, Typed { expr, ty }) in parts {
                let var = self.fresh();
                let (holds, expr, ty) = match val.binding {
                    Binding::Val => (Holds::Value, expr, ty),
                    Binding::Var if declared.is_some() => {
                        (Holds::Cell, Expr::op(Op::Cell, [expr]), ty)
                    }
                    Binding::Var => (Holds::Cell, Expr::op(Op::Cell, [expr]), self.loosen(&ty)),
                };
                statements.push(Statement::Naming(name.name, name.span));
                statements.push(Statement::Let(var, expr));
                let symbol = self.bind(inner, name, var, holds, ty);
                self[symbol].modifiers = modifiers;
            }
        }
        inner
    }

    /// The variables of `pattern`, once `statements` have matched it against `value`.
    fn take_apart(
        &mut self,
        value: Typed,
        pattern: &'a ast::Pattern,
        scope: ScopeId,
        statements: &mut Vec<Statement>,
    ) -> Vec<(Ident, Typed)> {
        let (names, tag, mut types) =
            (mentions::variables(pattern), Name::new("scala.runtime.Parts"), Vec::new());
        let parts = self.destructure(value, pattern, scope, |this, scope| {
            let parts = names.iter().map(|name| this.variable(name.name, name.span, scope));
            let (parts, found): (Vec<_>, _) = parts.map(|part| (part.expr, part.ty)).unzip();
            types = found;
            Typed::new(Expr::data(tag, parts), Type::Unknown)
        });
        let parts = self.hold(parts.expr, statements);
        let part = |(index, ty)| Typed::new(parts.clone().field(tag, names.len(), index), ty);
        names.iter().copied().zip(types.into_iter().enumerate().map(part)).collect()
    }

    /// `target = value`, or with an `operator` such as `+=`, whatever that means for `target`.
    pub(super) fn assign(
        &mut self,
        target: &'a ast::Expr,
        operator: Option<(Name, Arguments<'a>)>,
        value: Operand<'a>,
        scope: ScopeId,
        span: Span,
    ) -> Typed {
        let mut statements = Vec::new();
        let place = self.target(target, scope, &mut statements);
        let Some((operator, args)) = operator else {
            return match place {
                Ok(place) => self.put(place, value, scope, span).map(|expr| expr.after(statements)),
                Err(other) if other.ty.is_unknown() => other,
                Err(_) => self.error(target.span, "this cannot be assigned to"),
            };
        };
        let call = Call { lists: [args].into(), ..Call::new(span, scope) };
        let (old, place) = match place {
            Ok(place) => (
                self.get(&place, scope, target.span),
                Some(place).filter(|it| self.is_assignable(it)),
            ),
            Err(other) => (other, None),
        };
        let has_own = self.class_of(&old.ty).is_some_and(|class| self.answers(class, operator));
        let is_value = self.number(&old.ty).is_some() || old.ty.is(self.known.string);
        let result = match place {
            Some(place) if !has_own => {
                let new = self.select(old, Name::new(&operator[..operator.len() - 1]), call);
                self.put(place, Operand::Done(new), scope, span)
            }
            None if is_value && self.extension(&old, operator, scope).is_none() => {
                self.error(target.span, "this is not a `var`, so it cannot be assigned to")
            }
            _ => self.select(old, operator, call),
        };
        result.map(|expr| expr.after(statements))
    }

    /// The place that `target` names, or else its value.
    fn target(
        &mut self,
        target: &'a ast::Expr,
        scope: ScopeId,
        statements: &mut Vec<Statement>,
    ) -> Result<Target, Typed> {
        let mut held = |this: &mut Self, Typed { expr, ty }| {
            Typed::new(if expr.is_constant() { expr } else { this.hold(expr, statements) }, ty)
        };
        match &target.kind {
            ExprKind::Name(name) => match self.lookup_term(scope, *name) {
                Lookup::Found(Terms { symbols, receiver: Some(receiver) })
                    if !self[symbols[0]].is_var() && self.has_setter(&receiver, *name) =>
                {
                    Ok(Target::Property(receiver, *name))
                }
                Lookup::Found(terms) => Ok(Target::Variable(terms)),
                _ => Err(self.infer(target, scope)),
            },
            ExprKind::Select(receiver, name) if !matches!(receiver.kind, ExprKind::Super(..)) => {
                let receiver = self.infer(receiver, scope);
                let receiver = held(self, receiver);
                let members = self
                    .class_of(&receiver.ty)
                    .and_then(|class| self.term_member(class, name.name));
                match members.filter(|_| !self.has_setter(&receiver, name.name)) {
                    Some(terms) => Ok(Target::Variable(Terms {
                        receiver: terms.receiver.or(Some(receiver)),
                        ..terms
                    })),
                    None => Ok(Target::Property(receiver, name.name)),
                }
            }
            ExprKind::Apply(container, indices) if !indices.args.is_empty() => {
                let is_result = matches!(container.kind, ExprKind::Apply(..));
                let container = self.infer(container, scope);
                // It is a method that waits for its arguments.
                if !is_result && self.as_function(&container.ty).is_some() {
                    return Err(self.infer(target, scope));
                }
                let container = held(self, container);
                let indices = indices.args.iter().map(|arg| {
                    let index = self.infer(&arg.value, scope);
                    held(self, index)
                });
                Ok(Target::Element(container, indices.collect()))
            }
            _ => Err(self.infer(target, scope)),
        }
    }

    fn has_setter(&mut self, receiver: &Typed, name: Name) -> bool {
        self.class_of(&receiver.ty)
            .is_some_and(|class| !self.members(class, setter(name)).is_empty())
    }

    fn is_assignable(&mut self, place: &Target) -> bool {
        match place {
            Target::Variable(terms) => self[terms.symbols[0]].is_var(),
            Target::Property(..) => true,
            Target::Element(container, _) => self
                .class_of(&container.ty)
                .is_none_or(|class| self.answers(class, "update".into())),
        }
    }

    fn get(&mut self, place: &Target, scope: ScopeId, span: Span) -> Typed {
        match place {
            Target::Variable(terms) => self.stable(terms.clone(), span, scope),
            Target::Property(receiver, name) => {
                self.select(receiver.clone(), *name, Call::new(span, scope))
            }
            Target::Element(container, indices) => self.select(
                container.clone(),
                "apply".into(),
                Call::with(span, scope, indices.clone()),
            ),
        }
    }

    fn put(&mut self, place: Target, value: Operand<'a>, scope: ScopeId, span: Span) -> Typed {
        match place {
            Target::Variable(Terms { symbols, receiver }) => {
                self.put_variable(symbols[0], receiver, value, scope, span)
            }
            Target::Property(receiver, name) => {
                self.select(receiver, setter(name), Call::with(span, scope, [value]))
            }
            Target::Element(container, indices) => {
                let args = indices.into_iter().map(Operand::Done).chain([value]);
                self.select(container, "update".into(), Call::with(span, scope, args))
            }
        }
    }

    pub(super) fn put_variable(
        &mut self,
        symbol: SymbolId,
        receiver: Option<Typed>,
        value: Operand<'a>,
        scope: ScopeId,
        span: Span,
    ) -> Typed {
        if !self[symbol].is_var() {
            return self.error(
                span,
                format!("`{}` is not a `var`, so it cannot be assigned to", self[symbol].name),
            );
        }
        let ty = self.result(symbol);
        let ty = self.instantiated(&ty, symbol, receiver.as_ref());
        let is_simple =
            ty.class().is_some_and(|it| self.is_primitive(it) || it == self.known.string);
        let want = if is_simple { Want::checked(ty) } else { Want::assumed(ty) };
        let value = self.operand(value, &want, scope, span).expr;
        let write = match (self[symbol].home, receiver) {
            (Home::Local(var, _), _) => {
                Expr::unit().after([Statement::Do(Expr::op(Op::Write, [Expr::var(var), value]))])
            }
            (Home::Member(owner), receiver) => {
                let receiver = receiver.unwrap_or_else(|| self.this_of(owner));
                let class = self.class_of(&receiver.ty).unwrap_or(owner);
                self.store(symbol, class, receiver.expr, value)
            }
        };
        Typed::new(write, self.known.unit.into())
    }

    /// The `var` of `class` that the setter `name` is for.
    pub(super) fn variable_set_by(&mut self, class: ClassId, name: Name) -> Option<SymbolId> {
        let members = self.members(class, name.strip_suffix("_=")?.into());
        members.into_iter().find(|member| self[*member].is_var())
    }
}

fn setter(name: Name) -> Name {
    Name::new(&format!("{name}_="))
}

/// `functions` in the least groups that call one another, each after those that it calls. A call
/// binds all of its function's group, so one large group would take quadratic time.
fn recursive_groups(functions: Vec<(Var, Function)>) -> impl Iterator<Item = Vec<(Var, Function)>> {
    let positions: FxHashMap<_, _> = functions.iter().map(|it| it.0).zip(0..).collect();
    let mentioned = |(_, function): &(Var, Function)| {
        let mut found = Vec::new();
        // A function alone needs no reading, which would be done again at each level of nesting.
        function.body.walk(|expr| {
            if let Kind::Var(var) = expr.kind {
                found.extend(positions.get(&var));
            }
            positions.len() > 1
        });
        found
    };
    let groups = components(&functions.iter().map(mentioned).collect::<Vec<_>>());
    let mut functions: Vec<_> = functions.into_iter().map(Some).collect();
    let take =
        move |group: Vec<usize>| group.iter().filter_map(|it| functions[*it].take()).collect();
    groups.into_iter().map(take)
}
