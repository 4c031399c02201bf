//! How a walker moves: it turns as it goes, and slides along matter where a flier would bounce.

#[wgsl_rs::wgsl(skip_validation)]
pub mod herd_gait {

    use crate::choice::choices::*;
    use crate::intent::intents::*;
    use crate::space::spaces::*;
    use crate::stack::stacks::*;
    use crate::steerer::drives::separate::rule::*;
    use crate::steerer::flight::steerer_flight::*;

    use crate::steerer::intents::steerer_intents::*;
    use crate::steerer::record::steerer_record::*;
    use crate::steerer::space::steerer_space::*;
    use crate::world::access::*;
    use teem_fixed::angles::*;
    use teem_fixed::builtins::*;
    use teem_fixed::draws::*;
    use teem_fixed::vectors::*;
    use teem_steer::kernel::motions::*;

    /// `v` without its part along each axis that is not zero in `face`.
    pub fn along_face(v: Vec3i, face: Vec3i) -> Vec3i {
        #![inline(always)]
        vec3i(select(v.x, 0i32, face.x != 0i32), select(v.y, 0i32, face.y != 0i32), 0i32)
    }

    pub fn walker_move<W: World>(w: W, before: Steerer, choice: Choice) -> Steerer {
        #![inline]
        let grid = W::grid(w);
        let build = build_of::<W>(w, before.species);
        let mut me = accelerated(before, build, choice);
        // One that stands is jostled this way and that, and should not spin with it.
        let bearing = stretched(before.heading, 2i32 * build.speed) + me.velocity;
        me.heading = vector_or(direction_of(bearing), me.heading);
        if is_barred::<W>(w, me.place, zero_vector()) {
            return dug_out::<W>(w, me);
        }
        let last = far_corner(grid);
        let mut way = vec3i(
            clamp(me.velocity.x, -last.x, last.x),
            clamp(me.velocity.y, -last.y, last.y),
            0i32,
        );
        // Each touch takes one axis from what is left of the way.
        while !is_zero(way) {
            let touch = touch_along::<W>(w, me.place, way);
            me = moved_by(grid, me, touch.gone);
            me.velocity = along_face(me.velocity, touch.face);
            way = along_face(way - touch.gone, touch.face);
        }
        me
    }

    /// `place` moved by `way`, as far as the world's walls allow.
    pub fn place_beyond(grid: Grid, place: Vec3i, way: Vec3i) -> Vec3i {
        #![inline]
        let last = far_corner(grid);
        vec3i(
            flown_along(place.x, stride_along(grid, place.x, way.x, last.x), last.x),
            flown_along(place.y, stride_along(grid, place.y, way.y, last.y), last.y),
            0i32,
        )
    }

    /// A slow swing between ±`UNIT`, with a period and a phase of its own for each animal and
    /// `purpose`. The period is from 128 to 256 ticks, times 2 to the power of `slowness`.
    pub fn herd_swing<W: World>(w: W, me: Steerer, purpose: u32, slowness: u32) -> i32 {
        #![inline]
        let bits = draw(purpose, purpose, me.id);
        let rate = (256u32 + (bits & 255u32)) >> slowness;
        sine((W::tick(w) & 65535u32) * rate + (bits >> 16u32))
    }

    /// A direction turned to the right by the angle whose tangent is `share`, and a little longer.
    pub fn herd_veer(direction: Vec3i, share: i32) -> Vec3i {
        #![inline(always)]
        direction + scaled(vec3i(-direction.y, direction.x, 0i32), share)
    }

    /// From `UNIT` beside matter to 0 at two cells from it, looking one way along an axis. `gap` is
    /// how far that way its own cell ends.
    pub fn wall_closeness<W: World>(w: W, x: i32, y: i32, way: Vec3i, gap: i32) -> i32 {
        #![inline(always)]
        if !is_air::<W>(w, x + way.x, y + way.y) {
            return UNIT - (gap >> 3u32);
        }
        let is_open = is_air::<W>(w, x + 2i32 * way.x, y + 2i32 * way.y);
        select(UNIT / 2i32 - (gap >> 3u32), 0i32, is_open)
    }

    /// A push away from matter of up to half of `speed`, which keeps a crowd from pressing it there.
    pub fn herd_berth<W: World>(w: W, place: Vec3i, speed: i32) -> Vec3i {
        #![inline]
        let x = place.x >> 16u32;
        let y = place.y >> 16u32;
        let across = place.x & 65535i32;
        let down = place.y & 65535i32;
        let west = wall_closeness::<W>(w, x, y, vec3i(-1i32, 0i32, 0i32), across);
        let east = wall_closeness::<W>(w, x, y, vec3i(1i32, 0i32, 0i32), 65535i32 - across);
        let north = wall_closeness::<W>(w, x, y, vec3i(0i32, -1i32, 0i32), down);
        let south = wall_closeness::<W>(w, x, y, vec3i(0i32, 1i32, 0i32), 65535i32 - down);
        stretched(vec3i(west - east, north - south, 0i32), speed / 2i32)
    }

    /// Whether there is matter within three cells of a place, along any of eight lines.
    pub fn is_hemmed_in<W: World>(w: W, place: Vec3i) -> bool {
        #![inline]
        for probe in 0i32..27i32 {
            let cells = probe / 9i32 + 1i32;
            let x = (place.x >> 16u32) + (probe % 3i32 - 1i32) * cells;
            let y = (place.y >> 16u32) + (probe / 3i32 % 3i32 - 1i32) * cells;
            if !is_air::<W>(w, x, y) {
                return true;
            }
        }
        false
    }

    /// To go at `velocity` with no regard for the rest of its blend. Beside walls the pushes and
    /// pulls of others would hold it in a corner, or keep it out of a door.
    pub fn in_file(bug: Motion, velocity: Vec3i, aim: Vec3i) -> Intent {
        #![inline(always)]
        let mut intent = intent_from(want_velocity(bug, velocity, aim), Reason::Fired);
        intent.reason = Reason::FiredAlone;
        intent
    }

    /// `velocity`, and what keeps it from walls. Unless the drive at `block` is in a blend, which can
    /// do that itself, it also keeps it from its own.
    pub fn herd_stride<W: World>(w: W, me: Steerer, block: u32, velocity: Vec3i) -> Vec3i {
        #![inline]
        let apart = W::setting(w, body_block(me.species) + STEERER_APART);
        let speed = W::setting(w, body_block(me.species) + STEERER_SPEED) as i32;
        let mut wanted = velocity + herd_berth::<W>(w, me.place, speed / 2i32);
        if apart != 0u32 && W::setting(w, block + DRIVE_IS_BLENDED) == 0u32 {
            let parting = separate::<W>(w, me, apart);
            wanted += scaled(parting.push, UNIT * 3i32 / 4i32);
        }
        wanted
    }
}
