//! How the time of a full bake grows with the area, among scattered rocks.

use std::hash::{DefaultHasher, Hash, Hasher};

use cpu_time::ProcessTime;
use teem_nav::{Level, Maps, Point, Recipe, Template, Tile};

use crate::{REPEATS, Result, median};

const SIDES: [u32; 4] = [128, 256, 512, 1024];
/// One tile in so many is a rock, as in Moving AI's `random512-20-0`.
const ROCKS: u64 = 5;

/// The sizes take turns, so that a change in the machine's speed falls on each alike.
pub fn measure() -> Result<()> {
    let levels = SIDES.into_iter().map(rocks).collect::<Result<Vec<_>>>()?;
    let round = |_| levels.iter().map(bake).collect::<Result<Vec<_>>>();
    let rounds = (0..REPEATS).map(round).collect::<Result<Vec<_>>>()?;
    for (size, side) in SIDES.into_iter().enumerate() {
        print!("{side}²: {:.3} s", median(|round| rounds[round][size]));
        if size > 0 {
            let ratio = median(|round| rounds[round][size] / rounds[round][size - 1]);
            print!(", {ratio:.2}× the time of a quarter of the area");
        }
        println!();
    }
    Ok(())
}

fn rocks(side: u32) -> Result<Level> {
    let tile = |at: Point| {
        let mut hasher = DefaultHasher::new();
        at.hash(&mut hasher);
        if hasher.finish().is_multiple_of(ROCKS) { Tile::Solid } else { Tile::Open }
    };
    Ok(Level::from_fn([side; 2], tile)?)
}

/// The processor's seconds, of all threads together.
fn bake(level: &Level) -> Result<f64> {
    let began = ProcessTime::now();
    let maps = Maps::bake(level, &Template::walker(), Recipe::default())?;
    assert!(maps.has_hierarchy());
    Ok(began.elapsed().as_secs_f64())
}
