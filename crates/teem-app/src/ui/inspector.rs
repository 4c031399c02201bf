//! The card of the selected creature: its stack, and what each drive answers.

use eframe::egui::{
    Align, Align2, Area, Button, Color32, Context, Frame, Id, Label, Layout, Painter, Pos2, Rect,
    RichText, ScrollArea, Sense, Shape, Stroke, Ui, Vec2, vec2,
};
use teem_draw::desire_colour;
use teem_rules::catalog::Body;
use teem_scene::Stacked;
use teem_sim::observe::inspection::{Answer, Inspection};

use super::style;
use crate::sandbox::{Action, Sandbox};

const INSET: Vec2 = vec2(10.0, 10.0);
const WIDTH: f32 = 300.0;
const MARK_SIZE: Vec2 = vec2(18.0, 12.0);
const ROW_HEIGHT: f32 = 19.0;
/// The height that the heading, the buttons and the margins need.
const SURROUND: f32 = 130.0;
const DASH: f32 = 4.0;
/// While the world runs, the words stay for this many seconds, or nobody could read them.
const READING_TIME: f64 = 0.25;
/// The ring's radius: in cells, and the least in points.
const RING: (f32, f32) = (2.6, 10.0);

pub fn show(sandbox: &mut Sandbox, context: &Context) {
    let Some(inspection) = legible(sandbox, context) else { return };
    let (scene, canvas) = (sandbox.scene().clone(), sandbox.view.rect);
    // For a frame after the scene has changed, the answers are still the old one's.
    let Some(species) = scene.species().get(inspection.species) else { return };
    // From the side most happens near the surface, and the deep ground can be spared.
    let corner = if scene.has_gravity() { Align2::LEFT_BOTTOM } else { Align2::LEFT_TOP };
    let area = Area::new(Id::unique("inspector")).pivot(corner);
    let area = area.fixed_pos(corner.pos_in_rect(&canvas.shrink2(INSET)));
    area.show(context, |ui| {
        Frame::popup(ui.style()).inner_margin(10).show(ui, |ui| {
            ui.set_width(WIDTH.min(canvas.width() - 4.0 * INSET.x).max(0.0));
            ui.label(
                RichText::new(format!("{} {}", species.name, inspection.id)).strong().size(16.0),
            );
            ui.add(
                Label::new(RichText::new(inspection.facts.join(", ")).small().weak()).truncate(),
            );
            ui.separator();
            let room = (canvas.height() - SURROUND).max(ROW_HEIGHT);
            ScrollArea::vertical().max_height(room).min_scrolled_height(room).show(ui, |ui| {
                stack(ui, &scene.stack(inspection.species), &inspection.answers);
                ui.collapsing("State", |ui| {
                    eframe::egui::Grid::new("state").striped(true).show(ui, |ui| {
                        for (name, value) in &inspection.state {
                            ui.label(RichText::new(name).small());
                            ui.label(
                                RichText::new(((value * 1000.0).round() / 1000.0).to_string())
                                    .small(),
                            );
                            ui.end_row();
                        }
                    });
                });
            });
            ui.separator();
            ui.horizontal(|ui| buttons(sandbox, ui, &inspection));
        });
    });
}

/// The latest inspection, or one from a moment ago.
fn legible(sandbox: &Sandbox, context: &Context) -> Option<Inspection> {
    let latest = sandbox.inspection()?;
    let (id, now) = (Id::unique("inspection"), context.input(|input| input.time));
    let held = context.data(|data| data.get_temp::<(Inspection, f64)>(id));
    let is_fresh = |(held, since): &(Inspection, f64)| {
        !sandbox.paused && held.id == latest.id && now < since + READING_TIME
    };
    let held = held.filter(is_fresh).unwrap_or((latest.clone(), now));
    context.data_mut(|data| data.insert_temp(id, held.clone()));
    Some(held.0)
}

fn stack(ui: &mut Ui, stack: &[Stacked<'_>], answers: &[Answer]) {
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.spacing_mut().interact_size.y = ROW_HEIGHT;
    for (position, (drive, answer)) in stack.iter().zip(answers).enumerate() {
        ui.horizontal(|ui| {
            mark(ui, style::colour(desire_colour(position)), answer);
            let (name, words) = (RichText::new(drive.name), RichText::new(words_of(answer)));
            let (name, words) = match answer {
                Answer::Acts(_) => (name.strong(), words.strong()),
                Answer::Suppressed(_) | Answer::Outranked => (name, words.weak()),
                Answer::Off => (name.weak().strikethrough(), words.weak()),
            };
            ui.label(name).on_hover_text(drive.info.about);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.add(Label::new(words).truncate())
            });
        });
    }
}

fn words_of(answer: &Answer) -> &str {
    match answer {
        Answer::Acts(deed) => deed,
        Answer::Outranked => "outranked",
        Answer::Suppressed(why) => why,
        Answer::Off => "switched off",
    }
}

/// A steerer's arrow in small: bold, dashed, or only a dot of its colour.
fn mark(ui: &mut Ui, colour: Color32, answer: &Answer) {
    let (rect, _) = ui.allocate_exact_size(MARK_SIZE, Sense::hover());
    let ends = [rect.left_center(), rect.right_center()];
    ui.painter().add(match answer {
        Answer::Acts(_) => Shape::line_segment(ends, Stroke::new(4.0, colour)),
        Answer::Outranked => Shape::dashed_line(&ends, Stroke::new(1.5, colour), DASH, DASH).into(),
        Answer::Suppressed(_) => Shape::circle_filled(rect.center(), 2.5, colour),
        Answer::Off => Shape::Noop,
    });
}

fn buttons(sandbox: &mut Sandbox, ui: &mut Ui, inspection: &Inspection) {
    if !sandbox.view.is_space {
        let follow = ui.add(Button::new("Follow").selected(sandbox.view.follows));
        if follow.on_hover_text("Zooms in, and keeps it in view until you pan.").clicked() {
            let size = sandbox.scene().species()[inspection.species].size;
            sandbox.view.toggle_following(inspection.position, size);
        }
    }
    if ui.button("Edit its mind").on_hover_text("Opens its species in the editor.").clicked() {
        sandbox.minds = Some(inspection.species);
    }
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        if ui.button("Let go").on_hover_text("Closes this card. So does Escape.").clicked() {
            sandbox.act(Action::Deselect, ui.ctx());
        }
    });
}

/// Round the selected creature, in the picture that lies at `place`. A steerer has its own.
pub fn ring(sandbox: &Sandbox, painter: &Painter, place: Rect) {
    let (Some(inspection), Some((_, camera))) = (sandbox.inspection(), &sandbox.frame) else {
        return;
    };
    let species = sandbox.scene().species().get(inspection.species);
    if species.is_none_or(|species| species.body.kind == Body::Steerer) {
        return;
    }
    let points_a_pixel = place.width() / camera.pixels[0] as f32;
    let [x, y] = camera.pixel_at([inspection.position[0], inspection.position[1]]);
    let centre: Pos2 = place.min + vec2(x as f32, y as f32) * points_a_pixel;
    let radius = (RING.0 * camera.scale as f32 * points_a_pixel).max(RING.1);
    for stroke in
        [Stroke::new(4.0, Color32::from_black_alpha(120)), Stroke::new(1.6, Color32::WHITE)]
    {
        painter.circle_stroke(centre, radius, stroke);
    }
}
