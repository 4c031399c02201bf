//! The window's colours and spacing: quiet, so that the world stands out.

use eframe::egui::style::HandleShape;
use eframe::egui::{
    Color32, Context, CornerRadius, FontId, Stroke, TextStyle, Theme, Visuals, vec2,
};

pub const PANEL: Color32 = Color32::from_rgb(29, 30, 34);
/// Behind what has been unfolded.
pub const WELL: Color32 = Color32::from_rgb(37, 39, 44);
pub const WARNING: Color32 = Color32::from_rgb(245, 190, 90);
pub const TEXT: Color32 = Color32::from_rgb(226, 223, 216);
pub const FAINT_TEXT: Color32 = Color32::from_rgb(158, 158, 160);
const CONTROL: Color32 = Color32::from_rgb(50, 52, 58);
const HOVERED: Color32 = Color32::from_rgb(68, 71, 79);
const CHOSEN: Color32 = Color32::from_rgb(62, 92, 134);
const ERROR: Color32 = Color32::from_rgb(255, 150, 130);

pub fn colour([r, g, b]: [u8; 3]) -> Color32 {
    Color32::from_rgb(r, g, b)
}

/// With Cmd in place of Ctrl on a Mac.
pub fn with_command_key(text: &str) -> String {
    text.replace("Ctrl", if cfg!(target_os = "macos") { "Cmd" } else { "Ctrl" })
}

pub fn set_style(context: &Context) {
    context.set_theme(Theme::Dark);
    // A slow frame can come between a press and its release, which must still be a click.
    context.options_mut(|options| options.input_options.max_click_duration = f64::INFINITY);
    context.style_mut_of(Theme::Dark, |style| {
        for (kind, size) in
            [(TextStyle::Body, 14.0), (TextStyle::Button, 14.0), (TextStyle::Small, 12.0)]
        {
            style.text_styles.insert(kind, FontId::proportional(size));
        }
        style.spacing.item_spacing = vec2(6.0, 4.0);
        style.spacing.button_padding = vec2(7.0, 3.0);
        style.spacing.slider_rail_height = 5.0;
        style.interaction.selectable_labels = false;
        set_colours(&mut style.visuals);
    });
}

fn set_colours(visuals: &mut Visuals) {
    (visuals.panel_fill, visuals.window_fill) = (PANEL, PANEL);
    (visuals.warn_fg_color, visuals.error_fg_color) = (WARNING, ERROR);
    visuals.weak_text_color = Some(FAINT_TEXT);
    visuals.selection.bg_fill = CHOSEN;
    visuals.selection.stroke = Stroke::new(1.0, Color32::WHITE);
    visuals.slider_trailing_fill = true;
    visuals.handle_shape = HandleShape::Circle;
    let widgets = &mut visuals.widgets;
    widgets.noninteractive.fg_stroke.color = TEXT;
    widgets.noninteractive.bg_stroke.color = CONTROL;
    for (state, fill) in [
        (&mut widgets.inactive, CONTROL),
        (&mut widgets.hovered, HOVERED),
        (&mut widgets.active, HOVERED),
    ] {
        (state.bg_fill, state.weak_bg_fill, state.bg_stroke) = (fill, fill, Stroke::NONE);
        (state.fg_stroke.color, state.corner_radius) = (TEXT, CornerRadius::same(4));
    }
}
