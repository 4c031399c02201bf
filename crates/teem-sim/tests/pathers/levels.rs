//! Any level can be a scene's world.

use image::{Rgba, RgbaImage};
use teem_nav::{Atlas, Level, Shortcut, Tile};
use teem_sim::Scene;

use crate::common::*;

const ROOM: [&str; 3] = ["E.|.7", "##|#3", "3.|7E"];
const TILED: &str = r#"<map orientation="orthogonal" width="3" height="1" tilewidth="8" tileheight="8">
  <layer name="Front" width="3" height="1"><data encoding="csv">1,0,2</data></layer>
  <layer name="Back" width="3" height="1"><data encoding="csv">0,1,0</data></layer>
</map>"#;

fn open(file: impl AsRef<[u8]>, keys: &str) -> teem_sim::Result<Scene> {
    let folder = Folder::new();
    folder.write("level", file);
    Scene::open(folder.write("scene.toml", format!("[world]\nmap_file = 'level'\n{keys}")))
}

fn map_of(file: impl AsRef<[u8]>, keys: &str) -> Vec<String> {
    rows(&start(&open(file, keys).unwrap()))
}

#[test]
fn exits_poles_and_shortcuts_keep_their_letters_through_a_save() {
    let world = start(&open(ROOM.join("\r\n"), "").unwrap());
    assert_eq!(rows(&world), ROOM);
    assert_eq!(rows(&start(&Scene::from_save(world.to_save().unwrap()).unwrap())), ROOM);
    assert_eq!(rows(&start(&scene(&format!("world.map = '''{}'''", ROOM.join("\n"))))), ROOM);
}

#[test]
fn matter_hides_a_fixture_until_it_is_erased() {
    let mut world = start(&scene("world.map = 'E|'"));
    world.paint(&teem_sim::Stroke::dab("rock", [0, 0], 1)).unwrap();
    assert_eq!(rows(&world), ["#|"]);
    world.paint(&teem_sim::Stroke::dab("erase", [0, 0], 1)).unwrap();
    assert_eq!(rows(&world), ["E|"]);
}

#[test]
fn a_material_keeps_a_letter_that_a_fixture_would_have() {
    let own = scene("world.map = 'Ee1|'\nmaterials = { earth = {}, ore = { letter = '1' } }");
    assert_eq!(rows(&start(&own)), ["ee1|"]);
    assert!(own.fixtures().exits.is_empty() && own.fixtures().shortcuts.is_empty());
}

#[test]
fn a_moving_ai_map_is_rock_and_air_and_can_be_given_exits() {
    let file = "type octile\nheight 2\nwidth 3\nmap\n.@T\nG..\n";
    assert_eq!(map_of(file, "exits = [[2, 1]]"), [".##", "..E"]);
    assert_mentions(&refusal(open(file, "exits = [[1, 0]]")), &["world.exits.0", "needs air"]);
    assert_mentions(&refusal(open(&file[..37], "")), &["world.map_file", "height of 2"]);
}

#[test]
fn a_layer_and_the_meaning_of_tiles_are_keys() {
    assert_mentions(&refusal(open(TILED, "")), &["world.map_layer", "`Front`", "`Back`"]);
    assert_eq!(map_of(TILED, "map_layer = 'back'"), [".#."]);
    assert_eq!(map_of(TILED, "map_layer = ['back', 'front']"), ["###"]);
    assert_mentions(&refusal(open(TILED, "map_world = true")), &["no .world file"]);
    assert_eq!(map_of(TILED, "map_layer = 'Front'\nmap_tiles = ['2=pole']"), ["#.|"]);
    assert_mentions(&refusal(open(TILED, "map_tiles = ['2']")), &["map_tiles.0", "VALUE=KIND"]);
    assert_mentions(&refusal(Scene::from_toml("world.map_level = 'x'")), &["needs a `map_file`"]);
}

#[test]
fn a_baked_level_is_moved_to_the_origin_and_keeps_its_shortcuts() {
    let wall = |[x, _]: [i32; 2]| if x == -4 { Tile::Solid } else { Tile::Open };
    let mut level = Level::from_fn_at([-5, 7], [4, 1], wall).unwrap();
    level.add_exit([-2, 7]).unwrap();
    level.add_shortcut(Shortcut::new([-3, 7], [-5, 7]).with_cost(8.0).unwrap().one_way()).unwrap();
    let world = start(&open(Atlas::new(level).to_bytes(), "").unwrap());
    assert_eq!(rows(&world), ["1#1E"]);
    let pipe = Scene::from_save(world.to_save().unwrap()).unwrap().fixtures().shortcuts[0];
    assert_eq!((pipe.ends, pipe.cost, pipe.one_way), ([[2, 0], [0, 0]], 8 * 1970, true));
}

#[test]
fn a_black_and_white_png_is_a_level() {
    let colours = [[0, 0, 0, 255], [255; 4], [0, 255, 0, 255], [0, 0, 255, 255]];
    let mut png = std::io::Cursor::new(Vec::new());
    let image = RgbaImage::from_fn(4, 1, |x, _| Rgba(colours[x as usize]));
    image.write_to(&mut png, image::ImageFormat::Png).unwrap();
    assert_eq!(map_of(png.get_ref(), ""), ["#.E|"]);
    assert_eq!(map_of(png.get_ref(), "map_as = 'materials'"), ["..f#"]);
    assert_eq!(map_of(png.get_ref(), "[materials.coal]\ncolour = '#000000'"), ["c.f#"]);
}

#[test]
fn a_shortcut_needs_two_ends() {
    let message = refusal(Scene::from_toml("world.map = '''\n...\n.4.'''"));
    assert_mentions(&message, &["scene:3:", "`4` needs two ends, and has 1"]);
}
