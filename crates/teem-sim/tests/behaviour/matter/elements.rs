//! Soil, plants, fire and weather, as the scene `elements` has them.

use super::*;

const ELEMENTS: &str = "extends = 'elements'";
/// The materials that hold a cell's worth of water. Mud holds two.
const WATERY: [&str; 10] =
    ["water", "steam", "cloud", "storm", "damp_sand", "damp_dirt", "root", "rootlet", "mud", "mud"];

/// Runs in steps of `every` ticks, and gives the most that there was of each material.
fn peaks<const N: usize>(world: &mut World, steps: u32, every: u64, names: [&str; N]) -> [f64; N] {
    (0..steps).fold([0.0; N], |most, _| {
        world.run(every).unwrap();
        let metrics = world.metrics().unwrap();
        std::array::from_fn(|i| most[i].max(metrics.get(&format!("cells_{}", names[i])).unwrap()))
    })
}

#[test]
fn it_has_three_dozen_materials_and_each_reacts_flows_or_is_built_in() {
    let scene = Scene::open("elements").unwrap();
    let reactions = scene.settings()["reaction"].to_string();
    assert!(scene.materials().len() > 36);
    for (material, row) in scene.materials().iter().zip(&scene.tables().materials).skip(6) {
        let reacts = reactions.contains(&format!("\"{}\"", material.name));
        assert!(reacts || teem_rules::cell::cells::is_moving(row.fresh), "{}", material.name);
    }
}

#[test]
fn water_soaks_into_soil_and_dries_out_of_it() {
    for (letter, damp) in [('s', "damp_sand"), ('d', "damp_dirt")] {
        let layers = |_, y| ['.', '.', 'w', letter, letter, letter][y / 2];
        let keys = format!("{ELEMENTS}\nreaction = [{{ between = ['steam'], become = ['air'] }}]");
        let mut world = drawn(&keys, [30, 12], layers);
        world.run(1500).unwrap();
        let soaked = count(&world, damp);
        assert!(soaked > 15.0 && count(&world, "water") < 10.0, "{}", world.map().unwrap());
        world.run(20_000).unwrap();
        assert!(count(&world, damp) < soaked / 2.0, "{}", world.map().unwrap());
    }
}

#[test]
fn damp_sand_holds_steeper_heaps_and_wider_roofs_and_soaked_dirt_slumps() {
    let height = |letter| {
        let pile = |x, y| if (27..33).contains(&x) && y < 25 { letter } else { '.' };
        let mut world = drawn(&format!("{ELEMENTS}\nreaction = []"), [60, 40], pile);
        world.run(2500).unwrap();
        rows_of(&world, letter).len()
    };
    assert!(2 * height('S') > 3 * height('s') && 2 * height('m') < height('D'));

    let roof_after = |letter| {
        let cave = |x, y| if (5..27).contains(&x) && y >= 4 { '.' } else { letter };
        let mut world = drawn(&format!("{ELEMENTS}\nreaction = []"), [32, 12], cave);
        world.run(60).unwrap();
        cells_of(&world, letter).contains(&[16, 3])
    };
    assert!(roof_after('S') && !roof_after('s'));

    let bank = |x, y| match (x, y) {
        (0..8, 4..) => 'D',
        (_, 2..) => 'w',
        _ => '.',
    };
    let mut world = drawn(ELEMENTS, [30, 20], bank);
    world.run(6000).unwrap();
    let slumped =
        "mD".chars().flat_map(|it| cells_of(&world, it)).filter(|cell| cell[0] >= 8).count();
    assert!(slumped > 10, "{}", world.map().unwrap());
}

#[test]
fn seeds_in_damp_soil_under_the_sky_grow_bear_food_and_rot() {
    let bed = |soil, lid| {
        let letter = move |x, y| match y {
            0 => lid,
            39 if x % 5 == 2 => ':',
            40.. => soil,
            _ => '.',
        };
        drawn(ELEMENTS, [60, 48], letter)
    };
    for mut barren in [bed('d', '.'), bed('D', '#')] {
        assert_eq!(peaks(&mut barren, 10, 100, ["stem", "root"]), [0.0; 2]);
    }
    let mut world = bed('D', 'H');
    let [roots, stems, leaves, food] = peaks(&mut world, 30, 100, ["root", "stem", "leaf", "food"]);
    assert!(
        roots > 30.0 && stems > 50.0 && leaves > 80.0 && food > 0.0,
        "{}",
        world.map().unwrap()
    );
    assert!(rows_of(&world, 'r').start >= 40 && rows_of(&world, 'l').start < 30);

    let mut compost = drawn(ELEMENTS, [40, 30], |x, y| if x == 0 && y == 0 { '&' } else { 'l' });
    compost.run(6000).unwrap();
    assert!(
        count(&compost, "dirt") > 3.0 && count(&compost, "leaf") + count(&compost, "litter") < 9.0
    );
}

#[test]
fn fire_runs_through_wood_smokes_and_leaves_ash_but_stops_at_rock() {
    let letter = |x, y| match (x, y) {
        (30, _) => '#',
        (0..3, 14..) => 'F',
        (_, 14..) => 'W',
        _ => '.',
    };
    let mut world = drawn(ELEMENTS, [40, 20], letter);
    assert!(peaks(&mut world, 30, 100, ["smoke"])[0] > 20.0);
    let is_spared = |cell: &&[usize; 2]| cell[0] > 30;
    let wood = cells_of(&world, 'W');
    assert!(
        wood.iter().filter(is_spared).count() == 54 && wood.len() < 64,
        "{}",
        world.map().unwrap()
    );
    assert!(count(&world, "ash") > 30.0 && count(&world, "fire") == 0.0);
}

#[test]
fn fire_boils_water_and_the_steam_rains_down_again() {
    let letter = |x, y| match (x, y) {
        (5..15, 20) => 'w',
        (5..15, 21..) => 'F',
        _ => '.',
    };
    let mut boiled = drawn(ELEMENTS, [20, 24], letter);
    assert!(peaks(&mut boiled, 1, 20, ["steam"])[0] >= 5.0);

    let mut world = drawn(ELEMENTS, [40, 30], |_, y| if y > 24 { 'y' } else { '.' });
    assert!(peaks(&mut world, 40, 100, ["water"])[0] > 80.0);
}

#[test]
fn the_terrarium_keeps_its_water_while_it_rains_fruits_and_feeds_its_ants() {
    let mut world = World::new(&Scene::open("terrarium").unwrap(), &Cpu::default()).unwrap();
    let water = |world: &World| WATERY.map(|name| count(world, name)).iter().sum::<f64>();
    let before = water(&world);
    let [storm, leaves, fruit] = peaks(&mut world, 60, 100, ["storm", "leaf", "fruit"]);
    assert!(storm > 0.0 && leaves > 80.0 && fruit > 0.0, "{storm} {leaves} {fruit}");
    assert!(metric(&world, "food_delivered") > 0.0 && metric(&world, "nest_area") > 10.0);
    assert_eq!(metric(&world, "population_fish"), 9.0);
    // An ant may be carrying a damp grain.
    assert!((0.0..=metric(&world, "ants")).contains(&(before - water(&world))));
}
