//! A steerer's way to a place, and what bars it.

#[wgsl_rs::wgsl(skip_validation)]
pub mod steerer_space {
    use crate::cell::cells::*;
    use crate::space::spaces::*;
    use crate::stack::stacks::*;
    use crate::steerer::record::steerer_record::*;
    use crate::world::access::*;
    use teem_fixed::builtins::*;
    use teem_fixed::vectors::*;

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
        is_barred_in::<W>(w, AIR, place, offset)
    }

    /// What a species moves through: air, or the material that it lives in.
    pub fn medium_of<W: World>(w: W, species: u32) -> u32 {
        #![inline(always)]
        W::setting(w, body_block(species) + STEERER_LIVES_IN)
    }

    /// The same for one to which all but `medium` is a wall.
    pub fn is_barred_in<W: World>(w: W, medium: u32, place: Vec3i, offset: Vec3i) -> bool {
        #![inline(always)]
        let grid = W::grid(w);
        let x = cell_beyond(place.x, offset.x);
        let y = cell_beyond(place.y, offset.y);
        if is_flat(grid) {
            return material_of(cell_at::<W>(w, x, y)) != medium;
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
        #![inline(always)]
        touch_in::<W>(w, AIR, place, way)
    }

    pub fn touch_in<W: World>(w: W, medium: u32, place: Vec3i, way: Vec3i) -> Touch {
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
            if is_barred_in::<W>(w, medium, place, next) {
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
