//! The functions that analyses can call, and the check of a whole program.

use forkwise_core::{Diagnostic, Function as Described, Name, Sort, Span, Unknown};
use indexmap::IndexMap;

use super::calls::{Argument, Arguments, Call};
use super::globals::{Key, free};
use super::inference::Inference;
use super::naming::Style;
use super::signatures::Param;
use super::symbols::{ClassId, Form, Setup, SymbolId, SymbolKind};
use super::types::Type;
use super::{Compiler, Typed};
use crate::ir::{Expr, Function, Global, Image, Kind, Var};

/// Functions to start from, with all that they can reach.
#[derive(Debug)]
pub struct Linked {
    pub(crate) image: Image,
    pub(crate) start: Function,
    /// Says what of the result is compared. It takes the result, then the probes. It has
    /// globals of its own, since it may be staged beside a query.
    pub(crate) observe: Option<(Image, Function)>,
}

/// A call whose arguments are all unknown.
#[derive(Clone)]
pub(super) struct Target {
    pub(super) symbol: SymbolId,
    pub(super) owner: ClassId,
    /// The type of the receiver, unless it is the static `owner`.
    pub(super) receiver: Option<Type>,
    pub(super) type_args: Vec<Type>,
    pub(super) params: Vec<(Name, Span, Type)>,
    /// Some implicit argument is nowhere to be found, so all are unknowns.
    pub(super) passes_implicits: bool,
    /// Its arguments are those of the command line, of which there are none.
    pub(super) is_main: bool,
    pub(super) makes_input: bool,
}

impl Target {
    pub(super) fn types(&self) -> Vec<Type> {
        self.receiver.iter().chain(self.params.iter().map(|param| &param.2)).cloned().collect()
    }
}

impl<'a> Compiler<'a> {
    /// Reads every definition of the program, and gives its first mistake.
    pub(crate) fn check(&mut self) -> Result<(), Diagnostic> {
        let mut next = 0;
        while let Some(class) = self.classes.get(next) {
            if !class.library {
                self.check_class(ClassId(next));
            }
            next += 1;
        }
        let place = |error: &Diagnostic| {
            Some((
                self.files.iter().position(|it| it.owns(error.span()))?,
                error.span().bytes().start,
            ))
        };
        let is_sure =
            |error: &Diagnostic| self.doubts.iter().all(|it| !self.same_file(*it, error.span()));
        let first = self
            .errors
            .iter()
            .filter(|it| place(it).is_some() && is_sure(it))
            .min_by_key(|it| place(it))
            .cloned();
        self.errors.clear();
        first.map_or(Ok(()), Err)
    }

    pub(super) fn check_class(&mut self, class: ClassId) {
        self.check_members(class);
        let members: Vec<_> = self.table(class).terms.values().flatten().copied().collect();
        for member in members.into_iter().chain(self[class].constructors.clone()) {
            self.method(member);
            self.result(member);
            let is_written = self[member].body().is_some()
                || matches!(self[member].kind, SymbolKind::Constructor(_, Some(_)));
            if is_written && !self.is_marked(member, "derived") {
                self.function(Key::Body(member));
            }
        }
        for (index, step) in self[class].setup.clone().into_iter().enumerate() {
            if let Setup::Statement(..) = step {
                self.function(Key::Statement(class, index));
            }
        }
        for key in self.parent_calls(class) {
            self.function(key);
        }
    }

    /// What works out the arguments of each parent of `class` that is a class of the program.
    pub(super) fn parent_calls(&mut self, class: ClassId) -> Vec<Key> {
        let parents = self.direct_parents(class).into_iter().filter(|it| {
            self[*it].form == Form::Class && !self[*it].library && self[class].form != Form::Trait
        });
        parents.map(|parent| Key::Parent(class, parent)).collect()
    }

    pub(super) fn target_of(
        &mut self,
        symbol: SymbolId,
        owner: ClassId,
        receiver: Option<Type>,
        type_args: Vec<Type>,
    ) -> Target {
        let method = self.method(symbol);
        let holder = Typed::new(Expr::unit(), receiver.clone().unwrap_or(owner.into()));
        let inference = Inference::new(type_args.len(), &type_args);
        let mut params = Vec::new();
        let mut passes_implicits = false;
        for list in &method.lists {
            for param in &list.params {
                let ty = self.instantiated(&self.param_type(param), symbol, Some(&holder));
                let ty = inference.expected(&ty);
                let is_ours = ty.class().is_some_and(|it| {
                    self[it].library && self[it].is_abstract() && !self.is_primitive(it)
                });
                passes_implicits |= list.implicit
                    && !is_ours
                    && self.find_implicit(&ty, self.query_scope, param.name.span).is_none();
                params.push((list.implicit, (param.name.name, param.name.span, ty)));
            }
        }
        let is_array = |ty: &Type| {
            self.show_type(ty) == "Array[String]"
                || matches!(ty, Type::Missing(name) if &**name == "Array")
        };
        let is_main = &*self[symbol].name == "main"
            && matches!(&params[..], [(_, (_, _, ty))] if is_array(ty));
        params.retain(|(implicit, _)| !is_main && (passes_implicits || !implicit));
        let params = params.into_iter().map(|it| it.1).collect();
        Target {
            symbol,
            owner,
            receiver,
            type_args,
            params,
            passes_implicits,
            is_main,
            makes_input: false,
        }
    }

    /// Whether an analysis of the program takes `member` of `class`. In a hierarchy of classes, the
    /// topmost declaration stands for all its overrides.
    pub(super) fn is_entry(&mut self, class: ClassId, member: SymbolId) -> bool {
        if !matches!(self[member].kind, SymbolKind::Method(..)) {
            return false;
        }
        let name = self[member].name;
        let above = self
            .ancestry(class)
            .classes()
            .skip(1)
            .filter(|it| !self[*it].library)
            .collect::<Vec<_>>();
        let is_override = above.into_iter().any(|base| {
            let declared = self.table(base).terms.get(&name).cloned().unwrap_or_default();
            declared.into_iter().any(|it| {
                self.implementation(class, it, None) == Some(member) && self.is_entry(base, it)
            })
        });
        let is_module =
            |this: &mut Self, it: ClassId| this.is_static(it) && !this[it].modifiers.case;
        if is_override || self.is_static(class) && !self[member].is_abstract() {
            return !is_override;
        } else if self[class].is_concrete() && !is_module(self, class) {
            return true;
        }
        let heirs: Vec<_> =
            self.declared.iter().copied().filter(|it| self[*it].is_concrete()).collect();
        let has_data = |this: &mut Self| {
            heirs.iter().any(|it| this.derives(*it, class) && !is_module(this, *it))
        };
        let overridden = |this: &mut Self| {
            heirs.iter().any(|it| {
                this.derives(*it, class) && this.implementation(*it, member, None) != Some(member)
            })
        };
        has_data(self) || !self[member].is_abstract() && !overridden(self)
    }

    /// The functions that a user may name.
    pub(crate) fn functions(&mut self) -> Vec<Described> {
        let mut named: IndexMap<Name, Vec<(ClassId, SymbolId)>> = IndexMap::new();
        let mut found = Vec::new();
        for class in self.declared.clone() {
            let members: Vec<_> = self.table(class).terms.values().flatten().copied().collect();
            found.extend(
                members.into_iter().filter(|it| self.is_entry(class, *it)).map(|it| (class, it)),
            );
            let inherited = self.members(class, "main".into());
            found.extend(
                inherited
                    .into_iter()
                    .filter(|it| self.is_marked(*it, "derived"))
                    .map(|it| (class, it)),
            );
        }
        let file = |span: Span| self.files.iter().position(|it| it.owns(span));
        found.sort_by_key(|(_, it)| (file(self[*it].span), self[*it].span.bytes().start));
        found.iter().for_each(|it| named.entry(self[it.1].name).or_default().push(*it));
        let mut mains = found.iter().map(|it| it.1).filter(|it| self[*it].modifiers.main);
        let main = mains.next().filter(|_| mains.next().is_none());
        let main = main.filter(|_| !named.contains_key(&Name::new("main")));
        let mut functions = Vec::new();
        for (class, member) in found {
            let name = self.entry_name(class, member, &named[&self[member].name]);
            let receiver = (!self.is_static(class)).then(|| self.ground(&self.own_type(class)));
            let type_args = self
                .method(member)
                .type_params
                .iter()
                .map(|it| self.ground(&Type::Param(*it)))
                .collect();
            let target = self.target_of(member, class, receiver, type_args);
            functions.push(self.describe(name, &target));
            let simple = self[member].name;
            let is_unique = name != simple && named[&simple].len() == 1;
            let is_main = main == Some(member);
            for alias in
                is_unique.then_some(simple).into_iter().chain(is_main.then(|| "main".into()))
            {
                functions.push(self.describe(alias, &target).private());
                self.entries.insert(alias, target.clone());
            }
            self.entries.insert(name, target);
        }
        self.errors.clear();
        functions
    }

    /// The simple name of a function if that is enough. A method always has its class's name too, so
    /// that it keeps its name in a version where another class has such a method.
    fn entry_name(
        &mut self,
        class: ClassId,
        member: SymbolId,
        rivals: &[(ClassId, SymbolId)],
    ) -> Name {
        let mut others: Vec<_> = rivals.iter().map(|it| it.0).filter(|it| *it != class).collect();
        let mut name = self[member].name.to_string();
        if !self.is_static(class) || others.iter().any(|it| self.is_static(*it)) {
            others.retain(|it| self.full_name(*it) != self.full_name(class));
            let is_enough = |depth: &usize| {
                others
                    .iter()
                    .all(|it| self.last_names(*it, *depth) != self.last_names(class, *depth))
            };
            let owner = self.last_names(class, (1..).find(is_enough).unwrap_or(1));
            name = if owner.is_empty() { name } else { format!("{owner}.{name}") };
        }
        let numbered = (2..).map(|number| Name::new(&format!("{name}#{number}")));
        std::iter::once(Name::new(&name))
            .chain(numbered)
            .find(|it| !self.entries.contains_key(it))
            .expect("numbers are endless")
    }

    fn describe(&mut self, name: Name, target: &Target) -> Described {
        let span = if self[target.symbol].owner() == Some(target.owner) {
            self[target.symbol].span
        } else {
            self[target.owner].span
        };
        let receiver = target.receiver.iter().map(|ty| (Name::new("this"), span, ty.clone()));
        let params: Vec<_> = receiver
            .chain(target.params.clone())
            .map(|(name, span, ty)| Unknown::new(name, self.sort(&ty)).at(span))
            .collect();
        let result = self.result_of(target);
        let is_definite = self.declared_result(target.symbol).is_some_and(|it| {
            it.class().is_some_and(|it| it != self.known.nothing && it != self.known.any)
        });
        let result_sort = if is_definite && !self.show_type(&result).contains("Any") {
            self.sort(&result)
        } else {
            Sort::Any
        };
        let probes =
            self.probes(&result).into_iter().map(|(name, sort)| Unknown::new(name, sort).at(span));
        let function = Described::new(name, params)
            .at(span)
            .with_probes(probes.collect())
            .returning(result_sort);
        let is_hidden = std::iter::successors(Some(target.owner), |it| self[*it].owner)
            .any(|it| self[it].modifiers.private);
        if self.is_public(target.symbol) && !is_hidden && !target.is_main {
            function
        } else {
            function.private()
        }
    }

    fn result_of(&mut self, target: &Target) -> Type {
        let holder =
            Typed::new(Expr::unit(), target.receiver.clone().unwrap_or(target.owner.into()));
        let result = self.result(target.symbol);
        let result = self.instantiated(&result, target.symbol, Some(&holder));
        Inference::new(target.type_args.len(), &target.type_args).expected(&result)
    }

    /// Calls `target` on its parameters.
    fn caller(&mut self, target: &Target) -> Function {
        let span = self[target.symbol].span;
        let vars: Vec<Var> = target.types().iter().map(|_| self.fresh()).collect();
        let values: Vec<_> =
            vars.iter().zip(target.types()).map(|(var, ty)| self.received(*var, ty)).collect();
        let mut values = values.into_iter();
        let is_constructor = matches!(self[target.symbol].kind, SymbolKind::Constructor(..));
        let receiver = if target.receiver.is_some() {
            values.next()
        } else {
            (!is_constructor).then(|| self.this_of(target.owner))
        };
        let mut call =
            Call { type_args: target.type_args.clone(), ..Call::new(span, self.query_scope) };
        for list in self
            .method(target.symbol)
            .lists
            .iter()
            .filter(|list| !list.implicit || target.passes_implicits)
        {
            let argument = |param: &Param| {
                let value = values
                    .next()
                    .unwrap_or_else(|| Typed::new(self.support("noArguments", []), Type::Unknown));
                Argument { splat: param.repeated, ..value.map(|it| param.one_by_one(it)).into() }
            };
            call.lists.push_back(Arguments {
                args: list.params.iter().map(argument).collect(),
                using: list.implicit,
            });
        }
        free("start", span, vars, self.apply_one(target.symbol, receiver, call).expr)
    }

    /// The input in `var`. An unknown function tells its arguments apart as data, so that is what
    /// they are turned into on their way to it.
    fn received(&mut self, var: Var, ty: Type) -> Typed {
        let (params, _) = self.as_function(&ty).unwrap_or_default();
        let vars: Vec<_> = params.iter().map(|_| self.fresh()).collect();
        let arg = |(var, ty): (&Var, Type)| self.as_data(Typed::new(Expr::var(*var), ty)).expr;
        let args: Vec<_> = vars.iter().zip(params).map(arg).collect();
        let is_direct = args.iter().all(|arg| matches!(arg.kind, Kind::Var(_)));
        Typed::new(
            if is_direct { Expr::var(var) } else { Expr::glue(vars, Expr::var(var).apply(args)) },
            ty,
        )
    }

    /// Links `starts` for input of `sorts`.
    pub(super) fn link_for(&mut self, starts: &[&Expr], sorts: Vec<Sort>) -> Image {
        let (classes, makers) = self.contents(sorts);
        let makers = makers.iter().map(|maker| self.caller(maker).body.clone());
        let all = Kind::Construct(
            "starts".into(),
            starts.iter().copied().cloned().chain(makers).collect(),
        );
        self.link(&all.into(), classes)
    }

    /// Links a call of the function `name`, and what observes its result.
    pub(crate) fn link_function(&mut self, function: &Described) -> Option<Linked> {
        let target = self.entries.get(&function.name)?.clone();
        let mut start = self.caller(&target);
        let entry = self.enter_by_copy(&mut start.body, &target, function);
        let result = self.result_of(&target);
        let observe = self.observer(&result);
        let sorts = function.params.iter().chain(&function.probes).map(|it| it.sort).collect();
        let mut image = self.link_for(&[&start.body, &observe.body], sorts);
        let observe = Some((image.clone().apart("observing"), observe));
        image.entry = entry.filter(|_| function.assumes_preconditions);
        image.prints = &*function.name == "main" && function.params.is_empty();
        Some(Linked { image, start, observe })
    }

    /// Makes `call` go to a copy of its method, if it needs a name or preconditions of its own.
    fn enter_by_copy(
        &mut self,
        call: &mut Expr,
        target: &Target,
        function: &Described,
    ) -> Option<Global> {
        let symbol = target.symbol;
        self[symbol].body().filter(|_| !self.is_marked(symbol, "derived"))?;
        let has_preconditions = self
            .function(Key::Body(symbol))
            .body
            .contains(|kind| matches!(kind, Kind::Violated(_)));
        let heirs = self.variants(&target.receiver.clone().unwrap_or_default()).unwrap_or_default();
        let is_overridden =
            heirs.iter().any(|(heir, _)| self.implementation(*heir, symbol, None) != Some(symbol));
        match &mut call.kind {
            Kind::Call(global, _)
                if !is_overridden && (has_preconditions || function.name != self[symbol].name) =>
            {
                *global = self.global(Key::Entry(symbol, function.name));
                Some(*global)
            }
            _ => None,
        }
    }

    /// Links the call that makes an abstract value.
    pub(crate) fn link_maker(&mut self, name: Name) -> Option<Linked> {
        let target = self.makers.get(&name)?.clone();
        let start = self.caller(&target);
        let sorts = target.types().iter().map(|ty| self.sort(ty)).collect();
        let image = self.link_for(&[&start.body], sorts).apart(&name);
        Some(Linked { image, start, observe: None })
    }

    /// How a call of the function `name` is written.
    pub(crate) fn function_style(&mut self, name: Name) -> Option<Style> {
        let target = self.entries.get(&name)?.clone();
        Some(self.call_style(&target))
    }

    /// The names that a query may use.
    pub(crate) fn query_names(&self) -> Vec<Name> {
        let mut names = self.visible_names(self.query_scope);
        names.retain(|name| !name.starts_with('$'));
        names
    }
}
