//! What emerges in the scene `flock`.

use std::collections::BTreeSet;

use teem_sim::{Cpu, Scene, World};

use crate::sky::*;

fn flock(changes: &[&str]) -> World {
    World::new(&Scene::open_with("flock", changes).unwrap(), &Cpu::default()).unwrap()
}

/// The distance between two boids, round the edges.
fn gap(world: &World, a: &Moment, b: &Moment) -> f64 {
    let sides = world.scene().size().map(f64::from);
    let [x, y] = [0, 1].map(|axis| {
        let direct = (a.at[axis] - b.at[axis]).abs();
        direct.min(sides[axis] - direct)
    });
    x.hypot(y)
}

/// The groups of at least twenty that are linked by gaps within a boid's sight.
fn flocks(world: &World) -> Vec<BTreeSet<usize>> {
    let all = moments(world);
    let (mut left, mut found): (Vec<_>, Vec<BTreeSet<_>>) = ((0..all.len()).collect(), Vec::new());
    while let Some(first) = left.pop() {
        let (mut members, mut done) = (vec![first], 0);
        while let Some(&member) = members.get(done) {
            members
                .extend(left.extract_if(.., |other| gap(world, &all[member], &all[*other]) < 16.0));
            done += 1;
        }
        found.extend((members.len() >= 20).then(|| members.into_iter().collect()));
    }
    found
}

/// How many of `these` share ten members with each of two or more of `those`.
fn divided(these: &[BTreeSet<usize>], those: &[BTreeSet<usize>]) -> usize {
    these
        .iter()
        .filter(|this| {
            those.iter().filter(|that| this.intersection(that).count() >= 10).count() > 1
        })
        .count()
}

#[test]
fn flocks_form_and_go_on_splitting_and_merging_with_no_overlap() {
    let mut world = flock(&[]);
    let width = 2.0 * f64::from(world.scene().species()[0].size);
    world.run(1000).unwrap();
    let (mut before, mut splits, mut merges) = (flocks(&world), 0, 0);
    for _ in 0..20 {
        world.run(100).unwrap();
        let (now, all) = (flocks(&world), moments(&world));
        assert!(now.iter().map(BTreeSet::len).sum::<usize>() > all.len() / 2);
        let pairs = (0..all.len()).flat_map(|i| (0..i).map(move |j| (i, j)));
        let closest = least(pairs.map(|(i, j)| gap(&world, &all[i], &all[j])));
        assert!(closest >= width, "{closest} at tick {}", world.tick());
        (splits, merges) = (splits + divided(&before, &now), merges + divided(&now, &before));
        before = now;
    }
    assert!(splits >= 5 && merges >= 5, "{splits} splits and {merges} merges");
}

#[test]
fn over_many_seeds_flocks_prefer_no_heading_and_no_axis() {
    const SEEDS: u32 = 200;
    let heading = |seed: u32| {
        let mut world =
            flock(&["world.size = [64, 64]", "species.boid.count = 20", &format!("seed = {seed}")]);
        world.run(400).unwrap();
        let sum = |axis: usize| moments(&world).iter().map(|boid| boid.velocity[axis]).sum::<f64>();
        sum(1).atan2(sum(0))
    };
    let headings: Vec<_> = (0..SEEDS).map(heading).collect();
    // One favoured way shows in the first harmonic, an axis in the second, and the grid in the fourth.
    for harmonic in [1.0, 2.0, 4.0] {
        let sum =
            |part: fn(f64) -> f64| headings.iter().map(|angle| part(angle * harmonic)).sum::<f64>();
        let rayleigh = (sum(f64::cos).powi(2) + sum(f64::sin).powi(2)) / f64::from(SEEDS);
        // Even headings pass this bound 99.7 times in 100.
        assert!(rayleigh < 5.8, "harmonic {harmonic}: {rayleigh}");
    }
}
