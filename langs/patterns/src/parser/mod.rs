//! Turns tokens into a syntax tree, resolving names and removing sugar on the way.
//!
//! Definitions see one another, so the names that are declared are gathered first.

mod expr;
mod names;
mod operators;
mod pattern;

use std::sync::Arc;

use forkwise_core::{Diagnostic, Int, Name, Query, Signature, Source, Span, recurse};

pub(crate) use self::names::Globals;
use self::names::Scope;
use crate::Patterns;
use crate::lexer::{Lexeme, Token, lex};
use crate::syntax::{Expr, Lambda};

/// How deep expressions and patterns may nest. The links of a chain do not count.
const MAX_NESTING: usize = 50_000;

type Parsed<T> = Result<T, Diagnostic>;

pub(crate) fn program(files: &[Source]) -> Parsed<Patterns> {
    let files = files.iter().map(lex).collect::<Parsed<Vec<_>>>()?;
    let globals = Globals::gather(&files);
    let (mut definitions, mut queries, mut undefined) = (Vec::new(), Vec::new(), None);
    for lexemes in &files {
        let mut parser = Parser::new(lexemes, &globals);
        parser.file(&mut definitions, &mut queries)?;
        undefined = undefined.or(parser.scope.error);
    }
    undefined.map_or(Ok(Patterns { globals, definitions, queries }), Err)
}

pub(crate) fn query(source: &Source, globals: &Globals) -> Parsed<Query<Arc<Expr>>> {
    let lexemes = lex(source)?;
    let mut parser = Parser::new(&lexemes, globals);
    let query = parser.query(!globals.definitions.contains_key(&Name::new("limit")))?;
    parser.expect(Token::EndOfText, "an operator or the end of the expression")?;
    parser.scope.error.map_or(Ok(query), Err)
}

struct Parser<'a> {
    lexemes: &'a [Lexeme<'a>],
    position: usize,
    depth: usize,
    /// Whether `limit 3` may end the expression being read. Elsewhere `limit` is a plain name.
    limited: bool,
    globals: &'a Globals,
    scope: Scope,
}

impl<'a> Parser<'a> {
    fn new(lexemes: &'a [Lexeme<'a>], globals: &'a Globals) -> Parser<'a> {
        let scope = Scope::new(lexemes);
        Parser { lexemes, position: 0, depth: 0, limited: false, globals, scope }
    }

    fn file(
        &mut self,
        definitions: &mut Vec<Lambda>,
        queries: &mut Vec<Query<Arc<Expr>>>,
    ) -> Parsed<()> {
        while self.peek() != Token::EndOfText {
            if self.eat(Token::Atoms) {
                self.expect(Token::Name, "an atom's name, in lower case")?;
                while self.eat(Token::Name) {}
            } else if self.eat(Token::Def) {
                let (name, span) = self.binder("a definition")?;
                if self.globals.definitions.get_index_of(&name) != Some(definitions.len()) {
                    return Err(defined_twice(name, span));
                }
                definitions.push(self.function(name, span, Token::Is)?);
            } else if self.eat(Token::Query) {
                queries.push(self.query(true)?);
            } else {
                return Err(self.unexpected("`def`, `atoms` or `query`"));
            }
        }
        Ok(())
    }

    fn query(&mut self, limited: bool) -> Parsed<Query<Arc<Expr>>> {
        self.limited = limited;
        self.scope.unknowns = Some(Default::default());
        let start = self.span();
        let expr = Arc::new(self.expr()?);
        let unknowns = self.scope.unknowns.take().unwrap_or_default().into_values();
        let mut query = Query::new(expr, unknowns).at(self.since(start));
        if self.at_limit() {
            self.advance();
            let Lexeme { text, span, .. } = self.advance();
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
            && matches!(&self.lexemes[self.position..], [word, count, next, ..]
                if word.text == "limit" && count.token == Token::Integer && starts_item(next.token))
    }

    /// Parameters, `separator` and a body.
    fn function(&mut self, name: Name, span: Span, separator: Token) -> Parsed<Lambda> {
        let params = self.binders("a parameter")?;
        let wanted =
            if separator == Token::Is { "a parameter or `=`" } else { "a parameter or `->`" };
        self.expect(separator, wanted)?;
        let params: Vec<_> = params.into_iter().map(|(name, _)| name).collect();
        let body = self.binding(params.iter().map(|&name| (name, None)), Self::expr)?;
        Ok(Lambda {
            signature: Signature::new(name, params.len()).at(span).curried(),
            params,
            body,
        })
    }

    fn integer(&mut self, sign: &str) -> Parsed<Int> {
        let Lexeme { text, span, .. } = self.expect(Token::Integer, "an integer")?;
        let too_long = |_| Diagnostic::at(span, "this integer has too many digits");
        format!("{sign}{text}").parse().map_err(too_long)
    }

    /// One or more of `item`, with commas between them.
    fn commas<T>(&mut self, item: impl Fn(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.eat(Token::Comma) {
            items.push(item(self)?);
        }
        Ok(items)
    }

    fn nested<T>(&mut self, inner: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth == MAX_NESTING {
            let message = format!("this is nested more than {MAX_NESTING} levels deep");
            let help = "move the inner parts to definitions of their own";
            return Err(Diagnostic::at(self.span(), message).with_help(help));
        }
        self.depth += 1;
        let parsed = recurse(|| inner(self));
        self.depth -= 1;
        parsed
    }

    fn peek(&self) -> Token {
        self.lexemes[self.position].token
    }

    fn span(&self) -> Span {
        self.lexemes[self.position].span
    }

    /// From `start` to the last token that was taken.
    fn since(&self, start: Span) -> Span {
        start.to(self.lexemes[self.position.saturating_sub(1)].span)
    }

    fn advance(&mut self) -> Lexeme<'a> {
        let lexeme = self.lexemes[self.position];
        self.position += usize::from(lexeme.token != Token::EndOfText);
        lexeme
    }

    fn eat(&mut self, token: Token) -> bool {
        let found = self.peek() == token;
        if found {
            self.advance();
        }
        found
    }

    fn expect(&mut self, token: Token, wanted: &str) -> Parsed<Lexeme<'a>> {
        if self.peek() == token { Ok(self.advance()) } else { Err(self.unexpected(wanted)) }
    }

    fn unexpected(&self, wanted: &str) -> Diagnostic {
        let Lexeme { token, text, span } = self.lexemes[self.position];
        let found = match token {
            Token::EndOfText => "the end of the text".to_owned(),
            _ => format!("`{}`", abridged(text)),
        };
        let error = Diagnostic::at(span, format!("expected {wanted}, found {found}"));
        match token {
            Token::Is if wanted.contains("operator") || wanted == "`then`" => {
                error.with_help("equality is written `==`")
            }
            Token::Backslash
            | Token::Let
            | Token::If
            | Token::Exists
            | Token::Not
            | Token::Throw
                if wanted.contains("operator") || wanted.contains("`def`") =>
            {
                error.with_help("as an argument, it needs brackets")
            }
            _ => error,
        }
    }
}

fn starts_item(token: Token) -> bool {
    matches!(token, Token::Def | Token::Atoms | Token::Query | Token::EndOfText)
}

fn defined_twice(name: Name, span: Span) -> Diagnostic {
    Diagnostic::at(span, format!("`{}` is defined twice", abridged(&name)))
        .with_help("a function has one definition; use `case` to tell its arguments apart")
}

/// `text`, cut to fit in a message.
fn abridged(text: &str) -> String {
    text.char_indices().nth(60).map_or(text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}
