//! Types, and how they relate.

use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::sync::Arc;

use forkwise_core::{Name, Span, recurse};

use super::Compiler;
use super::symbols::{ClassId, Form, ParamId};
use crate::syntax::ast::Variance;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) enum Type {
    /// The typer cannot tell. As an expected type, anything will do.
    #[default]
    Unknown,
    /// As `Unknown`, because the type of this name is in neither the program nor the library.
    Missing(Name),
    /// Functions and tuples are classes too.
    Class(ClassId, Args),
    Param(ParamId),
    /// `F[A]`, as `F` and then its arguments, where `F` is a parameter or a variable. It is as
    /// `Unknown`, but guides the choice of implicits.
    Applied(Arc<[Type]>),
    /// A type argument of the call that is being read, by position. It never leaves that call.
    Variable(usize),
}

/// The type arguments of a class, and the opaque type that it stands behind. That only guides the
/// choice of an extension or an implicit, so types that differ in nothing else are equal.
#[derive(Clone, Debug, Default, Eq)]
pub(super) struct Args {
    types: Arc<[Type]>,
    opaque: Option<Arc<Opaque>>,
}

/// An `opaque type`: what it is defined in, and its name there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Opaque {
    pub(super) owner: ClassId,
    pub(super) name: Name,
    pub(super) span: Span,
}

impl Deref for Args {
    type Target = [Type];

    fn deref(&self) -> &[Type] {
        &self.types
    }
}

impl PartialEq for Args {
    fn eq(&self, other: &Args) -> bool {
        self.types == other.types
    }
}

impl Hash for Args {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.types.hash(state);
    }
}

/// Inference gives up on a type with more parts than this, since nesting can double them.
const MAX_PARTS: usize = 200;

impl From<ClassId> for Type {
    fn from(class: ClassId) -> Type {
        Type::Class(class, Args::default())
    }
}

impl Type {
    pub(super) fn of(class: ClassId, args: impl IntoIterator<Item = Type>) -> Type {
        let mut room = MAX_PARTS;
        let bounded = |arg: Type| if arg.fits(&mut room) { arg } else { Type::Unknown };
        Type::Class(class, Args { types: args.into_iter().map(bounded).collect(), opaque: None })
    }

    /// `self[args]`. A class that is passed for an `F[_]` has `Unknown` where the arguments go.
    pub(super) fn applied(self, args: &[Type]) -> Type {
        match &self {
            Type::Param(_) | Type::Variable(_) => {
                let applied = Type::Applied([&[self], args].concat().into());
                if applied.fits(&mut { MAX_PARTS }) { applied } else { Type::Unknown }
            }
            Type::Class(class, own) => match own.len().checked_sub(args.len()) {
                Some(fixed) if own[fixed..].iter().all(|it| *it == Type::Unknown) => {
                    Type::of(*class, [&own[..fixed], args].concat()).behind(self.opaque())
                }
                Some(_) => self,
                None => Type::Unknown,
            },
            _ => Type::Unknown,
        }
    }

    /// The types that it is made of.
    pub(super) fn parts(&self) -> &[Type] {
        if let Type::Applied(parts) = self { parts } else { self.args() }
    }

    /// This type, as what `opaque` stands for.
    pub(super) fn behind(mut self, opaque: Option<Opaque>) -> Type {
        if let Type::Class(_, args) = &mut self {
            args.opaque = opaque.map(Arc::new).or(args.opaque.take());
        }
        self
    }

    pub(super) fn opaque(&self) -> Option<Opaque> {
        if let Type::Class(_, args) = self { args.opaque.as_deref().copied() } else { None }
    }

    fn fits(&self, room: &mut usize) -> bool {
        *room = room.saturating_sub(1);
        *room > 0 && self.parts().iter().all(|part| part.fits(room))
    }

    pub(super) fn size(&self) -> usize {
        1 + self.parts().iter().map(Type::size).sum::<usize>()
    }

    pub(super) fn class(&self) -> Option<ClassId> {
        if let Type::Class(class, _) = self { Some(*class) } else { None }
    }

    pub(super) fn is(&self, class: ClassId) -> bool {
        self.class() == Some(class)
    }

    pub(super) fn is_unknown(&self) -> bool {
        matches!(self, Type::Unknown | Type::Missing(_) | Type::Applied(_))
    }

    pub(super) fn args(&self) -> &[Type] {
        if let Type::Class(_, args) = self { args } else { &[] }
    }

    pub(super) fn arg(&self, index: usize) -> Type {
        self.args().get(index).cloned().unwrap_or_default()
    }

    pub(super) fn contains(&self, test: &impl Fn(&Type) -> bool) -> bool {
        test(self) || self.parts().iter().any(|part| part.contains(test))
    }

    /// This type with each part for which `change` gives another replaced.
    pub(super) fn replace(&self, change: &mut impl FnMut(&Type) -> Option<Type>) -> Type {
        change(self).unwrap_or_else(|| match self {
            Type::Class(class, args) if !args.is_empty() => {
                let types: Vec<_> = args.iter().map(|arg| arg.replace(change)).collect();
                Type::of(*class, types).behind(self.opaque())
            }
            Type::Applied(parts) => {
                let args: Vec<_> = parts[1..].iter().map(|arg| arg.replace(change)).collect();
                parts[0].replace(change).applied(&args)
            }
            _ => self.clone(),
        })
    }

    pub(super) fn substitute(&self, params: &[ParamId], args: &[Type]) -> Type {
        self.replace(&mut |part| {
            let index = params.iter().position(|param| *part == Type::Param(*param))?;
            Some(args.get(index).cloned().unwrap_or_default())
        })
    }
}

impl Compiler<'_> {
    /// The type of `this` in `class`.
    pub(super) fn own_type(&self, class: ClassId) -> Type {
        Type::of(class, self[class].type_params.iter().map(|param| Type::Param(*param)))
    }

    /// `class` with nothing known of its type arguments.
    pub(super) fn raw_type(&self, class: ClassId) -> Type {
        Type::of(class, self[class].type_params.iter().map(|_| Type::Unknown))
    }

    fn numbered(&mut self, stem: &str, number: usize, args: Vec<Type>) -> Type {
        let class = self.library_class(&format!("scala.{stem}{number}"));
        class.map_or(Type::Unknown, |class| Type::of(class, args))
    }

    pub(super) fn function_type(&mut self, mut params: Vec<Type>, result: Type) -> Type {
        params.push(result);
        self.numbered("Function", params.len() - 1, params)
    }

    pub(super) fn tuple_type(&mut self, parts: Vec<Type>) -> Type {
        self.numbered("Tuple", parts.len(), parts)
    }

    fn is_numbered(&self, class: ClassId, stem: &str) -> bool {
        self[class].owner == Some(self.known.scala)
            && self[class].form != Form::Object
            && self[class].name.strip_prefix(stem).is_some_and(|it| it.parse::<u8>().is_ok())
    }

    pub(super) fn is_function_class(&self, class: ClassId) -> bool {
        self.is_numbered(class, "Function")
    }

    pub(super) fn is_tuple_class(&self, class: ClassId) -> bool {
        self.is_numbered(class, "Tuple")
    }

    /// The parameters and the result, if `ty` is exactly a function type. Its values are then the
    /// framework's functions.
    pub(super) fn as_function(&self, ty: &Type) -> Option<(Vec<Type>, Type)> {
        let (result, params) = ty.args().split_last()?;
        self.is_function_class(ty.class()?).then(|| (params.to_vec(), result.clone()))
    }

    /// `ty`, or the upper bound of a type parameter.
    pub(super) fn bounded(&mut self, ty: &Type) -> Type {
        let &Type::Param(param) = ty else { return ty.clone() };
        let upper = self.memo(
            |this| &mut this[param].upper,
            |this| match &this[param].syntax.upper {
                Some(upper) => {
                    let upper = this.resolve_loosely(upper, this[param].scope);
                    this.bounded(&upper)
                }
                None => this.known.any.into(),
            },
        );
        upper.unwrap_or_default()
    }

    /// The class in which the members of `ty` are found.
    pub(super) fn class_of(&mut self, ty: &Type) -> Option<ClassId> {
        self.bounded(ty).class()
    }

    /// `ty` as an instance of its ancestor `base`.
    pub(super) fn base_type(&mut self, ty: &Type, base: ClassId) -> Option<Type> {
        let ty = self.bounded(ty);
        let class = ty.class()?;
        if class == base {
            return Some(ty);
        }
        let ancestry = self.ancestry(class);
        let found = ancestry.bases.iter().find(|it| it.is(base))?;
        Some(found.substitute(&self[class].type_params, ty.args()))
    }

    /// `ty`, which is written inside `owner`, for the instance `receiver`.
    pub(super) fn seen_from(&mut self, ty: &Type, owner: ClassId, receiver: &Type) -> Type {
        if self[owner].type_params.is_empty() {
            return ty.clone();
        }
        let base = self.base_type(receiver, owner).unwrap_or_default();
        ty.substitute(&self[owner].type_params, base.args())
    }

    /// Whether `a` may be a subtype of `b`, for all that is known.
    pub(super) fn may_conform(&mut self, a: &Type, b: &Type) -> bool {
        self.conforms_within(a, b, &mut (5 * MAX_PARTS))
    }

    /// With contravariance the question can lead back to itself, so it gives up after some `steps`.
    fn conforms_within(&mut self, a: &Type, b: &Type, steps: &mut usize) -> bool {
        let Some(left) = steps.checked_sub(1) else { return true };
        *steps = left;
        let (Type::Class(class, _), Type::Class(base, wanted)) = (a, b) else {
            let bound = self.bounded(a);
            return b.class().is_none() || a.is_unknown() || self.conforms_within(&bound, b, steps);
        };
        if *class == self.known.nothing || *class == self.known.null && !self.is_primitive(*base) {
            return true;
        }
        let Some(actual) = self.base_type(a, *base) else { return self.is_partly_hidden(*class) };
        let params = self[*base].type_params.clone();
        params.iter().zip(actual.args()).zip(&**wanted).all(|((param, a), b)| {
            recurse(|| match self[*param].syntax.variance {
                Variance::Contravariant => self.conforms_within(b, a, steps),
                Variance::Covariant => self.conforms_within(a, b, steps),
                Variance::Invariant => {
                    self.conforms_within(a, b, steps) || self.conforms_within(b, a, steps)
                }
            })
        })
    }

    /// Whether no value is of both types, though [`may_conform`](Self::may_conform) allows it: they
    /// are two opaque types, or one is an `F[A]` for a parameter `F` and the other is not.
    pub(super) fn are_apart(&self, a: &Type, b: &Type) -> bool {
        let differs = |own: &Type, other: &Type| match (own, other) {
            (Type::Applied(own), _) if !matches!(own[0], Type::Param(_)) => false,
            (Type::Applied(own), Type::Applied(other)) => {
                matches!(other[0], Type::Param(_)) && own[0] != other[0]
            }
            (Type::Applied(_), Type::Class(class, _)) => *class != self.known.any,
            _ => false,
        };
        a.opaque().zip(b.opaque()).is_some_and(|(a, b)| a != b) || differs(a, b) || differs(b, a)
    }

    /// A type that both have. It is `Unknown` rather than `Any`, which would promise no members.
    pub(super) fn join(&mut self, a: &Type, b: &Type) -> Type {
        let is_bottom = |ty: &Type| ty.is(self.known.nothing);
        let is_null = |ty: &Type, other: &Type| {
            ty.is(self.known.null) && other.class().is_some_and(|it| !self.is_primitive(it))
        };
        if a == b || is_bottom(b) || is_null(b, a) {
            return a.clone();
        } else if is_bottom(a) || is_null(a, b) {
            return b.clone();
        }
        let Some(class) = a.class() else { return Type::Unknown };
        for base in self.ancestry(class).classes().collect::<Vec<_>>() {
            let is_marker =
                [self.known.any, self.known.product, self.known.enumeration].contains(&base);
            if let (false, Some(a), Some(b)) =
                (is_marker, self.base_type(a, base), self.base_type(b, base))
            {
                let params = self[base].type_params.clone();
                let join = |(index, param): (usize, &ParamId)| {
                    let (a, b) = (a.arg(index), b.arg(index));
                    match self[*param].syntax.variance {
                        Variance::Contravariant if a != b => Type::Unknown,
                        _ => self.expand(|this| this.join(&a, &b)).unwrap_or_default(),
                    }
                };
                return Type::of(base, params.iter().enumerate().map(join).collect::<Vec<_>>());
            }
        }
        Type::Unknown
    }

    /// What a variable that starts as a `ty` may come to hold.
    pub(super) fn loosen(&mut self, ty: &Type) -> Type {
        ty.replace(&mut |part| {
            let class = part.class()?;
            if class == self.known.nothing || class == self.known.null {
                return Some(Type::Unknown);
            }
            let is_value = self[class].form == Form::Object && self[class].modifiers.case;
            is_value.then_some(Type::Unknown)
        })
    }

    /// `ty` as the enum that it is a case of, if it is one.
    pub(super) fn widen(&mut self, ty: Type) -> Type {
        let enumeration = ty.class().and_then(|class| self[class].case_of);
        enumeration.and_then(|(it, _)| self.base_type(&ty, it)).unwrap_or(ty)
    }

    pub(super) fn is_primitive(&self, class: ClassId) -> bool {
        let known = &self.known;
        [
            known.int,
            known.boolean,
            known.long,
            known.char,
            known.double,
            known.unit,
            known.short,
            known.byte,
        ]
        .contains(&class)
    }

    /// As it is written in Scala.
    pub(super) fn show_type(&self, ty: &Type) -> String {
        self.show_type_with(ty, &|class| self[class].name.to_string())
    }

    pub(super) fn show_type_with(&self, ty: &Type, name: &dyn Fn(ClassId) -> String) -> String {
        let list = |types: &[Type]| {
            types.iter().map(|ty| self.show_type_with(ty, name)).collect::<Vec<_>>().join(", ")
        };
        match ty {
            Type::Unknown | Type::Variable(_) => "?".into(),
            Type::Missing(name) => name.to_string(),
            Type::Param(param) => self[*param].syntax.name.name.to_string(),
            Type::Applied(parts) => format!("{}[{}]", list(&parts[..1]), list(&parts[1..])),
            Type::Class(class, _) if self[*class].form == Form::Object => {
                format!("{}.type", name(*class))
            }
            Type::Class(class, args) if args.is_empty() => name(*class),
            Type::Class(class, args) if self.is_tuple_class(*class) => format!("({})", list(args)),
            Type::Class(class, args) if self.is_function_class(*class) => {
                let (params, result) = args.split_at(args.len() - 1);
                format!("({}) => {}", list(params), list(result))
            }
            Type::Class(class, args) => format!("{}[{}]", name(*class), list(args)),
        }
    }
}
