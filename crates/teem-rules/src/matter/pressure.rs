//! Pressure: a pool gives up a cell where it stands high, and gains one where it stands low.
//!
//! A liquid does not compress, so which of its cells moves cannot show. A cell therefore goes straight
//! from one end to the other, and the two ends find each other along the pool's outline, which leads
//! through any bend and never through a wall. That needs no state, and only ever lowers the pool.
//!
//! A *port* is a side of a cell at which the pool is open to something lighter. In each tick every
//! port draws a way round the outline, and counts off as many ports as all others do. Two that come
//! upon each other are a pair. No port is in two, so each cell can work out its own next state.
//!
//! Down a slope or over a brink, a single layer of running drops is too slow, and the water would
//! stand like sand. So a cell at an open side may also *spurt* several cells sideways.

#[wgsl_rs::wgsl(skip_validation)]
pub mod pressures {
    use crate::cell::cells::*;
    use crate::matter::flow::flowing::*;
    use crate::matter::parcel::parcels::*;
    use crate::world::access::*;
    use teem_fixed::builtins::*;
    use teem_fixed::draws::*;

    pub const DRAW_PRESSURE: u32 = 12003u32;
    /// How far pressure carries along an outline, in sides of cells.
    pub const PRESSURE_REACH: u32 = 2048u32;
    /// The wavelength of the ripples in which a top row that is not full gathers, in cells.
    pub const RIPPLE: u32 = 64u32;

    /// The farthest that a cell spurts.
    pub const LONGEST_JET: i32 = 13i32;

    /// The sides of a cell, clockwise.
    pub const FACE_RIGHT: u32 = 0u32;
    pub const FACE_LEFT: u32 = 2u32;
    pub const FACE_UP: u32 = 3u32;

    /// A side of a pool's cell, and the way to it from where a walk began.
    #[derive(Clone, Copy)]
    pub struct Shore {
        pub x: i32,
        pub y: i32,
        pub face: u32,
        pub descent: i32,
        pub steps: u32,
    }

    /// What all ports agree on in one tick.
    #[derive(Clone, Copy)]
    pub struct Tide {
        pub key: u32,
        /// How many ports each counts off.
        pub stride: u32,
        /// The face, beside the top one, at which a pool can gain, and from which cells spurt.
        pub side: u32,
        /// How far they go.
        pub jet: i32,
        /// Flat stretches are left out, so that the last few cells soon find the last few gaps.
        pub is_fine: bool,
        /// A pool can give from under a lid. That parts it in a narrow pipe, so it is rare.
        pub vents: bool,
        /// A pool can displace another. Each cell then draws whether it may give or be displaced.
        pub is_layered: bool,
    }

    /// Three ticks in eight are fine, and about one in six is layered.
    pub fn tide_of<W: World>(w: W) -> Tide {
        #![inline]
        let key = draw(W::tick_key(w), DRAW_PRESSURE, 0u32);
        let is_fine = (key & 7u32) < 3u32;
        Tide {
            key,
            stride: 1u32 + below(key, select(128u32, 8u32 << ((key >> 3u32) & 3u32), is_fine)),
            side: select(FACE_RIGHT, FACE_LEFT, (key & 32u32) != 0u32),
            jet: 2i32 + (((key >> 9u32) % ((LONGEST_JET - 1i32) as u32)) as i32),
            is_fine,
            vents: is_fine && (key & 7680u32) == 0u32,
            is_layered: (key & select(448u32, 192u32, is_fine)) == 0u32,
        }
    }

    pub fn face_x(face: u32) -> i32 {
        #![inline(always)]
        select(1i32 - (face as i32), 0i32, face == FACE_UP)
    }

    pub fn face_y(face: u32) -> i32 {
        #![inline(always)]
        face_x((face + 3u32) & 3u32)
    }

    pub fn shore_at(grid: Grid, x: i32, y: i32, face: u32) -> Shore {
        #![inline(always)]
        Shore {
            x: wrapped(x, grid.width),
            y: wrapped(y, grid.height),
            face,
            descent: 0i32,
            steps: 0u32,
        }
    }

    pub fn is_same_shore(one: Shore, other: Shore) -> bool {
        #![inline(always)]
        one.x == other.x && one.y == other.y && one.face == other.face
    }

    /// The next side along the outline of `pool`: clockwise if `turn` is 1, and else it is 3.
    pub fn shore_after<W: World>(w: W, pool: u32, shore: Shore, turn: u32) -> Shore {
        #![inline(always)]
        let along = (shore.face + turn) & 3u32;
        let mut next = shore;
        next.steps += 1u32;
        let mut x = shore.x + face_x(along);
        let mut y = shore.y + face_y(along);
        if cell_at::<W>(w, x, y) != (pool & 255u32) {
            next.face = along;
            return next;
        }
        if cell_at::<W>(w, x + face_x(shore.face), y + face_y(shore.face)) == (pool & 255u32) {
            x += face_x(shore.face);
            y += face_y(shore.face);
            next.face = along ^ 2u32;
        }
        let grid = W::grid(w);
        next.descent += y - shore.y;
        next.x = wrapped(x, grid.width);
        next.y = wrapped(y, grid.height);
        next
    }

    pub fn parcel_offshore<W: World>(w: W, shore: Shore) -> u32 {
        #![inline(always)]
        parcel_at::<W>(w, shore.x + face_x(shore.face), shore.y + face_y(shore.face))
    }

    /// Whether the cell at (x, y), which holds `parcel`, lies on a pool that could rise into it.
    pub fn is_afloat<W: World>(w: W, parcel: u32, x: i32, y: i32) -> bool {
        #![inline(always)]
        let under = parcel_at::<W>(w, x, y + 1i32);
        is_pooled(under) && displaces(under, parcel)
    }

    /// Whether something lighter lies beyond a side, or the pool's own spray.
    pub fn is_open_shore<W: World>(w: W, pool: u32, shore: Shore) -> bool {
        #![inline(always)]
        let beyond = parcel_offshore::<W>(w, shore);
        displaces(pool, beyond) || beyond == (pool | MOVING)
    }

    /// A pool can give there too, or a vessel that is full to its lid would never drain.
    pub fn is_lidded<W: World>(w: W, shore: Shore) -> bool {
        #![inline(always)]
        shore.face == FACE_UP && !is_fluid(parcel_offshore::<W>(w, shore))
    }

    /// Whether the pool can gain the cell beyond a side. What lies on a pool is left to the port under it.
    pub fn can_gain<W: World>(w: W, pool: u32, taker: Shore) -> bool {
        #![inline(always)]
        let beyond = parcel_offshore::<W>(w, taker);
        displaces(pool, beyond)
            && (taker.face == FACE_UP
                || !is_afloat::<W>(w, beyond, taker.x + face_x(taker.face), taker.y))
    }

    /// In the middle of a level stretch of its surface.
    pub fn is_flat_shore<W: World>(w: W, pool: u32, shore: Shore) -> bool {
        #![inline(always)]
        let cell = pool & 255u32;
        shore.face == FACE_UP
            && cell_at::<W>(w, shore.x - 1i32, shore.y) == cell
            && cell_at::<W>(w, shore.x + 1i32, shore.y) == cell
            && cell_at::<W>(w, shore.x - 1i32, shore.y - 1i32) != cell
            && cell_at::<W>(w, shore.x + 1i32, shore.y - 1i32) != cell
    }

    /// A cell's draw. Bit 8 is its part among layers, and bits 9 to 12 are the ways of its faces.
    pub fn tide_draw(grid: Grid, tide: Tide, x: i32, y: i32) -> u32 {
        #![inline(always)]
        scramble(tide.key ^ site_of(grid, x, y))
    }

    pub fn may_give(grid: Grid, tide: Tide, x: i32, y: i32) -> bool {
        #![inline(always)]
        (tide_draw(grid, tide, x, y) & 256u32) != 0u32
    }

    /// Whether the cell at (x, y) has the head and the room to spurt by `jet`, to the right if positive.
    pub fn can_spurt<W: World>(w: W, x: i32, y: i32, jet: i32) -> bool {
        #![inline]
        let liquid = parcel_at::<W>(w, x, y);
        if !is_liquid(liquid) || !has_footing(liquid, parcel_at::<W>(w, x, y + 1i32)) {
            return false;
        }
        let mut way = jet;
        while way != 0i32 {
            let passed = parcel_at::<W>(w, x + way, y);
            if !is_fluid(passed) || is_pooled(passed) {
                return false;
            }
            way -= clamp(jet, -1i32, 1i32);
        }
        let head = cell_at::<W>(w, x - jet / 4i32 * 3i32, y - abs(jet) / 4i32);
        let landing = parcel_at::<W>(w, x + jet, y);
        let is_driven = is_moving(liquid) || is_liquid(parcel_at::<W>(w, x, y - 1i32));
        material_of(head) == material_of(liquid)
            && displaces(liquid, landing)
            && !is_afloat::<W>(w, landing, x + jet, y)
            && (is_driven || displaces(liquid, parcel_at::<W>(w, x + jet, y + 1i32)))
    }

    /// Whether it does so in this tick. Only into air or gas, which never spurts itself.
    pub fn spurts<W: World>(w: W, tide: Tide, x: i32, y: i32) -> bool {
        #![inline(always)]
        let jet = face_x(tide.side) * tide.jet;
        let liquid = parcel_at::<W>(w, x, y);
        is_liquid(liquid)
            && is_airy(parcel_at::<W>(w, x + jet, y))
            && ((tide_draw(W::grid(w), tide, x, y) & 255u32) as i32) <= mobility_of(liquid)
            && !tide.is_layered
            && can_spurt::<W>(w, x, y, jet)
    }

    pub fn is_port<W: World>(w: W, tide: Tide, pool: u32, shore: Shore) -> bool {
        #![inline(always)]
        if shore.face != FACE_UP && shore.face != tide.side {
            return false;
        }
        let is_vent = tide.vents && is_lidded::<W>(w, shore);
        if !is_vent && !is_open_shore::<W>(w, pool, shore) {
            return false;
        }
        if tide.is_fine && is_flat_shore::<W>(w, pool, shore) {
            return false;
        }
        if !tide.is_layered {
            return !is_pooled(parcel_offshore::<W>(w, shore));
        }
        let grid = W::grid(w);
        may_give(grid, tide, shore.x, shore.y)
            && !may_give(grid, tide, shore.x + face_x(shore.face), shore.y + face_y(shore.face))
    }

    pub fn turn_of(grid: Grid, tide: Tide, shore: Shore) -> u32 {
        #![inline(always)]
        1u32 | ((tide_draw(grid, tide, shore.x, shore.y) >> (8u32 + shore.face)) & 2u32)
    }

    /// The port that `start` is paired with. Its `steps` are 0 if there is none.
    pub fn paired_port<W: World>(w: W, tide: Tide, pool: u32, start: Shore) -> Shore {
        #![inline]
        let grid = W::grid(w);
        let turn = turn_of(grid, tide, start);
        let mut shore = start;
        let mut ports = tide.stride;
        let mut walked = 0u32;
        while ports != 0u32 && walked < PRESSURE_REACH {
            shore = shore_after::<W>(w, pool, shore, turn);
            walked += 1u32;
            if is_port::<W>(w, tide, pool, shore) {
                ports -= 1u32;
            }
            if is_same_shore(shore, start) {
                // It skips all further whole laps.
                ports %= tide.stride - ports;
                shore = start;
            }
        }
        if ports != 0u32 || turn_of(grid, tide, shore) == turn {
            return start;
        }
        shore
    }

    pub fn ripple_at(grid: Grid, x: i32) -> i32 {
        #![inline(always)]
        let phase = ((x as u32) + (grid.seed_key >> 8u32)) % RIPPLE;
        abs((phase as i32) - ((RIPPLE / 2u32) as i32))
    }

    /// Whether a cell would lie lower beyond `taker` than it does at `giver`, from which that has its
    /// `descent` and `steps`. A flat stretch needs more, or it would be left with a pit or a bump.
    pub fn is_downstream(grid: Grid, giver: Shore, taker: Shore, is_fine: bool) -> bool {
        #![inline(always)]
        let fall = taker.descent + face_y(taker.face);
        let gathers = fall == 0i32
            && taker.face == FACE_UP
            && taker.steps <= RIPPLE
            && ripple_at(grid, taker.x) < ripple_at(grid, giver.x);
        giver.face == FACE_UP && (fall > 1i32 || (is_fine && (fall == 1i32 || gathers)))
    }

    pub fn is_spurting_offshore<W: World>(w: W, tide: Tide, shore: Shore) -> bool {
        #![inline(always)]
        spurts::<W>(w, tide, shore.x + face_x(shore.face), shore.y + face_y(shore.face))
    }

    /// Whether a cell passes between a pair of ports in this tick.
    pub fn passes_cell<W: World>(w: W, tide: Tide, pool: u32, giver: Shore, taker: Shore) -> bool {
        #![inline(always)]
        let grid = W::grid(w);
        let byte = (tide_draw(grid, tide, giver.x, giver.y) & 255u32) as i32;
        taker.steps != 0u32
            && byte <= mobility_of(pool)
            && is_downstream(grid, giver, taker, tide.is_fine)
            && can_gain::<W>(w, pool, taker)
            && !spurts::<W>(w, tide, giver.x, giver.y)
            && !is_spurting_offshore::<W>(w, tide, taker)
    }

    /// The cell that a pool gains. Out of a side it comes running.
    pub fn gained_cell(pool: u32, taker: Shore) -> u32 {
        #![inline(always)]
        (pool & 255u32) | select(MOVING, 0u32, taker.face == FACE_UP)
    }

    /// What the cell at (x, y) holds after this step.
    pub fn pressed_cell<W: World>(w: W, tide: Tide, x: i32, y: i32) -> u32 {
        #![inline]
        let grid = W::grid(w);
        let cell = W::cell(w, x, y);
        let parcel = parcel_of::<W>(w, cell);
        if !is_fluid(parcel) {
            return cell;
        }
        let jet = face_x(tide.side) * tide.jet;
        let source = select(x, x - jet, is_airy(parcel));
        if spurts::<W>(w, tide, source, y) {
            let arriving = cell_at::<W>(w, source, y) | MOVING;
            return select(cell_at::<W>(w, x + jet, y), arriving, is_airy(parcel));
        }
        let gives = is_pooled(parcel) && (!tide.is_layered || may_give(grid, tide, x, y));
        let face = select(tide.side, FACE_UP, gives || is_afloat::<W>(w, parcel, x, y));
        let pool_x = select(x - face_x(face), x, gives);
        let pool_y = select(y - face_y(face), y, gives);
        let pool = parcel_at::<W>(w, pool_x, pool_y);
        let own = shore_at(grid, pool_x, pool_y, face);
        if !is_pooled(pool) || !is_port::<W>(w, tide, pool, own) {
            return cell;
        }
        let other = paired_port::<W>(w, tide, pool, own);
        if gives {
            let displaced = parcel_offshore::<W>(w, other) & 255u32;
            return select(cell, displaced, passes_cell::<W>(w, tide, pool, own, other));
        }
        let mut taker = own;
        taker.descent = -other.descent;
        taker.steps = other.steps;
        select(cell, gained_cell(pool, own), passes_cell::<W>(w, tide, pool, other, taker))
    }
}
