//! Reaching the members of an instance: calls, fields and assignments.

use forkwise_core::{Name, Pattern, Signature};

use super::Compiler;
use super::globals::{Dispatch, Key, free};
use super::symbols::{ClassId, SymbolId, SymbolKind};
use crate::ir::{Expr, Function, Kind, Op, Statement};
use crate::tags::TAGS;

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
        // `Boolean` and the numbers are final, though abstract.
        let is_closed = self[owner].is_final() || self[owner].modifiers.is_final;
        let is_closed = is_closed || modifiers.is_final || modifiers.private;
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
            return Expr::unsupported(format!("`{}`, which has no body", self[member].name));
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
    pub(super) fn slot(
        &mut self,
        class: ClassId,
        member: SymbolId,
        this: Expr,
    ) -> Result<Expr, Expr> {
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
}
