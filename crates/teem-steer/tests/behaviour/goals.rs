//! Directions, and places that stand still.

use glam::{Vec2, Vec3, vec2, vec3};
use teem_steer::Sphere;

use crate::flight::*;

#[test]
fn head_turns_to_any_direction_at_the_desired_speed() {
    for way in directions() {
        let trail = fly(bug(1, Vec3::ZERO, Vec3::X), 2.0, |steer| steer.head(way));
        assert!(last(&trail).velocity().distance(way * SPEED) < 0.002, "{way}");
    }
}

#[test]
fn head_ignores_the_length_of_its_direction() {
    let run =
        |way| last(&fly(bug(1, Vec3::ZERO, Vec3::Z), 2.0, |steer| steer.head(way))).position();
    for length in [3.0, 1e-40, 1e38] {
        assert_eq!(run(Vec3::X * length), run(Vec3::X));
    }
}

#[test]
fn head_with_no_direction_goes_on_at_the_desired_speed() {
    for way in directions() {
        let trail = fly(bug(1, Vec3::ZERO, way * 0.5), 20.0, |steer| steer.head(Vec3::ZERO));
        assert!(last(&trail).velocity().distance(way * SPEED) < 0.002, "{way}");
    }
}

#[test]
fn head_at_no_speed_does_not_brake() {
    let drifter = bug(1, Vec2::ZERO, vec2(1.0, 2.0)).with_speed(0.0);
    let trail = fly(drifter, 1.0, |steer| steer.head(Vec2::X));
    assert_eq!(last(&trail).velocity(), vec2(1.0, 2.0));
}

#[test]
fn seek_goes_through_its_target_at_speed() {
    let target = vec3(3.0, 9.0, -4.0);
    for way in directions() {
        let trail = fly(bug(1, Vec3::ZERO, way * SPEED), 5.0, |steer| steer.seek(target));
        let there = trail.iter().find(|bug| bug.position().distance(target) < 0.05).unwrap();
        assert!(there.velocity().length() > 0.95 * SPEED);
    }
}

#[test]
fn flee_runs_until_it_is_outside_the_radius() {
    for start in [Vec2::ZERO, vec2(-3.0, 0.0)] {
        let trail = fly(bug(1, start, Vec2::X), 3.0, |steer| steer.flee(Vec2::ZERO, 5.0));
        assert!(last(&trail).position().length() > 5.0);
        for bug in trail.iter().filter(|bug| (bug.position().length() - 5.0).abs() > 0.01) {
            let is_fleeing = bug.steer(DT).flee(Vec2::ZERO, 5.0).is_active();
            assert_eq!(is_fleeing, bug.position().length() < 5.0);
        }
    }
}

#[test]
fn arrive_stops_without_orbiting_from_any_approach() {
    for (dt, force) in STEPS.into_iter().flat_map(|dt| [(dt, 1.0), (dt, FORCE), (dt, 900.0)]) {
        for (way, distance) in compass(8).flat_map(|way| [(way, 0.3), (way, 3.0), (way, 20.0)]) {
            let start = bug(1, Vec2::X * distance, way * SPEED).with_max_force(force);
            let trail = fly_at(dt, start, 7.0 + 20.0 / force, |steer| steer.arrive(Vec2::ZERO));
            let case = format!("{dt} {force} {way} {distance}");
            assert!(last(&trail).position().length() < 0.001, "{case}");
            assert_eq!(last(&trail).velocity(), Vec2::ZERO, "{case}");

            let places: Vec<Vec2> = trail.iter().map(|bug| bug.position()).collect();
            let outside = places.windows(2).filter(|pair| pair[1].length() > 0.01);
            let swept: f32 = outside.map(|pair| pair[0].angle_to(pair[1])).sum();
            assert!(swept.abs() < 3.2, "{case}: it went {swept} round");
        }
    }
}

#[test]
fn arrive_never_overshoots_and_keeps_its_heading_at_rest() {
    for (dt, force) in STEPS.into_iter().flat_map(|dt| [(dt, 0.4), (dt, FORCE), (dt, 900.0)]) {
        for way in directions().step_by(5).chain([vec3(0.36, -0.48, 0.8)]) {
            let start = bug(1, way * -7.0, Vec3::ZERO).with_max_force(force);
            let trail = fly_at(dt, start, 14.0, |steer| steer.arrive(Vec3::ZERO));
            let case = format!("{dt} {force} {way}");
            assert!(most(trail.iter().map(|bug| bug.position().dot(way))) < 0.001, "{case}");
            assert_eq!(last(&trail).velocity(), Vec3::ZERO, "{case}");
            assert!(last(&trail).heading().dot(way) > 0.99, "{case}: {}", last(&trail).heading());
        }
    }
}

#[test]
fn follow_field_goes_round_a_whirlpool_and_rests_where_there_is_no_flow() {
    let mut swimmer = bug(1, vec2(10.0, 0.0), Vec2::ZERO);
    for step in 0..900 {
        let (steer, flow) = (swimmer.steer(DT), swimmer.position().perp());
        swimmer.advance(steer.force(steer.follow_field(flow)), DT);
        assert!(step < 60 || swimmer.velocity().distance(flow.normalize() * SPEED) < 0.01);
    }
    assert!((swimmer.position().length() - 10.0).abs() < 0.3);
    assert!(!swimmer.steer(DT).follow_field(Vec2::ZERO).is_active());
}

#[test]
fn hide_stops_behind_the_nearer_rock_without_touching_it() {
    let rocks = [Sphere::new(vec2(40.0, 0.0), 2.0), Sphere::new(Vec2::ZERO, 2.0)];
    for (from, hunter) in compass(5).flat_map(|from| compass(4).map(move |it| (from, it * 20.0))) {
        let trail = fly(bug(1, from * 8.0, Vec2::ZERO).with_radius(0.5), 12.0, |steer| {
            steer.avoid_obstacles(rocks, LOOK_AHEAD).or(steer.hide(hunter, rocks, 1.0))
        });
        assert!(least(trail.iter().map(|bug| bug.position().length())) > 2.5);
        let place = last(&trail).position();
        assert!(place.distance(hunter.normalize() * -3.5) < 0.01, "{from} {hunter}: {place}");
        assert_eq!(last(&trail).steer(DT).hide(hunter, rocks, 1.0).index(), Some(1));
    }
}
