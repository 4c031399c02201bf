//! Reading the pages under `docs/`.

use std::fs;
use std::path::{Path, PathBuf};

/// `name` is relative to `docs/`.
pub fn page(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs").join(name)
}

pub fn read(name: &str) -> String {
    fs::read_to_string(page(name)).unwrap().replace("\r\n", "\n")
}

/// The page's blocks of code in one language.
pub fn listings(name: &str, language: &str) -> Vec<String> {
    let (text, fence) = (read(name), format!("```{language}\n"));
    text.split(&fence).skip(1).filter_map(|rest| rest.split("```").next()).map(Into::into).collect()
}
