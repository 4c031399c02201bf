//! Making a material or a reaction for the running world.

use eframe::egui::{Button, ComboBox, Context, Frame, Grid, Id, Modal, Slider, TextEdit, Ui};
use teem_scene::command::Command;
use teem_scene::schema::{BECOME, BETWEEN, CHANCE, MATERIALS, REACTION};
use teem_sim::Scene;
use toml::{Table, Value};

use crate::sandbox::{Action, Sandbox};
use crate::ui::widgets::{name_for_readers, typed_number};

const WIDTH: f32 = 320.0;
const KINDS: [&str; 4] = ["powder", "solid", "liquid", "gas"];
/// In place of a reaction's second material.
const ALONE: &str = "nothing else";

pub struct Maker {
    makes_reaction: bool,
    name: String,
    kind: String,
    colour: [u8; 3],
    between: [String; 2],
    products: [String; 2],
    chance: f64,
    complaint: Option<String>,
}

impl Maker {
    pub fn new(scene: &Scene) -> Self {
        let newest = scene.materials().last().map_or("air", |material| &material.name);
        Self {
            makes_reaction: false,
            name: String::new(),
            kind: KINDS[0].into(),
            colour: [204, 121, 167],
            between: [newest, "sand"].map(String::from),
            products: [newest, "air"].map(String::from),
            chance: 0.1,
            complaint: None,
        }
    }

    fn material(&mut self, ui: &mut Ui) {
        let label = ui.label("name");
        ui.add(TextEdit::singleline(&mut self.name)).labelled_by(label.id);
        ui.end_row();
        choice(ui, "kind", &mut self.kind, KINDS);
        ui.label("colour");
        ui.color_edit_button_srgb(&mut self.colour);
        ui.end_row();
    }

    fn reaction(&mut self, ui: &mut Ui, scene: &Scene) {
        let materials = || scene.materials().iter().map(|material| material.name.as_str());
        choice(ui, "where there is", &mut self.between[0], materials());
        choice(ui, "beside", &mut self.between[1], materials().chain([ALONE]));
        choice(ui, "the first becomes", &mut self.products[0], materials());
        if self.between[1] != ALONE {
            choice(ui, "the second becomes", &mut self.products[1], materials());
        }
        let label = ui.label("chance in a tick");
        let slider = Slider::new(&mut self.chance, 0.0001..=1.0).logarithmic(true);
        ui.add(slider.custom_parser(|text| typed_number(text, false))).labelled_by(label.id);
        ui.end_row();
    }

    /// The override that adds it to a scene with these settings, or why there is none.
    fn addition(&self, scene: &Scene, settings: &Table) -> Result<String, String> {
        let (name, [red, green, blue]) = (self.name.trim().to_lowercase(), self.colour);
        let addition = if self.makes_reaction {
            let cells = if self.between[1] == ALONE { 1 } else { 2 };
            let keys = [
                (BETWEEN.name, self.between[..cells].to_vec().into()),
                (BECOME.name, self.products[..cells].to_vec().into()),
                (CHANCE.name, self.chance.into()),
            ];
            let mut all =
                settings.get(REACTION.name).and_then(Value::as_array).cloned().unwrap_or_default();
            all.push(Value::Table(
                keys.into_iter().map(|(key, value)| (key.into(), value)).collect(),
            ));
            format!("{}={}", REACTION.name, Value::from(all))
        } else if name.is_empty()
            || !name.chars().all(|letter| letter.is_alphanumeric() || "-_".contains(letter))
        {
            return Err("Give it a name of letters, digits, - and _.".into());
        } else if scene.element(&name).is_ok() {
            return Err(format!("This world has {name} already."));
        } else {
            format!(
                "{}.{name}={{ kind = '{}', colour = '#{red:02x}{green:02x}{blue:02x}' }}",
                MATERIALS.name, self.kind
            )
        };
        scene.with(&[&addition]).map(|_| addition).map_err(|error| error.to_string())
    }
}

fn choice<'a>(
    ui: &mut Ui,
    name: &str,
    chosen: &mut String,
    options: impl IntoIterator<Item = &'a str>,
) {
    ui.label(name);
    let list = ComboBox::from_id_salt(name).selected_text(chosen.as_str()).show_ui(ui, |ui| {
        options
            .into_iter()
            .for_each(|option| _ = ui.selectable_value(chosen, option.into(), option));
    });
    name_for_readers(ui, list.response.id, name.into());
    ui.end_row();
}

pub fn show(sandbox: &mut Sandbox, context: &Context) {
    let Some(mut maker) = sandbox.maker.take() else { return };
    let frame = Frame::popup(&context.global_style()).inner_margin(18);
    let modal = Modal::new(Id::unique("maker")).frame(frame).show(context, |ui| {
        ui.set_width(WIDTH.min(context.content_rect().width() - 60.0));
        ui.spacing_mut().item_spacing.y = 8.0;
        ui.horizontal(|ui| {
            ui.heading("Make");
            ui.selectable_value(&mut maker.makes_reaction, false, "a material");
            ui.selectable_value(&mut maker.makes_reaction, true, "a reaction");
        });
        Grid::new(maker.makes_reaction).show(ui, |ui| match maker.makes_reaction {
            true => maker.reaction(ui, sandbox.scene()),
            false => maker.material(ui),
        });
        maker.complaint.as_ref().map(|why| ui.colored_label(ui.visuals().error_fg_color, why));
        ui.horizontal(|ui| {
            [ui.add(Button::new("Add").fill(ui.visuals().selection.bg_fill)), ui.button("Cancel")]
                .map(|button| button.clicked())
        })
        .inner
    });
    match modal.inner[0].then(|| maker.addition(sandbox.scene(), &sandbox.tuning.values)) {
        Some(Ok(addition)) => {
            sandbox.change(vec![Command::Set(vec![addition])], context);
            let newest = sandbox
                .scene()
                .element(&maker.name.trim().to_lowercase())
                .ok()
                .filter(|_| !maker.makes_reaction);
            newest
                .into_iter()
                .for_each(|element| sandbox.act(Action::Choose(Some(element)), context));
        }
        Some(Err(why)) => sandbox.maker = Some(Maker { complaint: Some(why), ..maker }),
        None => sandbox.maker = (!modal.inner[1] && !modal.should_close()).then_some(maker),
    }
}
