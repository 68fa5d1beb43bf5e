//! Applies a grammar's rules at random.

use fastrand::Rng;

use super::draft::{Draft, Part};
use super::types::{Bindings, Type};
use super::{Grammar, Piece, Rule, Visible};

/// The texts that can be used as expressions, with their types.
type Scope = Vec<(String, Type)>;

/// How many groups a program favours, and by what factor. Faults hide where rare forms meet.
const FAVOURITES: usize = 3;
const FAVOUR: u32 = 8;

impl Grammar {
    /// A program with about `size` uses of rules that are no leaves.
    pub(crate) fn program(&self, size: u32, rng: &mut Rng) -> Draft {
        let mut weights: Vec<_> = self.groups.iter().map(|group| group.weight).collect();
        let weighted = (0..weights.len()).filter(|index| weights[*index] > 0);
        for index in rng.choose_multiple(weighted, FAVOURITES) {
            weights[index] *= FAVOUR;
        }
        let mut generator = Generator { grammar: self, rng, weights, names: 0, leaves: 0 };
        let (kind, scope) = (Type::parse("Program"), Scope::new());
        let fit = generator.fit(self.group("program"), &kind, &scope).expect("a program");
        let parts = generator.fill(fit, &scope, size, &mut Scope::new());
        Draft { kind, parts, stand_in: String::new() }
    }
}

struct Generator<'a> {
    grammar: &'a Grammar,
    rng: &'a mut Rng,
    /// Of each group.
    weights: Vec<u32>,
    names: u32,
    /// How many rules for leaves are being filled.
    leaves: usize,
}

/// A rule that can be used here.
struct Fit<'a> {
    rule: &'a Rule,
    bindings: Bindings,
    /// What fills each of its holes for something in scope.
    variables: Vec<String>,
}

impl<'a> Generator<'a> {
    fn expression(&mut self, kind: &Type, scope: &Scope, size: u32) -> Draft {
        let parts = match size.checked_sub(1) {
            Some(rest) if let Some(fit) = self.compound(kind, scope) => {
                self.fill(fit, scope, rest, &mut Scope::new())
            }
            _ => vec![Part::Text(self.leaf(kind, scope, 6))],
        };
        let stand_in = if self.leaves == 0 { self.leaf(kind, scope, 2) } else { String::new() };
        Draft { kind: kind.clone(), parts, stand_in }
    }

    fn compound(&mut self, kind: &Type, scope: &Scope) -> Option<Fit<'a>> {
        (0..30).find_map(|_| {
            let mut left = self.rng.u32(..self.weights.iter().sum::<u32>());
            let index = self
                .weights
                .iter()
                .position(|weight| left.checked_sub(*weight).map(|rest| left = rest).is_none())?;
            self.fit(&self.grammar.groups[index].rules, kind, scope)
        })
    }

    /// Something in scope, but for once in `odds`.
    fn leaf(&mut self, kind: &Type, scope: &Scope, odds: u8) -> String {
        let fitting: Vec<_> = scope.iter().filter(|it| it.1 == *kind).collect();
        // The later of two, since what was bound last is least likely to have been used.
        let mut draw = || self.rng.choice(0..fitting.len());
        match draw().max(draw()) {
            Some(index) if self.rng.u8(..odds) > 0 => fitting[index].0.clone(),
            _ => {
                self.leaves += 1;
                let text = self.text("leaf", kind, scope, 0, &mut Scope::new());
                self.leaves -= 1;
                text
            }
        }
    }

    fn pattern(&mut self, kind: &Type, size: u32, bound: &mut Scope) -> String {
        let group = if size == 0 { "pattern leaf" } else { "pattern" };
        self.text(group, kind, &Scope::new(), size.saturating_sub(1), bound)
    }

    fn text(
        &mut self,
        group: &str,
        kind: &Type,
        scope: &Scope,
        size: u32,
        bound: &mut Scope,
    ) -> String {
        // Within other leaves it takes the plainest of several rules, and so comes to an end.
        let (rules, draws) = (self.grammar.group(group), self.leaves.pow(2).max(1));
        let fits = (0..draws).filter_map(|_| self.fit(rules, kind, scope));
        let fit = fits.min_by_key(|fit| fit.rule.pieces.len());
        let fit = fit.unwrap_or_else(|| panic!("[{group}] has no rule for {kind:?}"));
        let parts = self.fill(fit, scope, size, bound);
        Draft { kind: kind.clone(), parts, stand_in: String::new() }.text("§")
    }

    fn fit(&mut self, rules: &'a [Rule], kind: &Type, scope: &Scope) -> Option<Fit<'a>> {
        let mut rules: Vec<_> = rules.iter().filter(|rule| rule.result.may_be(kind)).collect();
        while let Some(index) = self.rng.choice(0..rules.len()) {
            if let Some(fit) = self.try_rule(rules.swap_remove(index), kind, scope) {
                return Some(fit);
            }
        }
        None
    }

    fn try_rule(&mut self, rule: &'a Rule, kind: &Type, scope: &Scope) -> Option<Fit<'a>> {
        let (mut bindings, mut variables) = (Bindings::new(), Vec::new());
        self.grammar.matches(&rule.result, kind, &mut bindings).then_some(())?;
        for piece in &rule.pieces {
            let Piece::Variable(wanted) = piece else { continue };
            let fitting = scope.iter().filter_map(|(text, kind)| {
                let mut more = bindings.clone();
                self.grammar.matches(wanted, kind, &mut more).then_some((text, more))
            });
            let (text, more) = self.rng.choice(Vec::from_iter(fitting))?;
            variables.push(text.clone());
            bindings = more;
        }
        Some(Fit { rule, bindings, variables })
    }

    /// Fills the holes of a rule, and adds what its patterns bind to `bound`.
    fn fill(&mut self, fit: Fit<'a>, scope: &Scope, size: u32, bound: &mut Scope) -> Vec<Part> {
        let Fit { rule, mut bindings, mut variables } = fit;
        self.names += 1;
        let (number, mut labelled) = (self.names, Vec::new());

        // Patterns come first, since in a comprehension a use is to the left of its binder.
        let mut parts = Vec::new();
        for piece in &rule.pieces {
            parts.push(Part::Text(match piece {
                Piece::Text(text) => named(text, number),
                Piece::Expression(..) => String::new(),
                Piece::Variable(_) => variables.remove(0),
                Piece::Spelling(kind) => {
                    self.grammar.spell(&self.instance(kind, &mut bindings, scope))
                }
                Piece::Binder(kind) => {
                    self.names += 1;
                    let kind = self.instance(kind, &mut bindings, scope);
                    bound.push_mut((format!("v{}", self.names), kind)).0.clone()
                }
                Piece::Pattern(label, kind) => {
                    let (kind, start) = (self.instance(kind, &mut bindings, scope), bound.len());
                    let size =
                        if label.is_empty() { self.rng.u32(..=size) } else { self.rng.u32(1..4) };
                    let text = self.pattern(&kind, size, bound);
                    labelled.push((*label, start..bound.len()));
                    text
                }
            }));
        }

        let is_hole = |index: &usize| matches!(rule.pieces[*index], Piece::Expression(..));
        let holes: Vec<_> = (0..parts.len()).filter(is_hole).collect();
        let shares: Vec<_> = (0..size).filter_map(|_| self.rng.choice(&holes).copied()).collect();
        for (index, piece) in rule.pieces.iter().enumerate() {
            let Piece::Expression(kind, visible) = piece else { continue };
            let mut added = Scope::new();
            for item in visible {
                match item {
                    Visible::Text(text, kind) => {
                        added
                            .push((named(text, number), self.instance(kind, &mut bindings, scope)));
                    }
                    Visible::Pattern(label) => {
                        let (_, range) = labelled.iter().find(|it| it.0 == *label).expect(label);
                        added.extend_from_slice(&bound[range.clone()]);
                    }
                }
            }
            let outer = scope.iter().filter(|old| added.iter().all(|new| new.0 != old.0));
            let inner: Scope = outer.chain(&added).cloned().collect();
            let kind = self.instance(kind, &mut bindings, &inner);
            let size = shares.iter().filter(|it| **it == index).count() as u32;
            // Little comes of `p < p`, or of a choice between `q` and `q`.
            let is_new = |draft: &Draft| parts.iter().all(|it| it.text("") != draft.text(""));
            let draft = (0..3).find_map(|tries| {
                let draft = self.expression(&kind, &inner, size);
                (size > 0 || tries == 2 || is_new(&draft)).then_some(draft)
            });
            parts[index] = Part::Expression(draft.unwrap());
        }
        parts
    }

    /// A variable that is still free mostly becomes a type in scope, so that unknowns get looked at.
    fn instance(&mut self, kind: &Type, bindings: &mut Bindings, scope: &Scope) -> Type {
        kind.instance(bindings, &mut |variable| {
            let parts = self.rng.choice(scope).map(|it| it.1.parts()).unwrap_or_default();
            let near = if self.rng.bool() { parts.first() } else { self.rng.choice(&parts) };
            match near.filter(|it| self.rng.u8(..5) > 0 && self.grammar.admits(variable, it)) {
                Some(kind) => (*kind).clone(),
                None => self.grammar.any(variable, 1 + self.rng.u32(..4) / 3, self.rng),
            }
        })
    }
}

/// `text`, with each name such as `$x` written as `x` and `number`.
fn named(text: &str, number: u32) -> String {
    let mut pieces = text.split('$');
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(first, |text, piece| match piece.split_at_checked(1) {
        Some((name, rest)) if name.as_bytes()[0].is_ascii_alphabetic() => {
            format!("{text}{name}{number}{rest}")
        }
        _ => format!("{text}${piece}"),
    })
}
