//! What a whole colony makes of its world.

use crate::cells::centre;
use crate::sandbox::{Sandbox, ant_farm};
use crate::site::Site;
use crate::statistics::{assert_unbiased, mean};

#[test]
fn four_ants_dig_a_nest_by_their_home_heap_the_spoil_and_bring_in_food() {
    let shortfall = |seed| {
        let mut world = Sandbox::fast(&ant_farm(seed, &[]));
        let start = world.cells();
        world.run(3600);
        let lively = world.metric("nest_area") >= 30 && world.metric("food_delivered") >= 1;
        world.run(20_000 - 3600);
        let site = Site::between(start, &world);
        let checks = [
            ("a hole and a delivery in its first minute", lively),
            ("a nest of 150 cells", site.nest.len() >= 150),
            ("an entrance near home", site.opens_near_home()),
            ("a mound", site.has_mound()),
            ("20 food", world.metric("food_delivered") >= 20),
            ("a clear home", site.home_is_clear()),
        ];
        checks.iter().find(|(_, met)| !met).map(|(what, _)| format!("seed {seed} lacks {what}"))
    };
    let shortfalls: Vec<_> = (1..=10).filter_map(shortfall).collect();
    assert!(shortfalls.len() <= 2, "{shortfalls:?}");
}

#[test]
fn a_large_colony_digs_branching_tunnels_and_not_a_pit() {
    for seed in 1..=3 {
        let scene = ant_farm(seed, &["world.size=[320, 180]", "species.ant.count=64"]);
        let site = Site::after(&mut Sandbox::fast(&scene), 10_000);
        let (arms, cavernous, roofed) = (site.arms(), site.cavernous_share(), site.roofed_share());
        let shape = format!("seed {seed}: {arms} arms, {cavernous} cavernous, {roofed} roofed");
        assert!(site.nest.len() >= 500 && site.home_is_clear(), "{shape}{:?}", site.after);
        assert!(arms >= 3 && cavernous < 0.1 && roofed > 0.85, "{shape}{:?}", site.after);
    }
}

#[test]
fn tunnels_slope_down_at_about_40_degrees_unless_another_angle_is_set() {
    let slope = |angle: &[&str]| {
        let overrides =
            [&["world.size=[160, 120]", "world.heaps=0", "species.ant.count=32"], angle];
        let nest =
            |seed| Site::after(&mut Sandbox::fast(&ant_farm(seed, &overrides.concat())), 5000);
        mean(&(1..=6).flat_map(|seed| nest(seed).slopes()).collect::<Vec<_>>())
    };
    let usual = slope(&[]);
    let [gentle, steep] =
        ["species.ant.dig.angle=15", "species.ant.dig.angle=65"].map(|a| slope(&[a]));
    assert!((30.0..=50.0).contains(&usual), "{usual}°");
    assert!(gentle < usual - 8.0 && steep > usual + 8.0, "{gentle}°, {usual}°, {steep}°");
}

#[test]
fn nests_and_mounds_lean_neither_left_nor_right() {
    let flat = ["world.size=[128, 72]", "world.relief=0", "world.heaps=0", "species.ant.count=12"];
    let (mut entrances, mut tunnels, mut mounds) = (Vec::new(), Vec::new(), Vec::new());
    for seed in 1..=120 {
        let site = Site::after(&mut Sandbox::fast(&ant_farm(seed, &flat)), 2000);
        let entrance = centre(&site.entrance())[0];
        let spoil = centre(&site.after.changed(&site.before, '.', 's'))[0];
        entrances.push((entrance - site.home).signum());
        tunnels.push((centre(&site.nest)[0] - entrance).signum());
        mounds.push((spoil - site.home).signum());
    }
    // Each is −1 for left or 1 for right, so a split of 64 to 36 in a hundred fails.
    for sides in [entrances, tunnels, mounds] {
        assert_unbiased(&sides, 0.28);
    }
}

#[test]
fn one_ant_in_a_tiny_world_delivers_and_digs() {
    let narrow = "............
                  ............
                  ............
                  .h...a...ff.
                  ssssssssssss
                  ssssssssssss
                  ssssssssssss
                  ssssssssssss";
    let wide = "........................
                ........................
                ........................
                ........................
                .fff....a....hh.........
                ssssssssssssssssssssssss
                ssssssssssssssssssssssss
                ssssssssssssssssssssssss
                ssssssssssssssssssssssss
                ssssssssssssssssssssssss
                ########################";
    let cramped = "........
                   ........
                   f.a.h...
                   ssssssss
                   ssssssss";
    for (seed, map) in (1..=8).flat_map(|seed| [narrow, wide, cramped].map(|map| (seed, map))) {
        let mut world = Sandbox::seeded(seed, map, "");
        let food = world.cells().count('f');
        let done = |world: &Sandbox| {
            world.metric("food_delivered") == food && world.metric("nest_area") >= 2
        };
        assert!(world.run_until(5000, done).is_some(), "seed {seed}: {:?}", world.cells());
    }
}

#[test]
fn ants_that_never_see_the_sky_go_on_foraging() {
    let map = "##############
               h..a..........
               ssssssssssssss";
    let mut world =
        Sandbox::new(map, "species.ant.drives = ['deposit', 'return', 'forage', 'wander']");
    for meal in 1..=20 {
        world.dab("food", [13, 1], 1);
        world.run(500);
        assert_eq!(world.metric("food_delivered"), meal);
    }
}

#[test]
fn ants_that_cannot_climb_still_deliver_and_dig() {
    for seed in 1..=4 {
        let small = ["world.size=[160, 90]", "species.ant.count=8", "species.ant.climbs=false"];
        let mut world = Sandbox::fast(&ant_farm(seed, &small));
        world.run(12_000);
        let done = [world.metric("food_delivered"), world.metric("nest_area")];
        assert!(done[0] >= 5 && done[1] >= 5, "seed {seed}: {done:?}{:?}", world.cells());
    }
}
