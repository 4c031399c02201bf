//! The scenes under `examples/`.

use std::fs;
use std::path::PathBuf;

use teem_sim::{Cpu, Scene, World};

use crate::harness::*;

fn folder() -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../../examples")
}

#[test]
fn tunnel_dwellers_end_up_ten_times_as_dense_in_the_tunnels_as_in_the_sky() {
    let scene = Scene::open(folder().join("tunnel-dwellers.toml")).unwrap();
    let mut world = World::new(&scene, &Cpu::default()).unwrap();
    let at_first = world.map().unwrap().into_bytes();
    world.run(2500).unwrap();
    let now = world.map().unwrap().into_bytes();

    let line = scene.size()[0] as usize + 1;
    let creatures = world.creatures().unwrap();
    let dwellers = creatures.iter().filter(|creature| creature.species == "dweller");
    let cells = dwellers.map(|c| c.position[1] as usize * line + c.position[0] as usize);
    let density_in_air_that_was = |letter: u8| {
        let counts = |&cell: &usize| now[cell] == b'.' && at_first[cell] == letter;
        cells.clone().filter(counts).count() as f64 / (0..now.len()).filter(counts).count() as f64
    };
    let (tunnels, sky) = (density_in_air_that_was(b's'), density_in_air_that_was(b'.'));
    println!("{tunnels} a cell in the tunnels and {sky} in the sky");
    assert!(tunnels > 10.0 * sky);
}

#[test]
fn every_backend_agrees_on_every_example() {
    let sandbox = Sandbox::new();
    let files = fs::read_dir(folder()).unwrap().map(|file| file.unwrap().path());
    let examples: Vec<_> = files.filter(|path| path.extension() == Some("toml".as_ref())).collect();
    assert!(!examples.is_empty());
    for example in examples {
        // The small world is there to last into the time when tunnels are dug.
        for options in ["--ticks 10", "--ticks 400 --set world.size=[72,48]"] {
            let mut command = sandbox.command(&format!("verify --json --threads 2 {options}"));
            let result = run(command.arg(&example)).json();
            assert!(result["gpu_checked"] == true && result["difference"].is_null(), "{result}");
        }
    }
}
