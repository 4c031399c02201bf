//! What the window does with the driver's reports.

use std::path::PathBuf;

use eframe::egui::{Context, TextureOptions};
use teem_sim::Result;

use super::Sandbox;
use crate::palette::Palette;
use crate::recipe::Recipe;
use crate::sim::Report;
use crate::view::View;

impl Sandbox {
    pub(super) fn hear(&mut self, report: Report, context: &Context) {
        match report {
            Report::Frame(image, camera, status) => {
                self.frame = Some(match self.frame.take() {
                    Some((mut texture, _)) => {
                        texture.set(image, TextureOptions::NEAREST);
                        (texture, camera)
                    }
                    None => (context.load_texture("world", image, TextureOptions::NEAREST), camera),
                });
                self.ticked |= status.tick != self.status.tick;
                self.status = status;
            }
            Report::Started(recipe) => self.adopt(recipe),
            Report::Picked(element) => self.choose(Some(element)),
            Report::Selected(id) => self.selected = id,
            Report::Saved(outcome) => {
                self.saved_to = outcome.clone().ok().or(self.saved_to.take());
                self.conclude("Saved", outcome);
            }
            Report::Opened(outcome) => self.conclude("Opened", outcome),
            Report::Note(text) => self.notices.note(text),
            Report::Failed(why) => self.notices.error = Some(why),
            Report::Stopped(why) => {
                (self.paused, self.running_at, self.notices.error) = (true, None, Some(why));
            }
        }
    }

    fn adopt(&mut self, recipe: Recipe) {
        let (new, old) = (&recipe.base, self.scene());
        let is_restart = (new.name(), new.size(), new.depth(), new.viewpoint())
            == (old.name(), old.size(), old.depth(), old.viewpoint());
        let has_chosen = self.palette.opening.is_none();
        (self.palette, self.selected) = (Palette::of(new), new.viewpoint().selected);
        self.palette.opening.take_if(|_| is_restart && has_chosen);
        if !is_restart {
            self.view = View::new(new);
        }
        self.gesture.let_go();
        (self.recipe, self.saved_to, self.notices.error) = (recipe, None, None);
        self.set_brush(self.brush_size);
    }

    /// A failure goes to the prompt that asked, so that the path can be put right.
    fn conclude(&mut self, verb: &str, outcome: Result<PathBuf>) {
        let asker = self.prompt.take_if(|prompt| prompt.waiting);
        match (outcome, asker) {
            (Ok(path), _) => self.notices.note(format!("{verb} {}", path.display())),
            (Err(error), Some(prompt)) => self.prompt = Some(prompt.refused(error.to_string())),
            (Err(error), None) => self.notices.error = Some(error.to_string()),
        }
    }
}
