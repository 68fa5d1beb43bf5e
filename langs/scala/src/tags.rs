//! The constructors that Rust code must know.
//!
//! An `Int` is a bare integer and a `Boolean` is the framework's. Every other value is a
//! constructor, whose name is its class's *tag*: the full name of a library class, and the shortest
//! unambiguous name of any other.

use std::sync::LazyLock;

use forkwise_core::Name;

macro_rules! tags {
    ($($field:ident = $text:literal,)*) => {
        pub(crate) struct Tags {
            $(pub(crate) $field: Name,)*
        }

        pub(crate) static TAGS: LazyLock<Tags> =
            LazyLock::new(|| Tags { $($field: Name::new($text),)* });
    };
}

tags! {
    unit = "scala.Unit",
    null = "scala.Null",
    long = "scala.Long",
    char = "scala.Char",
    double = "scala.Double",
    big_int = "scala.BigInt",
    class = "scala.Class",
    nil = "scala.Nil",
    cons = "scala.::",
    none = "scala.None",
    some = "scala.Some",
    map = "scala.collection.immutable.MapLog",
    set = "scala.collection.immutable.SetLog",
    hashed_map = "scala.runtime.HashedMap",
    hashed_set = "scala.runtime.HashedSet",
    defaulted = "scala.runtime.Defaulted",
    repeated = "scala.runtime.Repeated",
    wrapped = "scala.runtime.Wrapped",
    chars = "scala.runtime.Chars",
    concat = "scala.runtime.Concat",
    digits = "scala.runtime.Digits",
    returned = "scala.runtime.NonLocalReturnControl",
    evaluated = "scala.runtime.Evaluated",
}

/// The call that stands for the values of a type that cannot be made.
pub(crate) const UNMAKEABLE: &str = "unmakeable";

/// Starts the names of the calls that make an `Any` out of a value of some type.
pub(crate) const ITSELF: &str = "itself ";

/// The tag of a tuple of `arity` parts.
pub(crate) fn tuple(arity: usize) -> Name {
    Name::new(&format!("scala.Tuple{arity}"))
}

/// In what is observed of a function: it threw an exception, whose class is the field.
pub(crate) const THROWS: &str = "throws ";

/// Starts the name that an exception is observed as.
pub(crate) const CLASS: &str = "class ";
