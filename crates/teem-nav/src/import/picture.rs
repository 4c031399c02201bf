//! Levels drawn as a PNG, with a pixel for each tile.

use std::io::Cursor;

use png::{Decoder, Transformations};

use super::letters::Drawing;
use super::options::Kind;
use super::{Import, Report};
use crate::frame::Frame;
use crate::{Error, Level, Result, Tile};

const EXIT: [u8; 3] = [0, 255, 0];
const POLE: [u8; 3] = [0, 0, 255];
/// How far a channel may be off, since painting programs convert colours.
const TOLERANCE: u8 = 32;

pub fn read(bytes: &[u8], options: &Import, report: &mut Report) -> Result<Level> {
    let damaged = |why| Error::new(format!("the PNG is damaged: {why}"));
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::normalize_to_color8());
    let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
    let frame = Frame::new([0, 0], [width, height].map(u64::from))?;

    let mut reader = decoder.read_info().map_err(damaged)?;
    let channels = reader.output_color_type().0.samples();
    let mut pixels = vec![0; frame.tiles() * channels];
    reader.next_frame(&mut pixels).map_err(damaged)?;

    let (mut drawing, mut last) = (Drawing::new(frame), (&[][..], Kind::Exit, String::new()));
    let mut blue = None;
    for (at, pixel) in frame.points().zip(pixels.chunks(channels)) {
        if pixel != last.0 {
            let (colour @ [r, g, b], alpha) = match *pixel {
                [r, g, b, ref alpha @ ..] => ([r, g, b], alpha.first()),
                _ => ([pixel[0]; 3], pixel.get(1)),
            };
            let name = format!("#{r:02x}{g:02x}{b:02x}");
            let kind = match alpha {
                Some(..128) => Kind::Tile(Tile::Open),
                _ => options.told(&name).unwrap_or_else(|| kind_of(colour)),
            };
            let is_blue = b.saturating_sub(r) >= 2 * TOLERANCE && b >= g;
            if is_blue && kind == Kind::Tile(Tile::Solid) && options.told(&name).is_none() {
                blue.get_or_insert((at, name.clone()));
            }
            last = (pixel, kind, name);
        }
        drawing.draw(at, last.1, &last.2)?;
    }
    if let Some(([x, y], name)) = blue {
        report.warn(format!(
            "the blue {name} at {x},{y} is dark, and so is read as solid; --tile '{name}=water' \
             makes it water"
        ));
    }
    drawing.finish()
}

fn kind_of(colour: [u8; 3]) -> Kind {
    let is_near = |other: [u8; 3]| (0..3).all(|i| colour[i].abs_diff(other[i]) <= TOLERANCE);
    let [r, g, b] = colour.map(u32::from);
    let is_dark = 299 * r + 587 * g + 114 * b < 128_000;
    match () {
        () if is_near(EXIT) => Kind::Exit,
        () if is_near(POLE) => Kind::Tile(Tile::Pole),
        () => Kind::Tile(if is_dark { Tile::Solid } else { Tile::Open }),
    }
}
