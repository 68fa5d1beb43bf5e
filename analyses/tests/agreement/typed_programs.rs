//! Generates programs of the typed test language, for the effects that the pattern language lacks.

use fastrand::Rng;

use crate::forms::Forms;
use crate::subject::Subject;
use crate::typed::{self, OPERATORS, SORTS};

/// A sort's name.
type Type = &'static str;

/// Each name, whether it is a `value`, `cell`, `thunk`, `function` or `label`, and of which type.
#[derive(Clone, Default)]
struct Scope(Vec<(String, &'static str, Type)>);

const TYPES: [Type; 10] =
    ["Bool", "Bool", "Color", "Color", "I8", "I8", "Option", "Nat", "List", "Pair"];

/// The sorts of which an unknown may be, where a value of `kind` is wanted.
fn sorts_within(kind: Type) -> Vec<Type> {
    let others: &[_] = match kind {
        "Color" => &["Warm", "Cool", "Warm", "Cool"],
        "I8" => &["U8", "I32", "I64", "Int"],
        "List" => &["NonEmpty", "Built"],
        _ => &[],
    };
    [&[kind; 6], others, &["Any"]].concat()
}

pub(crate) fn function(rng: Rng) -> Subject {
    let mut this = Generator::new(rng);
    let mut text = this.definitions();
    let ((params, scope), result) = (this.params(), this.pick(&TYPES));
    let depth = this.rng.u32(2..5);
    text += &format!("(def main {params} {})\n", this.expr(&scope, result, depth));
    this.subject(text, None)
}

pub(crate) fn query(rng: Rng) -> Subject {
    let mut this = Generator::new(rng);
    if this.rng.u8(..6) == 0 {
        let query = this.constraints();
        return this.subject(String::new(), Some(query));
    }
    let (text, (unknowns, scope)) = (this.definitions(), this.params());
    // An equation with an unknown of its own has an answer for each path of the other side.
    let (kind, depth) = (this.likely(&scope), this.rng.u32(2..5));
    let (unknowns, mut query, more) = match this.rng.bool() {
        true => (
            format!("((r {kind}){}", &unknowns[1..]),
            format!("(= {} r)", this.expr(&scope, kind, depth)),
            this.rng.u8(..2),
        ),
        false => (unknowns, this.conjunct(&scope), this.rng.u8(..3)),
    };
    for _ in 0..more {
        query = format!("(if {} {query} false)", this.conjunct(&scope));
    }
    this.subject(text, Some(format!("{unknowns} {query}")))
}

struct Generator {
    rng: Rng,
    /// The parameters and the result of `f0`, `f1` and so on.
    functions: Vec<(String, Scope, Type)>,
    names: u32,
    chooses: bool,
    forms: Forms,
}

impl Generator {
    fn new(mut rng: Rng) -> Generator {
        let chooses = rng.u8(..3) == 0;
        // A match, `let`, a statement, `catch`, the three ways to jump, a call and a constructor; a choice.
        let rare = [0, 10, 16, 16, 20, 23, 23, 25, 26, 30, 47, 27, 27, 27];
        let forms = Forms::new(&mut rng, 48, &rare[..if chooses { 14 } else { 11 }]);
        Generator { chooses, forms, rng, functions: Vec::new(), names: 0 }
    }

    fn subject(self, text: String, query: Option<String>) -> Subject {
        Subject::new(typed::program, text, query, &["f0", "S", "Red", "Cons", "false"], self.rng)
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.rng.usize(..items.len())]
    }

    /// Mostly the type of something in scope, so that what is unknown gets looked at.
    fn likely(&mut self, scope: &Scope) -> Type {
        let own = self.rng.choice(&scope.0).filter(|_| self.rng.u8(..4) > 0);
        own.map_or_else(|| self.pick(&TYPES), |it| it.2)
    }

    fn sort(&mut self, kind: Type) -> Type {
        match self.rng.u8(..100) {
            0 => self.pick(&["Void", "Loop"]),
            1 => "Box",
            _ => self.pick(&sorts_within(kind)),
        }
    }

    fn bind(&mut self, scope: &mut Scope, role: &'static str, kind: Type) -> String {
        self.names += 1;
        scope.0.push((format!("v{}", self.names), role, kind));
        format!("v{}", self.names)
    }

    fn find(&mut self, scope: &Scope, role: &str, kind: Option<Type>) -> Option<(String, Type)> {
        let fit = scope.0.iter().filter(|it| it.1 == role && kind.is_none_or(|kind| kind == it.2));
        self.rng.choice(fit.collect::<Vec<_>>()).map(|it| (it.0.clone(), it.2))
    }

    fn params(&mut self) -> (String, Scope) {
        let (mut text, mut scope) = (String::new(), Scope::default());
        for _ in 0..self.rng.u8(1..4) {
            let kind = self.likely(&scope);
            text += &match self.rng.u8(..12) {
                0 => format!("({} {kind}->{kind})", self.bind(&mut scope, "function", kind)),
                _ => format!("({} {})", self.bind(&mut scope, "value", kind), self.sort(kind)),
            };
        }
        (format!("({text})"), scope)
    }

    fn definitions(&mut self) -> String {
        for _ in 0..self.rng.u8(..3) {
            let (params, scope) = self.params();
            let result = self.likely(&scope);
            self.functions.push((params, scope, result));
        }
        let functions = self.functions.clone();
        let define = |(index, (params, scope, result)): (usize, (String, Scope, Type))| {
            let depth = self.rng.u32(1..4);
            let body = self.expr(&scope, result, depth);
            // Calls of this give different results in different orders.
            let toggled = "(set (global flag) (not (get (global flag))))";
            let body = match self.rng.u8(..3) {
                0 => format!("(if {toggled} {body} {})", self.leaf(&scope, result)),
                _ => body,
            };
            format!("(def f{index} {params} {body})\n")
        };
        functions.into_iter().enumerate().map(define).collect()
    }

    /// Only equations and disequalities, among unknowns that have few values.
    fn constraints(&mut self) -> String {
        let (kind, mut scope) = (self.pick(&["Bool", "Bool", "Color", "Option"]), Scope::default());
        let param = |_| format!("({} {})", self.bind(&mut scope, "value", kind), self.sort(kind));
        let unknowns: String = (0..3).map(param).collect();
        let mut query = "true".to_owned();
        for _ in 0..self.rng.u8(2..6) {
            self.rng.shuffle(&mut scope.0);
            let other =
                if self.rng.u8(..4) == 0 { self.leaf(&scope, kind) } else { scope.0[1].0.clone() };
            let test = format!("(= {} {other})", scope.0[0].0);
            query = match self.rng.u8(..4) {
                0 => format!("(if {test} {query} false)"),
                _ => format!("(if {test} false {query})"),
            };
        }
        format!("({unknowns}) {query}")
    }

    fn conjunct(&mut self, scope: &Scope) -> String {
        let (depth, kind) = (self.rng.u32(1..4), self.likely(scope));
        // Of two calls, one on known values may run first.
        if let Some(kind) = self.rng.choice(&self.functions).map(|it| it.2)
            && self.rng.bool()
        {
            let [a, b] = [scope, &Scope::default()].map(|scope| self.call(scope, kind, 0));
            return format!("(= {a} {b})");
        }
        let [a, b] = [(); 2].map(|()| self.shallow(scope, kind, depth));
        match self.rng.u8(..4) {
            0 => format!("(= {a} {b})"),
            1 => format!("(not (= {a} {b}))"),
            _ => self.expr(scope, "Bool", depth),
        }
    }

    fn shallow(&mut self, scope: &Scope, kind: Type, depth: u32) -> String {
        let depth = self.rng.u32(..=depth);
        self.expr(scope, kind, depth)
    }

    fn expr(&mut self, scope: &Scope, kind: Type, depth: u32) -> String {
        let kind = if self.rng.u8(..80) == 0 { self.pick(&TYPES) } else { kind };
        let Some(depth) = depth.checked_sub(1) else { return self.leaf(scope, kind) };
        let (mut inner, other) = (scope.clone(), self.likely(scope));
        match self.forms.next(&mut self.rng) {
            0..5 => {
                let mut text = format!("(match {}", self.shallow(scope, other, depth));
                for _ in 0..self.rng.u8(1..4) {
                    let mut inner = scope.clone();
                    let pattern = self.pattern(Some(&mut inner), other, 2);
                    let guarded = self.rng.u8(..6) == 0;
                    let guard = if guarded { self.expr(&inner, "Bool", 1) } else { String::new() };
                    text += &format!(" ({pattern} {guard} {})", self.shallow(&inner, kind, depth));
                }
                let last = self.rng.bool().then(|| format!(" (_ {})", self.leaf(scope, kind)));
                text + &last.unwrap_or_default() + ")"
            }
            5 => {
                let all = ["int", "function", "0", "1", "Red", "true", "Z", "(S _)", "(Never _)"];
                let shapes = [(); 3].map(|()| self.pick(&all)).join(" ");
                let arms = [(); 4].map(|()| self.shallow(scope, kind, depth / 2)).join(" ");
                let subject = self.rng.choice(&scope.0).filter(|it| it.1 != "label");
                format!("(switch {} ({shapes}) {arms})", subject.map_or("0", |it| &it.0))
            }
            6..10 => {
                let parts = ["Bool", kind, kind].map(|it| self.expr(scope, it, depth));
                format!("(if {})", parts.join(" "))
            }
            10..16 => {
                let role = self.pick(&["value", "value", "cell", "cell", "thunk", "function"]);
                let value = self.binding(scope, role, other, depth);
                let name = self.bind(&mut inner, role, other);
                let depth = depth + u32::from(self.rng.bool());
                format!("(let {name} {value} {})", self.expr(&inner, kind, depth))
            }
            16..20 => {
                format!("(do {} {})", self.statement(scope, depth), self.expr(scope, kind, depth))
            }
            20..23 => {
                let body = format!("(do {} {})", self.exit(scope), self.expr(scope, kind, depth));
                let name = self.bind(&mut inner, "value", "Color");
                format!("(catch {body} {name} {})", self.shallow(&inner, kind, depth))
            }
            23..25 => {
                let label = self.bind(&mut inner, "label", kind);
                format!(
                    "(escape {label} (do {} {}))",
                    self.exit(&inner),
                    self.expr(&inner, kind, depth)
                )
            }
            25 => {
                let (label, mut point) = (self.bind(&mut inner, "label", other), scope.clone());
                let body = format!("(do {} {})", self.exit(&inner), self.expr(&inner, kind, depth));
                let name = self.bind(&mut point, "value", other);
                format!("(join {label} {body} {name} {})", self.shallow(&point, kind, depth))
            }
            26 => {
                let label = self.bind(&mut inner, "label", kind);
                let turn = format!("(do {} {})", self.statement(&inner, depth), self.exit(&inner));
                format!("(escape {label} (repeat {turn}))")
            }
            27..29 if self.chooses => {
                let [left, right] = [(); 2].map(|()| self.shallow(scope, kind, depth));
                format!("(choose {left} {right})")
            }
            29 if self.rng.u8(..8) == 0 => "(unsupported)".into(),
            29 => match self.rng.bool() {
                true => format!("(stuck {})", self.leaf(scope, other)),
                false => self.pick(&["(stuck)", "(reject)", "(throw Red)"]).into(),
            },
            30..36 => self.call(scope, kind, depth),
            _ => self.build(scope, kind, depth),
        }
    }

    fn binding(&mut self, scope: &Scope, role: &str, kind: Type, depth: u32) -> String {
        let mut inner = Scope(scope.0.iter().filter(|it| it.1 != "label").cloned().collect());
        match role {
            "cell" if kind == "Bool" && self.rng.bool() => "(global flag)".into(),
            "cell" => format!("(cell {})", self.shallow(scope, kind, depth)),
            "thunk" => match self.rng.u8(0..5) {
                0 => format!("(constant {})", self.expr(&Scope(Vec::new()), kind, depth)),
                1 => {
                    let name = self.bind(&mut inner, "thunk", kind);
                    format!("(knot {name} {})", self.expr(&inner, kind, depth))
                }
                _ => format!("(delay {})", self.expr(&inner, kind, depth)),
            },
            "function" => {
                let [name, param] = ["function", "value"].map(|it| self.bind(&mut inner, it, kind));
                format!("(fn {name} {param} {})", self.expr(&inner, kind, depth))
            }
            _ => self.expr(scope, kind, depth),
        }
    }

    /// Something that is run for its effect.
    fn statement(&mut self, scope: &Scope, depth: u32) -> String {
        let global = || ("(global flag)".to_owned(), "Bool");
        let (cell, kind) = self.find(scope, "cell", None).unwrap_or_else(global);
        match self.rng.u8(..6) {
            0 => self.exit(scope),
            1 => {
                let mut inner = scope.clone();
                let label = self.bind(&mut inner, "label", kind);
                let caught = format!("(catch {} error (stuck))", self.exit(&inner));
                format!("(do (escape {label} {caught}) {})", self.exit(scope))
            }
            2 if depth > 0 => {
                let condition = self.shallow(scope, "Bool", depth);
                format!("(while {condition} {})", self.statement(scope, depth - 1))
            }
            _ => format!("(set {cell} {})", self.shallow(scope, kind, depth)),
        }
    }

    /// A jump or a throw that is sometimes taken.
    fn exit(&mut self, scope: &Scope) -> String {
        let exit = match self.find(scope, "label", None).filter(|_| self.rng.u8(..4) > 0) {
            Some((label, kind)) => format!("(jump {label} {})", self.shallow(scope, kind, 1)),
            None => format!("(throw {})", self.leaf(scope, "Color")),
        };
        format!("(if {} {exit} 0)", self.shallow(scope, "Bool", 1))
    }

    fn call(&mut self, scope: &Scope, kind: Type, depth: u32) -> String {
        if let Some((name, _)) = self.find(scope, "function", Some(kind)) {
            return format!("(call {name} {})", self.shallow(scope, kind, depth));
        }
        let fit: Vec<_> =
            (0..self.functions.len()).filter(|it| self.functions[*it].2 == kind).collect();
        let Some(index) = self.rng.choice(fit) else { return self.build(scope, kind, depth) };
        let params = self.functions[index].1.clone();
        let args: Vec<_> = params
            .0
            .iter()
            .map(|it| match self.find(scope, it.1, Some(it.2)) {
                Some((name, _)) if it.1 == "function" => name,
                _ => self.binding(scope, it.1, it.2, depth.min(1)),
            })
            .collect();
        let surplus = if self.rng.u8(..40) == 0 { " 0" } else { "" };
        format!("(call f{index} {}{surplus})", args.join(" "))
    }

    /// One of the forms that only this type has.
    fn build(&mut self, scope: &Scope, kind: Type, depth: u32) -> String {
        let other = self.likely(scope);
        let (head, parts) = match (kind, self.rng.u8(..12)) {
            ("Bool", 0..4) => ("=".into(), vec![other, other]),
            ("Bool", 4..7) => {
                let [a, b] = [(); 2].map(|()| self.shallow(scope, other, depth));
                return format!("(not (= {a} {b}))");
            }
            ("Bool", 7) => ("not".into(), vec!["Bool"]),
            ("Bool", _) => (self.pick(&["<", ">=", "==", "!="]).into(), vec!["I8", "I8"]),
            ("I8", 0) => ("size".into(), vec![other]),
            ("I8", 1..7) => {
                let width = self.pick(&["I8", "I8", "U8", "I32", "I64", "Int"]);
                (format!("{} {width}", self.pick(&["add", "sub"])), vec!["I8", "I8"])
            }
            // Narrow, so that the solver decides it quickly.
            ("I8", _) => {
                let width = self.pick(&["I8", "U8"]);
                let [a, b] = [(); 2].map(|()| self.shallow(scope, kind, depth / 2));
                let op = self.pick(&OPERATORS).0;
                return format!("({op} {width} (add {width} {a} 0) (rem I8 {b} 8))");
            }
            _ => match self.constructor(kind) {
                (name, fields) if fields.is_empty() => return name.into(),
                (name, fields) => (name.into(), fields),
            },
        };
        let parts: Vec<_> = parts.into_iter().map(|it| self.shallow(scope, it, depth)).collect();
        format!("({head} {})", parts.join(" "))
    }

    fn constructor(&mut self, kind: Type) -> (&'static str, Vec<Type>) {
        let all = SORTS.iter().filter(|sort| sort.0 == kind).flat_map(|sort| sort.1);
        let all: Vec<_> = all.filter(|it| !it.1.contains(&"Void")).collect();
        let (name, fields) = self.pick(&all);
        (name, fields.to_vec())
    }

    fn leaf(&mut self, scope: &Scope, kind: Type) -> String {
        for (role, form) in [("cell", "get"), ("thunk", "force")] {
            if let Some((name, _)) = self.find(scope, role, Some(kind)).filter(|_| self.rng.bool())
            {
                return format!("({form} {name})");
            }
        }
        match (self.rng.u8(..40), self.find(scope, "value", Some(kind))) {
            (0..4, _) if self.chooses => return format!("(unknown {})", self.sort(kind)),
            (4..7, _) if kind == "I8" => return format!("(input {})", self.pick(&["I8", "U8"])),
            (4..7, _) if kind == "Bool" => return "(get (global flag))".into(),
            // Perhaps a cell or a function, where data is wanted.
            (7, _) if let Some((name, "cell" | "function", _)) = scope.0.last() => {
                return name.clone();
            }
            (..32, Some((name, _))) => return name,
            _ => {}
        }
        let leaves: &[_] = match kind {
            "Bool" => &["true", "false"],
            "Color" => &["Red", "Green", "Blue"],
            "I8" => &["0", "1", "2", "-1", "127", "-128", "200"],
            "Option" => &["None", "(Some true)", "(Some false)"],
            "Nat" => &["Z", "(S Z)"],
            "List" => &["Nil", "(Cons true Nil)"],
            _ => &["(Pair Red 0)", "(Pair Blue 1)"],
        };
        self.pick(leaves).into()
    }

    /// It binds no name without a `scope`.
    fn pattern(&mut self, mut scope: Option<&mut Scope>, kind: Type, depth: u32) -> String {
        let (roll, inner) =
            (self.rng.u8(..if depth == 0 { 4 } else { 14 }), depth.saturating_sub(1));
        match (roll, scope.as_deref_mut()) {
            (0..2, Some(scope)) => format!("?{}", self.bind(scope, "value", kind)),
            (0..=2, _) => "_".into(),
            (4, Some(scope)) => {
                format!(
                    "(@ {} {})",
                    self.bind(scope, "value", kind),
                    self.pattern(None, kind, depth)
                )
            }
            (5..7, _) => {
                format!("(| {} {})", self.pattern(None, kind, 1), self.pattern(None, kind, inner))
            }
            _ if kind == "Bool" => self.pick(&["true", "false"]).into(),
            _ if kind == "I8" => self.pick(&["0", "1", "-128", "200", "int"]).into(),
            _ => {
                let (name, fields) = self.constructor(kind);
                let field = |it| format!(" {}", self.pattern(scope.as_deref_mut(), it, inner));
                format!("({name}{})", fields.into_iter().map(field).collect::<String>())
            }
        }
    }
}
