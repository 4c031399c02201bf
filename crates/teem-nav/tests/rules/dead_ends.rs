//! The dead-end map and the hubs.

use teem_nav::{DeadEnds, Level, Maps, Point, Recipe, Template, Tile};

use crate::support::*;

fn dead_ends(level: &Level, template: &Template) -> DeadEnds {
    let maps = Maps::bake(level, template, Recipe::NOTHING.dead_ends(true)).unwrap();
    maps.dead_ends().unwrap().clone()
}

/// In the drawing `x` is an open tile in a pocket, `!` a pole in one, and a comma is where the
/// creature never is. All else must have the value 0.
#[track_caller]
fn assert_pockets(template: &Template, drawing: &str) -> DeadEnds {
    let level = level(&drawing.replace(['x', ','], ".").replace('!', "|"));
    let dead_ends = dead_ends(&level, template);
    let expected: Vec<char> = drawing.split_whitespace().flat_map(str::chars).collect();
    let letter = |(at, &drawn): (Point, &char)| match (dead_ends.value(at), level.tile(at).unwrap())
    {
        (None, Tile::Solid) => '#',
        (None, _) => ',',
        (Some(0.0), Tile::Pole) => '|',
        (Some(0.0), _) if drawn == 'E' || drawn.is_ascii_digit() => drawn,
        (Some(0.0), _) => '.',
        (Some(_), tile) => {
            if tile == Tile::Pole {
                '!'
            } else {
                'x'
            }
        }
    };
    let found: Vec<char> = points(&level).zip(&expected).map(letter).collect();
    let rows = found.chunks(level.size()[0] as usize).map(String::from_iter).collect::<Vec<_>>();
    assert!(found == expected, "the pockets are\n{}", rows.join("\n"));
    dead_ends
}

fn values<const N: usize>(dead_ends: &DeadEnds, tiles: [Point; N]) -> [f64; N] {
    tiles.map(|at| dead_ends.value(at).unwrap())
}

#[test]
fn a_pocket_off_a_way_between_exits_rises_with_depth() {
    let drawing = "E.....E
                   #x###x#
                   #x###x#
                   #xxx###";
    let map = assert_pockets(&Template::walker(), drawing);
    assert_eq!(values(&map, [[1, 1], [1, 2], [1, 3], [2, 3], [3, 3]]), [0.2, 0.4, 0.6, 0.8, 1.0]);
    assert_eq!(values(&map, [[5, 2]]), [0.4]);
}

#[test]
fn a_wide_loop_is_clear_from_wall_to_wall_and_a_wide_pocket_starts_at_its_mouth() {
    let drawing = "..........########
                   ..........########
                   ..........########
                   ...####...xxxxxxxx
                   ...####...xxxxxxxx
                   ...####...xxxxxxxx
                   ..........########
                   ..........########
                   ..........########";
    let map = assert_pockets(&Template::walker(), drawing);
    assert_eq!(values(&map, [[10, 3], [13, 4], [17, 5]]), [0.125, 0.5, 1.0]);
}

#[test]
fn a_room_with_one_door_is_a_pocket_and_a_room_with_two_is_not() {
    assert_pockets(
        &Template::walker(),
        "E..............E
         ##x#####.###.###
         xxxxxx#.......##
         xxxxxx#.......##
         xxxxxx#.......##
         xxxxxx#.......##",
    );
}

#[test]
fn a_wide_hall_between_exits_is_clear() {
    assert_pockets(
        &Template::walker(),
        "#..........#
         #..........#
         E..........E
         #..........#
         #..........#",
    );
}

#[test]
fn a_passage_between_two_loops_is_no_pocket() {
    assert_pockets(&Template::walker(), "...###...#\n.#.....#.x\n...###...#");
}

#[test]
fn a_shortcut_can_close_a_loop_or_be_a_pockets_one_way_out() {
    assert_pockets(&Template::walker(), "xx1.....1xxx");
    let map = dead_ends(&level("E.1.E#1.."), &Template::walker());
    assert_eq!(values(&map, [[2, 0], [6, 0], [8, 0]]), [0.0, 0.6, 1.0]);
}

#[test]
fn a_level_with_one_exit_and_no_loop_is_measured_from_the_exit() {
    let map = assert_pockets(&Template::walker(), "xExxxx");
    assert_eq!(values(&map, [[0, 0], [5, 0]]), [0.25, 1.0]);
}

#[test]
fn a_level_with_no_exit_and_no_loop_is_measured_from_its_most_central_tile() {
    let corridor = assert_pockets(&Template::walker(), "xxxx.xxxx");
    assert_eq!(values(&corridor, [[0, 0], [2, 0], [8, 0]]), [1.0, 0.5, 1.0]);
    assert_pockets(&Template::walker(), "xxxxxxx\nxxxxxxx\nxxx.xxx\nxxxxxxx\nxxxxxxx");
    assert_pockets(&Template::walker(), "xxxxxx.\n######x\n##xxxxx");
    assert_pockets(&Template::walker(), "x.x#xx.xx");
}

#[test]
fn a_runners_pockets_are_its_own_and_a_pit_is_the_worst() {
    let map = assert_pockets(
        &Template::runner(),
        "xxxxx#,,,,,,,,
         !#####,,,,,,,,
         !#####,,,,,,,,
         |E.......Exxxx
         ##########x###
         ##########x###
         ##########xx##",
    );
    assert_eq!(values(&map, [[10, 6], [11, 6], [4, 0]]), [1.0; 3]);
    assert!(values(&map, [[0, 2]]) < values(&map, [[1, 0]]));
}

#[test]
fn hubs_are_few_far_apart_and_outside_dead_ends() {
    // Streets round blocks, with a long blind alley at the right.
    let is_street = |[x, y]: Point| if x <= 40 { x % 8 == 0 || y % 8 == 0 } else { y == 16 };
    let level = Level::from_fn([80, 41], |at| if is_street(at) { Tile::Open } else { Tile::Solid });
    let map = dead_ends(&level.unwrap(), &Template::walker());
    let hubs = map.hubs();
    assert!((4..=8).contains(&hubs.len()), "{hubs:?}");
    // The streets round the corners are the only long ones without a crossing.
    let is_round_a_corner = |x: i32, y: i32| (x - 20).abs() > 12 && (y - 20).abs() > 12;
    let is_well_placed = |&[x, y]: &Point| x % 8 == 0 && y % 8 == 0 || is_round_a_corner(x, y);
    assert!(hubs.iter().all(is_well_placed), "{hubs:?}");
    for (place, &[x, y]) in hubs.iter().enumerate() {
        assert_eq!(map.value([x, y]), Some(0.0));
        assert!(
            hubs[..place].iter().all(|other| (other[0] - x).abs() + (other[1] - y).abs() >= 16)
        );
    }
}

#[test]
fn hubs_lie_only_where_an_exit_leads_if_there_is_one() {
    let hubs = |text: &str, template| dead_ends(&level(text), &template).hubs().to_vec();
    let sealed = "E..#.........\n.#.#.##...##.\n...#.........";
    let near_the_exit = hubs(sealed, Template::walker());
    assert!(!near_the_exit.is_empty() && near_the_exit.iter().all(|hub| hub[0] < 3));
    assert!(hubs(&sealed.replace('E', "."), Template::walker()).iter().any(|hub| hub[0] > 3));

    // One can fall from the shelf to either exit, and never get back.
    let shelf = ".............\n.###########.\n.............\n.............\nE...........E";
    let on_the_floor = hubs(shelf, Template::runner());
    assert!(!on_the_floor.is_empty() && on_the_floor.iter().all(|hub| hub[1] == 4));
}

#[test]
fn a_level_that_is_all_solid_has_no_hub() {
    assert_eq!(assert_pockets(&Template::walker(), "##\n##").hubs(), [[0; 2]; 0]);
}
