//! The world's latest picture, as a texture that egui can show.

use std::any::Any;

use eframe::egui::{ColorImage, Context, TextureHandle, TextureId, TextureOptions};
use teem_draw::Camera;

pub enum Image {
    Pixels(ColorImage),
    /// A `wgpu::Texture` on the window's own device.
    Texture(Box<dyn Any + Send>),
}

#[derive(Default)]
pub struct Screen {
    pub shown: Option<(TextureId, Camera)>,
    /// The window's device, if worlds run on it too.
    #[cfg(not(target_arch = "wasm32"))]
    pub shared: Option<eframe::egui_wgpu::RenderState>,
    uploaded: Option<TextureHandle>,
    /// What egui calls the last texture from a world's GPU.
    lent: Option<TextureId>,
}

impl Screen {
    pub fn show(&mut self, image: Image, camera: Camera, context: &Context) {
        let id = match (image, &mut self.uploaded) {
            (Image::Pixels(image), Some(texture)) => {
                texture.set(image, TextureOptions::NEAREST);
                Some(texture.id())
            }
            (Image::Pixels(image), none) => Some(
                none.insert(context.load_texture("world", image, TextureOptions::NEAREST)).id(),
            ),
            (Image::Texture(texture), _) => self.lend(&*texture),
        };
        self.shown = id.map(|id| (id, camera));
    }

    #[cfg(not(target_arch = "wasm32"))]
    fn lend(&mut self, texture: &dyn Any) -> Option<TextureId> {
        use eframe::wgpu::{FilterMode::Nearest, Texture};

        let (shared, view) = (
            self.shared.as_ref()?,
            texture.downcast_ref::<Texture>()?.create_view(&Default::default()),
        );
        let mut renderer = shared.renderer.write();
        match self.lent {
            Some(id) => {
                renderer.update_egui_texture_from_wgpu_texture(&shared.device, &view, Nearest, id)
            }
            None => {
                self.lent = Some(renderer.register_native_texture(&shared.device, &view, Nearest))
            }
        }
        self.lent
    }

    /// A page is shown by WebGL2, and so asks for no texture of WebGPU's.
    #[cfg(target_arch = "wasm32")]
    fn lend(&mut self, _: &dyn Any) -> Option<TextureId> {
        self.lent
    }
}
