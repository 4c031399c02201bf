//! Which way a unit goes, and what a change of level or of orders does to that.

use teem_crowd::{Crowd, Level, State, Template, Tile, Units};

use crate::doors::two_rooms;
use crate::watch::*;

/// The places of one unit on its way, tick by tick.
fn trail(crowd: &mut Crowd, from: [f32; 2], to: [f32; 2], radius: f32) -> Vec<[f32; 2]> {
    let unit = crowd.add(from, radius, SPEED).unwrap();
    crowd.set_target(unit, to).unwrap();
    let mut trail = Vec::new();
    while crowd.unit(unit).unwrap().state == State::Moving {
        tick(crowd, 1.0);
        trail.push(crowd.unit(unit).unwrap().position);
    }
    assert_eq!(crowd.unit(unit).unwrap().state, State::Arrived);
    trail
}

#[test]
fn in_the_open_a_unit_walks_straight_at_its_speed() {
    let mut crowd = two_rooms(20, 0, 0);
    let unit = crowd.add([1.0, 1.0], RADIUS, 2.6).unwrap();
    crowd.set_target(unit, [25.0, 11.0]).unwrap();
    crowd.update(5.0).unwrap();
    let half_way = crowd.unit(unit).unwrap();
    assert!(distance(half_way.position, [13.0, 6.0]) < 1e-4);
    assert!(distance(half_way.velocity, [2.4, 1.0]) < 1e-4 && half_way.state == State::Moving);

    crowd.set_speed(unit, 1.3).unwrap();
    crowd.update(5.0).unwrap();
    crowd.update(0.0).unwrap();
    crowd.stop(unit).unwrap();
    crowd.update(5.0).unwrap();
    let stopped = crowd.unit(unit).unwrap();
    assert!(distance(stopped.position, [19.0, 8.5]) < 1e-4);
    assert_eq!((stopped.velocity, stopped.state, stopped.target), ([0.0; 2], State::Idle, None));
}

#[test]
fn a_unit_takes_a_door_that_it_fits() {
    let level = "....#....
                 .........
                 ....#....
                 ....#....
                 .........
                 .........
                 ....#....";
    let lowest = |radius| {
        let trail = trail(&mut crowd_on(level), [1.5, 1.5], [7.5, 1.5], radius);
        trail.iter().map(|at| at[1]).fold(0.0, f32::max)
    };
    assert_eq!([0.01, 0.3, 0.5].map(lowest), [1.5; 3]);
    assert!([0.51, 0.7, 1.0].map(lowest).iter().all(|&y| y > 4.5));

    let mut crowd = crowd_on(level);
    let giant = crowd.add([2.0, 2.0], 1.1, SPEED).unwrap();
    crowd.set_target(giant, [7.0, 2.0]).unwrap();
    tick(&mut crowd, 1.0);
    assert_eq!(crowd.unit(giant).unwrap().state, State::NoWay);
}

#[test]
fn a_target_close_to_a_wall_is_reached_as_nearly_as_the_body_allows() {
    for (target, radius, end) in [
        ([3.95, 2.2], 0.3, [3.7, 2.2]),
        ([3.9, 3.9], 0.3, [3.7, 3.7]),
        ([3.5, 0.5], 0.9, [3.1, 0.9]),
    ] {
        let trail = trail(&mut crowd_on("....\n....\n....\n...."), [1.0, 2.0], target, radius);
        assert!(distance(trail[trail.len() - 1], end) < 0.001, "{target:?}: {trail:?}");
    }
}

#[test]
fn a_template_keeps_units_off_dear_ground_and_out_of_what_blocks() {
    let mud = Tile::Terrain(0);
    let tile = |[x, y]: [i32; 2]| if x == -5 && y < 104 { mud } else { Tile::Open };
    let level = Level::from_fn_at([-9, 100], [9, 6], tile).unwrap();
    let wades = |template: Template| {
        let mut crowd = Crowd::with_template(&level, &template).unwrap();
        let trail = trail(&mut crowd, [-8.5, 100.5], [-0.5, 100.5], RADIUS);
        trail.iter().any(|at| tile(at.map(|it| it.floor() as i32)) == mud)
    };
    assert!(wades(Template::walker()) && wades(Template::walker().with_cost(mud, 2.0).unwrap()));
    assert!(!wades(Template::walker().with_cost(mud, 20.0).unwrap()));
    assert!(!wades(Template::walker().blocked_by(mud).unwrap()));
}

#[test]
fn a_door_shuts_on_a_stream_and_opens_again() {
    let mut crowd = two_rooms(10, 1, 1);
    send(&mut crowd, 60, [0, 0, 8, 10], [17, 5]);
    (0..150).for_each(|_| tick(&mut crowd, 1.0));
    assert!(crowd.units().any(|unit| (10.0..11.0).contains(&unit.position[0])));

    crowd.set_tile([10, 5], Tile::Solid).unwrap();
    assert_apart_and_out_of_walls(&crowd);
    (0..300).for_each(|_| tick(&mut crowd, 1.0));
    let state_on_its_side = |x: f32| if x < 10.0 { State::NoWay } else { State::Arrived };
    assert!(crowd.units().all(|unit| unit.state == state_on_its_side(unit.position[0])));
    assert!((20..50).contains(&under_way(&crowd)));

    crowd.set_tile([10, 0], Tile::Open).unwrap();
    assert_all_arrive(&mut crowd, 700);
}

#[test]
fn a_target_that_is_walled_in_is_no_way_until_it_opens() {
    let mut crowd = crowd_on(".....");
    let unit = send(&mut crowd, 1, [0, 0, 1, 1], [4, 0])[0];
    crowd.set_tile([4, 0], Tile::Solid).unwrap();
    tick(&mut crowd, 1.0);
    assert_eq!(crowd.unit(unit).unwrap().state, State::NoWay);
    crowd.set_tile([4, 0], Tile::Open).unwrap();
    assert_all_arrive(&mut crowd, 45);
}

#[test]
fn a_pack_catches_up_with_a_target_that_moves() {
    let mut crowd = two_rooms(10, 1, 1);
    let pack = crowd.add_group(20, [[0.0, 0.0], [4.0, 10.0]], RADIUS, SPEED).unwrap();
    for now in 0..600 {
        let hare = [6.0 + now as f32 * 0.02, 5.5];
        pack.iter().for_each(|&unit| crowd.set_target(unit, hare).unwrap());
        tick(&mut crowd, 1.0);
    }
    assert!(farthest(&crowd, &pack) < 3.5, "{}", farthest(&crowd, &pack));
}

#[test]
fn a_crowd_speaks_in_its_levels_units_also_after_a_save() {
    let mut level = Level::from_text("...\n.#.\n.#.").unwrap();
    level.set_units(Units::new(16.0).unwrap().y_up().with_offset([100.0, 0.0]).unwrap());
    let mut crowd = Crowd::new(&level).unwrap();
    let unit = crowd.add([108.0, 8.0], 6.0, 32.0).unwrap();
    assert!(crowd.set_target(unit, [124.0, 8.0]).is_err());
    crowd.set_target(unit, [140.0, 0.0]).unwrap();
    crowd.update(0.5).unwrap();
    let mut crowd = Crowd::restore(&crowd.save().unwrap()).unwrap();
    let rising = crowd.unit(unit).unwrap();
    assert_eq!((rising.position, rising.velocity), ([108.0, 24.0], [0.0, 32.0]));
    assert_eq!((rising.radius, rising.speed), (6.0, 32.0));
    crowd.update(5.0).unwrap();
    assert!(distance(crowd.unit(unit).unwrap().position, [140.0, 6.0]) < 0.01);
}

#[test]
fn a_clone_goes_its_own_way() {
    let mut first = crowd_on(".....");
    let unit = send(&mut first, 1, [0, 0, 1, 1], [4, 0])[0];
    tick(&mut first, 1.0);
    let mut second = first.clone();
    first.set_tile([2, 0], Tile::Solid).unwrap();
    tick(&mut first, 1.0);
    assert_eq!(first.unit(unit).unwrap().state, State::NoWay);
    assert_all_arrive(&mut second, 45);
    second.set_tile([2, 0], Tile::Solid).unwrap();
    second.set_target(unit, [0.5, 0.5]).unwrap();
    tick(&mut second, 1.0);
    assert_eq!(second.unit(unit).unwrap().state, State::NoWay);
}
