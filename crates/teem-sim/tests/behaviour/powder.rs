//! Materials: what falls, how it heaps and what it roofs.

use crate::cells::{Cells, centre};
use crate::sandbox::{Sandbox, TOP_VIEW, blank};
use crate::statistics::{assert_unbiased, mean, slope};

#[test]
fn sand_and_dirt_fall_while_rock_food_and_home_stay() {
    let mut world = Sandbox::new(
        "s.d.#.f.h
         .........
         .........",
        "",
    );
    world.run(10);
    world.assert_map(
        "....#.f.h
         .........
         s.d......",
    );
}

#[test]
fn a_scene_adds_its_own_powders_and_solids() {
    let mut world = Sandbox::new(
        "g.w
         ...",
        "materials.grit = { letter = 'g', kind = 'powder' }
         materials.wood = { letter = 'w', kind = 'solid' }",
    );
    world.run(5);
    world.assert_map(
        "..w
         g..",
    );
}

#[test]
fn a_lone_grain_falls_straight_down_one_cell_a_tick() {
    for (material, letter, x) in [("sand", 's', 1), ("sand", 's', 2), ("dirt", 'd', 2)] {
        let mut world = Sandbox::new(&blank(5, 6), "");
        world.dab(material, [x, 0], 1);
        let path = world.watch(7, |world| Vec::from_iter(world.cells().all(letter)));
        assert_eq!(path, [1, 2, 3, 4, 5, 5, 5].map(|y| [[x, y]]));
    }
}

#[test]
fn nothing_falls_in_the_top_view() {
    let mut world = Sandbox::new(
        "sd.
         ...",
        TOP_VIEW,
    );
    world.dab("sand", [2, 0], 1);
    world.run(10);
    world.assert_map(
        "sds
         ...",
    );
}

/// 800 grains, dropped one by one.
fn poured(seed: u64, material: &str, x: i32) -> Cells {
    let mut world = Sandbox::seeded(seed, &blank(101, 48), "");
    for _ in 0..800 {
        world.dab(material, [x, 0], 1);
        world.run(2);
    }
    world.run(150);
    world.cells()
}

/// About as many grains, dropped at once.
fn dumped(seed: u64, material: &str, x: i32) -> Cells {
    let mut world = Sandbox::seeded(seed, &blank(101, 48), "");
    world.dab(material, [x, 18], 16);
    world.run(400);
    world.cells()
}

/// The mean slope of a heap's two sides in degrees, leaving out its tip and its feet.
fn heap_angle(cells: &Cells, middle: i32) -> f64 {
    let height = |x| f64::from(cells.height() - cells.top(x));
    let flank = height(middle) * 0.15..height(middle) * 0.85;
    let side = |sign: i32| {
        let points = (0..50).map(|out| (f64::from(out), height(middle + sign * out)));
        let points: Vec<_> = points.filter(|(_, height)| flank.contains(height)).collect();
        -slope(&points).atan().to_degrees()
    };
    mean(&[side(-1), side(1)])
}

#[test]
fn sand_heaps_at_30_to_46_degrees_and_dirt_at_least_10_steeper() {
    for (how, heap) in [("poured", poured as fn(u64, &str, i32) -> Cells), ("dumped", dumped)] {
        for (seed, x) in [(1, 50), (2, 51), (3, 50), (4, 51)] {
            let [sand, dirt] = ["sand", "dirt"].map(|name| heap_angle(&heap(seed, name, x), x));
            assert!((30.0..=46.0).contains(&sand), "sand {how} at {x}: {sand}°");
            assert!(dirt >= sand + 10.0, "{how} at {x}: dirt {dirt}°, sand {sand}°");
        }
    }
}

#[test]
fn heaps_lean_neither_left_nor_right() {
    for heap in [poured, dumped] {
        for (material, letter) in [("sand", 's'), ("dirt", 'd')] {
            let lean = |seed| {
                let x = 50 + seed as i32 % 2;
                centre(&heap(seed, material, x).all(letter))[0] - f64::from(x)
            };
            // In cells, of a heap 50 to 70 wide.
            assert_unbiased(&(1..=30).map(lean).collect::<Vec<_>>(), 0.75);
        }
    }
}

/// A bed of painted powder, six deep, that has had time to pack.
fn packed_bed(material: &str, settings: &str) -> Sandbox {
    let mut world = Sandbox::new(&blank(60, 6), settings);
    world.fill(material, [0, 0], [60, 6]);
    world.run(20);
    world
}

fn stands_still(world: &mut Sandbox) -> bool {
    let before = world.cells();
    world.run(200);
    world.cells() == before
}

#[test]
fn packed_powder_roofs_a_gap_of_its_span_and_no_wider() {
    let cases = [("sand", 14, ""), ("dirt", 28, ""), ("sand", 5, "materials.sand.span = 5")];
    for (material, span, settings) in cases {
        for left in [10, 11] {
            let mut world = packed_bed(material, settings);
            world.fill("erase", [left, 3], [span, 3]);
            assert!(stands_still(&mut world), "{material} over {span} cells");
            world.fill("erase", [left, 3], [span + 1, 3]);
            world.run(200);
            let middle = [left + span as i32 / 2, 5];
            assert_ne!(world.cells().at(middle), '.', "{material} over {span} + 1 cells");
        }
    }
}

#[test]
fn a_ledge_juts_out_by_half_the_span_and_no_farther() {
    for (gap, holds) in [([0, 7], true), ([0, 8], false), ([53, 7], true), ([52, 8], false)] {
        let mut world = packed_bed("sand", "");
        world.fill("erase", [gap[0], 3], [gap[1] as u32, 3]);
        assert_eq!(stands_still(&mut world), holds, "{gap:?}");
    }
}

#[test]
fn a_drawn_tunnel_and_chamber_last() {
    let mut world = Sandbox::new(
        "ss..ssssssssssss
         sss..sssssssssss
         ssss..ssssssssss
         sssss........sss
         ssssssss.....sss
         ssssssss.....sss",
        "",
    );
    assert!(stands_still(&mut world), "{:?}", world.cells());
}

#[test]
fn painted_powder_is_loose_and_runs_into_a_gap_that_packed_powder_roofs() {
    let mut world = Sandbox::new(
        "sssss
         ##.##",
        "",
    );
    assert!(stands_still(&mut world));
    world.fill("sand", [0, 0], [5, 1]);
    world.run(10);
    assert_eq!(world.cells().at([2, 1]), 's');
}

#[test]
fn packed_powder_falls_when_what_held_it_is_erased() {
    let mut world = Sandbox::new(
        "..sssss..
         ....#....
         .........",
        "",
    );
    assert!(stands_still(&mut world));
    world.dab("erase", [4, 1], 1);
    world.run(10);
    world.assert_map(
        ".........
         .........
         ..sssss..",
    );
}
