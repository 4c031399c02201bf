//! What the shader is told: the constants that it shares with the software, and the facts of one picture.

use bytemuck::{Pod, Zeroable};
use teem_scene::PLOT_SHIFT;
use teem_scene::tables::{MAX_FIELDS, MAX_MATERIALS, MAX_SPECIES};

use crate::colour::{BACKDROP, Rgb};
use crate::fluids::Kind;
use crate::ground::Cast;
use crate::steerers::{self, coat, crowd};
use crate::{SCENT_RANGE, fluids, ground, meadow, trail};

/// For a position or an index that there is none of.
pub const NONE: u32 = u32::MAX;

/// In the top byte of a material's word, above its `Kind`.
pub const IS_HOT: u32 = 1 << 27;
pub const IS_POWDER: u32 = 1 << 28;

/// The words of each sample and of each pixel that the kernels work in.
pub const SAMPLE_WORDS: usize = 3;
pub const DOT_WORDS: usize = 5;

/// A species' square dots lie over those of an earlier layer.
#[derive(Clone, Copy)]
pub enum Layer {
    Agents = 1,
    Microbes,
    Ants,
    Pathers,
}

macro_rules! brief {
    ($($(#[$doc:meta])* $name:ident: $kind:ident $([$length:expr])?,)*) => {
        /// A colour is a word as [`packed`] gives it. A name in `_at` is a position among the words after the brief.
        #[repr(C)]
        #[derive(Clone, Copy, Pod, Zeroable)]
        pub struct Brief { $($(#[$doc])* pub $name: brief!(@rust $kind $($length)?),)* }

        fn brief_in_wgsl() -> String {
            let members = [$(format!("{}: {}", stringify!($name), brief!(@wgsl $kind $($length)?))),*];
            format!("struct Brief {{ {} }}\n", members.join(", "))
        }
    };
    (@rust $kind:ident) => { $kind };
    (@rust $kind:ident $length:expr) => { [$kind; $length] };
    (@wgsl $kind:ident) => { stringify!($kind) };
    (@wgsl $kind:ident $length:expr) => { format!("array<{}, {}>", stringify!($kind), $length) };
}

brief! {
    /// In pixels.
    size: u32[2],
    pitch: u32,
    /// Pixels a cell, and the picture's corner from the corner of the samples, in cells.
    scale: f32,
    offset: f32[2],
    has_sky: u32,
    sky: u32[2],
    floor: u32,
    floor_grain: f32,
    materials: u32[MAX_MATERIALS],
    /// The plots, if there is grass: their columns, and the rows that `soil_at` has.
    plot_columns: u32,
    plot_rows: u32[2],
    water: u32,
    heat: u32,
    flicker: u32,
    /// The colour of each field that glows plainly, and the curve of their opacity.
    scents: u32[MAX_FIELDS],
    opacity: f32[2],
    /// For each field that has a palette.
    ramps_at: u32[MAX_FIELDS],
    per_level: f32[MAX_FIELDS],
    /// By species: its colour, and its dots' side and `Layer`.
    coats: u32[MAX_SPECIES],
    sides: u32[MAX_SPECIES],
    layers: u32[MAX_SPECIES],
    /// For steerers, as in `Lens`, `Coats` and `crowd.rs`.
    eye: f32[3],
    axes: f32[9],
    centre: f32[2],
    focal: f32,
    near: f32,
    fog_span: f32[2],
    second_axis: u32,
    one_in: u32,
    horizon_at: u32,
    soil_at: u32,
    /// A whole picture to draw on, and the distance at which obstacles hide each pixel.
    hall_at: u32,
    screens_at: u32,
    samples_at: u32,
    /// The pixels that hold a steerer, the steerers in them all, and then the words of each pixel.
    dots_at: u32,
    pixels_at: u32,
}

pub fn packed([red, green, blue]: Rgb) -> u32 {
    u32::from_le_bytes([red, green, blue, 0])
}

fn colour([red, green, blue]: Rgb) -> String {
    format!("vec3<f32>({red}, {green}, {blue})")
}

fn list<T: Copy>(items: &[T], in_wgsl: impl Fn(T) -> String) -> String {
    format!("array({})", items.iter().map(|&item| in_wgsl(item)).collect::<Vec<_>>().join(", "))
}

/// It is a part of `teem-gpu`'s shader, whose buffers and functions it uses.
pub fn shader() -> String {
    let (float, word) = (|value: f32| format!("{value:?}f"), |value: usize| format!("{value}u"));
    let cast = |([right, down], shade): Cast| format!("vec3<f32>({right}, {down}, {shade})");
    let constants = [
        ("NONE", word(NONE as usize)),
        ("IS_HOT", word(IS_HOT as usize)),
        ("IS_POWDER", word(IS_POWDER as usize)),
        ("SAMPLE_WORDS", word(SAMPLE_WORDS)),
        ("DOT_WORDS", word(DOT_WORDS)),
        ("PATHERS", word(Layer::Pathers as usize)),
        ("AIR", word(Kind::Air as usize)),
        ("GAS", word(Kind::Gas as usize)),
        ("LIQUID", word(Kind::Liquid as usize)),
        ("GLASS", word(Kind::Glass as usize)),
        ("OPAQUE", word(Kind::Opaque as usize)),
        ("BACKDROP", colour(BACKDROP)),
        ("SHADES", word(ground::SHADES)),
        ("GRAIN", float(ground::GRAIN)),
        ("BACKGROUND_GRAIN", float(ground::BACKGROUND_GRAIN)),
        ("SKY_DEPTH", float(ground::SKY_DEPTH)),
        ("TUNNEL", list(&ground::TUNNEL, colour)),
        ("DAYLIGHT_DEPTH", float(ground::DAYLIGHT_DEPTH)),
        ("GALLERY_HEIGHT", word(ground::GALLERY_HEIGHT)),
        ("ROOF_CASTS", list(&ground::ROOF_CASTS, cast)),
        ("ROOF_CASTS_LENGTH", word(ground::ROOF_CASTS.len())),
        ("GRASS_LENGTH", word(meadow::GRASS.len())),
        ("SHORE_LENGTH", word(meadow::SHORE.len())),
        ("CASTS_LENGTH", word(meadow::CASTS.len())),
        ("PLOT", float((1 << PLOT_SHIFT) as f32)),
        ("GRASS", list(&meadow::GRASS, colour)),
        ("TUFTS", float(meadow::TUFTS)),
        (
            "SHORE",
            list(&meadow::SHORE, |(sand, share)| format!("vec4({}, {share:?})", colour(sand))),
        ),
        ("SHADOW", colour(meadow::SHADOW)),
        ("CASTS", list(&meadow::CASTS, cast)),
        ("DEEP", colour(fluids::DEEP)),
        ("HALF_DEPTH", float(fluids::HALF_DEPTH)),
        ("BLAZE", colour(fluids::BLAZE)),
        ("FIRELIGHT", colour(fluids::FIRELIGHT)),
        ("FULL_HEAT", float(fluids::FULL_HEAT)),
        ("SCENT_BITS", list(&SCENT_RANGE, |level| word(level.to_bits() as usize))),
        ("RAMP_STEPS", word(trail::STEPS)),
        ("SWING", list(&coat::SWING, |[r, g, b]| format!("vec3<f32>({r}, {g}, {b})"))),
        ("HALF_COVER", float(crowd::HALF_COVER)),
        ("HAZE", colour(steerers::HAZE)),
        ("FOG", float(steerers::FOG)),
    ];
    let mut text = brief_in_wgsl();
    text.extend(constants.map(|(name, value)| format!("const DRAWN_{name} = {value};\n")));
    text + include_str!("ground.wgsl")
        + include_str!("fluids.wgsl")
        + include_str!("dots.wgsl")
        + include_str!("pixels.wgsl")
}
