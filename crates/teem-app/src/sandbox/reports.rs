//! What the window does with the driver's reports.

use std::path::PathBuf;

use eframe::egui::{Context, TextureOptions};
use teem_sim::Result;

use super::{Sandbox, map_viewer};
use crate::palette::Palette;
use crate::recipe::Recipe;
use crate::sim::{Kept, Output, Report};
use crate::ui::Offer;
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
                self.status = *status;
                if self.selected.is_some_and(|id| self.status.is_without(id)) {
                    self.select(None);
                    self.notices.note("The creature that you were watching is gone.".into());
                }
            }
            Report::Started(recipe) => self.adopt(recipe),
            Report::Reloaded(recipe) => {
                self.tuning.originals = recipe.base.settings();
                (self.recipe, self.notices.error) = (recipe, None);
            }
            Report::Replaced(name) => {
                let text = format!("Your edited {name} has been put aside.");
                self.notices.offer(text, "Bring it back", Offer::BringBack);
            }
            Report::Settings(scene) => self.tuning.hear(scene),
            Report::Changed(scene) => self.tuning.hear_answer(scene),
            Report::Kept { kept, is_start } => self.list(kept, is_start),
            Report::Reading(tick, metrics) => self.curves.note(tick, &metrics),
            Report::Recording(recording) => self.recording = recording,
            Report::Picked(element) => self.choose(Some(element)),
            Report::Selected(id) => self.select(id),
            Report::Wrote(output, outcome) => {
                if output == Output::Save {
                    self.saved_to = outcome.clone().ok().or(self.saved_to.take());
                }
                self.conclude("Saved", outcome);
            }
            Report::Link(run) => {
                let link = format!("{}#run={run}", self.page.as_deref().unwrap_or_default());
                let length = crate::ui::grouped(link.len() as u64);
                self.notices.note(format!("Copied a link of {length} characters."));
                context.copy_text(link);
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
        let (new, old) = (&recipe.base, &self.recipe.base);
        let is_restart = (new.name(), new.size(), new.depth(), new.viewpoint())
            == (old.name(), old.size(), old.depth(), old.viewpoint());
        let has_chosen = self.palette.opening.is_none();
        (self.palette, self.selected) = (Palette::of(new), new.viewpoint().selected);
        self.palette.opening.take_if(|_| is_restart && has_chosen);
        if !is_restart {
            self.view = View::new(new);
            self.curves.0.clear();
            self.maps =
                self.maps.filter(|_| !self.view.is_space).map(|_| map_viewer::first_look(new));
            (self.only_scent, self.drives_of) = (None, self.drives_of.and(Some(0)));
        }
        self.curves.0.iter_mut().for_each(|curve| curve.points.clear());
        self.view.follows = false;
        self.tuning.start_over(new);
        self.notices.withdraw_offer();
        self.gesture.let_go();
        (self.recipe, self.saved_to, self.notices.error) = (recipe, None, None);
        self.set_brush(self.brush_size);
    }

    fn list(&mut self, kept: Vec<Kept>, is_start: bool) {
        if let Some(last) = kept.first().filter(|_| is_start) {
            let (scene, tick) = (&last.scene, crate::ui::grouped(last.tick));
            let mut text = format!("Your last world was {scene}, at tick {tick}.");
            if kept.get(1).is_some_and(|next| !next.is_latest) {
                text += " Other versions of it are under World.";
            }
            self.notices.offer(text, "Go on with it", Offer::Open(last.path.clone()));
        }
        self.kept = kept;
    }

    /// A failure goes to the prompt that asked, so that the path can be put right.
    fn conclude(&mut self, verb: &str, outcome: Result<PathBuf>) {
        let asker = self.prompt.take_if(|prompt| prompt.waiting);
        match (outcome, asker) {
            (Ok(path), _) => {
                let name = self
                    .kept
                    .iter()
                    .all(|kept| kept.path != path)
                    .then(|| path.display().to_string());
                self.notices.note(format!("{verb} {}", name.unwrap_or("an earlier world".into())));
            }
            (Err(error), Some(prompt)) => self.prompt = Some(prompt.refused(error.to_string())),
            (Err(error), None) => self.notices.error = Some(error.to_string()),
        }
    }
}
