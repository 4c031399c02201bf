//! Reading a map on which each cell has the cost of walking from it to one place.

#[wgsl_rs::wgsl(skip_validation)]
pub mod herd_route {
    use crate::centre::centres::*;
    use crate::index::neighbour_index::*;
    use crate::stack::stacks::*;
    use crate::steerer::herd::plan::herd_plan::*;
    use crate::steerer::record::steerer_record::*;
    use crate::steerer::senses::steerer_senses::*;
    use crate::world::access::*;
    use teem_fixed::angles::*;
    use teem_fixed::builtins::*;
    use teem_fixed::roots::*;
    use teem_fixed::vectors::*;
    use teem_steer::kernel::flocking::*;

    /// `NOWHERE` if no way is known. The plan holds one more than the reading, so that 0 is none.
    pub fn herd_reading<W: World>(w: W, map: u32, x: i32, y: i32) -> u32 {
        #![inline(always)]
        let grid = W::grid(w);
        if map == 0u32 || (grid.wraps == 0u32 && !is_inside(grid, x, y)) {
            return NOWHERE;
        }
        let cell = wrapped(y, grid.height) * grid.width + wrapped(x, grid.width);
        let word = W::plan(w, HERD_PLAN, map + (cell as u32));
        select(max(word, 1u32) - 1u32, NOWHERE, word == 0u32)
    }

    /// How far the readings fall toward the lower of two opposite neighbours.
    pub fn herd_fall(before: u32, here: u32, after: u32) -> i32 {
        #![inline(always)]
        let fall = min(here - min(here, min(before, after)), 65536u32) as i32;
        select(fall, -fall, before < after)
    }

    /// The direction in which the readings fall, or zero off the map and at its lowest cell.
    pub fn herd_downhill<W: World>(w: W, map: u32, place: Vec3i) -> Vec3i {
        #![inline]
        let x = place.x >> 16u32;
        let y = place.y >> 16u32;
        let here = herd_reading::<W>(w, map, x, y);
        let west = herd_reading::<W>(w, map, x - 1i32, y);
        let east = herd_reading::<W>(w, map, x + 1i32, y);
        let north = herd_reading::<W>(w, map, x, y - 1i32);
        let south = herd_reading::<W>(w, map, x, y + 1i32);
        let fall = vec3i(herd_fall(west, here, east), herd_fall(north, here, south), 0i32);
        select(direction_of(fall), zero_vector(), here == NOWHERE)
    }

    pub fn reading_under<W: World>(w: W, map: u32, place: Vec3i) -> u32 {
        #![inline(always)]
        herd_reading::<W>(w, map, place.x >> 16u32, place.y >> 16u32)
    }

    /// How far from its middle a herd reaches along its route, in that map's 256ths of a cell.
    pub fn herd_lead(spacing: u32, members: u32) -> u32 {
        #![inline(always)]
        max((herd_radius(spacing, members) + spacing / 2u32) >> 8u32, 1024u32)
    }

    /// The share of its speed that it goes on at: less, the farther it is ahead of the herd.
    pub fn herd_patience<W: World>(w: W, species: u32, reading: u32) -> i32 {
        #![inline]
        let ahead = max(herd_word::<W>(w, species, HERD_MIDDLE), reading) - reading;
        let lead = herd_word::<W>(w, species, HERD_LEAD);
        max(UNIT - share_of(max(ahead, lead) - lead, lead), UNIT / 16i32)
    }

    /// The nearest of its own within its personal distance, to either side of it on a map.
    #[derive(Clone, Copy)]
    pub struct Queue {
        /// The share of its speed that it has room for. It gives way to any that is farther along,
        /// so that two at a door do not hold each other out.
        pub room: i32,
        /// The share of its speed that it must keep up, so as not to block those behind it.
        pub press: i32,
    }

    pub fn queue_around<W: World>(w: W, me: Steerer, map: u32) -> Queue {
        #![inline]
        let block = W::setting(w, body_block(me.species) + STEERER_APART);
        if block == 0u32 {
            return Queue { room: UNIT, press: 0i32 };
        }
        let query = query_at::<W>(w, block);
        let own = reading_under::<W>(w, map, me.place);
        let bin_grid = bin_grid_of::<W>(w, me.species);
        let mut ahead = query.sight.radius * query.sight.radius;
        let mut behind = ahead;
        let mut sweep = sweep_around(bin_grid, me.place, query.radius);
        while !is_swept(sweep) {
            let mut span = neighbours_of_sweep::<W>(w, bin_grid, sweep);
            while span.start < span.end {
                let neighbour = W::neighbour(w, span.start);
                let square = squared_steps(steps_to(W::grid(w), query.sight, me.place, neighbour));
                if square < max(ahead, behind) && neighbour.count == 1i32 {
                    let other = reading_under::<W>(w, map, neighbour.place);
                    ahead = select(ahead, min(ahead, square), other < own);
                    behind = select(behind, min(behind, square), other > own);
                }
                span.start += 1u32;
            }
            sweep = swept_on(bin_grid, sweep);
        }
        let radius = query.sight.radius;
        Queue {
            room: UNIT - share_of(radius - whole_root(ahead), radius / 6u32),
            press: share_of(radius - whole_root(behind), radius / 12u32),
        }
    }
}
