//! More steerers than can be made out: each pixel has their mean colour, the stronger the more it
//! holds. Sums are whole numbers, so the order in which the steerers come cannot show.

use glam::vec2;
use rayon::prelude::*;
use teem_sim::Scene;
use teem_sim::observe::patch::Patch;

use super::ball::Ball;
use super::coat::Coats;
use super::lens::Lens;
use super::stage::HAZE;
use crate::colour::{Rgba, mix, opaque};

/// The side of a dot, in pixels, grows with the steerers up to this.
const LARGEST_DOT: f32 = 3.0;
/// Beyond this many, and beyond one a pixel, an even sample of the ids stands for all.
const ALWAYS_DRAWN: usize = 250_000;
/// A pixel is half covered by this share of the mean count of the pixels that hold any.
pub const HALF_COVER: f32 = 0.45;

/// Red, green, blue and their number.
type Sum = [u32; 4];

pub fn draw(pixels: &mut [Rgba], lens: &Lens, scene: &Scene, patch: &Patch) {
    let sums = gather(lens, scene, patch);
    let count =
        |(lit, all): (u64, u64), sum: &Sum| (lit + u64::from(sum[3] != 0), all + u64::from(sum[3]));
    let (lit, all) = sums.iter().fold((0, 0), count);
    let half = HALF_COVER * all as f32 / lit as f32;
    pixels.par_iter_mut().zip(sums).filter(|(_, sum)| sum[3] != 0).for_each(|(pixel, sum)| {
        let count = sum[3] as f32;
        let mean = [0, 1, 2].map(|i| (sum[i] as f32 / count) as u8);
        *pixel = opaque(mix([pixel[0], pixel[1], pixel[2]], mean, count / (count + half)));
    });
}

/// The side of each species' dots, with so many in view.
pub fn sides(lens: &Lens, scene: &Scene, count: usize) -> Vec<usize> {
    // Where dots would cover the picture anyway, larger ones would only cost more.
    let room = (lens.size.x * lens.size.y / count as f32).sqrt();
    let side = |size: f32| (size * lens.scale()).min(room).clamp(1.0, LARGEST_DOT) as usize;
    scene.species().iter().map(|species| side(species.size)).collect()
}

/// Of so many in view, those are drawn whose id is a multiple of this.
pub fn one_in(lens: &Lens, count: usize) -> u32 {
    count.div_ceil((lens.size.x as usize * lens.size.y as usize).max(ALWAYS_DRAWN)).max(1) as u32
}

fn gather(lens: &Lens, scene: &Scene, patch: &Patch) -> Vec<Sum> {
    let (width, height) = (lens.size.x as usize, lens.size.y as usize);
    let (coats, screens) = (Coats::of(scene), screens(lens, scene));
    let sides = sides(lens, scene, patch.fliers().len());
    let mut sums = vec![Sum::default(); width * height];
    let every = one_in(lens, patch.fliers().len());
    for flier in patch.fliers().filter(|flier| flier.id.is_multiple_of(every)) {
        let spot = lens.spot(flier.position.into()).filter(|spot| lens.shows(spot.at, 0.0));
        let Some(spot) = spot else { continue };
        let (x, y, side) = (spot.at.x as usize, spot.at.y as usize, sides[flier.species]);
        if screens.get(y * width + x).is_some_and(|&screen| screen < spot.distance) {
            continue;
        }
        let coat = coats.colour(&flier);
        let [r, g, b] = if lens.is_flat { coat } else { mix(coat, HAZE, lens.fog(spot.distance)) };
        let around =
            |at: usize, end: usize| at.saturating_sub(side / 2)..end.min(at + side.div_ceil(2));
        for row in around(y, height) {
            for sum in &mut sums[row * width..][around(x, width)] {
                *sum = std::array::from_fn(|i| sum[i].saturating_add([r, g, b, 1][i].into()));
            }
        }
    }
    sums
}

/// For each pixel, the distance beyond which an obstacle hides things. Empty if none can.
pub fn screens(lens: &Lens, scene: &Scene) -> Vec<f32> {
    let (width, height) = (lens.size.x as usize, lens.size.y as usize);
    let mut screens = Vec::new();
    let obstacles = scene.obstacles().filter(|_| !lens.is_flat);
    for ball in obstacles.filter_map(|obstacle| Ball::new(lens, obstacle)) {
        screens.resize(width * height, f32::INFINITY);
        let [low, high] = ball.bounds;
        for y in low.y as usize..(high.y.ceil() as usize).min(height) {
            for x in low.x as usize..(high.x.ceil() as usize).min(width) {
                if ball.shade(vec2(x as f32 + 0.5, y as f32 + 0.5)).1 > 0.5 {
                    screens[y * width + x] = screens[y * width + x].min(ball.distance);
                }
            }
        }
    }
    screens
}
