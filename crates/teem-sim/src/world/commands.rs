//! Obeying commands, and following those that a shared run brings with it.

use flate2::Compression;

use super::World;
use crate::persist;
use teem_scene::command::{Command, Spaced, Stamped};
use teem_scene::{Error, Result, Scene};

const MOST_OVERRIDES: usize = 4096;

impl World {
    /// Obeys a command now, before the next tick. One that is refused changes nothing.
    pub fn obey(&mut self, command: &Command) -> Result<()> {
        self.unless_faulty()?;
        match command {
            Command::Paint(stroke) => self.paint(stroke),
            Command::Remove(ids) => self.remove_by_id(ids.clone()),
            Command::Set(overrides) => self.set(overrides),
            Command::Unset(key) => self.go_on_as(&self.as_scene()?.without(key)?),
            Command::Resize(species, count) => self.resize(species, *count),
            Command::Rewrite(text) => self.go_on_as(&self.as_scene()?.rewritten(text)?),
            Command::Assign(all) => self.assign(all),
            Command::Variable(name, values) => self.replace_variable(name, values),
            Command::Field(name, levels) => self.replace_field(name, levels),
            Command::Cells(materials) => self.replace_cells(materials),
        }
    }

    /// Like `obey`, with an error that says which command of a file is at fault.
    pub(crate) fn obey_recorded(&mut self, Stamped { tick, command }: &Stamped) -> Result<()> {
        self.obey(command).map_err(|error| match error.is_bad_input() {
            true => {
                error.reworded(|why| format!("the run's edit at tick {tick} is refused: {why}"))
            }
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

    /// The commands of its script that are still to come.
    pub(crate) fn commands_ahead(&self) -> &[Stamped] {
        &self.script[self.obeyed..]
    }

    /// What a save must carry of the script.
    pub(super) fn script_ahead(&self) -> Spaced {
        Spaced::new(self.tick(), self.commands_ahead())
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
    pub(crate) fn as_scene(&self) -> Result<Scene> {
        let (state, ledger) = (self.backend.state()?, self.full_ledger());
        let unpacked = Compression::none();
        Scene::from_save(persist::write(&self.scene, &state, &ledger, Spaced::default(), unpacked)?)
    }

    fn go_on_as(&mut self, scene: &Scene) -> Result<()> {
        let next = Self::unscripted(scene, &*self.backend.engine())?;
        let old = std::mem::replace(self, next);
        (self.script, self.obeyed, self.recorded_until) =
            (old.script, old.obeyed, old.recorded_until);
        self.trails.inherit(old.trails);
        Ok(())
    }
}
