//! Weights, priorities and limits.

use glam::{Vec2, vec2};
use teem_steer::{Desire, Sight};

use crate::flight::*;

#[test]
fn weights_set_the_course_at_any_frame_rate() {
    for dt in STEPS {
        let trail = fly_at(dt, bug(1, Vec2::ZERO, Vec2::ZERO), 3.0, |steer| {
            let mut desire = steer.head(Vec2::X) * 0.6;
            desire += steer.head(Vec2::Y) * 0.2;
            desire
        });
        assert!(last(&trail).velocity().distance(vec2(3.0, 1.0)) < 0.001);
    }
}

#[test]
fn a_higher_desire_rules_for_as_long_as_it_is_active() {
    let trail = fly(bug(1, vec2(1.0, 0.0), Vec2::ZERO), 6.0, |steer| {
        steer.flee(Vec2::ZERO, 5.0).or(steer.head(Vec2::Y))
    });
    assert!(trail.iter().all(|bug| bug.position().x > 5.0 || bug.position().y == 0.0));
    assert_eq!(last(&trail).velocity(), Vec2::Y * SPEED);
}

#[test]
fn weights_and_priorities_nest() {
    let steer = bug(1, Vec2::ZERO, Vec2::ZERO).steer(DT);
    let (idle, east, north) = (steer.flee(Vec2::X, 0.5), steer.seek(Vec2::X), steer.seek(Vec2::Y));
    assert_eq!((idle.or(east) * 2.0 + north).change(), vec2(8.0, 4.0));
    assert_eq!((idle + idle * 3.0).or(east + north).change(), vec2(4.0, 4.0));
    assert_eq!((idle + east).or(north).change(), vec2(4.0, 0.0));
    assert_eq!((east * 0.0).or(north).target(), Some(Vec2::Y));
    assert_eq!((east + north * 2.0).target(), Some(Vec2::Y));
    assert_eq!(steer.force(idle + Desire::default()), Vec2::ZERO);
}

#[test]
fn no_blend_passes_the_greatest_force_or_speed() {
    let pusher = |at: Vec2| [bug(2, at - vec2(0.2, 0.1), Vec2::ZERO)];
    let mut runner = bug(1, Vec2::ZERO, Vec2::NEG_Y).with_max_speed(5.0);
    for _ in 0..300 {
        let steer = runner.steer(DT);
        let force = steer.force(steer.separate(pusher(runner.position()), Sight::new(1.0)) * 1e9);
        runner.advance(force, DT);
        assert!(force.length() < FORCE + 1e-5 && runner.velocity().length() < 5.0 + 1e-5);
    }
    assert!(runner.velocity().length() > 4.999);
}

#[test]
fn a_bug_thrown_past_its_greatest_speed_slows_by_its_own_force() {
    let trail = fly(bug(1, Vec2::ZERO, Vec2::X * 20.0), 1.0, |steer| steer.head(Vec2::X));
    assert!((last(&trail).velocity().x - (20.0 - FORCE)).abs() < 0.001);
}
