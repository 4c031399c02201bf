//! Starting other worlds, and writing this one out.

use std::path::{Path, PathBuf};

use teem_draw::{Look, Picture};
use teem_scene::files::PendingFile;
use teem_sim::{Result, Scene};

use super::Driver;
use crate::paths;
use crate::recipe::Recipe;
use crate::settings::StartSettings;
use crate::sim::engine::Running;
use crate::sim::watch::Watch;
use crate::sim::{Output, Report};

impl Driver {
    pub(super) fn open(&mut self, path: PathBuf, settings: StartSettings) {
        let file = self.autosave.follow(&path);
        let opened =
            Scene::open(&file).and_then(|base| self.start(Recipe::new(base, &[], settings)));
        if opened.is_ok() {
            self.autosave.resume(&file, &mut self.running);
        }
        self.reports.push(Report::Opened(opened.map(|()| path)));
    }

    pub(super) fn restart(&mut self, settings: StartSettings, seed: Option<u64>) {
        let failure = self.start(self.tuned().under(settings, seed)).err();
        self.reports.extend(failure.map(|error| Report::Failed(error.to_string())));
    }

    /// The recipe, with what has been changed in the world's settings since.
    fn tuned(&self) -> Recipe {
        let mut recipe = self.recipe.clone();
        // A shared run makes its own changes again.
        if recipe.base.ending().is_none() {
            recipe.changes = self.running.history.changes(recipe.changes);
        }
        recipe
    }

    /// The old world goes only once the new one stands.
    fn start(&mut self, recipe: Recipe) -> Result<()> {
        let running = Running::start(&recipe.scene()?, &self.engine)?;
        let caveat = recipe.caveat();
        self.switch_to(recipe, running);
        self.reports.extend(caveat.map(Report::Failed));
        Ok(())
    }

    pub(super) fn bring_back(&mut self) {
        if let Some((recipe, mut running)) = self.replaced.take() {
            running.receipt.renew();
            self.switch_to(recipe, running);
        }
    }

    fn switch_to(&mut self, recipe: Recipe, running: Running) {
        self.reports.push(Report::Started(recipe.clone()));
        self.autosave.keep(&mut self.running, &mut self.reports);
        (self.watch, self.known) = (Watch::new(&recipe.base), recipe.base.clone());
        let old = (
            std::mem::replace(&mut self.recipe, recipe),
            std::mem::replace(&mut self.running, running),
        );
        if old.1.history.is_edited() {
            self.reports.push(Report::Replaced(old.0.base.name().into()));
            self.replaced = Some(old);
        }
        self.gauge = Default::default();
        self.drop_waiting();
        self.travel(|_| ());
        self.shown = None;
    }

    /// Edits that were meant for the old world.
    fn drop_waiting(&mut self) {
        use crate::sim::Request::{BringBack, Change, Open, Restart, Write};

        let changes = self.waiting.iter().filter(|request| matches!(request, Change(_)));
        self.reports.extend(changes.map(|_| Report::Changed(self.known.clone())));
        self.waiting
            .retain(|request| matches!(request, Open(..) | Restart(..) | BringBack | Write(..)));
    }

    /// Takes up the scene's file as it now is: in the running world if that can be, or else anew.
    pub(super) fn reload(&mut self) -> Result<()> {
        let name = self.recipe.base.name().to_owned();
        let base = match self.recipe.base.reopened() {
            Ok(base) => base,
            Err(error) => {
                self.reports.push(Report::Failed(format!("{error}\nThe world runs on as it was.")));
                return Ok(());
            }
        };
        let recipe = Recipe { base, changes: Vec::new(), ..self.recipe.clone() };
        let note = if self.take_up(&recipe.base)? {
            (self.watch, self.recipe) = (Watch::new(&recipe.base), recipe.clone());
            self.reports.push(Report::Reloaded(recipe));
            format!("Reloaded {name}.")
        } else if let Err(error) = self.start(recipe) {
            self.reports.push(Report::Failed(format!("{error}\nThe world runs on as it was.")));
            return Ok(());
        } else {
            format!("Reloaded {name}, and started it again: a running world cannot change so.")
        };
        self.reports.push(Report::Note(note));
        Ok(())
    }

    /// Whether the running world could be given the new scene's settings.
    fn take_up(&mut self, new: &Scene) -> Result<bool> {
        let Some(commands) = self.recipe.base.commands_toward(new) else { return Ok(false) };
        let old = self.world().scene();
        let is_same = new.settings() == old.settings() && new.edits_from(0) == old.edits_from(0);
        if commands.len() == 1 && is_same {
            return Ok(true);
        }
        self.shown = None;
        let history = self.history();
        history.end_edit();
        let outcome = commands.into_iter().try_for_each(|command| history.apply(command));
        history.end_edit();
        outcome.map(|()| true).or_else(|e| if e.is_bad_input() { Ok(false) } else { Err(e) })
    }

    pub(super) fn write(&mut self, output: Output, path: PathBuf) {
        let bytes = match output {
            Output::Save => self.world().to_save(),
            Output::Run => self.history().share(),
            Output::Scene => self.export().map(String::into_bytes),
        };
        let written = bytes.and_then(|bytes| PendingFile::create(&path)?.finish(&bytes));
        self.reports.push(Report::Wrote(output, written.map(|()| path)));
    }

    /// The scene that starts this world with its present settings. Where no overrides lead there,
    /// as after undoing a reload, it starts from the present cells.
    fn export(&self) -> Result<String> {
        let (world, mut recipe) = (self.world(), self.recipe.clone());
        recipe.changes = self.running.history.changes(recipe.changes);
        let has_settings = |scene: &Scene| scene.tables() == world.scene().tables();
        world.export(recipe.scene().ok().filter(has_settings).as_ref().unwrap_or(world.scene()))
    }

    pub(super) fn screenshot(&mut self, folder: &Path, look: Look) {
        let world = self.world();
        let stem = format!("{}-{}", world.scene().name(), world.tick());
        let path = paths::unused(folder, &stem, "png");
        let png = Picture::through(world, &look).and_then(|picture| picture.to_png());
        self.reports.push(match png.and_then(|png| PendingFile::create(&path)?.finish(&png)) {
            Ok(()) => Report::Note(format!("Saved {}", path.display())),
            Err(error) => Report::Failed(error.to_string()),
        });
    }
}
