//! The one brush, with matter and with creatures.

use teem_sim::Stroke;

use crate::cells::{Area, pieces};
use crate::sandbox::{Sandbox, blank};

fn empty_world(budget: u32) -> Sandbox {
    Sandbox::new(&blank(21, 21), &format!("species.ant.budget = {budget}"))
}

#[test]
fn a_size_fills_the_cells_closer_than_it_to_the_centre() {
    let mut world = Sandbox::new(&blank(17, 7), "");
    world.dab("rock", [0, 3], 1);
    world.dab("food", [4, 3], 2);
    world.dab("home", [12, 3], 4);
    world.assert_map(
        "..........hhhhh..
         .........hhhhhhh.
         ...fff...hhhhhhh.
         #..fff...hhhhhhh.
         ...fff...hhhhhhh.
         .........hhhhhhh.
         ..........hhhhh..",
    );
}

#[test]
fn a_brush_at_the_edge_paints_the_part_inside() {
    let mut world = Sandbox::new(&blank(4, 3), "");
    world.dab("rock", [0, 0], 2);
    world.dab("food", [4, 3], 2);
    world.dab("home", [-9, 1], 2);
    world.assert_map(
        "##..
         ##..
         ...f",
    );
}

#[test]
fn a_fast_drag_in_any_direction_leaves_no_gap() {
    for end in (0..21).flat_map(|i| [[i, 0], [i, 20], [0, i], [20, i]]) {
        let mut world = empty_world(0);
        world.paint(Stroke::line("rock", [10, 10], end, 1));
        let wall = world.cells().all('#');
        assert!(wall.contains(&[10, 10]) && wall.contains(&end), "{:?}", world.cells());
        assert!(wall.len() <= 31 && pieces(wall).len() == 1, "{:?}", world.cells());
    }
}

#[test]
fn erase_takes_matter_and_leaves_creatures() {
    let mut world = Sandbox::new("sd#afh", "");
    world.dab("erase", [3, 0], 3);
    world.assert_map("s.....");
    assert_eq!(world.ant_cells(), [[3, 0]]);
}

#[test]
fn remove_takes_creatures_and_leaves_matter() {
    let mut world = Sandbox::new("a#aa#a", "");
    world.dab("remove", [2, 0], 2);
    world.assert_map(".#..#.");
    assert_eq!(world.ant_cells(), [[0, 0], [5, 0]]);
}

#[test]
fn a_size_brings_that_many_creatures_scattered_over_the_air_in_the_brush() {
    let mut world = empty_world(512);
    world.fill("rock", [0, 10], [21, 11]);
    for click in 1..=5 {
        world.dab("ants", [10, 10], 8);
        assert_eq!(world.metric("ants"), click * 8);
    }
    let cells = Area::from_iter(world.ant_cells());
    assert!(cells.iter().all(|[x, y]| *y < 10 && (x - 10).pow(2) + (y - 10).pow(2) < 64));
    assert!(cells.len() > 25, "{cells:?}");
}

#[test]
fn a_brush_with_no_air_in_it_brings_no_creatures() {
    let mut world = Sandbox::new(".###.", "species.ant.budget = 9");
    world.dab("ants", [2, 0], 2);
    assert_eq!(world.metric("ants"), 0);
}

#[test]
fn creatures_come_out_of_the_budget_and_removed_ones_go_back_to_it() {
    let mut world = empty_world(7);
    let mut click = |element, size| {
        world.dab(element, [10, 10], size);
        world.metric("ants")
    };
    assert_eq!([click("ants", 5), click("ants", 5), click("ants", 5)], [5, 7, 7]);
    assert_eq!([click("remove", 20), click("ants", 9)], [0, 7]);
}

#[test]
fn painting_with_no_budget_left_changes_nothing() {
    let mut world = empty_world(3);
    world.dab("ants", [10, 10], 3);
    let before = world.0.hash().unwrap();
    world.dab("ants", [10, 10], 3);
    assert_eq!(world.0.hash().unwrap(), before);
}

#[test]
fn each_species_has_its_own_budget() {
    let mut world = Sandbox::new(&blank(9, 9), "species = { ant.budget = 2, mite.budget = 3 }");
    world.dab("ant", [4, 4], 4);
    world.dab("mite", [4, 4], 4);
    assert_eq!([world.metric("population_ant"), world.metric("population_mite")], [2, 3]);
}

#[test]
fn a_creature_at_the_origin_is_as_alive_as_any_other() {
    let mut world = Sandbox::new(&blank(4, 4), "species.ant.place = [{ at = [0, 0] }]");
    world.dab("ants", [0, 0], 1);
    assert_eq!(world.ant_cells(), [[0, 0]; 2]);
    world.run(1);
    assert_eq!(world.metric("ants"), 2);
    assert!(world.ant_cells().iter().all(|&cell| cell != [0, 0]));
}

#[test]
fn a_stroke_whose_layers_are_the_wrong_way_round_is_refused() {
    let mut stroke = Stroke::dab("ants", [10, 10], 3);
    stroke.layers = Some([5, 2]);
    let error = empty_world(9).0.paint(&stroke).unwrap_err();
    assert!(error.is_bad_input() && error.to_string().contains("nearest layer"), "{error}");
}
