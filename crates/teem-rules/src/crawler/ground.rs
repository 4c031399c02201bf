//! What a crawler can feel of the ground that it might dig.

#[wgsl_rs::wgsl(skip_validation)]
pub mod crawler_ground {
    use crate::cell::cells::*;
    use crate::crawler::record::crawler_record::*;
    use crate::crawler::senses::crawler_senses::*;
    use crate::field::fields::*;
    use crate::ring::rings::*;
    use crate::sand::powder::*;
    use crate::sand_lanes::lanes::*;
    use crate::world::access::*;
    use teem_fixed::angles::*;
    use teem_fixed::builtins::*;
    use teem_fixed::draws::*;
    use teem_fixed::numbers::*;

    /// 22°: the angle between two of its seven feelers.
    pub const FEELER_GAP: i32 = 4000i32;
    /// Within this many cells of the surface, a tunnel is the nest's neck.
    pub const NECK_DEPTH: i32 = 6i32;

    /// The air among the 89 cells within five of an ant.
    #[derive(Clone, Copy)]
    pub struct Room {
        pub air: u32,
        /// From the middle of that air to the ant, in 16ths of a cell. At the end of a tunnel it is
        /// long, and points on into the ground.
        pub x: i32,
        pub y: i32,
    }

    /// 1 in each byte that is air, of four cells and of the bytes in `wanted`.
    pub fn airy_lanes(cells: u32, wanted: u32) -> u32 {
        #![inline(always)]
        without(wanted, filled_lanes(cells) >> 7u32)
    }

    /// The sum of four bytes, each times the byte of `weights` at the other end. It is under 256.
    pub fn weighted_lanes(lanes: u32, weights: u32) -> i32 {
        #![inline(always)]
        (wrapping_product(lanes, weights) >> 24u32) as i32
    }

    /// A row is read in three parts, of four, three and four cells, and each byte counts a column.
    pub fn room_around<W: World>(w: W, ant: Crawler) -> Room {
        #![inline]
        let x = column_of(ant);
        let is_clear = is_clear_of_edges(W::grid(w), x, row_of(ant), 5i32);
        let mut lefts = 0u32;
        let mut middles = 0u32;
        let mut rights = 0u32;
        let mut air = 0i32;
        let mut upward = 0i32;
        for row in 0i32..11i32 {
            let dy = row - 5i32;
            let y = row_of(ant) + dy;
            // The cells that a disc's rows lack at each end, from the middle out: 0, 0, 1, 1, 2, 4.
            // Those are dropped in two steps, since a shift by 32 is none.
            let cut = ((0x421100u32 >> ((abs(dy) as u32) * 4u32)) & 15u32) * 4u32;
            let left =
                airy_lanes(cells_along::<W>(w, x - 5i32, y, is_clear), (LANE_ONES << cut) << cut);
            let middle = airy_lanes(cells_along::<W>(w, x - 1i32, y, is_clear), LANE_ONES >> 8u32);
            let right =
                airy_lanes(cells_along::<W>(w, x + 2i32, y, is_clear), (LANE_ONES >> cut) >> cut);
            let open = weighted_lanes(left + middle + right, LANE_ONES);
            air += open;
            upward -= open * dy;
            lefts += left;
            middles += middle;
            rights += right;
        }
        let leftward = weighted_lanes(lefts, 0x05040302u32) + ((middles & 255u32) as i32)
            - ((middles >> 16u32) as i32)
            - weighted_lanes(rights, 0x02030405u32);
        // The ant's own cell is air, so this never divides by zero.
        Room { air: air as u32, x: leftward * 16i32 / air, y: upward * 16i32 / air }
    }

    pub fn powdery_ways<W: World>(w: W, ant: Crawler) -> u32 {
        #![inline]
        let ring = W::ring(w, column_of(ant), row_of(ant));
        // Powder has just one of the two bits of state.
        let first_four = ring.first_four ^ (ring.first_four << 1u32);
        let last_four = ring.last_four ^ (ring.last_four << 1u32);
        ways_with(Ring { first_four, last_four }, LOOSE)
    }

    /// How many of a cell's eight neighbours are air: three in a flat wall, five at a corner.
    pub fn exposure<W: World>(w: W, x: i32, y: i32) -> i32 {
        #![inline]
        8i32 - (count_one_bits(filled_ways::<W>(w, x, y)) as i32)
    }

    /// The material at the top of a column, or air if it has none.
    pub fn topsoil<W: World>(w: W, x: i32) -> u32 {
        #![inline]
        let grid = W::grid(w);
        let y = skyline_at::<W>(w, x);
        select(AIR, material_of(cell_at::<W>(w, x, y)), y < grid.height)
    }

    /// Under the sky, or under no more than a heap of food.
    pub fn is_outdoors<W: World>(w: W, ant: Crawler) -> bool {
        #![inline]
        under_sky::<W>(w, ant)
            || topsoil::<W>(w, column_of(ant)) == trait_of::<W>(w, ant, CRAWLER_FOOD)
    }

    /// The first row below the neck, judged from the ground to both sides, since a shaft is open
    /// to the sky.
    pub fn neck_bottom<W: World>(w: W, ant: Crawler) -> i32 {
        #![inline]
        let x = column_of(ant);
        let left = min(skyline_at::<W>(w, x - 4i32), skyline_at::<W>(w, x - 8i32));
        let right = min(skyline_at::<W>(w, x + 4i32), skyline_at::<W>(w, x + 8i32));
        max(left, right) + NECK_DEPTH
    }

    pub fn is_shallow<W: World>(w: W, ant: Crawler) -> bool {
        #![inline]
        has_gravity::<W>(w) && row_of(ant) < neck_bottom::<W>(w, ant)
    }

    /// Whether taking the grain at (x, y) would leave a gap too wide for an ant to step across.
    pub fn leaves_wide_gap<W: World>(w: W, x: i32, y: i32) -> bool {
        #![inline]
        let left = is_air::<W>(w, x - 1i32, y);
        let right = is_air::<W>(w, x + 1i32, y);
        (left && (right || is_air::<W>(w, x - 2i32, y))) || (right && is_air::<W>(w, x + 2i32, y))
    }

    /// The level of scent above which a passage is in use.
    pub fn fresh_trail<W: World>(w: W, ant: Crawler) -> u32 {
        #![inline(always)]
        trait_of::<W>(w, ant, CRAWLER_TRAIL) / 256u32
    }

    /// Whether another shaft within `reach` cells is past its neck, and in use.
    /// Sand dumped between two entrances would bury the home, so a colony keeps to one.
    pub fn has_deeper_shaft<W: World>(w: W, ant: Crawler, reach: i32) -> bool {
        #![inline]
        let scent = trait_of::<W>(w, ant, CRAWLER_HOME_SCENT);
        let fresh = fresh_trail::<W>(w, ant);
        let y = neck_bottom::<W>(w, ant);
        let mut dx = -reach;
        while dx <= reach {
            let x = column_of(ant) + dx;
            let in_use =
                abs(dx) > 8i32 && is_air::<W>(w, x, y) && scent_at::<W>(w, scent, x, y) > fresh;
            if in_use && !is_air::<W>(w, x - 3i32, y) && !is_air::<W>(w, x + 3i32, y) {
                return true;
            }
            dx += 1i32;
        }
        false
    }

    /// Whether a fan of feelers about `heading`, `wall` cells long, meets neither air nor home.
    /// This keeps tunnels from merging into a pit and from breaking out through the surface.
    pub fn is_thick<W: World>(w: W, ant: Crawler, heading: u32, wall: i32) -> bool {
        #![inline]
        let home = trait_of::<W>(w, ant, CRAWLER_HOME);
        for feeler in 0i32..7i32 {
            let angle = rotated(heading, (feeler - 3i32) * FEELER_GAP);
            let dx = cosine(angle);
            let dy = sine(angle);
            let mut cells = wall;
            while cells > 2i32 {
                let x = column_of(ant) + dx * cells / UNIT;
                let felt = material_of(cell_at::<W>(w, x, row_of(ant) + dy * cells / UNIT));
                if felt == AIR || felt == home {
                    return false;
                }
                cells -= 2i32;
            }
        }
        true
    }

    /// Whether taking the grain at (x, y) could bring down the roof above it or a ledge beside it.
    pub fn undermines<W: World>(w: W, x: i32, y: i32) -> bool {
        #![inline]
        if !has_gravity::<W>(w) {
            return false;
        }
        for i in 0i32..2i32 {
            let side = i * 2i32 - 1i32;
            if overhang::<W>(w, x, y, side) != 0i32 && !juts_safely::<W>(w, x + side, y, side, 0i32)
            {
                return true;
            }
        }
        let roof = y - 1i32;
        is_packed(cell_at::<W>(w, x, roof))
            && !juts_safely::<W>(w, x, roof, -1i32, overhang::<W>(w, x, roof, 1i32))
            && !juts_safely::<W>(w, x, roof, 1i32, overhang::<W>(w, x, roof, -1i32))
    }

    /// How many cells of packed powder hang over a gap, from beside (x, y) on to `side`.
    pub fn overhang<W: World>(w: W, x: i32, y: i32, side: i32) -> i32 {
        #![inline]
        let mut cells = 0i32;
        while cells < MAX_SPAN
            && is_packed(cell_at::<W>(w, x + side * (cells + 1i32), y))
            && !is_settled(cell_at::<W>(w, x + side * (cells + 1i32), y + 1i32))
        {
            cells += 1i32;
        }
        cells
    }

    /// Whether the powder at (x, y), and `extra` cells more, would hold from a pillar to `side`.
    pub fn juts_safely<W: World>(w: W, x: i32, y: i32, side: i32, extra: i32) -> bool {
        #![inline]
        let material = W::material(w, material_of(cell_at::<W>(w, x, y)));
        (distance_to_pillar::<W>(w, x, y, side, material.span) + extra) * 2i32 <= material.span
    }
}
