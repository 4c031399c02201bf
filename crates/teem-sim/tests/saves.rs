//! A save continues exactly, and a damaged one is an error.

mod common;
#[path = "saves/history.rs"]
mod history;
#[path = "saves/packed.rs"]
mod packed;
#[path = "saves/shared_runs.rs"]
mod shared_runs;

use common::*;

use teem_sim::{Cpu, Plain, Scene, Stroke, World};

/// A little of everything that a save must hold.
const BUSY: &str = "
    seed = 18446744073709551615
    world = { size = [37, 24], edges = 'wrap', ground = 0.5, seed_world = true, heap_size = 12 }
    materials.ash = { repose = 30, emits.smoke = 50 }
    fields.smoke.palette = { preset = 'ice', c = [0.1, 1, 2.5] }
    species.red = { count = 6, budget = 9, dig.angle = 25 }
    species.black = { count = 3, drives = ['fall', ['wander', 'stroll']], stroll.kind = 'wander' }
    species.germ = { body = 'microbe', count = 9, life = 25, lays = 'smoke', trail_decay = 0.1, drives = ['deliver', 'collect', 'sniff'] }
    edit = [
        { tick = 10, element = 'ash', at = [9, 3], size = 3 },
        { tick = 30, element = 'red', at = [20, 2], size = 5 },
    ]";

fn busy_at(tick: u64) -> World {
    let mut world = start(&scene(BUSY));
    world.run(tick).unwrap();
    world
}

fn load(bytes: Vec<u8>) -> teem_sim::Result<World> {
    World::new(&Scene::from_save(bytes)?, &Plain)
}

#[test]
fn a_save_continues_exactly_from_any_tick() {
    let whole = busy_at(80);
    for tick in [0, 9, 10, 11, 30, 31, 79, 80] {
        let saved = Scene::from_save(busy_at(tick).to_save().unwrap()).unwrap();
        let mut world = World::new(&saved, &Cpu::default()).unwrap();
        assert_eq!((world.tick(), saved.seed()), (tick, u64::MAX));
        world.run(80 - tick).unwrap();
        assert_eq!(world.hash(), whole.hash(), "from tick {tick}");
        assert_eq!(world.metrics(), whole.metrics(), "from tick {tick}");
        assert_eq!(world.to_save(), whole.to_save(), "from tick {tick}");
    }
}

#[test]
fn every_built_in_scene_continues_exactly() {
    for built_in in teem_scene::BUILT_INS {
        let mut world = World::new(&Scene::open(built_in.name).unwrap(), &Cpu::default()).unwrap();
        world.run(20).unwrap();
        let saved = Scene::from_save(world.to_save().unwrap()).unwrap();
        world.run(5).unwrap();
        assert_eq!((saved.name(), hash_after(&saved, 5)), (built_in.name, world.hash().unwrap()));
    }
}

#[test]
fn a_save_needs_no_other_file_and_keeps_strokes() {
    let folder = Folder::new();
    let files = [
        folder.write("map.txt", ".a.\n###"),
        folder.write("base.toml", "world.map_file = 'map.txt'"),
        folder.write("cave.toml", "extends = 'base.toml'"),
    ];
    let mut world = start(&Scene::open(&files[2]).unwrap());
    world.paint(&Stroke::dab("food", [2, 0], 1)).unwrap();
    world.save(folder.path("any-name")).unwrap();
    files.iter().for_each(|file| std::fs::remove_file(file).unwrap());

    let loaded = start(&Scene::open(folder.path("any-name")).unwrap());
    assert_eq!(loaded.scene().name(), "cave");
    assert_eq!(rows(&loaded), ["..f", "###"]);
    assert_eq!(creature_cells(&loaded), [[1, 0]]);
}

#[test]
fn overrides_change_what_a_save_does_next_and_not_what_it_holds() {
    let world = busy_at(20);
    let saved = Scene::from_save(world.to_save().unwrap()).unwrap();
    let assignments = [
        "seed=2",
        "fields.smoke.fade=0.5",
        "species.red.drives=[fall]",
        "species.germ.life=0",
        "species.germ.sniff.follows={ smoke = -1, home = 0.25 }",
    ];
    for assignment in assignments {
        let changed = saved.with(&[assignment]).unwrap();
        assert_eq!(hash_after(&changed, 0), world.hash().unwrap(), "{assignment}");
        assert_ne!(hash_after(&changed, 20), hash_after(&saved, 20), "{assignment}");
        let again = Scene::from_save(start(&changed).to_save().unwrap()).unwrap();
        assert_eq!(hash_after(&again, 20), hash_after(&changed, 20), "{assignment}");
    }
}

#[test]
fn overrides_can_add_to_a_save() {
    let world = busy_at(20);
    let additions = ["fields.alarm={}", "materials.glass.kind=solid", "species.blue={}"];
    let mut richer =
        start(&Scene::from_save(world.to_save().unwrap()).unwrap().with(&additions).unwrap());
    assert_eq!((richer.map(), richer.field("smoke")), (world.map(), world.field("smoke")));
    assert_eq!(richer.field("alarm").unwrap(), [0.0; 37 * 24]);
    richer.paint(&Stroke::rect("blue", [0, 0], [37, 24]).with_count(2)).unwrap();
    assert_eq!(richer.metrics().unwrap().get("population_blue"), Some(2.0));
}

#[test]
fn keys_that_shape_the_start_are_refused_on_a_save() {
    let saved = Scene::from_save(busy_at(0).to_save().unwrap()).unwrap();
    for key in ["world.size=[9, 9]", "world.map=s", "world.ground=0", "species.red.count=1"] {
        let name = key.split('=').next().unwrap();
        assert_mentions(&refusal(saved.with(&[key])), &[name, "cannot change a save"]);
    }
}

#[test]
fn a_saved_species_keeps_its_body_but_a_new_one_can_have_any() {
    let both = scene(
        "world.size = [4, 4]\nspecies = { ant.count = 1, germ = { body = 'microbe', count = 1 } }",
    );
    let saved = Scene::from_save(start(&both).to_save().unwrap()).unwrap();
    let refused = |assignment| refusal(saved.with(&[assignment]));
    assert_mentions(
        &refused("species.ant.body=microbe"),
        &["--set: species.ant.body", "is a crawler"],
    );
    assert_mentions(&refused("species.germ.body=crawler"), &["is a microbe in this save"]);

    let added = ["species.ant.body=Crawler", "species.mould={ body = 'microbe', lays = 'spores' }"];
    let mut richer = start(&saved.with(&added).unwrap());
    richer.paint(&Stroke::dab("mould", [2, 2], 2)).unwrap();
    richer.run(1).unwrap();
    assert_eq!(richer.metrics().unwrap().get("bacteria"), Some(3.0));
    assert!(richer.field("spores").unwrap().iter().any(|&level| level > 0.0));
}

#[test]
fn a_save_keeps_a_fields_palette() {
    let palettes = |scene: &Scene| scene.fields().iter().map(|f| f.palette).collect::<Vec<_>>();
    let saved = Scene::from_save(busy_at(0).to_save().unwrap()).unwrap();
    assert_eq!(palettes(&saved), palettes(&scene(BUSY)));
    assert_eq!(saved.fields()[2].palette.unwrap().c, [0.1, 1.0, 2.5]);
}

#[test]
fn a_save_cut_short_anywhere_is_refused() {
    let save = busy_at(15).to_save().unwrap();
    for length in 0..save.len() {
        assert_mentions(&refusal(Scene::from_save(save[..length].into())), &["cut short"]);
    }
}

#[test]
fn a_save_with_any_bit_flipped_is_refused() {
    let save = busy_at(15).to_save().unwrap();
    for bit in 0..8 * save.len() {
        let mut flipped = save.clone();
        flipped[bit / 8] ^= 1 << (bit % 8);
        let cause = match bit / 8 {
            0..8 => "not a teem save",
            8..12 => "newer teem",
            _ => "damaged",
        };
        assert_mentions(&refusal(Scene::from_save(flipped)), &[cause]);
    }
}

#[test]
fn a_planners_memory_of_a_later_layout_asks_for_a_newer_teem() {
    let text =
        "world = { view = 'top', size = [8, 8] }\nspecies.it = { body = 'pather', count = 1 }";
    let save = start(&scene(text)).to_save().unwrap();
    for (name, key) in [("pathers", "version"), ("herds", "format")] {
        let later =
            with_header(&save, |header| header["planners"][name] = serde_json::json!({ key: 3 }));
        assert_mentions(&refusal(load(later)), &[name, "newer teem"]);
    }
}

#[test]
fn a_save_put_together_by_the_manual_loads() {
    let world = busy_at(15);
    let body = body_of(&world.to_save().unwrap());
    assert_eq!(load(sealed(&body)).unwrap().hash(), world.hash());
    assert_mentions(&refusal(load(sealed(&body[..body.len() - 1]))), &["cut short"]);
    assert_mentions(&refusal(load(sealed(&[&body[..], &[0]].concat()))), &["after its end"]);
}

/// The checksum is right here, as it would be if another program wrote the save.
#[test]
fn a_save_with_impossible_contents_is_refused_and_any_other_runs() {
    let tiny = scene(
        "world.map = '''\n.a..\nsfh#'''
         species.germ = { body = 'microbe', count = 1, drives = ['deliver', 'collect', 'feed', 'sniff'] }",
    );
    let body = body_of(&start(&tiny).to_save().unwrap());
    let header_end = 4 + u32::from_le_bytes(body[..4].try_into().unwrap()) as usize;
    let bytes = (0..header_end).map(|at| (at, vec![b'9']));
    let words = [u32::MAX, i32::MAX as u32, 1 << 31, 0xffff, 0x3fff, 63, 1];
    let state = (header_end..body.len()).step_by(4);
    let words = state.flat_map(|at| words.map(|word| (at, word.to_le_bytes().to_vec())));
    let (mut ran, mut refused) = (0, 0);
    for (at, new) in bytes.chain(words) {
        let mut changed = body.clone();
        changed[at..][..new.len()].copy_from_slice(&new);
        println!("{new:?} at {at} of {}", body.len());
        match load(sealed(&changed)) {
            Ok(mut world) => {
                world.run(5).unwrap();
                assert_eq!(creature_cells(&world).len(), 2);
                ran += 1;
            }
            error => refused += usize::from(refusal(error).contains("save")),
        }
    }
    assert!(ran > 20 && refused > 100, "{ran} ran and {refused} were refused");
}

#[test]
fn columns_load_by_name_and_a_missing_one_has_its_default() {
    let mut world =
        start(&scene("world.view = 'top'\nspecies.bug = { body = 'steerer', count = 1 }"));
    world.run(9).unwrap();
    let target = |world: &World| {
        let columns = world.state_columns().unwrap();
        ["wander.forward", "wander.right"]
            .map(|name| columns.iter().find(|own| own.name == name).unwrap().values[0])
    };
    let renamed = |names: [&str; 2]| {
        let save = with_header(&world.to_save().unwrap(), |header| {
            let columns = header["creatures"][0]["columns"].as_array_mut().unwrap();
            let first = columns.iter().position(|name| name == "wander.forward").unwrap();
            columns[first..first + 2].clone_from_slice(&names.map(Into::into));
        });
        target(&load(save).unwrap())
    };
    let [forward, right] = target(&world);
    assert!(forward != right && forward != 0.0);
    assert_eq!(renamed(["wander.right", "wander.forward"]), [right, forward]);
    assert_eq!(renamed(["gone.mood", "wander.right"]), [0.0, right]);
}

#[test]
fn a_save_names_its_rules_and_one_that_does_not_is_of_the_first() {
    let save = busy_at(3).to_save().unwrap();
    assert_eq!(Scene::from_save(save).unwrap().saved_rules(), Some(teem_scene::run_file::RULES));
    let first = Scene::from_save(include_bytes!("stored/format-1.teem").to_vec()).unwrap();
    assert_eq!((first.saved_rules(), scene(BUSY).saved_rules()), (Some(1), None));
}

/// Every later release must pass this with the stored files as they are.
#[test]
fn a_stored_scene_and_save_of_format_1_open_whole() {
    let stored = |name| Scene::open(format!("{}/tests/stored/{name}", env!("CARGO_MANIFEST_DIR")));
    assert_eq!(start(&stored("format-1.toml").unwrap()).creatures().unwrap().len(), 15);

    let mut world = start(&stored("format-1.teem").unwrap());
    let (map, creatures) = (world.map().unwrap(), world.creatures().unwrap());
    assert_eq!(['s', 'd', 'f', 'h'].map(|letter| map.matches(letter).count()), [640, 9, 46, 30]);
    assert_eq!((world.tick(), creatures.len()), (120, 15));
    assert_eq!(world.metrics().unwrap().get("food_delivered"), Some(32.0));
    assert_eq!((creatures[1].carrying, creatures[4].life), (Some("food"), Some(626)));
    assert_eq!(creatures[13].velocity, [0.0702362060546875, 0.97674560546875, 0.0]);
    assert_eq!(world.hash(), Ok(0xf63e_b814_286e_4e77));
    world.run(10).unwrap();
    assert_eq!(world.creatures().unwrap().len(), 16, "the edit still to come brings a gnat");
}

/// The stored files must never be written again: they stand for those that users have.
#[test]
fn stored_saves_of_every_body_and_planner_open_whole_and_go_on() {
    let stored: [(&[u8], u64); 5] = [
        (include_bytes!("stored/format-2.teem"), 0x066e_70f0_5876_abf6),
        (include_bytes!("stored/colony-1.teem"), 0x50ee_c2db_b747_ab17),
        (include_bytes!("stored/herds-1.teem"), 0x6791_62c1_d0b3_8d3a),
        (include_bytes!("stored/pathers-1.teem"), 0x9e94_00ea_bc72_a514),
        (include_bytes!("stored/matter-1.teem"), 0x2e5c_b846_d027_e103),
    ];
    for (bytes, hash) in stored {
        let mut world =
            World::new(&Scene::from_save(bytes.to_vec()).unwrap(), &Cpu::default()).unwrap();
        assert_eq!(world.hash(), Ok(hash));
        world.run(250).unwrap();
    }
}

/// Each has what a planner has yet to hand over: mended maps and coming walls, or a route. The first also
/// has a colony's variables.
#[test]
fn stored_saves_from_between_two_rounds_of_a_planner_open_whole_and_go_on() {
    let stored: [(&[u8], &str, u64); 2] = [
        (
            include_bytes!("stored/mending-2.teem"),
            "/planners/pathers/coming/walls",
            0xf651_3c9a_56d5_9837,
        ),
        (
            include_bytes!("stored/routing-2.teem"),
            "/planners/herds/in_force/herds",
            0xb603_585c_881a_ad7d,
        ),
    ];
    for (bytes, pending, hash) in stored {
        with_header(bytes, |header| assert!(header.pointer(pending).is_some()));
        let mut world = load(bytes.to_vec()).unwrap();
        assert_eq!(world.hash(), Ok(hash));
        world.run(20).unwrap();
    }
}
