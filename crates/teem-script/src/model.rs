//! What a scene declares, as the compiler needs it.

use teem_ir::{Shape, Type};
use teem_rules::catalog::BodyInfo;
use teem_rules::record::Column;

/// A float's steps in one.
pub const FLOAT_ONE: i64 = 1 << 32;

/// Each holds all the values of those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Bool,
    Int,
    Float,
}

impl Kind {
    pub fn name(self) -> &'static str {
        ["bool", "int", "float"][self as usize]
    }

    pub fn stored_as(self) -> Type {
        if self == Self::Float { Type::Wide } else { Type::Narrow }
    }

    pub fn words(self) -> usize {
        1 + usize::from(self == Self::Float)
    }
}

/// A value as rules hold it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Number {
    pub kind: Kind,
    pub bits: i64,
}

impl Number {
    /// The nearest, or why this kind has none. A float takes any number in its range.
    pub fn new(kind: Kind, value: f64) -> Result<Self, String> {
        let (exact, most) = match kind {
            Kind::Float => ((value * FLOAT_ONE as f64).round(), i64::MAX as f64),
            _ => (value, -f64::from(i32::MIN)),
        };
        match kind {
            _ if value.is_nan() => Err("NaN is no number".into()),
            Kind::Bool if value != 0.0 && value != 1.0 => {
                Err(format!("{value} is no bool, which is 0 or 1"))
            }
            _ if !(-most..most).contains(&exact) => {
                Err(format!("{value} is outside -2147483648 to 2147483647"))
            }
            Kind::Int if value.fract() != 0.0 => Err(format!("{value} is no int")),
            _ => Ok(Self { kind, bits: exact as i64 }),
        }
    }

    /// The same for a number in a scene, which is never meant to come out as zero.
    pub fn written(kind: Kind, value: f64) -> Result<Self, String> {
        match Self::new(kind, value)? {
            Self { bits: 0, .. } if value != 0.0 => {
                Err(format!("{value:e} would round to zero; write 1e-9 or more"))
            }
            number => Ok(number),
        }
    }

    /// From its words, the low one first.
    pub fn read(kind: Kind, words: &[u32]) -> Self {
        let bits = match kind {
            Kind::Float => i64::from(words[0]) | i64::from(words[1]) << 32,
            _ => (words[0] as i32).into(),
        };
        Self { kind, bits }
    }

    pub fn words(self) -> impl Iterator<Item = u32> + Clone {
        [self.bits as u32, (self.bits >> 32) as u32].into_iter().take(self.kind.words())
    }

    /// As another kind. A float is rounded down, and any number but 0 is true.
    pub fn to(self, kind: Kind) -> Self {
        let fixed = if self.kind == Kind::Float { self.bits } else { self.bits << 32 };
        Self { kind, bits: [(fixed != 0).into(), fixed >> 32, fixed][kind as usize] }
    }

    pub fn value(self) -> f64 {
        self.to(Kind::Float).bits as f64 / FLOAT_ONE as f64
    }
}

/// A param, or a variable of cells or creatures with the value that it starts at.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variable {
    pub name: String,
    pub value: Number,
}

#[derive(Clone, Debug, Default)]
pub struct Model {
    pub shape: Shape,
    /// In cells; 0 in a flat world.
    pub depth: i32,
    pub params: Vec<Variable>,
    /// Those of plots too.
    pub cell_variables: Vec<Variable>,
    /// Each name, with the cell that painting it makes. Air is first.
    pub materials: Vec<(String, u32)>,
    /// Each name, with a bit for each material that is a wall to it.
    pub fields: Vec<(String, u64)>,
    pub species: Vec<Species>,
}

impl Model {
    /// Each species that has its bit in a set, after its position.
    pub(crate) fn species_in(&self, set: u32) -> impl Iterator<Item = (i64, &Species)> {
        (0..).zip(&self.species).filter(move |(bit, _)| set >> bit & 1 != 0)
    }
}

#[derive(Clone, Debug)]
pub struct Species {
    pub name: String,
    pub body: &'static BodyInfo,
    pub row_words: usize,
    /// Its setting `speed`, the most that it moves in a tick, and its radius, in 16.16.
    pub speed: u32,
    pub top_speed: u32,
    pub radius: u32,
    /// What its drives remember, each with the least and the most that it holds.
    pub memories: Vec<(String, Column, [i32; 2])>,
    /// Each with its first word in a row. One name has one kind in all species.
    pub vars: Vec<(Variable, usize)>,
    /// The columns of a newborn that differ from their defaults.
    pub fresh: Vec<(&'static str, u32)>,
    /// The most that births may bring it to.
    pub budget: Option<u32>,
    /// The settings of its body.
    pub settings: Vec<(String, Setting)>,
    /// Highest first.
    pub drives: Vec<Drive>,
    /// The `vars` that its drives have declared, which a newborn does not inherit.
    pub unshared: Vec<String>,
    pub genes: Vec<Gene>,
}

/// A drive in a species' stack.
#[derive(Clone, Debug)]
pub struct Drive {
    /// What the scene calls it, and what the names of its columns start with.
    pub name: String,
    pub prefix: String,
    /// The name of the built-in drive, or of the `@drive`.
    pub kind: String,
    pub author: Author,
    /// Whether its weight is above 0.
    pub is_on: bool,
    /// Of a `@drive` in the scene, only those that the scene gives.
    pub settings: Vec<(String, Setting)>,
}

/// Where a drive's answer comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Author {
    Body,
    /// A `@drive` that is built in, or one of the scene's.
    Teem,
    Scene,
}

#[derive(Clone, Debug)]
pub enum Setting {
    Number(Number),
    /// Of a species, or else any text.
    Name(String),
    /// A bit for each.
    Species(u32),
}

/// A number that each creature has its own value of, as one of its `vars`.
#[derive(Clone, Debug)]
pub struct Gene {
    /// As in the table `evolve`.
    pub key: String,
    pub var: String,
    /// The species' own value, and the least and the most.
    pub usual: Number,
    pub range: [Number; 2],
    /// The standard deviation of a newborn's from its parent's, as a share of that.
    pub spread: Number,
}

/// A plot is a square of cells, 2 to this power wide.
pub const PLOT_SHIFT: u32 = 3;
/// What the name of a variable of plots starts with.
pub const OF_PLOTS: &str = "plot.";

/// The columns and rows of a cell variable, in a world of this size.
pub fn size_of_variable(name: &str, cells: [u32; 2]) -> [u32; 2] {
    cells.map(|side| side.div_ceil(1 << if name.starts_with(OF_PLOTS) { PLOT_SHIFT } else { 0 }))
}

/// A name as code must write it. A scene's keys know no case, and may have a hyphen.
pub fn name_in_code(name: &str) -> String {
    match name.to_lowercase().replace('-', "_") {
        name if name == "color" => "colour".into(),
        name => name,
    }
}
