//! Paths at any angle.

use proptest::prelude::*;
use teem_nav::{Level, Maps, NavMesh, Recipe, Template, Tile};

use crate::random::{seeded, some_of};
use crate::support::*;

fn fits(level: &Level, [x, y]: [f32; 2], body: f32) -> bool {
    let covered = |at: f32| (at - body / 2.0).floor() as i32..=(at + body / 2.0).floor() as i32;
    covered(y).all(|y| covered(x).all(|x| level.tile([x, y]) == Some(Tile::Open)))
}

#[test]
fn a_path_bends_round_a_wall_at_half_the_bodys_width() {
    let level = level(".......\n.......\n...#...\n...#...");
    let path = NavMesh::new(&level, 1.0).unwrap().path([0.5, 3.5], [6.5, 3.5]).unwrap().unwrap();
    let near_whole_halves = |point: &[f32; 2]| point.map(|at| (at * 50.0).round() / 50.0);
    let points: Vec<_> = path.points.iter().map(near_whole_halves).collect();
    assert_eq!(points, [[0.5, 3.5], [2.5, 1.5], [4.5, 1.5], [6.5, 3.5]]);
    assert!((path.length - (2.0 + 4.0 * 2f32.sqrt())).abs() < 0.03);
}

#[test]
fn a_body_passes_a_gap_of_its_size_and_no_narrower() {
    let level = level("...#...\n.......\n...#...");
    let passes =
        |body| NavMesh::new(&level, body).unwrap().path([1.5, 1.5], [5.5, 1.5]).unwrap().is_some();
    assert_eq!([0.0, 0.5, 1.0, 1.1, 3.0].map(passes), [true, true, true, false, false]);
}

#[test]
fn a_body_that_does_not_fit_is_refused() {
    let mesh =
        NavMesh::new(&Level::from_fn_at([-4, 0], [4, 2], |_| Tile::Open).unwrap(), 1.0).unwrap();
    assert!(mesh.contains([-3.5, 0.5]) && !mesh.contains([-3.9, 0.5]));
    assert_eq!(mesh.path([-3.5, 1.0], [-1.5, 1.0]).unwrap().unwrap().length, 2.0);
    for point in [[-3.9, 0.5], [1e30, 1.0], [f32::NAN, 1.0]] {
        assert_refused(mesh.path([-2.0, 1.0], point), &["in a wall or off the map"]);
    }
    assert_refused(NavMesh::new(&level("."), f32::NAN), &["0 to 16"]);
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_path_is_clear_of_walls_and_no_longer_than_a_walkers(
        size in [1..20u32, 1..20u32], percent in 0..45u64, seed: u64, body in 0.05..=1.0f32
    ) {
        let level = scattered(size, percent, seed);
        let (mesh, open) = (NavMesh::new(&level, body).unwrap(), open_tiles(&level));
        let maps = Maps::bake(&level, &Template::walker(), Recipe::NOTHING).unwrap();
        for (from, to) in some_of(&open).flat_map(|from| open.iter().map(move |&to| (from, to))) {
            let [start, goal] = [from, to].map(|tile| tile.map(|at| at as f32 + 0.5));
            let (path, walked) = (mesh.path(start, goal).unwrap(), length(&maps, from, to));
            prop_assert_eq!(path.is_some(), walked.is_some());
            let Some((path, walked)) = path.zip(walked) else { continue };
            prop_assert!(f64::from(path.length) <= walked + 0.002);
            for (leg, step) in path.points.windows(2).flat_map(|leg| (0..=40).map(move |step| (leg, step))) {
                let along = |axis: usize| leg[0][axis] + (leg[1][axis] - leg[0][axis]) * step as f32 / 40.0;
                prop_assert!(fits(&level, [along(0), along(1)], body - 0.02), "{:?}", path);
            }
        }
    }
}

#[test]
fn a_mesh_keeps_off_water_unless_told_otherwise() {
    let moat = level("..~..");
    let crosses = |mesh: NavMesh| mesh.path([0.5, 0.5], [4.5, 0.5]).unwrap().is_some();
    assert!(!crosses(NavMesh::new(&moat, 0.5).unwrap()));
    assert!(crosses(NavMesh::keeping_off(&moat, 0.5, |_| false).unwrap()));
}

#[test]
fn a_mesh_gives_no_way_through_a_wall_that_came_later() {
    let mut level = level(".....");
    let mesh = NavMesh::new(&level, 0.5).unwrap();
    level.set_tile([2, 0], teem_nav::Tile::Solid).unwrap();
    assert_refused(mesh.path([0.5, 0.5], [4.5, 0.5]), &["edited"]);
    assert!(!mesh.contains([2.5, 0.5]));
}
