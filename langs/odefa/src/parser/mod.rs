//! Turns tokens into the syntax tree, resolving names on the way. This is what both grammars share.

mod clauses;
mod natural;
mod scope;

use forkwise_core::{
    Diagnostic, IntOp, Lexeme, Name, Nesting, Relation, Signature, Source, Span, Spanned, Tokens,
    Unknown, abridged,
};
use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};

use self::scope::{Known, Scope};
use crate::lexer::{Dialect, Token, lex};
use crate::records::Layouts;
use crate::syntax::{Binding, Expr, Kind, Lambda, Operator};

/// How deep expressions and patterns may nest. The links of a chain do not count.
const MAX_NESTING: usize = 50_000;

type Parsed<T> = Result<T, Diagnostic>;

/// A parsed program, or an expression that sees a program's outermost bindings.
pub struct Text {
    pub(crate) expr: Expr,
    pub(crate) layouts: Layouts,
    /// The program's outermost bindings.
    pub(crate) scope: Scope,
    /// For each of its own outermost bindings, those that it mentions. The last entry is for the rest.
    pub(crate) mentions: Vec<Vec<usize>>,
}

pub(crate) fn program(source: &Source) -> Parsed<Text> {
    let dialect = Dialect::of(source);
    let mut parser = Parser::new(lex(source, dialect)?, Scope::default(), Layouts::default());
    let expr = match dialect {
        Dialect::Clauses => parser.clauses(true, Token::EndOfText, "`;` or the end of the text")?,
        Dialect::Natural => parser.natural(true)?,
    };
    Ok(parser.finish(expr))
}

/// An expression that sees the outermost bindings of `program`, and its unknowns.
pub(crate) fn query(source: &Source, program: &Text) -> Parsed<(Text, Vec<Unknown>)> {
    let tokens = lex(source, Dialect::Natural)?;
    let mut parser = Parser::new(tokens, program.scope.clone(), program.layouts.clone());
    parser.unknowns = Some(IndexMap::new());
    let expr = parser.natural(false)?;
    let unknowns = parser.unknowns.take().unwrap_or_default().into_values().collect();
    Ok((parser.finish(expr), unknowns))
}

struct Parser<'a> {
    tokens: Tokens<'a, Token>,
    scope: Scope,
    layouts: Layouts,
    mentions: Vec<Vec<usize>>,
    /// The unbound names of a query.
    unknowns: Option<IndexMap<Name, Unknown>>,
    /// Every name that A-normal form has bound so far.
    taken: FxHashSet<Name>,
    /// By the position of each `rec`, the name and the arity of each function of its group.
    groups: FxHashMap<usize, Vec<(Name, usize)>>,
    /// How many more undefined names get a suggestion, each of which reads the whole scope.
    suggestions: usize,
}

impl<'a> Parser<'a> {
    fn new(tokens: Tokens<'a, Token>, scope: Scope, layouts: Layouts) -> Parser<'a> {
        Parser {
            groups: natural::groups(tokens.rest()),
            tokens: tokens.with_help(help),
            scope,
            layouts,
            mentions: vec![Vec::new()],
            unknowns: None,
            taken: FxHashSet::default(),
            suggestions: 20,
        }
    }

    fn finish(self, expr: Expr) -> Text {
        Text { expr, layouts: self.layouts, scope: self.scope, mentions: self.mentions }
    }

    /// Whether `name` is in scope. If it is an outermost binding, that is noted.
    fn mention(&mut self, name: Name) -> bool {
        let known = self.scope.get(name);
        let mentions = self.mentions.last_mut().expect("there is always an entry for the rest");
        mentions.extend(known.and_then(|known| known.definition));
        known.is_some()
    }

    /// Brings the names of `binding` into scope.
    fn define(&mut self, binding: &Binding, outermost: bool) {
        let definition = outermost.then(|| self.mentions.len() - 1);
        if let Binding::Value(name, _) = binding {
            self.scope.bind(**name, Known { arity: 0, definition });
        }
        for Lambda { signature, .. } in binding.lambdas() {
            self.scope.bind(signature.name, Known { arity: signature.arity, definition });
        }
        if outermost {
            self.mentions.push(Vec::new());
        }
    }

    /// `name = value`. A function takes the name that it is bound to.
    fn value_binding(name: Spanned<Name>, value: Expr) -> Binding {
        let span = value.span();
        let mut kind = value.into_inner();
        if let Kind::Function(Lambda { signature, .. }) = &mut kind {
            signature.name = *name;
        }
        Binding::Value(name, Spanned::new(span, kind))
    }

    /// A function of `params`, whose body `body` reads.
    fn lambda(
        &mut self,
        name: Name,
        span: Span,
        params: Vec<Name>,
        body: impl FnOnce(&mut Self) -> Parsed<Expr>,
    ) -> Parsed<Lambda> {
        let outer = self.scope.len();
        params.iter().for_each(|param| self.scope.bind(*param, Known::default()));
        let body = body(self)?;
        self.scope.truncate(outer);
        let signature = Signature::new(name, params.len()).at(span).curried();
        Ok(Lambda { signature, params, body })
    }

    /// Digits, perhaps after `-`.
    fn integer(&mut self) -> Parsed<Kind> {
        let sign = if self.tokens.eat(Token::Minus) { "-" } else { "" };
        let Lexeme { text, span, .. } = self.tokens.expect(Token::Integer, "an integer")?;
        let too_long = |_| Diagnostic::at(span, "this integer has too many digits");
        format!("{sign}{text}").parse().map(Kind::Int).map_err(too_long)
    }

    /// `{label = item, ...}`.
    fn fields<T>(&mut self, item: impl Fn(&mut Self) -> Parsed<T>) -> Parsed<Vec<(Name, T)>> {
        let mut fields = IndexMap::new();
        self.tokens.advance();
        while !self.tokens.eat(Token::CloseRecord) {
            let label = self.name("a label or `}`")?;
            self.tokens.expect(Token::Is, "`=`")?;
            if fields.insert(*label, self.nested(&item)?).is_some() {
                let message = format!("the label `{}` is given twice", abridged(&label));
                return Err(Diagnostic::at(label.span(), message));
            } else if self.tokens.peek() != Token::CloseRecord {
                self.tokens.expect(Token::Comma, "`,` or `}`")?;
            }
        }
        Ok(fields.into_iter().collect())
    }

    fn record(&mut self, field: impl Fn(&mut Self) -> Parsed<Expr>) -> Parsed<Kind> {
        let fields = self.fields(field)?;
        let mut labels: Vec<_> = fields.iter().map(|(label, _)| *label).collect();
        labels.sort();
        let placed = |(label, value)| (labels.partition_point(|other| *other < label), value);
        Ok(Kind::Record(self.layouts.add(&labels), fields.into_iter().map(placed).collect()))
    }

    /// The label after a dot.
    fn projection(&mut self, record: Expr) -> Parsed<Kind> {
        let label = *self.name("a label")?;
        self.layouts.projected.insert(label);
        Ok(Kind::Project(record, label))
    }

    fn operator(&self) -> Option<Operator> {
        Some(match self.tokens.peek() {
            Token::Plus => Operator::Arith(IntOp::Add),
            Token::Minus => Operator::Arith(IntOp::Sub),
            Token::Star => Operator::Arith(IntOp::Mul),
            Token::Slash => Operator::Arith(IntOp::Quot),
            Token::Percent => Operator::Arith(IntOp::Rem),
            Token::Less => Operator::Compare(Relation::Lt),
            Token::LessOrEqual => Operator::Compare(Relation::Le),
            Token::Equal => Operator::Equal,
            Token::And => Operator::And,
            Token::Or => Operator::Or,
            Token::Xor => Operator::Xor,
            _ => return None,
        })
    }

    fn name(&mut self, wanted: &str) -> Parsed<Spanned<Name>> {
        let Lexeme { text, span, .. } = self.tokens.expect(Token::Name, wanted)?;
        Ok(Spanned::new(span, Name::new(text)))
    }

    fn nested<T>(&mut self, inner: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        Nesting::within(MAX_NESTING, self.tokens.span(), || inner(self))
    }

    /// `node`, written from `start` to the last token that was taken.
    fn since<T>(&self, start: Span, node: T) -> Spanned<T> {
        Spanned::new(self.tokens.since(start), node)
    }

    fn undefined(&self, name: &Spanned<Name>) -> Diagnostic {
        let known = self.scope.names().filter(|_| self.suggestions > 0);
        Diagnostic::at(name.span(), format!("`{}` is not defined", abridged(name)))
            .suggesting(name, known)
    }
}

fn help(found: Token, wanted: &str) -> Option<&'static str> {
    (found == Token::Is && wanted == "`then`").then_some("equality is written `==`")
}
