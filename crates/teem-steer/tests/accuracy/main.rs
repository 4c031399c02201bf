//! Each desire beside a plain `f64` version of it, and the kernel at the ends of its range.
//!
//! `cargo test -p teem-steer --test accuracy -- --nocapture` prints the errors that it finds.

mod case;
mod compare;
mod kernel_limits;
mod plain;
mod plain_avoiding;

use glam::DVec3;
use teem_steer::{Path, Sight, Sphere, Wall, Wander};

use case::{Case, game};
use compare::{Subject, compare};

/// Neighbours are seen in steps of at most this share of the radius, and a leader of the gap.
const STEPS: f64 = 1.0 / 4096.0;

/// A test for each desire: its tolerance, and the call that is held against its plain version.
macro_rules! agree {
    ($($test:ident: $tolerance:literal $(with $grain:ident)?, $plain:expr, |$steer:ident, $case:ident| $call:expr;)*) => {$(
        #[test]
        fn $test() {
            fn call<const N: usize>($case: &Case) -> Option<DVec3>
            where
                [f32; N]: teem_steer::Vector<N> + Walls<N>,
            {
                let $steer = $case.bug::<N>().steer($case.dt as f32);
                let desire = $call;
                desire.is_active().then(|| case::wide(desire.change()))
            }
            let (flat, solid) = (call::<2>, call::<3>);
            let (name, grain) = (stringify!($test), 0.0 $(+ $grain)?);
            compare(&Subject { name, tolerance: $tolerance, grain, plain: $plain, flat, solid });
        }
    )*};
}

agree! {
    head_agrees: 0.0005, plain::head, |steer, c| steer.head(game(c.way));
    follow_field_agrees: 0.0005, plain::follow_field, |steer, c| steer.follow_field(game(c.way));
    seek_agrees: 0.0005, plain::seek, |steer, c| steer.seek(c.place(0));
    flee_agrees: 0.0005, plain::flee, |steer, c| steer.flee(c.place(0), c.length as f32);
    arrive_agrees: 0.002, plain::arrive, |steer, c| steer.arrive(c.place(0));
    hide_agrees: 0.002, plain::hide, |steer, c| steer.hide(c.place(0), &rocks(c)[1..], c.length as f32);
    pursue_agrees: 0.002, plain::pursue, |steer, c| steer.pursue(&c.others()[0]);
    evade_agrees: 0.002, plain::evade, |steer, c| steer.evade(&c.others()[0], c.length as f32);
    follow_leader_agrees: 0.002 with STEPS, plain::follow_leader,
        |steer, c| steer.follow_leader(&c.others()[0], c.length as f32);
    interpose_agrees: 0.002, plain::interpose, |steer, c| steer.interpose(&c.others()[0], &c.others()[1]);
    an_open_path_agrees: 0.002, plain::open_path,
        |steer, c| steer.follow_path(&mut Path::open(c.places()), c.length as f32);
    a_closed_path_agrees: 0.0005, plain::closed_path,
        |steer, c| steer.follow_path(&mut Path::closed(c.places()), c.length as f32);
    wander_agrees: 0.002, plain::wander, |steer, c| steer.wander(&mut wander(c));
    wander_at_a_ranged_speed_agrees: 0.002, plain::ranged_wander,
        |steer, c| steer.wander(&mut wander(c).with_speed_range(c.speed as f32 / 4.0, c.speed as f32));
    separate_agrees: 0.01 with STEPS, plain::separate, |steer, c| steer.separate(c.neighbours(), sight(c));
    align_agrees: 0.002 with STEPS, plain::align, |steer, c| steer.align(c.neighbours(), sight(c));
    cohere_agrees: 0.002 with STEPS, plain::cohere, |steer, c| steer.cohere(c.neighbours(), sight(c));
    avoid_walls_agrees: 0.002, plain_avoiding::walls,
        |steer, c| steer.avoid_walls(&<[f32; N]>::walls(c.places()), c.look_ahead as f32);
    avoid_obstacles_agrees: 0.002, plain_avoiding::obstacles,
        |steer, c| steer.avoid_obstacles(rocks(c), c.look_ahead as f32);
    avoid_collisions_agrees: 0.002, plain_avoiding::collisions,
        |steer, c| steer.avoid_collisions(c.others(), c.look_ahead as f32);
    contain_agrees: 0.002, plain_avoiding::contain,
        |steer, c| steer.contain(c.place(0), c.place(1), c.length as f32);
}

fn rocks<const N: usize>(case: &Case) -> [Sphere<[f32; N], N>; 4]
where
    [f32; N]: teem_steer::Vector<N>,
{
    case.others().map(|other| Sphere::new(other.position(), other.radius()))
}

fn sight(case: &Case) -> Sight {
    Sight::new(case.length as f32).with_view(case.view as f32)
}

/// With one tick in the step, and a jitter of which only the signs are random.
fn wander<const N: usize>(case: &Case) -> Wander<N> {
    let range = game(case.jitter.abs());
    Wander::new(case.length as f32, game(case.way)).with_range(range, range).with_tick_length(0.0)
}

/// Two lines in 2D and two triangles in 3D, which meet.
trait Walls<const N: usize>: Sized {
    fn walls(corners: [Self; 4]) -> [Wall<Self, N>; 2];
}

impl Walls<2> for [f32; 2] {
    fn walls([a, b, c, _]: [Self; 4]) -> [Wall<Self, 2>; 2] {
        [Wall::line(a, b), Wall::line(b, c)]
    }
}

impl Walls<3> for [f32; 3] {
    fn walls([a, b, c, d]: [Self; 4]) -> [Wall<Self, 3>; 2] {
        [Wall::triangle(a, b, c), Wall::triangle(b, c, d)]
    }
}
