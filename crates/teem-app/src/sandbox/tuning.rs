//! Changing the settings of the running world.
//!
//! A change shows in the window at once, before the driver has made it. While a slider is dragged
//! only its latest value is sent, and only when the driver has finished with the one before.

use eframe::egui::Context;
use teem_scene::command::Command;
use teem_sim::Scene;
use toml::Table;

use super::Sandbox;
use crate::palette::Palette;
use crate::sim::Request;

/// The fewest seconds between the values of one drag. Each stays in the history.
const GAP: f64 = 0.1;

pub struct Tuning {
    /// With the changes that are still on their way.
    pub scene: Scene,
    /// The keys of that scene, and of the one that the world was opened with.
    pub values: Table,
    pub originals: Table,
    /// As the driver last reported it, until it has made every change.
    reported: Option<Scene>,
    /// Sent, and not yet answered.
    on_their_way: usize,
    drag: Option<Drag>,
}

struct Drag {
    latest: Vec<Command>,
    is_sent: bool,
    sent_at: f64,
}

impl Tuning {
    pub fn new(scene: &Scene) -> Self {
        let (values, originals) = (scene.settings(), scene.settings());
        Self {
            scene: scene.clone(),
            values,
            originals,
            reported: None,
            on_their_way: 0,
            drag: None,
        }
    }

    /// Answers to changes in the last world may still come.
    pub fn start_over(&mut self, scene: &Scene) {
        *self = Self { on_their_way: self.on_their_way, ..Self::new(scene) };
    }

    pub fn hear(&mut self, scene: Scene) {
        self.reported = Some(scene);
    }

    pub fn hear_answer(&mut self, actual: Scene) {
        (self.on_their_way, self.reported) = (self.on_their_way.saturating_sub(1), Some(actual));
    }
}

impl Sandbox {
    /// Makes one edit of these commands, or of all that come while the pointer stays down.
    pub fn change(&mut self, commands: Vec<Command>, context: &Context) {
        if self.tuning.drag.as_ref().is_some_and(|drag| drag.latest == commands) {
            return;
        }
        let foreseen =
            commands.iter().try_fold(self.scene().clone(), |scene, command| match command {
                Command::Set(all) => {
                    scene.with(&all.iter().map(String::as_str).collect::<Vec<_>>())
                }
                Command::Unset(key) => scene.without(key),
                _ => Ok(scene),
            });
        // Whether it is really refused is for the driver to say.
        foreseen.into_iter().for_each(|scene| self.show_settings(scene));
        match &mut self.tuning.drag {
            Some(drag) => (drag.latest, drag.is_sent) = (commands, false),
            None => {
                self.link.send(Request::NewEdit);
                self.tuning.drag =
                    Some(Drag { latest: commands, is_sent: false, sent_at: f64::MIN });
            }
        }
        self.send_change(context);
        context.request_repaint();
    }

    pub(super) fn send_change(&mut self, context: &Context) {
        let (now, is_held) = context.input(|input| (input.time, input.pointer.any_down()));
        let Tuning { drag: Some(drag), on_their_way, .. } = &mut self.tuning else { return };
        if !drag.is_sent && (!is_held || (*on_their_way == 0 && now >= drag.sent_at + GAP)) {
            (drag.is_sent, drag.sent_at, *on_their_way) = (true, now, *on_their_way + 1);
            self.link.send(Request::Change(drag.latest.clone()));
        } else if !drag.is_sent {
            context.request_repaint_after_secs(GAP as f32);
        }
        self.tuning.drag.take_if(|_| !is_held);
    }

    /// Shows what the driver has reported, unless a newer change is on its way.
    pub(super) fn settle_settings(&mut self) {
        let Tuning { reported, on_their_way, drag, .. } = &mut self.tuning;
        let is_quiet = *on_their_way == 0 && drag.as_ref().is_none_or(|drag| drag.is_sent);
        if let Some(scene) = reported.take_if(|_| is_quiet) {
            self.show_settings(scene);
        }
    }

    fn show_settings(&mut self, scene: Scene) {
        self.palette = Palette { opening: self.palette.opening, ..Palette::of(&scene) };
        (self.tuning.values, self.tuning.scene) = (scene.settings(), scene);
    }
}
