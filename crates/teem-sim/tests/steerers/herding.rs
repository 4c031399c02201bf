//! Herds that roam, gather, follow a scout and find their way.

use teem_sim::{Scene, Stroke};

use crate::common::*;
use crate::sky::{changed, flights, plane};
use crate::veld::*;
use crate::watch::*;

const SIGHT: f64 = 24.0;
const PERSONAL_DISTANCE: f64 = 5.0;
const SCOUTING: &str = "species.zebra.drives = [['follow_leader', 'roam', 'gather', 'separate']]";

fn destination(world: &teem_sim::World) -> Point {
    world.herds().unwrap().destination(0).unwrap().map(|at| f64::from(at) + 0.5)
}

#[track_caller]
fn assert_travels_well(seen: &Watch, destinations: u32) {
    assert!(seen.destinations >= destinations && seen.times_in_a_wall == 0, "{seen:?}");
    assert!(seen.one_group >= 0.95 && seen.jitter < 0.01 && seen.at_a_wall < 0.02, "{seen:?}");
    let (least, most) = (seen.least_spacing, seen.most_spacing);
    assert!(least > 0.7 * PERSONAL_DISTANCE && most < 2.0 * PERSONAL_DISTANCE, "{seen:?}");
}

#[test]
fn when_any_member_arrives_the_whole_herd_gets_a_new_destination() {
    let mut world = begin(&herd("species.zebra.count = 40"));
    world.run(1).unwrap();
    for reached in 1..=4 {
        let (old, mut nearest) = (destination(&world), f64::INFINITY);
        run_until(&mut world, 1500, |world| {
            let gaps = places(world, "zebra").into_iter().map(|place| gap(place, old));
            nearest = gaps.fold(nearest, f64::min);
            destination(world) != old
        });
        assert_eq!(metric(&world, "destinations_reached"), f64::from(reached));
        assert!(nearest <= 6.0 && gap(middle(&places(&world, "zebra")), old) > 12.0);
    }
}

#[test]
fn a_destination_is_never_where_the_herd_cannot_go() {
    let walled = map([120, 60], |x, _| x == 50);
    let mut world =
        begin(&herd(&format!("{walled}\n{}", placed("zebra", block([10.0, 20.0], 3, 2)))));
    for _ in 0..200 {
        world.run(10).unwrap();
        assert!(destination(&world)[0] < 50.0);
    }
    assert!(metric(&world, "destinations_reached") >= 10.0);
}

#[test]
fn a_member_moves_to_the_centre_at_half_its_speed() {
    let apart = ".drives = ['gather']\n.speed = 0.8\n.max_force = 1\n.place = [{ at = [20, 100] }, { at = [180, 100] }]";
    let [west, east] = &flights(&plane(apart), 5)[4][..] else { panic!() };
    assert!((west.velocity[0] - 0.4).abs() < 0.001 && (east.velocity[0] + 0.4).abs() < 0.001);

    // Across a wrapping edge their centre lies between them the short way.
    let wrapping = changed(&plane(apart), "world.edges = 'wrap'");
    let [west, east] = &flights(&wrapping, 5)[4][..] else { panic!() };
    assert!((west.velocity[0] + 0.4).abs() < 0.001 && (east.velocity[0] - 0.4).abs() < 0.001);
}

#[test]
fn the_centre_is_worked_out_afresh_in_every_tick() {
    let mut world = begin(&herd("species.zebra.gather.spacing = 0"));
    for _ in 0..30 {
        world.run(1).unwrap();
        let (places, desires) = (
            places(&world, "zebra"),
            world.inspect(0).unwrap().unwrap().reasoning.unwrap().desires,
        );
        let aim = desires.iter().find(|desire| desire.name == "gather").unwrap().aim.unwrap();
        let aim = [0, 1].map(|axis| places[0][axis] + f64::from(aim[axis]));
        assert!(gap(aim, middle(&places)) < 0.001);
    }
}

#[test]
fn a_herd_neither_bunches_nor_scatters_as_it_travels() {
    for (count, seed, ticks, destinations) in
        [(10, 1, 8000, 10), (10, 2, 8000, 10), (1000, 3, 1000, 2)]
    {
        let changes = [format!("species.zebra.count = {count}"), format!("seed = {seed}")];
        let scene = changed(&Scene::open("herd").unwrap(), &changes.join("\n"));
        let seen = watch(&mut begin(&scene), ticks, SIGHT);
        assert_travels_well(&seen, destinations);
        assert!(seen.elongation < 2.5, "{seen:?}");
    }
}

#[test]
fn a_herd_stays_together_through_doors_one_cell_wide() {
    let is_door =
        |along: u32, across: u32| along % 16 == 1 + (along / 16 * 7 + across * 5 / 16) % 15;
    let rooms =
        map([161, 161], |x, y| x % 16 == 0 && !is_door(y, x) || y % 16 == 0 && !is_door(x, y));
    for seed in 1..=2 {
        let scene = herd(&format!("{rooms}\nspecies.zebra.count = 10\nseed = {seed}"));
        let seen = watch(&mut begin(&scene), 8000, SIGHT);
        assert!(seen.destinations >= 10 && seen.times_in_a_wall == 0, "{seen:?}");
        // Half of such a door is beside a wall, and some neighbours have a wall between them.
        assert!(seen.one_group >= 0.95 && seen.jitter < 0.015 && seen.at_a_wall < 0.04, "{seen:?}");
        assert!(seen.least_spacing > 0.6 * PERSONAL_DISTANCE, "{seen:?}");
        assert!((seen.spacing / PERSONAL_DISTANCE - 1.0).abs() < 0.15, "{seen:?}");
    }
}

/// Two stand to either side of the door and wait for a third, which their personal distance holds off.
#[test]
fn those_who_wait_at_a_door_do_not_keep_the_first_from_it() {
    let rooms = map([140, 17], |x, y| x % 139 == 0 || y % 16 == 0 || x == 16 && y != 8);
    let xs = [13.7, 13.8, 11.3, 7.5, 5.1, 10.0, 9.0, 3.6];
    let ys = [10.9, 5.3, 8.1, 9.0, 13.0, 13.0, 4.1, 7.9];
    let places: Vec<_> = xs.iter().zip(ys).map(|(x, y)| format!("{{ at = [{x}, {y}] }}")).collect();
    let zebras = format!("species.zebra = {{ count = 0, place = [{}] }}", places.join(", "));
    let late = (1..=40).map(|seed| {
        let mut world = begin(&herd(&format!("{rooms}\n{zebras}\nseed = {seed}")));
        world.run(500).unwrap();
        creature_cells(&world).iter().filter(|cell| cell[0] < 17).count()
    });
    assert!(late.sum::<usize>() <= 2);
}

#[test]
fn followers_keep_their_distance_from_the_scout_and_from_one_another() {
    let mut world =
        begin(&herd(&format!("{SCOUTING}\nspecies.zebra.count = 40\nworld.boulders = 4")));
    world.run(100).unwrap();
    let (mut too_near, mut old) = (0, destination(&world));
    for _ in 0..500 {
        world.run(8).unwrap();
        let (places, drives) = (places(&world, "zebra"), drives(&world, "zebra"));
        let nearest = places[1..].iter().map(|&p| gap(p, places[0])).fold(f64::INFINITY, f64::min);
        too_near += u32::from(nearest < 10.0);
        assert!(nearest < SIGHT && mean_spacing(&places[1..]) > 0.8 * PERSONAL_DISTANCE);
        assert!(!drives[1..].contains(&"roam".into()), "only the scout knows the way");
        if destination(&world) != old {
            assert!(gap(places[0], std::mem::replace(&mut old, destination(&world))) < 10.0);
        }
    }
    // It walks back through them when its new destination lies that way.
    assert!(too_near < 100 && metric(&world, "destinations_reached") >= 5.0, "{too_near}");
}

#[test]
fn a_running_herd_grows_and_shrinks_to_its_setting() {
    let mut world = begin(&herd(""));
    world.run(50).unwrap();
    for members in [90, 5] {
        let saved = Scene::from_save(world.to_save().unwrap()).unwrap();
        world = begin(&changed(&saved, &format!("species.zebra.roam.members = {members}")));
        world.run(100).unwrap();
        let places = places(&world, "zebra");
        assert!(places.len() == members && mean_spacing(&places) > 0.8 * PERSONAL_DISTANCE);
        assert!(is_one_group(&places, SIGHT) && world.creatures().unwrap()[0].id == 0);
    }
}

#[test]
fn each_species_keeps_to_its_own_herd_at_its_own_speed_and_spacing() {
    let names = ["giraffe", "zebra", "ostrich"];
    let calm = |(name, spacing)| {
        let blend = format!("roam.weight = 0.2, gather = {{ weight = 0.2, spacing = {spacing} }}");
        format!(
            "species.{name} = {{ count = 12, drives = [['roam', 'gather', 'separate']], {blend} }}\n"
        )
    };
    let mut world =
        begin(&savanna(&names.into_iter().zip([13, 7, 9]).map(calm).collect::<String>()));
    let (mut speeds, mut spacings, mut apart) = ([0.0; 3], [0.0; 3], 0.0);
    for _ in 0..100 {
        let before = names.map(|name| middle(&places(&world, name)));
        world.run(20).unwrap();
        for (i, herd) in names.map(|name| places(&world, name)).iter().enumerate() {
            assert!(is_one_group(herd, SIGHT));
            speeds[i] += gap(before[i], middle(herd));
            spacings[i] += mean_spacing(herd);
            apart += gap(before[i], before[(i + 1) % 3]) / 300.0;
        }
    }
    assert!(speeds[0] * 1.1 < speeds[1] && speeds[1] * 1.1 < speeds[2], "{speeds:?}");
    assert!(spacings[1] * 1.1 < spacings[2] && spacings[2] * 1.1 < spacings[0], "{spacings:?}");
    assert!(apart > 50.0, "{apart}");
}

#[test]
fn a_herd_finds_its_way_out_of_a_trap() {
    // It opens to the west, and nearly all the ground lies to the east of it.
    let trap =
        |x, y| (8..=50).contains(&x) && [10, 40].contains(&y) || x == 50 && (10..40).contains(&y);
    let inside = placed("zebra", block([34.0, 18.0], 3, 3));
    let mut world = begin(&herd(&format!("{}\n{inside}", map([200, 51], trap))));
    world.run(1).unwrap();
    assert!(destination(&world)[0] > 50.0);
    run_until(&mut world, 900, |world| metric(world, "destinations_reached") == 1.0);
    assert!(is_one_group(&places(&world, "zebra"), SIGHT));
}

#[test]
fn a_route_leads_only_through_gaps_that_the_body_fits() {
    let wall = map([120, 90], |x, y| x == 40 && !(20..22).contains(&y) && !(76..81).contains(&y));
    let rows_crossed = |size: u32| {
        let alone = placed("zebra", [[20.0, 20.0]]);
        let mut world = begin(&herd(&format!("{wall}\n{alone}\nspecies.zebra.size = {size}")));
        let mut rows = Vec::new();
        for _ in 0..5000 {
            world.run(1).unwrap();
            rows.extend(
                creature_cells(&world).iter().filter(|cell| cell[0] == 40).map(|cell| cell[1]),
            );
        }
        [rows.iter().any(|&y| y < 50), rows.iter().any(|&y| y > 50)]
    };
    // A body is half its size wide.
    assert!(rows_crossed(4)[0]);
    assert_eq!(rows_crossed(6), [false, true]);
    assert_eq!(rows_crossed(12), [false, false]);
}

#[test]
fn a_painted_wall_sends_the_herd_round_it_to_the_same_destination() {
    let start = placed("zebra", block([8.0, 30.0], 3, 3));
    let mut world = begin(&herd(&format!("world.size = [240, 70]\n{start}")));
    world.run(3).unwrap();
    let goal = destination(&world);
    assert!(goal[0] > 60.0);
    world.paint(&Stroke::rect("rock", [45, 8], [3, 62])).unwrap();
    let mut northmost = f64::INFINITY;
    run_until(&mut world, 1000, |world| {
        northmost = northmost.min(middle(&places(world, "zebra"))[1]);
        assert!(destination(world) == goal || metric(world, "destinations_reached") == 1.0);
        destination(world) != goal
    });
    assert!(northmost < 12.0 && places(&world, "zebra").iter().all(|place| place[0] > 48.0));
}

#[test]
fn what_herds_cannot_live_in_is_refused_by_name() {
    assert_mentions(&refusal(Scene::open_with("flock", &["world.lakes = 1"])), &["lakes", "water"]);
    let vast = herd("world.size = [4097, 4096]");
    let refused = teem_sim::World::new(&vast, &teem_sim::Plain);
    assert_mentions(&refusal(refused), &["world.size", "16777216", "4097×4096"]);
}
