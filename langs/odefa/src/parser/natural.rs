//! The grammar of `.natodefa`.

use forkwise_core::{Diagnostic, IntOp, Lexeme, Name, Relation, Spanned, Unknown, abridged};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Known, Parsed, Parser};
use crate::lexer::Token;
use crate::syntax::{Binding, Expr, Kind, Lambda, Operator};

const ONE_RANK: &str = "in Natodefa `+ - * / %` have one rank, so `a + b * c` is `(a + b) * c`; \
    add brackets to say what is meant";

/// By the position of each `rec`, the name and the arity of each function of its group. A function
/// may call one that is written after it, so these are gathered first.
pub(super) fn groups(lexemes: &[Lexeme<Token>]) -> FxHashMap<usize, Vec<(Name, usize)>> {
    let (mut groups, mut open) = (FxHashMap::<_, Vec<_>>::default(), Vec::new());
    for (position, lexeme) in lexemes.iter().enumerate() {
        match lexeme.token {
            Token::Let => open.push(position + 1),
            Token::In => drop(open.pop()),
            Token::Rec | Token::With => {
                let mut head =
                    lexemes[position + 1..].iter().take_while(|it| it.token == Token::Name);
                if let (Some(rec), Some(name)) = (open.last(), head.next()) {
                    groups.entry(*rec).or_default().push((Name::new(name.text), head.count()));
                }
            }
            _ => {}
        }
    }
    groups
}

/// How tightly `operator` binds. `and` and `or` group to the right, and the others to the left.
fn rank(operator: Operator) -> u8 {
    match operator {
        Operator::Or | Operator::Xor => 0,
        Operator::And => 1,
        Operator::Equal | Operator::Compare(_) => 2,
        Operator::Arith(_) => 3,
    }
}

impl Parser<'_> {
    /// A whole text. The bindings that a program starts with are its `outermost` ones.
    pub(super) fn natural(&mut self, outermost: bool) -> Parsed<Expr> {
        let expr =
            if self.tokens.peek() == Token::Let { self.chain(outermost)? } else { self.expr()? };
        self.tokens.expect(Token::EndOfText, "an operator or the end of the text")?;
        Ok(expr)
    }

    fn expr(&mut self) -> Parsed<Expr> {
        self.operators(0)
    }

    /// Operands joined by operators of at least the rank `least`.
    fn operators(&mut self, least: u8) -> Parsed<Expr> {
        let (start, mut after_sum) = (self.tokens.span(), false);
        let mut left = self.nested(Self::operand)?;
        while let Some(mut operator) = self.operator().filter(|it| rank(*it) >= least) {
            self.tokens.advance();
            let tighter = rank(operator) + u8::from(rank(operator) >= 2);
            let right = self.nested(|parser| parser.operators(tighter))?;
            if operator == Operator::Equal && (is_integer(&left) || is_integer(&right)) {
                operator = Operator::Compare(Relation::Eq);
            }
            left = self.since(start, Kind::Binary(operator, left, right));
            let is_sum = matches!(operator, Operator::Arith(IntOp::Add | IntOp::Sub));
            if after_sum && !is_sum && matches!(operator, Operator::Arith(_)) {
                left = self.since(start, Kind::Misleading(left, ONE_RANK));
            }
            after_sum = is_sum;
        }
        Ok(left)
    }

    fn operand(&mut self) -> Parsed<Expr> {
        let start = self.tokens.span();
        let kind = match self.tokens.peek() {
            Token::Let => return self.chain(false),
            Token::Minus => self.integer()?,
            _ if self.tokens.eat(Token::Not) => Kind::Not(self.nested(Self::operand)?),
            _ if self.tokens.eat(Token::Fun) => {
                let params = self.params(Token::Arrow, "a parameter or `->`")?;
                Kind::Function(self.lambda(Name::new("fun"), start, params, Self::expr)?)
            }
            _ if self.tokens.eat(Token::If) => {
                let condition = self.expr()?;
                self.tokens.expect(Token::Then, "`then`")?;
                let then = self.expr()?;
                self.tokens.expect(Token::Else, "`else`")?;
                Kind::If(condition, then, self.expr()?)
            }
            _ => return self.application(),
        };
        Ok(self.since(start, kind))
    }

    /// `let`s in a row, and the expression after the last.
    fn chain(&mut self, outermost: bool) -> Parsed<Expr> {
        let (start, outer, mut bindings) = (self.tokens.span(), self.scope.len(), Vec::new());
        while self.tokens.peek() == Token::Let {
            let start = self.tokens.advance().span;
            let binding = self.binding()?;
            self.define(&binding, outermost);
            bindings.push(self.since(start, binding));
            self.tokens.expect(Token::In, "`in`")?;
        }
        let result = self.expr()?;
        if !outermost {
            self.scope.truncate(outer);
        }
        Ok(self.since(start, Kind::Let(bindings, result)))
    }

    /// What follows `let`.
    fn binding(&mut self) -> Parsed<Binding> {
        if self.tokens.peek() == Token::Rec {
            return self.recursive();
        }
        let name = self.name("a name")?;
        if self.tokens.eat(Token::Is) {
            return Ok(Self::value_binding(name, self.expr()?));
        }
        self.function(&name).map(Binding::Function)
    }

    fn recursive(&mut self) -> Parsed<Binding> {
        let (outer, mut group) = (self.scope.len(), Vec::<Lambda>::new());
        for (name, arity) in self.groups.remove(&self.tokens.position()).unwrap_or_default() {
            self.scope.bind(name, Known { arity, definition: None });
        }
        let mut names = FxHashSet::default();
        while self.tokens.eat(if group.is_empty() { Token::Rec } else { Token::With }) {
            let name = self.name("a function's name")?;
            if !names.insert(*name) {
                let message = format!("`{}` is defined twice in this `let rec`", abridged(&name));
                return Err(Diagnostic::at(name.span(), message));
            }
            group.push(self.function(&name)?);
        }
        self.scope.truncate(outer);
        Ok(Binding::Recursive(group))
    }

    /// Parameters, `=` and a body.
    fn function(&mut self, name: &Spanned<Name>) -> Parsed<Lambda> {
        let params = self.params(Token::Is, "a parameter or `=`")?;
        self.lambda(**name, name.span(), params, Self::expr)
    }

    fn params(&mut self, end: Token, wanted: &str) -> Parsed<Vec<Name>> {
        let mut params = vec![*self.name("a parameter")?];
        while !self.tokens.eat(end) {
            params.push(*self.name(wanted)?);
        }
        Ok(params)
    }

    /// Calls and projections, which have one rank: `f r.x` is `(f r).x`.
    fn application(&mut self) -> Parsed<Expr> {
        let start = self.tokens.span();
        let mut head = self.atom()?;
        loop {
            let kind = if self.tokens.eat(Token::Dot) {
                self.projection(head)?
            } else if self.at_atom() {
                self.call(head)?
            } else {
                return Ok(head);
            };
            head = self.since(start, kind);
        }
    }

    /// `f a b` means `(f a) b`, so `f a` runs before `b` does. One call takes as many arguments as
    /// it can without that showing: all that `f` is known to wait for, or else just one.
    fn call(&mut self, function: Expr) -> Parsed<Kind> {
        let arity = match &*function {
            Kind::Function(lambda) => lambda.params.len(),
            Kind::Variable(name) | Kind::Undefined(name, _) => match self.scope.get(*name) {
                Some(known) => known.arity,
                None => return Err(self.undefined(&Spanned::new(function.span(), *name))),
            },
            _ => 0,
        };
        let mut args = vec![self.atom()?];
        while self.at_atom() && args.len() < arity {
            args.push(self.atom()?);
        }
        Ok(Kind::Call(function, args))
    }

    fn at_atom(&self) -> bool {
        use Token::{False, Input, Integer, Name, Open, OpenRecord, True};
        matches!(self.tokens.peek(), Integer | True | False | Input | Name | Open | OpenRecord)
    }

    fn atom(&mut self) -> Parsed<Expr> {
        let start = self.tokens.span();
        let kind = match self.tokens.peek() {
            Token::Integer => self.integer()?,
            Token::True | Token::False => Kind::Boolean(self.tokens.advance().token == Token::True),
            Token::OpenRecord => self.record(Self::expr)?,
            _ if self.tokens.eat(Token::Input) => Kind::Input,
            _ if self.tokens.eat(Token::Open) => {
                let inner = self.expr()?;
                self.tokens.expect(Token::Close, "an operator or `)`")?;
                return Ok(inner);
            }
            _ => self.name("an expression").map(|name| self.occurrence(&name))?,
        };
        Ok(self.since(start, kind))
    }

    /// A name that is not bound is a query's unknown. In a program it is an error once it is
    /// evaluated, since programs in use have such names in code that never runs.
    fn occurrence(&mut self, name: &Spanned<Name>) -> Kind {
        if self.mention(**name) {
            return Kind::Variable(**name);
        } else if let Some(unknowns) = &mut self.unknowns {
            unknowns.entry(**name).or_insert_with(|| Unknown::from(**name).at(name.span()));
            return Kind::Variable(**name);
        }
        self.suggestions = self.suggestions.saturating_sub(1);
        Kind::Undefined(**name, self.undefined(name).to_string())
    }
}

/// Whether it can give nothing but an integer. `==` with such an operand needs no test of kinds.
fn is_integer(expr: &Expr) -> bool {
    matches!(
        **expr,
        Kind::Int(_) | Kind::Input | Kind::Binary(Operator::Arith(_), ..) | Kind::Misleading(..)
    )
}
