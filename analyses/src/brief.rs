//! Shortens a path's condition, which people read and a test is named after.

use std::ops::RangeInclusive;

use forkwise_core::{Fact, Relation, Term};

/// What a fact says of one integer.
enum Claim {
    Within(RangeInclusive<i128>),
    Besides(i128),
}

/// `facts` without each comparison with a constant that another one implies.
pub(crate) fn brief(facts: &[Fact]) -> Vec<Fact> {
    let claims: Vec<_> = facts.iter().map(claim).collect();
    let implies = |a: usize, b: usize| match (&claims[a], &claims[b]) {
        (Some((x, Claim::Within(range))), Some((y, other))) if x == y => match other {
            Claim::Within(wider) => wider.contains(range.start()) && wider.contains(range.end()),
            Claim::Besides(n) => !range.contains(n),
        },
        _ => false,
    };
    // Of two that say the same, the first stays.
    let is_needed =
        |b: &usize| !(0..facts.len()).any(|a| implies(a, *b) && (a < *b || !implies(*b, a)));
    (0..facts.len()).filter(is_needed).map(|index| facts[index].clone()).collect()
}

fn claim(fact: &Fact) -> Option<(&Term, Claim)> {
    let Fact::Compare(relation, a, b) = fact else { return None };
    let (term, n, is_on_left) = match (a, b) {
        (term, Term::Int(n)) => (term, i128::from(n.to_i64()?), true),
        (Term::Int(n), term) => (term, i128::from(n.to_i64()?), false),
        _ => return None,
    };
    let range = match (relation, is_on_left) {
        (Relation::Ne, _) => return Some((term, Claim::Besides(n))),
        (Relation::Eq, _) => n..=n,
        (Relation::Lt, true) | (Relation::Gt, false) => i128::MIN..=n - 1,
        (Relation::Le, true) | (Relation::Ge, false) => i128::MIN..=n,
        (Relation::Gt, true) | (Relation::Lt, false) => n + 1..=i128::MAX,
        (Relation::Ge, true) | (Relation::Le, false) => n..=i128::MAX,
    };
    Some((term, Claim::Within(range)))
}

#[cfg(test)]
mod tests {
    use forkwise_core::Relation::*;
    use forkwise_core::{Fact, Term};

    #[test]
    fn only_what_is_implied_is_dropped() {
        let fact = |(id, relation, n)| Fact::Compare(relation, Term::Unknown(id), Term::int(n));
        let facts =
            [(0, Gt, 1), (0, Ne, 2), (1, Gt, 9), (0, Gt, 2), (0, Ge, 3), (0, Ne, 5)].map(fact);
        assert_eq!(super::brief(&facts), [(1, Gt, 9), (0, Gt, 2), (0, Ne, 5)].map(fact));
    }
}
