//! The tightest bound on the difference of each two nodes, with a trail to take changes back.

use super::form::{Form, NODES, take};

/// No bound. Adding one for each node cannot overflow, and leaves more than [`FAR`].
const NONE: i64 = 1 << 48;

/// Only what is unbounded is this far from zero.
pub(super) const FAR: i64 = NONE / 2;

/// Entry `[i][j]` is the most that `i - j` can be. No chain of entries gives a tighter one, so any
/// values of some nodes that meet the bounds between them can be extended to all.
#[derive(Default)]
pub(super) struct Matrix {
    rows: Vec<[i64; NODES]>,
    trail: Vec<(u8, u8, i64)>,
}

#[derive(Clone, Copy)]
pub(super) struct Mark {
    nodes: u32,
    trail: u32,
}

impl Matrix {
    pub(super) fn len(&self) -> usize {
        self.rows.len()
    }

    /// A new node with no bounds, if there is room.
    pub(super) fn push(&mut self) -> Option<usize> {
        let node = Some(self.len()).filter(|node| *node < NODES)?;
        self.rows.push([NONE; NODES]);
        self.rows[node][node] = 0;
        Some(node)
    }

    pub(super) fn mark(&self) -> Mark {
        Mark { nodes: self.len() as u32, trail: self.trail.len() as u32 }
    }

    #[inline]
    pub(super) fn undo(&mut self, mark: Mark) {
        for (i, j, old) in self.trail.drain(mark.trail as usize..).rev() {
            self.rows[usize::from(i)][usize::from(j) % NODES] = old;
        }
        self.rows.truncate(mark.nodes as usize);
    }

    #[inline]
    pub(super) fn most(&self, i: usize, j: usize) -> i64 {
        self.rows[i][j]
    }

    /// Bounds on `form`. They are the tightest if it is a difference.
    #[inline]
    pub(super) fn range(&self, Form { mut plus, mut minus, constant }: Form) -> (i64, i64) {
        let (mut low, mut high) = (constant, constant);
        while plus | minus != 0 {
            let (i, j) = (take(&mut plus), take(&mut minus));
            (low, high) = (low - self.most(j, i), high + self.most(i, j));
        }
        (low, high)
    }

    /// Says that `u - v` is at most `most`, which the other bounds must allow.
    pub(super) fn tighten(&mut self, u: usize, v: usize, most: i64) {
        debug_assert!(most + self.most(v, u) >= 0);
        if most >= self.most(u, v) {
            return;
        }
        // Only a node that is now nearer to `u` by way of `v` can be nearer to any other.
        let mut columns = [(0, 0); NODES];
        let mut count = 0;
        let (from_u, from_v) = (&self.rows[u], &self.rows[v]);
        for j in 0..self.len() {
            if from_v[j] < FAR && most + from_v[j] < from_u[j] {
                columns[count] = (j as u8, (most + from_v[j]) as i32);
                count += 1;
            }
        }
        for (i, row) in self.rows.iter_mut().enumerate() {
            let to_u = row[u];
            if to_u < FAR && to_u + most < row[v] {
                for &(j, onward) in &columns[..count] {
                    let (entry, new) = (&mut row[usize::from(j) % NODES], to_u + i64::from(onward));
                    if new < *entry {
                        self.trail.push((i as u8, j, std::mem::replace(entry, new)));
                    }
                }
            }
        }
    }
}
