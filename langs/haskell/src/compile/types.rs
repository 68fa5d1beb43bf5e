//! Types, class constraints and type schemes.

use std::fmt;
use std::hash::{BuildHasher, Hash, Hasher};
use std::ops::Deref;
use std::sync::{Arc, LazyLock};

use forkwise_core::{Name, recurse};
use rustc_hash::FxBuildHasher;

use crate::ir;

/// A type variable. No two schemes share one, except a method's and those of its instances.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct TyVar(pub(super) u32);

/// A type without synonyms: a constructor or a variable, and what it is applied to.
///
/// The name of a constructor is unique in a program: the second type called `Set` is `Set#2`. That
/// of a type which comes from a module that we do not have starts with `?`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Type {
    Con(Name, Args),
    Var(TyVar, Args),
}

/// A list of types that is cheap to clone and to hash.
#[derive(Clone, Debug, Default)]
pub(crate) struct Args(Option<Arc<Node>>);

#[derive(Debug)]
struct Node {
    types: Vec<Type>,
    hash: u64,
    depth: u32,
    /// How many parts they have when written out, which sharing can make very many.
    size: u32,
    has_vars: bool,
}

/// The most parts that a type may have. Each binding can square the size of the last.
pub(super) const MAX_TYPE_SIZE: u32 = 10_000;

/// What some variables stand for.
pub(crate) type Substitution = Vec<(TyVar, Type)>;

/// The types and classes that the compiler must know.
pub(super) struct Names {
    pub(super) function: Name,
    /// Applied to a body and its variables. With a context inside, it has no arguments.
    pub(super) forall: Name,
    /// A type that a constructor has hidden. Applied to a label, which is applied to its classes.
    pub(super) hidden: Name,
    /// What stands for a part of a type beyond [`MAX_TYPE_SIZE`].
    pub(super) oversized: Name,
    pub(super) list: Name,
    pub(super) unit: Name,
    pub(super) boolean: Name,
    pub(super) char: Name,
    pub(super) int: Name,
    pub(super) integer: Name,
    pub(super) double: Name,
    pub(super) float: Name,
    pub(super) num: Name,
    pub(super) fractional: Name,
    pub(super) eq: Name,
}

pub(super) static NAMES: LazyLock<Names> = LazyLock::new(|| Names {
    function: "->".into(),
    forall: "?a higher-rank type".into(),
    hidden: "?an existential type".into(),
    oversized: "?a type this large".into(),
    list: "[]".into(),
    unit: "()".into(),
    boolean: "Bool".into(),
    char: "Char".into(),
    int: "Int".into(),
    integer: "Integer".into(),
    double: "Double".into(),
    float: "Float".into(),
    num: "Num".into(),
    fractional: "Fractional".into(),
    eq: "Eq".into(),
});

/// The name of a type or a class as the source has it.
pub(crate) fn spelling(name: Name) -> &'static str {
    let name = name.as_str().trim_start_matches('?');
    match name.rsplit_once('#') {
        Some((plain, number)) if number.parse::<u32>().is_ok() => plain,
        _ => name,
    }
}

/// Whether a type or a class comes from a module that we do not have.
pub(crate) fn is_foreign(name: Name) -> bool {
    name.starts_with('?')
}

impl Type {
    pub(crate) fn named(name: impl Into<Name>) -> Type {
        Type::Con(name.into(), Args::default())
    }

    pub(crate) fn var(var: TyVar) -> Type {
        Type::Var(var, Args::default())
    }

    pub(crate) fn applied(name: impl Into<Name>, args: impl IntoIterator<Item = Type>) -> Type {
        Type::Con(name.into(), args.into_iter().collect())
    }

    pub(crate) fn function(parameter: Type, result: Type) -> Type {
        Type::applied(NAMES.function, [parameter, result])
    }

    /// The type of a function of all the `parameters`.
    pub(crate) fn curried(parameters: impl DoubleEndedIterator<Item = Type>, result: Type) -> Type {
        parameters.rev().fold(result, |result, parameter| Type::function(parameter, result))
    }

    pub(crate) fn list(element: Type) -> Type {
        Type::applied(NAMES.list, [element])
    }

    pub(crate) fn tuple(parts: Vec<Type>) -> Type {
        Type::applied(ir::tuple(parts.len()), parts)
    }

    pub(crate) fn as_function(&self) -> Option<(&Type, &Type)> {
        match (self.constructor(), &self.args()[..]) {
            (Some(name), [parameter, result]) if name == NAMES.function => {
                Some((parameter, result))
            }
            _ => None,
        }
    }

    pub(crate) fn constructor(&self) -> Option<Name> {
        match self {
            Type::Con(name, _) => Some(*name),
            Type::Var(..) => None,
        }
    }

    pub(crate) fn args(&self) -> &Args {
        let (Type::Con(_, args) | Type::Var(_, args)) = self;
        args
    }

    /// Its constructor or variable, applied to `args` instead.
    pub(crate) fn with_args(&self, args: impl IntoIterator<Item = Type>) -> Type {
        match self {
            Type::Con(name, _) => Type::Con(*name, args.into_iter().collect()),
            Type::Var(var, _) => Type::Var(*var, args.into_iter().collect()),
        }
    }

    /// It, applied to more arguments.
    pub(crate) fn apply(&self, more: &[Type]) -> Type {
        match more {
            [] => self.clone(),
            _ => self.with_args(self.args().iter().chain(more).cloned()),
        }
    }

    /// What it is before its last `count` arguments are applied, and those.
    pub(crate) fn split(&self, count: usize) -> Option<(Type, &[Type])> {
        let (first, last) = self.args().split_at(self.args().len().checked_sub(count)?);
        Some((if count == 0 { self.clone() } else { self.with_args(first.iter().cloned()) }, last))
    }

    pub(crate) fn has_vars(&self) -> bool {
        matches!(self, Type::Var(..)) || self.args().0.as_ref().is_some_and(|it| it.has_vars)
    }

    /// How deep its arguments nest.
    pub(crate) fn depth(&self) -> u32 {
        self.args().0.as_ref().map_or(0, |it| it.depth)
    }

    /// How many constructors and variables it has when written out.
    pub(super) fn size(&self) -> u32 {
        self.args().0.as_ref().map_or(0, |it| it.size).saturating_add(1)
    }

    /// The body and the variables, if it is a `forall` inside another type.
    pub(super) fn as_forall(&self) -> Option<(&Type, &[Type])> {
        self.args().split_first().filter(|_| self.constructor() == Some(NAMES.forall))
    }

    /// What tells it from others, if it is a type that a constructor has hidden.
    pub(super) fn hidden_label(&self) -> Option<&Type> {
        self.args().first().filter(|_| self.constructor() == Some(NAMES.hidden))
    }

    /// Replaces the variables for which `value` gives a type.
    pub(crate) fn replace(&self, value: &mut impl FnMut(TyVar) -> Option<Type>) -> Type {
        if !self.has_vars() {
            return self.clone();
        }
        let head = match self {
            Type::Var(var, _) => value(*var),
            Type::Con(..) => None,
        };
        let args: Vec<_> = self.args().iter().map(|it| recurse(|| it.replace(value))).collect();
        match head {
            Some(head) => head.apply(&args),
            None => self.with_args(args),
        }
    }

    pub(crate) fn substitute(&self, substitution: &[(TyVar, Type)]) -> Type {
        self.replace(&mut |var| substitution.iter().find(|it| it.0 == var).map(|it| it.1.clone()))
    }

    /// Whether `other` is this type with its variables replaced. If so, `found` says by what.
    pub(crate) fn matches(&self, other: &Type, found: &mut Substitution) -> bool {
        let rest = match self {
            Type::Con(name, args) => {
                if other.constructor() != Some(*name) || args.len() != other.args().len() {
                    return false;
                }
                &other.args()[..]
            }
            Type::Var(var, args) => {
                let Some((head, rest)) = other.split(args.len()) else { return false };
                match found.iter().find(|it| it.0 == *var) {
                    Some((_, known)) if *known != head => return false,
                    Some(_) => {}
                    None => found.push((*var, head)),
                }
                rest
            }
        };
        self.args().iter().zip(rest).all(|(a, b)| recurse(|| a.matches(b, found)))
    }

    /// Gives `visit` each occurrence of a variable, from left to right.
    pub(crate) fn each_var(&self, visit: &mut impl FnMut(TyVar)) {
        if let Type::Var(var, _) = self {
            visit(*var);
        }
        for arg in self.args().iter().filter(|it| it.has_vars()) {
            recurse(|| arg.each_var(visit));
        }
    }

    pub(crate) fn mentions(&self, var: TyVar) -> bool {
        let mut found = false;
        self.each_var(&mut |it| found |= it == var);
        found
    }

    /// A type in it that comes from a module that we do not have.
    pub(crate) fn foreign_part(&self) -> Option<Name> {
        let inside = || self.args().iter().find_map(|it| recurse(|| it.foreign_part()));
        self.constructor().filter(|name| is_foreign(*name)).or_else(inside)
    }

    /// As source text. At `precedence` 1 a function type is in parentheses, and at 2 any application.
    pub(crate) fn render(&self, precedence: u8, name: &mut impl FnMut(TyVar) -> String) -> String {
        let head = match self {
            Type::Con(con, _) => spelling(*con).to_owned(),
            Type::Var(var, _) => name(*var),
        };
        let mut part = |ty: &Type, precedence| recurse(|| ty.render(precedence, name));
        let (text, own) = match (head.as_str(), &self.args()[..]) {
            ("->", [from, to]) => (format!("{} -> {}", part(from, 1), part(to, 0)), 0),
            ("[]", [element]) => (format!("[{}]", part(element, 0)), 2),
            (_, args) if head.starts_with("(,") && args.len() + 1 == head.len() => {
                let parts: Vec<_> = args.iter().map(|it| part(it, 0)).collect();
                (format!("({})", parts.join(", ")), 2)
            }
            (_, args) => {
                let head = if head.starts_with([':', '-']) { format!("({head})") } else { head };
                let text = args.iter().fold(head, |text, it| text + " " + &part(it, 2));
                (text, if args.is_empty() { 2 } else { 1 })
            }
        };
        if own < precedence { format!("({text})") } else { text }
    }
}

/// Calls variables `a`, `b`, … in the order in which it is asked.
fn letters() -> impl FnMut(TyVar) -> String {
    let mut seen = Vec::new();
    move |var| {
        if !seen.contains(&var) {
            seen.push(var);
        }
        let position = seen.iter().take_while(|it| **it != var).count();
        ('a'..='z').nth(position).map_or_else(|| format!("t{position}"), String::from)
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(0, &mut letters()))
    }
}

impl FromIterator<Type> for Args {
    fn from_iter<I: IntoIterator<Item = Type>>(types: I) -> Args {
        let types: Vec<_> = types.into_iter().collect();
        Args(types.iter().map(Type::depth).max().map(|deepest| {
            let (hash, has_vars) =
                (FxBuildHasher.hash_one(&types), types.iter().any(Type::has_vars));
            let size = types.iter().map(Type::size).fold(0, u32::saturating_add);
            Arc::new(Node { types, hash, depth: deepest + 1, size, has_vars })
        }))
    }
}

impl Deref for Args {
    type Target = [Type];

    fn deref(&self) -> &[Type] {
        self.0.as_ref().map_or(&[], |node| &node.types)
    }
}

impl PartialEq for Args {
    fn eq(&self, other: &Args) -> bool {
        match (&self.0, &other.0) {
            (Some(a), Some(b)) => {
                Arc::ptr_eq(a, b) || a.hash == b.hash && recurse(|| a.types == b.types)
            }
            (a, b) => a.is_none() && b.is_none(),
        }
    }
}

impl Eq for Args {}

impl Hash for Args {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.0.as_ref().map_or(0, |node| node.hash));
    }
}

impl Drop for Node {
    fn drop(&mut self) {
        if self.depth > 16 {
            recurse(|| self.types.clear());
        }
    }
}

/// `Eq a`. Classes are named as types are.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Constraint {
    pub(crate) class: Name,
    pub(crate) types: Args,
}

impl Constraint {
    /// A constraint of a class that has one parameter.
    pub(crate) fn new(class: impl Into<Name>, ty: Type) -> Constraint {
        Constraint { class: class.into(), types: [ty].into_iter().collect() }
    }

    /// The class applied to the types, so that what works on a type works on a constraint.
    pub(crate) fn as_type(&self) -> Type {
        Type::Con(self.class, self.types.clone())
    }

    pub(crate) fn map(&self, change: impl FnMut(&Type) -> Type) -> Constraint {
        Constraint { class: self.class, types: self.types.iter().map(change).collect() }
    }

    pub(crate) fn substitute(&self, substitution: &[(TyVar, Type)]) -> Constraint {
        self.map(|ty| ty.substitute(substitution))
    }
}

/// `forall vars. context => ty`.
#[derive(Clone, Debug)]
pub(crate) struct Scheme {
    pub(crate) vars: Vec<TyVar>,
    pub(crate) context: Vec<Constraint>,
    pub(crate) ty: Type,
    /// The variables that the context mentions. What the code does depends on these alone.
    pub(super) overloaded: Vec<TyVar>,
}

impl Scheme {
    pub(super) fn new(vars: Vec<TyVar>, context: Vec<Constraint>, ty: Type) -> Arc<Scheme> {
        let constrained = |var: &TyVar| context.iter().any(|it| it.as_type().mentions(*var));
        let overloaded = vars.iter().copied().filter(constrained).collect();
        Arc::new(Scheme { vars, context, ty, overloaded })
    }

    pub(super) fn monomorphic(ty: Type) -> Arc<Scheme> {
        Scheme::new(Vec::new(), Vec::new(), ty)
    }
}

impl fmt::Display for Scheme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut names = letters();
        let ty = self.ty.render(0, &mut names);
        let context: Vec<_> =
            self.context.iter().map(|it| it.as_type().render(0, &mut names)).collect();
        match context.as_slice() {
            [] => f.write_str(&ty),
            [one] => write!(f, "{one} => {ty}"),
            many => write!(f, "({}) => {ty}", many.join(", ")),
        }
    }
}
