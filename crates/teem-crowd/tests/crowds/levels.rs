//! Random levels of rooms, and two streams across them.

use teem_crowd::{Crowd, Level, Tile};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::watch::*;

pub struct Dice {
    seed: u64,
    rolls: u64,
}

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self { seed, rolls: 0 }
    }

    pub fn roll(&mut self, range: std::ops::Range<i32>) -> i32 {
        self.rolls += 1;
        let bits = xxh3_64_with_seed(&self.rolls.to_le_bytes(), self.seed);
        range.start + (bits % range.len() as u64) as i32
    }
}

/// Two to four square rooms in a row, with pillars in them. Each wall between them is one to six
/// tiles thick, and has one or two doors that are one tile wide.
pub fn rooms(dice: &mut Dice, side: i32) -> Level {
    let (mut columns, count) = (Vec::new(), dice.roll(2..5));
    for room in 0..count {
        let mut floor = vec![vec![Tile::Open; side as usize]; side as usize];
        for _ in 0..side / 3 {
            // On every third row and column, so that they wall nothing in.
            let [x, y] = [(); 2].map(|()| dice.roll(1..side / 3) as usize * 3 - 1);
            floor[x][y] = Tile::Solid;
        }
        columns.extend(floor);
        let mut wall = vec![Tile::Solid; side as usize];
        for _ in 0..[1, 1, 2][dice.roll(0..3) as usize] {
            wall[dice.roll(0..side) as usize] = Tile::Open;
        }
        let thickness = if room + 1 < count { [1, 1, 2, 6][dice.roll(0..4) as usize] } else { 0 };
        columns.extend(vec![wall; thickness]);
    }
    let size = [columns.len() as u32, side as u32];
    Level::from_fn(size, |[x, y]| columns[x as usize][y as usize]).unwrap()
}

pub fn open_tile(dice: &mut Dice, level: &Level, [x, y, width, height]: [i32; 4]) -> [i32; 2] {
    let mut tiles = std::iter::repeat_with(|| [dice.roll(x..x + width), dice.roll(y..y + height)]);
    tiles.find(|&tile| level.tile(tile) == Some(Tile::Open)).unwrap()
}

/// Units go from the first room to anywhere in the last, and `against` of them the other way.
pub fn cross_rooms(seed: u64, count: usize, against: usize) -> u32 {
    let (dice, side) = (&mut Dice::new(seed), (count as f32 * 0.9).sqrt() as i32 + 3);
    let level = rooms(dice, side);
    let ends = [0, level.size()[0] as i32 - side].map(|left| [left, 0, side, side]);
    let mut crowd = Crowd::new(&level).unwrap();
    let east = send(&mut crowd, count - against, ends[0], open_tile(dice, &level, ends[1]));
    let west = send(&mut crowd, against, ends[1], open_tile(dice, &level, ends[0]));
    print!("seed {seed}, {count} units, {against} against: ");
    let ticks = assert_all_arrive(&mut crowd, 2000 + 30 * count as u32);
    println!("{ticks} ticks");
    for group in [east, west] {
        // A quarter of a disc, as in a corner, has twice the radius of a whole one.
        let in_a_corner = 2.0 * RADIUS * (group.len() as f32 / 0.6).sqrt() + 1.0;
        assert!(farthest(&crowd, &group) < in_a_corner);
    }
    ticks
}

/// A square of rooms of 5×5 tiles, 8 apart. Corridors one tile wide join them into a tree.
pub fn warren(dice: &mut Dice, rooms: i32) -> Level {
    let tile = |[x, y]: [i32; 2]| if x % 8 < 5 && y % 8 < 5 { Tile::Open } else { Tile::Solid };
    let mut level = Level::from_fn([rooms as u32 * 8 - 3; 2], tile).unwrap();
    for [x, y] in (1..rooms * rooms).map(|room| [room % rooms * 8, room / rooms * 8]) {
        let (goes_west, lane) = (y == 0 || x > 0 && dice.roll(0..2) == 0, dice.roll(0..5));
        for back in 1..4 {
            let at = if goes_west { [x - back, y + lane] } else { [x + lane, y - back] };
            level.set_tile(at, Tile::Open).unwrap();
        }
    }
    level
}
