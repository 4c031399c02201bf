//! No ant is stuck for good. Each case is tried with several seeds, and every ant must get out.

use std::collections::BTreeSet;

use teem_sim::Creature;

use crate::sandbox::{Sandbox, cell_of, enlarged};

const SEEDS: std::ops::RangeInclusive<u64> = 1..=6;

#[track_caller]
fn assert_each_ant_gets(world: &mut Sandbox, ticks: u64, is_out: impl Fn(&Creature<'_>) -> bool) {
    let mut stuck: BTreeSet<_> = world.ants().iter().map(|ant| ant.id).collect();
    assert!(!stuck.is_empty() && !world.ants().iter().all(&is_out), "nothing to get out of");
    world.run_until(ticks, |world| {
        for ant in world.ants().iter().filter(|ant| is_out(ant)) {
            stuck.remove(&ant.id);
        }
        stuck.is_empty()
    });
    let scene = world.0.scene();
    assert!(stuck.is_empty(), "{scene:?}: {stuck:?} of {:?}{:?}", world.ants(), world.cells());
}

fn above(row: i32) -> impl Fn(&Creature<'_>) -> bool {
    move |ant| cell_of(ant)[1] < row
}

#[test]
fn an_ant_with_a_load_digs_out_of_a_sealed_cave() {
    let map = "........
               ssssssss
               ssssssss
               ssssssss
               sss.asss
               ssssssss";
    for (seed, letter) in SEEDS.flat_map(|seed| [(seed, "s"), (seed, "d")]) {
        let mut world = Sandbox::seeded(seed, &enlarged(4, &map.replace('s', letter)), "");
        world.run_until(4000, |world| world.ant().carrying.is_some()).unwrap();
        assert_each_ant_gets(&mut world, 10_000, above(4));
    }
}

#[test]
fn an_ant_with_food_digs_out_of_a_sealed_cave() {
    let map = enlarged(4, "........ ssssssss ssssssss sss.asss ssssssss");
    for seed in SEEDS {
        let mut world = Sandbox::seeded(seed, &map, "");
        world.dab("food", [17, 15], 1);
        world.run(1);
        assert_eq!(world.ant().carrying, Some("food"));
        assert_each_ant_gets(&mut world, 12_000, above(4));
    }
}

#[test]
fn an_ant_digs_out_of_a_pocket_no_larger_than_itself() {
    let map = "......... ......... sssssssss sssssssss sssssssss sssssssss ssssassss sssssssss";
    for seed in SEEDS {
        assert_each_ant_gets(&mut Sandbox::seeded(seed, map, ""), 10_000, above(2));
    }
}

#[test]
fn an_ant_digs_out_from_under_a_lid_of_rock() {
    let map = ".......
               sssssss
               s#####s
               sssasss
               sssssss";
    for seed in SEEDS {
        assert_each_ant_gets(&mut Sandbox::seeded(seed, &enlarged(3, map), ""), 12_000, above(3));
    }
}

#[test]
fn ants_get_out_when_their_entrance_is_painted_shut() {
    let map = enlarged(
        3,
        "..............
         ..............
         ..h...........
         sssss.ssssssss
         sssss.ssssssss
         sssss..sssssss
         ssssss..ssssss
         sssssssaaassss
         ssssssssssssss",
    );
    for (seed, plug) in SEEDS.flat_map(|seed| [(seed, "sand"), (seed, "dirt"), (seed, "rock")]) {
        let mut world = Sandbox::seeded(seed, &map, "");
        world.fill(plug, [15, 9], [3, 6]);
        assert_each_ant_gets(&mut world, 12_000, above(9));
    }
}

#[test]
fn ants_climb_out_of_a_pit() {
    let map = ".........
               h........
               ###...###
               ###...###
               ###...###
               ###aaa###
               #########";
    for (seed, letter) in SEEDS.flat_map(|seed| [(seed, "#"), (seed, "s")]) {
        let mut world = Sandbox::seeded(seed, &enlarged(4, &map.replace('#', letter)), "");
        assert_each_ant_gets(&mut world, 3000, above(8));
    }
}

#[test]
fn an_ant_that_cannot_climb_digs_out_of_a_pit_or_a_cave() {
    let pit = "....... sss.sss sss.sss sssasss sssssss";
    let cave = "....... sssssss sssssss sssasss sssssss";
    for (seed, map) in SEEDS.flat_map(|seed| [(seed, pit), (seed, cave)]) {
        let mut world = Sandbox::seeded(seed, &enlarged(3, map), "species.ant.climbs = false");
        assert_each_ant_gets(&mut world, 20_000, above(3));
    }
}

#[test]
fn ants_come_down_from_a_floating_rock() {
    let map = ".......
               ..aaa..
               ..###..
               .......
               .......
               #######";
    for (seed, side) in SEEDS.flat_map(|seed| [(seed, 1), (seed, 6)]) {
        let mut world = Sandbox::seeded(seed, &enlarged(side, map), "");
        assert_each_ant_gets(&mut world, 6000, |ant| cell_of(ant)[1] == 5 * side as i32 - 1);
    }
}

#[test]
fn an_ant_comes_down_from_a_rock_that_floats_in_a_cave() {
    let map = "######### ......... ......... ....a.... ...###... ......... ......... .........";
    for seed in SEEDS {
        assert_each_ant_gets(&mut Sandbox::seeded(seed, map, ""), 15_000, |ant| {
            cell_of(ant)[1] == 7
        });
    }
}

#[test]
fn an_ant_that_smells_food_comes_down_from_a_floating_rock() {
    let map = "......... ....a.... ...###... ......... ......... ....f....";
    for seed in SEEDS {
        assert_each_ant_gets(&mut Sandbox::seeded(seed, map, ""), 6000, |ant| {
            ant.carrying.is_some()
        });
    }
}

#[test]
fn an_ant_with_food_comes_down_from_a_floating_rock_and_goes_home() {
    let map = "...........
               ....af.....
               ...#####...
               ...........
               ...........
               h..........";
    for seed in SEEDS {
        let mut world = Sandbox::seeded(seed, map, "");
        assert_each_ant_gets(&mut world, 10_000, |ant| cell_of(ant) == [1, 5]);
    }
}

#[test]
fn an_ant_with_food_and_no_home_puts_it_down_in_the_end_and_leaves_it() {
    let map = "............ ............ .....af..... ssssssssssss ssssssssssss";
    for seed in SEEDS {
        let mut world = Sandbox::seeded(seed, map, "");
        world.run(1);
        assert_each_ant_gets(&mut world, 4000, |ant| ant.carrying.is_none());
        assert_eq!(world.watch(500, |world| world.cells().count('f')), [1; 500]);
        assert_eq!([world.metric("food_delivered"), world.metric("nest_area")], [0, 0]);
    }
}

#[test]
fn an_ant_with_food_gets_round_a_wall_that_stands_between_it_and_home() {
    let map = enlarged(
        4,
        "..........
         ....####..
         ....#.....
         h...#.a...
         ##########",
    );
    for seed in SEEDS {
        let mut world = Sandbox::seeded(seed, &map, "");
        world.dab("food", [25, 15], 1);
        assert!(world.run_until(3000, |world| world.metric("food_delivered") == 1).is_some());
    }
}
