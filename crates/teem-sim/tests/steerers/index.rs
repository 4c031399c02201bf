//! The index against looking at every pair.

use teem_fixed::builtins::{Vec3i, vec3i};
use teem_fixed::draw;
use teem_rules::index::neighbour_index::{
    bin_grid_of, is_swept, neighbours_of_sweep, sweep_around, swept_on,
};
use teem_rules::stack::stacks::drive_block;
use teem_rules::steerer::record::steerer_record::Steerer;
use teem_rules::steerer::senses::steerer_senses::{
    company_of, pick_neighbour, pressure_on, query_at,
};
use teem_steer::kernel::avoiding::NO_IMPACT;
use teem_steer::kernel::flocking::*;

use teem_scene::Scene;
use teem_scene::tables::{Tables, Tick};
use teem_sim::backend::build_index;
use teem_sim::start;
use teem_sim::state::View;

/// Calls `check` with the scene's steerers and a view of their index.
fn with_index(text: &str, check: impl FnOnce(&View<'_>, &[Steerer])) {
    let scene = Scene::from_toml(text).unwrap();
    let (state, _) = start::build(&scene, None).unwrap();
    let index = build_index(scene.tables(), &state.creatures);
    let view = View { index: &index, ..View::new(scene.tables(), &state, Tick::default()) };
    check(&view, &state.creatures.of(&teem_rules::steerer::BODY).unpacked().collect::<Vec<_>>());
}

/// The shortest of the ways to each image of `to`, worked out with none of the rules' code.
fn way(tables: &Tables, from: Steerer, to: Steerer) -> Vec3i {
    let [from, to] = [from, to].map(|me| <[i32; 3]>::from(me.place).map(i64::from));
    let part = |axis: usize| {
        let period = i64::from(tables.sides()[axis] * tables.grid.wraps) << 16;
        let images = [0, -period, period].map(|shift| to[axis] + shift - from[axis]);
        images.into_iter().min_by_key(|part| part.abs()).unwrap() as i32
    };
    vec3i(part(0), part(1), part(2))
}

fn random_world(case: u32) -> String {
    let pick = |purpose: u32, options: &[&'static str]| {
        options[draw(9, purpose, case) as usize % options.len()]
    };
    let sides = [0, 1, 2].map(|axis| pick(axis, &["1", "3", "17", "40", "41", "90", "32768"]));
    let (view, size) = match case % 3 {
        0 => ("space", [sides[0], pick(3, &["1", "8", "50"]), sides[2]].join(", ")),
        1 => ("top", [sides[0], pick(3, &["1", "8", "50"])].join(", ")),
        _ => ("top", [pick(3, &["1", "8", "50"]), sides[1]].join(", ")),
    };
    let radius = |purpose| pick(purpose, &["0.0625", "0.8", "2.5", "7", "20.5", "45", "1000"]);
    let angle = pick(4, &["360", "360", "270", "90"]);
    format!(
        "seed = {case}
         world = {{ view = '{view}', size = [{size}], edges = '{}' }}
         species.other = {{ body = 'steerer', count = 30, crowd_limit = 1000 }}
         [species.boid]
         body = 'steerer'
         count = 150
         crowd_limit = 1000
         drives = ['align', 'separate', 'pursue']
         align = {{ radius = {}, view = {angle} }}
         separate = {{ radius = {}, view = {angle} }}
         pursue = {{ radius = {}, view = {angle}, species = ['boid', 'other'] }}",
        pick(5, &["wrap", "wrap", "walls"]),
        if case.is_multiple_of(11) { "16384" } else { radius(6) },
        radius(7),
        radius(8),
    )
}

#[test]
fn below_the_crowd_limit_the_search_equals_brute_force() {
    let (mut pairs, mut across_an_edge, mut wider_than_the_world) = (0, 0, 0);
    for case in 0..300 {
        with_index(&random_world(case), |view, all| {
            let [wide, near, hunt] =
                [0, 1, 2].map(|position| query_at(view, drive_block(view, 1, position)));
            wider_than_the_world +=
                u32::from(view.tables.sides().iter().all(|side| *side < wide.radius >> 16));
            for &me in all.iter().filter(|me| me.species == 1) {
                let (mut company, mut pressure, mut nearest) =
                    (no_company(), no_pressure(), NO_IMPACT);
                for &other in all.iter().filter(|other| other.id != me.id) {
                    let way = way(view.tables, me, other);
                    let seen = |sight| {
                        Some(in_steps(sight, way)).filter(|&steps| sees(sight, me.heading, steps))
                    };
                    if let Some(steps) = seen(wide.sight).filter(|_| other.species == 1) {
                        company = joined_by(company, steps, other.heading, 1);
                        pairs += 1;
                        across_an_edge += u32::from(way != other.place - me.place);
                    }
                    if let Some(steps) = seen(near.sight).filter(|_| other.species == 1) {
                        pressure = pressed_by(pressure, near.sight, steps, 1);
                    }
                    nearest =
                        seen(hunt.sight).map_or(nearest, |steps| nearest.min(squared_steps(steps)));
                }
                assert_eq!(company_of(view, me, wide), company, "case {case}");
                assert_eq!(pressure_on(view, me, near), pressure, "case {case}");
                assert_eq!(pick_neighbour(view, me, hunt, false).rank, nearest, "case {case}");
            }
        });
    }
    assert!(pairs > 500_000 && across_an_edge > 100_000 && wider_than_the_world > 20);
}

/// How many neighbours all the boids' sweeps take in, which is what a tick's cost grows with.
fn neighbours_swept(count: u32, side: u32) -> u32 {
    let mut swept = 0;
    let text = format!(
        "world = {{ view = 'top', size = [{side}, {side}], edges = 'wrap' }}
         species.boid = {{ body = 'steerer', count = {count}, drives = ['align'] }}"
    );
    with_index(&text, |view, all| {
        let (bin_grid, query) = (bin_grid_of(view, 0), query_at(view, drive_block(view, 0, 0)));
        for me in all {
            let mut sweep = sweep_around(bin_grid, me.place, query.radius);
            while !is_swept(sweep) {
                let span = neighbours_of_sweep(view, bin_grid, sweep);
                swept += span.end - span.start;
                sweep = swept_on(bin_grid, sweep);
            }
        }
    });
    swept
}

#[test]
fn the_work_grows_with_the_number_and_not_its_square_even_on_one_spot() {
    let (few, many) = (neighbours_swept(1000, 100), neighbours_swept(16_000, 400));
    assert!((15 * few..17 * few).contains(&many), "{few} became {many}");
    assert_eq!([neighbours_swept(2000, 1), neighbours_swept(16_000, 1)], [2000, 16_000]);
}

#[test]
fn a_crowd_is_seen_as_its_mean_with_its_weight() {
    let crowd =
        ["{ at = [21, 21], velocity = [1, 0] }", "{ at = [23, 22], velocity = [0, 1] }"].repeat(3);
    let text = format!(
        "world = {{ view = 'top', size = [40, 40] }}
         species.boid = {{ body = 'steerer', crowd_limit = 5, drives = ['align'], place = [{{ at = [18, 21.5] }}, {}] }}",
        crowd.join(", ")
    );
    with_index(&text, |view, all| {
        assert!(view.index.has_crowds);
        let query = query_at(view, drive_block(view, 0, 0));
        let offsets = in_steps(query.sight, vec3i(4 << 16, 0, 0)) * 6;
        assert_eq!(
            company_of(view, all[0], query),
            Company { count: 6, offsets, headings: vec3i(3 << 14, 3 << 14, 0) }
        );
    });
}

#[test]
fn however_full_its_bins_no_sum_can_take_in_more_than_fits_a_word() {
    for case in 0..400 {
        let text = random_world(case).replace(
            "crowd_limit = 1000",
            ["crowd_limit = 1", "crowd_limit = 64", "crowd_limit = 1000"][case as usize / 3 % 3],
        );
        with_index(&text, |view, all| {
            let bin_grid = bin_grid_of(view, 1);
            assert!(bin_grid.crowd_weight >= bin_grid.crowd_limit.max(2), "case {case}");
            for (me, position) in all.iter().zip([0, 1].into_iter().cycle()) {
                let sweep = sweep_around(
                    bin_grid,
                    me.place,
                    query_at(view, drive_block(view, 1, position)).radius,
                );
                let bins = sweep.columns.count * sweep.rows.count * sweep.layers.count;
                assert!(bins * bin_grid.crowd_weight <= 131_000, "case {case}");
            }
        });
    }
}
