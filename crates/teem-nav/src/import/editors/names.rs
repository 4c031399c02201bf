//! What a name or a class says that a thing is.

use crate::Tile;
use crate::import::Import;
use crate::import::options::Kind;

/// What the options say of a thing's number or of one of its names, or else what those names say.
pub fn kind_of(options: &Import, number: Option<u32>, names: &[impl AsRef<str>]) -> Option<Kind> {
    let names = || names.iter().map(|name| name.as_ref().trim()).filter(|name| !name.is_empty());
    number
        .and_then(|number| options.told(&number.to_string()))
        .or_else(|| names().find_map(|name| options.told(name)))
        .or_else(|| names().find_map(said_by))
}

/// Only whole words count, so that `outdoor` and `tadpole` say nothing.
fn said_by(name: &str) -> Option<Kind> {
    let words = words(name);
    let says =
        |word: &str| words.contains(&format!(" {word} ")) || words.contains(&format!(" {word}s "));
    match () {
        () if says("shortcut") || says("short cut") => Some(Kind::Shortcut),
        () if says("exit") || says("door") => Some(Kind::Exit),
        () if says("ladder") || says("pole") => Some(Kind::Tile(Tile::Pole)),
        () => None,
    }
}

/// `RopeLadder_2` as ` rope ladder `, give or take spaces.
fn words(name: &str) -> String {
    let (mut words, mut after_lower) = (String::from(" "), false);
    for letter in name.chars() {
        if !letter.is_alphabetic() || letter.is_uppercase() && after_lower {
            words.push(' ');
        }
        words.extend(letter.to_lowercase().filter(|letter| letter.is_alphabetic()));
        after_lower = letter.is_lowercase();
    }
    words + " "
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_says_what_its_whole_words_say() {
        let pole = Some(Kind::Tile(Tile::Pole));
        for name in ["ladder", "RopeLadder", "LADDERS", "pole_2", "fire-pole", "Ladder2"] {
            assert_eq!(said_by(name), pole, "{name}");
        }
        for name in ["Exit", "level exit", "BossDoor", "doors"] {
            assert_eq!(said_by(name), Some(Kind::Exit), "{name}");
        }
        for name in ["shortcut", "ShortCut", "shortcut_exit"] {
            assert_eq!(said_by(name), Some(Kind::Shortcut), "{name}");
        }
        for name in ["outdoor", "tadpole", "Indoors", "exited", ""] {
            assert_eq!(said_by(name), None, "{name}");
        }
    }
}
