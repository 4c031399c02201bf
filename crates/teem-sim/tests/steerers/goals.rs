//! Drives that lead somewhere.

use crate::sky::*;

#[test]
fn head_turns_to_its_direction_at_its_speed_whatever_the_directions_length() {
    let run = |direction| {
        flight(
            &space(&format!(".drives = ['head']\n.speed = 2\n.head.direction = {direction}")),
            60,
        )
    };
    assert_near(run("[0, 3, -4]")[59].velocity, [0.0, 1.2, -1.6], 0.001);
    assert_eq!(run("[0, 1, 0]"), run("[0, 3, 0]"));
    assert_eq!(run("[1, 2, 3]"), run("[1e-30, 2e-30, 3e-30]"));
    assert_eq!(run("[1, 2, 3]"), run("[1e300, 2e300, 3e300]"));
}

#[test]
fn head_with_no_direction_keeps_the_way_and_takes_the_desired_speed() {
    let scene =
        plane(".drives = ['head']\n.speed = 2\n.place = [{ at = [9, 9], velocity = [0.3, 0.4] }]");
    assert_near(after(&scene, 30).velocity, [1.2, 1.6, 0.0], 0.002);
}

#[test]
fn head_at_no_desired_speed_does_not_brake() {
    let end = after(&space(".drives = ['head']\n.speed = 0\n.head.direction = [0, 1, 0]"), 30);
    assert_eq!(
        (end.at, end.velocity, end.drive),
        ([1030.0, 1000.0, 1000.0], [1.0, 0.0, 0.0], None)
    );
}

#[test]
fn seek_passes_through_its_target_and_flee_leaves_the_radius() {
    let sought = flight(&space(".drives = ['seek']\n.seek.target = [1000, 950, 1030]"), 150);
    assert!(least(sought.iter().map(|now| distance(now.at, [1000.0, 950.0, 1030.0]))) < 1.0);
    let fled =
        after(&plane(".drives = ['flee']\n.flee = { target = [110, 101], radius = 30 }"), 70);
    assert!(fled.at[0] < 80.0 && fled.drive.is_none(), "{fled:?}");
}

#[test]
fn seek_takes_the_short_way_round_a_wrapping_edge() {
    let scene = plane(
        "world.edges = 'wrap'\n.drives = ['seek']\n.seek.target = [195, 100]\n.place = [{ at = [5, 100] }]",
    );
    assert_near(after(&scene, 12).velocity, [-1.0, 0.0, 0.0], 0.001);
}

#[test]
fn arrive_stops_on_its_target_without_orbiting_and_keeps_its_heading() {
    for (speed, force) in [(1.0, 0.1), (3.0, 0.05), (0.5, 100.0)] {
        let scene = space(&format!(
            ".drives = ['arrive']\n.speed = {speed}\n.max_force = {force}\n.arrive.target = [1003, 1012, 995]"
        ));
        let way = flight(&scene, 400);
        assert_near(way[399].at, [1003.0, 1012.0, 995.0], 0.01);
        assert_eq!(way[399].velocity, [0.0; 3]);

        let coming_in = way.iter().rfind(|now| length(now.velocity) > 0.02).unwrap().velocity;
        let mut world = crate::common::start(&scene);
        world.run(400).unwrap();
        let facing =
            world.inspect(0).unwrap().unwrap().reasoning.unwrap().flier.heading.map(f64::from);
        assert!(angle(facing, coming_in) < 10.0, "{facing:?} after {coming_in:?}");
    }
}

const PREY: &str = "species.prey = { body = 'steerer', drives = [], place = [{ at = [130, 40], velocity = [0, 0.7] }] }";

#[test]
fn pursue_cuts_the_prey_off() {
    let chase = flights(
        &plane(&format!("{PREY}\n.drives = ['pursue']\n.pursue.radius = 100\n.max_force = 1")),
        60,
    );
    let (hunter, prey) = (&chase[5][0], &chase[5][1]);
    let straight = [0, 1, 2].map(|axis| prey.at[axis] - hunter.at[axis]);
    assert!(angle(hunter.velocity, [1.0, 0.0, 0.0]) < angle(straight, [1.0, 0.0, 0.0]) - 10.0);
    assert!(least(chase.iter().map(|now| distance(now[0].at, now[1].at))) < 1.0);
}

#[test]
fn evade_keeps_clear_of_a_slower_hunter_that_catches_an_idler() {
    let hunter = "species.hawk = { body = 'steerer', speed = 0.8, drives = ['pursue'], place = [{ at = [1040, 1001, 1000] }] }";
    let closest = |drives| {
        least(
            flights(&space(&format!("{hunter}\n.drives = {drives}")), 200)
                .iter()
                .map(|now| distance(now[0].at, now[1].at)),
        )
    };
    assert!(closest("[]") < 2.0 && closest("['evade']") > 10.0);
}

#[test]
fn follow_path_goes_round_a_closed_path_and_stops_at_the_end_of_an_open_one() {
    let corners = [[50.0, 50.0, 0.0], [150.0, 50.0, 0.0], [150.0, 150.0, 0.0], [50.0, 150.0, 0.0]];
    let square = plane(&format!(
        ".drives = ['follow_path']\n.follow_path.points = {corners:?}\n.place = [{{ at = [60, 40] }}]"
    ));
    let laps = flight(&changed(&square, ".follow_path.closed = true"), 1000);
    let mut passed: Vec<_> = laps
        .iter()
        .filter_map(|now| corners.iter().position(|&corner| distance(corner, now.at) < 8.0))
        .collect();
    passed.dedup();
    assert_eq!(passed[..8], [1, 2, 3, 0, 1, 2, 3, 0]);
    let off_path = |at: Vector| ((at[0] - 100.0).abs().max((at[1] - 100.0).abs()) - 50.0).abs();
    assert!(laps[50..].iter().all(|now| off_path(now.at) < 6.0));
    assert_near(after(&square, 500).at, corners[3], 0.05);
}

#[test]
fn follow_leader_settles_behind_it_at_its_distance() {
    let leader = "species.scout = { body = 'steerer', drives = [], place = [{ at = [990, 1030, 1000], velocity = [0, 0, 0.6] }] }";
    let end = flights(
        &space(&format!("{leader}\n.drives = ['follow_leader']\n.follow_leader.distance = 12")),
        400,
    )
    .pop()
    .unwrap();
    assert_near(end[0].at, [990.0, 1030.0, end[1].at[2] - 12.0], 1.0);
}

#[test]
fn follow_field_climbs_to_the_source_of_a_scent() {
    let scene = plane(
        "world.size = [64, 64]
         fields.food = { spread = 1, fade = 0.001 }
         edit = [{ element = 'food', at = [20, 45] }]
         .speed = 0.3
         .place = [{ at = [40, 25] }]
         .drives = ['follow_field']
         .follow_field.follows = 'food'",
    );
    let nearest =
        |scene| least(flight(scene, 300).iter().map(|now| distance(now.at, [20.5, 45.5, 0.0])));
    assert!(nearest(&scene) < 3.0);
    assert!(nearest(&changed(&scene, ".follow_field.follows = { food = -1 }")) > 28.0);
}

#[test]
fn hide_puts_the_nearest_obstacle_between_it_and_the_hunter() {
    let scene = plane(
        "species.hawk = { body = 'steerer', drives = [], place = [{ at = [60, 120] }] }
         obstacle = [{ at = [20, 20], radius = 5 }, { at = [110, 120], radius = 6 }]
         .drives = ['hide']",
    );
    assert_near(after(&scene, 200).at, [110.0 + 6.0 + 1.0 + 3.0, 120.0, 0.0], 0.05);
}

#[test]
fn interpose_stands_midway_between_two_others() {
    let scene = plane(
        "species.calf = { body = 'steerer', drives = [], place = [{ at = [60, 120] }] }
         species.lion = { body = 'steerer', drives = [], place = [{ at = [100, 150] }] }
         .drives = ['interpose']
         .interpose = { species = 'calf', and = 'lion' }",
    );
    assert_near(after(&scene, 200).at, [80.0, 135.0, 0.0], 0.05);
}

#[test]
fn the_first_drive_to_fire_wins_and_a_blend_adds_by_weight() {
    let scene = space(
        ".place = [{ at = [1000, 1000, 1000] }]
         .max_force = 10
         .max_speed = 10
         .east = { kind = 'head', direction = [1, 0, 0], weight = 3 }
         .south = { kind = 'head', direction = [0, 1, 0], weight = 0.5 }
         .flee = { target = [0, 0, 0], radius = 5 }",
    );
    let first_tick = |drives| after(&changed(&scene, &format!(".drives = {drives}")), 1);
    let ranked = first_tick("['flee', 'south', 'east']");
    assert_eq!((ranked.velocity, ranked.drive.as_deref()), ([0.0, 1.0, 0.0], Some("south")));
    assert_eq!(first_tick("[['east', 'south']]").velocity, [3.0, 0.5, 0.0]);
    assert_eq!(
        first_tick("['flee', ['flee', 'east', 'south'], 'south']").velocity,
        [3.0, 0.5, 0.0]
    );
}
