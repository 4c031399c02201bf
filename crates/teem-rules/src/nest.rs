//! Measuring the nest, one column at a time.

#[wgsl_rs::wgsl(skip_validation)]
pub mod nests {
    use crate::cell::cells::*;
    use crate::world::access::*;

    /// Air below the ground that the world began with.
    #[derive(Clone, Copy)]
    pub struct Hollow {
        pub area: u32,
        pub depth: u32,
    }

    pub fn hollow_in_column<W: World>(w: W, x: i32, horizon: i32) -> Hollow {
        #![inline]
        let grid = W::grid(w);
        let mut area = 0u32;
        let mut depth = 0u32;
        let mut y = horizon;
        while y < grid.height {
            if W::cell(w, x, y) == AIR {
                area += 1u32;
                depth = (y + 1i32 - horizon) as u32;
            }
            y += 1i32;
        }
        Hollow { area, depth }
    }
}
