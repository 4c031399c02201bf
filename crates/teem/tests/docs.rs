//! The pages under `docs/` say what the code does.

#[allow(dead_code, reason = "the tests in cli/ use the rest")]
mod pages;

use std::fs;

use pages::*;
use teem::{Cpu, Scene, World};
use teem_rules::catalog::BODIES;

const KEYS_INTRODUCTION: &str = "# Scene keys

Every key that a scene can have. [Scenes](scenes.md) explains how they fit together.

This page is generated from the descriptions that check a scene. To rewrite it, run
`TEEM_BLESS=1 cargo test --workspace --test docs`.
";

const NAMES_INTRODUCTION: &str = "# Names in rules

Every name that a scene's rules are given. [The language](rules-language.md) explains how they act.
A creature also has its `vars`, and each [column of its body and drives](saves.md#crawler-columns). A cell also
has the variables of `[cells]`, and each field by its name.

This page is generated from the compiler's own table. To rewrite it, run
`TEEM_BLESS=1 cargo test --workspace --test docs`.
";

#[test]
fn the_generated_pages_are_current() {
    for (name, current) in [
        ("scene-keys.md", KEYS_INTRODUCTION.to_owned() + &teem_scene::reference_tables()),
        ("rules-names.md", NAMES_INTRODUCTION.to_owned() + &teem_script::reference::tables()),
    ] {
        if std::env::var_os("TEEM_BLESS").is_some_and(|value| value == "1") {
            fs::write(page(name), &current).unwrap();
        }
        assert!(
            read(name) == current,
            "docs/{name} is stale: run `TEEM_BLESS=1 cargo test --workspace --test docs`"
        );
    }
}

#[test]
fn every_metric_of_a_built_in_scene_is_explained() {
    let manual = read("command-line.md");
    for built_in in teem_scene::BUILT_INS {
        let world = World::new(&Scene::open(built_in.name).unwrap(), &Cpu::default()).unwrap();
        let code = built_in.text;
        let tallies: Vec<_> =
            code.split("tally(\"").skip(1).filter_map(|rest| rest.split('"').next()).collect();
        let is_the_scenes_own = |name: &str| {
            code.contains(&format!("@metric\ndef {name}("))
                || tallies.iter().any(|tally| name.starts_with(tally))
        };
        for (name, _) in
            world.metrics().unwrap().iter().filter(|(name, _)| !is_the_scenes_own(name))
        {
            let families = [
                "drive_NAME",
                "population_SPECIES",
                "food_delivered_SPECIES",
                "regrown_MATERIAL",
                "cells_MATERIAL",
                "caught_SPECIES",
                "eaten_SPECIES",
                "mean_SPECIES_KEY",
                "ticks_survived_SPECIES",
                "flights_SPECIES",
                "needless_flights_SPECIES",
            ];
            let is_its =
                |family: &&str| name.starts_with(family.split(char::is_uppercase).next().unwrap());
            let name = families.into_iter().find(is_its).unwrap_or(name);
            assert!(manual.contains(&format!("`{name}`")), "{name}");
        }
    }
}

#[test]
fn every_column_is_explained() {
    let manual = read("saves.md");
    for body in BODIES {
        let section = manual
            .split("### ")
            .find(|section| section.to_lowercase().starts_with(body.name))
            .unwrap();
        body.columns().for_each(|column| {
            assert!(section.contains(&format!("`{}`", column.name)), "{}", column.name)
        });
    }
}

#[test]
fn every_palette_is_named() {
    let manual = read("microbes.md");
    for (name, _) in teem_scene::PALETTES {
        assert!(manual.contains(&format!("`{name}`")), "{name}");
    }
}
