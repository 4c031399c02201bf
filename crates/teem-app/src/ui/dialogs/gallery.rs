//! The built-in scenes, each with a picture. `scripts/pictures` draws those.

use eframe::egui::{
    Align, Button, ColorImage, Context, Frame, Id, Image, Layout, Modal, RichText, ScrollArea,
    TextureHandle, TextureOptions, Ui, vec2,
};
use teem_scene::{BUILT_INS, BuiltIn};

macro_rules! pictures {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_bytes!(concat!("../../../gallery/", $name, ".png")))),*]
    };
}

const PICTURES: &[(&str, &[u8])] = teem_scene::with_scene_names!(pictures);

/// A card is about this wide, and a row holds at most so many.
const CARD_WIDTH: f32 = 200.0;
const MOST_COLUMNS: f32 = 5.0;
const GAP: f32 = 12.0;
const MARGIN: i8 = 16;
/// The height that the heading and the margins need.
const SURROUND: f32 = 100.0;

/// It holds its pictures only while it is open.
pub struct Gallery(Vec<(&'static BuiltIn, Option<TextureHandle>)>);

pub enum Choice {
    Scene(&'static str),
    None,
}

fn picture_of(scene: &BuiltIn) -> Option<ColorImage> {
    let (_, png) = PICTURES.iter().find(|(name, _)| *name == scene.name)?;
    let image = image::load_from_memory(png).ok()?.into_rgba8();
    Some(ColorImage::from_rgba_unmultiplied(
        [image.width(), image.height()].map(|side| side as usize),
        &image,
    ))
}

impl Gallery {
    pub fn new(context: &Context) -> Self {
        let texture = |scene: &BuiltIn| {
            Some(context.load_texture(scene.name, picture_of(scene)?, TextureOptions::LINEAR))
        };
        Self(BUILT_INS.iter().map(|scene| (scene, texture(scene))).collect())
    }

    /// What the user chose, once they have.
    pub fn show(&self, context: &Context) -> Option<Choice> {
        let room = context.content_rect().size() - vec2(3.0 * f32::from(MARGIN), SURROUND);
        let columns = (room.x / (0.75 * CARD_WIDTH + GAP)).floor().clamp(1.0, MOST_COLUMNS);
        let width = ((room.x + GAP) / columns - GAP).min(1.15 * CARD_WIDTH);
        let frame = Frame::popup(&context.global_style()).inner_margin(MARGIN);
        let mut choice = None;
        let modal = Modal::new(Id::unique("gallery")).frame(frame).show(context, |ui| {
            ui.set_width(columns * (width + GAP) - GAP);
            ui.horizontal(|ui| {
                ui.heading("Scenes");
                if ui
                    .with_layout(Layout::right_to_left(Align::Center), |ui| ui.button("Close"))
                    .inner
                    .clicked()
                {
                    choice = Some(Choice::None);
                }
            });
            ui.add_space(4.0);
            ScrollArea::vertical().max_height(room.y).min_scrolled_height(room.y).show(ui, |ui| {
                for row in self.0.chunks(columns as usize) {
                    ui.horizontal_top(|ui| {
                        ui.spacing_mut().item_spacing.x = GAP;
                        for (scene, picture) in row {
                            if card(ui, scene, picture.as_ref(), width) {
                                choice = Some(Choice::Scene(scene.name));
                            }
                        }
                    });
                    ui.add_space(GAP / 2.0);
                }
            });
        });
        choice.or(modal.should_close().then_some(Choice::None))
    }
}

/// Whether it was clicked.
fn card(ui: &mut Ui, scene: &BuiltIn, picture: Option<&TextureHandle>, width: f32) -> bool {
    let card = ui.allocate_ui_with_layout(vec2(width, 0.0), Layout::top_down(Align::Min), |ui| {
        ui.set_width(width);
        ui.spacing_mut().button_padding = vec2(0.0, 0.0);
        let picture = picture.map(|texture| {
            let image = Image::new(texture).fit_to_exact_size(vec2(width, width * 9.0 / 16.0));
            ui.add(Button::new(
                image.corner_radius(5).alt_text(format!("picture of {}", scene.name)),
            ))
        });
        let name = ui.add(Button::new(RichText::new(scene.name).strong()).frame(false));
        ui.label(RichText::new(scene.about()).small().weak());
        picture.map_or(name.clone(), |picture| picture | name)
    });
    card.inner.on_hover_cursor(eframe::egui::CursorIcon::PointingHand).clicked()
}

#[test]
fn every_built_in_scene_has_a_picture() {
    for scene in BUILT_INS {
        assert_eq!(
            picture_of(scene).map(|picture| picture.resolution()),
            Some([320, 180]),
            "{}",
            scene.name
        );
    }
}
