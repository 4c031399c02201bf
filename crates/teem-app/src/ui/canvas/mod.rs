//! The world in the window: its picture, and the brush's outline.

pub mod fingers;
mod input;
pub mod keys;

use eframe::egui::accesskit::Role;
use eframe::egui::{
    Color32, CursorIcon, Event, Painter, Pos2, Rect, Sense, Stroke, Ui, WidgetInfo, pos2,
};

use super::cards::inspector;
use crate::sandbox::Sandbox;

const WHOLE_TEXTURE: Rect = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));

/// `covered` says that a dialog or a menu has the pointer.
pub fn show(sandbox: &mut Sandbox, ui: &mut Ui, events: &[Event], covered: bool) {
    let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "the world"));
    sandbox.view.set_rect(response.rect);
    input::follow(sandbox, ui.ctx(), events, covered);

    if let Some((texture, camera)) = &sandbox.screen.shown {
        let place = sandbox.view.rect_of(camera);
        painter.image(*texture, place, WHOLE_TEXTURE, Color32::WHITE);
        inspector::ring(sandbox, &painter, place);
    }
    let has_pointer = !covered && (response.contains_pointer() || response.dragged());
    let has_brush = sandbox.tool().element.is_some();
    if let Some(pointer) = ui.ctx().pointer_latest_pos().filter(|_| has_pointer && has_brush) {
        ui.ctx().set_cursor_icon(CursorIcon::Crosshair);
        outline(sandbox, &painter, pointer);
    }
}

/// A light line over a dark one, which shows on any ground.
fn outline(sandbox: &Sandbox, painter: &Painter, pointer: Pos2) {
    let view = &sandbox.view;
    let look = sandbox.look(painter.ctx());
    let points_a_cell = look.scale(sandbox.scene()) / view.pixels_a_point(&look.camera);
    let radius = ((sandbox.brush_size as f32 - 0.5) * points_a_cell).max(2.0);
    let here = if view.is_space { pointer } else { view.middle_of(view.cell_at(pointer)) };
    for stroke in
        [Stroke::new(3.0, Color32::from_black_alpha(90)), Stroke::new(1.0, Color32::WHITE)]
    {
        painter.circle_stroke(here, radius, stroke);
        if let Some(start) = sandbox.gesture.line_start().map(|cell| view.middle_of(cell)) {
            let aside = (here - start).normalized().rot90() * radius;
            painter.circle_stroke(start, radius, stroke);
            painter.line_segment([start + aside, here + aside], stroke);
            painter.line_segment([start - aside, here - aside], stroke);
        }
    }
}
