//! The part of the syntax tree that defines names.

use forkwise_core::Span;

use super::{Args, Expr, Ident, Pattern, Stat, Type};

/// A definition, or a declaration with no body.
#[derive(Debug)]
pub(crate) struct Def {
    /// Its form.
    pub(crate) kind: DefKind,
    /// The words before its keyword.
    pub(crate) modifiers: Modifiers,
    /// Where it stands, from its first modifier.
    pub(crate) span: Span,
}

/// The forms of definition.
///
/// A `given` is a definition with [`Modifiers::implicit`]: a lazy `Val` or an object, or a
/// `Function` if it has parameters. An unnamed one gets a name that starts with `given_`.
#[derive(Debug)]
pub(crate) enum DefKind {
    /// `val` or `var`. `val a, b = e` is one definition that evaluates `e` for each pattern.
    Val(Val),
    /// `def`. A secondary constructor is named `this`.
    Function(Function),
    /// A class, trait, object, package object, enum or case of an enum.
    Class(Class),
    /// `type`.
    Type(TypeDef),
    /// `extension (x: T) def ...`.
    Extension(Extension),
    /// `package a.b`, with all that it covers.
    Package(Vec<Ident>, Vec<Stat>),
}

/// The modifiers that bear on meaning. `private[p]` and `protected[p]` count as neither.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Modifiers {
    /// `private` or `private[this]`.
    pub(crate) private: bool,
    /// `protected` or `protected[this]`.
    pub(crate) protected: bool,
    /// `case`, also on each case of an enum.
    pub(crate) case: bool,
    /// `sealed`.
    pub(crate) sealed: bool,
    /// `abstract`.
    pub(crate) is_abstract: bool,
    /// `final`.
    pub(crate) is_final: bool,
    /// `override`.
    pub(crate) is_override: bool,
    /// `lazy`.
    pub(crate) lazy: bool,
    /// `implicit` or `given`.
    pub(crate) implicit: bool,
    /// The annotation `@main`.
    pub(crate) main: bool,
}

/// `val` or `var`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Binding {
    /// `val`.
    Val,
    /// `var`.
    Var,
}

/// `val p: T = value`.
#[derive(Debug)]
pub(crate) struct Val {
    /// Which keyword.
    pub(crate) binding: Binding,
    /// Usually one. A lone name is a `Variable`, even in capitals.
    pub(crate) patterns: Vec<Pattern>,
    /// The type, if written.
    pub(crate) ty: Option<Type>,
    /// The right-hand side.
    pub(crate) value: Initial,
}

/// The right-hand side of a `val` or `var`.
#[derive(Debug)]
pub(crate) enum Initial {
    /// None.
    Abstract,
    /// `= _`: the zero of its type.
    Zero,
    /// `= e`.
    Expr(Expr),
}

/// `def name[A](x: A): R = body`.
#[derive(Debug)]
pub(crate) struct Function {
    /// Its name.
    pub(crate) name: Ident,
    /// Its type parameters.
    pub(crate) type_params: Vec<TypeParam>,
    /// Its lists of parameters.
    pub(crate) params: Vec<Params>,
    /// The result type. Procedure syntax gives `Unit`.
    pub(crate) result: Option<Type>,
    /// Absent if it is abstract.
    pub(crate) body: Option<Expr>,
}

/// One list of parameters.
#[derive(Debug)]
pub(crate) struct Params {
    /// In order.
    pub(crate) params: Vec<Param>,
    /// Whether it starts with `implicit` or `using`.
    pub(crate) implicit: bool,
}

/// A parameter of a function or a class.
#[derive(Debug)]
pub(crate) struct Param {
    /// Its name. In `(using T)` it gets one that starts with `_$`.
    pub(crate) name: Ident,
    /// Its type, which may be `ByName` or `Repeated`.
    pub(crate) ty: Type,
    /// The default argument.
    pub(crate) default: Option<Expr>,
    /// `val` or `var`, if written.
    pub(crate) binding: Option<Binding>,
    /// The words before that.
    pub(crate) modifiers: Modifiers,
}

/// `+A >: Lower <: Upper : Context`. The parameters of a higher kind are dropped.
#[derive(Debug)]
pub(crate) struct TypeParam {
    /// Its name, which may be `_`.
    pub(crate) name: Ident,
    /// The sign before it.
    pub(crate) variance: Variance,
    /// `>: T`.
    pub(crate) lower: Option<Type>,
    /// `<: T`.
    pub(crate) upper: Option<Type>,
    /// Each `: T`.
    pub(crate) context_bounds: Vec<Type>,
    /// Each `<% T`.
    pub(crate) view_bounds: Vec<Type>,
}

/// The sign on a type parameter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Variance {
    /// None.
    Invariant,
    /// `+`.
    Covariant,
    /// `-`.
    Contravariant,
}

/// Anything with a name and members.
#[derive(Debug)]
pub(crate) struct Class {
    /// Which keyword.
    pub(crate) kind: ClassKind,
    /// Its name.
    pub(crate) name: Ident,
    /// Its type parameters.
    pub(crate) type_params: Vec<TypeParam>,
    /// The modifiers of its primary constructor, as in `class C private (x: Int)`.
    pub(crate) constructor: Modifiers,
    /// The parameters of its primary constructor.
    pub(crate) params: Vec<Params>,
    /// Its parents and members.
    pub(crate) template: Template,
}

/// The keyword of a [`Class`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ClassKind {
    /// `class`.
    Class,
    /// `trait`.
    Trait,
    /// `object`.
    Object,
    /// `package object`.
    PackageObject,
    /// `enum`. Its cases are among its members.
    Enum,
    /// `case` in an enum, a single value if it has no parameters. `case A, B` gives two. Its parents
    /// are only those written.
    EnumCase,
}

/// `extends A(x) with B { self => ... }`. A `derives` clause is dropped.
#[derive(Debug, Default)]
pub(crate) struct Template {
    /// In the order written.
    pub(crate) parents: Vec<Parent>,
    /// Another name for `this`.
    pub(crate) self_name: Option<Ident>,
    /// The type that `this` is declared to have.
    pub(crate) self_type: Option<Type>,
    /// Members and statements. Early definitions come first.
    pub(crate) body: Vec<Stat>,
}

/// A type with the arguments of its constructor.
#[derive(Debug)]
pub(crate) struct Parent {
    /// The class or trait.
    pub(crate) ty: Type,
    /// The lists of arguments, perhaps none.
    pub(crate) args: Vec<Args>,
}

/// `type Name[A] = T`, or an abstract type.
#[derive(Debug)]
pub(crate) struct TypeDef {
    /// Its name.
    pub(crate) name: Ident,
    /// Its type parameters.
    pub(crate) type_params: Vec<TypeParam>,
    /// `<: T`.
    pub(crate) upper: Option<Type>,
    /// `= T`.
    pub(crate) alias: Option<Type>,
    /// Whether only the code beside it sees through it.
    pub(crate) opaque: bool,
}

/// `extension [A](x: T)(using U)` and its methods.
#[derive(Debug)]
pub(crate) struct Extension {
    /// Its type parameters.
    pub(crate) type_params: Vec<TypeParam>,
    /// The one list that is not implicit holds just the receiver.
    pub(crate) params: Vec<Params>,
    /// Each is a `Function`.
    pub(crate) methods: Vec<Def>,
}
