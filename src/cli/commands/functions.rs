//! Which functions, and which code, a command is about.

use std::collections::HashSet;
use std::path::Path;

use forkwise_core::{Diagnostic, Entry, Program, Source, Span};

use crate::cli::args::{Loading, Partial};
use crate::cli::files::load::real_paths;
use crate::cli::session::Session;

/// The functions `names` of `program`, each once; or the public ones, if there are no names.
pub(super) fn chosen(
    program: &Program,
    path: &Path,
    names: &[String],
) -> Result<Vec<Entry>, Diagnostic> {
    if names.is_empty() { public(program, path) } else { named(program, names) }
}

/// The functions `names` of `program`, each once.
pub(super) fn named(program: &Program, names: &[String]) -> Result<Vec<Entry>, Diagnostic> {
    let (mut entries, mut seen) = (Vec::new(), HashSet::new());
    for name in names {
        entries.extend(program.variants(name)?.into_iter().filter(|it| seen.insert(it.title())));
    }
    Ok(entries)
}

/// The public functions of `program`, which was loaded from `path`. There must be some.
pub(super) fn public(program: &Program, path: &Path) -> Result<Vec<Entry>, Diagnostic> {
    let public = program.functions().iter().filter(|function| function.public);
    let entries: Vec<_> = public.map(|function| program.entry_at(function)).collect();
    if entries.is_empty() {
        let error = Diagnostic::new(format!("{} has no public function", path.display()));
        return Err(error.with_help("define one, or name a private one"));
    }
    Ok(entries)
}

/// `entries`, as `--partial` would have them.
pub(super) fn partly(
    flag: &Partial,
    entries: impl IntoIterator<Item = Entry>,
) -> Result<Vec<Entry>, Diagnostic> {
    entries.into_iter().map(|entry| partial(flag, entry)).collect()
}

/// `entry`, as `--partial` would have it.
pub(super) fn partial(flag: &Partial, entry: Entry) -> Result<Entry, Diagnostic> {
    match (flag.partial, entry.program().is_lazy()) {
        (false, _) => Ok(entry),
        (true, true) => Ok(entry.partial()),
        (true, false) => Err(Diagnostic::new("`--partial` needs a lazy language")
            .with_help("leave it out: this language has no value that is undefined in part")),
    }
}

/// Whether a span is in the program itself, rather than in what `--with` adds.
pub(super) fn own_code(
    session: &Session,
    program: &Program,
    loading: &Loading,
) -> impl Fn(Span) -> bool + use<> {
    let added = Vec::from_iter(real_paths(session.folder, &loading.with));
    let is_added = |file: &Source| {
        real_paths(session.folder, [file.name()])
            .any(|it| added.iter().any(|to| it.starts_with(to)))
    };
    let files = program.files().iter().cloned();
    let mut own = Vec::from_iter(files.clone().filter(|file| !is_added(file)));
    // `--with` may name the folder that the program is in.
    if own.is_empty() {
        own.extend(files.filter(|file| !file.is_supporting()));
    }
    move |span| own.iter().any(|file| file.owns(span))
}

/// Those of `these` names that are not among `those`.
pub(super) fn lacking<'a>(these: &'a [String], those: &[String]) -> Vec<&'a str> {
    let those: HashSet<_> = those.iter().collect();
    these.iter().filter(|name| !those.contains(name)).map(String::as_str).collect()
}
