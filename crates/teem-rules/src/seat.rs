//! Walking down a stack of drives, for the bodies whose blends add up their members' answers.

#[wgsl_rs::wgsl(skip_validation)]
pub mod seats {
    use crate::drive::stacks::*;
    use crate::world::access::*;
    use teem_fixed::builtins::*;

    /// A drive's place in its stack.
    #[derive(Clone, Copy)]
    pub struct Seat {
        pub position: u32,
        /// The position of the first drive of its blend, or its own.
        pub blend: u32,
        /// What its answer is multiplied by, in 256ths.
        pub weight: u32,
    }

    /// The seat of the drive at `position`, given the seat of the one above it.
    pub fn seat_at<W: World>(w: W, species: u32, position: u32, above: Seat) -> Seat {
        #![inline(always)]
        let block = drive_block(species, position);
        let joins =
            position != 0u32 && W::setting(w, block - BLOCK_WORDS + DRIVE_BLENDS_ON) != 0u32;
        let weight = W::setting(w, block + DRIVE_WEIGHT);
        let blended = joins || W::setting(w, block + DRIVE_BLENDS_ON) != 0u32;
        Seat {
            position,
            blend: select(position, above.blend, joins),
            weight: select(256u32, weight, blended || weight == 0u32),
        }
    }

    pub fn top_seat() -> Seat {
        #![inline(always)]
        Seat { position: 0u32, blend: 0u32, weight: 0u32 }
    }
}
