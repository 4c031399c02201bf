//! Every backend gives the same bits. These need a GPU; a software one will do.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use teem_gpu::Gpu;
use teem_rules::catalog::BODIES;
use teem_scene::BUILT_INS;
use teem_sim::backend::Pass;
use teem_sim::observe::inspection::Answer;
use teem_sim::observe::verify::first_difference;
use teem_sim::{Cpu, Engine, Plain, Scene, Stroke, World};

#[path = "../../teem-sim/tests/support/random.rs"]
mod random;
#[path = "../../teem-sim/tests/support/random_matter.rs"]
mod random_matter;

static GPU: LazyLock<Gpu> = LazyLock::new(|| Gpu::open().unwrap());
static CPUS: LazyLock<[Cpu; 3]> =
    LazyLock::new(|| [1, 2, 7].map(|n| Cpu::with_threads(n).unwrap()));

fn assert_agree(scene: &Scene, ticks: u64) {
    let engines: [&dyn Engine; 5] = [&Plain, &CPUS[0], &CPUS[1], &CPUS[2], &*GPU];
    if let Some(difference) = first_difference(scene, &engines, ticks, |_| true).unwrap() {
        panic!("engine {} on {:?}: {difference}", difference.engine, scene.size());
    }
}

#[test]
fn every_built_in_scene_agrees() {
    for scene in BUILT_INS {
        let scene = Scene::open(scene.name).unwrap();
        // Rules show all that they do within a few ticks.
        assert_agree(&scene, if scene.code().is_empty() { 150 } else { 20 });
    }
}

#[test]
fn odd_and_tiny_worlds_agree() {
    let sizes =
        [[1, 1], [1, 9], [9, 1], [2, 2], [3, 5], [5, 3], [7, 7], [129, 17], [130, 33], [517, 49]];
    for [width, height] in sizes {
        for (view, edges) in
            [("side", "walls"), ("side", "wrap"), ("top", "walls"), ("top", "wrap")]
        {
            let text = format!(
                "world = {{ size = [{width}, {height}], view = '{view}', edges = '{edges}', ground = 0.4, \
                 seed_world = true, heap_size = 9, scatter = {{ sand = 0.15, dirt = 0.1, rock = 0.01 }} }}
                 species.ant.place = [{{ at = [0, 0] }}]
                 edit = [{{ tick = 3, element = 'ants', at = [{}, 0], size = 40 }}]",
                width / 2
            );
            assert_agree(&Scene::from_toml(&text).unwrap(), 80);
        }
    }
}

#[test]
fn a_long_run_in_batches_ends_the_same_in_every_reading() {
    let overrides = ["world.size=[203, 97]", "species.ant.count=150"];
    let scene = Scene::open_with("ant-farm", &overrides).unwrap();
    let [gpu, host] = [&*GPU as &dyn Engine, &CPUS[1]].map(|engine| {
        let mut world = World::new(&scene, engine).unwrap();
        world.run(1500).unwrap();
        world.paint(&Stroke::dab("ants", [30, 8], 300)).unwrap();
        world.paint(&Stroke::dab("remove", [100, 30], 12)).unwrap();
        world.run(700).unwrap();
        world
    });
    let metrics = host.metrics().unwrap();
    assert!(
        metrics.get("nest_area").unwrap() > 50.0 && metrics.get("food_delivered").unwrap() > 0.0
    );
    assert_eq!(gpu.metrics().unwrap(), metrics);
    assert_eq!(gpu.hash().unwrap(), host.hash().unwrap());
    assert_eq!(gpu.creatures().unwrap(), host.creatures().unwrap());
    assert_eq!(gpu.map().unwrap(), host.map().unwrap());
    assert!(gpu.to_save().unwrap() == host.to_save().unwrap());
    for step in [1, 3] {
        let [a, b] = [&gpu, &host]
            .map(|world| format!("{:?}", world.patch([51, 7], [160, 90], step).unwrap()));
        assert!(a == b, "pictures differ at step {step}");
    }
}

#[test]
fn the_gap_to_the_nearest_is_the_same_for_crowds_and_for_loners() {
    let worlds = [
        "view = 'top', size = [301, 203], edges = 'wrap'",
        "view = 'top', size = [301, 203], edges = 'walls'",
        "view = 'top', size = [32768, 11], edges = 'wrap'",
        "view = 'space', size = [83, 61, 47], edges = 'wrap'",
        "view = 'space', size = [83, 61, 47], edges = 'walls'",
    ];
    for (seed, world) in worlds.iter().cycle().take(20).enumerate() {
        // A crowd makes the bins small, so that the others must look through many.
        let (loners, crowd) =
            [(1, 0), (2, 0), (300, 0), (9, 700), (150, 3000)][seed / 5 + seed % 2];
        let at = if world.contains("space") { "[5, 5, 5]" } else { "[5, 5]" };
        let text = format!(
            "seed = {seed}
             world = {{ {world} }}
             species.loner = {{ body = 'steerer', count = {loners}, drives = ['wander'] }}
             species.boid = {{ body = 'steerer', drives = ['wander'], place = [{}] }}",
            vec![format!("{{ at = {at} }}"); crowd].join(",")
        );
        let scene = Scene::from_toml(&text).unwrap();
        let [gpu, host] = [&*GPU as &dyn Engine, &CPUS[1]].map(|engine| {
            let mut world = World::new(&scene, engine).unwrap();
            world.run(30).unwrap();
            world.metrics().unwrap().get("nearest_neighbour").unwrap()
        });
        assert_eq!((gpu, gpu > 0.0), (host, loners > 1), "{loners} and {crowd} in {world}");
    }
}

#[test]
fn steerers_on_the_gpu_give_the_same_readings_through_sorts_strokes_and_a_pile_up() {
    let scene =
        Scene::open_with("flock", &["world.size=[203, 97]", "species.boid.count=900"]).unwrap();
    let [gpu, host] = [&*GPU as &dyn Engine, &CPUS[1]].map(|engine| {
        let mut world = World::new(&scene, engine).unwrap();
        world.run(70).unwrap();
        world.paint(&Stroke::dab("boids", [200, 90], 1).with_count(3000)).unwrap();
        world.paint(&Stroke::dab("remove", [100, 30], 12)).unwrap();
        world.run(40).unwrap();
        world
    });
    assert!(host.metrics().unwrap().get("steerers").unwrap() > 3000.0);
    assert_eq!(gpu.metrics().unwrap(), host.metrics().unwrap());
    assert!(gpu.to_save().unwrap() == host.to_save().unwrap());
    let [a, b] =
        [&gpu, &host].map(|world| format!("{:?}", world.patch([51, 7], [160, 90], 1).unwrap()));
    assert!(a == b, "the pictures differ");
}

#[test]
fn pathers_that_jump_and_swim_agree() {
    let scene = Scene::from_toml(
        "world.map = '''
         ............#...
         ............#...
         E.==.#...#..#..E
         #....#...#~~#~##
         #....#...#~~~~##
         '''
         edit = [{ tick = 60, element = 'rock', at = [7, 0], size = 1 }]
         [species.frog]
         body = 'pather'
         template = 'runner'
         jump = { height = 3, distance = 3 }
         swims = true
         count = 30
         drives = ['flee', 'travel', 'wander']
         [species.cat]
         body = 'pather'
         template = 'runner'
         jump = { height = 2, distance = 3 }
         count = 2
         drives = ['hunt', 'wander']",
    );
    assert_agree(&scene.unwrap(), 260);
}

#[test]
fn pathers_of_every_template_agree_through_catches_strokes_and_falling_sand() {
    let overrides = [
        "species.hunter={ count = 6, speed = 0.3, hunt.meal = 9, hunt.range = 200 }",
        "species.prey={ count = 40, template = 'climber', returns = 20 }",
        "species.swarm={ template = 'walker4', drives = ['flee', ['travel', 'wander']], flee = { by = 'line', from = 'hunter' } }",
        "edit=[{ tick = 9, element = 'sand', at = [33, 5], size = 4 }, { tick = 70, element = 'rock', at = [30, 20], size = 4 }, \
         { tick = 90, element = 'gnat', at = [12, 5], size = 3, count = 400 }]",
    ];
    let scene = Scene::open_with("burrow", &overrides).unwrap();
    assert_agree(&scene, 260);
    let [gpu, host] = [&*GPU as &dyn Engine, &CPUS[1]].map(|engine| {
        let mut world = World::new(&scene, engine).unwrap();
        world.run(260).unwrap();
        world
    });
    assert!(host.metrics().unwrap().get("caught_prey").unwrap() > 3.0);
    assert_eq!(gpu.metrics().unwrap(), host.metrics().unwrap());
    let [a, b] =
        [&gpu, &host].map(|world| format!("{:?}", world.patch([5, 3], [40, 30], 1).unwrap()));
    assert!(a == b, "the pictures differ");
}

#[test]
fn herds_agree_across_wrapping_edges_and_through_hunts_births_and_strokes() {
    let changes = [
        "world = { size = [150, 90], edges = 'wrap', boulders = 3 }",
        "species.zebra = { count = 200, budget = 300, breed.interval = 300 }",
        "species.ostrich.drives = ['bolt', ['follow_scout', 'roam', 'gather', 'separate']]",
        "species.ostrich = { speed = 0.6, roam.range = 30 }",
        "seed = 3",
        "species.lion = { devour.fast = 300, stalk.scarce = 0 }",
        "species.lion.charge = { distance = 50, speed = 1.3, stamina = 300 }",
        "edit = [{ tick = 70, element = 'rock', at = [40, 0], to = [60, 70], size = 3 }]",
    ];
    let scene = Scene::open_with("savanna", &changes).unwrap();
    let [gpu, host] = [&*GPU as &dyn Engine, &Plain].map(|engine| {
        let mut world = World::new(&scene, engine).unwrap();
        world.run(400).unwrap();
        world
    });
    let metrics = host.metrics().unwrap();
    for name in ["destinations_reached", "kills", "births"] {
        assert!(metrics.get(name).unwrap() > 0.0, "{name}");
    }
    assert_eq!(gpu.hash().unwrap(), host.hash().unwrap());
}

#[test]
fn a_colony_agrees_through_hatching_regrowth_a_collapse_and_deaths() {
    let text = include_str!("../../teem-sim/tests/support/brief-colony.toml");
    let scene = Scene::from_toml(text).unwrap();
    let [gpu, host] = [&*GPU as &dyn Engine, &CPUS[1]].map(|engine| {
        let mut world = World::new(&scene, engine).unwrap();
        world.run(2000).unwrap();
        world
    });
    assert!(host.metrics().unwrap().get("ants_died").unwrap() > 0.0);
    assert_eq!(gpu.metrics().unwrap(), host.metrics().unwrap());
    assert_eq!(gpu.hash().unwrap(), host.hash().unwrap());
}

#[test]
fn a_world_too_large_for_the_gpu_is_refused_with_its_size() {
    let scene = Scene::open_with("ant-farm", &["world.size=[32768, 32768]"]).unwrap();
    let error = World::new(&scene, &*GPU).unwrap_err();
    assert!(error.is_bad_input() && error.to_string().contains("needs 22.0 GiB"), "{error}");
}

proptest! {
    #![proptest_config(Config { cases: 40, rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..Config::default() })]

    #[test]
    fn random_maps_and_edits_agree(text in random::scene_text()) {
        assert_agree(&Scene::from_toml(&text).unwrap(), 100);
    }

    #[test]
    fn random_matter_and_reactions_agree(text in random_matter::reacting_scene_text()) {
        assert_agree(&Scene::from_toml(&text).unwrap(), 45);
    }

    #[test]
    fn steerers_with_every_drive_agree(text in random::steerer_scene_text()) {
        assert_agree(&Scene::from_toml(&text).unwrap(), 16);
    }

    #[test]
    fn microbes_among_ants_agree(text in random::mixed_scene_text()) {
        assert_agree(&Scene::from_toml(&text).unwrap(), 70);
    }
}

#[test]
fn a_creature_answers_the_same_from_the_part_of_the_world_that_a_gpu_reads_back() {
    for (name, overrides) in [
        ("ant-farm", &["world.size=[900, 120]", "world.edges=wrap"][..]),
        ("gatherers", &["species.gatherer.count=220000"]),
        ("flock", &[]),
        ("burrow", &[]),
    ] {
        let scene = Scene::open_with(name, overrides).unwrap();
        let mut cpu = World::new(&scene, &CPUS[0]).unwrap();
        cpu.run(if name == "ant-farm" { 400 } else { 3 }).unwrap();
        let mut gpu =
            World::new(&Scene::from_save(cpu.to_save().unwrap()).unwrap(), &*GPU).unwrap();
        for id in [0, 0, 0, 3, 3] {
            cpu.run(1).and(gpu.run(1)).unwrap();
            let expected = cpu.inspect(id).unwrap();
            assert!(expected.is_some() && gpu.inspect(id).unwrap() == expected, "{name}");
        }
        assert_eq!(gpu.inspect(u32::MAX), Ok(None));
    }
}

#[test]
fn every_drive_of_every_body_and_every_pass_runs_on_the_gpu() {
    let mut passes = BTreeSet::new();
    for body in BODIES {
        // The drives of life are the same rules on every body, so one shows them all.
        let drives = body.drives.iter().filter(|drive| body.flies || !drive.is_answered_by_rules());
        let mut idle: BTreeSet<_> = drives.map(|drive| drive.name).collect();
        for scene in scenes_for(body.name) {
            let [mut gpu, mut plain] =
                [&*GPU as &dyn Engine, &Plain].map(|engine| World::new(&scene, engine).unwrap());
            for round in 0..150 {
                if idle.is_empty() && round > 20 {
                    break;
                }
                gpu.step_by_pass(|_, pass| {
                    passes.insert(pass);
                    Ok(())
                })
                .unwrap();
                gpu.run(7).and(plain.run(8)).unwrap();
                assert_eq!(gpu.hash(), plain.hash(), "{} in round {round}", scene.name());
                // `breed` never fires: it shows in births.
                if plain.metrics().unwrap().get("births") > Some(0.0) {
                    idle.remove("breed");
                }
                // Of a blend only one drive is named as the one that fired, so each is asked.
                for one in plain.creatures().unwrap().iter().skip(round % 5).step_by(5) {
                    let said = plain.inspect(one.id).unwrap().unwrap();
                    let stack = scene.stack(said.species).into_iter().zip(said.answers);
                    for (drive, _) in stack.filter(|(_, answer)| matches!(answer, Answer::Acts(_)))
                    {
                        idle.retain(|name| {
                            scene.species()[said.species].body.kind != body.kind
                                || *name != drive.info.name
                        });
                    }
                }
            }
        }
        assert_eq!(Vec::from_iter(idle), [""; 0], "these drives of the {} never acted", body.name);
    }
    assert!(Pass::ALL.iter().all(|pass| passes.contains(pass.name())), "{passes:?}");
}

fn scenes_for(body: &str) -> Vec<Scene> {
    let texts: &[&str] = match body {
        "crawler" => &[include_str!("scenes/crawlers.toml")],
        "microbe" => &[include_str!("scenes/microbes.toml")],
        "steerer" => &[include_str!("scenes/fliers.toml"), include_str!("scenes/walkers.toml")],
        "pather" => &[include_str!("scenes/pathers.toml")],
        _ => &[],
    };
    texts
        .iter()
        .chain([&include_str!("scenes/matter.toml"), &include_str!("scenes/rules.toml")])
        .map(|text| Scene::from_toml(text).unwrap())
        .collect()
}

#[test]
fn steerers_that_look_at_every_other_body_agree_through_deaths_and_growth() {
    let scene = Scene::from_toml(
        "world = { view = 'top', size = [70, 50], boulders = 2 }
         species.ant = { count = 300, budget = 900 }
         species.germ = { body = 'microbe', count = 900, speed = 0.004 }
         species.unseen = { body = 'microbe', count = 50 }
         species.mouse = { body = 'pather', count = 20, drives = ['wander'] }
         edit = [
             { tick = 5, element = 'ant', at = [9, 9], count = 500 },
             { tick = 9, element = 'remove', at = [30, 20], size = 19 },
             { tick = 35, element = 'germ', at = [9, 9], count = 1500 },
         ]
         [species.bird]
         body = 'steerer'
         count = 80
         drives = [['pursue', 'cohere', 'align', 'wander']]
         pursue.species = ['ant', 'mouse']
         cohere.species = 'germ'
         align = { species = 'ant', noise = 0.009 }",
    );
    assert_agree(&scene.unwrap().with(&["species.germ.budget=3000"]).unwrap(), 70);
}

#[test]
fn creatures_of_every_body_with_many_variables_agree() {
    let vars: Vec<_> = (0..20).map(|nth| format!("v{nth} = {nth}")).collect();
    let species = BODIES.iter().map(|body| {
        format!(
            "species.{0}_kind = {{ body = '{0}', count = 300, vars = {{ {1} }} }}\n",
            body.name,
            vars.join(", ")
        )
    });
    let text =
        "world = { view = 'top', size = [64, 40] }\n".to_string() + &species.collect::<String>();
    assert_agree(&Scene::from_toml(&text).unwrap(), 10);
}
