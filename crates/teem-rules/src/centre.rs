//! A species' centre of mass. Each backend adds up `centre_part` of its members, in two words.
//!
//! Places are taken from an origin, so that a herd that lies across a wrapping edge has its centre
//! among its members.

#[wgsl_rs::wgsl(skip_validation)]
pub mod centres {
    use crate::space::spaces::*;
    use crate::world::access::*;
    use teem_fixed::builtins::*;
    use teem_fixed::roots::*;

    pub fn quarter_sides(grid: Grid) -> Vec3i {
        #![inline(always)]
        vec3i(grid.width << 14u32, grid.height << 14u32, grid.depth << 14u32)
    }

    /// `eldest` is the place of the member with the lowest id.
    pub fn centre_origin(grid: Grid, eldest: Vec3i) -> Vec3i {
        #![inline(always)]
        select(quarter_sides(grid) * 2i32, eldest, grid.wraps != 0u32)
    }

    /// No part is negative.
    pub fn centre_part(grid: Grid, origin: Vec3i, place: Vec3i) -> Vec3i {
        #![inline(always)]
        let way = way_between(grid, origin, place);
        vec3i(way.x >> 1u32, way.y >> 1u32, way.z >> 1u32) + quarter_sides(grid)
    }

    /// From the mean of the parts.
    pub fn centre_place(grid: Grid, origin: Vec3i, mean: Vec3i) -> Vec3i {
        #![inline(always)]
        let way = (mean - quarter_sides(grid)) * 2i32;
        let last = far_corner(grid);
        vec3i(
            flown_along(origin.x, way.x, last.x),
            flown_along(origin.y, way.y, last.y),
            flown_along(origin.z, way.z, last.z),
        )
    }

    /// Of the disc that `members` fill when each is `spacing` from the next. At most 4,096 cells.
    pub fn herd_radius(spacing: u32, members: u32) -> u32 {
        #![inline(always)]
        // In sixteenths. A member takes up 0.276 of the circle whose radius is the spacing.
        let across = whole_root(min(members, 4194304u32) * 71u32);
        min((spacing >> 10u32) * across, 4194304u32) << 6u32
    }
}
