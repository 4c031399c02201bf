//! The docked strip: palette, brush, time, view, files and the folded settings.

use eframe::egui::{
    Atom, Button, Frame, Margin, Painter, Rect, ScrollArea, Stroke, StrokeKind, Ui, Vec2, vec2,
};
use teem_scene::Element;
use teem_scene::schema::{BRUSH, Number};

use super::widgets::{Dial, ROW_HEIGHT, button_row, key_hint};
use super::{palette_editor, style, world_settings};
use crate::palette::Tool;
use crate::sandbox::{Action, Sandbox};
use crate::sim::Speed;

pub const SWATCH: f32 = 14.0;

const SPEED: Dial<'_> = Dial {
    label: "speed",
    about: "At 1× the world runs 60 ticks a second. The keys are - and +.",
    number: Number::whole("steps", Speed::NORMAL.0, 0, Speed::FASTEST.0),
};

pub fn show(sandbox: &mut Sandbox, ui: &mut Ui) {
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        Frame::NONE.inner_margin(Margin::symmetric(10, 8)).show(ui, |ui| {
            for section in [brush, time, view_and_files] {
                section(sandbox, ui);
                ui.separator();
            }
            palette_editor::show(sandbox, ui);
            world_settings::show(sandbox, ui);
        });
    });
}

fn brush(sandbox: &mut Sandbox, ui: &mut Ui) {
    let in_hand = sandbox.tool().element;
    let mut chosen = None;
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for tool in &sandbox.palette.tools {
            if tool.element == Some(Element::Remove) {
                ui.separator();
            }
            if tool_button(ui, tool, tool.element == in_hand) {
                chosen = Some(tool.element);
            }
        }
    });
    if let Some(element) = chosen {
        sandbox.act(Action::Choose(element), ui.ctx());
    }
    let about = format!("{} A species brings this many. The keys are [ and ].", BRUSH.about);
    let size = Dial { label: "brush size", about: &about, number: sandbox.brush_sizes() };
    size.show(ui, &mut sandbox.brush_size);
}

/// Whether it was clicked.
fn tool_button(ui: &mut Ui, tool: &Tool, in_hand: bool) -> bool {
    let swatch = Atom::paint(Vec2::splat(SWATCH), |ui, at| swatch(ui.painter(), at.rect, tool));
    let key = key_hint(tool.key.map_or("", |key| key.symbol_or_name()));
    let button = Button::selectable(in_hand, (swatch, tool.label.as_str()))
        .right_text(if in_hand { key.strong() } else { key })
        .gap(8.0)
        .truncate()
        .min_size(vec2(ui.available_width(), ROW_HEIGHT));
    ui.add(button).on_hover_text(tool.about()).clicked()
}

/// Square for matter, round for creatures and a streak for trails. The tools that take them away
/// are hollow, and the one that selects is a ring round a dot.
pub fn swatch(painter: &Painter, rect: Rect, tool: &Tool) {
    let rounding =
        if matches!(tool.element, Some(Element::Material(_))) { 3.0 } else { SWATCH / 2.0 };
    let is_trail = matches!(tool.element, Some(Element::Field(_)));
    let rect = if is_trail { rect.shrink2(vec2(0.0, SWATCH / 3.0)) } else { rect };
    if let Some(colour) = tool.colour {
        // The rim shows a colour as dark as the strip.
        let rim = Stroke::new(1.0, style::FAINT_TEXT.gamma_multiply(0.5));
        painter.rect(rect, rounding, style::colour(colour), rim, StrokeKind::Inside);
    } else {
        let stroke = Stroke::new(1.2, style::FAINT_TEXT);
        let slash = rect.shrink(SWATCH / 5.0);
        painter.rect_stroke(rect, rounding, stroke, StrokeKind::Inside);
        match tool.element {
            Some(_) => painter.line_segment([slash.left_bottom(), slash.right_top()], stroke),
            None => painter.circle_filled(rect.center(), SWATCH / 6.0, stroke.color),
        };
    }
}

fn time(sandbox: &mut Sandbox, ui: &mut Ui) {
    let pause = match sandbox.paused {
        true => ("Run", Action::Pause, "Lets the world run on."),
        false => ("Pause", Action::Pause, "Stops time. Painting still works."),
    };
    button_row(sandbox, ui, &[pause, ("One tick", Action::Step, "Pauses, and runs one tick.")]);
    SPEED.show_as(ui, &mut sandbox.speed.0, |step| Speed(step).label().into());
}

fn view_and_files(sandbox: &mut Sandbox, ui: &mut Ui) {
    let fit = match sandbox.view.is_space {
        true => "Goes back to the scene's own view. The wheel zooms and a drag orbits.",
        false => "Shows the whole world. The wheel zooms and the middle button pans.",
    };
    let view = [
        ("Fit", Action::Fit, fit),
        ("Minds", Action::Minds, "Reorders and tunes each species' drives while the world runs."),
    ];
    let has_species = !sandbox.scene().species().is_empty();
    let has_minds = has_species || !sandbox.scene().params().is_empty();
    button_row(sandbox, ui, if has_minds { &view } else { &view[..1] });
    let has_scents = !sandbox.view.is_space && !sandbox.scene().fields().is_empty();
    let overlays = [
        has_scents.then_some(("Scents", Action::Scents, "Shows what the creatures smell.")),
        has_species.then_some((
            "Drives",
            Action::Drives,
            "Shows which drive moves each creature, and where to.",
        )),
        (!sandbox.view.is_space).then_some((
            "Maps",
            Action::Maps,
            "Shows how far it is to walk, and where the dead ends are.",
        )),
    ];
    let overlays: Vec<_> = overlays.into_iter().flatten().collect();
    if !overlays.is_empty() {
        button_row(sandbox, ui, &overlays);
    }
    let files = [
        ("Save", Action::Save, "Saves the world, to go on from exactly this tick."),
        (
            "Open",
            Action::Open,
            "Opens a save, a scene or a shared run. So does dropping one on the window.",
        ),
    ];
    button_row(sandbox, ui, &files);
    let more = [
        ("Share", Action::Share, "Writes a small file that replays this run on any machine."),
        ("Screenshot", Action::Screenshot, "Saves the view as a PNG file in the working folder."),
    ];
    button_row(sandbox, ui, &more);
    let record = match sandbox.recording {
        true => ("Stop", Action::Record, "Ends the recording, and saves it."),
        false => ("Record", Action::Record, "Records the view as a GIF in the working folder."),
    };
    button_row(
        sandbox,
        ui,
        &[("Plots", Action::Plots, "Plots the scene's metrics over time."), record],
    );
    let scenes = ("Scenes", Action::Gallery, "Shows the built-in scenes, with pictures.");
    button_row(sandbox, ui, &[scenes, ("Help", Action::Help, "Lists the controls.")]);
}
