//! The methods of derived instances, and the selectors of records, as typed trees.

mod containers;
mod order;
mod text;

use forkwise_core::Name;

use super::Compiler;
use super::entities::{DataCon, DataType, InstanceId, ValueId};
use super::typed::{self, Expr, Kind, Pattern, Var};
use super::types::{Constraint, NAMES, Type, spelling};
use crate::syntax::ast::Literal;

/// The classes whose instances we can write.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Derivable {
    Eq,
    Ord,
    Enum,
    Bounded,
    Ix,
    Show,
    Read,
    Functor,
    Foldable,
    Traversable,
}

fn is_enumeration(data: &DataType) -> bool {
    !data.constructors.is_empty() && data.constructors.iter().all(|it| it.fields.is_empty())
}

impl Derivable {
    /// The methods that are written. The rest have their defaults.
    pub(super) fn methods(self) -> &'static [&'static str] {
        match self {
            Derivable::Eq => &["=="],
            Derivable::Ord => &["compare"],
            Derivable::Enum => &["fromEnum", "toEnum", "succ", "pred", "enumFrom", "enumFromThen"],
            Derivable::Bounded => &["minBound", "maxBound"],
            Derivable::Ix => &["range", "index", "inRange"],
            Derivable::Show => &["showsPrec"],
            Derivable::Read => &["readsPrec"],
            Derivable::Functor => &["fmap"],
            Derivable::Foldable => &["foldr"],
            Derivable::Traversable => &["traverse"],
        }
    }

    /// The instances that the methods use, over the parameters of `data`, or why there are no methods.
    pub(super) fn needs(
        self,
        class: Name,
        data: &DataType,
    ) -> Result<Vec<Constraint>, &'static str> {
        let fields = data.constructors.iter().flat_map(|it| &it.fields);
        match self {
            Derivable::Enum if !is_enumeration(data) => Err("its constructors must have no fields"),
            Derivable::Bounded | Derivable::Ix
                if !is_enumeration(data) && data.constructors.len() != 1 =>
            {
                Err("it must have one constructor, or constructors without fields")
            }
            Derivable::Functor | Derivable::Foldable | Derivable::Traversable => {
                let containers = containers::used_by(data).ok_or(
                    "its last parameter must be the last argument of any type that holds it",
                )?;
                Ok(containers.into_iter().map(|ty| Constraint::new(class, ty)).collect())
            }
            _ => Ok(fields.map(|field| Constraint::new(class, field.ty.clone())).collect()),
        }
    }
}

/// Writes code for one type.
struct Writer<'c> {
    compiler: &'c mut Compiler,
    /// With the types of the fields as the instance has them.
    data: DataType,
    ty: Type,
    class: Name,
}

impl Compiler {
    pub(super) fn derivable(&self, class: Name) -> Option<Derivable> {
        let derivable = match spelling(class) {
            "Eq" => Derivable::Eq,
            "Ord" => Derivable::Ord,
            "Enum" => Derivable::Enum,
            "Bounded" => Derivable::Bounded,
            "Ix" => Derivable::Ix,
            "Show" => Derivable::Show,
            "Read" => Derivable::Read,
            "Functor" => Derivable::Functor,
            "Foldable" => Derivable::Foldable,
            "Traversable" => Derivable::Traversable,
            _ => return None,
        };
        self.classes[&class].in_library.then_some(derivable)
    }

    /// The definition of `id`, a method of the derived `instance`.
    pub(super) fn derived_method(&mut self, id: ValueId, instance: InstanceId) -> Expr {
        let (head, value) = (&self.instances[instance.0].head, &self.values[id.0]);
        let (class, ty, name, span) = (head.class, head.types[0].clone(), value.name, value.span);
        let own_type = value.scheme.overloaded.last().copied().map(Type::var);
        let mut data =
            self.data_types[&ty.constructor().expect("it is derived for a declared type")].clone();
        let found = data.arguments(ty.args());
        for field in data.constructors.iter_mut().flat_map(|it| &mut it.fields) {
            field.ty = field.ty.substitute(&found);
        }
        let mut writer = Writer { compiler: self, data, ty, class };
        let (params, body) = match (name.as_str(), own_type) {
            ("==", _) => writer.equality(),
            ("compare", _) => writer.comparison(),
            ("minBound" | "maxBound", _) => return writer.bound(&name),
            ("range" | "index" | "inRange", _) => writer.indexing(&name),
            ("showsPrec", _) => writer.show(),
            ("readsPrec", _) => writer.read(),
            ("fmap", _) => writer.map(),
            ("foldr", _) => writer.fold(),
            ("traverse", Some(applicative)) => writer.traverse(&applicative),
            _ => writer.enumeration(&name),
        };
        // It counts against the budget, since it may go down an unknown for ever.
        Kind::Lambda(Some(name), params, body).at(span)
    }

    /// The definition of the selector `id`.
    pub(super) fn selector(&mut self, id: ValueId) -> Expr {
        let (record, field, value) = (self.fresh_var(), self.fresh_var(), &self.values[id.0]);
        let constructors = value.parent.iter().flat_map(|it| &self.data_types[it].constructors);
        let arms = constructors.filter_map(|constructor| {
            let position = constructor.position(value.name)?;
            let part =
                |index| if index == position { typed::variable(field) } else { typed::any() };
            Some((
                typed::data(constructor.id, (0..constructor.fields.len()).map(part)),
                typed::local(field),
            ))
        });
        let missing =
            Kind::Raise("RecSelError", format!("No match in record selector {}", value.name));
        typed::lambda(
            [record],
            Kind::Or(typed::case(typed::local(record), arms), missing.glue()).glue(),
        )
    }
}

fn int_type() -> Type {
    Type::named(NAMES.int)
}

fn int(n: usize) -> Expr {
    Kind::Literal(Literal::Integer((n as u64).into()), int_type()).glue()
}

fn string(text: &str) -> Expr {
    let literal = Literal::String(text.chars().map(u32::from).collect());
    Kind::Literal(literal, Type::list(Type::named(NAMES.char))).glue()
}

fn make(constructor: &DataCon, fields: impl IntoIterator<Item = Expr>) -> Expr {
    typed::apply(typed::value(constructor.id, []), fields)
}

impl Writer<'_> {
    fn vars<const N: usize>(&mut self) -> [Var; N] {
        std::array::from_fn(|_| self.compiler.fresh_var())
    }

    /// A pattern that names the fields of `constructor`, and the names.
    fn open(&mut self, constructor: &DataCon) -> (Pattern, Vec<Var>) {
        let vars: Vec<_> = constructor.fields.iter().map(|_| self.compiler.fresh_var()).collect();
        (typed::data(constructor.id, vars.iter().copied().map(typed::variable)), vars)
    }

    /// A match of `subject`, with what `arm` makes of each constructor and its fields.
    fn cases(
        &mut self,
        subject: Var,
        mut arm: impl FnMut(&mut Self, &DataCon, &[Var]) -> Expr,
    ) -> Expr {
        let arms = self.data.constructors.clone().into_iter().map(|constructor| {
            let (pattern, fields) = self.open(&constructor);
            (pattern, arm(self, &constructor, &fields))
        });
        let arms: Vec<_> = arms.collect();
        if arms.is_empty() {
            typed::local(subject)
        } else {
            typed::case(typed::local(subject), arms)
        }
    }

    /// A call of the library's `name`, which is overloaded on `types`.
    fn call(&self, name: &str, types: &[&Type], args: impl IntoIterator<Item = Expr>) -> Expr {
        let own = self.compiler.classes[&self.class].methods.get(&Name::new(name)).copied();
        let id = own.unwrap_or_else(|| self.compiler.base_value(name));
        typed::apply(typed::value(id, types.iter().copied().cloned().collect::<Vec<_>>()), args)
    }

    fn pair(&mut self, a: Expr, b: Expr) -> Expr {
        typed::apply(typed::value(self.compiler.tuple(2), []), [a, b])
    }

    fn pair_pattern(&mut self, a: Pattern, b: Pattern) -> Pattern {
        typed::data(self.compiler.tuple(2), [a, b])
    }
}
