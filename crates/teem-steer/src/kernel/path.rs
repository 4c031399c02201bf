//! Following a line of waypoints. The caller finds the nearest leg, and walks on from there.

#[cfg_attr(feature = "wgsl", wgsl_rs::wgsl(skip_validation))]
pub mod paths {
    use teem_fixed::builtins::*;
    use teem_fixed::vectors::*;

    /// A point on a leg.
    #[derive(Clone, Copy, Debug)]
    pub struct OnPath {
        pub place: Vec3i,
        /// What is left of the distance to walk, when the leg ended first.
        pub left: u32,
    }

    /// The point of the leg from `start` to `end` that is nearest to `point`.
    pub fn nearest_on_leg(point: Vec3i, start: Vec3i, end: Vec3i) -> Vec3i {
        #![inline]
        let leg = polar(end - start);
        let gone = extent_along(point - start, leg.direction);
        let to_go = extent_along(end - point, leg.direction);
        // Measuring from the nearer end makes the corner that two legs share come out the same.
        let from_start = start + stretched(leg.direction, max(gone, 0i32));
        select(from_start, end - stretched(leg.direction, max(to_go, 0i32)), to_go < gone)
    }

    /// Walks from a point of a leg toward its `end`.
    pub fn walk_leg(walker: OnPath, end: Vec3i) -> OnPath {
        #![inline]
        let rest = polar(end - walker.place);
        if rest.size <= walker.left {
            return OnPath { place: end, left: walker.left - rest.size };
        }
        OnPath { place: walker.place + stretched(rest.direction, walker.left as i32), left: 0u32 }
    }
}
