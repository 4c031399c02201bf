//! The envelope and the header of a `.teem` file, which `docs/saves.md` describes. It may be damaged
//! in any way. What follows the header is `teem-sim`'s to read and write.

mod migrate;

use std::collections::BTreeMap;
use std::io::{self, Read, Write};
use std::ops::Range;

use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use teem_rules::catalog::{BODIES, BodyInfo};
use xxhash_rust::xxh3::xxh3_64;

use crate::command::Spaced;
use crate::tables::{Headcount, Tables};
use crate::text::MAX_SCENE_BYTES;
use crate::{Error, ErrorKind, Fixtures, Result, memory};

pub const MAGIC: &[u8; 8] = b"TEEMSAVE";
const FORMAT: u32 = 2;
/// Where the checksum of everything after the prefix lies.
const CHECKSUM: Range<usize> = 12..20;
const PREFIX_BYTES: usize = CHECKSUM.end;
/// Deflate cannot shrink anything further than this.
const BEST_COMPRESSION: u64 = 1032;
/// Every listing has these, which no default could stand in for.
const NEEDED_COLUMNS: [&str; 4] = ["id", "species", "x", "y"];

/// What each planner must remember to go on, by its name.
pub type Memories = BTreeMap<String, Value>;

#[derive(Debug, Serialize, Deserialize)]
pub struct Header {
    pub name: String,
    pub seed: u64,
    /// The version of the rules that led to this state.
    pub rules: u32,
    /// TOML that needs no other file.
    pub scene: String,
    #[serde(default, skip_serializing_if = "Fixtures::is_empty")]
    pub fixtures: Fixtures,
    pub tick: u64,
    pub born: u32,
    /// Births, for want of room in a budget.
    #[serde(default)]
    pub refused: u64,
    /// The counts that its rules keep.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub tallies: BTreeMap<String, i64>,
    pub fields: Vec<String>,
    /// Each cell variable, with its words in a cell.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub variables: Vec<(String, u8)>,
    pub delivered: Vec<u32>,
    pub creatures: Vec<Listing>,
    #[serde(default, skip_serializing_if = "Memories::is_empty")]
    pub planners: Memories,
    /// Those still to come, in the middle of a shared run.
    #[serde(default, skip_serializing_if = "Spaced::is_empty")]
    pub commands: Spaced,
}

/// So many creatures of one body follow, each as a word for every one of these columns.
#[derive(Debug, Serialize, Deserialize)]
pub struct Listing {
    pub body: String,
    pub count: u32,
    pub columns: Vec<String>,
    /// There the columns of a drive bear the name of its kind, and a `drive` of 31 is none.
    #[serde(default, skip_serializing)]
    pub is_of_format_1: bool,
}

impl Listing {
    /// Of a listing in a save that has been opened.
    pub fn body(&self) -> &'static BodyInfo {
        BODIES.iter().find(|body| body.name == self.body).expect("opening checks it")
    }

    fn is_sound(&self) -> bool {
        BODIES.iter().any(|body| body.name == self.body)
            && NEEDED_COLUMNS.iter().all(|&name| self.columns.iter().any(|own| own == name))
    }
}

impl Header {
    pub fn headcount(&self) -> Headcount {
        let mut headcount = Headcount::default();
        for listing in &self.creatures {
            headcount.0[listing.body().index()] += u64::from(listing.count);
        }
        headcount
    }

    /// A whole file: this header, and then whatever `contents` writes.
    pub fn to_file(
        &self,
        packing: Compression,
        contents: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<Vec<u8>> {
        let encode = || {
            let mut prefix = [MAGIC, &FORMAT.to_le_bytes()[..]].concat();
            prefix.resize(PREFIX_BYTES, 0);
            let (mut out, header) = (GzEncoder::new(prefix, packing), serde_json::to_vec(self)?);
            out.write_all(&(header.len() as u32).to_le_bytes())?;
            out.write_all(&header)?;
            contents(&mut out)?;
            out.finish()
        };
        let mut bytes = encode().map_err(|e| Error::failure(format!("cannot save: {e}")))?;
        let sum = checksum(&bytes[PREFIX_BYTES..]);
        bytes[CHECKSUM].copy_from_slice(&sum);
        Ok(bytes)
    }
}

/// A save whose header has been read, and brought up to the present format.
pub struct Saved {
    pub header: Header,
    source: String,
    bytes: Vec<u8>,
}

impl Saved {
    /// `source` names the file in errors.
    pub fn open(source: &str, bytes: Vec<u8>) -> Result<Self> {
        let refuse = |kind, why: &str| Err(Error::new(kind, format!("{source}: {why}")));
        let Some(format) = bytes.strip_prefix(MAGIC).and_then(|rest| rest.first_chunk()) else {
            return refuse(ErrorKind::Damaged, "this is not a teem save, or it is cut short");
        };
        let format = u32::from_le_bytes(*format);
        if !(1..=FORMAT).contains(&format) {
            let why = format!(
                "this save has format {format}, and this teem reads up to {FORMAT}; it may need a newer teem"
            );
            return refuse(if format == 0 { ErrorKind::Damaged } else { ErrorKind::Newer }, &why);
        }
        // Checked first, or damage to the header would be reported as a fault of the scene in it.
        let Some(body) = bytes.get(PREFIX_BYTES..).filter(|body| bytes[CHECKSUM] == checksum(body))
        else {
            return refuse(ErrorKind::Damaged, "this save is damaged: it is cut short or altered");
        };
        let header =
            read_header(&mut GzDecoder::new(body), format).map_err(|e| damaged(source, e))?;
        Ok(Self { header, source: source.into(), bytes })
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub(crate) fn checksum(&self) -> &[u8] {
        &self.bytes[CHECKSUM]
    }

    /// Hands what follows the header to `contents`, whose errors mean that the save is damaged.
    pub fn read<T>(&self, contents: impl FnOnce(&mut dyn Read) -> io::Result<T>) -> Result<T> {
        let mut input = io::BufReader::new(GzDecoder::new(&self.bytes[PREFIX_BYTES..]));
        let read = || {
            let length = header_length(&mut input)?;
            io::copy(&mut input.by_ref().take(length), &mut io::sink())?;
            let contents = contents(&mut input)?;
            ensure(input.read(&mut [0])? == 0, "it goes on after its end").map(|()| contents)
        };
        read().map_err(|e| damaged(&self.source, e))
    }

    pub(crate) fn fixtures(&self, tables: &Tables) -> Result<Fixtures> {
        let fixtures = &self.header.fixtures;
        ensure(fixtures.are_possible(tables), "it holds an impossible exit, pole or shortcut")
            .map_err(|e| damaged(&self.source, e))?;
        Ok(fixtures.clone())
    }

    /// Refuses a header that promises more than the file can hold, before room is made for it.
    pub(crate) fn check_length(&self, tables: &Tables) -> Result<()> {
        let cells = (tables.width() * tables.height()) as u64;
        let rows = self
            .header
            .creatures
            .iter()
            .map(|own| 4 * u64::from(own.count) * own.columns.len() as u64);
        let variables =
            self.header.variables.iter().map(|(name, words)| {
                4 * u64::from(*words) * tables.values_of_variable(name) as u64
            });
        let promised = rows.chain(variables).fold(
            cells.saturating_mul(1 + 4 * self.header.fields.len() as u64),
            u64::saturating_add,
        );
        let fits = promised <= self.bytes.len() as u64 * BEST_COMPRESSION;
        ensure(fits, "it is too short for its world").map_err(|e| damaged(&self.source, e))
    }
}

/// Whether a save is cut short or altered. One in a newer format cannot be judged, and is not.
pub fn is_damaged_save(bytes: &[u8]) -> bool {
    let format = bytes.strip_prefix(MAGIC).and_then(|rest| rest.first_chunk());
    let is_whole =
        || bytes.get(PREFIX_BYTES..).is_some_and(|body| bytes[CHECKSUM] == checksum(body));
    !format.is_some_and(|&format| match u32::from_le_bytes(format) {
        0 => false,
        1..=FORMAT => is_whole(),
        _ => true,
    })
}

fn checksum(body: &[u8]) -> [u8; 8] {
    xxh3_64(body).to_le_bytes()
}

fn damaged(source: &str, cause: io::Error) -> Error {
    // A save can be whole and still too large for this machine.
    if let Some(refusal) = cause.get_ref().and_then(|inner| inner.downcast_ref::<Error>()) {
        return refusal.clone().reworded(|why| format!("{source}: {why}"));
    }
    let cut_short = cause.kind() == io::ErrorKind::UnexpectedEof;
    let cause = if cut_short { "it is cut short".into() } else { cause.to_string() };
    Error::new(ErrorKind::Damaged, format!("{source}: this save is damaged: {cause}"))
}

pub fn ensure(holds: bool, otherwise: &str) -> io::Result<()> {
    if holds { Ok(()) } else { Err(io::Error::other(otherwise)) }
}

fn header_length(input: &mut impl Read) -> io::Result<u64> {
    let mut length = [0; 4];
    input.read_exact(&mut length)?;
    Ok(u32::from_le_bytes(length).into())
}

fn read_header(input: &mut impl Read, format: u32) -> io::Result<Header> {
    let length = header_length(input)?;
    ensure(length <= 4 * MAX_SCENE_BYTES, "its header is too long")?;
    let make_room = |bytes| memory::check_for("its header", bytes).map_err(io::Error::other);
    // Its text is held as it was unpacked, as a string, and as that string is unescaped.
    make_room(4 * length)?;
    let mut text = Vec::new();
    input.take(length).read_to_end(&mut text)?;
    make_room(memory::bytes_to_parse_json::<Value>(&text))?;
    let header: Header = match format {
        1 => serde_json::from_value(migrate::from_format_1(serde_json::from_slice(&text)?))?,
        _ => serde_json::from_slice(&text)?,
    };
    ensure(header.creatures.iter().all(Listing::is_sound), "its creatures have unknown columns")
        .map(|()| header)
}
