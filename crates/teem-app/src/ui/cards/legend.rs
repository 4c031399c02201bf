//! The keys to the overlays.

use eframe::egui::{
    Align2, Button, Color32, ComboBox, Grid, Label, RichText, Sense, TextStyle, Ui, Vec2, vec2,
};
use teem_draw::{SCENT_RANGE, Scents, TICKS_AHEAD, desire_colour};
use teem_rules::catalog::Body;

use super::map_legend;
use crate::sandbox::Sandbox;
use crate::ui::style;
use crate::ui::widgets::{gradient, name_for_readers};

const RAMP_SIZE: Vec2 = vec2(150.0, 12.0);
const DOT: f32 = 5.0;
const SHARE_WIDTH: f32 = 36.0;

pub fn is_needed(sandbox: &Sandbox) -> bool {
    has_scents(sandbox) || marked_species(sandbox).is_some() || sandbox.maps.is_some()
}

fn has_scents(sandbox: &Sandbox) -> bool {
    sandbox.scents && !sandbox.scene().fields().is_empty()
}

fn marked_species(sandbox: &Sandbox) -> Option<usize> {
    sandbox.drives_of.filter(|&species| species < sandbox.scene().species().len())
}

pub fn show(sandbox: &mut Sandbox, ui: &mut Ui) {
    map_legend::show(sandbox, ui);
    marked_species(sandbox).into_iter().for_each(|species| drives(sandbox, ui, species));
    if has_scents(sandbox) {
        scents(sandbox, ui);
    }
}

fn drives(sandbox: &mut Sandbox, ui: &mut Ui, species: usize) {
    let (all, status) = (sandbox.tuning.scene.species(), &sandbox.status);
    ui.horizontal(|ui| {
        ui.label("What moves each");
        let choice = ComboBox::from_id_salt("whose").width(0.0).selected_text(&all[species].name);
        let choice = choice.show_ui(ui, |ui| {
            for (index, own) in all.iter().enumerate() {
                ui.selectable_value(&mut sandbox.drives_of, Some(index), &own.name);
            }
        });
        name_for_readers(ui, choice.response.id, "species of the overlay".into());
    });
    let alive = status.alive.get(species).map_or(1, |&alive| alive.max(1));
    let counts = status.on_drive.get(species).into_iter().flatten();
    Grid::new("drives").spacing([8.0, 0.0]).min_col_width(0.0).show(ui, |ui| {
        for (position, (name, &count)) in all[species].drives.iter().zip(counts).enumerate() {
            let (rect, _) = ui.allocate_exact_size(Vec2::splat(2.0 * DOT), Sense::hover());
            ui.painter().circle_filled(rect.center(), DOT, style::colour(desire_colour(position)));
            ui.label(name);
            let share = 100.0 * count as f32 / alive as f32;
            ui.add_sized(
                [SHARE_WIDTH, ui.text_style_height(&TextStyle::Body)],
                Label::new(RichText::new(format!("{share:.0}%")).weak()),
            );
            ui.end_row();
        }
    });
    let remark = match all[species].body.kind {
        Body::Microbe => "Zoom in if no marks show.".into(),
        _ => format!("Lines point {TICKS_AHEAD} ticks ahead."),
    };
    ui.label(RichText::new(remark).small().weak());
}

fn scents(sandbox: &mut Sandbox, ui: &mut Ui) {
    let (scene, only) = (&sandbox.tuning.scene, &mut sandbox.only_scent);
    Grid::new("ramps").show(ui, |ui| {
        for (index, field) in scene.fields().iter().enumerate() {
            let name =
                ui.add(Button::selectable(*only == Some(index), format!("{} scent", field.name)));
            if name.on_hover_text("Click to see this one alone, and again for all.").clicked() {
                *only = Some(index).filter(|_| *only != Some(index));
            }
            let is_hidden = only.is_some_and(|only| only != index);
            let colour =
                style::colour(field.colour).gamma_multiply(if is_hidden { 0.2 } else { 1.0 });
            ramp(ui, colour, scene.has_gravity());
            ui.end_row();
        }
        ui.small("level");
        scale(ui);
    });
}

fn ramp(ui: &mut Ui, colour: Color32, side_view: bool) {
    let (rect, _) = ui.allocate_exact_size(RAMP_SIZE, Sense::hover());
    gradient(ui, rect, 1, |strength| {
        colour.gamma_multiply(Scents::Overlay.opacity(strength, side_view))
    });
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
