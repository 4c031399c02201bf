//! Bad input is named, and changes nothing.

use teem_crowd::{Crowd, ErrorKind, ErrorKind::*, Result, Template, Tile, UnitId};

use crate::watch::*;

#[track_caller]
fn refused<T: std::fmt::Debug>(
    call: impl FnOnce(&mut Crowd) -> Result<T>,
    kind: ErrorKind,
    words: &str,
) {
    let mut crowd = crowd_on(".#..\n.#..");
    crowd.add([0.5, 0.5], 0.5, SPEED).unwrap();
    crowd.add([0.5, 1.5], 0.5, SPEED).unwrap();
    let before = crowd.save().unwrap();
    let error = call(&mut crowd).unwrap_err();
    assert!(error.kind() == kind && error.to_string().contains(words), "{error:?}");
    assert!(crowd.save().unwrap() == before);
}

const OPEN: [f32; 2] = [2.5, 0.5];
const ROOM: [[f32; 2]; 2] = [[2.0, 0.0], [4.0, 2.0]];

#[test]
fn a_number_out_of_range_is_refused() {
    for bad in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        let radius = format!("a radius must be from 0.01 to 8, and is {bad}");
        refused(|crowd| crowd.add(OPEN, bad, SPEED), BadArgument, &radius);
        refused(|crowd| crowd.add_group(2, ROOM, bad, SPEED), BadArgument, &radius);
        refused(|crowd| crowd.add(OPEN, RADIUS, bad), BadArgument, "a speed must be");
        refused(|crowd| crowd.set_speed(UnitId(0), bad), BadArgument, "a speed must be");
    }
    for bad in [-1.0, f32::NAN, f32::INFINITY] {
        refused(|crowd| crowd.update(bad), BadArgument, "dt must be");
    }
    refused(|crowd| crowd.update(1e30), BadArgument, "5000 times its radius");
    refused(|crowd| crowd.add_group(usize::MAX, ROOM, RADIUS, SPEED), TooLarge, "at most 4194304");
}

#[test]
fn a_place_that_is_not_open_ground_is_refused() {
    for (place, kind, words) in [
        ([1.5, 0.5], Solid, "1.5,0.5 is in a wall"),
        ([4.0, 0.5], OffTheMap, "at 4,0.5: 4,0 is off the map"),
        ([2.5, -1e30], OffTheMap, "is off the map"),
        ([f32::NAN, 0.5], BadArgument, "must be finite"),
    ] {
        refused(|crowd| crowd.add(place, RADIUS, SPEED), kind, words);
        refused(|crowd| crowd.set_target(UnitId(0), place), kind, words);
    }
    refused(|crowd| crowd.add_group(1, [OPEN, [5.0, 1.0]], RADIUS, SPEED), OffTheMap, "rectangle");
    refused(|crowd| crowd.set_tile([9, 9], Tile::Solid), OffTheMap, "9,9");
}

#[test]
fn what_has_no_room_is_refused() {
    refused(|crowd| crowd.add([0.5, 0.5], RADIUS, SPEED), NoRoom, "no room for a radius of 0.3");
    refused(|crowd| crowd.add(OPEN, 1.1, SPEED), NoRoom, "no room");
    refused(|crowd| crowd.add_group(99, ROOM, RADIUS, SPEED), NoRoom, "of radius 0.3, not 99");
    refused(|crowd| crowd.add_group(1, [[1.0, 0.0], [2.0, 2.0]], RADIUS, SPEED), NoRoom, "for 0");
    refused(|crowd| crowd.set_tile([0, 0], Tile::Solid), NoRoom, "nowhere else to stand");
}

#[test]
fn a_removed_unit_stays_unknown() {
    let mut crowd = crowd_on("...");
    let [first, second] = [(); 2].map(|()| crowd.add([0.5, 0.5], RADIUS, SPEED).unwrap());
    crowd.remove(first).unwrap();
    let third = crowd.add([0.5, 0.5], RADIUS, SPEED).unwrap();
    assert_eq!(crowd.units().map(|unit| unit.id).collect::<Vec<_>>(), [second, third]);
    assert_eq!(crowd.unit(third).unwrap().position, [0.5, 0.5]);
    assert_eq!(crowd.stop(first).unwrap_err().kind(), NoSuchUnit);
}

#[test]
fn a_template_that_does_not_walk_is_refused() {
    for template in [Template::runner(), Template::climber()] {
        refused(|crowd| Crowd::with_template(crowd.level(), &template), BadArgument, "a walker");
    }
}
