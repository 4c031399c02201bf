//! The docked strip: palette, brush, time, view, files and the folded settings.

pub mod elements;
mod palette_editor;
mod world_settings;

use eframe::egui::Ui;
use teem_scene::schema::{BRUSH, Number};

use crate::sandbox::{Action, Sandbox};
use crate::sim::Speed;
use crate::ui::widgets::{Dial, button_row, pane};

const SPEED: Dial<'_> = Dial {
    label: "speed",
    about: "At 1× the world runs 60 ticks a second. The keys are - and +.",
    number: Number::whole("steps", Speed::NORMAL.0, 0, Speed::FASTEST.0),
};

pub fn show(sandbox: &mut Sandbox, ui: &mut Ui) {
    pane(ui, |ui| {
        // On a phone the bar has the brush, so here the rest comes first.
        let is_narrow = crate::ui::is_narrow(ui.ctx());
        for section in
            if is_narrow { [view_and_files, time, brush] } else { [brush, time, view_and_files] }
        {
            section(sandbox, ui);
            ui.separator();
        }
        palette_editor::show(sandbox, ui);
        world_settings::show(sandbox, ui);
    });
}

fn brush(sandbox: &mut Sandbox, ui: &mut Ui) {
    elements::show(sandbox, ui);
    let about = format!("{} A species brings this many. The keys are [ and ].", BRUSH.about);
    let size = Dial { label: "brush size", about: &about, number: sandbox.brush_sizes() };
    size.show(ui, &mut sandbox.brush_size);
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
        ("Rules", Action::Rules, "Shows the scene's code, to change it while the world runs."),
    ];
    let has_species = !sandbox.scene().species().is_empty();
    let has_minds = has_species || !sandbox.scene().params().is_empty();
    let view: Vec<_> =
        view.into_iter().filter(|button| has_minds || button.1 != Action::Minds).collect();
    button_row(sandbox, ui, &view);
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
        ("Screenshot", Action::Screenshot, "Saves the view as a PNG file."),
    ];
    button_row(sandbox, ui, &more);
    let record = match sandbox.recording {
        true => ("Stop", Action::Record, "Ends the recording, and saves it."),
        false => ("Record", Action::Record, "Records the view as a GIF."),
    };
    button_row(
        sandbox,
        ui,
        &[("Plots", Action::Plots, "Plots the scene's metrics over time."), record],
    );
    let scenes = ("Scenes", Action::Gallery, "Shows the built-in scenes, with pictures.");
    button_row(sandbox, ui, &[scenes, ("Help", Action::Help, "Lists the controls.")]);
}
