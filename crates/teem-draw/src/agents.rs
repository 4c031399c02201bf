//! Agents, as the figure that their species names, or as dots where that could not be made out.

use glam::Vec2;
use teem_rules::agent::settings::AGENT_FIGURE;
use teem_sim::Scene;
use teem_sim::observe::patch::{Patch, Sprite};

use crate::Camera;
use crate::canvas::{ANYWHERE, Canvas, draw_by_band};
use crate::colour::{Rgb, Rgba, mix};

/// Pixels a cell from which an agent has a shape.
pub const SHAPE_SCALE: f32 = 3.0;
/// In cells: no figure reaches farther from its middle.
const REACH: f32 = 1.2;
const INK: Rgb = [24, 22, 28];
const WHITE: Rgb = [255; 3];

/// An agent on the screen.
#[derive(Clone, Copy)]
struct Pose {
    centre: Vec2,
    /// The way that it faces, of length 1.
    axis: Vec2,
    scale: f32,
    coat: Rgb,
    load: Option<Rgb>,
    figure: u32,
}

pub fn draw(pixels: &mut [Rgba], camera: &Camera, scene: &Scene, patch: &Patch) {
    let (width, scale) = (camera.pixels[0] as usize, camera.scale as f32);
    let pose = |agent: Sprite| Pose {
        centre: camera.point_at(agent.position),
        axis: if scale < SHAPE_SCALE { Vec2::X } else { Vec2::from_angle(agent.heading) },
        scale,
        coat: agent.coat.unwrap_or(scene.species()[agent.species].colour),
        load: (agent.load != 0).then(|| scene.materials()[agent.load].colour),
        figure: scene.tables().species_word(agent.species, AGENT_FIGURE),
    };
    if scale < SHAPE_SCALE {
        let mut canvas = Canvas { pixels, width, top: 0 };
        return patch.agents().map(pose).for_each(|pose| {
            canvas.square(pose.centre, scale.round().max(1.0) as usize, pose.coat)
        });
    }
    let rows = |pose: &Pose| [-REACH, REACH].map(|reach| pose.centre.y + reach * scale);
    draw_by_band(pixels, width, patch.agents().map(pose), rows, Pose::draw);
}

impl Pose {
    /// So many cells ahead of it, and to its right.
    fn at(&self, ahead: f32, aside: f32) -> Vec2 {
        self.centre + (self.axis * ahead + self.axis.perp() * aside) * self.scale
    }

    fn oval(
        &self,
        canvas: &mut Canvas<'_>,
        [ahead, aside]: [f32; 2],
        radii: [f32; 2],
        colour: Rgb,
    ) {
        canvas.oval(
            self.at(ahead, aside),
            self.axis,
            radii.map(|radius| radius * self.scale),
            colour,
        );
    }

    /// In the order of the key `figure`.
    fn draw(&self, canvas: &mut Canvas<'_>) {
        match self.figure {
            0 => canvas.disc(self.centre, 0.42 * self.scale, self.coat, 1.0),
            1 => canvas.square(self.centre, (0.88 * self.scale).round() as usize, self.coat),
            2 => self.dart(canvas),
            3 => self.sheep(canvas),
            _ => self.wolf(canvas),
        }
        self.load
            .into_iter()
            .for_each(|load| canvas.disc(self.at(0.3, 0.0), 0.2 * self.scale, load, 1.0));
    }

    fn dart(&self, canvas: &mut Canvas<'_>) {
        let reach = Vec2::splat(REACH * self.scale);
        canvas.shade(
            [self.centre - reach, self.centre + reach],
            |_| ANYWHERE,
            |at| {
                let offset = (at - self.centre) / self.scale;
                let (ahead, aside) = (offset.dot(self.axis), offset.dot(self.axis.perp()).abs());
                // How far inside its flanks a point is, and inside the notch of its tail.
                let inside =
                    (0.31 * (1.1 - ahead) - 0.95 * aside).min(0.8 * (ahead + 0.35) + 0.6 * aside);
                (self.coat, 0.5 + inside * self.scale)
            },
        );
    }

    fn sheep(&self, canvas: &mut Canvas<'_>) {
        self.oval(canvas, [-0.05, 0.0], [0.38, 0.31], mix(self.coat, INK, 0.55));
        for tuft in [[-0.23, 0.0], [-0.12, 0.13], [-0.12, -0.13], [0.07, 0.12], [0.07, -0.12]] {
            self.oval(canvas, tuft, [0.17, 0.16], self.coat);
        }
        self.oval(canvas, [-0.05, 0.0], [0.16, 0.12], mix(self.coat, WHITE, 0.5));
        self.oval(canvas, [0.27, 0.0], [0.05, 0.19], mix(self.coat, INK, 0.8));
        self.oval(canvas, [0.33, 0.0], [0.14, 0.1], mix(self.coat, INK, 0.85));
    }

    fn wolf(&self, canvas: &mut Canvas<'_>) {
        let dark = mix(self.coat, INK, 0.55);
        canvas.line([self.at(-0.28, 0.0), self.at(-0.5, 0.09)], 0.06 * self.scale, dark);
        self.oval(canvas, [-0.05, 0.0], [0.34, 0.19], dark);
        self.oval(canvas, [-0.04, 0.0], [0.3, 0.15], self.coat);
        [-0.12, 0.12]
            .into_iter()
            .for_each(|side| self.oval(canvas, [0.19, side], [0.09, 0.05], dark));
        self.oval(canvas, [0.28, 0.0], [0.14, 0.12], mix(self.coat, WHITE, 0.15));
        self.oval(canvas, [0.42, 0.0], [0.1, 0.055], mix(self.coat, WHITE, 0.4));
        self.oval(canvas, [0.5, 0.0], [0.035, 0.035], INK);
    }
}
