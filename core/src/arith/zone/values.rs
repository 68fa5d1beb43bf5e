//! A short search for values that meet the tests which the matrix cannot hold.

use smallvec::SmallVec;

use super::form::{NODES, Test, nodes, take};
use super::matrix::Matrix;

/// The most values that one search tries.
const MOST_TRIES: u32 = 96;

/// Of a range with a greater span, only a few values are tried.
const NARROW: i64 = 16;
const TRIES_IF_WIDE: u32 = 3;

/// With values up to this, every node can be within any width that has no bounds in the matrix.
const LARGEST: i64 = 1 << 30;

struct Search<'a> {
    matrix: &'a Matrix,
    tests: &'a [Test],
    /// For each node, a bit for each test whose last node it is.
    ending_at: [u64; NODES],
    values: &'a mut [i64; NODES],
    tries: u32,
    /// Whether some value has been passed over that might have served.
    has_skipped: bool,
}

/// Whether some values meet `matrix` and `tests`, if that is soon seen; and the tries that it took.
/// It starts from `values`, and leaves there the last that it tried.
pub(super) fn exist(
    matrix: &Matrix,
    tests: &[Test],
    values: &mut [i64; NODES],
) -> (Option<bool>, u32) {
    let (mut ending_at, mut open) = ([0; NODES], 0);
    for (index, Test { form, .. }) in tests.iter().enumerate() {
        ending_at[form.plus.ilog2() as usize] |= 1 << index;
        open |= form.plus | form.minus;
    }
    let mut search = Search { matrix, tests, ending_at, values, tries: 0, has_skipped: false };
    let found = search.assign(1, open);
    ((found || !search.has_skipped).then_some(found), search.tries)
}

impl Search<'_> {
    /// Gives values to the `open` nodes, lowest first, where those that are `set` have theirs.
    fn assign(&mut self, set: u32, mut open: u32) -> bool {
        if open == 0 {
            return true;
        }
        let node = take(&mut open);
        let mut holes = SmallVec::new();
        let (low, high) = self.range(node, set, &mut holes);
        if low > high {
            return false;
        }
        let start = self.values[node].clamp(low, high);
        let mut left = if high - low > NARROW { TRIES_IF_WIDE } else { u32::MAX };
        let (mut up, mut down) = (start, start - 1);
        while up <= high || down >= low {
            let goes_up = down < low || up <= high && up - start <= start - down;
            let value = if goes_up { up } else { down };
            (up, down) = (up + i64::from(goes_up), down - i64::from(!goes_up));
            if holes.contains(&value) {
                continue;
            } else if left == 0 || self.tries == MOST_TRIES || value.abs() > LARGEST {
                self.has_skipped = true;
                return false;
            }
            (left, self.tries, self.values[node]) = (left - 1, self.tries + 1, value);
            if self.assign(set | 1 << node, open) {
                return true;
            }
        }
        false
    }

    /// What the values so far leave to `node`: all between two bounds but for `holes`.
    fn range(&self, node: usize, set: u32, holes: &mut SmallVec<[i64; 16]>) -> (i64, i64) {
        let (mut low, mut high) = (i64::MIN, i64::MAX);
        for other in nodes(set) {
            low = low.max(self.values[other] - self.matrix.most(other, node));
            high = high.min(self.values[other] + self.matrix.most(node, other));
        }
        let sum = |set| nodes(set).map(|node| self.values[node]).sum::<i64>();
        let mut ending = self.ending_at[node];
        while ending != 0 {
            let test @ Test { form, .. } = self.tests[ending.trailing_zeros() as usize];
            ending &= ending - 1;
            let root = sum(form.minus) - sum(form.plus & !(1 << node)) - form.constant;
            match test.limits() {
                (None, None) => holes.push(root),
                (least, most) => {
                    low = least.map_or(low, |least| low.max(root + least));
                    high = most.map_or(high, |most| high.min(root + most));
                }
            }
        }
        (low, high)
    }
}
