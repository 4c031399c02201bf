//! Following waypoints.

use glam::{Vec2, Vec3, vec2, vec3};
use teem_steer::{Bug2, Path};

use crate::flight::*;

/// What the manual advises: speed² / max_force.
const LEAD: f32 = 2.0;

/// The trail, and the legs in the order taken.
fn follow(dt: f32, start: Vec2, mut path: Path<Vec2, 2>) -> (Vec<Bug2<Vec2>>, Vec<usize>) {
    let mut legs = Vec::new();
    let trail = fly_at(dt, bug(1, start, Vec2::ZERO), 45.0, |steer| {
        let desire = steer.follow_path(&mut path, LEAD);
        legs.extend(desire.index());
        desire
    });
    legs.dedup();
    (trail, legs)
}

#[test]
fn an_open_path_is_followed_to_a_stop_at_its_end() {
    let points = [Vec3::ZERO, vec3(15.0, 0.0, 0.0), vec3(15.0, 15.0, 0.0), vec3(0.0, 15.0, 9.0)];
    let off_the_path = |place: Vec3| {
        least(points.windows(2).map(|leg| {
            let along = (place - leg[0]).dot(leg[1] - leg[0]) / leg[0].distance_squared(leg[1]);
            place.distance(leg[0].lerp(leg[1], along.clamp(0.0, 1.0)))
        }))
    };
    for dt in STEPS {
        let mut path = Path::open(points);
        let start = bug(1, Vec3::ZERO, Vec3::ZERO);
        let trail = fly_at(dt, start, 16.0, |steer| steer.follow_path(&mut path, LEAD));
        assert!(most(trail.iter().map(|bug| off_the_path(bug.position()))) < 0.6);
        for point in points {
            assert!(least(trail.iter().map(|bug| bug.position().distance(point))) < 1.0);
        }
        assert!(last(&trail).position().distance(points[3]) < 0.001);
        assert_eq!(last(&trail).velocity(), Vec3::ZERO);
    }
}

#[test]
fn a_closed_path_that_crosses_itself_is_lapped_in_order() {
    let eight = [vec2(-8.0, -3.0), vec2(8.0, 3.0), vec2(8.0, -3.0), vec2(-8.0, 3.0)];
    for dt in STEPS {
        let (_, legs) = follow(dt, vec2(20.0, 0.0), Path::closed(eight));
        assert!(legs.len() > 12, "{legs:?}");
        assert!(legs.iter().zip(1..).all(|(leg, turn)| *leg == turn % 4), "{legs:?}");
    }
}

#[test]
fn a_path_that_doubles_back_is_patrolled() {
    for dt in STEPS {
        let (trail, legs) = follow(dt, Vec2::ZERO, Path::closed([Vec2::ZERO, vec2(12.0, 16.0)]));
        assert!((8..12).contains(&legs.len()), "{legs:?}");
        assert!(most(trail.iter().map(|bug| bug.position().length())) > 20.0 - LEAD);
    }
}

#[test]
fn a_path_that_retraces_itself_is_walked_out_and_back_however_short() {
    for (way, length) in compass(7).flat_map(|way| [0.5, 1.5, 20.0].map(|length| (way, length))) {
        let (home, far) = (vec2(0.3, 0.7), vec2(0.3, 0.7) + way * length);
        let (trail, legs) =
            follow(DT, home + way * 0.1, Path::open([home, far, far, home, far, home]));
        assert!(legs.is_sorted() && legs[0] == 0 && legs.last() == Some(&4), "{legs:?}");
        assert!(least(trail.iter().map(|bug| bug.position().distance(far))) < 0.1, "{length}");
        assert!(last(&trail).position().distance(home) < 0.001);
    }
}

#[test]
fn a_curve_of_many_short_and_repeated_legs_is_followed() {
    let ring = compass(500).flat_map(|way| [way * 10.0; 2]);
    let (trail, _) = follow(DT, vec2(10.0, 0.0), Path::closed(ring));
    // Aiming a lead ahead settles on the circle of radius 10 × cos(lead / 10).
    assert!(trail.iter().all(|bug| (9.78..10.01).contains(&bug.position().length())));
    assert!(trail[60..].iter().all(|bug| bug.position().perp_dot(bug.velocity()) > 38.0));
}

#[test]
fn a_path_of_one_point_is_a_place_to_stop_and_one_of_none_is_ignored() {
    let point = vec2(3.0, 4.0);
    for path in [Path::open([point]), Path::closed([point]), Path::closed([point; 3])] {
        assert!(last(&follow(DT, Vec2::ZERO, path).0).position().distance(point) < 0.001);
    }
    assert_eq!(follow(DT, Vec2::ZERO, Path::closed([])).1, []);
}

#[test]
fn a_bug_that_is_moved_can_rejoin_at_the_nearest_leg() {
    let mut path = Path::open([Vec2::ZERO, vec2(9.0, 0.0), vec2(9.0, 9.0)]);
    let leg_at = |place, path: &mut Path<Vec2, 2>| {
        bug(1, place, Vec2::ZERO).steer(DT).follow_path(path, LEAD).index()
    };
    assert_eq!([vec2(9.0, 5.0), Vec2::ZERO].map(|place| leg_at(place, &mut path)), [Some(1); 2]);
    path.rejoin();
    assert_eq!(leg_at(Vec2::ZERO, &mut path), Some(0));
}
