//! The `.teemrun` format and its text form, which `docs/saves.md` describes.

use std::io::{self, Read, Write};

use base64::Engine as _;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use flate2::{Compression, read::DeflateDecoder, write::DeflateEncoder};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::command::Spaced;
use crate::text::MAX_SCENE_BYTES;
use crate::{Error, ErrorKind, Result, memory};

/// The version of the rules. It goes up whenever a scene that could be run before runs differently.
pub const RULES: u32 = 2;
/// Of a shared run's file name.
pub const ENDING: &str = "teemrun";

const MAGIC: &[u8; 8] = b"TEEM-RUN";
const FORMAT: u32 = 1;
/// Hours of painting come to less, and it bounds what a hostile file can make teem allocate.
const MOST_UNPACKED: u64 = 32 << 20;

/// Where a shared run was recorded up to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ending {
    /// The ticks from its start.
    pub ticks: u64,
    /// The world's hash then. `None` once overrides have made it another run.
    pub hash: Option<u64>,
    /// The version of the rules that it was recorded under.
    pub rules: u32,
}

impl Ending {
    /// What to tell whoever replays it under other rules.
    pub fn caveat(&self) -> Option<String> {
        (self.rules != RULES).then(|| {
            format!(
                "this run was recorded under version {} of the rules and this teem has version \
                 {RULES}, so it may turn out differently",
                self.rules
            )
        })
    }
}

#[derive(Serialize, Deserialize)]
pub struct Header {
    pub rules: u32,
    pub name: String,
    /// The scene's text, and then that of each file that it extends. Empty if a save follows.
    pub scene: Vec<String>,
    /// In groups, of which the later wins.
    pub overrides: Vec<Vec<String>>,
    pub ticks: u64,
    /// In hexadecimal, since many readers of JSON round large numbers.
    pub hash: String,
    pub commands: Spaced,
}

impl Header {
    pub fn ending(&self) -> Ending {
        let hash = u64::from_str_radix(&self.hash, 16).ok();
        Ending { ticks: self.ticks, hash, rules: self.rules }
    }
}

/// Whether these bytes begin as a shared run does.
pub fn is_run(bytes: &[u8]) -> bool {
    bytes.starts_with(MAGIC)
}

/// `save` is what it starts from, or empty.
pub fn write(header: &Header, save: &[u8]) -> Result<Vec<u8>> {
    let failed = |e: io::Error| Error::failure(format!("cannot share this run: {e}"));
    let json = serde_json::to_vec(header).map_err(|e| failed(e.into()))?;
    let mut packed = DeflateEncoder::new(Vec::new(), Compression::best());
    packed.write_all(&json).map_err(failed)?;
    let packed = packed.finish().map_err(failed)?;
    let body = [&(packed.len() as u32).to_le_bytes()[..], &packed, save].concat();
    let file = [&MAGIC[..], &FORMAT.to_le_bytes(), &xxh3_64(&body).to_le_bytes(), &body].concat();
    if json.len() as u64 > MOST_UNPACKED || file.len() as u64 > MAX_SCENE_BYTES {
        return Err(Error::bad_input("this run is too large to share; send a save of it"));
    }
    Ok(file)
}

/// The header, and the save that follows it. `label` names the file in errors.
pub fn read<'a>(label: &str, bytes: &'a [u8]) -> Result<(Header, &'a [u8])> {
    let refuse = |why: String| Error::bad_input(format!("{label}: {why}"));
    let Some((format, rest)) = bytes.strip_prefix(MAGIC).and_then(<[u8]>::split_first_chunk) else {
        return Err(refuse("this is not a shared run of teem, or it is cut short".into()));
    };
    let format = u32::from_le_bytes(*format);
    if format != FORMAT {
        return Err(Error::new(
            ErrorKind::Newer,
            format!(
                "{label}: this run has format {format}, and this teem reads {FORMAT}; it may need a newer teem"
            ),
        ));
    }
    let parts = rest.split_first_chunk().and_then(|(sum, body)| {
        let (length, rest) = body.split_first_chunk()?;
        let parts = rest.split_at_checked(u32::from_le_bytes(*length) as usize);
        parts.filter(|_| u64::from_le_bytes(*sum) == xxh3_64(body))
    });
    let (packed, save) = parts.ok_or_else(|| damaged(label, "it is cut short or altered"))?;

    let mut json = Vec::new();
    let mut unpacking = DeflateDecoder::new(packed).take(MOST_UNPACKED + 1);
    unpacking.read_to_end(&mut json).map_err(|e| damaged(label, e))?;
    if json.len() as u64 > MOST_UNPACKED {
        return Err(refuse("this run unpacks to more than the limit of 32 MiB".into()));
    }
    let needed = memory::bytes_to_parse_json::<String>(&json);
    memory::check_for("reading it", needed)
        .map_err(|e| e.reworded(|why| format!("{label}: {why}")))?;
    let header = serde_json::from_slice(&json).map_err(|e| {
        // The message quotes what it could not read, however long that is.
        damaged(label, e.to_string().chars().take(200).collect::<String>())
    })?;
    Ok((header, save))
}

pub fn damaged(label: &str, why: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::Damaged, format!("{label}: this run is damaged: {why}"))
}

/// A shared run's bytes as letters, digits, `-` and `_`, which a link can hold as they are.
pub fn to_text(run: &[u8]) -> String {
    URL_SAFE_NO_PAD.encode(run)
}

/// Undoes [`to_text`]. Spaces and line breaks, which mail programs add, are skipped.
pub fn from_text(text: &str) -> Result<Vec<u8>> {
    if text.len() as u64 > MAX_SCENE_BYTES {
        return Err(Error::bad_input("link: it is larger than the limit of 64 MiB"));
    }
    let letters: String = text.split_whitespace().collect();
    let bytes = URL_SAFE_NO_PAD.decode(letters.trim_end_matches('='));
    bytes.map_err(|_| damaged("link", "it is cut short or altered"))
}

/// What stands between a page's address and the text of a run.
pub const IN_LINK: &str = "#run=";

/// The text of the run in a link.
pub fn in_link(link: &str) -> Option<&str> {
    link.split_once(IN_LINK)?.1.split('&').next()
}
