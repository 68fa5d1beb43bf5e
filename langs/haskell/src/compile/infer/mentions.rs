//! Which bindings a declaration mentions, so that they can be inferred before it.

use forkwise_core::{Name, recurse};
use rustc_hash::FxHashMap;

use crate::compile::Compiler;
use crate::compile::entities::{ModuleId, ValueId};
use crate::compile::scopes::Meaning;
use crate::syntax::ast::{
    Alternative, Chain, Declaration, Expr, ExprKind, Fields, Guarded, Ident, Item, Pattern,
    PatternKind, Reference, Rhs, Statement,
};

/// The labels that the `..` among `fields` of `constructor` stands for.
pub(super) fn implied<T>(
    compiler: &Compiler,
    module: ModuleId,
    constructor: &Reference,
    fields: &Fields<T>,
) -> Vec<Ident> {
    let (Some(span), Meaning::Known(id)) =
        (fields.wildcard, compiler.meaning::<ValueId>(module, constructor))
    else {
        return Vec::new();
    };
    let labels =
        compiler.constructor(id).into_iter().flat_map(|it| &it.1.fields).filter_map(|it| it.label);
    let unnamed = labels.filter(|label| fields.named.iter().all(|it| it.0.name != *label));
    unnamed.map(|name| Ident { name, span }).collect()
}

fn parts(pattern: &Pattern) -> Vec<&Pattern> {
    match &**pattern {
        PatternKind::Wildcard
        | PatternKind::Variable(_)
        | PatternKind::Literal(_)
        | PatternKind::Successor(..) => Vec::new(),
        PatternKind::Constructor(_, parts)
        | PatternKind::Tuple(parts)
        | PatternKind::List(parts) => parts.iter().collect(),
        PatternKind::Chain(chain) => chain
            .iter()
            .filter_map(|it| if let Item::Operand(part) = it { Some(part) } else { None })
            .collect(),
        PatternKind::Record(_, fields) => fields.named.iter().map(|it| &it.1).collect(),
        PatternKind::As(_, inner)
        | PatternKind::Lazy(inner)
        | PatternKind::Bang(inner)
        | PatternKind::Typed(inner, _)
        | PatternKind::View(_, inner) => vec![inner],
    }
}

/// The names that `pattern` binds itself, apart from those of its parts.
fn own_binders(compiler: &Compiler, module: ModuleId, pattern: &Pattern) -> Vec<Ident> {
    match &**pattern {
        PatternKind::Variable(name)
        | PatternKind::As(name, _)
        | PatternKind::Successor(name, _) => vec![*name],
        PatternKind::Record(constructor, fields) => implied(compiler, module, constructor, fields),
        _ => Vec::new(),
    }
}

/// The names that `pattern` binds.
pub(in crate::compile) fn binders(
    compiler: &Compiler,
    module: ModuleId,
    pattern: &Pattern,
) -> Vec<Ident> {
    let (mut found, mut work) = (Vec::new(), vec![pattern]);
    while let Some(pattern) = work.pop() {
        found.extend(own_binders(compiler, module, pattern));
        work.extend(parts(pattern).into_iter().rev());
    }
    found
}

/// The names that `declaration` binds.
pub(super) fn declared(
    compiler: &Compiler,
    module: ModuleId,
    declaration: &Declaration,
) -> Vec<Ident> {
    match declaration {
        Declaration::Function(function) => vec![function.name],
        Declaration::Pattern(pattern, _) => binders(compiler, module, pattern),
        Declaration::Signature(..) | Declaration::Fixity(..) => Vec::new(),
    }
}

/// A walk that looks for some names.
pub(super) struct Mentions<'a> {
    compiler: &'a Compiler,
    module: ModuleId,
    /// The number of the binding of each name that is looked for.
    sought: &'a FxHashMap<Name, usize>,
    /// The qualifier that they may have.
    qualifier: Option<Name>,
    /// Those of them that a nearer binding hides.
    hidden: Vec<Name>,
    found: Vec<usize>,
}

impl<'a> Mentions<'a> {
    pub(super) fn new(
        compiler: &'a Compiler,
        module: ModuleId,
        sought: &'a FxHashMap<Name, usize>,
        qualifier: Option<Name>,
    ) -> Mentions<'a> {
        Mentions { compiler, module, sought, qualifier, hidden: Vec::new(), found: Vec::new() }
    }

    /// The bindings that `declaration` mentions.
    pub(super) fn of(&mut self, declaration: &Declaration) -> Vec<usize> {
        self.declaration(declaration);
        let mut found = std::mem::take(&mut self.found);
        found.sort_unstable();
        found.dedup();
        found
    }

    fn name(&mut self, name: &Reference) {
        let is_visible = match name.qualifier {
            None => !self.hidden.contains(&name.name),
            qualifier => qualifier == self.qualifier,
        };
        self.found.extend(self.sought.get(&name.name).filter(|_| is_visible));
    }

    fn hide(&mut self, names: Vec<Ident>) {
        self.hidden
            .extend(names.iter().map(|it| it.name).filter(|it| self.sought.contains_key(it)));
    }

    fn scoped(&mut self, walk: impl FnOnce(&mut Self)) {
        let outer = self.hidden.len();
        recurse(|| walk(self));
        self.hidden.truncate(outer);
    }

    fn declaration(&mut self, declaration: &Declaration) {
        match declaration {
            Declaration::Function(function) => {
                function.clauses.iter().for_each(|it| self.rhs(&it.parameters, &it.rhs));
            }
            Declaration::Pattern(pattern, rhs) => {
                self.scoped(|this| this.pattern(pattern));
                self.rhs(&[], rhs);
            }
            Declaration::Signature(..) | Declaration::Fixity(..) => {}
        }
    }

    fn declarations(&mut self, declarations: &[Declaration]) {
        declarations.iter().for_each(|it| self.hide(declared(self.compiler, self.module, it)));
        declarations.iter().for_each(|it| self.declaration(it));
    }

    fn pattern(&mut self, pattern: &Pattern) {
        if let PatternKind::View(function, _) = &**pattern {
            self.expr(function);
        }
        self.hide(own_binders(self.compiler, self.module, pattern));
        parts(pattern).into_iter().for_each(|it| recurse(|| self.pattern(it)));
    }

    fn rhs(&mut self, parameters: &[Pattern], rhs: &Rhs) {
        self.scoped(|this| {
            parameters.iter().for_each(|it| this.pattern(it));
            this.declarations(&rhs.locals);
            this.guarded(&rhs.bodies);
        });
    }

    fn guarded(&mut self, bodies: &[Guarded]) {
        bodies.iter().for_each(|it| self.statements(&it.guards, &it.body));
    }

    fn alternatives(&mut self, alternatives: &[Alternative]) {
        alternatives.iter().for_each(|it| self.rhs(std::slice::from_ref(&it.pattern), &it.rhs));
    }

    fn statements(&mut self, statements: &[Statement], last: &Expr) {
        self.scoped(|this| {
            for statement in statements {
                match statement {
                    Statement::Bind(pattern, value) => {
                        this.expr(value);
                        this.pattern(pattern);
                    }
                    Statement::Let(declarations) => this.declarations(declarations),
                    Statement::Expr(expr) => this.expr(expr),
                }
            }
            this.expr(last);
        });
    }

    fn chain(&mut self, chain: &Chain<Expr>) {
        for item in chain {
            match item {
                Item::Operand(operand) => self.expr(operand),
                Item::Operator(operator) => self.name(operator),
                Item::Negate(_) => {}
            }
        }
    }

    fn all<'e>(&mut self, exprs: impl IntoIterator<Item = &'e Expr>) {
        exprs.into_iter().for_each(|it| self.expr(it));
    }

    fn expr(&mut self, expr: &Expr) {
        self.scoped(|this| match &**expr {
            ExprKind::Variable(name) | ExprKind::AtTypes(name, _) => this.name(name),
            ExprKind::Constructor(_) | ExprKind::Literal(_) => {}
            ExprKind::Apply(function, args) => this.all(args.iter().chain([function])),
            ExprKind::Chain(chain) => this.chain(chain),
            ExprKind::LeftSection(chain, operator) | ExprKind::RightSection(operator, chain) => {
                this.name(operator);
                this.chain(chain);
            }
            ExprKind::Lambda(parameters, body) => {
                parameters.iter().for_each(|it| this.pattern(it));
                this.expr(body);
            }
            ExprKind::LambdaCase(alternatives) => this.alternatives(alternatives),
            ExprKind::Let(declarations, body) => {
                this.declarations(declarations);
                this.expr(body);
            }
            ExprKind::If(condition, then, otherwise) => this.all([condition, then, otherwise]),
            ExprKind::MultiIf(bodies) => this.guarded(bodies),
            ExprKind::Case(subject, alternatives) => {
                this.expr(subject);
                this.alternatives(alternatives);
            }
            ExprKind::Do(statements, last) | ExprKind::Comprehension(last, statements) => {
                this.statements(statements, last);
            }
            ExprKind::Tuple(parts) | ExprKind::List(parts) => this.all(parts),
            ExprKind::TupleSection(parts) => this.all(parts.iter().flatten()),
            ExprKind::Range { from, then, to } => {
                this.all([from].into_iter().chain(then).chain(to))
            }
            ExprKind::Construct(constructor, fields) => {
                this.all(fields.named.iter().map(|it| &it.1));
                for label in implied(this.compiler, this.module, constructor, fields) {
                    this.name(&label.into());
                }
            }
            ExprKind::Update(record, fields) => {
                this.all(fields.iter().map(|it| &it.1).chain([record]))
            }
            ExprKind::Typed(inner, _) => this.expr(inner),
        });
    }
}
