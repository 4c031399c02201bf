//! The key to the scent overlay.

use eframe::egui::{
    Align2, Area, Color32, Context, Frame, Grid, Id, Mesh, Rect, Sense, TextStyle, Ui, Vec2, vec2,
};
use teem_draw::{SCENT_RANGE, Scents};
use teem_sim::Scene;

use super::style;

const RAMP_SIZE: Vec2 = vec2(150.0, 12.0);
const INSET: Vec2 = vec2(-10.0, -10.0);

pub fn show(scene: &Scene, canvas: Rect, context: &Context) {
    if scene.fields().is_empty() {
        return;
    }
    let area = Area::new(Id::unique("legend")).pivot(Align2::RIGHT_BOTTOM);
    area.fixed_pos(canvas.right_bottom() + INSET).show(context, |ui| {
        Frame::popup(ui.style()).inner_margin(10).show(ui, |ui| {
            Grid::new("ramps").show(ui, |ui| {
                for field in scene.fields() {
                    ui.label(format!("{} scent", field.name));
                    ramp(ui, style::colour(field.colour), scene.has_gravity());
                    ui.end_row();
                }
                ui.small("level");
                scale(ui);
            });
        });
    });
}

fn ramp(ui: &mut Ui, colour: Color32, side_view: bool) {
    let (rect, _) = ui.allocate_exact_size(RAMP_SIZE, Sense::hover());
    let mut mesh = Mesh::default();
    for (strength, ends) in [
        (0.0, [rect.left_top(), rect.left_bottom()]),
        (1.0, [rect.right_top(), rect.right_bottom()]),
    ] {
        let shade = colour.gamma_multiply(Scents::Overlay.opacity(strength, side_view));
        ends.into_iter().for_each(|corner| mesh.colored_vertex(corner, shade));
    }
    mesh.add_triangle(0, 1, 2);
    mesh.add_triangle(1, 2, 3);
    ui.painter().add(mesh);
}

/// The ramp is logarithmic, so its middle is the geometric mean of its ends.
fn scale(ui: &mut Ui) {
    let (rect, _) = ui.allocate_exact_size(RAMP_SIZE, Sense::hover());
    let [faintest, full] = SCENT_RANGE;
    for (anchor, text) in [
        (Align2::LEFT_CENTER, faintest.to_string()),
        (Align2::CENTER_CENTER, format!("{:.0}", (faintest * full).sqrt())),
        (Align2::RIGHT_CENTER, full.to_string()),
    ] {
        let font = TextStyle::Small.resolve(ui.style());
        ui.painter().text(anchor.pos_in_rect(&rect), anchor, text, font, style::FAINT_TEXT);
    }
}
