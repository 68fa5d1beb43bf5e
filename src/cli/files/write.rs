//! The one place that writes a file: wholly or not at all, and never over someone's work.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::RwLock;

use forkwise_core::Diagnostic;

use super::cannot;

/// Each write in progress holds a share of it.
static WRITING: RwLock<()> = RwLock::new(());

/// As many links in a row as Linux follows.
const MOST_LINKS: usize = 40;

/// A file that a command is to write.
pub(crate) struct Target {
    path: PathBuf,
    /// What messages call it.
    name: String,
}

impl Target {
    /// The file `path`, relative to `base`. It fails now, rather than after a long search, if that
    /// is evidently no place for a file.
    pub(crate) fn new(base: &Path, path: &Path) -> Result<Target, Diagnostic> {
        let name = path.display().to_string();
        let target = Target { path: Path::new(".").join(base).join(path), name };
        let (why, help) = match target.path.metadata() {
            Ok(old) if old.is_dir() => ("it is a folder", "name a file"),
            Ok(old) if old.permissions().readonly() => {
                ("it is read-only", "choose another file, or allow writing with `chmod`")
            }
            _ if target.path.parent().is_some_and(Path::is_dir) => return Ok(target),
            _ => ("its folder does not exist", "make the folder first"),
        };
        Err(Diagnostic::new(format!("cannot write {}: {why}", target.name)).with_help(help))
    }

    /// Fails if there is a file that `flag` is unlikely to have written: one that neither begins
    /// with `start` nor has one of the `extensions`.
    pub(crate) fn only_over(
        self,
        flag: &str,
        start: &str,
        extensions: &[&str],
    ) -> Result<Target, Diagnostic> {
        let extension = self.path.extension().unwrap_or_default();
        if !self.path.is_file() || extensions.iter().any(|it| extension.eq_ignore_ascii_case(it)) {
            return Ok(self);
        }
        let mut found = Vec::new();
        let read = |file: File| file.take(start.len() as u64).read_to_end(&mut found);
        if File::open(&self.path).and_then(read).is_ok() && start.as_bytes().starts_with(&found) {
            return Ok(self);
        }
        let message = format!("{} is not from `{flag}`, so it is not replaced", self.name);
        Err(Diagnostic::new(message).with_help("choose another file, or remove it"))
    }

    /// Puts `text` in the file. If that fails or is cut short, what was there is left as it was.
    pub(crate) fn write(&self, text: &str) -> Result<(), Diagnostic> {
        let written = match self.path.metadata() {
            // A pipe or a terminal cannot be replaced.
            Ok(old) if !old.is_file() => fs::write(&self.path, text),
            _ => replace(&self.path, |file| file.write_all(text.as_bytes())),
        };
        written.map_err(|error| cannot(&format!("write {}", self.name), &error))
    }

    /// What to say if the command ends without writing it.
    pub(crate) fn unwritten(&self) -> String {
        let fate = if self.path.is_file() { "is left as it was" } else { "is not written" };
        format!("{} {fate}", self.name)
    }
}

/// Makes the folder `path`, relative to `base`, unless it is there.
pub(crate) fn folder(base: &Path, path: &Path) -> Result<(), Diagnostic> {
    fs::create_dir_all(base.join(path))
        .map_err(|error| cannot(&format!("make the folder {}", path.display()), &error))
}

/// Waits for the writes in progress, and lets none begin while the result is held. A process that
/// ends meanwhile leaves no temporary file.
pub(crate) fn hold_back() -> impl Sized {
    WRITING.write()
}

/// Lets `fill` write a hidden file beside `path`, which then takes its place.
fn replace(path: &Path, fill: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
    let _writing = WRITING.read();
    let path = linked(path)?;
    let folder = path.parent().ok_or(ErrorKind::IsADirectory)?;
    let create = |temporary: &Path| File::create_new(temporary);
    let mut new = tempfile::Builder::new().prefix(".forkwise").make_in(folder, create)?;
    if let Ok(old) = path.metadata() {
        new.as_file().set_permissions(old.permissions())?;
    }
    fill(new.as_file_mut())?;
    new.as_file().sync_all()?;
    new.persist(path).map(drop).map_err(|failure| failure.error)
}

/// Through a link, it is the linked file that is written, whether or not it exists.
fn linked(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let Ok(next) = path.read_link() else { return Ok(path) };
        path.pop();
        path.push(next);
    }
    Err(io::Error::other("it is a link that leads to itself"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_old_file_stands_until_the_new_one_is_whole() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("out.txt");
        fs::write(&path, "old").unwrap();
        for (end, left) in [(Err(ErrorKind::Interrupted), "old"), (Ok(()), "new")] {
            let written = replace(&path, |file| {
                file.write_all(b"new")?;
                assert_eq!(fs::read_to_string(&path)?, "old");
                Ok(end?)
            });
            assert_eq!(written.map_err(|error| error.kind()), end);
            assert_eq!(fs::read_to_string(&path).unwrap(), left);
            assert_eq!(folder.path().read_dir().unwrap().count(), 1);
        }
    }

    #[cfg(unix)]
    #[test]
    fn a_link_stays_a_link() {
        let folder = tempfile::tempdir().unwrap();
        let [link, file] = ["link", "file"].map(|name| folder.path().join(name));
        std::os::unix::fs::symlink("file", &link).unwrap();
        for text in ["the first", "second"] {
            Target::new(folder.path(), Path::new("link")).unwrap().write(text).unwrap();
            assert!(link.is_symlink());
            assert_eq!(fs::read_to_string(&file).unwrap(), text);
        }
    }
}
