//! The move nearest to a wish that keeps to some straight limits.

use crate::vector::{Vector, greater, lesser};

/// In tiles. Far less than the margins that bodies keep, and far more than rounding.
const SLACK: f64 = 1e-12;

/// A move must go at least so far along `normal`. A negative amount is room to go the other way.
#[derive(Clone, Copy, Default)]
pub(super) struct Limit {
    pub normal: Vector,
    /// When it goes its own way. This is never above zero, so standing still meets it.
    pub walking: f64,
    /// When it gets out of those who press on it. It is above zero for them.
    pub escaping: f64,
}

#[derive(Clone, Default)]
pub(super) struct Limits {
    room: Vec<Limit>,
    count: usize,
}

impl Limits {
    pub fn clear(&mut self) {
        self.count = 0;
    }

    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// It is written either way, since a branch on `counts` would be a coin toss.
    #[inline]
    pub fn add_if(&mut self, counts: bool, limit: Limit) {
        match self.room.get_mut(self.count) {
            Some(free) => *free = limit,
            None => self.room.push(limit),
        }
        self.count += usize::from(counts);
    }

    /// The move of at most `stride` that goes the `least` along each limit, if there is one.
    ///
    /// When a limit rules out the best move so far, the new best lies on that limit's line.
    #[inline]
    pub fn nearest(
        &self,
        wish: Vector,
        stride: f64,
        least: impl Fn(&Limit) -> f64,
    ) -> Option<Vector> {
        let mut best = wish.at_most(stride);
        for (index, limit) in self.room[..self.count].iter().enumerate() {
            let needed = least(limit);
            if best.dot(limit.normal) >= needed - SLACK {
                continue;
            }
            if needed > stride {
                return None;
            }
            let (foot, along) = (limit.normal * needed, limit.normal.right());
            let mut high = greater(stride * stride - needed * needed, 0.0).sqrt();
            let mut low = -high;
            for earlier in &self.room[..index] {
                // Adding zero turns -0 into 0, so a parallel line gives the right infinity.
                let slope = along.dot(earlier.normal) + 0.0;
                let crossing = (least(earlier) - SLACK - foot.dot(earlier.normal)) / slope;
                low = greater(if slope >= 0.0 { crossing } else { low }, low);
                high = lesser(if slope < 0.0 { crossing } else { high }, high);
            }
            if low > high {
                return None;
            }
            best = foot + along * lesser(greater(wish.dot(along), low), high);
        }
        Some(best)
    }
}
