//! Expressions.

use forkwise_core::{Diagnostic, Name, Span, Spanned, recurse};

use super::Infer;
use crate::compile::declare::scoped_by;
use crate::compile::fixity::{self, Node, Tree};
use crate::compile::typed::{self, Arm, Binder, Binding, Expr, Group, Kind};
use crate::compile::types::{Constraint, NAMES, Type};
use crate::compile::{Result, count};
use crate::ir::TAGS;
use crate::syntax::ast::{self, Associativity, Chain, ExprKind, Item, Literal, Reference};

impl Infer<'_> {
    pub(super) fn check(&mut self, expr: &ast::Expr, expected: &Type) -> Result<Expr> {
        let typed = recurse(|| self.for_all(expected, |this, ty| this.form(expr, ty)))?;
        Ok(self.written(typed, expr.span()))
    }

    fn written(&mut self, expr: Expr, span: Span) -> Expr {
        match &*expr {
            _ if !self.is_users() => expr,
            Kind::Written(_) => expr,
            _ => {
                self.compiler.expressions.push(span);
                Kind::Written(expr).at(span)
            }
        }
    }

    pub(super) fn condition(&mut self, expr: &ast::Expr) -> Result<Expr> {
        self.check(expr, &Type::named(NAMES.boolean))
    }

    pub(super) fn infer(&mut self, expr: &ast::Expr) -> Result<(Expr, Type)> {
        let ty = self.fresh();
        Ok((self.check(expr, &ty)?, ty))
    }

    fn form(&mut self, expr: &ast::Expr, expected: &Type) -> Result<Expr> {
        let span = expr.span();
        match &**expr {
            ExprKind::Variable(name) | ExprKind::Constructor(name) => {
                let (expr, found) = self.name(name)?;
                self.expect(expected, &found, span)?;
                Ok(expr)
            }
            ExprKind::AtTypes(name, types) => {
                let (expr, found) = self.applied_to_types(name, types)?;
                self.expect(expected, &found, span)?;
                Ok(expr)
            }
            ExprKind::Literal(literal) => {
                self.literal(literal, expected, span)?;
                Ok(Kind::Literal(literal.clone(), expected.clone()).at(span))
            }
            ExprKind::Apply(function, args) => self.application(function, args, expected, span),
            ExprKind::Chain(chain) => {
                self.grouped(chain).and_then(|tree| self.tree(&tree, expected))
            }
            ExprKind::LeftSection(chain, operator) => {
                self.left_section(chain, operator, expected, span)
            }
            ExprKind::RightSection(operator, chain) => {
                self.right_section(operator, chain, expected, span)
            }
            ExprKind::Lambda(patterns, body) => {
                self.lambda(patterns.len(), "lambda", expected, span, |this, types, result| {
                    Ok(vec![this.arm(patterns, types, |this| this.check(body, result))?])
                })
            }
            ExprKind::LambdaCase(alternatives) => {
                self.lambda(1, "case", expected, span, |this, types, result| {
                    this.alternatives(alternatives, &types[0], result)
                })
            }
            ExprKind::Let(declarations, body) => self.scoped(|this| {
                let locals = this.declarations(declarations)?;
                Ok(locals.around(this.check(body, expected)?))
            }),
            ExprKind::If(condition, then, otherwise) => {
                let condition = self.condition(condition)?;
                Ok(Kind::If(
                    condition,
                    self.check(then, expected)?,
                    self.check(otherwise, expected)?,
                )
                .at(span))
            }
            ExprKind::MultiIf(bodies) => Ok(typed::exhaustive(
                self.guarded(bodies, expected)?,
                "guards in multi-way if",
                span,
            )),
            ExprKind::Case(subject, alternatives) => {
                let (subject, ty) = self.infer(subject)?;
                let arms = self.alternatives(alternatives, &ty, expected)?;
                Ok(typed::exhaustive(
                    Kind::Match(vec![subject], arms).at(span),
                    "patterns in case",
                    span,
                ))
            }
            ExprKind::Do(statements, last) => self.do_block(statements, last, expected, span),
            ExprKind::Tuple(parts) => self.tuple(parts.iter().map(Some).collect(), expected, span),
            ExprKind::TupleSection(parts) => {
                self.tuple(parts.iter().map(Option::as_ref).collect(), expected, span)
            }
            ExprKind::List(parts) => {
                let element = self.element(expected, span)?;
                let parts =
                    parts.iter().map(|it| self.check(it, &element)).collect::<Result<Vec<_>>>()?;
                Ok(parts.into_iter().rfold(self.nil(), |rest, first| self.cons(first, rest)))
            }
            ExprKind::Range { from, then, to } => {
                self.range(from, then.as_ref(), to.as_ref(), expected, span)
            }
            ExprKind::Comprehension(element, statements) => {
                self.comprehension(element, statements, expected, span)
            }
            ExprKind::Construct(constructor, fields) => {
                self.construct(constructor, fields, expected, span)
            }
            ExprKind::Update(record, fields) => self.update(record, fields, expected, span),
            ExprKind::Typed(inner, ty) => self.annotated(inner, ty, expected, span),
        }
    }

    pub(super) fn nil(&self) -> Expr {
        typed::value(self.compiler.syntax.values[&TAGS.nil], [])
    }

    pub(super) fn cons(&self, first: Expr, rest: Expr) -> Expr {
        typed::apply(typed::value(self.compiler.syntax.values[&TAGS.cons], []), [first, rest])
    }

    /// Requires that `literal` can have the type `expected`.
    pub(super) fn literal(&mut self, literal: &Literal, expected: &Type, span: Span) -> Result<()> {
        match literal {
            Literal::Integer(_) => self.want(Constraint::new(NAMES.num, expected.clone()), span),
            Literal::Fractional(_) => {
                if self.has_extension("NumDecimals") {
                    self.doubt = Some("the extension `NumDecimals`".into());
                }
                self.want(Constraint::new(NAMES.fractional, expected.clone()), span)
            }
            Literal::Char(_) => self.expect(expected, &Type::named(NAMES.char), span)?,
            Literal::String(_) if self.is_overloaded_string(expected) => {
                self.want(Constraint::new("IsString", expected.clone()), span)
            }
            Literal::String(_) => {
                self.expect(expected, &Type::list(Type::named(NAMES.char)), span)?
            }
        }
        Ok(())
    }

    /// Whether a string literal of the type `expected` may be other than a list.
    pub(super) fn is_overloaded_string(&self, expected: &Type) -> bool {
        self.has_extension("OverloadedStrings")
            && self.compiler.vars.head(expected).constructor() != Some(NAMES.list)
    }

    /// The types of `arity` arguments, with which a function of the type `ty` gives `expected`.
    fn arguments(
        &mut self,
        ty: &Type,
        arity: usize,
        expected: &Type,
        span: Span,
    ) -> Result<Vec<Type>> {
        let (parameters, result) = self.parameters(ty, arity).map_err(|takes| {
            let ([ty], given) = (self.compiler.vars.render([ty]), count(arity, "argument"));
            let takes =
                if takes == 0 { "is no function".to_owned() } else { format!("takes {takes}") };
            Diagnostic::at(
                span,
                format!("something of the type `{ty}` {takes}, but here it is given {given}"),
            )
        })?;
        let result = self.opened(&result);
        self.expect(expected, &result, span)?;
        Ok(parameters)
    }

    /// A name that is applied to arguments, which the unknown of a query may not be.
    fn callee(&mut self, name: &Reference) -> Result<(Expr, Type)> {
        let (expr, ty) = self.name(name)?;
        match &*expr {
            Kind::Use(Binder::Local(var), _) if self.unknowns.iter().any(|it| it.var == *var) => {
                Err(self.undefined(name))
            }
            _ => Ok((expr, ty)),
        }
    }

    fn application(
        &mut self,
        function: &ast::Expr,
        args: &[ast::Expr],
        expected: &Type,
        span: Span,
    ) -> Result<Expr> {
        let (function, ty) = match &**function {
            ExprKind::Variable(name) | ExprKind::Constructor(name) => self.callee(name)?,
            _ => self.infer(function)?,
        };
        let types = self.arguments(&ty, args.len(), expected, span)?;
        let args = args.iter().zip(&types).map(|(arg, ty)| self.check(arg, ty));
        Ok(Kind::Apply(function, args.collect::<Result<_>>()?).at(span))
    }

    pub(super) fn grouped<'a, T>(&mut self, chain: &'a Chain<Spanned<T>>) -> Result<Tree<'a, T>> {
        chain.iter().for_each(|item| {
            if let Item::Operator(operator) = item {
                self.doubt_fixity(operator);
            }
        });
        fixity::group(chain, &|operator| self.fixity(operator))
    }

    fn tree(&mut self, tree: &Tree<ExprKind>, expected: &Type) -> Result<Expr> {
        self.for_all(expected, |this, ty| this.operation(tree, ty))
    }

    fn operation(&mut self, tree: &Tree<ExprKind>, expected: &Type) -> Result<Expr> {
        let span = tree.span();
        let (function, args) = match &**tree {
            Node::Operand(operand) => return self.check(operand, expected),
            Node::Negate(operand) => {
                let negate = self.wired(
                    "negate",
                    &Type::function(expected.clone(), expected.clone()),
                    span,
                )?;
                (negate, vec![recurse(|| self.tree(operand, expected))?])
            }
            Node::Binary(operator, left, right) => {
                let (function, ty) = self.callee(operator)?;
                let types = self.arguments(&ty, 2, expected, span)?;
                let args = [left, right]
                    .into_iter()
                    .zip(&types)
                    .map(|(it, ty)| recurse(|| self.tree(it, ty)));
                (function, args.collect::<Result<_>>()?)
            }
        };
        Ok(self.written(Kind::Apply(function, args).at(span), span))
    }

    fn left_section(
        &mut self,
        chain: &Chain<ast::Expr>,
        operator: &Reference,
        expected: &Type,
        span: Span,
    ) -> Result<Expr> {
        let operand = self.grouped(chain)?;
        self.doubt_fixity(operator);
        fixity::check_section(operator, Associativity::Left, &operand, &|it| self.fixity(it))?;
        let (function, ty) = self.callee(operator)?;
        let types = self.arguments(&ty, 1, expected, span)?;
        Ok(Kind::Apply(function, vec![self.tree(&operand, &types[0])?]).at(span))
    }

    fn right_section(
        &mut self,
        operator: &Reference,
        chain: &Chain<ast::Expr>,
        expected: &Type,
        span: Span,
    ) -> Result<Expr> {
        let operand = self.grouped(chain)?;
        self.doubt_fixity(operator);
        fixity::check_section(operator, Associativity::Right, &operand, &|it| self.fixity(it))?;
        let ((function, ty), result) = (self.callee(operator)?, self.fresh());
        let types = self.arguments(&ty, 2, &result, span)?;
        self.expect(expected, &Type::function(types[0].clone(), result), span)?;
        let (left, right) = (self.compiler.fresh_var(), self.compiler.fresh_var());
        let call = Kind::Apply(function, vec![typed::local(left), typed::local(right)]).at(span);
        let section = Kind::Lambda(Some(Name::new("section")), vec![left], call).at(span);
        Ok(typed::bind(right, false, self.tree(&operand, &types[1])?, section))
    }

    fn lambda(
        &mut self,
        arity: usize,
        what: &str,
        expected: &Type,
        span: Span,
        arms: impl FnOnce(&mut Self, &[Type], &Type) -> Result<Vec<Arm>>,
    ) -> Result<Expr> {
        let (types, result) = self.parameters(expected, arity).map_err(|_| {
            let ([ty], has) = (self.compiler.vars.render([expected]), count(arity, "parameter"));
            Diagnostic::at(
                span,
                format!("expected the type `{ty}`, but this is a function of {has}"),
            )
        })?;
        let arms = arms(self, &types, &result)?;
        let (params, body) = self.matching(arity, arms, &format!("patterns in {what}"), span);
        Ok(Kind::Lambda(Some(Name::new("lambda")), params, body).at(span))
    }

    fn alternatives(
        &mut self,
        alternatives: &[ast::Alternative],
        subject: &Type,
        expected: &Type,
    ) -> Result<Vec<Arm>> {
        let (one, types) = (std::slice::from_ref, std::slice::from_ref(subject));
        alternatives
            .iter()
            .map(|it| self.arm(one(&it.pattern), types, |this| this.rhs(&it.rhs, expected)))
            .collect()
    }

    /// A tuple, or the function of the parts that it lacks.
    fn tuple(
        &mut self,
        parts: Vec<Option<&ast::Expr>>,
        expected: &Type,
        span: Span,
    ) -> Result<Expr> {
        let types: Vec<_> = parts.iter().map(|_| self.fresh()).collect();
        let missing = parts.iter().zip(&types).filter(|it| it.0.is_none()).map(|it| it.1.clone());
        self.expect(expected, &Type::curried(missing, Type::tuple(types.clone())), span)?;
        let constructor = typed::value(self.compiler.tuple(parts.len()), []);
        let mut values = Vec::new();
        for (part, ty) in parts.iter().zip(&types) {
            values.push(part.map(|it| self.check(it, ty)).transpose()?);
        }
        if values.iter().all(Option::is_some) {
            return Ok(Kind::Apply(constructor, values.into_iter().flatten().collect()).at(span));
        }
        let vars: Vec<_> = parts.iter().map(|_| self.compiler.fresh_var()).collect();
        let params: Vec<_> =
            vars.iter().zip(&parts).filter(|it| it.1.is_none()).map(|it| *it.0).collect();
        let function = typed::lambda(
            params,
            typed::apply(constructor, vars.iter().copied().map(typed::local)),
        );
        let given = vars.into_iter().zip(values).filter_map(|(var, value)| Some((var, value?)));
        Ok(given.fold(function, |body, (var, value)| typed::bind(var, false, value, body)))
    }

    fn range(
        &mut self,
        from: &ast::Expr,
        then: Option<&ast::Expr>,
        to: Option<&ast::Expr>,
        expected: &Type,
        span: Span,
    ) -> Result<Expr> {
        let element = self.element(expected, span)?;
        let args = [from].into_iter().chain(then).chain(to).map(|it| self.check(it, &element));
        let args = args.collect::<Result<Vec<_>>>()?;
        let name = ["enumFrom", then.map_or("", |_| "Then"), to.map_or("", |_| "To")].concat();
        let ty = Type::curried(args.iter().map(|_| element.clone()), expected.clone());
        Ok(Kind::Apply(self.wired(&name, &ty, span)?, args).at(span))
    }

    /// `inner :: ty` is `let it :: ty; it = inner in it`.
    fn annotated(
        &mut self,
        inner: &ast::Expr,
        ty: &ast::Type,
        expected: &Type,
        span: Span,
    ) -> Result<Expr> {
        let scheme = self.compiler.signature(ty, self.type_scope())?;
        if scheme.vars.is_empty() {
            self.expect(expected, &scheme.ty, span)?;
            return self.check(inner, &scheme.ty);
        }
        let value =
            self.assuming(&scheme, &scoped_by(ty, &scheme), |this, ty| this.check(inner, ty))?;
        let var = self.compiler.fresh_var();
        let (body, found) = self.instantiate(Binder::Local(var), &scheme, span);
        self.expect(expected, &found, span)?;
        let bindings = vec![Binding { var, overloaded: scheme.overloaded.clone(), value }];
        Ok(Kind::Let(Group { recursive: false, bindings }, body).at(span))
    }
}
