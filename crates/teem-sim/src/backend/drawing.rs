//! Having a GPU draw a world from its own buffers. `teem-draw` has the shader, and makes the request.

use std::any::Any;

use crate::state::Window;

/// All of a picture is worked out in one buffer, the *easel*.
pub struct Drawing {
    /// The easel's first words. The rest of its `room` is zeros, and ends with the pixels.
    pub words: Vec<u32>,
    pub room: usize,
    /// The picture's width and height, and the words from one row to the next.
    pub size: [u32; 2],
    pub pitch: u32,
    /// The samples of the ground, if any is in view.
    pub ground: Option<Window>,
    /// Whether the depth of its pools is needed.
    pub has_pools: bool,
    /// The variable that holds the grass.
    pub grass: Option<usize>,
    /// A bit for each species that is drawn as dots.
    pub dotted: u32,
    /// Whether the picture is wanted as a texture.
    pub stays: bool,
}

pub enum Drawn {
    Pixels(Vec<[u8; 4]>),
    /// A `wgpu::Texture`.
    Texture(Box<dyn Any + Send>),
}
