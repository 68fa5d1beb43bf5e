//! The names that a piece of syntax uses or binds.

use forkwise_core::{Name, recurse};
use indexmap::IndexSet;

use crate::syntax::ast::{
    Args, Case, Def, DefKind, Enumerator, Expr, ExprKind, Ident, Initial, Params, Parent, Pattern,
    PatternKind, Stat, Template, TypeKind,
};

/// The variables that `pattern` binds.
pub(super) fn variables(pattern: &Pattern) -> Vec<Ident> {
    let (mut names, mut work) = (Vec::new(), vec![pattern]);
    while let Some(pattern) = work.pop() {
        match &pattern.kind {
            PatternKind::Variable(name) => names.push(Ident { name: *name, span: pattern.span }),
            PatternKind::Bind(name, _) | PatternKind::Rest(Some(name)) => names.push(*name),
            _ => {}
        }
        work.extend(parts(pattern).iter().rev());
    }
    names
}

fn parts(pattern: &Pattern) -> &[Pattern] {
    match &pattern.kind {
        PatternKind::Typed(inner, _) | PatternKind::Bind(_, inner) => std::slice::from_ref(inner),
        PatternKind::Extract(_, all) | PatternKind::Tuple(all) | PatternKind::Alternatives(all) => {
            all
        }
        PatternKind::Interpolated(text) => &text.holes,
        _ => &[],
    }
}

/// The unqualified names of the terms and instantiated classes in a class, whatever binds them.
#[derive(Default)]
pub(super) struct Mentions {
    pub(super) names: IndexSet<Name>,
    /// Each `C` of `C.this`.
    pub(super) outers: Vec<Name>,
}

impl Mentions {
    pub(super) fn of(template: &Template) -> Mentions {
        let mut mentions = Mentions::default();
        mentions.template(template);
        mentions
    }

    fn template(&mut self, template: &Template) {
        template.parents.iter().for_each(|parent| self.parent(parent));
        self.stats(&template.body);
    }

    fn parent(&mut self, parent: &Parent) {
        if let TypeKind::Named(path, _) = &parent.ty.kind {
            self.names.insert(path[0].name);
        }
        parent.args.iter().for_each(|args| self.args(args));
    }

    fn args(&mut self, args: &Args) {
        self.exprs(args.args.iter().map(|arg| &arg.value));
    }

    fn stats(&mut self, stats: &[Stat]) {
        for stat in stats {
            match stat {
                Stat::Def(def) => recurse(|| self.def(def)),
                Stat::Import(it) | Stat::Export(it) => {
                    self.names.extend(it.path.first().map(|it| it.name))
                }
                Stat::Expr(expr) => self.expr(expr),
            }
        }
    }

    fn defaults(&mut self, lists: &[Params]) {
        self.exprs(lists.iter().flat_map(|list| &list.params).flat_map(|param| &param.default));
    }

    fn def(&mut self, def: &Def) {
        match &def.kind {
            DefKind::Val(val) => {
                val.patterns.iter().for_each(|pattern| self.pattern(pattern));
                if let Initial::Expr(value) = &val.value {
                    self.expr(value);
                }
            }
            DefKind::Function(function) => {
                self.defaults(&function.params);
                self.exprs(&function.body);
            }
            DefKind::Class(class) => {
                self.defaults(&class.params);
                self.template(&class.template);
            }
            DefKind::Extension(extension) => extension.methods.iter().for_each(|it| self.def(it)),
            DefKind::Type(_) | DefKind::Package(..) => {}
        }
    }

    fn pattern(&mut self, pattern: &Pattern) {
        if let PatternKind::Stable(expr) | PatternKind::Extract(expr, _) = &pattern.kind {
            self.expr(expr);
        }
        recurse(|| parts(pattern).iter().for_each(|part| self.pattern(part)));
    }

    fn cases(&mut self, cases: &[Case]) {
        for case in cases {
            self.pattern(&case.pattern);
            self.exprs(case.guard.iter().chain([&case.body]));
        }
    }

    fn exprs<'e>(&mut self, exprs: impl IntoIterator<Item = &'e Expr>) {
        exprs.into_iter().for_each(|expr| self.expr(expr));
    }

    fn expr(&mut self, expr: &Expr) {
        recurse(|| match &expr.kind {
            ExprKind::Literal(_) | ExprKind::Super(..) | ExprKind::Unsupported(_) => {}
            ExprKind::Name(name) => self.names.extend([*name]),
            ExprKind::This(class) => self.outers.extend(class.map(|it| it.name)),
            ExprKind::Interpolated(text) => self.exprs(&text.holes),
            ExprKind::Select(one, _) | ExprKind::TypeApply(one, _) | ExprKind::Prefix(_, one) => {
                self.expr(one)
            }
            ExprKind::Ascribe(one, _) | ExprKind::MethodValue(one) => self.expr(one),
            ExprKind::Lambda(_, one) | ExprKind::Throw(one) => self.expr(one),
            ExprKind::Apply(function, args) => {
                self.expr(function);
                self.args(args);
            }
            ExprKind::Infix(infix) => self.exprs([&infix.left, &infix.right]),
            ExprKind::Assign(a, b) | ExprKind::While(a, b) | ExprKind::DoWhile(a, b) => {
                self.exprs([&**a, b])
            }
            ExprKind::Tuple(parts) => self.exprs(parts),
            ExprKind::Cases(cases) => self.cases(cases),
            ExprKind::Block(stats) => self.stats(stats),
            ExprKind::If(a, b, c) => self.exprs([&**a, b].into_iter().chain(c.as_deref())),
            ExprKind::For(enumerators, body) | ExprKind::ForYield(enumerators, body) => {
                for enumerator in enumerators {
                    match enumerator {
                        Enumerator::Generator(pattern, value)
                        | Enumerator::Value(pattern, value) => {
                            self.pattern(pattern);
                            self.expr(value);
                        }
                        Enumerator::Guard(guard) => self.expr(guard),
                    }
                }
                self.expr(body);
            }
            ExprKind::Match(subject, cases) => {
                self.expr(subject);
                self.cases(cases);
            }
            ExprKind::Try(a, b, c) => {
                self.exprs([&**a].into_iter().chain(b.as_deref()).chain(c.as_deref()))
            }
            ExprKind::Return(result) => self.exprs(result.as_deref()),
            ExprKind::New(parent) => self.parent(parent),
            ExprKind::Anonymous(template) => self.template(template),
        });
    }
}
