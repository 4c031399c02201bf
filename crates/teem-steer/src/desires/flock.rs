//! The three desires of a flock.

use std::borrow::Borrow;
use std::f64::consts::TAU;

use teem_fixed::UNIT;
use teem_fixed::builtins::Vec3i;
use teem_fixed::vectors::{is_zero, zero_vector};

use crate::bug::Body;
use crate::desire::Wish;
use crate::kernel::flocking::{self, *};
use crate::kernel::motions::{Want, random_direction};
use crate::scale::{Scale, direction};
use crate::steer::{Pilot, Whole, bits_of};
use crate::vector::amount;
use crate::{Bug, Desire, Steer, Vector};

/// The kernel's sums have room for so many.
const MOST_NEIGHBOURS: usize = 1 << 16;
const FULL_TURN: u32 = 1 << 16;

/// Which other bugs count as neighbours.
#[derive(Clone, Copy, Debug)]
pub struct Sight {
    radius: f64,
    view: u32,
}

impl Sight {
    /// Those whose centres are within `radius` of the bug's, all round.
    pub fn new(radius: f32) -> Self {
        Self { radius: amount(radius), view: FULL_TURN }
    }

    /// Only those within a cone of so many radians from side to side: π is the half in front.
    #[must_use]
    pub fn with_view(mut self, radians: f32) -> Self {
        self.view = ((amount(radians) / TAU * f64::from(FULL_TURN) + 0.5) as u32).min(FULL_TURN);
        self
    }
}

/// # Flocking
///
/// `others` may be the whole flock, the bug included, or the candidates from a spatial index. Their
/// order does not change the result, up to the 65,536 neighbours that are counted. Each desire is
/// inactive with no neighbours, and reports the radius of its sight as its sphere.
///
/// ```
/// use teem_steer::{Bug2, Sight};
///
/// let flock = [Bug2::new(0, [0.0, 0.0], [1.0, 0.0]), Bug2::new(1, [0.0, 4.0], [0.0, 1.0])];
/// let (near, far) = (Sight::new(1.0), Sight::new(8.0).with_view(4.7));
///
/// let steer = flock[0].steer(0.1);
/// let desire = steer.separate(&flock, near)
///     + steer.align(&flock, far) * 0.1
///     + steer.cohere(&flock, far) * 0.05;
/// assert!(steer.force(desire)[1] > 0.0);
/// assert!(steer.neighbours(&flock, far).eq([1]));
/// ```
impl<V: Vector<N>, const N: usize> Steer<V, N> {
    /// To move away from each neighbour: by speed × (r/d − d/r) at a distance d of a radius r, up
    /// to 16 times its speed in all. Two on the same spot go opposite ways.
    pub fn separate(
        &self,
        others: impl IntoIterator<Item = impl Borrow<Bug<V, N>>>,
        sight: Sight,
    ) -> Desire<V, N> {
        let eye = Eye::new(&self.pilot, sight);
        Desire::of(eye.separate(&mut eye.seen(others)))
    }

    /// To travel along the neighbours' mean heading. It is inactive if their headings cancel.
    pub fn align(
        &self,
        others: impl IntoIterator<Item = impl Borrow<Bug<V, N>>>,
        sight: Sight,
    ) -> Desire<V, N> {
        let eye = Eye::new(&self.pilot, sight);
        Desire::of(eye.align(company_of(eye.seen(others))))
    }

    /// To move toward the neighbours' centre, which is its target: by speed × d/r at a distance d
    /// of a radius r.
    pub fn cohere(
        &self,
        others: impl IntoIterator<Item = impl Borrow<Bug<V, N>>>,
        sight: Sight,
    ) -> Desire<V, N> {
        let eye = Eye::new(&self.pilot, sight);
        Desire::of(eye.cohere(company_of(eye.seen(others))))
    }

    /// The places in `others` of the neighbours that those three count.
    pub fn neighbours(
        &self,
        others: impl IntoIterator<Item = impl Borrow<Bug<V, N>>>,
        sight: Sight,
    ) -> impl Iterator<Item = usize> {
        Eye::new(&self.pilot, sight).seen(others).map(|seen| seen.index)
    }
}

struct Seen {
    index: usize,
    id: u64,
    steps: Vec3i,
    heading: Vec3i,
}

fn company_of(seen: impl Iterator<Item = Seen>) -> Company {
    seen.fold(no_company(), |company, other| joined_by(company, other.steps, other.heading, 1))
}

#[derive(Clone, Copy)]
struct Eye<'a> {
    pilot: &'a Pilot,
    radius: f64,
    lengths: Scale,
    sight: flocking::Sight,
}

impl<'a> Eye<'a> {
    fn new(pilot: &'a Pilot, Sight { radius, view }: Sight) -> Self {
        let lengths = Scale::for_lengths(&[radius]);
        Self { pilot, radius, lengths, sight: sight_of(lengths.size(radius), view) }
    }

    fn seen<V, const N: usize>(
        self,
        others: impl IntoIterator<Item = impl Borrow<Bug<V, N>>>,
    ) -> impl Iterator<Item = Seen> {
        let others = others.into_iter().enumerate();
        others
            .filter_map(move |(index, it)| self.see(index, &it.borrow().body))
            .take(MOST_NEIGHBOURS)
    }

    #[inline]
    fn see(&self, index: usize, other: &Body) -> Option<Seen> {
        let offset = self.pilot.offset_of(other.position);
        if offset.dot(offset) >= self.radius * self.radius || other.id == self.pilot.body.id {
            return None;
        }
        let steps = in_steps(self.sight, self.lengths.vector(offset));
        // Steps are too coarse to tell the bearing of one that is very near.
        let is_in_view = self.sight.edge == -UNIT
            || is_in_angle(self.sight, self.pilot.body.heading, direction(offset));
        is_in_view.then_some(Seen { index, id: other.id, steps, heading: other.heading })
    }

    fn separate(&self, seen: &mut dyn Iterator<Item = Seen>) -> Option<Wish> {
        let (mut pressure, mut twin) = (no_pressure(), None::<u64>);
        for other in seen {
            pressure = pressed_by(pressure, self.sight, other.steps, 1);
            if is_zero(other.steps) {
                twin = Some(twin.map_or(other.id, |id| id.min(other.id)));
            }
        }
        let (bug, count) = (self.among(pressure.count)?, pressure.count);
        let parting = twin.map_or(zero_vector(), |id| self.parting_from(id));
        let want = want_separate(bug.motion, pressure, self.sight, parting);
        Some(self.reasoned(push(&bug, want), count))
    }

    /// The two draw the same line, and take one end each.
    fn parting_from(&self, twin: u64) -> Vec3i {
        let Body { id, is_flat, .. } = self.pilot.body;
        let line = random_direction(bits_of(&[id.min(twin), id.max(twin)]), is_flat);
        if id < twin { line } else { -line }
    }

    fn align(&self, company: Company) -> Option<Wish> {
        let bug = self.among(company.count)?;
        Some(self.reasoned(bug.wish(want_align(bug.motion, company, 0))?, company.count))
    }

    fn cohere(&self, company: Company) -> Option<Wish> {
        let bug = self.among(company.count)?;
        let want = want_cohere(bug.motion, company, self.sight);
        let centre = self.pilot.body.position + self.lengths.vector_back(want.aim);
        Some(self.reasoned(push(&bug, want).aimed_at(centre), company.count))
    }

    fn among(&self, count: i32) -> Option<Whole> {
        (count > 0).then(|| self.pilot.whole())
    }

    fn reasoned(&self, wish: Wish, count: i32) -> Wish {
        Wish { neighbours: count as usize, ..wish }.within(self.pilot.body.position, self.radius)
    }
}

/// For a desire that adds to whatever velocity the bug has.
fn push(bug: &Whole, want: Want) -> Wish {
    Wish { change: bug.speeds.vector_back(want.change), ..Wish::default() }
}
