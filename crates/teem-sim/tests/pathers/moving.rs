//! The body: templates, gliding, and maps that follow the walls.

use teem_nav::{Level, Maps, Recipe, Template};
use teem_sim::{Scene, Stroke};

use crate::common::*;
use crate::room::*;

const TO_EXIT: &str = "drives = ['travel']\ntravel.to = 'nearest-exit'";
const LEDGES: &str = "...|.....1
                      .##|###..#
                      ...|..#...
                      ..#|..###.
                      1.#|.....E";

#[test]
fn each_template_makes_only_its_own_moves_and_is_never_in_a_wall() {
    let level = Level::from_text(LEDGES).unwrap();
    for name in ["walker", "walker4", "climber", "runner"] {
        let maps = Maps::bake(&level, &Template::built_in(name).unwrap(), Recipe::NOTHING).unwrap();
        let keys = format!("template = '{name}'\nspeed = 0.3\nwander.pause = 0");
        let (mut world, mut seen) = (start(&room(LEDGES, &[("it", [1, 0], &keys)])), Vec::new());
        for _ in 0..3000 {
            world.run(1).unwrap();
            let me = striders(&world)[0];
            let [from, to] = me.tiles.map(|tile| tile.map(u32::cast_signed));
            assert!(
                from == to || maps.moves(from).unwrap().iter().any(|way| way.0 == to),
                "{name}"
            );
            level.check_open(me.position.map(|at| at as i32)).unwrap();
            seen.push(from);
        }
        seen.sort_unstable();
        seen.dedup();
        assert!(seen.len() > 20, "{name} saw {} tiles", seen.len());
    }
}

#[test]
fn it_glides_at_its_speed_and_falls_twice_as_fast() {
    let hunter = "template = 'runner'\nspeed = 0.1\ndrives = ['chase']";
    let cast = [("it", [0, 0], hunter), ("bait", [5, 3], "drives = []")];
    let mut world = start(&room("......\n###.##\n###.##\n###...", &cast));
    world.run(16).unwrap();
    let me = world.creatures().unwrap()[0];
    assert!((me.position[0] - 2.0).abs() < 0.01 && me.position[1] == 0.5, "{me:?}");
    assert_eq!(me.velocity, [0.1, 0.0, 0.0]);
    world.run(20).unwrap();
    assert_eq!(world.creatures().unwrap()[0].velocity, [0.0, 0.2, 0.0]);
}

#[test]
fn a_shortcut_takes_its_cost_in_time() {
    let cast = [("it", [0, 0], "speed = 0.1\ndrives = ['chase']"), ("bait", [5, 0], "drives = []")];
    let mut world = start(&room("1###1.", &cast));
    assert_eq!(way(&mut world, 30), [[0, 0], [4, 0]]);
    assert_eq!(world.creatures().unwrap()[0].position[0], 4.5);
    assert_eq!(way(&mut world, 7), [[4, 0], [5, 0]]);
}

#[test]
fn a_painted_wall_changes_the_maps_and_so_does_erasing_it() {
    let mut world = start(&room("E.........E", &[("it", [3, 0], TO_EXIT)]));
    world.paint(&Stroke::dab("rock", [1, 0], 1)).unwrap();
    assert_eq!(way(&mut world, 120).last(), Some(&[10, 0]));
    world.paint(&Stroke::dab("rock", [10, 0], 1)).unwrap();
    world.paint(&Stroke::dab("erase", [1, 0], 1)).unwrap();
    assert_eq!(way(&mut world, 150).last(), Some(&[0, 0]));
}

#[test]
fn one_that_is_painted_over_comes_out_and_a_climber_with_no_hold_drops() {
    let map = [".......\n"; 7].concat();
    let mut world = start(&room(&map, &[("it", [3, 3], "template = 'climber'\ndrives = []")]));
    assert_eq!(way(&mut world, 30), [[3, 3], [3, 4], [3, 5], [3, 6]]);
    world.paint(&Stroke::dab("rock", [3, 6], 2)).unwrap();
    world.run(1).unwrap();
    assert_eq!(creature_cells(&world), [[3, 4]]);
}

#[test]
fn a_wanderer_keeps_out_of_a_pit_that_it_could_not_leave() {
    let keys = "template = 'runner'\nspeed = 0.5\nwander.pause = 0";
    let mut world = start(&room("E....\n####.\n####.\n####.", &[("it", [1, 0], keys)]));
    let cells = way(&mut world, 1000);
    assert!(cells.contains(&[3, 0]) && cells.iter().all(|&[x, _]| x < 4));
}

#[test]
fn a_blend_draws_one_drive_by_weight() {
    let mut world = start(&scene(
        "world.size = [20, 20]
         [species.it]
         body = 'pather'
         count = 4000
         drives = [['wander', 'rare']]
         wander.weight = 3
         rare.kind = 'wander'",
    ));
    world.run(1).unwrap();
    assert!((900.0..1100.0).contains(&metric(&world, "drive_rare")));
}

#[test]
fn bad_casts_are_refused() {
    let refused =
        |keys: &str| refusal(Scene::from_toml(&format!("[species.it]\nbody = 'pather'\n{keys}")));
    assert_mentions(&refused("template = 'runer'"), &["did you mean `runner`"]);
    assert_mentions(&refused("hunt.prey = 'ant'"), &["unknown species `ant`"]);
    assert_mentions(&refused("[world]\nsize = [8000, 8000]"), &["at most 16777216 cells"]);
}
