//! The one place that writes a file: wholly or not at all.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use forkwise_core::Diagnostic;

/// Puts `text` in the file `path`, relative to `folder`. If that fails or is interrupted, what was
/// there is left as it was.
pub(super) fn file(folder: &Path, path: &Path, text: &str) -> Result<(), Diagnostic> {
    replace(&folder.join(path), text).map_err(|error| {
        // The full message would name the temporary file.
        let why = match error.kind() {
            io::ErrorKind::NotFound => "its folder does not exist".to_owned(),
            kind => kind.to_string(),
        };
        Diagnostic::new(format!("cannot write {}: {why}", path.display()))
    })
}

/// Fails now, rather than after a long search, if `path` is evidently no place for a file.
pub(super) fn check(folder: &Path, path: &Path) -> Result<(), Diagnostic> {
    let full = Path::new(".").join(folder).join(path);
    let why = match full.parent() {
        _ if full.is_dir() => "it is a folder",
        Some(parent) if parent.is_dir() => return Ok(()),
        _ => "its folder does not exist",
    };
    Err(Diagnostic::new(format!("cannot write {}: {why}", path.display())))
}

fn replace(path: &Path, text: &str) -> io::Result<()> {
    let old = path.metadata().ok();
    // A pipe or a terminal cannot be replaced.
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return fs::write(path, text);
    }
    // Through a link, it is the linked file that is replaced.
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let create = |temporary: &Path| fs::File::create_new(temporary);
    let folder = path.parent().unwrap_or(&path);
    let mut new = tempfile::Builder::new().prefix(".forkwise").make_in(folder, create)?;
    if let Some(old) = old {
        new.as_file().set_permissions(old.permissions())?;
    }
    new.write_all(text.as_bytes())?;
    new.as_file().sync_all()?;
    new.persist(path).map(drop).map_err(|failure| failure.error)
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::path::Path;

    #[test]
    fn a_file_is_replaced_and_nothing_else_is_left() {
        let folder = tempfile::tempdir().unwrap();
        for text in ["the first", "second"] {
            super::file(folder.path(), Path::new("out.txt"), text).unwrap();
            assert_eq!(fs::read_to_string(folder.path().join("out.txt")).unwrap(), text);
        }
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
        let error = super::file(folder.path(), Path::new("absent/out.txt"), "").unwrap_err();
        assert_eq!(error.message(), "cannot write absent/out.txt: its folder does not exist");
    }
}
