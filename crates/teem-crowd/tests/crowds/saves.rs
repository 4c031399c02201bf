//! The same bits on every machine, and after a save.

use teem_crowd::{Crowd, ErrorKind, Level, Template, Tile, UnitId};
use xxhash_rust::xxh3::xxh3_64;

use crate::watch::*;

/// Two streams, idle units and mud.
fn battle() -> Crowd {
    let tile = |at: [i32; 2]| match at {
        [0, y] if y != 3 => Tile::Solid,
        [3, 2..5] => Tile::Terrain(0),
        _ => Tile::Open,
    };
    let level = Level::from_fn_at([-7, 0], [15, 7], tile).unwrap();
    let template = Template::walker().with_cost(Tile::Terrain(0), 5.0).unwrap();
    let mut crowd = Crowd::with_template(&level, &template).unwrap();
    send(&mut crowd, 16, [-7, 0, 4, 7], [6, 3]);
    send_as(&mut crowd, 8, [4, 0, 4, 7], [-5, 3], [0.4, 0.17]);
    crowd.add_group(4, [[-3.0, 2.0], [0.0, 5.0]], 0.2, 0.05).unwrap();
    crowd
}

/// One tick of a game.
fn play(crowd: &mut Crowd, now: u32) {
    match now {
        60 => crowd.set_tile([0, 3], Tile::Solid).unwrap(),
        70 => crowd.set_tile([0, 5], Tile::Open).unwrap(),
        80 => crowd.remove(UnitId(3)).unwrap(),
        90..95 => _ = crowd.add([-0.5, 5.5], RADIUS, SPEED).unwrap(),
        _ => {}
    }
    crowd.update([1.0, 0.4, 2.5][now as usize % 3]).unwrap();
}

fn hash_of_places(crowd: &Crowd) -> u64 {
    let numbers = crowd.units().flat_map(|unit| [unit.position, unit.velocity]).flatten();
    xxh3_64(&numbers.flat_map(f32::to_le_bytes).collect::<Vec<_>>())
}

#[test]
fn the_same_calls_give_the_same_bits_on_every_machine() {
    let mut crowd = battle();
    (0..200).for_each(|now| play(&mut crowd, now));
    assert_eq!(hash_of_places(&crowd), 15_392_047_493_234_053_518);
}

#[test]
fn a_crowd_that_is_restored_in_every_tick_goes_on_exactly() {
    let (mut kept, mut restored) = (battle(), battle());
    for now in 0..600 {
        restored = Crowd::restore(&restored.save().unwrap()).unwrap();
        [&mut kept, &mut restored].into_iter().for_each(|crowd| play(crowd, now));
        assert!(kept.units().eq(restored.units()), "tick {now}");
    }
    assert!(kept.save().unwrap() == restored.save().unwrap() && under_way(&kept) == 0);
}

const STORED: &[u8] = include_bytes!("version-1.teemcrowd");

#[test]
fn a_save_of_version_1_opens_whole() {
    let mut crowd = Crowd::restore(STORED).unwrap();
    assert_eq!((crowd.units().len(), hash_of_places(&crowd)), (32, 12_165_738_936_222_842_993));
    assert_eq!(crowd.level().tile([0, 3]), Some(Tile::Solid));
    assert!(under_way(&crowd) > 0);
    assert_all_arrive(&mut crowd, 1000);
}

#[test]
fn a_damaged_save_is_refused() {
    let message = |bytes: &[u8]| {
        let error = Crowd::restore(bytes).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::BadSave);
        error.to_string()
    };
    assert!(message(b"....#....").contains("not a saved crowd"));
    (8..STORED.len()).for_each(|end| assert!(message(&STORED[..end]).contains("damaged")));
    let newer = [&STORED[..8], &[2], &STORED[9..]].concat();
    assert!(message(&newer).contains("saved in format 2"));
}

#[test]
fn no_change_under_a_true_checksum_gives_a_panic() {
    let (mut refused, mut opened) = (0, 0);
    for (index, flip) in
        (16..STORED.len() - 8).step_by(3).zip([0x80, 0x01, 0x7f, 0x40].iter().cycle())
    {
        let mut bytes = STORED[..STORED.len() - 8].to_vec();
        bytes[index] ^= flip;
        bytes.extend(xxh3_64(&bytes).to_le_bytes());
        match Crowd::restore(&bytes) {
            Ok(mut crowd) => opened += usize::from(crowd.update(2.0).is_ok()),
            Err(_) => refused += 1,
        }
    }
    assert!(refused > 100 && opened > 100, "{refused} {opened}");
}
