//! Worlds drawn as text or as a PNG, or taken from a level.

use std::io::Cursor;

use image::{ImageFormat, ImageReader, RgbaImage};

use super::document::Node;
use super::fixtures::{Fixtures, Sketch};
use super::schema::{MAP, MAP_AS, MAP_FILE, MAP_TILES, MAX_SIDE};
use super::section::Section;
use super::{MaterialInfo, Origin, level};
use crate::text;
use crate::{Result, memory};

pub const AIR_LETTER: char = '.';
pub const ANT_LETTER: char = 'a';
/// For a PNG's colour profile and notes, which are packed and could swell to any size.
const MOST_BESIDE_PIXELS: u64 = 32 << 20;

pub struct Drawing {
    pub origin: Origin,
    pub size: [u32; 2],
    /// A material for each cell, row by row.
    pub materials: Vec<u8>,
    pub ants: Vec<[usize; 2]>,
    pub ant_species: usize,
    pub fixtures: Fixtures,
    /// What the importer of a level has to say.
    pub warnings: Vec<String>,
}

/// The world's map, from whichever of `map` and `map_file` was given last.
pub fn read(world: Section<'_>, materials: &[MaterialInfo]) -> Result<Option<Drawing>> {
    let (inline, file) = (world.get(&MAP), world.get(&MAP_FILE));
    let rank = |node: Option<&Node>| node.map(|node| node.origin.rank());
    level::refuse_idle_keys(world, rank(file) >= rank(inline) && file.is_some())?;
    match (inline, file) {
        (Some(_), Some(node)) if rank(inline) == rank(file) => {
            Err(node.origin.error("give `map` or `map_file`, not both"))
        }
        (Some(node), _) if rank(inline) > rank(file) => {
            let text = text::normalise(node.text()?);
            // TOML drops the line break after the opening quotes of a multi-line string.
            let at_line = |line: usize, why: String| {
                let line = node
                    .origin
                    .line
                    .map(|first| first + if text.contains('\n') { line } else { 0 });
                Origin { line, ..node.origin.clone() }.error(why)
            };
            from_text(&text, materials, &node.origin)
                .map(Some)
                .map_err(|(line, why)| at_line(line, why))
        }
        (_, Some(node)) => from_file(world, node, materials).map(Some),
        _ => Ok(None),
    }
}

fn from_file(world: Section<'_>, node: &Node, materials: &[MaterialInfo]) -> Result<Drawing> {
    let path = node.origin.layer.folder.join(node.text()?);
    let unreadable =
        |why: String| node.origin.error(format!("cannot read {}: {why}", path.display()));
    let bytes = text::read_limited(&path, Some(teem_nav::text::BAKED))
        .map_err(|e| unreadable(e.to_string()))?;
    let as_level = || level::read(world, &path, &bytes, &node.origin);
    let reading = world.choice(&MAP_AS)?;
    if reading == "level" || world.get(&MAP_TILES).is_some() {
        return as_level();
    }
    if bytes.starts_with(b"\x89PNG") {
        let image = decode_png(&bytes).map_err(unreadable)?;
        if reading == "auto" && level::is_picture_of_one(&image, materials) {
            return as_level();
        }
        let size = image.dimensions().into();
        let materials = image.pixels().map(|pixel| nearest_material(pixel.0, materials)).collect();
        return Ok(Drawing { size, materials, ..Drawing::blank(&node.origin) });
    }
    let drawn = text::decode(&bytes).map_err(unreadable).and_then(|text| {
        from_text(&text, materials, &node.origin)
            .map_err(|(line, why)| node.origin.error(format!("{}:{line}: {why}", path.display())))
    });
    match drawn {
        Err(_) if teem_nav::text::announces_itself(&bytes) => as_level(),
        // Levels come in a few more encodings than scenes do.
        Err(error) if reading == "auto" => as_level().or(Err(error)),
        drawn => drawn,
    }
}

/// An error comes with its line of the text, counted from 1.
fn from_text(
    text: &str,
    materials: &[MaterialInfo],
    origin: &Origin,
) -> std::result::Result<Drawing, (usize, String)> {
    let ants = text.bytes().filter(|byte| byte.eq_ignore_ascii_case(&(ANT_LETTER as u8))).count();
    let needed = 2 * (text.len() as u64 + size_of::<[usize; 2]>() as u64 * ants as u64);
    memory::check_for("this map", needed).map_err(|refusal| (1, refusal.to_string()))?;
    let lines = (1..).zip(text.trim_end().lines().map(str::trim));
    let (mut drawing, mut sketch) = (Drawing::blank(origin), Sketch::default());
    for (y, (line, row)) in lines.skip_while(|(_, row)| row.is_empty()).enumerate() {
        let width = row.chars().count();
        if width.max(y + 1) > MAX_SIDE as usize {
            return Err((line, format!("a map's side is at most {MAX_SIDE} cells")));
        }
        if y > 0 && width != drawing.size[0] as usize {
            let first = drawing.size[0];
            return Err((
                line,
                format!(
                    "the map is ragged: row {} has {width} cells, and the first has {first}",
                    y + 1
                ),
            ));
        }
        drawing.size = [width as u32, y as u32 + 1];
        for (x, letter) in row.chars().enumerate() {
            let meaning =
                meaning(letter, materials).or_else(|| meaning(other_case(letter), materials));
            let fixture = || sketch.draw(letter, [x as u32, y as u32], line).then_some(Some(0));
            let meaning = meaning.or_else(fixture);
            let meaning = meaning.ok_or_else(|| (line, unknown_letter(letter, x, y, materials)))?;
            drawing.materials.push(meaning.unwrap_or(0));
            drawing.ants.extend(meaning.is_none().then_some([x, y]));
        }
    }
    drawing.fixtures = sketch.finish()?;
    if drawing.materials.is_empty() { Err((1, "the map is empty".into())) } else { Ok(drawing) }
}

/// Whether a map would read this letter as a material.
pub fn is_taken(letter: char, materials: &[MaterialInfo]) -> bool {
    materials.iter().any(|material| [letter, other_case(letter)].contains(&material.letter))
}

/// A material, or `Some(None)` for an ant.
fn meaning(letter: char, materials: &[MaterialInfo]) -> Option<Option<u8>> {
    let material = materials.iter().position(|material| material.letter == letter);
    material.map(|index| Some(index as u8)).or((letter == ANT_LETTER).then_some(None))
}

fn other_case(letter: char) -> char {
    let other = if letter.is_uppercase() {
        letter.to_lowercase().next()
    } else {
        letter.to_uppercase().next()
    };
    other.unwrap_or(letter)
}

fn unknown_letter(letter: char, x: usize, y: usize, materials: &[MaterialInfo]) -> String {
    let known: Vec<_> = materials.iter().map(|m| format!("`{}` {}", m.letter, m.name)).collect();
    let (row, column, known) = (y + 1, x + 1, known.join(", "));
    format!(
        "unknown letter {letter:?} in row {row}, column {column}; the choices are {known}, `a` an ant, \
         `E` an exit, `|` a pole, `=` a platform, `~` water, and a digit for each end of a shortcut"
    )
}

fn decode_png(bytes: &[u8]) -> std::result::Result<RgbaImage, String> {
    let reader = |pixels: u64| {
        let mut limits = image::Limits::no_limits();
        limits.max_alloc = Some(8 * pixels + MOST_BESIDE_PIXELS);
        let mut reader = ImageReader::with_format(Cursor::new(bytes), ImageFormat::Png);
        reader.limits(limits);
        reader
    };
    let (width, height) = reader(0).into_dimensions().map_err(|e| e.to_string())?;
    if width.max(height) > MAX_SIDE {
        return Err(format!(
            "it is {width}×{height}, and a map's side is at most {MAX_SIDE} cells"
        ));
    }
    // Up to eight bytes a pixel as decoded, four as RGBA, and one as a material.
    let pixels = u64::from(width) * u64::from(height);
    memory::check_host(pixels * 13 + MOST_BESIDE_PIXELS).map_err(|e| e.to_string())?;
    Ok(reader(pixels).decode().map_err(|e| e.to_string())?.into_rgba8())
}

/// Transparent, white, black and sky blue are all air, since any may be a drawing's background.
pub fn nearest_material([r, g, b, alpha]: [u8; 4], materials: &[MaterialInfo]) -> u8 {
    let backgrounds = [(0, [0, 0, 0]), (0, [160, 200, 235])];
    let colours = (0..).zip(materials.iter().map(|material| material.colour)).chain(backgrounds);
    let distance = |colour: [u8; 3]| {
        [r, g, b].iter().zip(colour).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum::<u32>()
    };
    // A material wins a tie with air.
    let nearest = colours.min_by_key(|&(index, colour)| (distance(colour), index == 0));
    nearest.filter(|_| alpha >= 128).map_or(0, |(index, _)| index)
}

impl Drawing {
    pub(super) fn blank(origin: &Origin) -> Self {
        Self {
            origin: origin.clone(),
            size: [0, 0],
            materials: Vec::new(),
            ants: Vec::new(),
            ant_species: 0,
            fixtures: Fixtures::default(),
            warnings: Vec::new(),
        }
    }
}
