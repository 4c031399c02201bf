//! Reading scenes: layers, populations, maps and edits.

mod common;

use common::*;
use image::{Rgba, RgbaImage};
use teem_scene::{BUILT_INS, Palette};
use teem_sim::Scene;

/// How many start alive, and the budget.
fn population(scene: &Scene) -> (usize, u32) {
    (start(scene).creatures().unwrap().len(), scene.species()[0].budget)
}

fn same_tables(a: &Scene, b: &Scene) -> bool {
    a.tables() == b.tables()
}

#[test]
fn a_built_in_scene_is_its_text() {
    for built_in in BUILT_INS {
        let by_name = Scene::open(built_in.name.to_uppercase()).unwrap();
        assert_eq!(by_name.name(), built_in.name);
        assert_eq!(hash_after(&by_name, 2), hash_after(&scene(built_in.text), 2));
    }
}

#[test]
fn a_scene_without_extends_starts_empty() {
    let empty = scene("");
    assert_eq!((empty.size(), empty.seed(), empty.field_names().count()), ([512, 288], 1, 0));
    assert_eq!(rows(&start(&empty)), vec![".".repeat(512); 288]);
    assert_eq!(creature_cells(&start(&empty)).len(), 0);
}

#[test]
fn only_the_side_view_generates_ground() {
    let side = scene("world = { size = [3, 4], ground = 0.5, relief = 0 }");
    assert_eq!(rows(&start(&side)), ["...", "...", "sss", "sss"]);
    assert_eq!(rows(&start(&side.with(&["world.view=top"]).unwrap())), ["..."; 4]);
}

#[test]
fn tables_merge_and_other_values_replace() {
    let folder = Folder::new();
    folder.write(
        "base/base.toml",
        "seed = 5
         world = { size = [40, 30], edges = 'wrap' }
         species.ant = { count = 3, drives = ['fall', 'dig'], dig.angle = 20 }",
    );
    folder.write("base/middle.toml", "extends = 'base.toml'\nworld.size = [20, 10]");
    let top = "extends = 'base/middle.toml'\nspecies.ant.drives = ['dig']";
    let merged = Scene::open(folder.write("top.toml", top)).unwrap();
    let flat = scene(
        "seed = 5
         world = { size = [20, 10], edges = 'wrap' }
         species.ant = { count = 3, drives = ['dig'], dig.angle = 20 }",
    );
    assert_eq!(merged.name(), "top");
    assert!(same_tables(&merged, &flat));
    assert!(!same_tables(&merged, &flat.with(&["species.ant.dig.angle=21"]).unwrap()));
    assert_eq!(hash_after(&merged, 5), hash_after(&flat, 5));
}

#[test]
fn an_override_reads_as_the_same_key_in_a_file() {
    let base = "world.size = [64, 32]\nworld.ground = 0.25\nspecies.ant.count = 2";
    let cases = [
        ("seed=18446744073709551615", "seed = 18446744073709551615"),
        ("World.Edges = WRAP", "world.edges = 'wrap'"),
        ("world.seed_world=True", "world.seed_world = true"),
        ("fields.home.fade=.5", "fields.home.fade = 0.5"),
        (
            "species.ant.drives=[fall,[dig, wander]]",
            "species.ant.drives = ['fall', ['dig', 'wander']]",
        ),
        ("species.ant.dig={ angle = 10 }", "species.ant.dig.angle = 10.0"),
    ];
    for (assignment, line) in cases {
        let (set, written) =
            (scene(base).with(&[assignment]).unwrap(), scene(&format!("{base}\n{line}")));
        assert!(same_tables(&set, &written), "{assignment}");
        assert_eq!(hash_after(&set, 0), hash_after(&written, 0), "{assignment}");
        assert!(
            !same_tables(&set, &scene(base)) || hash_after(&set, 0) != hash_after(&scene(base), 0)
        );
    }
}

#[test]
fn an_override_reaches_into_a_list_and_the_later_wins() {
    let small = scene("world.size = [4, 4]");
    assert_eq!(small.with(&["world.size.1=7", "world.size.1=9"]).unwrap().size(), [4, 9]);
}

#[test]
fn a_scene_reads_the_same_however_it_was_saved() {
    let clean = "[world]\nedges = \"wrap\"\nmap = \"\"\"\n.a.\nsd#\n\"\"\"\n[species.ant.dig]\nangle = 4.0\n";
    let utf16 = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let variants: [Vec<u8>; 9] = [
        format!("\u{feff}{clean}").into(),
        utf16,
        clean.replace('\n', "\r\n").into(),
        clean.replace('\n', "\r").into(),
        clean.replace('\n', "  \n\t  ").into(),
        clean.replace(".a.\nsd#", "\n  \n.a.\nsd#\n\n").into(),
        clean.to_uppercase().into(),
        clean.replace("4.0", "4").into(),
        clean.replace("4.0", "4_0.0e-1").into(),
    ];
    let folder = Folder::new();
    for (i, bytes) in variants.iter().enumerate() {
        let variant = Scene::open(folder.write("variant.toml", bytes)).unwrap();
        assert!(same_tables(&variant, &scene(clean)), "variant {i}");
        assert_eq!(hash_after(&variant, 0), hash_after(&scene(clean), 0), "variant {i}");
    }
}

#[test]
fn a_budget_grows_to_fit_a_later_count_and_caps_an_earlier_one() {
    let base = scene("world.size = [16, 16]\nspecies.ant = { count = 4, budget = 10 }");
    assert_eq!(population(&base), (4, 10));
    assert_eq!(population(&base.with(&["species.ant.count=30"]).unwrap()), (30, 30));
    assert_eq!(population(&base.with(&["species.ant.budget=2"]).unwrap()), (2, 2));
    assert_eq!(population(&scene("species.ant.count = 600.0")), (600, 600));
    let beside = base.with(&["species.ant.count=30", "species.ant.budget=20"]);
    assert_mentions(&refusal(beside), &["species.ant.budget", "20", "30"]);
}

#[test]
fn places_stand_in_for_a_count_until_a_later_count() {
    let placed = scene(
        "world.size = [8, 8]
         [species.ant]
         count = 5
         place = [{ at = [1.5, 2.25], velocity = [0.5, -0.25] }, { at = [7, 0, 0] }]",
    );
    let world = start(&placed);
    let motion: Vec<_> =
        world.creatures().unwrap().iter().map(|c| (c.position, c.velocity)).collect();
    assert_eq!(motion, [([1.5, 2.25, 0.0], [0.5, -0.25, 0.0]), ([7.0, 0.0, 0.0], [0.0; 3])]);
    assert_eq!(population(&placed.with(&["species.ant.count=3"]).unwrap()).0, 3);
}

#[test]
fn a_map_replaces_size_terrain_and_an_inherited_count() {
    let drawn = scene("extends = 'ant-farm'\nworld.map = '''\n.a...\nsd#fh'''");
    assert_eq!(drawn.size(), [5, 2]);
    assert_eq!(rows(&start(&drawn)), [".....", "sd#fh"]);
    assert_eq!(creature_cells(&start(&drawn)), [[1, 0]]);
}

#[test]
fn a_count_beside_a_map_or_after_it_is_scattered_over_open_cells() {
    let map = "world.map = '''\n#.#\n###'''";
    let beside = scene(&format!("{map}\nspecies.ant.count = 3"));
    assert_eq!(creature_cells(&start(&beside)), [[1, 0]; 3]);
    let after = scene(map).with(&["species.ant.count=2"]).unwrap();
    assert_eq!(creature_cells(&start(&after)), [[1, 0]; 2]);
}

#[test]
fn powder_in_a_map_stands_where_it_is_held_and_falls_elsewhere() {
    let mut world = start(&scene(
        "world.map = '''
         .......
         .s..sss
         ....s.s
         ....s.s'''",
    ));
    world.run(20).unwrap();
    let rows = rows(&world);
    assert_eq!(rows[..3], [".......", "....sss", "....s.s"]);
    assert_eq!((rows[3][..4].matches('s').count(), &rows[3][4..]), (1, "s.s"));
}

#[test]
fn a_map_file_is_relative_to_the_scene_that_names_it() {
    let folder = Folder::new();
    folder.write("levels/cave.txt", "\u{feff}\r\n  .A.\r\n  S#d \r\n\r\n");
    folder.write("levels/cave.toml", "world.map_file = 'cave.txt'");
    let cave = Scene::open(folder.write("top.toml", "extends = 'levels/cave.toml'")).unwrap();
    assert_eq!(rows(&start(&cave)), ["...", "s#d"]);
    assert_eq!(creature_cells(&start(&cave)), [[1, 0]]);
    assert_eq!(rows(&start(&cave.with(&["world.map=f#"]).unwrap())), ["f#"]);
}

#[test]
fn a_png_takes_the_nearest_material_and_any_background_as_air() {
    let backgrounds =
        [[255, 255, 255, 255], [0, 0, 0, 255], [150, 200, 240, 255], [200, 160, 100, 0]];
    let matter =
        [[200, 160, 100, 255], [120, 120, 120, 255], [120, 200, 70, 255], [250, 0, 250, 255]];
    let pixel = |x, y| Rgba([backgrounds, matter][y as usize][x as usize]);
    let folder = Folder::new();
    RgbaImage::from_fn(4, 2, pixel).save(folder.path("map.png")).unwrap();
    let text = "world.map_file = 'map.png'\nmaterials.glass.color = '#ff00ff'";
    assert_eq!(rows(&start(&Scene::open(folder.write("s.toml", text)).unwrap())), ["....", "s#fg"]);
}

#[test]
fn a_field_exists_once_something_names_it() {
    let names = |text| scene(text).field_names().map(String::from).collect::<Vec<_>>();
    assert_eq!(names("fields.smoke = {}"), ["smoke"]);
    assert_eq!(names("fields.food.fade = 0.5"), ["food"]);
    assert_eq!(names("species.ant = {}"), ["home", "food"]);
    assert_eq!(names("species.germ.body = 'microbe'"), ["trail"]);
    assert_eq!(
        names("species.germ = { body = 'microbe', lays = 'a', lays_carrying = 'b' }"),
        ["a", "b"]
    );
}

#[test]
fn a_microbe_can_smell_food_in_a_scene_with_no_table_for_that_field() {
    for drive in ["sniff.follows = 'Food'", "sniff.follows.food = -1", "feed.on = 'food'"] {
        let mut world = start(&scene(&format!(
            "world.map = 'f.'\nspecies.germ = {{ body = 'microbe', {drive} }}"
        )));
        world.run(1).unwrap();
        assert_eq!(world.field("food").unwrap(), [1000.0, 0.0], "{drive}");
    }
}

#[test]
fn a_weight_of_zero_drops_an_inherited_field_from_what_is_followed() {
    let follows = |weights: &str| {
        scene(&format!(
            "fields.rival = {{}}\nspecies.germ = {{ body = 'microbe', sniff.follows = {weights} }}"
        ))
    };
    let both = follows("{ trail = 1, rival = -0.5 }");
    let dropped = both.with(&["species.germ.sniff.follows={ rival = 0 }"]).unwrap();
    assert!(same_tables(&dropped, &follows("'trail'")) && !same_tables(&dropped, &both));
}

#[test]
fn a_palette_is_a_preset_with_any_of_its_numbers_changed() {
    let palette =
        |value: &str| scene(&format!("fields.f.palette = {value}")).fields()[0].palette.unwrap();
    let ice = palette("'ICE'");
    assert_ne!(ice, palette("'ember'"));
    assert_eq!(
        palette("{ preset = 'ice', d = [0, -4, 4] }"),
        Palette { d: [0.0, -4.0, 4.0], ..ice }
    );
}

#[test]
fn a_maps_ants_have_the_body_of_the_species_ant() {
    let mut world =
        start(&scene("world.map = '.a.'\nspecies.ant = { body = 'microbe', life = 9 }"));
    assert_eq!(creature_cells(&world), [[1, 0]]);
    world.run(2).unwrap();
    assert_eq!(world.creatures().unwrap()[0].life, Some(7));
    let metrics = world.metrics().unwrap();
    assert_eq!((metrics.get("bacteria"), metrics.get("ants")), (Some(1.0), None));
}

#[test]
fn a_later_layer_can_change_a_body_and_keeps_the_keys_that_both_have() {
    let folder = Folder::new();
    let keys = "count = 3, speed = 0.5, drives = ['wander'], wander.turn = 9";
    folder.write("base.toml", format!("world.size = [9, 9]\nspecies.it = {{ {keys} }}"));
    let top = folder.write("top.toml", "extends = 'base.toml'\nspecies.it.body = 'microbe'");
    let flat = scene(&format!("world.size = [9, 9]\nspecies.it = {{ body = 'microbe', {keys} }}"));
    assert_eq!(hash_after(&Scene::open(top).unwrap(), 9), hash_after(&flat, 9));
}

#[test]
fn an_element_is_a_material_before_a_field_unless_it_says_field() {
    let mut world = start(&scene(
        "world.size = [4, 1]
         fields.food = { spread = 0, fade = 0, full = 7 }
         species.bacterium = { body = 'microbe', speed = 0 }
         edit = [
             { element = 'food', at = [0, 0] },
             { element = 'field.food', at = [2, 0] },
             { element = 'bacteria', at = [3, 0] },
         ]",
    ));
    world.run(1).unwrap();
    assert_eq!(world.field("food").unwrap(), [1000.0, 0.0, 7.0, 0.0]);
    assert_eq!((rows(&world), creature_cells(&world)), (vec!["f...".into()], vec![[3, 0]]));
}

#[test]
fn a_drive_can_appear_under_two_names_and_in_a_blend() {
    let two = scene(
        "[species.ant]
         drives = ['fall', ['wander', 'Stroll']]
         stroll = { kind = 'wander', weight = 3 }",
    );
    assert_eq!(two.species()[0].drives, ["fall", "wander", "stroll"]);
    assert_eq!(start(&two).metrics().unwrap().get("drive_stroll"), Some(0.0));
    assert!(!same_tables(&two, &two.with(&["species.ant.drives=[fall,wander,stroll]"]).unwrap()));
}

#[test]
fn an_edit_is_applied_in_the_step_that_leaves_its_tick() {
    let edited = scene(
        "world.size = [3, 1]
         edit = [
             { tick = 3, element = 'erase', at = [0, 0] },
             { tick = 0, element = 'rock', rect = [0, 0, 2, 1] },
             { tick = 3, element = 'food', at = [2, 0] },
             { tick = 3, element = 'home', at = [2, 0] },
         ]",
    );
    for (ticks, expected) in [(0, "..."), (1, "##."), (3, "##."), (4, ".#h")] {
        let mut world = start(&edited);
        world.run(ticks).unwrap();
        assert_eq!(rows(&world), [expected], "after {ticks} ticks");
    }
}

#[test]
fn a_brush_covers_the_cells_closer_than_its_size() {
    let mut world = start(&scene(
        "world.size = [7, 5]
         edit = [{ element = 'rock', at = [0, 1], size = 2 }, { element = 'food', at = [3, 4], to = [9, 4] }]",
    ));
    world.run(1).unwrap();
    assert_eq!(rows(&world), ["##.....", "##.....", "##.....", ".......", "...ffff"]);
}

#[test]
fn edits_bring_ants_within_the_budget_and_remove_them() {
    let edited = scene(
        "world.size = [32, 32]
         edit = [
             { tick = 0, element = 'ants', at = [9, 9], size = 3 },
             { tick = 1, element = 'Ant', at = [9, 9], count = 50 },
             { tick = 2, element = 'remove', rect = [0, 0, 32, 32] },
         ]",
    );
    let mut world = start(&edited.with(&["species.ant.budget=20"]).unwrap());
    for alive in [3, 20, 0] {
        world.run(1).unwrap();
        assert_eq!(creature_cells(&world).len(), alive);
    }
    assert_eq!(edited.species()[0].name, "ant");
}
