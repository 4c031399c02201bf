//! A cell is one byte: a row of the material table, and for powder whether it is loose or packed.

#[wgsl_rs::wgsl]
pub mod cells {

    pub const AIR: u32 = 0u32;
    /// The built-in material that the world's walls are made of.
    pub const ROCK: u32 = 3u32;
    pub const MATERIAL_BITS: u32 = 63u32;
    pub const PACKED: u32 = 64u32;
    pub const LOOSE: u32 = 128u32;

    pub fn material_of(cell: u32) -> u32 {
        #![inline(always)]
        cell & MATERIAL_BITS
    }

    pub fn is_loose(cell: u32) -> bool {
        #![inline(always)]
        (cell & LOOSE) != 0u32
    }

    pub fn is_packed(cell: u32) -> bool {
        #![inline(always)]
        (cell & PACKED) != 0u32
    }

    pub fn is_powder(cell: u32) -> bool {
        #![inline(always)]
        (cell & (LOOSE | PACKED)) != 0u32
    }

    /// Matter that bears weight: a solid, or packed powder.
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
