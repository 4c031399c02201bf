//! A finished picture, and the steps that make one.

use std::any::Any;

use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder};
use rayon::prelude::*;
use teem_scene::memory::check_host;
use teem_sim::backend::Drawn;
use teem_sim::observe::inspection::Inspection;
use teem_sim::observe::patch::Patch;
use teem_sim::state::Window;

use teem_sim::{Error, Result, Scene, World};

use crate::colour::{BACKDROP, Rgba, opaque};
use crate::{
    Camera, Look, MapView, agents, creatures, fluids, gpu, ground, meadow, microbes, pathers,
    scent, steerers, upscale,
};

/// The most that a GIF, and most viewers, can hold.
const MAX_SIDE: u64 = u16::MAX as u64;
/// A picture, and as much again for an encoder's copy.
const BYTES_A_PIXEL: u64 = 8;
/// A cell's material, colour and glow, and then each field's level.
const BYTES_A_CELL: u64 = 13;
const BYTES_A_LEVEL: u64 = 4;

/// A world as it looks at one tick.
#[derive(Clone, PartialEq, Eq)]
pub struct Picture {
    size: [u32; 2],
    pixels: Vec<Rgba>,
}

/// The width and height of [`Picture::of`] for this scene, or why there can be no such picture.
pub fn picture_size(scene: &Scene, scale: u32) -> Result<[u32; 2]> {
    if scale == 0 {
        return Err(Error::bad_input("scale: 0 is too small; a cell needs at least 1 pixel"));
    }
    let cells = scene.size().map(u64::from);
    let [width, height] = cells.map(|side| side * u64::from(scale));
    let refuse = |why: String| {
        Error::bad_input(format!("scale {scale} gives a picture of {width}×{height} pixels: {why}"))
    };
    if width.max(height) > MAX_SIDE {
        return Err(refuse(format!("a side can be at most {MAX_SIDE}")));
    }
    let a_cell = BYTES_A_CELL + BYTES_A_LEVEL * scene.fields().len() as u64;
    check_host(width * height * BYTES_A_PIXEL + cells[0] * cells[1] * a_cell)
        .map_err(|why| refuse(why.to_string()))?;
    Ok([width as u32, height as u32])
}

impl Picture {
    /// The whole world, at `scale` pixels a cell. One in space is seen from its scene's `[camera]`.
    pub fn of(world: &World, scale: u32) -> Result<Self> {
        let pixels = picture_size(world.scene(), scale)?;
        let camera = Camera { origin: [0.0; 2], scale: scale.into(), pixels };
        Self::through(world, &Look::new(world.scene(), camera))
    }

    /// What a look sees.
    pub fn through(world: &World, look: &Look) -> Result<Self> {
        match Frame::through(world, look, false)?.0 {
            Frame::Picture(picture) => Ok(picture),
            Frame::Texture(_) => unreachable!("none was asked for"),
        }
    }

    /// A picture that was drawn elsewhere, from each pixel's red, green and blue, row by row.
    pub fn from_rgb(size @ [width, height]: [u32; 2], pixels: &[[u8; 3]]) -> Result<Self> {
        if pixels.len() as u64 != u64::from(width) * u64::from(height) {
            let count = pixels.len();
            return Err(Error::bad_input(format!("{count} pixels do not fill {width}×{height}")));
        }
        Ok(Self { size, pixels: pixels.iter().map(|&[r, g, b]| [r, g, b, u8::MAX]).collect() })
    }

    /// In pixels.
    pub fn width(&self) -> u32 {
        self.size[0]
    }

    /// In pixels.
    pub fn height(&self) -> u32 {
        self.size[1]
    }

    /// Red, green, blue and alpha for each pixel, row by row from the top. All are opaque.
    pub fn rgba(&self) -> &[u8] {
        self.pixels.as_flattened()
    }

    /// The bytes of a PNG file.
    pub fn to_png(&self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        PngEncoder::new(&mut bytes)
            .write_image(self.rgba(), self.width(), self.height(), ExtendedColorType::Rgba8)
            .map_err(|e| Error::failure(format!("cannot encode the picture: {e}")))?;
        Ok(bytes)
    }
}

/// A picture for a window.
pub enum Frame {
    /// On the host.
    Picture(Picture),
    /// A `wgpu::Texture`, on the GPU that the world is on.
    Texture(Box<dyn Any + Send>),
}

impl Frame {
    /// What a look sees, and the inspection of the selected creature, if that is alive. If a GPU has
    /// drawn all of it and it `may_stay` there, it is a texture.
    pub fn through(
        world: &World,
        look: &Look,
        may_stay: bool,
    ) -> Result<(Self, Option<Inspection>)> {
        let (scene, size) = (world.scene(), look.camera.pixels);
        let inspection = look.selected.map(|id| world.inspect(id)).transpose()?.flatten();
        if size.contains(&0) {
            return Ok((Self::Picture(Picture { size, pixels: Vec::new() }), inspection));
        }
        let reasoning = inspection.as_ref().and_then(|one| one.reasoning.as_ref());
        let has_overlay = reasoning.is_some() || look.drives_of.is_some() || look.maps.is_some();
        let drawn = match scene.depth() {
            Some(_) => draw_space(world, look, may_stay && !has_overlay)?,
            None => draw_flat(world, look, may_stay && !has_overlay)?,
        };
        let mut pixels = match drawn {
            Drawn::Pixels(pixels) => pixels,
            Drawn::Texture(texture) => return Ok((Self::Texture(texture), inspection)),
        };
        if let Some(species) = look.drives_of {
            steerers::draw_drives(&mut pixels, world, look, species)?;
        }
        if let Some(reasoning) = reasoning {
            steerers::draw_desires(&mut pixels, scene, look, reasoning);
        }
        Ok((Self::Picture(Picture { size, pixels }), inspection))
    }
}

fn backdrop(&Camera { pixels: [width, height], .. }: &Camera) -> Vec<Rgba> {
    rayon::iter::repeat_n(opaque(BACKDROP), width as usize * height as usize)
        .with_min_len(1 << 16)
        .collect()
}

fn draw_space(world: &World, look: &Look, may_stay: bool) -> Result<Drawn> {
    let mut pixels = backdrop(&look.camera);
    if let Some(drawn) = gpu::draw_space(world, look, &mut pixels, may_stay)? {
        return Ok(drawn);
    }
    steerers::draw_space(&mut pixels, world, look).map(|()| Drawn::Pixels(pixels))
}

/// A GPU draws the ground and the dots. Figures, which are few, are drawn here in any case.
fn draw_flat(world: &World, look: &Look, may_stay: bool) -> Result<Drawn> {
    let Some(window) = look.camera.window(world) else {
        return Ok(Drawn::Pixels(backdrop(&look.camera)));
    };
    let dotted = gpu::dotted(world, &look.camera, window)?;
    let figures = Window { species: window.species & !dotted, ..window };
    let is_bare = !has_figures(world, &look.camera, figures.species);
    let (mut pixels, patch) =
        match gpu::draw_flat(world, look, window, dotted, may_stay && is_bare)? {
            Some(Drawn::Pixels(pixels)) if !is_bare || look.maps.is_some() => {
                (pixels, world.patch_of(figures)?)
            }
            Some(whole) => return Ok(whole),
            None => {
                let patch = world.patch_of(window)?;
                (draw_ground(world, look, &patch)?, patch)
            }
        };
    draw_figures(&mut pixels, world, look, &patch).map(|()| Drawn::Pixels(pixels))
}

fn draw_ground(world: &World, look: &Look, patch: &Patch) -> Result<Vec<Rgba>> {
    let (scene, mut pixels) = (world.scene(), backdrop(&look.camera));
    let mut ground = ground::shade(scene, patch, look.scents);
    if !scene.has_gravity()
        && let Some(pasture) = world.pasture(patch.window.region)?
    {
        meadow::cover(&mut ground, scene, patch, &pasture);
    }
    fluids::cover(&mut ground, scene, patch, world.tick());
    ground::colour_by_rules(&mut ground, patch);
    upscale::draw(
        &mut pixels,
        &look.camera,
        patch,
        &ground,
        &scent::glow(scene, patch, look.scents),
    );
    Ok(pixels)
}

/// Whether there may be any for `draw_figures`, which is to draw these species.
fn has_figures(world: &World, camera: &Camera, species: u32) -> bool {
    let (scene, alive) = (world.scene(), world.headcount());
    scene.tables().species_where(|body| alive.of(body) != 0) & species != 0
        || pathers::has_setting(camera, scene)
        || steerers::has_setting(camera, world)
}

fn draw_figures(pixels: &mut [Rgba], world: &World, look: &Look, patch: &Patch) -> Result<()> {
    let (scene, camera) = (world.scene(), &look.camera);
    pathers::draw_setting(pixels, camera, scene, patch);
    // A world that cannot be mapped is drawn without; the viewer's legend says why.
    let maps = look.maps.and_then(|maps| MapView::of(world, maps).ok());
    maps.iter().for_each(|maps| maps.tint(pixels, camera));
    steerers::draw_flat(pixels, world, look, patch)?;
    agents::draw(pixels, camera, scene, patch);
    microbes::draw(pixels, camera, world, patch);
    creatures::draw(pixels, camera, scene, patch);
    pathers::draw(pixels, camera, scene, patch);
    maps.iter().for_each(|maps| maps.mark(pixels, camera));
    Ok(())
}

impl std::fmt::Debug for Picture {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Picture({}×{})", self.width(), self.height())
    }
}
