//! A cell is one byte: a row of the material table, and two bits of state.
//!
//! Powder is loose or packed. A gas is always moving, and so is a liquid until it pools, when like a
//! solid it has neither bit.

#[wgsl_rs::wgsl]
pub mod cells {

    pub const AIR: u32 = 0u32;
    /// The built-in material that the world's walls are made of.
    pub const ROCK: u32 = 3u32;
    pub const MATERIAL_BITS: u32 = 63u32;
    pub const PACKED: u32 = 64u32;
    pub const LOOSE: u32 = 128u32;
    pub const MOVING: u32 = 192u32;

    pub fn material_of(cell: u32) -> u32 {
        #![inline(always)]
        cell & MATERIAL_BITS
    }

    /// A loose grain, or a fluid that is moving.
    pub fn is_loose(cell: u32) -> bool {
        #![inline(always)]
        (cell & LOOSE) != 0u32
    }

    pub fn is_packed(cell: u32) -> bool {
        #![inline(always)]
        (cell & MOVING) == PACKED
    }

    pub fn is_moving(cell: u32) -> bool {
        #![inline(always)]
        (cell & MOVING) == MOVING
    }

    pub fn is_powder(cell: u32) -> bool {
        #![inline(always)]
        ((cell ^ (cell << 1u32)) & LOOSE) != 0u32
    }

    /// Matter at rest: a solid, packed powder or a pool.
    pub fn is_settled(cell: u32) -> bool {
        #![inline(always)]
        cell != AIR && !is_loose(cell)
    }

    pub fn settled(powder: u32) -> u32 {
        #![inline(always)]
        material_of(powder) | PACKED
    }

    pub fn loosened(powder: u32) -> u32 {
        #![inline(always)]
        material_of(powder) | LOOSE
    }
}
