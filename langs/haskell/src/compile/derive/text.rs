//! `Show` and `Read`.

use forkwise_core::Name;

use super::{Writer, int, int_type, make, string};
use crate::compile::entities::DataCon;
use crate::compile::typed::{self, Expr, Pattern, Var, local};
use crate::compile::types::{NAMES, Type};
use crate::ir::TAGS;
use crate::syntax::ast::Form;

/// A part of how a value is written.
enum Piece {
    Token(&'static str),
    Space,
    /// The field at a position, and the precedence around it.
    Field(usize, usize),
}

/// The precedence of application.
const APPLICATION: usize = 10;

fn is_operator(name: Name) -> bool {
    !name.starts_with(|c: char| c.is_alphabetic() || c == '_')
}

fn prefix(name: Name) -> Vec<Piece> {
    let tokens =
        if is_operator(name) { vec!["(", name.as_str(), ")"] } else { vec![name.as_str()] };
    tokens.into_iter().map(Piece::Token).collect()
}

/// How `constructor` is written, and the highest precedence at which that needs no parentheses.
fn layout(constructor: &DataCon) -> (Vec<Piece>, Option<usize>) {
    use Piece::{Field, Space, Token};
    let (name, mut pieces) = (constructor.name, prefix(constructor.name));
    match constructor.form {
        _ if constructor.fields.is_empty() => return (pieces, None),
        _ if name.starts_with("(,") => {
            let part = |it| [Token(if it == 0 { "(" } else { "," }), Field(it, 0)];
            return (
                (0..constructor.fields.len()).flat_map(part).chain([Token(")")]).collect(),
                None,
            );
        }
        Form::Infix => {
            let own = usize::from(constructor.fixity.precedence);
            let tokens =
                if is_operator(name) { vec![name.as_str()] } else { vec!["`", name.as_str(), "`"] };
            pieces = vec![Field(0, own + 1), Space];
            pieces.extend(tokens.into_iter().map(Token).chain([Space, Field(1, own + 1)]));
            return (pieces, Some(own));
        }
        Form::Prefix => pieces.extend(
            (0..constructor.fields.len()).flat_map(|it| [Space, Field(it, APPLICATION + 1)]),
        ),
        Form::Record => {
            for (position, label) in constructor.fields.iter().filter_map(|it| it.label).enumerate()
            {
                pieces.extend(if position == 0 {
                    [Space, Token("{")]
                } else {
                    [Token(","), Space]
                });
                pieces.extend(prefix(label).into_iter().chain([
                    Space,
                    Token("="),
                    Space,
                    Field(position, 0),
                ]));
            }
            pieces.push(Token("}"));
        }
    }
    (pieces, Some(APPLICATION))
}

impl Writer<'_> {
    /// Whether `precedence` is above `limit`.
    fn exceeds(&self, precedence: Var, limit: Option<usize>) -> Expr {
        match limit {
            Some(limit) => self.call(">", &[&int_type()], [local(precedence), int(limit)]),
            None => self.call("False", &[], []),
        }
    }

    pub(super) fn show(&mut self) -> (Vec<Var>, Expr) {
        let [precedence, value, rest] = self.vars();
        let body = self.cases(value, |this, constructor, fields| {
            let ((pieces, limit), [end]) = (layout(constructor), this.vars());
            let runs = pieces
                .chunk_by(|a, b| !matches!(a, Piece::Field(..)) && !matches!(b, Piece::Field(..)));
            let text = runs.rev().fold(local(end), |rest, run| match run {
                [Piece::Field(position, around)] => {
                    let ty = &constructor.fields[*position].ty;
                    this.call("showsPrec", &[ty], [int(*around), local(fields[*position]), rest])
                }
                _ => {
                    let text: String = run
                        .iter()
                        .map(|it| if let Piece::Token(token) = it { token } else { " " })
                        .collect();
                    this.call("++", &[], [string(&text), rest])
                }
            });
            this.call(
                "showParen",
                &[],
                [this.exceeds(precedence, limit), typed::lambda([end], text), local(rest)],
            )
        });
        (vec![precedence, value, rest], body)
    }

    pub(super) fn read(&mut self) -> (Vec<Var>, Expr) {
        let [precedence, text] = self.vars();
        let mut all = typed::value(self.compiler.syntax.values[&TAGS.nil], []);
        for constructor in self.data.constructors.clone().iter().rev() {
            // A record may stand without parentheses wherever an argument may.
            let (pieces, limit) = layout(constructor);
            let limit = limit.filter(|_| constructor.form != Form::Record);
            let reader = self.reader(constructor, &pieces);
            let one =
                self.call("readParen", &[], [self.exceeds(precedence, limit), reader, local(text)]);
            all = self.call("++", &[], [one, all]);
        }
        (vec![precedence, text], all)
    }

    /// A function from a text to the ways of reading `pieces` at its start.
    fn reader(&mut self, constructor: &DataCon, pieces: &[Piece]) -> Expr {
        let ([start], fields) = (self.vars(), self.open(constructor).1);
        let (mut text, mut steps) = (start, Vec::<(Expr, Pattern)>::new());
        for piece in pieces {
            let [rest] = self.vars();
            steps.push(match piece {
                Piece::Space => continue,
                Piece::Token(token) => (
                    self.call("afterToken", &[], [string(token), local(text)]),
                    typed::variable(rest),
                ),
                Piece::Field(position, around) => (
                    self.call(
                        "readsPrec",
                        &[&constructor.fields[*position].ty],
                        [int(*around), local(text)],
                    ),
                    self.pair_pattern(typed::variable(fields[*position]), typed::variable(rest)),
                ),
            });
            text = rest;
        }
        let (list, result) = (
            Type::named(NAMES.list),
            self.pair(make(constructor, fields.into_iter().map(local)), local(text)),
        );
        let mut body = self.call("pure", &[&list], [result]);
        for (ways, pattern) in steps.into_iter().rev() {
            let [way] = self.vars();
            body = self.call(
                ">>=",
                &[&list],
                [ways, typed::lambda([way], typed::case(local(way), [(pattern, body)]))],
            );
        }
        typed::lambda([start], body)
    }
}
