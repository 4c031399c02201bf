//! A microbe's state, the packed form in which backends keep it, and its species' settings.

#[wgsl_rs::wgsl(skip_validation)]
pub mod microbe_record {
    use crate::drive::stacks::*;
    use crate::world::access::*;
    use teem_fixed::builtins::*;
    use teem_fixed::numbers::*;

    pub const MICROBE_SPEED: u32 = 1u32;
    pub const MICROBE_LIFE: u32 = 2u32;
    pub const MICROBE_LAYS: u32 = 3u32;
    pub const MICROBE_LAYS_CARRYING: u32 = 4u32;
    pub const MICROBE_DEPOSIT: u32 = 5u32;
    pub const MICROBE_TRAIL_DECAY: u32 = 6u32;
    pub const MICROBE_FOOD: u32 = 7u32;
    pub const MICROBE_HOME: u32 = 8u32;

    /// What a microbe did in its last tick. The last two wait for the pass that settles claims.
    pub const SWIMMING: u32 = 0u32;
    pub const HALTED: u32 = 1u32;
    pub const TAKING: u32 = 2u32;
    pub const DELIVERING: u32 = 3u32;

    /// The most that a trail can have faded.
    pub const SPENT: u32 = 32767u32;

    #[repr(C)]
    #[derive(Clone, Copy, Debug, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
    pub struct Microbe {
        pub id: u32,
        pub species: u32,
        /// 16.16 cells.
        pub x: u32,
        pub y: u32,
        pub heading: u32,
        /// Ticks since it last appeared.
        pub age: u32,
        /// Ticks left.
        pub life: u32,
        /// The material that it carries, or air.
        pub load: u32,
        /// The position in its stack of the drive that fired last.
        pub drive: u32,
        pub doing: u32,
        /// How much weaker than at its source its trail is, in 32,768ths.
        pub faded: u32,
    }

    /// The GPU keeps each pair of words in a buffer of its own.
    #[repr(C)]
    #[derive(Clone, Copy, Debug, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
    pub struct PackedMicrobe {
        pub x: u32,
        pub y: u32,
        pub heading_life: u32,
        /// From the top: species (4 bits), load (6), drive (5), doing (2) and faded (15).
        pub status: u32,
        pub id: u32,
        pub age: u32,
    }

    pub fn pack_microbe(microbe: Microbe) -> PackedMicrobe {
        #![inline(always)]
        PackedMicrobe {
            x: microbe.x,
            y: microbe.y,
            heading_life: (microbe.heading << 16u32) | microbe.life,
            status: (microbe.species << 28u32)
                | (microbe.load << 22u32)
                | (microbe.drive << 17u32)
                | (microbe.doing << 15u32)
                | microbe.faded,
            id: microbe.id,
            age: microbe.age,
        }
    }

    pub fn unpack_microbe(bits: PackedMicrobe) -> Microbe {
        #![inline(always)]
        Microbe {
            id: bits.id,
            species: bits.status >> 28u32,
            x: bits.x,
            y: bits.y,
            heading: bits.heading_life >> 16u32,
            age: bits.age,
            life: bits.heading_life & 65535u32,
            load: (bits.status >> 22u32) & 63u32,
            drive: (bits.status >> 17u32) & 31u32,
            doing: (bits.status >> 15u32) & 3u32,
            faded: bits.status & SPENT,
        }
    }

    /// A species' settings, read once.
    #[derive(Clone, Copy)]
    pub struct Strain {
        /// A tick's way is this many equal steps, each `step_length` (16.16) and at most a cell.
        pub steps: u32,
        pub step_length: u32,
        pub life: u32,
        pub lays: u32,
        pub lays_carrying: u32,
        pub deposit: u32,
        pub trail_decay: u32,
        pub food: u32,
        pub home: u32,
    }

    pub fn strain_of<W: World>(w: W, species: u32) -> Strain {
        #![inline(always)]
        let block = body_block(species);
        let speed = W::setting(w, block + MICROBE_SPEED);
        let steps = max((speed + ONE - 1u32) >> 16u32, 1u32);
        let mut step_length = speed;
        if steps > 1u32 {
            step_length = speed / steps;
        }
        let lays = W::setting(w, block + MICROBE_LAYS);
        Strain {
            steps,
            step_length,
            life: W::setting(w, block + MICROBE_LIFE),
            lays,
            lays_carrying: field_or(W::setting(w, block + MICROBE_LAYS_CARRYING), lays),
            deposit: W::setting(w, block + MICROBE_DEPOSIT),
            trail_decay: W::setting(w, block + MICROBE_TRAIL_DECAY),
            food: W::setting(w, block + MICROBE_FOOD),
            home: W::setting(w, block + MICROBE_HOME),
        }
    }

    /// The microbe at the start of a life.
    pub fn newborn(before: Microbe, strain: Strain, x: u32, y: u32, heading: u32) -> Microbe {
        #![inline]
        let mut microbe = before;
        microbe.x = x;
        microbe.y = y;
        microbe.heading = heading;
        microbe.age = 0u32;
        microbe.life = strain.life;
        microbe.faded = select(SPENT, 0u32, strain.trail_decay == 0u32);
        microbe
    }
}
