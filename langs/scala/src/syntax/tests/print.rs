//! Prints trees as compact S-expressions.

use crate::syntax::ast::*;

pub(super) trait Print {
    fn print(&self) -> String;
}

/// `(head a b ...)`, leaving out what prints as nothing.
macro_rules! node {
    ($($part:expr),*) => {{
        let parts = [$($part.print()),*];
        format!("({})", parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" "))
    }};
}

macro_rules! print_as {
    ($($ty:ty, |$it:ident| $body:expr;)*) => {$(
        impl Print for $ty {
            fn print(&self) -> String {
                let $it = self;
                $body
            }
        }
    )*};
}

impl<T: Print> Print for Vec<T> {
    fn print(&self) -> String {
        self.iter().map(Print::print).collect::<Vec<_>>().join(" ")
    }
}

impl<T: Print> Print for Option<T> {
    fn print(&self) -> String {
        self.as_ref().map(Print::print).unwrap_or_default()
    }
}

impl<T: Print> Print for Box<T> {
    fn print(&self) -> String {
        T::print(self)
    }
}

impl<T: Print> Print for Interpolated<T> {
    fn print(&self) -> String {
        let parts: Vec<_> = self.parts.iter().map(|part| Literal::String(part.clone())).collect();
        node!(self.interpolator, parts, self.holes)
    }
}

/// `item` between `before` and `after`, unless it prints as nothing.
fn around(before: &str, item: &impl Print, after: &str) -> String {
    let text = item.print();
    if text.is_empty() { text } else { format!("{before}{text}{after}") }
}

fn when(condition: bool, text: &str) -> &str {
    if condition { text } else { "" }
}

fn path(names: &[Ident]) -> String {
    names.iter().map(Print::print).collect::<Vec<_>>().join(".")
}

print_as! {
    str, |text| text.to_owned();
    Ident, |ident| ident.name.to_string();
    Binding, |binding| format!("{binding:?}").to_lowercase();
    Literal, |literal| match literal {
        Literal::Unit => "()".to_owned(),
        Literal::Int(n) => n.to_string(),
        Literal::String(text) => format!("{:?}", String::from_utf16_lossy(text)),
        other => format!("{other:?}"),
    };
    Stat, |stat| match stat {
        Stat::Def(def) => def.print(),
        Stat::Import(clause) => node!("import", path(&clause.path), clause.selectors),
        Stat::Export(clause) => node!("export", path(&clause.path), clause.selectors),
        Stat::Expr(expr) => expr.print(),
    };
    Selector, |selector| match selector {
        Selector::Name(name) => name.print(),
        Selector::Rename(from, to) => node!("as", from, to),
        Selector::Hide(name) => node!("hide", name),
        Selector::Wildcard => "*".to_owned(),
        Selector::Given => "given".to_owned(),
    };
    Expr, |expr| match &expr.kind {
        ExprKind::Literal(literal) => literal.print(),
        ExprKind::Interpolated(string) => string.print(),
        ExprKind::Name(name) => name.to_string(),
        ExprKind::This(class) => around("", class, ".") + "this",
        ExprKind::Super(_, parent) => format!("super[{}]", parent.as_deref().unwrap_or_default()),
        ExprKind::Select(from, name) => format!("{}.{}", from.print(), name.name),
        ExprKind::Apply(function, args) => function.print() + &args.print(),
        ExprKind::TypeApply(function, args) => function.print() + &around("[", args, "]"),
        ExprKind::Infix(it) => node!(it.op, it.left, when(it.spread, "..."), it.right),
        ExprKind::Prefix(op, operand) => node!(op, operand),
        ExprKind::Assign(target, value) => node!("=", target, value),
        ExprKind::Tuple(items) => node!("tuple", items),
        ExprKind::Ascribe(value, ty) => node!(":", value, ty),
        ExprKind::MethodValue(method) => node!("method", method),
        ExprKind::Lambda(params, body) => node!(params, "=>", body),
        ExprKind::Cases(cases) => node!("cases", cases),
        ExprKind::Block(stats) => around("{", stats, "}"),
        ExprKind::If(condition, yes, no) => node!("if", condition, yes, no),
        ExprKind::While(condition, body) => node!("while", condition, body),
        ExprKind::DoWhile(body, condition) => node!("do", body, condition),
        ExprKind::For(steps, body) => node!("for", steps, body),
        ExprKind::ForYield(steps, body) => node!("for", steps, "yield", body),
        ExprKind::Match(value, cases) => node!("match", value, cases),
        ExprKind::Try(body, handler, last) => node!("try", body, handler, around("finally ", last, "")),
        ExprKind::Throw(value) => node!("throw", value),
        ExprKind::Return(value) => node!("return", value),
        ExprKind::New(parent) => node!("new", parent),
        ExprKind::Anonymous(template) => node!("anonymous", template),
        ExprKind::Unsupported(what) => format!("<{what}>"),
    };
    Args, |it| format!("({}{})", when(it.using, "using "), it.args.print());
    Arg, |arg| around("", &arg.name, "=") + &arg.value.print() + when(arg.splat, "*");
    LambdaParam, |it| when(it.implicit, "?").to_owned() + &it.name.name + &around(":", &it.ty, "");
    Case, |case| format!("[{}{} {}]", case.pattern.print(), around(" if ", &case.guard, ""), case.body.print());
    Enumerator, |step| match step {
        Enumerator::Generator(pattern, value) => node!("<-", pattern, value),
        Enumerator::Value(pattern, value) => node!("=", pattern, value),
        Enumerator::Guard(condition) => node!("guard", condition),
    };
    Pattern, |pattern| match &pattern.kind {
        PatternKind::Wildcard => "_".to_owned(),
        PatternKind::Variable(name) => name.to_string(),
        PatternKind::Literal(literal) => literal.print(),
        PatternKind::Stable(value) => around("`", value, "`"),
        PatternKind::Extract(extractor, items) => node!(extractor, items),
        PatternKind::Tuple(items) => node!("tuple", items),
        PatternKind::Typed(inner, ty) => node!(":", inner, ty),
        PatternKind::Bind(name, inner) => node!("@", name, inner),
        PatternKind::Alternatives(items) => node!("|", items),
        PatternKind::Rest(name) => name.print() + "*",
        PatternKind::Interpolated(string) => string.print(),
        PatternKind::Unsupported(what) => format!("<{what}>"),
    };
    Type, |ty| match &ty.kind {
        TypeKind::Named(names, args) => path(names) + &around("[", args, "]"),
        TypeKind::Function(params, result) => node!(params, "->", result),
        TypeKind::Tuple(items) => node!("tuple", items),
        TypeKind::And(a, b) => node!("&", a, b),
        TypeKind::Or(a, b) => node!("|", a, b),
        TypeKind::ByName(inner) => around("=>", inner, ""),
        TypeKind::Repeated(inner) => around("", inner, "*"),
        TypeKind::Singleton(names) => path(names) + ".type",
        TypeKind::Literal(literal) => literal.print(),
        TypeKind::Wildcard(upper) => "?".to_owned() + &around("<:", upper, ""),
        TypeKind::Lambda(params, body) => node!("=>>", params, body),
        TypeKind::Unsupported(what) => format!("<{what}>"),
    };
    Modifiers, |it| [
        when(it.private, "private "), when(it.protected, "protected "), when(it.sealed, "sealed "),
        when(it.is_abstract, "abstract "), when(it.is_final, "final "),
        when(it.is_override, "override "), when(it.implicit, "implicit "), when(it.lazy, "lazy "),
        when(it.case, "case "),
    ].concat().trim_end().to_owned();
    Def, |def| match &def.kind {
        DefKind::Val(it) => node!(def.modifiers, it.binding, it.patterns, around(":", &it.ty, ""), it.value),
        DefKind::Function(it) => node!(
            def.modifiers, "def", it.name, it.type_params, it.params, around(":", &it.result, ""), it.body
        ),
        DefKind::Class(it) => node!(
            def.modifiers, format!("{:?}", it.kind).to_lowercase(), it.name, it.type_params,
            it.constructor, it.params, it.template
        ),
        DefKind::Type(it) => node!("type", it.name, it.type_params, around("<:", &it.upper, ""), it.alias),
        DefKind::Extension(it) => node!("extension", it.type_params, it.params, it.methods),
        DefKind::Package(names, stats) => node!("package", path(names), stats),
    };
    Initial, |initial| match initial {
        Initial::Abstract => String::new(),
        Initial::Zero => "zero".to_owned(),
        Initial::Expr(value) => value.print(),
    };
    Params, |it| node!(when(it.implicit, "using"), it.params);
    Param, |it| around("", &it.modifiers, " ") + &around("", &it.binding, " ") + &it.name.name
        + &around(":", &it.ty, "") + &around("=", &it.default, "");
    TypeParam, |it| [
        "[", when(it.variance == Variance::Covariant, "+"),
        when(it.variance == Variance::Contravariant, "-"), &it.name.name,
        &around(">:", &it.lower, ""), &around("<:", &it.upper, ""),
        &around("<%", &it.view_bounds, ""), &around(":", &it.context_bounds, ""), "]",
    ].concat();
    Parent, |parent| parent.ty.print() + &parent.args.print();
    Template, |it| [
        around(" <", &it.parents, ">"), around(" self=", &it.self_name, ""),
        around(" self:", &it.self_type, ""), around(" ", &it.body, ""),
    ].concat().trim_start().to_owned();
}
