//! From samples to pixels: cells stay crisp, and the glow is interpolated.

use std::ops::Range;

use rayon::prelude::*;
use teem_sim::observe::patch::Patch;

use crate::Camera;
use crate::colour::{Lanes, Rgba};

/// Where a column or row of pixels reads from.
#[derive(Clone, Copy)]
struct Tap {
    /// The sample that it lies in.
    own: usize,
    /// The samples whose centres lie either side of it, and the second one's weight.
    pair: [usize; 2],
    weight: u32,
}

/// The pixels along one axis that show the world.
struct Axis {
    first_pixel: usize,
    taps: Vec<Tap>,
}

impl Axis {
    fn new(camera: &Camera, axis: usize, cells: Range<usize>, step: usize) -> Self {
        let last = (cells.len() - 1) / step;
        let tap = |pixel: u32| {
            let place = camera.place_at([f64::from(pixel) + 0.5; 2])[axis] - cells.start as f64;
            (0.0..cells.len() as f64).contains(&place).then(|| {
                let sample = place / step as f64;
                let past_centre = (sample - 0.5).max(0.0);
                let before = past_centre as usize;
                let weight = (past_centre.fract() * f64::from(Lanes::WHOLE)) as u32;
                Tap { own: sample as usize, pair: [before, (before + 1).min(last)], weight }
            })
        };
        let pixels = 0..camera.pixels[axis];
        let first_pixel = pixels.clone().take_while(|&pixel| tap(pixel).is_none()).count();
        Self { first_pixel, taps: pixels.skip(first_pixel).map_while(tap).collect() }
    }
}

/// Fills the pixels that show the world, and leaves the others.
pub fn draw(pixels: &mut [Rgba], camera: &Camera, patch: &Patch, ground: &[Rgba], glow: &[Lanes]) {
    let (window, columns) = (patch.window, patch.window.columns());
    let across = Axis::new(camera, 0, window.region.columns(), window.step);
    let down = Axis::new(camera, 1, window.region.rows(), window.step);
    let rows = pixels.par_chunks_mut(camera.pixels[0] as usize).skip(down.first_pixel);
    rows.zip(&down.taps).for_each_init(Vec::new, |glow_row, (pixels, row)| {
        let (pixels, start) = (&mut pixels[across.first_pixel..], row.own * columns);
        for (pixel, column) in pixels.iter_mut().zip(&across.taps) {
            *pixel = ground[start + column.own];
        }
        if glow.is_empty() {
            return;
        }
        let [above, below] = row.pair.map(|row| &glow[row * columns..][..columns]);
        glow_row.clear();
        glow_row.extend(above.iter().zip(below).map(|(a, &b)| a.toward(b, row.weight)));
        if !glow_row.iter().all(|glow| glow.is_clear()) {
            light(pixels, &across.taps, glow_row, |column| patch.material(start + column) == 0);
        }
    });
}

/// Only air glows, so matter keeps its material's colour.
fn light(pixels: &mut [Rgba], taps: &[Tap], glow: &[Lanes], is_air: impl Fn(usize) -> bool) {
    for (pixel, tap) in pixels.iter_mut().zip(taps) {
        if is_air(tap.own) {
            *pixel = glow[tap.pair[0]].toward(glow[tap.pair[1]], tap.weight).over(*pixel);
        }
    }
}
