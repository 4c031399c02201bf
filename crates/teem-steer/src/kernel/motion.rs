//! How a bug moves, and what a desire answers.

#[cfg_attr(feature = "wgsl", wgsl_rs::wgsl(skip_validation))]
pub mod motions {
    use teem_fixed::angles::*;
    use teem_fixed::builtins::*;
    use teem_fixed::draws::*;
    use teem_fixed::roots::*;
    use teem_fixed::vectors::*;

    #[derive(Clone, Copy, Debug)]
    pub struct Motion {
        pub velocity: Vec3i,
        /// The direction of its velocity, or the last one that it had.
        pub heading: Vec3i,
        /// A direction square to its heading. In a plane it is the plane's normal.
        pub up: Vec3i,
        /// The speed that it desires.
        pub speed: i32,
    }

    #[derive(Clone, Copy, Debug)]
    pub struct Want {
        /// The change of velocity.
        pub change: Vec3i,
        /// The place that it steers to or away from, or zero if there is none.
        pub aim: Vec3i,
        /// False if the desire has nothing to ask for, which lets a lower one have its say.
        pub is_active: bool,
    }

    pub fn content() -> Want {
        #![inline(always)]
        Want { change: zero_vector(), aim: zero_vector(), is_active: false }
    }

    pub fn want_velocity(bug: Motion, velocity: Vec3i, aim: Vec3i) -> Want {
        #![inline(always)]
        Want { change: velocity - bug.velocity, aim, is_active: true }
    }

    /// To travel at its own speed along a vector of any length, or on ahead if that is zero.
    pub fn want_course(bug: Motion, way: Vec3i, aim: Vec3i) -> Want {
        #![inline(always)]
        want_velocity(bug, stretched(vector_or(direction_of(way), bug.heading), bug.speed), aim)
    }

    pub fn right_of(bug: Motion) -> Vec3i {
        #![inline(always)]
        crossed(bug.heading, bug.up)
    }

    /// A vector given as forward, right and up.
    pub fn from_own_frame(bug: Motion, own: Vec3i) -> Vec3i {
        #![inline(always)]
        stretched(bug.heading, own.x) + stretched(right_of(bug), own.y) + stretched(bug.up, own.z)
    }

    /// `part_across`, for a result whose direction counts. A direction's length is a little off,
    /// which tilts a short result, and a second pass mends that.
    pub fn square_part(v: Vec3i, direction: Vec3i) -> Vec3i {
        #![inline]
        part_across(part_across(v, direction), direction)
    }

    /// The direction nearest to `up` that is square to `heading`. For a bug that has pitched onto
    /// `up` itself, it follows from the heading that it had `before`.
    pub fn upright(heading: Vec3i, up: Vec3i, before: Vec3i) -> Vec3i {
        #![inline(always)]
        let across = part_across(up * 64i32, heading);
        let pitched = before * -extent_along(up, heading);
        direction_of(part_across(select(across, pitched, longest_part(across) < UNIT), heading))
    }

    /// A direction drawn evenly from the sphere, or from the circle in x and y.
    pub fn random_direction(bits: u32, is_flat: bool) -> Vec3i {
        #![inline(always)]
        let angle = scramble(bits) >> 16u32;
        let z = select(signed_within(bits, 16384u32), 0i32, is_flat);
        let ring = whole_root((UNIT * UNIT - z * z) as u32) as i32;
        vec3i(portion(cosine(angle), ring), portion(sine(angle), ring), z)
    }
}
