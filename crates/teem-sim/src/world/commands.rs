//! Obeying commands, and following those that a shared run brings with it.

use flate2::Compression;
use teem_rules::catalog::Body;

use super::World;
use crate::bodies::Headcount;
use crate::replay::{Command, Spaced, Stamped};
use crate::scene::{Element, unknown_name};
use crate::{Error, Result, Scene, Stroke, memory, save};

/// Newcomers join the living at up to this many places.
const MEETING_PLACES: usize = 16;
/// They come within this many cells, times the root of how many they are.
const ELBOW_ROOM: u32 = 6;
const MOST_OVERRIDES: usize = 4096;

impl World {
    /// Obeys a command now, before the next tick. One that is refused changes nothing.
    #[doc(hidden)]
    pub fn obey(&mut self, command: &Command) -> Result<()> {
        match command {
            Command::Paint(stroke) => self.paint(stroke),
            Command::Remove(ids) => self.remove_by_id(ids.clone()),
            Command::Set(overrides) => self.set(overrides),
            Command::Unset(key) => self.go_on_as(&self.as_scene()?.without(key)?),
            Command::Resize(species, count) => self.resize(species, *count),
            Command::Rewrite(text) => self.go_on_as(&self.as_scene()?.rewritten(text)?),
        }
    }

    /// Like `obey`, with an error that says which command of a file is at fault.
    pub(crate) fn obey_recorded(&mut self, Stamped { tick, command }: &Stamped) -> Result<()> {
        self.obey(command).map_err(|error| match error.is_bad_input() {
            true => Error::bad_input(format!("the run's edit at tick {tick} is refused: {error}")),
            false => error,
        })
    }

    /// The tick of the script's next command.
    pub(super) fn next_cue(&self) -> Option<u64> {
        self.script.get(self.obeyed).map(|next| next.tick)
    }

    /// Obeys the script's commands for this tick.
    pub(super) fn follow_script(&mut self) -> Result<()> {
        while self.next_cue() == Some(self.tick()) {
            self.obey_recorded(&self.script.clone()[self.obeyed])?;
            self.obeyed += 1;
        }
        Ok(())
    }

    /// The name of every metric that it has from now to the tick `end`, in the order in which they
    /// appear. Only the edits of a shared run can add to those that it has now.
    pub fn metric_names_until(&self, end: u64) -> Result<Vec<String>> {
        let mut names: Vec<String> = Vec::new();
        let mut add_those_of = |world: &Self| {
            for (name, _) in world.metrics()?.iter() {
                if !names.iter().any(|known| known == name) {
                    names.push(name.into());
                }
            }
            Ok(())
        };
        add_those_of(self)?;
        let ahead = self.script[self.obeyed..].iter().take_while(|next| next.tick <= end);
        let mut changes = ahead.filter(|next| next.command.changes_settings()).peekable();
        if changes.peek().is_some() {
            // Names follow from settings alone, so a copy takes the changes without running.
            let mut copy = Self::unscripted(&self.as_scene()?, &*self.backend.engine())?;
            for change in changes {
                // The run itself will end there, with the reason.
                if copy.obey(&change.command).is_err() {
                    break;
                }
                add_those_of(&copy)?;
            }
        }
        Ok(names)
    }

    /// What a save must carry of the script.
    pub(super) fn script_ahead(&self) -> Spaced {
        Spaced::new(self.tick(), &self.script[self.obeyed..])
    }

    fn set(&mut self, overrides: &[String]) -> Result<()> {
        if overrides.len() > MOST_OVERRIDES {
            return Err(Error::bad_input(format!("at most {MOST_OVERRIDES} keys change at once")));
        }
        let overrides: Vec<_> = overrides.iter().map(String::as_str).collect();
        // A palette's sliders should not wait for the whole world to be copied.
        if overrides.iter().all(|one| one.starts_with("fields."))
            && self.restyle(&overrides).is_ok()
        {
            return Ok(());
        }
        self.go_on_as(&self.as_scene()?.with(&overrides)?)
    }

    /// This moment as a save. Changing that, and opening it, carries over all that a world is.
    fn as_scene(&self) -> Result<Scene> {
        let (state, ledger) = (self.backend.state()?, self.full_ledger());
        let unpacked = Compression::none();
        Scene::from_save(save::write(&self.scene, &state, &ledger, Spaced::default(), unpacked)?)
    }

    fn go_on_as(&mut self, scene: &Scene) -> Result<()> {
        let next = Self::unscripted(scene, &*self.backend.engine())?;
        let old = std::mem::replace(self, next);
        (self.script, self.obeyed) = (old.script, old.obeyed);
        self.trails.inherit(old.trails);
        Ok(())
    }

    fn resize(&mut self, name: &str, count: u32) -> Result<()> {
        let Ok(Element::Species(index)) = self.scene.element(name) else {
            let names = self.scene.species().iter().map(|species| species.name.as_str());
            return Err(Error::bad_input(unknown_name("species", name, names)));
        };
        let species = self.scene.species()[index].clone();
        let everyone = self.creatures()?.into_iter();
        let (ids, places): (Vec<_>, Vec<_>) = everyone
            .filter(|one| one.species == species.name)
            .map(|one| (one.id, one.position))
            .unzip();
        if let Some(youngest) = ids.get(count as usize..) {
            return self.remove_by_id(youngest.into());
        }
        let wanted = count.min(species.budget);
        let missing = wanted.saturating_sub(ids.len() as u32);
        let mut more = Headcount::default();
        more.add(species.body.kind, missing.into());
        memory::check_host(3 * more.bytes())?;

        // Microbes live spread out, and the others in company.
        let hosts = if species.body.kind == Body::Microbe { 0 } else { places.len() };
        let hosts = hosts.min(MEETING_PLACES).min(missing as usize);
        for host in 0..hosts {
            let [x, y, z] = places[host * places.len() / hosts].map(|at| at as i32);
            let share = (missing + host as u32) / hosts as u32;
            let reach = (ELBOW_ROOM * share.isqrt()).min(crate::brush::MAX_BRUSH);
            let stroke = Stroke::dab(&species.name, [x, y], reach).at_depth(z as u32, reach);
            self.paint(&stroke.with_count(share))?;
        }
        let missing = wanted.saturating_sub(self.census()?.alive[index]);
        self.paint(&Stroke::rect(&species.name, [0, 0], self.scene.size()).with_count(missing))
    }

    fn remove_by_id(&mut self, mut ids: Vec<u32>) -> Result<()> {
        ids.sort_unstable();
        let is_spared = |id| ids.binary_search(&id).is_err();
        self.backend.revise_creatures(&mut |creatures| creatures.retain_ids(is_spared))
    }
}
