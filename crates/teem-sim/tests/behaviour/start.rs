//! The generated starts of `ant-farm` and `anthill`.

use std::collections::BTreeSet;

use teem_sim::{Plain, Scene, World};

use crate::cells::{Cells, centre, pieces};
use crate::sandbox::{Sandbox, ant_farm};

fn start(seed: u64, overrides: &[&str]) -> Sandbox {
    Sandbox::on(&Plain, &ant_farm(seed, overrides))
}

/// The columns at the middle of the one home and the one heap of food.
#[track_caller]
fn home_and_food(cells: &Cells) -> [i32; 2] {
    assert!(cells.count('f') >= 100, "{cells:?}");
    ['h', 'f'].map(|letter| {
        let area = cells.all(letter);
        let columns: BTreeSet<_> = area.iter().map(|[x, _]| *x).collect();
        assert_eq!(columns.last().unwrap() - columns.first().unwrap() + 1, columns.len() as i32);
        for &[x, y] in &area {
            assert!([letter, 's'].contains(&cells.at([x, y + 1])), "{cells:?}");
            assert!([letter, '.'].contains(&cells.at([x, y - 1])), "{cells:?}");
        }
        centre(&area)[0] as i32
    })
}

#[test]
fn without_seeding_there_is_only_sand_under_sky() {
    let mut world = start(1, &["world.seed_world=false"]);
    let cells = world.cells();
    for x in 0..cells.width() {
        assert!((50..200).contains(&cells.top(x)));
        assert!((cells.top(x)..cells.height()).all(|y| cells.at([x, y]) == 's'));
    }
    world.run(20);
    assert!(world.cells() == cells, "the dunes slid");
}

#[test]
fn one_home_and_one_heap_of_food_stand_on_the_surface_where_the_seed_puts_them() {
    let places: Vec<_> = (1..=20).map(|seed| home_and_food(&start(seed, &[]).cells())).collect();
    assert!(places.iter().all(|[home, food]| (home - food).abs() > 50), "{places:?}");
    assert!(BTreeSet::from_iter(places.iter().map(|[home, _]| home)).len() >= 15, "{places:?}");
    let on_the_left = places.iter().filter(|[home, food]| food < home).count();
    assert!((4..=16).contains(&on_the_left), "{places:?}");
}

#[test]
fn food_stays_apart_from_home_in_a_small_world() {
    for size in ["world.size=[64, 64]", "world.size=[80, 60]", "world.size=[128, 72]"] {
        for seed in 1..=20 {
            let cells = start(seed, &[size]).cells();
            home_and_food(&cells);
            assert!(pieces(&cells.all('h') | &cells.all('f')).len() >= 2, "{cells:?}");
        }
    }
}

#[test]
fn homes_and_food_leave_room_for_creatures_in_a_world_of_any_size() {
    let sides = [1, 2, 3, 4, 5, 7, 9, 16, 32, 50];
    for name in ["ant-farm", "ant-trails", "gatherers"] {
        let whole = Scene::open(name).unwrap();
        let creatures = Sandbox::on(&Plain, &whole).ants().len();
        for size in sides.into_iter().flat_map(|width| sides.map(|height| [width, height])) {
            let scene = whole.with(&[&format!("world.size={size:?}")]).unwrap();
            let world = Sandbox::on(&Plain, &scene);
            let cells = world.cells();
            let [air, home, food] = ['.', 'h', 'f'].map(|letter| cells.count(letter));
            assert_eq!(world.ants().len(), creatures);
            assert!(size[0].min(size[1]) < 16 || (home > 0 && food > 0), "{name}{cells:?}");
            assert!(size[0].min(size[1]) < 16 || air > home + food, "{name}{cells:?}");
        }
    }
}

#[test]
fn four_ants_start_in_the_sky_and_tumble_to_the_ground() {
    let mut world = Sandbox::fast(&ant_farm(1, &[]));
    let cells = world.cells();
    let heights = |world: &Sandbox| -> Vec<_> {
        world.ant_cells().iter().map(|&[x, y]| cells.top(x) - y).collect()
    };
    assert_eq!(heights(&world).iter().filter(|&&height| height > 3).count(), 4);
    world.run(70);
    assert!(heights(&world).iter().all(|&height| height <= 3), "{:?}", heights(&world));
}

#[test]
fn strata_lie_in_their_order_and_about_equally_thick() {
    let world = start(1, &["world.strata=['dirt', 'sand', 'rock']", "world.seed_world=false"]);
    let cells = world.cells();
    let column: Vec<_> =
        (0..cells.height()).map(|y| cells.at([40, y]).to_ascii_lowercase()).collect();
    let layers: Vec<_> = column.chunk_by(|a, b| a == b).map(|run| (run[0], run.len())).collect();
    assert_eq!(layers.iter().map(|layer| layer.0).collect::<String>(), ".ds#");
    assert!(layers[1..].iter().all(|layer| layer.1 > layers[2].1 / 2), "{layers:?}");
}

#[test]
fn within_ten_seconds_the_anthill_is_being_dug_and_fed_at_any_seed() {
    for seed in 100..120 {
        let mut world =
            Sandbox::fast(&Scene::open_with("anthill", &[&format!("seed={seed}")]).unwrap());
        world.run(600);
        let (dug, fed) = (world.metric("nest_area"), world.metric("food_delivered"));
        assert!(dug >= 100 && fed >= 10, "seed {seed}: {dug} dug, {fed} delivered");
    }
}

#[test]
fn ground_homes_and_food_that_are_fluids_start_as_a_save_holds_them() {
    for kind in ["liquid", "gas"] {
        for material in ["sand", "home", "food"] {
            let text = format!(
                "world = {{ size = [200, 80], ground = 0.5, seed_world = true }}
                 materials.{material}.kind = '{kind}'"
            );
            let world = World::new(&Scene::from_toml(&text).unwrap(), &Plain).unwrap();
            let saved = Scene::from_save(world.to_save().unwrap()).unwrap();
            assert!(world.metrics().unwrap().get(&format!("cells_{material}")) >= Some(30.0));
            assert_eq!(World::new(&saved, &Plain).unwrap().hash(), world.hash(), "{text}");
        }
    }
}
