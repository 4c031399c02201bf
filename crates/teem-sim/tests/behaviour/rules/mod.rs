//! The rules of a scene, run on the plain and the CPU backend at once.

mod contests;
mod drives;
mod language;
mod mistakes;
mod names;
mod steps;
mod stored;

use teem_sim::{Cpu, Engine, Plain, Result, Scene, World};

const FIELD: &str = "format = 1
world = { view = 'top', size = [8, 8], edges = 'wrap' }
params.k = 3
cells = { v = 0, u = 0.0 }
species.a = { body = 'agent', count = 10, vars = { n = 0, w = 0.0, ok = false } }
species.b = { body = 'agent', count = 0, vars = { n = 0 } }
rules.code = '''
";

/// Ten agents on a small torus. `keys` are overrides, parted by `;`.
fn scene(keys: &str, code: &str) -> Result<Scene> {
    let keys: Vec<_> = keys.split(';').map(str::trim).filter(|key| !key.is_empty()).collect();
    Scene::from_toml(&format!("{FIELD}{}\n'''", code.trim_start_matches('\n')))?.with(&keys)
}

/// The world after so many ticks, or the fault, which both backends must agree on.
fn try_run(keys: &str, code: &str, ticks: u64) -> std::result::Result<World, String> {
    let scene = scene(keys, code).unwrap_or_else(|error| panic!("{error}"));
    let [plain, cpu] = [&Plain as &dyn Engine, &Cpu::default()].map(|engine| {
        let world = World::new(&scene, engine).and_then(|mut own| own.run(ticks).map(|()| own));
        world.map_err(|error| error.to_string())
    });
    let end = |world: &World| (world.hash().unwrap(), world.metrics().unwrap());
    assert_eq!(plain.as_ref().map(end), cpu.as_ref().map(end));
    cpu
}

fn run(keys: &str, code: &str, ticks: u64) -> World {
    try_run(keys, code, ticks).unwrap_or_else(|fault| panic!("{fault}"))
}

fn metric(world: &World, name: &str) -> f64 {
    world.metrics().unwrap().get(name).expect(name)
}

/// The values of expressions about the whole world, after so many ticks.
fn values<const N: usize>(keys: &str, code: &str, ticks: u64, exprs: [&str; N]) -> [f64; N] {
    let metrics = exprs
        .iter()
        .enumerate()
        .map(|(nth, expr)| format!("\n@metric\ndef m{nth}(): return {expr}"));
    let world = run(keys, &(code.to_owned() + &metrics.collect::<String>()), ticks);
    std::array::from_fn(|nth| metric(&world, &format!("m{nth}")))
}
