//! Undo, redo and the timeline.

use eframe::egui::{
    Align, Button, Layout, RichText, Slider, SliderClamping, Stroke, Ui, lerp, vec2,
};
use teem_scene::memory::in_words;
use teem_sim::history::MEMORY_BUDGET;

use crate::sandbox::{Action, Sandbox};
use crate::sim::Timeline;
use crate::ui::style;
use crate::ui::widgets::{ROW_HEIGHT, name_for_readers, rail, tapped_share};

const TICKS_A_SECOND: u64 = 60;
/// Kept for the clock, so that the rail holds still.
const CLOCK_WIDTH: f32 = 92.0;
const SHORTEST_RAIL: f32 = 40.0;
/// An edit's mark runs between these heights above the rail's middle.
const MARK: [f32; 2] = [4.0, 10.0];

pub fn show(sandbox: &mut Sandbox, ui: &mut Ui) {
    let Timeline { can_undo, can_redo, .. } = sandbox.status.timeline;
    let buttons = [
        ("Undo", Action::Undo, can_undo, "Goes back to just before the last edit. Ctrl+Z"),
        ("Redo", Action::Redo, can_redo, "Takes back the last undo. Ctrl+Shift+Z"),
    ];
    for (label, action, is_possible, about) in buttons {
        let button =
            ui.add_enabled(is_possible, Button::new(label).min_size(vec2(0.0, ROW_HEIGHT)));
        let about = style::with_command_key(about);
        if button.on_hover_text(&about).on_disabled_hover_text(&about).clicked() {
            sandbox.act(action, ui.ctx());
        }
    }
    ui.add_space(4.0);
    slider(sandbox, ui);
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        ui.label(clock(&sandbox.status.timeline))
    });
}

fn slider(sandbox: &mut Sandbox, ui: &mut Ui) {
    let Timeline { start, end, goal, ref edits, .. } = sandbox.status.timeline;
    ui.spacing_mut().slider_width = (ui.available_width() - CLOCK_WIDTH).max(SHORTEST_RAIL);
    let mut tick = goal;
    let slider = Slider::new(&mut tick, start..=end).clamping(SliderClamping::Edits);
    let slider = ui.add(slider.show_value(false).smart_aim(false));
    name_for_readers(ui, slider.id, "timeline".into());
    for &share in edits {
        let (x, y) = (lerp(rail(&slider), share), slider.rect.center().y);
        ui.painter().vline(x, y - MARK[1]..=y - MARK[0], Stroke::new(2.0, style::WARNING));
    }
    if let Some(share) = tapped_share(&slider) {
        tick = start + ((end - start) as f64 * f64::from(share)).round() as u64;
    }
    if tick != goal || slider.drag_started() {
        sandbox.rewind(tick.min(end));
    }
    slider.on_hover_text(format!(
        "Drag back to rewind. Run then plays it all again, and an edit starts another future. The \
         marks are edits. The past takes at most {}.",
        in_words(MEMORY_BUDGET as u64)
    ));
}

fn clock(timeline: &Timeline) -> RichText {
    let time =
        |tick: u64| format!("{}:{:02}", tick / TICKS_A_SECOND / 60, tick / TICKS_A_SECOND % 60);
    if timeline.is_behind {
        RichText::new("catching up…").color(style::WARNING)
    } else if timeline.goal < timeline.end {
        RichText::new(format!("{} of {}", time(timeline.goal), time(timeline.end)))
            .color(style::WARNING)
    } else {
        RichText::new(time(timeline.end)).weak()
    }
}
