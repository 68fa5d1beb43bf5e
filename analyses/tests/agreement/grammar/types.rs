//! The types of a grammar, and the classes that its type variables range over.

use fastrand::Rng;

use super::{Grammar, Piece};

/// A constructor and its arguments; or a variable, whose name is in lower case.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Type(&'static str, Vec<Type>);

/// What the variables of one use of a rule stand for.
pub(super) type Bindings = Vec<(&'static str, Type)>;

impl Type {
    pub(super) fn parse(text: &'static str) -> Type {
        let (mut atoms, mut start, mut depth) = (Vec::new(), 0, 0);
        for (index, letter) in text.char_indices().chain([(text.len(), ' ')]) {
            depth += i32::from(letter == '(') - i32::from(letter == ')');
            if letter == ' ' && depth == 0 {
                atoms.extend(Some(&text[start..index]).filter(|atom| !atom.is_empty()));
                start = index + 1;
            }
        }
        match atoms[..] {
            [atom] if atom.starts_with('(') => Type::parse(&atom[1..atom.len() - 1]),
            _ => Type(atoms[0], atoms[1..].iter().map(|atom| Type::parse(atom)).collect()),
        }
    }

    /// Whether a value of `other` may have this type, whatever its variables are.
    pub(super) fn may_be(&self, other: &Type) -> bool {
        self.0 == other.0 || self.is_variable()
    }

    fn is_variable(&self) -> bool {
        self.0.as_bytes()[0].is_ascii_lowercase()
    }

    /// It and the types within it.
    pub(super) fn parts(&self) -> Vec<&Type> {
        [self].into_iter().chain(self.1.iter().flat_map(Type::parts)).collect()
    }

    /// With each variable replaced. `choose` is asked for one that is not bound yet.
    pub(super) fn instance(
        &self,
        bindings: &mut Bindings,
        choose: &mut impl FnMut(&Type) -> Type,
    ) -> Type {
        if !self.is_variable() {
            return Type(self.0, self.1.iter().map(|it| it.instance(bindings, choose)).collect());
        }
        let bound = bindings.iter().find(|it| it.0 == self.0).map(|it| it.1.clone());
        bound.unwrap_or_else(|| bindings.push_mut((self.0, choose(self))).1.clone())
    }
}

impl Grammar {
    /// Whether `kind` is an instance of `general`, given `bindings`, to which it adds.
    pub(super) fn matches(&self, general: &Type, kind: &Type, bindings: &mut Bindings) -> bool {
        if !general.is_variable() {
            let mut pairs = general.1.iter().zip(&kind.1);
            return general.0 == kind.0 && pairs.all(|(a, b)| self.matches(a, b, bindings));
        }
        if let Some((_, bound)) = bindings.iter().find(|it| it.0 == general.0) {
            return bound == kind;
        }
        bindings.push((general.0, kind.clone()));
        self.admits(general, kind)
    }

    /// As [`matches`](Self::matches), but each use of a variable stands alone.
    pub(super) fn admits(&self, general: &Type, kind: &Type) -> bool {
        if general.is_variable() {
            return self.classes[general.0].iter().any(|member| self.admits(member, kind));
        }
        general.0 == kind.0 && general.1.iter().zip(&kind.1).all(|(a, b)| self.admits(a, b))
    }

    /// A type that `general` admits, nested at most about `depth` deep.
    pub(super) fn any(&self, general: &Type, depth: u32, rng: &mut Rng) -> Type {
        if !general.is_variable() {
            let inner = depth.saturating_sub(1);
            return Type(general.0, general.1.iter().map(|it| self.any(it, inner, rng)).collect());
        }
        let members = self.classes[general.0].iter().filter(|it| depth > 0 || it.1.is_empty());
        self.any(rng.choice(Vec::from_iter(members)).expect("a class has a plain type"), depth, rng)
    }

    pub(super) fn spell(&self, kind: &Type) -> String {
        let rule = self.spellings.iter().find(|rule| rule.result.0 == kind.0).expect(kind.0);
        let argument =
            |name: &Type| &kind.1[rule.result.1.iter().position(|it| it == name).unwrap()];
        let spell = |piece: &Piece| match piece {
            Piece::Text(text) => text.to_string(),
            Piece::Spelling(name) => self.spell(argument(name)),
            _ => panic!("the spelling of {kind:?} has more than types in it"),
        };
        rule.pieces.iter().map(spell).collect()
    }
}
