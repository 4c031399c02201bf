//! Reading files within a size limit, and text as editors save it.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::error::ensure;
use crate::{Error, ErrorKind, Result, file};

const MAX_LEVEL_MIB: u64 = 64;
const MAX_BAKED_MIB: u64 = 2048;

pub fn read(path: &Path) -> Result<Vec<u8>> {
    read_limited(path)
        .map_err(|why| Error::of(ErrorKind::Io, format!("cannot read {}: {why}", path.display())))
}

fn read_limited(path: &Path) -> io::Result<Vec<u8>> {
    if path.is_dir() {
        return Err(io::Error::other("it is a folder"));
    }
    let (mut file, mut bytes) = (File::open(path)?, Vec::new());
    (&mut file).take(file::MAGIC.len() as u64).read_to_end(&mut bytes)?;
    let limit = if bytes == file::MAGIC { MAX_BAKED_MIB } else { MAX_LEVEL_MIB };
    let check = |length: u64| match length <= limit << 20 {
        true => Ok(()),
        false => Err(io::Error::other(format!("it is larger than the limit of {limit} MiB"))),
    };
    check(file.metadata()?.len())?;
    // A pipe has no length to check beforehand.
    file.take(limit << 20).read_to_end(&mut bytes)?;
    check(bytes.len() as u64).map(|()| bytes)
}

/// UTF-8 or UTF-16, [normalised](normalise).
pub fn decode(bytes: &[u8]) -> Result<String> {
    let text = match bytes {
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => {
            return Err(Error::new("it is UTF-32 text; save the file as UTF-8"));
        }
        // Without a byte-order mark, the zero half of the first letter gives UTF-16 away.
        [0xff, 0xfe, ..] | [1..128, 0, _, 0, ..] => utf16(bytes, u16::from_le_bytes)?,
        [0xfe, 0xff, ..] | [0, 1..128, 0, ..] => utf16(bytes, u16::from_be_bytes)?,
        _ => String::from_utf8(bytes.to_vec()).map_err(|e| {
            let line = bytes[..e.utf8_error().valid_up_to()].split(|&byte| byte == b'\n').count();
            Error::new(format!("line {line} is not UTF-8 text; save the file as UTF-8"))
        })?,
    };
    ensure!(!text.contains('\0'), "it is not text: it holds zero bytes");
    Ok(normalise(&text))
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String> {
    let (pairs, odd) = bytes.as_chunks();
    let text = char::decode_utf16(pairs.iter().copied().map(unit)).map(|c| c.ok()).collect();
    Option::filter(text, |_| odd.is_empty()).ok_or_else(|| Error::new("it is damaged UTF-16 text"))
}

/// Without a byte-order mark or DOS's end mark, and with every line ending as `\n`.
pub fn normalise(text: &str) -> String {
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
    text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n")
}

/// The lines without the space around them, each with its number.
pub fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    (1..).zip(text.trim_end().lines().map(str::trim))
}

/// Without the control letters with which a name in a file could take over a terminal.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// The start of a piece of a file, short enough for a message.
pub fn excerpt(text: &str) -> String {
    const LETTERS: usize = 40;
    let start = printable(&text.chars().take(LETTERS).collect::<String>());
    if text.chars().nth(LETTERS).is_some() { start + "…" } else { start }
}
