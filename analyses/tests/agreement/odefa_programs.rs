//! Generates Natodefa programs with higher-order functions, records and input. They are well typed
//! but for a rare slip, so that runs get far.

use fastrand::Rng;
use forkwise_core::{Program, Source};
use forkwise_odefa::Odefa;

use crate::forms::Forms;
use crate::subject::Subject;

#[derive(Clone, PartialEq)]
enum Type {
    Int,
    Bool,
    /// `{last = true}`, or with an `item` and a `rest`.
    List,
    /// With the fields `left` and `right`.
    Pair(Box<[Type; 2]>),
    /// From the first to the second.
    Function(Box<[Type; 2]>),
}

use Type::{Bool, Function, Int, List, Pair};

type Scope = Vec<(String, Type)>;

pub(crate) fn function(mut rng: Rng) -> Subject {
    let forms = Forms::new(&mut rng, 12, &[1, 2, 3, 4, 5, 6]);
    let mut this = Generator { rng, names: 0, forms };
    let (mut text, mut scope) = (String::new(), Scope::new());
    for _ in 0..this.rng.u8(1..3) {
        let name = this.name();
        text += &format!("let {name} = input in\n");
        scope.push((name, Int));
    }
    for _ in 0..this.rng.u8(1..4) {
        text += &format!("{} in\n", this.definition(&mut scope, 2));
    }
    let result = this.any(1);
    text += &format!("{}\n", this.expr(&scope, &result, 3));
    let parse = |text: &str| Program::parse::<Odefa>(&[Source::new("generated.natodefa", text)]);
    Subject::new(parse, text, None, &[], this.rng)
}

fn arrow(from: &Type, to: &Type) -> Type {
    Function(Box::new([from.clone(), to.clone()]))
}

fn with(scope: &Scope, names: &[(&String, &Type)]) -> Scope {
    let more = names.iter().map(|(name, kind)| (name.to_string(), (*kind).clone()));
    scope.iter().cloned().chain(more).collect()
}

struct Generator {
    rng: Rng,
    names: u32,
    forms: Forms,
}

impl Generator {
    /// Mostly new, but sometimes one that hides another of any type.
    fn name(&mut self) -> String {
        self.names += 1;
        format!("v{}", if self.rng.u8(..40) == 0 { self.rng.u32(..self.names) } else { self.names })
    }

    fn any(&mut self, depth: u32) -> Type {
        match self.rng.u8(..if depth == 0 { 5 } else { 8 }) {
            0..3 => Int,
            3 => Bool,
            4 => List,
            5 => Pair(Box::new([self.any(depth - 1), self.any(depth - 1)])),
            _ => arrow(&self.any(depth - 1), &self.any(depth - 1)),
        }
    }

    /// A `let` without its `in`, whose names it adds to `scope`.
    fn definition(&mut self, scope: &mut Scope, depth: u32) -> String {
        let ([name, first, second], kind, result) =
            ([(); 3].map(|()| self.name()), self.any(1), self.any(1));
        match self.rng.u8(..5) {
            0 => {
                let value = self.expr(scope, &kind, depth);
                scope.push((name.clone(), kind));
                format!("let {name} = {value}")
            }
            1 | 2 => {
                let other = self.any(1);
                let body =
                    self.expr(&with(scope, &[(&first, &other), (&second, &kind)]), &result, depth);
                scope.push((name.clone(), arrow(&other, &arrow(&kind, &result))));
                format!("let {name} {first} {second} = {body}")
            }
            // One function, or two that call each other, over a number that falls or over a list.
            _ => {
                let (over, is_done, smaller) = match self.rng.bool() {
                    true => (Int, format!("{first} <= 0"), format!("({first} - 1)")),
                    false => (List, format!("{first}.last"), format!("({first}.rest)")),
                };
                let mut group = if self.rng.bool() { vec![name] } else { vec![name, self.name()] };
                group.dedup();
                let inner = with(scope, &[(&first, &over), (&second, &kind)]);
                let members = group.iter().zip(group.iter().rev()).map(|(name, callee)| {
                    let (base, next) =
                        (self.expr(&inner, &result, depth), self.expr(&inner, &kind, depth));
                    let (call, got) = (format!("{callee} {smaller} {next}"), self.name());
                    let step = match self.rng.bool() {
                        true => call,
                        false => format!(
                            "let {got} = {call} in {}",
                            self.expr(&with(&inner, &[(&got, &result)]), &result, depth)
                        ),
                    };
                    format!("{name} {first} {second} = if {is_done} then {base} else {step}")
                });
                let text = format!("let rec {}", members.collect::<Vec<_>>().join("\nwith "));
                scope.extend(
                    group.into_iter().map(|name| (name, arrow(&over, &arrow(&kind, &result)))),
                );
                text
            }
        }
    }

    /// An expression that needs no brackets around it.
    fn expr(&mut self, scope: &Scope, kind: &Type, depth: u32) -> String {
        let Some(depth) = depth.checked_sub(1) else { return self.leaf(scope, kind) };
        let other = self.any(1);
        let text = match self.forms.next(&mut self.rng) {
            0 | 1 => {
                let [then, otherwise] = [(); 2].map(|()| self.expr(scope, kind, depth));
                format!("if {} then {then} else {otherwise}", self.make(scope, &Bool, depth.min(1)))
            }
            2 => {
                let mut inner = scope.clone();
                format!(
                    "{} in {}",
                    self.definition(&mut inner, depth),
                    self.expr(&inner, kind, depth)
                )
            }
            3 => format!(
                "{} {}",
                self.expr(scope, &arrow(&other, kind), depth),
                self.expr(scope, &other, depth)
            ),
            4 => {
                format!("{}.left", self.expr(scope, &Pair(Box::new([kind.clone(), other])), depth))
            }
            5..=8 if let Some(text) = self.eliminate(scope, kind, depth) => text,
            9 if self.rng.u8(..20) == 0 => self.expr(scope, &other, depth),
            _ => self.make(scope, kind, depth),
        };
        format!("({text})")
    }

    /// A variable, called and projected until it is of the type `wanted`.
    fn eliminate(&mut self, scope: &Scope, wanted: &Type, depth: u32) -> Option<String> {
        (0..8).find_map(|_| {
            let (name, mut kind) = self.rng.choice(scope)?.clone();
            let mut uses = Vec::new();
            while uses.is_empty() || kind != *wanted {
                let (how, next) = match (&kind, self.rng.bool()) {
                    (Function(parts), _) => (Ok(parts[0].clone()), parts[1].clone()),
                    (Pair(parts), true) => (Err(".left"), parts[0].clone()),
                    (Pair(parts), false) => (Err(".right"), parts[1].clone()),
                    (List, true) => (Err(".item"), Int),
                    (List, false) => (Err(".last"), Bool),
                    (Int | Bool, _) => return None,
                };
                uses.push(how);
                kind = next;
            }
            Some(uses.into_iter().fold(name, |text, how| match how {
                Ok(arg) => format!("{text} {}", self.expr(scope, &arg, depth)),
                Err(field) => text + field,
            }))
        })
    }

    /// An operator, a record or a function.
    fn make(&mut self, scope: &Scope, kind: &Type, depth: u32) -> String {
        let mut operator = |operands: &Type, operators: &[&str]| {
            let [a, b] = [(); 2].map(|()| self.expr(scope, operands, depth));
            format!("{a} {} {b}", operators[self.rng.usize(..operators.len())])
        };
        match kind {
            Int => operator(&Int, &["+", "+", "+", "-", "-", "*", "/", "%"]),
            Bool => {
                let [logic, order] =
                    [operator(&Bool, &["and", "or", "=="]), operator(&Int, &["<", "<=", "=="])];
                [logic, format!("not ({order})"), order.clone(), order][self.rng.usize(..4)].clone()
            }
            List => {
                let (item, rest) = (self.expr(scope, &Int, depth), self.expr(scope, &List, depth));
                format!("{{last = false, item = {item}, rest = {rest}}}")
            }
            Pair(parts) => {
                let [left, right] = [0, 1].map(|side| self.expr(scope, &parts[side], depth));
                format!("{{right = {right}, left = {left}}}")
            }
            Function(parts) => {
                let name = self.name();
                format!(
                    "fun {name} -> {}",
                    self.expr(&with(scope, &[(&name, &parts[0])]), &parts[1], depth)
                )
            }
        }
    }

    fn leaf(&mut self, scope: &Scope, kind: &Type) -> String {
        let fitting: Vec<_> = scope.iter().filter(|(_, it)| it == kind).collect();
        match kind {
            _ if self.rng.u8(..4) > 0
                && let Some((name, _)) = self.rng.choice(fitting) =>
            {
                name.clone()
            }
            Int if self.rng.u8(..4) == 0 => "input".to_owned(),
            Int => self.rng.u8(..4).to_string(),
            Bool => self.rng.bool().to_string(),
            List if self.rng.bool() => "{last = true}".to_owned(),
            _ => format!("({})", self.make(scope, kind, 0)),
        }
    }
}
