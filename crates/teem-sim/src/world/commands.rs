//! Obeying commands, and following those that a shared run brings with it.

use flate2::Compression;

use super::World;
use crate::persist;
use teem_scene::command::{Command, Spaced, Stamped};
use teem_scene::tables::Headcount;
use teem_scene::{Element, unknown_name};
use teem_scene::{Error, Result, Scene, Stroke, memory};

/// Newcomers join the living at up to this many places.
const MEETING_PLACES: usize = 16;
/// They come within this many cells, times the root of how many they are.
const ELBOW_ROOM: u32 = 6;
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

    fn resize(&mut self, name: &str, count: u32) -> Result<()> {
        let Ok(Element::Species(index)) = self.scene.element(name) else {
            let names = self.scene.species().iter().map(|species| species.name.as_str());
            return Err(Error::bad_input(unknown_name("species", name, names)));
        };
        let species = self.scene.species()[index].clone();
        let (ids, places): (Vec<_>, Vec<_>) = {
            let stored = self.backend.creatures(1 << index)?;
            let table = stored.of(species.body);
            let named = |name| species.body.columns().find(|column| column.name == name);
            let columns: Vec<_> = ["id", "x", "y", "z"].into_iter().filter_map(named).collect();
            let values = table.values(&table.rows_by_id(index as u32), &columns);
            let cell =
                |row: &[u32]| [1, 2, 3].map(|axis| row.get(axis).map_or(0, |at| (at >> 16) as i32));
            values.chunks(columns.len()).map(|row| (row[0], cell(row))).unzip()
        };
        if let Some(youngest) = ids.get(count as usize..) {
            return self.remove_by_id(youngest.into());
        }
        let wanted = count.min(species.budget);
        let missing = wanted.saturating_sub(ids.len() as u32);
        memory::check_host(
            3 * Headcount::only(species.body, missing.into()).bytes(self.scene.tables()),
        )?;

        // Those that lay trail live spread out, and the others in company.
        let hosts = if species.body.lays_trail { 0 } else { places.len() };
        let hosts = hosts.min(MEETING_PLACES).min(missing as usize);
        for host in 0..hosts {
            let [x, y, z] = places[host * places.len() / hosts];
            let share = (missing + host as u32) / hosts as u32;
            let reach = (ELBOW_ROOM * share.isqrt()).min(teem_scene::stroke::MAX_BRUSH);
            let stroke = Stroke::dab(&species.name, [x, y], reach).at_depth(z as u32, reach);
            self.paint(&stroke.with_count(share))?;
        }
        let missing = wanted.saturating_sub(self.census()?.alive[index]);
        self.paint(&Stroke::rect(&species.name, [0, 0], self.scene.size()).with_count(missing))
    }
}
