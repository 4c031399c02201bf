//! The rules editor: the scene's code and params, as the world runs.

mod highlight;

use eframe::egui::text::LayoutJob;
use eframe::egui::{
    Button, Event, Frame, Id, Key, Label, Modifiers, Rect, RichText, ScrollArea, TextBuffer,
    TextEdit, TextStyle, Ui,
};

use super::minds::params;
use super::style;
use super::widgets::{heading, name_for_readers, pane};
use crate::sandbox::{Action, Sandbox};

pub const WIDTH: f32 = 460.0;
const INDENT: &str = "    ";
const EXAMPLE: &str = "@metric\ndef seconds():\n    return tick / 60";

pub fn show(sandbox: &mut Sandbox, ui: &mut Ui) {
    let mut applies = ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::Enter));
    Frame::NONE.inner_margin(eframe::egui::Margin { left: 10, right: 10, top: 8, bottom: 0 }).show(
        ui,
        |ui| {
            heading(sandbox, ui, "Rules", Action::Rules);
            applies |= ui.horizontal(|ui| buttons(sandbox, ui)).inner;
            if let Some(mistake) = &sandbox.draft.mistake {
                let line = mistake
                    .place
                    .map(|(_, line)| format!("Line {}: ", line + 1))
                    .unwrap_or_default();
                let (message, code) = mistake.text.split_once('\n').unwrap_or((&mistake.text, ""));
                ui.colored_label(ui.visuals().error_fg_color, line + &message.replace('`', ""));
                for (_, line) in code.lines().filter_map(|line| line.split_once('|')) {
                    ui.add(Label::new(RichText::new(line).monospace().weak()).truncate());
                }
            }
        },
    );
    pane(ui, |ui| {
        params::show(sandbox, ui);
        let place = sandbox.draft.mistake.as_ref().and_then(|mistake| mistake.place);
        for (nth, piece) in sandbox.draft.pieces.iter_mut().enumerate() {
            editor(ui, nth, piece, place.filter(|&(own, _)| own == nth).map(|(_, line)| line));
        }
    });
    // Only now has the editor taken in what was typed in this frame.
    if applies && sandbox.draft.is_changed() {
        sandbox.apply_rules(ui.ctx());
        ui.ctx().request_repaint();
    }
}

/// Whether Apply is clicked.
fn buttons(sandbox: &mut Sandbox, ui: &mut Ui) -> bool {
    let is_changed = sandbox.draft.is_changed();
    let apply =
        ui.add_enabled(is_changed, Button::new("Apply").fill(ui.visuals().selection.bg_fill));
    let about =
        style::with_command_key("The world goes on from this tick with this code. Ctrl+Enter");
    let applies = apply.on_hover_text(about).clicked();
    if ui
        .add_enabled(is_changed, Button::new("Revert"))
        .on_hover_text("Goes back to the code that is running.")
        .clicked()
    {
        sandbox.draft.revert();
    }
    if ui
        .button("Start again")
        .on_hover_text("Restarts with the code that is running, which also runs each @start.")
        .clicked()
    {
        sandbox.act(Action::Restart, ui.ctx());
    }
    ui.weak(if sandbox.draft.is_changed() { "not applied" } else { "this code is running" });
    applies
}

/// `faulty` is the line to mark.
fn editor(ui: &mut Ui, nth: usize, code: &mut String, faulty: Option<usize>) {
    let id = Id::unique(("code", nth));
    indent_as_python(ui, id, code);
    let mut layouter = |ui: &Ui, text: &dyn TextBuffer, _: f32| {
        let job: LayoutJob =
            highlight::python(text.as_str(), TextStyle::Monospace.resolve(ui.style()), faulty);
        ui.fonts_mut(|fonts| fonts.layout_job(job))
    };
    let numbers: Vec<_> = (1..=code.split('\n').count()).map(|line| format!("{line:>3}")).collect();
    let (left, height) = (ui.cursor().left(), ui.text_style_height(&TextStyle::Monospace));
    ui.horizontal_top(|ui| {
        Frame::NONE.inner_margin([0, 2]).show(ui, |ui| {
            ui.add(Label::new(RichText::new(numbers.join("\n")).monospace().weak()).extend())
        });
        let sideways = ScrollArea::horizontal().id_salt(id).auto_shrink([false, true]);
        let field = TextEdit::multiline(code)
            .id(id)
            .code_editor()
            .hint_text(EXAMPLE)
            .desired_width(f32::INFINITY);
        let field = sideways.show(ui, |ui| field.layouter(&mut layouter).show(ui)).inner;
        name_for_readers(ui, id, "the code".into());
        let is_new = ui.data_mut(|data| {
            std::mem::replace(data.get_temp_mut_or_default::<Option<usize>>(id), faulty)
        }) != faulty;
        if let Some(row) = faulty.and_then(|line| field.galley.rows.get(line)).filter(|_| is_new) {
            let line = Rect::from_min_size(
                [left, field.galley_pos.y + row.pos.y].into(),
                [1.0, height].into(),
            );
            ui.scroll_to_rect(line.expand2([0.0, 3.0 * height].into()), None);
        }
    });
}

/// Tab gives spaces, and Enter keeps the line's indent, with one more after a colon.
fn indent_as_python(ui: &Ui, id: Id, code: &str) {
    let cursor = TextEdit::load_state(ui.ctx(), id).and_then(|state| state.cursor.char_range());
    let Some(cursor) = cursor.filter(|_| ui.memory(|memory| memory.has_focus(id))) else { return };
    let before: String = code.chars().take(cursor.primary.index.into()).collect();
    let line = before.rsplit('\n').next().unwrap_or_default();
    let indent = " ".repeat(line.len() - line.trim_start_matches(' ').len())
        + if line.trim_end().ends_with(':') { INDENT } else { "" };
    ui.input_mut(|input| {
        for event in &mut input.events {
            match *event {
                Event::Key { key: Key::Tab, pressed: true, modifiers: Modifiers::NONE, .. } => {
                    *event = Event::Text(INDENT.into())
                }
                Event::Key {
                    key: Key::Enter, pressed: true, modifiers: Modifiers::NONE, ..
                } => *event = Event::Paste(format!("\n{indent}")),
                _ => {}
            }
        }
    });
}
