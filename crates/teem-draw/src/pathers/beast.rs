//! The mouse and the weasel: in profile in the side view, and from above in the top view.

use std::f32::consts::{FRAC_PI_4, PI, TAU};

use glam::{Vec2, vec2};
use teem_rules::pather::record::pather_record::AT_MEAL;
use teem_sim::observe::patch::Strider;

use super::{Stage, quirk};
use crate::canvas::Canvas;
use crate::colour::{Rgb, mix};

const PINK: Rgb = [232, 150, 150];
const INK: Rgb = [20, 14, 14];
const CREAM: Rgb = [250, 236, 210];
const ALARM: Rgb = [255, 214, 64];

/// A beast's own frame, in cells: forward from its middle, and up from the line of its spine.
struct Frame {
    origin: Vec2,
    forward: Vec2,
    up: Vec2,
    /// Pixels to one of its units.
    size: f32,
    in_profile: bool,
    /// From −1 to 1 and back in each stride; 0 at rest.
    swing: f32,
}

impl Frame {
    /// `spine` is its height over the floor, in its units.
    fn new(stage: &Stage<'_>, me: &Strider, size: f32, spine: f32) -> Self {
        let (in_profile, is_moving) = (stage.scene.has_gravity(), me.tiles[0] != me.tiles[1]);
        let heading = Vec2::from_angle(me.heading as f32 * FRAC_PI_4);
        let size = size * stage.growth(me.species);
        let side = if me.leftward { -1.0 } else { 1.0 };
        let [x, y] = me.position.map(|at| at as i32);
        // On a pole it clings as it last climbed, and on a floor it stands level.
        let is_upright = me.heading % 4 == 2 && (is_moving || !stage.is_wall(x, y + 1));
        let forward = match () {
            () if !in_profile || is_upright => heading,
            () if is_moving => vec2(side, heading.y * (PI * me.progress).sin()).normalize_or_zero(),
            () => vec2(side, 0.0),
        };
        let drop = if in_profile && !is_upright { 0.5 - spine * size } else { 0.0 };
        Self {
            origin: stage.pixel([me.position[0], me.position[1] + drop]),
            forward,
            up: forward.perp() * -side,
            size: size * stage.scale,
            in_profile,
            swing: if is_moving { (TAU * me.progress).sin() } else { 0.0 },
        }
    }

    /// From above, what lies on the spine's plane has no height.
    fn at(&self, ahead: f32, above: f32) -> Vec2 {
        self.aside(ahead, if self.in_profile { above } else { 0.0 })
    }

    fn aside(&self, ahead: f32, off: f32) -> Vec2 {
        self.origin + (self.forward * ahead + self.up * off) * self.size
    }

    /// Where a thing that it has two of shows.
    fn pair(&self, ahead: f32, off: f32) -> impl Iterator<Item = Vec2> {
        [off, -off]
            .into_iter()
            .take(if self.in_profile { 1 } else { 2 })
            .map(move |off| self.aside(ahead, off))
    }

    fn oval(&self, canvas: &mut Canvas<'_>, centre: Vec2, radii: [f32; 2], colour: Rgb) {
        canvas.oval(centre, self.forward, radii.map(|radius| radius * self.size), colour);
    }

    fn legs(&self, canvas: &mut Canvas<'_>, hips: [f32; 2], length: f32, colour: Rgb) {
        for (hip, swing) in [(hips[0], self.swing), (hips[1], -self.swing)] {
            for (side, swing) in [(1.0, swing), (-1.0, 0.4 - swing)] {
                let off = if self.in_profile { -length } else { side * length };
                canvas.line(
                    [self.at(hip, 0.0), self.aside(hip + 0.13 * swing, off)],
                    0.045 * self.size,
                    colour,
                );
            }
        }
    }
}

/// A wave that goes on while it rests, for breath and tail.
fn idle(me: &Strider, period: u32) -> f32 {
    (TAU * ((me.age % period) as f32 / period as f32 + quirk(me.id, 0))).sin()
}

pub fn mouse(canvas: &mut Canvas<'_>, stage: &Stage<'_>, me: &Strider) {
    let coat = mix(stage.coat(me), INK, 0.18 * quirk(me.id, 1));
    let frame = Frame::new(stage, me, 1.15, 0.3);
    let (bob, sway) = (0.03 * frame.swing.abs(), idle(me, 70));
    let tail = |t: f32| {
        frame.aside(-0.3 - 0.55 * t, 0.1 * (4.0 * t + 2.0 * sway).sin() * t + 0.12 * t * t)
    };
    (0..4).for_each(|i| {
        canvas.line([i, i + 1].map(|i| tail(i as f32 / 4.0)), 0.028 * frame.size, PINK)
    });
    frame.legs(canvas, [-0.18, 0.16], 0.26, PINK);
    frame.oval(canvas, frame.at(-0.03, bob), [0.35, 0.22], coat);
    // It noses along the ground when calm, and lifts its head as it grows nervous.
    let head = -0.03 + 0.16 * me.nerves + 0.02 * idle(me, 34) * (1.0 - me.nerves);
    frame.oval(canvas, frame.at(0.33, head), [0.21, 0.135], coat);
    canvas.disc(frame.at(0.54, head - 0.01), 0.04 * frame.size, PINK, 1.0);
    let lifted = if frame.in_profile { head } else { 0.0 };
    for ear in frame.pair(0.22, lifted + 0.18) {
        canvas.disc(ear, 0.125 * frame.size, coat, 1.0);
        canvas.disc(ear, 0.075 * frame.size, PINK, 1.0);
    }
    frame.pair(0.39, lifted + 0.05).for_each(|eye| canvas.disc(eye, 0.038 * frame.size, INK, 1.0));
    if me.afraid {
        let at = |v: f32| stage.pixel(me.position) + vec2(0.0, v * stage.scale);
        canvas.line([at(-1.15), at(-0.85)], 0.065 * stage.scale, ALARM);
        canvas.disc(at(-0.64), 0.075 * stage.scale, ALARM, 1.0);
    }
}

pub fn weasel(canvas: &mut Canvas<'_>, stage: &Stage<'_>, me: &Strider) {
    let coat = stage.coat(me);
    let (frame, dark) = (Frame::new(stage, me, 1.3, 0.3), mix(coat, INK, 0.55));
    // Its back arches and stretches as it bounds.
    let arch = 0.09 + 0.08 * frame.swing;
    let spine = |t: f32| frame.at(-0.45 + 0.8 * t, arch * (PI * t).sin());
    let tail = |t: f32| frame.aside(-0.5 - 0.5 * t, (0.14 + 0.1 * idle(me, 90)) * t * t);
    for i in 0..4 {
        let ends = [i, i + 1].map(|i| tail(i as f32 / 4.0));
        canvas.line(ends, (0.06 + 0.01 * i as f32) * frame.size, if i == 3 { dark } else { coat });
    }
    frame.legs(canvas, [-0.42, 0.28], 0.26, dark);
    (0..5).for_each(|i| {
        canvas.line([i, i + 1].map(|i| spine(i as f32 / 5.0)), 0.15 * frame.size, coat)
    });
    let head =
        if me.doing == AT_MEAL { -0.1 + 0.05 * idle(me, 20) } else { 0.13 + 0.02 * idle(me, 110) };
    canvas.line([spine(1.0), frame.at(0.52, head)], 0.12 * frame.size, coat);
    if frame.in_profile {
        canvas.line([frame.at(0.3, -0.08), frame.at(0.6, head - 0.07)], 0.06 * frame.size, CREAM);
    }
    frame.oval(canvas, frame.at(0.62, head + 0.01), [0.2, 0.115], coat);
    canvas.disc(frame.at(0.81, head), 0.04 * frame.size, INK, 1.0);
    let lifted = if frame.in_profile { head } else { 0.0 };
    frame.pair(0.5, lifted + 0.14).for_each(|ear| canvas.disc(ear, 0.07 * frame.size, dark, 1.0));
    frame.pair(0.67, lifted + 0.05).for_each(|eye| canvas.disc(eye, 0.036 * frame.size, INK, 1.0));
}

/// All that shows of one in an exit.
pub fn eyes(canvas: &mut Canvas<'_>, stage: &Stage<'_>, me: &Strider) {
    let middle = vec2(quirk(me.id, 2) - 0.5, quirk(me.id, 3) - 0.5) * 0.4;
    let blinks = idle(me, 150) > 0.985;
    for side in [-0.1, 0.1].into_iter().filter(|_| !blinks) {
        let eye = stage.pixel(me.position) + (middle + vec2(side, 0.0)) * stage.scale;
        canvas.disc(eye, 0.06 * stage.scale, stage.coat(me), 1.0);
    }
}
