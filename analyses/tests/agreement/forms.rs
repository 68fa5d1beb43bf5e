//! Which form of expression a generator makes next.

use fastrand::Rng;

/// Each program has a few favourite forms. Faults hide where rare forms meet, which they seldom do
/// if every program draws on all of them alike.
pub(crate) struct Forms {
    count: u8,
    favourites: Vec<u8>,
}

impl Forms {
    /// Forms are numbered below `count`. Those in `rare` are the likeliest favourites.
    pub(crate) fn new(rng: &mut Rng, count: u8, rare: &[u8]) -> Forms {
        let mut favourites = vec![rng.u8(..count)];
        favourites.extend((0..3).map(|_| rare[rng.usize(..rare.len())]));
        Forms { count, favourites }
    }

    pub(crate) fn next(&self, rng: &mut Rng) -> u8 {
        if rng.bool() {
            self.favourites[rng.usize(..self.favourites.len())]
        } else {
            rng.u8(..self.count)
        }
    }
}
