//! The members that the compiler writes for each class. The library declares them `= derived`.

use forkwise_core::{Pattern, Signature};

use super::equality::any_string;
use super::globals::{Dispatch, Key, free};
use super::symbols::{ClassId, Form, SymbolId, SymbolKind};
use super::types::Type;
use super::{Compiler, Typed};
use crate::ir::{Expr, Function, Kind, Op, Statement};
use crate::tags::TAGS;

impl Compiler<'_> {
    pub(super) fn write_derived(&mut self, class: ClassId, member: SymbolId) -> Function {
        let params = [vec![self.fresh()], self.method(member).vars()].concat();
        let (this, that) = (Expr::var(params[0]), Expr::var(params[params.len() - 1]));
        let (name, is_case) = (self[class].name, self[class].modifiers.case);
        let makes_cases = self[class].companion.is_some_and(|it| self[it].is_case_class());
        let fields = self.case_fields(class, &this);
        // Data nests as deep as an unknown does, so a walk over it must count against the budget.
        let recurses = !fields.is_empty();
        let body = match self[member].name.as_str() {
            "toString" if self[class].form == Form::Object && (is_case || makes_cases) => {
                Expr::string(&name)
            }
            "toString" if is_case => {
                let mut text = Expr::string(&format!(
                    "{}(",
                    if self.is_tuple_class(class) { "" } else { name.as_str() }
                ));
                for (index, field) in fields.into_iter().enumerate() {
                    text = if index > 0 { text.concat(Expr::string(",")) } else { text };
                    text = text.concat(self.stringify(field));
                }
                text.concat(Expr::string(")"))
            }
            "toString" => Expr::string(&format!("{name}@0")),
            "equals" if is_case || self.is_static(class) => {
                let pairs = fields.into_iter().zip(self.case_fields(class, &that));
                let tests: Vec<_> = pairs.map(|(a, b)| self.equality(a, b)).collect();
                let all = tests.into_iter().rev().reduce(|rest, test| test.and(rest));
                let same_class = self.instances(&[class]);
                that.switch(
                    [(same_class, all.unwrap_or(Expr::boolean(true)))],
                    Expr::boolean(false),
                )
            }
            "equals" => self.same_instance(class, this, that),
            // A simple case of an enum has the hash of its address.
            "hashCode" if is_case && (recurses || self[class].case_of.is_none()) => {
                self.support("productHash", [this])
            }
            "productPrefix" => Expr::string(&name),
            "productElements" => Kind::List(fields.into_iter().map(|it| it.expr).collect()).into(),
            "productNames" => {
                let fields = self.case_parameters(class).into_iter();
                Kind::List(fields.map(|it| Expr::string(&self[it].name)).collect()).into()
            }
            "ordinal" => Expr::int(self[class].case_of.map_or(0, |it| it.1)),
            // The library's other classes are not the JVM's.
            "getClass" if !self[class].library || self.derives(class, self.known.throwable) => {
                let suffix = if self[class].form == Form::Object { "$" } else { "" };
                let names = [self.binary_name(class), name.to_string()];
                Expr::data(TAGS.class, names.map(|it| Expr::string(&(it + suffix))))
            }
            "main" => self.call(Key::Initialize(class), []),
            other => Expr::unsupported(format!("the `{other}` of an instance of `{name}`")),
        };
        let title = format!("{}.{}", self.tag(class), self[member].name);
        let mut function = free(&title, self[class].span, params, body);
        if recurses && matches!(&*self[member].name, "toString" | "equals" | "hashCode") {
            function.signature = Signature::new(&title, function.params.len()).at(self[class].span);
        }
        function
    }

    /// The parameters of a case class that count for its equality, text and patterns.
    pub(super) fn case_parameters(&mut self, class: ClassId) -> Vec<SymbolId> {
        self.table(class);
        let first = self[class].params().first().filter(|_| self[class].modifiers.case);
        self[class].parameters[..first.map_or(0, |list| list.params.len())].to_vec()
    }

    fn case_fields(&mut self, class: ClassId, this: &Expr) -> Vec<Typed> {
        let parameters = self.case_parameters(class).into_iter();
        let field =
            |it| Typed::new(self.invoke_on(class, it, None, this.clone(), vec![]), self.result(it));
        parameters.map(field).collect()
    }

    /// Whether `this`, an instance of exactly `class`, is the very object `that`.
    pub(super) fn same_instance(&mut self, class: ClassId, this: Expr, that: Expr) -> Expr {
        let (layout, tag) = (self.layout(class), self.tag(class));
        let same = if layout.identity {
            let identity = |it: Expr| it.field(tag, layout.arity(), layout.fields.len());
            self.same_cell(identity(this), identity(that.clone()))
        } else if layout.plain && !self[class].modifiers.case && !self.redefines(class, "equals") {
            Expr::op(Op::Equal, [this, that.clone()])
        } else {
            self.dispatch(Dispatch::Equality, [this, that.clone()])
        };
        that.switch([(self.instances(&[class]), same)], Expr::boolean(false))
    }

    /// Whether two cells that hold `false` are one: a mark in the first then shows in the second.
    pub(super) fn same_cell(&mut self, a: Expr, b: Expr) -> Expr {
        let mut statements = Vec::new();
        let a = self.hold(a, &mut statements);
        let mark = |truth| Statement::Do(Expr::op(Op::Write, [a.clone(), Expr::boolean(truth)]));
        statements.push(mark(true));
        let same = self.hold(Expr::op(Op::Read, [b]), &mut statements);
        statements.push(mark(false));
        same.after(statements)
    }

    /// The body of an enum's `values`, `valueOf` or `fromOrdinal`.
    pub(super) fn enum_member(&mut self, member: SymbolId) -> Typed {
        let companion = self[member].owner().unwrap_or_default();
        let this = self.this_of(companion).expr;
        let members: Vec<_> = self.table(companion).terms.values().flatten().copied().collect();
        let is_case =
            |it: &SymbolId| self.object_among(&[*it]).is_some_and(|it| self[it].case_of.is_some());
        let cases: Vec<_> = members.into_iter().filter(is_case).collect();
        let values =
            cases.into_iter().map(|case| self.invoke(case, companion, this.clone(), vec![]));
        let mut args = vec![Kind::List(values.collect()).into()];
        args.extend(self.method(member).vars().into_iter().map(Expr::var));
        let name = if let SymbolKind::Values(_) = self[member].kind {
            "values"
        } else {
            self[member].name.as_str()
        };
        Typed::new(self.support(name, args), Type::Unknown)
    }

    /// Whether `value` is an instance of `class`.
    pub(super) fn is_instance(&mut self, value: Expr, class: ClassId) -> Expr {
        match self.instance_pattern(class) {
            Some(pattern) => value.fits(pattern),
            None => self.dispatch(Dispatch::IsInstance(class), [value]),
        }
    }

    /// Fits the instances of `class`, if their shapes are known before linking.
    pub(super) fn instance_pattern(&mut self, class: ClassId) -> Option<Pattern> {
        if class == self.known.string {
            return Some(any_string());
        }
        self[class].is_final().then(|| self.instances(&[class]))
    }
}
