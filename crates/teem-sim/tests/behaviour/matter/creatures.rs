//! How creatures mind liquids and fire.

use teem_scene::command::Command;
use teem_sim::Stroke;

use super::*;

fn places(world: &World) -> Vec<[usize; 2]> {
    let creatures = world.creatures().unwrap();
    creatures.iter().map(|one| [one.position[0] as usize, one.position[1] as usize]).collect()
}

#[test]
fn ants_turn_back_at_a_pond() {
    let letter = |x, y| match (x, y) {
        (2..12, 19) => 'a',
        (20..40, 20..) => 'w',
        (_, 20..) => '#',
        _ => '.',
    };
    let farthest = |keys: &str| {
        let keys = format!("species.ant = {{ climbs = false, {keys} }}{FLUIDS}");
        let mut world = drawn(&keys, [60, 26], letter);
        let reach = |_| {
            world.run(5).unwrap();
            places(&world).iter().map(|place| place[0]).max().unwrap()
        };
        (0..200).map(reach).max().unwrap()
    };
    assert!(farthest("") <= 20);
    assert!(farthest("keep_dry.weight = 0") > 30);
}

#[test]
fn an_ant_drowns_under_a_flood_but_not_in_a_puddle_or_in_gas() {
    for (element, depth, alive) in [("water", 12, 0.0), ("water", 2, 4.0), ("steam", 12, 4.0)] {
        let mut world = drawn(FLUIDS, [4, 16], |_, y| if y == 15 { 'a' } else { '.' });
        world.paint(&Stroke::rect(element, [0, 16 - depth], [4, depth as u32])).unwrap();
        world.run(100).unwrap();
        assert_eq!(metric(&world, "ants"), 4.0);
        world.run(100).unwrap();
        assert_eq!([metric(&world, "ants"), metric(&world, "drowned")], [alive, 4.0 - alive]);
    }
}

#[test]
fn ants_leave_a_tunnel_that_floods() {
    let letter = |x: usize, y: usize| match (x, y) {
        (_, 0..10) => '.',
        (40..48, 27) => 'a',
        (30..52, 25..28) => '.',
        _ if y < 28 && (x + 10).abs_diff(y + 14) < 3 => '.',
        _ => '#',
    };
    let underground = |keys: &str| {
        let keys = format!("species.ant = {{ drives = ['fall'], {keys} }}{FLUIDS}");
        let mut world = drawn(&keys, [60, 32], letter);
        for _ in 0..60 {
            world.paint(&Stroke::dab("water", [51, 25], 1)).and(world.run(6)).unwrap();
        }
        // The sky reaches down the shaft to row 14.
        8 - places(&world).iter().filter(|place| place[1] <= 14).count()
    };
    assert!(underground("") <= 2, "{}", underground(""));
    assert_eq!(underground("keep_dry.weight = 0"), 8);
}

#[test]
fn an_ant_with_spoil_plugs_a_tunnel_against_a_slow_flood() {
    let tunnel = |x, y| if y == 1 { "sa.......#ww".chars().nth(x).unwrap() } else { '#' };
    // It picks up the grain as food, which it then no longer takes for that.
    let keys = "species.ant = { food = 'sand', drives = ['forage'] }
                materials.water = { letter = 'w', kind = 'liquid', viscosity = 0.8 }";
    let mut world = drawn(keys, [12, 3], tunnel);
    world.run(2).and(world.obey(&Command::Set(vec!["species.ant.food=food".into()]))).unwrap();
    assert_eq!(world.creatures().unwrap()[0].carrying, Some("sand"));

    world.paint(&Stroke::rect("water", [3, 1], [7, 1])).and(world.run(200)).unwrap();
    let ([plug, _], [ant, _]) = (cells_of(&world, 's')[0], places(&world)[0]);
    let held_back = cells_of(&world, 'w').iter().filter(|cell| cell[0] > plug).count();
    assert!(ant < plug && held_back >= 8, "{}", world.map().unwrap());
}

#[test]
fn every_body_flees_fire() {
    for body in ["crawler", "microbe", "steerer", "pather"] {
        let near = |keys: &str| {
            let mut world = started(&format!(
                "world = {{ view = 'top', size = [64, 64] }}
                 materials.fire.kind = 'gas'
                 species.it = {{ body = '{body}', count = 200, drives = ['wander'], {keys} }}
                 edit = [{{ element = 'fire', at = [32, 32], size = 3 }}]"
            ));
            world.run(400).unwrap();
            let is_near =
                |at: &&[usize; 2]| at.iter().map(|at| at.abs_diff(32).pow(2)).sum::<usize>() < 144;
            places(&world).iter().filter(is_near).count()
        };
        let [wary, heedless] = ["", "flee_fire.weight = 0"].map(near);
        assert!(heedless >= 8 && wary * 4 <= heedless, "{body}: {wary} against {heedless}");
    }
}

#[test]
fn fish_swim_only_in_water_and_die_once_it_has_gone() {
    let keys = format!(
        "species.fish = {{ body = 'steerer', lives_in = 'water', count = 20, speed = 1.5 }}{FLUIDS}"
    );
    let letter = |x, y| match (x, y) {
        (30, 8..) => '#',
        (0..30, 10..) => 'w',
        _ => '.',
    };
    let mut world = drawn(&keys, [50, 24], letter);
    world
        .paint(&Stroke::dab("fish", [29, 10], 6))
        .and(world.paint(&Stroke::dab("fish", [42, 9], 5)))
        .unwrap();
    let (water, mut visited) = (cells_of(&world, 'w'), std::collections::BTreeSet::new());
    for _ in 0..700 {
        world.run(1).unwrap();
        visited.extend(places(&world));
    }
    assert!(visited.len() > 350 && visited.iter().all(|place| water.contains(place)));
    assert_eq!(metric(&world, "steerers"), 26.0);

    world.paint(&Stroke::rect("erase", [0, 0], [30, 24])).and(world.run(100)).unwrap();
    assert!(places(&world).len() == 26 && places(&world).iter().all(|place| place[1] == 23));
    world.run(600).unwrap();
    assert_eq!([metric(&world, "steerers"), metric(&world, "stranded")], [0.0, 26.0]);
}
