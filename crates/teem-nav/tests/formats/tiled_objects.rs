//! Tiled's objects, as exits, poles and shortcuts.

use teem_nav::{Import, Level, Result, Shortcut};

use crate::support::*;
use crate::tiled::{csv, tmx};
use crate::{open, read};

/// Four by three tiles of ten pixels, with a wall in the last corner.
pub fn room(objects: &str) -> String {
    let ground = csv("a", "0,0,0,0,0,0,0,0,0,0,0,1");
    tmx([4, 3], &format!("{ground}<objectgroup name=\"things\">{objects}</objectgroup>"))
}

fn shortcuts(objects: &str) -> Result<Vec<Shortcut>> {
    read(room(objects)).map(|level: Level| level.shortcuts().to_vec())
}

fn end(id: u32, name: &str, x: u32, properties: &str) -> String {
    let place = format!(r#"id="{id}" name="{name}" type="shortcut" x="{}" y="5""#, 10 * x + 5);
    format!("<object {place}><properties>{properties}</properties></object>")
}

#[test]
fn an_exit_is_the_foot_of_its_object_and_a_ladder_fills_its_own() {
    let objects = r#"<object name="Exit" x="0" y="0" width="10" height="20"/>
        <object class="RopeLadder" x="12" y="0" width="6" height="30"/>
        <object name="outdoor lamp" x="25" y="5"/>
        <object gid="4" x="30" y="10" width="10" height="10"/>"#;
    assert_eq!(read(room(objects)), Ok(level(".|.E\nE|..\n.|.#")));
}

#[test]
fn a_door_in_a_wall_opens_it_and_one_just_outside_is_drawn_in() {
    let objects = r#"<object type="door" x="35" y="25"/><object type="door" x="-10" y="0" width="10" height="10"/>"#;
    assert_eq!(read(room(objects)), Ok(level("E...\n....\n...E")));
    assert_refused(
        read(room(r#"<object name="exit" x="900" y="5"/>"#)),
        &["`exit` at 90,0 is off the map"],
    );
}

#[test]
fn an_object_is_turned_and_moved_with_its_layer() {
    let map = room(r#"<object name="pole" x="0" y="10" width="10" height="20" rotation="-90"/>"#);
    assert_eq!(
        read(map.replace("name=\"things\"", "offsetx=\"10\"")),
        Ok(level(".||.\n....\n...#"))
    );
}

#[test]
fn a_layer_named_for_exits_makes_exits_of_its_objects() {
    let map = room(r#"<object x="15" y="15"/>"#).replace("things", "Exits");
    assert_eq!(read(map).unwrap().exits(), [[1, 1]]);
}

#[test]
fn an_object_takes_its_class_and_size_from_its_template() {
    let map = room(
        r#"<object template="t/ladder.tx" x="10" y="0"/><object template="t/door.tj" x="20" y="10"/>"#,
    );
    let ladder = r#"<template><object type="ladder" width="10" height="20"/></template>"#;
    let door = r#"{"object": {"gid": 1, "width": 10, "height": 10}, "tileset": {"firstgid": 1, "source": "set.tsx"}}"#;
    let set = r#"<tileset><tile id="0" type="door"/></tileset>"#;
    let files =
        [("m.tmx", &map[..]), ("t/ladder.tx", ladder), ("t/door.tj", door), ("t/set.tsx", set)];
    assert_eq!(open(&files, &Import::default()), Ok(level(".|E.\n.|..\n...#")));
}

#[test]
fn the_ends_of_shortcuts_are_paired_by_name_by_reference_or_by_a_line() {
    let named = [end(1, "a", 0, ""), end(2, "b", 1, ""), end(3, "A", 2, ""), end(4, "b", 3, "")];
    let pairs = [Shortcut::new([0, 0], [2, 0]), Shortcut::new([1, 0], [3, 0])];
    assert_eq!(shortcuts(&named.concat()).unwrap(), pairs);

    let to = |id| format!(r#"<property name="to" type="object" value="{id}"/>"#);
    let referring = [
        end(1, "", 0, &to(3)),
        end(2, "", 1, &to(4)),
        end(3, "", 2, &to(1)),
        end(4, "", 3, &to(0)),
    ];
    assert_eq!(shortcuts(&referring.concat()).unwrap(), pairs);

    let line = |x| {
        format!(
            r#"<object name="shortcut" x="{x}" y="5"><polyline points="0,0 9,20 20,0"/></object>"#
        )
    };
    assert_eq!(shortcuts(&(line(5) + &line(15))).unwrap(), pairs);
}

#[test]
fn a_shortcut_may_have_a_cost_and_be_one_way() {
    let properties =
        r#"<property name="Cost" value="7.5"/><property name="one_way" value="true"/>"#;
    let expected = Shortcut::new([3, 0], [0, 0]).with_cost(7.5).unwrap().one_way();
    assert_eq!(shortcuts(&(end(1, "a", 0, "") + &end(2, "b", 3, properties))).unwrap(), [expected]);
    let free = end(1, "", 0, r#"<property name="cost" value="0"/>"#) + &end(2, "", 1, "");
    assert_refused(shortcuts(&free), &["shortcut at 0,0", "a cost must be"]);
}

#[test]
fn a_shortcut_without_a_clear_partner_is_refused() {
    assert_refused(shortcuts(&end(1, "drain", 2, "")), &["`drain` at 2,0 leads"]);
    assert_refused(shortcuts(&[0, 1, 2].map(|x| end(x, "", x, "")).concat()), &["cannot tell"]);
}

#[test]
fn an_end_that_leads_elsewhere_or_nowhere_is_not_paired_with_another() {
    let both = |property: &str| {
        read(room(&(end(1, "a", 0, property) + &end(2, "a", 2, property)))).unwrap()
    };
    assert_eq!(
        both(r#"<property name="map" type="file" value="cave.tmx"/>"#),
        level("E.E.\n....\n...#")
    );
    assert_eq!(
        both(r#"<property name="to" type="object" value="99"/>"#),
        level("....\n....\n...#")
    );
    assert_eq!(
        both(r#"<property name="switch" type="object" value="99"/>"#),
        level("1.1.\n....\n...#")
    );
}
