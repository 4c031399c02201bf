//! The drive `sniff`.

use teem_sim::Scene;

use crate::dish::*;

/// A germ swims right from the second cell of the middle row. In its second tick its antennae lie
/// on `l`, `m` and `r`, which give off what is given here.
fn probe([left, middle, right]: [&str; 3]) -> Scene {
    drawn(
        ".......
         ....l..
         .......
         .....m.
         .......
         ....r..
         .......",
        &format!(
            "fields.rival = {{}}
             materials.left = {{ kind = 'solid', emits = {{ {left} }} }}
             materials.middle = {{ kind = 'solid', emits = {{ {middle} }} }}
             materials.right = {{ kind = 'solid', emits = {{ {right} }} }}
             species.germ = {{ deposit = 0, drives = ['sniff'] }}
             species.germ.sniff = {{ angle = 45, reach = 2.8, turn = 30 }}
             species.germ.place = [{{ at = [1.5, 3.5], velocity = [1, 0] }}]"
        ),
    )
}

fn trails(levels: [f64; 3]) -> Scene {
    let [left, middle, right] = levels.map(|level| format!("trail = {level:?}"));
    probe([&left, &middle, &right])
}

fn turn(scene: &Scene, settings: &str) -> i32 {
    bearing(first(&after(&changed(scene, &format!("species.germ.sniff = {{ {settings} }}")), 2)))
}

#[test]
fn it_turns_by_its_setting_toward_the_stronger_antenna() {
    assert_eq!(turn(&trails([9.0, 0.0, 2.0]), ""), -30);
    assert_eq!(turn(&trails([2.0, 0.0, 9.0]), ""), 30);
    assert_eq!(turn(&trails([2.0, 0.0, 9.0]), "turn = 75"), 75);
}

#[test]
fn it_tells_apart_the_faintest_and_the_strongest_levels() {
    assert_eq!(turn(&trails([0.00002, 0.0, 0.0]), ""), -30);
    assert_eq!(turn(&trails([3999.99998, 0.0, 4000.0]), ""), 30);
}

#[test]
fn its_antennae_lie_where_angle_and_reach_put_them() {
    let scene = trails([9.0, 0.0, 0.0]);
    for missing in ["reach = 1.5", "reach = 4", "angle = 20", "angle = 70"] {
        assert_eq!(turn(&scene, missing), 0, "{missing}");
    }
}

#[test]
fn on_a_tie_it_goes_straight_on() {
    assert_eq!(turn(&trails([5.0, 0.0, 5.0]), ""), 0);
    assert_eq!(turn(&trails([5.0, 5.0, 5.0]), "sensors = 3"), 0);
}

#[test]
fn in_an_even_field_no_heading_turns() {
    let even = dish(
        "world.edges = 'wrap'
         species.germ = { count = 500, deposit = 0, drives = ['sniff'] }
         edit = [{ element = 'trail', rect = [0, 0, 32, 32] }]",
    );
    let velocities = |ticks| -> Vec<_> {
        after(&even, ticks).creatures().unwrap().iter().map(|germ| germ.velocity).collect()
    };
    assert_eq!(velocities(40), velocities(0));
    assert_eq!(metric(&after(&even, 40), "drive_sniff"), 500);
}

#[test]
fn only_a_third_sensor_keeps_it_on_a_stronger_middle() {
    let ridge = trails([2.0, 9.0, 5.0]);
    assert_eq!(turn(&ridge, "sensors = 2"), 30);
    assert_eq!(turn(&ridge, "sensors = 3"), 0);
    assert_eq!(turn(&trails([9.0, 5.0, 2.0]), "sensors = 3"), -30);
}

#[test]
fn with_the_middle_weakest_it_takes_either_side_as_often() {
    let place = crowd(2000, "{ at = [1.5, 3.5], velocity = [1, 0] }");
    let changes = format!("species.germ = {{ sniff.sensors = 3, place = {place} }}");
    let world = after(&changed(&trails([5.0, 1.0, 9.0]), &changes), 2);
    let turned = |by| world.creatures().unwrap().iter().filter(|&&c| bearing(c) == by).count();
    assert_eq!(turned(-30) + turned(30), 2000);
    assert!((930..1070).contains(&turned(30)), "{}", turned(30));
}

#[test]
fn mirrored_worlds_give_mirrored_paths() {
    let path = |at: [f64; 2], velocity: [f64; 2], blot: [u32; 2]| {
        let scene = dish(&format!(
            "world.edges = 'wrap'
             fields.trail = {{ spread = 0.5, fade = 0.02 }}
             species.germ = {{ speed = 1.3, drives = ['sniff'], sniff.reach = 5 }}
             species.germ.place = [{{ at = {at:?}, velocity = {velocity:?} }}]
             edit = [{{ element = 'trail', at = {blot:?}, size = 4 }}]"
        ));
        [10, 40, 150].map(|ticks| first(&after(&scene, ticks)).position)
    };
    let original = path([5.25, 9.75], [0.8, 0.3], [14, 16]);
    assert_eq!(
        path([26.75, 9.75], [-0.8, 0.3], [17, 16]),
        original.map(|[x, y, z]| [32.0 - x, y, z])
    );
    assert_eq!(
        path([5.25, 22.25], [0.8, -0.3], [14, 15]),
        original.map(|[x, y, z]| [x, 32.0 - y, z])
    );
    assert_ne!(path([5.25, 9.75], [0.8, 0.3], [14, 6]), original);
}

#[test]
fn an_antenna_reaches_across_a_wrapping_edge_but_not_past_a_wall() {
    let corner = dish(
        "species.germ = { drives = ['sniff'], place = [{ at = [30.5, 1.5], velocity = [1, 0] }] }
         species.germ.sniff = { angle = 45, reach = 4.2, turn = 30 }
         edit = [{ element = 'trail', at = [1, 30] }]",
    );
    assert_eq!(bearing(first(&after(&changed(&corner, "world.edges = 'wrap'"), 1))), -30);
    assert_eq!(bearing(first(&after(&corner, 1))), 0);
}

#[test]
fn a_neighbours_trail_is_smelled_only_in_the_tick_after_it_is_laid() {
    // The neighbour swims under the left antenna. Either may come first in the list.
    let sniffer = "{ at = [8.5, 8.5], velocity = [1, 0] }";
    let neighbour = "{ at = [11.5, 5.5], velocity = [1, 0] }";
    for (index, place) in [(0, [sniffer, neighbour]), (1, [neighbour, sniffer])] {
        let scene = dish(&format!(
            "species.germ = {{ drives = ['sniff'], place = [{}] }}
             species.germ.sniff = {{ angle = 45, reach = 4.2, turn = 30 }}",
            place.join(", ")
        ));
        let bearings = [1, 2].map(|t| bearing(after(&scene, t).creatures().unwrap()[index]));
        assert_eq!(level(&after(&scene, 1), "trail", [11, 5]), 1.0);
        assert_eq!(bearings, [0, -30]);
    }
}

#[test]
fn it_smells_the_field_from_before_this_ticks_fading() {
    let world = after(
        &dish(
            "fields.trail.fade = 1
             species.germ = { drives = ['sniff'], place = [{ at = [8.5, 8.5], velocity = [1, 0] }] }
             species.germ.sniff = { angle = 45, reach = 4.2, turn = 30 }
             edit = [{ element = 'trail', at = [11, 11] }]",
        ),
        1,
    );
    assert_eq!((bearing(first(&world)), level(&world, "trail", [11, 11])), (30, 0.0));
}

#[test]
fn another_field_attracts_or_repels_by_its_weight() {
    let scene = probe(["trail = 10", "", "rival = 30"]);
    let cases = [
        ("", -30),
        ("follows = 'rival'", 30),
        ("follows = { rival = -1 }", -30),
        ("follows = { trail = -1 }", 30),
        ("follows = { trail = 1, rival = 0.3 }", -30),
        ("follows = { trail = 1, rival = 0.4 }", 30),
        ("follows = { trail = 0.75, rival = 0.25 }", 0),
    ];
    for (follows, expected) in cases {
        assert_eq!(turn(&scene, follows), expected, "{follows}");
    }
}

#[test]
fn species_mingle_or_keep_apart_as_they_weigh_each_others_trail() {
    let rival_trail_underfoot = |weight: f64| {
        let scene = dish(&format!(
            "world = {{ size = [64, 64], edges = 'wrap' }}
             fields.trail = {{ spread = 0.5, fade = 0.1 }}
             fields.rival = {{ spread = 0.5, fade = 0.1 }}
             species.germ = {{ count = 200, drives = ['sniff'], sniff = {{ sensors = 3, reach = 5 }} }}
             species.germ.sniff.follows = {{ trail = 1, rival = {weight} }}
             species.other = {{ body = 'microbe', count = 200, life = 0, deposit = 1, lays = 'rival' }}
             species.other = {{ drives = ['sniff'], sniff = {{ sensors = 3, reach = 5 }} }}
             species.other.sniff.follows = {{ rival = 1, trail = {weight} }}"
        ));
        let world = after(&scene, 200);
        let germs = &crate::common::creature_cells(&world)[..200];
        germs.iter().map(|&cell| level(&world, "rival", cell)).sum::<f32>()
    };
    let [shy, indifferent, drawn] = [-1.0, 0.0, 1.0].map(rival_trail_underfoot);
    assert!(2.0 * shy < indifferent && 2.0 * indifferent < drawn, "{shy} {indifferent} {drawn}");
}
