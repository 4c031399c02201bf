//! The overlay on a whole species, of any body: which drive moves each creature, and where to.

use glam::Vec3;
use teem_sim::{Result, World};

use super::desire_colour;
use super::desires::CASING;
use super::lens::Lens;
use super::shape::{Ink, Shape};
use super::sketch::{BEFORE, Sketch};
use crate::Look;
use crate::colour::Rgba;

/// A line shows where a creature will be in this many ticks, if it keeps on.
pub const TICKS_AHEAD: f32 = 10.0;
/// A mark's least radius, in cells and in fine lines.
const RADIUS: (f32, f32) = (1.2, 2.4);
/// From this radius on, in fine lines, the creature shows through its mark.
const SHEER_RADIUS: f32 = 5.0;
/// With more in view than this, each is only a speck.
const MOST_DETAILED: usize = 5000;

pub fn draw(pixels: &mut [Rgba], world: &World, look: &Look, species: usize) -> Result<()> {
    let (scene, lens) = (world.scene(), Lens::new(world.scene(), look));
    let patch = if lens.is_flat {
        look.camera.window(world).map(|window| world.patch_of(window)).transpose()?
    } else {
        super::everyone(world)?
    };
    let (Some(patch), Some(own)) = (patch, scene.species().get(species)) else { return Ok(()) };
    let creatures: Vec<_> = patch.driven(scene, species).collect();
    let (mut sketch, pen) = (Sketch::new(&lens), lens.pen());
    for (position, velocity, drive) in creatures.iter().copied() {
        let place = Vec3::from(position);
        let Some(spot) = lens.spot(place) else { continue };
        let (centre, ink) = (spot.at, Ink::solid(desire_colour(drive)));
        if creatures.len() > MOST_DETAILED {
            sketch.add(BEFORE, Shape::Disc { centre, radius: pen, ink });
            continue;
        }
        sketch.line(BEFORE, [place, place + Vec3::from(velocity) * TICKS_AHEAD], 1.3, ink);
        let radius = (own.size.max(RADIUS.0) * spot.scale).max(RADIUS.1 * pen);
        if radius < SHEER_RADIUS * pen {
            sketch.add(BEFORE, Shape::Disc { centre, radius: radius + pen, ink: CASING });
            sketch.add(BEFORE, Shape::Disc { centre, radius, ink });
        } else {
            sketch.add(BEFORE, Shape::Disc { centre, radius, ink: ink.thinned(0.6) });
        }
    }
    sketch.draw(pixels);
    Ok(())
}
