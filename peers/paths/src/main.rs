//! Times teem-nav against its peers on every Moving AI map in `$TEEM_TEST_DATA/movingai`.
//!
//! ```sh
//! cargo run --release --manifest-path peers/paths/Cargo.toml [-- --alone | --doors] [NAME…]
//! cargo run --release --manifest-path peers/paths/Cargo.toml -- --growth
//! ```
//!
//! `--alone` leaves out the peers, which take minutes. `--doors` times edits in place of plain
//! queries. Names choose the maps that contain them. `--growth` times bakes of four sizes, and
//! needs no data.

mod doors;
mod growth;
mod peers;

use std::error::Error;
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::time::Instant;

use peers::{AStar, JumpPoints};
use teem_nav::{Atlas, Level, Query, Recipe, Scenario, Template};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// teem's passes are short enough for one interruption to matter, so their median counts.
const REPEATS: usize = 5;
const TOLERANCE: f64 = 0.01;

/// Seconds for all the queries of one kind.
#[derive(Default)]
struct Times {
    paths: f64,
    a_star: f64,
    jump_points: f64,
    estimates: f64,
    longest_a_star: f64,
}

fn main() -> Result<()> {
    if std::env::args().any(|it| it == "--growth") {
        return growth::measure();
    }
    let (flags, names): (Vec<_>, Vec<_>) =
        std::env::args().skip(1).partition(|it| it == "--alone" || it == "--doors");
    let data =
        std::env::var_os("TEEM_TEST_DATA").ok_or("set TEEM_TEST_DATA to the data's folder")?;
    let files = std::fs::read_dir(Path::new(&data).join("movingai"))?;
    let mut maps = files.map(|file| Ok(file?.path())).collect::<Result<Vec<PathBuf>>>()?;
    maps.retain(|map| map.extension().is_some_and(|end| end == "map"));
    maps.retain(|map| {
        names.is_empty() || names.iter().any(|it| map.to_string_lossy().contains(it))
    });
    maps.sort();
    if maps.is_empty() {
        return Err("no map was found".into());
    }
    if flags.iter().any(|flag| flag == "--doors") {
        return maps.iter().try_for_each(|map| {
            println!("{}", map.file_stem().unwrap_or_default().display());
            let queries = Scenario::open(map.with_extension("map.scen"))?.queries;
            doors::measure(&Level::open(map)?, &queries)
        });
    }
    let mut total = Times::default();
    for map in &maps {
        println!("{}", map.file_stem().unwrap_or_default().display());
        let times = measure(map, flags.is_empty())?;
        times.print();
        total.add(&times);
    }
    println!("all {} maps", maps.len());
    total.print();
    Ok(())
}

fn measure(map: &Path, with_peers: bool) -> Result<Times> {
    let (level, walker) = (Level::open(map)?, Template::walker());
    let mut queries = Scenario::open(map.with_extension("map.scen"))?.queries;
    queries.sort_by(|a, b| a.length.total_cmp(&b.length));
    let (shorter, longest) = queries.split_at(queries.len() - queries.len() / 10);

    let (mut atlas, began) = (Atlas::new(level.clone()), Instant::now());
    let maps = atlas.bake(&walker, Recipe::default())?.clone();
    let seconds = began.elapsed().as_secs_f64();
    let [memory, file] = [maps.bytes(), atlas.to_bytes().len()].map(|bytes| bytes as f64);
    let [memory, file] = [memory, file].map(|bytes| bytes / level.tiles().len() as f64);
    println!("  bake       {seconds:.2} s; {memory:.0} bytes a tile, {file:.1} in the file");

    let path = |query: &Query| maps.path(query.from, query.to).ok().flatten();
    let lower = |query: &Query| maps.estimate(query.from, query.to).ok()?.lower;
    for query in &queries {
        check(query, path(query).map(|path| path.cost.tiles()));
    }
    let share = |query: &Query| lower(query).map_or(f64::NAN, |it| it.tiles() / query.length);
    let mean = longest.iter().map(share).sum::<f64>() / longest.len() as f64;
    println!("  queries    {}; the longest tenth is estimated at {mean:.4}", queries.len());

    let mut times = Times {
        paths: median(|_| time(&queries, path)),
        estimates: median(|_| time(longest, |query| maps.estimate(query.from, query.to))),
        ..Times::default()
    };
    if with_peers {
        let (a_star, jump_points) = (AStar::new(&level), JumpPoints::new(&level));
        let by_a_star = |it: &Query| check(it, a_star.path(it.from, it.to).map(|it| it.1.tiles()));
        times.longest_a_star = time(longest, by_a_star);
        times.a_star = times.longest_a_star + time(shorter, by_a_star);
        times.jump_points = time(&queries, |it| jump_points.path(it.from, it.to).expect("a path"));
    }
    Ok(times)
}

/// A time means nothing unless the answer is right.
fn check(query: &Query, length: Option<f64>) {
    let is_right = length.is_some_and(|length| (length - query.length).abs() <= TOLERANCE);
    assert!(is_right, "{query:?} gave {length:?}");
}

fn time<T>(queries: &[Query], answer: impl Fn(&Query) -> T) -> f64 {
    let began = Instant::now();
    queries.iter().for_each(|query| drop(black_box(answer(black_box(query)))));
    began.elapsed().as_secs_f64()
}

fn median(pass: impl Fn(usize) -> f64) -> f64 {
    let mut times: [f64; REPEATS] = std::array::from_fn(pass);
    times.sort_by(f64::total_cmp);
    times[REPEATS / 2]
}

impl Times {
    fn add(&mut self, other: &Self) {
        self.paths += other.paths;
        self.a_star += other.a_star;
        self.jump_points += other.jump_points;
        self.estimates += other.estimates;
        self.longest_a_star += other.longest_a_star;
    }

    fn print(&self) {
        let against = |name: &str, peer: f64, own: f64| match peer > 0.0 {
            true => format!("; {name} {:.1} ms, {:.0}×", peer * 1e3, peer / own),
            false => String::new(),
        };
        let a_star = against("A*", self.a_star, self.paths);
        let jump_points = against("JPS", self.jump_points, self.paths);
        println!("  paths      {:.2} ms{a_star}{jump_points}", self.paths * 1e3);
        let a_star = against("A*", self.longest_a_star, self.estimates);
        println!("  estimates  {:.4} ms{a_star}", self.estimates * 1e3);
    }
}
