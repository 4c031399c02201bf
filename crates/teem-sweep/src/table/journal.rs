//! A file that one sweep at a time adds to, and that a failed write leaves as it was.

use std::fs::{File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use teem_scene::files::PendingFile;
use teem_scene::memory::check_host;
use teem_sim::{Error, Result};

pub struct Journal {
    file: File,
    path: PathBuf,
    length: u64,
}

impl Journal {
    /// Opens or makes it, and gives what it holds.
    pub fn open(path: &Path) -> Result<(Self, Vec<u8>)> {
        let refuse =
            |e: io::Error| Error::bad_input(format!("cannot write {}: {e}", path.display()));
        // The rows are put in order through one of these at the end.
        drop(PendingFile::create(path)?);
        let mut file =
            File::options().read(true).append(true).create(true).open(path).map_err(refuse)?;
        // Some file systems of clusters have no locks, and a sweep must still run there.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            let why = "another sweep is writing it; give each shard a file of its own";
            return Err(refuse(io::Error::other(why)));
        }
        check_host(file.metadata().map_err(refuse)?.len().saturating_mul(3))?;
        let mut bytes = Vec::new();
        let length = file.read_to_end(&mut bytes).map_err(refuse)? as u64;
        Ok((Self { file, path: path.into(), length }, bytes))
    }

    pub fn append(&mut self, bytes: &[u8]) -> Result<()> {
        if let Err(cause) = self.file.write_all(bytes) {
            // If this fails too, the next sweep drops the torn row.
            let _ = self.cut_to(self.length);
            return Err(self.failed(cause));
        }
        self.length += bytes.len() as u64;
        Ok(())
    }

    pub fn cut_to(&mut self, length: u64) -> Result<()> {
        self.length = length;
        // Windows cannot shorten a file through a handle that appends.
        let file = File::options().write(true).open(&self.path);
        file.and_then(|file| file.set_len(length)).map_err(|e| self.failed(e))
    }

    /// Replaces what a file holds, all at once.
    pub fn close_with(self, bytes: &[u8]) -> Result<()> {
        let mut whole = PendingFile::create(&self.path)?;
        whole.write_all(bytes).map_err(|e| whole.failed(e))?;
        drop(self);
        whole.commit()
    }

    fn failed(&self, cause: io::Error) -> Error {
        Error::failure(format!("cannot write {}: {cause}", self.path.display()))
    }
}

impl Drop for Journal {
    /// Closing is not enough, since a process forked meanwhile shares the lock.
    fn drop(&mut self) {
        let _ = self.file.unlock();
    }
}
