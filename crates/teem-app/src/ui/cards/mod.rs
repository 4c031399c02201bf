//! What lies over the world. The cards share one column, and the notices keep clear of that.

pub mod inspector;
mod legend;
mod map_legend;
pub mod notices;
pub mod pad;

use eframe::egui::{Align2, Area, Context, Frame, Id, ScrollArea, Ui};

use crate::sandbox::Sandbox;
use crate::sim::Request;
use notices::Offer;

type Card = fn(&mut Sandbox, &mut Ui);

const INSET: f32 = 10.0;
const WIDTH: f32 = 300.0;
/// With less room than this beside the column, notices lie above and below it.
const LEAST_BESIDE: f32 = 360.0;

pub fn show(sandbox: &mut Sandbox, context: &Context) {
    // On a phone a player needs all of the picture.
    let is_played = sandbox.player.is_some() && super::is_narrow(context);
    let cards: [(bool, Card); 2] = [
        (sandbox.inspection().is_some() && !is_played, inspector::show),
        (legend::is_needed(sandbox), legend::show),
    ];
    let (canvas, has_cards) = (sandbox.view.rect, cards.iter().any(|card| card.0));
    let beside = Some(canvas.with_min_x(canvas.left() + WIDTH + 2.0 * INSET))
        .filter(|rest| has_cards && rest.width() >= LEAST_BESIDE);
    let (offer, free) = sandbox.notices.show(beside.unwrap_or(canvas), context);
    match offer {
        Some(Offer::BringBack) => sandbox.link.send(Request::BringBack),
        Some(Offer::Open(path)) => sandbox.open(path),
        None => {}
    }
    if !has_cards {
        return;
    }
    let room = beside.map_or(free, |_| canvas).shrink(INSET);
    // From the side most happens near the surface, and the deep ground can be spared.
    let corner = if sandbox.scene().has_gravity() { Align2::LEFT_BOTTOM } else { Align2::LEFT_TOP };
    Area::new(Id::unique("cards")).pivot(corner).fixed_pos(corner.pos_in_rect(&room)).show(
        context,
        |ui| {
            let height = room.height().max(0.0);
            ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
                for (_, card) in cards.into_iter().filter(|card| card.0) {
                    Frame::popup(ui.style()).inner_margin(INSET).show(ui, |ui| {
                        ui.set_width(WIDTH.min(room.width() - 2.0 * INSET).max(0.0));
                        card(sandbox, ui);
                    });
                }
            });
        },
    );
}
