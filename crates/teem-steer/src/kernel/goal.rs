//! Desires about a direction or a place that stands still.

#[cfg_attr(feature = "wgsl", wgsl_rs::wgsl(skip_validation))]
pub mod goals {
    use crate::kernel::motion::motions::*;
    use teem_fixed::builtins::*;
    use teem_fixed::roots::*;
    use teem_fixed::vectors::*;

    pub fn want_head(bug: Motion, way: Vec3i) -> Want {
        #![inline(always)]
        if bug.speed == 0i32 {
            return content();
        }
        want_course(bug, way, zero_vector())
    }

    /// `flow` is the field's direction where the bug is.
    pub fn want_follow_field(bug: Motion, flow: Vec3i) -> Want {
        #![inline]
        if is_zero(flow) {
            return content();
        }
        want_course(bug, flow, zero_vector())
    }

    pub fn want_seek(bug: Motion, goal: Vec3i) -> Want {
        #![inline]
        if is_zero(goal) {
            return content();
        }
        want_course(bug, goal, goal)
    }

    pub fn want_flee(bug: Motion, danger: Vec3i, radius: u32) -> Want {
        #![inline]
        if size_of_vector(danger) >= radius {
            return content();
        }
        want_course(bug, -danger, danger)
    }

    /// Two distances that depend on the bug's speed.
    #[derive(Clone, Copy, Debug)]
    pub struct Brakes {
        /// Where it begins to slow down: at least speed² / force, which leaves it half its force
        /// to turn with, so that it cannot orbit.
        pub slowing: u32,
        /// How far it goes in one step.
        pub stride: u32,
    }

    /// The velocity that slows evenly to a stop at `goal`, and never steps past it.
    pub fn approach(goal: Vec3i, speed: i32, brakes: Brakes) -> Vec3i {
        #![inline]
        let way = polar(goal);
        // A ratio of roots stays fine near the goal, where the root of a ratio would not.
        let spare = min(count_leading_zeros(brakes.slowing), 31u32);
        let near = whole_root(min(way.size, brakes.slowing) << spare);
        let even = share_of(near, whole_root(brakes.slowing << spare));
        let share = min(even, share_of(way.size, brakes.stride));
        // Rounding can leave it a hair past the goal, which is not worth turning round for.
        let is_there = way.size <= (brakes.stride >> 10u32) + 2u32;
        stretched(way.direction, select(portion(speed, share), 0i32, is_there))
    }

    pub fn want_arrive(bug: Motion, goal: Vec3i, brakes: Brakes) -> Want {
        #![inline]
        want_velocity(bug, approach(goal, bug.speed, brakes), goal)
    }

    /// The place `clearance` behind an obstacle's centre, as seen by a hunter.
    pub fn hiding_place(hunter: Vec3i, obstacle: Vec3i, clearance: i32) -> Vec3i {
        #![inline]
        obstacle + stretched(direction_of(obstacle - hunter), clearance)
    }
}
