//! Reading and writing files.

pub(crate) mod load;
pub(crate) mod read;
pub(super) mod suite;
pub(super) mod write;

use std::io::{Error, ErrorKind};

/// What is wrong with a file, to follow its name. The system's own message may name a temporary file.
pub(super) fn why(error: &Error) -> String {
    match error.kind() {
        ErrorKind::NotFound => "there is no such file or folder",
        ErrorKind::IsADirectory => "it is a folder",
        ErrorKind::NotADirectory => "a file stands where its path has a folder",
        ErrorKind::AlreadyExists => "a file has that name",
        ErrorKind::PermissionDenied => "its permissions do not allow that",
        ErrorKind::ReadOnlyFilesystem => "its file system is read-only",
        ErrorKind::StorageFull => "the disk is full",
        ErrorKind::QuotaExceeded => "the disk quota is used up",
        ErrorKind::FileTooLarge => "it would be over the limit on a file's size",
        _ => return error.to_string().split(" at path ").next().unwrap_or_default().to_owned(),
    }
    .to_owned()
}
