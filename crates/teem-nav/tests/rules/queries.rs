//! Flow fields, the nearest usable tile, and fleeing.

use proptest::prelude::*;
use teem_nav::{Cost, Escape, Maps, Point, Recipe, Template};

use crate::random::*;
use crate::support::*;

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_flow_leads_to_the_nearest_goal_by_a_shortest_way(level in any_level(), template in any_template()) {
        let (maps, open) = (Maps::bake(&level, &template, Recipe::NOTHING).unwrap(), open_tiles(&level));
        let goals: Vec<_> = open.iter().copied().skip(3).step_by(37).collect();
        let flow = maps.flow_to(goals.iter().copied()).unwrap();
        for from in some_of(&open) {
            let truth = plain_dijkstra(&maps, from);
            let least = goals.iter().filter_map(|goal| truth.get(goal)).min().copied();
            let (mut at, mut cost) = (from, Cost::ZERO);
            while let Some(next) = flow.next(&maps, at).unwrap() {
                (at, cost) = (next, cost + step_cost(&maps, at, next));
            }
            prop_assert_eq!(goals.contains(&at).then_some(cost), least);
            prop_assert_eq!(flow.cost(&maps, from).unwrap(), least);
        }
    }

    #[test]
    fn no_usable_tile_is_nearer_than_the_nearest(
        level in any_level(), template in any_template(), [x, y] in [-15..30i32, -15..30]
    ) {
        let maps = Maps::bake(&level, &template, Recipe::NOTHING).unwrap();
        let rank = |&[a, b]: &Point| (i32::pow(a - x, 2) + i32::pow(b - y, 2), -b, a);
        let nearest = points(&level).filter(|&at| maps.can_rest(at)).min_by_key(rank);
        prop_assert_eq!(maps.nearest_usable([x, y]).unwrap(), nearest);
    }
}

#[test]
fn a_click_in_a_wall_in_the_air_or_far_away_finds_a_footing() {
    let maps = bake("....\n....\n..##", &Template::runner());
    let nearest = [[3, 2], [0, 0], [i32::MIN, i32::MAX]].map(|at| maps.nearest_usable(at).unwrap());
    assert_eq!(nearest, [[3, 1], [0, 2], [0, 2]].map(Some));
    assert_eq!(walker("##").nearest_usable([0, 0]), Ok(None));
}

#[test]
fn a_flow_is_refused_for_a_wall_or_another_template() {
    let (walker, runner) = (walker("..#"), bake("..#", &Template::runner()));
    assert_refused(walker.flow_to([[2, 0]]), &["2,0 is a solid tile"]);
    assert_refused(
        walker.flow_to([[0, 0]]).unwrap().next(&runner, [1, 0]),
        &["`walker`", "`runner`"],
    );
}

#[test]
fn prey_runs_for_an_exit_that_it_reaches_first_even_if_another_is_nearer() {
    let maps = walker("E.........E");
    let escape = maps.flee([3, 0], &[(&maps, [1, 0])]).unwrap();
    assert_eq!((escape.next, escape.refuge), (Some([4, 0]), Some([10, 0])));
    let home = maps.flee([10, 0], &[(&maps, [9, 0])]).unwrap();
    assert_eq!((home.next, home.refuge), (None, Some([10, 0])));
}

#[test]
fn prey_judges_a_threat_by_the_way_that_it_must_come() {
    let text = "E........E\n#########.\n..........";
    let (maps, runner) = (walker(text), bake(text, &Template::runner()));
    assert_eq!(maps.flee([3, 0], &[(&maps, [1, 2])]).unwrap().refuge, Some([0, 0]));
    assert_eq!(maps.flee([3, 0], &[(&runner, [1, 2])]), Ok(Escape::default()));
    let piped = walker("E1.......E\n##########\n.1........");
    assert_eq!(piped.flee([6, 0], &[(&piped, [1, 2])]).unwrap().next, Some([7, 0]));
}

#[test]
fn prey_with_no_exit_to_win_keeps_to_the_loop_and_out_of_the_pocket() {
    let maps = walker(
        "#####.#
         #####.#
         .......
         .#####.
         .......",
    );
    let (mut prey, mut hunter) = ([5, 2], [3, 2]);
    for _ in 0..40 {
        prey = maps.flee(prey, &[(&maps, hunter)]).unwrap().next.unwrap_or(prey);
        hunter = maps.path(hunter, prey).unwrap().unwrap().tiles[1];
        assert!(prey[1] >= 2 && prey != hunter, "{prey:?}");
    }
}

#[test]
fn prey_in_a_large_level_makes_for_a_hub_far_from_the_threat() {
    let level = scattered([60, 60], 10, 2);
    let maps = Maps::bake(&level, &Template::walker(), Recipe::default()).unwrap();
    let [mut prey, hunter] =
        [[30, 30], [26, 30]].map(|at| maps.nearest_usable(at).unwrap().unwrap());
    for _ in 0..99 {
        prey = maps.flee(prey, &[(&maps, hunter)]).unwrap().next.unwrap_or(prey);
    }
    assert!(maps.dead_ends().unwrap().hubs().contains(&prey));
    assert!(length(&maps, hunter, prey) > Some(11.0));

    let bare = Maps::bake(&level, &Template::walker(), Recipe::NOTHING).unwrap();
    assert_refused(bare.flee(prey, &[(&maps, hunter)]), &["left out the dead ends"]);
}
