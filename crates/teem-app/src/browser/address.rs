//! What a link asks for.

use teem_scene::run_file::from_text;
use teem_scene::{BUILT_INS, built_in};
use teem_sim::{Error, Result, Scene};

use crate::recipe::{FARM, Recipe};
use crate::settings::StartSettings;

/// An error repeats no more of a link than this many characters.
const QUOTED: usize = 40;

#[derive(Default)]
pub struct Address {
    scene: Option<String>,
    /// A shared run, as text. It takes the place of `scene`.
    run: Option<String>,
    /// As `--set` takes them.
    overrides: Vec<String>,
    /// Where to pause.
    pub tick: Option<u64>,
    pub wants_cpu: bool,
}

impl Address {
    /// From names and values in turn. Other names are let be, since sites add their own to links.
    pub fn read(parts: &[String]) -> Result<Self> {
        let mut address = Self::default();
        for [name, value] in parts.as_chunks().0 {
            let number =
                || value.parse::<u64>().map_err(|_| refused(name, value, "a whole number"));
            match (name.as_str(), value.as_str()) {
                ("scene", _) if built_in(value).is_some() => address.scene = Some(value.clone()),
                ("scene", _) => {
                    let names: Vec<_> = BUILT_INS.iter().map(|scene| scene.name).collect();
                    return Err(refused(name, value, &format!("one of {}", names.join(", "))));
                }
                ("run", _) => address.run = Some(value.clone()),
                ("seed", _) => address.overrides.push(format!("seed={}", number()?)),
                ("set", _) => address.overrides.push(value.clone()),
                ("tick", _) => address.tick = Some(number()?),
                ("backend", "cpu" | "gpu") => address.wants_cpu = value == "cpu",
                ("backend", _) => return Err(refused(name, value, "cpu or gpu")),
                _ => {}
            }
        }
        Ok(address)
    }

    /// `None` if it names no world. One that it names is the same for everyone, whatever settings
    /// their browsers remember.
    pub fn recipe(&self) -> Result<Option<Recipe>> {
        if self.scene.is_none()
            && self.run.is_none()
            && self.overrides.is_empty()
            && self.tick.is_none()
        {
            return Ok(None);
        }
        let overrides: Vec<_> = self.overrides.iter().map(String::as_str).collect();
        let scene = match &self.run {
            Some(run) if overrides.is_empty() => Scene::from_run(from_text(run)?)?,
            Some(run) => Scene::from_run(from_text(run)?)?.with(&overrides)?,
            None => Scene::open_with(self.scene.as_deref().unwrap_or(FARM), &overrides)?,
        };
        Ok(Some(Recipe::new(scene, &self.overrides, StartSettings::default())))
    }
}

fn refused(name: &str, value: &str, wanted: &str) -> Error {
    let quoted: String = value.chars().take(QUOTED).collect();
    let more = if quoted.len() < value.len() { "…" } else { "" };
    Error::bad_input(format!("{name} is `{quoted}{more}`, and must be {wanted}"))
}
