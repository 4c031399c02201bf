//! Moving AI's lists of queries.

use std::path::Path;
use std::str::FromStr;

use super::source::{self, excerpt};
use crate::error::ensure;
use crate::{Error, Point, Result};

/// The queries of a Moving AI `.scen` file.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Scenario {
    /// In the file's order.
    pub queries: Vec<Query>,
}

/// One line of a [`Scenario`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Query {
    /// The start.
    pub from: Point,
    /// The goal.
    pub to: Point,
    /// The shortest length for a walker, as the file gives it.
    pub length: f64,
    /// The width and height of the level that it was made for.
    pub size: [u32; 2],
    /// Its line in the file, counted from 1.
    pub line: usize,
}

impl Scenario {
    /// Reads a file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let text = source::decode(&source::read(path.as_ref())?);
        text.and_then(|text| Self::from_text(&text)).map_err(|e| e.within(path.as_ref().display()))
    }

    /// Reads a file's text, whose fields may be parted by tabs or spaces.
    pub fn from_text(text: &str) -> Result<Self> {
        let text = source::normalise(text);
        let mut lines = source::lines(&text).filter(|(_, line)| !line.is_empty()).peekable();
        ensure!(lines.peek().is_some(), "the scenario is empty");
        let is_version = |(_, line): &(usize, &str)| line.to_lowercase().starts_with("version");
        if let Some((_, line)) = lines.next_if(is_version) {
            let version = line.split_whitespace().nth(1).and_then(|number| number.parse().ok());
            ensure!(version == Some(1.0), "expected `version 1`, and found `{}`", excerpt(line));
        }
        let read = |(line, text)| query(line, text).map_err(|e| e.within(format!("line {line}")));
        Ok(Self { queries: lines.map(read).collect::<Result<_>>()? })
    }
}

fn query(line: usize, text: &str) -> Result<Query> {
    // The map's name may have spaces in it, so the fields are counted from the end.
    let fields: Vec<_> = text.split_whitespace().collect();
    let [_, _, .., width, height, from_x, from_y, to_x, to_y, length] = fields[..] else {
        return Err(Error::new(format!(
            "expected 9 fields (bucket, map, width, height, the start's x and y, the goal's x and \
             y, length), and found {} in `{}`",
            fields.len(),
            excerpt(text)
        )));
    };
    let length: f64 = number(length, "length")?;
    ensure!(length.is_finite(), "the length is {length}");
    Ok(Query {
        from: [number(from_x, "start's x")?, number(from_y, "start's y")?],
        to: [number(to_x, "goal's x")?, number(to_y, "goal's y")?],
        size: [number(width, "width")?, number(height, "height")?],
        length,
        line,
    })
}

fn number<T: FromStr>(field: &str, name: &str) -> Result<T> {
    field.parse().map_err(|_| Error::new(format!("the {name} cannot be `{}`", excerpt(field))))
}
