//! Places in a plane or in space, and the way from one to another.

#[wgsl_rs::wgsl(skip_validation)]
pub mod spaces {
    use crate::world::access::*;
    use teem_fixed::angles::*;
    use teem_fixed::builtins::*;

    pub fn is_flat(grid: Grid) -> bool {
        #![inline(always)]
        grid.depth == 0i32
    }

    /// What is up: in a flat world the viewer's side, and in space the top of the picture.
    pub fn sky_of(grid: Grid) -> Vec3i {
        #![inline(always)]
        select(vec3i(0i32, -UNIT, 0i32), vec3i(0i32, 0i32, -UNIT), is_flat(grid))
    }

    /// `v` without the third part that a flat world lacks.
    pub fn flattened(grid: Grid, v: Vec3i) -> Vec3i {
        #![inline(always)]
        vec3i(v.x, v.y, select(v.z, 0i32, is_flat(grid)))
    }

    /// The greatest 16.16 place along a side. One more would not fit a signed word.
    pub fn last_place(side: i32) -> i32 {
        #![inline(always)]
        select(((side - 1i32) << 16u32) | 65535i32, 0i32, side == 0i32)
    }

    pub fn far_corner(grid: Grid) -> Vec3i {
        #![inline(always)]
        vec3i(last_place(grid.width), last_place(grid.height), last_place(grid.depth))
    }

    /// A difference of two places along a side, the short way round if the world wraps.
    pub fn short_way(grid: Grid, direct: i32, side: i32) -> i32 {
        #![inline(always)]
        // Negative, because the side of the largest world fits a signed word only so.
        let round = -last_place(side) - 1i32;
        let half = select(2147483647i32, side << 15u32, grid.wraps != 0u32);
        direct + select(0i32, round, direct > half) - select(0i32, round, direct < -half)
    }

    pub fn way_between(grid: Grid, start: Vec3i, end: Vec3i) -> Vec3i {
        #![inline(always)]
        vec3i(
            short_way(grid, end.x - start.x, grid.width),
            short_way(grid, end.y - start.y, grid.height),
            short_way(grid, end.z - start.z, grid.depth),
        )
    }

    /// `at` moved by at most the world's side, round a wrapping edge.
    pub fn flown_along(at: i32, by: i32, last: i32) -> i32 {
        #![inline(always)]
        let over = by > last - at;
        let under = by < -at;
        at + (by - select(0i32, last, over) + select(0i32, last, under)) - select(0i32, 1i32, over)
            + select(0i32, 1i32, under)
    }
}
