//! Prints values, calls and conditions in the two common styles.

use std::fmt::{self, Write};

use crate::fact::Fact;
use crate::int::{Int, IntOp, Relation, Width};
use crate::shape::Shape;
use crate::sort::Sort;
use crate::stack::recurse;
use crate::table::Table;
use crate::term::{TUPLE, Term, marker};

/// How a language writes values. The default is `Node(Leaf, 1)` and `f(a, b)`.
///
/// Three constructor names have syntax of their own: [`NIL`](Self::NIL) and [`CONS`](Self::CONS)
/// print as `[a, b]` or `a :: rest`, and [`TUPLE`](Self::TUPLE) as `(a, b)`.
#[derive(Clone, Debug, Default)]
pub struct Notation {
    curried: bool,
}

/// How tightly a term holds together, loosest first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Level {
    Free,
    /// Languages disagree on the rank of bitwise operators, so they are always bracketed.
    Bitwise,
    Cons,
    Sum,
    Product,
    Application,
    Atom,
}

impl Notation {
    /// The empty list.
    pub const NIL: &str = "[]";
    /// A list's first element and the rest.
    pub const CONS: &str = "::";
    /// A tuple of any length.
    pub const TUPLE: &str = TUPLE;

    /// The style of `Node Leaf 1` and `f a b`.
    pub fn curried() -> Notation {
        Notation { curried: true }
    }

    /// The source text of a value.
    pub fn show(&self, term: &Term) -> String {
        self.show_with(term, &|_| None)
    }

    /// As [`show`](Self::show), but any part for which `special` gives a text is written so.
    pub fn show_with(&self, term: &Term, special: &dyn Fn(&Term) -> Option<String>) -> String {
        let mut printer = Printer { notation: self, special, text: String::new() };
        printer.term(term, Level::Free);
        printer.text
    }

    /// The source text of a call.
    pub fn show_call(&self, function: &str, args: &[Term]) -> String {
        let mut printer = Printer { notation: self, special: &|_| None, text: String::new() };
        printer.application(function, args);
        printer.text
    }

    /// The source text of a condition, whose values `show` writes.
    pub fn show_fact(&self, fact: &Fact, show: &dyn Fn(&Term) -> String) -> String {
        let compare = |relation, a: &Term, b: &Term| {
            let side = |term: &Term| match term {
                Term::Arith(op, ..) if level(*op) == Level::Bitwise => format!("({})", show(term)),
                _ => show(term),
            };
            format!("{} {} {}", side(a), symbol(relation), side(b))
        };
        let shape = |relation, term: &Term, shape: &Shape| {
            let is = if relation == Relation::Eq { "is" } else { "is not" };
            match shape {
                Shape::Data(name, arity) => {
                    compare(relation, term, &Term::data(name, vec![Term::Any; *arity]))
                }
                Shape::Literal(n) => compare(relation, term, &Term::int(n)),
                Shape::Int => format!("{} {is} an integer", show(term)),
                Shape::Function => format!("{} {is} a function", show(term)),
            }
        };
        match fact {
            Fact::Equal(a, b) => compare(Relation::Eq, a, b),
            Fact::Compare(relation, a, b) => compare(*relation, a, b),
            Fact::Differs(pairs) => {
                let each: Vec<_> = pairs.iter().map(|(a, b)| compare(Relation::Ne, a, b)).collect();
                if each.len() == 1 { each.concat() } else { format!("({})", each.join(" || ")) }
            }
            Fact::Is(term, it) => shape(Relation::Eq, term, it),
            Fact::IsNot(term, it) => shape(Relation::Ne, term, it),
            Fact::Within(term, Sort::Int(Width::Unbounded)) => {
                shape(Relation::Eq, term, &Shape::Int)
            }
            Fact::Within(term, Sort::Int(width)) => format!("{} is of type {width:?}", show(term)),
            Fact::Within(term, Sort::Data(name)) => format!("{} is of type {name}", show(term)),
            Fact::Within(term, sort) => format!("{} is of type {sort:?}", show(term)),
        }
    }
}

/// C's symbol for `op`, unless it is written as a function.
pub(crate) fn infix(op: IntOp) -> Option<&'static str> {
    match op {
        IntOp::Add => Some("+"),
        IntOp::Sub => Some("-"),
        IntOp::Mul => Some("*"),
        IntOp::Quot => Some("/"),
        IntOp::Rem => Some("%"),
        IntOp::And => Some("&"),
        IntOp::Or => Some("|"),
        IntOp::Xor => Some("^"),
        IntOp::Shl => Some("<<"),
        IntOp::Shr => Some(">>"),
        IntOp::Div | IntOp::Mod => None,
    }
}

impl fmt::Debug for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Notation::default().show(self))
    }
}

pub(crate) fn symbol(relation: Relation) -> &'static str {
    match relation {
        Relation::Eq => "==",
        Relation::Ne => "!=",
        Relation::Lt => "<",
        Relation::Le => "<=",
        Relation::Gt => ">",
        Relation::Ge => ">=",
    }
}

fn level(op: IntOp) -> Level {
    match op {
        IntOp::Add | IntOp::Sub => Level::Sum,
        IntOp::Mul | IntOp::Quot | IntOp::Rem | IntOp::Div | IntOp::Mod => Level::Product,
        _ => Level::Bitwise,
    }
}

struct Printer<'a> {
    notation: &'a Notation,
    special: &'a dyn Fn(&Term) -> Option<String>,
    text: String,
}

impl Printer<'_> {
    /// Writes `term`, in brackets unless it holds together at least as tightly as `needed`.
    fn term(&mut self, term: &Term, needed: Level) {
        if let Some(text) = (self.special)(term) {
            return self.text.push_str(&text);
        }
        recurse(|| match term {
            Term::Int(n) if n.is_negative() && needed > Level::Sum => {
                self.put(format_args!("({n})"))
            }
            Term::Int(n) => self.put(n),
            Term::Unknown(id) => self.put(format_args!("_{id}")),
            Term::Variable(name) => self.put(name),
            Term::Any => self.put("_"),
            Term::Opaque => self.put("<function>"),
            _ if let Some(table) = term.as_table() => self.table(&table),
            _ if let Some(error) = term.as_thrown() => self.sequence("<", [error].into_iter(), ">"),
            Term::Data(name, fields) => match (name.as_str(), fields.len()) {
                (Notation::CONS, 2) => self.list(term, needed),
                (marker::ELIDED, 0) => self.put("..."),
                (marker::UNDEFINED, 0) => self.put("undefined"),
                (Notation::TUPLE, _) => self.sequence("(", fields.iter(), ")"),
                (_, 0) => self.put(name),
                _ => self.applied(name, fields, needed),
            },
            Term::Arith(op, width, operands) => self.arith(*op, *width, operands, needed),
        });
    }

    fn put(&mut self, part: impl fmt::Display) {
        write!(self.text, "{part}").expect("a string takes any text");
    }

    fn bracketed(&mut self, brackets: bool, inside: impl FnOnce(&mut Self)) {
        self.put(if brackets { "(" } else { "" });
        inside(self);
        self.put(if brackets { ")" } else { "" });
    }

    fn sequence<'t>(&mut self, open: &str, terms: impl Iterator<Item = &'t Term>, close: &str) {
        self.put(open);
        for (index, term) in terms.enumerate() {
            self.put(if index > 0 { ", " } else { "" });
            self.term(term, Level::Free);
        }
        self.put(close);
    }

    fn applied(&mut self, head: &str, args: &[Term], needed: Level) {
        let brackets = self.notation.curried && needed > Level::Application;
        self.bracketed(brackets, |printer| printer.application(head, args));
    }

    fn application(&mut self, head: &str, args: &[Term]) {
        self.put(head);
        if !self.notation.curried {
            return self.sequence("(", args.iter(), ")");
        }
        for arg in args {
            self.put(" ");
            self.term(arg, Level::Atom);
        }
    }

    fn table(&mut self, table: &Table<'_>) {
        self.put("{");
        for (args, result) in &table.entries {
            self.sequence("(", args.iter(), ") -> ");
            self.term(result, Level::Free);
            self.put(", ");
        }
        self.put("_ -> ");
        self.term(table.otherwise.map_or(&Term::Any, |(_, result)| result), Level::Free);
        self.put("}");
    }

    fn list(&mut self, mut rest: &Term, needed: Level) {
        let mut elements = Vec::new();
        while let Term::Data(name, fields) = rest
            && let (Notation::CONS, [first, tail]) = (name.as_str(), &**fields)
        {
            elements.push(first);
            rest = tail;
        }
        if *rest == Term::data(Notation::NIL, []) {
            return self.sequence("[", elements.into_iter(), "]");
        }
        self.bracketed(needed > Level::Cons, |printer| {
            for element in elements {
                printer.term(element, Level::Sum);
                printer.put(" :: ");
            }
            printer.term(rest, Level::Cons);
        });
    }

    fn arith(&mut self, op: IntOp, width: Width, operands: &[Term], needed: Level) {
        let zero = Term::Int(Int::from(0));
        match (op, operands, infix(op)) {
            (IntOp::Add, [n, b], _) if *b == zero && width != Width::Unbounded => {
                self.applied(&format!("{width:?}").to_lowercase(), std::slice::from_ref(n), needed);
            }
            (IntOp::Sub, [a, n], _) if *a == zero => {
                self.bracketed(needed > Level::Sum, |printer| {
                    printer.put("-");
                    printer.term(n, Level::Application);
                })
            }
            (_, [a, b], Some(symbol)) => self.bracketed(needed > level(op), |printer| {
                let (left, right) = match level(op) {
                    Level::Sum => (Level::Sum, Level::Product),
                    Level::Product => (Level::Product, Level::Application),
                    _ => (Level::Application, Level::Application),
                };
                printer.term(a, left);
                printer.put(format_args!(" {symbol} "));
                printer.term(b, right);
            }),
            _ => self.applied(&format!("{op:?}").to_lowercase(), operands, needed),
        }
    }
}
