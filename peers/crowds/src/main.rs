//! Times an update of teem-crowd against one of dodgy_2d, for 2,000 and for 20,000 units.
//!
//! ```sh
//! cargo run --release --manifest-path peers/crowds/Cargo.toml
//! ```
//!
//! Units fill a square of rooms with doors one tile wide, one unit to two tiles. Two thirds make
//! for one corner and the rest for the opposite one, so every door on the way has a crowd on each
//! side. Both libraries start from the same places, and run on one thread.

mod dodgy;

use cpu_time::ThreadTime;
use dodgy::Dodgy;
use teem_crowd::{Crowd, Level, Tile};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const COUNTS: [usize; 2] = [2_000, 20_000];
const RADIUS: f32 = 0.3;
const SPEED: f32 = 0.1;
/// From one wall to the next, in tiles.
const ROOM: i32 = 16;
/// By then the doors are crowded.
const WARM_UP: u32 = 100;
/// All four take turns, so that a change in the machine's speed falls on each alike.
const ROUNDS: usize = 15;
const TICKS_A_ROUND: u32 = 20;

fn crowd_of(count: usize) -> Result<Crowd> {
    let rooms = ((2.0 * count as f32).sqrt() / ROOM as f32).round() as i32;
    let side = rooms * ROOM + 1;
    let level = Level::from_fn([side as u32; 2], |at| {
        let is_edge = at.iter().any(|&at| at == 0 || at == side - 1);
        let lies = |offset| at.iter().any(|at| at % ROOM == offset);
        if is_edge || lies(0) && !lies(ROOM / 2) { Tile::Solid } else { Tile::Open }
    })?;
    let mut crowd = Crowd::new(&level)?;
    let units = crowd.add_group(count, [[0.0; 2], [side as f32; 2]], RADIUS, SPEED)?;
    for unit in units {
        let corner = if unit.0 % 3 == 0 { ROOM / 2 } else { side - 1 - ROOM / 2 };
        crowd.set_target(unit, [corner as f32 + 0.5; 2])?;
    }
    Ok(crowd)
}

/// The processor's milliseconds for one update of each, averaged over some ticks.
fn race(crowd: &mut Crowd, dodgy: &mut Dodgy, ticks: u32) -> Result<[f64; 2]> {
    let start = ThreadTime::now();
    (0..ticks).try_for_each(|_| crowd.update(1.0))?;
    let mut times = [start.elapsed(), Default::default()];
    for _ in 0..ticks {
        // dodgy_2d finds no routes, so it is told the way for free.
        dodgy.follow_routes()?;
        let start = ThreadTime::now();
        dodgy.update();
        times[1] += start.elapsed();
    }
    Ok(times.map(|time| time.as_secs_f64() * 1000.0 / f64::from(ticks)))
}

fn main() -> Result<()> {
    let mut pairs = Vec::new();
    for count in COUNTS {
        let mut crowd = crowd_of(count)?;
        let mut dodgy = Dodgy::like(&crowd)?;
        race(&mut crowd, &mut dodgy, WARM_UP)?;
        pairs.push((crowd, dodgy));
    }
    let mut rounds = Vec::new();
    for _ in 0..ROUNDS {
        let times = pairs.iter_mut().map(|(crowd, dodgy)| race(crowd, dodgy, TICKS_A_ROUND));
        rounds.push(times.collect::<Result<Vec<_>>>()?);
    }
    let median = |of: &dyn Fn(&[[f64; 2]]) -> f64| {
        let mut values: Vec<_> = rounds.iter().map(|round| of(round)).collect();
        values.sort_by(f64::total_cmp);
        values[ROUNDS / 2]
    };
    for (index, count) in COUNTS.into_iter().enumerate() {
        let [teem, dodgy] = [0, 1].map(|library| median(&|round| round[index][library]));
        let ratio = median(&|round| round[index][1] / round[index][0]);
        println!(
            "{count} units: teem-crowd {teem:.2} ms, dodgy_2d {dodgy:.2} ms, {ratio:.2}× as fast"
        );
    }
    println!("ten times the units: {:.1}× the time", median(&|round| round[1][0] / round[0][0]));
    Ok(())
}
