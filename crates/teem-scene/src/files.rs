//! Writing a file so that a failure leaves the old one intact.

#[cfg(unix)]
mod descriptor;

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::{Error, ErrorKind, Result};

/// How a temporary name begins.
pub const PENDING_PREFIX: &str = ".teem-";

/// A file under a temporary name. Creating it proves that the path can be written, `commit` puts
/// it in place, and dropping it removes it.
#[derive(Debug)]
pub struct PendingFile {
    writer: BufWriter<File>,
    /// `None` for a [stream](is_stream), which must be written to and not replaced.
    temporary: Option<TempPath>,
    path: PathBuf,
}

impl PendingFile {
    pub fn create(path: &Path) -> Result<Self> {
        Self::open(path).map_err(|e| {
            Error::new(ErrorKind::Path, format!("cannot write {}: {e}", path.display()))
        })
    }

    fn open(path: &Path) -> io::Result<Self> {
        let existing = match fs::metadata(path) {
            Err(e) if e.kind() == io::ErrorKind::NotFound => None,
            // Such as a name that is too long, which would otherwise fail only when renamed to.
            other => Some(other?),
        };
        let named_as_folder = path.to_string_lossy().ends_with(std::path::is_separator);
        if named_as_folder || path.file_name().is_none() || path.is_dir() {
            return Err(io::Error::other("it is a folder"));
        }
        if is_stream(path) {
            let writer = BufWriter::new(open_stream(path)?);
            return Ok(Self { writer, temporary: None, path: path.into() });
        }
        let path = true_path(path)?;
        let folder = path.parent().unwrap_or(Path::new("."));
        let (file, temporary) = tempfile::Builder::new()
            .prefix(PENDING_PREFIX)
            .make_in(folder, |name| File::create_new(name))?
            .into_parts();
        if let Some(existing) = existing {
            if existing.permissions().readonly() {
                return Err(io::Error::other("it is read-only"));
            }
            file.set_permissions(existing.permissions())?;
        }
        Ok(Self { writer: BufWriter::new(file), temporary: Some(temporary), path })
    }

    /// The file that `commit` makes or replaces, by its one true name. `None` for a stream.
    pub fn destination(&self) -> Option<&Path> {
        self.temporary.is_some().then_some(&self.path)
    }

    /// Where the bytes go until `commit`, for another program to write to.
    pub fn working_path(&self) -> &Path {
        self.temporary.as_deref().unwrap_or(&self.path)
    }

    /// The error for a write to this file that went wrong.
    pub fn failed(&self, cause: impl std::fmt::Display) -> Error {
        Error::new(ErrorKind::Write, format!("cannot write {}: {cause}", self.path.display()))
    }

    pub fn commit(mut self) -> Result<()> {
        self.writer.flush().map_err(|e| self.failed(e))?;
        if let Some(temporary) = self.temporary.take() {
            self.writer.get_ref().sync_all().map_err(|e| self.failed(e))?;
            temporary.persist(&self.path).map_err(|e| self.failed(e.error))?;
        }
        Ok(())
    }

    /// Writes all of the file and commits it.
    pub fn finish(mut self, bytes: &[u8]) -> Result<()> {
        self.write_all(bytes).map_err(|e| self.failed(e))?;
        self.commit()
    }
}

/// Whether `path` is a pipe, a device, or a file that the process was given open, as `/dev/stdout`
/// is. A stream is added to, and never read, replaced or cut short.
pub fn is_stream(path: &Path) -> bool {
    #[cfg(unix)]
    if descriptor::named_by(path).is_some() {
        return true;
    }
    path.metadata().is_ok_and(|found| !found.is_file() && !found.is_dir())
}

/// Whether what is written to `path` goes where the process prints.
pub fn is_stdout(path: &Path) -> bool {
    cfg_select! {
        unix => descriptor::named_by(path) == Some(1),
        _ => path.as_os_str().eq_ignore_ascii_case("con"),
    }
}

fn open_stream(path: &Path) -> io::Result<File> {
    #[cfg(unix)]
    if let Some(number) = descriptor::named_by(path) {
        return descriptor::open(number);
    }
    File::options().write(true).open(path)
}

/// The path without links or `..`. Writing to where a link leads keeps it a link.
fn true_path(path: &Path) -> io::Result<PathBuf> {
    fs::canonicalize(path).or_else(|_| {
        let path = std::path::absolute(path)?;
        let folder = path.parent().unwrap_or(&path);
        let missing = |_| io::Error::other(format!("there is no folder {}", folder.display()));
        Ok(fs::canonicalize(folder).map_err(missing)?.join(path.file_name().unwrap_or_default()))
    })
}

impl Write for PendingFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}
