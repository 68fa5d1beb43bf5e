//! Makes each value of a Scala 2 `Enumeration` an object, of a class that no other enumeration has.
//! So an unknown can range over them, and a match is a switch.
//!
//! ```scala
//! object Suit extends Enumeration { val Hearts = Value }
//!
//! object Suit extends Enumerated[Suit.Value]("Suit") {
//!   sealed abstract class Value(id$: Int, name$: String) extends EnumerationValue[Value](id$, name$)
//!   object Hearts extends Value(0, "Hearts")
//!   def declaredValues = List(Hearts)
//! }
//! ```
//!
//! One whose values are made in any other way is left alone, and is unsupported.

use forkwise_core::{Name, Span};

use super::ast::{
    Arg, Args, Binding, Class, ClassKind, Def, DefKind, Expr, ExprKind, Function, Ident, Initial,
    Literal, Modifiers, Param, Params, Parent, PatternKind, Stat, Template, Text, Type, TypeKind,
    Val,
};

struct Value {
    name: Ident,
    id: i32,
    text: Text,
}

/// Rewrites `template`, that of the object `name`, if it is a plain enumeration.
pub(super) fn expand(name: Ident, template: &mut Template) {
    let Some(mut values) = values(template) else { return };
    let at = Writer(name.span);
    template.body.retain(|stat| call_of_value(stat).is_none());
    let own =
        Type { kind: TypeKind::Named(vec![name, at.ident("Value")], vec![]), span: name.span };
    let title = at.expr(ExprKind::Literal(Literal::String(name.name.encode_utf16().collect())));
    template.parents[0] = parent(at.ty("_root_.scala.runtime.Enumerated", vec![own]), [title]);
    template.body.push(at.value_class());
    values.sort_by_key(|value| value.id);
    template.body.push(at.listing(&values));
    for Value { name, id, text } in values {
        let at = Writer(name.span);
        let args =
            [Literal::Int(id), Literal::String(text)].map(|it| at.expr(ExprKind::Literal(it)));
        let parent = parent(at.ty("Value", vec![]), args);
        template.body.push(at.class(ClassKind::Object, name, vec![], parent));
    }
}

fn values(template: &Template) -> Option<Vec<Value>> {
    let Parent { ty: Type { kind: TypeKind::Named(path, _), .. }, args } =
        template.parents.first()?
    else {
        return None;
    };
    let path: Vec<_> = path.iter().map(|it| it.name.as_str()).collect();
    let mut next = match (&path[..], &literals(args)?[..]) {
        (["Enumeration"] | ["scala", "Enumeration"], []) => 0,
        (["Enumeration"] | ["scala", "Enumeration"], [Literal::Int(first)]) => *first,
        _ => return None,
    };
    let mut values = Vec::<Value>::new();
    for (val, args) in template.body.iter().filter_map(call_of_value) {
        for pattern in &val.patterns {
            let PatternKind::Variable(name) = pattern.kind else { return None };
            let (id, text) = match &literals(args)?[..] {
                [] => (next, None),
                [Literal::Int(id)] => (*id, None),
                [Literal::String(text)] => (next, Some(text.clone())),
                [Literal::Int(id), Literal::String(text)] => (*id, Some(text.clone())),
                _ => return None,
            };
            if val.binding == Binding::Var || values.iter().any(|it| it.id == id) {
                return None;
            }
            let text = text.unwrap_or_else(|| name.encode_utf16().collect());
            values.push(Value { name: Ident { name, span: pattern.span }, id, text });
            next = id.wrapping_add(1);
        }
    }
    // A statement, or a class that extends `Val`, may add values of its own.
    let is_plain = |stat: &Stat| match stat {
        Stat::Def(def) if matches!(def.kind, DefKind::Class(_)) => def.modifiers.implicit,
        Stat::Expr(_) => false,
        _ => true,
    };
    (!values.is_empty() && template.body.iter().all(is_plain)).then_some(values)
}

/// The definition and the arguments, if `stat` is `val ... = Value(...)`.
fn call_of_value(stat: &Stat) -> Option<(&Val, &[Args])> {
    let Stat::Def(def) = stat else { return None };
    let DefKind::Val(val @ Val { value: Initial::Expr(value), .. }) = &def.kind else {
        return None;
    };
    let (head, args) = match &value.kind {
        ExprKind::Apply(head, args) => (&**head, std::slice::from_ref(args)),
        _ => (value, &[][..]),
    };
    matches!(head.kind, ExprKind::Name(name) if &*name == "Value").then_some((val, args))
}

fn literals(lists: &[Args]) -> Option<Vec<Literal>> {
    let literal = |arg: &Arg| match &arg.value.kind {
        ExprKind::Literal(literal) if arg.name.is_none() => Some(literal.clone()),
        _ => None,
    };
    lists.iter().flat_map(|list| &list.args).map(literal).collect()
}

fn arguments(values: impl IntoIterator<Item = Expr>) -> Args {
    let args = values.into_iter().map(|value| Arg { name: None, value, splat: false });
    Args { args: args.collect(), using: false }
}

fn parent(ty: Type, args: impl IntoIterator<Item = Expr>) -> Parent {
    Parent { ty, args: vec![arguments(args)] }
}

/// Writes syntax that stands at one place.
struct Writer(Span);

impl Writer {
    fn ident(&self, name: &str) -> Ident {
        Ident { name: Name::new(name), span: self.0 }
    }

    fn expr(&self, kind: ExprKind) -> Expr {
        Expr { kind, span: self.0 }
    }

    fn ty(&self, path: &str, args: Vec<Type>) -> Type {
        let path = path.split('.').map(|name| self.ident(name)).collect();
        Type { kind: TypeKind::Named(path, args), span: self.0 }
    }

    fn def(&self, kind: DefKind, modifiers: Modifiers) -> Stat {
        Stat::Def(Box::new(Def { kind, modifiers, span: self.0 }))
    }

    fn class(&self, kind: ClassKind, name: Ident, params: Vec<Params>, parent: Parent) -> Stat {
        let template = Template { parents: vec![parent], ..Template::default() };
        let (type_params, constructor) = Default::default();
        let is_base = kind == ClassKind::Class;
        self.def(
            DefKind::Class(Class { kind, name, type_params, constructor, params, template }),
            Modifiers { sealed: is_base, is_abstract: is_base, ..Modifiers::default() },
        )
    }

    fn value_class(&self) -> Stat {
        let fields = [("id$", "_root_.scala.Int"), ("name$", "_root_.java.lang.String")];
        let params = fields.map(|(name, ty)| Param {
            name: self.ident(name),
            ty: self.ty(ty, vec![]),
            default: None,
            binding: None,
            modifiers: Modifiers::default(),
        });
        let base = self.ty("_root_.scala.runtime.EnumerationValue", vec![self.ty("Value", vec![])]);
        let args = fields.map(|(name, _)| self.expr(ExprKind::Name(name.into())));
        let params = vec![Params { params: params.into(), implicit: false }];
        self.class(ClassKind::Class, self.ident("Value"), params, parent(base, args))
    }

    fn listing(&self, values: &[Value]) -> Stat {
        let list =
            ["scala", "List"].into_iter().fold(ExprKind::Name("_root_".into()), |path, name| {
                ExprKind::Select(Box::new(self.expr(path)), self.ident(name))
            });
        let values = values.iter().map(|value| self.expr(ExprKind::Name(value.name.name)));
        let body = self.expr(ExprKind::Apply(Box::new(self.expr(list)), arguments(values)));
        let (name, (type_params, params, result)) =
            (self.ident("declaredValues"), Default::default());
        self.def(
            DefKind::Function(Function { name, type_params, params, result, body: Some(body) }),
            Modifiers { protected: true, ..Modifiers::default() },
        )
    }
}
