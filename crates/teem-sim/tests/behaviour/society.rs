//! Digging together: the dig scent, chambers, room for each ant, and collapses.

use std::collections::BTreeSet;

use teem_sim::{Cpu, Plain, Scene, observe::verify::first_difference};

use crate::cells::{Area, Cells, centre};
use crate::chambers::{chambers, links, roundness};
use crate::sandbox::Sandbox;
use crate::site::Site;
use crate::statistics::mean;

fn colony(seed: u64, overrides: &[&str]) -> Scene {
    Scene::open_with("colony", &[&[format!("seed={seed}").as_str()], overrides].concat()).unwrap()
}

/// So many ants that neither eat, age nor die, in a small world.
fn cohort(seed: u64, ants: u32, overrides: &[&str]) -> Sandbox {
    let count = format!("species.ant.count={ants}");
    let fixed = ["world.size=[128, 112]", "world.heaps=0", "species.ant.old_age=0", &count];
    Sandbox::fast(&colony(seed, &[&fixed, overrides].concat()))
}

/// Fills the lower half of the air that has been dug, and gives the cells lost.
fn fill_half(world: &mut Sandbox, start: &Cells, element: &str) -> usize {
    let mut nest = Vec::from_iter(world.cells().changed(start, 's', '.'));
    nest.sort_by_key(|&[x, y]| (-y, x));
    nest[..nest.len() / 2].iter().for_each(|&cell| world.dab(element, cell, 1));
    nest.len() / 2
}

#[test]
fn four_ants_become_a_hundred_dig_chambers_and_all_mend_a_collapse() {
    let grown = |seed| {
        let mut world = Sandbox::fast(&colony(seed, &[]));
        assert_eq!(world.metric("ants"), 4);
        let site = Site::after(&mut world, 42_000);
        assert!(world.metric("ants") > 100, "{} ants", world.metric("ants"));
        (world, site)
    };
    let colonies = [1, 2, 3].map(grown);

    // About one colony in six has only two chambers by then.
    let has_chambers = |site: &&Site| {
        let shapes = chambers(&site.nest).iter().map(roundness).collect::<Vec<_>>();
        let rounded = shapes.iter().filter(|&&(full, long)| full > 0.95 && long < 2.5).count();
        println!("{shapes:?}, {} links", links(&site.nest));
        rounded >= 3 && links(&site.nest) >= 2
    };
    assert!(colonies.iter().map(|(_, site)| site).filter(has_chambers).count() >= 2);
    let [(mut world, site), ..] = colonies;
    let start = site.before.clone();
    assert!(site.home_is_clear() && site.roofed_share() > 0.9, "{:?}", site.after);

    let matter = |letter, name| site.after.count(letter) + world.carried(name);
    let grown = world.metric("regrown_food");
    assert_eq!(matter('s', "sand"), start.count('s'));
    assert_eq!(matter('f', "food") + world.metric("food_delivered"), start.count('f') + grown);
    assert!(grown > 500 && world.metric("emergency") == 0);

    // The share of the young, the middle-aged and the old that carry spoil in the next while.
    let diggers_by_age = |world: &mut Sandbox| {
        let mut diggers = BTreeSet::new();
        for _ in 0..60 {
            world.run(50);
            let laden = world.ants().into_iter().filter(|ant| ant.carrying == Some("sand"));
            diggers.extend(laden.map(|ant| ant.id));
        }
        [0..15_000, 15_000..32_000, 32_000..u32::MAX].map(|ages| {
            let ants = world.ants().into_iter().filter(|ant| ages.contains(&ant.age));
            mean(&ants.map(|ant| f64::from(diggers.contains(&ant.id))).collect::<Vec<_>>())
        })
    };
    let calm = diggers_by_age(&mut world);
    assert!(calm[0] > 0.4 && calm[2] < 0.15, "{calm:?}");

    let area = world.metric("nest_area");
    fill_half(&mut world, &start, "sand");
    world.run(121);
    assert!(world.metric("emergency") == 1 && world.metric("nest_area") < area * 6 / 10);
    let alarmed = diggers_by_age(&mut world);
    assert!(alarmed.iter().all(|&share| share > 0.5), "{alarmed:?}");
    world.run(9000);
    assert!(world.metric("emergency") == 0 && world.metric("nest_area") >= area);
}

#[test]
fn digging_marks_the_place_and_the_mark_fades() {
    let map = "#######
               #.....#
               #sasss#
               #sssss#
               #######";
    let settings = "fields.dig = { spread = 0, fade = 0.1 }
                    species.ant = { dig_scent = 'dig', drives = ['dig'], dig.wall = 0 }";
    let mut world = Sandbox::new(map, settings);
    assert_eq!(world.field("dig").iter().sum::<f32>(), 0.0);
    world.run_until(500, |world| world.carried("sand") == 1).unwrap();
    assert_eq!(world.level("dig", world.ant_cell()), 1000.0);
    world.run(200);
    assert_eq!(world.field("dig").iter().sum::<f32>(), 0.0);
}

#[test]
fn the_dig_scent_draws_those_that_want_to_dig() {
    let map = format!("{0}\np{1}\n{2}", ".".repeat(61), ".".repeat(60), "#".repeat(61));
    let wait = |drives: &str| {
        let settings = format!(
            "materials.face = {{ letter = 'p', kind = 'solid', emits.dig = 1000 }}
             fields.dig = {{ spread = 1, fade = 0.002 }}
             species.ant = {{ count = 0, dig_scent = 'dig', drives = {drives} }}"
        );
        let mut world = Sandbox::new(&map, &settings);
        world.run(1000);
        (0..40).for_each(|_| world.dab("ants", [30, 1], 1));
        let mut arrived = BTreeSet::new();
        let all_have_come = |world: &Sandbox| {
            let near = world.ants().into_iter().filter(|ant| ant.position[0] < 4.0);
            arrived.extend(near.map(|ant| ant.id));
            arrived.len() == 40
        };
        world.run_until(1000, all_have_come).unwrap()
    };
    let [drawn, idle] = ["['fall', 'join', 'wander']", "['fall', 'wander']"].map(wait);
    assert!(2 * drawn < idle, "{drawn} ticks against {idle}");
}

/// The share of what a few colonies have dug that is chambers.
fn chambered(ants: u32, ticks: u64, overrides: &[&str]) -> f64 {
    let share = |seed| {
        let nest = Site::after(&mut cohort(seed, ants, overrides), ticks).nest;
        assert!(nest.len() > 300, "{}", nest.len());
        chambers(&nest).iter().map(Area::len).sum::<usize>() as f64 / nest.len() as f64
    };
    mean(&[1, 2].map(share))
}

#[test]
fn a_crowd_digs_mostly_chambers_and_a_pair_mostly_tunnels() {
    let crowd = chambered(40, 4000, &[]);
    let few = chambered(2, 45_000, &["species.ant.space=0", "species.ant.wander.scouts=0"]);
    assert!(crowd > 0.5 && few < 0.3, "{crowd} against {few}");
}

#[test]
fn a_brief_scent_keeps_tunnels_narrow_and_a_lasting_one_spreads_the_digging() {
    let [brief, lasting] =
        ["fields.dig.fade=0.3", "fields.dig.fade=0.002"].map(|fade| chambered(40, 4000, &[fade]));
    assert!(brief < 0.1 && lasting > 0.25, "{brief} against {lasting}");
}

#[test]
fn a_colony_stops_digging_when_there_is_room_and_goes_on_when_more_ants_come() {
    let mut world = cohort(1, 15, &[]);
    for ants in [15, 30] {
        world.run(10_000);
        let area = world.metric("nest_area");
        world.run(1500);
        assert!((ants * 22..=ants * 25).contains(&area), "{area} cells for {ants}");
        assert!(world.metric("nest_area") <= area + 10 && world.metric("emergency") == 0);
        world.dab("ants", [64, 15], 15);
    }
}

#[test]
fn old_ants_want_less_room_and_dig_more_steeply() {
    let dug = |old_age: &str| {
        let tunnels = ["species.ant.dig.chamber=0", old_age];
        let sites = [1, 2].map(|seed| Site::after(&mut cohort(seed, 30, &tunnels), 5000));
        let slopes: Vec<_> = sites.iter().flat_map(Site::slopes).collect();
        (mean(&sites.map(|site| site.nest.len() as f64)), mean(&slopes))
    };
    let [young, old] = ["species.ant.old_age=0", "species.ant.old_age=1"].map(dug);
    assert!(old.0 < 0.65 * young.0 && old.1 > young.1 + 12.0, "{young:?} against {old:?}");
}

#[test]
fn old_ants_mend_a_nest_filled_with_dirt_although_they_would_not_have_dug_it() {
    let mut world = cohort(1, 25, &[]);
    let start = world.cells();
    world.run(8000);
    let aged = Scene::from_save(world.0.to_save().unwrap()).unwrap();
    let mut world = Sandbox::fast(&aged.with(&["species.ant.old_age=1"]).unwrap());
    let area = world.metric("nest_area");
    let lost = fill_half(&mut world, &start, "dirt");
    world.run(14_000);
    let mended = (world.metric("nest_area") + lost - area) as f64 / lost as f64;
    assert!((0.9..1.1).contains(&mended) && world.metric("emergency") == 0, "{mended}");
}

#[test]
fn a_colony_digs_out_its_buried_home() {
    let mut world = cohort(1, 20, &["species.ant.space=1"]);
    world.run(600);
    let [x, y] = centre(&world.cells().all('h')).map(|at| at as i32);
    world.dab("sand", [x, y - 14], 7);
    let is_open = |world: &Sandbox| {
        let cells = world.cells();
        cells.all('h').iter().any(|&[x, y]| cells.top(x) == y)
    };
    world.run(60);
    assert!(!is_open(&world), "{:?}", world.cells());
    world.run(3000);
    assert!(is_open(&world), "{:?}", world.cells());
}

#[test]
fn rivals_each_grow_and_dig_at_their_own_home() {
    let mut world = Sandbox::fast(&Scene::open("rival-colonies").unwrap());
    let start = world.cells();
    let homes = ['h', 'r'].map(|letter| centre(&start.all(letter))[0]);
    for ant in world.ants() {
        assert!((ant.position[0] - homes[usize::from(ant.species == "rival")]).abs() < 17.0);
    }
    world.run(9000);
    let dug = world.cells().changed(&start, 's', '.');
    for (species, home) in ["ant", "rival"].into_iter().zip(homes) {
        let ants = world.metric(&format!("population_{species}"));
        let nest = dug.iter().filter(|&&[x, _]| (f64::from(x) - home).abs() < 90.0).count();
        assert!(ants >= 15 && (ants * 10..=ants * 25).contains(&nest), "{ants} in {nest} cells");
    }
}

#[test]
fn a_whole_life_with_a_collapse_is_the_same_on_both_processors_backends_and_after_a_save() {
    let scene = Scene::from_toml(include_str!("../support/brief-colony.toml")).unwrap();
    let cpu = Cpu::with_threads(2).unwrap();
    assert!(first_difference(&scene, &[&Plain, &cpu], 300, |_| true).unwrap().is_none());
    let mut whole = Sandbox::fast(&scene);
    whole.run(1450);
    assert_eq!(whole.metric("emergency"), 1);
    let mut resumed = Sandbox::on(&Plain, &Scene::from_save(whole.0.to_save().unwrap()).unwrap());
    whole.run(550);
    resumed.run(550);
    assert_eq!(whole.0.hash(), resumed.0.hash());
    for name in ["ants_hatched", "ants_died", "regrown_food"] {
        assert!(whole.metric(name) > 0, "{name}");
    }
}
