//! Pathers, and the exits, poles and shortcuts that they use.

mod beast;
mod fixtures;
mod swarm;
mod walls;

use glam::{Vec2, vec2};
use rayon::prelude::*;
use teem_rules::pather::record::pather_record::{IN_EXIT, IN_SHORTCUT, PATHER_FIGURE};
use teem_sim::Scene;
use teem_sim::observe::patch::{Patch, Strider};

use crate::Camera;
use crate::canvas::{BAND_ROWS, Canvas};
use crate::colour::{Rgb, Rgba};

/// Pixels a cell from which things have shapes.
const SHAPE_SCALE: f32 = 5.0;
/// With fewer pixels each than this, a species is a cloud of dots.
const PIXELS_EACH: usize = 150;
const NEVER_CROWDED: usize = 100;
/// Cells beyond its middle that a figure can cover.
const FIGURE_REACH: f32 = 2.0;

/// In the order of the key `figure`.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Figure {
    Mouse,
    Weasel,
    Moth,
    Gnat,
}

/// What all of a picture's bands draw from.
struct Stage<'a> {
    scene: &'a Scene,
    camera: &'a Camera,
    patch: &'a Patch,
    /// Pixels a cell.
    scale: f32,
}

impl Stage<'_> {
    fn pixel(&self, place: [f32; 2]) -> Vec2 {
        self.camera.point_at(place)
    }

    fn coat(&self, me: &Strider) -> Rgb {
        me.coat.unwrap_or(self.scene.species()[me.species].colour)
    }

    fn middle(&self, cell: [u32; 2]) -> Vec2 {
        self.pixel(cell.map(|at| at as f32 + 0.5))
    }

    /// Whether the sample that covers a cell is matter. So is all beyond the patch.
    fn is_wall(&self, x: i32, y: i32) -> bool {
        let (window, [x, y]) = (self.patch.window, [x, y].map(|at| at as usize));
        let region = window.region;
        !(region.columns().contains(&x) && region.rows().contains(&y)) || {
            let (column, row) = ((x - region.left) / window.step, (y - region.top) / window.step);
            self.patch.material(row * window.columns() + column) != 0
        }
    }

    /// How many times its figure's own size it has.
    fn growth(&self, species: usize) -> f32 {
        2.0 * self.scene.species()[species].size
    }

    fn figure(&self, species: usize) -> Figure {
        let word = self.scene.tables().species_word(species, PATHER_FIGURE);
        [Figure::Mouse, Figure::Weasel, Figure::Moth, Figure::Gnat][word as usize]
    }

    /// A point of the curve along which a shortcut is drawn, from `share` 0 to 1.
    fn along_shortcut(&self, ends: [Vec2; 2], share: f32) -> Vec2 {
        let line = ends[1] - ends[0];
        // It sags, whichever end it is taken from.
        let sag = line.perp() * 0.12 * if (line.x, line.y) < (0.0, 0.0) { -1.0 } else { 1.0 };
        ends[0] + line * share + sag * (4.0 * share * (1.0 - share))
    }
}

fn is_dressed(camera: &Camera, scene: &Scene) -> bool {
    scene.has_only(|body| body.reads_maps) && camera.scale as f32 >= SHAPE_SCALE
}

pub fn has_setting(camera: &Camera, scene: &Scene) -> bool {
    is_dressed(camera, scene) || !scene.fixtures().is_empty()
}

/// With more than this in a picture of so many pixels, a species is a cloud.
pub fn most_apart(pixels: usize) -> usize {
    NEVER_CROWDED.max(pixels / PIXELS_EACH)
}

/// The side of a dot in such a cloud.
pub fn cloud_dot(scale: f32) -> usize {
    1 + (scale / 24.0) as usize
}

/// By species: whether it has too many in view to tell them apart.
fn clouds(pixels: usize, scene: &Scene, patch: &Patch) -> Vec<bool> {
    let mut counts = vec![0; scene.species().len()];
    patch.striders().for_each(|me| counts[me.species] += 1);
    counts.into_iter().map(|count| count > most_apart(pixels)).collect()
}

/// What lies behind all other creatures: clouds of pathers, and over those the poles and exits.
pub fn draw_setting(pixels: &mut [Rgba], camera: &Camera, scene: &Scene, patch: &Patch) {
    let stage = Stage { scene, camera, patch, scale: camera.scale as f32 };
    let is_cloud = clouds(pixels.len(), scene, patch);
    let mut whole = Canvas { pixels, width: camera.pixels[0] as usize, top: 0 };
    for me in patch.striders().filter(|me| is_cloud[me.species] && me.doing < IN_SHORTCUT) {
        swarm::speck(&mut whole, &stage, &me);
    }
    let is_dressed = is_dressed(camera, scene);
    if has_setting(camera, scene) {
        in_bands(pixels, camera, |canvas, rows| {
            if is_dressed {
                walls::dress(canvas, &stage, rows);
            }
            fixtures::draw(canvas, &stage, rows);
        });
    }
}

pub fn draw(pixels: &mut [Rgba], camera: &Camera, scene: &Scene, patch: &Patch) {
    let stage = Stage { scene, camera, patch, scale: camera.scale as f32 };
    let is_cloud = clouds(pixels.len(), scene, patch);
    let (dots, mut shapes): (Vec<_>, Vec<_>) = patch
        .striders()
        .filter(|me| !is_cloud[me.species])
        .partition(|me| stage.scale * stage.growth(me.species) < SHAPE_SCALE);

    let mut whole = Canvas { pixels, width: camera.pixels[0] as usize, top: 0 };
    for me in dots.iter().filter(|me| me.doing < IN_SHORTCUT) {
        swarm::dot(&mut whole, &stage, me);
    }
    if shapes.is_empty() {
        return;
    }
    shapes.sort_by_key(|me| matches!(stage.figure(me.species), Figure::Mouse | Figure::Weasel));
    in_bands(pixels, camera, |canvas, [top, bottom]| {
        for me in &shapes {
            let reach = FIGURE_REACH * stage.growth(me.species).max(1.0);
            let is_near = (top - reach..bottom + reach).contains(&me.position[1]);
            match (stage.figure(me.species), me.doing) {
                (figure, IN_SHORTCUT) => fixtures::traveller(canvas, &stage, me, figure),
                _ if !is_near => {}
                (Figure::Moth | Figure::Gnat, IN_EXIT) => {}
                (Figure::Moth, _) => swarm::moth(canvas, &stage, me),
                (Figure::Gnat, _) => swarm::gnat(canvas, &stage, me),
                (_, IN_EXIT) => beast::eyes(canvas, &stage, me),
                (Figure::Mouse, _) => beast::mouse(canvas, &stage, me),
                (Figure::Weasel, _) => beast::weasel(canvas, &stage, me),
            }
        }
    });
}

/// `draw` gets each band, and the world's y at its top and its bottom.
fn in_bands(pixels: &mut [Rgba], camera: &Camera, draw: impl Fn(&mut Canvas<'_>, [f32; 2]) + Sync) {
    let width = camera.pixels[0] as usize;
    pixels.par_chunks_mut(width * BAND_ROWS).enumerate().for_each(|(band, pixels)| {
        let top = band * BAND_ROWS;
        let rows = [top, top + BAND_ROWS].map(|row| camera.place_at([0.0, row as f64])[1] as f32);
        draw(&mut Canvas { pixels, width, top }, rows);
    });
}

/// A number from 0 to 1 that belongs to a subject and a purpose.
fn quirk(subject: u32, purpose: u32) -> f32 {
    (teem_fixed::draw(0, purpose, subject) >> 8) as f32 / (1 << 24) as f32
}

/// A soft round light.
fn glow(canvas: &mut Canvas<'_>, centre: Vec2, radius: f32, colour: [u8; 3], strength: f32) {
    let reach = vec2(radius, radius);
    canvas.shade(
        [centre - reach, centre + reach],
        |_| [centre.x - radius, centre.x + radius],
        |at| (colour, strength * (1.0 - (at - centre).length() / radius).max(0.0).powi(2)),
    );
}
