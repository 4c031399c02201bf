//! A control for each of the scene's `[params]`.

use eframe::egui::Ui;
use teem_rules::catalog::{Number, Unit};

use teem_scene::schema::PARAMS;
use toml::Value;

use super::dials::Dial;
use crate::mind::{self, as_number};
use crate::sandbox::Sandbox;
use crate::ui::widgets::reset_button;

/// A slider reaches this many times the scene's own value.
const REACH: f64 = 5.0;
const LARGEST: f64 = i32::MAX as f64;

pub fn show(sandbox: &mut Sandbox, ui: &mut Ui) {
    let (values, originals) = (&sandbox.tuning.values, &sandbox.tuning.originals);
    let params = values.get(PARAMS.name).and_then(Value::as_table);
    let changed = |(name, value): (&String, &Value)| {
        let key = format!("{}.{name}", PARAMS.name);
        let own = mind::value_of(originals, &key).unwrap_or(value);
        let given = ui.push_id(&key, |ui| control(ui, name, value, own)).inner?;
        Some(mind::assign(&key, Some(&given)))
    };
    let commands: Vec<_> = params.into_iter().flatten().filter_map(changed).collect();
    if params.is_some_and(|params| !params.is_empty()) {
        ui.separator();
    }
    if !commands.is_empty() {
        sandbox.change(commands, ui.ctx());
    }
}

/// The value that it has been given, of the same kind as the scene's `own`.
fn control(ui: &mut Ui, name: &str, value: &Value, own: &Value) -> Option<Value> {
    let (Some(now), Some(default)) = (as_number(value), as_number(own)) else {
        let mut is_set = value.as_bool()?;
        return ui.checkbox(&mut is_set, name).changed().then_some(is_set.into());
    };
    // A float of up to 1 is most often a chance.
    let is_share = own.is_float() && (0.0..=1.0).contains(&default);
    let reach = if is_share { 1.0 } else { (default.abs() * REACH).clamp(10.0, LARGEST) };
    let least = if default < 0.0 { -reach } else { 0.0 };
    let unit = if own.is_float() { Unit::Fixed("") } else { Unit::Whole("") };
    let number = Number::new(unit, default, least.min(now), reach.max(now));
    let dial =
        Dial { label: name, name: format!("param {name}"), about: "A param of the rules.", number };
    let mut is_reset = false;
    let moved = dial.show(ui, now, |ui| {
        is_reset = value != own && reset_button(ui, &dial.name, &own.to_string());
    });
    let given = moved.or(is_reset.then_some(default))?;
    Some(if own.is_float() { given.into() } else { (given as i64).into() })
}
