//! Fields as a glow over the open cells.

use rayon::prelude::*;
use teem_scene::FieldInfo;
use teem_sim::Scene;
use teem_sim::observe::patch::Patch;

use crate::colour::{Lanes, Rgb};
use crate::trail::{Trails, palette_of};

/// The faintest level that shows and the level that shows in full. The ramp between is logarithmic.
pub const SCENT_RANGE: [f32; 2] = [0.05, 500.0];

/// How strongly fields show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Scents {
    /// A field with a palette is drawn through it. Of the others only well-worn trails stand out.
    #[default]
    Subtle,
    /// Every level in [`SCENT_RANGE`] can be read.
    Overlay,
    /// The overlay of this field alone.
    Only(usize),
}

impl Scents {
    /// The opacity of a field's colour, at `strength` from 0 to 1 along the ramp.
    #[inline]
    pub fn opacity(self, strength: f32, side_view: bool) -> f32 {
        let [linear, square] = self.curve(side_view);
        strength * (linear + square * strength)
    }

    /// The factors of the strength and of its square in that.
    pub(crate) fn curve(self, side_view: bool) -> [f32; 2] {
        match self {
            Self::Overlay | Self::Only(_) => [0.9, 0.0],
            // From the side the tunnels are the subject, and from above the trails are.
            Self::Subtle if side_view => [0.0, 0.07],
            Self::Subtle => [0.0, 0.6],
        }
    }
}

/// Those that show, and not through a palette.
pub fn plain_fields(scene: &Scene, scents: Scents) -> impl Iterator<Item = (usize, &FieldInfo)> {
    scene.fields().iter().enumerate().filter(move |&(index, field)| {
        !matches!(scents, Scents::Only(only) if only != index)
            && palette_of(field, scents).is_none()
    })
}

/// A colour multiplied by its opacity for each sample of the patch; none in a scene without fields.
pub fn glow(scene: &Scene, patch: &Patch, scents: Scents) -> Vec<Lanes> {
    if scene.fields().is_empty() {
        return Vec::new();
    }
    let (columns, side_view) = (patch.window.columns(), scene.has_gravity());
    let trails = Trails::new(scene, scents);
    let plain: Vec<_> = plain_fields(scene, scents).collect();
    let mut glows = vec![Lanes::default(); columns * patch.window.rows()];
    glows.par_chunks_mut(columns).enumerate().for_each(|(row, glows)| {
        for (sample, glow) in (row * columns..).zip(glows) {
            let mut blend = Blend::default();
            for &(index, field) in &plain {
                let level = patch.level(index, sample);
                if level > SCENT_RANGE[0] {
                    blend.add(field.colour, scents.opacity(strength(level), side_view));
                }
            }
            *glow = blend.finish().above(trails.light(patch, sample));
        }
    });
    glows
}

/// A float's bits grow as its logarithm does, which is near enough and much faster.
#[inline]
fn strength(level: f32) -> f32 {
    let [faintest, full] = SCENT_RANGE.map(f32::to_bits);
    ((level.to_bits() - faintest) as f32 / (full - faintest) as f32).min(1.0)
}

/// Several fields in one cell, mixed so that their order does not matter.
#[derive(Default)]
struct Blend {
    weighted: [f32; 3],
    weight: f32,
    opacity: f32,
}

impl Blend {
    #[inline]
    fn add(&mut self, colour: Rgb, opacity: f32) {
        // Squaring lets the stronger field keep its hue, where an even mix would turn grey.
        let weight = opacity * opacity;
        self.weighted = [0, 1, 2].map(|i| self.weighted[i] + f32::from(colour[i]) * weight);
        self.weight += weight;
        self.opacity = self.opacity.max(opacity);
    }

    #[inline]
    fn finish(self) -> Lanes {
        if self.weight == 0.0 {
            return Lanes::default();
        }
        let opacity = (self.opacity * 255.0) as u8;
        let share = self.opacity / self.weight;
        let [r, g, b] = self.weighted.map(|channel| ((channel * share) as u8).min(opacity));
        Lanes::new([r, g, b, opacity])
    }
}
