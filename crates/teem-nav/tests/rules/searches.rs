//! Real paths, and planning again after failures.

use teem_nav::{Cost, Hindrance, Maps, Obstacles, Outcome, Recipe, Template, Tile};

use crate::support::*;

/// For the hierarchy, and for A*.
fn both_ways(text: &str) -> [Maps; 2] {
    let maps = [Recipe::default(), Recipe::NOTHING];
    let maps = maps.map(|recipe| Maps::bake(&level(text), &Template::walker(), recipe).unwrap());
    assert_eq!(maps.each_ref().map(Maps::has_hierarchy), [true, false]);
    maps
}

#[test]
fn a_corridor_of_three_tiles_has_length_two() {
    for maps in both_ways("...") {
        let path = maps.path([0, 0], [2, 0]).unwrap().unwrap();
        assert_eq!((path.tiles, path.cost.tiles()), (vec![[0, 0], [1, 0], [2, 0]], 2.0));
    }
}

#[test]
fn no_corner_is_cut() {
    for maps in both_ways("#.\n..") {
        assert_eq!(length(&maps, [1, 0], [0, 1]), Some(2.0));
    }
}

#[test]
fn a_start_that_is_the_goal_gives_one_tile() {
    for maps in both_ways("..\n..") {
        let path = maps.path([1, 1], [1, 1]).unwrap().unwrap();
        assert_eq!((path.tiles, path.cost), (vec![[1, 1]], Cost::ZERO));
    }
}

#[test]
fn a_goal_behind_a_full_wall_is_unreachable_whatever_the_budget() {
    for maps in both_ways("..#.\n..#.") {
        assert_eq!(maps.path([0, 0], [3, 1]), Ok(None));
        assert_eq!(maps.search([0, 0], [3, 1], 0), Ok(Outcome::Unreachable));
    }
}

#[test]
fn a_shortcut_is_taken_only_if_it_saves_time() {
    for maps in both_ways("1.1.2......2") {
        assert_eq!(length(&maps, [0, 0], [2, 0]), Some(2.0));
        assert_eq!(maps.path([3, 0], [11, 0]).unwrap().unwrap().tiles, [[3, 0], [4, 0], [11, 0]]);
    }
}

#[test]
fn a_point_that_is_off_the_map_or_solid_is_named() {
    let maps = walker("..#");
    assert_refused(maps.path([0, 0], [2, 0]), &["2,0 is a solid tile"]);
    assert_refused(maps.path([3, 0], [0, 0]), &["3,0 is off the map", "3×1"]);
    assert_refused(maps.estimate([0, 0], [i32::MIN, -1]), &["-2147483648,-1 is off the map"]);
}

#[test]
fn a_search_that_runs_out_of_budget_gives_the_start_of_the_way() {
    let maps = bake(&".".repeat(30), &Template::runner());
    let Ok(Outcome::Partial(path)) = maps.search([0, 0], [29, 0], 10) else { panic!() };
    assert_eq!(path.tiles.last(), Some(&[10, 0]));
    assert!(maps.search([0, 0], [29, 0], 29).unwrap().found().is_some());
}

#[test]
fn beacons_shorten_a_search_and_the_hierarchy_shortens_it_more() {
    // Twenty walls, with gaps at alternate ends.
    let wall = |[x, y]: [i32; 2]| x % 6 == 5 && y != x / 6 % 2 * 59;
    let tile = |at| if wall(at) { Tile::Solid } else { Tile::Open };
    let level = teem_nav::Level::from_fn([125, 60], tile).unwrap();
    let budget_needed = |recipe| {
        let maps = Maps::bake(&level, &Template::walker(), recipe).unwrap();
        let suffices =
            |&budget: &u32| maps.search([0, 30], [124, 30], budget).unwrap().found().is_some();
        (0..16).map(|power| 1 << power).find(suffices).unwrap()
    };
    let recipes = [Recipe::NOTHING, Recipe::NOTHING.beacons(16), Recipe::default()];
    let [by_line, by_beacons, by_hierarchy] = recipes.map(budget_needed);
    assert!(by_line >= 4 * by_beacons && by_beacons >= 16 * by_hierarchy);
}

/// These have thousands of corners, which are ranked in several patches.
#[test]
fn the_hierarchy_is_exact_among_many_rocks() {
    for (side, percent, template) in [
        (128, 20, Template::walker()),
        (128, 20, Template::walker4()),
        (200, 4, Template::walker()),
    ] {
        let level = scattered([side; 2], percent, 1);
        let maps = Maps::bake(&level, &template, Recipe::default()).unwrap();
        assert!(maps.has_hierarchy());
        let open = open_tiles(&level);
        for &from in open.iter().step_by(open.len() / 5) {
            let truth = plain_dijkstra(&maps, from);
            for &to in open.iter().step_by(17) {
                let path = maps.path(from, to).unwrap();
                path.iter().for_each(|path| check_steps(&maps, path, from, to));
                assert_eq!(path.map(|path| path.cost), truth.get(&to).copied());
            }
        }
    }
}

#[test]
fn a_long_diagonal_keeps_its_length_within_a_thousandth() {
    let maps = Maps::bake(&scattered([1000, 1000], 0, 0), &Template::walker(), Recipe::NOTHING);
    let path = maps.unwrap().path([0, 0], [999, 999]).unwrap().unwrap();
    assert!((0.0..0.001).contains(&(999.0 * 2f64.sqrt() - path.cost.tiles())));
}

const TWO_DOORS: &str = ".....
                         .###.
                         .....";

fn goes_by_the_top(obstacles: &Obstacles, now: u64) -> bool {
    let outcome = walker(TWO_DOORS).search_around([0, 0], [4, 0], u32::MAX, obstacles, now);
    outcome.unwrap().found().unwrap().tiles.contains(&[2, 0])
}

#[test]
fn a_tile_at_which_a_creature_keeps_failing_costs_it_more_for_a_while() {
    let mut obstacles = Obstacles::new(3, Cost::from_tiles(20.0), 100);
    let replans = [0, 1].map(|now| obstacles.failed([2, 0], Hindrance::Terrain, now));
    assert!(replans == [false; 2] && goes_by_the_top(&obstacles, 1));
    assert!(obstacles.failed([2, 0], Hindrance::Terrain, 2));
    assert_eq!([2, 101, 102].map(|now| goes_by_the_top(&obstacles, now)), [false, false, true]);
    obstacles.succeeded([2, 0]);
    assert!(goes_by_the_top(&obstacles, 2));
}

#[test]
fn a_tile_is_not_blamed_for_a_creature_in_the_way() {
    let mut obstacles = Obstacles::default();
    assert!((0..50).all(|now| !obstacles.failed([2, 0], Hindrance::Creature, now)));
    assert!(obstacles.blamed(50).next().is_none() && goes_by_the_top(&obstacles, 50));
}

#[test]
fn a_blamed_tile_is_still_taken_if_it_is_the_only_way() {
    let mut obstacles = Obstacles::new(1, Cost::from_tiles(5.0), 100);
    obstacles.failed([1, 0], Hindrance::Terrain, 0);
    let outcome = walker("...").search_around([0, 0], [2, 0], 9, &obstacles, 0).unwrap();
    assert_eq!(outcome.found().unwrap().cost.tiles(), 7.0);
}
