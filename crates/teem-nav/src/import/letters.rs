//! Levels with a letter for each tile: teem's own, and Moving AI's.

use std::collections::BTreeMap;
use std::fmt::Display;

use super::Import;
use super::options::Kind;
use super::source::{excerpt, lines};
use crate::error::ensure;
use crate::frame::Frame;
use crate::{Error, Level, Point, Result, Shortcut, Tile};

struct Alphabet {
    kind: fn(char) -> Option<Kind>,
    choices: &'static str,
}

const TEXT: Alphabet = Alphabet {
    kind: |letter| match letter {
        '.' => Some(Kind::Tile(Tile::Open)),
        '#' => Some(Kind::Tile(Tile::Solid)),
        '|' => Some(Kind::Tile(Tile::Pole)),
        '=' => Some(Kind::Tile(Tile::Platform)),
        '~' => Some(Kind::Tile(Tile::Water)),
        'E' | 'e' => Some(Kind::Exit),
        _ => letter.is_ascii_digit().then_some(Kind::Shortcut),
    },
    choices: "`#` solid, `.` open, `E` an exit, `|` a pole, `=` a platform, `~` water, and a \
              digit for each end of a shortcut",
};

const MOVING_AI: Alphabet = Alphabet {
    kind: |letter| match letter.to_ascii_uppercase() {
        '.' | 'G' | 'S' => Some(Kind::Tile(Tile::Open)),
        '@' | 'O' | 'T' => Some(Kind::Tile(Tile::Solid)),
        'W' => Some(Kind::Tile(Tile::Water)),
        _ => None,
    },
    choices: "`.`, `G` and `S` open, `@`, `O` and `T` solid, and `W` water",
};

pub fn text(text: &str, options: &Import) -> Result<Level> {
    let rows = lines(text).skip_while(|(_, row)| row.is_empty());
    let width = rows.clone().next().map_or(0, |(_, row)| row.chars().count());
    let frame = Frame::new([0, 0], [width as u64, rows.clone().count() as u64])?;
    read_rows(frame, rows, &TEXT, options)
}

pub fn moving_ai(text: &str, options: &Import) -> Result<Level> {
    let mut rows = lines(text).filter(|(_, row)| !row.is_empty());
    let mut size = [None; 2];
    loop {
        let (line, row) = rows.next().ok_or_else(|| Error::new("it ends before the line `map`"))?;
        let unknown = || {
            let expected = "`type NAME`, `height NUMBER`, `width NUMBER` or `map`";
            Error::new(format!("line {line}: expected {expected}, and found `{}`", excerpt(row)))
        };
        match row.to_lowercase().split_whitespace().collect::<Vec<_>>()[..] {
            ["map"] => break,
            ["type", ..] => {}
            ["width", number] => size[0] = Some(number.parse().map_err(|_| unknown())?),
            ["height", number] => size[1] = Some(number.parse().map_err(|_| unknown())?),
            _ => return Err(unknown()),
        }
    }
    let [Some(width), Some(height)] = size else {
        return Err(Error::new("its header must give both `width` and `height`"));
    };
    let (frame, found) = (Frame::new([0, 0], [width, height])?, rows.clone().count() as u64);
    ensure!(found == height, "its header gives a height of {height}, and it has {found} rows");
    read_rows(frame, rows, &MOVING_AI, options)
}

fn read_rows<'a>(
    frame: Frame,
    rows: impl Iterator<Item = (usize, &'a str)>,
    alphabet: &Alphabet,
    options: &Import,
) -> Result<Level> {
    let (mut drawing, mut buffer) = (Drawing::new(frame), [0; 4]);
    for (y, (line, row)) in (0..).zip(rows) {
        for (x, letter) in (0..frame.width as i32).zip(row.chars()) {
            let kind = options.told(letter.encode_utf8(&mut buffer)).or((alphabet.kind)(letter));
            let kind = kind.ok_or_else(|| {
                let choices = alphabet.choices;
                let why =
                    format!("unknown letter {letter:?} at {x},{y}; the choices are {choices}");
                Error::new(why).within(format!("line {line}"))
            })?;
            drawing.draw([x, y], kind, letter)?;
        }
        let (found, width) = (row.chars().count(), frame.width as usize);
        ensure!(
            found == width,
            "line {line}: the level is ragged: this row has {found} tiles, and should have {width}"
        );
    }
    drawing.finish()
}

/// A level that is read a tile at a time, in which a shortcut's ends look alike.
pub struct Drawing {
    level: Level,
    /// By their looks: the first, the last, and how many there are.
    ends: BTreeMap<String, ([Point; 2], usize)>,
}

impl Drawing {
    pub fn new(frame: Frame) -> Self {
        Self { level: Level::blank(frame), ends: BTreeMap::new() }
    }

    pub fn draw(&mut self, at: Point, kind: Kind, look: impl Display) -> Result<()> {
        match kind {
            Kind::Tile(tile) => self.level.set_tile(at, tile),
            Kind::Exit => self.level.add_exit(at),
            Kind::Shortcut => {
                let (ends, count) = self.ends.entry(look.to_string()).or_insert(([at; 2], 0));
                (ends[1], *count) = (at, *count + 1);
                Ok(())
            }
        }
    }

    pub fn finish(mut self) -> Result<Level> {
        for (look, ([from @ [x, y], to], count)) in self.ends {
            ensure!(count == 2, "the shortcut `{look}` at {x},{y} needs two ends, and has {count}");
            self.level.add_shortcut(Shortcut::new(from, to))?;
        }
        Ok(self.level)
    }
}
