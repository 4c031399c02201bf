//! The levels that `teem-nav` reads, as a world's map.

use std::path::Path;

use image::RgbaImage;
use teem_nav::text::BAKED;
use teem_nav::{Import, Level, Tile};
use teem_rules::cell::cells::{AIR, ROCK};

use super::document::Node;
use super::fixtures::Fixtures;
use super::map::{Drawing, nearest_material};
use super::schema::{MAP_AS, MAP_LAYER, MAP_LEVEL, MAP_TILES, MAP_WORLD};
use super::section::Section;
use super::{MaterialInfo, Origin};
use crate::Result;

/// The colours of a level's picture, and how far off a channel may be.
const WALL: [u8; 3] = [0, 0, 0];
const OPEN: [u8; 3] = [255, 255, 255];
const MARKS: [[u8; 3]; 2] = [[0, 255, 0], [0, 0, 255]];
const TOLERANCE: u8 = 32;

pub fn read(world: Section<'_>, path: &Path, bytes: &[u8], origin: &Origin) -> Result<Drawing> {
    let options = options(world)?;
    let mut warnings = Vec::new();
    let level = match bytes.starts_with(BAKED) {
        true => Level::from_bytes(bytes, &options).map_err(|e| format!("{}: {e}", path.display())),
        // It may name other files, such as its tilesets.
        false => options.open(path).map_err(|e| e.to_string()).map(|(atlas, report)| {
            warnings.extend(report.warnings().iter().map(|warning| origin.say(warning)));
            atlas.level().clone()
        }),
    };
    let level = level.map_err(|why| origin.error(why.replace("with --", "with world.map_")))?;
    let material = |tile: &Tile| match tile {
        Tile::Solid | Tile::Platform | Tile::Water => ROCK,
        _ => AIR,
    } as u8;
    Ok(Drawing {
        size: level.size(),
        materials: level.tiles().iter().map(material).collect(),
        fixtures: Fixtures::of(&level),
        warnings,
        ..Drawing::blank(origin)
    })
}

fn options(world: Section<'_>) -> Result<Import> {
    let mut options = Import::default();
    if let Some(layers) = world.get(&MAP_LAYER) {
        for layer in layers.one_or_many() {
            options = options.layer(layer.text()?);
        }
    }
    if let Some(whole) = world.get(&MAP_WORLD) {
        match whole.text() {
            Ok(name) => options = options.world_named(name),
            Err(_) if whole.flag()? => options = options.world(),
            Err(_) => {}
        }
    }
    if let Some(level) = world.get(&MAP_LEVEL) {
        options = options.level(level.text()?);
    }
    let rules = world.get(&MAP_TILES).map(|list| list.list("a list such as [\"3=pole\"]"));
    rules.transpose()?.unwrap_or_default().iter().try_fold(options, with_rule)
}

fn with_rule(options: Import, rule: &Node) -> Result<Import> {
    let parts = rule.text()?.rsplit_once('=').filter(|(value, _)| !value.trim().is_empty());
    let (value, kind) = parts.ok_or_else(|| rule.expected("VALUE=KIND, as in \"3=pole\""))?;
    match (kind.trim().to_lowercase().as_str(), kind.parse()) {
        ("exit" | "door", _) => Ok(options.exit(value)),
        ("shortcut", _) => Ok(options.shortcut(value)),
        (_, Ok(tile)) => Ok(options.tile(value, tile)),
        (_, Err(why)) => Err(rule.origin.error(format!("{why}, or exit, door and shortcut"))),
    }
}

/// Refuses the keys of a `map_file` where there is none, unless a later `map` has replaced it.
pub fn refuse_idle_keys(world: Section<'_>, reads_a_file: bool) -> Result<()> {
    let replaced_at = world.get(&super::schema::MAP).map_or(0, |map| map.origin.rank());
    let keys = [&MAP_LAYER, &MAP_LEVEL, &MAP_WORLD, &MAP_TILES].map(|key| world.get(key));
    match keys
        .into_iter()
        .chain([world.get(&MAP_AS)])
        .flatten()
        .find(|key| !reads_a_file && key.origin.rank() >= replaced_at)
    {
        Some(key) => Err(key.origin.error("this key needs a `map_file`")),
        None => Ok(()),
    }
}

/// Whether a picture is black on white or on nothing, with at most exits and poles. Read as
/// materials it would have no walls, unless the scene has given one of those colours to its own.
pub fn is_picture_of_one(image: &RgbaImage, materials: &[MaterialInfo]) -> bool {
    let is_near = |pixel: &[u8], colour: [u8; 3]| {
        pixel.iter().zip(colour).all(|(own, other)| own.abs_diff(other) <= TOLERANCE)
    };
    let (mut walls, mut open) = (false, false);
    for &image::Rgba(pixel) in image.pixels() {
        let is_air = || nearest_material(pixel, materials) == 0;
        if pixel[3] < 128 || is_near(&pixel, OPEN) && is_air() {
            open = true;
        } else if is_near(&pixel, WALL) && is_air() {
            walls = true;
        } else if !MARKS.iter().any(|&mark| {
            is_near(&pixel, mark) && !materials.iter().any(|own| is_near(&own.colour, mark))
        }) {
            return false;
        }
    }
    walls && open
}
