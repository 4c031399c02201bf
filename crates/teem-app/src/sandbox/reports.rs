//! What the window does with the driver's reports.

use std::path::PathBuf;

use eframe::egui::Context;
use teem_scene::run_file::{IN_LINK, in_link};
use teem_sim::Result;

use super::{Sandbox, map_viewer};
use crate::palette::Palette;
use crate::platform;
use crate::recipe::Recipe;
use crate::sim::{Cause, Kept, Output, Report};
use crate::ui::Offer;
use crate::view::View;

impl Sandbox {
    pub(super) fn hear(&mut self, report: Report, context: &Context) {
        match report {
            Report::Frame(image, camera, status) => {
                self.screen.show(image, camera, context);
                self.ticked |= status.tick != self.status.tick;
                self.status = *status;
                if self.selected.is_some_and(|id| self.status.is_without(id)) {
                    self.select(None, context);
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
            Report::Reading(reading) => {
                let own = &self.tuning.scene.tables().rules.metrics;
                let own: Vec<_> = own.iter().map(|metric| metric.name.as_str()).collect();
                self.curves.note(reading, &own)
            }
            Report::Recording(recording) => self.recording = recording,
            Report::Picked(element) => self.choose(Some(element)),
            Report::Selected(id) => self.select(id, context),
            Report::Wrote(output, outcome) => {
                if output == Output::Save {
                    self.saved_to = outcome.clone().ok().or(self.saved_to.take());
                }
                self.conclude("Saved", outcome);
            }
            Report::Link(run) => {
                let link = format!("{}{IN_LINK}{run}", self.page.as_deref().unwrap_or("teem"));
                platform::copy_link(link, context)
                    .into_iter()
                    .for_each(|note| self.notices.note(note));
            }
            Report::Opened(outcome) => self.conclude("Opened", outcome),
            Report::Note(text) => self.notices.note(text),
            Report::Failed(why) => self.notices.error = Some(why),
            Report::Paused(cause) => self.explain_pause(cause),
        }
    }

    fn explain_pause(&mut self, cause: Cause) {
        (self.paused, self.running_at) = (true, None);
        match cause {
            Cause::Stop(tick) => {
                self.notices.note(format!("It is over: the scene's @stop is true at tick {tick}."));
            }
            Cause::Failure(why) => {
                self.draft.note_stop(&why);
                self.notices.error = Some(why);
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
            self.search.clear();
            (self.paused, self.draft) = (self.paused && !new.is_built_in(), Default::default());
            self.maps =
                self.maps.filter(|_| !self.view.is_space).map(|_| map_viewer::first_look(new));
            (self.only_scent, self.drives_of) = (None, self.drives_of.and(Some(0)));
        }
        self.curves.0.iter_mut().for_each(|curve| curve.points.clear());
        (self.view.follows, self.player) = (false, None);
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
                let name = match path.display().to_string() {
                    _ if self.kept.iter().any(|kept| kept.path == path) => {
                        "an earlier world".into()
                    }
                    name if in_link(&name).is_some() => "the link".into(),
                    name => name,
                };
                self.notices.note(format!("{verb} {name}"));
            }
            (Err(error), Some(prompt)) => self.prompt = Some(prompt.refused(error.to_string())),
            (Err(error), None) => self.notices.error = Some(error.to_string()),
        }
    }
}
