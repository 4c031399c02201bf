//! What can be seen through, and what glows: liquids, gases, glass and fire.

use rayon::prelude::*;
use teem_rules::field::fields::WALL;
use teem_rules::world::access::{TRAIT_AIRY, TRAIT_CLEAR, TRAIT_LIQUID};
use teem_scene::schema::HEAT;
use teem_sim::Scene;
use teem_sim::observe::patch::Patch;

use crate::colour::{Rgb, Rgba, mix, opaque};
use crate::ground::{SHADES, shade_at};

const WHITE: Rgb = [255; 3];
/// What a pool darkens toward, and the depth in cells at which it is half way to its darkest.
pub const DEEP: Rgb = [8, 22, 58];
pub const HALF_DEPTH: f32 = 14.0;
/// The heart of a flame, and the light that it casts at this level of heat and above.
pub const BLAZE: Rgb = [255, 244, 160];
pub const FIRELIGHT: Rgb = [255, 128, 32];
pub const FULL_HEAT: f32 = 1000.0;
/// A flame changes its shade every so many ticks.
const FLICKER: u64 = 4;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Air,
    Gas,
    Liquid,
    Glass,
    Opaque,
}

#[derive(Clone, Copy)]
pub struct Substance {
    pub kind: Kind,
    pub colour: Rgb,
    pub is_hot: bool,
}

struct Sheet<'a> {
    patch: &'a Patch,
    substances: Vec<Substance>,
    size: [usize; 2],
    side_view: bool,
}

/// Draws them over `colours`, which has what lies behind.
pub fn cover(colours: &mut [Rgba], scene: &Scene, patch: &Patch, tick: u64) {
    if scene.tables().grid.living == 0 {
        return;
    }
    let (window, heat) = (patch.window, heat_of(scene));
    let sheet = Sheet {
        patch,
        substances: substances(scene),
        size: [window.columns(), window.rows()],
        side_view: scene.has_gravity(),
    };
    let (columns, depths) = (window.columns(), sheet.depths());
    colours.par_chunks_mut(columns).enumerate().for_each(|(row, colours)| {
        for (column, colour) in colours.iter_mut().enumerate() {
            let (sample, [r, g, b, _]) = (row * columns + column, *colour);
            let (own, mut behind) = (sheet.substances[patch.material(sample)], [r, g, b]);
            if let (Kind::Air, Some(heat)) = (own.kind, heat) {
                let warmth = (patch.level(heat, sample) / FULL_HEAT).min(1.0);
                behind = mix(behind, FIRELIGHT, 0.45 * warmth * warmth);
            }
            let flicker = || {
                let y = window.region.top + row * window.step + flicker_at(tick);
                shade_at(window.region.left + column * window.step, y) as f32 / SHADES as f32
            };
            *colour = opaque(match own.kind {
                _ if own.is_hot => sheet.glowing([column, row], own, flicker()),
                Kind::Air | Kind::Gas => sheet.misted([column, row], own, behind),
                Kind::Liquid => sheet.wetted([column, row], own, behind, depths[sample]),
                Kind::Glass => mix(behind, own.colour, 0.6),
                Kind::Opaque => behind,
            });
        }
    });
}

pub fn heat_of(scene: &Scene) -> Option<usize> {
    scene.field_names().position(|name| name == HEAT)
}

/// The rows by which the grain of flames has moved.
pub fn flicker_at(tick: u64) -> usize {
    (tick / FLICKER % 4096) as usize
}

pub fn substances(scene: &Scene) -> Vec<Substance> {
    let (tables, heat) = (scene.tables(), heat_of(scene));
    let substance = |index: usize| {
        let has = |flag: u32| tables.materials[index].traits & flag != 0;
        let kinds =
            [(TRAIT_AIRY, Kind::Gas), (TRAIT_LIQUID, Kind::Liquid), (TRAIT_CLEAR, Kind::Glass)];
        let kind = kinds.into_iter().find(|&(flag, _)| has(flag)).map_or(Kind::Opaque, |own| own.1);
        Substance {
            kind: if index == 0 { Kind::Air } else { kind },
            colour: scene.materials()[index].colour,
            is_hot: heat.is_some_and(|heat| tables.emissions[heat][index] != WALL),
        }
    };
    (0..scene.materials().len()).map(substance).collect()
}

impl Sheet<'_> {
    /// What is at an offset from a sample, and whether it moves. `None` outside the picture.
    fn near(&self, [column, row]: [usize; 2], [dx, dy]: [isize; 2]) -> Option<(Substance, bool)> {
        let column = column.checked_add_signed(dx).filter(|&column| column < self.size[0])?;
        let row = row.checked_add_signed(dy).filter(|&row| row < self.size[1])?;
        let sample = row * self.size[0] + column;
        Some((self.substances[self.patch.material(sample)], self.patch.is_loose(sample)))
    }

    fn around(&self, at: [usize; 2]) -> impl Iterator<Item = ([isize; 2], Substance, bool)> {
        let ways = [[-1, -1], [0, -1], [1, -1], [-1, 0], [1, 0], [-1, 1], [0, 1], [1, 1]];
        ways.into_iter()
            .filter_map(move |way| self.near(at, way).map(|(it, moves)| (way, it, moves)))
    }

    /// For each sample, how many cells of liquid lie over it. A row takes the mean of three in the row
    /// above, so that neither a bubble nor a stone casts a streak.
    fn depths(&self) -> Vec<f32> {
        let [columns, rows] = self.size;
        let mut depths = vec![0.0; columns * rows];
        for sample in (0..depths.len()).filter(|_| self.side_view) {
            let kind = self.substances[self.patch.material(sample)].kind;
            if matches!(kind, Kind::Air | Kind::Gas) {
                continue;
            }
            let (column, above) = (sample % columns, sample.checked_sub(columns));
            let over = above.map_or(&[][..], |above| {
                &depths[above - column.min(1)..=above + usize::from(column + 1 < columns)]
            });
            let wet = over.iter().filter(|&&depth| depth > 0.0).count().max(1);
            let own = if kind == Kind::Liquid { self.patch.window.step as f32 } else { 0.0 };
            depths[sample] = over.iter().sum::<f32>() / wet as f32 + own;
        }
        depths
    }

    /// A pool is bright at its surface and darkens with depth, and what moves foams.
    fn wetted(&self, at: [usize; 2], own: Substance, behind: Rgb, depth: f32) -> Rgb {
        let is_open = |(above, _): (Substance, _)| matches!(above.kind, Kind::Air | Kind::Gas);
        let colour = if self.near(at, [0, 0]).is_some_and(|(_, moves)| moves) {
            mix(own.colour, WHITE, 0.24 * HALF_DEPTH / (HALF_DEPTH + depth))
        } else if self.side_view && self.near(at, [0, -1]).is_some_and(is_open) {
            mix(own.colour, WHITE, 0.36)
        } else {
            mix(own.colour, DEEP, 0.55 * depth / (HALF_DEPTH + depth))
        };
        mix(behind, colour, 0.88)
    }

    /// Gas is soft at its edges, and a wisp is fainter than a cloud. Falling drops leave a gap
    /// between them, which their blur fills.
    fn misted(&self, at: [usize; 2], own: Substance, behind: Rgb) -> Rgb {
        let (mut colour, mut thickness) = (behind, 0.0);
        for ([dx, dy], other, moves) in self.around(at) {
            let nearness = if dx == 0 || dy == 0 { 1.0 } else { 0.4 };
            colour = match other.kind {
                Kind::Gas if other.is_hot => {
                    mix(colour, other.colour, if dx == 0 { 0.28 } else { 0.1 * nearness })
                }
                Kind::Gas => {
                    thickness += nearness;
                    mix(colour, other.colour, 0.09 * nearness * thickness.min(2.5))
                }
                Kind::Liquid if moves => {
                    let blur = if dx != 0 { 0.06 } else { 0.4 + 0.1 * dy as f32 };
                    mix(colour, mix(other.colour, WHITE, 0.3), blur)
                }
                _ => colour,
            };
        }
        mix(colour, own.colour, if own.kind == Kind::Gas { 0.22 + 0.06 * thickness } else { 0.0 })
    }

    /// A flame is brightest at its heart. Anything else that is hot only shimmers.
    fn glowing(&self, at: [usize; 2], own: Substance, flicker: f32) -> Rgb {
        if own.kind != Kind::Gas {
            return mix(own.colour, BLAZE, 0.4 * flicker * flicker);
        }
        let heart = self.around(at).filter(|(_, other, _)| other.is_hot).count() as f32 / 6.0;
        mix(own.colour, BLAZE, (heart * (0.6 + 0.6 * flicker)).min(1.0))
    }
}
