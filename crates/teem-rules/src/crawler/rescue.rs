//! Matter wins: a crawler whose cell has filled gets out of the way.

#[wgsl_rs::wgsl(skip_validation)]
pub mod crawler_rescue {
    use crate::cell::cells::*;
    use crate::crawler::gait::crawler_gait::*;
    use crate::crawler::record::crawler_record::*;
    use crate::crawler::senses::crawler_senses::*;
    use crate::matter::parcel::parcels::*;
    use crate::world::access::*;
    use teem_fixed::builtins::*;
    use teem_fixed::draws::*;
    use teem_fixed::numbers::*;

    /// How far it looks for air, in cells.
    pub const RESCUE_REACH: i32 = 3i32;

    pub fn is_buried<W: World>(w: W, ant: Crawler) -> bool {
        #![inline(always)]
        W::cell(w, column_of(ant), row_of(ant)) != AIR
    }

    pub fn gives_way<W: World>(w: W, x: i32, y: i32) -> bool {
        #![inline]
        let grid = W::grid(w);
        let material = W::material(w, material_of(cell_at::<W>(w, x, y)));
        material.hardness < ONE && (grid.wraps != 0u32 || is_inside(grid, x, y))
    }

    /// Whether there is air `cells` away along (dx, dy), with nothing as hard as rock before it.
    pub fn finds_air<W: World>(w: W, ant: Crawler, dx: i32, dy: i32, cells: i32) -> bool {
        #![inline]
        let mut along = 1i32;
        while along < cells {
            if !gives_way::<W>(w, column_of(ant) + dx * along, row_of(ant) + dy * along) {
                return false;
            }
            along += 1i32;
        }
        is_air::<W>(w, column_of(ant) + dx * cells, row_of(ant) + dy * cells)
    }

    /// The ant in the nearest air if it is buried and there is some within reach.
    pub fn displaced<W: World>(w: W, ant: Crawler) -> Crawler {
        #![inline(always)]
        if !is_buried::<W>(w, ant) {
            return ant;
        }
        let side = coin(luck::<W>(w, ant, DRAW_SIDE));
        let mut cells = 1i32;
        while cells <= RESCUE_REACH {
            // Up, to one side, to the other, down.
            for choice in 0i32..4i32 {
                let dx =
                    select(0i32, side * (3i32 - 2i32 * choice), choice == 1i32 || choice == 2i32);
                let dy = select(0i32, select(-1i32, 1i32, choice == 3i32), dx == 0i32);
                if finds_air::<W>(w, ant, dx, dy, cells) {
                    return shifted::<W>(w, ant, dx * cells, dy * cells);
                }
            }
            cells += 1i32;
        }
        ant
    }

    /// A deeply buried ant one cell higher, or further along under a lid of rock. It cannot swim.
    pub fn burrowed<W: World>(w: W, before: Crawler) -> Crawler {
        #![inline]
        let x = column_of(before);
        let y = row_of(before);
        if is_liquid(parcel_at::<W>(w, x, y)) {
            return before;
        }
        if gives_way::<W>(w, x, y - 1i32) {
            return shifted::<W>(w, before, 0i32, -1i32);
        }
        let ahead = facing::<W>(w, before);
        let side = select(-ahead, ahead, gives_way::<W>(w, x + ahead, y));
        if !gives_way::<W>(w, x + side, y) {
            return before;
        }
        let mut ant = shifted::<W>(w, before, side, 0i32);
        ant.heading = select(0u32, 32768u32, side < 0i32);
        ant
    }
}
