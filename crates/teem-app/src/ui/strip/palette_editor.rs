//! The folded editor of each field's cosine palette.

use eframe::egui::{
    CollapsingHeader, Color32, ComboBox, Rect, RichText, Sense, Slider, SliderClamping, Ui, lerp,
    vec2,
};
use teem_scene::command::Command;
use teem_scene::schema::FULL;
use teem_scene::{PALETTE_LIMIT, PALETTES, Palette};

use crate::sandbox::Sandbox;
use crate::trail_style::TrailStyle;
use crate::ui::widgets::{gradient, name_for_readers, reset_button, tapped_share};

const FORMULA: &str = "Each channel at strength t is a + b·cos(2π(c·t + d)).";
const CHANNELS: [(&str, Color32); 3] = [
    ("red", Color32::from_rgb(214, 92, 80)),
    ("green", Color32::from_rgb(96, 178, 104)),
    ("blue", Color32::from_rgb(88, 140, 226)),
];
/// Each term's name, meaning and useful range. A scene may go beyond it.
const TERMS: [(&str, &str, [f32; 2]); 4] = [
    ("a", "the middle of the wave", [-1.0, 2.0]),
    ("b", "the height of the wave", [0.0, 2.0]),
    ("c", "how many waves there are", [0.0, PALETTE_LIMIT / 2.0]),
    ("d", "where in the wave it starts", [0.0, 1.0]),
];
const TERM_WIDTH: f32 = 10.0;
const PREVIEW_HEIGHT: f32 = 18.0;
const SWATCH: [f32; 2] = [64.0, 12.0];
const GRADIENT_STOPS: u32 = 64;

pub fn show(sandbox: &mut Sandbox, ui: &mut Ui) {
    let styles: Vec<_> = sandbox.scene().fields().iter().filter_map(TrailStyle::of).collect();
    for before in styles {
        let own = sandbox.recipe.base.fields().iter().find(|field| field.name == before.field);
        let original = own.and_then(TrailStyle::of).unwrap_or(before.clone());
        let mut style = before.clone();
        CollapsingHeader::new(format!("Palette of {}", style.field)).show_unindented(ui, |ui| {
            presets(&mut style, &original, ui);
            let preview = ui.allocate_space(vec2(ui.available_width(), PREVIEW_HEIGHT)).1;
            terms(&mut style, ui);
            full(&mut style, ui);
            sample(ui, preview, &style.palette);
        });
        if style != before {
            // The overlay would hide the change.
            sandbox.scents = false;
            sandbox.change(vec![Command::Set(vec![style.as_override()])], ui.ctx());
        }
    }
}

fn presets(style: &mut TrailStyle, original: &TrailStyle, ui: &mut Ui) {
    ui.horizontal(|ui| {
        let label = ui.label("preset");
        let name = PALETTES.iter().find(|preset| preset.1 == style.palette).map(|preset| preset.0);
        let choice = ComboBox::from_id_salt("preset").selected_text(name.unwrap_or("custom"));
        let choice = choice.height(f32::INFINITY).show_ui(ui, |ui| {
            for (name, palette) in PALETTES {
                ui.horizontal(|ui| {
                    let (swatch, response) = ui.allocate_exact_size(SWATCH.into(), Sense::CLICK);
                    sample(ui, swatch, palette);
                    if response.clicked() {
                        style.palette = *palette;
                    }
                    ui.selectable_value(&mut style.palette, *palette, *name);
                });
            }
        });
        choice.response.labelled_by(label.id);
        let name = format!("{} palette", style.field);
        if style != original && reset_button(ui, &name, "the scene's own palette") {
            *style = original.clone();
        }
    });
}

/// A row for each term, with a slider for each channel.
fn terms(style: &mut TrailStyle, ui: &mut Ui) {
    let Palette { a, b, c, d } = &mut style.palette;
    for ((term, meaning, [min, max]), values) in TERMS.into_iter().zip([a, b, c, d]) {
        ui.horizontal(|ui| {
            let name = RichText::new(term).monospace();
            let name = ui.label(name).on_hover_text(format!("{FORMULA} {term} is {meaning}."));
            ui.add_space(TERM_WIDTH - name.rect.width());
            let gaps = 2.0 * ui.spacing().item_spacing.x;
            ui.spacing_mut().slider_width = ((ui.available_width() - gaps) / 3.0).floor();
            for ((channel, tint), value) in CHANNELS.into_iter().zip(values) {
                ui.visuals_mut().selection.bg_fill = tint;
                let slider = Slider::new(value, min..=max).clamping(SliderClamping::Edits);
                let slider = ui.add(slider.show_value(false).smart_aim(false).trailing_fill(true));
                if let Some(share) = tapped_share(&slider) {
                    *value = lerp(min..=max, share);
                }
                name_for_readers(ui, slider.id, format!("{} {channel} {term}", style.field));
                slider.on_hover_text(format!("{channel} {term} = {value:.2}: {meaning}"));
            }
        });
    }
}

fn full(style: &mut TrailStyle, ui: &mut Ui) {
    let (min, max) = (FULL.form.min, FULL.form.max);
    let decimals = if style.full < 10.0 { 2 } else { 0 };
    ui.label(format!("full at level {:.decimals$}", style.full)).on_hover_text(FULL.about);
    ui.spacing_mut().slider_width = ui.available_width();
    let slider = Slider::new(&mut style.full, min..=max).clamping(SliderClamping::Edits);
    let slider = ui.add(slider.logarithmic(true).show_value(false).smart_aim(false));
    if let Some(share) = tapped_share(&slider) {
        style.full = (min * (max / min).powf(share.into())).clamp(min, max);
    }
    name_for_readers(ui, slider.id, format!("{} full", style.field));
    slider.on_hover_text(FULL.about);
}

fn sample(ui: &Ui, rect: Rect, palette: &Palette) {
    gradient(ui, rect, GRADIENT_STOPS, |t| {
        let [r, g, b] = palette.colour(t).map(|channel| (channel * 255.0).round() as u8);
        Color32::from_rgb(r, g, b)
    });
}
