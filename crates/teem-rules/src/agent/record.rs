//! An agent's state.

use crate::record::{CELLS, DRIVE, SPECIES, WORD, bits, record};

record! {
    Agent {
        x: u32 = CELLS,
        y: u32 = CELLS,
        species: u32 = SPECIES,
        drive: u32 = DRIVE,
        /// The material that it carries, or air.
        load: u32 = bits(6),
        id: u32 = WORD,
        age: u32 = WORD,
        /// Whole degrees are exact, so that turns add up.
        heading: u32 = WORD.per(8_388_608.0),
        /// Its last move.
        vx: i32 = CELLS,
        vy: i32 = CELLS,
    }
}

#[wgsl_rs::wgsl(skip_validation)]
pub mod agent_record {
    #[wgsl_rs::wgsl_ignore]
    pub use super::Agent;
    #[wgsl_rs::wgsl_ignore]
    pub use crate::agent::settings::*;
    use crate::choice::choices::*;
    use crate::stack::stacks::*;
    use crate::world::access::*;

    /// Which drive of a blend leads.
    pub const AGENT_BLENDS: u32 = LED_BY_HEAVIEST;
    /// Steps of its heading in one step of an angle.
    pub const STEPS_AN_ANGLE: u32 = 46080u32;

    pub fn agent_speed<W: World>(w: W, me: Agent) -> u32 {
        #![inline(always)]
        W::setting(w, body_block(me.species) + AGENT_SPEED)
    }
}
