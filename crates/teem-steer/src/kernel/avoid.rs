//! Desires to keep clear of things. Each turns the bug along what is in its way, and the more away
//! from it the closer that is.

#[cfg_attr(feature = "wgsl", wgsl_rs::wgsl(skip_validation))]
pub mod avoiding {
    use crate::kernel::motion::motions::*;
    use crate::kernel::quarry::quarries::*;
    use teem_fixed::angles::*;
    use teem_fixed::builtins::*;
    use teem_fixed::vectors::*;

    /// In place of the distance to an impact: there will be none.
    pub const NO_IMPACT: u32 = 4294967295u32;

    /// Along a surface that faces `normal`, and by `urgency` (in `UNIT`s) away from it. Met head
    /// on, the bug turns right.
    pub fn want_glance(bug: Motion, normal: Vec3i, urgency: i32, aim: Vec3i) -> Want {
        #![inline]
        let across = square_part(bug.heading * 64i32, normal);
        let tangent = select(direction_of(across), right_of(bug), longest_part(across) < 4096i32);
        let leaving = extent_along(bug.heading, normal) > 0i32;
        want_course(bug, select(tangent, bug.heading, leaving) + stretched(normal, urgency), aim)
    }

    /// For a wall that a feeler of length `reach` touches at `touch`.
    pub fn want_avoid_wall(bug: Motion, touch: Vec3i, normal: Vec3i, reach: u32) -> Want {
        #![inline]
        let gap = size_of_vector(touch);
        if gap >= reach {
            return content();
        }
        want_glance(bug, normal, UNIT - share_of(gap, reach), touch)
    }

    /// How far something that goes along `course` is from the surface of a sphere at `centre`, if
    /// it is on its way into that sphere.
    pub fn gap_to_impact(course: Vec3i, centre: Vec3i, radius: u32) -> u32 {
        #![inline]
        let distance = size_of_vector(centre);
        let closes = extent_along(centre, course) > 0i32;
        let hits = closes && size_of_vector(part_across(centre, course)) < radius;
        select(select(NO_IMPACT, max(distance, radius) - radius, hits), 0u32, distance < radius)
    }

    /// `radius` is the obstacle's and the bug's together.
    pub fn want_avoid_obstacle(bug: Motion, centre: Vec3i, radius: u32, reach: u32) -> Want {
        #![inline]
        let gap = gap_to_impact(bug.heading, centre, radius);
        if gap >= reach {
            return content();
        }
        let normal = vector_or(-direction_of(centre), bug.heading);
        want_glance(bug, normal, UNIT - share_of(gap, reach), centre)
    }

    /// The bug's direction as another mover sees it, or zero if they move alike.
    pub fn course_relative_to(bug: Motion, other: Mover) -> Vec3i {
        #![inline]
        let course = polar(bug.velocity - stretched(other.heading, other.speed));
        // Between two that fly side by side, rounding alone leaves a course, which points anywhere.
        select(
            course.direction,
            zero_vector(),
            course.size <= (other.speed as u32) / 2048u32 + 1u32,
        )
    }

    /// The side that a bug takes of a course which leads dead on to another: its right, or its left if
    /// it flies upside down. Two that agree on the `sky` part whatever their own ways up.
    pub fn passing_side(course: Vec3i, up: Vec3i, sky: Vec3i) -> Vec3i {
        #![inline]
        // A little off any axis and any diagonal, where a bug's `up` might be just square to it.
        let askew = sky + vec3i(1409i32, 911i32, 577i32);
        let right = crossed(course, select(up, -up, extent_along(up, askew) < 0i32));
        let across = vector_or(crossed(course, askew / 2i32), crossed(course, sky));
        direction_of(select(right, across, longest_part(right) < UNIT / 16i32))
    }

    /// Sidesteps a mover that it would come within `radius` of. `sky` is the direction that is usually up.
    pub fn want_avoid_collision(
        bug: Motion,
        other: Mover,
        radius: u32,
        reach: u32,
        sky: Vec3i,
    ) -> Want {
        #![inline]
        let course = course_relative_to(bug, other);
        let gap = gap_to_impact(course, other.offset, radius);
        if gap >= reach {
            return content();
        }
        let miss = polar(square_part(other.offset, course));
        let dead_on = miss.size <= size_of_vector(other.offset) / 256u32;
        let right = vector_or(passing_side(course, bug.up, sky), right_of(bug));
        let aside = select(-miss.direction, right, dead_on);
        let urgency = UNIT + UNIT / 4i32 - share_of(gap, reach);
        want_course(bug, bug.heading + stretched(aside, urgency), other.offset)
    }

    /// How deep the bug is in the margins of one axis, in `UNIT`s, positive at the low end.
    pub fn depth_in_margins(low: i32, high: i32, margin: u32) -> i32 {
        #![inline]
        let reach = max(margin, 1u32);
        share_of(max(high, 0i32) as u32, reach) - share_of(max(-low, 0i32) as u32, reach)
    }

    /// To stay `margin` inside the box from `low` to `high`. An axis with zero for both is free.
    pub fn want_contain(bug: Motion, low: Vec3i, high: Vec3i, margin: u32) -> Want {
        #![inline]
        let inward = polar(vec3i(
            depth_in_margins(low.x, high.x, margin),
            depth_in_margins(low.y, high.y, margin),
            depth_in_margins(low.z, high.z, margin),
        ));
        let urgency = min(inward.size as i32, UNIT);
        if urgency == 0i32 || min(extent_along(bug.heading, inward.direction), UNIT) > urgency {
            return content();
        }
        want_glance(bug, inward.direction, urgency * 2i32, zero_vector())
    }
}
