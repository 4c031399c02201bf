//! What is told of a level that has been read.

use teem_nav::{Import, Report};

use crate::open_reporting;
use crate::tiled::{csv, tmx};

fn report(text: &str, options: Import) -> Report {
    open_reporting(&[("level", text)], &options).unwrap().1
}

#[track_caller]
fn assert_warns(report: Report, parts: &[&str]) {
    let all = report.warnings().join("\n");
    parts.iter().for_each(|part| assert!(all.contains(part), "no `{part}` in: {all}"));
}

#[test]
fn each_name_is_listed_with_what_it_was_read_as() {
    let report = report(include_str!("levels/door-words.tmx"), Import::default());
    let expected = [
        "things: boss_door ×1 → exit",
        "things: DoorSwitch ×1, ExitSign ×1, door_key ×1 → nothing",
        "walls: 1 ×20 → solid",
    ];
    assert_eq!(report.summary(), expected);
    assert_eq!(report.readings().count(), 5);
    assert!(report.warnings().is_empty());
}

#[test]
fn a_level_that_is_all_solid_is_pointed_out_with_its_layers_and_values() {
    let text = include_str!("levels/collision-objects.tmx").replace("Collisions", "Shapes");
    assert_warns(
        report(&text, Import::default()),
        &["all solid", "Ground: 1 ×32", "Shapes: unnamed"],
    );
    assert_warns(report("##\n##", Import::default()), &["all solid"]);
}

#[test]
fn water_and_the_like_are_not_read_as_rock_in_silence() {
    let lava = tmx([2, 1], &csv("Ground", "2,0")).replace("Ladder", "lava");
    assert_warns(report(&lava, Import::default()), &["`Ground`", "`lava` is read as solid"]);
    assert!(
        report(&lava, Import::default().tile("lava", teem_nav::Tile::Solid)).warnings().is_empty()
    );
    let water = tmx([2, 1], &csv("Water", "1,0"));
    assert_warns(report(&water, Import::default()), &["`Water`", "solid and not water"]);
}

#[test]
fn an_exit_in_a_wall_is_pointed_out() {
    let door = "<objectgroup><object name='exit' x='5' y='5'/></objectgroup>";
    let map = tmx([3, 1], &(csv("a", "1,1,0") + door));
    assert_warns(report(&map, Import::default()), &["opens that tile: 0,0", "buried", "a: 1 ×2"]);
    let under = tmx([3, 1], &(csv("a", "1,1,0") + &csv("Exits", "0,1,0")));
    assert_warns(report(&under, Import::default()), &["under a wall", "1,0"]);
    assert_warns(report("..#E", Import::default()), &["buried", "3,0"]);
}

#[test]
fn a_hidden_layer_is_pointed_out_only_if_it_would_have_counted() {
    let with = |name| {
        let hidden = csv(name, "0,1").replace("<layer", "<layer visible='0'");
        report(&tmx([2, 1], &(csv("a", "1,0") + &hidden)), Import::default())
    };
    assert_warns(with("Exits"), &["hides in layer `Exits`"]);
    assert!(with("Sketch").warnings().is_empty());
}
