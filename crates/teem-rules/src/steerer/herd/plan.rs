//! The layout of the herds' plan: a row for each species, and then the maps.

#[wgsl_rs::wgsl(skip_validation)]
pub mod herd_plan {
    use crate::steerer::record::steerer_record::*;
    use crate::steerer::space::steerer_space::*;
    use crate::world::access::*;

    use teem_fixed::builtins::*;
    use teem_fixed::vectors::*;
    use teem_steer::kernel::quarries::*;

    /// Ticks from one round of the host's work to the next.
    pub const HERD_ROUND: u32 = 8u32;

    pub const HERD_ROW_WORDS: u32 = 16u32;
    /// In a row: where the map to its destination starts, or 0; and the reading of the herd's middle.
    pub const HERD_ROUTE: u32 = 0u32;
    pub const HERD_MIDDLE: u32 = 1u32;
    /// Its destination, in two words.
    pub const HERD_GOAL: u32 = 2u32;
    /// The share of its speed at which it travels, in `UNIT`s.
    pub const HERD_PACE: u32 = 4u32;
    /// How far below the middle's a member's reading can be before it slows down.
    pub const HERD_LEAD: u32 = 5u32;
    /// Where the map to its scout starts, or 0; one more than the scout's id, or 0; and a sighting.
    pub const HERD_TRAIL: u32 = 6u32;
    pub const HERD_SCOUT: u32 = 7u32;
    pub const HERD_SCOUT_SEEN: u32 = 8u32;
    /// Where the first map starts.
    pub const HERD_MAPS: u32 = 256u32;

    pub fn herd_row(species: u32) -> u32 {
        #![inline(always)]
        species * HERD_ROW_WORDS
    }

    pub fn herd_word<W: World>(w: W, species: u32, word: u32) -> u32 {
        #![inline(always)]
        W::plan(w, HERD_PLAN, herd_row(species) + word)
    }

    /// Two words as a vector in the plane.
    pub fn herd_vector<W: World>(w: W, address: u32) -> Vec3i {
        #![inline(always)]
        vec3i(
            W::plan(w, HERD_PLAN, address) as i32,
            W::plan(w, HERD_PLAN, address + 1u32) as i32,
            0i32,
        )
    }

    /// A sighting is a place and a velocity at the last round. This is where it has got to since.
    pub fn sighted<W: World>(w: W, me: Steerer, address: u32) -> Mover {
        #![inline]
        let velocity = herd_vector::<W>(w, address + 2u32);
        // It was seen a round before the plan took effect.
        let since = (HERD_ROUND + W::tick(w) % HERD_ROUND) as i32;
        let course = polar(velocity);
        Mover {
            offset: way_to::<W>(w, me, herd_vector::<W>(w, address)) + velocity * since,
            heading: course.direction,
            speed: course.size as i32,
        }
    }
}
