//! Microbes, as specks where they can be told apart. Elsewhere their trail stands for them.

use glam::vec2;
use teem_sim::Scene;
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

pub fn draw(pixels: &mut [Rgba], camera: &Camera, scene: &Scene, patch: &Patch) {
    let (scale, [hidden, shown]) = (camera.scale as f32, CROWD_SCALES);
    let are_few = patch.microbes().len() <= FEW.max(pixels.len() / PIXELS_EACH);
    let opacity = if are_few { 1.0 } else { ((scale - hidden) / (shown - hidden)).min(1.0) };
    if opacity <= 0.0 {
        return;
    }
    let mut canvas = Canvas { pixels, width: camera.pixels[0] as usize, top: 0 };
    for microbe in patch.microbes() {
        let (radius, colour) = match microbe.load {
            0 => (RADIUS, microbe.coat.unwrap_or(scene.species()[microbe.species].colour)),
            load => (LADEN_RADIUS, scene.materials()[load].colour),
        };
        let [x, y] = camera.pixel_at(microbe.position.map(f64::from));
        canvas.disc(vec2(x as f32, y as f32), (radius * scale).max(LEAST_RADIUS), colour, opacity);
    }
}
