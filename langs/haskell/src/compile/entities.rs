//! What a program declares: values, types, classes and instances.

use std::sync::Arc;

use forkwise_core::{Name, Span};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::typed;
use super::types::{Args, Constraint, Scheme, Substitution, TyVar, Type};
use crate::syntax::ast::{self, Associativity, Fixity, Form};

/// A map that keeps the order of declaration.
pub(super) type Ordered<K, V> = IndexMap<K, V, FxBuildHasher>;

/// A top-level value: a function, a constructor, a selector, a method, or an instance's method.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ValueId(pub(super) usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct ModuleId(pub(super) usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct InstanceId(pub(super) usize);

pub(super) const DEFAULT_FIXITY: Fixity =
    Fixity { associativity: Associativity::Left, precedence: 9 };

pub(super) struct ValueEntity {
    pub(super) name: Name,
    pub(super) module: ModuleId,
    pub(super) span: Span,
    pub(super) fixity: Fixity,
    pub(super) scheme: Arc<Scheme>,
    /// The type of a constructor or a selector, or the class of a method.
    pub(super) parent: Option<Name>,
    /// What the clauses call their parameters.
    pub(super) params: Vec<Option<Name>>,
    pub(super) definition: Definition,
    /// Why its inferred type may not be the one that GHC would give it.
    pub(super) doubt: Option<Arc<str>>,
}

#[derive(Clone)]
pub(super) enum Definition {
    /// A function of the library, which is checked when an entry first reaches it.
    Unchecked(Body<'static>),
    Checked(Arc<typed::Expr>),
    /// The constructor at this position of its parent.
    Constructor(usize),
    Selector,
    Method,
    /// A method of a derived instance.
    Derived(InstanceId),
    Primitive(Name),
    Unsupported(Arc<str>),
}

/// Clauses whose type is already known.
#[derive(Clone)]
pub(super) struct Body<'a> {
    pub(super) function: &'a ast::Function,
    /// The type variables that signatures inside may mention.
    pub(super) scoped: Vec<TyVar>,
}

/// What a name means where a type or a class may stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TypeEntity {
    Data(Name),
    Synonym(Name),
    Class(Name),
}

impl TypeEntity {
    pub(super) fn name(self) -> Name {
        let (TypeEntity::Data(name) | TypeEntity::Synonym(name) | TypeEntity::Class(name)) = self;
        name
    }
}

/// A `data` or `newtype` declaration.
#[derive(Clone, Debug)]
pub(crate) struct DataType {
    pub(crate) name: Name,
    pub(crate) module: Name,
    pub(crate) in_library: bool,
    pub(crate) params: Vec<TyVar>,
    pub(crate) is_newtype: bool,
    pub(crate) constructors: Vec<DataCon>,
}

impl DataType {
    /// What its parameters stand for when it is applied to `args`.
    pub(crate) fn arguments(&self, args: &[Type]) -> Substitution {
        self.params.iter().copied().zip(args.iter().cloned()).collect()
    }
}

#[derive(Clone, Debug)]
pub(crate) struct DataCon {
    pub(crate) id: ValueId,
    pub(crate) name: Name,
    /// Its name at run time, which differs only for `True` and `False`.
    pub(crate) tag: Name,
    pub(crate) fields: Vec<Field>,
    pub(crate) form: Form,
    pub(crate) fixity: Fixity,
    /// Whether users of the program can name it: its own module exports it or, in the library, a
    /// module that is not internal does.
    pub(crate) exported: bool,
    /// Whether it hides a type, or has a context.
    pub(crate) is_existential: bool,
}

impl DataCon {
    pub(super) fn position(&self, label: Name) -> Option<usize> {
        self.fields.iter().position(|field| field.label == Some(label))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Field {
    pub(crate) label: Option<Name>,
    pub(crate) ty: Type,
    pub(crate) strict: bool,
}

pub(super) struct Synonym {
    pub(super) params: Vec<TyVar>,
    pub(super) ty: Type,
}

#[derive(Default)]
pub(super) struct Class {
    pub(super) in_library: bool,
    pub(super) params: Vec<TyVar>,
    pub(super) supers: Vec<Constraint>,
    /// The positions of the parameters that determine others, and of those.
    pub(super) dependencies: Vec<(Vec<usize>, Vec<usize>)>,
    pub(super) methods: Ordered<Name, ValueId>,
    pub(super) defaults: FxHashMap<Name, ValueId>,
    /// By the constructor of their first type.
    pub(super) instances: Ordered<Option<Name>, Vec<InstanceId>>,
}

pub(super) struct InstanceEntity {
    pub(super) head: Constraint,
    pub(super) vars: Vec<TyVar>,
    pub(super) context: Vec<Constraint>,
    pub(super) module: ModuleId,
    pub(super) span: Span,
    pub(super) origin: Origin,
    pub(super) methods: Ordered<Name, ValueId>,
}

#[derive(Clone)]
pub(super) enum Origin {
    Written,
    Derived,
    /// A `newtype` shares the instance at these types.
    Shared(Args),
    /// We cannot tell what its missing methods do.
    Partial(Arc<str>),
}
