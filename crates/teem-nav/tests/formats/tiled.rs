//! Tiled's layers and tiles.

use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use serde_json::json;
use teem_nav::{Import, Level, Tile};

use crate::support::*;
use crate::{as_saved, open, read};

const IDS: [u32; 6] = [1, 0, 2, 0, 3, 4];
const DRAWN: &str = "#.|\n.#E";
const TILES: &str =
    r#"<image source="missing.png"/><tile id="1" type="Ladder"/><tile id="3" class="front door"/>"#;

pub fn tmx([width, height]: [u32; 2], inside: &str) -> String {
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n\
         <map orientation=\"orthogonal\" width=\"{width}\" height=\"{height}\" tilewidth=\"10\" tileheight=\"10\">\n\
         <tileset firstgid=\"1\">{TILES}</tileset>\n{inside}\n</map>\n"
    )
}

pub fn csv(name: &str, ids: &str) -> String {
    format!("<layer name=\"{name}\"><data encoding=\"csv\">\n{ids}\n</data></layer>")
}

fn packed(ids: &[u32], compression: &str) -> String {
    let bytes: Vec<_> = ids.iter().flat_map(|id| id.to_le_bytes()).collect();
    let mut out = Vec::new();
    match compression {
        "zlib" => ZlibEncoder::new(&mut out, Compression::fast()).write_all(&bytes).unwrap(),
        "gzip" => GzEncoder::new(&mut out, Compression::fast()).write_all(&bytes).unwrap(),
        "zstd" => out = compress_to_vec(&bytes[..], CompressionLevel::Fastest),
        _ => out = bytes,
    }
    STANDARD.encode(out)
}

fn packed_tmx(ids: &[u32], compression: &str) -> String {
    let data = packed(ids, compression);
    let data = format!("<data encoding=\"base64\" compression=\"{compression}\">\n{data}\n</data>");
    tmx([3, 2], &format!("<layer name=\"a\">{data}</layer>"))
}

fn tmj(layer: serde_json::Value) -> String {
    let tiles = json!([{"id": 1, "type": "ladder"}, {"id": 3, "properties": [{"name": "name", "value": "Exit"}]}]);
    let tilesets = json!([{"firstgid": 1, "tiles": tiles}]);
    let map = json!({"width": 3, "height": 2, "tilewidth": 8, "tileheight": 8, "layers": [layer], "tilesets": tilesets});
    serde_json::to_string_pretty(&map).unwrap()
}

/// One map in every encoding.
pub fn samples() -> Vec<String> {
    let as_elements: String = IDS.iter().map(|id| format!("<tile gid=\"{id}\"/>")).collect();
    let mut samples = vec![
        tmx([3, 2], &csv("a", "1,0,2,\n0,3,4")),
        tmx([3, 2], &format!("<layer><data>{as_elements}</data></layer>")),
        tmj(json!({"type": "tilelayer", "data": IDS})),
    ];
    for compression in ["", "zlib", "gzip", "zstd"] {
        let data = packed(&IDS, compression);
        samples.push(packed_tmx(&IDS, compression));
        samples.push(tmj(json!({"type": "tilelayer", "data": data, "compression": compression})));
    }
    samples
}

#[test]
fn every_encoding_reads_alike_however_it_was_saved() {
    for sample in samples() {
        for bytes in as_saved(&sample) {
            assert_eq!(read(bytes), Ok(level(DRAWN)), "{sample}");
        }
    }
}

#[test]
fn flip_bits_do_not_change_which_tile_it_is() {
    let map = tmx([3, 1], &csv("a", "3221225475,268435459,2147483648"));
    assert_eq!(read(&map).unwrap(), level("##."));
    let options = Import::default().tile("3", Tile::Pole);
    assert_eq!(Level::from_bytes(map.as_bytes(), &options).unwrap(), level("||."));
}

#[test]
fn the_options_overrule_what_a_tiles_name_says() {
    let options = Import::default()
        .tile("ladder", Tile::Solid)
        .tile("4", Tile::Open)
        .shortcut("1")
        .shortcut("3");
    let map = tmx([3, 2], &csv("a", "1,0,2,0,1,4"));
    assert_eq!(Level::from_bytes(map.as_bytes(), &options).unwrap(), level("1.#\n.1."));
}

#[test]
fn an_infinite_map_keeps_all_its_chunks_and_their_offset() {
    let chunk = |x, y, ids| format!(r#"<chunk x="{x}" y="{y}" width="2" height="1">{ids}</chunk>"#);
    let xml = tmx([9, 9], &csv("a", &(chunk(-4, -1, "1,4") + &chunk(0, 0, "0,1"))));
    let chunk = |x, y, ids| json!({"x": x, "y": y, "width": 2, "height": 1, "data": ids});
    let json =
        tmj(json!({"type": "tilelayer", "chunks": [chunk(-4, -1, [1, 4]), chunk(0, 0, [0, 1])]}));
    for map in [
        xml.replace("<map ", "<map infinite=\"1\" "),
        json.replacen('{', "{\"infinite\": true,", 1),
    ] {
        let found = read(map).unwrap();
        assert_eq!(
            (found.origin(), found.size(), found.exits()),
            ([-4, -1], [6, 2], &[[-3, -1]][..])
        );
        assert_eq!(found.tiles(), level("#.....\n.....#").tiles());
    }
}

#[test]
fn a_map_with_several_layers_lists_them_until_one_is_chosen() {
    let group =
        format!("<group name=\"Étage\">{}{}</group>", csv("Walls", "0,1"), csv("Roof", "1,1"));
    let map = tmx([2, 1], &(csv("Walls", "1,0") + &group));
    let choosing = |name| Level::from_bytes(map.as_bytes(), &Import::default().layer(name));
    assert_refused(read(&map), &["several layers", "--layer: `Walls`, `Étage/Walls`, `Roof`"]);
    assert_refused(choosing("Floor"), &["no layer `Floor`", "`Roof`"]);
    assert_eq!(choosing("Walls"), Ok(level("#.")));
    assert_eq!(choosing("étage/walls"), Ok(level(".#")));
    assert_eq!(choosing("ROOF"), Ok(level("##")));

    let twins = tmx([2, 1], &(csv("a", "1,0") + &csv("a", "0,1")));
    let choosing = |name| Level::from_bytes(twins.as_bytes(), &Import::default().layer(name));
    assert_refused(choosing("a"), &["several layers are named `a`", "`a#1`, `a#2`"]);
    assert_eq!(choosing("a#2"), Ok(level(".#")));
}

#[test]
fn other_layers_add_ladders_and_exits_but_open_no_wall() {
    let layers = csv("Ladders", "1,1,0,0") + &csv("Ground", "1,0,0,0");
    assert_eq!(read(tmx([4, 1], &layers)), Ok(level("#|..")));
    let map = tmx([4, 1], &(layers + &csv("Props", "4,0,1,4")));
    assert_eq!(
        Level::from_bytes(map.as_bytes(), &Import::default().layer("Ground")),
        Ok(level("#|.E"))
    );
}

#[test]
fn a_tileset_in_its_own_file_is_read_without_its_image() {
    let map = |source: &str| {
        let map = tmx([3, 2], &csv("a", "1,0,2,0,3,4"));
        map.replace(&format!(">{TILES}</tileset>"), &format!(" source=\"{source}\"/>"))
    };
    let (xml, json) = (
        format!("<tileset>{TILES}</tileset>"),
        r#"{"tiles": [{"id": 1, "class": "pole"}, {"id": 3, "type": "exit"}]}"#,
    );
    let none = &Import::default();
    assert_eq!(
        open(&[("m.tmx", &map("sets\\t.tsx")), ("sets/t.tsx", &xml)], none),
        Ok(level(DRAWN))
    );
    assert_eq!(open(&[("m.tmx", &map("t.tsj")), ("t.tsj", json)], none), Ok(level(DRAWN)));
    assert_refused(open(&[("m.tmx", &map("t.tsx"))], none), &["m.tmx", "t.tsx, which is missing"]);
    assert_refused(open(&[("m.tmx", &map("m.tmx"))], none), &["not a Tiled tileset"]);
    assert_refused(read(map("t.tsx")), &["needs the file `t.tsx`"]);
}

#[test]
fn a_layer_that_unpacks_to_more_than_its_size_is_refused() {
    for compression in ["zlib", "gzip", "zstd"] {
        assert_refused(
            read(packed_tmx(&vec![0; 1 << 18], compression)),
            &["more than its 6 tiles"],
        );
    }
}

#[test]
fn a_malformed_map_is_refused_with_its_cause() {
    let good = tmx([2, 1], &csv("a", "1,0"));
    let nested = tmx([2, 1], &("<group>".repeat(5000) + &"</group>".repeat(5000)));
    let cases: [(String, &[&str]); 11] = [
        (good.replace("1,0", "1"), &["layer `a`", "1 tiles, and should have 2"]),
        (good.replace("1,0", "1,x"), &["line 4", "`x`"]),
        (good.replace("\"2\"", "\"2000000000\""), &["too large"]),
        (good.replace("\"10\"", "\"0\""), &["tilewidth"]),
        (good.replace("orthogonal", "hexagonal"), &["hexagonal"]),
        (good.replace("<map", "<!DOCTYPE map [<!ENTITY a \"b\">]><map"), &["entities"]),
        (good[..good.len() - 9].into(), &["XML is not valid"]),
        (packed_tmx(&IDS, "lzma"), &["`lzma`"]),
        (tmx([2, 1], ""), &["no layer of tiles"]),
        (nested, &["nested"]),
        ("{\"name\": 1}".into(), &["neither a Tiled map nor an LDtk project"]),
    ];
    cases.into_iter().for_each(|(text, parts)| assert_refused(read(text), parts));
}

#[test]
fn the_layer_of_walls_keeps_them_whatever_it_is_called() {
    assert_eq!(read(tmx([3, 2], &csv("Walls and doors", "1,0,2,0,3,4"))), Ok(level(DRAWN)));
}
