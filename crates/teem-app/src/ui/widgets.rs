//! The controls that the panes are built from.

use eframe::egui::{
    Align, Atom, Button, Color32, Frame, Id, Layout, Margin, Mesh, Rangef, Rect, Response,
    RichText, ScrollArea, Slider, Ui, lerp, remap_clamp, vec2,
};
use teem_scene::schema::{Number, unit_name};

use super::canvas::keys;
use super::scrolling;
use crate::sandbox::{Action, Sandbox};

pub const ROW_HEIGHT: f32 = 23.0;
/// As a share of a slider's height, as egui draws it.
const HANDLE_RADIUS: f32 = 0.4;

/// A slider for a whole number, with its name and value above it and a button that resets it.
pub struct Dial<'a> {
    pub label: &'a str,
    pub about: &'a str,
    pub number: Number,
}

impl Dial<'_> {
    /// Shows the value with its unit.
    pub fn show(&self, ui: &mut Ui, value: &mut u32) {
        let unit = unit_name(self.number.unit);
        self.show_as(ui, value, |value| {
            format!("{value} {}", if value == 1 { unit.trim_end_matches('s') } else { unit })
        });
    }

    pub fn show_as(&self, ui: &mut Ui, value: &mut u32, in_words: impl Fn(u32) -> String) {
        let Number { default, min, max, .. } = self.number;
        let default = default as u32;
        let heading = ui.horizontal(|ui| {
            let label = ui.label(self.label).on_hover_text(self.about);
            if *value != default && reset_button(ui, self.label, &in_words(default)) {
                *value = default;
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.label(in_words(*value)));
            label.id
        });
        ui.spacing_mut().slider_width = ui.available_width();
        let slider = Slider::new(value, min as u32..=max as u32).show_value(false).smart_aim(false);
        let slider = ui.add(slider).labelled_by(heading.inner).on_hover_text(self.about);
        if let Some(share) = tapped_share(&slider) {
            *value = lerp(min..=max, f64::from(share)).round() as u32;
        }
    }
}

/// How far along a slider it was tapped. egui's own misses a press and release within one frame.
pub fn tapped_share(slider: &Response) -> Option<f32> {
    let tap = slider.ctx.input(|input| {
        let pointer = &input.pointer;
        pointer.interact_pos().filter(|_| pointer.primary_pressed() && pointer.primary_clicked())
    });
    tap.filter(|_| slider.contains_pointer()).map(|at| remap_clamp(at.x, rail(slider), 0.0..=1.0))
}

/// Where the middle of a slider's handle can be.
pub fn rail(slider: &Response) -> Rangef {
    slider.rect.x_range().shrink(slider.rect.height() * HANDLE_RADIUS)
}

/// Whether it was clicked. It resets the control of this `name`.
pub fn reset_button(ui: &mut Ui, name: &str, back_to: &str) -> bool {
    let reset = ui.add(Button::new(RichText::new("reset").small()).small());
    name_for_readers(ui, reset.id, format!("reset {name}"));
    reset.on_hover_text(format!("Back to {back_to}")).clicked()
}

pub fn name_for_readers(ui: &Ui, id: Id, name: String) {
    ui.ctx().accesskit_node_builder(id, |node| node.set_label(name));
}

/// A key's name, as it stands beside a label.
pub fn key_hint(name: &str) -> RichText {
    // A full stop is all but invisible in the proportional font.
    let text = RichText::new(name).weak();
    if name == "." { text.monospace().strong() } else { text.small() }
}

/// Buttons that share a row evenly, each with its label, action and tooltip.
pub fn button_row(sandbox: &mut Sandbox, ui: &mut Ui, buttons: &[(&str, Action, &str)]) {
    let gaps = ui.spacing().item_spacing.x * (buttons.len() - 1) as f32;
    let size = vec2((ui.available_width() - gaps) / buttons.len() as f32, ROW_HEIGHT);
    ui.horizontal(|ui| {
        for &(label, action, about) in buttons {
            let is_on = sandbox.is_on(action);
            let button = match keys::name_for(action) {
                Some(key) => Button::new(label).right_text(key_hint(&key)),
                None => Button::new((label, Atom::grow())),
            };
            let button = if is_on { button.selected(true) } else { button };
            if ui.add(button.min_size(size)).on_hover_text(about).clicked() {
                sandbox.act(action, ui.ctx());
            }
        }
    });
}

/// Fills `rect` from left to right with the colours from 0 to 1, blended over so many steps.
pub fn gradient(ui: &Ui, rect: Rect, steps: u32, colour_at: impl Fn(f32) -> Color32) {
    let mut mesh = Mesh::default();
    for share in (0..=steps).map(|step| step as f32 / steps as f32) {
        for down in [0.0, 1.0] {
            mesh.colored_vertex(rect.lerp_inside(vec2(share, down)), colour_at(share));
        }
    }
    (0..2 * steps).for_each(|first| mesh.add_triangle(first, first + 1, first + 2));
    ui.painter().add(mesh);
}

/// The contents of a docked pane, which scroll.
pub fn pane(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    scrolling::claim(ui);
    ScrollArea::vertical()
        .auto_shrink(false)
        .show(ui, |ui| Frame::NONE.inner_margin(Margin::symmetric(10, 8)).show(ui, contents));
}

/// An editor's name, and the button that closes it by this action.
pub fn heading(sandbox: &mut Sandbox, ui: &mut Ui, name: &str, action: Action) {
    ui.horizontal(|ui| {
        ui.heading(name);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if ui
                .button("Done")
                .on_hover_text("Closes the editor, and keeps the changes.")
                .clicked()
            {
                sandbox.act(action, ui.ctx());
            }
        });
    });
}

/// A finite number as people type it. A comma is a decimal point, unless it groups thousands of a
/// whole number or stands beside a point.
pub fn typed_number(text: &str, is_whole: bool) -> Option<f64> {
    let text: String = text.replace('−', "-").split_whitespace().collect();
    let groups =
        text.contains('.') || is_whole && text.split(',').skip(1).all(|group| group.len() == 3);
    text.replace(',', if groups { "" } else { "." })
        .parse()
        .ok()
        .filter(|number: &f64| number.is_finite())
}

#[test]
fn a_typed_number_is_finite_and_may_have_commas() {
    let typed = [
        ("0,5", false),
        ("1,500", true),
        ("1,500", false),
        ("1,500.5", false),
        (" −2 ", true),
        ("nan", false),
        ("inf", true),
        ("1e999", false),
    ];
    let read = typed.map(|(text, is_whole)| typed_number(text, is_whole));
    assert_eq!(
        read,
        [Some(0.5), Some(1500.0), Some(1.5), Some(1500.5), Some(-2.0), None, None, None]
    );
}
