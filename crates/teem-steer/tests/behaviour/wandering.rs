//! The wander sphere, its target, and the flights that they give.

use glam::{Vec2, Vec3, vec3};
use teem_steer::{Bug2, Bug3, Wander};

use crate::flight::*;

const AHEAD: [f32; 3] = [3.0, 0.0, 0.0];

/// Its forward, right and up are x, z and y.
fn level(id: u64) -> Bug3<Vec3> {
    bug(id, Vec3::ZERO, Vec3::X * SPEED)
}

/// The target from the sphere's centre, as forward, right and up, for a bug that is held still.
fn targets(id: u64, mut wander: Wander<3>, dt: f32, steps: usize) -> Vec<Vec3> {
    let mut next = || {
        let desire = level(id).steer(dt).wander(&mut wander);
        let from_centre = desire.target().unwrap() - desire.sphere().unwrap().centre();
        vec3(from_centre.x, from_centre.z, from_centre.y)
    };
    (0..steps).map(|_| next()).collect()
}

/// The turn in each step of several flights, positive to the left. Their bugs turn at once.
fn turns(wander: &Wander<2>) -> Vec<f32> {
    let flight = |id| {
        let (mut wander, start) = (wander.clone(), bug(id, Vec2::ZERO, Vec2::X));
        let trail = fly(start.with_max_force(1e6), 20.0, |steer| steer.wander(&mut wander));
        let turn = |pair: &[Bug2<Vec2>]| pair[0].heading().angle_to(pair[1].heading());
        trail.windows(2).map(turn).collect::<Vec<_>>()
    };
    (0..8).flat_map(flight).collect()
}

#[test]
fn the_sphere_sits_in_the_bugs_frame_with_the_target_at_its_far_side() {
    let place = vec3(5.0, 6.0, 7.0);
    for (way, hand) in directions().flat_map(|way| [(way, 1.0), (way, -1.0)]) {
        let flier = bug(1, place, way);
        let flier = if hand < 0.0 { flier.left_handed() } else { flier };
        let mut wander = Wander::new(3.5, [2.0, 3.0, 6.0]).with_random(false);
        let desire = flier.steer(DT).wander(&mut wander);
        let offset = way * 2.0 + way.cross(flier.up()) * hand * 3.0 + flier.up() * 6.0;
        assert!(desire.sphere().unwrap().centre().distance(place + offset) < 0.005, "{way}");
        assert_eq!(desire.sphere().unwrap().radius(), 3.5);
        assert!(desire.target().unwrap().distance(place + offset * 1.5) < 0.005, "{way}");
    }
}

#[test]
fn the_target_roams_over_the_whole_sphere_and_the_bug_seeks_it() {
    let mut wander = Wander::new(2.0, AHEAD);
    let marks = targets(1, wander.clone(), DT, 20_000);
    assert!(marks.iter().all(|mark| (mark.length() - 2.0).abs() < 0.002));
    assert!(directions().all(|way| marks.iter().any(|mark| mark.dot(way) > 1.9)));
    fly(level(1), 5.0, |steer| {
        let desire = steer.wander(&mut wander);
        assert!(desire.change().distance(steer.seek(desire.target().unwrap()).change()) < 0.002);
        desire
    });
}

#[test]
fn each_part_of_the_jitter_has_either_sign_and_a_size_in_its_range() {
    for (axis, others) in [(0, [1, 2]), (1, [2, 0]), (2, [0, 1])] {
        // The target starts on `axis`, which has no jitter, so the other two can be read back.
        let (mut inner, mut outer) = ([0.1, 0.3, 0.5], [0.2, 0.6, 0.5]);
        (inner[axis], outer[axis]) = (0.0, 0.0);
        let wander = Wander::new(1.0, Vec3::AXES[axis].into()).with_range(inner, outer);
        let marks: Vec<Vec3> = (0..2000).map(|id| targets(id, wander.clone(), DT, 1)[0]).collect();
        for other in others {
            let parts = marks.iter().map(|mark| mark[other] / mark[axis]);
            assert!((least(parts.clone().map(f32::abs)) - inner[other]).abs() < 0.002);
            assert!((most(parts.clone().map(f32::abs)) - outer[other]).abs() < 0.002);
            assert!(mean(parts.map(f32::signum)).abs() < 0.07);
        }
    }
}

#[test]
fn a_larger_radius_turns_more_sharply() {
    let sharpness = |radius| {
        let wander = Wander::new(radius, [4.0, 0.0]).with_range([0.0; 2], [0.3; 2]);
        mean(turns(&wander).into_iter().map(f32::abs))
    };
    let [small, middling, large] = [0.2, 1.0, 3.0].map(sharpness);
    assert!(2.0 * small < middling && 2.0 * middling < large, "{small} {middling} {large}");
}

#[test]
fn a_larger_range_turns_more_restlessly() {
    let restlessness = |range| {
        let turns = turns(&Wander::new(1.0, [4.0, 0.0]).with_range([0.0; 2], [range; 2]));
        mean(turns.windows(2).map(|pair| (pair[1] - pair[0]).abs()))
    };
    let [small, middling, large] = [0.02, 0.1, 0.5].map(restlessness);
    assert!(3.0 * small < middling && 3.0 * middling < large, "{small} {middling} {large}");
}

#[test]
fn a_sideways_offset_spirals_to_that_side() {
    let turns_with = |right| turns(&Wander::new(1.0, [4.0, right]));
    assert!(turns_with(1.5).iter().all(|&turn| turn < 0.0));
    assert!(turns_with(-1.5).iter().all(|&turn| turn > 0.0));
}

#[test]
fn only_a_sphere_round_the_bug_lets_it_double_back() {
    let sharpest = |radius| most(turns(&Wander::new(radius, [1.0, 0.0])).into_iter().map(f32::abs));
    assert!(sharpest(0.95) < 90f32.to_radians());
    assert!(sharpest(2.0) > 170f32.to_radians());
}

#[test]
fn a_wanderer_flies_at_its_desired_speed_unless_given_a_range() {
    let mut wander = Wander::new(1.0, AHEAD);
    let nimble = level(1).with_max_speed(9.0).with_max_force(1e6);
    let trail = fly(nimble, 5.0, |steer| steer.wander(&mut wander));
    assert!(trail.iter().all(|bug| (bug.velocity().length() - SPEED).abs() < 0.002));
}

#[test]
fn a_ranged_speed_runs_from_the_nearest_point_to_the_farthest() {
    let speeds = |radius, forward| {
        let mut wander = Wander::new(radius, [forward, 0.0, 0.0]).with_speed_range(2.0, 6.0);
        let steer = level(1).with_max_speed(9.0).steer(0.2);
        (0..2000).map(move |_| steer.wander(&mut wander)).map(|desire| {
            (desire.target().unwrap().length(), (desire.change() + Vec3::X * SPEED).length())
        })
    };
    for (radius, forward) in [(1.0, 3.0), (3.0, 1.0)] {
        for (distance, speed) in speeds(radius, forward) {
            assert!((speed - (2.0 + (distance - 2.0) * 2.0)).abs() < 0.005, "{distance} {speed}");
        }
        assert!(least(speeds(radius, forward).map(|it| it.1)) < 2.1);
    }
    assert!(speeds(0.0, 3.0).chain(speeds(3.0, 0.0)).all(|(_, speed)| (speed - 6.0).abs() < 0.002));
}

#[test]
fn the_same_seed_repeats_a_flight_and_another_does_not() {
    let end = |seed| {
        let mut wander = Wander::new(1.0, AHEAD).with_seed(seed);
        last(&fly(level(1), 10.0, |steer| steer.wander(&mut wander))).position()
    };
    assert_eq!(end(5), end(5));
    assert!(end(5).distance(end(6)) > 0.5 && end(5).distance(end(5 + (1 << 32))) > 0.5);
}

#[test]
fn the_sequence_and_the_target_start_over_at_the_init_seed_frame() {
    let marks = targets(1, Wander::new(1.0, AHEAD).with_init_seed_frame(50), DT, 150);
    assert_eq!(marks[..50], marks[50..100]);
    assert_eq!(marks[50..], targets(1, Wander::new(1.0, AHEAD), DT, 100));
}

#[test]
fn no_two_bugs_share_a_sequence_even_with_seeds_and_ids_swapped() {
    let numbers = || (0..30).chain([1 << 32, u64::MAX]);
    let mut ends: Vec<[u32; 3]> = numbers()
        .flat_map(|id| numbers().map(move |seed| (id, Wander::new(1.0, AHEAD).with_seed(seed))))
        .map(|(id, wander)| targets(id, wander, DT, 30)[29].to_array().map(f32::to_bits))
        .collect();
    ends.sort_unstable();
    ends.dedup();
    assert_eq!(ends.len(), 32 * 32);
}

#[test]
fn without_randomness_the_target_stays_and_the_bug_flies_straight() {
    let mut wander = Wander::new(1.0, AHEAD).with_random(false);
    assert!(targets(1, wander.clone(), DT, 100).iter().all(|&mark| mark == Vec3::X));
    for way in directions() {
        let trail = fly(bug(1, Vec3::ZERO, way), 30.0, |steer| steer.wander(&mut wander));
        assert!(last(&trail).heading().distance(way) < 0.001, "{way}");
    }
}

#[test]
fn the_target_moves_the_same_at_any_frame_rate() {
    let after_two_seconds =
        |frames: usize| *last(&targets(1, Wander::new(1.0, AHEAD), 2.0 / frames as f32, frames));
    assert_eq!([7, 60, 288, 2000].map(after_two_seconds), [after_two_seconds(120); 4]);
    let every_step = Wander::new(1.0, AHEAD).with_tick_length(0.0);
    assert_eq!(*last(&targets(1, every_step, 5.0, 120)), after_two_seconds(120));
}
