//! The card of the selected creature: what it does, and what each drive answers.

use eframe::egui::{
    Align, Button, Color32, Context, Grid, Id, Label, Layout, Painter, Pos2, ProgressBar, Rect,
    RichText, Sense, Shape, Stroke, Ui, Vec2, vec2,
};
use teem_draw::desire_colour;
use teem_rules::catalog::Body;
use teem_scene::Stacked;
use teem_scene::schema::VARS;
use teem_sim::observe::inspection::{Answer, Inspection};

use super::pad;
use crate::mind;
use crate::sandbox::{Action, Sandbox};
use crate::ui::style;

const MARK_SIZE: Vec2 = vec2(18.0, 12.0);
const ROW_HEIGHT: f32 = 19.0;

const DASH: f32 = 4.0;
/// While the world runs, the words stay for this many seconds, or nobody could read them.
const READING_TIME: f64 = 0.25;
/// The ring's radius: in cells, and the least in points.
const RING: (f32, f32) = (2.6, 10.0);

pub fn show(sandbox: &mut Sandbox, ui: &mut Ui) {
    let (Some(inspection), scene) = (legible(sandbox, ui.ctx()), sandbox.scene().clone()) else {
        return;
    };
    // For a frame after the scene has changed, the answers are still the old one's.
    let Some(species) = scene.species().get(inspection.species) else { return };
    ui.label(RichText::new(format!("{} {}", species.name, inspection.id)).strong().size(16.0));
    ui.add(Label::new(format!("It {}.", inspection.doing)).truncate());
    let target = inspection.target.iter().map(|target| format!("its target is {target}"));
    let facts: Vec<_> = target.chain(inspection.facts.iter().cloned()).collect();
    ui.add(Label::new(RichText::new(facts.join(", ")).small().weak()).truncate());
    if sandbox.player.is_some() {
        pad::buttons(sandbox, ui);
    } else {
        for &(name, share) in &inspection.gauges {
            ui.add(
                ProgressBar::new(share as f32)
                    .desired_height(ROW_HEIGHT - 3.0)
                    .text(format!("{name} {:.0}%", 100.0 * share)),
            );
        }
        let declared = mind::value_of(
            &sandbox.tuning.values,
            &format!("species.{}.{}", species.name, VARS.name),
        );
        let (vars, rest): (Vec<_>, Vec<_>) = inspection
            .state
            .iter()
            .partition(|(name, _)| declared.is_some_and(|vars| vars.get(name).is_some()));
        columns(ui, "vars", &vars);
        ui.separator();
        ui.scope(|ui| stack(ui, &scene.stack(inspection.species), &inspection));
        ui.collapsing("State", |ui| columns(ui, "state", &rest));
    }
    ui.separator();
    ui.horizontal_wrapped(|ui| buttons(sandbox, ui, &inspection));
}

fn columns(ui: &mut Ui, id: &str, columns: &[&(String, f64)]) {
    Grid::new(id).striped(true).show(ui, |ui| {
        for (name, value) in columns {
            ui.small(name);
            ui.small(((value * 1000.0).round() / 1000.0).to_string());
            ui.end_row();
        }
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

fn stack(ui: &mut Ui, stack: &[Stacked<'_>], inspection: &Inspection) {
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.spacing_mut().interact_size.y = ROW_HEIGHT;
    for (position, (drive, answer)) in stack.iter().zip(&inspection.answers).enumerate() {
        ui.horizontal(|ui| {
            mark(ui, style::colour(desire_colour(position)), answer);
            let share = inspection
                .shares
                .get(position)
                .copied()
                .flatten()
                .map(|share| format!(", {:.0}% of the blend", 100.0 * share));
            let (name, words) = (
                RichText::new(drive.name),
                RichText::new(words_of(answer).to_owned() + &share.unwrap_or_default()),
            );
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
    if sandbox.player.is_some() {
        if ui
            .button("Hand it back")
            .on_hover_text("Leaves it to its own drives. So does Escape.")
            .clicked()
        {
            sandbox.act(Action::TakeOver, ui.ctx());
        }
        return;
    }
    if !sandbox.view.is_space {
        if ui
            .button("Be it")
            .on_hover_text("Takes it over: walk, dig, carry, lay a trail, bite. The key is B.")
            .clicked()
        {
            sandbox.act(Action::TakeOver, ui.ctx());
        }
        let follow = ui.add(Button::new("Follow").selected(sandbox.view.follows));
        if follow.on_hover_text("Zooms in, and keeps it in view until you pan.").clicked() {
            let size = sandbox.scene().species()[inspection.species].size;
            sandbox.view.toggle_following(inspection.position, size);
        }
    }
    if ui.button("Edit its mind").on_hover_text("Opens its species in the editor.").clicked() {
        (sandbox.minds, sandbox.shows_rules) = (Some(inspection.species), false);
    }
    if ui.button("Let go").on_hover_text("Closes this card. So does Escape.").clicked() {
        sandbox.act(Action::Deselect, ui.ctx());
    }
}

/// Round the selected creature, in the picture that lies at `place`. A steerer has its own.
pub fn ring(sandbox: &Sandbox, painter: &Painter, place: Rect) {
    let (Some(inspection), Some((_, camera))) = (sandbox.inspection(), &sandbox.screen.shown)
    else {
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
