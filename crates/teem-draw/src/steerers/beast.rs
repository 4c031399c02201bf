//! Steerers that are drawn as animals, seen from above and from the south.

use glam::{Vec2, Vec3, vec2, vec3};
use teem_sim::Scene;
use teem_sim::observe::pasture::Carcass;
use teem_sim::observe::patch::Flier;

use super::anatomy::{Figure, Limb, Pose};
use super::shape::{Ink, Shape};
use super::sketch::{BEHIND, Sketch};

/// How much of a length shows that runs to the south, and of one that runs up.
const SOUTHWARD: f32 = 0.72;
const UPWARD: f32 = 0.9;
/// In pixels: with a `size` under the first it is a dot, and no limb is thinner than the second.
const SHAPED_RADIUS: f32 = 3.0;
const LEAST_RADIUS: f32 = 0.42;
const SHADOW: Ink = Ink { colour: [28, 26, 18], opacity: 0.3 };
/// The share of its size that it is born with.
const NEWBORN: f32 = 0.55;
/// Radians of a stride in a tick at a walk and at a run, for a size of 1.
const STRIDES: [f32; 2] = [0.42, 0.75];

pub fn is_beast(scene: &Scene, species: usize) -> bool {
    scene.species()[species].figure != "dart" && scene.depth().is_none()
}

pub fn draw(sketch: &mut Sketch<'_>, scene: &Scene, flier: &Flier) {
    let species = &scene.species()[flier.species];
    let grown = species.setting("breed", "maturity").map_or(0, |ticks| ticks as u32);
    let growth = if flier.age < grown { flier.age as f32 / grown as f32 } else { 1.0 };
    let size = species.size * (NEWBORN + (1.0 - NEWBORN) * growth);
    let Some(spot) = sketch.lens.spot(flier.position.into()) else { return };
    let (radius, distance) = (size * spot.scale, distance_of(scene, flier.position[1]));
    if radius < SHAPED_RADIUS {
        let radius = (radius * 0.6).max(0.8);
        let (shadow, ink) = (SHADOW.thinned(1.6), Ink::solid(flier.coat.unwrap_or(species.colour)));
        sketch.add(BEHIND, Shape::Disc { centre: spot.at + vec2(0.4, 0.6), radius, ink: shadow });
        return sketch.add(distance, Shape::Disc { centre: spot.at, radius, ink });
    }
    let heading = vec2(flier.heading[0], flier.heading[1]);
    let ends =
        [-0.45, 0.45].map(|ahead| spot.at + on_screen(vec3(ahead, 0.0, 0.0), heading) * radius);
    sketch.add(BEHIND, Shape::Capsule { ends, radius: 0.3 * radius, ink: SHADOW });
    let figure =
        Figure::new(species.figure, flier.coat.unwrap_or(species.colour), pose_of(scene, flier));
    add(sketch, &figure, (spot.at, distance), heading, radius);
}

pub fn draw_carcasses(sketch: &mut Sketch<'_>, scene: &Scene, carcasses: &[Carcass]) {
    for carcass in carcasses {
        let (species, [x, y]) = (&scene.species()[carcass.species], carcass.place);
        if let Some(spot) = sketch.lens.spot(vec3(x, y, 0.0)) {
            let figure = Figure::carcass(species.colour, carcass.share_left);
            add(
                sketch,
                &figure,
                (spot.at, BEHIND),
                Vec2::from_angle(x + y),
                carcass.size * spot.scale,
            );
        }
    }
}

/// Those farther north are behind, and all are behind what flies.
fn distance_of(scene: &Scene, y: f32) -> f32 {
    2.0 + scene.size()[1] as f32 - y
}

fn pose_of(scene: &Scene, flier: &Flier) -> Pose {
    let species = &scene.species()[flier.species];

    // In its own sizes a tick.
    let speed = Vec3::from(flier.velocity).length() / species.size;
    let (stillness, haste) = ((1.0 - speed * 12.0).max(0.0), (speed * 6.0 - 1.6).clamp(0.0, 1.0));
    let clock = (flier.age % 65_536 + flier.id % 1024 * 37) as f32;
    let [walk, run] = STRIDES.map(|rate| (clock * rate / species.size.sqrt()).sin());
    let swing = (walk + (1.4 * run - walk) * haste) * (speed * 8.0).min(1.0);
    match species.kind_of_drive(flier.drive) {
        // Now and then a grazer looks up.
        Some("graze") => {
            let stoop = (3.0 + 3.5 * (clock / 45.0).sin()).clamp(0.0, 1.0);
            Pose { swing, stoop: stoop * (2.5 * stillness).min(1.0), crouch: 0.0 }
        }
        Some("devour") => Pose { swing, stoop: stillness, crouch: 0.5 * stillness },
        Some("stalk") => Pose { swing, stoop: 0.6, crouch: 0.5 },
        Some("rest") => Pose { swing, stoop: 0.0, crouch: stillness },
        _ => Pose { swing, ..Pose::default() },
    }
}

/// How far east and south of the animal a part of it is.
fn on_ground(Vec3 { x: forward, y: right, z: _ }: Vec3, heading: Vec2) -> Vec2 {
    heading * forward + heading.perp() * right
}

fn on_screen(part: Vec3, heading: Vec2) -> Vec2 {
    let Vec2 { x: east, y: south } = on_ground(part, heading);
    vec2(east, south * SOUTHWARD - part.z * UPWARD)
}

fn add(
    sketch: &mut Sketch<'_>,
    figure: &Figure,
    (at, distance): (Vec2, f32),
    heading: Vec2,
    scale: f32,
) {
    let mut parts: Vec<_> = figure.limbs.chunk_by(|_, next| next.is_marking).collect();
    let nearness = |part: &[Limb]| {
        let middle = (part[0].ends[0] + part[0].ends[1]) * 0.5;
        on_ground(middle, heading).y * UPWARD + middle.z * SOUTHWARD + part[0].radius
    };
    parts.sort_by(|one, other| nearness(one).total_cmp(&nearness(other)));
    let shows = |limb: &&Limb| {
        let [upper, lower] = limb.ends;
        // Seen from in front or behind, the upper part of both flanks shows.
        let least = if upper.y == 0.0 { -0.6 } else { 0.3 };
        !limb.is_on_flank || heading.x * lower.y.signum() > least
    };
    for limb in parts.into_iter().flatten().filter(shows) {
        let (ends, radius) =
            (limb.ends.map(|end| at + on_screen(end, heading) * scale), limb.radius * scale);
        let ink = Ink::solid(limb.colour).thinned((0.4 + radius / LEAST_RADIUS).min(1.0));
        sketch.add(distance, Shape::Capsule { ends, radius: radius.max(LEAST_RADIUS), ink });
    }
}
