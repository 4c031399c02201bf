//! Swimming, and the trail that it leaves.

use crate::common::*;
use crate::dish::*;

#[test]
fn it_swims_along_its_heading_at_its_species_speed() {
    for (speed, x) in [(0.0, 2.5), (0.25, 3.5), (1.0, 6.5), (6.0, 26.5)] {
        let scene = dish(&format!(
            "species.germ = {{ speed = {speed}, place = [{{ at = [2.5, 4.5], velocity = [9, 0] }}] }}"
        ));
        let world = after(&scene, 4);
        assert_eq!(first(&world).position, [x, 4.5, 0.0]);
        assert_eq!(first(&world).velocity, [speed, 0.0, 0.0]);
    }
}

#[test]
fn a_fast_microbe_draws_an_unbroken_line() {
    let scene = dish(
        "world.size = [16, 3]
         species.germ = { speed = 6, place = [{ at = [1.5, 1.5], velocity = [1, 0] }] }",
    );
    assert_eq!(levels(&after(&scene, 1), "trail")[1], ".1111111........");
    assert_eq!(
        levels(&after(&scene, 2), "trail"),
        ["................", ".1111111111111..", "................"]
    );
}

#[test]
fn a_line_goes_over_a_wrapping_edge_and_not_back_through_the_world() {
    let scene = dish(
        "world = { size = [12, 1], edges = 'wrap' }
         species.germ = { speed = 5, place = [{ at = [9.5, 0.5], velocity = [1, 0] }] }",
    );
    assert_eq!(levels(&after(&scene, 1), "trail"), ["111......111"]);
}

#[test]
fn a_diagonal_line_is_unbroken_across_a_wrapping_corner() {
    let scene = dish(
        "world = { size = [7, 7], edges = 'wrap' }
         species.germ = { speed = 6, place = [{ at = [1.5, 1.5], velocity = [-1, -1] }] }",
    );
    #[rustfmt::skip]
    assert_eq!(levels(&after(&scene, 1), "trail"), [
        "2......",
        ".1.....",
        ".......",
        ".......",
        "....2..",
        ".....1.",
        "......1",
    ]);
}

#[test]
fn at_any_speed_and_heading_the_line_has_no_gap_and_no_stray_cell() {
    for (degrees, speed) in (0..360).step_by(7).zip([1.01, 2.5, 7.3, 19.9, 32.0].iter().cycle()) {
        let (dy, dx) = f64::from(degrees).to_radians().sin_cos();
        let scene = dish(&format!(
            "world = {{ size = [80, 80], edges = 'wrap' }}
             species.germ = {{ speed = {speed}, place = [{{ at = [1.3, 78.6], velocity = [{dx:.5}, {dy:.5}] }}] }}"
        ));
        // Each marked cell's middle, from the start and by the short way round.
        let offset = |cell: usize, from: f64| (cell as f64 + 0.5 - from + 120.0) % 80.0 - 40.0;
        let trail = after(&scene, 1).field("trail").unwrap();
        let marked = (0..80 * 80).filter(|&i| trail[i] > 0.0);
        let mut line: Vec<_> =
            marked.map(|i| [offset(i % 80, 1.3), offset(i / 80, 78.6)]).collect();
        let along = |[x, y]: [f64; 2]| x * dx + y * dy;
        line.sort_by(|&a, &b| along(a).total_cmp(&along(b)));

        let case = format!("{degrees}° at {speed}: {line:?}");
        assert!(along(line[0]).abs() < 0.75, "{case}");
        assert!((along(line[line.len() - 1]) - speed).abs() < 0.75, "{case}");
        assert!(line.iter().all(|[x, y]| (x * dy - y * dx).abs() < 0.9), "{case}");
        let touch = |pair: &[[f64; 2]]| (0..2).all(|i| (pair[0][i] - pair[1][i]).abs() < 1.5);
        assert!(line.windows(2).all(touch), "{case}");
    }
}

#[test]
fn the_field_fades_before_new_trail_is_added() {
    let scene = dish(
        "world.size = [6, 1]
         fields.trail.fade = 0.5
         species.germ = { deposit = 8, place = [{ at = [0.5, 0.5], velocity = [1, 0] }] }",
    );
    assert_eq!(after(&scene, 4).field("trail").unwrap(), [1.0, 1.0, 2.0, 4.0, 8.0, 0.0]);
    let fleeting = changed(&scene, "fields.trail = { fade = 1, spread = 1 }");
    assert_eq!(levels(&after(&fleeting, 4), "trail"), ["....8."]);
}

#[test]
fn the_trails_of_a_crowd_add_up_and_saturate() {
    let place = crowd(700, "{ at = [0.5, 0.5], velocity = [1, 0] }");
    for (deposit, sum) in [(0.5, 350.0), (5.75, 4000.0), (4000.0, 4000.0)] {
        let scene = dish(&format!(
            "world.size = [4, 1]
             species.germ = {{ deposit = {deposit}, place = {place} }}"
        ));
        assert_eq!(after(&scene, 2).field("trail").unwrap(), [sum, sum, sum, 0.0]);
    }
}

#[test]
fn each_species_lays_its_own_field() {
    let scene = dish(
        "world.size = [4, 2]
         fields.rival = { spread = 0, fade = 0 }
         species.germ.place = [{ at = [0.5, 0.5], velocity = [1, 0] }]
         species.other = { body = 'microbe', lays = 'rival', deposit = 3, drives = [] }
         species.other.place = [{ at = [3.5, 1.5], velocity = [-1, 0] }]",
    );
    let world = after(&scene, 2);
    assert_eq!(levels(&world, "trail"), ["111.", "...."]);
    assert_eq!(levels(&world, "rival"), ["....", ".333"]);
}

#[test]
fn the_brush_raises_a_field_to_its_full_level_in_open_cells() {
    let scene = drawn(
        "..#...",
        "fields.trail.full = 4
         species.germ = { deposit = 7, place = [{ at = [0.5, 0.5], velocity = [1, 0] }] }
         edit = [{ tick = 1, element = 'trail', rect = [1, 0, 4, 1] }]",
    );
    let world = after(&scene, 2);
    assert_eq!(levels(&world, "trail"), ["77.44."]);
    assert_eq!(rows(&world), ["..#..."]);
}
