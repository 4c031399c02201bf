//! Reading and writing files. One test program, so that it is linked once.

#[path = "../support/mod.rs"]
mod support;

mod baked;
mod damage;
mod games;
mod ldtk;
mod ldtk_links;
mod letters;
mod picture;
mod reports;
mod tiled;
mod tiled_geometry;
mod tiled_objects;
mod tiled_walls;
mod worlds;

use teem_nav::{Import, Level, Report, Result};

fn read(bytes: impl AsRef<[u8]>) -> Result<Level> {
    Level::from_bytes(bytes.as_ref(), &Import::default())
}

/// Writes the files into a new folder, and opens the first.
fn open(files: &[(&str, &str)], options: &Import) -> Result<Level> {
    open_reporting(files, options).map(|(level, _)| level)
}

fn open_reporting(files: &[(&str, &str)], options: &Import) -> Result<(Level, Report)> {
    let folder = tempfile::Builder::new().prefix("niveaux à l'étage").tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    let (atlas, report) = options.open(folder.path().join(files[0].0))?;
    Ok((atlas.level().clone(), report))
}

/// A text as editors save it.
fn as_saved(text: &str) -> [Vec<u8>; 7] {
    let marked = format!("\u{feff}{text}");
    [
        marked.clone().into(),
        text.replace('\n', "\r\n").into(),
        text.replace('\n', "\r").into(),
        format!("\n\n{}\n\n", text.replace('\n', " \t\n  ")).into(),
        text.trim_end().into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ]
}
