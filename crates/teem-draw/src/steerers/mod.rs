//! Steerers and what goes with them: trails, obstacles, the hall of the space view and the overlay.
//!
//! Both views draw through a [`Lens`] into a [`Sketch`], so each thing is described once.

mod anatomy;
mod ball;
mod beast;
pub mod coat;
pub mod crowd;
mod dart;
mod desires;
mod drives;
mod lens;
mod pointing;
mod shape;
mod sketch;
mod stage;

mod wake;

use glam::Vec3;
use teem_sim::observe::patch::{MOST_FLIERS_ORDERED, Patch};
use teem_sim::observe::reasoning::Reasoning;
use teem_sim::{Result, Scene, World};

use crate::colour::{BACKDROP, Rgba, opaque};
use crate::{Camera, Look};
use coat::Coats;
pub use desires::desire_colour;
pub use drives::{TICKS_AHEAD, draw as draw_drives};
pub use lens::{FOG, Lens};
use sketch::Sketch;
pub use stage::HAZE;

/// Figures give way to dots once the squares around them would fill the picture this many times.
const MOST_LAYERS: f32 = 4.0;
/// So few are cheap however large they are.
const NEVER_CROWDED: usize = 100;
/// More shadows than this would only darken the floor.
const MOST_SHADOWS: usize = 5000;
/// Pixels a cell from which a carcass can be made out.
const CARCASS_SCALE: f64 = 1.0;

/// Fills in the hall, and gives what stands in it.
fn sketch_hall<'a>(pixels: &mut [Rgba], lens: &'a Lens, scene: &Scene) -> Sketch<'a> {
    let mut sketch = Sketch::new(lens);
    stage::fill_hall(pixels, lens);
    stage::floor(&mut sketch);
    stage::edges(&mut sketch);
    stage::balls(&mut sketch, scene);
    sketch
}

/// A world in space, but for its creatures.
pub fn draw_hall(pixels: &mut [Rgba], lens: &Lens, scene: &Scene) {
    sketch_hall(pixels, lens, scene).draw(pixels);
}

/// The whole picture of a world in space.
pub fn draw_space(pixels: &mut [Rgba], world: &World, look: &Look) -> Result<()> {
    let lens = Lens::new(world.scene(), look);
    let sketch = sketch_hall(pixels, &lens, world.scene());
    if let Some(patch) = everyone(world)? {
        draw_with(sketch, pixels, world, &patch);
    }
    Ok(())
}

/// Whether a flat world may have obstacles or carcasses to show.
pub fn has_setting(camera: &Camera, world: &World) -> bool {
    world.scene().obstacles().next().is_some()
        || camera.scale >= CARCASS_SCALE && world.plot_variable("meat").is_some()
}

/// Over the ground of a flat world, of which `patch` is in view.
pub fn draw_flat(pixels: &mut [Rgba], world: &World, look: &Look, patch: &Patch) -> Result<()> {
    let (scene, lens) = (world.scene(), Lens::new(world.scene(), look));
    let carcasses = if look.camera.scale >= CARCASS_SCALE {
        world.carcasses(patch.window.region)?
    } else {
        Vec::new()
    };
    if scene.obstacles().next().is_none()
        && carcasses.is_empty()
        && !scene.has_any(|body| body.flies)
    {
        return Ok(());
    }
    let mut sketch = Sketch::new(&lens);
    stage::discs(&mut sketch, scene);
    beast::draw_carcasses(&mut sketch, scene, &carcasses);
    // A trail can reach into the view from anywhere.
    let all = if world.trails().is_empty() { None } else { everyone(world)? };
    draw_with(sketch, pixels, world, all.as_ref().unwrap_or(patch));
    trim(pixels, look, scene);
    Ok(())
}

pub fn draw_desires(pixels: &mut [Rgba], scene: &Scene, look: &Look, reasoning: &Reasoning) {
    let lens = Lens::new(scene, look);
    let mut sketch = Sketch::new(&lens);
    desires::draw(&mut sketch, reasoning, scene.species()[reasoning.flier.species].size);
    sketch.draw(pixels);
}

/// Every steerer, and next to no cells.
fn everyone(world: &World) -> Result<Option<Patch>> {
    let [width, height] = world.scene().size();
    world.patch([0; 2], [width.into(), height.into()], width.max(height).max(2) as usize)
}

fn draw_with(mut sketch: Sketch<'_>, pixels: &mut [Rgba], world: &World, patch: &Patch) {
    let (lens, scene, count) = (sketch.lens, world.scene(), patch.fliers().len());
    if is_crowded(lens, scene, patch) {
        sketch.draw(pixels);
        return crowd::draw(pixels, lens, scene, patch);
    }
    let coats = Coats::of(scene);
    for flier in patch.fliers() {
        let (size, coat) = (scene.species()[flier.species].size, coats.colour(&flier));
        wake::draw(&mut sketch, world, &flier, coat, count);
        if !lens.is_flat && count <= MOST_SHADOWS {
            dart::cast_shadow(&mut sketch, &flier, size);
        }
        if beast::is_beast(scene, flier.species) {
            beast::draw(&mut sketch, scene, &flier);
        } else {
            dart::draw(&mut sketch, &flier, size, coat);
        }
    }
    sketch.draw(pixels);
}

fn is_crowded(lens: &Lens, scene: &Scene, patch: &Patch) -> bool {
    let (count, picture) = (patch.fliers().len(), lens.size.x * lens.size.y);
    let squares = patch.fliers().filter_map(|flier| {
        let spot = lens.spot(Vec3::from(flier.position))?;
        let radius = scene.species()[flier.species].size * spot.scale;
        lens.shows(spot.at, radius).then(|| (4.0 * radius * radius).clamp(4.0, picture.max(4.0)))
    });
    count > MOST_FLIERS_ORDERED
        || (count > NEVER_CROWDED && squares.sum::<f32>() > MOST_LAYERS * picture)
}

/// Takes back whatever has been drawn beyond the world's edges.
fn trim(pixels: &mut [Rgba], look: &Look, scene: &Scene) {
    let (camera, width) = (look.camera, look.camera.pixels[0] as usize);
    let first_past = |place| camera.pixel_at(place).map(|at| (at - 0.5).ceil() as usize);
    let ([left, top], [right, bottom]) =
        (first_past([0.0; 2]), first_past(scene.size().map(f64::from)));
    for (y, row) in pixels.chunks_mut(width).enumerate() {
        let (left, right) = if (top..bottom).contains(&y) { (left, right) } else { (0, 0) };
        row[..left.min(width)].fill(opaque(BACKDROP));
        row[right.min(width)..].fill(opaque(BACKDROP));
    }
}
