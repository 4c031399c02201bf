//! Jumps, platforms, water, and tiles that are blocked.

use teem_nav::Move::{Climb, Drop, Fall, Shortcut, Swim, Walk};
use teem_nav::{Import, Jump, Level, Maps, Move, Point, Recipe, Template, Tile};

use crate::support::*;

const LAVA: Tile = Tile::Terrain(9);

fn jumper(height: u32, distance: u32) -> Template {
    Template::runner().with_jump(Jump { height, distance }).unwrap()
}

/// In the drawing `x` is lava, which is blocked.
fn with_lava(text: &str, template: Template) -> Maps {
    let level = Level::from_bytes(text.as_bytes(), &Import::default().tile("x", LAVA)).unwrap();
    Maps::bake(&level, &template.blocked_by(LAVA).unwrap(), Recipe::default()).unwrap()
}

fn moves(maps: &Maps, from: Point, to: Point) -> Option<Vec<Move>> {
    Some(maps.moves_along(&maps.path(from, to).unwrap()?.tiles).unwrap())
}

/// Two banks, 8 wide, whose tops are in rows 12 and 12 − `rise`, over a pit with no way out.
fn banks(gap: i32, rise: i32) -> Level {
    let is_solid = |[x, y]: Point| x < 8 && y >= 12 || x >= 8 + gap && y >= 12 - rise;
    let tile = |at| if is_solid(at) { Tile::Solid } else { Tile::Open };
    Level::from_fn([16 + gap as u32, 40], tile).unwrap()
}

fn crosses(template: &Template, gap: i32, rise: i32) -> bool {
    let maps = Maps::bake(&banks(gap, rise), template, Recipe::NOTHING).unwrap();
    let feet = 12 - template.body()[1] as i32;
    maps.path([0, feet], [10 + gap, feet - rise]).unwrap().is_some()
}

#[test]
fn a_jump_clears_its_rise_and_its_gap_and_no_more_whatever_the_body() {
    for (height, distance) in [(1, 2), (3, 4), (2, 7), (6, 3)] {
        for body in [[1, 1], [1, 2], [2, 2], [3, 1]] {
            let template = jumper(height, distance).with_body(body).unwrap();
            let (rise, gap) = (height as i32, distance as i32);
            let results = [(0, rise), (0, rise + 1), (gap, 0), (gap + 1, 0)]
                .map(|(gap, rise)| crosses(&template, gap, rise));
            assert_eq!(results, [true, false, true, false], "{template:?}");
        }
    }
    assert!(!crosses(&Template::runner(), 1, 0) && !crosses(&Template::runner(), 0, 2));
}

#[test]
fn a_jump_that_lands_higher_is_shorter_and_a_fall_carries_farther() {
    let template = jumper(3, 4);
    assert!(crosses(&template, 3, 3) && !crosses(&template, 4, 3));
    assert!(crosses(&template, 4, -1) && crosses(&template, 9, -9));
    assert!(!crosses(&template, 12, -9));
}

#[test]
fn a_jump_needs_room_for_the_body() {
    let low = ".....\n##.##\n##.##\n##.##";
    assert_eq!(length(&bake(low, &jumper(1, 4)), [0, 0], [4, 0]), None);
    let high = format!(".....\n{low}");
    assert_eq!(moves(&bake(&high, &jumper(1, 4)), [1, 1], [3, 1]).unwrap(), [Move::Jump]);
    let tall = jumper(1, 4).with_body([1, 2]).unwrap();
    assert_eq!(length(&bake(&high, &tall), [0, 0], [4, 0]), None);
    let curtain = "...#...\n...#...\n...#...\n##...##\n##...##\n##...##";
    assert_eq!(length(&bake(curtain, &jumper(2, 4)), [0, 2], [6, 2]), None);
}

#[test]
fn a_jump_costs_its_arc_and_the_take_off_and_is_made_only_where_it_gains() {
    let maps = bake("......\n...###\n...###\n...###", &jumper(3, 4));
    assert_eq!(
        maps.arc([2, 3], [3, 0]).unwrap().unwrap(),
        [[2, 3], [2, 2], [2, 1], [2, 0], [3, 0]]
    );
    assert_eq!(length(&maps, [2, 3], [3, 0]), Some(5.0));
    assert_eq!(moves(&maps, [0, 3], [2, 3]).unwrap(), [Walk, Walk]);
    assert_eq!(maps.arc([0, 3], [1, 3]), Ok(None));
    assert_refused(maps.moves_along(&[[0, 3], [2, 3]]), &["no move leads from 0,3 to 2,3"]);
}

#[test]
fn a_jumper_steers_as_it_falls() {
    let shaft = ".....\n#....\n#....\n#....\n#....\n#....\n#....";
    assert_eq!(length(&bake(shaft, &Template::runner()), [1, 0], [4, 4]), None);
    assert_eq!(moves(&bake(shaft, &jumper(1, 0)), [1, 0], [4, 4]).unwrap(), [Fall; 4]);
    let niche = "..#\n#.#\n#..\n#.#\n#.#\n#.#";
    assert_eq!(moves(&bake(niche, &jumper(1, 0)), [0, 0], [2, 2]).unwrap(), [Walk, Fall, Fall]);
}

#[test]
fn a_jump_reaches_an_exit_or_a_shortcut_in_mid_air() {
    let maps = bake("E.1#.\n...#.\n...#1", &jumper(2, 2));
    assert_eq!(maps.exit_map(0).unwrap().cost_from([0, 2]).map(rounded), Some(3.0));
    assert_eq!(moves(&maps, [2, 2], [4, 2]).unwrap(), [Move::Jump, Shortcut]);
}

#[test]
fn a_platform_is_stood_on_jumped_through_and_dropped_through() {
    let text = "...\n===\n...\n...";
    let maps = bake(text, &jumper(3, 1));
    assert_eq!(moves(&maps, [0, 0], [2, 0]).unwrap(), [Walk, Walk]);
    assert_eq!(moves(&maps, [1, 3], [1, 0]).unwrap(), [Move::Jump]);
    assert_eq!(moves(&maps, [1, 0], [1, 3]).unwrap(), [Drop, Fall, Fall]);
    assert!(maps.can_rest([1, 0]) && !maps.can_rest([1, 1]));

    let runner = bake(text, &Template::runner());
    assert_eq!(
        [length(&runner, [1, 0], [1, 3]), length(&runner, [1, 3], [1, 0])],
        [Some(1.5), None]
    );
    assert_eq!(moves(&bake("..\n.=", &Template::runner()), [0, 1], [1, 0]).unwrap(), [Move::Jump]);
    assert_eq!(length(&walker(text), [1, 3], [1, 0]), Some(3.0));
}

#[test]
fn only_the_feet_of_a_tall_body_stand_on_a_platform() {
    let maps = bake(".\n.\n=\n.\n.\n.", &Template::runner().with_body([1, 2]).unwrap());
    assert_eq!([0, 1, 2, 3, 4].map(|y| maps.can_rest([0, y])), [true, false, false, false, true]);
}

const SUMP: &str = "..#..
                    #~#~#
                    #~#~#
                    #~~~#";

#[test]
fn a_swimmer_moves_freely_in_water_and_others_keep_out() {
    let otter = bake(SUMP, &Template::runner().swimming(true));
    let expected = [Swim, Swim, Swim, Swim, Swim, Swim, Swim, Move::Jump];
    assert_eq!(moves(&otter, [0, 0], [4, 0]).unwrap(), expected);
    assert!(otter.can_rest([1, 2]) && !otter.can_rest([1, 0]));
    for name in ["walker", "walker4", "climber", "runner"] {
        let template = Template::built_in(name).unwrap();
        let (dry, wet) = (bake(SUMP, &template), bake(SUMP, &template.swimming(true)));
        assert_eq!(length(&dry, [0, 0], [4, 0]), None, "{name}");
        assert!(!dry.can_rest([1, 3]) && length(&wet, [0, 0], [4, 0]).is_some(), "{name}");
    }
    let lake = bake("~~~\n~=~\n~~~\n~~~", &Template::runner().swimming(true));
    assert_eq!(
        [length(&lake, [0, 3], [2, 1]), length(&lake, [1, 3], [1, 0])],
        [Some(2.828), Some(3.0)]
    );
}

#[test]
fn a_swimmer_jumps_out_from_the_surface_only() {
    let well = "..\n#.\n#.\n#~\n#~";
    let maps = bake(well, &jumper(3, 1).swimming(true));
    assert_eq!(moves(&maps, [1, 4], [0, 0]).unwrap(), [Swim, Move::Jump]);
    assert_eq!(length(&bake(well, &jumper(2, 1).swimming(true)), [1, 4], [0, 0]), None);
}

#[test]
fn a_walker_never_crosses_a_shore_unless_it_wades() {
    let pond = ".~~.\n.~~.\n....";
    let maps = walker(pond);
    assert!(maps.has_hierarchy());
    assert_eq!(length(&maps, [0, 0], [3, 0]), Some(7.0));
    assert_eq!(length(&maps, [1, 0], [2, 1]), Some(1.414));
    assert_eq!([length(&maps, [0, 0], [1, 0]), length(&maps, [1, 0], [0, 0])], [None; 2]);
    for (cost, expected) in [(1.0, 3.0), (2.0, 5.0)] {
        let wader = bake(pond, &Template::walker().with_cost(Tile::Water, cost).unwrap());
        assert_eq!(length(&wader, [0, 0], [3, 0]), Some(expected));
        assert_eq!(moves(&wader, [0, 0], [3, 0]).unwrap(), [Walk; 3]);
    }
}

#[test]
fn a_blocked_tile_is_not_stood_on_in_or_above() {
    let floor = ".....\n.....\n##x##";
    for body in [[1, 1], [2, 1]] {
        let maps = with_lava(floor, Template::runner().with_body(body).unwrap());
        assert_eq!(length(&maps, [0, 1], [3, 1]), None);
        assert!(maps.can_rest([0, 1]) && !maps.can_rest([2, 1]) && !maps.can_rest([2, 2]));
    }
    assert_eq!(moves(&with_lava(floor, jumper(1, 1)), [1, 1], [3, 1]).unwrap(), [Move::Jump]);
    assert_eq!(length(&with_lava(floor, Template::walker()), [0, 1], [4, 1]), Some(4.0));

    // Nor is it a ledge to hop on, a floor to land on, or a hold.
    assert_eq!(length(&with_lava("...\n.x.", Template::runner()), [0, 1], [2, 1]), None);
    assert_eq!(length(&with_lava("..\n#.\n#.\n#x", Template::runner()), [0, 0], [1, 2]), None);
    let hall = ".......\n.......\n.......\n...x...\n.......\n.......\n.......";
    let climber = with_lava(hall, Template::climber());
    assert!(![[3, 2], [2, 3], [3, 4]].iter().any(|&at| climber.can_rest(at)));
    assert!(with_lava("|\nx", Template::runner()).can_rest([0, 0]));
    let shy = |tile| bake("...\n#=#\n#|#", &Template::runner().blocked_by(tile).unwrap());
    assert_eq!(length(&shy(Tile::Platform), [0, 0], [2, 0]), None);
    assert_eq!(length(&shy(Tile::Pole), [0, 0], [2, 0]), Some(2.0));
}

#[test]
fn a_path_tells_how_to_take_each_step() {
    let text = "......#...
                |##=###1..
                |##.######
                |##.1#####";
    let maps = bake(text, &Template::runner());
    let expected = [Climb, Climb, Move::Jump, Walk, Walk, Drop, Fall, Fall, Walk, Shortcut, Walk];
    assert_eq!(moves(&maps, [0, 3], [8, 1]).unwrap(), expected);
    let step = bake("...\n.#.", &Template::runner());
    assert_eq!(moves(&step, [0, 1], [2, 1]).unwrap(), [Move::Jump, Fall]);
    assert_eq!(step.arc([0, 1], [1, 0]).unwrap().unwrap(), [[0, 1], [0, 0], [1, 0]]);
    let climber = bake("..\n..", &Template::climber());
    assert_eq!(
        climber.moves_along(&[[0, 1], [1, 1], [1, 0], [0, 0]]).unwrap(),
        [Walk, Climb, Climb]
    );
    assert_eq!(Drop.to_string(), "drop");
}

#[test]
fn dead_ends_and_hubs_know_of_jumps() {
    let text = "...............
                E.............E
                ####..###..####
                ####..###..####
                ####..###..####
                ####..###..####";
    let maps = bake(text, &jumper(1, 2));
    let dead_ends = maps.dead_ends().unwrap();
    let values = [[2, 1], [7, 1], [12, 1], [4, 5]].map(|at| dead_ends.value(at).unwrap());
    assert_eq!(values, [0.0, 0.0, 0.0, 1.0]);
    assert!(!dead_ends.hubs().is_empty() && dead_ends.hubs().iter().all(|hub| hub[1] == 1));
    assert_eq!(bake(text, &Template::runner()).dead_ends().unwrap().value([7, 1]), Some(1.0));

    // A pit that it can jump out of is a pocket, and no trap.
    let text = "E.......E\n####.####\n####.####\n####....#";
    let maps = bake(text, &jumper(3, 2));
    let [foot, end] = [[4, 3], [7, 3]].map(|at| maps.dead_ends().unwrap().value(at).unwrap());
    assert!(0.0 < foot && foot < end && end == 1.0, "{foot} {end}");

    let bare = bake("...........\n...........\n...........", &jumper(2, 2));
    assert_eq!(bare.dead_ends().unwrap().value([5, 2]), Some(0.0));
}

#[test]
fn a_jump_out_of_range_or_without_gravity_is_refused() {
    let with = |base: Template, height, distance| base.with_jump(Jump { height, distance });
    assert_refused(with(Template::walker(), 3, 4), &["`runner`", "`walker`"]);
    assert_refused(with(Template::runner(), 0, 4), &["height", "1 to 32"]);
    assert_refused(with(Template::runner(), 3, 33), &["distance", "0 to 32"]);
    assert!(!jumper(3, 4).moves_like(&jumper(3, 5)));
    assert!(!Template::walker().swimming(true).moves_like(&Template::walker()));
}
