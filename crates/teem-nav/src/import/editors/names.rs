//! What a name or a class says that a thing is.

use crate::Tile;
use crate::import::Import;
use crate::import::options::Kind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Said {
    Kind(Kind),
    Wall,
    /// A thing that at most goes with a door or a wall, as a key does.
    Accessory,
}

/// What these come after, they only belong to: a `DoorKey` is a key, and a `KeyDoor` a door.
const ACCESSORIES: &str = "alarm arrow bell button camera card chain chime code console control \
    controller counter cue dialog dialogue effect enemy fx glow guard handle hinge hint indicator \
    item keeper key keycard keyhole keypad knob knocker lamp lantern lever light lock logic mat \
    message music note npc opener pad padlock panel particle pickup plate sensor sfx shadow sound \
    spawn spawner switch terminal text timer token torch tutorial unlocker valve";
/// Wherever these stand in a name, the thing is not the real one.
const LIKENESSES: &str = "deco decor decoration decorative fake icon label painted painting \
    picture poster sign signpost";
const WALLS: &str = "wall solid collision collider collide collidable";
const WATERS: &str = "water lake river pond pool sea ocean";
const ONE_WAY: [&str; 8] = [
    "oneway",
    "semisolid",
    "jumpthrough",
    "jumpthru",
    "dropthrough",
    "passthrough",
    "fallthrough",
    "platform",
];
/// These may follow `water`, `platform` or `wall`, and leave it one.
const QUALIFIERS: &str = "area block body bottom box center centre collider collision corner deep \
    edge end floor grid layer ledge left mask mid middle object platform rect region right shallow \
    shape surface tile top volume zone north south east west polygon line map data group main front";
const PREPOSITIONS: &str = "to for from of near by with at behind above beside";
/// These name what is seldom meant as rock.
const NOT_ROCK: &str = "water lava acid liquid swamp mud air empty sky road path walkable";
const DESTINATIONS: &str = "to target destination dest goto exit out end link linked other \
    partner pair next arrival";

/// What the options say of a thing's number or of one of its names.
pub fn told(options: &Import, number: Option<u32>, names: &[String]) -> Option<Kind> {
    let mut names = names.iter().map(|name| name.trim()).filter(|name| !name.is_empty());
    number
        .and_then(|number| options.told(&number.to_string()))
        .or_else(|| names.find_map(|name| options.told(name)))
}

/// The first name that says anything decides, but a door that is also called solid is a door.
pub fn said(names: &[String]) -> Option<Said> {
    let names = names.iter().filter(|name| !name.is_empty());
    names.filter_map(|name| said_by(&words(name))).min_by_key(|&said| said == Said::Wall)
}

/// Whether a layer is named as the walls are, as `Collisions` and `Walls and doors` are.
pub fn is_for_walls(names: &[String]) -> bool {
    names.iter().map(|name| words(name)).any(|words| {
        !has(&words, "old draft backup copy unused back background bg")
            && words.split(|word| word == "and").any(|part| said_by(part) == Some(Said::Wall))
    })
}

/// Whether one of the names has one of these words, which are parted by spaces.
pub fn mentions(names: &[String], list: &str) -> bool {
    names.iter().any(|name| has(&words(name), list))
}

pub fn is_seldom_rock(names: &[String]) -> bool {
    mentions(names, NOT_ROCK)
}

/// Whether a field is named as if it held where a shortcut leads.
pub fn is_destination(field: &str) -> bool {
    has(&words(field), DESTINATIONS)
}

/// Whether a field is named as if it held a door's key or switch.
pub fn is_accessory(field: &str) -> bool {
    let words = words(field);
    has(&words, ACCESSORIES) && !has(&words, DESTINATIONS) && !has(&words, "spawn pad")
}

/// Only whole words count, so that `outdoor` and `tadpole` say nothing.
fn said_by(words: &[String]) -> Option<Said> {
    // A `key to the door` is a key, and the `top of a ladder` is a ladder.
    if let Some(cut) = (1..words.len()).find(|&i| is(&words[i], PREPOSITIONS)) {
        let whole = || words[cut + 1..].split(|word| word == "of").find_map(said_by_noun);
        return said_by_noun(&words[..cut]).or_else(|| whole().filter(|_| words[cut] == "of"));
    }
    said_by_noun(words)
}

fn said_by_noun(words: &[String]) -> Option<Said> {
    // A term may be written as two words.
    let end_of = |term: &str| {
        (0..words.len()).rfind(|&i| {
            is(&words[i], term) || i > 0 && is(&format!("{}{}", words[i - 1], words[i]), term)
        })
    };
    let last = |list: &str| words.iter().rposition(|word| is(word, list));
    let is_head = |at: Option<usize>| {
        at.is_some_and(|at| words[at + 1..].iter().all(|it| it.len() == 1 || is(it, QUALIFIERS)))
    };
    let marks = [
        (end_of("shortcut"), Kind::Shortcut),
        (last("exit door"), Kind::Exit),
        (last("ladder pole"), Kind::Tile(Tile::Pole)),
    ];
    let noun = marks.iter().map(|mark| mark.0).chain([last(WALLS), last(WATERS), last("platform")]);
    let noun = noun.max().flatten();
    let is_denied = noun.is_some() && is(&words[0], "no not non");
    // An exit's trigger is the exit, and a door's is what opens it.
    let opens_a_door = last("door").is_some_and(|door| last("trigger") > Some(door));
    if has(words, LIKENESSES) || last(ACCESSORIES) > noun || is_denied || opens_a_door {
        return Some(Said::Accessory);
    }
    let one_way = ONE_WAY.map(end_of);
    match marks.iter().find(|mark| mark.0.is_some()) {
        Some(&(_, kind)) => Some(Said::Kind(kind)),
        None if has(words, "moving") => None,
        None if has(words, "solid") && one_way[1].is_none() && is_head(noun) => Some(Said::Wall),
        None if one_way.into_iter().any(is_head) => Some(Said::Kind(Kind::Tile(Tile::Platform))),
        None if is_head(last(WATERS)) => Some(Said::Kind(Kind::Tile(Tile::Water))),
        None => is_head(last(WALLS)).then_some(Said::Wall),
    }
}

/// Whether a word is in a list, or is the plural of one that is.
fn is(word: &str, list: &str) -> bool {
    let is_it = |known: &str| match word.strip_prefix(known) {
        Some("es") => known.ends_with(['h', 'x']),
        ending => matches!(ending, Some("" | "s")),
    };
    list.split_ascii_whitespace().any(is_it)
}

fn has(words: &[String], list: &str) -> bool {
    words.iter().any(|word| is(word, list))
}

/// `NPCRopeLadder_2` as `npc`, `rope` and `ladder`.
fn words(name: &str) -> Vec<String> {
    let (letters, mut spaced): (Vec<_>, _) = (name.chars().collect(), String::new());
    for (i, letter) in letters.iter().enumerate() {
        let is_lower = |i: usize| letters.get(i).is_some_and(|letter| letter.is_lowercase());
        let is_plural = letters.get(i + 1) == Some(&'s') && !is_lower(i + 2);
        let starts = is_lower(i.wrapping_sub(1)) || is_lower(i + 1) && !is_plural;
        if !letter.is_alphabetic() || letter.is_uppercase() && starts {
            spaced.push(' ');
        }
        spaced.extend(letter.to_lowercase().filter(|letter| letter.is_alphabetic()));
    }
    spaced.split_whitespace().map(Into::into).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn check(names: &str, expected: Option<Said>) {
        for name in names.split(',') {
            assert_eq!(said(&[name.into()]), expected, "{name}");
        }
    }

    #[test]
    fn a_name_says_what_its_whole_words_say() {
        let tile = |tile| Some(Said::Kind(Kind::Tile(tile)));
        check("ladder,RopeLadder,LADDERS,pole_2,fire-pole,top of ladder", tile(Tile::Pole));
        check("water,DeepWater,water_top,River,WaterCollision", tile(Tile::Water));
        check("platform,OneWay,one_way_platforms,SemiSolid,jump-thru", tile(Tile::Platform));
        check("Exit,level exit,NPCDoor,DOORs,door_north", Some(Said::Kind(Kind::Exit)));
        check("shortcut,ShortCut,shortcut_exit", Some(Said::Kind(Kind::Shortcut)));
        check("Walls,collision layer,solid_platform,StoneWall", Some(Said::Wall));
        check("outdoor,tadpole,Indoors,exited,,water_bottle,MovingPlatform,way to exit", None);
    }

    #[test]
    fn what_only_goes_with_a_door_is_no_door() {
        let accessories = "DoorSwitch,door_key_red,ExitSign,signExit,key for door,door switches,\
            ladder_shadow,ShortcutLever,fake_door,no_exit,DoorTrigger,wall torch";
        check(accessories, Some(Said::Accessory));
        check("KeyDoor,door to key room,ExitTrigger,door_locked", Some(Said::Kind(Kind::Exit)));
    }
}
