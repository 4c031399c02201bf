//! A steerer's state.

use teem_fixed::builtins::Vec3i;

use crate::record::{CELLS, DIRECTION, DRIVE, SPECIES, WORD, record};

record! {
    Steerer {
        place as [x, y, z]: Vec3i = CELLS,
        velocity as [vx, vy, vz]: Vec3i = CELLS,
        /// The last direction that it went in.
        heading as [heading_x, heading_y, heading_z]: Vec3i = DIRECTION,
        /// A direction square to that.
        up as [up_x, up_y, up_z]: Vec3i = DIRECTION,
        species: u32 = SPECIES,
        drive: u32 = DRIVE,
        id: u32 = WORD,
        age: u32 = WORD,
    }
}

#[wgsl_rs::wgsl(skip_validation)]
pub mod steerer_record {
    #[wgsl_rs::wgsl_ignore]
    pub use super::Steerer;
    use crate::choice::choices::*;
    use crate::stack::stacks::*;
    #[wgsl_rs::wgsl_ignore]
    pub use crate::steerer::settings::*;
    use crate::world::access::*;
    use teem_fixed::builtins::*;
    use teem_fixed::numbers::*;
    use teem_steer::kernel::motions::*;

    /// Which drive of a blend leads.
    pub const STEERER_BLENDS: u32 = LED_BY_FIRST;

    /// What `gait` is for a walker, once a scene has settled it.
    pub const GAIT_WALK: u32 = 1u32;
    /// No key: the block of the `separate` that keeps a walker from its own, or 0.
    pub const STEERER_APART: u32 = BODY_WORDS - 1u32;

    pub fn is_walker<W: World>(w: W, species: u32) -> bool {
        #![inline(always)]
        W::setting(w, body_block(species) + STEERER_GAIT) == GAIT_WALK
    }

    /// A species' settings, read once.
    #[derive(Clone, Copy)]
    pub struct Build {
        pub speed: i32,
        pub max_speed: u32,
        pub min_speed: u32,
        pub max_force: u32,
        pub size: u32,
    }

    pub fn setting_or<W: World>(w: W, word: u32, otherwise: u32) -> u32 {
        #![inline(always)]
        let given = W::setting(w, word);
        select(given, otherwise, given == UNSET)
    }

    pub fn build_of<W: World>(w: W, species: u32) -> Build {
        #![inline(always)]
        let block = body_block(species);
        let speed = W::setting(w, block + STEERER_SPEED);
        let max_speed =
            setting_or::<W>(w, block + STEERER_MAX_SPEED, clamp(speed, ONE, 32u32 * ONE) * 2u32);
        Build {
            speed: speed as i32,
            max_speed,
            min_speed: min(W::setting(w, block + STEERER_MIN_SPEED), min(speed, max_speed)),
            max_force: W::setting(w, block + STEERER_MAX_FORCE),
            size: W::setting(w, block + STEERER_SIZE),
        }
    }

    pub fn motion_at(me: Steerer, speed: i32) -> Motion {
        #![inline(always)]
        Motion { velocity: me.velocity, heading: me.heading, up: me.up, speed }
    }

    pub fn motion_of<W: World>(w: W, me: Steerer) -> Motion {
        #![inline(always)]
        motion_at(me, W::setting(w, body_block(me.species) + STEERER_SPEED) as i32)
    }

    /// The three words at an address of the pool.
    pub fn pooled_vector<W: World>(w: W, address: u32) -> Vec3i {
        #![inline(always)]
        vec3i(
            W::setting(w, address) as i32,
            W::setting(w, address + 1u32) as i32,
            W::setting(w, address + 2u32) as i32,
        )
    }

    pub fn vector_setting<W: World>(w: W, word: u32) -> Vec3i {
        #![inline(always)]
        pooled_vector::<W>(w, W::setting(w, word))
    }
}
