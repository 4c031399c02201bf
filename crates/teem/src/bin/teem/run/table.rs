//! CSV files.
//!
//! Nothing needs escaping from a spreadsheet: the scene reader admits only names that start with a
//! letter, and a metric has the name of a function.

use std::path::PathBuf;

use teem_scene::files::PendingFile;
use teem_sim::observe::dump::Entry;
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
        let table = world.creature_table()?;
        let columns = 0..table.columns().count();
        self.row(table.columns().map(|(name, _)| name))?;
        (0..table.rows()).try_for_each(|row| {
            self.entries(columns.clone().map(|column| table.entry(row, column)))
        })
    }

    pub fn entries<'a>(&mut self, entries: impl Iterator<Item = Entry<'a>>) -> Result<()> {
        self.row(entries.map(|entry| match entry {
            Entry::Number(number) => number.to_string(),
            Entry::Name(name) => name.into(),
            Entry::Empty => String::new(),
        }))
    }

    pub fn row(&mut self, cells: impl Iterator<Item = impl AsRef<[u8]>>) -> Result<()> {
        self.writer.write_record(cells).map_err(|e| self.writer.get_ref().failed(e))
    }

    pub fn finish(self) -> Result<()> {
        let failed = |e| Error::failure(format!("cannot write {}: {e}", self.path.display()));
        self.writer.into_inner().map_err(failed)?.commit()
    }
}
