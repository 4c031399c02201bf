//! The folded settings: which world, and how it starts.

use eframe::egui::{CollapsingHeader, ComboBox, RichText, Ui};
use teem_scene::BUILT_INS;
use teem_scene::schema::{COUNT, SEED_WORLD};

use crate::sandbox::{Action, Sandbox};
use crate::settings::STARTING_ANTS;
use crate::ui::style::WARNING;
use crate::ui::widgets::{Dial, button_row, name_for_readers};

const ANTS: Dial<'_> = Dial { label: "starting ants", about: COUNT.about, number: STARTING_ANTS };

pub fn show(sandbox: &mut Sandbox, ui: &mut Ui) {
    CollapsingHeader::new("World").show_unindented(ui, |ui| {
        scene_choice(sandbox, ui);
        let start = &mut sandbox.settings.values.start;
        if sandbox.recipe.sets_ants {
            ANTS.show_as(ui, &mut start.ants, |ants| ants.to_string());
        }
        if sandbox.recipe.sets_seed_world {
            ui.checkbox(&mut start.seed_world, "seed home + food").on_hover_text(SEED_WORLD.about);
        }
        restart(sandbox, ui);
        earlier_worlds(sandbox, ui);
    });
}

fn scene_choice(sandbox: &mut Sandbox, ui: &mut Ui) {
    let scene = sandbox.recipe.base.clone();
    ui.horizontal(|ui| {
        let label = ui.label("scene");
        let choice = ComboBox::from_id_salt("scene").width(ui.available_width()).truncate();
        let name = format!("{}{}", scene.name(), if scene.is_save() { " (saved)" } else { "" });
        let choice = choice.selected_text(name).show_ui(ui, |ui| {
            for built_in in BUILT_INS {
                let is_open = scene.is_built_in() && scene.name() == built_in.name;
                let entry = ui.selectable_label(is_open, built_in.name);
                if entry.on_hover_text(built_in.about()).clicked() && !is_open {
                    sandbox.open(built_in.name.into());
                }
            }
        });
        choice.response.labelled_by(label.id);
    });
}

fn earlier_worlds(sandbox: &mut Sandbox, ui: &mut Ui) {
    if sandbox.kept.is_empty() {
        return;
    }
    let choice = ComboBox::from_id_salt("earlier").width(ui.available_width());
    let choice = choice.selected_text("Earlier worlds").show_ui(ui, |ui| {
        for kept in sandbox.kept.clone() {
            let how = if kept.is_edited { "" } else { ", not edited" };
            let which = if kept.is_latest { "" } else { ", another version" };
            let label =
                format!("{} at tick {}{how}{which}", kept.scene, crate::ui::grouped(kept.tick));
            if ui.selectable_label(false, label).clicked() {
                sandbox.open(kept.path);
            }
        }
    });
    name_for_readers(ui, choice.response.id, "Earlier worlds".into());
    choice.response.on_hover_text(
        "Autosave keeps the last five worlds that you have edited, and five that you have watched.",
    );
}

fn restart(sandbox: &mut Sandbox, ui: &mut Ui) {
    if sandbox.recipe.base.is_save() {
        let back = ("Restart", Action::Restart, "Goes back to the moment of the save.");
        return button_row(sandbox, ui, &[back]);
    }
    let buttons = [
        (
            "Restart",
            Action::Restart,
            "Starts this world again, with the same seed and your changes to its minds.",
        ),
        ("New seed", Action::NewSeed, "Starts another world of this kind."),
    ];
    button_row(sandbox, ui, &buttons);
    ui.label(match sandbox.recipe.differs_under(sandbox.settings.values.start) {
        true => RichText::new("Restart to apply the change.").small().color(WARNING),
        false => RichText::new(format!("seed {}", sandbox.recipe.seed())).small().weak(),
    });
}
