//! The functions that capture nothing, and how each gets its body.

use std::sync::Arc;

use forkwise_core::{Name, Signature, Span, recurse};
use rustc_hash::FxHashSet;

use super::adapt::Want;
use super::numbers::Number;
use super::symbols::{ClassId, Setup, SymbolId, SymbolKind};
use super::types::Type;
use super::{Compiler, Frame, Typed};
use crate::ir::{Expr, Function, Global, Kind, Op, Statement, Var};
use crate::syntax::ast::{self, Initial};

/// Says which global is meant. Any that is about a static object takes no `this`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Key {
    /// A method, or the right-hand side of a value.
    Body(SymbolId),
    /// A `Body` as the entry of this name runs it.
    Entry(SymbolId, Name),
    /// A statement of a class, by its position in the setup.
    Statement(ClassId, usize),
    New(ClassId),
    /// From the inputs of a class to those of its parent.
    Parent(ClassId, ClassId),
    /// From the parameters of a secondary constructor to the inputs of its class.
    Delegate(SymbolId),
    /// Runs the statements of a static object, once.
    Initialize(ClassId),
    /// A value that is not simply a field, for instances of exactly this class.
    Get(ClassId, SymbolId),
    /// A method that the compiler writes for each class.
    Derived(ClassId, SymbolId),
    /// An operator, for a left operand of this kind and any right one.
    Mixed(Name, Number),
    /// A [`Site`]'s call, for instances of exactly this class.
    Adapter(usize, ClassId),
    Dispatch(Dispatch),
}

/// A global that switches on the classes that an entry can instantiate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Dispatch {
    /// A member of some subclass of `receiver`, perhaps through the `super` of the class `after`.
    Call {
        member: SymbolId,
        receiver: ClassId,
        after: Option<ClassId>,
    },
    /// The default argument at `position` of a method of some subclass of `receiver`.
    Default {
        member: SymbolId,
        position: usize,
        receiver: ClassId,
    },
    Assign(SymbolId),
    Site(usize),
    IsInstance(ClassId),
    Equality,
    Identity,
    /// Flags an instance of a class that redefines `equals` and not `hashCode`.
    Hashes,
    /// Turns a value of the type with this number into what is compared.
    Observe(usize),
    Encode,
    ClassName,
}

/// A call on a receiver whose class is not known until it is made.
#[derive(Clone)]
pub(super) struct Site {
    pub(super) name: Name,
    pub(super) span: Span,
    pub(super) lists: Vec<Vec<SiteArgument>>,
}

#[derive(Clone)]
pub(super) struct SiteArgument {
    pub(super) name: Option<Name>,
    pub(super) splat: bool,
    pub(super) ty: Type,
    /// It is passed unevaluated, since some class may take it by name.
    pub(super) delayed: bool,
}

/// A function that is not in the source, and so costs nothing.
pub(super) fn free(name: &str, span: Span, params: Vec<Var>, body: Expr) -> Function {
    Function { signature: Signature::new(name, params.len()).at(span).free(), params, body }
}

impl<'a> Compiler<'a> {
    pub(super) fn global(&mut self, key: Key) -> Global {
        let entry = self.globals.entry(key);
        let global = Global(entry.index());
        entry.or_default();
        global
    }

    pub(super) fn call(&mut self, key: Key, args: impl Into<Vec<Expr>>) -> Expr {
        Expr::call(self.global(key), args)
    }

    pub(super) fn dispatch(&mut self, dispatch: Dispatch, args: impl Into<Vec<Expr>>) -> Expr {
        self.call(Key::Dispatch(dispatch), args)
    }

    /// Calls a method of the library's object `scala.runtime.Support`.
    pub(super) fn support(&mut self, name: &str, args: impl Into<Vec<Expr>>) -> Expr {
        let key = self.support_key(name);
        self.call(key, args)
    }

    pub(super) fn support_key(&mut self, name: &str) -> Key {
        Key::Body(self.known_member(self.known.support, name))
    }

    /// The function of any key but a dispatcher's.
    pub(super) fn function(&mut self, key: Key) -> Arc<Function> {
        if let Key::Body(symbol) = key {
            self.result(symbol);
        }
        if let Some(Some(function)) = self.globals.get(&key) {
            return function.clone();
        }
        let function = Arc::new(recurse(|| self.write(key)));
        self.globals.insert(key, Some(function.clone()));
        function
    }

    fn write(&mut self, key: Key) -> Function {
        match key {
            Key::Body(symbol) => {
                let declared = self.declared_result(symbol);
                self.definition(symbol, declared).0
            }
            Key::Entry(symbol, name) => {
                let mut function = Function::clone(&self.function(Key::Body(symbol)));
                let span = self[symbol]
                    .body()
                    .map_or(self[symbol].span, |body| self[symbol].span.to(body.span));
                function.signature = Signature::new(name, function.params.len()).at(span);
                function
            }
            Key::Statement(class, index) => {
                let Setup::Statement(expr, scope) = self[class].setup[index] else {
                    unreachable!("the key names a statement");
                };
                let body = self.statement(expr, scope);
                let (params, body) = self.with_this(class, Vec::new(), body);
                free("statement", expr.span, params, body)
            }
            Key::New(class) => self.write_new(class),
            Key::Parent(class, parent) => self.write_parent(class, parent),
            Key::Delegate(constructor) => self.write_secondary(constructor, true),
            Key::Initialize(object) => self.write_initialize(object),
            Key::Get(class, member) => self.write_get(class, member),
            Key::Derived(class, member) => self.write_derived(class, member),
            Key::Mixed(op, left) => self.write_mixed(op, left),
            Key::Adapter(site, class) => self.write_adapter(site, class),
            Key::Dispatch(_) => unreachable!("linking writes dispatchers"),
        }
    }

    /// The function that works out `symbol`, and the type of its body.
    pub(super) fn definition(
        &mut self,
        symbol: SymbolId,
        declared: Option<Type>,
    ) -> (Function, Type) {
        if let SymbolKind::Constructor(..) = self[symbol].kind {
            return (self.write_secondary(symbol, false), Type::Unknown);
        }
        let outer = std::mem::take(&mut self.frame);
        let method = self.method(symbol);
        let Typed { expr: body, ty } = self.right_side(symbol, declared);
        self.frame = outer;
        let (params, body) = match self[symbol].owner() {
            Some(owner) => self.with_this(owner, method.vars(), body),
            None => (method.vars(), body),
        };
        let (name, span) = (self[symbol].name, self[symbol].span);
        let signature = Signature::new(name, params.len()).at(span);
        let costs = matches!(self[symbol].kind, SymbolKind::Method(..))
            && self[symbol].owner() != Some(self.known.support)
            && !self.is_marked(symbol, "intrinsic");
        let signature = if costs { signature } else { signature.free() };
        (Function { signature, params, body }, ty)
    }

    fn right_side(&mut self, symbol: SymbolId, declared: Option<Type>) -> Typed {
        let (scope, span) = (self.method(symbol).scope, self[symbol].span);
        let want = match declared {
            Some(declared) => Want::checked(declared),
            None => Want::assumed(self.inherited_result(symbol).unwrap_or_default()),
        };
        match (self[symbol].kind, self[symbol].body()) {
            _ if self.is_marked(symbol, "intrinsic") => {
                let this = self.this_of(self[symbol].owner().unwrap_or_default()).expr;
                let args = self.method(symbol).vars().into_iter().map(Expr::var).collect();
                Typed::new(self.intrinsic(symbol, this, args), want.ty)
            }
            (SymbolKind::Method(..), Some(body)) => self.method_body(body, scope, &want),
            (_, Some(body)) => self.typed(body, scope, &want),
            (SymbolKind::Value(ast::Val { value: Initial::Zero, .. }), _) => {
                Typed::new(self.zero(&want.ty), want.ty)
            }
            (SymbolKind::Part(pattern, whole, _), _) => {
                let receiver = self[symbol].owner().map(|owner| self.this_of(owner));
                let whole = self.reference(whole, receiver, span, scope);
                let name = self[symbol].name;
                self.destructure(whole, pattern, scope, |this, scope| {
                    this.variable(name, span, scope)
                })
            }
            (SymbolKind::Object(object), _) => {
                let captured = self.captured_vars(object).into_iter().map(Expr::var).collect();
                Typed::new(self.instantiate(object, captured), object.into())
            }
            (SymbolKind::Forward(_, function), _) => {
                let args: Vec<_> = self.method(symbol).vars().into_iter().map(Expr::var).collect();
                Typed::new(Expr::var(function).apply(args), Type::Unknown)
            }
            (SymbolKind::Factory(class) | SymbolKind::Copy(class), _) => {
                let inputs = self.input_vars(class).into_iter().map(Expr::var).collect();
                Typed::new(self.instantiate(class, inputs), Type::Unknown)
            }
            (SymbolKind::Values(_) | SymbolKind::CaseBy(_), _) => self.enum_member(symbol),
            _ => Typed::unsupported(format!("`{}`, which has no body", self[symbol].name), span),
        }
    }

    /// A `return` from inside a closure throws, with a cell that says which activation it leaves.
    fn method_body(&mut self, body: &'a ast::Expr, scope: super::ScopeId, want: &Want) -> Typed {
        let key = self.fresh();
        self.frame = Frame { returns: Some((key, want.ty.clone())) };
        let Typed { expr, ty } = self.typed(body, scope, want);
        if !expr.contains(|kind| matches!(kind, Kind::Var(var) if *var == key)) {
            return Typed { expr, ty };
        }
        let mut throws = false;
        expr.walk(|part| {
            let functions =
                |it: &[Statement]| it.iter().any(|it| matches!(it, Statement::Functions(_)));
            let hides = match &part.kind {
                Kind::Lambda(_) => true,
                Kind::Block(statements, _) => {
                    functions(statements) && self.returns_in_group(statements, key)
                }
                _ => return true,
            };
            throws |= hides && part.contains(|kind| matches!(kind, Kind::Var(var) if *var == key));
            !hides
        });
        let mut expr = Expr::from(Kind::Returning(Box::new(expr)));
        if throws {
            let error = self.fresh();
            let handler = self.support("returned", [Expr::var(key), Expr::var(error)]);
            let activation = Expr::op(Op::Cell, [Expr::boolean(false)]);
            expr = Expr::from(Kind::Catch(Box::new([expr, handler]), error))
                .after([Statement::Let(key, activation)]);
        }
        Typed::new(expr, if want.ty.is_unknown() { Type::Unknown } else { ty })
    }

    fn returns_in_group(&self, statements: &[Statement], key: Var) -> bool {
        let returns = |it: &(Var, Function)| {
            it.1.body.contains(|kind| matches!(kind, Kind::Var(var) if *var == key))
        };
        statements
            .iter()
            .any(|it| matches!(it, Statement::Functions(group) if group.iter().any(returns)))
    }

    /// Adds `this` to the parameters of code inside `class`, and gives it its surroundings.
    pub(super) fn with_this(
        &mut self,
        class: ClassId,
        mut params: Vec<Var>,
        body: Expr,
    ) -> (Vec<Var>, Expr) {
        if !self.is_static(class) {
            params.insert(0, self[class].this);
        }
        (params, self.surround(class, body))
    }

    /// Binds the variables that `body` uses of what `class` and the classes around it capture.
    pub(super) fn surround(&mut self, class: ClassId, body: Expr) -> Expr {
        let captures = self.captures(class);
        if captures.is_empty() {
            return body;
        }
        let body = self.surround(self.outer_class(class), body);
        let mut used = FxHashSet::default();
        body.walk(|expr| {
            if let Kind::Var(var) = expr.kind {
                used.insert(var);
            }
            true
        });
        let mut bindings = Vec::new();
        for &capture in captures.iter() {
            if used.contains(&self[capture].name) {
                let this = Expr::var(self[class].this);
                bindings.push(Statement::Let(
                    self[capture].name,
                    self.invoke(capture, class, this, vec![]),
                ));
            }
        }
        body.after(bindings)
    }
}
