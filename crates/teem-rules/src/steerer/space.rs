//! Places in a plane or in space, and the way from one to another.

#[wgsl_rs::wgsl(skip_validation)]
pub mod steerer_space {
    use crate::cell::cells::*;
    use crate::drive::stacks::*;
    use crate::steerer::record::steerer_record::*;
    use crate::world::access::*;
    use teem_fixed::builtins::*;
    use teem_fixed::vectors::*;

    pub fn is_flat(grid: Grid) -> bool {
        #![inline(always)]
        grid.depth == 0i32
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

    /// The way to a place, as a desire takes it. One of over 8,192 cells is shortened to fit, and
    /// still lies beyond any distance that a desire minds.
    pub fn way_to<W: World>(w: W, me: Steerer, place: Vec3i) -> Vec3i {
        #![inline(always)]
        let way = way_between(W::grid(w), me.place, place);
        select(way, way / 4i32, longest_part(way) >= 536870912i32)
    }

    /// The cell, along one axis, that lies `offset` from `at`. It may be outside the world.
    pub fn cell_beyond(at: i32, offset: i32) -> i32 {
        #![inline(always)]
        (at >> 16u32) + (((at & 65535i32) + offset) >> 16u32)
    }

    /// Whether matter or the world's wall is at most 128 cells from `place`, at `offset`.
    pub fn is_barred<W: World>(w: W, place: Vec3i, offset: Vec3i) -> bool {
        #![inline(always)]
        let grid = W::grid(w);
        let x = cell_beyond(place.x, offset.x);
        let y = cell_beyond(place.y, offset.y);
        if is_flat(grid) {
            return cell_at::<W>(w, x, y) != AIR;
        }
        let in_depth = (cell_beyond(place.z, offset.z) as u32) < (grid.depth as u32);
        grid.wraps == 0u32 && !(is_inside(grid, x, y) && in_depth)
    }

    /// The end of a straight way through the open.
    #[derive(Clone, Copy)]
    pub struct Touch {
        /// How much of the way is free.
        pub gone: Vec3i,
        /// −1 or 1 along the axis whose step was barred, against that step. Zero if none was.
        pub face: Vec3i,
    }

    /// Follows `way`, of at most 64 cells, an axis at a time, so that it cannot slip past a corner.
    pub fn touch_along<W: World>(w: W, place: Vec3i, way: Vec3i) -> Touch {
        #![inline]
        let steps = (longest_part(way) >> 16u32) + 1i32;
        let mut gone = zero_vector();
        let mut stage = 0i32;
        while stage < steps * 4i32 {
            let goal = way * ((stage >> 2u32) + 1i32) / steps;
            let axis = stage & 3i32;
            let next = vec3i(
                goal.x,
                select(goal.y, gone.y, axis == 0i32),
                select(gone.z, goal.z, axis == 2i32),
            );
            if is_barred::<W>(w, place, next) {
                let back = gone - next;
                let face = vec3i(
                    clamp(back.x, -1i32, 1i32),
                    clamp(back.y, -1i32, 1i32),
                    clamp(back.z, -1i32, 1i32),
                );
                return Touch { gone, face };
            }
            gone = next;
            stage = select(
                stage + 1i32,
                (stage | 3i32) + 1i32,
                axis == 2i32 || (axis == 1i32 && way.z == 0i32),
            );
        }
        Touch { gone, face: zero_vector() }
    }

    /// An obstacle, as a steerer sees it.
    #[derive(Clone, Copy)]
    pub struct Obstacle {
        pub centre: Vec3i,
        /// Its own and the steerer's together.
        pub radius: u32,
    }

    pub fn obstacle_seen<W: World>(w: W, me: Steerer, index: u32) -> Obstacle {
        #![inline(always)]
        let address = OBSTACLES + 1u32 + index * 4u32;
        Obstacle {
            centre: way_to::<W>(w, me, pooled_vector::<W>(w, address)),
            radius: W::setting(w, address + 3u32)
                + W::setting(w, body_block(me.species) + STEERER_SIZE),
        }
    }
}
