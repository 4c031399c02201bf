//! `--tracks`: the creatures of a dump, every so often, after a column `tick`.

mod parquet;

use std::path::Path;

use teem_scene::files::PendingFile;
use teem_sim::observe::dump::{Entry, Holds};
use teem_sim::{Result, World};

use self::parquet::Parquet;
use super::table::Table;

enum Format {
    Csv(Table),
    Parquet(Parquet),
}

pub struct Tracks {
    format: Format,
    /// All that the run will have, after `tick`.
    columns: Vec<(String, Holds)>,
}

impl Tracks {
    pub fn new(file: PendingFile, path: &Path) -> Self {
        let is_parquet =
            path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("parquet"));
        Self {
            format: if is_parquet {
                Format::Parquet(Parquet::new(file))
            } else {
                Format::Csv(Table::new(file))
            },
            columns: Vec::new(),
        }
    }

    pub fn start(&mut self, columns: Vec<(String, Holds)>) -> Result<()> {
        self.columns = columns;
        let all = [("tick", Holds::Counts)]
            .into_iter()
            .chain(self.columns.iter().map(|(name, holds)| (name.as_str(), *holds)));
        match &mut self.format {
            Format::Csv(table) => table.row(all.map(|(name, _)| name)),
            Format::Parquet(file) => file.start(all),
        }
    }

    pub fn add(&mut self, world: &World) -> Result<()> {
        let table = world.creature_table()?;
        let positions: Vec<_> = self
            .columns
            .iter()
            .map(|(name, _)| table.columns().position(|(own, _)| own == name))
            .collect();
        (0..table.rows()).try_for_each(|row| {
            let own = positions
                .iter()
                .map(|column| column.map_or(Entry::Empty, |column| table.entry(row, column)));
            let entries = [Entry::Number(world.tick() as f64)].into_iter().chain(own);
            match &mut self.format {
                Format::Csv(table) => table.entries(entries),
                Format::Parquet(file) => file.add(entries),
            }
        })
    }

    pub fn finish(self) -> Result<()> {
        match self.format {
            Format::Csv(table) => table.finish(),
            Format::Parquet(file) => file.finish(),
        }
    }
}
