//! Tiled's worlds (`.world`), which list their maps or find them by a pattern.

use std::path::{Path, PathBuf};

use regex_lite::Regex;
use serde::Deserialize;

use crate::error::ensure;
use crate::import::editors::{beside, json, load};
use crate::import::source::excerpt;
use crate::{Error, Result};

#[derive(Default, Deserialize)]
#[serde(default)]
struct World {
    maps: Vec<Entry>,
    patterns: Vec<Pattern>,
}

/// A map's place and size are in pixels.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Entry {
    pub file_name: String,
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Pattern {
    regexp: String,
    multiplier_x: Option<f64>,
    multiplier_y: Option<f64>,
    offset_x: f64,
    offset_y: f64,
    map_width: Option<f64>,
    map_height: Option<f64>,
}

/// The maps of the world whose file is at `path`.
pub fn maps(text: &str, path: Option<&Path>) -> Result<Vec<Entry>> {
    let World { mut maps, patterns } = json(text)?;
    let files = match patterns.is_empty() {
        true => Vec::new(),
        false => files_in(&beside(path, ".")?),
    };
    for pattern in patterns {
        let shown = excerpt(&pattern.regexp);
        let regex = Regex::new(&pattern.regexp)
            .map_err(|why| Error::new(format!("the pattern `{shown}` is not valid: {why}")))?;
        ensure!(regex.captures_len() == 3, "the pattern `{shown}` must capture an x and a y");
        let step = [pattern.multiplier_x, pattern.multiplier_y].map(|it| it.unwrap_or(1.0));
        for name in files.iter().filter_map(|file| file.file_name()?.to_str()) {
            let Some(found) = regex.captures(name) else { continue };
            let number = |i| found.get(i)?.as_str().parse::<i32>().ok().map(f64::from);
            let (x, y) = number(1).zip(number(2)).ok_or_else(|| {
                Error::new(format!("the pattern `{shown}` captures no numbers in `{name}`"))
            })?;
            maps.push(Entry {
                file_name: name.into(),
                x: x * step[0] + pattern.offset_x,
                y: y * step[1] + pattern.offset_y,
                width: pattern.map_width.unwrap_or(step[0].abs()),
                height: pattern.map_height.unwrap_or(step[1].abs()),
            });
        }
    }
    ensure!(!maps.is_empty(), "the world has no maps");
    Ok(maps)
}

/// The world that a map is part of, in its folder or the one above: its file, its maps, and which
/// of those the map is.
pub fn around(map: &Path) -> Option<(PathBuf, Vec<Entry>, usize)> {
    let map = map.canonicalize().ok()?;
    let files = map.ancestors().skip(1).take(2).flat_map(files_in);
    files.filter(|file| file.extension().is_some_and(|end| end == "world")).find_map(|file| {
        let maps = load(&file, |text| maps(text, Some(&file))).ok()?;
        let path_of =
            |entry: &Entry| beside(Some(&file), &entry.file_name).ok()?.canonicalize().ok();
        let own = maps.iter().position(|entry| path_of(entry).as_ref() == Some(&map))?;
        Some((file, maps, own))
    })
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let mut files: Vec<_> = entries.map(|entry| entry.path()).collect();
    files.sort();
    files
}
