//! Messages over the world: an error stays until it is dismissed, and a note passes.

use std::path::PathBuf;

use eframe::egui::{Align2, Area, Context, Frame, Id, Label, Rect, RichText, Ui, vec2};

const NOTE_SECONDS: f64 = 4.0;
const OFFER_SECONDS: f64 = 15.0;
const INSET: f32 = 12.0;
const WIDEST: f32 = 620.0;

/// What a note's button does.
#[derive(Clone)]
pub enum Offer {
    BringBack,
    Open(PathBuf),
}

pub struct Notices {
    pub error: Option<String>,
    /// With the time at which it goes, once it has been shown.
    note: Option<(String, Option<f64>)>,
    /// The same for a note with a button, which a plain note does not replace.
    offer: Option<(String, Option<f64>, &'static str, Offer)>,
}

impl Notices {
    pub fn with_error(error: Option<String>) -> Self {
        Self { error, note: None, offer: None }
    }

    pub fn note(&mut self, text: String) {
        self.note = Some((text, None));
    }

    pub fn offer(&mut self, text: String, button: &'static str, offer: Offer) {
        self.offer = Some((text, None, button, offer));
    }

    pub fn withdraw_offer(&mut self) {
        self.offer = None;
    }

    /// Gives the offer that has been taken, if any, and the part of the canvas that is left free.
    pub fn show(&mut self, mut canvas: Rect, context: &Context) -> (Option<Offer>, Rect) {
        let now = context.input(|input| input.time);
        self.offer.take_if(|(_, until, ..)| until.is_some_and(|until| now >= until));
        let mut is_taken = false;
        if let Some((text, until, button, _)) = &mut self.offer {
            context.request_repaint_after_secs(
                (*until.get_or_insert(now + OFFER_SECONDS) - now) as f32,
            );
            let area = Area::new(Id::unique("offer"));
            canvas.max.y = card(area, Align2::CENTER_BOTTOM, canvas, context, |ui| {
                ui.horizontal(|ui| {
                    is_taken = ui.button(*button).clicked();
                    ui.add(Label::new(text.as_str()).wrap());
                });
            })
            .top();
        }
        self.note.take_if(|(_, until)| until.is_some_and(|until| now >= until));
        if let Some((text, until)) = &mut self.note {
            let until = *until.get_or_insert(now + NOTE_SECONDS);
            context.request_repaint_after_secs((until - now) as f32);
            let area = Area::new(Id::unique("note")).interactable(false);
            canvas.max.y = card(area, Align2::CENTER_BOTTOM, canvas, context, |ui| {
                ui.add(Label::new(text.as_str()).wrap());
            })
            .top();
        }
        if let Some(error) = self.error.clone() {
            canvas.min.y =
                card(Area::new(Id::unique("error")), Align2::CENTER_TOP, canvas, context, |ui| {
                    ui.add(
                        Label::new(RichText::new(error).color(ui.visuals().error_fg_color)).wrap(),
                    );
                    if ui.button("Dismiss").clicked() {
                        self.error = None;
                    }
                })
                .bottom();
        }
        (self.offer.take_if(|_| is_taken).map(|(.., offer)| offer), canvas)
    }
}

/// Gives where it is.
fn card(
    area: Area,
    edge: Align2,
    canvas: Rect,
    context: &Context,
    contents: impl FnOnce(&mut Ui),
) -> Rect {
    let room = canvas.shrink2(vec2(3.0 * INSET, INSET));
    let shown = area.pivot(edge).fixed_pos(edge.pos_in_rect(&room)).show(context, |ui| {
        ui.set_max_width(room.width().clamp(0.0, WIDEST));
        Frame::popup(ui.style()).inner_margin(10).show(ui, contents);
    });
    shown.response.rect
}
