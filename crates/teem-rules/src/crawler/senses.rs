//! What a crawler can tell of its surroundings. `ring.rs` says what a *way* is.

#[wgsl_rs::wgsl(skip_validation)]
pub mod crawler_senses {
    use crate::cell::cells::*;
    use crate::crawler::record::crawler_record::*;
    use crate::ring::rings::*;
    use crate::stack::stacks::*;
    use crate::world::access::*;
    use teem_fixed::angles::*;
    use teem_fixed::builtins::*;
    use teem_fixed::draws::*;
    use teem_fixed::numbers::*;

    pub const WAY_DOWN: u32 = 2u32;
    pub const WAY_UP: u32 = 6u32;
    pub const NO_WAY: u32 = 8u32;
    /// Sets of ways, a bit for each.
    pub const WAYS_UP: u32 = 224u32;
    pub const WAYS_DOWN: u32 = 14u32;
    pub const WAYS_LEVEL: u32 = 17u32;
    pub const DOWNWARD: u32 = 16384u32;
    pub const UPWARD: u32 = 49152u32;

    /// Purposes of draws. A drive numbers its own from its salt, which lies above these.
    pub const DRAW_TIE: u32 = 3u32;
    pub const DRAW_PACE: u32 = 4u32;
    pub const DRAW_GLANCE: u32 = 5u32;
    pub const DRAW_SIDE: u32 = 6u32;
    pub const DRAW_LOST: u32 = 7u32;
    pub const DRAW_SWAY: u32 = 8u32;
    pub const DRAW_LET_GO: u32 = 9u32;
    pub const DRAW_DUTY: u32 = 10u32;
    pub const DRAW_SOIL: u32 = 11u32;

    pub fn trait_of<W: World>(w: W, ant: Crawler, word: u32) -> u32 {
        #![inline(always)]
        W::setting(w, body_block(ant.species) + word)
    }

    /// This ant's draw of this tick.
    pub fn luck<W: World>(w: W, ant: Crawler, purpose: u32) -> u32 {
        #![inline(always)]
        draw(W::tick_key(w), purpose, ant.id)
    }

    /// A lifelong share, 0 for the boldest ant. Ids in a row spread evenly, so that even four
    /// ants divide their work.
    pub fn temperament(ant: Crawler) -> u32 {
        #![inline(always)]
        reverse_bits(ant.id) >> 16u32
    }

    pub fn neighbour<W: World>(w: W, ant: Crawler, way: u32) -> u32 {
        #![inline(always)]
        cell_in_ring(W::ring(w, column_of(ant), row_of(ant)), way)
    }

    /// A bit for each way that holds air.
    pub fn airy_ways<W: World>(w: W, ant: Crawler) -> u32 {
        #![inline(always)]
        without(255u32, filled_ways::<W>(w, column_of(ant), row_of(ant)))
    }

    /// The ways within reach: all but a diagonal between two cells of matter.
    pub fn reachable_ways(airy: u32) -> u32 {
        #![inline(always)]
        let straight = airy & 85u32;
        (85u32 | (straight << 1u32) | (straight >> 1u32) | (straight << 7u32)) & 255u32
    }

    /// The ways in which it touches `material`. The world's walls are no material.
    pub fn touching<W: World>(w: W, ant: Crawler, material: u32) -> u32 {
        #![inline(always)]
        let mut ways = ways_of(W::ring(w, column_of(ant), row_of(ant)), material);
        if ways == 0u32 {
            return ways;
        }
        let grid = W::grid(w);
        for way in 0u32..8u32 {
            let inside = is_inside(grid, column_of(ant) + way_x(way), row_of(ant) + way_y(way));
            if grid.wraps == 0u32 && !inside {
                ways = without(ways, 1u32 << way);
            }
        }
        ways & reachable_ways(airy_ways::<W>(w, ant))
    }

    pub fn has_way(ways: u32, way: u32) -> bool {
        #![inline(always)]
        ((ways >> way) & 1u32) != 0u32
    }

    /// Of `ways`, the one nearest to `heading`, or `NO_WAY`. A draw settles ties.
    pub fn nearest_way<W: World>(w: W, ant: Crawler, ways: u32, heading: u32) -> u32 {
        #![inline(always)]
        let aim = rotated(heading, coin(luck::<W>(w, ant, DRAW_TIE)));
        let mut best = NO_WAY;
        let mut least = 65536i32;
        for way in 0u32..8u32 {
            let turn = abs(turn_between(aim, way * EIGHTH_TURN));
            if has_way(ways, way) && turn < least {
                best = way;
                least = turn;
            }
        }
        best
    }

    pub fn has_gravity<W: World>(w: W) -> bool {
        #![inline(always)]
        let grid = W::grid(w);
        grid.gravity != 0u32
    }

    pub fn climbs<W: World>(w: W, ant: Crawler) -> bool {
        #![inline(always)]
        trait_of::<W>(w, ant, CRAWLER_CLIMBS) != 0u32
    }

    pub fn adds_scent<W: World>(w: W, ant: Crawler) -> bool {
        #![inline(always)]
        trait_of::<W>(w, ant, CRAWLER_MARKING) != 0u32
    }

    /// The top of the world gives no grip.
    pub fn has_grip<W: World>(w: W, ant: Crawler) -> bool {
        #![inline(always)]
        let grid = W::grid(w);
        let ceiling = select(0u32, 1u32 << WAY_UP, row_of(ant) > 0i32 || grid.wraps != 0u32);
        let holds = (1u32 << WAY_DOWN) | select(0u32, WAYS_LEVEL | ceiling, climbs::<W>(w, ant));
        !has_gravity::<W>(w) || (filled_ways::<W>(w, column_of(ant), row_of(ant)) & holds) != 0u32
    }

    /// The ways in which it would have a grip, as `has_grip` would find there.
    pub fn gripping_ways<W: World>(w: W, ant: Crawler) -> u32 {
        #![inline(always)]
        if !has_gravity::<W>(w) {
            return 255u32;
        }
        let x = column_of(ant);
        let y = row_of(ant);
        let floors = filled_ways::<W>(w, x, y + 1i32);
        if !climbs::<W>(w, ant) {
            return floors;
        }
        let grid = W::grid(w);
        let to_top_row = select(select(0u32, WAYS_UP, y == 1i32), WAYS_LEVEL, y == 0i32);
        let roofless = select(to_top_row, 0u32, grid.wraps != 0u32);
        floors
            | without(filled_ways::<W>(w, x, y - 1i32), roofless)
            | filled_ways::<W>(w, x - 1i32, y)
            | filled_ways::<W>(w, x + 1i32, y)
    }

    /// From above, everything lies under the sky.
    pub fn under_sky<W: World>(w: W, ant: Crawler) -> bool {
        #![inline(always)]
        !has_gravity::<W>(w) || row_of(ant) < W::skyline(w, column_of(ant))
    }

    /// Under the sky, but with higher ground close by on both sides.
    pub fn in_pit<W: World>(w: W, ant: Crawler) -> bool {
        #![inline]
        let x = column_of(ant);
        let left = min(skyline_at::<W>(w, x - 2i32), skyline_at::<W>(w, x - 4i32));
        let right = min(skyline_at::<W>(w, x + 2i32), skyline_at::<W>(w, x + 4i32));
        has_gravity::<W>(w) && max(left, right) < row_of(ant)
    }

    /// Ground below and open sky above.
    pub fn on_surface<W: World>(w: W, ant: Crawler) -> bool {
        #![inline]
        !has_gravity::<W>(w) || (under_sky::<W>(w, ant) && neighbour::<W>(w, ant, WAY_DOWN) != AIR)
    }

    /// Whether it has gone without sky for so long that the way out must be blocked.
    pub fn is_trapped<W: World>(w: W, ant: Crawler) -> bool {
        #![inline(always)]
        ant.covered > trait_of::<W>(w, ant, CRAWLER_PATIENCE)
    }

    pub fn is_restless<W: World>(w: W, ant: Crawler) -> bool {
        #![inline(always)]
        ant.idle * 2u32 > trait_of::<W>(w, ant, CRAWLER_PATIENCE)
    }

    pub fn is_weary<W: World>(w: W, ant: Crawler) -> bool {
        #![inline(always)]
        ant.idle > trait_of::<W>(w, ant, CRAWLER_PATIENCE)
    }

    /// For an ant that cannot climb and is getting nowhere outdoors, the ways up to the second
    /// cell of a bank: the cell that makes it too high to step onto.
    pub fn barring_banks<W: World>(w: W, ant: Crawler) -> u32 {
        #![inline]
        let stalled = ant.idle * 8u32 > trait_of::<W>(w, ant, CRAWLER_PATIENCE);
        if climbs::<W>(w, ant) || !stalled || !has_gravity::<W>(w) || !under_sky::<W>(w, ant) {
            return 0u32;
        }
        let filled = filled_ways::<W>(w, column_of(ant), row_of(ant));
        let level = filled & WAYS_LEVEL;
        filled & WAYS_UP & ((level << 1u32) | (level << 7u32))
    }

    pub fn carries_food<W: World>(w: W, ant: Crawler) -> bool {
        #![inline(always)]
        ant.load == trait_of::<W>(w, ant, CRAWLER_FOOD)
    }

    pub fn knows_home(ant: Crawler) -> bool {
        #![inline(always)]
        ant.home != NOWHERE
    }

    /// From the ant to the home that it knows, in cells.
    pub fn way_home<W: World>(w: W, ant: Crawler) -> Vec2i {
        #![inline]
        let grid = W::grid(w);
        vec2i(
            offset_between(grid, column_of(ant), (ant.home & 65535u32) as i32, grid.width),
            offset_between(grid, row_of(ant), (ant.home >> 16u32) as i32, grid.height),
        )
    }

    pub fn home_within<W: World>(w: W, ant: Crawler, cells: u32) -> bool {
        #![inline]
        if !knows_home(ant) {
            return false;
        }
        let home = way_home::<W>(w, ant);
        max(abs(home.x), abs(home.y)) <= (cells as i32)
    }

    /// −1 if it faces left and 1 if right; a draw if neither.
    pub fn facing<W: World>(w: W, ant: Crawler) -> i32 {
        #![inline]
        let across = cosine(ant.heading);
        if across == 0i32 {
            return coin(luck::<W>(w, ant, DRAW_SIDE));
        }
        select(1i32, -1i32, across < 0i32)
    }
}
