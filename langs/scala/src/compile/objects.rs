//! Making instances, and reaching their members.

use forkwise_core::{Name, Pattern, Signature, Span};

use super::Compiler;
use super::Typed;
use super::calls::Call;
use super::globals::{Dispatch, Key, free};
use super::numbers::Number;
use super::scopes::{ScopeId, ScopeKind};
use super::symbols::{ClassId, Form, Setup, SymbolId, SymbolKind};
use super::types::Type;
use crate::ir::{Expr, Function, Kind, Op, Statement};
use crate::syntax::ast::{self, ExprKind, Stat};
use crate::tags::TAGS;

/// Holds the inputs of a parent's constructor.
pub(super) const INPUTS: &str = "scala.runtime.Inputs";

impl<'a> Compiler<'a> {
    /// Uses `member` of `this`, an instance of some subclass of `class`.
    pub(super) fn invoke(
        &mut self,
        member: SymbolId,
        class: ClassId,
        this: Expr,
        mut args: Vec<Expr>,
    ) -> Expr {
        let modifiers = self[member].modifiers;
        let owner = self[member].owner().unwrap_or(class);
        let is_closed = self[owner].is_final() || modifiers.is_final || modifiers.private;
        if self[class].is_final() && self.derives(class, owner) {
            return self.invoke_on(class, member, None, this, args);
        } else if is_closed && self.is_code(member) {
            return self.run(member, this, args);
        }
        let receiver = if self.derives(class, owner) { class } else { owner };
        args.insert(0, this);
        self.dispatch(Dispatch::Call { member, receiver, after: None }, args)
    }

    /// Whether `member` is the same code for every class that inherits it.
    pub(super) fn is_code(&mut self, member: SymbolId) -> bool {
        match self[member].kind {
            SymbolKind::Method(..) => {
                !self[member].is_abstract() && !self.is_marked(member, "derived")
            }
            SymbolKind::Value(_) => self.is_constant(member),
            SymbolKind::Part(..) | SymbolKind::Parameter(..) | SymbolKind::Capture => false,
            SymbolKind::Object(_) => false,
            _ => true,
        }
    }

    /// Runs exactly the body of `member`.
    pub(super) fn run(&mut self, member: SymbolId, this: Expr, args: Vec<Expr>) -> Expr {
        if self.is_marked(member, "intrinsic") {
            return self.intrinsic(member, this, args);
        }
        self.call_on(Key::Body(member), self[member].owner().unwrap_or_default(), this, args)
    }

    /// Calls a global that takes `this` unless `class` is static.
    pub(super) fn call_on(
        &mut self,
        key: Key,
        class: ClassId,
        this: Expr,
        mut args: Vec<Expr>,
    ) -> Expr {
        if !self.is_static(class) {
            args.insert(0, this);
            return self.call(key, args);
        }
        self.call(key, args).after(
            (!this.is_constant()).then_some(Statement::Do(this)).into_iter().collect::<Vec<_>>(),
        )
    }

    /// Uses `member` of `this`, an instance of exactly `class`.
    pub(super) fn invoke_on(
        &mut self,
        class: ClassId,
        member: SymbolId,
        after: Option<ClassId>,
        this: Expr,
        mut args: Vec<Expr>,
    ) -> Expr {
        let own =
            self[member].owner() == Some(class) && after.is_none() && !self[member].is_abstract();
        let Some(member) =
            own.then_some(member).or_else(|| self.implementation(class, member, after))
        else {
            let (class, member) = (self[class].name, self[member].name);
            return Expr::unsupported(format!("`{member}`, which `{class}` does not define"));
        };
        if self.is_code(member) {
            return self.run(member, this, args);
        } else if self.is_marked(member, "derived") {
            args.insert(0, this);
            return self.call(Key::Derived(class, member), args);
        } else if let SymbolKind::Object(object) = self[member].kind
            && self.is_static(object)
        {
            return self.this_of(object).expr;
        }
        let is_input = matches!(self[member].kind, SymbolKind::Parameter(..) | SymbolKind::Capture);
        let value = match self.slot(class, member, this) {
            Ok(field) if is_input && !self[member].is_var() => field,
            Ok(cell) if !self.is_lazy(member) => Expr::op(Op::Read, [cell]),
            Ok(mut field) => match &mut field.kind {
                Kind::Field(this, ..) => self
                    .call(Key::Get(class, member), [std::mem::replace(&mut **this, Expr::unit())]),
                _ => field,
            },
            Err(this) => self.call_on(Key::Get(class, member), class, this, vec![]),
        };
        if self.is_by_name(member) { value.apply([]) } else { value }
    }

    pub(super) fn is_lazy(&self, member: SymbolId) -> bool {
        self[member].modifiers.lazy || matches!(self[member].kind, SymbolKind::Object(_))
    }

    fn is_by_name(&mut self, member: SymbolId) -> bool {
        let (SymbolKind::Parameter(_, position), Some(class)) =
            (self[member].kind, self[member].owner())
        else {
            return false;
        };
        self.constructor(class).params().nth(position).is_some_and(|param| param.by_name)
    }

    /// The field of `this` that is for `member`, or `this` back if it has none.
    fn slot(&mut self, class: ClassId, member: SymbolId, this: Expr) -> Result<Expr, Expr> {
        let layout = self.layout(class);
        match layout.fields.iter().position(|field| *field == member) {
            Some(index) => Ok(this.field(self.tag(class), layout.arity(), index)),
            None => Err(this),
        }
    }

    /// Sets the `var` `member` of `this`, an instance of some subclass of `class`.
    pub(super) fn store(
        &mut self,
        member: SymbolId,
        class: ClassId,
        this: Expr,
        value: Expr,
    ) -> Expr {
        if self[class].is_final() {
            return self.store_on(class, member, this, value);
        }
        self.dispatch(Dispatch::Assign(member), [this, value])
    }

    pub(super) fn store_on(
        &mut self,
        class: ClassId,
        member: SymbolId,
        this: Expr,
        value: Expr,
    ) -> Expr {
        let member = self.implementation(class, member, None).unwrap_or(member);
        let mut statements = Vec::new();
        let write = match self.slot(class, member, this) {
            Ok(cell) => Expr::op(Op::Write, [cell, value]),
            Err(_) if !self.is_static(class) => {
                Expr::unsupported("an assignment to what is not a `var` here")
            }
            Err(_) => {
                statements.push(Statement::Do(self.call(Key::Initialize(class), [])));
                Expr::op(
                    Op::Write,
                    [self.static_cell(class, member), Expr::data(TAGS.evaluated, [value])],
                )
            }
        };
        statements.push(Statement::Do(write));
        Expr::unit().after(statements)
    }

    fn static_cell(&mut self, object: ClassId, member: SymbolId) -> Expr {
        let owner = self[member].owner().unwrap_or(object);
        let name = format!("{} {}.{}", self.tag(object), self.tag(owner), self[member].name);
        Expr::op(Op::GlobalCell(Name::new(&name)), [])
    }

    /// What `cell` has kept, or else `value`, which it then keeps. An empty cell holds `false`.
    pub(super) fn once(&mut self, cell: Expr, value: Expr) -> Expr {
        let (mut statements, var) = (Vec::new(), self.fresh());
        let cell = self.hold(cell, &mut statements);
        let keep =
            Expr::op(Op::Write, [cell.clone(), Expr::data(TAGS.evaluated, [Expr::var(var)])]);
        let first = Expr::var(var).after([Statement::Let(var, value), Statement::Do(keep)]);
        let kept = Pattern::data(TAGS.evaluated, vec![Pattern::variable(var)]);
        Expr::op(Op::Read, [cell]).switch([(kept, Expr::var(var))], first).after(statements)
    }

    pub(super) fn write_get(&mut self, class: ClassId, member: SymbolId) -> Function {
        let this = self.this_of(class).expr;
        let owner = self[member].owner().unwrap_or(class);
        let is_input = matches!(self[member].kind, SymbolKind::Parameter(..) | SymbolKind::Capture);
        let value = if is_input {
            let own = self.inputs(class).into_iter();
            let own = own.filter_map(|input| self.slot(class, input, this.clone()).ok()).collect();
            let mut statements = Vec::new();
            let mut all = self.all_inputs(class, own, &mut statements).into_iter();
            all.find(|(input, _)| *input == member)
                .map_or_else(Expr::unit, |it| it.1)
                .after(statements)
        } else {
            self.call_on(Key::Body(member), owner, this.clone(), vec![])
        };
        let (name, span) =
            (format!("{}.{}", self.tag(class), self[member].name), self[member].span);
        if self.is_static(class) {
            let is_constant = !self[member].is_var()
                && !is_input
                && self.function(Key::Body(member)).body.is_constant();
            if is_constant {
                return free(&name, span, vec![], value);
            }
            let cell = self.static_cell(class, member);
            let mut body = self.once(cell, value);
            if self.is_order_sensitive(class) {
                body = body.after([Statement::Do(self.call(Key::Initialize(class), []))]);
            }
            return free(&name, span, vec![], body);
        }
        let params = vec![self[class].this];
        match self.slot(class, member, this) {
            Ok(cell) => free(&name, span, params, self.once(cell, value)),
            Err(_) if is_input => free(&name, span, params, value),
            // A lazy value of a plain class is not kept, so it is a method, and may recurse like one.
            Err(_) => {
                Function { signature: Signature::new(&name, 1).at(span), params, body: value }
            }
        }
    }

    /// Whether it matters that the values of `object` are all worked out, in order. If not, each is
    /// worked out when first used, so that one that is unsupported does not spoil the others.
    fn is_order_sensitive(&mut self, object: ClassId) -> bool {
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
        if self.is_static(class) {
            return self.this_of(class).expr;
        } else if let Some(parent) = self.ancestry(class).missing {
            let name = self[class].name;
            return Expr::unsupported(format!(
                "`{name}`, which extends {}",
                super::absent::missing(parent)
            ));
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
    fn all_inputs(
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
