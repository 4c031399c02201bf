//! Microbes, as specks where they can be told apart. Elsewhere their trail stands for them.

use teem_sim::World;
use teem_sim::observe::patch::Patch;

use crate::Camera;
use crate::canvas::Canvas;
use crate::colour::Rgba;

/// Microbes are few if there are no more than this, or if each has this many pixels to itself.
const FEW: usize = 50;
const PIXELS_EACH: usize = 1000;
/// Pixels a cell between which a crowd fades in.
const CROWD_SCALES: [f32; 2] = [4.0, 8.0];
/// In cells.
const RADIUS: f32 = 0.17;
const LADEN_RADIUS: f32 = 0.28;
/// In pixels. A smaller disc would flicker as it crosses them.
const LEAST_RADIUS: f32 = 0.8;

/// That of each speck, with so many in a picture of so many pixels. It may be negative.
pub fn opacity(count: usize, pixels: usize, scale: f32) -> f32 {
    let [hidden, shown] = CROWD_SCALES;
    if count <= FEW.max(pixels / PIXELS_EACH) {
        1.0
    } else {
        ((scale - hidden) / (shown - hidden)).min(1.0)
    }
}

pub fn draw(pixels: &mut [Rgba], camera: &Camera, world: &World, patch: &Patch) {
    let (scene, scale) = (world.scene(), camera.scale as f32);
    let opacity = opacity(patch.microbes().len(), pixels.len(), scale);
    // At the start there is no trail to stand for them.
    if opacity <= 0.0 && world.tick() != 0 {
        return;
    }
    let mut canvas = Canvas { pixels, width: camera.pixels[0] as usize, top: 0 };
    for microbe in patch.microbes() {
        let (radius, colour) = match microbe.load {
            0 => (RADIUS, microbe.coat.unwrap_or(scene.species()[microbe.species].colour)),
            load => (LADEN_RADIUS, scene.materials()[load].colour),
        };
        let centre = camera.point_at(microbe.position);
        match opacity > 0.0 {
            true => canvas.disc(centre, (radius * scale).max(LEAST_RADIUS), colour, opacity),
            false => canvas.square(centre, 1, colour),
        }
    }
}
