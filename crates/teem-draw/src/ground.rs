//! The colour of each cell: matter, sky, tunnel or floor.

use rayon::prelude::*;
use teem_rules::cell::cells::is_powder;
use teem_rules::world::access::TRAIT_CLEAR;
use teem_scene::tables::MAX_MATERIALS;
use teem_sim::Scene;
use teem_sim::observe::patch::Patch;
use teem_sim::state::Window;

use crate::Scents;
use crate::colour::{Rgb, Rgba, mix, opaque};

/// How far a cell of matter strays from its material's colour, either way.
pub const GRAIN: f32 = 0.04;
/// Dark ground needs a larger share for its grain to show.
pub const BACKGROUND_GRAIN: f32 = 0.07;
pub const SHADES: usize = 16;

/// The sky at the top and at the horizon. The overlay brings dusk, for scents to glow against.
const DAY: [Rgb; 2] = [[108, 154, 204], [206, 222, 228]];
const DUSK: [Rgb; 2] = [[24, 32, 54], [58, 68, 90]];
/// The share of the world's height over which the sky pales.
pub const SKY_DEPTH: f32 = 0.45;
/// The back wall of a tunnel, far down and in full daylight. That has halved at a depth of so many cells.
pub const TUNNEL: [Rgb; 2] = [[58, 40, 29], [118, 84, 54]];
pub const DAYLIGHT_DEPTH: f32 = 22.0;
/// The cells whose matter throws a shadow on that wall, and how dark. The first that has any counts.
pub const ROOF_CASTS: [Cast; 4] =
    [([0, -1], 0.42), ([-1, -1], 0.28), ([0, -2], 0.22), ([-1, 0], 0.14)];
/// A gap of this many cells is open to the sky behind it.
pub const GALLERY_HEIGHT: usize = 14;
const FLOOR: Rgb = [47, 42, 37];
/// Under steerers and agents alone. It has no grain, in which they would be lost.
const NIGHT: Rgb = [17, 24, 41];
/// Behind pathers alone, from either side. It is seen from too near to have a grain.
const DEN: Rgb = [40, 32, 34];

/// An offset in samples, and the darkness of a shadow.
pub type Cast = ([isize; 2], f32);

type Shades = [Rgba; SHADES];

pub fn has_sky(scene: &Scene) -> bool {
    scene.has_gravity() && !scene.has_only(|body| body.reads_maps)
}

/// The colour of air where there is no sky, and its grain.
pub fn floor_of(scene: &Scene) -> (Rgb, f32) {
    if scene.has_only(|body| body.reads_maps) {
        (DEN, 0.0)
    } else if scene.has_only(|body| body.flies || body.is_inert)
        || scene.tables().rules.cell_colours.is_some()
    {
        (NIGHT, 0.0)
    } else {
        (FLOOR, BACKGROUND_GRAIN)
    }
}

/// A colour for each sample of the patch.
pub fn shade(scene: &Scene, patch: &Patch, scents: Scents) -> Vec<Rgba> {
    let mut shades: Vec<_> = scene.materials().iter().map(|m| shades_of(m.colour, GRAIN)).collect();
    let side_view = has_sky(scene);
    let (floor, grain) = floor_of(scene);
    shades[0] = shades_of(floor, grain);

    let (window, columns, behind) = (patch.window, patch.window.columns(), opaque_materials(scene));
    let mut colours = vec![Rgba::default(); columns * window.rows()];
    colours.par_chunks_mut(columns).enumerate().for_each(|(row, colours)| {
        let y = window.region.top + row * window.step;
        let sky = sky_at(y as f32 / scene.size()[1] as f32, scents);
        for (column, colour) in colours.iter_mut().enumerate() {
            let x = window.region.left + column * window.step;
            let material = behind[patch.material(row * columns + column)];
            *colour = match material {
                0 if side_view && (y as i32) < patch.horizon[column] => sky,
                0 if side_view => tunnel_at(patch, &behind, [column, row]),
                _ if side_view => shades[material][bedded_shade_at(x, y)],
                _ => shades[material][shade_at(x, y)],
            };
        }
    });
    if side_view {
        darken_galleries(scene, patch, &mut colours);
    }
    colours
}

/// Lays the colours of the scene's rules over air.
pub fn colour_by_rules(colours: &mut [Rgba], patch: &Patch) {
    if patch.has_cell_colours() {
        colours.par_iter_mut().enumerate().with_min_len(1 << 14).for_each(|(sample, colour)| {
            *colour = patch
                .cell_colour(sample)
                .filter(|_| patch.material(sample) == 0)
                .map_or(*colour, opaque);
        });
    }
}

/// Each material, or air in place of one that can be seen through. `fluids.rs` draws those.
fn opaque_materials(scene: &Scene) -> [usize; MAX_MATERIALS] {
    let materials = &scene.tables().materials;
    std::array::from_fn(|i| if materials[i].traits & TRAIT_CLEAR == 0 { i } else { 0 })
}

/// Above the horizon, a low gap under packed powder is a tunnel too: one through a mound.
fn darken_galleries(scene: &Scene, patch: &Patch, colours: &mut [Rgba]) {
    let (window, columns) = (patch.window, patch.window.columns());
    let is_powder = scene.tables().materials.map(|material| is_powder(material.fresh));
    let behind = opaque_materials(scene);
    let lowest = patch.horizon.iter().max().map_or(0, |&y| y as usize) + GALLERY_HEIGHT;
    let y_of = |row: usize| window.region.top + row * window.step;
    let mut roofs = vec![None; columns];
    for row in (0..window.rows()).take_while(|&row| y_of(row) <= lowest) {
        for (column, roof) in roofs.iter_mut().enumerate() {
            let material = behind[patch.material(row * columns + column)];
            if material == 0 {
                continue;
            }
            let gap = roof.map_or(0..0, |roof| roof + 1..row);
            if gap.len() * window.step < GALLERY_HEIGHT {
                gap.for_each(|row| {
                    colours[row * columns + column] = tunnel_at(patch, &behind, [column, row])
                });
            }
            *roof = (is_powder[material] && !patch.is_loose(row * columns + column)).then_some(row);
        }
    }
}

/// The darkness of the first of these shadows that falls on a sample.
#[inline]
pub fn shadow_at(
    patch: &Patch,
    [column, row]: [usize; 2],
    casts: &[Cast],
    is_dense: impl Fn(usize) -> bool,
) -> f32 {
    let (columns, rows) = (patch.window.columns(), patch.window.rows());
    let falls = |&&([right, down], _): &&Cast| {
        let column = column.checked_add_signed(right).filter(|&column| column < columns);
        let row = row.checked_add_signed(down).filter(|&row| row < rows);
        column
            .zip(row)
            .is_some_and(|(column, row)| is_dense(patch.material(row * columns + column)))
    };
    casts.iter().find(falls).map_or(0.0, |cast| cast.1 / patch.window.step as f32)
}

fn tunnel_at(patch: &Patch, behind: &[usize], at @ [column, row]: [usize; 2]) -> Rgba {
    let Window { region, step, .. } = patch.window;
    let (x, y) = (region.left + column * step, region.top + row * step);
    let depth = (y as i32 - patch.horizon[column]).max(0) as f32;
    let wall = mix(TUNNEL[0], TUNNEL[1], DAYLIGHT_DEPTH / (DAYLIGHT_DEPTH + depth));
    let shadow = shadow_at(patch, at, &ROOF_CASTS, |material| behind[material] != 0);
    grained(mix(wall, [0; 3], shadow), BACKGROUND_GRAIN, shade_at(x, y))
}

/// At the top and at the horizon.
pub fn sky(scents: Scents) -> [Rgb; 2] {
    if scents == Scents::Subtle { DAY } else { DUSK }
}

fn sky_at(share_of_height: f32, scents: Scents) -> Rgba {
    let [zenith, haze] = sky(scents);
    opaque(mix(zenith, haze, (share_of_height / SKY_DEPTH).min(1.0)))
}

fn shades_of(colour: Rgb, grain: f32) -> Shades {
    std::array::from_fn(|shade| grained(colour, grain, shade))
}

#[inline]
fn grained(colour: Rgb, grain: f32, shade: usize) -> Rgba {
    let offset = grain * (2.0 * shade as f32 / (SHADES - 1) as f32 - 1.0);
    // Rounding the offset toward zero keeps dark channels within the grain too.
    opaque(colour.map(|own| own.saturating_add_signed((f32::from(own) * offset) as i8)))
}

/// A hash of the grid position alone, so that the grain neither flickers nor follows the view.
#[inline]
pub fn shade_at(x: usize, y: usize) -> usize {
    const GOLDEN: u32 = 0x9e37_79b1;
    let mut bits = (x as u32 | (y as u32) << 16).wrapping_mul(GOLDEN);
    bits = (bits ^ bits >> 15).wrapping_mul(GOLDEN);
    bits = (bits ^ bits >> 13).wrapping_mul(GOLDEN);
    (bits >> (u32::BITS - SHADES.ilog2())) as usize
}

/// From the side, most of a cell's shade is that of the thin, wavy bed that it lies in.
#[inline]
fn bedded_shade_at(x: usize, y: usize) -> usize {
    let sag = (x / 9 % 8).abs_diff(4) + (x / 23 % 14).abs_diff(7);
    (3 * shade_at(0, (y + sag) / 5) + shade_at(x, y) + 2) / 4
}
