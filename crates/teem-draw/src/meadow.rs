//! The open ground of a world with herds: grass, shores, and the shade of whatever stands on it.

use rayon::prelude::*;
use teem_scene::PLOT_SHIFT;
use teem_scene::schema::WATER;
use teem_sim::Scene;
use teem_sim::observe::pasture::Pasture;
use teem_sim::observe::patch::Patch;

use crate::colour::{Rgb, Rgba, mix, opaque};
use crate::ground::{Cast, SHADES, shade_at, shadow_at};

/// From bare earth to the lushest grass.
pub const GRASS: [Rgb; 4] = [[150, 112, 76], [166, 142, 80], [146, 143, 72], [100, 126, 62]];
/// How far a cell's grass strays from its plot's, either way.
pub const TUFTS: f32 = 0.07;
/// From the water's edge outward, a cell each, with how much each covers the grass.
pub const SHORE: [(Rgb, f32); 5] = [
    ([112, 172, 184], 1.0),
    ([168, 196, 180], 1.0),
    ([200, 184, 136], 0.95),
    ([186, 166, 114], 0.65),
    ([176, 158, 104], 0.3),
];
pub const SHADOW: Rgb = [40, 40, 34];
/// The cells, to the left and above, whose matter shades a cell, and how much.
pub const CASTS: [Cast; 7] = [
    ([-1, -1], 0.42),
    ([0, -1], 0.5),
    ([-1, 0], 0.42),
    ([-1, -2], 0.36),
    ([-2, -3], 0.2),
    ([1, 0], 0.16),
    ([0, 1], 0.16),
];

pub fn water_of(scene: &Scene) -> Option<usize> {
    scene.materials().iter().position(|material| material.name == WATER)
}

/// Colours the samples that are air. Matter keeps its material's colour.
pub fn cover(colours: &mut [Rgba], scene: &Scene, patch: &Patch, pasture: &Pasture) {
    let (window, columns) = (patch.window, patch.window.columns());
    let water = water_of(scene);
    let shore = water.map(|water| thirds_from(patch, water));
    colours.par_chunks_mut(columns).enumerate().for_each(|(row, colours)| {
        let y = window.region.top + row * window.step;
        for (column, colour) in colours.iter_mut().enumerate() {
            let (x, sample) = (window.region.left + column * window.step, row * columns + column);
            if patch.material(sample) != 0 {
                continue;
            }
            let tuft = TUFTS * (2.0 * shade_at(x, y) as f32 / (SHADES - 1) as f32 - 1.0);
            let level =
                (grass_at(pasture, x, y) + tuft).clamp(0.0, 0.999) * (GRASS.len() - 1) as f32;
            let mut own = mix(GRASS[level as usize], GRASS[level as usize + 1], level.fract());
            let band =
                shore.as_ref().map(|thirds| (usize::from(thirds[sample]) + 1) * window.step / 3);
            if let Some(&(sand, share)) = band.and_then(|band| SHORE.get(band - 1)) {
                own = mix(own, sand, share);
            }
            let shadow = shadow_at(patch, [column, row], &CASTS, |material| {
                material != 0 && Some(material) != water
            });
            *colour = opaque(mix(own, SHADOW, shadow));
        }
    });
}

/// From 0 to 1, and even between the middles of the plots.
fn grass_at(pasture: &Pasture, x: usize, y: usize) -> f32 {
    let between = |at: usize, plots: usize| {
        let past = ((at as f32 + 0.5) / (1 << PLOT_SHIFT) as f32 - 0.5).max(0.0);
        ([past as usize, (past as usize + 1).min(plots - 1)], past.fract())
    };
    let (columns, across) = between(x, pasture.columns);
    let (rows, down) = between(y, pasture.rows.end);
    let blend = |[a, b]: [f32; 2], share: f32| a + (b - a) * share;
    let row = |row: usize| {
        blend(
            columns.map(|c| pasture.grass[(row - pasture.rows.start) * pasture.columns + c]),
            across,
        )
    };
    blend(rows.map(row), down)
}

/// Each sample's distance from a material, in thirds of a sample.
fn thirds_from(patch: &Patch, material: usize) -> Vec<u8> {
    let (columns, samples) = (patch.window.columns(), patch.window.columns() * patch.window.rows());
    let start = |sample| if patch.material(sample) == material { 0 } else { u8::MAX };
    let mut thirds: Vec<_> = (0..samples).map(start).collect();
    // Turned half round, the same sweep covers the other four neighbours.
    for _ in 0..2 {
        for sample in 0..samples {
            let (has_left, has_right) = (sample % columns != 0, (sample + 1) % columns != 0);
            let before = [
                (1, 3, has_left),
                (columns, 3, true),
                (columns + 1, 4, has_left),
                (columns - 1, 4, has_right),
            ];
            for (back, cost, _) in
                before.into_iter().filter(|&(back, _, is_in)| is_in && back <= sample)
            {
                thirds[sample] = thirds[sample].min(thirds[sample - back].saturating_add(cost));
            }
        }
        thirds.reverse();
    }
    thirds
}
