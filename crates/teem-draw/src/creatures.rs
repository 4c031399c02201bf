//! Crawlers, in as much detail as their size on screen and their number allow.

use teem_sim::Scene;
use teem_sim::observe::patch::{Patch, Sprite};

use crate::canvas::{Canvas, draw_by_band};
use crate::colour::Rgba;
use crate::{Camera, ant};

/// Pixels a cell from which a creature is a dash, and from which it has a body.
const DASH_SCALE: f32 = 1.2;
const BODY_SCALE: f32 = 4.0;
/// Shapes give way to dots once the creatures' cells would cover this share of the picture. It
/// bounds the cost of a frame, and in such a crowd no shape can be made out.
const CROWDED: f32 = 0.15;
/// So few are cheap however small the picture is.
const NEVER_CROWDED: usize = 100;

/// With so many in a picture of so many pixels.
pub fn are_dots(count: usize, pixels: usize, scale: f32) -> bool {
    scale < DASH_SCALE
        || count > NEVER_CROWDED && count as f32 * scale * scale > CROWDED * pixels as f32
}

pub fn draw(pixels: &mut [Rgba], camera: &Camera, scene: &Scene, patch: &Patch) {
    let (width, scale) = (camera.pixels[0] as usize, camera.scale as f32);
    let centre = |figure: &Sprite| camera.point_at(figure.position);
    if are_dots(patch.crawlers().len(), pixels.len(), scale) {
        let (mut canvas, side) = (Canvas { pixels, width, top: 0 }, scale.round().max(1.0));
        for figure in patch.crawlers() {
            canvas.square(
                centre(&figure),
                side as usize,
                figure.coat.unwrap_or(scene.species()[figure.species].colour),
            );
        }
        return;
    }

    let pose = |figure: Sprite| ant::Pose::new(scene, patch, &figure, centre(&figure), scale);
    let draw_one = if scale < BODY_SCALE { ant::Pose::draw_dash } else { ant::Pose::draw_body };
    draw_by_band(pixels, width, patch.crawlers().map(pose), ant::Pose::rows, draw_one);
}
