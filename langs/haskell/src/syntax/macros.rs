//! The macros of the C preprocessor, expanded token by token.

use forkwise_core::{Diagnostic, Name, recurse};
use rustc_hash::FxHashMap;

use super::Result;
use super::token::{Kind, Token};

/// How many tokens the macros of one file may bring in. Each macro can double the number.
const MAX_TOKENS: usize = 500_000;

pub(super) struct Macro {
    pub(super) params: Option<Vec<Name>>,
    /// A body that is not Haskell matters only if it is used.
    pub(super) body: Result<Vec<Token>>,
}

#[derive(Default)]
pub(super) struct Macros {
    pub(super) defined: FxHashMap<Name, Macro>,
    /// Those that are being expanded, and so stand for themselves.
    active: Vec<Name>,
    spent: usize,
}

impl Macros {
    /// Adds `tokens` to `out`, with each macro replaced.
    pub(super) fn expand(&mut self, mut tokens: &[Token], out: &mut Vec<Token>) -> Result<()> {
        // Whether the line started with macros that stand for nothing.
        let mut is_line_open = false;
        while let Some(token) = tokens.split_off_first() {
            let first = out.len();
            if !recurse(|| self.replace(token, &mut tokens, out))? {
                out.push(*token);
            }
            is_line_open |= token.starts_line;
            if let Some(first) = out.get_mut(first) {
                (first.column, first.starts_line) =
                    (token.column, std::mem::take(&mut is_line_open));
            }
        }
        Ok(())
    }

    /// Expands `token`, taking its arguments from `rest`, if it is the use of a macro.
    fn replace(
        &mut self,
        token: &Token,
        rest: &mut &[Token],
        out: &mut Vec<Token>,
    ) -> Result<bool> {
        let name = token.name.filter(|it| token.qualifier.is_none() && !self.active.contains(it));
        let Some((&name, found)) = name.and_then(|it| self.defined.get_key_value(&it)) else {
            return Ok(false);
        };
        if found.params.is_some() && rest.first().is_none_or(|it| it.kind != Kind::OpenParen) {
            return Ok(false);
        }
        let (params, body) = (found.params.clone(), found.body.clone()?);
        let (mut span, mut args) = (token.span, Vec::new());
        if let Some(params) = &params {
            let wrong = || {
                let message =
                    format!("the macro `{name}` is not given one argument for each parameter");
                Diagnostic::at(token.span, message)
            };
            let (given, close) =
                arguments(rest).filter(|it| it.0.len() == params.len().max(1)).ok_or_else(wrong)?;
            span = span.to(close.span);
            for arg in given {
                self.expand(arg, args.push_mut(Vec::new()))?;
            }
        }
        let mut replaced = Vec::new();
        for part in body {
            let before = replaced.len();
            match params.iter().flatten().position(|it| Some(*it) == part.name) {
                Some(param) => replaced
                    .extend(args[param].iter().map(|it| Token { starts_line: false, ..*it })),
                None => {
                    replaced.push(Token { span, column: token.column, starts_line: false, ..part })
                }
            }
            self.spent += 1 + replaced.len() - before;
            if self.spent > MAX_TOKENS {
                return Err(Diagnostic::at(
                    span,
                    format!("the macro `{name}` stands for too long a text"),
                ));
            }
        }
        self.active.push(name);
        self.expand(&replaced, out)?;
        self.active.pop();
        Ok(true)
    }
}

/// Takes `(a, b)` from `tokens`, and gives the arguments and the closing parenthesis.
fn arguments<'t>(tokens: &mut &'t [Token]) -> Option<(Vec<&'t [Token]>, &'t Token)> {
    let (all, mut found, mut start, mut depth) = (*tokens, Vec::new(), 1, 0_usize);
    for (place, token) in all.iter().enumerate() {
        if depth == 1 && matches!(token.kind, Kind::Comma | Kind::CloseParen) {
            found.push(&all[start..place]);
            start = place + 1;
        }
        depth += usize::from(token.kind == Kind::OpenParen);
        depth -= usize::from(token.kind == Kind::CloseParen);
        if depth == 0 {
            *tokens = &all[start..];
            return Some((found, token));
        }
    }
    None
}
