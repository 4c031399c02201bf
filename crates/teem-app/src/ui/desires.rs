//! The key to the overlay on the selected steerer.

use eframe::egui::{
    Area, Context, Frame, Grid, Id, Rect, RichText, Sense, Shape, Stroke, Ui, Vec2, vec2,
};
use teem_draw::desire_colour;
use teem_sim::Scene;
use teem_sim::reasoning::{Desire, Reasoning, Standing};

use super::style;

const INSET: Vec2 = vec2(10.0, 10.0);
const MARK_SIZE: Vec2 = vec2(22.0, 12.0);
/// Wide enough for any standing, so that the card holds still.
const COLUMN: f32 = 66.0;
const SPACING: Vec2 = vec2(14.0, 2.0);
const DASH: f32 = 4.0;

pub fn show(scene: &Scene, reasoning: &Reasoning, canvas: Rect, context: &Context) {
    let flier = &reasoning.flier;
    // For a frame after another scene is opened, the reasoning is still the old world's.
    let Some(species) = scene.species().get(flier.species) else { return };
    let area = Area::new(Id::unique("desires")).interactable(false);
    area.fixed_pos(canvas.left_top() + INSET).show(context, |ui| {
        Frame::popup(ui.style()).inner_margin(10).show(ui, |ui| {
            ui.strong(format!("{} {}", species.name, flier.id));
            Grid::new("desires").min_col_width(COLUMN).spacing(SPACING).show(ui, |ui| {
                for (index, desire) in reasoning.desires.iter().enumerate() {
                    row(ui, index, desire);
                    ui.end_row();
                }
            });
            ui.label(RichText::new("Escape hides this").small().weak());
        });
    });
}

fn row(ui: &mut Ui, index: usize, desire: &Desire) {
    ui.horizontal(|ui| {
        mark(ui, index, desire.standing);
        ui.label(&desire.name);
    });
    match desire.standing {
        Standing::Steers => ui.label("steers"),
        Standing::Outranked => ui.weak("outranked"),
        Standing::Idle => ui.weak("idle"),
    };
}

/// Its arrow in small: bold, dashed, or only a dot of its colour.
fn mark(ui: &mut Ui, index: usize, standing: Standing) {
    let (rect, _) = ui.allocate_exact_size(MARK_SIZE, Sense::hover());
    let (colour, ends) =
        (style::colour(desire_colour(index)), [rect.left_center(), rect.right_center()]);
    ui.painter().add(match standing {
        Standing::Steers => Shape::line_segment(ends, Stroke::new(3.5, colour)),
        Standing::Outranked => {
            Shape::dashed_line(&ends, Stroke::new(1.5, colour), DASH, DASH).into()
        }
        Standing::Idle => Shape::circle_filled(rect.center(), 2.5, colour),
    });
}
