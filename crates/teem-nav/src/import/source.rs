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

/// UTF-8, or UTF-16 with its byte-order mark, [normalised](normalise).
pub fn decode(bytes: &[u8]) -> Result<String> {
    let (text, encoding, is_damaged) = encoding_rs::UTF_8.decode(bytes);
    let sound = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
    ensure!(
        !sound.contains('\0'),
        "it is not text: it holds zero bytes, as UTF-32 does; save the file as UTF-8"
    );
    let (line, name) = (sound.split('\n').count(), encoding.name());
    ensure!(!is_damaged, "line {line} is not {name} text; save the file as UTF-8");
    Ok(normalise(&text))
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
