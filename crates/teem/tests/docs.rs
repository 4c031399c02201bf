//! The pages under `docs/` say what the code does.

use std::fs;
use std::path::{Path, PathBuf};

use teem::{Cpu, Scene, World};

const KEYS_INTRODUCTION: &str = "# Scene keys

Every key that a scene can have. [Scenes](scenes.md) explains how they fit together.

This page is generated from the descriptions that check a scene. To rewrite it, run
`TEEM_BLESS=1 cargo test --workspace --test docs`.
";

fn page(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs").join(name)
}

fn read(name: &str) -> String {
    fs::read_to_string(page(name)).unwrap().replace("\r\n", "\n")
}

#[test]
fn the_page_of_scene_keys_is_current() {
    let current = KEYS_INTRODUCTION.to_owned() + &teem_sim::scene::reference_tables();
    if std::env::var_os("TEEM_BLESS").is_some_and(|value| value == "1") {
        fs::write(page("scene-keys.md"), &current).unwrap();
    }
    assert!(
        read("scene-keys.md") == current,
        "docs/scene-keys.md is stale: run `TEEM_BLESS=1 cargo test --workspace --test docs`"
    );
}

#[test]
fn every_example_of_a_scene_runs() {
    let text = read("scenes.md");
    let examples: Vec<_> =
        text.split("```toml\n").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    assert!(examples.len() >= 5);
    for example in examples {
        let world = Scene::from_toml(example).and_then(|scene| World::new(&scene, &Cpu::default()));
        let ran = world.and_then(|mut world| world.run(120));
        assert_eq!(ran, Ok(()), "{example}");
    }
}

#[test]
fn every_metric_of_the_ant_farm_is_explained() {
    let manual = read("command-line.md");
    let world = World::new(&Scene::open("ant-farm").unwrap(), &Cpu::default()).unwrap();
    for (name, _) in world.metrics().unwrap().iter() {
        let name = if name.starts_with("drive_") { "drive_NAME" } else { name };
        assert!(manual.contains(&format!("| `{name}` |")), "{name}");
    }
}
