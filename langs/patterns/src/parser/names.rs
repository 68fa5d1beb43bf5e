//! Which names are in scope, and what each stands for.

use forkwise_core::{Diagnostic, Lexeme, Name, Sort, Span, Tokens, Unknown, abridged};
use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Parsed, Parser, starts_item};
use crate::lexer::Token;
use crate::syntax::{Expr, Globals, Kind};

/// How many arguments a function takes before its body starts, where the text shows it.
pub(super) type Arity = Option<usize>;

/// The names that `files` declare.
pub(super) fn globals(files: &[Tokens<Token>]) -> Globals {
    let mut globals = Globals::default();
    for lexemes in files.iter().map(Tokens::rest) {
        for (position, lexeme) in lexemes.iter().enumerate() {
            let rest = &lexemes[position + 1..];
            match lexeme.token {
                Token::Atoms => globals.atoms.extend(names(rest)),
                Token::Def => {
                    if let Some((name, arity)) = head(rest) {
                        globals.definitions.entry(name).or_insert(arity);
                    }
                }
                _ => {}
            }
        }
    }
    globals
}

/// The names that `lexemes` start with.
fn names(lexemes: &[Lexeme<Token>]) -> impl Iterator<Item = Name> {
    let is_name = |lexeme: &&Lexeme<Token>| matches!(lexeme.token, Token::Name | Token::Underscore);
    lexemes.iter().take_while(is_name).map(|lexeme| Name::new(lexeme.text))
}

/// The name and the number of parameters of the function that `lexemes` start with.
fn head(lexemes: &[Lexeme<Token>]) -> Option<(Name, usize)> {
    let mut names = names(lexemes);
    Some((names.next()?, names.count()))
}

#[derive(Default)]
pub(super) struct Scope {
    /// The bindings of each local name, innermost last.
    locals: FxHashMap<Name, Vec<Arity>>,
    /// The members of each `let rec`, by the position of its `let`.
    pub(super) groups: FxHashMap<usize, Vec<(Name, Arity)>>,
    /// The unbound names met so far, while a query is being read.
    pub(super) unknowns: Option<IndexMap<Name, Unknown>>,
    /// The first undefined name. It waits, since a syntax error further on may be its cause.
    pub(super) error: Option<Diagnostic>,
}

impl Scope {
    pub(super) fn new(lexemes: &[Lexeme<Token>]) -> Scope {
        let mut scope = Scope::default();
        let mut open = Vec::new();
        for (position, lexeme) in lexemes.iter().enumerate() {
            match lexeme.token {
                Token::Let => open.push(position),
                Token::In => drop(open.pop()),
                Token::Rec | Token::And => {
                    if let Some((&start, (name, arity))) =
                        open.last().zip(head(&lexemes[position + 1..]))
                    {
                        scope.groups.entry(start).or_default().push((name, Some(arity)));
                    }
                }
                token if starts_item(token) => open.clear(),
                _ => {}
            }
        }
        scope
    }
}

impl Parser<'_> {
    /// Runs `inner` with `names` in scope.
    pub(super) fn binding<T>(
        &mut self,
        names: impl IntoIterator<Item = (Name, Arity)> + Clone,
        inner: impl FnOnce(&mut Self) -> T,
    ) -> T {
        for (name, arity) in names.clone() {
            self.scope.locals.entry(name).or_default().push(arity);
        }
        let result = inner(self);
        for (name, _) in names {
            self.scope.locals.entry(name).or_default().pop();
        }
        result
    }

    /// The name that `role` is given.
    pub(super) fn binder(&mut self, role: &str) -> Parsed<(Name, Span)> {
        if self.tokens.peek() != Token::Name {
            return Err(self.tokens.unexpected(&format!("the name of {role}, in lower case")));
        }
        let Lexeme { text, span, .. } = self.tokens.advance();
        let name = Name::new(text);
        if self.globals.atoms.contains(&name) {
            let message = format!("`{}` is an atom, so it cannot name {role}", abridged(text));
            return Err(Diagnostic::at(span, message).with_help("choose another name"));
        }
        Ok((name, span))
    }

    /// Any number of different names, or of `_`.
    pub(super) fn binders(&mut self, role: &str) -> Parsed<Vec<(Name, Span)>> {
        let (mut binders, mut seen) = (Vec::new(), FxHashSet::default());
        while let Token::Name | Token::Underscore = self.tokens.peek() {
            if self.tokens.peek() == Token::Underscore {
                binders.push((Name::new("_"), self.tokens.advance().span));
                continue;
            }
            let (name, span) = self.binder(role)?;
            if !seen.insert(name) {
                let message = format!("`{}` is bound twice here", abridged(&name));
                return Err(Diagnostic::at(span, message));
            }
            binders.push((name, span));
        }
        Ok(binders)
    }

    /// What the name `lexeme` stands for. It is `applied` if arguments follow it.
    pub(super) fn resolve(&mut self, lexeme: Lexeme<Token>, applied: bool) -> Expr {
        let (name, span) = (Name::new(lexeme.text), lexeme.span);
        if self.local(name).is_some() {
            return Kind::Variable(name).at(span);
        } else if self.globals.atoms.contains(&name) {
            return Kind::constant(name).at(span);
        } else if let Some((index, _, &arity)) = self.globals.definitions.get_full(&name) {
            let function = Kind::Definition(index).at(span);
            return if arity > 0 { function } else { Kind::Call(function, vec![]).at(span) };
        }
        if let Some(unknowns) = self.scope.unknowns.as_mut().filter(|_| !applied) {
            unknowns.entry(name).or_insert_with(|| Unknown::new(name, Sort::Any).at(span));
        } else if self.scope.error.is_none() {
            self.scope.error = Some(self.undefined(name, span));
        }
        Kind::Variable(name).at(span)
    }

    pub(super) fn arity(&self, function: &Expr) -> Arity {
        match &**function {
            Kind::Definition(index) => Some(self.globals.definitions[*index]),
            Kind::Lambda(lambda) => Some(lambda.params.len()),
            Kind::Variable(name) => self.local(*name)?,
            _ => None,
        }
    }

    fn local(&self, name: Name) -> Option<Arity> {
        self.scope.locals.get(&name)?.last().copied()
    }

    fn undefined(&self, name: Name, span: Span) -> Diagnostic {
        let locals = self.scope.locals.iter().filter(|(_, bindings)| !bindings.is_empty());
        let mut known: Vec<_> = locals.map(|(name, _)| *name).collect();
        known.sort_unstable();
        known.extend(self.globals.names());
        let message = format!("`{}` is not defined", abridged(&name));
        let mut error = Diagnostic::at(span, message);
        if self.scope.unknowns.is_some() {
            error = error.with_help("an unknown cannot be applied to arguments");
        }
        error.suggesting(&name, known)
    }
}
