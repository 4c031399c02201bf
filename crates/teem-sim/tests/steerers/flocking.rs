//! Separating, aligning and cohering.

use teem_sim::{Cpu, Scene, World};

use crate::common::*;
use crate::sky::*;

/// The first bug's change of velocity in one tick. It flies to the right from (100, 100).
fn push(drive: &str, settings: &str, others: &str) -> Vector {
    let scene = plane(&format!(
        ".max_force = 100
         .max_speed = 60
         .drives = ['{drive}']
         .{drive} = {{ {settings} }}
         .place = [{{ at = [100, 100], velocity = [1, 0] }}, {others}]"
    ));
    let [vx, vy, vz] = after(&scene, 1).velocity;
    [vx - 1.0, vy, vz]
}

#[test]
fn separate_pushes_away_from_each_neighbour_inside_its_distance_and_only_then() {
    assert_near(push("separate", "radius = 4", "{ at = [100, 102] }"), [0.0, -1.5, 0.0], 0.02);
    assert_near(
        push("separate", "radius = 4", "{ at = [100, 102] }, { at = [99, 100] }"),
        [3.75, -1.5, 0.0],
        0.03,
    );
    assert_eq!(
        push("separate", "radius = 4", "{ at = [100, 104.01] }, { at = [97, 97] }"),
        [0.0; 3]
    );
}

#[test]
fn any_number_on_the_same_spot_part() {
    for (count, limit) in [(2, 64), (30, 64), (30, 4)] {
        let pile = vec!["{ at = [1000, 1000, 1000] }"; count].join(", ");
        let scene =
            space(&format!(".drives = ['separate']\n.crowd_limit = {limit}\n.place = [{pile}]"));
        let end = flights(&scene, 80).pop().unwrap();
        assert!((0..count).all(|i| (0..i).all(|j| distance(end[i].at, end[j].at) > 1.9)));
    }
}

#[test]
fn align_steers_to_the_mean_heading_whatever_the_speeds() {
    let others = "{ at = [103, 100], velocity = [0, 0.1] }, { at = [100, 96], velocity = [-2, 0] }, { at = [100, 120], velocity = [0, -1] }";
    let diagonal = 0.5_f64.sqrt();
    assert_near(push("align", "radius = 10", others), [-diagonal - 1.0, diagonal, 0.0], 0.002);
    assert_near(push("align", "counts_itself = true", others), [-1.0, 1.0, 0.0], 0.002);
}

#[test]
fn cohere_pulls_to_the_centre_of_those_in_its_radius() {
    let others = "{ at = [104, 100] }, { at = [100, 94] }, { at = [100, 110.1] }";
    assert_near(push("cohere", "radius = 10", others), [0.2, -0.3, 0.0], 0.002);
}

#[test]
fn each_of_the_three_is_blind_outside_its_view() {
    for drive in ["separate", "align", "cohere"] {
        // The other is 135° from straight ahead.
        let sees = |view| {
            push(
                drive,
                &format!("radius = 5, view = {view}"),
                "{ at = [98, 102], velocity = [0, 1] }",
            ) != [0.0; 3]
        };
        assert_eq!([80, 265, 275, 360].map(sees), [false, false, true, true], "{drive}");
    }
}

#[test]
fn neighbours_are_found_across_a_wrapping_corner() {
    let scene = plane(
        ".drives = ['cohere']\n.place = [{ at = [1, 1] }, { at = [198, 197] }]\n.max_force = 9",
    );
    assert_eq!(after(&scene, 1).velocity, [0.0; 3]);
    assert_near(
        after(&changed(&scene, "world.edges = 'wrap'"), 1).velocity,
        [-0.3, -0.4, 0.0],
        0.002,
    );
}

#[test]
fn polarization_and_nearest_neighbour_are_what_the_creatures_show() {
    for (view, size, edges) in [
        ("top", "[90, 40]", "wrap"),
        ("top", "[90, 40]", "walls"),
        ("space", "[50, 9, 30]", "wrap"),
    ] {
        let mut world = start(&scene(&format!(
            "world = {{ view = '{view}', size = {size}, edges = '{edges}' }}
             species.boid = {{ body = 'steerer', count = 120, drives = [['align', 'cohere']] }}"
        )));
        world.run(30).unwrap();
        let (all, metrics, [width, height]) =
            (moments(&world), world.metrics().unwrap(), world.scene().size());
        let periods = [width, height, world.scene().depth().unwrap_or(1)]
            .map(|side| if edges == "wrap" { side.into() } else { f64::MAX });
        let gap = |a: Vector, b: Vector| {
            length([0, 1, 2].map(|i| (a[i] - b[i]).abs().min(periods[i] - (a[i] - b[i]).abs())))
        };
        let nearest =
            |i: usize| least((0..120).filter(|&j| j != i).map(|j| gap(all[i].at, all[j].at)));
        let mean_heading = [0, 1, 2].map(|i| {
            all.iter().map(|one| one.velocity[i] / length(one.velocity)).sum::<f64>() / 120.0
        });
        assert!(
            (metrics.get("nearest_neighbour").unwrap()
                - (0..120).map(nearest).sum::<f64>() / 120.0)
                .abs()
                < 0.001
        );
        assert!((metrics.get("polarization").unwrap() - length(mean_heading)).abs() < 0.001);
        assert_eq!(metrics.get("population_boid"), Some(120.0));
    }
}

#[test]
fn noise_destroys_the_order_of_the_vicsek_model() {
    let order = |noise: u32| {
        let changes = [
            "world.size = [40, 40]",
            "species.particle.count = 400",
            &format!("species.particle.align.noise = {noise}"),
        ];
        let mut world =
            World::new(&Scene::open_with("vicsek", &changes).unwrap(), &Cpu::default()).unwrap();
        world.run(600).unwrap();
        world.metrics().unwrap().get("polarization").unwrap()
    };
    assert!(order(20) > 0.9 && order(330) < 0.2);
}

#[test]
fn a_wide_align_does_not_blur_separation() {
    let grid = (0..81).map(|i| format!("{{ at = [{}, {}] }}", 1 + i % 9 * 3, 1 + i / 9 * 3));
    let places = grid.chain(["{ at = [1.5, 1] }".into()]).collect::<Vec<_>>().join(", ");
    let scene = plane(&format!(".place = [{places}]\n.drives = ['separate']\n.align.radius = 100"));
    let alone = flights(&scene, 1).remove(0);
    let beside = flights(&changed(&scene, ".drives = ['separate', 'align']"), 1).remove(0);
    assert_near(beside[81].velocity, [0.1, 0.0, 0.0], 0.001);
    assert_eq!((&beside[0], &beside[81]), (&alone[0], &alone[81]));
    assert_eq!(beside[40].drive.as_deref(), Some("align"));
}

#[test]
fn the_vicsek_model_orders_itself_alike_at_any_scale_and_crowd_limit() {
    let order = |scale: f64, limit: &str| {
        let (side, speed) = (5.0 * scale, 0.03 * scale);
        let mut world = World::new(
            &scene(&format!(
                "extends = 'vicsek'
             world.size = [{side}, {side}]
             [species.particle]
             count = 4000
             speed = {speed}
             min_speed = {speed}
             max_speed = {speed}
             align = {{ radius = {}, noise = 60 }}
             {limit}",
                0.1 * scale
            )),
            &Cpu::default(),
        )
        .unwrap();
        world.run(1200).unwrap();
        world.metrics().unwrap().get("polarization").unwrap()
    };
    let orders = [order(1.0, "crowd_limit = 64"), order(10.0, "")];
    assert!(orders.iter().all(|&order| order > 0.6), "{orders:?}");
}
