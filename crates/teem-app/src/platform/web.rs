//! The browser's storage, downloads and file chooser, through the page's `files.js`.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};

use teem_scene::files::{MOUNT, Mount, PendingFile};
use wasm_bindgen::prelude::*;

use super::Places;

/// The folder that outlasts the page. It is repeated in `files.js`.
const KEPT: &str = "/kept";

#[wasm_bindgen(raw_module = "./files.js")]
extern "C" {
    #[wasm_bindgen(js_name = length)]
    fn length_of(path: &str) -> Option<f64>;
    #[wasm_bindgen(js_name = read)]
    fn bytes_of(path: &str) -> js_sys::Uint8Array;
    #[wasm_bindgen(catch, js_name = write)]
    fn put(path: &str, bytes: &[u8]) -> Result<(), js_sys::Error>;
    #[wasm_bindgen(catch, js_name = remove)]
    fn discard(path: &str) -> Result<(), js_sys::Error>;
    #[wasm_bindgen(js_name = list)]
    fn kept_paths() -> Vec<String>;
    fn choose();
}

#[wasm_bindgen(raw_module = "./clipboard.js")]
extern "C" {
    fn copy(link: &str);
}

/// The page tells the user itself, once the browser has answered.
pub fn copy_link(link: String, _: &eframe::egui::Context) -> Option<String> {
    copy(&link);
    None
}

impl Places {
    pub fn of_user() -> Self {
        Self {
            settings: Some(Path::new(KEPT).join("settings.toml")),
            autosaves: Some(Path::new(KEPT).join("autosave")),
            folder: PathBuf::new(),
        }
    }
}

/// Lets scenes, saves and pictures be read and written as on a desktop.
pub fn mount() {
    MOUNT.get_or_init(|| Mount {
        read: |path| {
            let why = "a page can read only the files that were chosen together";
            read(path, u64::MAX)?.ok_or_else(|| io::Error::new(ErrorKind::NotFound, why))
        },
        write: |path, bytes| put(&path.to_string_lossy(), bytes).map_err(refused),
    });
}

fn refused(why: js_sys::Error) -> io::Error {
    io::Error::other(String::from(why.message()))
}

pub fn home() -> Option<PathBuf> {
    None
}

/// std's hashers have the same keys at every start here.
pub fn random() -> u64 {
    (js_sys::Math::random() * (1u64 << f64::MANTISSA_DIGITS) as f64) as u64
}

/// `None` if there is no such file. A longer one is `InvalidInput`.
pub fn read(path: &Path, most_bytes: u64) -> io::Result<Option<Vec<u8>>> {
    let path = path.to_string_lossy();
    match length_of(&path) {
        None => Ok(None),
        Some(length) if length as u64 > most_bytes => Err(ErrorKind::InvalidInput.into()),
        Some(length) => {
            let mut bytes = Vec::new();
            bytes.try_reserve_exact(length as usize)?;
            bytes.resize(length as usize, 0);
            bytes_of(&path).copy_to(&mut bytes);
            Ok(Some(bytes))
        }
    }
}

pub fn write(path: &Path, bytes: &[u8]) -> teem_sim::Result<()> {
    PendingFile::create(path)?.finish(bytes)
}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    let bytes = read(from, u64::MAX)?.ok_or(ErrorKind::NotFound)?;
    put(&to.to_string_lossy(), &bytes).map_err(refused)?;
    discard(&from.to_string_lossy()).map_err(refused)
}

/// A file that cannot be removed is left.
pub fn remove(path: &Path) {
    discard(&path.to_string_lossy()).ok();
}

pub fn list(folder: &Path) -> Vec<PathBuf> {
    kept_paths()
        .into_iter()
        .map(PathBuf::from)
        .filter(|path| path.parent() == Some(folder))
        .collect()
}

/// A write is whole or not at all, and leaves nothing behind.
pub fn remove_leftovers(_: &Path) {}

/// A download replaces nothing, so only what is kept counts.
pub fn is_file(path: &Path) -> bool {
    path.starts_with(KEPT) && length_of(&path.to_string_lossy()).is_some()
}

pub fn is_taken(path: &Path) -> bool {
    is_file(path)
}

/// Shows the browser's file chooser. What is chosen arrives as a dropped file does, and not here.
pub fn browse(_: &Path, _: Option<String>, _: &[&str], _: impl FnOnce()) -> Receiver<PathBuf> {
    choose();
    mpsc::channel().1
}
