//! Chasing, escaping, escorting.

use glam::{Vec2, Vec3, vec2, vec3};
use teem_steer::{Desire, Sight};

use crate::flight::*;

#[test]
fn pursue_catches_crossing_prey_sooner_than_seek() {
    let steps_to_catch = |foresees: bool| {
        let pair = vec![bug(0, Vec3::ZERO, Vec3::ZERO), bug(1, Vec3::X * 20.0, Vec3::Y * 3.0)];
        let frames = fly_together(pair, 20.0, |index, steer, bugs| match index {
            0 if foresees => steer.pursue(&bugs[1]),
            0 => steer.seek(bugs[1].position()),
            _ => Desire::default(),
        });
        frames.iter().position(|it| it[0].position().distance(it[1].position()) < 0.3).unwrap()
    };
    let (pursuing, seeking) = (steps_to_catch(true), steps_to_catch(false));
    assert!(pursuing * 10 < seeking * 8, "{pursuing} against {seeking}");
}

#[test]
fn evade_gives_a_passing_hunter_a_wider_berth_than_flee() {
    let nearest = |foresees: bool| {
        let pair = vec![bug(0, Vec2::ZERO, Vec2::ZERO), bug(1, vec2(-12.0, 1.0), Vec2::X * 9.0)];
        let frames = fly_together(pair, 6.0, |index, steer, bugs| match index {
            0 if foresees => steer.evade(&bugs[1], 10.0),
            0 => steer.flee(bugs[1].position(), 10.0),
            _ => Desire::default(),
        });
        assert_eq!(frames[5][0].velocity(), Vec2::ZERO, "the hunter is still outside the radius");
        least(frames.iter().map(|pair| closest_pair(pair)))
    };
    assert!(nearest(true) > 1.2 * nearest(false), "{} {}", nearest(true), nearest(false));
}

#[test]
fn a_follower_settles_behind_its_leader_at_its_pace() {
    for way in directions() {
        let pair = vec![bug(0, vec3(5.0, 3.0, 1.0), Vec3::ZERO), bug(1, Vec3::ZERO, way * 2.0)];
        let frames = fly_together(pair, 10.0, |index, steer, bugs| match index {
            0 => steer.follow_leader(&bugs[1], 2.0),
            _ => Desire::default(),
        });
        let [follower, leader] = last(&frames)[..] else { unreachable!() };
        assert!(follower.position().distance(leader.position() - way * 2.0) < 0.01, "{way}");
        assert!(follower.velocity().distance(leader.velocity()) < 0.02, "{way}");
    }
}

#[test]
fn a_follower_steps_out_of_its_leaders_way() {
    let pair = vec![bug(0, vec2(9.0, 0.0), Vec2::ZERO), bug(1, Vec2::ZERO, Vec2::X * 2.0)];
    let frames = fly_together(pair, 10.0, |index, steer, bugs| match index {
        0 => steer.follow_leader(&bugs[1], 3.0),
        _ => Desire::default(),
    });
    let nearest = least(frames.iter().map(|pair| closest_pair(pair)));
    assert!(nearest > 0.75, "{nearest}");
    assert!(last(&frames)[0].position().distance(vec2(17.0, 0.0)) < 0.01);
}

#[test]
fn several_followers_keep_up_without_piling_up() {
    let followers = compass(6).zip(1..).map(|(way, id)| bug(id, way * 6.0, Vec2::ZERO));
    let herd = [bug(0, Vec2::ZERO, Vec2::X * 2.0)].into_iter().chain(followers).collect();
    let frames = fly_together(herd, 15.0, |index, steer, bugs| match index {
        0 => Desire::default(),
        _ => steer.follow_leader(&bugs[0], 3.0) + steer.separate(bugs, Sight::new(1.5)) * 2.0,
    });
    let herd = last(&frames);
    assert!(closest_pair(herd) > 0.8, "{}", closest_pair(herd));
    assert!(herd[1..].iter().all(|bug| bug.position().distance(vec2(27.0, 0.0)) < 2.0));
}

#[test]
fn interpose_gets_between_two_movers_and_stays_there() {
    let three = vec![
        bug(0, vec2(-9.0, 9.0), Vec2::ZERO),
        bug(1, vec2(0.0, 5.0), vec2(1.0, 0.5)),
        bug(2, vec2(0.0, -5.0), vec2(0.5, -1.0)),
    ];
    let frames = fly_together(three, 10.0, |index, steer, bugs| match index {
        0 => steer.interpose(&bugs[1], &bugs[2]),
        _ => Desire::default(),
    });
    for bugs in &frames[400..] {
        assert!(bugs[0].position().distance(bugs[1].position().midpoint(bugs[2].position())) < 0.1);
    }
}
