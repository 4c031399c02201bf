//! How a steerer's velocity changes, and where that takes it.

#[wgsl_rs::wgsl(skip_validation)]
pub mod steerer_flight {
    use crate::cell::cells::*;
    use crate::choice::choices::*;
    use crate::space::spaces::*;
    use crate::steerer::record::steerer_record::*;
    use crate::steerer::space::steerer_space::*;
    use crate::world::access::*;
    use teem_fixed::angles::*;
    use teem_fixed::builtins::*;
    use teem_fixed::numbers::*;
    use teem_fixed::vectors::*;
    use teem_steer::kernel::motions::*;

    /// How far a buried steerer looks for open air, in cells.
    pub const ESCAPE_REACH: i32 = 64i32;

    /// What is up for a steerer that has not turned yet: in a flat world the viewer's side, and in
    /// space the top of the picture.
    pub fn first_up(grid: Grid, heading: Vec3i) -> Vec3i {
        #![inline]
        let toward_viewer = vec3i(0i32, 0i32, -UNIT);
        select(
            upright(heading, vec3i(0i32, -UNIT, 0i32), toward_viewer),
            toward_viewer,
            is_flat(grid),
        )
    }

    /// The steerer a tick older, with the velocity that its drives and its limits leave it.
    pub fn accelerated(before: Steerer, build: Build, choice: Choice) -> Steerer {
        #![inline(always)]
        let was = extent_along(before.velocity, before.heading);
        let is_airborne = was >= (build.min_speed - (build.min_speed >> 6u32)) as i32;
        let slowest = select(0u32, build.min_speed, is_airborne);
        let force = polar(choice.push);
        // One that cannot stop would never get to go the way it came, so it turns first.
        let astern = slowest != 0u32
            && force.size as i32 > was
            && extent_along(force.direction, before.heading) < 4i32 - UNIT;
        let aside = right_of(motion_at(before, 0i32)) * (((before.id & 1u32) as i32) * 2i32 - 1i32);
        let limited = stretched(
            select(force.direction, aside, astern),
            min(force.size, build.max_force) as i32,
        );
        let free =
            before.velocity + select(choice.push, limited, astern || force.size > build.max_force);

        let course = polar(free);
        let speed = clamp(course.size, slowest, build.max_speed);
        let mut me = before;
        me.heading = vector_or(course.direction, before.heading);
        me.velocity = select(free, stretched(me.heading, speed as i32), speed != course.size);

        me.drive = choice.position;
        me.age = min(before.age, 4294967294u32) + 1u32;
        me
    }

    /// In space its `up` turns with it as little as can be, so no heading is a pole.
    pub fn banked(turned: Steerer, heading_before: Vec3i) -> Steerer {
        #![inline(always)]
        let mut me = turned;
        me.up = upright(turned.heading, turned.up, heading_before);
        me
    }

    pub fn mirrored(v: Vec3i, face: Vec3i) -> Vec3i {
        #![inline(always)]
        vec3i(
            select(v.x, -v.x, face.x != 0i32),
            select(v.y, -v.y, face.y != 0i32),
            select(v.z, -v.z, face.z != 0i32),
        )
    }

    /// Turned back along each axis that is not zero in `face`.
    pub fn bounced(before: Steerer, face: Vec3i) -> Steerer {
        #![inline(always)]
        let mut me = before;
        me.velocity = mirrored(before.velocity, face);
        me.heading = mirrored(before.heading, face);
        me.up = mirrored(before.up, face);
        me
    }

    /// One part of a tick's way: at most the world's side, and nothing if a wall is closer.
    pub fn stride_along(grid: Grid, at: i32, speed: i32, last: i32) -> i32 {
        #![inline(always)]
        let by = clamp(speed, -last, last);
        select(by, 0i32, grid.wraps == 0u32 && (by > last - at || by < -at))
    }

    pub fn stride_of(grid: Grid, me: Steerer) -> Vec3i {
        #![inline(always)]
        let last = far_corner(grid);
        vec3i(
            stride_along(grid, me.place.x, me.velocity.x, last.x),
            stride_along(grid, me.place.y, me.velocity.y, last.y),
            stride_along(grid, me.place.z, me.velocity.z, last.z),
        )
    }

    pub fn moved_by(grid: Grid, before: Steerer, way: Vec3i) -> Steerer {
        #![inline(always)]
        let last = far_corner(grid);
        let mut me = before;
        me.place = vec3i(
            flown_along(before.place.x, way.x, last.x),
            flown_along(before.place.y, way.y, last.y),
            flown_along(before.place.z, way.z, last.z),
        );
        me
    }

    /// A tick's flight where there is no matter. It bounces off the world's walls.
    pub fn flown_in_the_open(grid: Grid, me: Steerer) -> Steerer {
        #![inline(always)]
        let way = stride_of(grid, me);
        let halted = vec3i(
            select(0i32, me.velocity.x, way.x == 0i32),
            select(0i32, me.velocity.y, way.y == 0i32),
            select(0i32, me.velocity.z, way.z == 0i32),
        );
        bounced(moved_by(grid, me, way), halted)
    }

    /// A tick's flight. It stops short of matter and bounces off it.
    pub fn flown<W: World>(w: W, me: Steerer) -> Steerer {
        #![inline]
        let grid = W::grid(w);
        if is_flat(grid) {
            let medium = medium_of::<W>(w, me.species);
            if is_barred_in::<W>(w, medium, me.place, zero_vector()) {
                return dug_out::<W>(w, me);
            }
            let touch = touch_in::<W>(w, medium, me.place, stride_of(grid, me));
            if !is_zero(touch.face) {
                return bounced(moved_by(grid, me, touch.gone), touch.face);
            }
        }
        flown_in_the_open(grid, me)
    }

    /// A buried steerer moves to the nearest air in one of eight directions, or else waits. One
    /// that is out of its water only flips into a cell beside it, and falls through air.
    pub fn dug_out<W: World>(w: W, me: Steerer) -> Steerer {
        let grid = W::grid(w);
        let medium = medium_of::<W>(w, me.species);
        let farthest = select(1i32, ESCAPE_REACH, medium == AIR);
        let mut attempt = 8u32;
        while ((attempt >> 3u32) as i32) <= min(farthest, max(grid.width, grid.height) - 1i32) {
            let angle = ((attempt + me.id) & 7u32) * EIGHTH_TURN;
            let reach = ((attempt >> 3u32) * ONE) as i32;
            let last = far_corner(grid);
            let way = vec3i(
                clamp(portion(reach, cosine(angle)), -last.x, last.x),
                clamp(portion(reach, sine(angle)), -last.y, last.y),
                0i32,
            );
            if !is_barred_in::<W>(w, medium, me.place, way) {
                return moved_by(grid, me, way);
            }
            attempt += 1u32;
        }
        let down = vec3i(0i32, ONE as i32, 0i32);
        if medium != AIR && grid.gravity != 0u32 && !is_barred::<W>(w, me.place, down) {
            return moved_by(grid, me, down);
        }
        me
    }
}
