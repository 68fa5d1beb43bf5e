//! Values as Natodefa source.

use forkwise_core::{Notation, Term, recurse};

use crate::records::labels;

pub(crate) fn value(term: &Term) -> String {
    let mut text = String::new();
    write(&mut text, term);
    text
}

/// `term` as an argument or an operand.
pub(crate) fn operand(term: &Term) -> String {
    match term {
        Term::Int(n) if n.is_negative() => format!("({n})"),
        Term::Arith(..) => format!("({})", recurse(|| value(term))),
        _ => value(term),
    }
}

fn write(text: &mut String, term: &Term) {
    match term {
        Term::Data(name, fields) if let Some(labels) = labels(*name) => {
            text.push('{');
            for (index, (label, field)) in labels.zip(fields.iter()).enumerate() {
                text.extend([if index > 0 { ", " } else { "" }, label, " = "]);
                recurse(|| write(text, field));
            }
            text.push('}');
        }
        // The operators have one rank, so every operand that has one of its own is bracketed.
        Term::Arith(..) => {
            let inner = |part: &Term| (!std::ptr::eq(part, term)).then(|| operand(part));
            text.push_str(&Notation::curried().show_with(term, &inner));
        }
        _ => text.push_str(&Notation::curried().show(term)),
    }
}
