//! What to say of a name that nothing here defines.

use forkwise_core::{Diagnostic, Name};

use super::scopes::{Lookup, ScopeId, ScopeKind};
use super::{Compiler, Typed};
use crate::syntax::ast::Ident;

/// Names that Scala or Java supplies without an import. Those that the library defines never get
/// this far.
const STANDARD: &str = "Array ArrowAssoc App AnyVal Appendable AutoCloseable BigDecimal Boolean \
    BufferedIterator Byte CanEqual CharSequence Character Class ClassLoader ClassManifest Cloneable \
    Comparable Console Conversion DelayedInit Double DummyImplicit Dynamic EmptyTuple Enumeration \
    Equals Equiv Float Fractional Function IArray IndexedSeq Integer Integral Iterable IterableOnce \
    Iterator LazyList Long Manifest Matchable Math NonEmptyTuple Number Numeric Ordered Ordering \
    PartialOrdering PartiallyOrdered Pair Process ProcessBuilder Proxy Range Readable Runnable \
    Runtime Selectable Short Singleton Specializable StackTraceElement Stream StrictMath \
    StringBuffer StringBuilder StringContext Symbol System Thread ThreadLocal Traversable \
    TraversableOnce Triple Tuple ValueOf Vector Void #:: +: :+ *: <:< =:= annotation args assume \
    beans classManifest classOf collection com compiletime concurrent deprecated \
    deriving doubleArrayOps ensuring eq finalize genericArrayOps getClass augmentString implicitly inline \
    intArrayOps intWrapper io javax jdk language locally manifest notify notifyAll org printf quoted \
    readBoolean readChar readDouble readInt readLine readLong ref reflect summon sun synchronized \
    sys text util valueOf wait unapply wrapString xml clone";

/// Whether the real Scala or Java library may well have `name`.
pub(super) fn is_standard(name: &str) -> bool {
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
    STANDARD.split(' ').any(|standard| standard == name)
        || matches!(stem, "Tuple" | "Function" | "Product")
        || JAVA_ERRORS.split(' ').any(|standard| standard == name)
}

const JAVA_ERRORS: &str = "AbstractMethodError ArrayStoreException ClassNotFoundException \
    CloneNotSupportedException ExceptionInInitializerError IllegalAccessError \
    IllegalAccessException IllegalMonitorStateException IllegalThreadStateException \
    InstantiationException InternalError InterruptedException LinkageError \
    NegativeArraySizeException NoClassDefFoundError NoSuchFieldError NoSuchFieldException \
    NoSuchMethodError NoSuchMethodException OutOfMemoryError ReflectiveOperationException \
    SecurityException ThreadDeath UninitializedError UninitializedFieldError UnknownError \
    VirtualMachineError";

impl Compiler<'_> {
    /// The result of using `name`, for which `lookup` found nothing.
    pub(super) fn absent<T>(&mut self, lookup: Lookup<T>, name: Ident, scope: ScopeId) -> Typed {
        let Ident { name, span } = name;
        match lookup {
            Lookup::Ambiguous(owners) => {
                let full = |owner| format!("`{}`", self.qualify(owner, &name));
                let owners: Vec<_> = owners.into_iter().map(full).collect();
                let error = Diagnostic::at(span, format!("`{name}` is ambiguous"));
                self.report(error.with_help(format!("write {}", owners.join(" or "))))
            }
            Lookup::Undefined if !is_standard(&name) => {
                let error = Diagnostic::at(span, format!("`{name}` is not defined"));
                let others = self.visible_names(scope);
                let error = if others.contains(&name) {
                    error.with_help("a type is not a value, and a value is not a type")
                } else {
                    error.suggesting(&name, others)
                };
                self.report(error)
            }
            _ => Typed::unsupported(missing(name), span),
        }
    }

    /// The names in `scope`, apart from those that are inherited or imported.
    pub(super) fn visible_names(&self, scope: ScopeId) -> Vec<Name> {
        let tables = self.chain(scope).flat_map(|scope| match &self[scope].kind {
            ScopeKind::Names(table) => vec![table],
            ScopeKind::Class(class) | ScopeKind::Cases(class) => vec![&self[*class].table],
            ScopeKind::Everything(owners) => owners.iter().map(|it| &self[*it].table).collect(),
            ScopeKind::Import(..) => vec![],
        });
        let mut names: Vec<_> =
            tables.flat_map(|it| it.terms.keys().chain(it.types.keys())).copied().collect();
        names.sort_by_key(|name| name.as_str());
        names
    }
}

/// Describes something that is in neither the program nor the library.
pub(super) fn missing(name: impl std::fmt::Display) -> String {
    format!("`{name}`, which is in neither the program nor Forkwise's Scala library")
}

/// Describes a member that a value turns out not to have.
pub(super) fn missing_member(name: Name) -> String {
    format!("the member `{name}`, which Forkwise's Scala library lacks for this value")
}
