//! CSV files.
//!
//! Nothing needs escaping from a spreadsheet: the scene reader admits only names that start with a
//! letter.

use std::path::PathBuf;

use teem_scene::files::PendingFile;
use teem_sim::{Error, Result, World};

pub struct Table {
    writer: csv::Writer<PendingFile>,
    path: PathBuf,
    /// All that the run will have. An edit in a shared run can add, drop and reorder metrics.
    metrics: Vec<String>,
}

impl Table {
    pub fn new(file: PendingFile) -> Self {
        let path = file.destination().unwrap_or(file.working_path()).into();
        Self { writer: csv::Writer::from_writer(file), path, metrics: Vec::new() }
    }

    pub fn start_metrics(&mut self, names: Vec<String>) -> Result<()> {
        self.row(["tick"].into_iter().chain(names.iter().map(String::as_str)))?;
        self.metrics = names;
        Ok(())
    }

    pub fn add_metrics(&mut self, world: &World) -> Result<()> {
        let metrics = world.metrics()?;
        let value = |name: &String| metrics.get(name).map(|value| value.to_string());
        let values: Vec<_> = self.metrics.iter().map(|n| value(n).unwrap_or_default()).collect();
        self.row([world.tick().to_string()].into_iter().chain(values))
    }

    pub fn add_creatures(&mut self, world: &World) -> Result<()> {
        let (common, state) =
            ("id,species,x,y,z,vx,vy,vz,age,life,carrying,drive", world.state_columns()?);
        self.row(common.split(',').chain(state.iter().map(|column| column.name.as_str())))?;
        for (row, creature) in world.creatures()?.into_iter().enumerate() {
            let who = [creature.id.to_string(), creature.species.into()];
            let motion = creature.position.iter().chain(&creature.velocity).map(f64::to_string);
            let rest = [
                creature.age.to_string(),
                creature.life.map(|life| life.to_string()).unwrap_or_default(),
                creature.carrying.unwrap_or_default().into(),
                creature.drive.unwrap_or_default().into(),
            ];
            let own = state.iter().map(|column| {
                Some(column.values[row])
                    .filter(|value| !value.is_nan())
                    .map(|value| value.to_string())
                    .unwrap_or_default()
            });
            self.row(who.into_iter().chain(motion).chain(rest).chain(own))?;
        }
        Ok(())
    }

    fn row(&mut self, cells: impl Iterator<Item = impl AsRef<[u8]>>) -> Result<()> {
        self.writer.write_record(cells).map_err(|e| self.writer.get_ref().failed(e))
    }

    pub fn finish(self) -> Result<()> {
        let failed = |e| Error::failure(format!("cannot write {}: {e}", self.path.display()));
        self.writer.into_inner().map_err(failed)?.commit()
    }
}
