//! Where Tiled draws tiles and objects: offsets, shapes, sizes and the isometric view.

use teem_nav::{Import, Level, Point, Tile};

use crate::support::*;
use crate::tiled::{csv, tmx};
use crate::{open, read};

/// An empty map with these objects, and a second tileset from the id 10.
fn map(size: [u32; 2], tileset: &str, objects: &str) -> String {
    let nothing = vec!["0"; (size[0] * size[1]) as usize].join(",");
    let tileset = tileset.replace("<tileset", "<tileset firstgid='10'");
    tmx(size, &format!("{tileset}{}<objectgroup>{objects}</objectgroup>", csv("a", &nothing)))
}

fn poles(level: &Level) -> Vec<Point> {
    points(level).filter(|&at| level.tile(at) == Some(Tile::Pole)).collect()
}

#[test]
fn a_groups_offset_moves_its_tiles_and_its_objects_alike() {
    let found = read(include_str!("levels/group-offset.tmx")).unwrap();
    assert_eq!((found.exits(), count(&found, Tile::Solid)), (&[[7, 3]][..], 28));
}

#[test]
fn a_layer_of_tiles_is_moved_by_its_offset_and_its_tilesets() {
    let ladders = csv("Ladders", "1,0,0,0").replace("<layer", "<layer offsetx='20'");
    assert_eq!(read(tmx([4, 1], &(csv("a", "1,0,0,0") + &ladders))), Ok(level("#.|.")));
    let set = "<tileset firstgid='10'><tileoffset x='10' y='0'/></tileset>";
    let layers = csv("a", "1,0,0,0") + &csv("Ladders", "10,0,0,0");
    let door = "<objectgroup><object name='door' gid='10' x='20' y='10'/></objectgroup>";
    assert_eq!(read(tmx([4, 1], &format!("{set}{layers}{door}"))), Ok(level("#|.E")));
    // Walls that all move take the grid with them.
    assert_eq!(
        read(tmx([4, 1], &format!("{set}{}{door}", csv("a", "10,0,0,10")))),
        Ok(level("#.E#"))
    );
}

#[test]
fn a_polygon_covers_its_own_area_and_not_its_box() {
    let found = read(include_str!("levels/slanted-ladder.tmx")).unwrap();
    assert_eq!(poles(&found), [0, 1, 2, 3, 4, 5].map(|i| [i, i]));
    let cup = "<object name='pole'><polygon points='0,0 10,0 10,20 30,20 30,0 40,0 40,30 0,30'/></object>";
    assert_eq!(read(map([4, 3], "", cup)), Ok(level("|..|\n|..|\n||||")));
}

#[test]
fn turned_rectangles_ellipses_and_capsules_cover_the_tiles_whose_middles_they_hold() {
    type Holds = fn(f64, f64) -> bool;
    let shapes: [(&str, Holds); 3] = [
        ("", |x, y| x.abs() < 45.0 && y.abs() < 22.0),
        ("<ellipse/>", |x, y| (x / 45.0).hypot(y / 22.0) < 1.0),
        ("<capsule/>", |x, y| (x.abs() - 23.0).max(0.0).hypot(y) < 22.0),
    ];
    for (shape, holds) in shapes {
        for degrees in (0..360).step_by(23) {
            let place = format!("x='121' y='118.5' width='90' height='44' rotation='{degrees}'");
            let found =
                read(map([24, 24], "", &format!("<object name='pole' {place}>{shape}</object>")))
                    .unwrap();
            let (sin, cos) = f64::from(degrees).to_radians().sin_cos();
            let is_held = |&[x, y]: &Point| {
                let (x, y) = (f64::from(10 * x + 5) - 121.0, f64::from(10 * y + 5) - 118.5);
                holds(x * cos + y * sin - 45.0, y * cos - x * sin - 22.0)
            };
            assert_eq!(
                poles(&found),
                points(&found).filter(is_held).collect::<Vec<_>>(),
                "{shape} {degrees}"
            );
        }
    }
}

#[test]
fn a_thin_wall_has_no_gap_at_any_angle() {
    for degrees in (-40..=40).step_by(5) {
        for shape in ["width='400' height='2'>", "><polyline points='0,0 400,0'/>"] {
            let wall =
                format!("<object name='wall' x='-3' y='101' rotation='{degrees}' {shape}</object>");
            let found = read(map([8, 20], "", &wall)).unwrap();
            let maps = teem_nav::Maps::bake(&found, &Default::default(), teem_nav::Recipe::NOTHING)
                .unwrap();
            assert_eq!(length(&maps, [0, 0], [0, 19]), None, "{wall}");
            assert!(count(&found, Tile::Solid) <= 16, "{wall}");
        }
    }
    let frame = "<object name='wall' x='1' y='1'><polygon points='0,0 2,0 2,26 38,26 38,28 0,28'/></object>";
    assert_eq!(read(map([4, 3], "", frame)), Ok(level("#...\n#...\n####")));
}

#[test]
fn an_isometric_tile_object_stands_on_the_diamond_at_its_foot() {
    let text = include_str!("levels/isometric-exit.tmx");
    let exits = |text: String| read(text).unwrap().exits().to_vec();
    let size = r#" width="64" height="32"/></objectgroup>"#;
    assert_eq!(exits(text.into()), [[3, 4]]);
    assert_eq!(exits(text.replace(size, "/></objectgroup>")), [[3, 4]]);
    assert_eq!(exits(text.replace(size, " width='64' height='128'/></objectgroup>")), [[3, 4]]);
    assert_eq!(exits(text.replace("<tileset", "<tileset objectalignment='top'")), [[4, 5]]);
    // An offset is on the screen, where right is along x and against y.
    assert_eq!(exits(text.replace("<objectgroup", "<objectgroup offsetx='64'")), [[4, 3]]);
    // A tall tile is high, and not long.
    let tall = text.replace(r#"tileheight="32" tilecount"#, r#"tileheight="96" tilecount"#);
    assert_eq!(count(&read(tall.replace("0,0\n</data>", "0,1\n</data>")).unwrap(), Tile::Solid), 2);
}

#[test]
fn a_tile_object_without_a_size_has_that_of_its_image() {
    let object = "<object name='ladder' gid='10' x='10' y='20'/>";
    for (tileset, expected) in [
        ("<tileset tilewidth='10' tileheight='20'/>", ".|.\n.|.\n..."),
        ("<tileset tilewidth='20' tileheight='20' objectalignment='center'/>", "...\n||.\n||."),
        ("<tileset><tile id='0'><image width='20' height='10'/></tile></tileset>", "...\n.||\n..."),
    ] {
        assert_eq!(read(map([3, 3], tileset, object)), Ok(level(expected)), "{tileset}");
    }
}

#[test]
fn an_object_overrules_its_template_even_with_zero_or_nothing() {
    let template = "<template><object name='ladder' width='30' height='30' rotation='90'><ellipse/></object></template>";
    let with = |own: &str| {
        let map = map([3, 3], "", &format!("<object template='t.tx' {own}/>"));
        open(&[("m.tmx", &map), ("t.tx", template)], &Import::default()).unwrap()
    };
    assert_eq!(with("x='30' height='10'"), level("..|\n..|\n..|"));
    assert_eq!(with("rotation='0' height='10'"), level("|||\n...\n..."));
    assert_eq!(with("x='30' name=''"), level("...\n...\n..."));
    assert_eq!(count(&with("x='40' y='-10' width='50' height='50' visible='0'"), Tile::Pole), 0);
}

#[test]
fn a_templates_tile_has_the_id_that_the_map_gives_it() {
    let map = map([2, 1], "<tileset source='s.tsx'/>", "<object template='t.tx' x='10' y='10'/>");
    let template = "<template><tileset firstgid='1' source='s.tsx'/><object gid='3'/></template>";
    let files = [("m.tmx", &map[..]), ("t.tx", template), ("s.tsx", "<tileset/>")];
    assert_eq!(open(&files, &Import::default().exit("12")), Ok(level(".E")));
}

#[test]
fn an_error_in_a_template_names_its_file_and_line() {
    let map = map([2, 1], "", "<object id='7' template='t.tx'/>");
    let template = "\n\n<?xml version='1.0'?>\n<template>\n<object width='wide'/></template>";
    let opened = open(&[("m.tmx", &map), ("t.tx", template)], &Import::default());
    assert_refused(opened, &["object 7", "t.tx: line 5", "`wide`"]);
}

#[test]
fn a_tile_larger_than_the_grid_reaches_up_and_to_the_right() {
    let with = |attributes: &str, id: u32| {
        let set = format!("<tileset firstgid='10' tilewidth='20' tileheight='30' {attributes}/>");
        read(tmx([4, 3], &(set + &csv("a", &format!("0,0,0,0,0,0,0,0,0,{id},0,0"))))).unwrap()
    };
    assert_eq!(with("", 10), level(".##.\n.##.\n.##."));
    assert_eq!(with("", 10 | 1 << 29), level("....\n.###\n.###"));
    assert_eq!(with("tilerendersize='grid'", 10), level("....\n....\n.#.."));
}

#[test]
fn an_infinite_map_reaches_as_far_as_its_objects() {
    let chunk = csv("a", "<chunk x='0' y='0' width='2' height='1'>1,0</chunk>");
    let map =
        tmx([1, 1], &(chunk + "<objectgroup><object name='exit' x='55' y='5'/></objectgroup>"));
    assert_eq!(read(map.replace("<map ", "<map infinite='1' ")), Ok(level("#....E")));
}
