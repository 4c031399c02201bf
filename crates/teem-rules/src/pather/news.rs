//! The part of the pathers' plan that the host rewrites at each look.
//!
//! It starts with an address and a count for each species' sightings, and then for the routes. A
//! sighting is a tile and an id. A route is an id, an address and a count of tiles, in order of id.

#[wgsl_rs::wgsl(skip_validation)]
pub mod pather_news {
    use crate::pather::map_table::pather_map_table::*;
    use crate::world::access::*;

    /// The list after the last species'.
    pub const NEWS_ROUTES: u32 = 16u32;

    #[derive(Clone, Copy)]
    pub struct NewsList {
        pub start: u32,
        pub count: u32,
    }

    /// A species' sightings, or the routes.
    pub fn news_list<W: World>(w: W, list: u32) -> NewsList {
        #![inline(always)]
        let entry = planned::<W>(w, PLAN_NEWS) + 2u32 * list;
        NewsList { start: planned::<W>(w, entry), count: planned::<W>(w, entry + 1u32) }
    }

    pub fn sighted_tile<W: World>(w: W, sightings: NewsList, n: u32) -> u32 {
        #![inline(always)]
        planned::<W>(w, sightings.start + 2u32 * n)
    }

    pub fn sighted_id<W: World>(w: W, sightings: NewsList, n: u32) -> u32 {
        #![inline(always)]
        planned::<W>(w, sightings.start + 2u32 * n + 1u32)
    }

    /// The tiles of a pather's route, of which there are none if it has no route.
    pub fn planned_route<W: World>(w: W, id: u32) -> NewsList {
        #![inline]
        let routes = news_list::<W>(w, NEWS_ROUTES);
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
