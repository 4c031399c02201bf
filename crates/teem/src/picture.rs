//! What programs see of a picture.

use crate::{Result, World};

/// A world as it looks at one tick.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture(teem_draw::Picture);

impl Picture {
    /// The whole world, at `scale` pixels a cell. One in space is seen from its scene's `[camera]`.
    pub fn of(world: &World, scale: u32) -> Result<Self> {
        teem_draw::Picture::of(&world.inner, scale).map(Self)
    }

    /// In pixels.
    pub fn width(&self) -> u32 {
        self.0.width()
    }

    /// In pixels.
    pub fn height(&self) -> u32 {
        self.0.height()
    }

    /// Red, green, blue and alpha for each pixel, row by row from the top. All are opaque.
    pub fn rgba(&self) -> &[u8] {
        self.0.rgba()
    }

    /// The bytes of a PNG file.
    pub fn to_png(&self) -> Result<Vec<u8>> {
        self.0.to_png()
    }
}
