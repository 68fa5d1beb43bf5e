//! The part of the syntax tree that defines names.

use forkwise_core::Span;

use super::{Args, Expr, Ident, Pattern, Stat, Type};

/// A definition, or a declaration with no body.
#[derive(Debug)]
pub struct Def {
    /// Its form.
    pub kind: DefKind,
    /// The words before its keyword.
    pub modifiers: Modifiers,
    /// Where it stands, from its first modifier.
    pub span: Span,
}

/// The forms of definition.
///
/// A `given` is a definition with [`Modifiers::implicit`]: a lazy `Val` or an object, or a
/// `Function` if it has parameters. An unnamed one gets a name that starts with `given_`.
#[derive(Debug)]
pub enum DefKind {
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
pub struct Modifiers {
    /// `private` or `private[this]`.
    pub private: bool,
    /// `protected` or `protected[this]`.
    pub protected: bool,
    /// `case`, also on each case of an enum.
    pub case: bool,
    /// `sealed`.
    pub sealed: bool,
    /// `abstract`.
    pub is_abstract: bool,
    /// `final`.
    pub is_final: bool,
    /// `override`.
    pub is_override: bool,
    /// `lazy`.
    pub lazy: bool,
    /// `implicit` or `given`.
    pub implicit: bool,
}

/// `val` or `var`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binding {
    /// `val`.
    Val,
    /// `var`.
    Var,
}

/// `val p: T = value`.
#[derive(Debug)]
pub struct Val {
    /// Which keyword.
    pub binding: Binding,
    /// Usually one. A lone name is a `Variable`, even in capitals.
    pub patterns: Vec<Pattern>,
    /// The type, if written.
    pub ty: Option<Type>,
    /// The right-hand side.
    pub value: Initial,
}

/// The right-hand side of a `val` or `var`.
#[derive(Debug)]
pub enum Initial {
    /// None.
    Abstract,
    /// `= _`: the zero of its type.
    Zero,
    /// `= e`.
    Expr(Expr),
}

/// `def name[A](x: A): R = body`.
#[derive(Debug)]
pub struct Function {
    /// Its name.
    pub name: Ident,
    /// Its type parameters.
    pub type_params: Vec<TypeParam>,
    /// Its lists of parameters.
    pub params: Vec<Params>,
    /// The result type. Procedure syntax gives `Unit`.
    pub result: Option<Type>,
    /// Absent if it is abstract.
    pub body: Option<Expr>,
}

/// One list of parameters.
#[derive(Debug)]
pub struct Params {
    /// In order.
    pub params: Vec<Param>,
    /// Whether it starts with `implicit` or `using`.
    pub implicit: bool,
}

/// A parameter of a function or a class.
#[derive(Debug)]
pub struct Param {
    /// Its name. In `(using T)` it gets one that starts with `_$`.
    pub name: Ident,
    /// Its type, which may be `ByName` or `Repeated`.
    pub ty: Type,
    /// The default argument.
    pub default: Option<Expr>,
    /// `val` or `var`, if written.
    pub binding: Option<Binding>,
    /// The words before that.
    pub modifiers: Modifiers,
}

/// `+A >: Lower <: Upper : Context`. The parameters of a higher kind are dropped.
#[derive(Debug)]
pub struct TypeParam {
    /// Its name, which may be `_`.
    pub name: Ident,
    /// The sign before it.
    pub variance: Variance,
    /// `>: T`.
    pub lower: Option<Type>,
    /// `<: T`.
    pub upper: Option<Type>,
    /// Each `: T`.
    pub context_bounds: Vec<Type>,
    /// Each `<% T`.
    pub view_bounds: Vec<Type>,
}

/// The sign on a type parameter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variance {
    /// None.
    Invariant,
    /// `+`.
    Covariant,
    /// `-`.
    Contravariant,
}

/// Anything with a name and members.
#[derive(Debug)]
pub struct Class {
    /// Which keyword.
    pub kind: ClassKind,
    /// Its name.
    pub name: Ident,
    /// Its type parameters.
    pub type_params: Vec<TypeParam>,
    /// The modifiers of its primary constructor, as in `class C private (x: Int)`.
    pub constructor: Modifiers,
    /// The parameters of its primary constructor.
    pub params: Vec<Params>,
    /// Its parents and members.
    pub template: Template,
}

/// The keyword of a [`Class`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClassKind {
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
pub struct Template {
    /// In the order written.
    pub parents: Vec<Parent>,
    /// Another name for `this`.
    pub self_name: Option<Ident>,
    /// The type that `this` is declared to have.
    pub self_type: Option<Type>,
    /// Members and statements. Early definitions come first.
    pub body: Vec<Stat>,
}

/// A type with the arguments of its constructor.
#[derive(Debug)]
pub struct Parent {
    /// The class or trait.
    pub ty: Type,
    /// The lists of arguments, perhaps none.
    pub args: Vec<Args>,
}

/// `type Name[A] = T`, or an abstract type.
#[derive(Debug)]
pub struct TypeDef {
    /// Its name.
    pub name: Ident,
    /// Its type parameters.
    pub type_params: Vec<TypeParam>,
    /// `<: T`.
    pub upper: Option<Type>,
    /// `= T`.
    pub alias: Option<Type>,
}

/// `extension [A](x: T)(using U)` and its methods.
#[derive(Debug)]
pub struct Extension {
    /// Its type parameters.
    pub type_params: Vec<TypeParam>,
    /// The one list that is not implicit holds just the receiver.
    pub params: Vec<Params>,
    /// Each is a `Function`.
    pub methods: Vec<Def>,
}
