//! The neighbour index: for each species that is looked at, of any body, a grid of bins,
//! and one list of neighbours sorted by bin.
//!
//! A bin with more than the species' `crowd_limit` has one neighbour, their mean, so a pile-up costs no
//! more than a full bin. The order within a bin differs between backends, and no rule depends on it.

#[wgsl_rs::wgsl(skip_validation)]
pub mod neighbour_index {
    use crate::stack::stacks::*;
    use crate::world::access::*;
    use teem_fixed::builtins::*;

    /// In the block of any drive that looks at neighbours.
    pub const QUERY_RADIUS: u32 = DRIVE_HEADER;
    pub const QUERY_VIEW: u32 = DRIVE_HEADER + 1u32;
    pub const QUERY_SPECIES: u32 = DRIVE_HEADER + 2u32;
    /// The greatest `crowd_limit`.
    pub const MAX_CROWD: u32 = 1000u32;

    /// A creature of a flat world that goes along a direction, as its neighbours see it.
    pub fn flat_neighbour(x: u32, y: u32, heading: Vec3i, speed: u32) -> Neighbour {
        #![inline(always)]
        Neighbour {
            place: vec3i(x as i32, y as i32, 0i32),
            heading,
            speed: speed as i32,
            count: 1i32,
        }
    }

    /// A species' grid along one axis.
    #[derive(Clone, Copy)]
    pub struct Axis {
        pub bins: u32,
        /// Bins to a cell, in 16.16.
        pub density: u32,
        /// The world's side in 16.16.
        pub extent: u32,
    }

    #[derive(Clone, Copy)]
    pub struct BinGrid {
        pub first: u32,
        pub crowd_limit: u32,
        pub crowd_weight: u32,
        pub wraps: bool,
        pub across: Axis,
        pub down: Axis,
        pub deep: Axis,
    }

    pub fn axis_of<W: World>(w: W, species: u32, axis: u32, side: i32) -> Axis {
        #![inline(always)]
        let block = body_block(species) + axis;
        Axis {
            bins: W::setting(w, block + INDEX_BINS),
            density: W::setting(w, block + INDEX_DENSITY),
            extent: (max(side, 1i32) as u32) << 16u32,
        }
    }

    pub fn bin_grid_of<W: World>(w: W, species: u32) -> BinGrid {
        #![inline(always)]
        let grid = W::grid(w);
        BinGrid {
            first: W::setting(w, body_block(species) + INDEX_FIRST_BIN),
            crowd_limit: W::setting(w, body_block(species) + INDEX_CROWD_LIMIT),
            crowd_weight: W::setting(w, body_block(species) + INDEX_CROWD_WEIGHT),
            wraps: grid.wraps != 0u32,
            across: axis_of::<W>(w, species, 0u32, grid.width),
            down: axis_of::<W>(w, species, 1u32, grid.height),
            deep: axis_of::<W>(w, species, 2u32, grid.depth),
        }
    }

    pub fn bin_along(axis: Axis, at: u32) -> u32 {
        #![inline(always)]
        // There are at most 32 bins to a cell and 32,768 to a side, so both products fit.
        ((at >> 16u32) * axis.density + ((((at & 65535u32) >> 5u32) * axis.density) >> 11u32))
            >> 16u32
    }

    pub fn bin_at(bin_grid: BinGrid, column: u32, row: u32, layer: u32) -> u32 {
        #![inline(always)]
        bin_grid.first + (layer * bin_grid.down.bins + row) * bin_grid.across.bins + column
    }

    pub fn bin_of_place(bin_grid: BinGrid, place: Vec3i) -> u32 {
        #![inline(always)]
        bin_at(
            bin_grid,
            bin_along(bin_grid.across, place.x as u32),
            bin_along(bin_grid.down, place.y as u32),
            bin_along(bin_grid.deep, place.z as u32),
        )
    }

    /// How many neighbours a bin of `members` has.
    pub fn neighbours_for(members: u32, crowd_limit: u32) -> u32 {
        #![inline(always)]
        select(members, 1u32, members > crowd_limit)
    }

    /// Bins along one axis, going round from the last to the first. None comes twice.
    #[derive(Clone, Copy)]
    pub struct Stretch {
        pub first: u32,
        pub count: u32,
    }

    /// The bins within `radius` (at most 2³¹) of `at`.
    pub fn stretch_around(axis: Axis, wraps: bool, at: u32, radius: u32) -> Stretch {
        #![inline(always)]
        let reach = min(radius, axis.extent >> select(0u32, 1u32, wraps));
        let under = reach > at;
        let over = at + reach >= axis.extent;
        let low =
            select(max(at, reach) - reach, select(0u32, axis.extent - reach + at, wraps), under);
        let high = select(
            at + reach,
            select(axis.extent - 1u32, max(at + reach, axis.extent) - axis.extent, wraps),
            over,
        );
        let first = bin_along(axis, low);
        let end = bin_along(axis, high) + 1u32 + select(0u32, axis.bins, wraps && (under || over));
        Stretch { first, count: min(end - first, axis.bins) }
    }

    pub fn bin_in(axis: Axis, stretch: Stretch, nth: u32) -> u32 {
        #![inline(always)]
        let bin = stretch.first + nth;
        bin - select(0u32, axis.bins, bin >= axis.bins)
    }

    /// A walk over the box of bins around a place, a span of one row at a time.
    #[derive(Clone, Copy)]
    pub struct Sweep {
        pub columns: Stretch,
        pub rows: Stretch,
        pub layers: Stretch,
        pub row: u32,
        pub layer: u32,
        /// Whether it is at the part of a row that lies beyond the wrapping edge.
        pub is_beyond: bool,
    }

    /// A half-open range of bins, or of neighbours.
    #[derive(Clone, Copy)]
    pub struct Span {
        pub start: u32,
        pub end: u32,
    }

    pub fn sweep_over(columns: Stretch, rows: Stretch, layers: Stretch) -> Sweep {
        #![inline(always)]
        Sweep { columns, rows, layers, row: 0u32, layer: 0u32, is_beyond: false }
    }

    pub fn sweep_around(bin_grid: BinGrid, place: Vec3i, radius: u32) -> Sweep {
        #![inline(always)]
        sweep_over(
            stretch_around(bin_grid.across, bin_grid.wraps, place.x as u32, radius),
            stretch_around(bin_grid.down, bin_grid.wraps, place.y as u32, radius),
            stretch_around(bin_grid.deep, bin_grid.wraps, place.z as u32, radius),
        )
    }

    pub fn is_swept(sweep: Sweep) -> bool {
        #![inline(always)]
        sweep.layer == sweep.layers.count
    }

    pub fn bins_of_sweep(bin_grid: BinGrid, sweep: Sweep) -> Span {
        #![inline(always)]
        let row = bin_in(bin_grid.down, sweep.rows, sweep.row);
        let base = bin_at(bin_grid, 0u32, row, bin_in(bin_grid.deep, sweep.layers, sweep.layer));
        let end = sweep.columns.first + sweep.columns.count;
        if sweep.is_beyond {
            return Span { start: base, end: base + end - bin_grid.across.bins };
        }
        Span { start: base + sweep.columns.first, end: base + min(end, bin_grid.across.bins) }
    }

    pub fn neighbours_of_sweep<W: World>(w: W, bin_grid: BinGrid, sweep: Sweep) -> Span {
        #![inline(always)]
        let bins = bins_of_sweep(bin_grid, sweep);
        Span { start: W::bin_start(w, bins.start), end: W::bin_start(w, bins.end) }
    }

    pub fn swept_on(bin_grid: BinGrid, before: Sweep) -> Sweep {
        #![inline(always)]
        let mut sweep = before;
        sweep.is_beyond =
            !before.is_beyond && sweep.columns.first + sweep.columns.count > bin_grid.across.bins;
        if !sweep.is_beyond {
            sweep.row += 1u32;
            if sweep.row == sweep.rows.count {
                sweep.row = 0u32;
                sweep.layer += 1u32;
            }
        }
        sweep
    }
}
