//! What an ant looks like.
//!
//! Shapes are given in cells from the ant's middle: first toward its head, then toward its feet
//! (or, seen from above, toward one side).

use glam::{Vec2, vec2};
use teem_sim::Scene;
use teem_sim::observe::patch::{Patch, Sprite};

use crate::canvas::Canvas;
use crate::colour::{Rgb, mix};

/// No part of an ant lies farther from its middle, in cells.
const REACH: f32 = 2.6;
/// A dark rim sets a bright coat off from sand and sky alike.
const RIM: Rgb = [30, 18, 14];
const SHINE: Rgb = [255, 248, 235];
/// How much of its heading into or out of the ground an ant's body gives up, to lie along it.
const HUG: f32 = 0.85;
/// Radians of a leg's cycle in a tick, and how far a foot swings, in cells.
const PACE: f32 = 0.9;
const STRIDE: f32 = 0.2;

/// The middle and the two radii of abdomen, thorax and head.
const SEGMENTS: [(Vec2, [f32; 2]); 3] = [
    (vec2(-0.88, -0.2), [0.6, 0.4]),
    (vec2(0.05, -0.18), [0.42, 0.22]),
    (vec2(0.76, -0.26), [0.34, 0.29]),
];
const EYE: Vec2 = vec2(0.86, -0.32);
const LOAD: Vec2 = vec2(1.42, -0.14);

/// Hip, knee and foot.
type Leg = [Vec2; 3];
const LEGS_FROM_SIDE: [Leg; 3] = [
    [vec2(-0.15, -0.1), vec2(-0.5, 0.12), vec2(-0.8, 0.5)],
    [vec2(0.05, -0.1), vec2(-0.08, 0.16), vec2(-0.02, 0.5)],
    [vec2(0.25, -0.1), vec2(0.55, 0.12), vec2(0.72, 0.5)],
];
const LEGS_FROM_ABOVE: [Leg; 3] = [
    [vec2(-0.15, 0.1), vec2(-0.45, 0.55), vec2(-0.95, 0.9)],
    [vec2(0.05, 0.1), vec2(0.05, 0.55), vec2(-0.12, 1.0)],
    [vec2(0.25, 0.1), vec2(0.5, 0.5), vec2(0.82, 0.82)],
];
const FEELER_FROM_SIDE: Leg = [vec2(0.88, -0.48), vec2(1.05, -0.88), vec2(1.5, -0.8)];
const FEELER_FROM_ABOVE: Leg = [vec2(0.95, 0.12), vec2(1.2, 0.45), vec2(1.62, 0.48)];

/// One ant, placed in the picture.
#[derive(Clone, Copy)]
pub struct Pose {
    centre: Vec2,
    /// Unit vectors toward its head and its feet.
    forward: Vec2,
    down: Vec2,
    /// Pixels a cell.
    scale: f32,
    side_view: bool,
    swing: f32,
    coat: Rgb,
    load: Option<Rgb>,
}

impl Pose {
    pub fn new(scene: &Scene, patch: &Patch, figure: &Sprite, centre: Vec2, scale: f32) -> Self {
        let side_view = scene.has_gravity();
        let grip = if side_view { toward_ground(patch, figure) } else { Vec2::default() };
        let heading = Vec2::from_angle(figure.heading);
        let forward = (heading - grip * (HUG * heading.dot(grip))).normalize_or_zero();
        // With nothing to hold, or as much on either side, its feet point down.
        let feet = grip + vec2(0.0, 0.01);
        let phase = (figure.age.wrapping_add(figure.id) as u16) as f32 * PACE;
        Self {
            centre,
            forward,
            down: forward.perp() * forward.perp().dot(feet).signum(),
            scale,
            side_view,
            swing: if figure.moving { STRIDE * phase.sin() } else { STRIDE / 2.0 },
            coat: figure.coat.unwrap_or(scene.species()[figure.species].colour),
            load: (figure.load != 0).then(|| scene.materials()[figure.load].colour),
        }
    }

    /// The top and bottom of what it may draw on.
    pub fn rows(&self) -> [f32; 2] {
        [-REACH, REACH].map(|reach| self.centre.y + reach * self.scale)
    }

    /// For a few pixels a cell, where legs would be a blur.
    pub fn draw_dash(&self, canvas: &mut Canvas<'_>) {
        let ends = [-0.8, 0.8].map(|along| self.at(vec2(along, 0.0)));
        let radius = 0.7 * self.scale;
        canvas.line(ends, radius + self.rim(), RIM);
        canvas.line(ends, radius, self.coat);
        if let Some(load) = self.load {
            canvas.oval(self.at(vec2(1.4, 0.0)), self.forward, [radius; 2], load);
        }
    }

    pub fn draw_body(&self, canvas: &mut Canvas<'_>) {
        self.draw_limbs(canvas);
        // From above, the body lies on its middle line.
        let lift = |at: Vec2| if self.side_view { at } else { vec2(at.x, 0.0) };
        for (middle, radii) in SEGMENTS {
            self.oval(canvas, lift(middle), radii, self.rim(), RIM);
        }
        for (middle, radii) in SEGMENTS {
            self.oval(canvas, lift(middle), radii, 0.0, self.coat);
            let shine = lift(middle + vec2(0.0, -0.4 * radii[1]));
            self.oval(canvas, shine, radii.map(|r| r * 0.45), 0.0, mix(self.coat, SHINE, 0.3));
        }
        let eyes = if self.side_view { [EYE; 2] } else { [-0.17, 0.17].map(|y| vec2(EYE.x, y)) };
        eyes.into_iter().for_each(|eye| self.oval(canvas, eye, [0.07; 2], 0.0, RIM));
        if let Some(load) = self.load {
            self.oval(canvas, lift(LOAD), [0.42; 2], self.rim(), RIM);
            self.oval(canvas, lift(LOAD), [0.42; 2], 0.0, load);
        }
    }

    /// Six legs in two tripods that swing against each other, and two feelers.
    fn draw_limbs(&self, canvas: &mut Canvas<'_>) {
        let (legs, feeler) = match self.side_view {
            true => (LEGS_FROM_SIDE, FEELER_FROM_SIDE),
            false => (LEGS_FROM_ABOVE, FEELER_FROM_ABOVE),
        };
        for side in [-1.0, 1.0] {
            let is_far = self.side_view && side < 0.0;
            let colour = mix(self.coat, RIM, if is_far { 0.5 } else { 0.25 });
            let mirror = if self.side_view { 1.0 } else { side };
            for (limb, beat) in legs.into_iter().chain([feeler]).zip([1.0, -1.0, 1.0, 0.6]) {
                let swing = self.swing * beat * side;
                let [hip, knee, foot] = [0, 1, 2].map(|joint| {
                    let Vec2 { x: along, y: aside } = limb[joint];
                    self.at(vec2(along + swing * joint as f32 / 2.0, aside * mirror))
                });
                let radius = (0.045 * self.scale).max(0.3);
                canvas.line([hip, knee], radius, colour);
                canvas.line([knee, foot], radius, colour);
            }
        }
    }

    fn oval(&self, canvas: &mut Canvas<'_>, at: Vec2, radii: [f32; 2], rim: f32, colour: Rgb) {
        canvas.oval(self.at(at), self.forward, radii.map(|r| r * self.scale + rim), colour);
    }

    /// In pixels.
    fn rim(&self) -> f32 {
        (0.05 * self.scale).max(0.6)
    }

    fn at(&self, Vec2 { x: along, y: aside }: Vec2) -> Vec2 {
        self.centre + (self.forward * along + self.down * aside) * self.scale
    }
}

/// The mean direction of the matter next to an ant, or zero. Shapes are drawn only at scales at
/// which the patch holds every cell.
fn toward_ground(patch: &Patch, figure: &Sprite) -> Vec2 {
    let region = patch.window.region;
    let [x, y] = figure.position.map(|at| at as usize);
    let mut sum = Vec2::default();
    for (dx, dy) in (-1..=1).flat_map(|dy| (-1..=1).map(move |dx| (dx, dy))) {
        let (x, y) = (x.wrapping_add_signed(dx), y.wrapping_add_signed(dy));
        let within = region.columns().contains(&x) && region.rows().contains(&y);
        if !within || patch.material((y - region.top) * region.width + x - region.left) != 0 {
            sum += vec2(dx as f32, dy as f32);
        }
    }
    sum.normalize_or_zero()
}
