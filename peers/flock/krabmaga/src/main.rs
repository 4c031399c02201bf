//! Times the model of `teem bench flock` on krABMaga, and prints the result as JSON.

mod boid;
mod flock;

use std::process::ExitCode;
use std::time::Instant;

use krabmaga::engine::fields::field_2d::toroidal_distance;
use krabmaga::engine::schedule::Schedule;
use krabmaga::engine::state::State;

use boid::{Boid, length, plus};
use flock::{Flock, Workload};

const USAGE: &str = "usage: krabmaga-flock flock|flock-small [BOIDS [BAGS_PER_RADIUS]]
A number of boids resizes the square, to keep the density. One bag per radius is fastest.";
const WARM_UP_TICKS: u32 = 200;
const REPEATS: usize = 5;
const MODE: &str = if cfg!(feature = "parallel") { "parallel" } else { "sequential" };

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let Some(workload) = workload_of(&arguments) else {
        eprintln!("{USAGE}");
        return ExitCode::from(2);
    };
    let (mut flock, mut schedule) = (Flock::new(workload), schedule());
    flock.init(&mut schedule);
    let mut ms_per_tick = |ticks: u32| {
        let start = Instant::now();
        (0..ticks).for_each(|_| schedule.step(&mut flock));
        start.elapsed().as_secs_f64() * 1000.0 / f64::from(ticks)
    };
    ms_per_tick(WARM_UP_TICKS);
    let mut times = [(); REPEATS].map(|()| ms_per_tick(workload.ticks));
    times.sort_by(f64::total_cmp);

    let agents = schedule.get_all_events();
    let boids: Vec<Boid> = agents.iter().filter_map(|it| it.downcast_ref().copied()).collect();
    check_the_search(&flock, &boids);
    let headings = boids.iter().fold([0.0; 2], |sum, boid| plus(sum, boid.heading, 1.0));
    let neighbours: f64 = boids.iter().map(|boid| f64::from(boid.neighbours(&flock).count)).sum();
    println!(
        r#"{{"workload": "{}", "peer": "krabmaga, {MODE}", "boids": {}, "ms_per_tick": {}, "polarization": {}, "neighbours": {}}}"#,
        arguments[0],
        boids.len(),
        times[REPEATS / 2],
        length(headings) / boids.len() as f32,
        neighbours / boids.len() as f64,
    );
    ExitCode::SUCCESS
}

fn workload_of(arguments: &[String]) -> Option<Workload> {
    let (boids, side, radius, ticks) = match arguments.first()?.as_str() {
        "flock" => (128_000, 1131.0, 10.0, 32),
        "flock-small" => (400, 150.0, 15.0, 100),
        _ => return None,
    };
    let number = |at: usize, default| arguments.get(at).map_or(Some(default), |it| it.parse().ok());
    let (wanted, bags_per_radius): (u32, u32) = (number(1, boids)?, number(2, 1)?);
    let side = side * (wanted as f32 / boids as f32).sqrt();
    // In a narrower square a search would meet the same bag from both sides.
    let is_sound = side >= 3.0 * radius && bags_per_radius > 0 && arguments.len() <= 3;
    let bags_per_radius = bags_per_radius as f32;
    is_sound.then_some(Workload { boids: wanted, side, radius, ticks, bags_per_radius })
}

#[cfg(feature = "parallel")]
fn schedule() -> Schedule {
    Schedule::with_threads(std::thread::available_parallelism().map_or(1, usize::from))
}

#[cfg(not(feature = "parallel"))]
fn schedule() -> Schedule {
    Schedule::new()
}

/// A time means nothing if neighbours were missed, so a sample is held against brute force.
fn check_the_search(flock: &Flock, boids: &[Boid]) {
    let Workload { side, radius, .. } = flock.workload;
    for boid in boids.iter().take(1000) {
        let is_near = |other: &&Boid| {
            let x = toroidal_distance(other.place.x, boid.place.x, side);
            let y = toroidal_distance(other.place.y, boid.place.y, side);
            x * x + y * y < radius * radius && other.id != boid.id
        };
        let found = boid.neighbours(flock).count as usize;
        assert_eq!(found, boids.iter().filter(is_near).count(), "the neighbours of {boid}");
    }
}
