//! Powder under gravity.
//!
//! Each cell works out its own next state. A grain moves only into air, and no two can choose the
//! same cell: a slide needs air above its goal, which rules out a grain falling in, and all slides
//! of one row go the same way in one tick. So grains are conserved without blocks or claims.

#[wgsl_rs::wgsl(skip_validation)]
pub mod powder {
    use crate::cell::cells::*;
    use crate::matter::parcel::parcels::*;
    use crate::world::access::*;
    use teem_fixed::builtins::*;
    use teem_fixed::draws::*;

    pub const MAX_SPAN: i32 = 48i32;
    /// How far above and below itself a cell's next state looks.
    pub const SAND_REACH_Y: i32 = 4i32;
    pub const DRAW_SLIDE: u32 = 1u32;
    pub const DRAW_FRICTION: u32 = 2u32;

    /// A cell as powder meets it, to which a liquid or a gas is air.
    pub fn ground_at<W: World>(w: W, x: i32, y: i32) -> u32 {
        #![inline(always)]
        let grid = W::grid(w);
        let cell = cell_at::<W>(w, x, y);
        if grid.living == 0u32 {
            return cell;
        }
        select(cell, AIR, is_fluid(parcel_of::<W>(w, cell)))
    }

    /// What the cell at (x, y) holds after this tick.
    pub fn next_cell<W: World>(w: W, x: i32, y: i32) -> u32 {
        #![inline]
        let cell = W::cell(w, x, y);
        if cell == AIR {
            return arriving_grain::<W>(w, x, y);
        }
        if is_packed(cell) && !is_held::<W>(w, x, y) {
            return loosened(cell);
        }
        if !is_loose(cell) {
            return cell;
        }
        let under = ground_at::<W>(w, x, y + 1i32);
        if under == AIR || slide::<W>(w, x, y, slide_side::<W>(w, y), false) != 0i32 {
            return AIR;
        }
        // Loose neighbours may yet leave, so only settled ones can keep a grain in place. That
        // keeps every heap within its angle of repose, while a dug wall may stand upright.
        let at_rest = is_settled(under)
            && slide::<W>(w, x, y, -1i32, true) == 0i32
            && slide::<W>(w, x, y, 1i32, true) == 0i32;
        select(cell, settled(cell), at_rest)
    }

    /// The grain that falls or slides into an empty cell, or air.
    pub fn arriving_grain<W: World>(w: W, x: i32, y: i32) -> u32 {
        #![inline]
        let above = ground_at::<W>(w, x, y - 1i32);
        if above != AIR {
            return select(AIR, above, is_loose(above));
        }
        let side = slide_side::<W>(w, y - 1i32);
        let cells = select(1i32, 2i32, ground_at::<W>(w, x - side, y - 1i32) == AIR);
        let start = x - side * cells;
        let grain = ground_at::<W>(w, start, y - 1i32);
        let arrives = is_loose(grain)
            && ground_at::<W>(w, start, y) != AIR
            && slide::<W>(w, start, y - 1i32, side, false) == cells;
        select(AIR, grain, arrives)
    }

    /// The way, −1 or 1, in which the grains of row `y` slide in this tick.
    pub fn slide_side<W: World>(w: W, y: i32) -> i32 {
        #![inline]
        let grid = W::grid(w);
        coin(draw(W::tick_key(w), DRAW_SLIDE, wrapped(y, grid.height) as u32))
    }

    pub fn is_gap<W: World>(w: W, x: i32, y: i32, past_loose: bool) -> bool {
        #![inline(always)]
        let cell = ground_at::<W>(w, x, y);
        cell == AIR || (past_loose && is_loose(cell))
    }

    /// How many cells to `side` the grain at (x, y) goes to get one row down: 1, 2, or 0 to stay.
    ///
    /// Each place rounds the material's slope up or down by a fixed draw, so a heap's side is an
    /// uneven staircase whose mean is the angle of repose.
    pub fn slide<W: World>(w: W, x: i32, y: i32, side: i32, past_loose: bool) -> i32 {
        #![inline]
        if !is_gap::<W>(w, x + side, y, past_loose) {
            return 0i32;
        }
        let grid = W::grid(w);
        let material = W::material(w, material_of(ground_at::<W>(w, x, y)));
        let place = site_of(grid, x, y);
        let friction = draw(grid.seed_key, DRAW_FRICTION, place) >> 16u32;
        if !is_gap::<W>(w, x + side, y + 1i32, past_loose) {
            let rolls = ((material.run + friction) >> 16u32) > 1u32
                && is_gap::<W>(w, x + side * 2i32, y, past_loose)
                && is_gap::<W>(w, x + side * 2i32, y + 1i32, past_loose);
            return select(0i32, 2i32, rolls);
        }
        let mut depth = ((material.fall + friction) >> 16u32) as i32;
        while depth > 1i32 {
            if !is_gap::<W>(w, x + side, y + depth, past_loose) {
                return 0i32;
            }
            depth -= 1i32;
        }
        1i32
    }

    /// Whether packed powder stays: on settled matter, in a roof no wider than its span, or in a
    /// ledge that juts out by at most half of that.
    pub fn is_held<W: World>(w: W, x: i32, y: i32) -> bool {
        #![inline]
        if is_settled(ground_at::<W>(w, x, y + 1i32)) {
            return true;
        }
        let material = W::material(w, material_of(W::cell(w, x, y)));
        let left = distance_to_pillar::<W>(w, x, y, -1i32, material.span);
        let right = distance_to_pillar::<W>(w, x, y, 1i32, material.span);
        left + right - 1i32 <= material.span || min(left, right) * 2i32 <= material.span
    }

    /// Cells along packed powder to the first that stands on something; over `span` if none does.
    pub fn distance_to_pillar<W: World>(w: W, x: i32, y: i32, side: i32, span: i32) -> i32 {
        #![inline]
        let mut cells = 1i32;
        while cells <= span && is_packed(ground_at::<W>(w, x + side * cells, y)) {
            if is_settled(ground_at::<W>(w, x + side * cells, y + 1i32)) {
                return cells;
            }
            cells += 1i32;
        }
        span + 1i32
    }
}
