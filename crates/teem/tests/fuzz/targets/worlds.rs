//! Scenes, their maps, saves, and links to shared runs.

use std::io::{Read, Write};
use std::sync::LazyLock;

use flate2::read::{DeflateDecoder, GzDecoder};
use flate2::{Compression, write::GzEncoder};
use teem_draw::Picture;
use teem_scene::command::Command;
use teem_scene::run_file::from_text;
use teem_scene::run_file::to_text;
use teem_scene::{BUILT_INS, text};
use teem_sim::history::History;
use teem_sim::{Cpu, Plain, Result, Scene, Stroke, World};
use tempfile::NamedTempFile;

use super::{deflated, encodings, sealed, unsealed};

/// Larger worlds take too long, and reach no other code.
const MOST_CELLS: u32 = 1024;
const MOST_CREATURES: u64 = 64;
const TICKS: u64 = 3;

const BUSY: &str = "
    seed = 18446744073709551615
    materials.ash = { repose = 30, emits.smoke = 50, letter = 'é', colour = [9, 9, 9] }
    fields.smoke.palette = { preset = 'ice', c = [0.1, 1, 2.5] }
    obstacle = [{ at = [3, 1], radius = 2 }]
    edit = [{ tick = 1, element = 'ash', at = [1, 0], to = [3, 1], size = 2 },
            { tick = 2, element = 'gnat', rect = [0, 0, 4, 2], count = 2 }]
    world = { edges = 'wrap', map = '''
        .a....
        ..é.a.
        sfh#ds''' }
    species.ant = { budget = 4, drives = ['fall', ['dig', 'stroll']], stroll.kind = 'wander' }
    [species.germ]
    body = 'microbe'
    count = 2
    budget = 4
    life = 25
    lays = 'smoke'
    drives = ['deliver', 'collect', 'sniff']
    sniff.follows = { smoke = -1, home = 0.25 }
    [species.gnat]
    body = 'steerer'
    budget = 4
    place = [{ at = [2, 0.5], velocity = [1, 0] }]
    drives = ['avoid_obstacles', ['separate', 'wander', 'follow_path']]";

/// An input that is no good must be blamed, and not the machine. A fault of its rules shows their code.
fn accepted<T>(result: Result<T>) -> Option<T> {
    let is_blamed =
        |error: &teem_sim::Error| error.is_bad_input() || error.to_string().ends_with('^');
    result.inspect_err(|error| assert!(is_blamed(error), "{error}")).ok()
}

fn is_small(scene: &Scene) -> bool {
    let [width, height] = scene.size();
    let budgets = scene.species().iter().map(|species| u64::from(species.budget));
    width * height <= MOST_CELLS
        && budgets.chain([scene.starting_creatures()]).all(|count| count <= MOST_CREATURES)
}

fn shrunk(scene: &Scene) -> Option<Scene> {
    let budgets = scene.species().iter().map(|one| format!("species.{}.budget=4", one.name));
    let few = scene.with(&budgets.collect::<Vec<_>>().iter().map(|s| &**s).collect::<Vec<_>>());
    let few = accepted(few)?;
    let size = if few.depth().is_some() { "world.size=[20,12,9]" } else { "world.size=[20,12]" };
    // In so small a world these would leave no ground.
    let few = accepted(few.with(&["world.lakes=0", "world.boulders=0"])).unwrap_or(few);
    Some(accepted(few.with(&[size])).unwrap_or(few)).filter(is_small)
}

/// Whatever opens must run alike on two backends, be drawn, and come back whole from a save.
fn exercise(scene: Scene) -> Option<()> {
    static CPU: LazyLock<Cpu> = LazyLock::new(|| Cpu::with_threads(1).unwrap());
    let small = if is_small(&scene) { Some(scene) } else { shrunk(&scene) };
    let Some(scene) = small else { return Some(()) };
    let mut world = accepted(World::new(&scene, &Plain))?;
    let mut twin = World::new(&Scene::from_save(world.to_save().unwrap()).unwrap(), &*CPU).unwrap();
    accepted(world.run(TICKS))?;
    twin.run(TICKS).unwrap();
    assert_eq!((world.hash(), accepted(world.metrics())), (twin.hash(), accepted(twin.metrics())));
    assert_eq!((world.map(), world.creatures()), (twin.map(), twin.creatures()));
    accepted(Picture::of(&world, 1)).map(drop)
}

pub fn scene(bytes: &[u8]) -> bool {
    // Without these, `extends` and `map_file` cannot lead out of the working directory.
    let names_files =
        |text: &str| ["extends", "file"].iter().any(|key| text.to_lowercase().contains(key));
    let text = text::decode(bytes).map(|text| text.replace('\\', "_"));
    let text = text.map(|text| if names_files(&text) { text.replace('/', "_") } else { text });
    text.ok().and_then(|text| accepted(Scene::from_toml(&text))).and_then(exercise).is_some()
}

pub fn scenes() -> Vec<Vec<u8>> {
    let built_in = BUILT_INS.iter().map(|scene| scene.text.into());
    built_in.chain(encodings(BUSY)).chain([b"extends = 'ant-farm'\nseed = 3".into()]).collect()
}

pub fn map(bytes: &[u8]) -> bool {
    thread_local!(static FILE: NamedTempFile = NamedTempFile::new().unwrap());
    static BASE: LazyLock<Scene> = LazyLock::new(|| {
        Scene::from_toml("materials.ash.letter = 'é'\nspecies.ant.budget = 8").unwrap()
    });
    // A level from an editor can name other files, anywhere.
    if bytes.iter().find(|byte| byte.is_ascii_graphic()).is_some_and(|first| b"<{".contains(first))
    {
        return false;
    }
    let open = |bytes: &[u8]| {
        FILE.with(|file| {
            std::fs::write(file, bytes).unwrap();
            BASE.with(&[&format!("world.map_file='{}'", file.path().display())])
        })
    };
    let Some(scene) = accepted(open(bytes)) else { return false };
    if is_small(&scene) {
        let drawn = |scene: &Scene| World::new(scene, &Plain).and_then(|world| world.map());
        let Some(dump) = accepted(drawn(&scene)) else { return false };
        assert_eq!(drawn(&open(dump.as_bytes()).unwrap()).unwrap(), dump);
        exercise(scene);
    }
    true
}

pub fn maps() -> Vec<Vec<u8>> {
    let text = "\n  .a..é.\n  .F..A. \n  sfh#ds\n\n";
    let scene = Scene::from_toml("world.map = '''\n.s.f\nd#hs'''").unwrap();
    let png = Picture::of(&World::new(&scene, &Plain).unwrap(), 1).unwrap().to_png().unwrap();
    encodings(text).into_iter().chain([png]).collect()
}

/// The input is a save's header, a line break, and its state. The rest is put right.
pub fn save(bytes: &[u8]) -> bool {
    assert!(accepted(Scene::from_save([b"TEEMSAVE", bytes].concat())).is_none());
    let mut parts = bytes.splitn(2, |&byte| byte == b'\n');
    let (header, state) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
    let mut packer = GzEncoder::new(Vec::new(), Compression::none());
    packer.write_all(&[&(header.len() as u32).to_le_bytes(), header, state].concat()).unwrap();
    let mut file = sealed(b"TEEMSAVE", &packer.finish().unwrap());
    file[8] = if String::from_utf8_lossy(header).contains("\"crawlers\":") { 1 } else { 2 };
    accepted(Scene::from_save(file)).and_then(|scene| exercise_scripted(scene, header)).is_some()
}

/// Commands can raise a budget and then fill it, which is no fault but takes long.
fn exercise_scripted(scene: Scene, json: &[u8]) -> Option<()> {
    let is_short = |rest: &str| {
        let value = rest.trim_start_matches(|letter: char| !letter.is_ascii_digit());
        value.find(|letter: char| !letter.is_ascii_alphanumeric() && !"._+".contains(letter))
            < Some(3)
    };
    let text = String::from_utf8_lossy(json).to_lowercase();
    if text.split("budget").skip(1).all(is_short) { exercise(scene) } else { Some(()) }
}

pub fn saves() -> Vec<Vec<u8>> {
    let built_in = BUILT_INS.iter().filter_map(|scene| shrunk(&Scene::open(scene.name).unwrap()));
    let saved = |scene: Scene| {
        let mut world = World::new(&scene, &Plain).ok()?;
        world.run(2).unwrap();
        world.to_save().ok()
    };
    let unpacked = |save: Vec<u8>| {
        let mut body = Vec::new();
        GzDecoder::new(unsealed(&save)).read_to_end(&mut body).unwrap();
        let (length, rest) = body.split_first_chunk().unwrap();
        let (header, state) = rest.split_at(u32::from_le_bytes(*length) as usize);
        [header, b"\n", state].concat()
    };
    let of_format_1 = include_bytes!("../../../../teem-sim/tests/stored/format-1.teem").to_vec();
    let saves = built_in.chain([Scene::from_toml(BUSY).unwrap()]).filter_map(saved);
    saves.chain([of_format_1]).map(unpacked).collect()
}

/// The input is a shared run's JSON. It is also tried as the text of a link, as it stands.
pub fn link(json: &[u8]) -> bool {
    let follow = |text: &str| accepted(from_text(text).and_then(Scene::from_run));
    assert!(
        follow(&format!("{}{}", to_text(b"TEEM-RUN\x01"), String::from_utf8_lossy(json))).is_none()
    );
    let packed = deflated(json);
    let run = sealed(b"TEEM-RUN", &[&(packed.len() as u32).to_le_bytes()[..], &packed].concat());
    follow(&to_text(&run)).and_then(|scene| exercise_scripted(scene, json)).is_some()
}

pub fn links() -> Vec<Vec<u8>> {
    let scene = Scene::from_toml(BUSY).unwrap().with(&["species.ant.dig.angle=20"]).unwrap();
    let set = ["fields.smoke.fade=0.5", "species.moth={ body = 'steerer', budget = 3 }"];
    let scripts = [
        [Command::Paint(Stroke::line("germ", [0, 0], [4, 1], 2)), Command::Remove(vec![0, 3])],
        [Command::Set(set.map(String::from).into()), Command::Resize("moth".into(), 2)],
        [
            Command::Paint(Stroke::rect("ash", [1, 1], [2, 1])),
            Command::Unset("fields.smoke.palette".into()),
        ],
    ];
    let shared = |commands: [Command; 2]| {
        let mut history = History::new(&scene, &Plain).unwrap();
        for command in commands {
            history.apply(command).and_then(|()| history.run(1)).unwrap();
        }
        let (run, mut json) = (history.share().unwrap(), Vec::new());
        DeflateDecoder::new(&unsealed(&run)[size_of::<u32>()..]).read_to_end(&mut json).unwrap();
        json
    };
    scripts.map(shared).into()
}
