//! The overlay on a selected steerer: what each of its desires sees, aims at and asks for.

use std::f32::consts::TAU;

use glam::Vec3;
use teem_sim::observe::reasoning::{Desire, Reasoning, Standing};

use super::dart::Frame;
use super::lens::Spot;
use super::shape::{Ink, Shape};
use super::sketch::{BEFORE, Sketch, arc};
use crate::colour::Rgb;

/// Okabe and Ito's colours, which any colour blindness keeps apart, with the blue made lighter.
/// The last four, for tall stacks, differ from their nearest in lightness.
const COLOURS: [Rgb; 12] = [
    [204, 121, 167],
    [86, 180, 233],
    [240, 228, 66],
    [0, 178, 130],
    [225, 100, 10],
    [90, 120, 255],
    [230, 159, 0],
    [200, 200, 200],
    [170, 255, 210],
    [150, 70, 200],
    [255, 200, 200],
    [150, 150, 40],
];
/// Under arrows, so that they show on any ground.
pub const CASING: Ink = Ink { colour: [8, 10, 18], opacity: 0.7 };
/// In fine lines.
const LONGEST_ARROW: f32 = 70.0;
const ARROW_HEAD: f32 = 9.0;
const DASH: f32 = 4.0;

/// The colour of the drive at this place in its stack, in the overlays and in their legends.
pub fn desire_colour(index: usize) -> [u8; 3] {
    COLOURS[index % COLOURS.len()]
}

pub fn draw(sketch: &mut Sketch<'_>, reasoning: &Reasoning, size: f32) {
    let (lens, frame) = (sketch.lens, Frame::of(&reasoning.flier));
    let desires = || {
        reasoning.desires.iter().map(|desire| (desire, Ink::solid(desire_colour(desire.position))))
    };
    for (rank, (desire, ink)) in desires().enumerate() {
        let ink = if desire.standing == Standing::Steers { ink } else { ink.thinned(0.5) };
        // Those that see alike would hide one another's arcs, so they take turns along it.
        let alike = |other: &&Desire| other.sight == desire.sight;
        let turn = [&reasoning.desires[..rank], &reasoning.desires]
            .map(|d| d.iter().filter(alike).count());
        sight(sketch, frame, desire, turn, ink);
        sphere_and_aim(sketch, frame, desire, ink);
    }
    let Some(spot) = lens.spot(frame.place) else { return };
    let halo = size * 1.3 + 2.0 * lens.pen() / spot.scale;
    ring(sketch, frame.place, halo, 1.0, Ink::solid([255; 3]).thinned(0.8));
    for (desire, ink) in desires().filter(|(desire, _)| desire.standing != Standing::Idle) {
        // A weak wish still shows, and one far beyond the steerer's strength stays in the picture.
        let change = Vec3::from(desire.change);
        let share = (change.length() / (change.length() + reasoning.max_force).max(1e-9)).sqrt();
        let length = (ARROW_HEAD + (LONGEST_ARROW - ARROW_HEAD) * share) * lens.pen() / spot.scale;
        let ends = [halo, halo + length].map(|far| frame.place + change.normalize_or_zero() * far);
        if let Some(ends) = lens.span(ends).filter(|_| share > 0.0) {
            arrow(sketch, ends, desire.standing == Standing::Steers, ink);
        }
    }
}

/// `turn` is its place among the desires with this sight, and their number.
fn sight(sketch: &mut Sketch<'_>, frame: Frame, desire: &Desire, turn: [usize; 2], ink: Ink) {
    let Some((radius, angle)) = desire.sight else { return };
    let [forward, right, up] = frame.axes.map(|axis| axis * radius);
    for side in [right, up].into_iter().take(if sketch.lens.is_flat { 1 } else { 2 }) {
        let pieces: Vec<_> = arc(frame.place, [forward, side], angle).collect();
        for &piece in pieces.iter().skip(turn[0]).step_by(turn[1]) {
            sketch.line(BEFORE, piece, 1.2, ink.thinned(0.8));
        }
        if angle < TAU - 0.01 {
            for end in [pieces[0][0], pieces[pieces.len() - 1][1]] {
                sketch.line(BEFORE, [frame.place, end], 1.0, ink.thinned(0.3));
            }
        }
    }
    for &neighbour in &desire.neighbours {
        sketch.line(
            BEFORE,
            [frame.place, frame.place + Vec3::from(neighbour)],
            1.0,
            ink.thinned(0.25),
        );
    }
}

fn sphere_and_aim(sketch: &mut Sketch<'_>, frame: Frame, desire: &Desire, ink: Ink) {
    if let Some((offset, radius)) = desire.sphere {
        let centre = frame.place + Vec3::from(offset);
        ring(sketch, centre, radius, 1.3, ink);
        let [forward, right, up] = frame.axes.map(|axis| axis * radius);
        let girdles = [[forward, right], [right, up], [up, forward]];
        for radii in girdles.into_iter().filter(|_| !sketch.lens.is_flat) {
            arc(centre, radii, TAU).for_each(|p| sketch.line(BEFORE, p, 1.0, ink.thinned(0.35)));
        }
    }
    let Some(aim) = desire.aim.filter(|_| desire.standing != Standing::Idle) else { return };
    let aim = frame.place + Vec3::from(aim);
    sketch.line(BEFORE, [frame.place, aim], 1.0, ink.thinned(0.5));
    if let Some(spot) = sketch.lens.spot(aim) {
        for (pens, ink) in [(4.0, CASING), (3.0, ink)] {
            let radius = pens * sketch.lens.pen();
            sketch.add(BEFORE, Shape::Disc { centre: spot.at, radius, ink });
        }
    }
}

/// A circle that faces the eye.
fn ring(sketch: &mut Sketch<'_>, centre: Vec3, radius: f32, pens: f32, ink: Ink) {
    let [right, down, _] = sketch.lens.axes.map(|axis| axis * radius);
    arc(centre, [right, down], TAU).for_each(|piece| sketch.line(BEFORE, piece, pens, ink));
}

/// Bold for a desire that steers; dashed, with an open head, for one that is outranked.
fn arrow(sketch: &mut Sketch<'_>, [from, to]: [Spot; 2], is_bold: bool, ink: Ink) {
    let (pen, from, tip) = (sketch.lens.pen(), from.at, to.at);
    let length = (tip - from).length().min(2.0 * LONGEST_ARROW * pen);
    let along = (tip - from).normalize_or_zero();
    let (tip, head) = (from + along * length, (ARROW_HEAD * pen).min(length));
    let neck = tip - along * head;
    let barbs = [0.5, -0.5].map(|side| neck + along.perp() * (side * head));
    let mut line = |ends, pens: f32, ink| {
        sketch.add(BEFORE, Shape::Line { ends, width: pens * pen, ink });
    };
    if is_bold {
        line([from, neck], 4.5, CASING);
        line([from, neck], 2.5, ink);
        sketch.add(BEFORE, Shape::Triangle([tip, barbs[0], barbs[1]], ink));
    } else {
        for dash in (0..(length / (DASH * pen)) as u32).step_by(2) {
            line([dash, dash + 1].map(|end| from + along * (end as f32 * DASH * pen)), 1.3, ink);
        }
        barbs.into_iter().for_each(|barb| line([barb, tip], 1.3, ink));
    }
}
