//! How a field is drawn through a cosine palette.

use teem_fixed::ONE;
use teem_rules::catalog::Value;

use super::document::{Item, Node};
use super::section::Section;
use super::{FieldInfo, Scene, SpeciesInfo};
use crate::Result;

/// Each channel of the colour at strength t, from 0 to 1, is a + b·cos(2π(c·t + d)).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Palette {
    pub a: [f32; 3],
    pub b: [f32; 3],
    pub c: [f32; 3],
    pub d: [f32; 3],
}

/// How far from zero a palette's numbers may be.
pub const PALETTE_LIMIT: f32 = 4.0;

/// Each runs from near black to white and grows lighter all the way, so that strength can be read
/// without telling hues apart. The channels rise one after another, which shifts the hue.
#[rustfmt::skip]
pub const PALETTES: &[(&str, Palette)] = &[
    ("ember", Palette { a: [0.51, 0.55, 1.31], b: [0.55, 0.56, 1.41], c: [0.51, 0.43, 0.27], d: [0.57, 0.46, 0.43] }),
    ("ice", Palette { a: [1.32, 0.52, 0.4], b: [1.38, 0.51, 0.63], c: [0.26, 0.43, 0.39], d: [0.45, 0.52, 0.66] }),
    ("aurora", Palette { a: [0.59, 0.51, 0.51], b: [0.72, 0.5, 0.96], c: [0.44, 0.51, 0.15], d: [0.4, 0.52, 0.67] }),
    ("orchid", Palette { a: [0.53, 1.2, -0.5], b: [0.52, 1.23, 1.49], c: [0.55, 0.26, 0.16], d: [0.52, 0.46, 0.81] }),
    ("gold", Palette { a: [0.52, 0.52, 1.07], b: [0.51, 0.51, 1.21], c: [0.53, 0.44, 0.31], d: [0.53, 0.51, 0.42] }),
    ("moss", Palette { a: [0.52, 0.51, 1.37], b: [0.52, 0.5, 1.46], c: [0.46, 0.49, 0.26], d: [0.47, 0.53, 0.44] }),
    ("dusk", Palette { a: [0.54, 1.42, -0.32], b: [0.53, 1.41, 1.22], c: [0.6, 0.19, 0.15], d: [0.48, 0.51, 0.8] }),
    ("grey", Palette { a: [0.5; 3], b: [0.5; 3], c: [0.5; 3], d: [0.5; 3] }),
];

impl FieldInfo {
    /// The level at which its palette ends.
    pub fn full_level(&self) -> f64 {
        f64::from(self.full) / f64::from(ONE)
    }
}

impl Scene {
    /// Whether a field has a palette, or is the trail that a species lays as it moves.
    pub fn is_trail(&self, field: usize) -> bool {
        let lays_it = |(index, species): (usize, &SpeciesInfo)| {
            let laid = species
                .body
                .settings
                .iter()
                .filter(|setting| matches!(setting.value, Value::Field(_) | Value::FieldOrOwn));
            species.body.lays_trail
                && laid
                    .map(|setting| self.tables().species_word(index, setting.word))
                    .any(|laid| laid == field as u32)
        };
        self.fields().get(field).is_some_and(|field| field.palette.is_some())
            || self.species().iter().enumerate().any(lays_it)
    }
}

impl Palette {
    /// Red, green and blue, from 0 to 1.
    pub fn colour(&self, t: f32) -> [f32; 3] {
        let wave = |i: usize| (std::f32::consts::TAU * (self.c[i] * t + self.d[i])).cos();
        [0, 1, 2].map(|i| (self.a[i] + self.b[i] * wave(i)).clamp(0.0, 1.0))
    }

    /// A preset's name, or a table that changes some of a `preset`'s numbers.
    pub(super) fn read(node: &Node) -> Result<Self> {
        let preset =
            |name: &Node| Ok(PALETTES[name.one_of("palette", PALETTES.iter().map(|p| p.0))?].1);
        if let Item::Text(_) = node.item {
            return preset(node);
        }
        Section::with_names(Some(node), ["preset", "a", "b", "c", "d"].into_iter())?;
        let base = node.get("preset").map_or(Ok(PALETTES[0].1), preset)?;
        let part = |name, default| node.get(name).map_or(Ok(default), channels);
        Ok(Self {
            a: part("a", base.a)?,
            b: part("b", base.b)?,
            c: part("c", base.c)?,
            d: part("d", base.d)?,
        })
    }
}

fn channels(node: &Node) -> Result<[f32; 3]> {
    let limit = f64::from(PALETTE_LIMIT);
    let number =
        |node: &Node| Ok(node.real(-limit, limit, &format!("-{limit} to {limit}"))? as f32);
    let [r, g, b] = node.tuple("[red, green, blue]")?;
    Ok([number(r)?, number(g)?, number(b)?])
}
