//! Fields that have a palette, as the picture's subject.

use teem_scene::{FieldInfo, Palette};
use teem_sim::Scene;
use teem_sim::observe::patch::Patch;

use crate::Scents;
use crate::colour::{Lanes, Rgb, screen};

/// Enough that neighbours in a preset's table differ by at most one in any channel.
pub const STEPS: usize = 1024;
/// From the side a palette fades in up to this strength, so that clean air keeps its colour.
const FADE_IN: f32 = 0.15;

/// The palette that a field is drawn through. The overlay puts every field on its own ramp.
pub fn palette_of(field: &FieldInfo, scents: Scents) -> Option<Palette> {
    field.palette.filter(|_| scents == Scents::Subtle)
}

/// The palettes of a scene's fields, ready to be looked up.
pub struct Trails {
    pub ramps: Vec<Ramp>,
    side_view: bool,
}

pub struct Ramp {
    pub field: usize,
    pub per_level: f32,
    pub colours: Box<[Rgb; STEPS + 1]>,
}

impl Trails {
    pub fn new(scene: &Scene, scents: Scents) -> Self {
        let side_view = scene.has_gravity();
        let ramp = |(index, field): (usize, &FieldInfo)| {
            let palette = palette_of(field, scents)?;
            let colours = Box::new(std::array::from_fn(|step| {
                let t = step as f32 / STEPS as f32;
                let share = if side_view { (t / FADE_IN).min(1.0) } else { 1.0 };
                palette.colour(t).map(|channel| (channel * share * 255.0).round() as u8)
            }));
            Some(Ramp { field: index, per_level: (field.full_level() as f32).recip(), colours })
        };
        Self { ramps: scene.fields().iter().enumerate().filter_map(ramp).collect(), side_view }
    }

    /// The light of all the trails at a sample, multiplied by its opacity.
    #[inline]
    pub fn light(&self, patch: &Patch, sample: usize) -> Lanes {
        let colours = self.ramps.iter().map(|ramp| ramp.colour(patch.level(ramp.field, sample)));
        let Some([r, g, b]) = colours.reduce(screen) else { return Lanes::default() };
        // Covering as much as it shines keeps a trail's hue against the sky, where adding would
        // turn it white.
        Lanes::new([r, g, b, if self.side_view { r.max(g).max(b) } else { u8::MAX }])
    }
}

impl Ramp {
    /// The square root lets one microbe's thread show beside a road that hundreds have laid.
    #[inline]
    fn colour(&self, level: f32) -> Rgb {
        let strength = (level * self.per_level).sqrt();
        self.colours[((strength * STEPS as f32 + 0.5) as usize).min(STEPS)]
    }
}
