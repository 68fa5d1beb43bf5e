//! Reads the values of arguments, and says what a bad one should be.

use std::ffi::OsString;
use std::num::NonZeroU64;
use std::path::PathBuf;
use std::time::Duration;

use clap::error::{ContextKind, ContextValue};
use forkwise_core::Int;

/// Keeps `-7 / 2` or `-1,2` from being taken for flags, by a space that the value parsers drop.
/// The only short flags are letters.
pub(crate) fn shield(argument: OsString) -> OsString {
    match argument.to_str().and_then(|text| text.strip_prefix('-')) {
        Some(rest) if !rest.starts_with('-') && rest.contains(|c: char| !c.is_alphabetic()) => {
            format!(" -{rest}").into()
        }
        _ => argument,
    }
}

/// `error`, with the value that it quotes as that was typed.
pub(crate) fn unshielded(mut error: clap::Error) -> clap::Error {
    for kind in [ContextKind::InvalidValue, ContextKind::InvalidArg] {
        if let Some(ContextValue::String(text)) = error.get(kind) {
            error.insert(kind, ContextValue::String(bare(text).to_owned()));
        }
    }
    error
}

fn bare(shielded: &str) -> &str {
    shielded.strip_prefix(' ').filter(|rest| rest.starts_with('-')).unwrap_or(shielded)
}

pub(crate) fn path(shielded: PathBuf) -> PathBuf {
    shielded.to_str().map(|text| bare(text).into()).unwrap_or(shielded)
}

pub(super) fn expression(text: &str) -> Result<String, String> {
    Ok(bare(text).to_owned())
}

pub(super) fn integer(text: &str) -> Result<Int, &'static str> {
    text.trim().parse().map_err(|_| "expected an integer")
}

pub(super) fn natural(text: &str) -> Result<u64, &'static str> {
    text.trim().parse().map_err(|_| "expected a whole number, 0 or more")
}

pub(super) fn positive(text: &str) -> Result<u64, &'static str> {
    text.trim().parse().map(NonZeroU64::get).map_err(|_| "expected a whole number, 1 or more")
}

pub(super) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.trim().parse().ok().and_then(|it| Duration::try_from_secs_f64(it).ok());
    seconds.ok_or("expected a number of seconds, such as 2.5, or 0 for none")
}

pub(super) fn cost(text: &str) -> Result<(String, u32), &'static str> {
    let (name, cost) = text.rsplit_once('=').unwrap_or_default();
    let cost = cost.trim().parse().ok().filter(|_| !name.trim().is_empty());
    Ok((name.trim().to_owned(), cost.ok_or("expected a name and a whole number, as in lookup=0")?))
}
