//! `given` and `extension`.

use forkwise_core::Diagnostic;

use super::statements::Place;
use super::{Kind, Parser, Result};
use crate::syntax::ast::{
    Binding, Class, ClassKind, DefKind, ExprKind, Extension, Function, Initial, Modifiers, Params,
    Pattern, PatternKind, Stat, Template, TypeKind, TypeParam, Val,
};

impl Parser<'_> {
    /// A `given`, as the implicit value, object or function that it stands for.
    pub(super) fn given(&mut self, modifiers: &mut Modifiers) -> Result<DefKind> {
        let start = self.at;
        self.require_scala_3()?;
        self.bump();
        modifiers.implicit = true;
        let (mut name, mut type_params, mut params) = (None, Vec::new(), Vec::new());
        if self.at_given_signature() {
            name = self.peek().is_name().then(|| self.take_word());
            (type_params, params) = (self.type_params()?, self.param_lists()?);
            self.expect(Kind::Colon)?;
        }
        while self.given_premise(&mut type_params, &mut params)? {}
        let is_function = !(type_params.is_empty() && params.is_empty());
        let mut first = self.parent()?;
        if self.peek() == Kind::Operator {
            self.at =
                self.tokens.partition_point(|t| t.bytes().start < first.ty.span.bytes().start);
            first.ty = self.ty()?;
        }
        let name = name.unwrap_or_else(|| match &first.ty.kind {
            TypeKind::Named(path, _) => {
                self.fresh(&format!("given_{}", path[path.len() - 1].name), first.ty.span)
            }
            _ => self.fresh("given_", first.ty.span),
        });
        let has_template = matches!(self.peek(), Kind::With | Kind::Colon | Kind::OpenBrace);
        let (result, body) = if has_template || !first.args.is_empty() {
            let mut template = Template { parents: vec![first], ..Template::default() };
            self.given_template(&mut template)?;
            if !is_function {
                let (kind, constructor) = (ClassKind::Object, Modifiers::default());
                let class = Class { kind, name, type_params, constructor, params, template };
                return Ok(DefKind::Class(class));
            }
            (None, Some(self.expr_from(start, ExprKind::Anonymous(Box::new(template)))))
        } else {
            (Some(first.ty), self.introduced(Kind::Equals, Self::body)?)
        };
        if is_function || body.is_none() {
            return Ok(DefKind::Function(Function { name, type_params, params, result, body }));
        }
        modifiers.lazy = true;
        let patterns = vec![Pattern { kind: PatternKind::Variable(name.name), span: name.span }];
        let value = body.map_or(Initial::Abstract, Initial::Expr);
        Ok(DefKind::Val(Val { binding: Binding::Val, patterns, ty: result, value }))
    }

    /// Whether `name[A](using B):` or some of it is next. A colon that ends its line opens a body,
    /// unless it follows a `using` clause.
    fn at_given_signature(&self) -> bool {
        let mut index = self.at + usize::from(self.peek().is_name());
        let mut has_using = false;
        while matches!(self.token(index).kind, Kind::OpenBracket | Kind::OpenParen) {
            has_using |= self.is(index + 1, "using");
            index = self.after(index);
        }
        self.token(index).kind == Kind::Colon && (has_using || !self.token(index + 1).starts_line())
    }

    /// Takes one `[A] =>`, `(x: B) =>` or `B =>`, and says whether there was one.
    fn given_premise(
        &mut self,
        type_params: &mut Vec<TypeParam>,
        params: &mut Vec<Params>,
    ) -> Result<bool> {
        let is_applied = self.peek().is_name() && self.ahead(1) == Kind::OpenBracket;
        if self.token(self.after(self.at + usize::from(is_applied))).kind != Kind::Arrow {
            return Ok(false);
        }
        if self.peek() == Kind::OpenBracket {
            type_params.append(&mut self.type_params()?);
        } else {
            let list = if self.peek() == Kind::OpenParen {
                self.enclosed(Kind::OpenParen, |p| p.commas(Self::context_param))?
            } else {
                let ty = self.annotated_type()?;
                vec![self.unnamed_param(ty)]
            };
            params.push(Params { params: list, implicit: true });
        }
        self.expect(Kind::Arrow).map(|()| true)
    }

    /// The further parents and the body of a `given`.
    fn given_template(&mut self, template: &mut Template) -> Result<()> {
        while self.eat(Kind::With) && self.next().kind != Kind::OpenBrace {
            if self.next().starts_line() {
                return self.indented_members(|p| p.template_statements(template, Place::Members));
            }
            template.parents.push(self.parent()?);
        }
        self.template_body(template, Place::Members).map(drop)
    }

    pub(super) fn extension(&mut self) -> Result<DefKind> {
        let start = self.at;
        self.require_scala_3()?;
        self.bump();
        let (type_params, params) = (self.type_params()?, self.param_lists()?);
        let mut explicit =
            params.iter().filter(|list| !list.implicit).map(|list| list.params.len());
        if (explicit.next(), explicit.next()) != (Some(1), None) {
            return Err(self.error(start, "an extension takes exactly one parameter"));
        }
        let members = |p: &mut Self| p.statements(Place::Members);
        let stats = match self.members(members)? {
            Some(stats) => stats,
            None if self.at_indented_block() => self.indented(members)?,
            None => {
                let mut stats = Vec::new();
                self.join_line();
                self.definition(Place::Members, &mut stats)?;
                stats
            }
        };
        let method = |stat| {
            let span = match stat {
                Stat::Def(def) if matches!(def.kind, DefKind::Function(_)) => return Ok(*def),
                Stat::Def(def) => def.span,
                Stat::Import(clause) | Stat::Export(clause) => clause.span,
                Stat::Expr(expr) => expr.span,
            };
            Err(Diagnostic::at(span, "an extension can hold only methods"))
        };
        let methods = stats.into_iter().map(method).collect::<Result<_>>()?;
        Ok(DefKind::Extension(Extension { type_params, params, methods }))
    }
}
