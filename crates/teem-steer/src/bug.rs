//! The thing that steers.

use std::marker::PhantomData;

use teem_fixed::UNIT;
use teem_fixed::builtins::{Vec3i, vec3i};
use teem_fixed::vectors::{is_zero, vector_or};

use crate::kernel::motions::upright;
use crate::scale::{direction, direction_back};
use crate::vector::{Wide, amount, narrowed};
use crate::{Steer, Vector};

/// What a sudden stop leaves of a speed, up to this share, is rounding, and points anywhere.
const REMNANT: f64 = 1.0 / 65_536.0;

/// A [`Bug`] in a plane.
pub type Bug2<V> = Bug<V, 2>;
/// A [`Bug`] in space.
pub type Bug3<V> = Bug<V, 3>;

/// Anything that moves: a creature that steers, or one that others react to, such as the player.
///
/// Keep it from frame to frame, since it remembers its heading at rest and which way is up. Move
/// it with [`advance`](Self::advance), or tell it with [`set_motion`](Self::set_motion) where your
/// own physics put it.
///
/// ```
/// use glam::Vec3;
/// use teem_steer::Bug3;
///
/// let (mut position, mut velocity, dt) = (Vec3::ZERO, Vec3::ZERO, 0.02);
/// let mut bug = Bug3::new(1, position, velocity).with_speed(3.0).with_max_force(6.0);
/// for _ in 0..100 {
///     let steer = bug.steer(dt);
///     velocity += steer.force(steer.head(Vec3::Z)) * dt;
///     position += velocity * dt;
///     bug.set_motion(position, velocity);
/// }
/// assert!(velocity.abs_diff_eq(Vec3::Z * 3.0, 0.001));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Bug<V, const N: usize> {
    pub(crate) body: Body,
    vector: PhantomData<fn() -> V>,
}

/// A bug without the game's type, so that the desires are compiled once.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Body {
    pub id: u64,
    pub position: Wide,
    pub velocity: Wide,
    pub heading: Vec3i,
    pub up: Vec3i,
    /// The way that is up for bugs of its world, however it has rolled since.
    pub sky: Vec3i,
    /// 1 in right-handed axes, and −1 in left-handed ones.
    pub hand: i32,
    pub is_flat: bool,
    pub speed: f64,
    pub max_speed: Option<f64>,
    pub max_force: f64,
    pub radius: f64,
    /// Its speed when it last took its heading from its velocity.
    last_pace: f64,
}

impl Body {
    fn face(&mut self, way: Wide) {
        let heading = direction(way);
        if !is_zero(heading) && heading != self.heading {
            self.up = upright(heading, self.up, self.heading);
            self.heading = heading;
        }
    }

    fn set_velocity(&mut self, velocity: Wide) {
        self.velocity = velocity;
        let pace = velocity.length();
        if pace > self.last_pace * REMNANT {
            self.last_pace = pace;
            self.face(velocity);
        }
    }

    fn advance(&mut self, force: Wide, dt: f64) {
        let velocity = (self.velocity + force * dt).bounded();
        let has_stopped = velocity.length() <= self.velocity.length() * REMNANT;
        self.set_velocity(if has_stopped { Wide::ZERO } else { velocity });
        self.position = (self.position + self.velocity * dt).bounded();
    }
}

impl<V: Vector<N>, const N: usize> Bug<V, N> {
    const SKY: Vec3i = if N == 2 { vec3i(0, 0, UNIT) } else { vec3i(0, UNIT, 0) };

    /// A bug with a speed of 1, a greatest force of 1 and no size. At rest it faces +x.
    ///
    /// Give each bug an `id` of its own. That picks its random numbers, and lets it skip itself in
    /// a list of bugs.
    pub fn new(id: u64, position: V, velocity: V) -> Self {
        let mut body = Body {
            id,
            position: Wide::of(position),
            velocity: Wide::ZERO,
            heading: vec3i(UNIT, 0, 0),
            up: Self::SKY,
            sky: Self::SKY,
            hand: 1,
            is_flat: N == 2,
            speed: 1.0,
            max_speed: None,
            max_force: 1.0,
            radius: 0.0,
            last_pace: 0.0,
        };
        body.set_velocity(Wide::of(velocity));
        Self { body, vector: PhantomData }
    }

    /// The speed that it desires.
    #[must_use]
    pub fn with_speed(mut self, speed: f32) -> Self {
        self.body.speed = amount(speed);
        self
    }

    /// The speed that steering never takes it past. Unless set, this is its desired speed.
    #[must_use]
    pub fn with_max_speed(mut self, max_speed: f32) -> Self {
        self.body.max_speed = Some(amount(max_speed));
        self
    }

    /// The most that steering changes its velocity in a second. Its mass is 1.
    #[must_use]
    pub fn with_max_force(mut self, max_force: f32) -> Self {
        self.body.max_force = amount(max_force);
        self
    }

    /// The size of its body, which it keeps clear of walls, obstacles and other bugs.
    #[must_use]
    pub fn with_radius(mut self, radius: f32) -> Self {
        self.body.radius = amount(radius);
        self
    }

    /// The way that it faces. A bug that moves faces along its velocity, and ignores this.
    #[must_use]
    pub fn with_heading(mut self, heading: V) -> Self {
        if self.body.velocity == Wide::ZERO {
            self.body.face(Wide::of(heading));
        }
        self
    }

    /// For left-handed axes, which in 2D means that y points down the screen.
    ///
    /// This decides only which side is the bug's right. Otherwise that is heading × up, which in 2D
    /// is a quarter turn from +y to +x.
    #[must_use]
    pub fn left_handed(mut self) -> Self {
        self.body.hand = -1;
        self
    }

    /// Its desires for a step of `dt` seconds.
    pub fn steer(&self, dt: f32) -> Steer<V, N> {
        Steer::new(self.body, amount(dt))
    }

    /// Adds `force × dt` to its velocity, and then `velocity × dt` to its position.
    ///
    /// The position is kept in `f64`, so that small steps add up far from the origin too.
    pub fn advance(&mut self, force: V, dt: f32) {
        self.body.advance(Wide::of(force), amount(dt));
    }

    /// Puts it where the game says that it is.
    pub fn set_motion(&mut self, position: V, velocity: V) {
        self.body.position = Wide::of(position);
        self.body.set_velocity(Wide::of(velocity));
    }

    /// The number that it was made with.
    pub fn id(&self) -> u64 {
        self.body.id
    }

    /// Where it is.
    pub fn position(&self) -> V {
        self.body.position.to_game()
    }

    /// How far it goes in a second.
    pub fn velocity(&self) -> V {
        self.body.velocity.to_game()
    }

    /// The unit vector along its velocity, or along the last one that it had.
    pub fn heading(&self) -> V {
        direction_back(self.body.heading).to_game()
    }

    /// The size of its body.
    pub fn radius(&self) -> f32 {
        narrowed(self.body.radius)
    }
}

impl<V: Vector<3>> Bug<V, 3> {
    /// Rolls it so that its back is as near as can be to `up`, in place of +y. A vector along its
    /// heading changes nothing.
    #[must_use]
    pub fn with_up(mut self, up: V) -> Self {
        let Body { heading, up: old, .. } = self.body;
        let sky = direction(Wide::of(up));
        self.body.up = vector_or(upright(heading, sky, Vec3i::default()), old);
        self.body.sky = vector_or(sky, self.body.sky);
        self
    }

    /// The unit vector out of its back, square to its heading. It is carried along as the bug
    /// turns, so it never flips, and is upside down at the top of a loop.
    pub fn up(&self) -> V {
        direction_back(self.body.up).to_game()
    }
}
