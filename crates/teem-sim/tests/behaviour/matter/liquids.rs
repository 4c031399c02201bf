//! How liquids and gases move.

use super::*;

#[test]
fn a_broken_dam_is_level_in_1500_ticks_and_then_comes_to_rest() {
    for columns in [0..30, 85..115, 170..200] {
        let mut world =
            drawn(FLUIDS, [200, 64], |x, y| if columns.contains(&x) && y >= 4 { 'w' } else { '.' });
        world.run(1500).unwrap();
        assert!(unevenness(&world, 'w', 0..200) <= 1, "{}", world.map().unwrap());
        world.run(1500).unwrap();
        assert_eq!((rows_of(&world, 'w'), count(&world, "water")), (55..64, 1800.0));
    }
}

#[test]
fn the_arms_of_a_tube_end_level_whatever_its_shape() {
    type Shape = fn(usize, usize) -> bool;
    let tubes: [(&str, Shape); 4] = [
        ("wide", |x, y| !(6..34).contains(&x) || y >= 34),
        ("one cell wide", |x, y| x == 0 || x == 39 || y == 39),
        ("unequal", |x, y| !(12..38).contains(&x) || y >= 38),
        ("over a hump", |x, y| {
            let hump = (y == 33 && (15..25).contains(&x)) || (y >= 33 && (x == 15 || x == 24));
            !(4..36).contains(&x) || hump || (y >= 38 && !(16..24).contains(&x))
        }),
    ];
    for (name, is_open) in tubes {
        let letter = |x, y| match is_open(x, y) {
            true if x < 12 => 'w',
            true => '.',
            false => '#',
        };
        let mut world = drawn(FLUIDS, [40, 40], letter);
        assert_eq!(unevenness(&world, 'w', [0, 39].into_iter()), 40);
        world.run(2500).unwrap();
        let gap = unevenness(&world, 'w', [0, 39].into_iter());
        assert!(gap <= 1, "{name}:\n{}", world.map().unwrap());
        assert!(cells_of(&world, 'w').iter().any(|cell| cell[0] == 39), "{name}");
    }
}

#[test]
fn nothing_passes_a_wall_that_is_one_cell_thick_or_diagonal() {
    type Wall = fn(usize) -> usize;
    let walls: [Wall; 3] = [|_| 15, |y| y + 3, |y| 26 - y];
    for wall in walls {
        for flip in [false, true] {
            let side = |x: usize, y| if flip { wall(y).cmp(&x) } else { x.cmp(&wall(y)) };
            let letter = |x, y| match side(x, y) {
                std::cmp::Ordering::Less => ['w', 'w', 'o', 'g', 's', '.'][(x + y * 5) % 6],
                std::cmp::Ordering::Equal => '#',
                std::cmp::Ordering::Greater => '.',
            };
            let mut world = drawn(FLUIDS, [30, 24], letter);
            world.run(600).unwrap();
            let all = "wogs".chars().flat_map(|letter| cells_of(&world, letter));
            assert!(all.into_iter().all(|[x, y]| side(x, y).is_lt()), "{}", world.map().unwrap());
        }
    }
}

#[test]
fn the_denser_sinks_and_gas_rises_through_all() {
    let keys = format!(
        "{FLUIDS}
         materials.mercury = {{ letter = 'm', kind = 'liquid', density = 13.5 }}
         materials.cork = {{ letter = 'c', density = 0.2 }}"
    );
    let upside_down = |_, y: usize| "..mmmwwwoooccgg.".chars().nth(y).unwrap();
    let mut world = drawn(&keys, [12, 16], upside_down);
    world.run(2500).unwrap();
    let middle = |letter| {
        let cells = cells_of(&world, letter);
        cells.iter().map(|cell| cell[1]).sum::<usize>() as f64 / cells.len() as f64
    };
    assert!("gcowm".chars().map(middle).is_sorted(), "{}", world.map().unwrap());
    assert!("owm".chars().all(|liquid| unevenness(&world, liquid, 0..12) <= 2));
    assert_eq!(rows_of(&world, 'c'), 5..7);
}

#[test]
fn sand_sinks_slowly_through_water_and_heaps_up_under_it() {
    let letter = |x, y| match (x, y) {
        (18..22, 0..10) => 's',
        (_, 10..) => 'w',
        _ => '.',
    };
    let mut world = drawn(FLUIDS, [40, 50], letter);
    world.run(45).unwrap();
    assert!(rows_of(&world, 's').end < 45, "it meets no drag");
    world.run(600).unwrap();
    let heap = rows_of(&world, 's');
    assert!(heap.end == 50 && (4..=7).contains(&heap.len()), "{}", world.map().unwrap());
    assert!(unevenness(&world, 'w', 0..40) <= 1);
}

#[test]
fn a_gas_rises_and_spreads_under_the_ceiling() {
    let puff = |x, y| if (28..32).contains(&x) && y >= 20 { 'g' } else { '.' };
    let mut world = drawn(FLUIDS, [60, 30], puff);
    world.run(600).unwrap();
    let gas = cells_of(&world, 'g');
    assert!(gas.len() == 40 && rows_of(&world, 'g').end <= 5);
    assert!(gas.iter().any(|cell| cell[0] < 15) && gas.iter().any(|cell| cell[0] >= 45));
}

#[test]
fn a_viscous_liquid_spreads_more_slowly_and_as_far_in_the_end() {
    let ticks = [0.0, 0.5, 1.0].map(|viscosity| {
        let keys =
            format!("materials.goo = {{ letter = 'g', kind = 'liquid', viscosity = {viscosity} }}");
        let mut world = drawn(&keys, [30, 20], |x, _| if x < 6 { 'g' } else { '.' });
        let is_level = |_: &u32| {
            world.run(20).unwrap();
            unevenness(&world, 'g', 0..30) <= 2
        };
        (1..600).find(is_level).unwrap()
    });
    assert!(ticks[0] * 2 < ticks[1] && ticks[1] * 2 < ticks[2], "{ticks:?}");
}

#[test]
fn from_above_nothing_flows() {
    let keys = format!("world.view = 'top'{FLUIDS}");
    let mut world = drawn(&keys, [6, 6], |x, y| ['w', '.', 'g', 'o', '.'][(x + y) % 5]);
    let before = world.map();
    world.run(30).unwrap();
    assert_eq!(world.map(), before);
}

#[test]
fn a_world_without_living_matter_has_no_pass_for_it() {
    let passes = |text: &str| {
        let mut names = Vec::new();
        let note = |_: &World, name| {
            names.push(name);
            Ok(())
        };
        started(text).step_by_pass(note).unwrap();
        names
    };
    let old = "world.map = 'w.F'\nmaterials.water = { letter = 'w', kind = 'solid' }\nmaterials.fire.letter = 'F'";
    assert_eq!(passes(old), ["commands", "sand", "commands"]);
    assert!(passes(&old.replace("solid", "liquid")).contains(&"matter"));
}
