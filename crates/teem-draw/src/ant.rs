//! What an ant looks like.
//!
//! Shapes are given in cells from the ant's middle: first toward its head, then toward its feet
//! (or, seen from above, toward one side).

use teem_sim::Scene;
use teem_sim::patch::{Figure, Patch};

use crate::canvas::{Canvas, Point};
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
const SEGMENTS: [(Point, [f32; 2]); 3] = [
    (Point(-0.88, -0.2), [0.6, 0.4]),
    (Point(0.05, -0.18), [0.42, 0.22]),
    (Point(0.76, -0.26), [0.34, 0.29]),
];
const EYE: Point = Point(0.86, -0.32);
const LOAD: Point = Point(1.42, -0.14);

/// Hip, knee and foot.
type Leg = [Point; 3];
const LEGS_FROM_SIDE: [Leg; 3] = [
    [Point(-0.15, -0.1), Point(-0.5, 0.12), Point(-0.8, 0.5)],
    [Point(0.05, -0.1), Point(-0.08, 0.16), Point(-0.02, 0.5)],
    [Point(0.25, -0.1), Point(0.55, 0.12), Point(0.72, 0.5)],
];
const LEGS_FROM_ABOVE: [Leg; 3] = [
    [Point(-0.15, 0.1), Point(-0.45, 0.55), Point(-0.95, 0.9)],
    [Point(0.05, 0.1), Point(0.05, 0.55), Point(-0.12, 1.0)],
    [Point(0.25, 0.1), Point(0.5, 0.5), Point(0.82, 0.82)],
];
const FEELER_FROM_SIDE: Leg = [Point(0.88, -0.48), Point(1.05, -0.88), Point(1.5, -0.8)];
const FEELER_FROM_ABOVE: Leg = [Point(0.95, 0.12), Point(1.2, 0.45), Point(1.62, 0.48)];

/// One ant, placed in the picture.
#[derive(Clone, Copy)]
pub struct Pose {
    centre: Point,
    /// Unit vectors toward its head and its feet.
    forward: Point,
    down: Point,
    /// Pixels a cell.
    scale: f32,
    side_view: bool,
    swing: f32,
    coat: Rgb,
    load: Option<Rgb>,
}

impl Pose {
    pub fn new(scene: &Scene, patch: &Patch, figure: &Figure, centre: Point, scale: f32) -> Self {
        let side_view = scene.has_gravity();
        let grip = if side_view { toward_ground(patch, figure) } else { Point::default() };
        let heading = Point::from_angle(figure.heading);
        let forward = (heading - grip * (HUG * heading.dot(grip))).unit();
        // With nothing to hold, or as much on either side, its feet point down.
        let feet = grip + Point(0.0, 0.01);
        let phase = (figure.age.wrapping_add(figure.id) as u16) as f32 * PACE;
        Self {
            centre,
            forward,
            down: forward.turned() * forward.turned().dot(feet).signum(),
            scale,
            side_view,
            swing: if figure.moving { STRIDE * phase.sin() } else { STRIDE / 2.0 },
            coat: scene.species()[figure.species].colour,
            load: (figure.load != 0).then(|| scene.materials()[figure.load].colour),
        }
    }

    /// The top and bottom of what it may draw on.
    pub fn rows(&self) -> [f32; 2] {
        [-REACH, REACH].map(|reach| self.centre.1 + reach * self.scale)
    }

    /// For a few pixels a cell, where legs would be a blur.
    pub fn draw_dash(&self, canvas: &mut Canvas<'_>) {
        let ends = [-0.8, 0.8].map(|along| self.at(Point(along, 0.0)));
        let radius = 0.7 * self.scale;
        canvas.line(ends, radius + self.rim(), RIM);
        canvas.line(ends, radius, self.coat);
        if let Some(load) = self.load {
            canvas.oval(self.at(Point(1.4, 0.0)), self.forward, [radius; 2], load);
        }
    }

    pub fn draw_body(&self, canvas: &mut Canvas<'_>) {
        self.draw_limbs(canvas);
        // From above, the body lies on its middle line.
        let lift = |at: Point| if self.side_view { at } else { Point(at.0, 0.0) };
        for (middle, radii) in SEGMENTS {
            self.oval(canvas, lift(middle), radii, self.rim(), RIM);
        }
        for (middle, radii) in SEGMENTS {
            self.oval(canvas, lift(middle), radii, 0.0, self.coat);
            let shine = lift(middle + Point(0.0, -0.4 * radii[1]));
            self.oval(canvas, shine, radii.map(|r| r * 0.45), 0.0, mix(self.coat, SHINE, 0.3));
        }
        let eyes = if self.side_view { [EYE; 2] } else { [-0.17, 0.17].map(|y| Point(EYE.0, y)) };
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
                    let Point(along, aside) = limb[joint];
                    self.at(Point(along + swing * joint as f32 / 2.0, aside * mirror))
                });
                let radius = (0.045 * self.scale).max(0.3);
                canvas.line([hip, knee], radius, colour);
                canvas.line([knee, foot], radius, colour);
            }
        }
    }

    fn oval(&self, canvas: &mut Canvas<'_>, at: Point, radii: [f32; 2], rim: f32, colour: Rgb) {
        canvas.oval(self.at(at), self.forward, radii.map(|r| r * self.scale + rim), colour);
    }

    /// In pixels.
    fn rim(&self) -> f32 {
        (0.05 * self.scale).max(0.6)
    }

    fn at(&self, Point(along, aside): Point) -> Point {
        self.centre + (self.forward * along + self.down * aside) * self.scale
    }
}

/// The mean direction of the matter next to an ant, or zero. Shapes are drawn only at scales at
/// which the patch holds every cell.
fn toward_ground(patch: &Patch, figure: &Figure) -> Point {
    let region = patch.window.region;
    let [x, y] = figure.position.map(|at| at as usize);
    let mut sum = Point::default();
    for (dx, dy) in (-1..=1).flat_map(|dy| (-1..=1).map(move |dx| (dx, dy))) {
        let (x, y) = (x.wrapping_add_signed(dx), y.wrapping_add_signed(dy));
        let within = region.columns().contains(&x) && region.rows().contains(&y);
        if !within || patch.material((y - region.top) * region.width + x - region.left) != 0 {
            sum = sum + Point(dx as f32, dy as f32);
        }
    }
    sum.unit()
}
