//! Running a crowd while holding it to its promises, from what a game can see of it.

use teem_crowd::{Crowd, Level, State, Tile, Unit, UnitId};

pub const RADIUS: f32 = 0.3;
pub const SPEED: f32 = 0.1;

pub fn crowd_on(text: &str) -> Crowd {
    Crowd::new(&Level::from_text(text).unwrap()).unwrap()
}

pub fn middle([x, y]: [i32; 2]) -> [f32; 2] {
    [x as f32 + 0.5, y as f32 + 0.5]
}

pub fn distance(a: [f32; 2], b: [f32; 2]) -> f32 {
    ((a[0] - b[0]).powi(2) + (a[1] - b[1]).powi(2)).sqrt()
}

/// Ordinary units in the tiles `[x, y, width, height]`, on their way to a tile.
pub fn send(crowd: &mut Crowd, count: usize, from: [i32; 4], to: [i32; 2]) -> Vec<UnitId> {
    send_as(crowd, count, from, to, [RADIUS, SPEED])
}

pub fn send_as(
    crowd: &mut Crowd,
    count: usize,
    from: [i32; 4],
    to: [i32; 2],
    [radius, speed]: [f32; 2],
) -> Vec<UnitId> {
    let [x, y, width, height] = from.map(|it| it as f32);
    let units = crowd.add_group(count, [[x, y], [x + width, y + height]], radius, speed).unwrap();
    units.iter().for_each(|&unit| crowd.set_target(unit, middle(to)).unwrap());
    units
}

/// The pairs that are within some multiple of the sum of their radii.
fn pairs_within(units: &[Unit], multiple: f32) -> Vec<[usize; 2]> {
    let widest = 2.0 * multiple * units.iter().map(|unit| unit.radius).fold(0.0, f32::max);
    let mut order: Vec<_> = (0..units.len()).collect();
    order.sort_unstable_by(|&a, &b| units[a].position[0].total_cmp(&units[b].position[0]));
    let mut pairs = Vec::new();
    for (rank, &a) in order.iter().enumerate() {
        let is_level = |&&b: &&usize| units[b].position[0] - units[a].position[0] < widest;
        for &b in order[rank + 1..].iter().take_while(is_level) {
            let near = (units[a].radius + units[b].radius) * multiple;
            if distance(units[a].position, units[b].position) < near {
                pairs.push([a, b]);
            }
        }
    }
    pairs
}

pub fn assert_apart_and_out_of_walls(crowd: &Crowd) {
    let units: Vec<_> = crowd.units().collect();
    let overlaps = pairs_within(&units, 0.75);
    assert!(overlaps.is_empty(), "{:?}", overlaps[0].map(|index| units[index]));
    for unit @ &Unit { position: [x, y], radius, .. } in &units {
        let span = |at: f32| (at - radius).floor() as i32..=(at + radius).floor() as i32;
        for tile in span(x).flat_map(|x| span(y).map(move |y| [x, y])) {
            let [left, top] = tile.map(|it| it as f32);
            let nearest = [x.clamp(left, left + 1.0), y.clamp(top, top + 1.0)];
            let is_open = crowd.level().tile(tile).is_some_and(|tile| tile != Tile::Solid);
            assert!(is_open || distance([x, y], nearest) > radius - 2e-4, "{unit:?} in {tile:?}");
        }
    }
}

/// An update, after which nobody is in a wall or in another, or has gone too fast.
pub fn tick(crowd: &mut Crowd, dt: f32) {
    let before: Vec<_> = crowd.units().collect();
    crowd.update(dt).unwrap();
    assert_apart_and_out_of_walls(crowd);
    for (old, new) in before.iter().zip(crowd.units()) {
        assert!(distance(old.position, new.position) <= new.speed * dt + 1e-4, "{old:?} {new:?}");
    }
}

pub fn under_way(crowd: &Crowd) -> usize {
    crowd.units().filter(|unit| unit.target.is_some() && unit.state != State::Arrived).count()
}

/// Runs until all that have a target have arrived, and gives the number of ticks.
pub fn run_until_arrived(crowd: &mut Crowd, dt: f32, most_ticks: u32) -> u32 {
    for ticks in 0..most_ticks {
        if crowd.units().all(|unit| unit.target.is_none() || unit.state == State::Arrived) {
            return ticks;
        }
        // For thousands, a check takes as long as the update.
        if crowd.units().len() <= 1000 || ticks % 10 == 0 {
            tick(crowd, dt);
        } else {
            crowd.update(dt).unwrap();
        }
    }
    let late = crowd.units().find(|unit| unit.target.is_some() && unit.state != State::Arrived);
    panic!("{} are still under way after {most_ticks} ticks, such as {late:?}", under_way(crowd));
}

/// All arrive in time, each in touch with one on a target by a chain of others, and stay still.
pub fn assert_all_arrive(crowd: &mut Crowd, most_ticks: u32) -> u32 {
    let ticks = run_until_arrived(crowd, 1.0, most_ticks);
    let units: Vec<_> = crowd.units().collect();
    let is_on_target = |unit: &Unit| {
        unit.target.is_none_or(|target| distance(unit.position, target) < 2.0 * unit.radius)
    };
    let mut is_linked: Vec<_> = units.iter().map(is_on_target).collect();
    let pairs = pairs_within(&units, 1.101);
    while is_linked.contains(&false) {
        let open: Vec<_> = pairs.iter().filter(|&&[a, b]| is_linked[a] != is_linked[b]).collect();
        assert!(!open.is_empty(), "some have arrived on their own, away from any target");
        open.into_iter().flatten().for_each(|&unit| is_linked[unit] = true);
    }
    for _ in 0..200 {
        crowd.update(1.0).unwrap();
        let mut sent = crowd.units().zip(&units).filter(|(unit, _)| unit.target.is_some());
        assert!(sent.all(|(now, then)| now == *then), "one moved after all had arrived");
    }
    ticks
}

/// The greatest distance of any of these units from its target.
pub fn farthest(crowd: &Crowd, units: &[UnitId]) -> f32 {
    let units = units.iter().map(|&unit| crowd.unit(unit).unwrap());
    units.map(|unit| distance(unit.position, unit.target.unwrap())).fold(0.0, f32::max)
}
