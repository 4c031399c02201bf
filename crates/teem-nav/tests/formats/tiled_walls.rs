//! Which of a Tiled map's layers, shapes and names give walls, water and exits.

use serde_json::json;
use teem_nav::{Import, Level, Tile};

use crate::read;
use crate::support::*;
use crate::tiled::{csv, tmx};

fn with(map: &str, options: Import) -> Level {
    Level::from_bytes(map.as_bytes(), &options).unwrap()
}

fn hidden(layer: &str) -> String {
    layer.replacen(" name=", " visible='0' name=", 1)
}

#[test]
fn a_layer_of_objects_gives_the_walls_if_it_is_named_so_or_chosen() {
    let text = include_str!("levels/collision-objects.tmx");
    let expected = level(&("...##...\n".repeat(3) + "........"));
    assert_eq!(read(text).unwrap(), expected);
    assert_eq!(read(text.replace("<objectgroup", "<objectgroup visible='0'")).unwrap(), expected);
    let renamed = text.replace("Collisions", "Shapes");
    assert_eq!(with(&renamed, Import::default().layer("Shapes")), expected);
    assert_eq!(read(renamed.replace("<object ", "<object type='wall' ")).unwrap(), expected);
    assert_eq!(count(&with(text, Import::default().layer("Ground")), Tile::Solid), 32);
}

#[test]
fn tiles_with_collision_shapes_are_walls_and_the_others_are_floor() {
    let set = "<tileset firstgid='10' tilewidth='10' tileheight='10'>
        <tile id='1'><objectgroup><object width='10' height='10'/></objectgroup></tile>
        <tile id='2'><properties><property name='collides' type='bool' value='true'/></properties></tile>
        </tileset><tileset firstgid='20' tilewidth='20' tileheight='20'>
        <tile id='0'><objectgroup><object x='1' y='12' width='7' height='8'/></objectgroup></tile></tileset>";
    let ground = csv("Ground", "10,10,10,11,10,10,12,10");
    assert_eq!(read(tmx([4, 2], &format!("{set}{ground}"))), Ok(level("...#\n..#.")));
    // Only a tree's trunk is in the way, and a flip takes it to the other side.
    for (id, expected) in [(20u32, "...#\n#.#."), (20 | 1 << 31, "...#\n.##.")] {
        let trees = csv("Trees", &format!("0,0,0,0,{id},0,0,0"));
        assert_eq!(read(tmx([4, 2], &format!("{set}{ground}{trees}"))), Ok(level(expected)));
    }
    let tree = "<objectgroup><object gid='20' x='10' y='10'/></objectgroup>";
    assert_eq!(read(tmx([4, 2], &format!("{set}{ground}{tree}"))), Ok(level(".#.#\n..#.")));
}

#[test]
fn what_the_editor_hides_is_not_read_unless_it_is_asked_for() {
    let exits = "<objectgroup name='Exits'><object x='35' y='5'/></objectgroup>";
    let group = format!("<group name='g'>{}</group>", csv("Ladders", "0,0,1,0"));
    let lone = "<objectgroup><object name='exit' visible='0' x='35' y='5'/></objectgroup>";
    let draft = hidden(&csv("Draft", "0,1,0,0"));
    let map = tmx(
        [4, 1],
        &[csv("a", "1,0,0,0"), draft, hidden(&group), hidden(exits), lone.into()].concat(),
    );
    assert_eq!(read(&map), Ok(level("#...")));
    assert_eq!(with(&map, Import::default().layer("Draft").exit("Exits")), level(".#.E"));
    let usual = csv("Floor", "1,1") + &hidden(&csv("Collision", "0,1"));
    assert_eq!(read(tmx([2, 1], &usual)), Ok(level(".#")));
}

#[test]
fn a_switch_a_key_a_sign_or_a_text_is_no_door() {
    let text = include_str!("levels/door-words.tmx");
    let expected = level("########\n#......#\n#.....E#\n########");
    assert_eq!(read(text).unwrap(), expected);
    assert_eq!(read(text.replace("things", "Doors")).unwrap(), expected);
    let label = "<object name='exit' x='20' y='20'><text>Exit</text></object></objectgroup>";
    assert_eq!(read(text.replace("</objectgroup>", label)).unwrap(), expected);
}

#[test]
fn every_layer_that_is_asked_for_gives_walls() {
    let rock = "<objectgroup name='c'><object x='20' width='10' height='10'/></objectgroup>";
    let map = tmx([4, 1], &(csv("a", "1,0,0,2") + &csv("b", "2,1,0,0") + rock));
    assert_eq!(with(&map, Import::default().layer("a").layer("b")), level("##.|"));
    assert_eq!(with(&map, Import::default().layer("c").layer("b").layer("a")), level("###|"));
    let misspelt = Import::default().layer("z").layer("a");
    assert_refused(Level::from_bytes(map.as_bytes(), &misspelt), &["no layer `z`"]);
}

#[test]
fn layers_named_for_water_or_platforms_are_those_and_land_covers_water() {
    let layers = csv("Walls", "1,0,0,0") + &csv("Water", "1,1,1,0") + &csv("Platforms", "0,0,0,1");
    assert_eq!(read(tmx([4, 1], &layers)), Ok(level("#~~=")));
    let walls = || Import::default().layer("Walls");
    assert_eq!(with(&tmx([4, 1], &(layers + &csv("Bridge", "0,0,1,0"))), walls()), level("#~.="));
    let island = csv("Sea", "1,1,1,1") + &csv("Grass", "0,1,1,0") + &csv("Walls", "0,1,0,0");
    assert_eq!(with(&tmx([4, 1], &island), walls()), level("~#.~"));
    assert_eq!(read(tmx([2, 1], &csv("Platforms", "1,0"))), Ok(level("#.")));
}

#[test]
fn the_json_of_an_old_tiled_is_read() {
    let set = json!({"firstgid": 1, "tiles": {"1": {"type": "ladder"}}, "tileproperties": {"2": {"name": "exit"}}});
    let objects = json!({"type": "objectgroup", "objects": [{"properties": {"hp": 3}}]});
    let layers = json!([{"type": "tilelayer", "data": [1, 2, 3]}, objects]);
    let map = json!({"width": 3, "height": 1, "tilewidth": 8, "tileheight": 8, "layers": layers, "tilesets": [set]});
    assert_eq!(read(map.to_string()), Ok(level("#|E")));
}
