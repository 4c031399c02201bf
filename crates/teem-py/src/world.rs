//! A world. Whatever it does, it does without the GIL.

use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use pyo3::prelude::*;
use pyo3::types::PyByteArray;
use teem_draw::Picture;
use teem_scene::command::{Assignment, Command};
use teem_scene::files::PendingFile;
use teem_scene::unknown_name;
use teem_sim::observe::dump::Entry;
use teem_sim::{Cpu, Engine, Error, Plain, Stroke};
use teem_sweep::{Pace, end_of};

use crate::log::Log;
use crate::threads::Threads;
use crate::{Result, Scene, check_signals};

#[pyclass(frozen)]
pub struct World(Mutex<(teem_sim::World, Log, Threads)>);

type Buffer<'py> = Bound<'py, PyByteArray>;
type Columns = Vec<(String, String)>;

fn engine(backend: &str) -> teem_sim::Result<Box<dyn Engine>> {
    match backend {
        "cpu" => Ok(Box::new(Cpu::default())),
        "plain" => Ok(Box::new(Plain)),
        #[cfg(feature = "gpu")]
        "gpu" => Ok(Box::new(teem_gpu::Gpu::open()?.with_fallback(Cpu::default(), |why| {
            eprintln!("teem: running on the CPU, because {why}");
        }))),
        #[cfg(not(feature = "gpu"))]
        "gpu" => Err(Error::failure("this package was built without the `gpu` feature")),
        _ => {
            let known = ["cpu", "gpu", "plain"].into_iter();
            Err(Error::bad_input(unknown_name("backend", backend, known)))
        }
    }
}

impl World {
    /// The lock is taken without the GIL, since its holder may be waiting for that.
    fn with<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&mut teem_sim::World) -> teem_sim::Result<T> + Send,
    ) -> Result<T> {
        self.with_log(py, |world, _| work(world))
    }

    fn with_log<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&mut teem_sim::World, &mut Log) -> teem_sim::Result<T> + Send,
    ) -> Result<T> {
        Ok(py.detach(|| {
            let (world, log, threads) = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
            threads.run(|| work(world, log))
        })?)
    }

    fn obey(&self, py: Python<'_>, command: Command) -> Result<()> {
        self.with_log(py, |world, log| {
            world.obey(&command).map(|()| log.add(world.tick(), command))
        })
    }
}

#[pymethods]
impl World {
    #[new]
    fn new(py: Python<'_>, scene: &Scene, backend: &str, threads: Option<usize>) -> Result<Self> {
        py.detach(|| {
            let mut threads = Threads::new(threads)?;
            let world = threads.run(|| teem_sim::World::new(&scene.0, &*engine(backend)?))?;
            Ok(Self(Mutex::new((world, Log::new(&scene.0), threads))))
        })
    }

    fn tick(&self, py: Python<'_>) -> Result<u64> {
        self.with(py, |world| Ok(world.tick()))
    }

    fn notices(&self, py: Python<'_>) -> Result<Vec<String>> {
        self.with(py, |world| Ok(world.notices().into()))
    }

    fn run(&self, py: Python<'_>, ticks: u64) -> Result<()> {
        let (mut pace, mut left) = (Pace::default(), ticks);
        while left > 0 {
            left = self.with(py, |world| {
                let (done, _) = pace.advance(world, end_of(world.tick(), left)?)?;
                Ok(if world.has_stopped() { 0 } else { left - done })
            })?;
            check_signals()?;
        }
        Ok(())
    }

    fn has_stopped(&self, py: Python<'_>) -> Result<bool> {
        self.with(py, |world| Ok(world.has_stopped()))
    }

    fn scene(&self, py: Python<'_>) -> Result<Scene> {
        self.with(py, |world| Ok(Scene(world.scene().clone())))
    }

    fn set(&self, py: Python<'_>, overrides: Vec<String>) -> Result<()> {
        self.obey(py, Command::Set(overrides))
    }

    /// For each column its name, some ids, and their new values.
    fn set_creatures(
        &self,
        py: Python<'_>,
        columns: Vec<(String, Vec<u32>, Vec<f64>)>,
    ) -> Result<()> {
        let all = columns
            .into_iter()
            .map(|(name, ids, values)| Assignment::new(&name, ids.into_iter().zip(values)));
        self.obey(py, Command::Assign(all.collect::<teem_sim::Result<_>>()?))
    }

    fn set_variable(&self, py: Python<'_>, name: &str, values: &[u8]) -> Result<()> {
        self.obey(py, Command::variable(name, &floats(values))?)
    }

    fn set_field(&self, py: Python<'_>, name: &str, levels: &[u8]) -> Result<()> {
        self.obey(py, Command::field(name, &floats(levels))?)
    }

    fn set_cells(&self, py: Python<'_>, materials: &[u8]) -> Result<()> {
        self.obey(py, Command::Cells(materials.into()))
    }

    /// Its values as floats, and the name of its kind.
    fn variable<'py>(&self, py: Python<'py>, name: &str) -> Result<(Buffer<'py>, &'static str)> {
        let (bytes, kind): (Vec<_>, _) = self.with(py, |world| {
            let kind = world.scene().tables().cell_variables[world.scene().variable_index(name)?]
                .value
                .kind;
            Ok((world.variable(name)?.into_iter().flat_map(f64::to_ne_bytes).collect(), kind))
        })?;
        Ok((PyByteArray::new(py, &bytes), kind.name()))
    }

    /// The rows and columns of the named grid: those of the plots, or else of the cells.
    fn shape(&self, py: Python<'_>, name: &str) -> Result<(u32, u32)> {
        self.with(py, |world| {
            let [columns, rows] = world.scene().tables().size_of_variable(&name.to_lowercase());
            Ok((rows, columns))
        })
    }

    fn share(&self, py: Python<'_>, path: PathBuf) -> Result<()> {
        self.with_log(py, |world, log| PendingFile::create(&path)?.finish(&log.to_run(world)?))
    }

    fn paint_line(
        &self,
        py: Python<'_>,
        element: &str,
        ends: [[i32; 2]; 2],
        size: u32,
        count: u32,
    ) -> Result<()> {
        let stroke = Stroke::line(element, ends[0], ends[1], size).with_count(count);
        self.obey(py, Command::Paint(stroke))
    }

    fn paint_rect(
        &self,
        py: Python<'_>,
        element: &str,
        at: [i32; 2],
        size: [u32; 2],
        count: u32,
    ) -> Result<()> {
        self.obey(py, Command::Paint(Stroke::rect(element, at, size).with_count(count)))
    }

    fn hash(&self, py: Python<'_>) -> Result<u64> {
        self.with(py, |world| world.hash())
    }

    fn metrics(&self, py: Python<'_>) -> Result<Vec<(String, f64)>> {
        self.with(py, |world| Ok(world.metrics()?.iter().map(|(k, n)| (k.into(), n)).collect()))
    }

    fn map(&self, py: Python<'_>) -> Result<String> {
        self.with(py, |world| world.map())
    }

    /// Each cell's place in the scene's materials.
    fn cells<'py>(&self, py: Python<'py>) -> Result<Buffer<'py>> {
        let cells = self.with(py, |world| world.cells())?;
        Ok(PyByteArray::new(py, &cells))
    }

    fn field<'py>(&self, py: Python<'py>, name: &str) -> Result<Buffer<'py>> {
        let bytes: Vec<_> = self.with(py, |world| {
            Ok(world.field(name)?.into_iter().flat_map(f32::to_ne_bytes).collect())
        })?;
        Ok(PyByteArray::new(py, &bytes))
    }

    /// A number for each entry of the dump, with NaN for none; the names that some of those point to;
    /// and each column's name, with what it holds.
    fn creatures<'py>(&self, py: Python<'py>) -> Result<(Buffer<'py>, Vec<String>, Columns)> {
        let (bytes, names, columns) = self.with(py, |world| {
            let (table, mut bytes, mut names) = (world.creature_table()?, Vec::new(), vec![""]);
            let columns: Columns =
                table.columns().map(|(name, holds)| (name.into(), format!("{holds:?}"))).collect();
            for (row, column) in (0..table.rows())
                .flat_map(|row| (0..columns.len()).map(move |column| (row, column)))
            {
                let number = match table.entry(row, column) {
                    Entry::Number(number) => number,
                    Entry::Empty => f64::NAN,
                    Entry::Name(name) => {
                        let found = names.iter().position(|own| *own == name);
                        names.extend(found.is_none().then_some(name));
                        found.unwrap_or(names.len() - 1) as f64
                    }
                };
                bytes.extend(number.to_ne_bytes());
            }
            Ok((bytes, names.into_iter().map(String::from).collect(), columns))
        })?;
        Ok((PyByteArray::new(py, &bytes), names, columns))
    }

    fn picture<'py>(&self, py: Python<'py>, scale: u32) -> Result<(Buffer<'py>, u32, u32)> {
        let picture = self.with(py, |world| Picture::of(world, scale))?;
        Ok((PyByteArray::new(py, picture.rgba()), picture.width(), picture.height()))
    }

    fn to_png(&self, py: Python<'_>, scale: u32) -> Result<Vec<u8>> {
        self.with(py, |world| Picture::of(world, scale)?.to_png())
    }

    fn to_save(&self, py: Python<'_>) -> Result<Vec<u8>> {
        self.with(py, |world| world.to_save())
    }

    fn save(&self, py: Python<'_>, path: PathBuf) -> Result<()> {
        self.with(py, |world| world.save(path))
    }
}

fn floats(bytes: &[u8]) -> Vec<f64> {
    bytes.as_chunks().0.iter().copied().map(f64::from_ne_bytes).collect()
}
