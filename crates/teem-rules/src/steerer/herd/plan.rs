//! The layout of the herds' plan: a heading, a row for each species, the grass, the maps, and
//! last a note for each animal that has needs, in order of id.

#[wgsl_rs::wgsl(skip_validation)]
pub mod herd_plan {
    use crate::steerer::record::steerer_record::*;
    use crate::steerer::space::steerer_space::*;
    use crate::world::access::*;
    use teem_fixed::angles::*;
    use teem_fixed::builtins::*;
    use teem_fixed::vectors::*;
    use teem_steer::kernel::quarries::*;

    /// Ticks from one round of the host's work to the next.
    pub const HERD_ROUND: u32 = 8u32;

    /// In the heading: where the notes start, and how many there are.
    pub const HERD_NOTES: u32 = 0u32;
    pub const HERD_NOTE_COUNT: u32 = 1u32;
    /// A plot of grass is 2 to this power cells wide, and a row has so many plots.
    pub const HERD_PLOT_SHIFT: u32 = 2u32;
    pub const HERD_PLOT_COLUMNS: u32 = 3u32;

    pub const HERD_ROW_WORDS: u32 = 16u32;
    /// In a row: 1 if the species walks.
    pub const HERD_WALKS: u32 = 0u32;
    /// Where the map to its destination starts, or 0; and the reading of the herd's middle.
    pub const HERD_ROUTE: u32 = 1u32;
    pub const HERD_MIDDLE: u32 = 2u32;
    pub const HERD_GOAL_X: u32 = 3u32;
    pub const HERD_GOAL_Y: u32 = 4u32;
    /// The share of its speed at which it travels, in `UNIT`s.
    pub const HERD_PACE: u32 = 5u32;
    pub const HERD_SPACING: u32 = 6u32;
    /// The block of the `separate` that keeps its members apart, or 0.
    pub const HERD_SEPARATE: u32 = 7u32;
    /// Where the map to its scout starts, or 0; one more than the scout's id, or 0; and a sighting.
    pub const HERD_TRAIL: u32 = 8u32;
    pub const HERD_SCOUT: u32 = 9u32;
    pub const HERD_SCOUT_SEEN: u32 = 10u32;
    /// How far below the middle's a member's reading can be before it slows down.
    pub const HERD_LEAD: u32 = 14u32;

    /// Each plot's grass, as a 16.16 share, starts after the last row.
    pub const HERD_GRASS: u32 = 272u32;

    pub const NOTE_WORDS: u32 = 8u32;
    /// In a note, after the id: its moods, and the share of its top speed that it has, in `UNIT`s.
    pub const NOTE_MOODS: u32 = 1u32;
    pub const NOTE_VIGOUR: u32 = 2u32;
    /// The direction to bolt in, in halves of the word.
    pub const NOTE_ESCAPE: u32 = 3u32;
    /// A sighting of its quarry or its meal.
    pub const NOTE_QUARRY: u32 = 4u32;

    pub const FEELS_HUNGRY: u32 = 1u32;
    pub const FEELS_SATED: u32 = 2u32;
    pub const FEELS_THIN: u32 = 4u32;
    pub const FEELS_ALARMED: u32 = 8u32;
    pub const FEELS_STALKING: u32 = 16u32;
    pub const FEELS_CHARGING: u32 = 32u32;
    pub const FEELS_FEEDING: u32 = 64u32;
    pub const FEELS_WINDED: u32 = 128u32;

    pub fn herd_row(species: u32) -> u32 {
        #![inline(always)]
        (species + 1u32) * HERD_ROW_WORDS
    }

    pub fn herd_word<W: World>(w: W, species: u32, word: u32) -> u32 {
        #![inline(always)]
        W::plan(w, HERD_PLAN, herd_row(species) + word)
    }

    pub fn is_walker<W: World>(w: W, species: u32) -> bool {
        #![inline(always)]
        herd_word::<W>(w, species, HERD_WALKS) != 0u32
    }

    #[derive(Clone, Copy)]
    pub struct HerdNote {
        pub address: u32,
        pub moods: u32,
        pub vigour: i32,
    }

    /// One that the host has not yet met has no moods.
    pub fn note_on<W: World>(w: W, me: Steerer) -> HerdNote {
        #![inline]
        let mut address = W::plan(w, HERD_PLAN, HERD_NOTES);
        let count = W::plan(w, HERD_PLAN, HERD_NOTE_COUNT);
        let mut left = count;
        while left > 1u32 {
            let middle = address + (left >> 1u32) * NOTE_WORDS;
            address = select(address, middle, W::plan(w, HERD_PLAN, middle) <= me.id);
            left -= left >> 1u32;
        }
        if count == 0u32 || W::plan(w, HERD_PLAN, address) != me.id {
            return HerdNote { address: 0u32, moods: 0u32, vigour: UNIT };
        }
        HerdNote {
            address,
            moods: W::plan(w, HERD_PLAN, address + NOTE_MOODS),
            vigour: W::plan(w, HERD_PLAN, address + NOTE_VIGOUR) as i32,
        }
    }

    pub fn has_mood(note: HerdNote, mood: u32) -> bool {
        #![inline(always)]
        (note.moods & mood) != 0u32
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
        let since = (W::tick(w) % HERD_ROUND) as i32;
        let course = polar(velocity);
        Mover {
            offset: way_to::<W>(w, me, herd_vector::<W>(w, address)) + velocity * since,
            heading: course.direction,
            speed: course.size as i32,
        }
    }

    pub fn grass_under<W: World>(w: W, place: Vec3i) -> u32 {
        #![inline]
        let shift = 16u32 + W::plan(w, HERD_PLAN, HERD_PLOT_SHIFT);
        let row = ((place.y as u32) >> shift) * W::plan(w, HERD_PLAN, HERD_PLOT_COLUMNS);
        W::plan(w, HERD_PLAN, HERD_GRASS + row + ((place.x as u32) >> shift))
    }
}
