//! The colour of each cell: matter, sky, tunnel or floor.

use rayon::prelude::*;
use teem_rules::cell::cells::is_powder;
use teem_rules::world::access::TRAIT_CLEAR;
use teem_scene::tables::MAX_MATERIALS;
use teem_sim::Scene;
use teem_sim::observe::patch::Patch;

use crate::Scents;
use crate::colour::{Rgb, Rgba, mix, opaque};

/// How far a cell of matter strays from its material's colour, either way.
const GRAIN: f32 = 0.04;
/// Dark ground needs a larger share for its grain to show.
const BACKGROUND_GRAIN: f32 = 0.07;
pub const SHADES: usize = 16;

/// The sky at the top and at the horizon. The overlay brings dusk, for scents to glow against.
const DAY: [Rgb; 2] = [[108, 154, 204], [206, 222, 228]];
const DUSK: [Rgb; 2] = [[24, 32, 54], [58, 68, 90]];
/// The share of the world's height over which the sky pales.
const SKY_DEPTH: f32 = 0.45;
const TUNNEL: Rgb = [54, 37, 27];
/// A gap of this many cells is open to the sky behind it.
pub const GALLERY_HEIGHT: usize = 14;
const FLOOR: Rgb = [47, 42, 37];
/// Under steerers and agents alone. It has no grain, in which they would be lost.
const NIGHT: Rgb = [17, 24, 41];
/// Behind pathers alone, from either side. It is seen from too near to have a grain.
const DEN: Rgb = [40, 32, 34];

type Shades = [Rgba; SHADES];

/// A colour for each sample of the patch.
pub fn shade(scene: &Scene, patch: &Patch, scents: Scents) -> Vec<Rgba> {
    let mut shades: Vec<_> = scene.materials().iter().map(|m| shades_of(m.colour, GRAIN)).collect();
    let side_view = scene.has_gravity() && !scene.has_only(|body| body.reads_maps);
    shades[0] = shades_of(if side_view { TUNNEL } else { FLOOR }, BACKGROUND_GRAIN);
    if !side_view
        && (scene.has_only(|body| body.flies || body.is_inert) || patch.has_cell_colours())
    {
        shades[0] = shades_of(NIGHT, 0.0);
    }
    if scene.has_only(|body| body.reads_maps) {
        shades[0] = shades_of(DEN, 0.0);
    }

    let (window, columns, behind) = (patch.window, patch.window.columns(), opaque_materials(scene));
    let mut colours = vec![Rgba::default(); columns * window.rows()];
    colours.par_chunks_mut(columns).enumerate().for_each(|(row, colours)| {
        let y = window.region.top + row * window.step;
        let sky = sky_at(y as f32 / scene.size()[1] as f32, scents);
        for (column, colour) in colours.iter_mut().enumerate() {
            let x = window.region.left + column * window.step;
            let material = behind[patch.material(row * columns + column)];
            let is_sky = material == 0 && side_view && (y as i32) < patch.horizon[column];
            *colour = if is_sky { sky } else { shades[material][shade_at(x, y)] };
        }
    });
    if side_view {
        darken_galleries(scene, patch, &mut colours, &shades[0]);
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
fn darken_galleries(scene: &Scene, patch: &Patch, colours: &mut [Rgba], tunnel: &Shades) {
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
                let x = window.region.left + column * window.step;
                gap.for_each(|row| {
                    colours[row * columns + column] = tunnel[shade_at(x, y_of(row))]
                });
            }
            *roof = (is_powder[material] && !patch.is_loose(row * columns + column)).then_some(row);
        }
    }
}

fn sky_at(share_of_height: f32, scents: Scents) -> Rgba {
    let [zenith, haze] = if scents == Scents::Subtle { DAY } else { DUSK };
    opaque(mix(zenith, haze, (share_of_height / SKY_DEPTH).min(1.0)))
}

fn shades_of(colour: Rgb, grain: f32) -> Shades {
    std::array::from_fn(|shade| {
        let offset = grain * (2.0 * shade as f32 / (SHADES - 1) as f32 - 1.0);
        // Rounding the offset toward zero keeps dark channels within the grain too.
        opaque(colour.map(|own| own.saturating_add_signed((f32::from(own) * offset) as i8)))
    })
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
