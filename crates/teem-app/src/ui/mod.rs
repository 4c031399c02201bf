//! The widgets. They read and change the [`Sandbox`], and never touch the world.

mod canvas;
mod cards;
mod dialogs;
mod footer;
mod minds;
mod phone;
mod rules;
mod scrolling;
mod strip;
mod style;
mod widgets;

use eframe::egui::text::LayoutJob;
use eframe::egui::{
    Align, CentralPanel, Frame, Label, Margin, Panel, Popup, RichText, Ui, Visuals,
};
use teem_draw::BACKDROP;

use crate::sandbox::Sandbox;

use canvas::{fingers, keys};
pub use cards::notices::{Notices, Offer};
pub use dialogs::gallery::Gallery;
pub use dialogs::maker::Maker;
pub use dialogs::prompt::{Prompt, Purpose};
pub use footer::status::grouped;
use footer::{plots, status, timeline};
pub use phone::is_narrow;
pub use style::set_style;

const STRIP_WIDTH: f32 = 240.0;
const STATUS_HEIGHT: f32 = 28.0;
const TITLE_HEIGHT: f32 = 28.0;
const TIMELINE_HEIGHT: f32 = 34.0;
/// The first scene fills what the panes leave of this, with no margin.
#[cfg(not(target_arch = "wasm32"))]
pub const WINDOW_SIZE: [f32; 2] =
    [1280.0, (1280.0 - STRIP_WIDTH) * 9.0 / 16.0 + TITLE_HEIGHT + TIMELINE_HEIGHT + STATUS_HEIGHT];
pub const SMALLEST_WINDOW: [f32; 2] = [640.0, 400.0];

impl eframe::App for Sandbox {
    fn clear_color(&self, _: &Visuals) -> [f32; 4] {
        style::colour(BACKDROP).to_normalized_gamma_f32()
    }

    #[cfg(not(target_arch = "wasm32"))]
    fn on_exit(&mut self) {
        self.link.send(crate::sim::Request::Leave);
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let context = ui.ctx().clone();
        self.begin_frame(&context);
        // Asked before the widgets run, since the click that closes a dialog must not paint.
        let covered = self.has_dialog() || Popup::is_any_open(&context);
        let events = fingers::sift(keys::take_events(self, &context), &context);
        if let Some(file) = context.input(|input| input.raw.dropped_files.first().cloned()) {
            self.open(file.path().into());
        }

        if phone::is_narrow(&context) {
            phone::show(self, ui);
        } else {
            let frame = |x, y| Frame::NONE.fill(style::PANEL).inner_margin(Margin::symmetric(x, y));
            let strip = Panel::left("strip").resizable(false).exact_size(STRIP_WIDTH);
            strip.frame(frame(0, 0)).show(ui, |ui| strip::show(self, ui));
            let status = Panel::bottom("status").resizable(false).exact_size(STATUS_HEIGHT);
            status.frame(frame(12, 0)).show(ui, |ui| status::show(self, ui));
            let timeline = Panel::bottom("timeline").resizable(false).exact_size(TIMELINE_HEIGHT);
            timeline
                .frame(frame(12, 0))
                .show(ui, |ui| ui.horizontal_centered(|ui| timeline::show(self, ui)));
            if self.minds.is_some() {
                let minds = Panel::right("minds").resizable(false).exact_size(minds::WIDTH);
                minds.frame(frame(0, 0)).show(ui, |ui| minds::show(self, ui));
            } else if self.shows_rules {
                let width = rules::WIDTH.min(0.7 * ui.available_width());
                Panel::right("rules")
                    .resizable(false)
                    .exact_size(width)
                    .frame(frame(0, 0))
                    .show(ui, |ui| rules::show(self, ui));
            }
        }
        title(self, ui);
        if self.plots {
            let height = plots::HEIGHT.min(ui.available_height() / 2.0);
            let plots = Panel::bottom("plots").resizable(false).exact_size(height);
            let frame = Frame::NONE.fill(style::PANEL).inner_margin(Margin::symmetric(12, 6));
            plots.frame(frame).show(ui, |ui| plots::show(&mut self.curves, ui));
        }
        CentralPanel::no_frame().show(ui, |ui| canvas::show(self, ui, &events, covered));

        cards::show(self, &context);
        dialogs::show(self, &context);
        self.end_frame(&context);
    }
}

/// The scene's name, and what it is about.
fn title(sandbox: &Sandbox, ui: &mut Ui) {
    let scene = &sandbox.recipe.base;
    let lines = if is_narrow(ui.ctx()) { 2 } else { 1 };
    let mut text = LayoutJob::default();
    RichText::new(format!("{}   ", scene.name())).strong().append_to(
        &mut text,
        ui.style(),
        Default::default(),
        Align::Center,
    );
    RichText::new(scene.about()).small().weak().append_to(
        &mut text,
        ui.style(),
        Default::default(),
        Align::Center,
    );
    text.wrap.max_rows = lines;
    let panel =
        Panel::top("title").resizable(false).exact_size(TITLE_HEIGHT + 15.0 * (lines - 1) as f32);
    panel
        .frame(Frame::NONE.fill(style::PANEL).inner_margin(Margin::symmetric(12, 5)))
        .show(ui, |ui| ui.add(Label::new(text).wrap()));
}
