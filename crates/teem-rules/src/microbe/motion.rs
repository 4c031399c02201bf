//! Where a microbe's antennae and steps land, and what it leaves behind.

#[wgsl_rs::wgsl(skip_validation)]
pub mod microbe_motion {
    use crate::cell::cells::*;
    use crate::intent::intents::*;
    use crate::microbe::record::microbe_record::*;
    use crate::world::access::*;
    use teem_fixed::angles::*;
    use teem_fixed::builtins::*;
    use teem_fixed::draws::*;
    use teem_fixed::numbers::*;

    /// Purposes of draws, apart from those of crawlers. A drive's own is its salt.
    pub const DRAW_BOUNCE: u32 = 9u32;
    pub const DRAW_REBIRTH: u32 = 65536u32;
    /// Places that a microbe tries in one tick when it must reappear.
    pub const REBIRTH_TRIES: u32 = 64u32;

    /// A 16.16 point, and its cell's site, which is `NOWHERE` beyond a wall.
    #[derive(Clone, Copy)]
    pub struct Spot {
        pub x: u32,
        pub y: u32,
        pub site: u32,
    }

    /// `at` moved by at most `size` cells. Past a wall the cell is `size` or more.
    pub fn swum_along(grid: Grid, at: u32, by: i32, size: i32) -> u32 {
        #![inline(always)]
        let part = ((at & 65535u32) as i32) + by;
        let cell = ((at >> 16u32) as i32) + (part >> 16u32);
        let period = select(0i32, size, grid.wraps != 0u32);
        let inside = cell + select(0i32, period, cell < 0i32) - select(0i32, period, cell >= size);
        ((inside as u32) << 16u32) | ((part as u32) & 65535u32)
    }

    pub fn site_under(grid: Grid, x: u32, y: u32) -> u32 {
        #![inline(always)]
        let column = x >> 16u32;
        let row = y >> 16u32;
        let inside = column < (grid.width as u32) && row < (grid.height as u32);
        select(NOWHERE, row * grid.stride + column, inside)
    }

    /// The point `distance` (16.16, at most 64 cells and the world's shorter side) along `heading`.
    pub fn spot_along(grid: Grid, microbe: Microbe, heading: u32, distance: u32) -> Spot {
        #![inline(always)]
        let length = (distance >> 7u32) as i32;
        let x = swum_along(grid, microbe.x, cosine(heading) * length / 128i32, grid.width);
        let y = swum_along(grid, microbe.y, sine(heading) * length / 128i32, grid.height);
        Spot { x, y, site: site_under(grid, x, y) }
    }

    /// The end of one step, with more precision than an antenna needs.
    pub fn step_end(grid: Grid, microbe: Microbe, length: u32) -> Spot {
        #![inline(always)]
        let dx = length_along(length as i32, cosine(microbe.heading));
        let dy = length_along(length as i32, sine(microbe.heading));
        let x = swum_along(grid, microbe.x, dx, grid.width);
        let y = swum_along(grid, microbe.y, dy, grid.height);
        Spot { x, y, site: site_under(grid, x, y) }
    }

    pub fn is_open_site<W: World>(w: W, site: u32) -> bool {
        #![inline(always)]
        site != NOWHERE && W::cell_in(w, site) == AIR
    }

    /// Whether `end` lies past two cells of matter that touch at a corner.
    pub fn is_squeezed<W: World>(w: W, microbe: Microbe, end: Spot) -> bool {
        #![inline(always)]
        let grid = W::grid(w);
        let diagonal = (microbe.x ^ end.x) >= ONE && (microbe.y ^ end.y) >= ONE;
        diagonal
            && !is_open_site::<W>(w, site_under(grid, end.x, microbe.y))
            && !is_open_site::<W>(w, site_under(grid, microbe.x, end.y))
    }

    pub fn can_swim_to<W: World>(w: W, microbe: Microbe, end: Spot) -> bool {
        #![inline(always)]
        is_open_site::<W>(w, end.site) && !is_squeezed::<W>(w, microbe, end)
    }

    /// A swimming microbe after one step to `end`, or halted and turned at random if it is not free.
    pub fn stepped(before: Microbe, end: Spot, free: bool, key: u32) -> Microbe {
        #![inline(always)]
        let mut microbe = before;
        let moves = before.act == ACT_MOVE && free;
        let bumps = before.act == ACT_MOVE && !free;
        microbe.x = select(before.x, end.x, moves);
        microbe.y = select(before.y, end.y, moves);
        microbe.heading = select(before.heading, draw(key, DRAW_BOUNCE, before.id) >> 16u32, bumps);
        microbe.act = select(before.act, ACT_WAIT, bumps);
        microbe
    }

    pub fn next_step<W: World>(w: W, microbe: Microbe, strain: Strain) -> Microbe {
        #![inline(always)]
        let end = step_end(W::grid(w), microbe, strain.step_length);
        stepped(microbe, end, can_swim_to::<W>(w, microbe, end), W::tick_key(w))
    }

    /// The cell one step of a whole cell ahead.
    pub fn spot_ahead<W: World>(w: W, microbe: Microbe) -> Spot {
        #![inline(always)]
        step_end(W::grid(w), microbe, ONE)
    }

    /// Whether the cell ahead is `material`, and within reach.
    pub fn faces<W: World>(w: W, microbe: Microbe, material: u32) -> bool {
        #![inline(always)]
        let ahead = spot_ahead::<W>(w, microbe);
        ahead.site != NOWHERE
            && material_of(W::cell_in(w, ahead.site)) == material
            && !is_squeezed::<W>(w, microbe, ahead)
    }

    /// Out of life, or with matter in its cell.
    pub fn must_reappear<W: World>(w: W, microbe: Microbe, strain: Strain) -> bool {
        #![inline(always)]
        (microbe.life == 0u32 && strain.life != 0u32)
            || W::cell_in(w, site_under(W::grid(w), microbe.x, microbe.y)) != AIR
    }

    /// The microbe at a random open place, load and all. In a world so full that it finds none, it
    /// waits and tries again in the next tick.
    pub fn reappeared<W: World>(w: W, before: Microbe, strain: Strain) -> Microbe {
        #![inline]
        let grid = W::grid(w);
        let mut microbe = before;
        microbe.act = ACT_WAIT;
        let mut attempt = 0u32;
        while attempt < REBIRTH_TRIES {
            let first = draw(W::tick_key(w), DRAW_REBIRTH + attempt, microbe.id);
            let second = scramble(first);

            let x = scale(first, grid.width as u32);
            let y = scale(second, grid.height as u32);
            if W::cell_in(w, site_under(grid, x, y)) == AIR {
                return newborn(microbe, strain, x, y, scramble(second) >> 16u32);
            }
            attempt += 1u32;
        }
        microbe
    }

    pub fn field_laid(microbe: Microbe, strain: Strain) -> u32 {
        #![inline(always)]
        select(strain.lays_carrying, strain.lays, microbe.load == AIR)
    }

    /// What it adds to its field in the cell where a step ends.
    pub fn amount_laid(microbe: Microbe, strain: Strain) -> u32 {
        #![inline(always)]
        let share = (32768u32 - microbe.faded) * 2u32;
        select(
            0u32,
            scale(strain.deposit, share),
            microbe.act == ACT_MOVE && microbe.faded != SPENT,
        )
    }

    /// In its first tick, the cell that it sets out from has no trail yet.
    pub fn marks_its_start(microbe: Microbe) -> bool {
        #![inline(always)]
        microbe.age == 1u32
    }
}
