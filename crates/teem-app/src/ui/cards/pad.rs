//! A player's controls, for a mouse or a thumb.

use std::f32::consts::FRAC_PI_8;

use eframe::egui::accesskit::Role;
use eframe::egui::{Button, Sense, Ui, Vec2, WidgetInfo, vec2};

use crate::sandbox::{Player, Sandbox};
use crate::ui::canvas::keys::{BITE, DIG, GRAB, MARK};
use crate::ui::style;
use crate::ui::widgets::key_hint;

const STICK: f32 = 116.0;
/// The share of the stick's radius in which it asks for nothing.
const DEAD: f32 = 0.2;

/// A stick, and beside it the acts.
pub fn buttons(sandbox: &mut Sandbox, ui: &mut Ui) {
    let has_trail = sandbox.played_trail().is_some();
    let Some(Player { pad, .. }) = &mut sandbox.player else { return };
    ui.horizontal_top(|ui| {
        pad.way = stick(ui);
        ui.vertical(|ui| {
            let size = vec2(ui.available_width(), STICK / 4.0 - ui.spacing().item_spacing.y);
            let acts = [
                (
                    "Grab or drop",
                    GRAB,
                    &mut pad.grabs,
                    "Takes the food or the grain ahead, or puts its load down.",
                ),
                (
                    "Dig on",
                    DIG,
                    &mut pad.digs,
                    "Tunnels the way that it walks, and throws the spoil out.",
                ),
                ("Lay trail", MARK, &mut pad.marks, "Leaves the scent that calls its kind."),
                ("Bite", BITE, &mut pad.bites, "Kills a creature that it touches."),
            ];
            for (label, key, is_on, about) in
                acts.into_iter().filter(|act| has_trail || act.1 != MARK)
            {
                let button = Button::new(label)
                    .right_text(key_hint(key.name()))
                    .selected(*is_on)
                    .min_size(size);
                *is_on ^= ui.add(button).on_hover_text(about).clicked();
            }
        });
    });
}

/// The way that it is pushed, as one of sixteen, since each change is a command.
fn stick(ui: &mut Ui) -> Vec2 {
    let (rect, stick) = ui.allocate_exact_size(Vec2::splat(STICK), Sense::DRAG);
    stick.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "the stick"));
    let push = stick
        .interact_pointer_pos()
        .filter(|_| stick.is_pointer_button_down_on())
        .map(|at| at - rect.center());
    let push = push.filter(|push| push.length() > DEAD * STICK / 2.0);
    let way = push
        .map_or(Vec2::ZERO, |push| Vec2::angled((push.angle() / FRAC_PI_8).round() * FRAC_PI_8));
    ui.painter().circle_filled(rect.center(), STICK / 2.0, style::WELL);
    ui.painter().circle_filled(
        rect.center() + way * STICK / 4.0,
        STICK / 5.0,
        ui.visuals().selection.bg_fill,
    );
    stick.on_hover_text("Drag to walk, or use the arrows or W, A, S and D.");
    way
}
