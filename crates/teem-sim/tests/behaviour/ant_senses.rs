//! What a crawler reads four cells at a time, against reading them one by one.

use teem_rules::cell::cells::{is_powder, material_of};
use teem_rules::crawler::ground::crawler_ground::{powdery_ways, room_around};
use teem_rules::crawler::record::crawler_record::Crawler;
use teem_rules::crawler::senses::crawler_senses::*;
use teem_rules::ring::rings::{cell_in_ring, ring_by_cells, ways_of};
use teem_rules::world::access::{World, cell_at, is_air, way_x, way_y};

use teem_scene::Scene;
use teem_sim::start;
use teem_sim::state::View;

/// Calls `check` with an ant in each free cell of worlds of every kind of edge.
fn everywhere(check: impl Fn(&View<'_>, Crawler, [i32; 2])) {
    for (size, edges) in [
        ("23, 17", "walls"),
        ("23, 17", "wrap"),
        ("16, 12", "walls"),
        ("3, 2", "wrap"),
        ("1, 5", "wrap"),
        ("5, 1", "walls"),
    ] {
        let scene = Scene::from_toml(&format!(
            "world = {{ size = [{size}], edges = '{edges}', scatter = {{ sand = 0.2, rock = 0.1, food = 0.1 }} }}
             species.climber = {{ count = 0 }}
             species.walker = {{ count = 0, climbs = false }}"
        ))
        .unwrap();
        let (state, _) = start::build(&scene, None).unwrap();
        let (view, [width, height]) =
            (View::new(scene.tables(), &state, Default::default()), scene.size());
        let cells = (0..width * height).map(|i| [i % width, i / width].map(u32::cast_signed));
        let free: Vec<_> = cells.filter(|&[x, y]| is_air(&view, x, y)).collect();
        assert!(!free.is_empty());
        for (species, [x, y]) in free.into_iter().flat_map(|cell| [(0, cell), (1, cell)]) {
            let ant =
                Crawler { species, x: (x as u32) << 16, y: (y as u32) << 16, ..Default::default() };
            check(&view, ant, [x, y]);
        }
    }
}

fn ways_where([x, y]: [i32; 2], test: impl Fn(i32, i32) -> bool) -> u32 {
    (0..8).map(|way| u32::from(test(x + way_x(way), y + way_y(way))) << way).sum()
}

#[test]
fn a_ring_has_each_neighbour_in_its_way() {
    everywhere(|view, ant, at @ [x, y]| {
        let far = view.tables.grid.width / 2;
        for [x, y] in [at, [x - 1, y - 1], [x + 1, y + 1], [x - far, y], [x + far, y]] {
            let ring = World::ring(view, x, y);
            assert_eq!(ring, ring_by_cells(view, x, y), "{at:?}");
            let is_right =
                |way| cell_in_ring(ring, way) == cell_at(view, x + way_x(way), y + way_y(way));
            assert!((0..8).all(is_right), "{at:?}");
        }
        for material in 0..6 {
            let expected = ways_where(at, |x, y| material_of(cell_at(view, x, y)) == material);
            assert_eq!(ways_of(World::ring(view, x, y), material), expected, "{at:?}");
        }
        assert_eq!(powdery_ways(view, ant), ways_where(at, |x, y| is_powder(cell_at(view, x, y))));
    });
}

#[test]
fn a_grip_is_a_floor_or_for_a_climber_any_side_but_the_top_of_the_world() {
    everywhere(|view, ant, at @ [x, y]| {
        let grips = |x, y| {
            let ceiling = (y > 0 || view.tables.grid.wraps != 0) && !is_air(view, x, y - 1);
            let wall = !is_air(view, x - 1, y) || !is_air(view, x + 1, y);
            !is_air(view, x, y + 1) || ant.species == 0 && (ceiling || wall)
        };
        assert_eq!(has_grip(view, ant), grips(x, y), "{at:?}");
        let airy = airy_ways(view, ant);
        assert_eq!(gripping_ways(view, ant) & airy, ways_where(at, grips) & airy, "{at:?}");
    });
}

#[test]
fn a_room_is_the_air_among_the_89_nearest_cells() {
    let square = (0..121).map(|i| [i % 11 - 5, i / 11 - 5]);
    let disc: Vec<[i32; 2]> = square.filter(|[dx, dy]| dx * dx + dy * dy <= 26).collect();
    assert_eq!(disc.len(), 89);
    everywhere(|view, ant, at @ [x, y]| {
        let air: Vec<_> = disc.iter().filter(|[dx, dy]| is_air(view, x + dx, y + dy)).collect();
        let from_middle =
            |axis: usize| -16 * air.iter().map(|to| to[axis]).sum::<i32>() / air.len() as i32;
        let room = room_around(view, ant);
        assert_eq!(
            (room.air, room.x, room.y),
            (air.len() as u32, from_middle(0), from_middle(1)),
            "{at:?}"
        );
    });
}
