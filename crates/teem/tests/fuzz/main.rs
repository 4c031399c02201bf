//! Each fuzz target on some hundreds of seeded mutations of its inputs. `scripts/fuzz` goes on for longer.

mod targets;

use std::panic::catch_unwind;

use teem_fixed::draw;

const ROUNDS: u32 = 600;
const SPLICES: [&[u8]; 14] = [
    b"",
    b"0",
    b"-1",
    b"9",
    b"32768",
    b"4294967295",
    b"1e309",
    b"\n",
    b"\r",
    b"[",
    b"\"",
    "é".as_bytes(),
    &[0xff, 0xff, 0xff, 0x7f],
    &[0, 0, 0, 0x80],
];

/// A flipped bit, a copied byte, a cut, or a splice in place of one byte or of as many as it has.
fn mutate(bytes: &mut Vec<u8>, key: u32) {
    let pick = |purpose, choices: usize| draw(key, 0, purpose) as usize % choices.max(1);
    let (at, splice) = (pick(0, bytes.len()), SPLICES[pick(1, SPLICES.len())]);
    match pick(2, 9) {
        _ if bytes.is_empty() => {}
        0..=2 => bytes[at] ^= 1 << pick(3, 8),
        3 => bytes[at] = bytes[pick(3, bytes.len())],
        4 => bytes.truncate(at),
        5 | 6 => drop(bytes.splice(at..=at, splice.iter().copied())),
        _ => bytes[at..].iter_mut().zip(splice).for_each(|(old, new)| *old = *new),
    }
}

fn fuzz(name: &str) {
    let target = targets::named(name);
    let seeds = (target.seeds)();
    for seed in &seeds {
        assert!((target.read)(seed), "refused: {}", seed.escape_ascii());
    }
    let mut accepted = 0;
    for (round, seed) in (0..ROUNDS).zip(seeds.iter().cycle()) {
        let mut bytes = seed.clone();
        (0..=round % 2).for_each(|again| mutate(&mut bytes, draw(round, 1, again)));
        let read = catch_unwind(|| (target.read)(&bytes));
        accepted += u32::from(read.unwrap_or_else(|_| panic!("{}", bytes.escape_ascii())));
    }
    // Otherwise the mutations stop at the door, or the reader lets anything in.
    assert!((ROUNDS / 100..ROUNDS * 9 / 10).contains(&accepted), "{accepted} were accepted");
}

#[test]
fn scenes() {
    fuzz("scene");
}

#[test]
fn rules() {
    fuzz("rules");
}

#[test]
fn scene_maps() {
    fuzz("scene-map");
}

#[test]
fn saves() {
    fuzz("save");
}

#[test]
fn links() {
    fuzz("link");
}

#[test]
fn baked_levels() {
    fuzz("baked");
}

#[test]
fn levels() {
    fuzz("map");
}

#[test]
fn scenarios() {
    fuzz("scen");
}
