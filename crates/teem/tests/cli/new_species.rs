//! Each step of `docs/new-species.md` does what the page says.

use teem_sim::{Cpu, Scene, World};

use crate::harness::*;
use crate::pages::{listings, read};

const PAGE: &str = "new-species.md";

/// A folder with each of the page's scenes, under the name in its first line.
fn readers_folder() -> Sandbox {
    let (sandbox, scenes) = (Sandbox::new(), listings(PAGE, "toml"));
    let names: Vec<_> = scenes.iter().map(|text| &text.lines().next().unwrap()[2..]).collect();
    assert_eq!(names, ["motes.toml", "hungry.toml", "porters.toml", "careful.toml"]);
    names.iter().zip(&scenes).for_each(|(name, text)| sandbox.write(name, text));
    sandbox
}

fn after(ticks: u64, name: &str, overrides: &[&str]) -> World {
    let scene = Scene::open_with(readers_folder().path(name), overrides).unwrap();
    let mut world = World::new(&scene, &Cpu::default()).unwrap();
    world.run(ticks).unwrap();
    world
}

fn motes_within(distance: f64, [x, y]: [f64; 2], world: &World) -> usize {
    let motes = world.creatures().unwrap();
    motes.iter().filter(|m| (m.position[0] - x).hypot(m.position[1] - y) < distance).count()
}

#[test]
fn motes_roam_the_whole_world_and_lay_trail() {
    let (start, world) = (after(0, "motes.toml", &[]), after(600, "motes.toml", &[]));
    assert_eq!(world.metrics().unwrap().get("drive_wander"), Some(400.0));
    assert_ne!(world.creatures().unwrap()[0].position, start.creatures().unwrap()[0].position);
    for quarter in [[40.0, 22.0], [120.0, 22.0], [40.0, 68.0], [120.0, 68.0]] {
        assert!((15..80).contains(&motes_within(22.0, quarter, &world)), "{quarter:?}");
    }
    let marked = world.field("trail").unwrap().iter().filter(|&&level| level > 0.0).count();
    assert!(marked > 160 * 90 / 2);
}

#[test]
fn hungry_motes_crowd_round_the_food_unless_it_repels_them() {
    let near = |overrides| motes_within(20.0, [120.0, 45.0], &after(600, "hungry.toml", overrides));
    let repelled = ["species.mote.sniff.follows={food=-1}"];
    assert_mentions(&read(PAGE), &repelled);
    assert!(near(&[]) > 300, "{}", near(&[]));
    assert_eq!(near(&repelled), 0);
}

#[test]
fn porters_carry_the_whole_heap_home() {
    let heap = |world: &World| world.map().unwrap().matches('f').count();
    assert_eq!(heap(&after(1, "hungry.toml", &[])), 109);
    let world = after(2000, "porters.toml", &[]);
    assert_eq!((heap(&world), world.metrics().unwrap().get("food_delivered")), (0, Some(109.0)));
}

#[test]
fn careful_motes_hit_things_less_than_a_tenth_as_often() {
    let bumps = |name| -> usize {
        let mut world = after(20, name, &[]);
        let stopped_in_a_tick = |_| {
            world.run(1).unwrap();
            world.creatures().unwrap().iter().filter(|mote| mote.velocity == [0.0; 3]).count()
        };
        (0..300).map(stopped_in_a_tick).sum()
    };
    let (careful, careless) = (bumps("careful.toml"), bumps("motes.toml"));
    assert!(10 * careful < careless, "{careful} against {careless}");
}

#[test]
fn the_listings_are_the_source_of_the_drive() {
    let source = |file| read(&format!("../crates/teem-rules/src/microbe/drives/{file}"));
    let [drive, lines] = &listings(PAGE, "rust")[..] else { panic!("expected two listings") };
    assert_eq!(*drive, source("avoid.rs"));
    assert_mentions(&source("mod.rs"), &lines.lines().collect::<Vec<_>>());
}

#[test]
fn the_new_drive_gives_the_same_bits_on_the_gpu() {
    let sandbox = readers_folder();
    let among_food_and_bases = "porters.toml --set species.mote.drives.0=avoid";
    for scene in ["careful.toml", among_food_and_bases] {
        let result = sandbox.json(&format!("verify {scene} --ticks 60 --threads 2"));
        assert!(result["gpu_checked"] == true && result["difference"].is_null(), "{result}");
        let run = sandbox.json(&format!("run {scene} --ticks 60"));
        assert!(run["metrics"]["drive_avoid"].as_u64().unwrap() > 0);
    }
}
