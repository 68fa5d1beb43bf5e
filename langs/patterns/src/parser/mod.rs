//! Turns tokens into a syntax tree, resolving names and removing sugar on the way.
//!
//! Definitions see one another, so the names that are declared are gathered first.

mod expr;
mod names;
mod operators;
mod pattern;

use std::sync::Arc;

use forkwise_core::{
    Diagnostic, Int, Lexeme, Name, Nesting, Query, Signature, Source, Span, Tokens, abridged,
};

use self::names::Scope;
use crate::lexer::{Token, lex};
use crate::syntax::{Expr, Globals, Kind, Lambda, Patterns};

/// How deep expressions and patterns may nest. The links of a chain do not count.
const MAX_NESTING: usize = 50_000;

type Parsed<T> = Result<T, Diagnostic>;

pub(crate) fn program(files: &[Source]) -> Parsed<Patterns> {
    let files = files.iter().map(lex).collect::<Parsed<Vec<_>>>()?;
    let globals = names::globals(&files);
    let (mut definitions, mut queries, mut undefined) = (Vec::new(), Vec::new(), None);
    for tokens in files {
        let mut parser = Parser::new(tokens, &globals);
        parser.file(&mut definitions, &mut queries)?;
        undefined = undefined.or(parser.scope.error);
    }
    undefined.map_or(Ok(Patterns { globals, definitions, queries }), Err)
}

pub(crate) fn query(source: &Source, globals: &Globals) -> Parsed<Query<Arc<Expr>>> {
    let mut parser = Parser::new(lex(source)?, globals);
    let query = parser.query(!globals.definitions.contains_key(&Name::new("limit")))?;
    parser.tokens.expect(Token::EndOfText, "an operator or the end of the expression")?;
    parser.scope.error.map_or(Ok(query), Err)
}

struct Parser<'a> {
    tokens: Tokens<'a, Token>,
    /// Whether `limit 3` may end the expression being read. Elsewhere `limit` is a plain name.
    limited: bool,
    globals: &'a Globals,
    scope: Scope,
}

impl<'a> Parser<'a> {
    fn new(tokens: Tokens<'a, Token>, globals: &'a Globals) -> Parser<'a> {
        let scope = Scope::new(tokens.rest());
        Parser { tokens: tokens.with_help(help), limited: false, globals, scope }
    }

    fn file(
        &mut self,
        definitions: &mut Vec<Lambda>,
        queries: &mut Vec<Query<Arc<Expr>>>,
    ) -> Parsed<()> {
        while self.tokens.peek() != Token::EndOfText {
            if self.tokens.eat(Token::Atoms) {
                self.tokens.expect(Token::Name, "an atom's name, in lower case")?;
                while self.tokens.eat(Token::Name) {}
            } else if self.tokens.eat(Token::Def) {
                let (name, span) = self.binder("a definition")?;
                if self.globals.definitions.get_index_of(&name) != Some(definitions.len()) {
                    return Err(defined_twice(name, span));
                }
                definitions.push(self.function(name, span, Token::Is)?);
            } else if self.tokens.eat(Token::Query) {
                queries.push(self.query(true)?);
            } else {
                return Err(self.tokens.unexpected("`def`, `atoms` or `query`"));
            }
        }
        Ok(())
    }

    fn query(&mut self, limited: bool) -> Parsed<Query<Arc<Expr>>> {
        self.limited = limited;
        self.scope.unknowns = Some(Default::default());
        let start = self.tokens.span();
        let expr = Arc::new(self.expr()?);
        let unknowns = self.scope.unknowns.take().unwrap_or_default().into_values();
        let mut query = Query::new(expr, unknowns).at(self.tokens.since(start));
        if self.at_limit() {
            self.tokens.advance();
            let Lexeme { text, span, .. } = self.tokens.advance();
            if text.bytes().all(|digit| digit == b'0') {
                return Err(Diagnostic::at(span, "a limit must be at least 1"));
            }
            query = query.with_limit(text.parse().unwrap_or(u64::MAX));
        }
        self.limited = false;
        Ok(query)
    }

    fn at_limit(&self) -> bool {
        self.limited
            && matches!(self.tokens.rest(), [word, count, next, ..]
                if word.text == "limit" && count.token == Token::Integer && starts_item(next.token))
    }

    /// Parameters, `separator` and a body.
    fn function(&mut self, name: Name, span: Span, separator: Token) -> Parsed<Lambda> {
        let params = self.binders("a parameter")?;
        let wanted =
            if separator == Token::Is { "a parameter or `=`" } else { "a parameter or `->`" };
        self.tokens.expect(separator, wanted)?;
        let params: Vec<_> = params.into_iter().map(|(name, _)| name).collect();
        let body = self.binding(params.iter().map(|&name| (name, None)), Self::expr)?;
        Ok(Lambda {
            signature: Signature::new(name, params.len()).at(span).curried(),
            params,
            body,
        })
    }

    fn integer(&mut self, sign: &str) -> Parsed<Int> {
        let Lexeme { text, span, .. } = self.tokens.expect(Token::Integer, "an integer")?;
        let too_long = |_| Diagnostic::at(span, "this integer has too many digits");
        format!("{sign}{text}").parse().map_err(too_long)
    }

    /// One or more of `item`, with commas between them.
    fn commas<T>(&mut self, item: impl Fn(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.tokens.eat(Token::Comma) {
            items.push(item(self)?);
        }
        Ok(items)
    }

    fn nested<T>(&mut self, inner: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        Nesting::within(MAX_NESTING, self.tokens.span(), || inner(self))
    }

    /// `kind`, written from `start` to the last token that was taken.
    fn node(&self, start: Span, kind: Kind) -> Expr {
        kind.at(self.tokens.since(start))
    }
}

fn help(found: Token, wanted: &str) -> Option<&'static str> {
    use Token::*;
    let is_after_operand = wanted.contains("operator");
    match found {
        Is if is_after_operand || wanted == "`then`" => Some("equality is written `==`"),
        Backslash | Let | If | Exists | Not | Throw
            if is_after_operand || wanted.contains("`def`") =>
        {
            Some("as an argument, it needs brackets")
        }
        _ => None,
    }
}

fn starts_item(token: Token) -> bool {
    matches!(token, Token::Def | Token::Atoms | Token::Query | Token::EndOfText)
}

fn defined_twice(name: Name, span: Span) -> Diagnostic {
    Diagnostic::at(span, format!("`{}` is defined twice", abridged(&name)))
        .with_help("a function has one definition; use `case` to tell its arguments apart")
}
