//! Arriving: round a taken target, beside a door, and among others' targets.

use teem_crowd::State;

use crate::doors::two_rooms;
use crate::levels::Dice;
use crate::watch::*;

#[test]
fn units_gather_all_round_a_target() {
    let mut crowd = two_rooms(20, 0, 0);
    let units = send(&mut crowd, 150, [0, 5, 10, 10], [28, 10]);
    assert_all_arrive(&mut crowd, 800);
    let mean = |axis: usize| crowd.units().map(|unit| unit.position[axis]).sum::<f32>() / 150.0;
    assert!(distance([mean(0), mean(1)], [28.5, 10.5]) < 1.2, "{} {}", mean(0), mean(1));
    assert!(farthest(&crowd, &units) < 5.2, "{}", farthest(&crowd, &units));
}

#[test]
fn a_target_in_or_beside_a_door_keeps_nobody_out() {
    for target in [[11, 6], [12, 6], [13, 6], [14, 6], [16, 6], [14, 8]] {
        let mut crowd = two_rooms(12, 2, 1);
        let gathering = send(&mut crowd, 70, [0, 0, 8, 12], target);
        let passing = send(&mut crowd, 30, [19, 0, 7, 12], [2, 2]);
        println!("{target:?}");
        assert_all_arrive(&mut crowd, 5000);
        assert!(farthest(&crowd, &gathering) < 8.0 && farthest(&crowd, &passing) < 3.0);
    }
}

#[test]
fn each_unit_of_a_formation_takes_its_own_place() {
    let mut crowd = two_rooms(12, 1, 1);
    let units = crowd.add_group(64, [[0.0, 0.0], [10.0, 12.0]], RADIUS, SPEED).unwrap();
    for (&unit, index) in units.iter().zip(0..) {
        crowd.set_target(unit, middle([16 + index % 8, 2 + index / 8])).unwrap();
    }
    assert_all_arrive(&mut crowd, 2000);
    assert!(farthest(&crowd, &units) < 0.01, "{}", farthest(&crowd, &units));
}

#[test]
fn targets_too_close_for_all_make_one_gathering() {
    let (mut crowd, mut dice) = (two_rooms(10, 0, 0), Dice::new(0));
    let units = crowd.add_group(60, [[0.0, 0.0], [8.0, 10.0]], RADIUS, SPEED).unwrap();
    for &unit in &units {
        let target = [14.0, 4.0].map(|at| at + dice.roll(0..150) as f32 / 100.0);
        crowd.set_target(unit, target).unwrap();
    }
    assert_all_arrive(&mut crowd, 3000);
    assert!(farthest(&crowd, &units) < 4.5, "{}", farthest(&crowd, &units));
}

#[test]
fn two_gatherings_side_by_side_come_to_rest() {
    let mut crowd = two_rooms(14, 0, 0);
    send(&mut crowd, 80, [0, 0, 7, 14], [15, 7]);
    send(&mut crowd, 80, [21, 0, 7, 14], [13, 7]);
    assert_all_arrive(&mut crowd, 3000);
}

#[test]
fn a_unit_stops_against_idle_ones_that_fill_a_dead_end() {
    let mut crowd = crowd_on("........");
    crowd.add_group(4, [[5.0, 0.0], [8.0, 1.0]], RADIUS, SPEED).unwrap();
    let unit = send(&mut crowd, 1, [0, 0, 1, 1], [7, 0]);
    assert_all_arrive(&mut crowd, 400);
    assert!(farthest(&crowd, &unit) < 2.5);
}

#[test]
fn one_that_is_pushed_off_its_target_comes_back() {
    let mut crowd = crowd_on("....###....\n...........\n....###....");
    let guard = send(&mut crowd, 1, [5, 1, 1, 1], [5, 1])[0];
    assert_all_arrive(&mut crowd, 2);
    send(&mut crowd, 3, [0, 0, 2, 3], [10, 1]);
    (0..60).for_each(|_| tick(&mut crowd, 1.0));
    assert_eq!(crowd.unit(guard).unwrap().state, State::Waiting);
    assert_all_arrive(&mut crowd, 300);
    assert!(farthest(&crowd, &[guard]) < 0.01);
}

#[test]
fn units_added_at_one_point_stand_apart_and_still() {
    let mut crowd = two_rooms(12, 1, 1);
    for index in 0..200 {
        crowd.add([11.9, 0.1], [0.2, 0.3, 0.4][index / 70], SPEED).unwrap();
    }
    assert_apart_and_out_of_walls(&crowd);
    assert!(crowd.units().all(|unit| distance(unit.position, [11.9, 0.1]) < 11.0));
    (0..200).for_each(|_| tick(&mut crowd, 1.0));
    assert!(crowd.units().all(|unit| unit.velocity == [0.0; 2] && unit.state == State::Idle));
}

#[test]
fn a_gathering_that_a_queue_has_squeezed_closes_up_afterwards() {
    let mut crowd = two_rooms(16, 30, 1);
    let squeezed = send(&mut crowd, 60, [13, 0, 3, 16], [15, 5]);
    send(&mut crowd, 150, [0, 0, 12, 16], [58, 8]);
    assert_all_arrive(&mut crowd, 4000);
    assert!(farthest(&crowd, &squeezed) < 5.0, "{}", farthest(&crowd, &squeezed));
}
