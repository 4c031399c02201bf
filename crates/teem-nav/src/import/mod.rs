//! Reading levels. A file's format is told from its content, never from its name.

#[cfg(any(feature = "tiled", feature = "ldtk"))]
mod editors;
mod letters;
mod options;
#[cfg(feature = "png")]
mod picture;
mod report;
mod scenario;
pub(crate) mod source;

use std::path::Path;

pub use options::Import;
pub use report::{Reading, Report};
pub use scenario::{Query, Scenario};

use crate::{Atlas, Error, Level, Result, file};

impl Level {
    /// Reads a text, Moving AI, Tiled, LDtk, PNG or baked level.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::open_with(path, &Import::default())
    }

    /// As [`open`](Self::open), with a choice of level and layer, and of what tiles mean.
    pub fn open_with(path: impl AsRef<Path>, options: &Import) -> Result<Self> {
        open(path.as_ref(), options, file::read_level, |level| level).map(|(level, _)| level)
    }

    /// As [`open_with`](Self::open_with), for a level that needs no other file.
    pub fn from_bytes(bytes: &[u8], options: &Import) -> Result<Self> {
        match bytes.starts_with(file::MAGIC) {
            true => file::read_level(bytes),
            false => read(bytes, options, None, &mut Report::default()),
        }
    }

    /// Reads a drawing, in which `#` is solid, `.` open, `E` an exit, `|` a pole, `=` a platform,
    /// `~` water, and two equal digits are the ends of a shortcut. Space around the rows does not count.
    pub fn from_text(text: &str) -> Result<Self> {
        letters::text(&source::normalise(text), &Import::default())
    }
}

impl Import {
    /// As [`Atlas::open`], and tells what was made of the file.
    pub fn open(&self, path: impl AsRef<Path>) -> Result<(Atlas, Report)> {
        let (atlas, mut report) = open(path.as_ref(), self, Atlas::from_bytes, Atlas::new)?;
        report.review(atlas.level());
        Ok((atlas, report))
    }
}

/// Reads a file, which is either `baked` or holds just a `level`.
fn open<T>(
    path: &Path,
    options: &Import,
    baked: fn(&[u8]) -> Result<T>,
    level: fn(Level) -> T,
) -> Result<(T, Report)> {
    let (bytes, mut report) = (source::read(path)?, Report::default());
    let mut read = || read(&bytes, options, Some(path), &mut report).map(level);
    let named_as_baked = path.extension().is_some_and(|end| end.eq_ignore_ascii_case("teemnav"));
    let opened = match bytes.starts_with(file::MAGIC) {
        true => baked(&bytes),
        // Its damaged start is a better cause to give than that it is not text.
        false if named_as_baked => read().or(baked(&bytes)),
        false => read(),
    };
    opened.map(|opened| (opened, report)).map_err(|error| error.within(path.display()))
}

/// Whether a file starts as only a baked, Moving AI, Tiled or LDtk one does.
pub fn announces_itself(bytes: &[u8]) -> bool {
    // Leaving out all but visible ASCII sees through byte-order marks and UTF-16.
    let start: Vec<_> = bytes.iter().copied().filter(u8::is_ascii_graphic).take(8).collect();
    let start = String::from_utf8_lossy(&start).to_lowercase();
    let starts = ["teemnav", "type", "height", "width", "version", "<", "{"];
    starts.iter().any(|known| start.starts_with(known))
}

#[allow(unused_variables, reason = "without the editors' features no level needs another file")]
fn read(bytes: &[u8], options: &Import, path: Option<&Path>, report: &mut Report) -> Result<Level> {
    if bytes.starts_with(b"\x89PNG") {
        #[cfg(feature = "png")]
        return picture::read(bytes, options, report);
        #[cfg(not(feature = "png"))]
        return Err(lacks("png"));
    }
    let text = source::decode(bytes)?;
    let first_word = text.split_whitespace().next().unwrap_or_default().to_lowercase();
    // A drawing may start with any letter that the options give a meaning.
    let first_letter = first_word.chars().next().filter(|c| options.told(&c.to_string()).is_none());
    match (first_word.as_str(), first_letter) {
        ("type" | "height" | "width", _) => letters::moving_ai(&text, options),
        ("version", _) => Err(Error::new("it is a Moving AI scenario, and not a level")),
        #[cfg(any(feature = "tiled", feature = "ldtk"))]
        (_, Some('<' | '{')) => editors::read(&text, options, path, report),
        #[cfg(not(any(feature = "tiled", feature = "ldtk")))]
        (_, Some('<' | '{')) => Err(lacks("tiled` or `ldtk")),
        _ => letters::text(&text, options),
    }
}

#[cfg(not(all(feature = "tiled", feature = "ldtk", feature = "png")))]
fn lacks(feature: &str) -> Error {
    Error::of(
        crate::ErrorKind::Unsupported,
        format!("to read this kind of level, build teem-nav with the feature `{feature}`"),
    )
}
