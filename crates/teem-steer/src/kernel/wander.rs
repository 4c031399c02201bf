//! Wandering: seeking a target that drifts over a sphere, which the bug carries along.

#[cfg_attr(feature = "wgsl", wgsl_rs::wgsl(skip_validation))]
pub mod wandering {
    use crate::kernel::motion::motions::*;
    use teem_fixed::angles::*;
    use teem_fixed::builtins::*;
    use teem_fixed::draws::*;
    use teem_fixed::vectors::*;

    /// Vectors are given as forward, right and up, and lengths are under 2²⁸.
    #[derive(Clone, Copy, Debug)]
    pub struct Sphere {
        pub offset: Vec3i,
        pub radius: i32,
    }

    /// A target is kept as its direction from the sphere's centre. This one is farthest from the bug.
    pub fn first_target(sphere: Sphere) -> Vec3i {
        #![inline]
        vector_or(direction_of(sphere.offset), vec3i(UNIT, 0i32, 0i32))
    }

    pub fn jitter_part(bits: u32, inner: i32, outer: i32) -> i32 {
        #![inline(always)]
        (inner + portion(outer - inner, below(bits, 16385u32) as i32)) * coin(bits)
    }

    /// Each part has either sign, and a size between its `inner` and its `outer`.
    pub fn jitter(bits: u32, inner: Vec3i, outer: Vec3i) -> Vec3i {
        #![inline]
        vec3i(
            jitter_part(draw(bits, 1u32, 0u32), inner.x, outer.x),
            jitter_part(draw(bits, 2u32, 0u32), inner.y, outer.y),
            jitter_part(draw(bits, 3u32, 0u32), inner.z, outer.z),
        )
    }

    /// The target with `nudge` added, and put back on the sphere.
    pub fn nudged_target(sphere: Sphere, mark: Vec3i, nudge: Vec3i) -> Vec3i {
        #![inline]
        if is_zero(nudge) {
            return mark;
        }
        vector_or(direction_of(stretched(mark, sphere.radius) + nudge), mark)
    }

    /// From `slowest` with the target at the sphere's nearest point to `fastest` at its farthest.
    pub fn ranged_speed(sphere: Sphere, mark: Vec3i, slowest: i32, fastest: i32) -> i32 {
        #![inline]
        let outward = polar(sphere.offset);
        let centre = outward.size as i32;
        let nearest = abs(centre - sphere.radius) as u32;
        let gap = size_of_vector(sphere.offset + stretched(mark, sphere.radius));
        // This is (gap − nearest) / (farthest − nearest) by the law of cosines. Those differences
        // themselves are lost in rounding when the radius and the offset differ much in size.
        let chord = min(size_of_vector(mark + outward.direction) as i32, 2i32 * UNIT);
        let span = portion(max(centre, sphere.radius), chord) as u32;
        let share = portion(chord / 2i32, share_of(span, gap + nearest));
        let is_even = min(centre, sphere.radius) == 0i32;
        select(slowest + portion(fastest - slowest, share), fastest, is_even)
    }

    pub fn want_wander(bug: Motion, sphere: Sphere, mark: Vec3i) -> Want {
        #![inline]
        let aim = from_own_frame(bug, sphere.offset + stretched(mark, sphere.radius));
        want_course(bug, aim, aim)
    }
}
