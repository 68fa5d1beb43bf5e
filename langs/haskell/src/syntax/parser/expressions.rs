//! Expressions and statements.

use forkwise_core::{Diagnostic, Spanned, recurse};

use super::{Kind, Parser, Result};
use crate::syntax::ast::{Alternative, Chain, Expr, ExprKind, Fields, Item, Reference, Statement};

/// The splices of Template Haskell that QuickCheck files use. The library has them as values.
const SPLICES: [&str; 3] = ["quickCheckAll", "verboseCheckAll", "forAllProperties"];

impl Parser<'_> {
    pub(in crate::syntax) fn expr(&mut self) -> Result<Expr> {
        self.nested(Self::link)
    }

    /// An expression that is no deeper than the one around it, as after `in` or `else`.
    fn link(&mut self) -> Result<Expr> {
        let start = self.at;
        match recurse(|| self.chain())? {
            (chain, None) => self.annotated(start, chain),
            (_, Some(_)) => Err(self.expected("an expression")),
        }
    }

    /// Makes an expression of a chain and the `:: type` that may follow it.
    fn annotated(&mut self, start: usize, mut chain: Chain<Expr>) -> Result<Expr> {
        let expr = match chain.pop() {
            Some(Item::Operand(only)) if chain.is_empty() => only,
            last => {
                chain.extend(last);
                self.node(start, ExprKind::Chain(chain))
            }
        };
        if !self.eat(Kind::HasType) {
            return Ok(expr);
        }
        let ty = self.ty()?;
        Ok(self.node(start, ExprKind::Typed(expr, ty)))
    }

    /// Operands and operators, and the last operator if `)` follows it.
    fn chain(&mut self) -> Result<(Chain<Expr>, Option<Reference>)> {
        let mut chain = Vec::new();
        loop {
            if self.eat_word("-") {
                chain.push(Item::Negate(self.span_at(self.at - 1)));
            }
            let (start, mut operand) = (self.at, self.operand()?);
            let is_last = self.operator_at(self.at).is_none();
            if !is_last || !chain.is_empty() {
                // An operation's place is made of its operands', so theirs hold their parentheses.
                operand = self.node(start, operand.into_inner());
            }
            chain.push(Item::Operand(operand));
            if is_last {
                return Ok((chain, None));
            }
            let operator = self.operator()?;
            if self.peek() == Kind::CloseParen {
                return Ok((chain, Some(operator)));
            }
            chain.push(Item::Operator(operator));
        }
    }

    fn operand(&mut self) -> Result<Expr> {
        let start = self.at;
        if self.starts_keyword_form() {
            return self.keyword_form();
        }
        let mut function = self.atom()?;
        if let ExprKind::Variable(name) | ExprKind::Constructor(name) = *function {
            let starts = |parser: &Self| parser.peek() == Kind::At && parser.is_prefix(parser.at);
            let types = self.many(starts, Self::type_argument)?;
            if !types.is_empty() {
                function = self.node(start, ExprKind::AtTypes(name, types));
            }
        }
        let mut arguments = self.many(Self::starts_atom, Self::atom)?;
        while self.starts_keyword_form() && self.has_extension("BlockArguments") {
            arguments.push(self.keyword_form()?);
        }
        if arguments.is_empty() {
            return Ok(function);
        }
        Ok(self.node(start, ExprKind::Apply(function, arguments)))
    }

    fn starts_keyword_form(&self) -> bool {
        matches!(self.peek(), Kind::Backslash | Kind::Let | Kind::If | Kind::Case | Kind::Do)
    }

    fn keyword_form(&mut self) -> Result<Expr> {
        let (start, keyword) = (self.at, self.peek());
        self.at += 1;
        let kind = match keyword {
            Kind::Backslash if self.eat(Kind::Case) => ExprKind::LambdaCase(self.alternatives()?),
            Kind::Backslash => {
                let mut parameters = vec![self.atomic_pattern()?];
                parameters.extend(self.atomic_patterns()?);
                self.expect(Kind::RightArrow, "`->`")?;
                ExprKind::Lambda(parameters, self.expr()?)
            }
            Kind::Let => {
                let declarations = self.declarations()?;
                self.expect(Kind::In, "`in`")?;
                ExprKind::Let(declarations, self.link()?)
            }
            Kind::If if self.peek() == Kind::Bar => {
                let indent = self.indent.max(self.token().column - 1);
                ExprKind::MultiIf(self.indented(indent, |it| it.guarded(Kind::RightArrow))?)
            }
            Kind::If if self.peek() == Kind::OpenBrace => {
                let open = self.at;
                self.at += 1;
                ExprKind::MultiIf(self.in_braces(|parser| {
                    if parser.peek() != Kind::Bar {
                        return Err(parser.expected("a guard"));
                    }
                    let bodies = parser.guarded(Kind::RightArrow)?;
                    parser.close(open).map(|()| bodies)
                })?)
            }
            Kind::If => {
                let condition = self.expr()?;
                self.expect_branch(Kind::Then, "`then`")?;
                let consequent = self.expr()?;
                self.expect_branch(Kind::Else, "`else`")?;
                ExprKind::If(condition, consequent, self.link()?)
            }
            Kind::Case => {
                let subject = self.expr()?;
                self.expect(Kind::Of, "`of`")?;
                ExprKind::Case(subject, self.alternatives()?)
            }
            _ => self.statements()?,
        };
        Ok(self.node(start, kind))
    }

    fn expect_branch(&mut self, keyword: Kind, wanted: &str) -> Result<()> {
        if self.eat_branch(keyword) {
            return Ok(());
        }
        let error = self.expected(wanted);
        Err(match self.token().kind == keyword {
            true => error,
            false => error.with_help("every `if` has both `then` and `else`"),
        })
    }

    fn alternatives(&mut self) -> Result<Vec<Alternative>> {
        let start = self.at;
        let alternatives = self.block_of(|parser| {
            Ok(Alternative { pattern: parser.pattern()?, rhs: parser.rhs(Kind::RightArrow)? })
        })?;
        if self.at == start && !self.has_extension("EmptyCase") {
            return Err(self.expected("an alternative"));
        }
        Ok(alternatives)
    }

    fn statements(&mut self) -> Result<ExprKind> {
        let mut last = self.at;
        let mut statements = self.block_of(|parser| {
            last = parser.at;
            parser.statement()
        })?;
        match statements.pop() {
            Some(Statement::Expr(result)) => Ok(ExprKind::Do(statements, result)),
            None => Err(self.expected("a statement")),
            Some(_) if !self.token().starts_line && self.peek() == Kind::Equals => {
                Err(self.unexpected())
            }
            Some(_) => Err(Diagnostic::at(self.since(last), "a `do` must end with an expression")
                .with_help("add one, such as `return ()`, in the column of this statement")),
        }
    }

    pub(super) fn statement(&mut self) -> Result<Statement> {
        let start = self.at;
        if self.eat(Kind::Let) {
            let declarations = self.declarations()?;
            if !self.eat(Kind::In) {
                return Ok(Statement::Let(declarations));
            }
            let body = self.expr()?;
            return Ok(Statement::Expr(self.node(start, ExprKind::Let(declarations, body))));
        }
        if self.after_pattern(true) != Kind::LeftArrow {
            return Ok(Statement::Expr(self.expr()?));
        }
        let pattern = self.typed_pattern()?;
        self.expect(Kind::LeftArrow, "`<-`")?;
        Ok(Statement::Bind(pattern, self.expr()?))
    }

    fn starts_atom(&self) -> bool {
        use Kind::*;
        matches!(
            self.peek(),
            Variable | Constructor | Literal | OpenParen | OpenBracket | Underscore
        ) || self.starts_splice()
    }

    fn starts_splice(&self) -> bool {
        self.is_at(self.at, "$") && self.is_prefix(self.at) && self.has_extension("TemplateHaskell")
    }

    fn atom(&mut self) -> Result<Expr> {
        let start = self.at;
        // `(C) {x = 1}` updates the value `C`, where `C {x = 1}` makes one.
        let is_name = self.word_at(start).is_some();
        let mut expr = self.plain_atom()?;
        while self.peek() == Kind::OpenBrace {
            let open = self.span();
            let pun = |field: Reference| Ok(Spanned::new(field.span, ExprKind::Variable(field)));
            let fields = self.fields(Self::expr, pun)?;
            let kind = match *expr {
                ExprKind::Constructor(constructor) if is_name => {
                    ExprKind::Construct(constructor, fields)
                }
                _ if fields.named.is_empty() || fields.wildcard.is_some() => {
                    return Err(Diagnostic::at(
                        open,
                        "an update must name each field that it sets",
                    ));
                }
                _ => ExprKind::Update(expr, fields.named),
            };
            expr = self.node(start, kind);
        }
        Ok(expr)
    }

    fn plain_atom(&mut self) -> Result<Expr> {
        let start = self.at;
        let kind = match (self.word_at(start), self.peek()) {
            (Some(Kind::Variable), _) => ExprKind::Variable(self.word(Kind::Variable, "a name")?),
            (Some(kind), _) => ExprKind::Constructor(self.word(kind, "a name")?),
            (_, Kind::Literal) => ExprKind::Literal(self.literal()),
            (_, bracket @ (Kind::OpenParen | Kind::OpenBracket)) => match self.built_in() {
                Some(constructor) => ExprKind::Constructor(constructor),
                None if bracket == Kind::OpenParen => return self.parenthesized(),
                None => self.list()?,
            },
            (_, Kind::Underscore) => {
                return Err(Diagnostic::at(self.span(), "`_` is a pattern, and has no value")
                    .with_help("write `undefined` for a value that is not needed"));
            }
            _ if self.starts_splice() => self.splice()?,
            _ => return Err(self.expected("an expression")),
        };
        Ok(self.node(start, kind))
    }

    fn splice(&mut self) -> Result<ExprKind> {
        let refusal = self.unsupported("splices", "write out the code that it makes");
        self.at += 1;
        match *self.nested(Self::plain_atom)? {
            ExprKind::Variable(it) if SPLICES.contains(&&*it.name) => Ok(ExprKind::Variable(it)),
            _ => Err(refusal),
        }
    }

    /// The braces of a record, in which `pun` gives the value of a field that is only named.
    pub(super) fn fields<T>(
        &mut self,
        value: impl Fn(&mut Self) -> Result<T>,
        pun: impl Fn(Reference) -> Result<T>,
    ) -> Result<Fields<T>> {
        let mut fields = Fields { named: Vec::new(), wildcard: None };
        let field = |parser: &mut Self| {
            if parser.eat(Kind::DotDot) {
                fields.wildcard = Some(parser.span_at(parser.at - 1));
                return Ok(());
            }
            let label = parser.word(Kind::Variable, "the name of a field")?;
            let value = match parser.eat(Kind::Equals) {
                true => value(parser)?,
                false => pun(Reference { qualifier: None, ..label })?,
            };
            fields.named.push((label, value));
            Ok(())
        };
        self.in_braces(|parser| parser.bracketed(field))?;
        Ok(fields)
    }

    fn parenthesized(&mut self) -> Result<Expr> {
        let open = self.at;
        self.at += 1;
        let start = self.at;
        let is_prefix = self.is_at(start, "-") || self.starts_splice();
        let kind = if self.operator_at(start).is_some() && !is_prefix {
            let operator = self.operator()?;
            let (chain, None) = self.nested(Self::chain)? else {
                return Err(self.expected("an expression"));
            };
            ExprKind::RightSection(operator, chain)
        } else if self.peek() == Kind::Comma {
            self.tuple(None)?
        } else {
            match self.nested(Self::chain)? {
                (chain, Some(operator)) => ExprKind::LeftSection(chain, operator),
                (chain, None) => {
                    let first = self.annotated(start, chain)?;
                    if self.peek() != Kind::Comma {
                        self.close(open)?;
                        return Ok(first);
                    }
                    self.tuple(Some(first))?
                }
            }
        };
        self.close(open)?;
        Ok(self.node(open, kind))
    }

    fn tuple(&mut self, first: Option<Expr>) -> Result<ExprKind> {
        let mut parts = vec![first];
        while self.eat(Kind::Comma) {
            let is_missing = matches!(self.peek(), Kind::Comma | Kind::CloseParen);
            parts.push(if is_missing { None } else { Some(self.expr()?) });
        }
        Ok(match parts.iter().all(Option::is_some) {
            true => ExprKind::Tuple(parts.into_iter().flatten().collect()),
            false => ExprKind::TupleSection(parts),
        })
    }

    fn list(&mut self) -> Result<ExprKind> {
        let open = self.at;
        self.at += 1;
        let mut elements = self.separated(Kind::Comma, Self::expr)?;
        let kind = if elements.len() <= 2 && self.eat(Kind::DotDot) {
            let to = if self.peek() == Kind::CloseBracket { None } else { Some(self.expr()?) };
            ExprKind::Range { from: elements.remove(0), then: elements.pop(), to }
        } else if elements.len() == 1 && self.eat(Kind::Bar) {
            let qualifiers = self.separated(Kind::Comma, Self::statement)?;
            if self.peek() == Kind::Bar {
                return Err(self.unsupported("parallel comprehensions", "use `zip`"));
            }
            ExprKind::Comprehension(elements.remove(0), qualifiers)
        } else {
            ExprKind::List(elements)
        };
        self.close(open)?;
        Ok(kind)
    }
}
