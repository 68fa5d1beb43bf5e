//! Inputs with integers at which arithmetic overflows, rounds or shifts too far.

use fastrand::Rng;
use forkwise_analyses::Witness;
use forkwise_core::{Entry, Sorts, Term};

const COUNT: usize = 8;
const EDGES: [i64; 14] = {
    let (least, most) = (i32::MIN as i64, i32::MAX as i64);
    [-1, -2, -7, 2, 3, 5, 32, 65, 255, least, most, most + 1, i64::MIN, i64::MAX]
};

/// Some of `inputs`, with about half of their integers changed.
pub(crate) fn near_edges(
    entry: &Entry,
    sorts: &Sorts,
    inputs: &[Witness],
    mut rng: Rng,
) -> Vec<Witness> {
    let mut found = Vec::new();
    for _ in 0..3 * COUNT {
        let Some(mut witness) = rng.choice(inputs).cloned() else { break };
        for (arg, unknown) in witness.args.iter_mut().zip(entry.unknowns()) {
            let new = changed(arg, &mut rng);
            if sorts.contains(unknown.sort, &new) {
                *arg = new;
            }
        }
        if found.len() < COUNT && !inputs.contains(&witness) && !found.contains(&witness) {
            found.push(witness);
        }
    }
    found
}

fn changed(term: &Term, rng: &mut Rng) -> Term {
    match term {
        Term::Int(_) if rng.bool() => Term::int(EDGES[rng.usize(..EDGES.len())]),
        Term::Data(name, fields) if term.as_table().is_none() => {
            Term::data(*name, fields.iter().map(|field| changed(field, rng)))
        }
        other => other.clone(),
    }
}
