//! When each drive fires, what it does, and what suppresses it.

use teem_sim::{Stroke, World};

use crate::cells::Cells;
use crate::sandbox::{Sandbox, TOP_VIEW, blank, enlarged};

/// A roofed tunnel with sand at its end. Its only way out is on the left.
const ADIT: &str = "..............
                    ..............
                    .......#######
                    .......#######
                    ...........ass
                    ############ss";
const ANY_WALL: &str = "species.ant.dig.wall = 0";

fn drive(world: &Sandbox) -> String {
    world.ant().drive.unwrap_or_default().into()
}

fn is_loaded(world: &Sandbox) -> bool {
    world.ant().carrying.is_some()
}

#[test]
fn an_ant_takes_food_on_contact_carries_it_home_and_delivers_it() {
    let mut world = Sandbox::new("h..af", "");
    world.run(1);
    assert_eq!((world.ant().drive, world.ant().carrying), (Some("forage"), Some("food")));
    assert_eq!(world.watch(3, drive), ["return", "return", "deposit"]);
    assert_eq!((world.metric("food_delivered"), world.ant().carrying), (1, None));
    world.assert_map("h....");
}

#[test]
fn falling_outranks_carrying() {
    let mut world = Sandbox::new(".af ... ... ...", "");
    assert_eq!(world.watch(5, drive), ["forage", "fall", "fall", "fall", "return"]);
    assert_eq!(world.ant().carrying, Some("food"));
}

#[test]
fn foraging_outranks_digging_and_digging_outranks_wandering() {
    for (map, expected) in
        [("### fas sss", "forage"), ("### sas sss", "dig"), ("### .a.", "wander")]
    {
        let mut world = Sandbox::new(map, ANY_WALL);
        assert_eq!(world.watch(1, drive), [expected], "{map}");
        assert_eq!(world.metric(&format!("drive_{expected}")), 1);
    }
}

#[test]
fn an_ant_carries_one_thing_at_a_time() {
    let mut world = Sandbox::new("fff faf sss", ANY_WALL);
    world.run(500);
    assert_eq!([world.cells().count('f'), world.cells().count('s')], [4, 3]);
}

/// A passage with `end` at one end, whose scent has had time to fill it.
fn scented_passage(seed: u64, end: &str, x: i32) -> Sandbox {
    let settings = "fields = { home.spread = 0.5, food.spread = 0.5 }\nspecies.ant.budget = 64";
    let mut world = Sandbox::seeded(seed, &("#".repeat(41) + "\n" + &blank(41, 1)), settings);
    world.dab(end, [x, 1], 1);
    world.run(2000);
    world
}

#[test]
fn an_ant_with_food_follows_the_home_scent_whichever_way_it_faces() {
    for (seed, home) in (1..=8).flat_map(|seed| [(seed, 0), (seed, 40)]) {
        let mut world = scented_passage(seed, "home", home);
        world.dab("food", [20, 0], 1);
        world.dab("ants", [20, 1], 1);
        let trip = world.run_until(25, |world| world.metric("food_delivered") == 1);
        assert!(trip.is_some(), "seed {seed}, home at {home}");
    }
}

#[test]
fn an_empty_ant_follows_the_food_scent_whichever_way_it_faces() {
    for (seed, food) in (1..=8).flat_map(|seed| [(seed, 0), (seed, 40)]) {
        let mut world = scented_passage(seed, "food", food);
        world.dab("ants", [20, 1], 1);
        assert_eq!(world.watch(20, drive), ["forage"; 20]);
        assert_eq!(world.ant().carrying, Some("food"), "seed {seed}, food at {food}");
    }
}

#[test]
fn food_whose_scent_is_walled_off_draws_no_ant() {
    let mut world = Sandbox::new("f#..a..", "");
    assert_eq!(world.watch(500, drive), ["wander"; 500]);
}

#[test]
fn a_stronger_scent_draws_more_ants_but_never_all() {
    let [faint, strong] = [39, 2].map(|x| {
        let mut world = scented_passage(1, "food", 0);
        world.paint(Stroke::dab("ants", [x, 1], 1).with_count(64));
        world.run(1);
        world.metric("drive_forage")
    });
    assert!(0 < faint && faint < strong && strong <= 32, "{faint}, {strong} of 64");
}

#[test]
fn a_digger_carries_its_grain_out_and_puts_it_down_loose_on_the_surface() {
    for seed in 1..=10 {
        let mut world = Sandbox::seeded(seed, ADIT, ANY_WALL);
        world.run_until(1000, is_loaded).unwrap();
        assert_eq!((world.ant().drive, world.ant().carrying), (Some("dig"), Some("sand")));
        assert_eq!(world.watch(1, drive), ["return"]);
        let before = world.cells();
        world.run_until(1000, |world| !is_loaded(world)).unwrap();
        assert_eq!(drive(&world), "deposit");
        let [x, y] = world.cells().changed(&before, '.', 's').pop_first().unwrap();
        let [ant_x, ant_y] = world.ant_cell();
        assert_eq!([before.top(ant_x), before.top(x)], [ant_y + 1, y + 1], "{:?}", world.cells());
        let spot = [x, y].map(i64::from);
        assert!(world.0.patch(spot, spot.map(|at| at + 1), 1).unwrap().unwrap().is_loose(0));
    }
}

#[test]
fn the_floor_of_a_tunnel_is_not_the_surface() {
    let mut world = Sandbox::new(ADIT, ANY_WALL);
    world.fill("rock", [0, 2], [7, 1]);
    world.run_until(1000, is_loaded).unwrap();
    assert_eq!(world.watch(1000, drive), ["return"; 1000]);
    world.fill("erase", [0, 2], [7, 1]);
    assert!(world.run_until(500, |world| !is_loaded(world)).is_some());
}

#[test]
fn a_grain_is_not_put_down_where_there_is_no_ground_under_it() {
    let mut world = Sandbox::new(&format!("{ADIT} {}", blank(14, 4).replace('.', "#")), ANY_WALL);
    world.run_until(1000, is_loaded).unwrap();
    let [x, y] = world.ant_cell();
    world.fill("erase", [0, 0], [14, 10]);
    world.dab("rock", [x, y + 1], 1);
    assert_eq!(world.run_until(1000, |world| !is_loaded(world)), None);
    world.fill("rock", [0, y + 1], [14, 1]);
    assert!(world.run_until(1000, |world| !is_loaded(world)).is_some());
}

#[test]
fn an_ant_with_powder_heads_up_and_out_of_a_deep_shaft() {
    let map = enlarged(
        3,
        "...........
         ...........
         ##.########
         ##.########
         ##....#####
         #####.#####
         #####.#####
         #####a#####
         #####s#####",
    );
    for seed in 1..=10 {
        let mut world = Sandbox::seeded(seed, &map, ANY_WALL);
        world.fill("rock", [15, 20], [3, 1]);
        world.run_until(2000, is_loaded).unwrap();
        world.fill("erase", [15, 20], [3, 1]);
        assert!(world.run_until(200, |world| world.ant_cell()[1] < 6).is_some(), "seed {seed}");
    }
}

#[test]
fn an_ant_digs_only_what_is_soft_enough() {
    let digs = |letter, settings| {
        let mut world =
            Sandbox::new(&ADIT.replace('s', letter), &format!("{ANY_WALL}\n{settings}"));
        world.run_until(4000, is_loaded).is_some()
    };
    assert!(digs("s", "") && digs("d", "") && digs("s", "species.ant.dig.strength = 0.5"));
    assert!(!digs("d", "species.ant.dig.strength = 0.5"));
    assert!(!digs("s", "materials.sand.hardness = 1\nspecies.ant.dig.strength = 1"));
    assert!(!digs("#", "") && !digs("h", ""));
}

#[test]
fn an_ant_digs_only_the_cell_that_it_faces_and_stays_in_the_air() {
    let map = enlarged(8, "..... ..a.. sssss sssss sssss");
    let mut world = Sandbox::new(&map, "");
    world.dab("home", [20, 15], 1);
    let mut grains = 0;
    for _ in 0..4000 {
        let (mut before, from, was_loaded) = (world.cells(), world.ant_cell(), is_loaded(&world));
        // Powder moves before the ants do.
        let note_powder = |world: &World, pass| {
            if pass == "sand" {
                before = Cells::new(&world.map()?);
            }
            Ok(())
        };
        world.0.step_by_pass(note_powder).unwrap();
        assert_eq!(world.cells().at(world.ant_cell()), '.');
        if is_loaded(&world) && !was_loaded {
            // It has just turned its back on the hole.
            let patch = world.0.patch([0, 0], [40, 40], 1).unwrap().unwrap();
            let (sine, cosine) = patch.crawlers().next().unwrap().heading.sin_cos();
            let faced = [from[0] - cosine.round() as i32, from[1] - sine.round() as i32];
            assert_eq!(world.cells().changed(&before, 's', '.'), [faced].into());
            assert!(!before.pinches(from, faced));
            grains += 1;
        }
    }
    assert!(grains >= 20, "{grains}");
}

#[test]
fn without_a_home_ants_on_open_ground_roam_and_start_no_nest() {
    let map = enlarged(4, "............ .a.a.a..a.a. sssssss..sss ssssssssssss ssssssssssss");
    let mut world = Sandbox::new(&map, "");
    let ground = world.cells();
    let columns = world.watch(8000, |world| world.ant_cell()[0]);
    assert_eq!(world.cells(), ground);
    assert!(columns.contains(&0) && columns.contains(&47));
}

#[test]
fn ants_break_the_surface_only_close_to_home() {
    let map = enlarged(8, "............ aaaaaaaaaaaa ssssssssssss ssssssssssss ssssssssssss");
    for (seed, home) in [(1, 20), (2, 48), (3, 75)] {
        let mut world = Sandbox::seeded(seed, &map, "");
        world.dab("home", [home, 15], 1);
        let ground = world.cells();
        world.run(1000);
        let dug = world.cells().changed(&ground, 's', '.');
        let holes: Vec<_> = dug.iter().filter(|[_, y]| *y == 16).collect();
        assert!(!holes.is_empty(), "{:?}", world.cells());
        assert!(holes.iter().all(|[x, _]| (x - home).abs() <= 18), "{:?}", world.cells());
    }
}

#[test]
fn wandering_differs_from_seed_to_seed() {
    for view in ["", TOP_VIEW] {
        let path = |seed| {
            let ant = "species.ant.place = [{ at = [4, 8], velocity = [1, 0] }]";
            let mut world = Sandbox::seeded(seed, &blank(9, 9), &format!("{ant}\n{view}"));
            world.watch(200, Sandbox::ant_cell)
        };
        assert!(path(1) == path(1) && path(1) != path(2));
    }
}
