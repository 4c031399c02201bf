//! A world. Whatever it does, it does without the GIL.

use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use pyo3::prelude::*;
use pyo3::types::PyByteArray;
use teem_draw::Picture;
use teem_scene::unknown_name;
use teem_sim::{Cpu, Creature, Engine, Error, Plain, Stroke};
use teem_sweep::{Pace, end_of};

use crate::threads::Threads;
use crate::{Result, Scene, check_signals};

#[pyclass(frozen)]
pub struct World(Mutex<(teem_sim::World, Threads)>);

type Buffer<'py> = Bound<'py, PyByteArray>;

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
        Ok(py.detach(|| {
            let (world, threads) = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
            threads.run(|| work(world))
        })?)
    }
}

#[pymethods]
impl World {
    #[new]
    fn new(py: Python<'_>, scene: &Scene, backend: &str, threads: Option<usize>) -> Result<Self> {
        py.detach(|| {
            let mut threads = Threads::new(threads)?;
            let world = threads.run(|| teem_sim::World::new(&scene.0, &*engine(backend)?))?;
            Ok(Self(Mutex::new((world, threads))))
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
            left -= self.with(py, |world| pace.advance(world, end_of(world.tick(), left)?))?.0;
            check_signals()?;
        }
        Ok(())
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
        self.with(py, |world| world.paint(&stroke))
    }

    fn paint_rect(
        &self,
        py: Python<'_>,
        element: &str,
        at: [i32; 2],
        size: [u32; 2],
        count: u32,
    ) -> Result<()> {
        self.with(py, |world| world.paint(&Stroke::rect(element, at, size).with_count(count)))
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
        let cells: Vec<_> = self.with(py, |world| {
            let materials = world.scene().materials();
            let index = |letter| materials.iter().position(|own| own.letter == letter);
            Ok(world.map()?.chars().filter_map(index).map(|index| index as u8).collect())
        })?;
        Ok(PyByteArray::new(py, &cells))
    }

    fn field<'py>(&self, py: Python<'py>, name: &str) -> Result<Buffer<'py>> {
        let bytes: Vec<_> = self.with(py, |world| {
            Ok(world.field(name)?.into_iter().flat_map(f32::to_ne_bytes).collect())
        })?;
        Ok(PyByteArray::new(py, &bytes))
    }

    /// For each creature twelve numbers and then its state; the names that three of those point to;
    /// and the names of the columns of that state.
    fn creatures<'py>(&self, py: Python<'py>) -> Result<(Buffer<'py>, Vec<String>, Vec<String>)> {
        let (bytes, names, state) = self.with(py, |world| {
            let (mut bytes, mut names, state) = (Vec::new(), Vec::new(), world.state_columns()?);
            for (row, creature) in world.creatures()?.iter().enumerate() {
                let own = state.iter().map(|column| column.values[row]);
                bytes.extend(
                    columns(creature, &mut names).into_iter().chain(own).flat_map(f64::to_ne_bytes),
                );
            }
            Ok((bytes, names, state.into_iter().map(|column| column.name).collect()))
        })?;
        Ok((PyByteArray::new(py, &bytes), names, state))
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

/// As in `creatures.csv`. A name is its place in `names`, and an endless life is -1.
fn columns(creature: &Creature<'_>, names: &mut Vec<String>) -> [f64; 12] {
    let words = [Some(creature.species), creature.carrying, creature.drive];
    let [species, carrying, drive] = words.map(Option::unwrap_or_default).map(|name| {
        let found = names.iter().position(|own| own == name);
        names.extend(found.is_none().then(|| name.into()));
        found.unwrap_or(names.len() - 1) as f64
    });
    let ([x, y, z], [vx, vy, vz]) = (creature.position, creature.velocity);
    let (id, age, life) = (creature.id.into(), creature.age.into(), creature.life);
    [id, species, x, y, z, vx, vy, vz, age, life.map_or(-1.0, f64::from), carrying, drive]
}
