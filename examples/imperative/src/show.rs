//! Prints arrays as the literals that make them: `[3, 1, 0; 1000]`.

use forkwise::prelude::*;

use crate::arrays::{ARRAY, MANY, ONE, REST};

/// More equal elements than this are written with a count.
const LONGEST_SPELT_OUT: usize = 4;

pub(crate) fn value(term: &Term) -> String {
    Notation::default().show_with(term, &array)
}

fn array(term: &Term) -> Option<String> {
    let Term::Data(name, fields) = term else { return None };
    let (ARRAY, [length, elements]) = (name.as_str(), &**fields) else { return None };
    let (stretches, last) = stretches(elements);
    let parts = known(length, &stretches, last).unwrap_or_else(|| open(length, &stretches, last));
    Some(format!("[{}]", parts.join(", ")))
}

/// The count and the element of each stretch but the last, and the element of that.
fn stretches(mut elements: &Term) -> (Vec<(Term, &Term)>, &Term) {
    let mut all = Vec::new();
    while let Term::Data(name, fields) = elements {
        let (count, element, more) = match (name.as_str(), &**fields) {
            (ONE, [element, more]) => (Term::int(1), element, more),
            (MANY, [count, element, more]) => (count.clone(), element, more),
            (REST, [element]) => return (all, element),
            _ => break,
        };
        all.push((count, element));
        elements = more;
    }
    (all, &Term::Any)
}

/// Where the length and every count are known, equal arrays print alike however they were built.
fn known(length: &Term, stretches: &[(Term, &Term)], last: &Term) -> Option<Vec<String>> {
    let mut left = number(length)?;
    let mut merged: Vec<(usize, &Term)> = Vec::new();
    for (count, element) in stretches.iter().map(|(count, it)| (count, *it)).chain([(length, last)])
    {
        let count = number(count)?.min(left);
        left -= count;
        match merged.last_mut() {
            Some((total, same)) if *same == element => *total += count,
            _ if count > 0 => merged.push((count, element)),
            _ => {}
        }
    }
    let spell = |(count, element)| match count {
        ..=LONGEST_SPELT_OUT => vec![value(element); count],
        _ => vec![format!("{}; {count}", value(element))],
    };
    Some(merged.into_iter().flat_map(spell).collect())
}

fn open(length: &Term, stretches: &[(Term, &Term)], last: &Term) -> Vec<String> {
    let (mut parts, mut left, mut counted) = (Vec::new(), value(length), 0);
    for (count, element) in stretches {
        match number(count) {
            Some(0) => continue,
            Some(1) => parts.push(value(element)),
            _ => parts.push(format!("{}; {}", value(element), value(count))),
        }
        match number(count) {
            Some(count) => counted += count,
            None => left += &format!(" - ({})", value(count)),
        }
    }
    if counted > 0 {
        left += &format!(" - {counted}");
    }
    parts.push(format!("{}; {left}", value(last)));
    parts
}

fn number(term: &Term) -> Option<usize> {
    if let Term::Int(n) = term { n.to_i64()?.try_into().ok() } else { None }
}
