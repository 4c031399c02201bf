//! Who is caught: all that are touched, and nobody else.

use crate::field::*;

#[test]
fn nothing_is_killed_or_born_through_a_diagonal_wall() {
    let world = after(
        3000,
        &format!(
            "{}
             species.zebra = {{ body = 'steerer', size = 2, speed = 0, max_speed = 0, budget = 60, drives = ['breed'], \
                place = [{{ at = [19.5, 20.5] }}, {{ at = [21.5, 22.5] }}], breed = {{ interval = 50, lifespan = 0 }} }}
             species.lion = {{ body = 'steerer', size = 2, place = [{{ at = [21.5, 19.5] }}], drives = ['charge', 'stalk'] }}",
            diagonal_wall(40)
        ),
    );
    let zebras = places(&world, "zebra");
    assert!(zebras.len() > 30 && zebras.iter().all(|[x, y]| x.floor() < y.floor()));
    assert_eq!(metric(&world, "kills"), 0.0);
}

#[test]
fn those_on_two_sides_of_a_wall_do_not_touch() {
    let touches = |other: [f64; 2]| {
        let text = format!(
            "{}
             species.one = {{ body = 'agent', place = [{{ at = [4.9, 5.1] }}, {{ at = {other:?} }}], vars.met = 0 }}
             rules.code = '''\n@step(one)\ndef feel(me):\n    me.met = len(me.touching(one))'''",
            diagonal_wall(12)
        );
        column(&after(1, &text), "met")
    };
    assert_eq!([touches([4.6, 5.4]), touches([5.1, 4.9])], [[1.0; 2], [0.0; 2]]);
}

#[test]
fn those_that_pass_within_a_tick_have_touched() {
    let meetings = |speed: f64, aside: f64| {
        let text = format!(
            "world.size = [300, 20]
             species.one = {{ body = 'steerer', drives = [], max_speed = 64, vars.met = false, place = [\
                {{ at = [10, 10], velocity = [{speed}, 0] }}, {{ at = [133, {}], velocity = [-{speed}, 0] }}] }}
             rules.code = '''\n@step(one)\ndef feel(me):\n    me.met = me.met or len(me.touching(one)) > 0'''",
            10.0 + aside
        );
        column(&after((100.0 / speed) as u64, &text), "met")
    };
    for speed in [0.5, 7.0, 25.0] {
        assert_eq!([meetings(speed, 1.9), meetings(speed, 2.1)], [[1.0; 2], [0.0; 2]], "{speed}");
    }
}

#[test]
fn a_faster_hunter_kills_no_less() {
    let kills = [0.5, 2.0, 8.0, 30.0].map(|speed| {
        let text = format!(
            "world.size = [200, 200]
             species.hen = {{ body = 'steerer', count = 200, speed = 0, max_speed = 0, drives = [] }}
             species.fox = {{ body = 'steerer', count = 1, max_speed = 64, max_force = 100, drives = ['charge', 'stalk'], \
                charge = {{ speed = {speed}, distance = 80, stamina = 400 }} }}"
        );
        metric(&after(3000, &text), "kills")
    });
    assert!(kills[0] > 5.0 && kills.is_sorted(), "{kills:?}");
}

#[test]
fn the_old_and_the_young_of_a_large_species_are_caught_alike() {
    let world = after(
        1500,
        "world.size = [80, 80]
         species.hen = { body = 'pather', count = 1200, drives = ['wander'] }
         species.fox = { body = 'pather', count = 8, speed = 0.25, drives = ['hunt'], hunt = { prey = 'hen', meal = 10 } }",
    );
    let left = world.creatures().unwrap();
    let caught =
        |ids: std::ops::Range<u32>| 600 - left.iter().filter(|hen| ids.contains(&hen.id)).count();
    let (older, younger) = (caught(0..600), caught(600..1200));
    assert!(older + younger > 300 && older.abs_diff(younger) < 50, "{older} {younger}");
}

#[test]
fn a_hunter_finds_the_one_in_reach_among_a_hundred_that_are_not() {
    let penned: Vec<_> =
        (0..100).map(|i| format!("{{ at = [{}.5, {}.5] }}", i % 10, 15 + i / 10)).collect();
    let world = after(
        1500,
        &format!(
            "{}
             species.hen = {{ body = 'steerer', speed = 0, max_speed = 0, drives = [], place = [{}, {{ at = [38, 2] }}] }}
             species.fox = {{ body = 'steerer', place = [{{ at = [18, 12] }}], drives = ['charge', 'stalk'] }}",
            diagonal_wall(40),
            penned.join(", ")
        ),
    );
    assert_eq!([metric(&world, "kills"), metric(&world, "population_hen")], [1.0, 100.0]);
}
