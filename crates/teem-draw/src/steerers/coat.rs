//! A steerer's colour.

use teem_sim::Scene;
use teem_sim::observe::patch::Flier;

use super::beast::is_beast;
use crate::colour::{Rgb, mix};

/// The middle of the wheel of headings, and how far each channel swings to the right and down.
/// Those four ways are coral, green, sky blue and violet.
const HUB: Rgb = [178, 184, 200];
pub const SWING: [[f32; 3]; 2] = [[92.0, -26.0, -72.0], [-12.0, 56.0, -72.0]];
/// How much of its species' colour a tinted steerer keeps.
const KEPT: f32 = 0.15;

pub struct Coats {
    pub colours: Vec<Rgb>,
    /// If they are tinted by heading: the axis that, with x, spans the ground.
    pub second_axis: Option<usize>,
}

impl Coats {
    /// A lone species that aligns is tinted by heading, so that its groups can be told apart. With
    /// several, colour has to tell the species.
    pub fn of(scene: &Scene) -> Self {
        match scene.species() {
            [lone] if !is_beast(scene, 0) && lone.drives.iter().any(|name| name == "align") => {
                Self {
                    colours: vec![mix(HUB, lone.colour, KEPT)],
                    second_axis: Some(if scene.depth().is_some() { 2 } else { 1 }),
                }
            }
            all => Self { colours: all.iter().map(|s| s.colour).collect(), second_axis: None },
        }
    }

    #[inline]
    pub fn colour(&self, flier: &Flier) -> Rgb {
        let own = flier.coat.unwrap_or(self.colours[flier.species]);
        let Some(axis) = self.second_axis.filter(|_| flier.coat.is_none()) else { return own };
        let swing = |i: usize| SWING[0][i] * flier.heading[0] + SWING[1][i] * flier.heading[axis];
        [0, 1, 2].map(|i| (f32::from(own[i]) + swing(i)) as u8)
    }
}
