//! Unknown functions, as lambdas.

use forkwise_core::{Table, Term};

use super::{Phrase, Printer, Syntax};

impl Printer<'_> {
    pub(super) fn table(self, table: &Table) -> Phrase {
        let of_sort =
            |(sort, _)| Some(self.haskell.forms(sort).first()?.constructor.fields.len() - 1);
        let arity = table.entries.first().map(|it| it.0.len());
        let arity = arity.or_else(|| table.otherwise.and_then(of_sort)).unwrap_or(1);
        let otherwise = table.otherwise.map_or(&Term::Any, |it| it.1);
        let entries = telling(&table.entries, otherwise);
        if entries.is_empty() {
            return (format!("\\{}-> {}", "_ ".repeat(arity), self.value(otherwise)), 0);
        }
        // A condition may speak of a parameter of the user's, which is seldom called so.
        let stem = if entries.iter().flat_map(|it| it.0).all(Term::is_known) { "x" } else { "x'" };
        let names: Vec<_> = match arity {
            1 => vec![stem.to_owned()],
            _ => (1..=arity).map(|it| format!("{stem}{it}")).collect(),
        };
        let subject = together(&names);
        let arm = |(args, result): &(&[Term], &Term)| {
            let is_pattern = args.iter().all(|it| it.is_known() && !self.holds_call(it));
            let printer = self.with(if is_pattern { Syntax::Key } else { Syntax::Argument });
            let key = together(&args.iter().map(|it| printer.value(it)).collect::<Vec<_>>());
            let key = if is_pattern { key } else { format!("_ | {subject} == ({key})") };
            format!("{key} -> {}; ", self.value(result))
        };
        let (arms, last) = (entries.iter().map(arm).collect::<String>(), self.value(otherwise));
        (format!("\\{} -> case {subject} of {{{arms}_ -> {last}}}", names.join(" ")), 0)
    }
}

/// The entries that give another result than `otherwise`, and that no earlier one hides.
fn telling<'t>(
    entries: &[(&'t [Term], &'t Term)],
    otherwise: &Term,
) -> Vec<(&'t [Term], &'t Term)> {
    let is_plain = entries.iter().flat_map(|it| it.0).all(Term::is_known);
    let tells = |(index, (args, result)): &(usize, &(&[Term], &Term))| {
        !is_plain || *result != otherwise && entries[..*index].iter().all(|it| it.0 != *args)
    };
    entries.iter().enumerate().filter(tells).map(|it| *it.1).collect()
}

fn together(parts: &[String]) -> String {
    if parts.len() == 1 { parts.concat() } else { format!("({})", parts.join(",")) }
}
