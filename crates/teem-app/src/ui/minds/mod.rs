//! The mind editor: a species' numbers, its stack of drives and their settings, as the world runs.

mod dials;
mod drives;
pub mod params;

use eframe::egui::{Align, Button, CollapsingHeader, ComboBox, Id, Layout, Ui};
use teem_scene::command::Command;
use teem_scene::schema::{MAX_CREATURES, Number};
use teem_sim::Scene;
use toml::Table;

use crate::mind;
use crate::sandbox::{Action, Sandbox};
use crate::ui::widgets::{button_row, heading, pane};

pub const WIDTH: f32 = 290.0;
/// The slider of a species' number reaches its budget, or else one for each cell, and at least this.
const LEAST_RANGE: u32 = 1000;

/// One species, and what the frame's controls have done to it.
struct Editor<'a> {
    scene: &'a Scene,
    species: usize,
    values: &'a Table,
    originals: &'a Table,
    commands: Vec<Command>,
}

pub fn show(sandbox: &mut Sandbox, ui: &mut Ui) {
    pane(ui, |ui| {
        heading(sandbox, ui, "Minds", Action::Minds);
        params::show(sandbox, ui);
        let last = sandbox.scene().species().len().checked_sub(1);
        if let Some((chosen, last)) = sandbox.minds.zip(last) {
            species(sandbox, ui, chosen.min(last));
        } else {
            ui.weak("This scene has no creatures.");
        }
        ui.separator();
        let about = "Writes a scene file that starts this world with these minds.";
        button_row(sandbox, ui, &[("Export scene", Action::Export, about)]);
    });
}

fn species(sandbox: &mut Sandbox, ui: &mut Ui, species: usize) {
    let (tuning, status) = (&sandbox.tuning, &sandbox.status);
    let (scene, values, originals) = (&tuning.scene, &tuning.values, &tuning.originals);
    let mut editor = Editor { scene, species, values, originals, commands: Vec::new() };
    let alive = status.alive.get(species).copied().unwrap_or(0);
    let chosen = editor.choice(ui, alive);
    ui.push_id(editor.name().to_owned(), |ui| {
        editor.number(ui, alive);
        ui.separator();
        editor.drives(ui, alive, status.on_drive.get(species).map_or(&[], Vec::as_slice));
        ui.separator();
        let body = scene.species()[species].body;
        CollapsingHeader::new(format!("Body: {}", body.name)).show_unindented(ui, |ui| {
            body.settings.iter().for_each(|setting| editor.setting(ui, None, setting));
        });
    });
    let commands = editor.commands;
    sandbox.minds = Some(chosen);
    if !commands.is_empty() {
        sandbox.change(commands, ui.ctx());
    }
}

impl Editor<'_> {
    fn name(&self) -> &str {
        &self.scene.species()[self.species].name
    }

    /// The species to show from now on.
    fn choice(&mut self, ui: &mut Ui, alive: u32) -> usize {
        let mut chosen = self.species;
        ui.horizontal(|ui| {
            let label = ui.label("species");
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let copy = mind::copy(self.scene, self.values, self.species, alive);
                let button = ui.add_enabled(copy.is_some(), Button::new("Copy"));
                let button = button.on_disabled_hover_text("A scene has at most 16 species.");
                if button
                    .on_hover_text("Adds as many again as a new species, to compare with.")
                    .clicked()
                {
                    self.commands.extend(copy.into_iter().flatten());
                    chosen = self.scene.species().len();
                }
                let choice = ComboBox::from_id_salt("species").width(ui.available_width());
                let choice = choice.truncate().selected_text(self.name()).show_ui(ui, |ui| {
                    for (index, species) in self.scene.species().iter().enumerate() {
                        ui.selectable_value(&mut chosen, index, &species.name);
                    }
                });
                choice.response.labelled_by(label.id);
            });
        });
        chosen
    }

    fn number(&mut self, ui: &mut Ui, alive: u32) {
        // The count lags behind the hand, and births and deaths change it too.
        let id = Id::unique("wanted");
        let is_held = ui.input(|input| input.pointer.any_down());
        let wanted = ui.data(|data| data.get_temp::<u32>(id)).filter(|_| is_held);
        let [width, height] = self.scene.size();
        let budget = self.scene.species()[self.species].budget;
        let most = if budget < MAX_CREATURES { budget } else { width * height };
        let most = most.max(LEAST_RANGE).max(alive);
        let dial = dials::Dial {
            label: "how many",
            name: "how many".into(),
            about: "Newcomers join those that are alive, and the youngest leave first.",
            number: Number::whole("alive", 10, 0, most),
        };
        let moved = dial.show(ui, wanted.unwrap_or(alive).into(), |_| ()).map(|count| count as u32);
        self.commands
            .extend(moved.into_iter().flat_map(|n| mind::resize(self.scene, self.species, n)));
        ui.data_mut(|data| match moved.or(wanted) {
            Some(count) => _ = data.insert_temp(id, count),
            None => data.remove::<u32>(id),
        });
    }
}
