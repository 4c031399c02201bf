//! A microbe's state.

use crate::record::{ANGLE, CELLS, DRIVE, SPECIES, WORD, bits, record};

record! {
    Microbe {
        x: u32 = CELLS,
        y: u32 = CELLS,
        heading: u32 = ANGLE,
        /// Ticks left.
        life: u32 = bits(16),
        species: u32 = SPECIES,
        /// The material that it carries, or air.
        load: u32 = bits(6),
        drive: u32 = DRIVE,
        /// How much weaker than at its source its trail is, in 32,768ths.
        faded: u32 = bits(15).per(32_768.0),
        id: u32 = WORD,
        /// Ticks since it last appeared.
        age: u32 = bits(30).saturating(),
        /// What it did in its last tick. Once taking or delivering is resolved, it has waited.
        act: u32 = bits(2),
    }
}

#[wgsl_rs::wgsl(skip_validation)]
pub mod microbe_record {
    #[wgsl_rs::wgsl_ignore]
    pub use super::Microbe;
    use crate::choice::choices::*;
    #[wgsl_rs::wgsl_ignore]
    pub use crate::microbe::settings::*;
    use crate::stack::stacks::*;
    use crate::world::access::*;
    use teem_fixed::builtins::*;
    use teem_fixed::numbers::*;

    /// Which drive of a blend leads.
    pub const MICROBE_BLENDS: u32 = LED_BY_FIRST;

    /// The most that a trail can have faded.
    pub const SPENT: u32 = 32767u32;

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
