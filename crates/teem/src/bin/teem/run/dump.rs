//! `--dump`: the whole state, in formats that other programs read.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use teem_scene::files::PendingFile;
use teem_sim::{Error, Result, Scene, World};

use super::outputs::Claims;
use super::table::Table;

pub struct Dump {
    cells: PendingFile,
    creatures: Table,
    fields: Vec<(String, PendingFile)>,
    /// Last, so that it is dropped after the files in it.
    _folders: NewFolders,
}

/// Folders made for a dump, innermost first. Those still empty when it is dropped are removed.
struct NewFolders(Vec<PathBuf>);

impl Dump {
    pub fn open(folder: &Path, scene: &Scene, claims: &mut Claims) -> Result<Self> {
        let folders = NewFolders::create(folder)?;
        let mut open = |name: &str| claims.open("--dump", &folder.join(name));
        let (cells, creatures) = (open("cells.txt")?, Table::new(open("creatures.csv")?));
        let field = |name: &str| Ok((name.into(), open(&format!("field-{name}.npy"))?));
        let fields = scene.field_names().map(field).collect::<Result<_>>()?;
        Ok(Self { cells, creatures, fields, _folders: folders })
    }

    /// Writes every file before it puts any in place, so a failure does not mix two dumps.
    pub fn finish(mut self, world: &World) -> Result<()> {
        self.cells.write_all(world.map()?.as_bytes()).map_err(|e| self.cells.failed(e))?;
        self.creatures.add_creatures(world)?;
        for (name, file) in &mut self.fields {
            write_npy(file, world.scene().size(), &world.field(name)?)
                .map_err(|e| file.failed(e))?;
        }
        self.cells.commit()?;
        self.creatures.finish()?;
        self.fields.into_iter().try_for_each(|(_, file)| file.commit())
    }
}

impl NewFolders {
    fn create(folder: &Path) -> Result<Self> {
        let missing =
            Self(folder.ancestors().take_while(|f| !f.exists()).map(Into::into).collect());
        fs::create_dir_all(folder).map_err(|e| {
            let why = if folder.exists() { "it is not a folder".into() } else { e.to_string() };
            Error::bad_input(format!("cannot dump to {}: {why}", folder.display()))
        })?;
        Ok(missing)
    }
}

impl Drop for NewFolders {
    fn drop(&mut self) {
        for folder in &self.0 {
            // This fails, as it should, for a folder that holds anything.
            let _ = fs::remove_dir(folder);
        }
    }
}

/// NumPy's format 1.0, whose header is padded so that the data starts at a multiple of 64 bytes.
fn write_npy(out: &mut impl Write, [width, height]: [u32; 2], levels: &[f32]) -> io::Result<()> {
    const MAGIC: &[u8] = b"\x93NUMPY\x01\x00";
    const HEADER_BYTES: usize = 128 - MAGIC.len() - size_of::<u16>();
    let header =
        format!("{{'descr': '<f4', 'fortran_order': False, 'shape': ({height}, {width}), }}");
    out.write_all(MAGIC)?;
    out.write_all(&(HEADER_BYTES as u16).to_le_bytes())?;
    writeln!(out, "{header:0$}", HEADER_BYTES - 1)?;
    levels.iter().try_for_each(|level| out.write_all(&level.to_le_bytes()))
}
