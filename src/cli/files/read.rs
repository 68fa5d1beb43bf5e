//! The one place that reads a source file, in whatever encoding an editor saved it.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use forkwise_core::{Diagnostic, Source};

use super::cannot;

const LARGEST_MIB: u64 = 32;

/// The text of the file at `path`, called `name` in messages.
pub(crate) fn source(path: &Path, name: &str) -> Result<Source, Diagnostic> {
    source_within(path, name, LARGEST_MIB)
}

/// As [`source`], for a file of at most `mib` MiB.
pub(crate) fn source_within(path: &Path, name: &str, mib: u64) -> Result<Source, Diagnostic> {
    let mut bytes = Vec::new();
    let limit = mib << 20;
    File::open(path)
        .and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
        .map_err(|error| unreadable(name, &error))?;
    if bytes.len() as u64 > limit {
        let error = Diagnostic::new(format!("{name} is over the size limit of {mib} MiB"));
        return Err(error.with_help("split it into smaller files"));
    }
    let binary = || {
        Diagnostic::new(format!("{name} is not a text file"))
            .with_help("if it is an archive or a document, save its source as plain text")
    };
    Ok(Source::new(name, decode(&bytes).ok_or_else(binary)?))
}

pub(crate) fn unreadable(name: &str, error: &io::Error) -> Diagnostic {
    cannot(&format!("read {name}"), error)
}

/// The text of `bytes` with every line ended by `\n`, or `None` for what is not text.
fn decode(bytes: &[u8]) -> Option<String> {
    let text = match bytes {
        [0xFF, 0xFE, 0, 0, ..] => utf32(bytes, u32::from_le_bytes)?,
        [0, 0, 0xFE, 0xFF, ..] => utf32(bytes, u32::from_be_bytes)?,
        // Without a byte-order mark, the ASCII that a program starts with gives the order away.
        [0xFF, 0xFE, ..] | [1..=0x7F, 0, ..] => utf16(bytes, u16::from_le_bytes)?,
        [0xFE, 0xFF, ..] | [0, 1..=0x7F, ..] => utf16(bytes, u16::from_be_bytes)?,
        _ => utf8_or_latin1(bytes),
    };
    // DOS editors end a file with Ctrl-Z.
    let text = text.trim_start_matches('\u{FEFF}').trim_end_matches('\u{1A}');
    (!text.contains('\0')).then(|| text.replace("\r\n", "\n").replace('\r', "\n"))
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Option<String> {
    let (units, []) = bytes.as_chunks() else { return None };
    char::decode_utf16(units.iter().copied().map(unit)).map(Result::ok).collect()
}

fn utf32(bytes: &[u8], unit: fn([u8; 4]) -> u32) -> Option<String> {
    let (units, []) = bytes.as_chunks() else { return None };
    units.iter().copied().map(unit).map(char::from_u32).collect()
}

/// Bytes that are not UTF-8 are read as Windows-1252, which extends Latin-1.
fn utf8_or_latin1(bytes: &[u8]) -> String {
    const FROM_0X80: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8D}Ž\u{8F}\u{90}‘’“”•–—˜™š›œ\u{9D}žŸ";
    let legacy =
        |&byte: &u8| FROM_0X80.chars().nth(usize::from(byte & 0x7F)).unwrap_or(byte.into());
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().map(legacy));
    }
    text
}

#[cfg(test)]
mod tests {
    use super::decode;

    #[test]
    fn every_encoding_gives_the_same_text() {
        let text = "-- déjà €\nx\n";
        let marked = format!("\u{FEFF}{text}");
        let saved: [Vec<u8>; 9] = [
            marked.clone().into(),
            text.replace('\n', "\r\n").into(),
            text.replace('\n', "\r").into(),
            b"-- d\xE9j\xE0 \x80\nx\n\x1A".into(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            marked.chars().flat_map(|c| u32::from(c).to_le_bytes()).collect(),
        ];
        for bytes in saved {
            assert_eq!(decode(&bytes).as_deref(), Some(text), "{bytes:?}");
        }
    }

    #[test]
    fn noise_is_not_text() {
        assert_eq!(decode(&(0..=255).collect::<Vec<u8>>()), None);
        assert_eq!(decode(b"\x7FELF\x02\x01\x01\0\0\0"), None);
        assert_eq!(decode(b"\xFF\xFEx"), None);
    }
}
