//! The status line.

use eframe::egui::{Align, Label, Layout, RichText, Ui};
use teem_scene::schema::MAX_CREATURES;

use crate::palette::plural;
use crate::sandbox::Sandbox;
use crate::ui::style::{WARNING, with_command_key};

/// More species than this are counted together.
const SPECIES_LISTED: usize = 3;
/// A figure's place grows in steps of this many points, so that its neighbours hold still.
const COLUMN_STEP: f32 = 40.0;

pub fn show(sandbox: &Sandbox, ui: &mut Ui) {
    let status = &sandbox.status;
    ui.horizontal_centered(|ui| {
        figure(ui, format!("tick {}", grouped(status.tick)));
        match status.rate {
            _ if sandbox.paused => figure(ui, RichText::new("paused").color(WARNING)),
            Some(rate) if rate < 10.0 => figure(ui, format!("{rate:.1} ticks a second")),
            Some(rate) => figure(ui, format!("{} ticks a second", grouped(rate.round() as u64))),
            None => figure(ui, "… ticks a second"),
        }
        populations(sandbox, ui);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            backend(sandbox, ui);
            if let Some(hint) = hint(sandbox) {
                ui.add_space(COLUMN_STEP / 2.0);
                ui.add(Label::new(RichText::new(hint).weak()).truncate());
            }
        });
    });
}

/// What fits on a narrow screen.
pub fn brief(sandbox: &Sandbox, ui: &mut Ui) {
    let status = &sandbox.status;
    ui.horizontal_centered(|ui| {
        figure(ui, format!("tick {}", grouped(status.tick)));
        let name = match sandbox.scene().species() {
            [only] => plural(&only.name),
            _ => "creatures",
        };
        figure(
            ui,
            format!("{name} {}", grouped(status.alive.iter().copied().map(u64::from).sum())),
        );
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| backend(sandbox, ui));
    });
}

fn backend(sandbox: &Sandbox, ui: &mut Ui) {
    let backend = match &sandbox.status.fallback {
        Some(why) => RichText::new(format!("cpu took over: {why}")).color(WARNING),
        None => RichText::new(&sandbox.status.backend).weak(),
    };
    ui.add(Label::new(backend).truncate());
}

/// What the pointer can do with creatures, which nothing on the screen would give away.
fn hint(sandbox: &Sandbox) -> Option<String> {
    let key = with_command_key(if sandbox.tool().element.is_some() { "Ctrl+" } else { "" });
    let orbit = if sandbox.view.is_space { "drag to orbit, " } else { "" };
    (!sandbox.scene().species().is_empty()).then(|| format!("{orbit}{key}click one to ask it why"))
}

fn populations(sandbox: &Sandbox, ui: &mut Ui) {
    let species = sandbox.scene().species().iter().zip(&sandbox.status.alive);
    let mut counts: Vec<(&str, u64, u64)> =
        species.map(|(own, &alive)| (plural(&own.name), alive.into(), own.budget.into())).collect();
    if counts.len() > SPECIES_LISTED {
        let total = counts.iter().fold((0, 0), |sum, own| (sum.0 + own.1, sum.1 + own.2));
        counts = vec![("creatures", total.0, total.1)];
    }
    for &(name, alive, budget) in &counts {
        let limit = (budget < MAX_CREATURES.into()).then(|| format!(" / {}", grouped(budget)));
        let text = format!("{name} {}{}", grouped(alive), limit.unwrap_or_default());
        match alive < budget {
            true => figure(ui, text),
            false => figure(ui, RichText::new(text + ", budget full").color(WARNING)),
        }
    }
    if sandbox.scene().tables().resolving_bodies().next().is_some() {
        figure(ui, format!("food delivered {}", grouped(sandbox.status.delivered)));
    }
}

fn figure(ui: &mut Ui, text: impl Into<RichText>) {
    let width = ui.label(text.into()).rect.width();
    ui.add_space((width / COLUMN_STEP + 0.4).ceil() * COLUMN_STEP - width);
}

/// With a comma between thousands.
pub fn grouped(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}
