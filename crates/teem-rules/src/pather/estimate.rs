//! A lower bound on a trip's cost, from the beacons' readings and the straight line.

#[wgsl_rs::wgsl(skip_validation)]
pub mod pather_estimate {
    use crate::pather::map_table::pather_map_table::*;
    use crate::pather::record::pather_record::*;
    use crate::world::access::*;
    use teem_fixed::builtins::*;

    /// The least that a template could pay between two tiles, with no walls and no shortcuts.
    pub fn open_cost(gait: u32, a: u32, b: u32) -> u32 {
        #![inline(always)]
        let across = abs(tile_x(a) - tile_x(b)) as u32;
        let down = abs(tile_y(a) - tile_y(b)) as u32;
        if gait == TEMPLATE_RUNNER {
            return max(across * STRAIGHT_COST, down * FALL_COST);
        }
        let diagonal = select(DIAGONAL_COST, 2u32 * STRAIGHT_COST, gait == TEMPLATE_WALKER4);
        min(across, down) * diagonal + (max(across, down) - min(across, down)) * STRAIGHT_COST
    }

    /// No trip to or from a tile that takes a shortcut costs less.
    pub fn least_by_shortcut<W: World>(w: W, map_table: MapTable, tile: u32) -> u32 {
        #![inline(always)]
        tile_word::<W>(w, map_table, tile, TILE_TO_SHORTCUT)
            + map_table_word::<W>(w, map_table, MAP_TABLE_CHEAPEST)
    }

    pub fn reading_excess(longer: u32, shorter: u32) -> u32 {
        #![inline(always)]
        select(longer - min(longer, shorter), CUT_OFF, longer == CUT_OFF && shorter != CUT_OFF)
    }

    /// The trip from `a` to `b` costs at least this, or is `CUT_OFF`. Once the bound has reached
    /// `enough`, no more beacons are read.
    pub fn trip_estimate<W: World>(w: W, map_table: MapTable, a: u32, b: u32, enough: u32) -> u32 {
        #![inline]
        let row_a = tile_row::<W>(w, map_table, a);
        let row_b = tile_row::<W>(w, map_table, b);
        let by_shortcut = planned::<W>(w, row_a + TILE_TO_SHORTCUT)
            + map_table_word::<W>(w, map_table, MAP_TABLE_CHEAPEST)
            + planned::<W>(w, row_b + TILE_TO_SHORTCUT);
        let mut bound = min(
            open_cost(map_table_word::<W>(w, map_table, MAP_TABLE_TEMPLATE), a, b),
            by_shortcut,
        );
        let beacons = map_table_word::<W>(w, map_table, MAP_TABLE_BEACONS);
        let outward = map_table_word::<W>(w, map_table, MAP_TABLE_OUTWARD);
        let mut beacon = 0u32;
        while beacon < beacons && bound < enough {
            let gained = reading_excess(
                planned::<W>(w, row_a + TILE_INWARD + beacon),
                planned::<W>(w, row_b + TILE_INWARD + beacon),
            );
            let added = reading_excess(
                planned::<W>(w, row_b + outward + beacon),
                planned::<W>(w, row_a + outward + beacon),
            );
            bound = max(bound, max(gained, added));
            beacon += 1u32;
        }
        bound
    }
}
