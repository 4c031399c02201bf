//! `--dump`: the whole state, in formats that other programs read.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use teem_scene::Kind;
use teem_scene::files::PendingFile;
use teem_sim::{Error, Result, Scene, World};

use super::outputs::Claims;
use super::table::Table;

pub struct Dump {
    cells: PendingFile,
    creatures: Table,
    fields: Vec<(String, PendingFile)>,
    variables: Vec<(String, PendingFile)>,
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
        let mut grid =
            |kind: &str, name: &str| Ok((name.into(), open(&format!("{kind}-{name}.npy"))?));
        let fields = scene.field_names().map(|name| grid("field", name)).collect::<Result<_>>()?;
        let variables = scene
            .tables()
            .cell_variables
            .iter()
            .map(|own| grid("cell", &own.name))
            .collect::<Result<_>>()?;
        Ok(Self { cells, creatures, fields, variables, _folders: folders })
    }

    /// Writes every file before it puts any in place, so a failure does not mix two dumps.
    pub fn finish(mut self, world: &World) -> Result<()> {
        self.cells.write_all(world.map()?.as_bytes()).map_err(|e| self.cells.failed(e))?;
        self.creatures.add_creatures(world)?;
        for (name, file) in &mut self.fields {
            let levels = world.field(name)?.into_iter().map(f32::to_le_bytes);
            write_npy(file, world.scene().size(), "<f4", levels).map_err(|e| file.failed(e))?;
        }
        for (name, file) in &mut self.variables {
            let (scene, values) = (world.scene(), world.variable(name)?.into_iter());
            let size = scene.tables().size_of_variable(name);
            let written = match scene.tables().cell_variables[scene.variable_index(name)?]
                .value
                .kind
            {
                Kind::Bool => write_npy(file, size, "|b1", values.map(|value| [value as u8])),
                Kind::Int => {
                    write_npy(file, size, "<i4", values.map(|value| (value as i32).to_le_bytes()))
                }
                Kind::Float => write_npy(file, size, "<f8", values.map(f64::to_le_bytes)),
            };
            written.map_err(|e| file.failed(e))?;
        }
        self.cells.commit()?;
        self.creatures.finish()?;
        self.fields.into_iter().chain(self.variables).try_for_each(|(_, file)| file.commit())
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
fn write_npy<const N: usize>(
    out: &mut impl Write,
    [width, height]: [u32; 2],
    kind: &str,
    mut values: impl Iterator<Item = [u8; N]>,
) -> io::Result<()> {
    const MAGIC: &[u8] = b"\x93NUMPY\x01\x00";
    const HEADER_BYTES: usize = 128 - MAGIC.len() - size_of::<u16>();
    let header =
        format!("{{'descr': '{kind}', 'fortran_order': False, 'shape': ({height}, {width}), }}");
    out.write_all(MAGIC)?;
    out.write_all(&(HEADER_BYTES as u16).to_le_bytes())?;
    writeln!(out, "{header:0$}", HEADER_BYTES - 1)?;
    values.try_for_each(|value| out.write_all(&value))
}
