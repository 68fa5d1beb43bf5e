//! From paths to a parsed program: which files, and in which language.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::io;
use std::path::{Path, PathBuf};

use forkwise_core::{Diagnostic, Language, Program, Source};

use super::read;
use crate::cli::args::Loading;

/// A [`Language`], as a value.
#[derive(Clone, Copy)]
pub(crate) struct Parser {
    pub(crate) name: &'static str,
    extensions: &'static [&'static str],
    pub(crate) parse: fn(&[Source]) -> Result<Program, Diagnostic>,
    imports: fn(&Source) -> Vec<Vec<String>>,
}

impl Parser {
    pub(crate) fn of<L: Language>() -> Parser {
        let (parse, imports) = (Program::parse::<L>, L::imports);
        Parser { name: L::NAME, extensions: L::EXTENSIONS, parse, imports }
    }

    /// Its name and its extensions.
    pub(crate) fn describe(&self) -> String {
        format!("{} (.{})", self.name, self.extensions.join(", ."))
    }

    pub(crate) fn reads(&self, path: &Path) -> bool {
        let found = path.extension().unwrap_or_default();
        self.extensions.iter().any(|extension| found.eq_ignore_ascii_case(extension))
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Loader<'a> {
    pub(crate) languages: &'a [Parser],
    /// What relative paths start from.
    pub(crate) folder: &'a Path,
    /// Files that were read earlier, and are not to be read again.
    pub(crate) kept: &'a [Source],
}

impl Loader<'_> {
    /// The program made of the file or folder `path`, of the paths that `--with` adds, and of what
    /// they import.
    pub(crate) fn program(&self, path: &Path, options: &Loading) -> Result<Program, Diagnostic> {
        let contents = self.contents(path)?;
        let language = self.language(path, options)?;
        let mut files = files_of(path, contents, language)?;
        let subjects = files.len();
        for extra in &options.with {
            files.extend(files_of(extra, self.contents(extra)?, language)?);
        }
        let (mut sources, mut seen, mut next) = (Vec::new(), HashSet::new(), 0);
        while let Some(file) = files.get(next).cloned() {
            next += 1;
            if self.folder.join(&file).canonicalize().is_ok_and(|it| !seen.insert(it)) {
                continue;
            }
            let source = match self.kept(&file) {
                Some(kept) => Source::new(kept.name(), kept.text()),
                None => read::source(&self.folder.join(&file), &file.to_string_lossy())?,
            };
            let folder = file.parent().unwrap_or(Path::new(""));
            for places in (language.imports)(&source) {
                let mut paths = places.iter().map(|place| beside(folder, place));
                files.extend(paths.find(|path| self.folder.join(path).is_file()));
            }
            sources.push(if next > subjects { source.supporting() } else { source });
        }
        (language.parse)(&sources)
    }

    fn kept(&self, path: &Path) -> Option<&Source> {
        self.kept.iter().find(|source| source.name() == path.to_string_lossy())
    }

    /// The language that `--lang` names, or else that of the file or folder `path`.
    pub(crate) fn language(&self, path: &Path, options: &Loading) -> Result<&Parser, Diagnostic> {
        match &options.lang {
            Some(name) => self.named(name),
            None => self.language_of(path, self.contents(path)?.as_deref()),
        }
    }

    /// The files under `path`, or `None` if it is a file itself.
    fn contents(&self, path: &Path) -> Result<Option<Vec<PathBuf>>, Diagnostic> {
        let list = || {
            let is_folder =
                self.kept(path).is_none() && self.folder.join(path).metadata()?.is_dir();
            is_folder.then(|| walk(self.folder, path)).transpose()
        };
        list().map_err(|error| {
            let name = path.to_string_lossy();
            if error.kind() == io::ErrorKind::NotFound && self.folder.join(path).is_symlink() {
                return Diagnostic::new(format!("cannot read {name}: it is a link to nothing"));
            }
            read::unreadable(&name, &error).suggesting(&name, self.neighbours(path))
        })
    }

    /// The other source files in the folder of `path`.
    fn neighbours(&self, path: &Path) -> Vec<String> {
        let parent = path.parent().unwrap_or(path);
        let entries = Path::new(".").join(self.folder).join(parent).read_dir();
        let names = entries.into_iter().flatten().flatten().map(|it| it.file_name());
        let paths = names.filter(|name| !is_hidden(name)).map(|name| parent.join(name));
        let is_source = |it: &PathBuf| self.languages.iter().any(|language| language.reads(it));
        let others = paths.filter(|it| it != path && is_source(it));
        let mut names = Vec::from_iter(others.map(|it| it.to_string_lossy().into_owned()));
        names.sort();
        names
    }

    fn named(&self, name: &str) -> Result<&Parser, Diagnostic> {
        let language = self.languages.iter().find(|it| it.name.eq_ignore_ascii_case(name));
        language.ok_or_else(|| self.offering(format!("there is no language `{name}`")))
    }

    fn language_of(
        &self,
        path: &Path,
        contents: Option<&[PathBuf]>,
    ) -> Result<&Parser, Diagnostic> {
        let mut fitting = self.languages.iter().filter(|language| match contents {
            Some(files) => files.iter().any(|file| language.reads(file)),
            None => language.reads(path),
        });
        let path = path.display();
        let problem = match (fitting.next(), fitting.next()) {
            (Some(language), None) => return Ok(language),
            (Some(a), Some(b)) => format!("{path} could be in `{}` or in `{}`", a.name, b.name),
            _ if contents.is_some() => format!("{path} holds no file of a known language"),
            _ => format!("the extension of {path} is not that of a known language"),
        };
        Err(self.offering(problem))
    }

    fn offering(&self, problem: String) -> Diagnostic {
        let known: Vec<_> = self.languages.iter().map(Parser::describe).collect();
        Diagnostic::new(problem).with_help(match known.as_slice() {
            [] => "this build has no language; turn on a cargo feature for one".to_owned(),
            _ => format!("choose one with `--lang`: {}", known.join(", ")),
        })
    }
}

/// Where those of `paths` that exist under `base` really are.
pub(crate) fn real_paths(
    base: &Path,
    paths: impl IntoIterator<Item = impl AsRef<Path>>,
) -> impl Iterator<Item = PathBuf> {
    paths.into_iter().filter_map(|path| base.join(path).canonicalize().ok())
}

/// `relative` from `folder`, without going down only to come up again.
fn beside(folder: &Path, relative: &str) -> PathBuf {
    match (relative.strip_prefix("../"), folder.file_name().and(folder.parent())) {
        (Some(rest), Some(parent)) => beside(parent, rest),
        _ => folder.join(relative),
    }
}

fn files_of(
    path: &Path,
    contents: Option<Vec<PathBuf>>,
    language: &Parser,
) -> Result<Vec<PathBuf>, Diagnostic> {
    let Some(mut files) = contents else { return Ok(vec![path.to_owned()]) };
    files.retain(|file| language.reads(file));
    if files.is_empty() {
        let error =
            Diagnostic::new(format!("{} holds no `{}` file", path.display(), language.name));
        let help = format!("the extension must be one of {}", language.describe());
        return Err(error.with_help(help));
    }
    Ok(files)
}

/// The files under `base/folder` in order, relative to `base`. It leaves out what is hidden or
/// was added by an archiver, and follows no link to a folder.
pub(crate) fn walk(base: &Path, folder: &Path) -> io::Result<Vec<PathBuf>> {
    let (mut files, mut folders) = (Vec::new(), vec![folder.to_owned()]);
    while let Some(folder) = folders.pop() {
        for entry in base.join(&folder).read_dir()? {
            let entry = entry?;
            let name = entry.file_name();
            if is_hidden(&name) {
                continue;
            } else if entry.file_type()?.is_dir() {
                folders.push(folder.join(name));
            } else if entry.path().is_file() {
                files.push(folder.join(name));
            }
        }
    }
    files.sort();
    Ok(files)
}

/// Whether an entry of a folder is hidden, or was added by an archiver.
pub(crate) fn is_hidden(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".") || name == "__MACOSX"
}
