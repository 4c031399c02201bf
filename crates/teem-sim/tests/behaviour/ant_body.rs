//! An ant's body: its grip, what blocks it, and what happens when matter takes its place.

use crate::cells::{Area, Cell};
use crate::sandbox::{Sandbox, TOP_VIEW, blank, enlarged};

const WALKER: &str = "species.ant.drives = ['fall', 'wander']";
const NO_CLIMBING: &str = "species.ant.climbs = false";
/// Only matter can move this ant.
const STATUE: &str = "species.ant.drives = []";

fn falls(map: &str, settings: &str) -> bool {
    let mut world = Sandbox::new(map, settings);
    world.run(1);
    world.ant().drive == Some("fall")
}

fn visited(world: &mut Sandbox, ticks: u64) -> Area {
    world.watch(ticks, Sandbox::ant_cells).into_iter().flatten().collect()
}

#[test]
fn any_matter_on_any_of_four_sides_gives_a_grip() {
    for map in [".#. .a. ...", "... #a. ...", "... .a# ...", "... .a. .#."] {
        for letter in ["#", "f", "h"] {
            assert!(!falls(&map.replace('#', letter), ""), "{letter} in {map}");
        }
    }
    assert!(!falls("... .a. .s.", ""));
    assert!(falls("#.# .a. #.#", ""), "corners give no grip");
}

#[test]
fn the_sides_and_bottom_of_the_world_give_a_grip_and_its_top_does_not() {
    let maps = ["... a.. ...", "... ..a ...", "... ... .a.", ".a. ... ..."];
    assert_eq!(maps.map(|map| falls(map, "")), [false, false, false, true]);
}

#[test]
fn an_ant_that_cannot_climb_grips_only_what_is_below() {
    let maps = [".#. .a. ...", "... #a. ...", "... ..a ...", "... .a. .#.", "... ... .a."];
    assert_eq!(maps.map(|map| falls(map, NO_CLIMBING)), [true, true, true, false, false]);
}

#[test]
fn an_ant_that_cannot_climb_takes_steps_and_is_stopped_by_a_wall() {
    let map = "..........
               ......#...
               ......#...
               ....###...
               a..####...";
    let reached = visited(&mut Sandbox::new(map, NO_CLIMBING), 2000);
    assert!(reached.contains(&[5, 2]) && reached.iter().all(|&[x, y]| x < 6 && y >= 2));
    assert!(visited(&mut Sandbox::new(map, ""), 2000).contains(&[8, 4]));
}

#[test]
fn an_ant_walks_along_its_heading_on_floors_walls_and_ceilings() {
    let room = "#########\n".to_owned() + &blank(9, 9);
    let cases = [
        ([4, 9], [1, 0]),
        ([4, 9], [-1, 0]),
        ([0, 5], [0, -1]),
        ([8, 5], [0, 1]),
        ([4, 1], [1, 0]),
    ];
    for (at, way) in cases {
        let ant = format!("species.ant.place = [{{ at = {at:?}, velocity = {way:?} }}]");
        let mut world = Sandbox::new(&room, &format!("{ant}\nspecies.ant.wander.turn = 0"));
        let expected = [1, 2, 3].map(|n| [at[0] + n * way[0], at[1] + n * way[1]]);
        assert_eq!(world.watch(3, Sandbox::ant_cell), expected);
    }
}

#[test]
fn an_ant_walks_round_corners_without_losing_its_grip() {
    let mut world = Sandbox::new(
        ".........
         ....a....
         ...###...
         ...###...
         .........
         .........
         .........",
        "",
    );
    let rim = [[3, 1], [4, 1], [5, 1], [6, 2], [6, 3], [5, 4], [4, 4], [3, 4], [2, 3], [2, 2]];
    assert_eq!(visited(&mut world, 200), Area::from(rim));
}

#[test]
fn an_ant_in_the_sky_drops_one_cell_a_tick() {
    let mut world = Sandbox::new(".a. ... ... ... ###", "");
    assert_eq!(world.watch(3, Sandbox::ant_cell), [[1, 1], [1, 2], [1, 3]]);
}

#[test]
fn a_falling_ant_does_nothing_else() {
    let mut world = Sandbox::new(
        "f.h
         .a.
         ...
         ...",
        "",
    );
    world.run(1);
    assert_eq!((world.ant_cell(), world.ant().carrying), ([1, 2], None));
    assert_eq!([world.level("home", [1, 2]), world.level("food", [1, 2])], [0.0; 2]);
}

#[test]
fn every_material_blocks_an_ant() {
    for view in ["", TOP_VIEW] {
        for letter in ["s", "d", "#", "f", "h"] {
            let map = "..#.. a.#..".replace('#', letter);
            let mut world = Sandbox::new(&map, &format!("{WALKER}\n{view}"));
            assert_eq!(visited(&mut world, 300), [[0, 0], [0, 1], [1, 0], [1, 1]].into());
        }
    }
}

#[test]
fn ants_cannot_slip_through_a_diagonal_wall() {
    let map = "aaa#.
               aa#..
               a#...
               #....";
    for view in ["", TOP_VIEW] {
        let reached = visited(&mut Sandbox::new(map, view), 1000);
        let farthest = reached.into_iter().filter(|[x, y]| x + y >= 2);
        assert_eq!(Vec::from_iter(farthest), [[0, 2], [1, 1], [2, 0]]);
    }
}

#[test]
fn an_ant_cannot_reach_between_two_solids_for_food_or_a_grain() {
    for map in ["f#f #a# f#f", "s#s #a# s#s"] {
        let mut world = Sandbox::new(map, "");
        assert_eq!(world.run_until(500, |world| world.ant().carrying.is_some()), None);
    }
}

#[test]
fn ants_pass_through_each_other_in_a_passage() {
    let mut world = Sandbox::new(
        "##### ..... #####",
        "species.ant.wander.turn = 0
         species.ant.place = [{ at = [1, 1], velocity = [1, 0] }, { at = [3, 1], velocity = [-1, 0] }]",
    );
    assert_eq!(world.watch(2, Sandbox::ant_cells), [[[2, 1], [2, 1]], [[3, 1], [1, 1]]]);
}

/// Where the ant is one tick after rock fills its cell.
fn pushed_to(seed: u64, map: &str) -> Cell {
    let mut world = Sandbox::seeded(seed, map, STATUE);
    world.dab("rock", world.ant_cell(), 1);
    world.run(1);
    world.ant_cell()
}

#[test]
fn matter_pushes_an_ant_up_first_and_then_to_either_side() {
    let ends = |map| (1..=16).map(|seed| pushed_to(seed, map)).collect::<Area>();
    assert_eq!(ends("... .a. ..."), [[1, 0]].into());
    assert_eq!(ends(".#. .a. ..."), [[0, 1], [2, 1]].into());
    assert_eq!(ends(".#. #a# ..."), [[1, 2]].into());
}

#[test]
fn matter_pushes_an_ant_to_the_nearest_air() {
    let map = "#.###
               #f###
               #f###
               #af.#";
    assert_eq!(pushed_to(1, map), [3, 3]);
}

#[test]
fn a_grain_that_lands_on_an_ant_puts_the_ant_on_top() {
    let mut world = Sandbox::new("#s# #.# #a#", STATUE);
    world.run(3);
    world.assert_map("#.# #.# #s#");
    assert_eq!(world.ant_cell(), [1, 1]);
}

#[test]
fn a_deeply_buried_ant_works_its_way_up_and_moves_no_powder() {
    for material in ["sand", "dirt"] {
        let mut world = Sandbox::new(&(blank(9, 79) + "....a...."), "");
        world.fill(material, [0, 10], [9, 70]);
        let ground = world.cells();
        assert!(world.run_until(80, |world| world.ant_cell() == [4, 9]).is_some());
        assert_eq!(world.cells(), ground);
    }
}

#[test]
fn a_buried_ant_finds_its_way_round_a_slab_of_rock() {
    let mut world = Sandbox::new(&enlarged(5, "..... ..... ..... ..a.."), "");
    world.fill("sand", [0, 5], [25, 15]);
    world.fill("rock", [0, 12], [19, 1]);
    assert!(world.run_until(100, |world| world.ant_cell()[1] < 5).is_some());
}

#[test]
fn an_ant_sealed_in_rock_waits_until_it_is_freed() {
    let mut world = Sandbox::new("..... ..... ..a.. ..... .....", "");
    world.dab("rock", [2, 2], 2);
    assert_eq!(visited(&mut world, 4000), [[2, 2]].into());
    assert_eq!(world.cells().count('#'), 9);
    world.dab("erase", [3, 2], 1);
    world.run(1);
    assert_eq!(world.ant_cells(), [[3, 2]]);
}

#[test]
fn one_cell_of_food_goes_to_one_ant_and_either_may_win() {
    let winner = |seed| {
        let mut world = Sandbox::seeded(seed, "afa", "");
        world.run(1);
        assert_eq!((world.carried("food"), world.cells().count('f')), (1, 0));
        world.ant().carrying.is_some()
    };
    assert!((10..=30).contains(&(1..=40).filter(|&seed| winner(seed)).count()));
}

#[test]
fn one_grain_goes_to_one_digger() {
    let mut world = Sandbox::new("### #.# #s# ###", "species.ant = { count = 20, dig.wall = 0 }");
    world.run_until(100, |world| world.cells().count('s') == 0).unwrap();
    assert_eq!(world.carried("sand"), 1);
}

#[test]
fn one_free_cell_takes_one_load() {
    let mut world = Sandbox::new(
        "fa.af
         ##.##",
        "species.ant = { speed = 0, patience = 5 }",
    );
    world.run(1);
    assert_eq!(world.carried("food"), 2);
    world.run_until(20, |world| world.carried("food") < 2).unwrap();
    assert_eq!(world.carried("food"), 1);
    world.assert_map(
        ".....
         ##f##",
    );
}

#[test]
fn from_above_an_ant_walks_everywhere_in_the_open_and_never_falls() {
    let mut world = Sandbox::new(&enlarged(3, "... .a. ..#"), TOP_VIEW);
    let reached = world.watch(5000, |world| {
        assert_eq!(world.ant().drive, Some("wander"));
        world.ant_cell()
    });
    assert_eq!(Area::from_iter(reached), world.cells().all('.'));
}
