//! The settings and the memory of a wandering bug.

use teem_fixed::builtins::{Vec3i, vec3i};
use teem_fixed::vectors::zero_vector;

use crate::desire::Wish;
use crate::kernel::motions::from_own_frame;
use crate::kernel::wandering::*;
use crate::scale::{Scale, whole_way};
use crate::steer::{Pilot, bits_of};
use crate::vector::{Wide, amount, finite};
use crate::{Desire, Steer, Vector};

/// It bounds the work after a long pause.
const MOST_TICKS_A_STEP: u64 = 1024;

/// How one bug wanders, and where its target is now.
///
/// The bug carries a sphere (a circle in 2D), and seeks a target on it, which starts at the point
/// farthest from the bug. Each tick a random vector is added to the target, and the target is put
/// back on the sphere. A larger radius turns more sharply, a larger range more restlessly, a
/// sideways offset spirals to that side, and a sphere round the bug lets it double back.
///
/// Offsets and ranges are `[forward, right]` in 2D, and `[forward, right, up]` in 3D. Ticks have
/// a fixed length, and a step runs as many as fall in it, so the frame rate does not change how
/// the target moves.
///
/// ```
/// use glam::Vec3;
/// use teem_steer::{Bug3, Wander};
///
/// let mut wander = Wander::new(1.0, [3.0, 0.0, 0.0]).with_range([0.0; 3], [0.2; 3]).with_seed(7);
/// let bug = Bug3::new(1, Vec3::ZERO, Vec3::X);
///
/// let desire = bug.steer(1.0 / 60.0).wander(&mut wander);
/// let (target, sphere) = (desire.target().unwrap(), desire.sphere().unwrap());
/// assert_eq!(sphere.centre(), Vec3::X * 3.0);
/// assert!((target.distance(sphere.centre()) - 1.0).abs() < 0.001);
/// ```
#[derive(Clone, Debug)]
pub struct Wander<const N: usize> {
    walk: Walk,
}

#[derive(Clone, Debug)]
struct Walk {
    radius: f64,
    offset: Wide,
    inner_range: Wide,
    outer_range: Wide,
    speeds: Option<[f64; 2]>,
    seed: u64,
    init_seed_frame: u64,
    use_random: bool,
    tick_length: f64,
    /// The target's direction from the centre, once a tick has placed it.
    mark: Option<Vec3i>,
    ticks: u64,
    /// The ticks since the sequence last started.
    draws: u64,
    /// The part of a tick that has passed.
    phase: f64,
}

impl<const N: usize> Wander<N> {
    /// With a sphere of `radius` at `offset` from the bug, ranges from 0 to a tenth of the radius,
    /// 60 ticks a second, and seed 0.
    pub fn new(radius: f32, offset: [f32; N]) -> Self {
        let walk = Walk {
            radius: amount(radius),
            offset: Wide::of_parts(offset, finite),
            inner_range: Wide::ZERO,
            outer_range: Wide::of_parts([radius / 10.0; N], amount),
            speeds: None,
            seed: 0,
            init_seed_frame: 0,
            use_random: true,
            tick_length: amount(1.0 / 60.0),
            mark: None,
            ticks: 0,
            draws: 0,
            // From the middle of a tick, a step that is a hair short of one still runs one.
            phase: 0.5,
        };
        Self { walk }
    }

    /// Each part of the random vector has either sign, and a size between `inner` and `outer`.
    #[must_use]
    pub fn with_range(mut self, inner: [f32; N], outer: [f32; N]) -> Self {
        self.walk.inner_range = Wide::of_parts(inner, amount);
        self.walk.outer_range = Wide::of_parts(outer, amount);
        self
    }

    /// In place of the bug's desired speed, one that runs from `min_speed` with the target at the
    /// sphere's nearest point to `max_speed` at its farthest. If all points are equally far, it is
    /// `max_speed`. The bug's own greatest speed still holds.
    #[must_use]
    pub fn with_speed_range(mut self, min_speed: f32, max_speed: f32) -> Self {
        self.walk.speeds = Some([min_speed, max_speed].map(amount));
        self
    }

    /// Picks the random sequence, together with the bug's id.
    #[must_use]
    pub fn with_seed(mut self, seed: u64) -> Self {
        self.walk.seed = seed;
        self
    }

    /// At this tick, counted from 0, the sequence and the target start over.
    #[must_use]
    pub fn with_init_seed_frame(mut self, tick: u64) -> Self {
        self.walk.init_seed_frame = tick;
        self
    }

    /// With `false`, no random vector is added, and the target stays where it is on the sphere.
    #[must_use]
    pub fn with_random(mut self, use_random: bool) -> Self {
        self.walk.use_random = use_random;
        self
    }

    /// The seconds in a tick. With zero, every step that takes any time is one tick.
    #[must_use]
    pub fn with_tick_length(mut self, seconds: f32) -> Self {
        self.walk.tick_length = amount(seconds);
        self
    }
}

impl<V: Vector<N>, const N: usize> Steer<V, N> {
    /// To roam, by seeking a target that drifts over a sphere. It moves that target on by this
    /// step, so call it once a step.
    pub fn wander(&self, wander: &mut Wander<N>) -> Desire<V, N> {
        wander.walk.pass(self.pilot.dt, self.pilot.body.id);
        Desire::of(self.pilot.wander(&wander.walk))
    }
}

impl Walk {
    fn mark(&self) -> Vec3i {
        let ahead = || first_target(Sphere { offset: whole_way(self.offset), radius: 0 });
        self.mark.unwrap_or_else(ahead)
    }

    /// Neither size is rounded to less than 1/16,384 of the other, unless it is zero, since the
    /// range of speeds spans the smaller of them.
    fn sphere(&self) -> (Scale, Sphere) {
        let distance = self.offset.length();
        let lengths = Scale::for_lengths(&[distance, self.radius]);
        let least = distance.max(self.radius) / 16_384.0;
        let offset = lengths.vector(self.offset.unit() * distance.max(least));
        let radius = if self.radius > 0.0 { lengths.size(self.radius.max(least)) } else { 0 };
        (lengths, Sphere { offset, radius: radius as i32 })
    }

    fn pass(&mut self, dt: f64, id: u64) {
        if dt == 0.0 {
            return;
        }
        let ticks = if self.tick_length > 0.0 { dt / self.tick_length } else { 1.0 };
        self.phase += ticks.min(MOST_TICKS_A_STEP as f64);
        while self.phase >= 1.0 {
            self.phase -= 1.0;
            self.tick(id);
        }
    }

    fn tick(&mut self, id: u64) {
        if self.ticks == self.init_seed_frame {
            (self.mark, self.draws) = (None, 0);
        }
        if self.use_random {
            let ranges = [self.inner_range, self.outer_range];
            let lengths =
                Scale::for_lengths(&[self.radius, ranges[0].length(), ranges[1].length()]);
            let [inner, outer] = ranges.map(|range| lengths.vector(range));
            let nudge = jitter(bits_of(&[self.seed, self.draws, id]), inner, outer);
            let sphere = Sphere { offset: zero_vector(), radius: lengths.size(self.radius) as i32 };
            self.mark = Some(nudged_target(sphere, self.mark(), nudge));
        }
        (self.ticks, self.draws) = (self.ticks + 1, self.draws + 1);
    }
}

impl Pilot {
    fn wander(&self, walk: &Walk) -> Option<Wish> {
        let speeds = walk.speeds.unwrap_or([self.speed; 2]);
        let mut bug = self.whole_beside(speeds[0].max(speeds[1]));
        let ((lengths, sphere), mark) = (walk.sphere(), walk.mark());
        let [slowest, fastest] = speeds.map(|speed| bug.speeds.size(speed) as i32);
        let speed = ranged_speed(sphere, mark, slowest, fastest) as u32;
        bug.motion.speed = speed.min(bug.speeds.size(self.max_speed)) as i32;

        // The kernel has a left-handed bug on its back.
        let turned = |own: Vec3i| vec3i(own.x, own.y, own.z * self.body.hand);
        let sphere = Sphere { offset: turned(sphere.offset), ..sphere };
        let centre = lengths.vector_back(from_own_frame(bug.motion, sphere.offset));
        let wish = bug.aimed_wish(want_wander(bug.motion, sphere, turned(mark)), lengths)?;
        Some(wish.within(self.body.position + centre, walk.radius))
    }
}
