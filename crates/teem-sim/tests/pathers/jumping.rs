//! Jumps, platforms and water.

use teem_nav::{Level, Tile};
use teem_sim::Scene;

use crate::common::*;
use crate::room::*;

const FROG: &str = "template = 'runner'\njump = { height = 3, distance = 3 }\nspeed = 0.3\n";
const TO_EXIT: &str = "drives = ['travel']\ntravel.to = 'nearest-exit'";
const COURSE: &str = "............#...
                      ............#...
                      ..==.#...#..#..E
                      .....#...#~~#~##
                      .....#...#~~~~##";

fn cells_of(keys: &str) -> Vec<[u32; 2]> {
    way(&mut start(&room(COURSE, &[("it", [0, 4], &format!("{keys}{TO_EXIT}"))])), 200)
}

#[test]
fn only_one_that_jumps_and_swims_gets_to_the_exit() {
    let cells = cells_of(&format!("{FROG}swims = true\n"));
    assert!(cells.contains(&[15, 2]) && cells.contains(&[7, 0]) && cells.contains(&[12, 4]));
    let is_beside = |pair: &[[u32; 2]]| (0..2).all(|i| pair[0][i].abs_diff(pair[1][i]) <= 1);
    assert!(cells.windows(2).all(is_beside), "{cells:?}");
    for keys in [FROG, "template = 'runner'\nswims = true\n"] {
        assert!(cells_of(keys).iter().all(|cell| cell[0] < 10), "{keys}");
    }
}

#[test]
fn a_wanderer_is_never_in_a_wall_and_goes_on_from_a_save_in_mid_air() {
    let map = "......#...\n..==..#.#.\n..........\n.#..#~~~#.\n.#..#~~~#.";
    let (level, keys) = (Level::from_text(map).unwrap(), format!("{FROG}swims = true"));
    let mut world = start(&room(map, &[("it", [0, 4], &format!("{keys}\nwander.pause = 0"))]));
    let (mut save, mut swims) = (None, false);
    for _ in 0..3000 {
        world.run(1).unwrap();
        let me = striders(&world)[0];
        let tile = level.tile(me.position.map(|at| at as i32));
        assert!(tile.is_some_and(|tile| tile != Tile::Solid), "{:?}", me.position);
        swims |= tile == Some(Tile::Water);
        if save.is_none() && me.tiles[0][0].abs_diff(me.tiles[1][0]) > 1 && me.progress > 0.3 {
            save = Some(world.to_save().unwrap());
        }
    }
    let mut again = start(&Scene::from_save(save.expect("it jumps")).unwrap());
    again.run(3000 - again.tick()).unwrap();
    assert!(swims && again.hash() == world.hash());
    assert_eq!(again.map().unwrap().trim(), map);
}

#[test]
fn a_hunter_jumps_a_gap_to_its_prey() {
    let map = ".......\n.......\n##...##\n##...##\n##...##\n##...##";
    for (keys, caught) in [(FROG, 1.0), ("template = 'runner'\n", 0.0)] {
        let hunter = format!("{keys}drives = ['hunt']");
        let mut world =
            start(&room(map, &[("it", [0, 1], &hunter), ("prey", [6, 1], "drives = []")]));
        world.run(200).unwrap();
        assert_eq!(metric(&world, "caught_prey"), caught);
    }
}

#[test]
fn one_that_cannot_swim_is_put_ashore() {
    for template in ["walker", "runner"] {
        let keys = format!("template = '{template}'\ndrives = []");
        let mut world = start(&room("..###\n#~~~~", &[("it", [4, 1], &keys)]));
        world.run(30).unwrap();
        assert_eq!(creature_cells(&world)[0][1], 0, "{template}");
    }
}

#[test]
fn a_bad_jump_is_named() {
    for (keys, cause) in [
        ("jump = { height = 3, distance = 3 }", "`runner`"),
        ("template = 'runner'\njump = { height = 3 }", "`distance`"),
        ("template = 'runner'\njump = { height = 0, distance = 3 }", "1 to 32"),
        ("template = 'runner'\njump = { hieght = 3, distance = 3 }", "`height`"),
    ] {
        let error =
            Scene::from_toml(&format!("[species.it]\nbody = 'pather'\n{keys}")).unwrap_err();
        assert_mentions(&error.to_string(), &["jump", cause]);
    }
}
