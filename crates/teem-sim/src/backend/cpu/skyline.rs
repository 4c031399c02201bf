//! The skyline pass, over just the columns in which something changed.

use teem_rules::world::access::first_settled;

use super::tiles::{TileSet, Tiling};
use crate::state::State;
use crate::state::View;
use teem_scene::tables::Tables;

pub fn update(tables: &Tables, tiling: &Tiling, state: &mut State, stale: &mut TileSet) {
    if stale.is_empty() {
        return;
    }
    let mut skyline = std::mem::take(&mut state.skyline);
    let view = View::new(tables, state, Default::default());
    for column in 0..tiling.across() {
        let is_stale = |row: &usize| stale.contains(row * tiling.across() + column);
        let Some(highest) = (0..tiling.down()).find(is_stale) else { continue };
        let tile = tiling.region(column, highest);
        // A skyline above the highest change stands, and over a lower one there is only sky.
        for x in tile.columns() {
            if skyline[x] >= tile.top as i32 {
                skyline[x] = first_settled(&view, x as i32, tile.top as i32, tables.grid.height);
            }
        }
    }
    state.skyline = skyline;
    stale.clear();
}
