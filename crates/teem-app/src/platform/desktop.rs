//! The system's own files and dialogs.

use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use directories::{BaseDirs, ProjectDirs};
use teem_scene::files::{PENDING_PREFIX, PendingFile};
use teem_sim::{Error, Result};

use super::Places;

/// A file under a temporary name that is younger than this may be another window's.
const LONGEST_WRITE: Duration = Duration::from_secs(600);

impl Places {
    pub fn of_user() -> Self {
        let own = ProjectDirs::from("", "", "teem");
        Self {
            settings: own.as_ref().map(|own| own.config_dir().join("settings.toml")),
            autosaves: own.map(|own| own.data_local_dir().join("autosave")),
            folder: std::env::current_dir().unwrap_or_default(),
        }
    }
}

pub fn home() -> Option<PathBuf> {
    BaseDirs::new().map(|user| user.home_dir().into())
}

pub fn random() -> u64 {
    RandomState::new().hash_one(())
}

/// `None` if there is no such file. A folder, a pipe or a longer file is `InvalidInput`.
pub fn read(path: &Path, most_bytes: u64) -> io::Result<Option<Vec<u8>>> {
    match fs::metadata(path) {
        Err(e) if matches!(e.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Ok(None),
        Ok(file) if !file.is_file() || file.len() > most_bytes => {
            Err(ErrorKind::InvalidInput.into())
        }
        _ => {
            let mut bytes = Vec::new();
            File::open(path)?.take(most_bytes).read_to_end(&mut bytes)?;
            Ok(Some(bytes))
        }
    }
}

/// Makes the folder if need be. A failure leaves an earlier file of that name intact.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let failed = |e| Error::failure(format!("cannot write {}: {e}", path.display()));
    path.parent().map_or(Ok(()), fs::create_dir_all).map_err(failed)?;
    PendingFile::create(path)?.finish(bytes)
}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    fs::rename(from, to)
}

/// A file that cannot be removed is left.
pub fn remove(path: &Path) {
    fs::remove_file(path).ok();
}

/// Nothing, if there is no such folder.
pub fn list(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect()
}

/// Removes what writes to this folder have left behind that were cut short long ago.
pub fn remove_leftovers(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
        let is_pending = entry.file_name().to_string_lossy().starts_with(PENDING_PREFIX);
        if is_pending && age().is_some_and(|age| age > LONGEST_WRITE) {
            fs::remove_file(entry.path()).ok();
        }
    }
}

pub fn is_file(path: &Path) -> bool {
    path.is_file()
}

/// Whether anything has this name, even a broken link.
pub fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// Asks where to save a file that is so far called `name`, or without one for a file with one of
/// `endings` to open. The sender is dropped if nothing is chosen, and `wake` is called either way.
pub fn browse(
    folder: &Path,
    name: Option<String>,
    endings: &'static [&str],
    wake: impl FnOnce() + Send + 'static,
) -> Receiver<PathBuf> {
    let dialog = rfd::FileDialog::new().set_directory(folder);
    let (sender, receiver) = mpsc::channel();
    let ask = move || {
        let chosen = match name {
            Some(name) => dialog.set_file_name(name).save_file(),
            None => dialog.add_filter("teem", endings).pick_file(),
        };
        chosen.map(move |path| sender.send(path));
        wake();
    };
    // The dialog blocks, so it gets a thread. If none starts, that reads as no choice.
    std::thread::Builder::new().spawn(ask).ok();
    receiver
}

/// Gives what to tell the user.
pub fn copy_link(link: String, context: &eframe::egui::Context) -> Option<String> {
    let length = crate::ui::grouped(link.len() as u64);
    context.copy_text(link);
    Some(format!(
        "Copied a link of {length} characters. It opens here, and after the address of teem's web page."
    ))
}
