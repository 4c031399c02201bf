//! Lines and triangles.

use glam::{Vec2, Vec3, vec2, vec3};
use teem_steer::{Bug2, Wall, Wander};

use crate::flight::*;

const BODY: f32 = 0.5;

/// A convex room, with its corners anticlockwise.
struct Room(Vec<Vec2>);

impl Room {
    fn all() -> [Self; 5] {
        let regular = |sides| Self(compass(sides).map(|way| way * 10.0).collect());
        let wedge = Self(vec![vec2(-6.0, -6.0), vec2(20.0, 0.0), vec2(-6.0, 6.0)]);
        [regular(4), regular(5), wedge, regular(7), regular(30)]
    }

    fn sides(&self) -> impl Iterator<Item = (Vec2, Vec2)> {
        self.0.iter().copied().zip(self.0.iter().copied().cycle().skip(1))
    }

    fn walls(&self) -> Vec<Wall<Vec2, 2>> {
        self.sides().map(|(start, end)| Wall::line(start, end)).collect()
    }

    /// It is below zero for a bug that was ever outside.
    fn clearance(&self, trail: &[Bug2<Vec2>]) -> f32 {
        let inside =
            |at: Vec2| least(self.sides().map(|(a, b)| (b - a).normalize().perp_dot(at - a)));
        least(trail.iter().map(|bug| inside(bug.position())))
    }
}

fn cases() -> impl Iterator<Item = (f32, Vec2)> {
    STEPS.into_iter().flat_map(|dt| compass(16).map(move |way| (dt, way)))
}

#[test]
fn a_bug_in_a_room_touches_no_wall_and_sticks_in_no_corner() {
    for (index, room) in Room::all().iter().enumerate() {
        let walls = room.walls();
        for (dt, way) in cases() {
            let start = bug(1, Vec2::ZERO, way * SPEED).with_radius(BODY);
            let trail = fly_at(dt, start, 20.0, |steer| {
                steer.avoid_walls(&walls, LOOK_AHEAD).or(steer.head(Vec2::ZERO))
            });
            assert!(
                room.clearance(&trail) > BODY,
                "{index} {dt} {way}: {}",
                room.clearance(&trail)
            );
            let pace = mean(trail[trail.len() / 2..].iter().map(|bug| bug.velocity().length()));
            assert!(pace > 0.6 * SPEED, "{index} {dt} {way}: {pace}");
        }
    }
}

#[test]
fn a_goal_behind_a_wall_does_not_pull_a_bug_through_it() {
    for (index, room) in Room::all().iter().enumerate() {
        let walls = room.walls();
        for ((dt, way), radius) in cases().flat_map(|case| [(case, 0.0), (case, BODY)]) {
            let start = bug(1, Vec2::ZERO, Vec2::ZERO).with_radius(radius);
            let trail = fly_at(dt, start, 15.0, |steer| {
                steer.avoid_walls(&walls, LOOK_AHEAD).or(steer.seek(way * 30.0))
            });
            let clearance = room.clearance(&trail);
            assert!(clearance > radius, "{index} {dt} {way} {radius}: {clearance}");
        }
    }
}

#[test]
fn a_bug_goes_through_a_door_without_scraping_it() {
    let posts = [vec2(0.0, 1.2), vec2(0.0, -1.2)];
    let walls = posts.map(|post| Wall::line(post, post * 20.0));
    for (dt, lane) in STEPS.into_iter().flat_map(|dt| (-4..=4).map(move |lane| (dt, lane as f32))) {
        let start = bug(1, vec2(-9.0, lane), Vec2::ZERO).with_radius(BODY);
        let trail = fly_at(dt, start, 12.0, |steer| {
            steer.avoid_walls(&walls, LOOK_AHEAD).or(steer.arrive(vec2(6.0, 0.0)))
        });
        let in_the_wall = |at: Vec2| vec2(at.x, (1.2 - at.y.abs()).max(0.0)).length() < BODY;
        assert!(!trail.iter().any(|bug| in_the_wall(bug.position())), "{dt} {lane}");
        assert!(last(&trail).position().x > 5.9, "{dt} {lane}");
    }
}

#[test]
fn a_wanderer_stays_inside_a_cube_of_triangles() {
    let mut walls = Vec::new();
    for side in [-6.0, 6.0] {
        for turn in [|v: Vec3| v, |v: Vec3| vec3(v.y, v.z, v.x), |v: Vec3| vec3(v.z, v.x, v.y)] {
            let [a, b, c, d] = [(-6.0, -6.0), (6.0, -6.0), (6.0, 6.0), (-6.0, 6.0)]
                .map(|(x, y)| turn(vec3(x, y, side)));
            walls.extend([Wall::triangle(a, b, c), Wall::triangle(a, c, d)]);
        }
    }
    for (dt, (way, id)) in STEPS.into_iter().cycle().zip(directions().zip(0..)) {
        let mut wander = Wander::new(0.5, [3.0, 0.0, 0.0]);
        let trail = fly_at(dt, bug(id, Vec3::ZERO, way * SPEED).with_radius(BODY), 20.0, |steer| {
            steer.avoid_walls(&walls, LOOK_AHEAD).or(steer.wander(&mut wander))
        });
        let farthest = most(trail.iter().map(|bug| bug.position().abs().max_element()));
        assert!(farthest < 6.0 - BODY, "{dt} {way}: {farthest}");
        assert!(mean(trail.iter().map(|bug| bug.velocity().length())) > 0.6 * SPEED, "{dt} {way}");
    }
}

#[test]
fn met_head_on_a_wall_turns_a_bug_right_in_either_hand() {
    let wall = [Wall::line(vec2(2.0, -9.0), vec2(2.0, 9.0))];
    let swerve = |bug: Bug2<Vec2>| bug.steer(DT).avoid_walls(&wall, LOOK_AHEAD).change().y;
    let runner = bug(1, Vec2::ZERO, Vec2::X * SPEED);
    assert!(swerve(runner) < -1.0 && swerve(runner.left_handed()) > 1.0);
}
