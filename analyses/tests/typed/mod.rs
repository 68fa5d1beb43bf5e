//! A typed language for tests, with one form for each effect. Programs are S-expressions:
//!
//! ```text
//! (def name ((parameter Sort) …) body)
//! ```
//!
//! The unknowns of a query come first, as in `((x Bool) (y Nat)) (= x y)`.

mod syntax;

use forkwise_core::{
    Constructor, Derived, Diagnostic, Effects, Env, Eval, Function, IntOp, Label, Language, Mark,
    Name, Primitive, Program, Query, Relation, Shape, Signature, Sort, Source, Term, Unknown,
    Width,
};

use self::syntax::{Expr, pattern};

pub(crate) fn program(text: &str) -> Result<Program, Diagnostic> {
    Program::parse::<Typed>(&[Source::new("test.typed", text)])
}

/// A constructor's name, and the sorts of its fields.
type Variant = (&'static str, &'static [&'static str]);

/// The data sorts. `Warm`, `Cool` and `NonEmpty` are subsorts; `Void` and `Loop` have no values.
/// Besides these, `A->B` is a function, and `Built` is a list that the calls `empty` and `push` make.
pub(crate) const SORTS: &[(&str, &[Variant])] = &[
    ("Color", &[("Red", &[]), ("Green", &[]), ("Blue", &[])]),
    ("Warm", &[("Red", &[]), ("Green", &[])]),
    ("Cool", &[("Green", &[]), ("Blue", &[])]),
    ("Option", &[("None", &[]), ("Some", &["Bool"]), ("Never", &["Void"])]),
    ("Nat", &[("Z", &[]), ("S", &["Nat"])]),
    ("List", &[("Nil", &[]), ("Cons", &["Bool", "List"])]),
    ("NonEmpty", &[("Cons", &["Bool", "List"])]),
    ("Pair", &[("Pair", &["Color", "I8"])]),
    ("Box", &[("Box", &["Any"])]),
    ("Even", &[("Z", &[]), ("S", &["Odd"])]),
    ("Odd", &[("S", &["Even"])]),
    ("Loop", &[("Again", &["Loop"])]),
    ("Void", &[]),
];

pub(crate) const OPERATORS: [(&str, IntOp); 12] = [
    ("add", IntOp::Add),
    ("sub", IntOp::Sub),
    ("mul", IntOp::Mul),
    ("quot", IntOp::Quot),
    ("rem", IntOp::Rem),
    ("div", IntOp::Div),
    ("mod", IntOp::Mod),
    ("and", IntOp::And),
    ("or", IntOp::Or),
    ("xor", IntOp::Xor),
    ("shl", IntOp::Shl),
    ("shr", IntOp::Shr),
];

static SIZE: Primitive = Primitive::new("size", |args| match args[0].size() {
    3 => Err("three is refused".into()),
    size => Ok(Term::int(size)),
});

fn sort(name: &str) -> Sort {
    match name {
        "Any" => Sort::Any,
        "Bool" => Sort::Boolean,
        "Int" | "I8" | "U8" | "I32" | "I64" => Sort::Int(width(name)),
        _ if name.contains("->") => Sort::Function(name.into()),
        _ => Sort::Data(name.into()),
    }
}

fn width(name: &str) -> Width {
    match name {
        "I8" => Width::I8,
        "U8" => Width::U8,
        "I32" => Width::I32,
        "I64" => Width::I64,
        _ => Width::Unbounded,
    }
}

fn unknowns(params: &Expr) -> impl Iterator<Item = Unknown> {
    params.items.iter().map(|it| Unknown::new(it.items[0].word, sort(&it.items[1].word)))
}

struct Typed(Vec<Expr>);

impl Language for Typed {
    const NAME: &'static str = "typed";
    const EXTENSIONS: &'static [&'static str] = &["typed"];
    type Expr = Expr;

    fn parse(files: &[Source]) -> Result<Typed, Diagnostic> {
        Ok(Typed(files.iter().flat_map(syntax::read).collect()))
    }

    fn parse_query(&self, source: &Source) -> Result<Query<Expr>, Diagnostic> {
        let mut parts = syntax::read(source);
        Ok(Query::new(parts.remove(1), unknowns(&parts[0])))
    }

    fn functions(&self) -> Vec<Function> {
        self.0.iter().map(|it| Function::new(it.items[1].word, unknowns(&it.items[2]))).collect()
    }

    fn constructors(&self, name: Name) -> Vec<Constructor> {
        if let Some((param, result)) = name.split_once("->") {
            return vec![Constructor::function([sort(param)], sort(result))];
        } else if &*name == "Built" {
            let push = Constructor::call("push", [Sort::Boolean, sort("Built")]);
            return vec![Constructor::call("empty", []), push];
        }
        let all = SORTS.iter().filter(|it| it.0 == &*name).flat_map(|it| it.1);
        all.map(|(name, fields)| Constructor::new(*name, fields.iter().map(|it| sort(it))))
            .collect()
    }

    fn build<'p, E: Effects<'p>>(
        &'p self,
        fx: &mut E,
        _: Name,
        _: &Constructor,
        args: &[E::Value],
    ) -> Eval<'p, E> {
        let Some(first) = args.first() else { return fx.construct("Nil", &[]) };
        fx.branch(first, |fx| fx.construct("Cons", args), |fx| fx.throw(first))
    }

    fn eval<'p, E: Effects<'p>>(
        &'p self,
        fx: &mut E,
        query: &'p Query<Expr>,
        unknowns: &[E::Value],
    ) -> Eval<'p, E> {
        self.evaluate(fx, &Scope::new().bind(query.names(), unknowns), &query.expr)
    }

    fn call<'p, E: Effects<'p>>(
        &'p self,
        fx: &mut E,
        function: &Function,
        args: &[E::Value],
    ) -> Eval<'p, E> {
        let function = self.global(fx, function.name)?;
        fx.call(&function, args)
    }
}

#[derive(Clone)]
struct Scope<V>(Env<V>, Env<Label>);

impl<V: Clone> Scope<V> {
    fn new() -> Scope<V> {
        Scope(Env::new(), Env::new())
    }

    fn bind(&self, names: impl IntoIterator<Item = Name>, values: &[V]) -> Scope<V> {
        Scope(self.0.bind_all(names, values), self.1.clone())
    }

    fn label(&self, name: Name, label: Label) -> Scope<V> {
        Scope(self.0.clone(), self.1.bind(name, label))
    }
}

impl Typed {
    fn global<'p, E: Effects<'p>>(&'p self, fx: &mut E, name: Name) -> Eval<'p, E> {
        let definition = self.0.iter().find(|it| it.items[1].word == name);
        let Some([_, _, params, body]) = definition.map(|it| &it.items[..]) else {
            return fx.construct(name, &[]);
        };
        fx.global(Signature::new(name, params.items.len()), move |fx, args| {
            self.evaluate(fx, &Scope::new().bind(unknowns(params).map(|it| it.name), args), body)
        })
    }

    fn evaluate<'p, E: Effects<'p>>(
        &'p self,
        fx: &mut E,
        scope: &Scope<E::Value>,
        expr: &'p Expr,
    ) -> Eval<'p, E> {
        fx.at(expr.span);
        fx.mark(Mark::Expression, expr.span)?;
        let Some((head, args)) = expr.items.split_first() else {
            return match (scope.0.get(expr.word), &expr.int) {
                (Some(value), _) => Ok(value.clone()),
                (_, Some(n)) => fx.int(n),
                _ => self.global(fx, expr.word),
            };
        };
        let eval = |fx: &mut E, expr| self.evaluate(fx, scope, expr);
        let with = |fx: &mut E, name: &Expr, value: &E::Value, body| {
            self.evaluate(fx, &scope.bind([name.word], std::slice::from_ref(value)), body)
        };
        match (head.word.as_str(), args) {
            ("let", [name, value, body]) => {
                let value = eval(fx, value)?;
                with(fx, name, &value, body)
            }
            ("do", [first, second]) => eval(fx, first).and_then(|_| eval(fx, second)),
            ("if", [condition, yes, no]) => {
                let condition = eval(fx, condition)?;
                fx.branch(&condition, |fx| eval(fx, yes), |fx| eval(fx, no))
            }
            ("match", [subject, arms @ ..]) => self.matches(fx, scope, expr, subject, arms),
            // A bare switch, whose shapes may overlap. The last arm is for none of them.
            ("switch", [subject, shapes, arms @ ..]) => {
                let shapes: Vec<Shape> = shapes.items.iter().map(syntax::shape).collect();
                let subject = eval(fx, subject)?;
                fx.switch(&subject, &shapes, |fx, arm, _| {
                    eval(fx, &arms[arm.unwrap_or(shapes.len())])
                })
            }
            ("fn", [name, param, body]) => {
                let scope = scope.clone();
                let signatures = [Signature::new(name.word, 1)];
                let group = fx.functions(&signatures, move |fx, _, group, args| {
                    self.evaluate(
                        fx,
                        &scope.bind([name.word], group).bind([param.word], args),
                        body,
                    )
                });
                Ok(group?.remove(0))
            }
            ("delay", [body]) => {
                let scope = scope.clone();
                fx.delay(move |fx| self.evaluate(fx, &scope, body))
            }
            ("knot", [name, body]) => {
                let thunks = fx.delay_rec(1, |fx, thunks| {
                    let scope = scope.bind([name.word], thunks);
                    Ok(vec![fx.delay(move |fx| self.evaluate(fx, &scope, body))?])
                });
                Ok(thunks?.remove(0))
            }
            ("constant", [body]) => {
                fx.constant(head.word, expr.span, move |fx| self.evaluate(fx, &Scope::new(), body))
            }
            ("catch", [body, name, handler]) => {
                fx.catch(|fx| eval(fx, body), |fx, error| with(fx, name, error, handler))
            }
            ("join", [label, body, name, point]) => fx.join(
                &[1],
                |fx, it| self.evaluate(fx, &scope.label(label.word, it), body),
                |fx, _, args| with(fx, name, &args[0], point),
            ),
            ("escape", [label, body]) => {
                fx.escape(|fx, it| self.evaluate(fx, &scope.label(label.word, it), body))
            }
            ("jump", [label, value]) => {
                let value = eval(fx, value)?;
                fx.leave(*scope.1.get(label.word).expect("a label in scope"), &value)
            }
            ("while", [condition, body]) => {
                fx.repeat_while(|fx| eval(fx, condition), |fx| eval(fx, body))
            }
            ("repeat", [body]) => fx.repeat(|fx| eval(fx, body)),
            ("choose", [left, right]) => fx.choose(|fx| eval(fx, left), |fx| eval(fx, right)),
            ("unknown", [name]) => fx.unknown(sort(&name.word)),
            ("input", [name]) => fx.input(width(&name.word)),
            ("global", [name]) => fx.global_cell(name.word),
            (name, [size, a, b])
                if let Some((_, op)) = OPERATORS.iter().find(|it| it.0 == name) =>
            {
                let (a, b) = (eval(fx, a)?, eval(fx, b)?);
                fx.arith(*op, width(&size.word), &a, &b)
            }
            (name, _) => {
                let args = fx.each(args, eval)?;
                fx.at(expr.span);
                apply(fx, name, &args)
            }
        }
    }

    fn matches<'p, E: Effects<'p>>(
        &'p self,
        fx: &mut E,
        scope: &Scope<E::Value>,
        expr: &'p Expr,
        subject: &'p Expr,
        arms: &'p [Expr],
    ) -> Eval<'p, E> {
        let subject = self.evaluate(fx, scope, subject)?;
        let patterns = expr.patterns.get_or_init(|| {
            let arms = arms.iter().map(|arm| (pattern(&arm.items[0]), arm.items.len() == 3));
            forkwise_core::Match::new(arms)
        });
        patterns.run(
            fx,
            &subject,
            |fx, index, bound, fallthrough| {
                let scope = scope.bind(patterns.names(index).iter().copied(), bound);
                let [_, guard, body] = &arms[index].items[..] else {
                    return self.evaluate(fx, &scope, &arms[index].items[1]);
                };
                let guard = self.evaluate(fx, &scope, guard)?;
                let taken = |fx: &mut E| self.evaluate(fx, &scope, body);
                fx.branch(&guard, taken, |fx| fallthrough.next_arm(fx, &subject))
            },
            |fx, culprit| fx.stuck("no pattern fits", Some(culprit)),
        )
    }
}

/// The forms whose operands are all evaluated first. Any other word is a constructor.
fn apply<'p, E: Effects<'p>>(fx: &mut E, name: &str, args: &[E::Value]) -> Eval<'p, E> {
    match (name, args) {
        ("=", [a, b]) => fx.equal(a, b),
        ("==", [a, b]) => fx.compare(Relation::Eq, a, b),
        ("!=", [a, b]) => fx.compare(Relation::Ne, a, b),
        ("<", [a, b]) => fx.compare(Relation::Lt, a, b),
        (">=", [a, b]) => fx.compare(Relation::Ge, a, b),
        ("not", [a]) => fx.not(a),
        ("call", [function, args @ ..]) => fx.call(function, args),
        ("size", [_]) => fx.primitive(&SIZE, args),
        ("cell", [content]) => fx.cell(content),
        ("get", [cell]) => fx.read(cell),
        ("set", [cell, content]) => fx.write(cell, content),
        ("force", [thunk]) => fx.force(thunk),
        ("throw", [error]) => fx.throw(error),
        ("stuck", _) => fx.stuck("stuck", args.first()),
        ("reject", []) => fx.reject("rejected"),
        ("unsupported", []) => fx.unsupported("unsupported"),
        _ => fx.construct(name, args),
    }
}
