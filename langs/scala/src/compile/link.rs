//! Gathers the globals that an entry can reach, and writes its dispatchers.
//!
//! A dispatcher lists only the *live* classes: those that reachable code instantiates, or that the
//! input may hold. So a call of `toString` does not bring in the whole library.

use std::sync::Arc;

use forkwise_core::{Name, Pattern, Shape};
use indexmap::{IndexMap, IndexSet};

use super::calls::{Argument, Arguments, Call};
use super::globals::{Dispatch, Key, Site, SiteArgument, free};
use super::symbols::{ClassId, SymbolId};
use super::{Compiler, Typed, absent};
use crate::ir::{Expr, Function, Global, Image, Kind, Op, Statement, Var, any_of};
use crate::tags::TAGS;

const UNHASHED: &str = "this looks for an instance of a class that overrides `equals` but not \
    `hashCode`, which a Set, a Map or `distinct` on the JVM may not find";

const UNIDENTIFIED: &str =
    "this takes two equal values to be `eq`, which on the JVM they are only if they are one object";

#[derive(Default)]
struct Linker {
    live: IndexSet<ClassId>,
    reached: IndexMap<Global, Option<Arc<Function>>>,
}

impl<'a> Compiler<'a> {
    /// What `start` needs, on input that holds instances of `inputs`.
    pub(super) fn link(&mut self, start: &Expr, inputs: Vec<ClassId>) -> Image {
        let mut linker = Linker::default();
        let known = &self.known;
        linker.live.extend([known.int, known.boolean, known.unit, known.null]);
        linker.live.extend(inputs);
        let misfit = self.support_key("misfit");
        let misfit = self.global(misfit);
        linker.reached.insert(misfit, None);
        self.note(start, &mut linker);
        let (mut done, mut dispatchers) = (0, Vec::new());
        loop {
            while let Some((&global, _)) = linker.reached.get_index(done) {
                done += 1;
                match *self.globals.get_index(global.0).expect("a global has a key").0 {
                    Key::Dispatch(dispatch) => dispatchers.push((global, dispatch, 0)),
                    key => {
                        let function = self.function(key);
                        self.note(&function.body, &mut linker);
                        linker.reached[&global] = Some(function);
                    }
                }
            }
            let live: Vec<_> = linker.live.iter().copied().collect();
            for (global, dispatch, seen) in &mut dispatchers {
                let news = &live[std::mem::replace(seen, live.len())..];
                if linker.reached[&*global].is_none()
                    || news.iter().any(|it| self.concerns(*dispatch, *it))
                {
                    let function = self.write_dispatcher(*dispatch, &live);
                    self.note(&function.body, &mut linker);
                    linker.reached[&*global] = Some(Arc::new(function));
                }
            }
            if done == linker.reached.len() && live.len() == linker.live.len() {
                break;
            }
        }
        let mut globals = linker.reached;
        for (global, ..) in dispatchers {
            if let Some(target) = globals[&global].as_deref().and_then(only_call) {
                globals[&global] = globals[&target].clone();
            }
        }
        self.errors.clear();
        let globals = globals
            .into_iter()
            .filter_map(|(global, it)| it.map(|function| (global, (function.signature, function))))
            .collect();
        Image { globals, misfit, entry: None, prints: false }
    }

    fn note(&mut self, body: &Expr, linker: &mut Linker) {
        let mut tags = Vec::new();
        body.walk(|expr| {
            match &expr.kind {
                Kind::Call(global, _) => drop(linker.reached.entry(*global).or_default()),
                Kind::Construct(tag, _) => tags.push(*tag),
                Kind::List(_) => tags.extend([TAGS.nil, TAGS.cons]),
                Kind::Text(_) => tags.extend([TAGS.nil, TAGS.cons, TAGS.char]),
                Kind::Operate(Op::Primitive(_), _) => {
                    tags.extend([
                        TAGS.nil,
                        TAGS.cons,
                        TAGS.char,
                        TAGS.none,
                        TAGS.some,
                        TAGS.double,
                    ]);
                }
                _ => {}
            }
            true
        });
        tags.dedup();
        linker.live.extend(tags.into_iter().filter_map(|tag| self.class_tagged(tag)));
    }

    fn concerns(&mut self, dispatch: Dispatch, class: ClassId) -> bool {
        match dispatch {
            Dispatch::Call { receiver: base, .. }
            | Dispatch::Default { receiver: base, .. }
            | Dispatch::IsInstance(base) => self.derives(class, base),
            Dispatch::Assign(member) => {
                self[member].owner().is_some_and(|it| self.derives(class, it))
            }
            Dispatch::Site(site) => self.answers(class, self.sites[site].name),
            Dispatch::Equality => !self.is_structural_class(class),
            Dispatch::Identity => self.layout(class).arity() > 0,
            Dispatch::Hashes => {
                !self[class].library
                    && !self[class].modifiers.case
                    && self.redefines(class, "equals")
                    && !self.redefines(class, "hashCode")
            }
            Dispatch::Observe(index) => self.needs_observing(index, class),
            Dispatch::Encode => true,
            Dispatch::ClassName => self.derives(class, self.known.throwable),
        }
    }

    fn write_dispatcher(&mut self, dispatch: Dispatch, live: &[ClassId]) -> Function {
        let live: Vec<_> = live.iter().copied().filter(|it| self.concerns(dispatch, *it)).collect();
        let extra = match dispatch {
            Dispatch::Call { member, .. } => self.method(member).params().count(),
            Dispatch::Default { position, .. } => position,
            Dispatch::Site(site) => self.sites[site].lists.iter().map(Vec::len).sum(),
            Dispatch::Observe(index) => return self.write_observer(index, &live),
            Dispatch::Encode => return self.write_encoder(&live),
            Dispatch::IsInstance(_) | Dispatch::ClassName | Dispatch::Hashes => 0,
            Dispatch::Assign(_) | Dispatch::Equality | Dispatch::Identity => 1,
        };
        let params: Vec<_> = (0..=extra).map(|index| Var::new(&format!("$$${index}"))).collect();
        let all: Vec<_> = params.iter().copied().map(Expr::var).collect();
        let (this, args) = (all[0].clone(), &all[1..]);
        let (name, span, body) = match dispatch {
            Dispatch::Call { member, receiver, after } => {
                let from = after.map(|it| format!(" after {}", self.tag(it))).unwrap_or_default();
                let name = format!("any {}.{}{from}", self.tag(receiver), self[member].name);
                (name, self[member].span, self.choose_member(member, receiver, after, &live, &all))
            }
            Dispatch::Default { member, position, receiver } => {
                let name =
                    format!("any {}.{} default {position}", self.tag(receiver), self[member].name);
                (name, self[member].span, self.choose_default(member, &live, &this, args))
            }
            Dispatch::Assign(member) => {
                let store = |this: &mut Self, class| {
                    this.store_on(class, member, all[0].clone(), all[1].clone())
                };
                let arms = self.arms(&live, store);
                let body = this.clone().switch(arms, self.support("misfit", [this]));
                (format!("any {}_=", self[member].name), self[member].span, body)
            }
            Dispatch::Site(index) => {
                let Site { name, span, lists } = self.sites[index].clone();
                let mut arms = self
                    .arms(&live, |this, class| this.call(Key::Adapter(index, class), all.clone()));
                if let Some(class) = self.function_class_for(name, &lists) {
                    arms.push((
                        any_of(Shape::Function),
                        self.call(Key::Adapter(index, class), all.clone()),
                    ));
                }
                arms.push((
                    Pattern::data(TAGS.null, vec![]),
                    self.support("misfit", [this.clone()]),
                ));
                let missing = Expr::unsupported(absent::missing_member(name)).at(span);
                (format!("any {name} #{index}"), span, this.switch(arms, missing))
            }
            Dispatch::IsInstance(class) => {
                let mut pattern = vec![self.instances(&live)];
                pattern.extend(self.is_function_class(class).then(|| any_of(Shape::Function)));
                (
                    format!("is {}", self.tag(class)),
                    self[class].span,
                    this.fits(Pattern::Or(pattern)),
                )
            }
            Dispatch::Equality => {
                ("any ==".into(), Default::default(), self.choose_equality(&live, &this, &args[0]))
            }
            Dispatch::Observe(_) | Dispatch::Encode | Dispatch::ClassName => {
                let arms = self.arms(&live, |this, class| Expr::data(this.error_class(class), []));
                ("any class".into(), Default::default(), this.switch(arms, Expr::unit()))
            }
            Dispatch::Hashes => {
                let arms = self.arms(&live, |_, _| Expr::op(Op::Caveat(UNHASHED), []));
                let body =
                    if arms.is_empty() { Expr::unit() } else { this.switch(arms, Expr::unit()) };
                ("any hash".into(), Default::default(), body)
            }
            Dispatch::Identity => {
                let same = |this: &mut Self, class| {
                    if this.layout(class).identity {
                        return this.same_instance(class, all[0].clone(), all[1].clone());
                    }
                    let flag = Statement::Do(Expr::op(Op::Caveat(UNIDENTIFIED), []));
                    let same = this.dispatch(Dispatch::Equality, all.clone());
                    same.branch(Expr::boolean(true).after([flag]), Expr::boolean(false))
                };
                let arms = self.arms(&live, same);
                (
                    "any eq".into(),
                    Default::default(),
                    this.switch(arms, self.dispatch(Dispatch::Equality, all)),
                )
            }
        };
        free(&name, span, params, body)
    }

    pub(super) fn arms(
        &mut self,
        classes: &[ClassId],
        mut body: impl FnMut(&mut Self, ClassId) -> Expr,
    ) -> Vec<(Pattern, Expr)> {
        classes.iter().map(|class| (self.instances(&[*class]), body(self, *class))).collect()
    }

    /// The classes that inherit the code of `receiver` share the last arm, so an unknown among them
    /// is not made to fork.
    fn choose_member(
        &mut self,
        member: SymbolId,
        receiver: ClassId,
        after: Option<ClassId>,
        live: &[ClassId],
        all: &[Expr],
    ) -> Expr {
        let (this, args) = (&all[0], &all[1..]);
        let usual = self.implementation(receiver, member, after).filter(|it| self.is_code(*it));
        let differs = |class: &ClassId| {
            usual.is_none() || self.implementation(*class, member, after) != usual
        };
        let live: Vec<_> = live.iter().copied().filter(differs).collect();
        let mut arms = self.arms(&live, |it, class| {
            it.invoke_on(class, member, after, this.clone(), args.to_vec())
        });
        if usual.is_none() && &*self[member].name == "toString" {
            arms.push((any_of(Shape::Function), Expr::string("<function>")));
        }
        let otherwise = match usual {
            Some(usual) => self.run(usual, this.clone(), args.to_vec()),
            None => self.support("misfit", [this.clone()]),
        };
        if arms.is_empty() { otherwise } else { this.clone().switch(arms, otherwise) }
    }

    /// The class that a bare function has, if it is the receiver of such a call.
    fn function_class_for<T>(&mut self, name: Name, lists: &[Vec<T>]) -> Option<ClassId> {
        let arity = match &*name {
            "apply" => lists.first()?.len(),
            "andThen" | "compose" => 1,
            _ => return None,
        };
        self.library_class(&format!("scala.Function{arity}"))
    }

    pub(super) fn write_adapter(&mut self, index: usize, class: ClassId) -> Function {
        let Site { name, span, lists } = self.sites[index].clone();
        let mut params = vec![self.fresh()];
        let mut call = Call::new(span, self[self.known.support].inside);
        call.settled = true;
        for list in lists {
            let argument = |it: SiteArgument| {
                params.push(self.fresh());
                let value = Expr::var(params[params.len() - 1]);
                let value = Typed::new(if it.delayed { value.apply([]) } else { value }, it.ty);
                Argument { name: it.name, splat: it.splat, ..Argument::from(value) }
            };
            call.lists.push_back(Arguments {
                args: list.into_iter().map(argument).collect(),
                using: false,
            });
        }
        let receiver = Typed::new(Expr::var(params[0]), self.raw_type(class));
        let body = self.select(receiver, name, call).expr;
        free(&format!("{}.{name} #{index}", self.tag(class)), span, params, body)
    }
}

/// The global that `function` only passes its parameters to.
fn only_call(function: &Function) -> Option<Global> {
    let Kind::Call(target, args) = &function.body.kind else { return None };
    let passed =
        args.iter().map(|arg| if let Kind::Var(var) = arg.kind { Some(var) } else { None });
    passed.eq(function.params.iter().copied().map(Some)).then_some(*target)
}
