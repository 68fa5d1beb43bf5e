//! Unknown functions.
//!
//! An unknown of a [`Sort::Function`](crate::Sort::Function) is a table, which `call` searches. A
//! call that reaches the table's unknown end adds an entry there, for its own arguments and a new
//! unknown result. So equal arguments give equal results, in every run that shares the unknown.

use crate::name::Name;
use crate::term::Term;

/// The constructors of a table. No lexer makes a name with a space.
pub(crate) mod names {
    /// The arguments, the result, and the rest of the table.
    pub(crate) const ENTRY: &str = " entry";
    /// A constant that is named after the table's sort, and the result for all other arguments.
    pub(crate) const OTHERWISE: &str = " otherwise";
    pub(crate) const ARGUMENTS: &str = crate::term::TUPLE;
}

pub(crate) fn is_table(name: Name, arity: usize) -> bool {
    matches!((name.as_str(), arity), (names::ENTRY, 3) | (names::OTHERWISE, 2))
}

/// The value of an unknown function, for a language to print as a lambda.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Table<'t> {
    /// Arguments and their result. The first entry that fits wins.
    pub entries: Vec<(&'t [Term], &'t Term)>,
    /// The name of its sort and the result for all other arguments, unless they are still unknown.
    pub otherwise: Option<(Name, &'t Term)>,
}

impl Term {
    /// The function that this is, if it is the value of an unknown function.
    pub fn as_table(&self) -> Option<Table<'_>> {
        let (mut entries, mut rest) = (Vec::new(), self);
        while let Term::Data(name, fields) = rest {
            match (name.as_str(), &**fields) {
                (names::ENTRY, [args, result, next]) => {
                    entries.push((args.fields(), result));
                    rest = next;
                }
                (names::OTHERWISE, [Term::Data(sort, _), result]) => {
                    return Some(Table { entries, otherwise: Some((*sort, result)) });
                }
                _ => break,
            }
        }
        (!entries.is_empty()).then_some(Table { entries, otherwise: None })
    }
}
