//! A bug that heads for a gap goes through if it fits, from any side.

use glam::{Vec2, Vec3, vec2, vec3};
use teem_steer::{Bug, Vector, Wall};

use crate::flight::*;

const BODY: f32 = 0.5;

type Line = [Vec2; 2];

/// One side of a door at the origin, from the post outward. The other is its mirror image.
fn door(half_width: f32, outline: &[(f32, f32)]) -> Vec<Line> {
    let side = |sign: f32| {
        let place = move |&(x, y): &(f32, f32)| vec2(x, (y + half_width) * sign);
        outline.windows(2).map(move |pair| [place(&pair[0]), place(&pair[1])])
    };
    side(1.0).chain(side(-1.0)).collect()
}

fn distance(at: Vec2, [a, b]: Line) -> f32 {
    at.distance(a.lerp(b, ((at - a).dot(b - a) / a.distance_squared(b)).clamp(0.0, 1.0)))
}

/// Its places on the way to a goal, until it is there or 12 seconds are up.
fn errand<V: Vector<N> + Into<[f32; N]>, const N: usize>(
    mut bug: Bug<V, N>,
    goal: V,
    walls: &[Wall<V, N>],
    dt: f32,
) -> Vec<V> {
    let is_there = |at: V| at.into().iter().zip(goal.into()).all(|(a, b)| (a - b).abs() < 0.05);
    let mut trail = vec![bug.position()];
    while !is_there(bug.position()) && trail.len() as f32 * dt < 12.0 {
        let steer = bug.steer(dt);
        bug.advance(steer.force(steer.avoid_walls(walls, LOOK_AHEAD).or(steer.arrive(goal))), dt);
        trail.push(bug.position());
    }
    trail
}

/// Aims at the door from each angle up to `widest` degrees, and lists the flights that went wrong.
fn failures(outline: &[(f32, f32)], more: &[Line], widest: i32, range: f32) -> Vec<String> {
    let mut failures = Vec::new();
    for (radius, half_width) in [0.55, 0.75, 1.5]
        .map(|half_width| (BODY, half_width))
        .into_iter()
        .chain([(0.0, 0.3), (2.0, 2.4)])
    {
        let lines = [&door(half_width, outline), more].concat();
        let walls: Vec<_> = lines.iter().map(|&[a, b]| Wall::line(a, b)).collect();
        let clearance = |at: Vec2| least(lines.iter().map(|&line| distance(at, line)));
        for (degrees, dt) in (-widest..=widest).step_by(5).zip(STEPS.into_iter().cycle()) {
            let way = Vec2::from_angle((degrees as f32).to_radians());
            for (pace, miss) in [(SPEED, 0.0), (SPEED, 0.6), (0.0, -0.6)] {
                let aim = Vec2::Y * half_width * miss;
                let (from, goal) = (aim - way * 9.0, aim + way * range);
                if clearance(from).min(clearance(goal)) < radius + 0.5 {
                    continue;
                }
                let start = bug(1, from, way * pace).with_radius(radius);
                let trail = errand(start, goal, &walls, dt);
                let spare = least(trail.iter().map(|&at| clearance(at))) - radius;
                let end = *last(&trail);
                if spare <= 0.0 || end.distance(goal) > 0.1 {
                    let case = format!("{radius} in {half_width}, {degrees}°, {dt} {pace} {miss}");
                    failures.push(format!("{case}: ends at {end}, with {spare} to spare"));
                }
            }
        }
    }
    failures
}

fn assert_none(failures: &[String]) {
    assert!(failures.is_empty(), "{} failed:\n{}", failures.len(), failures.join("\n"));
}

const THIN: [(f32, f32); 2] = [(0.0, 0.0), (0.0, 40.0)];

#[test]
fn a_bug_goes_through_a_door_in_a_thin_wall_from_any_angle() {
    assert_none(&failures(&THIN, &[], 75, 7.0));
}

#[test]
fn a_bug_goes_through_a_door_in_a_thick_wall() {
    assert_none(&failures(&[(0.0, 40.0), (0.0, 0.0), (1.0, 0.0), (1.0, 40.0)], &[], 65, 9.0));
}

#[test]
fn a_bug_goes_through_a_door_in_a_wall_of_short_pieces() {
    let pieces: Vec<_> = (0..8).map(|piece| (0.0, piece as f32)).collect();
    assert_none(&failures(&pieces, &[], 70, 7.0));
}

#[test]
fn a_bug_goes_through_a_funnel_either_way() {
    assert_none(&failures(&[(0.0, 0.0), (-20.0, 20.0)], &[], 40, 7.0));
    assert_none(&failures(&[(0.0, 0.0), (20.0, 20.0)], &[], 40, 7.0));
}

#[test]
fn a_wall_behind_a_door_does_not_keep_a_bug_out() {
    assert_none(&failures(&THIN, &[[vec2(3.0, -40.0), vec2(3.0, 40.0)]], 70, 2.5));
}

#[test]
fn a_bug_stays_out_of_a_gap_that_is_too_narrow() {
    let lines = door(0.45, &THIN);
    let walls: Vec<_> = lines.iter().map(|&[a, b]| Wall::line(a, b)).collect();
    for (dt, degrees) in STEPS.into_iter().flat_map(|dt| (-6..=6).map(move |i| (dt, i * 10))) {
        let way = Vec2::from_angle((degrees as f32).to_radians());
        let trail = fly_at(dt, bug(1, way * -9.0, way * SPEED).with_radius(BODY), 12.0, |steer| {
            steer.avoid_walls(&walls, LOOK_AHEAD).or(steer.seek(way * 7.0))
        });
        let places = trail.iter().map(|bug| bug.position());
        let nearest = least(places.flat_map(|at| lines.iter().map(move |&it| distance(at, it))));
        assert!(nearest > BODY && last(&trail).position().x < 0.0, "{dt} {degrees}: {nearest}");
    }
}

#[test]
fn a_bug_flies_through_a_window_of_triangles() {
    let mut failures = Vec::new();
    for half in [0.6, 0.8, 1.2] {
        let corners = [(1.0, 1.0), (1.0, -1.0), (-1.0, -1.0), (-1.0, 1.0)];
        let corner = |index: usize| vec3(0.0, corners[index % 4].0, corners[index % 4].1);
        let walls: Vec<_> = (0..4)
            .map(|side| (corner(side), corner(side + 1)))
            .flat_map(|(a, b)| [[a * half, b * half, b * 40.0], [a * half, b * 40.0, a * 40.0]])
            .map(|[a, b, c]| Wall::triangle(a, b, c))
            .collect();
        let clearance = |at: Vec3| at.x.hypot((half - at.y.abs().max(at.z.abs())).max(0.0));
        for (dt, degrees) in STEPS.into_iter().flat_map(|dt| (0..=4).map(move |i| (dt, i * 15))) {
            for side in compass(16) {
                let (sine, cosine) = (degrees as f32).to_radians().sin_cos();
                let way = vec3(cosine, side.x * sine, side.y * sine);
                let start = bug(1, way * -9.0, way * SPEED).with_radius(BODY);
                let trail = errand(start, way * 7.0, &walls, dt);
                let spare = least(trail.iter().map(|&at| clearance(at))) - BODY;
                let end = *last(&trail);
                if spare <= 0.0 || end.distance(way * 7.0) > 0.1 {
                    failures
                        .push(format!("{half} {dt} {degrees}° {side}: {end}, {spare} to spare"));
                }
            }
        }
    }
    assert_none(&failures);
}
