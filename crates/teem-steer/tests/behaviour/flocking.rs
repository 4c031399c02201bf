//! Separation, alignment and cohesion.

use std::f32::consts::PI;

use glam::{Vec2, Vec3, vec2};
use teem_steer::{Bug2, Sight};

use crate::flight::*;

/// Bugs on a spiral, facing all ways.
fn crowd(count: u8, spacing: f32) -> Vec<Bug2<Vec2>> {
    let member = |id: u8| {
        let n = f32::from(id);
        let place = Vec2::from_angle(n * 2.4) * n.sqrt() * spacing;
        bug(id.into(), place, Vec2::from_angle(n * n) * SPEED)
    };
    (0..count).map(member).collect()
}

fn polarization(bugs: &[Bug2<Vec2>]) -> f32 {
    bugs.iter().map(|bug| bug.heading()).sum::<Vec2>().length() / bugs.len() as f32
}

#[test]
fn separate_pushes_away_from_a_neighbour_inside_its_distance_and_only_then() {
    let steer = bug(0, Vec3::ZERO, Vec3::X).steer(DT);
    let from = |place| steer.separate([bug(1, place, Vec3::ZERO)], Sight::new(2.0));
    for way in directions() {
        let pushes = [0.3, 1.0, 1.9].map(|distance| from(way * distance).change());
        assert!(pushes.iter().all(|push| push.normalize().dot(way) < -0.999), "{way}");
        assert!(pushes.is_sorted_by(|near, far| near.length() > far.length()));
        assert!(!from(way * 2.001).is_active());
    }
}

#[test]
fn bugs_on_the_same_spot_part() {
    for (count, first) in [2, 3, 20].into_iter().flat_map(|n| (0..10).map(move |i| (n, i * 99))) {
        let pile = (first..first + count).map(|id| bug(id, Vec2::ONE, Vec2::ZERO)).collect();
        let frames = fly_together(pile, 5.0, |_, steer, all| steer.separate(all, Sight::new(1.0)));
        assert!(closest_pair(frames.last().unwrap()) > 0.99, "{count} from {first}");
    }
}

#[test]
fn align_brings_a_crowd_to_one_heading() {
    let frames =
        fly_together(crowd(30, 1.0), 4.0, |_, steer, all| steer.align(all, Sight::new(30.0)));
    assert!(polarization(&frames[0]) < 0.3 && polarization(frames.last().unwrap()) > 0.999);
}

#[test]
fn align_counts_a_slow_neighbour_as_much_as_a_fast_one() {
    let others = [bug(1, Vec2::X, Vec2::X * 50.0), bug(2, Vec2::Y, Vec2::Y * 0.1)];
    let desire = bug(0, Vec2::ZERO, Vec2::ZERO).steer(DT).align(others, Sight::new(2.0));
    assert!(desire.change().distance(Vec2::ONE.normalize() * SPEED) < 0.002);
}

#[test]
fn cohere_draws_a_bug_to_its_neighbours_centre() {
    let others = [(1, vec2(4.0, 0.0)), (2, vec2(2.0, 6.0)), (3, vec2(-30.0, 0.0))];
    let others = others.map(|(id, place)| bug(id, place, Vec2::ZERO));
    let (start, centre) = (bug(0, Vec2::ZERO, Vec2::ZERO), vec2(3.0, 3.0));
    let desire = start.steer(DT).cohere(others, Sight::new(10.0));
    assert!(desire.target().unwrap().distance(centre) < 0.005);
    assert_eq!((desire.neighbours(), desire.sphere().unwrap().radius()), (2, 10.0));
    let trail = fly(start, 2.0, |steer| steer.cohere(others, Sight::new(10.0)));
    assert!(least(trail.iter().map(|bug| bug.position().distance(centre))) < 0.05);
}

#[test]
fn each_of_the_three_sees_only_within_its_radius_and_view() {
    let ring = |radius: f32| compass(12).map(move |way| way * radius);
    let places = ring(2.9).chain(ring(3.1));
    let others: Vec<_> = places.zip(1..).map(|(place, id)| bug(id, place, Vec2::Y)).collect();
    let steer = bug(0, Vec2::ZERO, Vec2::Y).steer(DT);
    for (view, seen) in [(0.2, 3..4), (0.8 * PI, 1..6), (1.1 * PI, 0..7), (2.0 * PI, 0..12)] {
        let sight = Sight::new(3.0).with_view(view);
        assert!(steer.neighbours(&others, sight).eq(seen.clone()), "{view}");
        let all = &others;
        for it in [steer.separate(all, sight), steer.align(all, sight), steer.cohere(all, sight)] {
            assert_eq!(it.neighbours(), seen.len());
        }
    }
}

#[test]
fn the_order_of_neighbours_does_not_change_a_force() {
    let (mut bugs, sight) = (crowd(40, 0.5), Sight::new(2.0));
    bugs.extend([50, 60].map(|id| bug(id, Vec2::ZERO, Vec2::X)));
    let steer = bugs[0].steer(DT);
    let changes = |all: &[Bug2<Vec2>]| {
        [steer.separate(all, sight), steer.align(all, sight), steer.cohere(all, sight)]
            .map(|desire| desire.change())
    };
    let forwards = changes(&bugs);
    bugs.reverse();
    assert_eq!(changes(&bugs), forwards);
}

#[test]
fn a_crowd_too_large_to_count_overflows_nothing() {
    let steer = bug(0, Vec2::ZERO, Vec2::ZERO).steer(DT);
    let crowd = || std::iter::repeat_n(bug(1, vec2(1.0 / 8.0, 0.0), Vec2::X), 200_000);
    let sight = Sight::new(1.999);
    assert_eq!(steer.align(crowd(), sight).change(), Vec2::X * SPEED);
    assert_eq!(steer.separate(crowd(), sight).change(), Vec2::X * -16.0 * SPEED);
    assert_eq!(steer.cohere(crowd(), sight).neighbours(), 65_536);
}

#[test]
fn the_three_together_make_one_flock_that_does_not_touch() {
    let (near, far) = (Sight::new(1.5), Sight::new(8.0).with_view(1.6 * PI));
    let frames = fly_together(crowd(40, 1.0), 15.0, |_, steer, all| {
        let flocking = steer.align(all, far) * 0.1 + steer.cohere(all, far) * 0.05;
        steer.separate(all, near) + flocking
    });
    let flock = last(&frames);
    assert!(polarization(flock) > 0.98, "{}", polarization(flock));
    assert!(closest_pair(flock) > 1.0, "{}", closest_pair(flock));
    assert!(flock.iter().all(|bug| bug.position().distance(flock[0].position()) < 16.0));
}
