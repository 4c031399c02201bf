//! What a game relies on: its own types, any magnitude, bad numbers, and the same bits everywhere.

use glam::{Vec2, Vec3, Vec3A, vec2, vec3};
use teem_fixed::draw;
use teem_steer::{Bug, Bug3, Desire, Path, Sight, Sphere, Vector, Wall, Wander};

use crate::flight::*;

/// Every desire of `bugs[0]`, with each setting from `number`.
fn every_desire<V: Vector<N> + From<[f32; N]>, const N: usize>(
    bugs: &[Bug<V, N>],
    dt: f32,
    mut number: impl FnMut() -> f32,
) -> [Desire<V, N>; 19] {
    let [a, b, c]: [[f32; N]; 3] = [(); 3].map(|()| std::array::from_fn(|_| number()));
    let [size, time, view] = [(); 3].map(|()| number());
    let mut wander = Wander::new(size, a).with_range(b, c).with_speed_range(time, view);
    let (steer, [a, b, c]) = (bugs[0].steer(dt), [a, b, c].map(V::from));
    let (rocks, sight) = ([Sphere::new(a, size), Sphere::new(b, time)], Sight::new(size));
    [
        steer.head(a),
        steer.follow_field(b),
        steer.seek(c),
        steer.flee(a, size),
        steer.arrive(b),
        steer.hide(c, rocks, view),
        steer.wander(&mut wander),
        steer.pursue(&bugs[1]),
        steer.evade(&bugs[2], size),
        steer.follow_leader(&bugs[1], size),
        steer.interpose(&bugs[1], &bugs[2]),
        steer.follow_path(&mut Path::open([a, b, c]), size),
        steer.follow_path(&mut Path::closed([a, b, c]), size),
        steer.avoid_walls(&[Wall::line(a, b), Wall::line(b, c)], time),
        steer.avoid_obstacles(rocks, time),
        steer.avoid_collisions(bugs, time),
        steer.contain(a, b, size),
        steer.separate(bugs, sight) * time + steer.align(bugs, sight.with_view(view)),
        steer.cohere(bugs, sight),
    ]
}

/// All that three bugs report over some steps of every desire.
fn outputs<const N: usize>(mut number: impl FnMut() -> f32) -> Vec<f32>
where
    [f32; N]: Vector<N>,
{
    let mut bugs = [0, 1, 2].map(|id| {
        let [position, velocity]: [[f32; N]; 2] = [(); 2].map(|()| [(); N].map(|()| number()));
        let bug = Bug::new(id, position, velocity).with_radius(number() / 4.0);
        bug.with_speed(number()).with_max_speed(number()).with_max_force(number())
    });
    let mut outputs = Vec::new();
    for _ in 0..3 {
        let dt = number() / 16.0;
        let (steer, desires) = (bugs[0].steer(dt), every_desire(&bugs, dt, &mut number));
        for desire in desires {
            outputs.extend(steer.force(desire).into_iter().chain(desire.change()));
            outputs.extend(desire.target().into_iter().flatten());
            outputs.extend(desire.sphere().iter().flat_map(|it| [it.centre()[0], it.radius()]));
        }
        bugs[0].advance(steer.force(desires.into_iter().reduce(|a, b| a + b).unwrap()), dt);
        outputs.extend([bugs[0].position(), bugs[0].velocity(), bugs[0].heading()].concat());
    }
    outputs
}

fn draws() -> impl FnMut() -> u32 {
    let mut count = 0;
    move || {
        count += 1;
        draw(1, 2, count)
    }
}

#[test]
fn no_number_gives_a_panic_a_nan_or_an_infinity() {
    let odd = [f32::NAN, f32::INFINITY, f32::MAX, 1e20, 3.0, 1.0, 1e-20, 1e-45, 0.0];
    let mut bits = draws();
    let mut number = || {
        let bits = bits();
        odd[bits as usize % odd.len()] * if bits >> 30 == 0 { -1.0 } else { 1.0 }
    };
    for _ in 0..2000 {
        assert!(outputs::<2>(&mut number).iter().all(|output| output.is_finite()));
        assert!(outputs::<3>(&mut number).iter().all(|output| output.is_finite()));
    }
}

#[test]
fn bad_numbers_count_as_the_manual_says() {
    let start = bug(1, Vec2::ONE, Vec2::ZERO);
    let steer = start.steer(DT);
    assert_eq!(steer.seek(vec2(f32::NAN, 1.0)).change(), vec2(-SPEED, 0.0));
    assert_eq!(steer.seek(vec2(7.0, f32::INFINITY)).change(), vec2(0.0, SPEED));
    assert_eq!(steer.flee(vec2(1e30, 1.0), f32::INFINITY).change(), vec2(-SPEED, 0.0));
    assert!(!steer.flee(Vec2::ONE, -1.0).is_active() && steer.flee(Vec2::ONE, 1e-30).is_active());
    for dt in [0.0, -1.0, f32::NAN] {
        let (mut paused, mut wander) = (bug(1, Vec2::ONE, Vec2::X), Wander::new(1.0, [2.0, 0.0]));
        let desire = paused.steer(dt).wander(&mut wander);
        assert_eq!(paused.steer(dt).force(desire), Vec2::ZERO);
        assert_eq!(desire.target(), Some(vec2(4.0, 1.0)));
        paused.advance(Vec2::Y, dt);
        assert_eq!((paused.position(), paused.velocity()), (Vec2::ONE, Vec2::X));
    }
}

#[test]
fn forces_are_the_same_bits_on_every_machine() {
    let mut bits = draws();
    let mut number = || (bits() >> 8) as f32 / 1_048_576.0 - 3.0;
    let all =
        (0..300).flat_map(|_| [outputs::<2>(&mut number), outputs::<3>(&mut number)].concat());
    assert_eq!(all.fold(0, |hash, output| draw(hash, 1, output.to_bits())), 3_110_781_709);

    let steer = bug(1, Vec2::ZERO, Vec2::ZERO).steer(0.5);
    assert!(steer.force(steer.seek(vec2(3.0, 4.0))).distance(vec2(4.8, 6.4)) < 0.001);
}

#[test]
fn any_vector_type_that_mint_knows_gives_the_same_force() {
    fn force<V: Vector<3> + From<[f32; 3]> + Into<[f32; 3]>>() -> [f32; 3] {
        let steer = bug(1, V::from([1.0, 2.0, 3.0]), V::from([0.0, 1.0, 0.0])).steer(DT);
        steer.force(steer.arrive(V::from([9.0, 2.0, -3.0]))).into()
    }
    assert!(force::<[f32; 3]>()[0] > 5.0);
    let others = [force::<Vec3>(), force::<Vec3A>(), force::<mint::Vector3<f32>>()];
    assert_eq!(others, [force::<[f32; 3]>(); 3]);
}

/// The velocities of a bug that rounds a rock and stops, with every length in `unit`s.
fn errand(origin: Vec3, unit: f32) -> Vec<Vec3> {
    let rock = [Sphere::new(origin + vec3(8.0, 1.0, 0.0) * unit, 3.0 * unit)];
    let start = Bug3::new(1, origin, Vec3::ZERO).with_speed(SPEED * unit);
    let trail = fly(start.with_max_force(FORCE * unit), 8.0, |steer| {
        steer.avoid_obstacles(rock, LOOK_AHEAD).or(steer.arrive(origin + Vec3::X * 16.0 * unit))
    });
    trail.iter().map(|bug| bug.velocity() / unit).collect()
}

#[test]
fn a_bug_far_from_the_origin_steers_as_well_as_one_near_it() {
    // Out there an `f32` has whole numbers only, and a step is a fifteenth of one.
    let (near, far) = (errand(Vec3::ZERO, 1.0), errand(Vec3::splat(1e7), 1.0));
    assert!(most(near.iter().map(|velocity| velocity.y.abs())) > 1.0);
    assert!(most(near.iter().zip(&far).map(|(near, far)| near.distance(*far))) < 0.01);
    assert_eq!(*last(&far), Vec3::ZERO);
}

#[test]
fn the_unit_of_length_does_not_matter() {
    for unit in [1.0 / (1u128 << 80) as f32, (1u128 << 100) as f32] {
        assert_eq!(errand(Vec3::ZERO, unit), errand(Vec3::ZERO, 1.0));
    }
}

#[test]
fn a_bug_moved_by_the_games_own_physics_keeps_its_heading_at_rest() {
    for way in compass(23) {
        let (mut position, mut velocity) = (way * -5.0 + 20.0, Vec2::ZERO);
        let mut walker = bug(1, position, velocity);
        for _ in 0..300 {
            let steer = walker.steer(DT);
            velocity += steer.force(steer.arrive(Vec2::splat(20.0))) * DT;
            position += velocity * DT;
            walker.set_motion(position, velocity);
        }
        assert!(position.distance(Vec2::splat(20.0)) < 0.001 && velocity.length() < 1e-9);
        assert!(walker.heading().dot(way) > 0.99, "{way}: {}", walker.heading());
    }
}

#[test]
fn up_is_carried_round_a_loop_without_a_flip() {
    let mut flier = bug(1, Vec3::ZERO, Vec3::X);
    for way in compass(360).chain(compass(4)) {
        flier.set_motion(Vec3::ZERO, way.extend(0.0));
        assert!(flier.up().distance(way.perp().extend(0.0)) < 0.001, "{way}: {}", flier.up());
    }
}

#[test]
fn a_game_chooses_the_first_heading_and_up() {
    let resting = bug(1, Vec3::ZERO, Vec3::ZERO);
    assert_eq!((resting.heading(), resting.up()), (Vec3::X, Vec3::Y));
    let turned = resting.with_heading(Vec3::Y * 5.0).with_up(vec3(0.0, 3.0, 1.0));
    assert!(turned.heading() == Vec3::Y && turned.up().distance(Vec3::Z) < 0.001);
    assert_eq!([Vec3::ZERO, Vec3::Y].map(|up| turned.with_up(up).up()), [turned.up(); 2]);
    assert_eq!(bug(1, Vec3::ZERO, Vec3::Z).with_heading(Vec3::X).heading(), Vec3::Z);
}
