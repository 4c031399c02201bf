//! A control for any setting, made from the description that also checks it in a scene.

use eframe::egui::{
    Align, ComboBox, DragValue, Label, Layout, RichText, Slider, SliderClamping, Ui, lerp,
};
use teem_rules::catalog::{Number, Setting, Unit, Value as Form};
use teem_scene::schema::{WEIGHT, range_in_words, unit_name};
use toml::Value;

use super::Editor;
use crate::mind::{self, as_number};
use crate::ui::widgets::{name_for_readers, tapped_share, typed_number};

/// A slider is logarithmic if its range is over this many times its default.
const WIDE_RANGE: f64 = 12.0;
/// A logarithmic slider that starts at 0 goes on at this share of its default.
const FINEST: f64 = 0.02;
const DIGITS: usize = 3;
const AXES: [&str; 3] = ["x", "y", "z"];

/// A slider, with its label, its value to type over and its unit above it.
pub struct Dial<'a> {
    pub label: &'a str,
    /// Unlike the label, unique in the panel.
    pub name: String,
    pub about: &'a str,
    pub number: Number,
}

impl Dial<'_> {
    /// The value that it has been given, if any. `beside` adds to the label.
    pub fn show(&self, ui: &mut Ui, before: f64, beside: impl FnOnce(&mut Ui)) -> Option<f64> {
        let Number { unit, min, max, .. } = self.number;
        let about =
            format!("{}\nFrom {}.", self.about.replace('`', ""), range_in_words(self.number));
        let (mut typed, mut slid) = (before, before);
        ui.horizontal(|ui| {
            ui.label(self.label.replace('_', " ")).on_hover_text(&about);
            beside(ui);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if unit != WEIGHT.form.unit {
                    ui.label(RichText::new(unit_name(unit)).small().weak());
                }
                let field =
                    DragValue::new(&mut typed).range(min..=max).clamp_existing_to_range(false);
                let field = field
                    .custom_formatter(|value, _| value.to_string())
                    .custom_parser(move |text| typed_number(text, matches!(unit, Unit::Whole(_))));
                let field = ui.add(field.speed(self.finest()).update_while_editing(false));
                name_for_readers(ui, field.id, format!("{} value", self.name));
            });
        });
        ui.spacing_mut().slider_width = ui.available_width();
        let slider = Slider::new(&mut slid, min..=max).clamping(SliderClamping::Edits);
        let slider = slider.logarithmic(self.is_wide()).smallest_positive(self.finest());
        let slider = ui.add(slider.show_value(false).smart_aim(false));
        name_for_readers(ui, slider.id, self.name.clone());
        let slid = tapped_share(&slider).map_or(slid, |share| self.at(share.into()));
        slider.on_hover_text(about);
        let given = if slid == before { typed } else { rounded(slid) };
        (given != before).then(|| self.possible(given)).filter(|&value| value != before)
    }

    fn is_wide(&self) -> bool {
        let Number { unit, default, min, max } = self.number;
        let typical = if default == 0.0 && unit != Unit::Degrees { 1.0 } else { default };
        (min >= 0.0 || min == -max) && unit != Unit::Degrees && max > WIDE_RANGE * typical.abs()
    }

    /// The least value above 0 that the slider gives.
    fn finest(&self) -> f64 {
        let typical = if self.number.default > 0.0 { self.number.default } else { 1.0 };
        (typical * FINEST).max(self.step()).max(self.number.min)
    }

    /// The least that the rules tell from 0.
    fn step(&self) -> f64 {
        match self.number.unit {
            Unit::Whole(_) => 1.0,
            unit if unit == WEIGHT.form.unit => 0.001,
            Unit::Fixed(_) => 0.00002,
            Unit::Pace => 0.001,
            Unit::Degrees => 0.01,
        }
    }

    fn at(&self, share: f64) -> f64 {
        let Number { min, max, .. } = self.number;
        // A range that lies round 0 has that in its middle.
        let along = if min < 0.0 { 2.0 * share - 1.0 } else { share };
        match self.is_wide() && along != 0.0 {
            true => (self.finest() * (max / self.finest()).powf(along.abs())).copysign(along),
            false => lerp(min..=max, share),
        }
    }

    /// The nearest value that a scene takes.
    fn possible(&self, value: f64) -> f64 {
        let Number { unit, min, max, .. } = self.number;
        let value = if matches!(unit, Unit::Whole(_)) { value.round() } else { value };
        (if value.abs() >= self.step() { value } else { 0.0 }).clamp(min, max)
    }
}

fn rounded(value: f64) -> f64 {
    format!("{value:.*e}", DIGITS - 1).parse().unwrap_or(value)
}

/// A whole number is written as one.
fn as_value(number: f64) -> Value {
    if number.fract() == 0.0 { (number as i64).into() } else { number.into() }
}

/// A setting, and where it stands in its species.
struct Place<'a> {
    key: String,
    name: String,
    setting: &'a Setting,
}

impl Editor<'_> {
    /// Of a key within the species.
    pub(super) fn value(&self, key: &str) -> Option<&Value> {
        mind::value_of(self.values, &format!("species.{}.{key}", self.name()))
    }

    /// What the scene itself says, of this species or else of the one that it is a copy of.
    pub(super) fn original(&self, key: &str) -> Option<&Value> {
        let table = |name| mind::value_of(self.originals, &format!("species.{name}"));
        let table = table(self.name()).or_else(|| table(mind::original_of(self.name())));
        mind::value_of(table?.as_table()?, key)
    }

    pub(super) fn assign(&mut self, key: &str, value: Option<Value>) {
        self.commands.push(mind::assign(&format!("species.{}.{key}", self.name()), value.as_ref()));
    }

    /// Of a drive, or else of the body.
    pub(super) fn setting(&mut self, ui: &mut Ui, drive: Option<&str>, setting: &Setting) {
        let key = drive.map_or(setting.name.into(), |drive| format!("{drive}.{}", setting.name));
        let place =
            &Place { name: format!("{} {}", drive.unwrap_or("body"), setting.name), key, setting };
        let scene = self.scene;
        let materials = scene.materials()[1..].iter().map(|material| material.name.as_str());
        let [width, height] = scene.size().map(f64::from);
        let sides = [width, height, scene.depth().unwrap_or(0).into()];
        ui.push_id(setting.name, |ui| match setting.value {
            Form::Number(number) => self.slider(ui, place, number, None),
            Form::Derived(number, default) => self.slider(ui, place, number, Some(default)),
            Form::Flag(default) => self.flag(ui, place, default),
            Form::Choice(options) => self.one_of(ui, place, options[0], options.into()),
            Form::Material(default @ "air") => {
                self.one_of(ui, place, default, [default].into_iter().chain(materials).collect())
            }
            Form::Material(default) => self.one_of(ui, place, default, materials.collect()),
            Form::Field(default) => self.one_of(ui, place, default, scene.field_names().collect()),
            Form::FieldOrOwn => self.one_of(ui, place, "its own", scene.field_names().collect()),
            Form::Vector(number, default) => self.vector(ui, place, [number; 3], default),
            Form::Sizes(number) => self.vector(ui, place, [number; 3], [number.default; 3]),
            Form::Direction => {
                let part = Number::new(WEIGHT.form.unit, 0.0, -1.0, 1.0);
                self.vector(ui, place, [part; 3], [0.0; 3]);
            }
            Form::Place => {
                let numbers = sides.map(|side| Number::cells(side, 0.0, (side - 1.0).max(0.0)));
                self.vector(ui, place, numbers, sides.map(|side| side / 2.0));
            }
            Form::Species(_) | Form::Pathers(_) => self.species_list(ui, place, drive),
            _ => self.written(ui, place),
        });
    }

    fn reset_of(&mut self, ui: &mut Ui, place: &Place<'_>, default: &str) {
        let own = self.original(&place.key).map_or(default.replace('`', ""), Value::to_string);
        self.reset(ui, &place.key, &place.name, &own);
    }

    /// `derived` says what holds while the key is not set.
    fn slider(&mut self, ui: &mut Ui, place: &Place<'_>, number: Number, derived: Option<&str>) {
        let Place { key, name, setting } = place;
        let (value, own) =
            (self.value(key).and_then(as_number), self.original(key).and_then(as_number));
        if let (None, Some(default)) = (value, derived) {
            return self.unset(ui, place, number, default);
        }
        // The scale suits the scene's own value, which may be far from the default.
        let typical =
            Number { default: own.filter(|&own| own > 0.0).unwrap_or(number.default), ..number };
        let dial =
            Dial { label: setting.name, name: name.clone(), about: setting.about, number: typical };
        let default = derived.map_or(number.default.to_string(), String::from);
        let moved =
            dial.show(ui, value.unwrap_or(number.default), |ui| self.reset_of(ui, place, &default));
        moved.into_iter().for_each(|value| self.assign(key, Some(as_value(value))));
    }

    fn unset(&mut self, ui: &mut Ui, place: &Place<'_>, number: Number, default: &str) {
        self.row(ui, place, default, |editor, ui| {
            let button = ui.button("automatic");
            name_for_readers(ui, button.id, format!("set {}", place.name));
            if button
                .on_hover_text(format!("Now {}. Click to set it.", default.replace('`', "")))
                .clicked()
            {
                editor.assign(&place.key, Some(as_value(1f64.clamp(number.min, number.max))));
            }
        });
    }

    /// The setting's name, its reset, and a control at the right.
    fn row(
        &mut self,
        ui: &mut Ui,
        place: &Place<'_>,
        default: &str,
        control: impl FnOnce(&mut Self, &mut Ui),
    ) {
        ui.horizontal(|ui| {
            ui.label(place.setting.name.replace('_', " "))
                .on_hover_text(place.setting.about.replace('`', ""));
            self.reset_of(ui, place, default);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| control(self, ui));
        });
    }

    fn flag(&mut self, ui: &mut Ui, place: &Place<'_>, default: bool) {
        let mut is_set = self.value(&place.key).and_then(Value::as_bool).unwrap_or(default);
        self.row(ui, place, &default.to_string(), |editor, ui| {
            let flag = ui.checkbox(&mut is_set, "");
            name_for_readers(ui, flag.id, place.name.clone());
            if flag.changed() {
                editor.assign(&place.key, Some(is_set.into()));
            }
        });
    }

    fn one_of(&mut self, ui: &mut Ui, place: &Place<'_>, default: &str, options: Vec<&str>) {
        let now = self.value(&place.key).and_then(Value::as_str).unwrap_or(default).to_owned();
        self.row(ui, place, default, |editor, ui| {
            let choice =
                ComboBox::from_id_salt("choice").truncate().selected_text(&now).show_ui(ui, |ui| {
                    for option in options {
                        if ui.selectable_label(option == now, option).clicked() && option != now {
                            editor.assign(&place.key, Some(option.into()));
                        }
                    }
                });
            name_for_readers(ui, choice.response.id, place.name.clone());
        });
    }

    /// A slider for each axis that the world has. One number stands for all three.
    fn vector(&mut self, ui: &mut Ui, place: &Place<'_>, numbers: [Number; 3], default: [f64; 3]) {
        let part =
            |value: &Value, axis: usize| as_number(value.get(axis).unwrap_or(value)).unwrap_or(0.0);
        let parts =
            self.value(&place.key).map_or(default, |value| [0, 1, 2].map(|axis| part(value, axis)));
        for axis in 0..2 + usize::from(self.scene.depth().is_some()) {
            let label = format!("{} {}", place.setting.name, AXES[axis]);
            let name = format!("{} {}", place.name, AXES[axis]);
            let dial =
                Dial { label: &label, name, about: place.setting.about, number: numbers[axis] };
            let moved = dial.show(ui, parts[axis], |ui| {
                if axis == 0 {
                    self.reset_of(ui, place, &format!("{default:?}"));
                }
            });
            if let Some(value) = moved {
                let parts =
                    [0, 1, 2].map(|own| as_value(if own == axis { value } else { parts[own] }));
                self.assign(&place.key, Some(Value::Array(parts.into())));
            }
        }
    }

    fn species_list(&mut self, ui: &mut Ui, place: &Place<'_>, drive: Option<&str>) {
        let scene = self.scene;
        let own = scene.stack(self.species).into_iter().filter(|own| Some(own.name) == drive);
        let Some((_, listed)) =
            own.flat_map(|own| scene.lists_of(own)).find(|(own, _)| own.name == place.setting.name)
        else {
            return;
        };
        self.row(ui, place, "the usual ones", |editor, ui| {
            let text = if listed.is_empty() { "none".into() } else { listed.join(", ") };
            let choice = ComboBox::from_id_salt("species").truncate().selected_text(text).show_ui(
                ui,
                |ui| {
                    for name in scene.species().iter().map(|species| species.name.as_str()) {
                        if ui.checkbox(&mut listed.contains(&name), name).changed() {
                            let all = scene.species().iter().map(|species| species.name.as_str());
                            editor.assign(
                                &place.key,
                                Some(
                                    all.filter(|own| listed.contains(own) != (*own == name))
                                        .collect::<Vec<_>>()
                                        .into(),
                                ),
                            );
                        }
                    }
                },
            );
            name_for_readers(ui, choice.response.id, place.name.clone());
        });
    }

    /// Paths and tables are only shown.
    fn written(&mut self, ui: &mut Ui, place: &Place<'_>) {
        let Some(text) = self.value(&place.key).map(|value| value.to_string().replace('"', ""))
        else {
            return;
        };
        self.row(ui, place, "none", |_, ui| {
            ui.add(Label::new(RichText::new(text).weak()).truncate())
                .on_hover_text("Change this in the scene's file, and open that.");
        });
    }
}
