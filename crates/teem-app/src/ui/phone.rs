//! The layout of a narrow screen: the world on top, and under it a tray within a thumb's reach.

use eframe::egui::{Atom, Button, Context, Frame, Id, Margin, Panel, ScrollArea, Ui, Vec2, vec2};

use super::cards::pad;
use super::footer::{status, timeline};
use super::strip::elements::{SWATCH, swatch};
use super::{SMALLEST_WINDOW, STATUS_HEIGHT, minds, rules, strip, style};
use crate::sandbox::{Action, Sandbox};

/// The height of a button, in points.
const FINGER: f32 = 38.0;
/// The height of a row of the strip, where more must fit.
const FINGERTIP: f32 = 32.0;
const GAP: f32 = 6.0;
/// More tools than fill this many rows scroll.
const TOOL_ROWS: f32 = 2.5;
/// The share of the screen that the strip takes while it is open.
const SHEET: f32 = 0.55;

pub fn is_narrow(context: &Context) -> bool {
    context.content_rect().width() < SMALLEST_WINDOW[0]
}

/// In place of the strip and the status line.
pub fn show(sandbox: &mut Sandbox, ui: &mut Ui) {
    let id = Id::unique("more");
    let mut more = ui.data(|data| data.get_temp(id)).unwrap_or(false);
    let frame = |x, y| Frame::NONE.fill(style::PANEL).inner_margin(Margin::symmetric(x, y));
    let line = Panel::top("brief status").resizable(false).exact_size(STATUS_HEIGHT);
    line.frame(frame(10, 0)).show(ui, |ui| status::brief(sandbox, ui));
    let bar = Panel::bottom("bar").resizable(false).exact_size(FINGER + 2.0 * GAP);
    bar.frame(frame(10, GAP as i8)).show(ui, |ui| buttons(sandbox, ui, &mut more));
    if more || sandbox.minds.is_some() || sandbox.shows_rules {
        let height = ui.available_height() * SHEET;
        let sheet = Panel::bottom("sheet").resizable(false).exact_size(height);
        sheet.frame(frame(0, 0)).show(ui, |ui| {
            ui.spacing_mut().interact_size.y = FINGERTIP;
            if sandbox.minds.is_some() {
                return minds::show(sandbox, ui);
            }
            if sandbox.shows_rules {
                return rules::show(sandbox, ui);
            }
            frame(10, GAP as i8).show(ui, |ui| ui.horizontal(|ui| timeline::show(sandbox, ui)));
            strip::show(sandbox, ui);
        });
    } else {
        let tray = Panel::bottom("tray").resizable(false);
        tray.frame(frame(10, GAP as i8)).show(ui, |ui| match sandbox.player {
            Some(_) => pad::buttons(sandbox, ui),
            None => tools(sandbox, ui),
        });
    }
    ui.data_mut(|data| data.insert_temp(id, more));
}

fn tools(sandbox: &mut Sandbox, ui: &mut Ui) {
    let (in_hand, mut chosen) = (sandbox.tool().element, None);
    let room = TOOL_ROWS * (FINGER + GAP);
    ScrollArea::vertical().max_height(room).min_scrolled_height(room).show(ui, |ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(GAP);
        ui.spacing_mut().interact_size.y = FINGER;
        ui.horizontal_wrapped(|ui| {
            for tool in &sandbox.palette.tools {
                let mark = Atom::paint(Vec2::splat(SWATCH), |ui, at| {
                    swatch(ui.painter(), at.rect, tool);
                });
                let button = Button::new((mark, tool.label.as_str()));
                if ui.add(button.selected(tool.element == in_hand)).clicked() {
                    chosen = Some(tool.element);
                }
            }
        });
    });
    if let Some(element) = chosen {
        sandbox.act(Action::Choose(element), ui.ctx());
    }
}

fn buttons(sandbox: &mut Sandbox, ui: &mut Ui, more: &mut bool) {
    let pause = if sandbox.paused { "Run" } else { "Pause" };
    let last = if sandbox.player.is_some() {
        ("Hand back", Action::TakeOver)
    } else {
        ("Fit", Action::Fit)
    };
    let actions = [(pause, Action::Pause), ("Undo", Action::Undo), last];
    let count = actions.len() as f32;
    let size = vec2((ui.available_width() - count * GAP) / (count + 1.0), FINGER);
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = GAP;
        for (label, action) in actions {
            if ui.add_sized(size, Button::new(label)).clicked() {
                sandbox.act(action, ui.ctx());
            }
        }
        *more ^= ui.add_sized(size, Button::new("More").selected(*more)).clicked();
    });
}
