//! How a field is drawn through a cosine palette.

use super::document::{Item, Node};
use super::section::Section;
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

/// Each rises from black. A channel with a higher `c` peaks sooner, and so tints the faint parts.
pub const PALETTES: &[(&str, Palette)] = &[
    ("ember", Palette::from_black([0.5, 0.5, 0.5], [0.62, 0.42, 0.26])),
    ("ice", Palette::from_black([0.5, 0.5, 0.5], [0.3, 0.48, 0.64])),
    ("moss", Palette::from_black([0.45, 0.5, 0.4], [0.38, 0.6, 0.3])),
    ("orchid", Palette::from_black([0.5, 0.45, 0.5], [0.52, 0.28, 0.7])),
    ("grey", Palette::from_black([0.5, 0.5, 0.5], [0.5, 0.5, 0.5])),
];

impl Palette {
    const fn from_black(half: [f32; 3], c: [f32; 3]) -> Self {
        Self { a: half, b: half, c, d: [0.5; 3] }
    }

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
