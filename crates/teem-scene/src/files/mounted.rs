//! Files in a browser, which has none of its own: the page says what reading and writing mean.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use crate::{Error, ErrorKind, Result};

/// What stands in for a file system.
#[derive(Debug)]
pub struct Mount {
    pub read: fn(&Path) -> io::Result<Vec<u8>>,
    pub write: fn(&Path, &[u8]) -> io::Result<()>,
}

/// Until it is set there are no files.
pub static MOUNT: OnceLock<Mount> = OnceLock::new();

fn mount() -> io::Result<&'static Mount> {
    MOUNT.get().ok_or(io::ErrorKind::Unsupported.into())
}

pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    (mount()?.read)(path)
}

/// A file that stays in memory until `commit` hands all of it over.
#[derive(Debug)]
pub struct PendingFile {
    bytes: Vec<u8>,
    path: PathBuf,
}

impl PendingFile {
    pub fn create(path: &Path) -> Result<Self> {
        Ok(Self { bytes: Vec::new(), path: path.into() })
    }

    /// The error for a write to this file that went wrong.
    pub fn failed(&self, cause: impl std::fmt::Display) -> Error {
        Error::new(ErrorKind::Write, format!("cannot write {}: {cause}", self.path.display()))
    }

    pub fn commit(self) -> Result<()> {
        mount().and_then(|mount| (mount.write)(&self.path, &self.bytes)).map_err(|e| self.failed(e))
    }

    /// Writes all of the file and commits it.
    pub fn finish(mut self, bytes: &[u8]) -> Result<()> {
        self.write_all(bytes).map_err(|e| self.failed(e))?;
        self.commit()
    }
}

impl Write for PendingFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.bytes.try_reserve(bytes.len())?;
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
