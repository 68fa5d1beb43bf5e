//! Generates programs of the pattern language. They are mostly well typed, so that runs get far.

use fastrand::Rng;
use forkwise_core::{Program, Source};
use forkwise_patterns::Patterns;

use crate::forms::Forms;
use crate::subject::Subject;

#[derive(Clone, Copy, PartialEq)]
enum Type {
    Bool,
    Atom,
    Int,
    /// Of atoms.
    List,
    /// `Leaf`, `Tip atom` or `Node tree tree`.
    Tree,
    /// An atom and an integer.
    Pair,
    /// From lists to lists.
    Function,
}

use Type::{Atom, Bool, Function, Int, List, Pair, Tree};

const DATA: [Type; 9] = [Bool, Atom, Atom, Int, List, List, Tree, Tree, Pair];

type Scope = Vec<(String, Type)>;

pub(crate) fn function(rng: Rng) -> Subject {
    let mut this = Generator::new(rng);
    let mut text = this.definitions();
    let (params, result) = (this.params(false), this.data());
    let depth = this.rng.u32(2..5);
    text += &format!("def main {} = {}\n", names(&params), this.expr(&params, result, depth));
    this.subject(text, None)
}

pub(crate) fn query(rng: Rng) -> Subject {
    let mut this = Generator::new(rng);
    let (text, unknowns) = (this.definitions(), this.params(false));
    let mut parts: Vec<_> = (0..this.rng.u8(1..4)).map(|_| this.conjunct(&unknowns)).collect();
    // An equation with an unknown of its own has an answer for each path of the other side.
    if this.rng.bool() {
        let kind = if this.rng.bool() { this.likely(&unknowns) } else { this.any() };
        let depth = this.rng.u32(2..5);
        parts[0] = format!("({} == r)", this.expr(&unknowns, kind, depth));
        parts.truncate(2);
        this.rng.shuffle(&mut parts);
    }
    this.subject(text, Some(parts.join(" && ")))
}

fn names(scope: &Scope) -> String {
    scope.iter().map(|(name, _)| name.as_str()).collect::<Vec<_>>().join(" ")
}

struct Generator {
    rng: Rng,
    /// The parameters and the result of `f0`, `f1` and so on.
    functions: Vec<(Scope, Type)>,
    names: u32,
    chooses: bool,
    forms: Forms,
}

impl Generator {
    fn new(mut rng: Rng) -> Generator {
        let chooses = rng.u8(..3) == 0;
        // A test, `let`, `let rec`, a `case` of one arm, a call and a constructor; a choice and `exists`.
        let rare = [7, 7, 10, 13, 19, 19, 21, 39, 14, 14, 14, 16];
        let forms = Forms::new(&mut rng, 40, &rare[..if chooses { 12 } else { 8 }]);
        Generator { chooses, forms, rng, functions: Vec::new(), names: 0 }
    }

    fn subject(self, text: String, query: Option<String>) -> Subject {
        let parse = |text: &str| Program::parse::<Patterns>(&[Source::new("test.pat", text)]);
        Subject::new(parse, text, query, &["f0", "Node", "::", "Leaf", "true"], self.rng)
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.rng.usize(..items.len())]
    }

    fn data(&mut self) -> Type {
        self.pick(&DATA)
    }

    fn any(&mut self) -> Type {
        if self.rng.u8(..8) == 0 { Function } else { self.data() }
    }

    /// Mostly the type of something in scope, so that what is unknown gets looked at.
    fn likely(&mut self, scope: &Scope) -> Type {
        let own = self.rng.choice(scope).map(|it| it.1).filter(|it| *it != Function);
        own.filter(|_| self.rng.u8(..5) > 0).unwrap_or_else(|| self.data())
    }

    fn bind(&mut self, scope: &mut Scope, kind: Type) -> String {
        self.names += 1;
        scope.push((format!("v{}", self.names), kind));
        format!("v{}", self.names)
    }

    fn params(&mut self, functions: bool) -> Scope {
        let mut params = Scope::new();
        for _ in 0..self.rng.u8(1..4) {
            let kind = if functions && self.rng.bool() { self.any() } else { self.likely(&params) };
            self.bind(&mut params, kind);
        }
        params
    }

    fn definitions(&mut self) -> String {
        for _ in 0..self.rng.u8(..4) {
            let params = if self.rng.u8(..10) == 0 { Scope::new() } else { self.params(true) };
            let result = if self.rng.bool() { self.likely(&params) } else { self.any() };
            self.functions.push((params, result));
        }
        let mut text = "atoms a b c\n".to_owned();
        for (index, (params, result)) in self.functions.clone().into_iter().enumerate() {
            let depth = self.rng.u32(1..4);
            let body = match params.first().filter(|_| self.rng.u8(..4) > 0) {
                Some((name, kind)) => self.case(&params, name, *kind, result, depth.min(2)),
                None => self.expr(&params, result, depth),
            };
            let other =
                (self.chooses && self.rng.bool()).then(|| self.leaf(&params, result) + " ? ");
            text +=
                &format!("def f{index} {} = {}{body}\n", names(&params), other.unwrap_or_default());
        }
        text
    }

    /// Often an equation with a call on a side, which is where a wanted result flows inward.
    fn conjunct(&mut self, scope: &Scope) -> String {
        let depth = self.rng.u32(1..4);
        let called = self.rng.choice(&self.functions).map(|function| function.1);
        let Some(kind) = called.filter(|_| self.rng.bool()) else {
            return self.expr(scope, Bool, depth);
        };
        // Of two calls, one on known values runs first.
        let other = if self.rng.bool() {
            self.call(&Scope::new(), kind, 0)
        } else {
            self.expr(scope, kind, depth - 1)
        };
        let mut sides = [self.call(scope, kind, 1), other];
        self.rng.shuffle(&mut sides);
        format!("({})", sides.join(" == "))
    }

    fn expr(&mut self, scope: &Scope, kind: Type, depth: u32) -> String {
        let kind = if self.rng.u8(..60) == 0 { self.any() } else { kind };
        let Some(depth) = depth.checked_sub(1) else { return self.leaf(scope, kind) };
        let (mut inner, other) = (scope.clone(), self.likely(scope));
        let text = match self.forms.next(&mut self.rng) {
            0..2 => return self.leaf(scope, kind),
            2..7 => {
                let subject = self.shallow(scope, other, depth);
                self.case(scope, &subject, other, kind, depth)
            }
            7..10 => {
                let test = if self.rng.bool() {
                    self.build(scope, Bool, depth / 2)
                } else {
                    self.shallow(scope, Bool, depth)
                };
                let [yes, no] = [(); 2].map(|()| self.shallow(scope, kind, depth));
                format!("if {test} then {yes} else {no}")
            }
            10..13 => {
                let other = if self.rng.bool() { other } else { self.any() };
                let value = self.expr(scope, other, depth);
                let name = match self.rng.u8(..3) {
                    0 => self.pattern(&mut inner, other, 1),
                    _ => self.bind(&mut inner, other),
                };
                format!("let {name} = {value} in {}", self.expr(&inner, kind, depth))
            }
            13 => {
                let names: Vec<_> =
                    (0..self.rng.u8(1..3)).map(|_| self.bind(&mut inner, Function)).collect();
                let define = |name| {
                    let mut inner = inner.clone();
                    let param = self.bind(&mut inner, List);
                    format!("{name} {param} = {}", self.case(&inner, &param, List, List, depth))
                };
                let group: Vec<_> = names.iter().map(define).collect();
                format!("let rec {} in {}", group.join(" and "), self.expr(&inner, kind, depth))
            }
            14..16 if self.chooses => {
                format!("{} ? {}", self.expr(scope, kind, depth), self.expr(scope, kind, depth))
            }
            16..18 if self.chooses => {
                let name = self.bind(&mut inner, other);
                format!("exists {name}. {}", self.expr(&inner, kind, depth + 1))
            }
            18 if self.rng.bool() => format!("throw {}", self.leaf(scope, other)),
            18 => "fail".into(),
            19..21 => {
                let (other, form) =
                    self.pick(&[(List, "# :: #"), (Tree, "Node # #"), (Pair, "(#, #)")]);
                let fields = match other {
                    List => [Atom, List],
                    Tree => [Tree, Tree],
                    _ => [Atom, Int],
                };
                let value = self.expr(scope, other, depth.max(1));
                let fill = |text: String, field| {
                    text.replacen('#', &self.pattern(&mut inner, field, 0), 1)
                };
                let pattern = fields.into_iter().fold(form.to_owned(), fill);
                format!("case {value} of | {pattern} -> {} end", self.shallow(&inner, kind, depth))
            }
            21..28 => return self.call(scope, kind, depth),
            _ => self.build(scope, kind, depth),
        };
        format!("({text})")
    }

    fn shallow(&mut self, scope: &Scope, kind: Type, depth: u32) -> String {
        let depth = self.rng.u32(..=depth);
        self.expr(scope, kind, depth)
    }

    /// One of the forms that only this type has.
    fn build(&mut self, scope: &Scope, kind: Type, depth: u32) -> String {
        let (other, roll) = (self.likely(scope), self.rng.u8(..10));
        let (form, parts) = match (kind, roll) {
            (Bool, 0..3) => ("# == #", vec![other, other]),
            (Bool, 3..5) => ("# != #", vec![other, other]),
            (Bool, 5) => (self.pick(&["# < #", "# <= #", "# > #", "# >= #"]), vec![Int, Int]),
            (Bool, 6) => ("not #", vec![Bool]),
            (Bool, _) => (self.pick(&["# && #", "# && #", "# || #"]), vec![Bool, Bool]),
            (Int, 0..6) => (self.pick(&["# + #", "# - #"]), vec![Int, Int]),
            (Int, 6) => (self.pick(&["# * #", "# / #", "# % #"]), vec![Int, Int]),
            (Int, _) => (self.pick(&["# * 3", "# / 2", "# % 3", "- #", "# / (-2)"]), vec![Int]),
            (List, 0) => ("[#, #]", vec![Atom, Atom]),
            (List, 1) if self.rng.bool() => ("[a .. #]", vec![Atom]),
            (List, 1) => ("[0 .. # % 3]", vec![Int]),
            (List, 2..4) => ("# #", vec![Function, List]),
            (List, _) => ("# :: #", vec![Atom, List]),
            (Tree, 0..3) => ("Tip #", vec![Atom]),
            (Tree, _) => ("Node # #", vec![Tree, Tree]),
            (Pair, _) => ("#, #", vec![Atom, Int]),
            (Atom, _) => ("#", vec![Atom]),
            (Function, _) => {
                let mut inner = scope.clone();
                let name = self.bind(&mut inner, List);
                return format!("\\{name} -> {}", self.expr(&inner, List, depth));
            }
        };
        let mut text = form.to_owned();
        for part in parts {
            text = text.replacen('#', &self.shallow(scope, part, depth), 1);
        }
        // An unknown of a query may not be applied directly.
        if form == "# #" { format!("(\\f x -> f x) {text}") } else { text }
    }

    /// A call with all its arguments at once, in two goes, with too few or with too many.
    fn call(&mut self, scope: &Scope, kind: Type, depth: u32) -> String {
        let mut ways = Vec::new();
        for (index, (params, result)) in self.functions.iter().enumerate() {
            let params: Vec<_> = params.iter().map(|param| param.1).collect();
            match (kind, *result, params.split_last()) {
                (List, Function, _) => ways.push((index, [&params[..], &[List]].concat())),
                (Function, List, Some((List, first))) => ways.push((index, first.to_vec())),
                _ if kind == *result => ways.push((index, params)),
                _ => {}
            }
        }
        let local = scope.iter().rfind(|it| it.1 == Function).filter(|_| kind == List);
        if let Some((name, _)) = local.filter(|_| self.rng.bool()) {
            return format!("({name} {})", self.shallow(scope, List, depth));
        }
        let Some((index, params)) = self.rng.choice(ways) else {
            return format!("({})", self.build(scope, kind, depth));
        };
        let mut text = format!("f{index}");
        for param in params {
            text = format!("{text} {}", self.shallow(scope, param, depth));
            text = if self.rng.u8(..12) == 0 { format!("({text})") } else { text };
        }
        format!("({text})")
    }

    fn leaf(&mut self, scope: &Scope, kind: Type) -> String {
        let own: Vec<_> = scope.iter().filter(|it| it.1 == kind).collect();
        // The newest names are parts of older ones, so recursion on them ends.
        let newest = own.last().copied().filter(|_| self.rng.u8(..3) == 0);
        if let Some((name, _)) = newest.or(self.rng.choice(own).filter(|_| self.rng.u8(..4) > 0)) {
            return name.clone();
        }
        let leaves: &[_] = match kind {
            Bool => &["true", "false"],
            Atom => &["a", "b", "c"],
            Int if self.rng.u8(..8) == 0 => &["576460752303423487", "(-18446744073709551617)"],
            Int => &["0", "1", "2", "(-1)"],
            List => &["[]", "[]", "[a]", "[a, b]"],
            Tree => &["Leaf", "Leaf", "(Tip a)", "(Node Leaf (Tip b))"],
            Pair => &["(a, 0)", "(b, 1)"],
            Function => &["(\\x -> x)", "(\\x -> a :: x)"],
        };
        self.pick(leaves).into()
    }

    fn case(&mut self, scope: &Scope, subject: &str, of: Type, kind: Type, depth: u32) -> String {
        let mut text = format!("case {subject} of");
        for _ in 0..self.rng.u8(1..5) {
            let (mut inner, nesting) = (scope.clone(), self.rng.u32(1..3));
            text += &format!(" | {}", self.pattern(&mut inner, of, nesting));
            if self.rng.u8(..6) == 0 {
                text += &format!(" if {}", self.expr(&inner, Bool, 1));
            }
            let depth = self.rng.u32(depth / 2..=depth);
            text += &format!(" -> {}", self.expr(&inner, kind, depth));
        }
        if self.rng.bool() {
            text += &format!(" | _ -> {}", self.leaf(scope, kind));
        }
        text + " end"
    }

    fn pattern(&mut self, scope: &mut Scope, kind: Type, depth: u32) -> String {
        let (form, parts) = match (kind, self.rng.u8(..10)) {
            (_, 0) => ("_", vec![]),
            (Function, _) | (_, 1) => return self.bind(scope, kind),
            (_, 2..8) if depth == 0 => return self.bind(scope, kind),
            (Bool, _) => (self.pick(&["true", "false"]), vec![]),
            (Atom, _) => (self.pick(&["a", "b", "c"]), vec![]),
            (Int, _) => (self.pick(&["0", "1", "(-1)", "(-18446744073709551617)"]), vec![]),
            (List, 2..7) => ("(# :: #)", vec![Atom, List]),
            (List, _) => ("[]", vec![]),
            (Tree, 2..6) => ("(Node # #)", vec![Tree, Tree]),
            (Tree, 6..8) => ("(Tip #)", vec![Atom]),
            (Tree, _) => ("Leaf", vec![]),
            (Pair, _) => ("(#, #)", vec![Atom, Int]),
        };
        let fill = |text: String, part| {
            text.replacen('#', &self.pattern(scope, part, depth.saturating_sub(1)), 1)
        };
        parts.into_iter().fold(form.to_owned(), fill)
    }
}
