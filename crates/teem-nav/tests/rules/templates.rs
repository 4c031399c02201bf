//! The ways of moving.

use teem_nav::{Atlas, Import, Level, Maps, Recipe, Template, Tile};

use crate::support::*;

const OPEN: &str = "....\n....\n....";

#[test]
fn a_walker_takes_diagonals_and_a_walker4_does_not() {
    assert_eq!(Template::default(), Template::walker());
    assert_eq!(length(&walker(OPEN), [0, 0], [3, 2]), Some(3.828));
    assert_eq!(length(&bake(OPEN, &Template::walker4()), [0, 0], [3, 2]), Some(5.0));
}

#[test]
fn a_walker_does_not_slip_between_two_corners() {
    assert_eq!(length(&walker(".#\n#."), [0, 0], [1, 1]), None);
}

#[test]
fn a_climber_keeps_to_the_walls_and_poles() {
    let hall = |middle: &str| {
        let rows = ["#######", "#.....#", "#.....#", middle, "#.....#", "#.....#", "#######"];
        bake(&rows.join("\n"), &Template::climber())
    };
    assert_eq!(length(&hall("#.....#"), [1, 3], [5, 3]), Some(6.828));
    assert_eq!(length(&hall("#.....#"), [1, 3], [3, 3]), None);
    assert_eq!(length(&hall("#.|||.#"), [1, 3], [5, 3]), Some(4.0));
}

#[test]
fn a_climber_gets_round_an_outer_corner() {
    let rows = ["........."; 4].join("\n");
    let maps = bake(&format!("{rows}\n....#....\n{rows}"), &Template::climber());
    assert_eq!(length(&maps, [4, 3], [4, 5]), Some(4.0));
    assert_eq!(length(&maps, [4, 3], [4, 0]), None);
}

#[test]
fn a_runner_hops_one_tile_up_or_down_and_no_more() {
    let maps = bake(
        "......
         ....##
         ....##
         ..####",
        &Template::runner(),
    );
    assert_eq!(length(&maps, [0, 3], [1, 3]), Some(1.0));
    assert_eq!(length(&maps, [1, 3], [2, 2]), Some(1.414));
    assert_eq!(length(&maps, [2, 2], [1, 3]), Some(1.414));
    assert_eq!(length(&maps, [3, 2], [4, 0]), None);
    assert_eq!(length(&maps, [0, 3], [0, 2]), None);
}

#[test]
fn a_runner_needs_headroom_to_hop() {
    let maps = bake("#.\n.#", &Template::runner());
    assert_eq!([length(&maps, [0, 1], [1, 0]), length(&maps, [1, 0], [0, 1])], [None; 2]);
}

#[test]
fn a_runner_falls_one_way_at_half_the_cost_and_cannot_steer() {
    let maps = bake("...\n#..\n#..\n#..\n#..", &Template::runner());
    assert_eq!(length(&maps, [0, 0], [1, 4]), Some(1.0 + 4.0 * 0.5));
    assert_eq!(length(&maps, [1, 4], [0, 0]), None);
    assert_eq!(length(&maps, [0, 0], [2, 2]), None);
    assert!(maps.can_rest([0, 0]) && !maps.can_rest([1, 2]));
}

#[test]
fn a_runner_climbs_a_pole_both_ways_and_stands_on_its_top() {
    let maps = bake("...\n#|#\n#|#\n#|#", &Template::runner());
    assert_eq!(length(&maps, [1, 3], [1, 0]), Some(3.0));
    assert_eq!(length(&maps, [1, 0], [1, 3]), Some(3.0));
    assert_eq!(length(&maps, [0, 0], [2, 0]), Some(2.0));
}

#[test]
fn a_template_gives_tiles_their_costs() {
    let mud = Tile::Terrain(7);
    let level = Level::from_bytes(b".~.\n...", &Import::default().tile("~", mud)).unwrap();
    let across = |template: Template| {
        length(&Maps::bake(&level, &template, Recipe::default()).unwrap(), [0, 0], [2, 0])
    };
    assert_eq!(across(Template::walker()), Some(2.0));
    assert_eq!(across(Template::walker().with_cost(mud, 1.5).unwrap()), Some(2.5));
    assert_eq!(across(Template::walker().with_cost(mud, 9.0).unwrap()), Some(2.828));
    assert_eq!(across(Template::walker().blocked_by(mud).unwrap()), Some(4.0));
}

#[test]
fn a_large_body_needs_a_wide_gap_and_takes_an_exit_that_it_covers() {
    let text = "..#..
                .....
                ..#..
                .....
                ....E";
    let maps = bake(text, &Template::walker4().with_body([2, 2]).unwrap());
    assert_eq!(length(&maps, [0, 0], [3, 0]), Some(9.0));
    assert_eq!(length(&maps, [0, 0], [4, 0]), None);
    assert_eq!(maps.exit_map(0).unwrap().at(), [3, 3]);
}

#[test]
fn species_that_move_alike_share_their_maps() {
    let mut atlas = Atlas::new(level(OPEN));
    let cat = Template::walker().named("cat").unwrap();
    let dog = Template::walker().named("dog").unwrap().with_cost(Tile::Pole, 1.0).unwrap();
    for template in [&cat, &dog, &Template::runner()] {
        atlas.bake(template, Recipe::default()).unwrap();
    }
    assert_eq!(atlas.all_maps().len(), 2);
    assert!(std::ptr::eq(atlas.maps(&cat).unwrap(), atlas.maps(&dog).unwrap()));
    assert_eq!(atlas.maps(&Template::climber()), None);
}

#[test]
fn a_template_out_of_range_is_refused() {
    for cost in [0.0, -1.0, f64::NAN, 1e9] {
        assert_refused(Template::walker().with_cost(Tile::Open, cost), &["0.01 to 10000"]);
    }
    assert_refused(Template::walker().with_cost(Tile::Solid, 2.0), &["solid"]);
    assert_refused(Template::walker().with_body([0, 17]), &["1 to 16", "0×17"]);
    assert_refused(Template::built_in("flyer"), &["`flyer`", "walker, walker4, climber, runner"]);
    assert_eq!(Template::built_in("Runner"), Ok(Template::runner()));
}

#[test]
fn a_way_too_long_for_a_map_is_refused_but_can_be_searched() {
    let slow = Template::walker().with_cost(Tile::Open, 10_000.0).unwrap();
    let level = level(&".".repeat(301));
    assert_refused(Maps::bake(&level, &slow, Recipe::default()), &["more than a map can hold"]);
    let maps = Maps::bake(&level, &slow, Recipe::NOTHING.hierarchy(true).dead_ends(true)).unwrap();
    assert_eq!(length(&maps, [0, 0], [300, 0]), Some(3e6));
}

#[test]
fn maps_too_large_for_memory_are_refused() {
    let mut level = scattered([512, 512], 0, 0);
    points(&level).take(4096).for_each(|exit| level.add_exit(exit).unwrap());
    assert_refused(level.add_exit([9, 99]), &["at most 4096 exits"]);
    assert_refused(Maps::bake(&level, &Template::walker(), Recipe::default()), &["4.0 GiB"]);
}
