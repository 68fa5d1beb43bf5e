//! What "the same result" means: a value is turned into data that is equal across versions just
//! when the values should count as equal.
//!
//! Strings are flattened, sets and maps are sorted, other collections become lists, and an object
//! becomes its parameters and variables. A function becomes its outcome on *probes*: unknowns that
//! both versions share, one for each parameter of each function type that the result may hold.

use forkwise_core::{Name, Pattern, Shape, Signature};
use indexmap::IndexSet;
use rustc_hash::FxHashSet;

use super::calls::Call;
use super::entries::Linked;
use super::globals::{Dispatch, free};
use super::symbols::{ClassId, SymbolKind};
use super::types::Type;
use super::{Compiler, Typed};
use crate::ir::{Expr, Function, Kind, Op, Statement, any_of};
use crate::tags::TAGS;

/// The most types that one result is followed through.
const MAX_TYPES: usize = 200;

impl Compiler<'_> {
    /// The name and type of each probe of a result of type `ty`.
    pub(super) fn probes(&mut self, ty: &Type) -> Vec<(Name, Type)> {
        let (mut seen, mut probes) = (IndexSet::from([ty.clone()]), Vec::new());
        for next in 0..MAX_TYPES {
            let Some(ty) = seen.get_index(next).cloned() else { break };
            if let Some((params, result)) = self.as_function(&ty) {
                probes.extend(
                    params
                        .into_iter()
                        .enumerate()
                        .map(|(index, param)| (self.probe(&ty, index), param)),
                );
                seen.insert(result);
            } else if ty.class().is_some_and(|class| self[class].library) {
                seen.extend(ty.args().iter().cloned());
            } else {
                seen.extend(self.variants(&ty).into_iter().flatten().flat_map(|variant| variant.1));
            }
        }
        probes
    }

    fn probe(&self, function: &Type, index: usize) -> Name {
        Name::new(&format!("argument {} of {}", index + 1, self.show_type(function)))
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
        let body = self.observed(Typed::new(Expr::var(params[0]), ty.clone()));
        free("observe", Default::default(), params, body.after(statements))
    }

    fn observed(&mut self, Typed { expr, ty }: Typed) -> Expr {
        if ty.is(self.known.double) || self.is_structural(&ty, &mut FxHashSet::default()) {
            return expr;
        } else if ty.is(self.known.string) {
            return self.flatten(expr);
        }
        let ty = if self.observed_types.len() < 10 * MAX_TYPES { ty } else { Type::Unknown };
        let index = self.observed_types.insert_full(ty).0;
        self.dispatch(Dispatch::Observe(index), [expr])
    }

    /// Whether a value of type number `index` may be an instance of `class` that is not plain data.
    pub(super) fn needs_observing(&mut self, index: usize, class: ClassId) -> bool {
        let ty = self.observed_types[index].clone();
        let is_data =
            self.is_primitive(class) || [self.known.big_int, self.known.null].contains(&class);
        let own = self.narrow(class, &ty);
        !is_data
            && ty.class().is_none_or(|base| self.derives(class, base))
            && !self.is_structural(&own, &mut FxHashSet::default())
            && self.layout(class).arity() > 0
    }

    pub(super) fn write_observer(&mut self, index: usize, live: &[ClassId]) -> Function {
        let (ty, var) = (self.observed_types[index].clone(), self.fresh());
        let value = Expr::var(var);
        let mut arms = self.arms(live, |this, class| {
            let own = this.narrow(class, &ty);
            this.observed_instance(Typed::new(value.clone(), own), class)
        });
        let function = match self.as_function(&ty) {
            Some((params, result)) => {
                arms.clear();
                self.observed_call(value.clone(), &ty, &params, result)
            }
            None => Expr::unsupported("comparing functions whose type is not known"),
        };
        arms.push((any_of(Shape::Function), function));
        let name = format!("observe {} #{index}", self.show_type(&ty));
        let mut function =
            free(&name, Default::default(), vec![var], value.clone().switch(arms, value));
        // Data may nest as deep as an unknown does, or be cyclic.
        let is_shallow =
            ty.class().is_some_and(|it| self.is_tuple_class(it) || it == self.known.option);
        function.signature = if is_shallow { function.signature } else { Signature::new(&name, 1) };
        function
    }

    fn observed_call(&mut self, function: Expr, ty: &Type, params: &[Type], result: Type) -> Expr {
        let (var, error) = (self.fresh(), self.fresh());
        let probe = |(index, param)| {
            let cell = Expr::op(Op::GlobalCell(self.probe(ty, index)), []);
            let set = Pattern::data(TAGS.evaluated, vec![Pattern::variable(var)]);
            let unset = Expr::unsupported("comparing functions whose type is not known");
            let probe = Expr::op(Op::Read, [cell]).switch([(set, Expr::var(var))], unset);
            if self.by_name(param).is_some() { Expr::glue(Vec::new(), probe) } else { probe }
        };
        let call = function.apply(params.iter().enumerate().map(probe).collect::<Vec<_>>());
        let returns = Expr::data("returns".into(), [self.observed(Typed::new(call, result))]);
        let throws =
            Expr::data("throws".into(), [self.dispatch(Dispatch::ClassName, [Expr::var(error)])]);
        Kind::Catch(Box::new([returns, throws]), error).into()
    }

    fn observed_instance(&mut self, value: Typed, class: ClassId) -> Expr {
        let (scope, span) = (self[self.known.support].inside, Default::default());
        if self.derives(class, self.known.string) {
            return self.flatten(value.expr);
        } else if self.derives(class, self.known.throwable) && self[class].library {
            return self.dispatch(Dispatch::ClassName, [value.expr]);
        }
        let derives = |this: &mut Self, name: &str| {
            this.ancestry(class)
                .classes()
                .any(|base| this[base].library && &*this[base].name == name)
        };
        if self[class].library
            && !self.derives(class, self.known.list)
            && (derives(self, "Iterable") || derives(self, "Array"))
        {
            let is_unordered = derives(self, "Set") || derives(self, "Map");
            let is_lazy = derives(self, "LazyList") || derives(self, "Stream");
            let elements = match is_unordered {
                true => self.select(value, "contents".into(), Call::new(span, scope)),
                false if is_lazy => Typed::new(
                    self.support("prefix", [value.expr]),
                    Type::of(self.known.list, [value.ty.arg(0)]),
                ),
                false => self.listed(value, scope, span),
            };
            let elements = self.observed(elements);
            return if is_unordered { self.support("canonical", [elements]) } else { elements };
        }
        let layout = self.layout(class);
        let is_visible = |it: &&super::symbols::SymbolId| match self[**it].kind {
            SymbolKind::Parameter(..) => self[**it].owner() == Some(class),
            _ => self[**it].is_var() && self.is_public(**it),
        };
        let fields: Vec<_> = layout.fields.iter().filter(is_visible).copied().collect();
        let field = |field| {
            let field = self.reference(field, Some(value.clone()), span, scope);
            self.observed(field)
        };
        let fields: Vec<_> = fields.into_iter().map(field).collect();
        let name = if fields.len() == layout.arity() {
            self.tag(class)
        } else {
            Name::new(&format!("seen {}", self[class].name))
        };
        self.observed_shapes.insert((name, fields.len()));
        Expr::data(name, fields)
    }

    /// A list of integers that tells observed data apart, and so orders it: an integer after a 0,
    /// and a constructor's fields after a number for its name.
    pub(super) fn write_encoder(&mut self, live: &[ClassId]) -> Function {
        let (value, rest) = (self.fresh(), self.fresh());
        let mut shapes: IndexSet<_> = live.iter().flat_map(|class| self.shapes(*class)).collect();
        shapes.extend(
            self.observed_shapes
                .iter()
                .filter(|it| it.0.starts_with("seen "))
                .map(|(name, arity)| Shape::Data(*name, *arity)),
        );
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

    /// Links a function from a thrown value to its class, and one to its message.
    pub(crate) fn link_errors(&mut self, with_message: bool) -> Linked {
        let (var, throwable) = (self.fresh(), self.known.throwable);
        let mut live = Vec::new();
        let mut packages = vec![self.known.root];
        while let Some(package) = packages.pop() {
            for class in self.classes_in(package) {
                packages
                    .extend((self[class].form == super::symbols::Form::Package).then_some(class));
                live.extend(
                    (self[class].library && self[class].form == super::symbols::Form::Class)
                        .then_some(class),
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
                    .collect::<std::collections::BTreeSet<_>>(),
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
