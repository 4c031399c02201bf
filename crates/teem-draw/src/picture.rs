//! A finished picture, and the steps that make one.

use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder};
use rayon::prelude::*;
use teem_scene::memory::check_host;
use teem_sim::observe::inspection::Inspection;

use teem_sim::{Error, Result, Scene, World};

use crate::colour::{BACKDROP, Rgba, opaque};
use crate::{
    Camera, Look, MapView, agents, creatures, fluids, ground, meadow, microbes, pathers, scent,
    steerers, upscale,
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
        Ok(Self::with_inspection(world, look)?.0)
    }

    /// What a look sees, and the inspection of the selected creature, if that is alive.
    pub fn with_inspection(world: &World, look: &Look) -> Result<(Self, Option<Inspection>)> {
        let (scene, size) = (world.scene(), look.camera.pixels);
        let backdrop = rayon::iter::repeat_n(opaque(BACKDROP), size[0] as usize * size[1] as usize);
        let mut pixels: Vec<_> = backdrop.with_min_len(1 << 16).collect();
        let inspection = look.selected.map(|id| world.inspect(id)).transpose()?.flatten();
        let reasoning = inspection.as_ref().and_then(|one| one.reasoning.as_ref());
        if !pixels.is_empty() {
            match scene.depth() {
                Some(_) => steerers::draw_space(&mut pixels, world, look)?,
                None => draw_flat(&mut pixels, world, look)?,
            }
            if let Some(species) = look.drives_of {
                steerers::draw_drives(&mut pixels, world, look, species)?;
            }
            if let Some(reasoning) = reasoning {
                steerers::draw_desires(&mut pixels, scene, look, reasoning);
            }
        }
        Ok((Self { size, pixels }, inspection))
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

fn draw_flat(pixels: &mut [Rgba], world: &World, look: &Look) -> Result<()> {
    let (scene, camera) = (world.scene(), &look.camera);
    let Some(patch) = camera.patch(world)? else { return Ok(()) };
    let mut ground = ground::shade(scene, &patch, look.scents);
    if !scene.has_gravity()
        && let Some(pasture) = world.pasture(patch.window.region)?
    {
        meadow::cover(&mut ground, scene, &patch, &pasture);
    }
    fluids::cover(&mut ground, scene, &patch, world.tick());
    ground::colour_by_rules(&mut ground, &patch);
    let glow = scent::glow(scene, &patch, look.scents);
    upscale::draw(pixels, camera, &patch, &ground, &glow);
    pathers::draw_setting(pixels, camera, scene, &patch);
    // A world that cannot be mapped is drawn without; the viewer's legend says why.
    let maps = look.maps.and_then(|maps| MapView::of(world, maps).ok());
    maps.iter().for_each(|maps| maps.tint(pixels, camera));
    steerers::draw_flat(pixels, world, look, &patch)?;
    agents::draw(pixels, camera, scene, &patch);
    microbes::draw(pixels, camera, scene, &patch);
    creatures::draw(pixels, camera, scene, &patch);
    pathers::draw(pixels, camera, scene, &patch);
    maps.iter().for_each(|maps| maps.mark(pixels, camera));
    Ok(())
}

impl std::fmt::Debug for Picture {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Picture({}×{})", self.width(), self.height())
    }
}
