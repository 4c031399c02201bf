//! Taking a creature over. Its species gets the drive `play`, and the player's will goes to that as commands.

use eframe::egui::{Context, Vec2};

use teem_rules::life::PLAY;
use teem_scene::command::Command;
use teem_sim::Stroke;
use toml::Value;

use super::Sandbox;
use crate::mind::{self, Stack};
use crate::sim::Request;

/// How far a digger throws its spoil in a side view, in cells.
const THROW: u32 = 7;

/// What the keys or the pad ask for.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Will {
    pub way: Vec2,
    /// These two last while they are held.
    pub digs: bool,
    pub marks: bool,
    /// These two are asked for once.
    pub grabs: bool,
    pub bites: bool,
}

pub struct Player {
    id: u32,
    species: usize,
    pub keys: Will,
    pub pad: Will,
    /// As last sent: the way, and whether it digs.
    sent: (Vec2, bool),
}

impl Sandbox {
    pub fn take_over(&mut self, context: &Context) {
        let Some((id, species, place)) =
            self.inspection().map(|one| (one.id, one.species, one.position))
        else {
            return;
        };
        let (scene, name) = (self.scene().clone(), self.scene().species()[species].name.clone());
        let everyone: Vec<_> =
            scene.species().iter().map(|own| Value::from(own.name.as_str())).collect();
        let (prey, throw) = (Value::from(everyone), THROW * u32::from(scene.has_gravity()));
        let mut overrides =
            vec![format!("species.{name}.{}={{ prey = {prey}, throw = {throw} }}", PLAY.name)];
        if let Command::Set(stack) = Stack::of(&scene, species).played().command(&name) {
            overrides.extend(stack);
        }
        self.change(vec![Command::Set(overrides)], context);
        self.link.send(Request::Play(
            id,
            vec![("played", 1.0), ("will_x", 0.0), ("will_y", 0.0), ("digs", 0.0)],
        ));
        let (keys, pad, sent) = Default::default();
        (self.player, self.paused) = (Some(Player { id, species, keys, pad, sent }), false);
        self.view.follows = false;
        self.view.toggle_following(place, scene.species()[species].size);
    }

    /// Takes the drive out again, and with it the variables.
    pub fn hand_back(&mut self, context: &Context) {
        let Some(Player { species, .. }) = self.player.take() else { return };
        let name = &self.scene().species()[species].name;
        let stack = Stack::of(self.scene(), species).unplayed().command(name);
        self.change(
            vec![stack, mind::assign(&format!("species.{name}.{}", PLAY.name), None)],
            context,
        );
    }

    pub(super) fn send_will(&mut self) {
        let Some(player) = &mut self.player else { return };
        let Player { keys, pad, .. } = &*player;
        let (way, marks) = (keys.way + pad.way, keys.marks || pad.marks);
        let digs = keys.digs || pad.digs;
        let acts = [("grabs", keys.grabs || pad.grabs), ("bites", keys.bites || pad.bites)];
        let mut wishes: Vec<_> =
            acts.into_iter().filter(|act| act.1).map(|(name, _)| (name, 1.0)).collect();
        if std::mem::replace(&mut player.sent, (way, digs)) != (way, digs) {
            wishes.extend([
                ("will_x", way.x.into()),
                ("will_y", way.y.into()),
                ("digs", u8::from(digs).into()),
            ]);
        }
        [&mut player.keys, &mut player.pad]
            .into_iter()
            .for_each(|will| (will.grabs, will.bites) = (false, false));
        if !wishes.is_empty() {
            self.link.send(Request::Play(player.id, wishes));
        }
        let place = self.inspection().map(|one| one.position).filter(|_| marks && self.ticked);
        if let Some((field, [x, y, _])) = self.played_trail().zip(place) {
            self.link.send(Request::Paint(Stroke::dab(
                &format!("field.{field}"),
                [x as i32, y as i32],
                2,
            )));
        }
    }

    /// The field by which its kind is called, or else the scene's first.
    pub fn played_trail(&self) -> Option<String> {
        let (scene, species) = (self.scene(), self.player.as_ref()?.species);
        let setting = ["food_scent", "lays"]
            .into_iter()
            .find_map(|key| scene.species().get(species)?.body.setting(key));
        let field = setting.map_or(0, |setting| scene.tables().species_word(species, setting.word));
        scene.field_names().nth(field as usize).map(String::from)
    }
}
