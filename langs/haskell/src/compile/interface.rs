//! What the rest of the crate may ask about a program.

use std::sync::Arc;

use forkwise_core::{Name, Source, Span};

use super::entities::{DataCon, DataType, Definition, ModuleId, Origin, ValueId};
use super::link::Mode;
use super::lower::Lowering;
use super::scopes::Meaning;
use super::typed::{Expr, Var};
use super::types::{Args, Constraint, Scheme, Type};
use super::{Compiler, Result};
use crate::ir::{Function, Global, Kind};
use crate::syntax::ast::{ExprKind, Reference};
use crate::syntax::parse_expression;

/// A top-level value, or the method of an instance.
#[derive(Clone, Debug)]
pub(crate) struct Value {
    pub(crate) id: ValueId,
    /// Without a qualifier, and without the parentheses of an operator.
    pub(crate) name: Name,
    pub(crate) module: Name,
    pub(crate) span: Span,
    pub(crate) scheme: Arc<Scheme>,
    /// What its clauses call their parameters.
    pub(crate) params: Vec<Option<Name>>,
    /// Whether its own module exports it. What a module imports counts as exported.
    pub(crate) exported: bool,
    pub(crate) in_library: bool,
    pub(crate) kind: ValueKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ValueKind {
    Function,
    Constructor,
    Selector,
    Method,
}

/// An instance that the user's modules declare or derive.
#[derive(Clone, Debug)]
pub(crate) struct Instance {
    pub(crate) class: Name,
    pub(crate) types: Args,
    pub(crate) context: Vec<Constraint>,
    pub(crate) span: Span,
    pub(crate) derived: bool,
    /// The methods that are written, each with its type in this instance.
    pub(crate) methods: Vec<Value>,
}

/// A query that has been checked.
#[derive(Clone, Debug)]
pub(crate) struct CheckedQuery {
    expr: Arc<Expr>,
    vars: Vec<Var>,
    /// It has no variables.
    pub(crate) ty: Type,
    /// Its unbound names, their types, which have no variables, and where they first stand.
    pub(crate) unknowns: Vec<(Name, Type, Span)>,
    /// The name that it applies, if that is all it does, and where each argument stands.
    pub(crate) call: Option<(Name, Vec<Span>)>,
}

impl Compiler {
    pub(crate) fn describe(&self, id: ValueId) -> Value {
        let value = &self.values[id.0];
        let module = &self.modules[value.module.0];
        Value {
            id,
            name: value.name,
            module: module.name,
            span: value.span,
            scheme: value.scheme.clone(),
            params: value.params.clone(),
            exported: module.in_library || module.exports.values.get(&value.name) == Some(&id),
            in_library: module.in_library,
            kind: match value.definition {
                Definition::Constructor(_) => ValueKind::Constructor,
                Definition::Selector => ValueKind::Selector,
                Definition::Method => ValueKind::Method,
                _ => ValueKind::Function,
            },
        }
    }

    /// The top-level values of the user's modules, in the order of the sources.
    pub(crate) fn values(&self) -> Vec<Value> {
        let of = |module: &ModuleId| {
            let mut own: Vec<_> =
                self.modules[module.0].own.values.values().map(|id| self.describe(*id)).collect();
            own.sort_by_key(|it| it.span.bytes().start);
            own
        };
        self.user_modules.iter().flat_map(of).collect()
    }

    /// What the first module exports, with what it passes on from other modules.
    pub(crate) fn exported_values(&self) -> Vec<Value> {
        let exports = self
            .user_modules
            .iter()
            .take(1)
            .flat_map(|it| self.modules[it.0].exports.values.values());
        exports.map(|id| self.describe(*id)).collect()
    }

    /// The qualifier with which GHCi, in the first module, reads the name of `id` as that value. It is
    /// `Some(None)` if none is needed, and `None` if the value cannot be named.
    pub(crate) fn qualifier(&self, id: ValueId) -> Option<Option<Name>> {
        let value = &self.values[id.0];
        let means_it = |module, qualifier| {
            let name = Reference { qualifier, name: value.name, span: Span::default() };
            matches!(self.meaning::<ValueId>(module, &name), Meaning::Known(found) if found == id)
        };
        let first = self.user_modules.first().copied().unwrap_or(self.prompt);
        let aliases = self.modules[self.prompt.0].imports.iter().map(|it| Some(it.alias));
        let mut qualifiers = [None].into_iter().chain(aliases);
        let is_clear = |qualifier| {
            let name = Reference { qualifier, name: value.name, span: Span::default() };
            !matches!(self.meaning::<ValueId>(first, &name), Meaning::Ambiguous(..))
        };
        qualifiers.find(|it| means_it(self.prompt, *it) && is_clear(*it))
    }

    /// The class of `constraint`, and its superclasses.
    pub(crate) fn implied_classes(&self, constraint: &Constraint) -> Vec<Name> {
        let mut known = Vec::new();
        self.assume(constraint.clone(), &mut known);
        known.iter().map(|it| it.class).collect()
    }

    pub(crate) fn data_type(&self, name: Name) -> Option<&DataType> {
        self.data_types.get(&name)
    }

    /// The type that `id` is a constructor of, and its declaration.
    pub(crate) fn constructor(&self, id: ValueId) -> Option<(&DataType, &DataCon)> {
        let value = &self.values[id.0];
        let Definition::Constructor(position) = value.definition else { return None };
        let data = self.data_types.get(&value.parent?)?;
        Some((data, &data.constructors[position]))
    }

    pub(crate) fn instances(&self) -> Vec<Instance> {
        let own = self.instances.iter().filter(|it| !self.modules[it.module.0].in_library);
        own.map(|instance| {
            let is_written =
                |id: &&ValueId| !matches!(self.values[id.0].definition, Definition::Derived(_));
            Instance {
                class: instance.head.class,
                types: instance.head.types.clone(),
                context: instance.context.clone(),
                span: instance.span,
                derived: matches!(instance.origin, Origin::Derived | Origin::Shared(_)),
                methods: instance
                    .methods
                    .values()
                    .filter(is_written)
                    .map(|id| self.describe(*id))
                    .collect(),
            }
        })
        .collect()
    }

    /// What the library's `module` defines or exports as `name`. This loads it if need be.
    pub(crate) fn library_value(&mut self, module: &str, name: &str) -> Option<ValueId> {
        let (module, name) = (self.load_library(module.into()).ok()??, Name::new(name));
        let module = &self.modules[module.0];
        module.own.values.get(&name).or(module.exports.values.get(&name)).copied()
    }

    /// The global for `id` at `ty`, which is its type with the variables filled in. Its function is
    /// among the next [new globals](Self::take_new_globals), unless it has been taken.
    pub(crate) fn specialise(&mut self, id: ValueId, ty: &Type, mode: Mode) -> Global {
        let mut found = Vec::new();
        self.values[id.0].scheme.ty.matches(ty, &mut found);
        let body = self.reference(id, self.overloaded_at(id, &found), mode);
        match body.kind {
            Kind::Global(global) => global,
            _ => self.add_global(
                Function {
                    name: self.values[id.0].name,
                    span: Span::default(),
                    params: Vec::new(),
                    body,
                },
                mode,
            ),
        }
    }

    pub(crate) fn query(&mut self, source: &Source) -> Result<CheckedQuery> {
        let syntax = parse_expression(source)?;
        let call = match &*syntax {
            ExprKind::Apply(head, args) if let ExprKind::Variable(head) = &**head => {
                Some((head.name, args.iter().map(|it| it.span()).collect()))
            }
            _ => None,
        };
        let (expr, ty, unknowns) = self.check_query(&syntax)?;
        let vars = unknowns.iter().map(|it| it.var).collect();
        let unknowns = unknowns.into_iter().map(|it| (it.name.name, it.ty, it.name.span)).collect();
        Ok(CheckedQuery { expr: Arc::new(expr), vars, ty, unknowns, call })
    }

    /// A new global for `query`, a function of its unknowns.
    pub(crate) fn compile_query(&mut self, query: &CheckedQuery, mode: Mode) -> Global {
        let mut lowering = Lowering::new(self, Vec::new(), mode);
        lowering.is_query = true;
        let params = query.vars.iter().map(|var| lowering.bind(*var)).collect();
        let body = lowering.expr(&query.expr);
        self.add_global(
            Function { name: Name::new("query"), span: Span::default(), params, body },
            mode,
        )
    }

    /// The values that a query may name without a qualifier.
    pub(crate) fn names(&self) -> Vec<Name> {
        self.spaces(self.prompt, None).flat_map(|(_, space)| space.values.keys().copied()).collect()
    }
}
