//! Estimates, and travel by them.

use teem_nav::{Level, Maps, Outcome, Point, Recipe, Shortcut, Template, Tile};

use crate::support::*;

fn by_exits_alone(level: &Level, template: &Template) -> Maps {
    Maps::bake(level, template, Recipe::NOTHING.exit_maps(true)).unwrap()
}

fn bounds(maps: &Maps, from: Point, to: Point) -> [Option<f64>; 2] {
    let estimate = maps.estimate(from, to).unwrap();
    [estimate.lower, estimate.upper].map(|bound| bound.map(rounded))
}

const HAIRPIN: &str = "E......
                       ######.
                       .......";

#[test]
fn an_exit_shows_that_a_tile_behind_a_wall_is_far() {
    let maps = by_exits_alone(&level(HAIRPIN), &Template::walker());
    assert_eq!(bounds(&maps, [1, 0], [1, 2]), [Some(12.0), Some(14.0)]);
    assert_eq!(bounds(&maps, [3, 2], [3, 2]), [Some(0.0); 2]);
}

#[test]
fn with_one_way_moves_only_the_directed_differences_count() {
    // The fall takes 1 + 4 × 0.5. The way back is along the floor and up the pole.
    let level = level(
        "E.......|
         ###.####|
         ###.####|
         ###.####|
         ###.....|",
    );
    let maps = by_exits_alone(&level, &Template::runner());
    assert_ne!(maps.beacons()[0].inward(), maps.beacons()[0].outward());
    assert_eq!(bounds(&maps, [2, 0], [3, 4])[0], Some(3.0));
    assert_eq!(length(&maps, [2, 0], [3, 4]), Some(3.0));
    assert!(bounds(&maps, [3, 4], [4, 0])[0] > Some(10.0));
}

#[test]
fn tiles_in_separate_regions_are_unreachable_even_without_a_beacon() {
    let maps = Maps::bake(&level("..#.."), &Template::walker(), Recipe::NOTHING).unwrap();
    assert_eq!(bounds(&maps, [0, 0], [4, 0]), [None, None]);
    assert_eq!(bounds(&maps, [0, 0], [1, 0]), [Some(1.0), None]);
}

#[test]
fn a_beacon_shows_that_a_fall_cannot_be_undone() {
    let maps = by_exits_alone(&level("E.\n#.\n#."), &Template::runner());
    assert_eq!(bounds(&maps, [1, 2], [0, 0]), [None, None]);
    assert_eq!(bounds(&maps, [0, 0], [1, 2]), [Some(2.0); 2]);
}

#[test]
fn the_straight_line_settles_two_symmetric_exits_round_an_obstacle() {
    let maps = by_exits_alone(&level("...E...\n.#####.\n...E..."), &Template::walker());
    let differences = maps.differences([0, 1], [6, 1]).unwrap();
    assert_eq!(differences.into_iter().flatten().map(rounded).collect::<Vec<_>>(), [0.0; 2]);
    assert_eq!(bounds(&maps, [0, 1], [6, 1]), [Some(6.0), Some(8.0)]);
}

#[test]
fn the_straight_line_counts_only_as_far_as_a_chain_of_shortcuts_allows() {
    let mut level = level(".1........12........2.");
    let lower =
        |level: &Level, from, to| bounds(&by_exits_alone(level, &Template::walker()), from, to)[0];
    assert_eq!(lower(&level, [0, 0], [21, 0]), Some(1.0 + 3.0 + 1.0 + 3.0 + 1.0));
    assert_eq!(lower(&level, [4, 0], [7, 0]), Some(3.0));

    level.retain_shortcuts(|_| false);
    level.add_shortcut(Shortcut::new([1, 0], [20, 0]).one_way()).unwrap();
    assert_eq!(
        [lower(&level, [0, 0], [21, 0]), lower(&level, [21, 0], [0, 0])],
        [Some(5.0), Some(21.0)]
    );
}

#[test]
fn the_straight_line_is_priced_at_the_cheapest_tile() {
    let quick_on_poles = Template::walker().with_cost(Tile::Pole, 0.5).unwrap();
    let lower = |text| bounds(&by_exits_alone(&level(text), &quick_on_poles), [0, 0], [4, 0])[0];
    assert_eq!([lower("....."), lower("..|..")], [Some(4.0), Some(2.0)]);
}

#[test]
fn the_bake_adds_beacons_until_there_are_sixteen() {
    let mut level = scattered([60, 60], 25, 3);
    let open = open_tiles(&level);
    [open[1300], open[1500]].into_iter().for_each(|exit| level.add_exit(exit).unwrap());
    let maps = Maps::bake(&level, &Template::walker(), Recipe::default()).unwrap();
    assert_eq!(maps.beacons().len(), 16);
    assert_eq!([maps.beacons()[0].at(), maps.beacons()[1].at()], level.exits());

    let share_of_truth = |maps: &Maps| {
        let trips = open.iter().zip(open.iter().rev()).step_by(17);
        let both = trips.filter_map(|(&a, &b)| bounds(maps, a, b)[0].zip(length(maps, a, b)));
        let (lower, truth) =
            both.fold((0.0, 0.0), |sum, (lower, truth)| (sum.0 + lower, sum.1 + truth));
        lower / truth
    };
    let (with, without) =
        (share_of_truth(&maps), share_of_truth(&by_exits_alone(&level, maps.template())));
    assert!(with > 0.95 && without < 0.9, "{with} and {without}");
}

#[test]
fn exits_that_crowd_together_get_beacons_beyond_the_count() {
    let beacons = |place: fn(i32) -> Point| {
        let mut level = scattered([40, 40], 0, 0);
        (0..16).for_each(|exit| level.add_exit(place(exit)).unwrap());
        Maps::bake(&level, &Template::walker(), Recipe::default()).unwrap().beacons().len()
    };
    assert_eq!(beacons(|exit| [exit % 4 * 13, exit / 4 * 13]), 16);
    assert!(beacons(|exit| [exit % 4, exit / 4]) >= 19);
}

#[test]
fn an_island_without_an_exit_gets_beacons_too() {
    let maps = walker("E...........#..........");
    assert!(bounds(&maps, [14, 0], [20, 0])[1].is_some());
}

#[test]
fn greedy_travel_follows_the_beacons_round_a_wall() {
    let maps = by_exits_alone(&level(HAIRPIN), &Template::walker());
    assert_eq!(maps.greedy_step([1, 0], [1, 2]), Ok(Some([2, 0])));
    assert_eq!(maps.greedy_step([1, 2], [1, 2]), Ok(None));
    let path = maps.greedy_path([1, 0], [1, 2], 0).unwrap().found().unwrap();
    assert_eq!(rounded(path.cost), 12.0);
}

#[test]
fn greedy_travel_says_when_it_is_stuck_or_falls_back_on_a_search() {
    let maps = Maps::bake(&level(HAIRPIN), &Template::walker(), Recipe::NOTHING).unwrap();
    assert_eq!(maps.greedy_step([1, 0], [1, 2]), Ok(None));
    let Ok(Outcome::Partial(stuck)) = maps.greedy_path([3, 0], [1, 2], 0) else { panic!() };
    assert_eq!(stuck.tiles, [[3, 0], [2, 0], [1, 0]]);
    let rescued = maps.greedy_path([3, 0], [1, 2], 100).unwrap().found().unwrap();
    assert_eq!(rounded(rescued.cost), 2.0 + 12.0);
}
