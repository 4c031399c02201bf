//! A layer's tile ids, from any of Tiled's encodings.

use std::borrow::Cow;
use std::fmt;
use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::bufread::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;
use serde::de::value::SeqAccessDeserializer;
use serde::de::{SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::model::Data;
use crate::error::ensure;
use crate::{Error, Result};

/// The top four bits of an id flip and turn its tile.
pub fn without_flips(id: u32) -> u32 {
    id & 0x0fff_ffff
}

impl Data {
    /// Exactly `count` ids. No more than that is ever unpacked.
    pub fn ids(&self, compression: &str, count: usize) -> Result<Cow<'_, [u32]>> {
        let ids = match self {
            Self::Ids(ids) => Cow::Borrowed(&ids[..]),
            Self::Base64(text) => {
                let bytes = unpack(text, compression, 4 * count)?;
                ensure!(bytes.len() <= 4 * count, "its data has more than its {count} tiles");
                bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect()
            }
        };
        ensure!(ids.len() == count, "its data has {} tiles, and should have {count}", ids.len());
        Ok(ids)
    }
}

/// Stops one byte past the length that is expected.
fn unpack(text: &str, compression: &str, length: usize) -> Result<Vec<u8>> {
    let damaged = |why: &dyn fmt::Display| Error::new(format!("its data is damaged: {why}"));
    let letters: Vec<_> = text.bytes().filter(|letter| !letter.is_ascii_whitespace()).collect();
    let packed = STANDARD.decode(letters).map_err(|why| damaged(&why))?;
    let reader: Box<dyn Read> = match compression {
        "" => return Ok(packed),
        "zlib" => Box::new(ZlibDecoder::new(&packed[..])),
        "gzip" => Box::new(GzDecoder::new(&packed[..])),
        "zstd" => Box::new(StreamingDecoder::new(&packed[..]).map_err(|why| damaged(&why))?),
        other => {
            let why = format!("unknown compression `{other}`; the choices are zlib, gzip and zstd");
            return Err(Error::new(why));
        }
    };
    let mut bytes = Vec::new();
    reader.take(length as u64 + 1).read_to_end(&mut bytes).map_err(|why| damaged(&why))?;
    Ok(bytes)
}

/// An untagged enum would copy every id into a tree first, and hide the cause of an error.
impl<'de> Deserialize<'de> for Data {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        deserializer.deserialize_any(DataVisitor)
    }
}

struct DataVisitor;

impl<'de> Visitor<'de> for DataVisitor {
    type Value = Data;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of tile ids, or base64 text")
    }

    fn visit_str<E>(self, text: &str) -> std::result::Result<Data, E> {
        Ok(Data::Base64(text.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, ids: A) -> std::result::Result<Data, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(ids)).map(Data::Ids)
    }
}
