//! A *parcel* is a cell with its material's traits in one word, so that moving it needs no table.
//!
//! From the low byte up it holds the cell, flags, its mobility and its weight. A weight is a rank:
//! gases by density, air, liquids and powders by density, and then all solids.

#[wgsl_rs::wgsl(skip_validation)]
pub mod parcels {
    use crate::cell::cells::*;
    use crate::world::access::*;
    use teem_fixed::builtins::*;

    pub const MOBILITY_SHIFT: u32 = 16u32;
    pub const WEIGHT_SHIFT: u32 = 24u32;
    pub const SOLID_WEIGHT: u32 = 127u32;
    /// The world's wall, whatever a scene has made of rock.
    pub const WALL_PARCEL: u32 = 0x7f000003u32;

    pub fn parcel_of<W: World>(w: W, cell: u32) -> u32 {
        #![inline(always)]
        let material = W::material(w, material_of(cell));
        material.traits | cell
    }

    pub fn parcel_at<W: World>(w: W, x: i32, y: i32) -> u32 {
        #![inline(always)]
        let grid = W::grid(w);
        if grid.wraps == 0u32 && !is_inside(grid, x, y) {
            return WALL_PARCEL;
        }
        parcel_of::<W>(w, W::cell(w, wrapped(x, grid.width), wrapped(y, grid.height)))
    }

    /// Signed, since processors compare signed vectors faster.
    pub fn weight_of(parcel: u32) -> i32 {
        #![inline(always)]
        (parcel >> WEIGHT_SHIFT) as i32
    }

    /// The greatest byte of a draw with which it moves: 255 for water, and 3 for the thickest.
    pub fn mobility_of(parcel: u32) -> i32 {
        #![inline(always)]
        ((parcel >> MOBILITY_SHIFT) & 255u32) as i32
    }

    pub fn is_liquid(parcel: u32) -> bool {
        #![inline(always)]
        (parcel & TRAIT_LIQUID) != 0u32
    }

    pub fn is_airy(parcel: u32) -> bool {
        #![inline(always)]
        (parcel & TRAIT_AIRY) != 0u32
    }

    /// A liquid, a gas or air.
    pub fn is_fluid(parcel: u32) -> bool {
        #![inline(always)]
        (parcel & (TRAIT_LIQUID | TRAIT_AIRY)) != 0u32
    }

    /// Liquid that has come to rest. Only that bears pressure.
    pub fn is_pooled(parcel: u32) -> bool {
        #![inline(always)]
        (parcel & (TRAIT_LIQUID | MOVING)) == TRAIT_LIQUID
    }

    /// Whether a liquid can take the place of `other` from any side.
    pub fn displaces(liquid: u32, other: u32) -> bool {
        #![inline(always)]
        is_fluid(other) && weight_of(other) < weight_of(liquid)
    }

    /// A material's cell at rest: powder packed, and liquid pooled.
    pub fn resting_cell(material: Material) -> u32 {
        #![inline(always)]
        let still = select(material.fresh, material_of(material.fresh), is_liquid(material.traits));
        select(still, settled(material.fresh), is_powder(material.fresh))
    }
}
