//! The layout of the species table, which holds every setting.
//!
//! It starts with a block for each species' body. The blocks of the drives and a pool of longer values
//! follow, at addresses that those hold. A block has the words named here and then its settings,
//! which a rule reads as `W::setting(w, block + NAME)`.

#[wgsl_rs::wgsl(skip_validation)]
pub mod stacks {
    use crate::world::access::*;
    use teem_fixed::builtins::*;

    pub const BODY_WORDS: u32 = 40u32;
    /// In place of a drive's position: none fired. A stack has at most this many.
    pub const NO_DRIVE: u32 = 127u32;

    /// In a body's block: how many drives it has, where the first one's block is, and the words of each.
    pub const STACK_SIZE: u32 = 0u32;
    pub const STACK_START: u32 = 1u32;
    pub const STACK_STRIDE: u32 = 2u32;
    /// How many drives from the top are asked even after one has won.
    pub const STACK_ASKED: u32 = 3u32;
    /// Its radius in 16.16, as others keep clear of it.
    pub const BODY_RADIUS: u32 = 4u32;
    /// Its first bin in the neighbour index; for each axis the number of bins, which is 0 if nobody
    /// looks at it; and for each axis the bins to a cell, in 16.16.
    pub const INDEX_FIRST_BIN: u32 = 5u32;
    pub const INDEX_BINS: u32 = 6u32;
    pub const INDEX_DENSITY: u32 = 9u32;
    /// The most in a bin that are seen one by one, and the most that a fuller bin counts for.
    pub const INDEX_CROWD_LIMIT: u32 = 12u32;
    pub const INDEX_CROWD_WEIGHT: u32 = 13u32;
    /// The address of its list of genes, or 0.
    pub const BODY_GENES: u32 = 14u32;
    pub const BODY_HEADER: u32 = 15u32;

    /// In a drive's block: its position in its body's list of drives, and in its stack.
    pub const DRIVE_KIND: u32 = 0u32;
    pub const DRIVE_POSITION: u32 = 1u32;
    /// What its answer is multiplied by, in 16.16. Outside a blend that is 1, or 0 if it is off.
    pub const DRIVE_WEIGHT: u32 = 2u32;
    /// The position of the first drive of its blend, or its own; and 1 if it is in a blend.
    pub const DRIVE_BLEND: u32 = 3u32;
    pub const DRIVE_IS_BLENDED: u32 = 4u32;
    /// The first of 16 purposes of draws that are its own.
    pub const DRIVE_SALT: u32 = 5u32;
    /// The first of its variables, among those of its species.
    pub const DRIVE_VARIABLES: u32 = 6u32;
    pub const DRIVE_HEADER: u32 = 7u32;

    /// After the bodies' blocks: a count of obstacles, and then the x, y, z and radius of each.
    pub const OBSTACLES: u32 = 640u32;

    pub fn body_block(species: u32) -> u32 {
        #![inline(always)]
        species * BODY_WORDS
    }

    pub fn drive_block<W: World>(w: W, species: u32, position: u32) -> u32 {
        #![inline(always)]
        let body = body_block(species);
        W::setting(w, body + STACK_START) + position * W::setting(w, body + STACK_STRIDE)
    }

    pub fn salt_of<W: World>(w: W, block: u32) -> u32 {
        #![inline(always)]
        W::setting(w, block + DRIVE_SALT)
    }

    /// Whether the drive at `block` is the one at `position`, such as the one that fired last.
    pub fn is_drive_at<W: World>(w: W, block: u32, position: u32) -> bool {
        #![inline(always)]
        W::setting(w, block + DRIVE_POSITION) == position
    }

    /// A variable of the drive at `block`, for the creature whose turn it is.
    pub fn recall<W: World>(w: W, block: u32, variable: u32) -> i32 {
        #![inline(always)]
        W::variable(w, W::setting(w, block + DRIVE_VARIABLES) + variable) as i32
    }

    pub fn remember<W: World>(w: W, block: u32, variable: u32, value: i32) {
        #![inline(always)]
        W::store(w, W::setting(w, block + DRIVE_VARIABLES) + variable, value as u32);
    }

    /// In place of a number that a scene left to another setting.
    pub const UNSET: u32 = 4294967295u32;

    /// In place of a field in a setting: the one that the species lays.
    pub const OWN_FIELD: u32 = 255u32;
    /// The most fields in one setting. Their weighted levels still add up within a signed word.
    pub const MAX_WEIGHTED_FIELDS: u32 = 6u32;

    pub fn field_or(field: u32, own: u32) -> u32 {
        #![inline(always)]
        select(field, own, field == OWN_FIELD)
    }

    /// A field, and how much it attracts (`sign` 1) or repels (−1).
    #[derive(Clone, Copy)]
    pub struct Weighted {
        pub field: u32,
        pub share: u32,
        pub sign: i32,
    }

    /// From a word that holds a signed 16.16 weight above a byte for the field.
    pub fn weighted_field(word: u32, own: u32) -> Weighted {
        #![inline(always)]
        let weight = (word as i32) >> 8u32;
        Weighted {
            field: field_or(word & 255u32, own),
            share: abs(weight) as u32,
            sign: select(1i32, -1i32, weight < 0i32),
        }
    }
}
