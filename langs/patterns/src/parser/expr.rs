//! Expressions, apart from operators.

use forkwise_core::{Diagnostic, Match, Name, Notation, Pattern, Span, recurse};
use rustc_hash::FxHashSet;

use super::{Parsed, Parser, defined_twice};
use crate::lexer::Token;
use crate::syntax::{Arm, Case, Expr, Kind, NIL, Operator, Over};

impl Parser<'_> {
    pub(super) fn expr(&mut self) -> Parsed<Expr> {
        self.nested(|parser| parser.infix(0))
    }

    /// The expression after `in` or `else`, which goes on a chain and is no deeper for it.
    fn link(&mut self) -> Parsed<Expr> {
        recurse(|| self.infix(0))
    }

    pub(super) fn operand(&mut self) -> Parsed<Expr> {
        let start = self.tokens.span();
        let kind = match self.tokens.peek() {
            Token::Minus | Token::Not | Token::Throw => return self.prefix(),
            Token::Exists => return self.exists(),
            Token::Backslash => self.lambda(),
            Token::Let if self.tokens.rest()[1].token == Token::Rec => self.let_rec(),
            Token::Let => self.plain_let(),
            Token::If => self.conditional(),
            Token::Constructor => self.construction(),
            _ => return self.application(),
        };
        Ok(self.node(start, kind?))
    }

    fn lambda(&mut self) -> Parsed<Kind> {
        let start = self.tokens.advance().span;
        self.expect_binder("a parameter")?;
        Ok(Kind::Lambda(self.function(Name::new("lambda"), start, Token::Arrow)?))
    }

    fn exists(&mut self) -> Parsed<Expr> {
        let start = self.tokens.advance().span;
        self.expect_binder("a name")?;
        let names = self.binders("an unknown")?;
        self.tokens.expect(Token::Dot, "a name or `.`")?;
        let body = self.binding(names.iter().map(|&(name, _)| (name, None)), Self::link)?;
        let span = self.tokens.since(start);
        let bind = |body, (name, at)| Kind::Let(name, Kind::Unknown.at(at), body).at(span);
        Ok(names.into_iter().rfold(body, bind))
    }

    fn expect_binder(&self, wanted: &str) -> Parsed<()> {
        let found = matches!(self.tokens.peek(), Token::Name | Token::Underscore);
        if found { Ok(()) } else { Err(self.tokens.unexpected(wanted)) }
    }

    fn plain_let(&mut self) -> Parsed<Kind> {
        self.tokens.advance();
        let pattern = self.pattern()?;
        if self.tokens.peek() == Token::Name {
            let help = "a local function is written `let rec f x = …` or `let f = \\x -> …`";
            return Err(self.tokens.unexpected("`=`").with_help(help));
        }
        self.tokens.expect(Token::Is, "`=`")?;
        let value = self.expr()?;
        self.tokens.expect(Token::In, "`in`")?;
        if let Pattern::Bind(name, _) = pattern {
            let body = self.binding([(name, self.arity(&value))], Self::link)?;
            return Ok(Kind::Let(name, named(name, value), body));
        }
        let body = self.under(&pattern, Self::link)?;
        let (patterns, arms) = (Match::new([(pattern, false)]), vec![Arm { guard: None, body }]);
        Ok(Kind::Case(Case { subject: value, patterns, arms }))
    }

    fn let_rec(&mut self) -> Parsed<Kind> {
        let members = self.scope.groups.remove(&self.tokens.position()).unwrap_or_default();
        self.tokens.advance();
        self.tokens.advance();
        self.binding(members, |parser| {
            let (mut group, mut seen) = (Vec::new(), FxHashSet::default());
            while group.is_empty() || parser.tokens.eat(Token::And) {
                let (name, span) = parser.binder("a function")?;
                if !seen.insert(name) {
                    return Err(defined_twice(name, span));
                }
                parser.expect_binder("a parameter")?;
                group.push(parser.function(name, span, Token::Is)?);
            }
            parser.tokens.expect(Token::In, "`and` or `in`")?;
            Ok(Kind::LetRec(group, parser.link()?))
        })
    }

    fn conditional(&mut self) -> Parsed<Kind> {
        self.tokens.advance();
        let condition = self.expr()?;
        self.tokens.expect(Token::Then, "`then`")?;
        let then = self.expr()?;
        self.tokens.expect(Token::Else, "`else`")?;
        Ok(Kind::If(condition, then, self.link()?))
    }

    fn construction(&mut self) -> Parsed<Kind> {
        let name = Name::new(self.tokens.advance().text);
        Ok(Kind::Construct(name, self.arguments()?))
    }

    /// Makes as few calls as it can without moving an argument's effects ahead of a body's.
    fn application(&mut self) -> Parsed<Expr> {
        let start = self.tokens.span();
        let mut function = if self.tokens.peek() == Token::Name {
            let name = self.tokens.advance();
            self.resolve(name, self.at_atom())
        } else {
            self.atom()?
        };
        let mut rest = self.arguments()?.into_iter().peekable();
        while let Some(first) = rest.next() {
            let mut args = vec![first];
            match self.arity(&function) {
                Some(arity) => args.extend(rest.by_ref().take(arity.saturating_sub(1))),
                None => args.extend(std::iter::from_fn(|| rest.next_if(|arg| arg.is_inert()))),
            }
            function = self.node(start, Kind::Call(function, args));
        }
        Ok(function)
    }

    fn arguments(&mut self) -> Parsed<Vec<Expr>> {
        let mut args = Vec::new();
        while self.at_atom() {
            args.push(self.atom()?);
        }
        Ok(args)
    }

    fn at_atom(&self) -> bool {
        use Token::*;
        match self.tokens.peek() {
            Name => !self.at_limit(),
            Constructor | Integer | True | False | Fail | Open | OpenList | Case => true,
            // It is an error, but one with a message of its own.
            Underscore => true,
            _ => false,
        }
    }

    fn atom(&mut self) -> Parsed<Expr> {
        let start = self.tokens.span();
        let kind = match self.tokens.peek() {
            Token::Name => {
                let name = self.tokens.advance();
                return Ok(self.resolve(name, false));
            }
            Token::Constructor | Token::True | Token::False => {
                Kind::constant(Name::new(self.tokens.advance().text))
            }
            Token::Integer => Kind::Int(self.integer("")?),
            Token::Fail => return Ok(Kind::Fail.at(self.tokens.advance().span)),
            Token::Open => {
                self.tokens.advance();
                let mut fields = self.commas(Self::expr)?;
                self.tokens.expect(Token::Close, "an operator, `,` or `)`")?;
                if fields.len() == 1 {
                    return Ok(fields.remove(0));
                }
                Kind::Construct(Name::new(Notation::TUPLE), fields)
            }
            Token::OpenList => self.list()?,
            Token::Case => self.case()?,
            Token::Underscore => {
                let error = Diagnostic::at(start, "`_` is not an expression");
                return Err(error.with_help("give the unknown a name"));
            }
            _ => return Err(self.tokens.unexpected("an expression")),
        };
        Ok(self.node(start, kind))
    }

    fn list(&mut self) -> Parsed<Kind> {
        let start = self.tokens.advance().span;
        if self.tokens.eat(Token::CloseList) {
            return Ok(Kind::constant(*NIL));
        }
        let mut elements = self.commas(Self::expr)?;
        if elements.len() == 1 && self.tokens.eat(Token::DotDot) {
            let last = self.expr()?;
            self.tokens.expect(Token::CloseList, "an operator or `]`")?;
            return Ok(self.range([elements.remove(0), last], self.tokens.since(start)));
        }
        self.tokens.expect(Token::CloseList, "an operator, `,` or `]`")?;
        Ok(Kind::List(elements, self.node(start, Kind::constant(*NIL))))
    }

    fn range(&self, bounds: [Expr; 2], span: Span) -> Kind {
        let atoms = &self.globals.atoms;
        let positions = bounds.each_ref().map(|bound| match &**bound {
            Kind::Construct(name, _) => atoms.get_index_of(name),
            _ => None,
        });
        let is_integer =
            |bound: &Expr| matches!(**bound, Kind::Int(_) | Kind::Binary(Operator::Arith(_), ..));
        let over = match positions {
            [Some(first), Some(last)] => {
                let elements = (first..=last).map(|index| Kind::constant(atoms[index]).at(span));
                return Kind::List(elements.collect(), Kind::constant(*NIL).at(span));
            }
            [Some(_), _] | [_, Some(_)] => Over::Atoms,
            _ if bounds.iter().all(|bound| matches!(**bound, Kind::Int(_))) => Over::Literals,
            _ if atoms.is_empty() || bounds.iter().any(is_integer) => Over::Integers,
            _ => Over::Either,
        };
        let [first, last] = bounds;
        Kind::Binary(Operator::Range(over), first, last)
    }

    fn case(&mut self) -> Parsed<Kind> {
        self.tokens.advance();
        let subject = self.expr()?;
        self.tokens.expect(Token::Of, "`of`")?;
        let (mut patterns, mut arms) = (Vec::new(), Vec::new());
        while self.tokens.eat(Token::Bar) {
            let pattern = self.pattern()?;
            let arm = self.under(&pattern, Self::arm)?;
            patterns.push((pattern, arm.guard.is_some()));
            arms.push(arm);
        }
        self.tokens.expect(Token::End, "`|` or `end`")?;
        Ok(Kind::Case(Case { subject, patterns: Match::new(patterns), arms }))
    }

    fn arm(&mut self) -> Parsed<Arm> {
        let guard = self.tokens.eat(Token::If).then(|| self.expr()).transpose()?;
        self.tokens.expect(
            Token::Arrow,
            if guard.is_some() { "an operator or `->`" } else { "`if` or `->`" },
        )?;
        Ok(Arm { guard, body: self.expr()? })
    }

    /// Runs `inner` with the variables of `pattern` in scope.
    fn under<T>(&mut self, pattern: &Pattern, inner: impl FnOnce(&mut Self) -> T) -> T {
        self.binding(pattern.names().into_iter().map(|name| (name, None)), inner)
    }
}

/// A function takes the name that it is bound to.
fn named(name: Name, value: Expr) -> Expr {
    let (span, mut kind) = (value.span(), value.into_inner());
    if let Kind::Lambda(lambda) = &mut kind {
        lambda.signature.name = name;
    }
    kind.at(span)
}
