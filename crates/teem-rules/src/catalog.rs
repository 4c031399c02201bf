//! Bodies, drives and their settings, described once for the scene reader and the reference page.

pub use crate::pather::record::pather_record::STRAIGHT_COST;
use crate::record::{Column, Field, words_of};
use crate::stack::stacks::{BODY_HEADER, BODY_WORDS, DRIVE_HEADER};

/// Every body that a species can have, in the order of [`Body`].
pub const BODIES: &[&BodyInfo] = &[
    &crate::crawler::BODY,
    &crate::microbe::BODY,
    &crate::steerer::BODY,
    &crate::pather::BODY,
    &crate::agent::BODY,
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Body {
    Crawler,
    Microbe,
    Steerer,
    Pather,
    Agent,
}

#[derive(Debug)]
pub struct BodyInfo {
    pub kind: Body,
    pub name: &'static str,
    /// The metric that counts them.
    pub plural: &'static str,
    pub settings: &'static [Setting],
    /// Its record.
    pub fields: &'static [Field],
    /// A drive's position here is its kind in the species table.
    pub drives: &'static [&'static DriveInfo],
    /// The functions of its first drives. Files of rules answer for the rest.
    pub rules: &'static [&'static str],
    pub default_stack: &'static [&'static str],
    /// It can live in space.
    pub flies: bool,
    /// Its drives read the neighbour index, so it is always in that, and takes its turns in that order.
    pub looks: bool,
    /// It brings food home, and so has rules to claim a cell and to resolve its act.
    pub gathers: bool,
    /// It digs a nest, and must know where the ground begins. Matter that is dropped on it moves it.
    pub nests: bool,
    /// It has an effect to resolve in every tick, whatever its drives.
    pub resolves_always: bool,
    /// It adds to fields as it moves, and so reads them as they were before this tick.
    pub lays_trail: bool,
    /// It moves by baked maps.
    pub reads_maps: bool,
    /// It does nothing of itself, not even age: the scene's rules do all that.
    pub is_inert: bool,
    /// How many pairs of its record's first words a GPU keeps in buffers of their own: at most two.
    pub hot_pairs: usize,
}

impl BodyInfo {
    pub const PLAIN: Self = Self {
        kind: Body::Crawler,
        name: "",
        plural: "",
        settings: &[],
        fields: &[],
        drives: &[],
        rules: &[],
        default_stack: &[],
        flies: false,
        looks: false,
        gathers: false,
        nests: false,
        resolves_always: false,
        lays_trail: false,
        reads_maps: false,
        is_inert: false,
        hot_pairs: 0,
    };

    /// Its position in [`BODIES`].
    pub const fn index(&self) -> usize {
        self.kind as usize
    }

    pub const fn record_words(&self) -> usize {
        words_of(self.fields)
    }

    /// The columns of its record.
    pub fn columns(&self) -> impl Iterator<Item = Column> + use<> {
        self.fields.iter().flat_map(|field| &field.columns[..field.parts]).copied()
    }

    /// The drives that a scene can name without defining them.
    pub fn named_drives(&self) -> impl Iterator<Item = &'static DriveInfo> + Clone + use<> {
        self.drives.iter().copied().filter(|drive| !drive.is_scripted)
    }

    /// Its column of this name.
    pub fn column(&self, name: &str) -> Option<Column> {
        self.columns().find(|column| column.name == name)
    }

    /// Its setting of this name.
    pub fn setting(&self, name: &str) -> Option<&'static Setting> {
        self.settings.iter().find(|setting| setting.name == name)
    }
}

#[derive(Debug)]
pub struct DriveInfo {
    pub name: &'static str,
    pub about: &'static str,
    pub settings: &'static [Setting],
    /// What it remembers. A drive with any is asked in every tick, also while it is outranked.
    pub variables: &'static [Variable],
    /// It never steers, and works wherever it stands in the stack.
    pub is_passive: bool,
    /// It takes, drops or delivers matter.
    pub handles_matter: bool,
    /// It reads its species' centre of mass.
    pub reads_centre: bool,
    /// It needs a flat world, and there makes a steerer walk.
    pub walks: bool,
    /// It stands for any drive that the scene's rules define, and has no name of its own in a scene.
    pub is_scripted: bool,
    /// It answers to living matter, and a scene that has such matter adds it to every stack.
    pub minds_matter: bool,
    /// The files of rules that it runs. If a body has no rule of its name, they give its answer too.
    pub code: &'static [Code],
}

/// A file in the language of a scene's rules.
#[derive(Debug, PartialEq, Eq)]
pub struct Code {
    pub name: &'static str,
    pub text: &'static str,
}

/// A [`Code`] from the folder `life`.
macro_rules! code {
    ($name:literal) => {
        crate::catalog::Code {
            name: $name,
            text: include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/life/", $name)),
        }
    };
}
pub(crate) use code;

impl DriveInfo {
    pub const PLAIN: Self = Self {
        name: "",
        about: "",
        settings: &[],
        variables: &[],
        is_passive: false,
        handles_matter: false,
        reads_centre: false,
        walks: false,
        is_scripted: false,
        minds_matter: false,
        code: &[],
    };

    /// Whether rules work out its answer, and leave that in its variables.
    pub fn is_answered_by_rules(&self) -> bool {
        self.variables.first().is_some_and(Variable::is_answer)
    }

    /// The words of its block in the species table.
    pub fn words(&self) -> u32 {
        self.settings.last().map_or(DRIVE_HEADER, |last| last.word + last.value.words())
    }
}

/// A signed word that a drive keeps for each creature. It starts at 0, and becomes the column
/// `DRIVE.NAME` of the species that have the drive.
#[derive(Clone, Copy, Debug)]
pub struct Variable {
    pub symbol: &'static str,
    pub name: &'static str,
    /// A save may hold nothing outside these.
    pub least: i32,
    pub most: i32,
    /// How many steps make one of what users see.
    pub steps: f64,
}

impl Variable {
    /// Whether it only carries the answer of a drive's rules to the body, as those of `answer.rs` do.
    pub fn is_answer(&self) -> bool {
        crate::answer::VARIABLES.iter().any(|own| own.symbol == self.symbol)
    }
}

/// Declares `VARIABLES`, and for each a constant to hand to `recall` and `remember`.
macro_rules! variables {
    ($($(#[$doc:meta])* $symbol:ident = $name:literal in $least:literal ..= $most:literal $(per $steps:literal)?,)*) => {
        pub const VARIABLES: &[crate::catalog::Variable] = &[$(crate::catalog::Variable {
            symbol: stringify!($symbol), name: $name, least: $least, most: $most, steps: [$($steps,)? 1.0][0],
        }),*];
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Slot { $($symbol),* }
        $($(#[$doc])* pub const $symbol: u32 = Slot::$symbol as u32;)*
    };
}
pub(crate) use variables;

/// Where the settings of a body, and of a drive, start in their block.
pub const BODY: u32 = BODY_HEADER;
pub const DRIVE: u32 = DRIVE_HEADER;

/// Declares `SETTINGS`, and for each that has a symbol a constant: its word in the block.
macro_rules! settings {
    (from $first:ident; $($symbol:tt = $setting:expr,)*) => {
        pub const SETTINGS: &[crate::catalog::Setting] = &crate::catalog::placed(
            crate::catalog::$first,
            [$(crate::catalog::Setting { symbol: stringify!($symbol), ..$setting }),*],
        );
        $(pub const $symbol: u32 = crate::catalog::word_of(SETTINGS, stringify!($symbol));)*
    };
}
pub(crate) use settings;

/// The settings one after another, from word `first` on.
pub const fn placed<const N: usize>(first: u32, mut settings: [Setting; N]) -> [Setting; N] {
    let (mut word, mut index) = (first, 0);
    while index < N {
        settings[index].word = word;
        word += settings[index].value.words();
        index += 1;
    }
    assert!(
        first != BODY || word < BODY_WORDS,
        "the last word is the body's own: raise `BODY_WORDS`"
    );
    settings
}

pub const fn word_of(settings: &[Setting], symbol: &str) -> u32 {
    let mut index = 0;
    while !settings[index].symbol.eq_ignore_ascii_case(symbol) {
        index += 1;
    }
    settings[index].word
}

/// A key of a scene that becomes a word of the species table.
#[derive(Clone, Copy, Debug)]
pub struct Setting {
    /// Its place in its block, and the constant that rules know that by, or `_`.
    pub word: u32,
    pub symbol: &'static str,
    pub name: &'static str,
    pub value: Value,
    pub about: &'static str,
    /// It holds for a whole species, so no creature can evolve its own.
    pub is_shared: bool,
}

/// A setting's type and default.
#[derive(Clone, Copy, Debug)]
pub enum Value {
    Number(Number),
    Flag(bool),
    /// The name of a material; the rules see its row. It can be air only if that is the default.
    Material(&'static str),
    /// The name of a field, which naming it creates; the rules see its layer.
    Field(&'static str),
    /// Like `Field`, but none by default; then the rules see `UNSET`.
    OptionalField,
    /// The name of a field; without one the rules see `OWN_FIELD`.
    FieldOrOwn,
    /// A field's name, or a table of fields and weights; by default the species' own field. The rules
    /// see a count, and then a word for each.
    FieldWeights,
    /// One of some words, the first by default; the rules see its position.
    Choice(&'static [&'static str]),
    /// A number whose default depends on others, as the text says; without one the rules see `UNSET`.
    Derived(Number, &'static str),
    /// Like `FieldWeights`, but none by default.
    Scents,
    /// Species of any body; the rules see a bit for each. The drive's first three settings are then
    /// those of `QUERY_RADIUS`, `QUERY_VIEW` and `QUERY_SPECIES`.
    Species(Kin),
    /// Those of any body that a pather minds, by default as the text says; the rules see a bit for each.
    Pathers(&'static str),
    /// A table of a height and a distance, or none; the rules see the two words, or zeros.
    Jump,
    /// The rest lie in the pool. This is three numbers, of which the third may be left out.
    Vector(Number, [f64; 3]),
    /// Three sizes, or one for all three.
    Sizes(Number),
    /// A vector whose length does not count.
    Direction,
    /// A point of the world, by default its middle.
    Place,
    /// A count, and then that many points.
    Path,
}

/// Whom a drive looks at by default.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kin {
    /// Its own species. Such a drive sums over its neighbours.
    Own,
    Others,
    All,
}

#[derive(Clone, Copy, Debug)]
pub struct Number {
    pub unit: Unit,
    pub default: f64,
    pub min: f64,
    pub max: f64,
}

/// What a number measures, which decides how it becomes an integer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unit {
    /// A whole number of the named thing.
    Whole(&'static str),
    /// The named quantity, in 16.16.
    Fixed(&'static str),

    /// Cells a tick, as the share of a straight step's cost that is paid in a tick.
    Pace,
    /// In 65,536ths of a turn.
    Degrees,
}

impl Number {
    pub const fn new(unit: Unit, default: f64, min: f64, max: f64) -> Self {
        Self { unit, default, min, max }
    }

    pub const fn share(default: f64) -> Self {
        Self::new(Unit::Fixed("share"), default, 0.0, 1.0)
    }

    pub const fn whole(of: &'static str, default: u32, min: u32, max: u32) -> Self {
        Self::new(Unit::Whole(of), default as f64, min as f64, max as f64)
    }

    pub const fn degrees(default: f64, max: f64) -> Self {
        Self::new(Unit::Degrees, default, 0.0, max)
    }

    pub const fn cells(default: f64, min: f64, max: f64) -> Self {
        Self::new(Unit::Fixed("cells"), default, min, max)
    }

    /// A level of a field.
    pub const fn level(default: f64) -> Self {
        Self::new(Unit::Fixed("level"), default, 0.0, 4000.0)
    }
}

impl Setting {
    pub const fn new(name: &'static str, value: Value, about: &'static str) -> Self {
        Self { word: 0, symbol: "_", name, value, about, is_shared: false }
    }

    pub const fn shared(self) -> Self {
        Self { is_shared: true, ..self }
    }

    pub const fn number(name: &'static str, number: Number, about: &'static str) -> Self {
        Self::new(name, Value::Number(number), about)
    }
}

impl Value {
    /// How many it takes in its block.
    pub const fn words(self) -> u32 {
        match self {
            Self::Jump => 2,
            Self::FieldWeights | Self::Scents => 1 + crate::stack::stacks::MAX_WEIGHTED_FIELDS,
            _ => 1,
        }
    }
}

#[test]
fn drives_that_look_at_neighbours_start_with_the_keys_of_a_look() {
    use crate::index::neighbour_index::{QUERY_RADIUS, QUERY_SPECIES, QUERY_VIEW};

    let looks =
        |drive: &&&DriveInfo| drive.settings.iter().any(|s| matches!(s.value, Value::Species(_)));
    for drive in BODIES.iter().flat_map(|body| body.drives).filter(looks) {
        let first: Vec<_> = drive.settings[..3].iter().map(|s| (s.word, s.name)).collect();
        assert_eq!(
            first,
            [(QUERY_RADIUS, "radius"), (QUERY_VIEW, "view"), (QUERY_SPECIES, "species")]
        );
    }
}
