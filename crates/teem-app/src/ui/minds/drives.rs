//! The editor's list of drives.

use eframe::egui::{
    Align, Atom, Button, Checkbox, ComboBox, Frame, Label, Layout, Margin, Rect, RichText, Shape,
    Stroke, Ui, Vec2, pos2, vec2,
};
use teem_rules::catalog::Setting;
use teem_rules::life::PLAY;
use teem_rules::stack::stacks::NO_DRIVE;
use teem_scene::Stacked;
use teem_scene::schema::{DRIVE_KIND, DRIVES, WEIGHT};
use toml::Value;

use super::Editor;
use crate::mind::{self, Stack};
use crate::ui::style;
use crate::ui::widgets::{ROW_HEIGHT, name_for_readers, reset_button};

const ARROW: f32 = 8.0;
/// Where a blend's bracket runs, left of its rows.
const BRACKET: f32 = 5.0;
const SHARE_WIDTH: f32 = 34.0;

impl Editor<'_> {
    /// `on_drive` counts those of the `alive` that each drive has moved in the last tick.
    pub(super) fn drives(&mut self, ui: &mut Ui, alive: u32, on_drive: &[u32]) {
        ui.horizontal(|ui| {
            ui.label("drives, highest first").on_hover_text(
                "The first drive to fire wins. Those in a bracket blend by weight. Click one to tune it.",
            );
            self.reset(ui, DRIVES.name, DRIVES.name, "the scene's own order");
        });
        let (stack, mut blend_top) = (self.scene.stack(self.species), None);
        for (position, drive) in stack.iter().enumerate() {
            // Only the one that leads a blend is counted, and all of the blend have their say.
            let first = position
                - stack[..position].iter().rev().take_while(|above| above.blends_on).count();
            let last = position + stack[position..].iter().take_while(|own| own.blends_on).count();
            let share = on_drive
                .get(first..=last)
                .filter(|_| drive.is_on)
                .map(|counts| counts.iter().sum::<u32>() as f32 / alive.max(1) as f32);
            let twins_above = stack[..position].iter().filter(|other| other.name == drive.name);
            let row = ui.push_id((drive.name, twins_above.count()), |ui| {
                self.drive(ui, &stack, position, share.unwrap_or(0.0));
            });
            let rect = row.response.rect;
            if drive.blends_on {
                blend_top.get_or_insert(rect.top());
            } else if let Some(top) = blend_top.take() {
                bracket(ui, Rect::from_x_y_ranges(rect.x_range(), top..=rect.bottom()));
            }
        }
        if stack.len() < NO_DRIVE as usize {
            self.addition(ui, &stack);
        }
    }

    fn drive(&mut self, ui: &mut Ui, stack: &[Stacked<'_>], position: usize, share: f32) {
        let (drive, id) = (stack[position], ui.scope_id().with("open"));
        let mut is_open = ui.data(|data| data.get_temp(id)).unwrap_or(false);
        ui.spacing_mut().interact_size.y = ui.spacing().interact_size.y.max(ROW_HEIGHT);
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            self.switch(ui, drive);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let order = Stack::of(self.scene, self.species);
                let moves = [
                    ("down", order.clone().lowered(position)),
                    ("up", order.clone().raised(position)),
                ];
                for (way, moved) in moves {
                    if arrow(ui, drive.name, way, moved != order) {
                        self.restack(&moved);
                    }
                }
                let figure = RichText::new(format!("{:.0}%", share * 100.0)).small().weak();
                ui.add_sized([SHARE_WIDTH, ui.available_height()], Label::new(figure))
                    .on_hover_text(
                        "The share of the species that it, or its blend, moved in the last tick.",
                    );
                let name = RichText::new(drive.name);
                let name = if drive.is_on { name } else { name.weak().strikethrough() };
                let button = Button::selectable(is_open, (name, Atom::grow())).truncate();
                let button = ui.add(button.min_size(vec2(ui.available_width(), 0.0)));
                name_for_readers(ui, button.id, format!("tune {}", drive.name));
                is_open ^= button.on_hover_text(drive.info.about).clicked();
            });
        });
        ui.data_mut(|data| data.insert_temp(id, is_open));
        if is_open {
            let frame =
                Frame::NONE.fill(style::WELL).corner_radius(4).inner_margin(Margin::same(8));
            frame.show(ui, |ui| self.settings_of(ui, stack, position));
        }
    }

    /// Off is a weight of 0. On is the weight that it had before, or else the scene's own.
    fn switch(&mut self, ui: &mut Ui, drive: Stacked<'_>) {
        let (mut is_on, key) = (drive.is_on, format!("{}.{}", drive.name, WEIGHT.name));
        let switch = ui.add(Checkbox::without_text(&mut is_on));
        name_for_readers(ui, switch.id, format!("{} on", drive.name));
        let id = switch.id;
        if !switch.on_hover_text("Switches this drive on or off.").changed() {
            return;
        }
        if is_on {
            let before = ui.data(|data| data.get_temp::<Option<Value>>(id));
            let is_some_weight = |weight: &Value| mind::as_number(weight) != Some(0.0);
            self.assign(
                &key,
                before.unwrap_or(self.original(&key).cloned()).filter(is_some_weight),
            );
        } else {
            ui.data_mut(|data| data.insert_temp(id, self.value(&key).cloned()));
            self.assign(&key, Some(0.into()));
        }
    }

    fn settings_of(&mut self, ui: &mut Ui, stack: &[Stacked<'_>], position: usize) {
        let drive = stack[position];
        ui.label(RichText::new(drive.info.about.replace('`', "")).small().weak());
        if drive.blends_on || stack[..position].last().is_some_and(|above| above.blends_on) {
            let weight = Setting::number(WEIGHT.name, WEIGHT.form, WEIGHT.about);
            self.setting(ui, Some(drive.name), &weight);
        }
        drive.info.settings.iter().for_each(|setting| self.setting(ui, Some(drive.name), setting));
        let order = Stack::of(self.scene, self.species);
        ui.horizontal(|ui| {
            if position + 1 < stack.len() {
                let blend = ui.checkbox(&mut { drive.blends_on }, "blend with the next");
                name_for_readers(ui, blend.id, format!("blend {} with the next", drive.name));
                if blend.on_hover_text("Both then act at once, each by its weight.").changed() {
                    self.restack(&order.clone().toggled_blend(position));
                }
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let remove = ui.button("Remove");
                name_for_readers(ui, remove.id, format!("remove {}", drive.name));
                if remove.on_hover_text("Takes this drive out of the stack.").clicked() {
                    self.restack(&order.without(position));
                }
            });
        });
    }

    /// Offers the body's other drives, and those that the scene has named itself.
    fn addition(&mut self, ui: &mut Ui, stack: &[Stacked<'_>]) {
        let body = self.scene.species()[self.species].body;
        let own = mind::value_of(self.values, &format!("species.{}", self.name()));
        let tables = own.and_then(Value::as_table).into_iter().flatten();
        let renamed = tables.filter_map(|(name, table)| {
            let kind = table.get(DRIVE_KIND.name)?.as_str()?;
            Some((
                name.as_str(),
                body.named_drives().find(|drive| drive.name == kind && kind != name)?,
            ))
        });
        let offers = body.named_drives().map(|drive| (drive.name, drive)).chain(renamed);
        let offers: Vec<_> = offers
            .filter(|(name, _)| *name != PLAY.name && stack.iter().all(|own| own.name != *name))
            .collect();
        if offers.is_empty() {
            return;
        }
        let choice = ComboBox::from_id_salt("add").width(ui.available_width()).height(400.0);
        let choice = choice.selected_text("Add a drive").show_ui(ui, |ui| {
            for (name, drive) in offers {
                if ui.selectable_label(false, name).on_hover_text(drive.about).clicked() {
                    self.restack(&Stack::of(self.scene, self.species).with(name));
                }
            }
        });
        name_for_readers(ui, choice.response.id, "Add a drive".into());
    }

    fn restack(&mut self, stack: &Stack) {
        self.commands.push(stack.command(self.name()));
    }

    /// Offers to go back to what the scene says, if a key differs from that.
    pub(super) fn reset(&mut self, ui: &mut Ui, key: &str, name: &str, own_in_words: &str) {
        if self.value(key) != self.original(key) && reset_button(ui, name, own_in_words) {
            self.assign(key, self.original(key).cloned());
        }
    }
}

/// Whether it was clicked.
fn arrow(ui: &mut Ui, drive: &str, way: &str, is_possible: bool) -> bool {
    let sign = if way == "up" { -1.0 } else { 1.0 };
    let triangle = Atom::paint(Vec2::splat(ARROW), move |ui, at| {
        let corners = [vec2(-0.6, -0.35), vec2(0.6, -0.35), vec2(0.0, 0.45)];
        let corners = corners.map(|corner| at.rect.center() + corner * ARROW * sign);
        ui.painter().add(Shape::convex_polygon(
            corners.into(),
            ui.visuals().text_color(),
            Stroke::NONE,
        ));
    });
    let button = ui.add_enabled(is_possible, Button::new(triangle));
    name_for_readers(ui, button.id, format!("move {drive} {way}"));
    button.on_hover_text(format!("Moves it {way} the stack.")).clicked()
}

fn bracket(ui: &Ui, rows: Rect) {
    let (x, rows) = (rows.left() - BRACKET, rows.shrink2(vec2(0.0, 4.0)));
    let corners =
        [(3.0, rows.top()), (0.0, rows.top()), (0.0, rows.bottom()), (3.0, rows.bottom())];
    ui.painter()
        .line(corners.map(|(dx, y)| pos2(x + dx, y)).into(), Stroke::new(1.5, style::FAINT_TEXT));
}
