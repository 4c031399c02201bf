//! Drawing on the GPU that a world is on, straight from its buffers.
//!
//! The shaders here are twins of the software's ground, glow and dots: the parts whose cost grows with
//! the pixels and the creatures. `teem-gpu/tests/pictures.rs` holds the two close.

mod brief;

use bytemuck::{Zeroable, cast_slice};
use teem_rules::catalog::{BODIES, Body};
use teem_rules::cell::cells::is_powder;
use teem_scene::{Kind, OF_PLOTS};
use teem_sim::backend::{Drawing, Drawn};
use teem_sim::observe::patch::MOST_FLIERS_ORDERED;
use teem_sim::state::Window;
use teem_sim::{Result, Scene, World};

use crate::colour::Rgba;
use crate::steerers::coat::Coats;
use crate::steerers::{self, Lens, crowd};
use crate::trail::Trails;
use crate::{Camera, Look, agents, creatures, fluids, ground, meadow, microbes, pathers, scent};
pub use brief::shader;
use brief::{Brief, DOT_WORDS, IS_HOT, IS_POWDER, Layer, NONE, SAMPLE_WORDS, packed};

/// A texture's rows start on multiples of so many pixels.
const ROW_ALIGNMENT: u32 = 64;

/// A bit for each species that a GPU is to draw: those that the software would draw as dots.
pub fn dotted(world: &World, camera: &Camera, window: Window) -> Result<u32> {
    let (pixels, scale) =
        (camera.pixels[0] as usize * camera.pixels[1] as usize, camera.scale as f32);
    let in_view = |count: u64| world.share_in(window.region, count) as usize;
    let mut dotted = 0;
    for body in BODIES.iter().filter(|_| world.adapter().is_some()) {
        let (count, all) =
            (in_view(world.headcount().of(body)), world.scene().tables().of(body).species);
        // They may be spread unevenly, so that only a large count says anything.
        let count = if count > MOST_FLIERS_ORDERED { count } else { 0 };
        dotted |= match body.kind {
            Body::Steerer if count != 0 => all,
            Body::Agent if scale < agents::SHAPE_SCALE => all,
            Body::Crawler if creatures::are_dots(count, pixels, scale) => all,
            Body::Microbe
                if world.tick() == 0 && microbes::opacity(count, pixels, scale) <= 0.0 =>
            {
                all
            }
            Body::Pather if count != 0 => {
                let is_cloud = |alive: u32| in_view(alive.into()) > pathers::most_apart(pixels);
                all & (0..)
                    .zip(world.census()?.alive)
                    .map(|(nth, alive)| u32::from(is_cloud(alive)) << nth)
                    .sum::<u32>()
            }
            _ => 0,
        };
    }
    Ok(dotted)
}

/// The ground, and the species in `dotted`. `None` leaves those to the software.
pub fn draw_flat(
    world: &World,
    look: &Look,
    window: Window,
    dotted: u32,
    stays: bool,
) -> Result<Option<Drawn>> {
    if world.adapter().is_none() {
        return Ok(None);
    }
    let (scene, mut easel) = (world.scene(), Easel::new(&look.camera));
    let corner = [window.region.left, window.region.top];
    easel.brief.offset = [0, 1].map(|axis| (look.camera.origin[axis] - corner[axis] as f64) as f32);
    easel.brief.horizon_at = easel.add(cast_slice(&world.horizon(window)));
    easel.describe_matter(world, look);
    easel.describe_fields(scene, look);
    let grass = if scene.has_gravity() { None } else { easel.describe_grass(world, window)? };
    let fliers = world.share_in(window.region, world.headcount().sum(|body| body.flies.into()));
    easel.describe_dots(scene, &Lens::new(scene, look), fliers as usize);
    let has_pools = scene.has_gravity() && scene.tables().has_flow();
    world.draw(&Drawing { has_pools, grass, ..easel.finish(Some(window), dotted, stays) })
}

/// Only a crowd is worth it. `pixels` is room for the hall, which is drawn in software.
pub fn draw_space(
    world: &World,
    look: &Look,
    pixels: &mut [Rgba],
    stays: bool,
) -> Result<Option<Drawn>> {
    let (scene, count) = (world.scene(), world.headcount().sum(|body| body.flies.into()) as usize);
    if world.adapter().is_none() || count <= MOST_FLIERS_ORDERED {
        return Ok(None);
    }
    let (lens, mut easel) = (Lens::new(scene, look), Easel::new(&look.camera));
    steerers::draw_hall(pixels, &lens, scene);
    easel.brief.hall_at =
        easel.add(&pixels.iter().map(|&pixel| u32::from_le_bytes(pixel)).collect::<Vec<_>>());
    easel.brief.screens_at = easel.add(cast_slice(&crowd::screens(&lens, scene)));
    easel.describe_dots(scene, &lens, count);
    world.draw(&easel.finish(None, scene.tables().species_where(|body| body.flies), stays))
}

struct Easel {
    brief: Brief,
    words: Vec<u32>,
}

impl Easel {
    fn new(camera: &Camera) -> Self {
        let brief = Brief {
            size: camera.pixels,
            scale: camera.scale as f32,
            hall_at: NONE,
            screens_at: NONE,
            ..Brief::zeroed()
        };
        Self { brief, words: Vec::new() }
    }

    /// Gives their position, unless there are none.
    fn add(&mut self, words: &[u32]) -> u32 {
        self.words.extend(words);
        if words.is_empty() { NONE } else { (self.words.len() - words.len()) as u32 }
    }

    fn describe_matter(&mut self, world: &World, look: &Look) {
        let (scene, brief) = (world.scene(), &mut self.brief);
        let (floor, grain) = ground::floor_of(scene);
        (brief.floor, brief.floor_grain) = (packed(floor), grain);
        (brief.has_sky, brief.sky) =
            (ground::has_sky(scene).into(), ground::sky(look.scents).map(packed));
        brief.heat = fluids::heat_of(scene).map_or(NONE, |field| field as u32);
        brief.flicker = fluids::flicker_at(world.tick()) as u32;
        for (nth, own) in fluids::substances(scene).into_iter().enumerate() {
            let flag = |flag: u32, holds: bool| if holds { flag } else { 0 };
            brief.materials[nth] = packed(own.colour)
                | (own.kind as u32) << 24
                | flag(IS_HOT, own.is_hot)
                | flag(IS_POWDER, is_powder(scene.tables().materials[nth].fresh));
        }
    }

    fn describe_fields(&mut self, scene: &Scene, look: &Look) {
        (self.brief.scents, self.brief.ramps_at) = ([NONE; _], [NONE; _]);
        self.brief.opacity = look.scents.curve(scene.has_gravity());
        for (nth, field) in scent::plain_fields(scene, look.scents) {
            self.brief.scents[nth] = packed(field.colour);
        }
        for ramp in Trails::new(scene, look.scents).ramps {
            self.brief.ramps_at[ramp.field] = self.add(&ramp.colours.map(packed));
            self.brief.per_level[ramp.field] = ramp.per_level;
        }
    }

    /// Gives the variable that has it, or else brings it along.
    fn describe_grass(&mut self, world: &World, window: Window) -> Result<Option<usize>> {
        let tables = world.scene().tables();
        let variable = world
            .plot_variable("grass")
            .filter(|&nth| tables.cell_variables[nth].value.kind == Kind::Float);
        let [columns, rows] = tables.size_of_variable(OF_PLOTS);
        self.brief.water = meadow::water_of(world.scene()).map_or(NONE, |material| material as u32);
        if variable.is_some() {
            (self.brief.plot_columns, self.brief.plot_rows, self.brief.soil_at) =
                (columns, [0, rows], NONE);
        } else if let Some(pasture) = world.pasture(window.region)? {
            (self.brief.plot_columns, self.brief.plot_rows) =
                (columns, [pasture.rows.start as u32, pasture.rows.end as u32]);
            self.brief.soil_at = self.add(cast_slice(&pasture.grass));
        }
        Ok(variable)
    }

    fn describe_dots(&mut self, scene: &Scene, lens: &Lens, fliers: usize) {
        let (brief, coats, sides) =
            (&mut self.brief, Coats::of(scene), crowd::sides(lens, scene, fliers));
        let cell = brief.scale.round().max(1.0) as usize;
        for (nth, species) in scene.species().iter().enumerate() {
            let (side, layer) = match species.body.kind {
                Body::Steerer => (sides[nth], 0),
                Body::Agent => (cell, Layer::Agents as u32),
                Body::Microbe => (1, Layer::Microbes as u32),
                Body::Crawler => (cell, Layer::Ants as u32),
                Body::Pather => (pathers::cloud_dot(brief.scale), Layer::Pathers as u32),
            };
            let coat = if species.body.flies { coats.colours[nth] } else { species.colour };
            (brief.coats[nth], brief.sides[nth], brief.layers[nth]) =
                (packed(coat), side as u32, layer);
        }
        (brief.eye, brief.centre) = (lens.eye.into(), lens.centre.into());
        brief.axes = bytemuck::cast(lens.axes.map(<[f32; 3]>::from));
        (brief.focal, brief.near, brief.fog_span) = (lens.focal, lens.near(), lens.fog_span());
        brief.second_axis = coats.second_axis.map_or(NONE, |axis| axis as u32);
        brief.one_in = crowd::one_in(lens, fliers);
    }

    fn finish(self, ground: Option<Window>, dotted: u32, stays: bool) -> Drawing {
        let (Self { mut brief, words }, head) = (self, size_of::<Brief>() / 4);
        let size @ [width, height] = brief.size;
        let pitch = if stays { width.next_multiple_of(ROW_ALIGNMENT) } else { width };
        let dots_at = words.len()
            + SAMPLE_WORDS * ground.map_or(0, |window| window.columns() * window.rows());
        let pixels_at = dots_at
            + if dotted == 0 { 0 } else { 2 + DOT_WORDS * width as usize * height as usize };
        // Positions that overflow do no harm: no GPU has room for such a picture.
        (brief.samples_at, brief.pixels_at, brief.pitch) =
            (words.len() as u32, pixels_at as u32, pitch);
        brief.dots_at = if dotted == 0 { NONE } else { dots_at as u32 };
        let room = head + pixels_at + pitch as usize * height as usize;
        let words = [cast_slice(&[brief]), &words[..]].concat();
        Drawing { words, room, size, pitch, ground, has_pools: false, grass: None, dotted, stays }
    }
}
