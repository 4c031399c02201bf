//! Paths, and the desire to follow one.

use std::marker::PhantomData;
use std::sync::Arc;

use crate::desire::Wish;
use crate::steer::Pilot;
use crate::vector::{Wide, amount};
use crate::{Desire, Steer, Vector};

/// A line of waypoints, and one bug's progress along it. Clones share the waypoints.
///
/// A bug joins at the nearest leg, and then takes the legs in order, so a path may cross or
/// retrace itself. Where it turns back by more than 120°, the bug goes all the way to the corner.
///
/// ```
/// use glam::{Vec2, vec2};
/// use teem_steer::{Bug2, Path};
///
/// let mut path = Path::open([Vec2::ZERO, vec2(8.0, 0.0), vec2(8.0, 8.0)]);
/// let mut bug = Bug2::new(1, Vec2::ZERO, Vec2::ZERO).with_speed(2.0).with_max_force(8.0);
/// for _ in 0..100 {
///     let steer = bug.steer(0.1);
///     bug.advance(steer.force(steer.follow_path(&mut path, 1.0)), 0.1);
/// }
/// assert!(bug.position().distance(vec2(8.0, 8.0)) < 0.001);
/// ```
#[derive(Clone, Debug)]
pub struct Path<V, const N: usize> {
    route: Route,
    vector: PhantomData<fn() -> V>,
}

impl<V: Vector<N>, const N: usize> Path<V, N> {
    /// One that ends at its last point, where the bug stops.
    pub fn open(points: impl IntoIterator<Item = V>) -> Self {
        let route = Route::new(points.into_iter().map(Wide::of).collect(), false);
        Self { route, vector: PhantomData }
    }

    /// One that leads from its last point back to its first, for ever.
    pub fn closed(points: impl IntoIterator<Item = V>) -> Self {
        let route = Route::new(points.into_iter().map(Wide::of).collect(), true);
        Self { route, vector: PhantomData }
    }

    /// Forgets the bug's progress, so that it joins at the nearest leg again.
    pub fn rejoin(&mut self) {
        self.route.current = None;
    }
}

impl<V: Vector<N>, const N: usize> Steer<V, N> {
    /// To go for the point that is `lead` further along the path than the bug. A longer lead cuts
    /// more off a corner, and one under speed² / max_force swings wide of it.
    ///
    /// The lead is at least two steps' travel. With no waypoints it is inactive.
    pub fn follow_path(&self, path: &mut Path<V, N>, lead: f32) -> Desire<V, N> {
        Desire::of(self.pilot.follow_path(&mut path.route, amount(lead)))
    }
}

impl Pilot {
    fn follow_path(&self, route: &mut Route, lead: f64) -> Option<Wish> {
        let lead = lead.max(2.0 * self.stride());
        let here = route.progress(self.body.position, lead, self.stride())?;
        let stop = route.legs[here.leg].stop;
        let along = stop.min(here.along + lead);
        let target = route.point_at(along);
        let offset = self.offset_of(target);
        let wish = if stop.is_finite() {
            // It brakes for the stop, though that may be round a corner.
            self.stop_after(offset + offset.unit() * (stop - along))?
        } else {
            self.seek(target)?
        };
        Some(wish.aimed_at(target).about(here.leg))
    }
}

#[derive(Clone, Copy, Debug)]
struct Leg {
    start: Wide,
    end: Wide,
    length: f64,
    /// The length of the legs before it.
    before: f64,
    /// Whether the path doubles back at its end.
    turns_back: bool,
    /// How far along the path next does so, or ends.
    stop: f64,
}

/// The point of one leg that is nearest to the bug.
struct Foot {
    leg: usize,
    distance: f64,
    along: f64,
}

/// Its geometry is in `f64`, as the kernel's directions are too coarse for the middle of a long leg.
#[derive(Clone, Debug)]
struct Route {
    legs: Arc<[Leg]>,
    length: f64,
    is_closed: bool,
    current: Option<usize>,
}

impl Route {
    fn new(mut points: Vec<Wide>, is_closed: bool) -> Self {
        if is_closed || points.len() == 1 {
            points.extend(points.first().copied());
        }
        let mut total = 0.0;
        let leg = |ends: &[Wide]| {
            let (length, before) = ((ends[1] - ends[0]).length(), total);
            total += length;
            Leg {
                start: ends[0],
                end: ends[1],
                length,
                before,
                turns_back: false,
                stop: f64::INFINITY,
            }
        };
        let mut legs: Vec<_> = points.windows(2).map(leg).collect();
        let is_closed = is_closed && total > 0.0;
        // From the end backward. On a closed path a second lap comes first, for the last legs to look ahead to.
        let (mut onward, mut stop) = (None, if is_closed { f64::INFINITY } else { total });
        for lap in [total, 0.0].into_iter().skip(usize::from(!is_closed)) {
            for leg in legs.iter_mut().rev() {
                if leg.length > 0.0 {
                    let way = (leg.end - leg.start).unit();
                    leg.turns_back =
                        onward.replace(way).is_some_and(|next: Wide| next.dot(way) < -0.5);
                }
                if leg.turns_back {
                    stop = lap + leg.before + leg.length;
                }
                leg.stop = stop;
            }
        }
        Self { legs: legs.into(), length: total, is_closed, current: None }
    }

    fn foot(&self, leg: usize, place: Wide) -> Foot {
        let Leg { start, end, before, .. } = self.legs[leg];
        let foot = place.nearest_on_line(start, end);
        Foot { leg, distance: (foot - place).length(), along: before + (foot - start).length() }
    }

    fn progress(&mut self, place: Wide, lead: f64, stride: f64) -> Option<Foot> {
        let foot = match self.current {
            Some(leg) => self.onward_from(self.foot(leg, place), place, lead, stride),
            None => {
                (0..self.legs.len()).map(|leg| self.foot(leg, place)).reduce(|best, foot| {
                    if foot.distance + self.rounding(foot.leg) < best.distance {
                        foot
                    } else {
                        best
                    }
                })?
            }
        };
        self.current = Some(foot.leg);
        Some(foot)
    }

    /// Legs that lie on top of each other differ by less than this.
    fn rounding(&self, leg: usize) -> f64 {
        self.legs[leg].length * 1e-9
    }

    /// The nearest of the legs that begin within the lead, and before the path turns back.
    fn onward_from(&self, here: Foot, place: Wide, lead: f64, stride: f64) -> Foot {
        let (first, count) = (here.leg, self.legs.len());
        let mut ahead = self.legs[first].before + self.legs[first].length - here.along;
        if self.legs[first].turns_back {
            return if ahead <= stride { self.foot((first + 1) % count, place) } else { here };
        }
        let mut best = here;
        for leg in (first + 1..count).chain(0..if self.is_closed { first } else { 0 }) {
            if ahead > lead {
                break;
            }
            let foot = self.foot(leg, place);
            if foot.distance <= best.distance + self.rounding(leg) {
                best = foot;
            }
            if self.legs[leg].turns_back {
                break;
            }
            ahead += self.legs[leg].length;
        }
        best
    }

    fn point_at(&self, along: f64) -> Wide {
        let laps = if self.is_closed { (along / self.length) as u64 } else { 0 };
        let along = (along - laps as f64 * self.length).clamp(0.0, self.length);
        let leg = self.legs[self.legs.partition_point(|leg| leg.before <= along) - 1];
        let point = leg.start + (leg.end - leg.start).unit() * (along - leg.before);
        if along < self.length { point } else { leg.end }
    }
}
