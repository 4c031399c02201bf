//! The native part of teem's Python package. Its face, with the types and the documentation, is in
//! `python/teem`, and `_native.pyi` there must follow what is here.

mod log;
mod sweep;
mod threads;
mod world;

use std::path::PathBuf;

use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;

/// An error of teem's, or an exception such as `KeyboardInterrupt` on its way back to Python.
struct Raised(PyErr);

type Result<T> = std::result::Result<T, Raised>;

impl From<teem_sim::Error> for Raised {
    fn from(error: teem_sim::Error) -> Self {
        let raise =
            if error.is_bad_input() { PyValueError::new_err } else { PyRuntimeError::new_err };
        Self(raise(error.to_string()))
    }
}

impl From<PyErr> for Raised {
    fn from(exception: PyErr) -> Self {
        Self(exception)
    }
}

impl From<Raised> for PyErr {
    fn from(raised: Raised) -> Self {
        raised.0
    }
}

/// Lets Python handle Ctrl-C in the midst of work that runs without the GIL.
fn check_signals() -> PyResult<()> {
    Python::try_attach(|py| py.check_signals()).unwrap_or(Ok(()))
}

#[pyclass(frozen)]
struct Scene(teem_sim::Scene);

fn borrowed(texts: &[String]) -> Vec<&str> {
    texts.iter().map(String::as_str).collect()
}

#[pymethods]
impl Scene {
    #[staticmethod]
    fn open(name_or_path: PathBuf, overrides: Vec<String>) -> Result<Self> {
        Ok(Self(teem_sim::Scene::open_with(name_or_path, &borrowed(&overrides))?))
    }

    #[staticmethod]
    fn from_toml(text: &str) -> Result<Self> {
        Ok(Self(teem_sim::Scene::from_toml(text)?))
    }

    #[staticmethod]
    fn from_save(save: &[u8]) -> Result<Self> {
        Ok(Self(teem_sim::Scene::from_save(save.into())?))
    }

    #[staticmethod]
    fn from_packed(packed: &[u8]) -> Result<Self> {
        Ok(Self(teem_sim::Scene::from_packed(packed)?))
    }

    fn to_packed(&self) -> Result<Vec<u8>> {
        Ok(self.0.to_packed()?)
    }

    fn overridden(&self, overrides: Vec<String>) -> Result<Self> {
        Ok(Self(self.0.with(&borrowed(&overrides))?))
    }

    fn name(&self) -> &str {
        self.0.name()
    }

    fn seed(&self) -> u64 {
        self.0.seed()
    }

    fn size(&self) -> Vec<u32> {
        self.0.size().into_iter().chain(self.0.depth()).collect()
    }

    fn materials(&self) -> Vec<&str> {
        self.0.materials().iter().map(|material| &*material.name).collect()
    }

    fn fields(&self) -> Vec<&str> {
        self.0.field_names().collect()
    }

    fn species(&self) -> Vec<&str> {
        self.0.species().iter().map(|species| &*species.name).collect()
    }
}

#[pyfunction]
fn built_in_scenes() -> Vec<(&'static str, &'static str)> {
    teem_scene::BUILT_INS.iter().map(|scene| (scene.name, scene.text)).collect()
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::sweep::{Sweep, measure};
    #[pymodule_export]
    use super::world::World;
    #[pymodule_export]
    use super::{Scene, built_in_scenes};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const RULES: u32 = teem_scene::run_file::RULES;
}
