//! Living, feeding and reappearing.

use teem_sim::Scene;

use crate::common::*;
use crate::dish::*;

fn lives<const N: usize>(scene: &Scene, ticks: [u64; N]) -> [u32; N] {
    ticks.map(|ticks| first(&after(scene, ticks)).life.unwrap())
}

/// A germ with 10 ticks to live, on a trail of 100 everywhere.
fn feeding(settings: &str) -> Scene {
    dish(&format!(
        "species.germ = {{ life = 10, deposit = 0, drives = ['feed'], feed = {{ {settings} }} }}
         species.germ.place = [{{ at = [1.5, 1.5], velocity = [1, 0] }}]
         fields.sugar = {{}}
         edit = [{{ element = 'trail', rect = [0, 0, 32, 32] }}]"
    ))
}

#[test]
fn life_runs_down_and_is_new_when_it_reaches_zero() {
    let scene = dish("species.germ = { count = 1, life = 3 }");
    assert_eq!(lives(&scene, [0, 1, 2, 3, 4, 5, 6]), [3, 2, 1, 3, 2, 1, 3]);
    assert_eq!([2, 3, 4].map(|ticks| first(&after(&scene, ticks)).age), [2, 0, 1]);
}

#[test]
fn a_life_of_zero_is_for_ever() {
    let world = after(&dish("world.size = [4, 4]\nspecies.germ.count = 1"), 66_000);
    assert_eq!((first(&world).life, first(&world).age), (None, 66_000));
}

#[test]
fn feeding_gains_life_up_to_the_cap() {
    assert_eq!(lives(&feeding("gain = 5, cap = 20"), [1, 2, 3, 4, 25]), [14, 18, 20, 20, 20]);
    assert_eq!(lives(&feeding("gain = 65535, cap = 65535"), [1, 2]), [65_535; 2]);
}

#[test]
fn a_cap_takes_no_life_away() {
    assert_eq!(lives(&feeding("gain = 5, cap = 7"), [1, 2, 3, 4, 25]), [9, 8, 7, 7, 7]);
}

#[test]
fn only_a_strong_enough_trail_of_the_right_field_feeds() {
    assert_eq!(lives(&feeding("gain = 3, threshold = 100"), [4]), [18]);
    assert_eq!(lives(&feeding("gain = 3, threshold = 100.001"), [4]), [6]);
    assert_eq!(lives(&feeding("gain = 3, on = 'sugar'"), [4]), [6]);
}

#[test]
fn a_meal_in_its_last_tick_saves_it() {
    let world = after(&changed(&feeding("gain = 1"), "species.germ.life = 1"), 20);
    assert_eq!((first(&world).age, first(&world).position), (20, [21.5, 1.5, 0.0]));
}

#[test]
fn they_reappear_evenly_over_the_open_cells_facing_every_way() {
    let place = crowd(3000, "{ at = [0.5, 0.5], velocity = [1, 0] }");
    let scene = drawn(
        ".#f.#
         s#.h#",
        &format!("species.germ = {{ life = 2, speed = 0.001, place = {place} }}"),
    );
    let cells = creature_cells(&after(&scene, 2));
    let counts = [[0, 0], [3, 0], [2, 1]].map(|open| cells.iter().filter(|&&c| c == open).count());
    assert_eq!(counts.iter().sum::<usize>(), 3000);
    assert!(counts.iter().all(|count| (900..1100).contains(count)), "{counts:?}");

    let mut quadrants = [0; 4];
    for germ in after(&scene, 3).creatures().unwrap() {
        quadrants[usize::from(germ.velocity[0] < 0.0) + 2 * usize::from(germ.velocity[1] < 0.0)] +=
            1;
    }
    assert!(quadrants.iter().all(|count| (660..840).contains(count)), "{quadrants:?}");
}

#[test]
fn no_line_is_drawn_across_the_jump() {
    for seed in 1..=20 {
        let scene = dish(&format!(
            "seed = {seed}
             world.edges = 'wrap'
             species.germ = {{ life = 3, place = [{{ at = [0.5, 0.5], velocity = [1, 0] }}] }}"
        ));
        let (before, jumped, moved) = (after(&scene, 2), after(&scene, 3), after(&scene, 4));
        assert_ne!(first(&jumped).position, [3.5, 0.5, 0.0]);
        assert_eq!(jumped.field("trail"), before.field("trail"));

        let mut expected = before.field("trail").unwrap();
        for [x, y] in [creature_cells(&jumped)[0], creature_cells(&moved)[0]] {
            expected[(y * 32 + x) as usize] += 1.0;
        }
        assert_eq!(moved.field("trail").unwrap(), expected);
    }
}

#[test]
fn the_population_stays_the_same_through_many_lives() {
    let scene = dish(
        "world.scatter.rock = 0.3
         species.germ = { count = 300, life = 7, drives = ['feed', 'sniff', 'wander'] }",
    );
    let mut world = start(&scene);
    for _ in 0..60 {
        world.run(1).unwrap();
        assert!(world.creatures().unwrap().iter().map(|germ| germ.id).eq(0..300));
        assert_eq!(metric(&world, "bacteria"), 300);
    }
    assert!(world.creatures().unwrap().iter().any(|germ| germ.age < 7));
}

#[test]
fn a_buried_microbe_waits_for_an_open_cell_and_reappears_there() {
    let scene = dish(
        "world.size = [4, 4]
         species.germ.place = [{ at = [0.5, 0.5] }]
         edit = [{ element = 'rock', rect = [0, 0, 4, 4] }, { tick = 5, element = 'erase', at = [3, 2] }]",
    );
    assert_eq!(creature_cells(&after(&scene, 5)), [[0, 0]]);
    assert_eq!(levels(&after(&scene, 5), "trail"), ["...."; 4]);
    assert_eq!(creature_cells(&after(&scene, 8)), [[3, 2]]);
}
