//! Drives that keep a steerer clear of things.

use crate::sky::*;

/// How often its velocity changed by more than its force allows, which is a bounce.
fn bounces(way: &[Moment]) -> usize {
    way.windows(2).filter(|pair| distance(pair[0].velocity, pair[1].velocity) > 0.11).count()
}

#[test]
fn avoid_walls_turns_before_rock_and_the_worlds_walls() {
    let flat = plane(
        "edit = [{ element = 'rock', at = [150, 100], size = 20 }, { element = 'rock', rect = [40, 20, 9, 90] }]",
    );
    let deep =
        space("world.size = [100, 90, 80]\n.place = [{ at = [50, 50, 50], velocity = [1, 0, 0] }]");
    for scene in [flat, deep] {
        let run = |drives| {
            flight(&changed(&scene, &format!(".avoid_walls.reach = 24\n.drives = {drives}")), 3000)
        };
        let (blind, wary) = (run("['wander']"), run("['avoid_walls', 'wander']"));
        assert!(
            bounces(&blind) > 15 && bounces(&wary) * 8 < bounces(&blind),
            "{} against {}",
            bounces(&wary),
            bounces(&blind)
        );
        assert!(wary.iter().map(|now| length(now.velocity)).sum::<f64>() > 0.7 * 3000.0);
    }
}

#[test]
fn contain_keeps_it_off_every_edge() {
    let scene = space(
        "world = { size = [120, 90, 80], edges = 'wrap' }\n.place = [{ at = [50, 50, 50], velocity = [1, 0, 0] }]",
    );
    let crossings = |drives| {
        let way = flight(&changed(&scene, &format!(".drives = {drives}")), 3000);
        way.windows(2).filter(|pair| distance(pair[0].at, pair[1].at) > 2.0).count()
    };
    assert!(crossings("['wander']") > 15);
    assert_eq!(crossings("['contain', 'wander']"), 0);
}

#[test]
fn avoid_obstacles_goes_round_one_dead_ahead() {
    let scene =
        space("obstacle = [{ at = [1060, 1000, 1000], radius = 10 }]\n.head.direction = [1, 0, 0]");
    let way = flight(&changed(&scene, ".drives = ['avoid_obstacles', 'head']"), 150);
    assert!(least(way.iter().map(|now| distance(now.at, [1060.0, 1000.0, 1000.0]))) >= 11.0);
    assert!(way[149].at[0] > 1110.0);
}

#[test]
fn avoid_collisions_lets_two_pass_head_on() {
    let scene = plane(
        ".place = [{ at = [60, 100], velocity = [1, 0] }, { at = [140, 100], velocity = [-1, 0] }]",
    );
    let closest = |drives| {
        least(
            flights(&changed(&scene, &format!(".drives = {drives}")), 70)
                .iter()
                .map(|now| distance(now[0].at, now[1].at)),
        )
    };
    assert!(closest("['head']") < 0.1 && closest("['avoid_collisions', 'head']") >= 2.0);
}

#[test]
fn two_that_meet_head_on_in_space_pass_as_widely_in_every_direction() {
    let ways = (0..27)
        .map(|i| [i % 3, i / 3 % 3, i / 9].map(|part| f64::from(part - 1)))
        .filter(|&way| length(way) > 0.0);
    for way in ways.chain([[0.01, 1.0, 0.0], [0.3, -0.9, 0.2]]) {
        let along = |by: f64, from: f64| way.map(|part| from + by * part / length(way));
        let [one, other] = [1.0, -1.0].map(|side| {
            format!(
                "{{ at = {:?}, velocity = {:?} }}",
                along(-40.0 * side, 1000.0),
                along(side, 0.0)
            )
        });
        let scene = space(&format!(
            ".size = 2\n.drives = ['avoid_collisions', 'head']\n.place = [{one}, {other}]"
        ));
        let closest = least(flights(&scene, 70).iter().map(|now| distance(now[0].at, now[1].at)));
        assert!((3.8..5.5).contains(&closest), "{closest} along {way:?}");
    }
}
