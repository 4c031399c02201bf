//! Obstacles, other bugs and the edges of a box.

use glam::{Vec2, Vec3, vec2, vec3};
use teem_steer::{Bug2, Sphere, Wander};

use crate::flight::*;

const BODY: f32 = 0.5;

#[test]
fn an_obstacle_is_missed_and_passed_from_every_side() {
    for (dt, radius) in STEPS.into_iter().flat_map(|dt| [(dt, 0.1), (dt, 2.0), (dt, 6.0)]) {
        let rock = [Sphere::new(Vec3::ZERO, radius)];
        for (way, aside) in directions().step_by(3).flat_map(|way| [(way, 0.0), (way, 0.3)]) {
            let start = way * -12.0 + way.any_orthonormal_vector() * aside;
            let flier = bug(1, start, way * SPEED).with_radius(BODY);
            let trail = fly_at(dt, flier, 12.0, |steer| {
                steer.avoid_obstacles(rock, LOOK_AHEAD).or(steer.arrive(way * 12.0))
            });
            let nearest = least(trail.iter().map(|bug| bug.position().length()));
            assert!(nearest > radius + BODY, "{dt} {radius} {way} {aside}: {nearest}");
            assert!(last(&trail).position().distance(way * 12.0) < 0.01, "{dt} {radius} {way}");
        }
    }
}

fn clearance(trail: &[Bug2<Vec2>], rocks: &[Sphere<Vec2, 2>]) -> f32 {
    let gap = |place: Vec2| least(rocks.iter().map(|it| it.centre().distance(place) - it.radius()));
    least(trail.iter().map(|bug| gap(bug.position()) - BODY))
}

#[test]
fn a_field_of_rocks_is_crossed_untouched() {
    let rocks: Vec<_> = (0..60u8)
        .map(|i| vec2(f32::from(i / 10), f32::from(i % 10) - 5.0 + f32::from(i / 10 % 2) / 2.0))
        .map(|cell| Sphere::new(cell * 4.5, 1.2))
        .collect();
    for (dt, lane) in STEPS.into_iter().flat_map(|dt| (-6..6).map(move |lane| (dt, lane as f32))) {
        let walker = bug(1, vec2(-8.0, lane), Vec2::ZERO).with_radius(BODY);
        let trail = fly_at(dt, walker, 20.0, |steer| {
            steer.avoid_obstacles(&rocks, LOOK_AHEAD).or(steer.arrive(vec2(32.0, -lane)))
        });
        assert!(clearance(&trail, &rocks) > 0.0, "{dt} {lane}: {}", clearance(&trail, &rocks));
        assert!(last(&trail).position().x > 31.9, "{dt} {lane}: {}", last(&trail).position());
    }
}

#[test]
fn a_goal_behind_overlapping_rocks_does_not_pull_a_bug_through_them() {
    let ring: Vec<_> = compass(16).map(|way| Sphere::new(way * 8.0, 2.0)).collect();
    for (dt, way) in STEPS.into_iter().flat_map(|dt| compass(13).map(move |way| (dt, way))) {
        let trail = fly_at(dt, bug(1, Vec2::ZERO, Vec2::ZERO).with_radius(BODY), 15.0, |steer| {
            steer.avoid_obstacles(&ring, LOOK_AHEAD).or(steer.seek(way * 20.0))
        });
        assert!(clearance(&trail, &ring) > 0.0, "{dt} {way}: {}", clearance(&trail, &ring));
    }
}

#[test]
fn a_bug_inside_an_obstacle_gets_out() {
    let rock = [Sphere::new(Vec2::ZERO, 3.0)];
    for start in [Vec2::ZERO, vec2(-1.0, 0.0)] {
        let trail = fly(bug(1, start, Vec2::ZERO), 2.0, |it| it.avoid_obstacles(rock, LOOK_AHEAD));
        assert!(last(&trail).position().length() > 3.0);
    }
}

/// Each bug starts at one of `starts`, and crosses to the place opposite.
fn nearest_while_crossing(starts: &[Vec2], look_ahead: Option<f32>) -> f32 {
    let bugs = starts.iter().zip(0..).map(|(&at, id)| bug(id, at, Vec2::ZERO).with_radius(BODY));
    let frames = fly_together(bugs.collect(), 14.0, |index, steer, bugs| {
        let dodge = look_ahead.map(|seconds| steer.avoid_collisions(bugs, seconds));
        dodge.unwrap_or_default().or(steer.arrive(-starts[index]))
    });
    assert!(last(&frames).iter().zip(starts).all(|(bug, &at)| bug.position().distance(-at) < 0.01));
    least(frames.iter().map(|bugs| closest_pair(bugs)))
}

#[test]
fn two_bugs_on_a_collision_course_miss_at_any_angle() {
    for way in compass(12).skip(1) {
        let starts = [Vec2::X * 10.0, way * 10.0];
        assert!(nearest_while_crossing(&starts, None) < 0.1);
        let nearest = nearest_while_crossing(&starts, Some(LOOK_AHEAD));
        assert!(nearest > 2.0 * BODY, "{way}: {nearest}");
    }
}

#[test]
fn a_ring_of_bugs_crosses_its_centre_without_a_touch() {
    for count in [3, 4, 6, 8] {
        let starts: Vec<Vec2> = compass(count).map(|way| way * 12.0).collect();
        let nearest = nearest_while_crossing(&starts, Some(LOOK_AHEAD));
        assert!(nearest > 2.0 * BODY, "{count}: {nearest}");
    }
}

#[test]
fn two_bugs_that_meet_head_on_miss_even_going_straight_up_and_down() {
    for way in directions() {
        let pair = [(0, way), (1, -way)].map(|(id, way)| bug(id, way * -8.0, way * SPEED));
        let pair = pair.map(|bug| bug.with_radius(BODY)).to_vec();
        let frames =
            fly_together(pair, 4.0, |_, steer, all| steer.avoid_collisions(all, LOOK_AHEAD));
        let nearest = least(frames.iter().map(|it| it[0].position().distance(it[1].position())));
        assert!(nearest > 2.0 * BODY, "{way}: {nearest}");
    }
}

#[test]
fn bugs_that_fly_side_by_side_do_not_dodge() {
    for (way, side) in compass(37).flat_map(|way| compass(8).map(move |side| (way, side))) {
        let pair = [(0, Vec2::ZERO), (1, side * 1.05)].map(|(id, at)| bug(id, at, way * SPEED));
        let pair = pair.map(|bug| bug.with_radius(BODY));
        assert!(!pair[0].steer(DT).avoid_collisions(pair, 5.0).is_active(), "{way} {side}");
    }
}

#[test]
fn contain_keeps_a_wanderer_in_its_box_and_moving() {
    let corner = vec3(8.0, 5.0, 6.0);
    for (dt, (way, id)) in STEPS.into_iter().cycle().zip(directions().zip(0..)) {
        let mut wander = Wander::new(1.0, [2.0, 0.0, 0.0]);
        let trail = fly_at(dt, bug(id, Vec3::ZERO, way * SPEED), 30.0, |steer| {
            steer.contain(corner, -corner, 2.0).or(steer.wander(&mut wander))
        });
        let out = most(trail.iter().map(|bug| (bug.position().abs() - corner).max_element()));
        assert!((-2.0..0.0).contains(&out), "{dt} {way}: {out}");
        assert!(mean(trail.iter().map(|bug| bug.velocity().length())) > 0.7 * SPEED);
    }
}

#[test]
fn contain_brings_a_bug_back_from_outside() {
    for (way, margin) in compass(8).flat_map(|way| [(way, 0.0), (way, 2.0)]) {
        let corner = Vec2::splat(5.0);
        let trail = fly(bug(1, way * 30.0, way), 10.0, |it| it.contain(-corner, corner, margin));
        assert!(trail.iter().any(|bug| bug.position().abs().max_element() < 5.0), "{way}");
    }
}
