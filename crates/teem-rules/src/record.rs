//! A creature is a row of named columns. A body declares its own with [`record!`], which works out
//! how they are packed into words. Hashes, saves, dumps and the GPU's loads and stores all go by that list.

use bytemuck::Pod;
use teem_fixed::builtins::{Vec3i, vec3i};

/// Some bits of one word of a row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Column {
    pub name: &'static str,
    pub word: usize,
    pub shift: u32,
    pub bits: u32,
    pub is_signed: bool,
    /// A larger value is stored as the most that fits.
    pub saturates: bool,
    /// For a creature from a save that lacks this column.
    pub default: u32,
    /// How many steps make one of what users see.
    pub steps: f64,
}

pub const WORD: Column = bits(32);
/// 16.16 cells, or cells a tick.
pub const CELLS: Column = WORD.per(65_536.0);
/// Shown in degrees.
pub const ANGLE: Column = bits(16).per(182.044_444_444_444_45);
/// A part of a direction.
pub const DIRECTION: Column = bits(16).per(16_384.0);
pub const SPECIES: Column = bits(4);
/// A position in a stack.
pub const DRIVE: Column = bits(7).or(crate::stack::stacks::NO_DRIVE);

pub const fn bits(bits: u32) -> Column {
    Column {
        name: "",
        word: 0,
        shift: 0,
        bits,
        is_signed: false,
        saturates: false,
        default: 0,
        steps: 1.0,
    }
}

impl Column {
    pub const fn saturating(self) -> Self {
        Self { saturates: true, ..self }
    }

    pub const fn or(self, default: u32) -> Self {
        Self { default, ..self }
    }

    pub const fn per(self, steps: f64) -> Self {
        Self { steps, ..self }
    }

    #[inline(always)]
    pub const fn mask(self) -> u32 {
        u32::MAX >> (32 - self.bits)
    }

    /// Its value in a row. A signed one is in two's complement.
    #[inline(always)]
    pub fn get(self, row: &[u32]) -> u32 {
        let top = row[self.word] << (32 - self.bits - self.shift);
        if self.is_signed {
            (top as i32 >> (32 - self.bits)) as u32
        } else {
            top >> (32 - self.bits)
        }
    }

    /// Into a row in which its bits are still zero.
    #[inline(always)]
    pub fn put(self, row: &mut [u32], value: u32) {
        let value = if self.saturates { value.min(self.mask()) } else { value & self.mask() };
        row[self.word] |= value << self.shift;
    }

    /// Over whatever the row held.
    pub fn set(self, row: &mut [u32], value: u32) {
        row[self.word] &= !(self.mask() << self.shift);
        self.put(row, value);
    }
}

/// A field of a record: one column, or three for a vector.
#[derive(Clone, Copy, Debug)]
pub struct Field {
    pub name: &'static str,
    pub parts: usize,
    pub columns: [Column; 3],
}

/// A type that a field can have.
pub trait Packs: Copy {
    const PARTS: usize;
    const IS_SIGNED: bool;
    fn get(field: Field, row: &[u32]) -> Self;
    fn put(self, field: Field, row: &mut [u32]);
}

macro_rules! numbers {
    ($($type:ty),*) => {$(
        impl Packs for $type {
            const PARTS: usize = 1;
            const IS_SIGNED: bool = <$type>::MIN != 0;

            #[inline(always)]
            fn get(field: Field, row: &[u32]) -> Self {
                field.columns[0].get(row) as Self
            }

            #[inline(always)]
            fn put(self, field: Field, row: &mut [u32]) {
                field.columns[0].put(row, self as u32);
            }
        }
    )*};
}
numbers!(u32, i32);

impl Packs for Vec3i {
    const PARTS: usize = 3;
    const IS_SIGNED: bool = true;

    #[inline(always)]
    fn get(Field { columns: [x, y, z], .. }: Field, row: &[u32]) -> Self {
        vec3i(x.get(row) as i32, y.get(row) as i32, z.get(row) as i32)
    }

    #[inline(always)]
    fn put(self, Field { columns: [x, y, z], .. }: Field, row: &mut [u32]) {
        x.put(row, self.x as u32);
        y.put(row, self.y as u32);
        z.put(row, self.z as u32);
    }
}

impl Field {
    /// `names` has one for each part.
    pub const fn new<T: Packs>(name: &'static str, column: Column, names: &[&'static str]) -> Self {
        assert!(names.len() == T::PARTS, "a vector needs `as [x, y, z]`");
        let (mut columns, mut part) = ([Column { is_signed: T::IS_SIGNED, ..column }; 3], 0);
        while part < T::PARTS {
            columns[part].name = names[part];
            part += 1;
        }
        Self { name, parts: T::PARTS, columns }
    }
}

/// Gives each column, in order, the first word that has room for it.
pub const fn packed<const N: usize>(mut fields: [Field; N]) -> [Field; N] {
    let (mut used, mut index) = ([0; 64], 0);
    while index < 3 * N {
        if index % 3 < fields[index / 3].parts {
            let column = &mut fields[index / 3].columns[index % 3];
            while used[column.word] + column.bits > 32 {
                column.word += 1;
            }
            column.shift = used[column.word];
            used[column.word] += column.bits;
        }
        index += 1;
    }
    fields
}

pub const fn words_of(fields: &[Field]) -> usize {
    let (mut words, mut index) = (0, 0);
    while index < fields.len() {
        let last = fields[index].columns[fields[index].parts - 1].word;
        words = if last < words { words } else { last + 1 };
        index += 1;
    }
    words
}

pub const fn field_named(fields: &[Field], name: &str) -> Field {
    let mut index = 0;
    while !fields[index].name.eq_ignore_ascii_case(name) {
        index += 1;
    }
    fields[index]
}

/// It must be there.
pub const fn column_named(fields: &[Field], name: &str) -> Column {
    let mut index = 0;
    while !fields[index / 3].columns[index % 3].name.eq_ignore_ascii_case(name) {
        index += 1;
    }
    fields[index / 3].columns[index % 3]
}

/// A body's state, which has at least the columns that are named here, and `age`.
pub trait Record: Copy + Default + PartialEq + Send + Sync + 'static {
    /// An array of words.
    type Packed: Pod + AsRef<[u32]> + Send + Sync;
    const FIELDS: &'static [Field];

    const ID: Column = column_named(Self::FIELDS, "id");
    const SPECIES: Column = column_named(Self::FIELDS, "species");
    /// 16.16 cells.
    const X: Column = column_named(Self::FIELDS, "x");
    const Y: Column = column_named(Self::FIELDS, "y");
    /// The position in its stack of the drive that fired last.
    const DRIVE: Column = column_named(Self::FIELDS, "drive");

    fn pack(self) -> Self::Packed;
    fn unpack(packed: Self::Packed) -> Self;
}

/// Declares a body's state. Each field is `name: type = packing`, and a vector names its columns.
macro_rules! record {
    ($(#[$about:meta])* $name:ident { $($(#[$doc:meta])* $field:ident $(as [$($part:ident),*])?: $type:ty = $column:expr,)* }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct $name {
            $($(#[$doc])* pub $field: $type,)*
        }

        const FIELDS: &[crate::record::Field] = &crate::record::packed([$(crate::record::Field::new::<$type>(
            stringify!($field),
            $column,
            [$(&[$(stringify!($part)),*] as &[&str],)? &[stringify!($field)]][0],
        )),*]);

        /// Its words in memory.
        pub const WORDS: usize = crate::record::words_of(FIELDS);

        /// With each column's default.
        impl Default for $name {
            fn default() -> Self {
                let mut row = [0; WORDS];
                let columns = FIELDS.iter().flat_map(|field| &field.columns[..field.parts]);
                columns.for_each(|column| column.put(&mut row, column.default));
                crate::record::Record::unpack(row)
            }
        }

        impl crate::record::Record for $name {
            type Packed = [u32; WORDS];
            const FIELDS: &'static [crate::record::Field] = FIELDS;

            #[inline(always)]
            fn pack(self) -> Self::Packed {
                let mut row = [0; WORDS];
                $(crate::record::Packs::put(self.$field, const { crate::record::field_named(FIELDS, stringify!($field)) }, &mut row);)*
                row
            }

            #[inline(always)]
            fn unpack(row: Self::Packed) -> Self {
                Self {
                    $($field: crate::record::Packs::get(const { crate::record::field_named(FIELDS, stringify!($field)) }, &row),)*
                }
            }
        }
    };
}
pub(crate) use record;
