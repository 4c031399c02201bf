//! A steerer's state, the packed form in which backends keep it, and its species' settings.

#[wgsl_rs::wgsl(skip_validation)]
pub mod steerer_record {
    use crate::drive::stacks::*;
    use crate::world::access::*;
    use teem_fixed::builtins::*;
    use teem_fixed::numbers::*;
    use teem_fixed::vectors::*;
    use teem_steer::kernel::motions::*;

    pub const STEERER_SPEED: u32 = 1u32;
    pub const STEERER_MAX_SPEED: u32 = 2u32;
    pub const STEERER_MIN_SPEED: u32 = 3u32;
    pub const STEERER_MAX_FORCE: u32 = 4u32;
    pub const STEERER_SIZE: u32 = 5u32;
    pub const STEERER_CROWD_LIMIT: u32 = 6u32;
    pub const STEERER_TRAIL: u32 = 7u32;
    /// The scene reader works out the rest: the species' first bin in the neighbour index, and for
    /// each axis the number of bins and then the bins to a cell, in 16.16.
    pub const STEERER_FIRST_BIN: u32 = 8u32;
    pub const STEERER_BINS: u32 = 9u32;
    pub const STEERER_DENSITY: u32 = 12u32;
    /// The most that a crowded bin counts for, which keeps a look's sums within a word.
    pub const STEERER_CROWD_WEIGHT: u32 = 15u32;

    /// The greatest `crowd_limit`, and the greatest weight.
    pub const MAX_CROWD: u32 = 1000u32;

    #[repr(C)]
    #[derive(Clone, Copy, Debug, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
    pub struct Steerer {
        pub id: u32,
        pub species: u32,
        /// 16.16 cells, and cells a tick.
        pub place: Vec3i,
        pub velocity: Vec3i,
        /// Directions: the last that it went in, and one square to that.
        pub heading: Vec3i,
        pub up: Vec3i,
        /// The direction of its wandering target from its sphere's centre, or zero before it has one.
        pub mark: Vec3i,
        pub age: u32,
        /// The position in its stack of the drive that fired last.
        pub drive: u32,
    }

    #[repr(C)]
    #[derive(Clone, Copy, Debug, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
    pub struct PackedSteerer {
        pub x: i32,
        pub y: i32,
        pub z: i32,
        /// The low half has the species above five bits for the drive.
        pub mark_z_status: u32,
        pub vx: i32,
        pub vy: i32,
        pub vz: i32,
        pub heading_xy: u32,
        pub heading_z_up_z: u32,
        pub up_xy: u32,
        pub mark_xy: u32,
        pub id: u32,
        pub age: u32,
    }

    pub fn halves(high: i32, low: i32) -> u32 {
        #![inline(always)]
        ((high as u32) << 16u32) | ((low as u32) & 65535u32)
    }

    pub fn high_half(word: u32) -> i32 {
        #![inline(always)]
        (word as i32) >> 16u32
    }

    pub fn low_half(word: u32) -> i32 {
        #![inline(always)]
        high_half(word << 16u32)
    }

    pub fn pack_steerer(me: Steerer) -> PackedSteerer {
        #![inline(always)]
        PackedSteerer {
            x: me.place.x,
            y: me.place.y,
            z: me.place.z,
            mark_z_status: halves(
                me.mark.z,
                (((me.species & 15u32) << 5u32) | (me.drive & 31u32)) as i32,
            ),
            vx: me.velocity.x,
            vy: me.velocity.y,
            vz: me.velocity.z,
            heading_xy: halves(me.heading.x, me.heading.y),
            heading_z_up_z: halves(me.heading.z, me.up.z),
            up_xy: halves(me.up.x, me.up.y),
            mark_xy: halves(me.mark.x, me.mark.y),
            id: me.id,
            age: me.age,
        }
    }

    pub fn unpack_steerer(bits: PackedSteerer) -> Steerer {
        #![inline(always)]
        Steerer {
            id: bits.id,
            species: (bits.mark_z_status >> 5u32) & 15u32,
            place: vec3i(bits.x, bits.y, bits.z),
            velocity: vec3i(bits.vx, bits.vy, bits.vz),
            heading: vec3i(
                high_half(bits.heading_xy),
                low_half(bits.heading_xy),
                high_half(bits.heading_z_up_z),
            ),
            up: vec3i(high_half(bits.up_xy), low_half(bits.up_xy), low_half(bits.heading_z_up_z)),
            mark: vec3i(
                high_half(bits.mark_xy),
                low_half(bits.mark_xy),
                high_half(bits.mark_z_status),
            ),
            age: bits.age,
            drive: bits.mark_z_status & 31u32,
        }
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

    pub fn as_mate(me: Steerer) -> Mate {
        #![inline(always)]
        let speed = max(extent_along(me.velocity, me.heading), 0i32);
        Mate { place: me.place, heading: me.heading, speed, count: 1i32 }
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
