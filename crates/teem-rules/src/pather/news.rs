//! The part of the pathers' plan that the host rewrites at each look.
//!
//! It starts with a heading for each species' sightings, and then an address and a count for the routes. A
//! sighting is a tile and an id. They are sorted into square bins, each of which has the address of its
//! first. A route is an id, an address and a count of tiles, in order of id.

#[wgsl_rs::wgsl(skip_validation)]
pub mod pather_news {
    use crate::pather::map_table::pather_map_table::*;
    use crate::pather::record::pather_record::*;
    use crate::world::access::*;
    use teem_fixed::builtins::*;

    /// The words of a heading, as `Sightings` has them, and where the routes' follow the last.
    pub const NEWS_HEADING: u32 = 5u32;
    pub const NEWS_ROUTES: u32 = 80u32;

    #[derive(Clone, Copy)]
    pub struct NewsList {
        pub start: u32,
        pub count: u32,
    }

    /// Those of one species.
    #[derive(Clone, Copy)]
    pub struct Sightings {
        /// The address of the first bin's word. A bin is 2 to the power of `shift` wide.
        pub bins: u32,
        pub shift: u32,
        pub columns: i32,
        pub rows: i32,
        /// The most of a step's cost that one of them pays in a tick.
        pub pace: u32,
    }

    pub fn sightings_of<W: World>(w: W, species: u32) -> Sightings {
        #![inline(always)]
        let heading = planned::<W>(w, PLAN_NEWS) + NEWS_HEADING * species;
        Sightings {
            bins: planned::<W>(w, heading),
            shift: planned::<W>(w, heading + 1u32),
            columns: planned::<W>(w, heading + 2u32) as i32,
            rows: planned::<W>(w, heading + 3u32) as i32,
            pace: planned::<W>(w, heading + 4u32),
        }
    }

    pub fn sighting_bin(sightings: Sightings, column: i32, row: i32) -> u32 {
        #![inline(always)]
        sightings.bins + ((row * sightings.columns + column) as u32)
    }

    /// A walk over sightings, by rings of bins from a tile outward.
    #[derive(Clone, Copy)]
    pub struct Lookout {
        pub tile: u32,
        /// No trip by a shortcut to or from that tile costs less.
        pub by_shortcut: u32,
        pub ring: i32,
        /// The next bin of the ring.
        pub nth: i32,
        /// The addresses of the present sighting, or `NOWHERE` after the last, and of the end of its bin.
        pub at: u32,
        pub end: u32,
    }

    /// Before its first sighting.
    pub fn lookout_from(tile: u32, by_shortcut: u32) -> Lookout {
        #![inline(always)]
        Lookout { tile, by_shortcut, ring: 0i32, nth: 0i32, at: 0u32, end: 0u32 }
    }

    /// At the next sighting, unless none that is left could have a trip that costs less than `enough`.
    pub fn looked_on<W: World>(
        w: W,
        sightings: Sightings,
        before: Lookout,
        enough: u32,
    ) -> Lookout {
        #![inline]
        let mut lookout = before;
        lookout.at += 2u32;
        let column = tile_x(lookout.tile) >> sightings.shift;
        let row = tile_y(lookout.tile) >> sightings.shift;
        let last_ring = max(
            max(column, sightings.columns - 1i32 - column),
            max(row, sightings.rows - 1i32 - row),
        );
        while lookout.at >= lookout.end {
            let ring = lookout.ring;
            let nearest = ((max(ring, 1i32) - 1i32) as u32) << sightings.shift;
            if ring > last_ring
                || sightings.columns == 0i32
                || min(nearest * FALL_COST, lookout.by_shortcut) >= enough
            {
                lookout.at = NOWHERE;
                return lookout;
            }
            // Along its four sides in turn.
            let along = (lookout.nth >> 2u32) - ring;
            let side = lookout.nth & 3i32;
            let sign = select(1i32, -1i32, side >= 2i32);
            let x = column + sign * select(along, ring, (side & 1i32) != 0i32);
            let y = row + sign * select(-ring, along, (side & 1i32) != 0i32);
            if (x as u32) < (sightings.columns as u32) && (y as u32) < (sightings.rows as u32) {
                lookout.at = planned::<W>(w, sighting_bin(sightings, x, y));
                lookout.end = planned::<W>(w, sighting_bin(sightings, x, y) + 1u32);
            }
            lookout.nth += 1i32;
            if lookout.nth >= 8i32 * ring {
                lookout.ring += 1i32;
                lookout.nth = 0i32;
            }
        }
        lookout
    }

    /// The tiles of a pather's route, of which there are none if it has no route.
    pub fn planned_route<W: World>(w: W, id: u32) -> NewsList {
        #![inline]
        let heading = planned::<W>(w, PLAN_NEWS) + NEWS_ROUTES;
        let routes =
            NewsList { start: planned::<W>(w, heading), count: planned::<W>(w, heading + 1u32) };
        let mut low = 0u32;
        let mut high = routes.count;
        while low < high {
            let middle = (low + high) / 2u32;
            let entry = routes.start + 3u32 * middle;
            let found = planned::<W>(w, entry);
            if found == id {
                return NewsList {
                    start: planned::<W>(w, entry + 1u32),
                    count: planned::<W>(w, entry + 2u32),
                };
            }
            if found < id {
                low = middle + 1u32;
            } else {
                high = middle;
            }
        }
        NewsList { start: 0u32, count: 0u32 }
    }
}
