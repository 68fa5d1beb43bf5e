//! Reading and writing files.

pub(crate) mod load;
pub(crate) mod read;
pub(super) mod suite;
pub(super) mod write;

use std::io::{Error, ErrorKind};

use forkwise_core::Diagnostic;

const ROOM: &str = "free some space, or choose another place";

/// Says that the command cannot `act`, as in "read a.pat", and what to do about that `error`.
pub(super) fn cannot(act: &str, error: &Error) -> Diagnostic {
    // The system's own message may name a temporary file.
    let own = error.to_string();
    let (why, help) = match error.kind() {
        ErrorKind::NotFound => ("there is no such file or folder", None),
        ErrorKind::IsADirectory => ("it is a folder", Some("name a file")),
        ErrorKind::NotADirectory => ("a file stands where its path has a folder", None),
        ErrorKind::AlreadyExists => ("a file has that name", Some("choose another name")),
        ErrorKind::PermissionDenied => (
            "its permissions do not allow that",
            Some("change them, or those of its folder, with `chmod`"),
        ),
        ErrorKind::ReadOnlyFilesystem => {
            ("its file system is read-only", Some("choose another place"))
        }
        ErrorKind::StorageFull => ("the disk is full", Some(ROOM)),
        ErrorKind::QuotaExceeded => ("the disk quota is used up", Some(ROOM)),
        ErrorKind::FileTooLarge => {
            ("it would be over the limit on a file's size", Some("raise that with `ulimit -f`"))
        }
        _ => (own.split(" at path ").next().unwrap_or_default(), None),
    };
    help.into_iter().fold(Diagnostic::new(format!("cannot {act}: {why}")), Diagnostic::with_help)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A test cannot count on meeting these: root may open any file, and it has no disk of its own.
    #[test]
    fn each_refusal_of_the_system_says_what_to_do() {
        let errors = [
            ("read a.pat", ErrorKind::PermissionDenied.into()),
            ("write a.json", ErrorKind::ReadOnlyFilesystem.into()),
            ("write a.json", ErrorKind::QuotaExceeded.into()),
            ("write a.json", Error::other("too many open files at path \".forkwise1\"")),
        ];
        let text = errors.map(|(act, error)| format!("{error}\n=> {}\n", cannot(act, &error)));
        insta::with_settings!({
            snapshot_path => "../../../snapshots/commands",
            prepend_module_to_snapshot => false,
            omit_expression => true,
        }, { insta::assert_snapshot!("refusals", text.join("\n")) });
    }
}
