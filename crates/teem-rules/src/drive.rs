//! What the drives of every body share: where their settings lie, and why one did not fire.
//!
//! The species table is a list of words in blocks. A species has one block for its body and then
//! one for each drive, highest first. A rule reads a setting as `W::setting(w, block + NAME)`.

#[wgsl_rs::wgsl]
pub mod stacks {
    pub const BLOCK_WORDS: u32 = 16u32;
    pub const MAX_DRIVES: u32 = 16u32;
    /// In place of a drive's position: none fired.
    pub const NO_DRIVE: u32 = 255u32;

    /// In a body's block: how many drives follow.
    pub const STACK_SIZE: u32 = 0u32;
    /// In a drive's block: its position in its body's list of drives.
    pub const DRIVE_KIND: u32 = 0u32;
    /// In a drive's block: its weight in a blend, in 256ths.
    pub const DRIVE_WEIGHT: u32 = 1u32;
    /// In a drive's block: 1 if the next drive belongs to the same blend.
    pub const DRIVE_BLENDS_ON: u32 = 2u32;

    pub fn body_block(species: u32) -> u32 {
        #![inline(always)]
        species * (MAX_DRIVES + 1u32) * BLOCK_WORDS
    }

    pub fn drive_block(species: u32, position: u32) -> u32 {
        #![inline(always)]
        body_block(species) + (position + 1u32) * BLOCK_WORDS
    }

    /// What kept a drive from firing.
    #[repr(u32)]
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub enum Reason {
        Fired,
        HasGrip,
        Carrying,
        CarryingNothing,
        AwayFromHome,
        Underground,
        OnSurface,
        NoGround,
        NearEntrance,
        NoScent,
        NoPowder,
        Roomy,
        ThinWall,
        TooHard,
    }
}
