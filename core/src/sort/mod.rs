//! The sets of values that unknowns range over.

mod values;

pub use self::values::Sorts;
use crate::int::Width;
use crate::name::Name;
use crate::shape::Shape;
use crate::table::names;

/// What an unknown may be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Sort {
    /// Any integer or constructor, declared or not: an unknown of an untyped language. It is never
    /// a function.
    Any,
    /// An integer in the range.
    Int(Width),
    /// `true` or `false`.
    Boolean,
    /// One of the constructors that [`Language::constructors`](crate::Language::constructors)
    /// lists under this name. Each instance of a generic type has a name of its own.
    Data(Name),
    /// The one constructor of this name without fields, such as a unit value.
    Constant(Name),
    /// A function that gives equal results on equal arguments. Under this name,
    /// [`Language::constructors`](crate::Language::constructors) gives one
    /// [`Constructor::function`]. Its value fits [`Shape::Function`], can be called, and is printed
    /// through [`Term::as_table`](crate::Term::as_table). A call whose arguments hold a function or a cell is unsupported.
    Function(Name),
}

/// One way to build a value of a [`Sort::Data`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Constructor {
    /// The name that `construct` and `switch` use.
    pub name: Name,
    /// The sort of each field.
    pub fields: Vec<Sort>,
    /// Whether it stands for a call. See [`Constructor::call`].
    pub is_call: bool,
    /// Whether it is a [`Constructor::wrapper`], which is a call too.
    pub is_wrapper: bool,
    /// Whether it is a [`Constructor::unmakeable`], which is a call too.
    pub is_unmakeable: bool,
}

impl Constructor {
    /// A constructor with fields of these sorts.
    pub fn new(name: impl Into<Name>, fields: impl IntoIterator<Item = Sort>) -> Constructor {
        let (name, fields) = (name.into(), fields.into_iter().collect());
        Constructor { name, fields, is_call: false, is_wrapper: false, is_unmakeable: false }
    }

    /// One way to make an abstract value: a public constructor or function, and the sorts of its
    /// parameters. Witnesses hold it as data, to be printed as the call. Before a run starts,
    /// [`Language::build`](crate::Language::build) makes each such call in its arguments, innermost
    /// first. That looks at every part of an argument that could hold one, at a cost of 1 a part.
    /// In a [lazy](crate::Language::IS_LAZY) language each call waits until its value is demanded.
    pub fn call(name: impl Into<Name>, params: impl IntoIterator<Item = Sort>) -> Constructor {
        Constructor { is_call: true, ..Constructor::new(name, params) }
    }

    /// The only constructor of a sort of a lazy language whose values are written otherwise than they
    /// are held, such as a character or a `newtype`. In an argument it is a [`call`](Self::call). In a
    /// result it is put around what [`Language::unwrap`](crate::Language::unwrap) gives.
    pub fn wrapper(name: impl Into<Name>, inside: Sort) -> Constructor {
        Constructor { is_wrapper: true, ..Constructor::call(name, [inside]) }
    }

    /// Stands for the values of a sort that cannot be made. It is a [`call`](Self::call) for which
    /// [`Language::build`](crate::Language::build) gives `unsupported`, so another version need not have it.
    pub fn unmakeable(name: impl Into<Name>) -> Constructor {
        Constructor { is_unmakeable: true, ..Constructor::call(name, []) }
    }

    /// Describes a [`Sort::Function`].
    pub fn function(params: impl IntoIterator<Item = Sort>, result: Sort) -> Constructor {
        Constructor::new(names::ENTRY, params.into_iter().chain([result]))
    }

    /// The shape of its values.
    pub fn shape(&self) -> Shape {
        Shape::Data(self.name, self.fields.len())
    }
}
