//! The public maps and levels, which are not part of the project. This runs only when asked for:
//!
//! ```sh
//! TEEM_TEST_DATA=… cargo test -p teem-nav --test public_data
//! ```

mod support;

use std::path::PathBuf;

use support::*;
use teem_nav::{Atlas, Import, Level, Recipe, Scenario, Template, Tile};

fn data(name: &str) -> PathBuf {
    let folder =
        std::env::var_os("TEEM_TEST_DATA").expect("TEEM_TEST_DATA names the data's folder");
    PathBuf::from(folder).join(name)
}

#[track_caller]
fn check_level(name: &str, options: Import, size: [u32; 2], solid: usize) -> Level {
    let level = Level::open_with(data(name), &options).unwrap();
    assert_eq!((level.size(), count(&level, Tile::Solid)), (size, solid), "{name}");
    level
}

fn check_scenario(name: &str, side: u32, solid: usize, count: usize) {
    let level = check_level(&format!("movingai/{name}.map"), Import::default(), [side; 2], solid);
    let mut queries = Scenario::open(data(&format!("movingai/{name}.map.scen"))).unwrap().queries;
    assert_eq!(queries.len(), count);
    let mut atlas = Atlas::new(level.clone());
    atlas.bake(&Template::walker(), Recipe::default()).unwrap();
    let loaded = Atlas::from_bytes(&atlas.to_bytes()).unwrap();
    assert_eq!(loaded, atlas);

    let (maps, mut shares, mut worst) = (&loaded.all_maps()[0], Vec::new(), 0f64);
    queries.sort_by(|a, b| b.length.total_cmp(&a.length));
    for query in &queries {
        let path = maps.path(query.from, query.to).unwrap().unwrap();
        check_steps(maps, &path, query.from, query.to);
        for length in [path.cost.tiles(), walked_length(&level, &path.tiles)] {
            worst = worst.max((length - query.length).abs());
        }
        let estimate = maps.estimate(query.from, query.to).unwrap();
        let lower = estimate.lower.unwrap();
        assert!(lower <= path.cost && estimate.upper.is_none_or(|upper| path.cost <= upper));
        // The published lengths are rounded to six digits.
        assert!(lower.tiles() <= query.length * (1.0 + 5e-6), "{query:?}");
        shares.push(lower.tiles() / query.length);
    }
    let mean = shares[..count / 10].iter().sum::<f64>() / (count / 10) as f64;
    println!("{name}: lengths within {worst:.5}; the longest tenth is estimated at {mean:.4}");
    assert!(worst <= 0.01 && mean >= 0.95);
}

#[test]
fn every_moving_ai_query_has_its_published_length() {
    check_scenario("16room_000", 512, 30_290, 1860);
    check_scenario("Berlin_0_256", 256, 17_389, 930);
    check_scenario("maze512-8-0", 512, 29_213, 6090);
    check_scenario("random512-20-0", 512, 52_863, 1780);
}

#[test]
fn tileds_test_maps_load() {
    let layer = |name| Import::default().layer(name);
    for name in ["csv", "base64_zlib", "base64_gzip", "base64_zstandard", "base64_external"] {
        check_level(&format!("tiled/tiled_{name}.tmx"), Import::default(), [100, 100], 161);
    }
    for (name, solid) in [("Background", 2304), ("Ground", 273), ("Overlay", 3)] {
        let level =
            check_level("tiled/tiled_base64_zlib_infinite.tmx", layer(name), [64, 64], solid);
        assert_eq!(level.origin(), [-32, 0]);
    }
    check_level("tiled/tiled_flipped.tmx", Import::default(), [2, 2], 4);
    check_level("tiled/tiled_flipped.tmx", Import::default().tile("3", Tile::Open), [2, 2], 0);
    for name in ["tile-1", "tile-2", "tile-3"] {
        check_level("tiled/tiled_group_layers.tmx", layer(name), [8, 8], 9);
    }
}

#[test]
fn ldtks_samples_load() {
    let level = |name| Import::default().level(name);
    let options = level("Your_typical_2D_platformer").layer("Collisions");
    let platformer = check_level("ldtk/Typical_2D_platformer_example.ldtk", options, [53, 21], 636);
    assert_eq!(count(&platformer, Tile::Pole), 21);
    assert_eq!(platformer.exits(), [[44, 0], [35, 7], [52, 9], [27, 17], [20, 20]]);
    let world = Level::open_with(
        data("ldtk/Typical_2D_platformer_example.ldtk"),
        &Import::default().world(),
    );
    let world = world.unwrap();
    assert_eq!((world.origin(), world.size(), world.exits().len()), ([0, -22], [72, 59], 4));
    for (name, solid) in [("World_Level_0", 18), ("World_Level_1", 20), ("World_Level_2", 13)] {
        check_level("ldtk/SeparateLevelFiles.ldtk", level(name), [15, 15], solid);
        check_level(
            &format!("ldtk/SeparateLevelFiles/{name}.ldtkl"),
            Import::default(),
            [15, 15],
            solid,
        );
    }
    check_level("ldtk/multiWorldsTest.ldtk", level("Vertical_Level_1"), [16, 16], 186);
}
