//! Values, calls and conditions as Haskell source. A value is written as a derived `show` writes it.

mod functions;
mod literals;

use std::sync::Arc;

use forkwise_core::{Fact, IntOp, Language, Name, Notation, Shape, Term, Width, recurse};

pub(crate) use self::literals::{character, message, quoted};
use self::literals::{code, elements, is_nil};
use crate::Haskell;
use crate::compile::{DataCon, DataType};
use crate::floating;
use crate::ir::TAGS;
use crate::subjects::Call;
use crate::syntax::ast::Form;
use crate::values::{Step, WRAPPERS};

/// How a constructor of a sort is written. Each holds a name as queries spell it.
#[derive(Debug)]
pub(crate) enum Style {
    Constructor {
        name: String,
        /// Its precedence, if it stands between its fields.
        infix: Option<u8>,
        labels: Vec<Name>,
        is_exported: bool,
    },
    Ratio,
    /// `fromList`, and its module.
    Container(String, &'static str),
    /// `listArray`.
    Array(String),
    /// The function through which a value of an abstract type is seen.
    View(String),
    /// A function, and the way into its result.
    Call(String, Vec<Step>),
}

impl Style {
    pub(crate) fn constructor(name: String, it: &DataCon, data: &DataType) -> Style {
        if data.in_library && &*it.name == ":%" {
            return Style::Ratio;
        }
        let infix = (it.form == Form::Infix).then_some(it.fixity.precedence);
        let labels = it.fields.iter().filter_map(|field| field.label).collect();
        Style::Constructor { name, infix, labels, is_exported: it.exported }
    }
}

/// The precedence of an application, and of what needs no parentheses anywhere.
const APPLICATION: u8 = 10;
const ATOM: u8 = 11;

/// What a term is written as.
#[derive(Clone, Copy, PartialEq)]
enum Syntax {
    Result,
    /// Without the labels of records.
    Argument,
    /// A pattern in the program's own module, where it has no view.
    Key,
    /// A pattern in a client of the program, with `ViewPatterns` and `BangPatterns`.
    Pattern,
}

#[derive(Clone, Copy)]
pub(crate) struct Printer<'h> {
    haskell: &'h Haskell,
    syntax: Syntax,
}

fn is_operator(name: &str) -> bool {
    !name.ends_with(|c: char| c.is_alphanumeric() || "_')]".contains(c))
}

/// `name`, as it stands before its arguments.
pub(crate) fn prefix(name: &str) -> String {
    if is_operator(name) { format!("({name})") } else { name.to_owned() }
}

/// A text, and the precedence of its outermost operator.
type Phrase = (String, u8);

fn within(needed: u8, (text, own): Phrase) -> String {
    if own < needed { format!("({text})") } else { text }
}

fn applied(head: String, args: impl IntoIterator<Item = Phrase>) -> Phrase {
    let apply = |(text, _): Phrase, arg| (text + " " + &within(ATOM, arg), APPLICATION);
    args.into_iter().fold((head, ATOM), apply)
}

fn number(text: String) -> Phrase {
    let precedence = if text.starts_with('-') { 6 } else { ATOM };
    (text, precedence)
}

impl<'h> Printer<'h> {
    pub(crate) fn new(haskell: &'h Haskell) -> Printer<'h> {
        Printer { haskell, syntax: Syntax::Result }
    }

    fn with(self, syntax: Syntax) -> Printer<'h> {
        Printer { syntax, ..self }
    }

    pub(crate) fn value(self, term: &Term) -> String {
        self.phrase(term).0
    }

    /// A pattern that fits `term` as far as a client can name it.
    pub(crate) fn pattern(self, term: &Term) -> String {
        self.with(Syntax::Pattern).value(term)
    }

    pub(crate) fn application(self, head: &str, args: &[Term]) -> String {
        applied(prefix(head), args.iter().map(|it| self.with(Syntax::Argument).phrase(it))).0
    }

    pub(crate) fn call(self, call: &Call, args: &[Term], is_typed: bool) -> String {
        let typed = |phrase: Phrase, ty: &Option<String>| match ty {
            Some(ty) if is_typed => (format!("{} :: {ty}", within(1, phrase)), 0),
            _ => phrase,
        };
        let mut args = args.iter().map(|it| self.with(Syntax::Argument).phrase(it));
        let own = call.annotations.iter().zip(&mut args).map(|(ty, arg)| typed(arg, ty));
        let own = typed(applied(call.head.clone(), own), &call.result);
        match &call.runner {
            Some(runner) => applied(runner.clone(), [own].into_iter().chain(args)).0,
            None => own.0,
        }
    }

    pub(crate) fn fact(self, fact: &Fact) -> String {
        if let Fact::IsNot(list, Shape::Data(name, 2)) = fact
            && *name == TAGS.cons
        {
            return self.fact(&Fact::Equal(list.clone(), Term::data(TAGS.nil, [])));
        }
        let show = |term: &Term| within(5, self.with(Syntax::Argument).phrase(term));
        // A literal may hold anything, so the operator is replaced before the values are put in.
        let template = Notation::curried().show_fact(fact, &|it| show(it).replace(' ', "\0"));
        template.replace(" != ", " /= ").replace('\0', " ")
    }

    fn style(self, term: &Term) -> Option<Arc<Style>> {
        let Term::Data(name, fields) = term else { return None };
        self.haskell.catalogue().styles.get(&(*name, fields.len())).cloned()
    }

    /// Whether a part of `term` is written as a call of a function.
    pub(crate) fn holds_call(self, term: &Term) -> bool {
        let is_call = |it: &Style| !matches!(it, Style::Constructor { .. });
        term.parts().any(|it| self.style(it).is_some_and(|it| is_call(&it)))
    }

    /// Whether the constructor at the top of `term` is one that clients cannot name.
    pub(crate) fn is_hidden(self, term: &Term) -> bool {
        matches!(self.style(term).as_deref(), Some(Style::Constructor { is_exported: false, .. }))
    }

    fn is_pattern(self) -> bool {
        matches!(self.syntax, Syntax::Key | Syntax::Pattern)
    }

    fn phrase(self, term: &Term) -> Phrase {
        let atom = |text: &str| (text.to_owned(), ATOM);
        let absent = |text: &str| atom(if self.is_pattern() { "_" } else { text });
        recurse(|| match term {
            Term::Int(n) => number(n.to_string()),
            Term::Unknown(id) => (format!("_{id}"), ATOM),
            Term::Variable(name) => atom(name),
            Term::Arith(op, width, operands) => self.arithmetic(*op, *width, operands),
            Term::Opaque => absent("<function>"),
            _ if let Some(truth) = term.as_boolean() => atom(if truth { "True" } else { "False" }),
            _ if let Some(table) = term.as_table() => self.table(&table),
            _ if let Some(error) = term.as_thrown() => {
                absent(&format!("<{}>", Language::show_error(self.haskell, error)))
            }
            _ if *term == Term::undefined() => absent("undefined"),
            _ if *term == Term::elided() => absent("..."),
            Term::Data(name, _) if *name == WRAPPERS.opaque => absent("<opaque>"),
            Term::Data(name, _) if *name == WRAPPERS.function => absent("<function>"),
            Term::Data(name, _) if *name == WRAPPERS.unmade => absent("undefined"),
            Term::Data(name, fields) => match &fields[..] {
                [inside] if name.starts_with(' ') => self.wrapped(*name, inside),
                [_, _] if *name == TAGS.cons => self.list(term),
                [_, _, ..] if name.starts_with("(,") => {
                    (self.sequence('(', fields.iter(), ')'), ATOM)
                }
                _ if let Some(style) = self.style(term) => self.styled(&style, fields),
                [] => number(name.to_string()),
                _ => applied(prefix(name), fields.iter().map(|it| self.phrase(it))),
            },
            _ => atom("_"),
        })
    }

    fn sequence<'t>(
        self,
        open: char,
        terms: impl Iterator<Item = &'t Term>,
        close: char,
    ) -> String {
        let parts: Vec<_> = terms.map(|it| self.value(it)).collect();
        format!("{open}{}{close}", parts.join(","))
    }

    fn list(self, list: &Term) -> Phrase {
        let (elements, end) = elements(list);
        if is_nil(end) {
            return (self.sequence('[', elements.into_iter(), ']'), ATOM);
        }
        let parts = elements.into_iter().chain([end]).map(|it| within(6, self.phrase(it)));
        (parts.collect::<Vec<_>>().join(" : "), 5)
    }

    /// A character, a string or a floating-point number.
    fn wrapped(self, name: Name, inside: &Term) -> Phrase {
        if name == WRAPPERS.string {
            let (characters, end) = elements(inside);
            let codes = characters.iter().map(|it| code(it.fields().first()?));
            return match codes.collect::<Option<Vec<_>>>() {
                Some(codes) if is_nil(end) => (quoted(codes, '"'), ATOM),
                Some(codes) if *end == Term::elided() && !self.is_pattern() => {
                    (format!("{} ++ ...", quoted(codes, '"')), 5)
                }
                _ => self.phrase(inside),
            };
        }
        match (inside, name == WRAPPERS.char) {
            (Term::Int(_), true) => (quoted(code(inside), '\''), ATOM),
            (Term::Unknown(_) | Term::Arith(..), true) => {
                applied("chr".into(), [self.phrase(inside)])
            }
            _ if let Some(x) = inside.as_float() => match self.syntax {
                Syntax::Pattern if x.is_nan() => ("(isNaN -> True)".to_owned(), ATOM),
                Syntax::Pattern if x.is_infinite() => {
                    (format!("((== {}/0) -> True)", x.signum()), ATOM)
                }
                _ => number(floating::to_string(x, name == WRAPPERS.float)),
            },
            _ => self.phrase(inside),
        }
    }

    fn styled(self, style: &Style, fields: &[Term]) -> Phrase {
        let phrases = || fields.iter().map(|it| self.phrase(it));
        let between = |name: &str, precedence: u8| {
            let name = if is_operator(name) { name.to_owned() } else { format!("`{name}`") };
            let sides: Vec<_> = phrases().map(|it| within(precedence + 1, it)).collect();
            (sides.join(&format!(" {name} ")), precedence)
        };
        let is_pattern = self.syntax == Syntax::Pattern;
        match style {
            Style::Constructor { is_exported: false, .. } if is_pattern => {
                ("(!_)".to_owned(), ATOM)
            }
            Style::Constructor { name, infix: Some(precedence), .. } => between(name, *precedence),
            Style::Constructor { name, labels, .. }
                if self.syntax == Syntax::Result && !labels.is_empty() =>
            {
                let field = |(label, it): (&Name, Phrase)| format!("{} = {}", prefix(label), it.0);
                let fields: Vec<_> = labels.iter().zip(phrases()).map(field).collect();
                (format!("{} {{{}}}", prefix(name), fields.join(", ")), APPLICATION)
            }
            Style::Constructor { name, .. } => applied(prefix(name), phrases()),
            Style::Ratio if is_pattern => {
                (format!("((== {}) -> True)", between("Data.Ratio.%", 7).0), ATOM)
            }
            Style::Ratio => between("%", 7),
            Style::Container(_, module) if is_pattern => {
                let view = match *module {
                    "Data.Sequence" => "Data.Foldable.toList".into(),
                    "Data.Text" => "Data.Text.unpack".into(),
                    _ => format!("{module}.toList"),
                };
                (format!("({view} -> {})", self.value(&fields[0])), ATOM)
            }
            Style::Array(_) if is_pattern => {
                let view = "(\\a -> (Data.Array.bounds a, Data.Array.elems a))";
                (format!("({view} -> {})", self.value(&fields[0])), ATOM)
            }
            Style::Array(name) => match fields[0].fields() {
                parts @ [_, _] => applied(name.clone(), parts.iter().map(|it| self.phrase(it))),
                _ => applied(format!("uncurry {name}"), phrases()),
            },
            Style::View(name) if is_pattern => {
                (format!("({} -> {})", prefix(name), self.value(&fields[0])), ATOM)
            }
            Style::View(name) => (format!("<{name} gives {}>", self.value(&fields[0])), ATOM),
            Style::Container(name, _) => applied(name.clone(), phrases()),
            Style::Call(name, steps) => {
                let lists = steps.iter().filter(|it| matches!(it, Step::Element(_))).count();
                let mut phrases = phrases();
                let args: Vec<_> = phrases.by_ref().take(fields.len() - lists).collect();
                let call = match <[_; 2]>::try_from(args) {
                    Ok(sides) if is_operator(name) => {
                        (sides.map(|it| within(APPLICATION, it)).join(&format!(" {name} ")), 0)
                    }
                    args => applied(prefix(name), args.map_or_else(|it| it, Vec::from)),
                };
                steps.iter().fold(call, |whole, step| match step {
                    Step::Field { constructor, shape, index } => {
                        let arity = shape.as_ref().map_or(1, |it| it.arity());
                        applied(selector(constructor, arity, *index), [whole])
                    }
                    Step::Element(_) => {
                        let position = phrases.next().map(|it| within(APPLICATION, it));
                        (
                            format!(
                                "{} !! {}",
                                within(APPLICATION, whole),
                                position.unwrap_or_default()
                            ),
                            9,
                        )
                    }
                })
            }
        }
    }

    fn arithmetic(self, op: IntOp, width: Width, operands: &[Term]) -> Phrase {
        let (a, b, zero) = (&operands[0], &operands[1], Term::int(0));
        let (symbol, precedence) = match op {
            IntOp::Add if *b == zero && width != Width::Unbounded => {
                return applied("fromIntegral".into(), [self.phrase(a)]);
            }
            IntOp::Sub if *a == zero => return (format!("-{}", within(7, self.phrase(b))), 6),
            IntOp::Add => ("+", 6),
            IntOp::Sub => ("-", 6),
            IntOp::Mul => ("*", 7),
            IntOp::Quot => ("`quot`", 7),
            IntOp::Rem => ("`rem`", 7),
            IntOp::Div => ("`div`", 7),
            IntOp::Mod => ("`mod`", 7),
            IntOp::And => (".&.", 7),
            IntOp::Or => (".|.", 5),
            IntOp::Xor => ("`xor`", 6),
            IntOp::Shl => ("`shiftL`", 8),
            _ => ("`shiftR`", 8),
        };
        let (a, b) = (within(precedence, self.phrase(a)), within(precedence + 1, self.phrase(b)));
        (format!("{a} {symbol} {b}"), precedence)
    }
}

/// A function that gives a field of `constructor`, and needs no import.
fn selector(constructor: &str, arity: usize, index: usize) -> String {
    let fields: Vec<_> = (0..arity).map(|it| if it == index { "x" } else { "_" }).collect();
    match constructor {
        "(,)" => ["fst", "snd"][index].to_owned(),
        _ if constructor.starts_with("(,") => format!("(\\({}) -> x)", fields.join(",")),
        _ => format!("(\\({} {}) -> x)", prefix(constructor), fields.join(" ")),
    }
}
