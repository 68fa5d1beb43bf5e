//! `==`, and strings.
//!
//! The framework's `equal` unifies where a walk would enumerate, so it is used wherever it gives
//! Scala's answer.
//!
//! A string is `Chars` of a list, or a `Concat` or `Digits` that nobody has looked into yet. So
//! building a message out of unknowns makes no fork.

use forkwise_core::{Name, Pattern, Shape, recurse};
use rustc_hash::FxHashSet;

use super::globals::{Dispatch, Key};
use super::numbers::Number;
use super::symbols::{ClassId, Form};
use super::types::Type;
use super::{Compiler, Typed};
use crate::ir::{Expr, Kind, Op, Statement, any_of};
use crate::tags::TAGS;

/// Fits every string.
pub(super) fn any_string() -> Pattern {
    let shapes =
        [Shape::Data(TAGS.chars, 1), Shape::Data(TAGS.concat, 2), Shape::Data(TAGS.digits, 1)];
    Pattern::Or(shapes.map(any_of).into())
}

impl Compiler<'_> {
    /// `a == b`.
    pub(super) fn equality(&mut self, a: Typed, b: Typed) -> Expr {
        self.expect_alike(&a, &b);
        if let (Some(left), Some(right)) = (self.number(&a.ty), self.number(&b.ty)) {
            return self.arithmetic("==", (a.expr, left), (b.expr, right)).expr;
        }
        for (one, other) in [(&b, &a), (&a, &b)] {
            if let Kind::Construct(tag, fields) = &one.expr.kind
                && fields.is_empty()
                && self.is_only_equal_to_itself(*tag, &other.ty)
            {
                return other.expr.clone().fits(Pattern::data(tag, vec![]));
            }
        }
        if a.ty.is(self.known.string) && b.ty.is(self.known.string) {
            return Expr::op(Op::Equal, [self.flatten(a.expr), self.flatten(b.expr)]);
        }
        let mut seen = FxHashSet::default();
        if self.is_structural(&a.ty, &mut seen)
            && self.is_structural(&b.ty, &mut seen)
            && self.numbers_agree(&a.ty, &b.ty)
        {
            return Expr::op(Op::Equal, [a.expr, b.expr]);
        }
        self.dispatch(Dispatch::Equality, [a.expr, b.expr])
    }

    /// `a.equals(b)`, which unlike `==` throws on `null`, and tells the kinds of number apart.
    pub(super) fn equals(&mut self, a: Typed, b: Typed) -> Expr {
        let primitive = |it: &Typed| it.ty.class().filter(|it| self.is_primitive(*it));
        match primitive(&a).zip(primitive(&b)) {
            Some((left, right)) if left != right => {
                return Expr::boolean(false).after([Statement::Do(a.expr), Statement::Do(b.expr)]);
            }
            Some((both, _)) if both != self.known.double => return self.equality(a, b),
            _ => self.expect_alike(&a, &b),
        }
        if a.ty.class().is_none_or(|it| it == self.known.any || self.is_primitive(it)) {
            return self.support("boxedEquals", [a.expr, b.expr]);
        }
        let mut statements = Vec::new();
        let [a, b] = [a, b].map(|it| it.map(|expr| self.hold(expr, &mut statements)));
        let null = (Pattern::data(TAGS.null, vec![]), self.support("misfit", [a.expr.clone()]));
        a.expr.clone().switch([null], self.equality(a, b)).after(statements)
    }

    /// Whether no value of type `ty` is equal to the constructor `tag`, of no fields, but itself.
    pub(super) fn is_only_equal_to_itself(&mut self, tag: Name, ty: &Type) -> bool {
        if tag == TAGS.nil {
            return ty.class().is_some_and(|it| self.derives(it, self.known.list));
        }
        tag == TAGS.null
            || self.class_tagged(tag).is_none_or(|class| !self.redefines(class, "equals"))
    }

    /// `1` and `1L` are equal, but are different data.
    fn numbers_agree(&mut self, a: &Type, b: &Type) -> bool {
        let kinds = |ty: &Type| {
            Number::ALL.map(|kind| ty.contains(&|part| self.number(part) == Some(kind)))
        };
        let (a, b) = (kinds(a), kinds(b));
        a == b || !a.contains(&true) || !b.contains(&true)
    }

    /// Whether values of `ty` are equal just when they are the same data.
    pub(super) fn is_structural(&mut self, ty: &Type, seen: &mut FxHashSet<Type>) -> bool {
        let Some(class) = ty.class() else { return false };
        let known = &self.known;
        if [known.double, known.any, known.string].contains(&class) || seen.len() > 200 {
            return false;
        } else if self.is_primitive(class)
            || [known.big_int, known.nothing, known.null].contains(&class)
            || !seen.insert(ty.clone())
        {
            return true;
        }
        let is_closed =
            self[class].is_final() || self[class].modifiers.sealed || self[class].is_enum();
        (is_closed || self.is_marker(class))
            && !self.has_local_heir(class)
            && self.variants(ty).is_some_and(|variants| {
                variants.into_iter().all(|(variant, fields)| {
                    let is_list = self.derives(variant, self.known.list);
                    (is_list || self.has_plain_equality(variant))
                        && fields.iter().all(|field| {
                            field.is(self.known.string) && self.declares_flat_strings(variant)
                                || recurse(|| self.is_structural(field, seen))
                        })
                })
            })
    }

    /// Whether `class` is one of the program's that only gathers cases, so that nobody has a reason
    /// to extend it anonymously.
    fn is_marker(&mut self, class: ClassId) -> bool {
        !self[class].library && self[class].is_abstract() && self.table(class).terms.is_empty()
    }

    fn declares_flat_strings(&mut self, class: ClassId) -> bool {
        let is_generic = self.constructor(class).params().any(|it| matches!(it.ty, Type::Param(_)));
        self.flattens_strings(class) && !is_generic
    }

    fn has_plain_equality(&mut self, class: ClassId) -> bool {
        let is_data = self[class].modifiers.case
            && self.layout(class).plain
            && self.layout(class).fields.len() == self.case_parameters(class).len();
        (is_data || self[class].form == Form::Object && self.is_static(class))
            && !self.redefines(class, "equals")
    }

    /// Whether an instance of exactly `class` is equal to nothing but the same data.
    pub(super) fn is_structural_class(&mut self, class: ClassId) -> bool {
        let ty = self.raw_type(class);
        self.number(&ty).is_none()
            && !self.derives(class, self.known.list)
            && self.is_structural(&ty, &mut FxHashSet::default())
    }

    /// The body of `==` on anything, where `special` are the classes that are not structural.
    pub(super) fn choose_equality(&mut self, special: &[ClassId], a: &Expr, b: &Expr) -> Expr {
        let equals = self.known_member(self.known.any, "equals");
        let (strings, others): (Vec<_>, Vec<_>) =
            special.iter().partition(|it| self.derives(**it, self.known.string));
        let mut arms = self.arms(&others, |this, class| match this.number(&class.into()) {
            Some(kind) => this.call(Key::Mixed("==".into(), kind), [a.clone(), b.clone()]),
            None => this.invoke_on(class, equals, None, a.clone(), vec![b.clone()]),
        });
        if !strings.is_empty() {
            let same = Expr::op(Op::Equal, [self.flatten(a.clone()), self.flatten(b.clone())]);
            let same = b.clone().switch([(self.instances(&strings), same)], Expr::boolean(false));
            arms.push((self.instances(&strings), same));
        }
        let function = || any_of(Shape::Function);
        let unsure = b.clone().switch(
            [(function(), Expr::unsupported("comparing two functions"))],
            Expr::boolean(false),
        );
        arms.push((function(), unsure));
        let is_special = Pattern::Or(vec![self.instances(special), function()]);
        let same = Expr::op(Op::Equal, [a.clone(), b.clone()]);
        a.clone().switch(arms, b.clone().switch([(is_special, Expr::boolean(false))], same))
    }

    /// The same string as `Chars`, or `null`.
    pub(super) fn flatten(&mut self, string: Expr) -> Expr {
        if matches!(string.kind, Kind::Construct(tag, _) if tag == TAGS.chars) {
            return string;
        }
        let mut statements = Vec::new();
        let string = self.hold(string, &mut statements);
        let pending = Pattern::Or(
            [Shape::Data(TAGS.concat, 2), Shape::Data(TAGS.digits, 1)].map(any_of).into(),
        );
        let flat = self.support("flatten", [string.clone()]);
        string.clone().switch([(pending, flat)], string).after(statements)
    }

    /// `value.toString`, as `+` and interpolation use it.
    pub(super) fn stringify(&mut self, value: Typed) -> Expr {
        match self.number(&value.ty) {
            _ if value.ty.is(self.known.string) => value.expr,
            Some(Number::Char) => Expr::data(TAGS.chars, [Kind::List(vec![value.expr]).into()]),
            Some(kind @ (Number::Int | Number::Long | Number::BigInt)) => {
                Expr::data(TAGS.digits, [self.widen_number(value.expr, kind, Number::BigInt)])
            }
            _ => {
                let member = self.known_member(self.known.any, "toString");
                let class = self
                    .class_of(&value.ty)
                    .filter(|it| !self.is_function_class(*it) && *it != self.known.nothing);
                let class = class.unwrap_or(self.known.any);
                if class == self.known.any || self.is_primitive(class) {
                    return self.invoke(member, class, value.expr, vec![]);
                }
                let mut statements = Vec::new();
                let value = self.hold(value.expr, &mut statements);
                let text = self.invoke(member, class, value.clone(), vec![]);
                value
                    .switch([(Pattern::data(TAGS.null, vec![]), Expr::string("null"))], text)
                    .after(statements)
            }
        }
    }
}
