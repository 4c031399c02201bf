//! The list of controls.

use eframe::egui::{Context, Frame, Grid, Id, Modal, RichText, ScrollArea};

const CONTROLS: [(&str, &str); 26] = [
    ("Paint", "left button; hold it to pour"),
    ("Erase", "right button"),
    ("Pick what is under the pointer", "middle click"),
    ("Straight line", "Shift and drag, or Shift and click"),
    ("Undo; redo", "Ctrl+Z; Ctrl+Shift+Z"),
    ("Rewind", "drag the timeline back"),
    ("Ask a creature why", "Ctrl and click it, or the select tool"),
    ("Let go of it", "Escape, or select nothing"),
    ("Take it over; hand it back", "B; there arrows, E, Q, T and F"),
    ("Edit minds", "M"),
    ("Edit the rules; apply them", "C; Ctrl+Enter"),
    ("Choose an element", "the key beside its name"),
    ("Brush size", "[ and ]"),
    ("Zoom", "wheel or pinch"),
    ("Pan", "middle drag, or two fingers on a screen"),
    ("Orbit, in space", "drag; there a click uses the tool"),
    ("Fit the world to the window", "0"),
    ("Pause; one tick", "Space; full stop"),
    ("Slower; faster", "- and +"),
    ("Scent overlay", "S"),
    ("Overlay of drives and steering", "D"),
    ("Navigation maps", "N; there Ctrl and click picks a tile"),
    ("Save; open", "Ctrl+S; Ctrl+O, or drop a file here"),
    ("Plots; gallery of scenes", "P; G"),
    ("Screenshot; record a GIF", "F2; F3"),
    ("Full screen", "F11"),
];

/// The height that the heading, the button and the margins need.
const SURROUND: f32 = 140.0;

/// Whether it stays open.
pub fn show(context: &Context) -> bool {
    let frame = Frame::popup(&context.global_style()).inner_margin(18);
    let modal = Modal::new(Id::unique("help")).frame(frame).show(context, |ui| {
        ui.heading("Controls");
        ui.add_space(8.0);
        let room = context.content_rect().height() - SURROUND;
        ScrollArea::vertical().max_height(room).min_scrolled_height(room).show(ui, |ui| {
            let is_narrow = crate::ui::is_narrow(context);
            if is_narrow {
                ui.set_width(context.content_rect().width() - SURROUND / 2.0);
            }
            Grid::new("controls")
                .spacing([if is_narrow { 10.0 } else { 28.0 }, 5.0])
                .max_col_width(if is_narrow {
                    ui.available_width() / 2.0 - 10.0
                } else {
                    f32::INFINITY
                })
                .show(ui, |ui| {
                    for (action, input) in CONTROLS {
                        ui.label(RichText::new(action).weak());
                        ui.label(crate::ui::style::with_command_key(input));
                        ui.end_row();
                    }
                });
        });
        ui.add_space(8.0);
        ui.button("Close").clicked()
    });
    !(modal.inner || modal.should_close())
}
