//! The small fliers. Each keeps to its own drifting place within a tile, so that those on one way
//! make a cloud and not a row.

use std::f32::consts::TAU;

use glam::{Vec2, vec2};
use teem_sim::observe::patch::Strider;

use super::{Figure, Stage, glow, quirk};
use crate::canvas::Canvas;
use crate::colour::mix;

/// Cells from its true place that it is drawn within.
const DRIFT: f32 = 0.4;
const WHITE: [u8; 3] = [255; 3];

/// A wave of about this period in ticks, at the creature's own rate and phase.
fn wave(me: &Strider, period: f32, purpose: u32) -> f32 {
    let period = (period * (0.75 + 0.5 * quirk(me.id, purpose))) as u32;
    (TAU * ((me.age % period) as f32 / period as f32 + quirk(me.id, purpose + 1))).sin()
}

fn place(stage: &Stage<'_>, me: &Strider) -> Vec2 {
    stage.pixel(me.position) + vec2(wave(me, 130.0, 0), wave(me, 90.0, 2)) * (DRIFT * stage.scale)
}

/// One of a cloud.
pub fn speck(canvas: &mut Canvas<'_>, stage: &Stage<'_>, me: &Strider) {
    let offset = vec2(quirk(me.id, 0) - 0.5, quirk(me.id, 1) - 0.5) * stage.scale;
    canvas.square(stage.pixel(me.position) + offset, super::cloud_dot(stage.scale), stage.coat(me));
}

pub fn dot(canvas: &mut Canvas<'_>, stage: &Stage<'_>, me: &Strider) {
    let colour = stage.coat(me);
    if matches!(stage.figure(me.species), Figure::Moth | Figure::Gnat) {
        canvas.disc(place(stage, me), (0.2 * stage.scale).max(0.8), colour, 1.0);
    } else {
        canvas.disc(stage.pixel(me.position), (0.6 * stage.scale).max(2.5), colour, 1.0);
    }
}

pub fn moth(canvas: &mut Canvas<'_>, stage: &Stage<'_>, me: &Strider) {
    let (colour, middle) = (stage.coat(me), place(stage, me));
    let size = stage.scale * (0.13 + 0.04 * quirk(me.id, 6));
    let lift = 0.55 + 0.6 * wave(me, 14.0, 4);
    for side in [-1.0, 1.0] {
        let wing = vec2(side * lift.cos(), -lift.sin());
        canvas.oval(middle + wing * size, wing, [size, 0.55 * size], colour);
    }
    canvas.disc(middle, 0.4 * size, mix(colour, [0; 3], 0.35), 1.0);
}

pub fn gnat(canvas: &mut Canvas<'_>, stage: &Stage<'_>, me: &Strider) {
    let (colour, middle) = (stage.coat(me), place(stage, me));
    let light = 0.65 + 0.35 * wave(me, 100.0, 4);
    glow(canvas, middle, 0.55 * stage.scale, colour, 0.5 * light);
    canvas.disc(middle, (0.07 * stage.scale).max(0.8), mix(colour, WHITE, 0.4), light);
}
