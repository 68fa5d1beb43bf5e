//! From the typed tree to the core tree, at one choice of the overloaded types.

mod dictionaries;
mod literals;
mod matching;

use forkwise_core::{Name, Span, recurse};
use rustc_hash::FxHashMap;

use super::Compiler;
use super::entities::{Ordered, ValueId};
use super::link::{Growth, Mode, ground};
use super::typed::{self, Binder, Group, Kind as Typed};
use super::types::{Substitution, TyVar, Type};
use crate::ir::{Arm, Expr, Function, Kind, Op, TAGS, Var};

pub(super) struct Lowering<'c> {
    compiler: &'c mut Compiler,
    mode: Mode,
    /// What the overloaded variables around this place are. A later entry hides an earlier.
    types: Substitution,
    names: FxHashMap<typed::Var, Var>,
    /// The local bindings that are overloaded.
    overloaded: FxHashMap<typed::Var, Copies>,
    /// The dictionaries in scope, by the label of their hidden type.
    dictionaries: Vec<(Type, Var)>,
    /// Where a failure goes.
    fail: Option<Var>,
    used_names: usize,
    /// In a query, `undefined` is the undefined part of an input.
    pub(super) is_query: bool,
}

/// The copies of an overloaded local binding that have been asked for.
#[derive(Default)]
struct Copies {
    vars: Vec<TyVar>,
    names: Ordered<Vec<Type>, Var>,
    /// How many of them have been made.
    made: usize,
    growth: Growth,
}

impl<'c> Lowering<'c> {
    pub(super) fn new(compiler: &'c mut Compiler, types: Substitution, mode: Mode) -> Lowering<'c> {
        let (names, overloaded) = Default::default();
        Lowering {
            compiler,
            mode,
            types,
            names,
            overloaded,
            dictionaries: Vec::new(),
            fail: None,
            used_names: 0,
            is_query: false,
        }
    }

    fn fresh(&mut self) -> Var {
        self.compiler.var_names.next(&mut self.used_names)
    }

    /// A new name for `var`. A binding that is lowered twice gets two.
    pub(super) fn bind(&mut self, var: typed::Var) -> Var {
        let name = self.fresh();
        self.names.insert(var, name);
        name
    }

    fn ground(&mut self, ty: &Type) -> Type {
        ground(&self.compiler.vars.resolve(ty), &self.types)
    }

    /// What `vars` are at a use that gives `types` for them.
    fn types_at(&mut self, vars: &[TyVar], types: &[Type]) -> Vec<Type> {
        let given = |(position, var): (usize, &TyVar)| {
            types.get(position).cloned().unwrap_or_else(|| Type::var(*var))
        };
        vars.iter().enumerate().map(given).map(|ty| self.ground(&ty)).collect()
    }

    pub(super) fn expr(&mut self, expr: &typed::Expr) -> Expr {
        recurse(|| self.form(expr)).at(expr.span())
    }

    fn form(&mut self, expr: &typed::Expr) -> Expr {
        match &**expr {
            Typed::Use(Binder::Local(var), types) => self.local(*var, types),
            Typed::Use(Binder::Value(id), types) => self.value(*id, types),
            Typed::Literal(literal, ty) => self.literal(literal, ty),
            Typed::Apply(function, args) => {
                let args: Vec<_> = args.iter().map(|it| self.expr(it)).collect();
                match &**function {
                    Typed::Use(Binder::Value(id), _) if self.fields(*id) == Some(args.len()) => {
                        self.construct(*id, args)
                    }
                    _ => self.expr(function).apply(args),
                }
            }
            Typed::Lambda(name, params, body) => {
                let params = params.iter().map(|it| self.bind(*it)).collect();
                let (name, span) =
                    name.map_or((Name::new("lambda"), Span::default()), |it| (it, expr.span()));
                Kind::Lambda(Box::new(Function { name, span, params, body: self.expr(body) }))
                    .into()
            }
            Typed::Let(group, body) => self.group(group, body),
            Typed::If(condition, then, otherwise) => {
                self.expr(condition).branch(self.expr(then), self.expr(otherwise))
            }
            Typed::Match(subjects, arms) => self.matching(subjects, arms),
            Typed::Or(first, second) => self.or(|this| this.expr(first), |this| this.expr(second)),
            Typed::Fail => self.failure(),
            Typed::Raise(class, message) => Expr::raise(class, message),
            Typed::Unsupported(what) => Expr::unsupported(what.clone()),
            Typed::Written(inner) | Typed::Binding(_, inner) if self.mode == Mode::Fast => {
                self.expr(inner)
            }
            Typed::Written(inner) => self.expr(inner).written_at(expr.span()),
            Typed::Binding(name, inner) => Kind::Binding(*name, Box::new(self.expr(inner))).into(),
        }
    }

    fn value(&mut self, id: ValueId, types: &[Type]) -> Expr {
        if self.fields(id) == Some(0) {
            return self.construct(id, Vec::new());
        } else if self.is_query && id == self.compiler.base_value("undefined") {
            return Expr::op(Op::Throw, [Expr::data(TAGS.undefined, [])]);
        }
        let scheme = self.compiler.values[id.0].scheme.clone();
        let types = self.types_at(&scheme.overloaded, types);
        self.reference(id, types)
    }

    fn local(&mut self, var: typed::Var, types: &[Type]) -> Expr {
        let Some(vars) = self.overloaded.get(&var).map(|it| it.vars.clone()) else {
            return Expr::var(self.names[&var]);
        };
        let (mut types, name) = (self.types_at(&vars, types), self.fresh());
        let dictionaries = self.pass_dictionaries(&mut types, &format!("parameter of {}", var.0));
        let copies = self.overloaded.entry(var).or_default();
        if !copies.names.contains_key(&types)
            && let Err(instead) = copies.growth.allow(&types)
        {
            return instead;
        }
        Expr::var(*copies.names.entry(types).or_insert(name)).apply(dictionaries)
    }

    /// An overloaded binding is copied for each choice of types that is used.
    fn group(&mut self, group: &Group, body: &typed::Expr) -> Expr {
        let (plain, overloaded): (Vec<_>, Vec<_>) =
            group.bindings.iter().partition(|it| it.overloaded.is_empty());
        let names: Vec<_> = plain.iter().map(|it| self.bind(it.var)).collect();
        for binding in &overloaded {
            self.overloaded.insert(
                binding.var,
                Copies { vars: binding.overloaded.clone(), ..Copies::default() },
            );
        }
        let mut bindings: Vec<_> =
            names.into_iter().zip(plain).map(|(name, it)| (name, self.expr(&it.value))).collect();
        let body = self.expr(body);
        while let Some((binding, (types, name))) =
            overloaded.iter().find_map(|it| Some((it, self.next_copy(it.var)?)))
        {
            let outer = self.types.len();
            self.types.extend(binding.overloaded.iter().copied().zip(types.clone()));
            bindings.push((name, self.taking_dictionaries(&types, |it| it.expr(&binding.value))));
            self.types.truncate(outer);
        }
        if group.recursive && !bindings.is_empty() {
            return Kind::LetRec(bindings, Box::new(body)).into();
        }
        bindings.into_iter().fold(body, |body, (name, value)| body.given(name, value))
    }

    fn next_copy(&mut self, var: typed::Var) -> Option<(Vec<Type>, Var)> {
        let copies = self.overloaded.get_mut(&var)?;
        let (types, name) = copies.names.get_index(copies.made)?;
        copies.made += 1;
        Some((types.clone(), *name))
    }

    /// How many fields `id` has, if it is a constructor that holds no dictionary.
    fn fields(&self, id: ValueId) -> Option<usize> {
        let is_plain = self.compiler.values[id.0].scheme.overloaded.is_empty();
        self.compiler.constructor(id).filter(|_| is_plain).map(|it| it.1.fields.len())
    }

    fn construct(&mut self, id: ValueId, mut args: Vec<Expr>) -> Expr {
        let dictionaries = self.new_dictionaries(id);
        let (data, constructor) = self.compiler.constructor(id).expect("it has fields");
        if data.is_newtype {
            return args.remove(0);
        }
        let fields = constructor
            .fields
            .iter()
            .zip(args)
            .map(|(field, arg)| if field.strict { arg } else { arg.delayed() });
        Kind::Construct(constructor.tag, fields.chain(dictionaries).collect()).into()
    }

    /// The constructor `id`, as a function of its fields.
    pub(super) fn constructor_function(&mut self, id: ValueId) -> Expr {
        let count = self.compiler.constructor(id).map_or(0, |it| it.1.fields.len());
        let params: Vec<_> = (0..count).map(|_| self.fresh()).collect();
        let body = self.construct(id, params.iter().copied().map(Expr::var).collect());
        Expr::glue(params, body)
    }

    /// Runs `first`, whose failures go to a new point.
    fn failing_to(&mut self, first: impl FnOnce(&mut Self) -> Expr) -> (Var, Expr) {
        let point = self.fresh();
        let outer = self.fail.replace(point);
        let first = first(self);
        self.fail = outer;
        (point, first)
    }

    fn or(
        &mut self,
        first: impl FnOnce(&mut Self) -> Expr,
        second: impl FnOnce(&mut Self) -> Expr,
    ) -> Expr {
        let (point, first) = self.failing_to(first);
        join(point, first, second(self))
    }

    fn failure(&self) -> Expr {
        self.fail.map_or_else(Expr::unreachable, |point| Kind::Jump(point, Vec::new()).into())
    }
}

fn join(point: Var, first: Expr, second: Expr) -> Expr {
    Kind::Join(point, Box::new(first), Box::new(Arm { params: Vec::new(), body: second })).into()
}
