//! A map as a PNG.

use std::io::Cursor;

use image::{ImageFormat, Rgb, RgbImage};
use teem_nav::{Level, Point, Tile};
use teem_sim::{Error, Result};

use super::bad;
use super::map::Values;
use crate::options::scale_to_draw;

const MAX_PIXELS: u64 = 1 << 28;

type Colour = [u8; 3];

const SOLID: Colour = [30, 33, 43];
const OUT_OF_REACH: Colour = [140, 150, 163];
const ZERO: Colour = [250, 248, 240];
/// It darkens all the way, so it reads the same without telling hues apart.
const RAMP: [Colour; 5] =
    [[253, 231, 160], [252, 181, 96], [240, 118, 80], [196, 62, 106], [124, 38, 130]];
const POLE: Colour = [70, 56, 44];
const WATER: Colour = [40, 130, 220];
const MARK: Colour = [0, 104, 200];
const HALO: Colour = [255, 255, 255];
/// A map of distances has this many bands, every other one a little darker.
const BANDS: f64 = 24.0;
/// In tiles. Narrower bands look like noise, and are left out.
const NARROWEST_BAND: f64 = 8.0;
/// Marks are drawn at least this many pixels from their middles, so that they can be found.
const SMALLEST_MARK: f64 = 5.0;

/// Pixels to a tile.
pub fn scale(level: &Level, asked: Option<u32>) -> Result<u32> {
    let scale = scale_to_draw(asked, level.size());
    let [width, height] = level.size().map(|side| u64::from(side * scale));
    if width * height > MAX_PIXELS {
        return Err(bad(format!("--scale {scale}: a picture of {width}×{height} is too large")));
    }
    Ok(scale)
}

pub fn draw(level: &Level, map: &Values, scale: u32) -> Result<Vec<u8>> {
    let [width, height] = level.size();
    let most = map.values.iter().flatten().copied().fold(0.0, f64::max);
    let colours: Vec<_> = map.values.iter().map(|&it| shade(it, most, map.are_distances)).collect();
    let image = RgbImage::from_fn(width * scale, height * scale, |x, y| {
        let tile = (y / scale * width + x / scale) as usize;
        let from_middle = (2 * (x % scale) + 1).abs_diff(scale);
        Rgb(match level.tiles()[tile] {
            Tile::Solid => SOLID,
            Tile::Pole if scale > 2 && from_middle <= (scale / 8).max(1) => POLE,
            Tile::Platform if y % scale < scale.div_ceil(4) && scale > 2 => POLE,
            // Ripples leave the value in sight.
            Tile::Water if y % 4 == 1 && (x / 4 + y / 4) % 2 == 0 => WATER,
            _ => colours[tile],
        })
    });
    let mut canvas = Canvas { image, origin: level.origin(), scale: scale.into() };
    map.hubs.iter().for_each(|&hub| canvas.mark(hub, f64::hypot));
    let ends = level.shortcuts().iter().flat_map(|shortcut| shortcut.ends());
    ends.for_each(|end| canvas.mark(end, |x, y| 0.85 * (x + y)));
    level.exits().iter().for_each(|&exit| canvas.mark(exit, f64::max));

    let mut png = Cursor::new(Vec::new());
    let written = canvas.image.write_to(&mut png, ImageFormat::Png);
    written.map_err(|why| Error::failure(format!("cannot make the PNG: {why}")))?;
    Ok(png.into_inner())
}

fn shade(value: Option<f64>, most: f64, banded: bool) -> Colour {
    let Some(value) = value else { return OUT_OF_REACH };
    if value == 0.0 {
        return ZERO;
    }
    let along = value / most * (RAMP.len() - 1) as f64;
    let stop = (along as usize).min(RAMP.len() - 2);
    let band = most / BANDS;
    let is_dark_band = banded && band >= NARROWEST_BAND && (value / band) as u64 % 2 == 1;
    std::array::from_fn(|channel| {
        let [from, to] = [stop, stop + 1].map(|stop| f64::from(RAMP[stop][channel]));
        ((from + (to - from) * (along - stop as f64)) * if is_dark_band { 0.93 } else { 1.0 }) as u8
    })
}

struct Canvas {
    image: RgbImage,
    origin: Point,
    scale: f64,
}

impl Canvas {
    /// The mark's shape is that of the pixels which `distance` puts near the tile's middle.
    fn mark(&mut self, tile: Point, distance: fn(f64, f64) -> f64) {
        let radius = (self.scale / 2.0).max(SMALLEST_MARK);
        let middle =
            [0, 1].map(|axis| (f64::from(tile[axis] - self.origin[axis]) + 0.5) * self.scale);
        let span = |axis: usize| {
            (middle[axis] - 2.0 * radius) as u32..(middle[axis] + 2.0 * radius) as u32
        };
        for (x, y) in span(1).flat_map(|y| span(0).map(move |x| (x, y))) {
            let offset = |at: u32, axis: usize| (f64::from(at) + 0.5 - middle[axis]).abs();
            let inside = radius - distance(offset(x, 0), offset(y, 1));
            if let Some(pixel) = self.image.get_pixel_mut_checked(x, y).filter(|_| inside >= 0.0) {
                *pixel = Rgb(if inside < radius / 4.0 { HALO } else { MARK });
            }
        }
    }
}
