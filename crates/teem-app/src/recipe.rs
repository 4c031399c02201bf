//! What a world is started from: a scene, and the settings that apply to it.

use teem_sim::{Result, Scene};

use crate::settings::StartSettings;

/// The scene that the remembered settings belong to.
pub const FARM: &str = "ant-farm";

const COUNT_KEY: &str = "species.ant.count";
const SEED_WORLD_KEY: &str = "world.seed_world";
const PLACE_KEY: &str = "species.ant.place";
const MAP_KEYS: [&str; 2] = ["world.map", "world.map_file"];

#[derive(Clone, Debug)]
pub struct Recipe {
    pub base: Scene,
    pub settings: StartSettings,
    /// In place of the scene's own.
    pub seed: Option<u64>,
    /// Overrides for what was changed in the editors, which outlasts a restart.
    pub changes: Vec<String>,
    /// Whether each setting has a say.
    pub sets_ants: bool,
    pub sets_seed_world: bool,
}

impl Recipe {
    /// A key that one of `overrides`, each `KEY=VALUE`, has set is not left to the settings.
    pub fn new(base: Scene, overrides: &[String], settings: StartSettings) -> Self {
        let is_free = |key: &str| !overrides.iter().any(|given| covers(given, key));
        let is_farm =
            base.is_built_in() && base.name() == FARM && MAP_KEYS.into_iter().all(is_free);
        let sets_ants = is_farm && is_free(COUNT_KEY) && is_free(PLACE_KEY);
        let sets_seed_world = is_farm && is_free(SEED_WORLD_KEY);
        Self { base, settings, seed: None, changes: Vec::new(), sets_ants, sets_seed_world }
    }

    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or(self.base.seed())
    }

    /// What to tell of a shared run from a teem with other rules.
    pub fn caveat(&self) -> Option<String> {
        Some(format!("Opened, but {}.", self.base.ending()?.caveat()?))
    }

    /// Whether starting with these settings would give another world.
    pub fn differs_under(&self, settings: StartSettings) -> bool {
        self.overrides(settings) != self.overrides(self.settings)
    }

    /// For a new start. A number of starting ants that is new takes the place of one chosen in the editor.
    pub fn under(mut self, settings: StartSettings, seed: Option<u64>) -> Self {
        let is_outdated =
            |change: &String| change.split_once('=').is_some_and(|(key, _)| key == COUNT_KEY);
        self.changes.retain(|change| {
            !(self.sets_ants && settings.ants != self.settings.ants && is_outdated(change))
        });
        Self { settings, seed, ..self }
    }

    pub fn scene(&self) -> Result<Scene> {
        let overrides = self.overrides(self.settings);
        if overrides.is_empty() {
            return Ok(self.base.clone());
        }
        self.base.with(&overrides.iter().map(String::as_str).collect::<Vec<_>>())
    }

    fn overrides(&self, settings: StartSettings) -> Vec<String> {
        // A larger count would raise a budget that the user chose.
        let ant = self.base.species().iter().find(|species| species.name == "ant");
        let ants = ant.map_or(0, |ant| ant.budget.min(settings.ants));
        let overrides = [
            self.sets_ants.then(|| format!("{COUNT_KEY}={ants}")),
            self.sets_seed_world.then(|| format!("{SEED_WORLD_KEY}={}", settings.seed_world)),
            self.seed.map(|seed| format!("seed={seed}")),
        ];
        overrides.into_iter().flatten().chain(self.changes.iter().cloned()).collect()
    }
}

/// Whether the override `given` is of the key, or of a table that holds it.
fn covers(given: &str, key: &str) -> bool {
    let given = given.split('=').next().unwrap_or_default();
    let given = given.to_lowercase().replace([' ', '"', '\''], "");
    key.strip_prefix(&given).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
}
