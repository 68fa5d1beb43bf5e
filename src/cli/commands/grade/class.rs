//! From the paths on the command line to submissions, each with a name of its own.

use std::collections::{HashMap, HashSet};
use std::ffi::OsStr;
use std::io;
use std::path::{Path, PathBuf};

use forkwise_core::Diagnostic;

use crate::cli::args::Grade;
use crate::cli::files::load::{Parser, is_hidden, real_paths};
use crate::cli::files::read::unreadable;
use crate::cli::session::Session;

/// A file or a folder that one student handed in.
pub(super) struct Submission {
    pub(super) path: PathBuf,
    /// Its last part without the extension, or more if another has that too. It can name a file.
    pub(super) label: String,
}

/// How many strays a warning names.
const MOST_NAMED: usize = 10;

/// Each file that is named, and the entries of each folder in the order of their names.
pub(super) fn gather(
    session: &Session,
    args: &Grade,
    language: &Parser,
) -> Result<Vec<Submission>, Diagnostic> {
    let ours = args.search.loading.with.iter().chain(&args.csv).chain(&args.feedback);
    let ours: HashSet<_> = real_paths(session.folder, ours).collect();
    let (mut paths, mut strays) = (Vec::new(), Vec::new());
    for path in &args.paths {
        let entries = entries(session.folder, path);
        let Some(entries) = entries.map_err(|it| unreadable(&path.to_string_lossy(), &it))? else {
            paths.push(path.clone());
            continue;
        };
        for entry in entries {
            if real_paths(session.folder, [&entry]).any(|it| ours.contains(&it)) {
                continue;
            }
            // With `--lang`, the reference's own extension will do. A broken link gets a row that
            // says so, but a pipe or a device is never opened.
            let is_source = language.reads(&entry) || has_extension_of(&entry, &args.reference);
            let is_submission = match session.folder.join(&entry).metadata() {
                Ok(it) => it.is_dir() || it.is_file() && is_source,
                Err(_) => is_source,
            };
            if is_submission { &mut paths } else { &mut strays }.push(entry);
        }
    }
    let mut seen = HashSet::new();
    paths.retain(|path| seen.insert(path.clone()));
    if !strays.is_empty() {
        session.console.warning(&left_out(&strays, language));
    }
    if paths.is_empty() {
        let (path, name) = (args.paths[0].display(), language.name);
        let error = Diagnostic::new(format!("{path} holds no `{name}` file and no folder"));
        return Err(
            error.with_help("give the folder of the submissions, with any archives unpacked")
        );
    }
    let labels = labels(session.folder, &paths);
    Ok(paths.into_iter().zip(labels).map(|(path, label)| Submission { path, label }).collect())
}

fn has_extension_of(path: &Path, other: &Path) -> bool {
    path.extension().is_some() && path.extension() == other.extension()
}

/// What is in the folder `path` and is not hidden, or `None` if that is a file.
fn entries(base: &Path, path: &Path) -> io::Result<Option<Vec<PathBuf>>> {
    if !base.join(path).metadata()?.is_dir() {
        return Ok(None);
    }
    let names = base.join(path).read_dir()?.map(|entry| Ok(entry?.file_name()));
    let mut names = names.collect::<io::Result<Vec<_>>>()?;
    names.retain(|name| !is_hidden(name));
    names.sort();
    Ok(Some(names.into_iter().map(|name| path.join(name)).collect()))
}

/// A stray may be a student's archive, so it is never passed over in silence.
fn left_out(strays: &[PathBuf], language: &Parser) -> Diagnostic {
    let mut names: Vec<_> = strays.iter().take(MOST_NAMED).map(|it| tame(it.as_ref())).collect();
    if strays.len() > MOST_NAMED {
        names.push(format!("and {} more", strays.len() - MOST_NAMED));
    }
    Diagnostic::new(format!("not graded, since not `{}`: {}", language.name, names.join(", ")))
}

fn tame(name: &OsStr) -> String {
    name.to_string_lossy().replace(char::is_control, "\u{FFFD}")
}

/// Names that differ even where a file system ignores case.
fn labels(base: &Path, paths: &[PathBuf]) -> Vec<String> {
    let stem = |path: &PathBuf| {
        let name = if base.join(path).is_dir() { path.file_name() } else { path.file_stem() };
        tame(name.unwrap_or_default())
    };
    let whole = |path: &PathBuf| {
        let parts = path.parent().and_then(Path::file_name).into_iter().chain(path.file_name());
        parts.map(tame).collect::<Vec<_>>().join("-")
    };
    let (stems, mut counts) = (Vec::from_iter(paths.iter().map(stem)), HashMap::new());
    stems.iter().for_each(|stem| *counts.entry(stem.to_lowercase()).or_insert(0) += 1);
    let mut taken = HashSet::new();
    let label = |(path, stem): (&PathBuf, String)| {
        let name = if counts[&stem.to_lowercase()] == 1 { stem } else { whole(path) };
        let mut tries = [name.clone()].into_iter().chain((2..).map(|n| format!("{name}-{n}")));
        tries.find(|it| taken.insert(it.to_lowercase())).expect("numbers are endless")
    };
    paths.iter().zip(stems).map(label).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn no_two_students_share_a_label() {
        let paths = ["a/ann.x", "a/bob.x", "b/bob.x", "c/b/BOB.x", "a/c\nd.e.x"].map(Into::into);
        let labels = super::labels("absent".as_ref(), &paths);
        assert_eq!(labels, ["ann", "a-bob.x", "b-bob.x", "b-BOB.x-2", "c\u{FFFD}d.e"]);
    }
}
