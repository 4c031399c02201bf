//! The drive `avoid`.

use crate::dish::*;

/// The turn of a germ that swims right from the start of the middle row, and whether it fired.
fn reaction(map: &str) -> (i32, bool) {
    let germ = "species.germ = { drives = ['avoid'], avoid = { reach = 3, turn = 45 } }
                species.germ.place = [{ at = [0.5, 2.5], velocity = [1, 0] }]";
    let world = after(&drawn(&map.replace('/', "\n"), germ), 1);
    (bearing(first(&world)), first(&world).drive.is_some())
}

#[test]
fn it_turns_to_the_side_with_more_room() {
    assert_eq!(reaction("..#../...../...#./...../....."), (45, true));
    assert_eq!(reaction("...../...../...#./...../..#.."), (-45, true));
    assert_eq!(reaction("..#../...../...#./.#.../....."), (-45, true));
}

#[test]
fn it_ignores_matter_beside_it_or_beyond_its_reach() {
    assert_eq!(reaction("#####/#####/....#/#####/#####"), (0, false));
}

#[test]
fn it_does_not_shy_from_its_food_or_its_base() {
    assert_eq!(reaction("...../...../..f#./...../....."), (0, false));
    assert_eq!(reaction("...../...../..h#./...../....."), (0, false));
}

#[test]
fn head_on_to_the_worlds_wall_it_takes_either_side_as_often() {
    let place = crowd(1000, "{ at = [28.5, 16.5], velocity = [1, 0] }");
    let world =
        after(&dish(&format!("species.germ = {{ drives = ['avoid'], place = {place} }}")), 1);
    let turned = |by| world.creatures().unwrap().iter().filter(|&&c| bearing(c) == by).count();
    assert_eq!(turned(-45) + turned(45), 1000);
    assert!((450..550).contains(&turned(45)), "{}", turned(45));
}
