//! Modules and declarations.

use forkwise_core::{Name, Span};

use super::{Assertion, Ident, Pattern, Reference, Rhs, Type};

/// A file.
#[derive(Clone, Debug, Default)]
pub(crate) struct Module {
    /// The name in its header, with the dots. Without a header there is none.
    pub(crate) name: Option<Ident>,
    /// What its `LANGUAGE` pragmas name.
    pub(crate) extensions: Vec<Name>,
    /// The positions, among the sources of the program, of the files that it includes.
    pub(crate) includes: Vec<usize>,
    /// Its export list.
    pub(crate) exports: Option<Vec<Export>>,
    /// Its imports, without the implicit one of `Prelude`.
    pub(crate) imports: Vec<Import>,
    /// Its `data` and `newtype` declarations.
    pub(crate) data: Vec<Data>,
    /// Its `type` declarations.
    pub(crate) synonyms: Vec<Synonym>,
    /// Its classes.
    pub(crate) classes: Vec<Class>,
    /// Its instances, with those of `deriving instance`.
    pub(crate) instances: Vec<Instance>,
    /// The types of `default (…)`.
    pub(crate) defaults: Option<Vec<Type>>,
    /// Its foreign imports.
    pub(crate) foreign: Vec<Foreign>,
    /// Its values, signatures and fixities, in order.
    pub(crate) declarations: Vec<Declaration>,
}

/// One item of an export list.
#[derive(Clone, Debug)]
pub(crate) enum Export {
    /// A value, a type or a class.
    Entity(Entity),
    /// `module M`.
    Module(Ident),
}

/// A value, a type or a class in an import or export list.
#[derive(Clone, Debug)]
pub(crate) enum Entity {
    /// `f` or `(+)`.
    Value(Reference),
    /// `T`, `T(..)` or `T(A, b)`. After `hiding`, a bare `T` also hides a constructor.
    Type(Reference, Members),
}

/// The constructors, fields or methods that go with a type or a class.
#[derive(Clone, Debug)]
pub(crate) enum Members {
    /// `T(..)`.
    All,
    /// `T(A, b)`, `T()` or `T`.
    Listed(Vec<Ident>),
}

/// `import qualified M as N hiding (a, b)`.
#[derive(Clone, Debug)]
pub(crate) struct Import {
    /// The module, with the dots.
    pub(crate) module: Ident,
    /// Whether only qualified names come in.
    pub(crate) qualified: bool,
    /// The name after `as`.
    pub(crate) alias: Option<Ident>,
    /// Whether `entities` are what is left out.
    pub(crate) hiding: bool,
    /// The list in parentheses.
    pub(crate) entities: Option<Vec<Entity>>,
}

/// What may stand in `let`, `where`, a class and an instance as well as at the top.
#[derive(Clone, Debug)]
pub(crate) enum Declaration {
    /// `f, g :: t`.
    Signature(Vec<Ident>, Type),
    /// `infixl 6 +, -`.
    Fixity(Fixity, Vec<Ident>),
    /// A function, or a variable: `x = e` is one clause with no parameters.
    Function(Function),
    /// `p = e`, where `p` is more than a variable.
    Pattern(Pattern, Rhs),
}

/// How an operator groups.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Fixity {
    /// The side that it groups to.
    pub(crate) associativity: Associativity,
    /// From 0 to 9.
    pub(crate) precedence: u8,
}

/// The side that an operator groups to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Associativity {
    /// `infixl`.
    Left,
    /// `infixr`.
    Right,
    /// `infix`.
    None,
}

/// Adjacent clauses for one name.
#[derive(Clone, Debug)]
pub(crate) struct Function {
    /// The name in the first clause.
    pub(crate) name: Ident,
    /// One or more, all with the same number of parameters. If that is none, just one.
    pub(crate) clauses: Vec<Clause>,
    /// From the first clause to the last.
    pub(crate) span: Span,
}

/// `f p q = e`, `p + q = e` or `(p . q) r = e`.
#[derive(Clone, Debug)]
pub(crate) struct Clause {
    /// The patterns, in order.
    pub(crate) parameters: Vec<Pattern>,
    /// What follows them.
    pub(crate) rhs: Rhs,
    /// The whole clause.
    pub(crate) span: Span,
}

/// `data T a = A | B a deriving Eq`, or a `newtype`. A context before the name is dropped.
#[derive(Clone, Debug)]
pub(crate) struct Data {
    /// The type.
    pub(crate) name: Ident,
    /// Its variables.
    pub(crate) parameters: Vec<Ident>,
    /// Whether it is a `newtype`, which has one constructor with one field.
    pub(crate) is_newtype: bool,
    /// Perhaps none.
    pub(crate) constructors: Vec<Constructor>,
    /// The classes of all its `deriving` clauses. Each lacks its last type, so most have none.
    pub(crate) deriving: Vec<Assertion>,
}

/// `C a !b`, `a :+ b` or `C { x :: a }`.
#[derive(Clone, Debug)]
pub(crate) struct Constructor {
    /// Its name.
    pub(crate) name: Ident,
    /// What it calls the variables of its type, if it is declared by a signature.
    pub(crate) parameters: Option<Vec<Ident>>,
    /// The variables after `forall`.
    pub(crate) existentials: Vec<Ident>,
    /// The context before it.
    pub(crate) context: Vec<Assertion>,
    /// Its fields. Either all have a label or none has.
    pub(crate) fields: Vec<Field>,
    /// How it is written, which `Show` follows.
    pub(crate) form: Form,
}

/// How a constructor is declared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    /// `C a b` or `(:+) a b`.
    Prefix,
    /// `a :+ b` or ``a `C` b``.
    Infix,
    /// `C { x :: a }`.
    Record,
}

/// A field of a constructor.
#[derive(Clone, Debug)]
pub(crate) struct Field {
    /// Its name in a record.
    pub(crate) label: Option<Ident>,
    /// Whether it has a `!`.
    pub(crate) is_strict: bool,
    /// Its type.
    pub(crate) ty: Type,
}

/// `type T a = t`.
#[derive(Clone, Debug)]
pub(crate) struct Synonym {
    /// The new name.
    pub(crate) name: Ident,
    /// Its variables.
    pub(crate) parameters: Vec<Ident>,
    /// What it stands for.
    pub(crate) ty: Type,
}

/// `class Eq a => Ord a where declarations`.
#[derive(Clone, Debug)]
pub(crate) struct Class {
    /// Its superclasses.
    pub(crate) context: Vec<Assertion>,
    /// Its name.
    pub(crate) name: Ident,
    /// Its variables: one in Haskell 2010.
    pub(crate) parameters: Vec<Ident>,
    /// Its functional dependencies, `a b -> c`.
    pub(crate) dependencies: Vec<(Vec<Ident>, Vec<Ident>)>,
    /// Signatures, fixities and default methods.
    pub(crate) declarations: Vec<Declaration>,
}

/// `instance Eq a => Eq [a] where declarations`.
#[derive(Clone, Debug)]
pub(crate) struct Instance {
    /// What it assumes.
    pub(crate) context: Vec<Assertion>,
    /// What it provides.
    pub(crate) head: Assertion,
    /// Methods, and perhaps their signatures.
    pub(crate) declarations: Vec<Declaration>,
    /// Whether it is a `deriving instance`, which has no declarations.
    pub(crate) is_derived: bool,
}

/// `foreign import convention "entity" name :: t`. The library names its primitives so.
#[derive(Clone, Debug)]
pub(crate) struct Foreign {
    /// The text in quotes.
    pub(crate) entity: Option<String>,
    /// The name that it binds.
    pub(crate) name: Ident,
    /// Its type.
    pub(crate) ty: Type,
}
