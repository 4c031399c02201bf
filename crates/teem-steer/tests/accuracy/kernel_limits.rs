//! Every kernel function at the ends of its stated range. Overflow checks are on in tests.

use teem_fixed::UNIT;
use teem_fixed::builtins::{Vec3i, vec3i};
use teem_fixed::vectors::*;
use teem_steer::kernel::{
    avoiding::*, flocking::*, goals::*, motions::*, paths::*, quarries::*, wandering::*,
};

use crate::case::Dice;
use crate::plain::nearest_on_line;

const LENGTH: i32 = (1 << 29) - 1;
const SPEED: i32 = (1 << 24) - 1;
const CROWD: i32 = 1 << 16;

impl Dice {
    fn up_to(&mut self, most: i32) -> i32 {
        let any = (self.bits() % (most as u32 + 1)) as i32;
        [0, 1, most, most, any, any >> 14][self.bits() as usize % 6]
    }

    fn parts(&mut self, most: i32) -> Vec3i {
        [(); 3].map(|()| self.up_to(most) * teem_fixed::coin(self.bits())).into()
    }

    fn limit(&mut self) -> u32 {
        [self.up_to(i32::MAX) as u32, self.up_to(LENGTH) as u32, u32::MAX][self.bits() as usize % 3]
    }

    fn direction(&mut self) -> Vec3i {
        vector_or(direction_of(self.parts(LENGTH)), vec3i(0, UNIT, 0))
    }

    fn motion(&mut self) -> Motion {
        let (before, heading) = (vec3i(UNIT, 0, 0), self.direction());
        let up = upright(heading, vec3i(0, UNIT, 0), before);
        Motion { velocity: self.parts(SPEED), heading, up, speed: self.up_to(SPEED) }
    }

    fn mover(&mut self) -> Mover {
        Mover { offset: self.parts(LENGTH), heading: self.direction(), speed: self.up_to(SPEED) }
    }
}

fn length(vector: Vec3i) -> f64 {
    exact(vector).length()
}

fn exact(vector: Vec3i) -> glam::DVec3 {
    <[i32; 3]>::from(vector).map(f64::from).into()
}

fn many() -> impl Iterator<Item = Dice> {
    (0..100_000).map(|seed| Dice::new(seed, false))
}

/// A sum that wrapped would show as a wild speed.
fn assert_within(speed: i32, wanted: Vec3i) {
    assert!(length(wanted) <= f64::from(speed) * 1.002 + 2.0, "{wanted:?} at {speed}");
}

#[test]
fn no_desire_asks_for_more_than_the_bugs_speed() {
    for mut dice in many() {
        let (bug, [a, b]) = (dice.motion(), [dice.mover(), dice.mover()]);
        let (radius, reach, gap) = (dice.limit(), dice.limit(), dice.up_to(LENGTH));
        let brakes = Brakes { slowing: dice.limit(), stride: dice.limit() };
        let wants = [
            want_head(bug, a.offset),
            want_follow_field(bug, a.offset),
            want_seek(bug, a.offset),
            want_flee(bug, a.offset, radius),
            want_arrive(bug, hiding_place(a.offset, b.offset, gap), brakes),
            want_pursue(bug, a),
            want_evade(bug, a, radius),
            want_interpose(bug, a, b, brakes),
            want_avoid_wall(bug, a.offset, a.heading, reach),
            want_avoid_obstacle(bug, a.offset, radius, reach),
            want_avoid_collision(bug, a, radius, reach, bug.up),
            want_contain(bug, a.offset, b.offset, radius),
        ];
        for want in wants.into_iter().filter(|want| want.is_active) {
            assert_within(bug.speed, want.change + bug.velocity);
        }
        let following = want_follow_leader(bug, a, gap, brakes);
        assert_within(bug.speed + a.speed, following.change + bug.velocity);
    }
}

#[test]
fn a_wander_target_stays_on_its_sphere_and_its_speed_in_range() {
    for mut dice in many() {
        let bug = dice.motion();
        let sphere = Sphere { offset: dice.parts(LENGTH / 2), radius: dice.up_to(LENGTH / 2) };
        let [inner, outer] = [(); 2].map(|()| [(); 3].map(|()| dice.up_to(LENGTH / 2)).into());
        let mark = nudged_target(sphere, first_target(sphere), jitter(dice.bits(), inner, outer));
        assert!((length(mark) - f64::from(UNIT)).abs() < 4.0);
        assert_within(bug.speed, want_wander(bug, sphere, mark).change + bug.velocity);
        let (from, to) = (dice.up_to(SPEED), dice.up_to(SPEED));
        assert!((from.min(to)..=from.max(to)).contains(&ranged_speed(sphere, mark, from, to)));
    }
}

#[test]
fn the_largest_crowd_fits_the_sums() {
    for mut dice in many() {
        let (bug, radius) = (dice.motion(), dice.limit().clamp(LEAST_RADIUS, LENGTH as u32));
        let sight = sight_of(radius, dice.up_to(65_536) as u32);
        let near = dice.parts(radius as i32) / (1 << (dice.bits() % 6));
        let steps = in_steps(sight, [near, dice.parts(LENGTH)][dice.bits() as usize % 2]);
        let count = CROWD * i32::from(sees(sight, bug.heading, steps));
        let company = joined_by(no_company(), steps, dice.direction(), count);
        let pressure = pressed_by(no_pressure(), sight, steps, count);
        let parting = random_direction(dice.bits(), false);
        assert!((length(parting) - f64::from(UNIT)).abs() < 20.0);

        let align = want_align(bug, company, dice.up_to(65_535) as u32);
        assert_within(bug.speed, align.change + bug.velocity * i32::from(align.is_active));
        assert_within(bug.speed, want_cohere(bug, company, sight).change);
        assert_within(bug.speed * 16, want_separate(bug, pressure, sight, parting).change);
    }
}

#[test]
fn up_stays_square_to_the_heading_through_any_turn() {
    for mut dice in many() {
        let bug = dice.motion();
        let near_up = direction_of(bug.up + dice.parts(UNIT / 32));
        let heading = [dice.direction(), near_up, -bug.heading][dice.bits() as usize % 3];
        let up = upright(heading, bug.up, bug.heading);
        assert!((length(up) - f64::from(UNIT)).abs() < 4.0, "{bug:?} to {heading:?}");
        assert!(extent_along(up, heading).abs() < 16, "{bug:?} to {heading:?}: {up:?}");
    }
}

#[test]
fn places_on_a_leg_agree_with_plain_geometry() {
    for mut dice in many() {
        let [point, start, end] = [(); 3].map(|()| dice.parts(LENGTH));
        let rounding = 0.0005 * (length(end - start) + length(point - start)) + 4.0;
        let foot = nearest_on_leg(point, start, end);
        let right = nearest_on_line(exact(point), exact(start), exact(end));
        assert!(exact(foot).distance(right) < rounding, "{point:?} {start:?} {end:?}");

        let (lead, rest) = (dice.limit(), length(end - foot));
        let walker = walk_leg(OnPath { place: foot, left: lead }, end);
        let right = exact(foot).move_towards(exact(end), lead.into());
        assert!(exact(walker.place).distance(right) < rounding);
        assert!((f64::from(walker.left) - (f64::from(lead) - rest).max(0.0)).abs() < rounding);
    }
}

#[test]
fn a_hiding_place_agrees_with_plain_geometry() {
    for mut dice in many() {
        let ([hunter, rock], clearance) =
            ([(); 2].map(|()| dice.parts(LENGTH)), dice.up_to(LENGTH));
        let right = exact(rock) + exact(rock - hunter).normalize_or_zero() * f64::from(clearance);
        let error = exact(hiding_place(hunter, rock, clearance)).distance(right);
        assert!(error < 0.0005 * f64::from(clearance) + 1.0);
    }
}

#[test]
fn movers_with_one_velocity_have_no_course_between_them() {
    for mut dice in many() {
        let bug = dice.motion();
        let same = polar(bug.velocity);
        let other =
            Mover { offset: zero_vector(), heading: same.direction, speed: same.size as i32 };
        assert_eq!(course_relative_to(bug, other), zero_vector(), "{bug:?}");
    }
}
