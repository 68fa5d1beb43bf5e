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
        let start = self.span();
        let kind = match self.peek() {
            Token::Minus | Token::Not | Token::Throw => return self.prefix(),
            Token::Exists => return self.exists(),
            Token::Backslash => self.lambda(),
            Token::Let if self.lexemes[self.position + 1].token == Token::Rec => self.let_rec(),
            Token::Let => self.plain_let(),
            Token::If => self.conditional(),
            Token::Constructor => self.construction(),
            _ => return self.application(),
        };
        Ok(kind?.at(self.since(start)))
    }

    fn lambda(&mut self) -> Parsed<Kind> {
        let start = self.advance().span;
        self.expect_binder("a parameter")?;
        Ok(Kind::Lambda(self.function(Name::new("lambda"), start, Token::Arrow)?.into()))
    }

    fn exists(&mut self) -> Parsed<Expr> {
        let start = self.advance().span;
        self.expect_binder("a name")?;
        let names = self.binders("an unknown")?;
        self.expect(Token::Dot, "a name or `.`")?;
        let body = self.binding(names.iter().map(|&(name, _)| (name, None)), Self::link)?;
        let span = self.since(start);
        let bind = |body, (name, at)| Kind::Let(name, [Kind::Unknown.at(at), body].into()).at(span);
        Ok(names.into_iter().rfold(body, bind))
    }

    fn expect_binder(&self, wanted: &str) -> Parsed<()> {
        let found = matches!(self.peek(), Token::Name | Token::Underscore);
        if found { Ok(()) } else { Err(self.unexpected(wanted)) }
    }

    fn plain_let(&mut self) -> Parsed<Kind> {
        self.advance();
        let pattern = self.pattern()?;
        if self.peek() == Token::Name {
            let help = "a local function is written `let rec f x = …` or `let f = \\x -> …`";
            return Err(self.unexpected("`=`").with_help(help));
        }
        self.expect(Token::Is, "`=`")?;
        let mut value = self.expr()?;
        self.expect(Token::In, "`in`")?;
        if let Pattern::Bind(name, _) = pattern {
            if let Kind::Lambda(lambda) = &mut value.kind {
                lambda.signature.name = name;
            }
            let body = self.binding([(name, self.arity(&value))], Self::link)?;
            return Ok(Kind::Let(name, [value, body].into()));
        }
        let body = self.under(&pattern, Self::link)?;
        let (patterns, arms) = (Match::new([(pattern, false)]), vec![Arm { guard: None, body }]);
        Ok(Kind::Case(Case { subject: value, patterns, arms }.into()))
    }

    fn let_rec(&mut self) -> Parsed<Kind> {
        let members = self.scope.groups.remove(&self.position).unwrap_or_default();
        self.position += 2;
        self.binding(members, |parser| {
            let (mut group, mut seen) = (Vec::new(), FxHashSet::default());
            while group.is_empty() || parser.eat(Token::And) {
                let (name, span) = parser.binder("a function")?;
                if !seen.insert(name) {
                    return Err(defined_twice(name, span));
                }
                parser.expect_binder("a parameter")?;
                group.push(parser.function(name, span, Token::Is)?);
            }
            parser.expect(Token::In, "`and` or `in`")?;
            Ok(Kind::LetRec(group, parser.link()?.into()))
        })
    }

    fn conditional(&mut self) -> Parsed<Kind> {
        self.advance();
        let condition = self.expr()?;
        self.expect(Token::Then, "`then`")?;
        let then = self.expr()?;
        self.expect(Token::Else, "`else`")?;
        Ok(Kind::If([condition, then, self.link()?].into()))
    }

    fn construction(&mut self) -> Parsed<Kind> {
        let name = Name::new(self.advance().text);
        Ok(Kind::Construct(name, self.arguments()?))
    }

    /// Makes as few calls as it can without moving an argument's effects ahead of a body's.
    fn application(&mut self) -> Parsed<Expr> {
        let start = self.span();
        let mut function = if self.peek() == Token::Name {
            let name = self.advance();
            self.resolve(name, self.at_atom())
        } else {
            self.atom()?
        };
        let mut rest = self.arguments()?.into_iter().peekable();
        while let Some(first) = rest.next() {
            let mut args = vec![first];
            match self.arity(&function) {
                Some(arity) => args.extend(rest.by_ref().take(arity.saturating_sub(1))),
                None => args.extend(std::iter::from_fn(|| rest.next_if(Expr::is_inert))),
            }
            function = Kind::Call(function.into(), args).at(self.since(start));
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
        match self.peek() {
            Name => !self.at_limit(),
            Constructor | Integer | True | False | Fail | Open | OpenList | Case => true,
            // It is an error, but one with a message of its own.
            Underscore => true,
            _ => false,
        }
    }

    fn atom(&mut self) -> Parsed<Expr> {
        let start = self.span();
        let kind = match self.peek() {
            Token::Name => {
                let name = self.advance();
                return Ok(self.resolve(name, false));
            }
            Token::Constructor | Token::True | Token::False => {
                Kind::constant(Name::new(self.advance().text))
            }
            Token::Integer => Kind::Int(self.integer("")?),
            Token::Fail => return Ok(Kind::Fail.at(self.advance().span)),
            Token::Open => {
                self.advance();
                let mut fields = self.commas(Self::expr)?;
                self.expect(Token::Close, "an operator, `,` or `)`")?;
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
            _ => return Err(self.unexpected("an expression")),
        };
        Ok(kind.at(self.since(start)))
    }

    fn list(&mut self) -> Parsed<Kind> {
        let start = self.advance().span;
        if self.eat(Token::CloseList) {
            return Ok(Kind::constant(*NIL));
        }
        let mut elements = self.commas(Self::expr)?;
        if elements.len() == 1 && self.eat(Token::DotDot) {
            let last = self.expr()?;
            self.expect(Token::CloseList, "an operator or `]`")?;
            return Ok(self.range([elements.remove(0), last], self.since(start)));
        }
        self.expect(Token::CloseList, "an operator, `,` or `]`")?;
        Ok(Kind::List(elements, Kind::constant(*NIL).at(self.since(start)).into()))
    }

    fn range(&self, bounds: [Expr; 2], span: Span) -> Kind {
        let atoms = &self.globals.atoms;
        let positions = bounds.each_ref().map(|bound| match &bound.kind {
            Kind::Construct(name, _) => atoms.get_index_of(name),
            _ => None,
        });
        let is_integer =
            |bound: &Expr| matches!(bound.kind, Kind::Int(_) | Kind::Binary(Operator::Arith(_), _));
        let over = match positions {
            [Some(first), Some(last)] => {
                let elements = (first..=last).map(|index| Kind::constant(atoms[index]).at(span));
                return Kind::List(elements.collect(), Kind::constant(*NIL).at(span).into());
            }
            [Some(_), _] | [_, Some(_)] => Over::Atoms,
            _ if bounds.iter().all(|bound| matches!(bound.kind, Kind::Int(_))) => Over::Literals,
            _ if atoms.is_empty() || bounds.iter().any(is_integer) => Over::Integers,
            _ => Over::Either,
        };
        Kind::Binary(Operator::Range(over), bounds.into())
    }

    fn case(&mut self) -> Parsed<Kind> {
        self.advance();
        let subject = self.expr()?;
        self.expect(Token::Of, "`of`")?;
        let (mut patterns, mut arms) = (Vec::new(), Vec::new());
        while self.eat(Token::Bar) {
            let pattern = self.pattern()?;
            let arm = self.under(&pattern, Self::arm)?;
            patterns.push((pattern, arm.guard.is_some()));
            arms.push(arm);
        }
        self.expect(Token::End, "`|` or `end`")?;
        Ok(Kind::Case(Case { subject, patterns: Match::new(patterns), arms }.into()))
    }

    fn arm(&mut self) -> Parsed<Arm> {
        let guard = self.eat(Token::If).then(|| self.expr()).transpose()?;
        self.expect(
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
