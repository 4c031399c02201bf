//! Rows as a Parquet file.

use std::io::Write;
use std::sync::Arc;

use parquet::basic::{LogicalType, Repetition, Type as Physical};
use parquet::data_type::{ByteArray, ByteArrayType, DoubleType, Int64Type};
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::types::Type;
use teem_scene::files::PendingFile;
use teem_sim::Result;
use teem_sim::observe::dump::{Entry, Holds};

/// Those that are held in memory, and then written as one group.
const GROUP_ROWS: usize = 1 << 17;

struct Column {
    holds: Holds,
    /// 1 for each row that has a value, and 0 for the others.
    levels: Vec<i16>,
    numbers: Vec<f64>,
    names: Vec<ByteArray>,
}

pub struct Parquet {
    file: PendingFile,
    /// Once it has its columns. What it writes is moved on to the file.
    writer: Option<SerializedFileWriter<Vec<u8>>>,
    columns: Vec<Column>,
}

impl Parquet {
    pub fn new(file: PendingFile) -> Self {
        Self { file, writer: None, columns: Vec::new() }
    }

    pub fn start<'a>(&mut self, columns: impl Iterator<Item = (&'a str, Holds)>) -> Result<()> {
        let fields = columns.map(|(name, holds)| {
            self.columns.push(Column {
                holds,
                levels: Vec::new(),
                numbers: Vec::new(),
                names: Vec::new(),
            });
            let physical =
                [Physical::INT64, Physical::DOUBLE, Physical::BYTE_ARRAY][holds as usize];
            let field =
                Type::primitive_type_builder(name, physical).with_repetition(Repetition::OPTIONAL);
            field
                .with_logical_type((holds == Holds::Names).then_some(LogicalType::String))
                .build()
                .map(Arc::new)
        });
        let schema = fields
            .collect::<std::result::Result<_, _>>()
            .and_then(|fields| Type::group_type_builder("tracks").with_fields(fields).build());
        let writer = schema.and_then(|schema| {
            SerializedFileWriter::new(Vec::new(), schema.into(), Arc::default())
        });
        self.writer = Some(writer.map_err(|e| self.file.failed(e))?);
        Ok(())
    }

    pub fn add<'a>(&mut self, entries: impl Iterator<Item = Entry<'a>>) -> Result<()> {
        for (column, entry) in self.columns.iter_mut().zip(entries) {
            column.levels.push((entry != Entry::Empty).into());
            match entry {
                Entry::Number(number) => column.numbers.push(number),
                Entry::Name(name) => column.names.push(name.into()),
                Entry::Empty => {}
            }
        }
        if self.columns[0].levels.len() < GROUP_ROWS {
            Ok(())
        } else {
            self.write(false).map_err(|e| self.file.failed(e))
        }
    }

    fn write(&mut self, is_last: bool) -> parquet::errors::Result<()> {
        let writer = self.writer.as_mut().expect("it has been started");
        let mut group = writer.next_row_group()?;
        for Column { holds, levels, numbers, names } in &mut self.columns {
            let (mut out, levels) =
                (group.next_column()?.expect("its schema has it"), std::mem::take(levels));
            let (numbers, levels) = (std::mem::take(numbers), Some(&levels[..]));
            match holds {
                Holds::Counts => out.typed::<Int64Type>().write_batch(
                    &numbers.iter().map(|&count| count as i64).collect::<Vec<_>>(),
                    levels,
                    None,
                ),
                Holds::Numbers => out.typed::<DoubleType>().write_batch(&numbers, levels, None),
                Holds::Names => {
                    out.typed::<ByteArrayType>().write_batch(&std::mem::take(names), levels, None)
                }
            }?;
            out.close()?;
        }
        group.close()?;
        if is_last {
            writer.finish()?;
        }
        Ok(self.file.write_all(&std::mem::take(writer.inner_mut()))?)
    }

    pub fn finish(mut self) -> Result<()> {
        self.write(true).map_err(|e| self.file.failed(e))?;
        self.file.commit()
    }
}
