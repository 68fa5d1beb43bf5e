//! What "the same result" means: a value is turned into data that is equal across versions just
//! when the values should count as equal.
//!
//! Strings are flattened, sequences become lists, and an object becomes its parameters and
//! variables. Functions, sets and maps become their answers to *probes*: unknowns that both versions
//! share, one for each parameter or key of each such type that the result may hold. One probe cannot
//! serve at two levels of a map that holds its own type, so the inner ones are sorted instead.

use std::collections::BTreeSet;

use forkwise_core::{Name, Pattern, Shape, Signature, Sort};
use indexmap::IndexSet;
use rustc_hash::FxHashSet;

use super::calls::Call;
use super::entries::Linked;
use super::globals::{Dispatch, free};
use super::symbols::{ClassId, Form, SymbolId, SymbolKind};
use super::types::Type;
use super::{Compiler, Typed};
use crate::ir::{Expr, Function, Kind, Op, Statement, any_of};
use crate::tags::{CLASS, TAGS, THROWS};

/// The most types that one result is followed through.
const MAX_TYPES: usize = 200;

const UNTYPED: &str = "comparing functions whose type is not known";

/// How sets and maps are observed.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Unordered {
    Probed,
    Sorted,
}

impl Compiler<'_> {
    /// The types of the values that observing a `ty` may lead to.
    fn parts_of(&mut self, ty: &Type) -> IndexSet<Type> {
        let mut seen = IndexSet::from([ty.clone()]);
        for next in 0..MAX_TYPES {
            let Some(ty) = seen.get_index(next).cloned() else { break };
            if let Some((_, result)) = self.as_function(&ty) {
                seen.insert(result);
            } else if ty.class().is_some_and(|class| self[class].library) {
                seen.extend(ty.args().iter().cloned());
            } else {
                seen.extend(self.variants(&ty).into_iter().flatten().flat_map(|variant| variant.1));
            }
        }
        seen
    }

    /// Whether `class` is the library's, and has an ancestor of one of these names.
    fn is_a(&mut self, class: ClassId, names: &[&str]) -> bool {
        self[class].library
            && self.ancestry(class).classes().any(|it| names.contains(&&*self[it].name))
    }

    /// The types of what a `ty` is asked about.
    fn questions(&mut self, ty: &Type) -> Vec<Type> {
        match ty.class() {
            Some(class) if !ty.args().is_empty() && self.is_a(class, &["Set", "Map"]) => {
                vec![ty.arg(0)]
            }
            _ => self.as_function(ty).unwrap_or_default().0,
        }
    }

    /// The name and sort of each probe of a result of type `ty`.
    pub(super) fn probes(&mut self, ty: &Type) -> Vec<(Name, Sort)> {
        let mut probes = Vec::new();
        for part in self.parts_of(ty) {
            for (index, question) in self.questions(&part).iter().enumerate() {
                let is_vague = question.contains(&Type::is_unknown);
                probes.push((
                    self.probe(&part, index),
                    if is_vague { Sort::Any } else { self.sort(question) },
                ));
            }
        }
        probes
    }

    fn probe(&self, ty: &Type, index: usize) -> Name {
        Name::new(&format!("argument {} of {}", index + 1, self.show_type(ty)))
    }

    fn probe_value(&mut self, ty: &Type, index: usize) -> Expr {
        let (var, cell) = (self.fresh(), Expr::op(Op::GlobalCell(self.probe(ty, index)), []));
        let set = Pattern::data(TAGS.evaluated, vec![Pattern::variable(var)]);
        Expr::op(Op::Read, [cell]).switch([(set, Expr::var(var))], Expr::unsupported(UNTYPED))
    }

    /// Takes a result of type `ty` and its probes.
    pub(super) fn observer(&mut self, ty: &Type) -> Function {
        let (mut params, mut statements) = (vec![self.fresh()], Vec::new());
        for (name, _) in self.probes(ty) {
            params.push(self.fresh());
            let probe = Expr::data(TAGS.evaluated, [Expr::var(params[params.len() - 1])]);
            statements.push(Statement::Do(Expr::op(
                Op::Write,
                [Expr::op(Op::GlobalCell(name), []), probe],
            )));
        }
        let body = self.observed(Typed::new(Expr::var(params[0]), ty.clone()), Unordered::Probed);
        free("observe", Default::default(), params, body.after(statements))
    }

    fn observed(&mut self, Typed { expr, ty }: Typed, unordered: Unordered) -> Expr {
        if ty.is(self.known.double) || self.is_structural(&ty, &mut FxHashSet::default()) {
            return expr;
        } else if ty.is(self.known.string) {
            return self.flatten(expr);
        }
        // Nothing has probes for what a value of an open type turns out to hold.
        let is_open = ty.class().is_none_or(|it| it == self.known.any) || ty.size() > 20;
        let key = if is_open { (Type::Unknown, Unordered::Sorted) } else { (ty, unordered) };
        let index = self.observed_types.insert_full(key).0;
        self.dispatch(Dispatch::Observe(index), [expr])
    }

    /// Whether a value of type number `index` may be an instance of `class` that is not plain data.
    pub(super) fn needs_observing(&mut self, index: usize, class: ClassId) -> bool {
        let ty = self.observed_types[index].0.clone();
        let is_data =
            self.is_primitive(class) || [self.known.big_int, self.known.null].contains(&class);
        let own = self.narrow(class, &ty);
        !is_data
            && (self.questions(&ty).is_empty() || self.observed_types[index].1 == Unordered::Sorted)
            && self.as_function(&ty).is_none()
            && ty.class().is_none_or(|base| self.derives(class, base))
            && !self.is_structural(&own, &mut FxHashSet::default())
            && (self.layout(class).arity() > 0 || self.has_local_code(class))
    }

    pub(super) fn write_observer(&mut self, index: usize, live: &[ClassId]) -> Function {
        let ((ty, unordered), var) = (self.observed_types[index].clone(), self.fresh());
        let (name, value) = (format!("observe {} #{index}", self.show_type(&ty)), Expr::var(var));
        let body = if let Some((params, result)) = self.as_function(&ty) {
            self.observed_call(value, &ty, &params, result, unordered)
        } else if unordered == Unordered::Probed && !self.questions(&ty).is_empty() {
            self.observed_lookup(Typed::new(value, ty.clone()))
        } else {
            let mut arms = self.arms(live, |this, class| {
                let own = this.narrow(class, &ty);
                let is_exact = ty
                    .class()
                    .is_some_and(|it| !this[it].library || this.questions(&own).is_empty());
                this.observed_instance(
                    Typed::new(value.clone(), own),
                    class,
                    if is_exact { unordered } else { Unordered::Sorted },
                )
            });
            arms.push((any_of(Shape::Function), Expr::unsupported(UNTYPED)));
            value.clone().switch(arms, value)
        };
        let mut function = free(&name, Default::default(), vec![var], body);
        // Data that nests may do so as deep as an unknown does, or be cyclic.
        let is_shallow = |it: ClassId| self[it].library && !self.derives(self.known.cons, it);
        function.signature = if ty.class().is_some_and(is_shallow) {
            function.signature
        } else {
            Signature::new(&name, 1)
        };
        function
    }

    fn observed_call(
        &mut self,
        function: Expr,
        ty: &Type,
        params: &[Type],
        result: Type,
        unordered: Unordered,
    ) -> Expr {
        let error = self.fresh();
        let probe = |(index, param)| {
            let probe = self.probe_value(ty, index);
            if self.by_name(param).is_some() { Expr::glue(Vec::new(), probe) } else { probe }
        };
        let call = function.apply(params.iter().enumerate().map(probe).collect::<Vec<_>>());
        let returns = self.observed(Typed::new(call, result), unordered);
        let throws =
            Expr::data(THROWS.into(), [self.dispatch(Dispatch::ClassName, [Expr::var(error)])]);
        Kind::Catch(Box::new([returns, throws]), error).into()
    }

    /// Whether a set holds its probe, or what a map has for it.
    fn observed_lookup(&mut self, collection: Typed) -> Expr {
        let ty = collection.ty.clone();
        let key = Typed::new(self.probe_value(&ty, 0), ty.arg(0));
        let call = Call::with(Default::default(), self[self.known.support].inside, [key]);
        let answer = self.select(
            collection,
            if ty.args().len() == 1 { "contains" } else { "get" }.into(),
            call,
        );
        let nests = self.parts_of(&answer.ty).contains(&ty);
        self.observed(answer, if nests { Unordered::Sorted } else { Unordered::Probed })
    }

    fn observed_instance(&mut self, value: Typed, class: ClassId, unordered: Unordered) -> Expr {
        let (scope, span) = (self[self.known.support].inside, Default::default());
        if self.derives(class, self.known.string) {
            return self.flatten(value.expr);
        } else if self.is_a(class, &["Throwable"]) {
            return self.dispatch(Dispatch::ClassName, [value.expr]);
        } else if self.is_a(class, &["Set", "Map"]) {
            let elements = self.select(value, "contents".into(), Call::new(span, scope));
            let elements = self.observed(elements, Unordered::Sorted);
            return self.support("canonical", [elements]);
        } else if self.is_a(class, &["LazyList", "Stream"]) {
            let ty = Type::of(self.known.list, [value.ty.arg(0)]);
            let first = self.support("prefix", [value.expr]);
            return self.observed(Typed::new(first, ty), unordered);
        } else if self.is_a(class, &["Iterable", "Array"]) && !self.is_a(class, &["List"]) {
            let elements = self.listed(value, scope, span);
            return self.observed(elements, unordered);
        } else if self.has_local_code(class) {
            // No function stands for its methods, so it is as opaque as a function without probes.
            return Expr::glue(Vec::new(), Expr::unit());
        }
        let layout = self.layout(class);
        let is_visible = |it: &&SymbolId| match self[**it].kind {
            SymbolKind::Parameter(..) => self[**it].owner() == Some(class),
            _ => self[**it].is_var() && self.is_public(**it),
        };
        let fields: Vec<_> = layout.fields.iter().filter(is_visible).copied().collect();
        let field = |field| {
            let field = self.reference(field, Some(value.clone()), span, scope);
            self.observed(field, unordered)
        };
        let fields: Vec<_> = fields.into_iter().map(field).collect();
        // The same name as plain data of this class has in another version.
        let name = self.tag(class);
        self.observed_shapes.insert((name, fields.len()));
        Expr::data(name, fields)
    }

    /// A list of integers that tells observed data apart, and so orders it: an integer after a 0,
    /// and a constructor's fields after a number for its name.
    pub(super) fn write_encoder(&mut self, live: &[ClassId]) -> Function {
        let (value, rest) = (self.fresh(), self.fresh());
        let mut shapes: IndexSet<_> = live.iter().flat_map(|class| self.shapes(*class)).collect();
        let is_live = |(tag, _): &&(Name, usize)| live.iter().any(|it| self[*it].tag == Some(*tag));
        shapes.extend(
            self.observed_shapes
                .iter()
                .filter(is_live)
                .map(|(tag, arity)| Shape::Data(*tag, *arity)),
        );
        shapes.insert(Shape::data(THROWS, 1));
        let errors: Vec<_> =
            live.iter().filter(|it| self.derives(**it, self.known.throwable)).collect();
        shapes.extend(errors.into_iter().map(|it| Shape::Data(self.error_class(*it), 0)));
        let cons = |first, rest| Expr::data(TAGS.cons, [first, rest]);
        let arm = |shape: Shape| {
            let Shape::Data(name, arity) = shape else {
                return (
                    any_of(shape),
                    cons(Expr::int(0), cons(Expr::var(value), Expr::var(rest))),
                );
            };
            let vars: Vec<_> = (0..arity).map(|_| self.fresh()).collect();
            let fields = vars.iter().rfold(Expr::var(rest), |rest, var| {
                self.dispatch(Dispatch::Encode, [Expr::var(*var), rest])
            });
            let code = name.bytes().fold(arity as u64 + 1, |code, byte| {
                code.wrapping_mul(1_099_511_628_211) ^ u64::from(byte)
            });
            let code = Expr::int(code >> 34 | 1);
            (
                Pattern::data(name, vars.into_iter().map(Pattern::variable).collect()),
                cons(code, fields),
            )
        };
        let arms: Vec<_> = shapes.into_iter().map(arm).collect();
        let body = Expr::var(value)
            .switch(arms, Expr::unsupported("comparing sets or maps of such elements"));
        Function { signature: Signature::new("encode", 2), params: vec![value, rest], body }
    }

    /// What an exception of `class` is observed as.
    pub(super) fn error_class(&self, class: ClassId) -> Name {
        Name::new(&format!("{CLASS}{}", self[class].name))
    }

    /// Links a function from a thrown value to its class, and one to its message.
    pub(crate) fn link_errors(&mut self, with_message: bool) -> Linked {
        let (var, throwable) = (self.fresh(), self.known.throwable);
        let mut live = Vec::new();
        let mut packages = vec![self.known.root];
        while let Some(package) = packages.pop() {
            for class in self.classes_in(package) {
                packages.extend((self[class].form == Form::Package).then_some(class));
                live.extend(
                    (self[class].library && self[class].form == Form::Class).then_some(class),
                );
            }
        }
        live.retain(|it| self[*it].is_concrete() && self.derives(*it, throwable));
        let own = (0..self.classes.len())
            .map(ClassId)
            .filter(|it| !self[*it].library && self[*it].is_concrete());
        live.extend(own.collect::<Vec<_>>());
        let mut body = self.dispatch(Dispatch::ClassName, [Expr::var(var)]);
        if with_message {
            live.extend(
                self.tags
                    .values()
                    .copied()
                    .filter(|it| self[*it].is_concrete())
                    .collect::<BTreeSet<_>>(),
            );
            let member = self.known_member(throwable, "getMessage");
            let message = self.invoke(member, throwable, Expr::var(var), Vec::new());
            body = Expr::data("error".into(), [body, self.flatten(message)]);
        }
        let image = self.link(&body, live).apart("errors");
        Linked {
            image,
            start: free("observe error", Default::default(), vec![var], body),
            observe: None,
        }
    }
}
