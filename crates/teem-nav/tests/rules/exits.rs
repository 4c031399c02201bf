//! The maps of exits, and questions about them.

use teem_nav::{Cost, Maps, Recipe, Template, UNREACHABLE};

use crate::support::*;

const CORRIDOR: &str = "E.......E";

#[test]
fn an_exits_map_has_every_tiles_cost_or_unreachable() {
    let maps = walker("E.#.\n..#.");
    let (tile, diagonal) = (Cost::TILE.units() as u32, 2786);
    let expected =
        [[0, tile, UNREACHABLE, UNREACHABLE], [tile, diagonal, UNREACHABLE, UNREACHABLE]];
    assert_eq!(maps.exit_map(0).unwrap().inward(), expected.concat());
    assert_eq!(maps.downhill(0, [1, 1]), Ok(Some([0, 0])));
    assert_eq!([maps.downhill(0, [0, 0]), maps.downhill(0, [3, 0])], [Ok(None), Ok(None)]);
}

#[test]
fn downhill_goes_through_a_shortcut() {
    let maps = walker("E1#1.");
    assert_eq!(maps.downhill(0, [3, 0]), Ok(Some([1, 0])));
    assert_eq!(maps.exit_map(0).unwrap().cost_from([4, 0]).map(rounded), Some(5.0));
}

#[test]
fn the_nearest_exit_is_by_travel_and_not_by_sight() {
    let maps = walker("E#...E\n.#....\n......");
    assert_eq!(maps.nearest_exit([2, 0]), Ok(Some((1, Cost::from_tiles(3.0)))));
    assert_eq!(walker("E#.").nearest_exit([2, 0]), Ok(None));
    assert_eq!(walker(CORRIDOR).nearest_exit([4, 0]).unwrap().unwrap().0, 0);
}

#[test]
fn a_creature_is_first_to_the_exits_that_no_rival_reaches_as_soon() {
    let maps = &walker(CORRIDOR);
    let first_to = |rivals: &[i32]| {
        let rivals: Vec<_> = rivals.iter().map(|&x| (maps, [x, 0])).collect();
        maps.exits_first_to([3, 0], &rivals).unwrap()
    };
    assert_eq!(first_to(&[]), [0, 1]);
    assert_eq!(first_to(&[5]), [0]);
    assert_eq!(first_to(&[2]), [1]);
    assert_eq!(first_to(&[2, 5]), [0; 0]);
    assert_eq!(first_to(&[3]), [0; 0]);
}

#[test]
fn each_rival_moves_by_its_own_template() {
    let text = "E.....\n#.....\n#.....";
    let (walker, runner) = (&walker(text), &bake(text, &Template::runner()));
    assert_eq!(walker.exits_first_to([5, 2], &[(walker, [1, 2])]).unwrap(), [0; 0]);
    assert_eq!(walker.exits_first_to([5, 2], &[(runner, [1, 2])]).unwrap(), [0]);
}

#[test]
fn a_group_takes_the_exit_that_most_can_reach_at_the_least_cost() {
    let group = |maps: &Maps, places: &[i32]| {
        Maps::group_exit(&places.iter().map(|&x| (maps, [x, 0])).collect::<Vec<_>>()).unwrap()
    };
    assert_eq!(group(&walker(CORRIDOR), &[3, 3, 7]), Some(1));
    assert_eq!(group(&walker(CORRIDOR), &[1, 5, 5]), Some(0));
    assert_eq!(group(&walker("E.#.....E"), &[1, 3, 4]), Some(1));
    assert_eq!(group(&walker("E#.."), &[2, 3]), None);
}

#[test]
fn a_question_that_the_maps_cannot_answer_is_refused() {
    let maps = walker(CORRIDOR);
    assert_refused(maps.exit_map(2), &["no exit 2", "the last is 1"]);
    assert_refused(maps.exits_first_to([1, 0], &[(&walker("E."), [1, 0])]), &["different levels"]);
    let bare = Maps::bake(&level(CORRIDOR), &Template::walker(), Recipe::NOTHING).unwrap();
    assert_refused(bare.nearest_exit([1, 0]), &["left out the exits"]);
}
