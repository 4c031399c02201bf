//! What a crowded digger can tell of the hollow that it is in.
//!
//! It takes the grains that lie nearest to the middle of the air around it, so any hollow rounds
//! out as it grows. Growing thins the crowd along its wall, and that ends it.

#[wgsl_rs::wgsl(skip_validation)]
pub mod crawler_chamber {
    use crate::crawler::ground::crawler_ground::*;
    use crate::crawler::record::crawler_record::*;
    use crate::crawler::senses::crawler_senses::*;
    use crate::crawler::steering::crawler_steering::*;
    use crate::field::fields::*;
    use crate::stack::stacks::*;
    use crate::world::access::*;
    use teem_fixed::angles::*;
    use teem_fixed::builtins::*;
    use teem_fixed::draws::*;
    use teem_fixed::numbers::*;
    use teem_fixed::roots::*;

    /// Cells beyond the widest chamber's wall that it still takes into account.
    pub const CAVITY_MARGIN: i32 = 3i32;
    /// How many times it moves its attention to the middle of the air that it has found.
    pub const CAVITY_LOOKS: i32 = 3i32;
    /// Feelers in each ring around a chamber.
    pub const RING_FEELERS: u32 = 32u32;
    /// The first ring's radius and the gap to the next, in 16ths of the widest chamber's radius.
    pub const FIRST_RING: i32 = 34i32;
    pub const RING_GAP: i32 = 12i32;
    /// A chamber's width over its height under gravity, in 16ths.
    pub const SQUAT: i32 = 24i32;
    /// In 16ths of a cell: how far a wall may run ahead of the rest, and how much the soil sways that.
    pub const WALL_LEEWAY: i32 = 6i32;
    /// The side of a lump of soil, in cells.
    pub const LUMP: i32 = 5i32;
    /// The cells of ground that it leaves between a chamber and another hollow.
    pub const BACKING: i32 = 5i32;

    /// The air around an ant. Lengths are in 16ths of a cell.
    #[derive(Clone, Copy)]
    pub struct Cavity {
        /// From the ant to its middle.
        pub x: i32,
        pub y: i32,
        /// Half its width, if it were rounded.
        pub radius: i32,
        /// All the dig scent in it, in 16ths of a unit.
        pub scent: u32,
    }

    pub fn digs_chambers<W: World>(w: W, ant: Crawler) -> bool {
        #![inline(always)]
        trait_of::<W>(w, ant, CRAWLER_DIG_SCENT) != UNSET
    }

    /// The scent of `crowd` (16.16) fresh marks, in 16ths of a unit.
    pub fn scent_of_crowd<W: World>(w: W, ant: Crawler, crowd: u32) -> u32 {
        #![inline(always)]
        scale(crowd, trait_of::<W>(w, ant, CRAWLER_TRAIL) >> 12u32)
    }

    /// Whether its own cell holds a 128th of a crowd's scent. With less, a look round is wasted.
    pub fn smells_diggers<W: World>(w: W, ant: Crawler, crowd: u32) -> bool {
        #![inline(always)]
        let field = trait_of::<W>(w, ant, CRAWLER_DIG_SCENT);
        field != UNSET
            && scent_here::<W>(w, ant, field) > scent_of_crowd::<W>(w, ant, crowd) * 32u32
    }

    /// The longer a hollow's wall, the more digging it takes to crowd it.
    pub fn is_crowded<W: World>(w: W, ant: Crawler, cavity: Cavity, crowd: u32) -> bool {
        #![inline(always)]
        cavity.scent >= scent_of_crowd::<W>(w, ant, crowd) * (cavity.radius as u32) / 16u32
    }

    /// What a cell of height counts for, in 16ths.
    pub fn height_counts<W: World>(w: W) -> i32 {
        #![inline(always)]
        select(16i32, SQUAT, has_gravity::<W>(w))
    }

    /// The nearest whole cell to a length in 16ths, the same way to either side.
    pub fn whole_cells(length: i32) -> i32 {
        #![inline(always)]
        (length + select(8i32, -8i32, length < 0i32)) / 16i32
    }

    /// The air within `reach` cells of the middle of `near`, from every other cell.
    pub fn cavity_near<W: World>(w: W, ant: Crawler, near: Cavity, reach: i32) -> Cavity {
        #![inline]
        let field = trait_of::<W>(w, ant, CRAWLER_DIG_SCENT);
        let upright = height_counts::<W>(w);
        let rows = reach * 16i32 / upright;
        let mut air = 0i32;
        let mut across = 0i32;
        let mut down = 0i32;
        let mut scent = 0u32;
        let mut row = -rows;
        while row <= rows {
            let square = reach * reach * 256i32 - row * row * upright * upright;
            let half = (whole_root(square as u32) as i32) / 16i32;
            let dy = whole_cells(near.y) + row;
            let mut column = -half + ((half + row) & 1i32);
            while column <= half {
                let dx = whole_cells(near.x) + column;
                if is_air::<W>(w, column_of(ant) + dx, row_of(ant) + dy) {
                    air += 1i32;
                    across += dx;
                    down += dy;
                    scent +=
                        scent_at::<W>(w, field, column_of(ant) + dx, row_of(ant) + dy) >> 11u32;
                }
                column += 2i32;
            }
            row += 1i32;
        }
        if air == 0i32 {
            return near;
        }
        // 163/16 is 32/π, and each cell counted stands for two.
        let radius = whole_root((air * upright * 163i32 / 16i32) as u32) as i32;
        Cavity { x: across * 16i32 / air, y: down * 16i32 / air, radius, scent }
    }

    /// The hollow that the ant is in or beside, for chambers up to `widest` cells from the middle.
    pub fn cavity_around<W: World>(w: W, ant: Crawler, widest: i32) -> Cavity {
        #![inline]
        let mut cavity = Cavity { x: 0i32, y: 0i32, radius: 0i32, scent: 0u32 };
        let mut looks = 0i32;
        while looks < CAVITY_LOOKS {
            cavity = cavity_near::<W>(w, ant, cavity, widest + CAVITY_MARGIN);
            looks += 1i32;
        }
        cavity
    }

    /// Whether there is only air from the ant to a hollow's middle, so that it is in that hollow.
    pub fn sees_middle<W: World>(w: W, ant: Crawler, cavity: Cavity) -> bool {
        #![inline]
        let steps = max(abs(cavity.x), abs(cavity.y)) / 16i32 + 1i32;
        let mut along = steps;
        while along > 0i32 {
            let dx = whole_cells(cavity.x * along / steps);
            let dy = whole_cells(cavity.y * along / steps);
            if !is_air::<W>(w, column_of(ant) + dx, row_of(ant) + dy) {
                return false;
            }
            along -= 1i32;
        }
        true
    }

    /// Whether (x, y) lies in air wider than a tunnel.
    pub fn is_spacious<W: World>(w: W, x: i32, y: i32) -> bool {
        #![inline]
        is_air::<W>(w, x, y)
            && is_air::<W>(w, x - 4i32, y)
            && is_air::<W>(w, x + 4i32, y)
            && is_air::<W>(w, x, y - 3i32)
            && is_air::<W>(w, x, y + 3i32)
    }

    /// Whether three rings of feelers around a hollow meet neither a chamber nor the sky.
    pub fn stands_apart<W: World>(w: W, ant: Crawler, cavity: Cavity, widest: i32) -> bool {
        #![inline]
        let x = column_of(ant) + whole_cells(cavity.x);
        let y = row_of(ant) + whole_cells(cavity.y);
        let mut feeler = 0u32;
        while feeler < RING_FEELERS * 3u32 {
            let ring = (feeler / RING_FEELERS) as i32;
            let cells = widest * (FIRST_RING + ring * RING_GAP) / 16i32;
            let angle = (feeler % RING_FEELERS) * (65536u32 / RING_FEELERS);
            let dy = sine(angle) * cells / UNIT * 16i32 / height_counts::<W>(w);
            if is_spacious::<W>(w, x + cosine(angle) * cells / UNIT, y + dy) {
                return false;
            }
            feeler += 1u32;
        }
        true
    }

    /// Whether (x, y) lies in a thin wall: the square of cells two away crosses air more than once.
    pub fn parts_hollows<W: World>(w: W, x: i32, y: i32) -> bool {
        #![inline]
        let mut ring = 0u32;
        for place in 0u32..16u32 {
            let way = place / 2u32;
            let next = ((place + 1u32) >> 1u32) & 7u32;
            let open = is_air::<W>(w, x + way_x(way) + way_x(next), y + way_y(way) + way_y(next));
            ring |= select(0u32, 1u32, open) << place;
        }
        count_one_bits(ring ^ ((ring >> 1u32) | ((ring & 1u32) << 15u32))) > 2u32
    }

    /// Whether taking the grain at (x, y) leaves a sound wall `outward` of it.
    pub fn is_backed<W: World>(w: W, x: i32, y: i32, outward: u32) -> bool {
        #![inline]
        let dx = cosine(outward) * BACKING / UNIT;
        let dy = sine(outward) * BACKING / UNIT;
        !is_air::<W>(w, x + dx, y + dy) && !parts_hollows::<W>(w, x, y)
    }

    /// Of `grains`, the one nearest to a hollow's middle, if it lags behind the rest of the wall.
    pub fn lagging_grain<W: World>(
        w: W,
        ant: Crawler,
        grains: u32,
        cavity: Cavity,
        widest: i32,
    ) -> u32 {
        #![inline]
        let grid = W::grid(w);
        let radius = min(cavity.radius + WALL_LEEWAY, widest * 16i32);
        let mut best = 0u32;
        let mut least = radius;
        for way in 0u32..8u32 {
            let x = column_of(ant) + way_x(way);
            let y = row_of(ant) + way_y(way);
            let dx = way_x(way) * 16i32 - cavity.x;
            let dy = way_y(way) * 16i32 - cavity.y;
            let rise = dy * height_counts::<W>(w) / 16i32;
            let soil = draw_at(grid.seed_key, DRAW_SOIL, x / LUMP, y / LUMP);
            let distance = (whole_root((dx * dx + rise * rise) as u32) as i32)
                + signed_within(soil, WALL_LEEWAY as u32)
                - (exposure::<W>(w, x, y) - 3i32) * WALL_LEEWAY / 2i32;
            if has_way(grains, way) && distance <= least && !undermines::<W>(w, x, y) {
                // Whatever is left standing well inside is cleared, thin or not.
                let inside = distance * 4i32 < radius * 3i32;
                if inside || is_backed::<W>(w, x, y, angle_of(dx, dy)) {
                    best = select(best, 0u32, distance < least) | (1u32 << way);
                    least = distance;
                }
            }
        }
        nearest_way::<W>(w, ant, best, ant.heading)
    }
}
