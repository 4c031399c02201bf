//! Fields: spreading, fading, walls and emitters.

use crate::sandbox::{Sandbox, TOP_VIEW};

/// A world after one tick, in which each `l` is a lamp that holds the field `glow` at 4,000.
fn lit(map: &str, spread: f64, fade: f64) -> Sandbox {
    let settings = format!(
        "{TOP_VIEW}
         fields.glow = {{ spread = {spread}, fade = {fade} }}
         materials.lamp = {{ letter = 'l', kind = 'solid', emits.glow = 4000 }}"
    );
    let mut world = Sandbox::new(map, &settings);
    world.run(1);
    world
}

/// The same, with each lamp taken away and its glow left behind.
fn puffed(map: &str, spread: f64, fade: f64) -> Sandbox {
    let mut world = lit(map, spread, fade);
    world.cells().all('l').into_iter().for_each(|lamp| world.dab("erase", lamp, 1));
    world
}

#[track_caller]
fn assert_within_a_percent(level: f32, expected: f32) {
    assert!((level / expected - 1.0).abs() < 0.01, "{level} is not {expected}");
}

#[test]
fn a_puff_spreads_evenly_at_its_rate() {
    let mut world = puffed("... .l. ...", 0.5, 0.0);
    world.run(1);
    assert_eq!(world.field("glow"), [125., 250., 125., 250., 2500., 250., 125., 250., 125.]);
}

#[test]
fn spreading_in_a_closed_room_loses_nothing() {
    let mut world = puffed("l.... ..... .....", 0.5, 0.0);
    world.run(300);
    world.field("glow").iter().for_each(|&level| assert_within_a_percent(level, 4000.0 / 15.0));
}

/// In the rules' own steps, which a level this low shows exactly.
fn total(world: &Sandbox) -> u64 {
    world.field("glow").iter().map(|&level| (level * 65_536.0) as u64).sum()
}

fn faint_puff(map: &str, settings: &str, spread: f64, fade: f64) -> Sandbox {
    let field = format!("fields.glow = {{ spread = {spread}, fade = {fade}, full = 1 }}");
    let mut world = Sandbox::new(map, &format!("{TOP_VIEW}\n{settings}\n{field}"));
    world.dab("glow", [1, 1], 2);
    world
}

#[test]
fn spreading_keeps_every_step_of_a_level_also_beside_walls_and_across_edges() {
    let map = "....#..\n...#...\n.......\n..##.#.\n#......";
    for (edges, spread) in ["walls", "wrap"]
        .into_iter()
        .flat_map(|edges| [0.001, 0.37, 1.0].map(|spread| (edges, spread)))
    {
        let mut world = faint_puff(map, &format!("world.edges = '{edges}'"), spread, 0.0);
        world.dab("rock", [0, 0], 1);
        let before = total(&world);
        world.run(3000);
        assert!(before == 8 << 16 && world.level("glow", [4, 2]) > 0.0);
        assert_eq!(total(&world), before, "{spread} with {edges}");
    }
}

#[test]
fn the_smallest_fade_takes_just_its_share_of_a_faint_level() {
    for fade in [0.00001, 0.00002, 0.0001] {
        let mut world = faint_puff(".....\n.....\n.....\n.....", "", 0.5, fade);
        let before = total(&world);
        world.run(20_000);
        let taken = (before as f64 / total(&world) as f64).ln() / 20_000.0;
        assert_within_a_percent(taken as f32, fade as f32);
    }
}

#[test]
fn each_field_fades_at_its_own_rate() {
    let mut world = Sandbox::new(
        "l",
        "fields = { brief.fade = 0.5, lasting.fade = 0.25 }
         materials.lamp = { letter = 'l', kind = 'solid', emits = { brief = 64, lasting = 64 } }",
    );
    world.run(1);
    world.dab("erase", [0, 0], 1);
    world.run(3);
    assert_eq!([world.field("brief"), world.field("lasting")], [[8.0], [27.0]]);
}

#[test]
fn a_fade_of_a_thousandth_is_kept_to_and_ends_at_exactly_zero() {
    let mut world = puffed("l", 0.0, 0.001);
    world.run(1000);
    assert_within_a_percent(world.level("glow", [0, 0]), 4000.0 * 0.999_f32.powi(1000));
    world.run(9000);
    assert!(world.level("glow", [0, 0]) > 0.1, "it should still be at about 0.17");
    world.run(20_000);
    assert_eq!(world.field("glow"), [0.0]);
}

#[test]
fn a_spread_of_a_thousandth_is_kept_to() {
    let mut world = puffed("l.", 0.001, 0.0);
    world.run(1000);
    // A quarter of the share crosses each way, so the difference shrinks by half of it.
    let expected = 2000.0 * (1.0 - 0.9995_f32.powi(1000));
    assert_within_a_percent(world.level("glow", [1, 0]), expected);
}

#[test]
fn a_field_that_spreads_still_fades_to_exactly_zero() {
    let mut world = puffed("l.... ..#.. .....", 0.3, 0.01);
    world.run(100);
    assert!(world.level("glow", [4, 2]) > 1.0);
    world.run(2000);
    assert_eq!(world.field("glow"), [0.0; 15]);
}

#[test]
fn no_wall_lets_a_field_through() {
    for wall in ["#", "s", "d", "f", "h"] {
        let mut world = lit(&"l.#..\n..#..".replace('#', wall), 1.0, 0.0);
        world.run(200);
        assert!(world.level("glow", [1, 1]) > 3000.0);
        assert_eq!([[3, 0], [3, 1]].map(|cell| world.level("glow", cell)), [0.0; 2], "{wall}");
    }
}

#[test]
fn a_diagonal_wall_holds_a_field_until_it_is_breached() {
    let rising = "l..#
                  ..#.
                  .#..
                  #...";
    let falling = "#...
                   .#..
                   ..#.
                   l..#";
    for (map, beyond, brick) in [(rising, [2, 2], [2, 1]), (falling, [2, 1], [2, 2])] {
        let mut world = lit(map, 1.0, 0.0);
        world.run(200);
        assert_eq!(world.level("glow", beyond), 0.0);
        world.dab("erase", brick, 1);
        world.run(200);
        assert!(world.level("glow", beyond) > 1000.0);
    }
}

#[test]
fn a_field_saturates_instead_of_wrapping() {
    let mut world = lit("lll l.l lll", 1.0, 0.0);
    let levels = world.watch(100, |world| world.level("glow", [1, 1]));
    assert!(levels.is_sorted(), "{levels:?}");
    assert!((3999.9..=4000.0).contains(&levels[99]), "{levels:?}");
}

#[test]
fn a_crowd_laying_the_strongest_trail_in_one_cell_saturates_it() {
    let mut world = Sandbox::new(
        "h.",
        "species.ant = { count = 500, trail = 4000, trail_decay = 0, drives = ['wander'] }",
    );
    for level in world.watch(50, |world| world.level("home", [1, 0])) {
        assert_eq!(level, 4000.0);
    }
}

#[test]
fn home_and_food_each_radiate_their_own_scent() {
    let mut world = Sandbox::new("h....#....f", "species.ant.count = 0");
    world.run(1000);
    let (home, food) = (world.field("home"), world.field("food"));
    assert!(home[..5].is_sorted_by(|near, far| near > far) && home[4] > 0.0, "{home:?}");
    assert!(food[6..].is_sorted_by(|far, near| far < near) && food[6] > 0.0, "{food:?}");
    assert_eq!([&home[5..], &food[..6]], [[0.0; 6]; 2]);
}
