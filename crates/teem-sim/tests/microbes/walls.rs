//! Matter and the world's walls stop microbes and their trails.

use crate::common::*;
use crate::dish::*;

#[test]
fn a_fast_microbe_stops_before_a_thin_wall_and_so_does_its_line() {
    let scene = drawn(
        ".....#......",
        "species.germ = { speed = 9, place = [{ at = [0.5, 0.5], velocity = [1, 0] }] }",
    );
    let world = after(&scene, 1);
    assert_eq!(first(&world).position, [4.5, 0.5, 0.0]);
    assert_eq!(levels(&world, "trail"), ["11111......."]);
}

#[test]
fn neither_microbes_nor_trail_get_past_a_straight_or_a_diagonal_wall() {
    let straight = "...#...\n".repeat(5);
    let diagonal = ".....#.
                    ....#..
                    ...#...
                    ..#....
                    .#.....";
    let place = crowd(60, "{ at = [0.5, 0.5] }");
    for (map, speed) in
        [&straight, diagonal].into_iter().flat_map(|m| [(m, 0.7), (m, 1.0), (m, 32.0)])
    {
        let scene = drawn(
            map,
            &format!(
                "fields.trail.spread = 1
                 species.germ = {{ speed = {speed}, drives = [['sniff', 'wander']], place = {place} }}"
            ),
        );
        let world = after(&scene, 300);
        let walls: Vec<_> = rows(&world).iter().map(|row| row.find('#').unwrap()).collect();
        for (row, &wall) in levels(&world, "trail").iter().zip(&walls) {
            assert_eq!(*row, "+".repeat(wall) + &".".repeat(7 - wall), "at {speed}");
        }
        assert!(creature_cells(&world).iter().all(|&[x, y]| (x as usize) < walls[y as usize]));
    }
}

#[test]
fn it_passes_one_corner_but_not_between_two() {
    let cell_after = |map| {
        let place = "species.germ.place = [{ at = [0.5, 0.5], velocity = [1, 1] }]";
        creature_cells(&after(&drawn(map, place), 1))[0]
    };
    assert_eq!(cell_after(".#\n.."), [1, 1]);
    assert_eq!(cell_after(".#\n#."), [0, 0]);
}

#[test]
fn microbes_that_hit_the_worlds_wall_swim_off_to_either_side() {
    let place = crowd(1000, "{ at = [31.5, 16.5], velocity = [1, 0] }");
    let scene = dish(&format!("species.germ.place = {place}"));
    assert_eq!(creature_cells(&after(&scene, 1)), [[31, 16]; 1000]);
    let world = after(&scene, 14);
    let germs = world.creatures().unwrap();
    let above = germs.iter().filter(|germ| germ.position[1] < 16.5).count();
    assert!((450..550).contains(&above), "{above}");
    assert!(germs.iter().all(|germ| (17.0..32.0).contains(&germ.position[0])));
    assert!(germs.iter().all(|germ| germ.position != [31.5, 16.5, 0.0]));
}
