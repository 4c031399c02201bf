//! Getting through: doors, corridors, dead ends, and others who come the other way.

use teem_crowd::{Crowd, Level, State, Tile};

use crate::levels::*;
use crate::watch::*;

/// Two square rooms, and a corridor between their middles.
pub fn two_rooms(side: i32, length: i32, width: i32) -> Crowd {
    let is_wall = |[x, y]: [i32; 2]| {
        (side..side + length).contains(&x) && !(side / 2..side / 2 + width).contains(&y)
    };
    let tile = |at| if is_wall(at) { Tile::Solid } else { Tile::Open };
    Crowd::new(&Level::from_fn([(2 * side + length) as u32, side as u32], tile).unwrap()).unwrap()
}

#[test]
fn five_hundred_pass_one_door() {
    let mut crowd = two_rooms(24, 1, 1);
    let units = send(&mut crowd, 500, [0, 0, 20, 24], [38, 12]);
    assert_all_arrive(&mut crowd, 6000);
    assert!(farthest(&crowd, &units) < 9.5, "{}", farthest(&crowd, &units));
}

#[test]
fn five_hundred_pass_one_door_with_a_third_coming_the_other_way() {
    let mut crowd = two_rooms(24, 1, 1);
    send(&mut crowd, 333, [0, 0, 20, 24], [38, 12]);
    send(&mut crowd, 167, [29, 0, 20, 24], [10, 12]);
    assert_all_arrive(&mut crowd, 8000);
}

#[test]
fn two_streams_cross_random_rooms() {
    for seed in 0..20 {
        cross_rooms(seed, 120, 40);
    }
}

#[test]
fn two_streams_take_turns_in_a_long_corridor() {
    let mut crowd = two_rooms(12, 25, 1);
    send(&mut crowd, 100, [0, 0, 12, 12], [44, 6]);
    send(&mut crowd, 100, [37, 0, 12, 12], [4, 6]);
    assert_all_arrive(&mut crowd, 6000);
}

#[test]
fn sizes_and_speeds_mix_in_one_door() {
    let mut crowd = two_rooms(14, 3, 1);
    let kinds = [[0.5, 0.05], [0.45, 0.2], [0.3, 0.03], [0.25, 0.1], [0.1, 0.15]];
    for (row, kind) in (0..).step_by(2).zip(kinds) {
        send_as(&mut crowd, 10, [0, row, 12, 2], [24, 7], kind);
        send_as(&mut crowd, 8, [19, row + 4, 12, 2], [6, 7], kind);
    }
    assert_all_arrive(&mut crowd, 6000);
}

#[test]
fn giants_pass_among_dwarfs() {
    let mut crowd = two_rooms(16, 4, 2);
    send_as(&mut crowd, 12, [0, 0, 12, 16], [29, 8], [0.95, 0.1]);
    send_as(&mut crowd, 6, [24, 0, 12, 4], [5, 3], [0.6, 0.1]);
    send_as(&mut crowd, 100, [22, 6, 12, 10], [5, 12], [0.2, 0.1]);
    assert_all_arrive(&mut crowd, 4000);
}

#[test]
fn any_length_of_update_will_do() {
    for (dt, most_ticks) in [(0.1, 8000), (0.7, 1200), (30.0, 30)] {
        let mut crowd = two_rooms(7, 2, 1);
        send(&mut crowd, 24, [0, 0, 7, 7], [13, 3]);
        send(&mut crowd, 12, [9, 0, 7, 7], [2, 3]);
        run_until_arrived(&mut crowd, dt, most_ticks);
    }
}

#[test]
fn two_packed_rooms_change_places() {
    let mut crowd = two_rooms(6, 1, 1);
    let east = send(&mut crowd, 85, [0, 0, 6, 6], [11, 3]);
    let west = send(&mut crowd, 85, [7, 0, 6, 6], [1, 3]);
    assert_all_arrive(&mut crowd, 8000);
    for (units, side) in [(east, 1.0), (west, -1.0)] {
        let is_across = |unit: &&_| (crowd.unit(**unit).unwrap().position[0] - 6.5) * side > 0.0;
        assert!(units.iter().filter(is_across).count() > 75);
    }
}

#[test]
fn those_in_a_dead_end_come_out_before_others_go_in() {
    let mut crowd = crowd_on(
        "........##########
         ........##########
         ..................
         ........##########
         ........##########",
    );
    let inward = send(&mut crowd, 8, [4, 0, 4, 5], [17, 2]);
    crowd.update(1.0).unwrap();
    let outward = send(&mut crowd, 8, [11, 2, 7, 1], [1, 2]);
    assert_all_arrive(&mut crowd, 2000);
    assert!(farthest(&crowd, &inward) < 5.0 && farthest(&crowd, &outward) < 2.0);
}

#[test]
fn many_small_groups_cross_a_warren() {
    for seed in 0..12 {
        let dice = &mut Dice::new(seed);
        let level = warren(dice, 4);
        let mut crowd = Crowd::new(&level).unwrap();
        for _ in 0..6 {
            let [from, to] = [(); 2].map(|()| [(); 2].map(|()| dice.roll(0..4) * 8 + 2));
            for _ in 0..10 {
                let [radius, speed] =
                    [dice.roll(15..46), dice.roll(5..15)].map(|it| it as f32 / 100.0);
                let unit = crowd.add(middle(from), radius, speed).unwrap();
                crowd.set_target(unit, middle(to)).unwrap();
            }
        }
        println!("seed {seed}");
        assert_all_arrive(&mut crowd, 12_000);
    }
}

#[test]
fn idle_units_make_way_and_are_not_swept_along() {
    let mut crowd = two_rooms(12, 3, 1);
    let idle = [(130, [[6.0, 1.0], [12.0, 11.0]]), (4, [[12.0, 6.0], [15.0, 7.0]])];
    let idle = idle.map(|(count, corners)| crowd.add_group(count, corners, RADIUS, SPEED).unwrap());
    send(&mut crowd, 10, [0, 4, 3, 4], [24, 6]);
    assert_all_arrive(&mut crowd, 600);
    let is_swept = |unit: &&_| crowd.unit(**unit).unwrap().position[0] > 18.0;
    assert_eq!(idle.iter().flatten().filter(is_swept).count(), 0);
}

#[test]
fn a_stream_that_never_ends_lets_another_through() {
    let mut crowd = two_rooms(8, 2, 1);
    let mut west = Vec::new();
    for now in 0..1500 {
        if now % 8 == 0 {
            let unit = crowd.add([1.5, 4.5], RADIUS, SPEED).unwrap();
            crowd.set_target(unit, [11.5, 4.5]).unwrap();
        }
        if now == 200 {
            west = send(&mut crowd, 10, [14, 0, 4, 8], [0, 0]);
        }
        tick(&mut crowd, 1.0);
        let arrived = crowd.units().filter(|unit| unit.state == State::Arrived);
        arrived.collect::<Vec<_>>().iter().for_each(|unit| crowd.remove(unit.id).unwrap());
    }
    assert!(west.iter().all(|&unit| crowd.unit(unit).is_err()));
}
