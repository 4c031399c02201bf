//! The wandering sphere.

use teem_sim::Scene;

use crate::common::*;
use crate::sky::*;

fn wanderer(settings: &str) -> Scene {
    space(&format!(".drives = ['wander']\n.max_force = 10\n.wander = {{ {settings} }}"))
}

/// Where it aims in its first tick, from itself. It flies to the right, so its own right is toward
/// the viewer (−z), and its up is −y.
fn first_aim(scene: &Scene) -> Vector {
    start(scene).inspect(0).unwrap().unwrap().reasoning.unwrap().desires[0]
        .aim
        .unwrap()
        .map(f64::from)
}

/// The mean turn of a tick, in degrees.
fn restlessness(settings: &str) -> f64 {
    let way = flight(&wanderer(settings), 800);
    way.windows(2).map(|pair| angle(pair[0].velocity, pair[1].velocity)).sum::<f64>() / 799.0
}

#[test]
fn the_target_starts_at_the_point_of_the_sphere_farthest_from_the_bug() {
    let still = |offset| {
        first_aim(&wanderer(&format!("radius = 5, offset = {offset}, use_random = false")))
    };
    assert_near(still("[10, 0, 0]"), [15.0, 0.0, 0.0], 0.01);
    assert_near(still("[3, 4, 0]"), [6.0, 0.0, -8.0], 0.01);
    assert_near(still("[3, 0, 4]"), [6.0, -8.0, 0.0], 0.01);
}

#[test]
fn the_target_moves_on_the_sphere_and_the_bug_seeks_it() {
    let mut world = start(&wanderer("radius = 5, offset = [8, 1, -2], outer_range = 3"));
    let mut aims = Vec::new();
    for _ in 0..50 {
        let desire = world.inspect(0).unwrap().unwrap().reasoning.unwrap().desires.remove(0);
        let (aim, (centre, radius)) = (desire.aim.unwrap().map(f64::from), desire.sphere.unwrap());
        assert!((distance(aim, centre.map(f64::from)) - 5.0).abs() < 0.01 && radius == 5.0);
        world.run(1).unwrap();
        assert_near(moments(&world)[0].velocity, aim.map(|part| part / length(aim)), 0.001);
        aims.push(length(aim));
    }
    assert!(least(aims.iter().copied()) < 7.0 && aims.iter().any(|&far| far > 11.0));
}

#[test]
fn each_part_of_the_random_vector_has_either_sign_and_lies_within_its_ranges() {
    // A sphere this large is nearly flat, so the aim shows the vector as it was added.
    let scene = wanderer(
        "radius = 200, offset = [1, 0, 0], inner_range = [0, 1, 3], outer_range = [0, 2, 5]",
    );
    let aims: Vec<_> = (0..200)
        .map(|seed| first_aim(&changed(&scene, &format!(".wander.seed = {seed}"))))
        .collect();
    for (axis, inner, outer) in [(2, 1.0, 2.0), (1, 3.0, 5.0)] {
        let sizes = || aims.iter().map(|aim| aim[axis].abs());
        assert!(
            (least(sizes()) - inner).abs() < 0.06
                && (least(sizes().map(|size| -size)) + outer).abs() < 0.06
        );
        assert!((75..=125).contains(&aims.iter().filter(|aim| aim[axis] > 0.0).count()));
    }
}

#[test]
fn a_larger_radius_turns_more_sharply_and_a_larger_range_more_restlessly() {
    let [small, large] =
        [0.2, 6.0].map(|radius| restlessness(&format!("radius = {radius}, offset = [20, 0, 0]")));
    assert!(small < 0.6 && large > 10.0 * small, "{small} and {large}");

    let jerkiness = |range| {
        let way = flight(&wanderer(&format!("radius = 4, outer_range = {range}")), 400);
        let turns: Vec<_> =
            way.windows(2).map(|pair| angle(pair[0].velocity, pair[1].velocity)).collect();
        turns.windows(2).map(|pair| (pair[0] - pair[1]).abs()).sum::<f64>()
    };
    assert!(jerkiness(2.0) > 5.0 * jerkiness(0.1));
}

#[test]
fn a_sideways_offset_spirals_to_that_side() {
    for side in [1.0, -1.0] {
        let way = flight(
            &plane(&format!(
                ".drives = ['wander']\n.wander = {{ radius = 1, offset = [10, {}, 0] }}",
                4.0 * side
            )),
            500,
        );
        // On screen, where y is down, a turn to the right makes this positive.
        let turns = way.windows(2).map(|pair| {
            pair[0].velocity[0] * pair[1].velocity[1] - pair[0].velocity[1] * pair[1].velocity[0]
        });
        assert!(turns.map(|turn| turn * side).all(|turn| turn > 0.0));
    }
}

#[test]
fn an_upward_offset_loops_over_the_top() {
    let way = flight(&wanderer("offset = [10, 0, 1], use_random = false"), 70);
    for expected in [[0.0, -1.0, 0.0], [-1.0, 0.0, 0.0], [0.0, 1.0, 0.0]] {
        assert!(least(way.iter().map(|now| angle(now.velocity, expected))) < 4.0);
    }
}

#[test]
fn only_a_sphere_that_encloses_the_bug_lets_it_double_back() {
    let reversals = |radius| {
        let way = flight(
            &wanderer(&format!("radius = {radius}, offset = [5, 0, 0], outer_range = 4")),
            500,
        );
        way.windows(2).filter(|pair| angle(pair[0].velocity, pair[1].velocity) > 90.0).count()
    };
    assert!(reversals(4) == 0 && reversals(20) > 20);
}

#[test]
fn a_range_of_speeds_follows_how_far_off_the_target_is() {
    let ranged = |sphere| {
        wanderer(&format!("{sphere}, choose_speed = 'range', min_speed = 0.5, max_speed = 1.5"))
    };
    let mut world = start(&ranged("radius = 4, offset = [10, 0, 0], outer_range = 3"));
    let mut speeds = Vec::new();
    for _ in 0..200 {
        let gap = length(
            world.inspect(0).unwrap().unwrap().reasoning.unwrap().desires[0]
                .aim
                .unwrap()
                .map(f64::from),
        );
        world.run(1).unwrap();
        speeds.push(length(moments(&world)[0].velocity));
        assert!((speeds.last().unwrap() - (0.5 + (gap - 6.0) / 8.0)).abs() < 0.003);
    }
    assert!(least(speeds.into_iter()) < 0.6);
    for no_difference in ["radius = 0", "offset = [0, 0, 0]"] {
        assert!((length(after(&ranged(no_difference), 9).velocity) - 1.5).abs() < 0.001);
    }
    assert!(
        (length(after(&wanderer("min_speed = 0.1, max_speed = 0.2"), 9).velocity) - 1.0).abs()
            < 0.001
    );
}

#[test]
fn a_seed_repeats_a_flight_and_two_bugs_never_share_one() {
    assert_eq!(flight(&wanderer("seed = 5"), 40), flight(&wanderer("seed = 5"), 40));
    assert_ne!(after(&wanderer("seed = 5"), 40), after(&wanderer("seed = 6"), 40));
    let twins = format!(
        ".place = [{}]",
        ["{ at = [1000, 1000, 1000], velocity = [1, 0, 0] }"; 50].join(", ")
    );
    let ends = flights(&changed(&wanderer(""), &twins), 5).pop().unwrap();
    assert!((0..50).all(|i| (0..i).all(|j| ends[i].at != ends[j].at)));
}

#[test]
fn at_its_frame_the_sequence_and_the_target_start_over_even_while_outranked() {
    let turns = |scene: &Scene| {
        let way = flight(scene, 90);
        way.windows(2).map(|pair| angle(pair[0].velocity, pair[1].velocity)).collect::<Vec<_>>()
    };
    let repeats =
        |turns: Vec<f64>| (5..35).all(|tick| (turns[tick] - turns[tick + 50]).abs() < 0.05);
    assert!(repeats(turns(&wanderer("init_seed_frame = 50"))));
    assert!(!repeats(turns(&wanderer("init_seed_frame = 0"))));

    let gap_at = |ticks| {
        let mut world =
            start(&changed(&wanderer("init_seed_frame = 50"), ".drives = ['head', 'wander']"));
        world.run(ticks).unwrap();
        world.inspect(0).unwrap().unwrap().reasoning.unwrap().desires[1].aim
    };
    assert!(gap_at(53) == gap_at(3) && gap_at(43) != gap_at(3));
}

#[test]
fn without_randomness_it_flies_straight() {
    assert_eq!(
        after(&wanderer("use_random = false, outer_range = 9"), 100).at,
        [1100.0, 1000.0, 1000.0]
    );
}
