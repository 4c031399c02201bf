//! The keys of a scene, described once for the reader, the reference page and the window's sliders.
//!
//! The keys of bodies and drives are in `teem_rules::catalog`, beside their rules.

pub use teem_rules::catalog::{Number, Unit};
use teem_rules::sand::powder::MAX_SPAN;

use super::document::Node;
use crate::stroke::MAX_BRUSH;
use crate::{Error, ErrorKind, Result};

pub const SCENE_FORMAT: i128 = 1;
pub const MAX_SIDE: u32 = 32_768;
pub const MAX_CREATURES: u32 = 1 << 30;
/// The material of lakes and of rain.
pub const WATER: &str = "water";
/// The field that creatures flee, and the material that gives it off unasked.
pub const HEAT: &str = "heat";
pub const FIRE: &str = "fire";
/// The keys of `[world]` that go on acting after its start.
pub const WEATHER: [&str; 3] = [RAIN.name, SHOWER.name, DRY_SPELL.name];

#[derive(Debug)]
pub struct Key<T> {
    pub name: &'static str,
    pub form: T,
    pub about: &'static str,
}

/// One of some words, the first by default.
#[derive(Clone, Copy, Debug)]
pub struct Choice(pub &'static [&'static str]);

/// A value that its section reads in a way of its own: what it is, and its default, in words.
#[derive(Clone, Copy, Debug)]
pub struct Other(pub &'static str, pub &'static str);

/// What a key takes, for a program.
pub enum Form {
    Number(Number),
    Flag(bool),
    Choice(&'static [&'static str]),
    Other,
}

/// A key's row in the reference, and its place in the JSON Schema.
pub trait Described {
    fn name(&self) -> &'static str;
    fn form(&self) -> Form;
    /// What it takes, its default and what it means.
    fn row(&self) -> [String; 3];
}

impl Described for Key<Number> {
    fn name(&self) -> &'static str {
        self.name
    }

    fn form(&self) -> Form {
        Form::Number(self.form)
    }

    fn row(&self) -> [String; 3] {
        [range_in_words(self.form), self.form.default.to_string(), self.about.into()]
    }
}

impl Described for Key<bool> {
    fn name(&self) -> &'static str {
        self.name
    }

    fn form(&self) -> Form {
        Form::Flag(self.form)
    }

    fn row(&self) -> [String; 3] {
        ["true or false".into(), self.form.to_string(), self.about.into()]
    }
}

impl Described for Key<Choice> {
    fn name(&self) -> &'static str {
        self.name
    }

    fn form(&self) -> Form {
        Form::Choice(self.form.0)
    }

    fn row(&self) -> [String; 3] {
        let words: Vec<_> = self.form.0.iter().map(|word| format!("`\"{word}\"`")).collect();
        [words.join(" or "), words[0].clone(), self.about.into()]
    }
}

impl Described for Key<Other> {
    fn name(&self) -> &'static str {
        self.name
    }

    fn form(&self) -> Form {
        Form::Other
    }

    fn row(&self) -> [String; 3] {
        [self.form.0.into(), self.form.1.into(), self.about.into()]
    }
}

pub fn unit_name(unit: Unit) -> &'static str {
    match unit {
        Unit::Whole(name) | Unit::Fixed(name) => name,

        Unit::Pace => "cells a tick",
        Unit::Degrees => "degrees",
    }
}

pub fn range_in_words(number: Number) -> String {
    format!("{} to {} ({})", number.min, number.max, unit_name(number.unit))
}

/// A newer format is refused before its unknown keys are.
pub(super) fn check_format(tree: &Node) -> Result<()> {
    let Some(node) = tree.get(FORMAT.name) else { return Ok(()) };
    match node.whole(1, i32::MAX.into()).map_err(|_| node.expected("the number 1"))? {
        SCENE_FORMAT => Ok(()),
        newer => Err(Error::new(
            ErrorKind::Newer,
            node.origin.say(format!(
                "this teem reads format {SCENE_FORMAT}, not {newer}; the scene needs a newer teem"
            )),
        )),
    }
}

macro_rules! keys {
    ($list:ident: $($constant:ident $name:literal: $type:ty = $form:expr, $about:literal;)*) => {
        $(pub const $constant: Key<$type> = Key { name: $name, form: $form, about: $about };)*
        pub const $list: &[&dyn Described] = &[$(&$constant),*];
    };
}

keys! { TOP_KEYS:
    FORMAT "format": Other = Other("1", "1"), "The version of the scene format.";
    EXTENDS "extends": Other = Other("a built-in name or a path", "none"),
        "A scene to start from: tables merge, and other values replace.";
    SEED "seed": Other = Other("0 to 2⁶⁴ − 1", "1"), "The seed of every random draw.";
    WORLD "world": Other = Other("a table", "empty"), "The shape of the world and what it starts with.";
    MATERIALS "materials": Other = Other("tables by name", "the five built in"), "At most 63.";
    REACTION "reaction": Other = Other("a list of tables", "none"),
        "What cells turn into. A scene's are added to those that it inherits, which `[]` drops.";
    FIELDS "fields": Other = Other("tables by name", "those that species name"), "At most 16.";
    SPECIES "species": Other = Other("tables by name", "none"), "At most 16.";
    PARAMS "params": Other = Other("{ name = value, … }", "none"), "Constants of the rules: ints, floats and bools. The window has a slider for each.";
    CELLS "cells": Other = Other("{ name = value, … }", "none"), "At most 64 variables of every cell. The value that each starts at gives its kind.";
    RULES "rules": Other = Other("a table", "empty"), "The scene's own behaviour, in a subset of Python.";
    EDIT "edit": Other = Other("a list of tables", "none"), "Scripted brush strokes.";
    OBSTACLE "obstacle": Other = Other("a list of tables", "none"), "At most 256 spheres for steerers to avoid or hide behind.";
    CAMERA "camera": Other = Other("a table", "empty"), "What pictures show. It changes nothing in the world.";
}

pub const SIDE: Number = Number::whole("cells", 1, 1, MAX_SIDE);

keys! { WORLD_KEYS:
    VIEW "view": Choice = Choice(&["side", "top", "space"]), "The side view has gravity. Space has a depth, and holds only steerers.";
    SIZE "size": Other = Other("[width, height], 1 to 32768 each", "[512, 288]"), "In cells. In space a third number is the depth, by default the height.";
    EDGES "edges": Choice = Choice(&["walls", "wrap"]), "Wrapping joins each edge to the one opposite.";
    GROUND "ground": Number = Number::share(0.0), "How much of the height is sand, in the side view.";
    RELIEF "relief": Number = Number::whole("cells", 8, 0, 1000), "How far dunes rise and fall.";
    SEED_WORLD "seed_world": bool = false, "Whether to start with a home and food at random places.";
    HOMES "homes": Number = Number::whole("homes", 1, 1, 1024), "With `seed_world`: homes, side by side.";
    HOME_MATERIALS "home_materials": Other = Other("a list of materials' names", "`[\"home\"]`"),
        "With `seed_world`: what the homes are made of, in turn. Ants start at those of their `home`.";
    HEAPS "heaps": Number = Number::whole("heaps", 1, 0, 64), "With `seed_world`: heaps of food for each home.";
    HEAP_SIZE "heap_size": Number = Number::whole("cells", 240, 1, 10_000), "The least food in a heap. Heaps shrink where together they would take over a quarter of the air.";
    BOULDERS "boulders": Number = Number::whole("boulders", 0, 0, 100_000),
        "Lumps of rock at random places. Those that would crowd a home are left out.";
    LAKES "lakes": Number = Number::whole("lakes", 0, 0, 1000),
        "Winding pools of the material `water`, which the scene must define. A world under 180 cells a side has none.";
    STRATA "strata": Other = Other("a list of materials", "[\"sand\"]"), "What the `ground` is made of: wavy layers of equal thickness, from the top down. A name can come several times.";
    SCATTER "scatter": Other = Other("{ material = share, … }", "none"),
        "Turns a share of the air into each material. Powder starts loose.";
    RAIN "rain": Number = Number::share(0.0),
        "In a shower, the chance in a tick that air in the top row becomes `water`, which the scene must define as a liquid.";
    SHOWER "shower": Number = Number::whole("ticks", 600, 1, 1_000_000_000), "With `rain`: how long a shower lasts. The first begins at tick 0.";
    DRY_SPELL "dry_spell": Number = Number::whole("ticks", 1800, 0, 1_000_000_000), "With `rain`: the time between showers.";
    MAP "map": Other = Other("text", "none"), "The world, drawn in letters.";
    MAP_FILE "map_file": Other = Other("a path", "none"), "A text map, a PNG or any level that `teem nav` reads, relative to the scene file.";
    MAP_LAYER "map_layer": Other = Other("a name, or a list of names", "the likely ones"), "The layers of a Tiled or LDtk `map_file` whose tiles or objects are solid.";
    MAP_LEVEL "map_level": Other = Other("a name", "the only one"), "The level of an LDtk `map_file`, or the map of a Tiled world.";
    MAP_WORLD "map_world": Other = Other("`true`, `false` or a name", "`false`"), "Reads all the levels of a world in `map_file` as one.";
    MAP_TILES "map_tiles": Other = Other("`[\"VALUE=KIND\", …]`", "none"),
        "Reads a tile's id, name, letter or colour in `map_file` as `solid`, `open`, `pole`, `platform`, `water`, `exit` or `shortcut`.";
    MAP_AS "map_as": Choice = Choice(&["auto", "materials", "level"]),
        "Whether a text or PNG `map_file` holds materials, or is read as `teem nav` reads it.";
    EXITS "exits": Other = Other("[[x, y], …]", "none"), "Exits, beside those of the map.";
}

keys! { MATERIAL_KEYS:
    LETTER "letter": Other = Other("one character", "a free letter of its name"), "Its letter in maps.";
    COLOUR "colour": Other = Other("`\"#rrggbb\"` or [r, g, b]", "picked in turn"), "`color` works too.";
    KIND "kind": Choice = Choice(&["powder", "solid", "liquid", "gas"]),
        "A solid stays where it is put, a liquid finds its level, and a gas rises.";
    DENSITY "density": Other = Other("0.0001 to 100", "1 for a liquid, 2.5 for a powder, 0.001 for a gas"),
        "The denser sinks. Water is 1. Every gas is lighter than air, and all else heavier.";
    VISCOSITY "viscosity": Number = Number::share(0.0), "How slowly a liquid or a gas flows. Each sixth halves its pace.";
    CLEAR "clear": bool = false, "Whether a solid or a powder lets daylight through, as glass does.";
    HARDNESS "hardness": Number = Number::share(0.3), "At 1 no ant digs it or squeezes through it.";
    REPOSE "repose": Number = Number::new(Unit::Degrees, 36.0, 27.0, 75.0), "The slope of its heaps.";
    SPAN "span": Number = Number::whole("cells", 14, 0, MAX_SPAN as u32),
        "The widest gap that it roofs when packed. A ledge can jut out half as far.";
    EMITS "emits": Other = Other("{ field = level, … }", "none"),
        "The level, 0 to 4000, at which its cells hold each field.";
    REGROW "regrow": Number = Number::new(Unit::Fixed("cells a tick"), 0.0, 0.0, 10_000.0),
        "How fast it grows back where it stood at the start, up to what stood there.";
}

keys! { REACTION_KEYS:
    BETWEEN "between": Other = Other("one or two materials", "needed"),
        "A cell, or two that share a side. `air` is a name too, and an inner list means any of its names.";
    BECOME "become": Other = Other("a material for each", "needed"), "What they turn into, in the same order.";
    CHANCE "chance": Other = Other("0, or 0.0000001 to 1", "1"), "In a tick, for each such cell or pair.";
    PARTNER "side": Choice = Choice(&["any", "above", "below", "beside"]), "Where the second cell must be, seen from the first.";
    SKY "sky": bool = false, "Whether daylight must reach the first cell from straight above.";
}

keys! { FIELD_KEYS:
    SPREAD "spread": Number = Number::share(0.05), "How much of a cell's level is blurred over 3×3 cells in a tick.";
    FADE "fade": Number = Number::share(0.002), "How much is lost in a tick.";
    GLOW "colour": Other = COLOUR.form, "The colour of its glow.";
    PALETTE "palette": Other = Other("a preset's name, or { preset, a, b, c, d }", "none"),
        "Draws it through a cosine palette, in place of a glow.";
    FULL "full": Number = Number::new(Unit::Fixed("level"), 100.0, 0.01, 4000.0),
        "The level at which its palette ends, and which the brush paints.";
}

keys! { SPECIES_KEYS:
    BODY "body": Other = Other("a body's name", "`\"crawler\"`"), "How it moves, and which drives it can have.";
    COUNT "count": Number = Number::whole("creatures", 0, 0, MAX_CREATURES),
        "Alive at the start: near a generated home, or else anywhere in the open.";
    BUDGET "budget": Number = Number::whole("creatures", 512, 0, MAX_CREATURES),
        "The most alive at once. It grows to fit a `count` that is given later than it. Agents, and species that breed or that rules hatch, have none by default.";
    PLACE "place": Other = Other("[{ at = [x, y, z], velocity = [x, y, z] }, …]", "none"),
        "Exact places, in place of `count`. Each z may be left out.";
    DRIVES "drives": Other = Other("at most 127 names", "its body's usual stack"),
        "Highest first. The first to fire wins, and an inner list blends by `weight`.";
    VARS "vars": Other = Other("{ name = value, … }", "none"), "At most 64 variables of each creature, for the rules. The value that each starts at gives its kind.";
    EVOLVE "evolve": Other = Other("{ speed = 0.05, \"bolt.radius\" = 0.1, … }", "none"), "At most 16 settings, or float `vars`, that each creature has its own value of. A newborn's differs from its parent's by a normal draw of this relative size.";
    COAT "colour": Other = COLOUR.form, "The colour of its creatures.";
    FIGURE "figure": Choice = Choice(&["dart", "zebra", "ostrich", "giraffe", "lion"]), "How a steerer is drawn in a flat view.";
}

keys! { RULES_KEYS:
    CODE "code": Other = Other("text, or a list of texts", "none"), "It is added to the code that the scene inherits, which `[]` drops. A function replaces one of its name.";
    RULES_FILE "file": Other = Other("a path", "none"), "A file with the code, relative to the scene file.";
}

keys! { DRIVE_KEYS:
    DRIVE_KIND "kind": Other = Other("a drive's name", "the table's name"), "Lets one drive appear under two names.";
    WEIGHT "weight": Number = Number::new(Unit::Fixed("weight"), 1.0, 0.0, 100.0), "Its say in a blend. At 0 it never fires.";
}

keys! { EDIT_KEYS:
    TICK "tick": Other = Other("a whole number", "0"), "It is applied in the step from this tick to the next.";
    ELEMENT "element": Other = Other("a material, a species, a field, `\"erase\"` or `\"remove\"`", "`\"sand\"`"),
        "`erase` removes matter, and `remove` creatures.";
    AT "at": Other = Other("[x, y]", "needed, or `rect`"), "The brush's centre.";
    TO "to": Other = Other("[x, y]", "`at`"), "Drags the brush there.";
    BRUSH "size": Number = Number::whole("cells", 1, 1, MAX_BRUSH), "Covers the cells closer than this.";
    RECT "rect": Other = Other("[x, y, width, height]", "none"), "In place of `at`.";
    BROOD "count": Other = Other("a whole number", "`size`"), "How many creatures a species brings.";
}

keys! { OBSTACLE_KEYS:
    CENTRE "at": Other = Other("[x, y, z]", "needed"), "Its centre. A flat world ignores z.";
    RADIUS "radius": Number = Number::cells(10.0, 0.0, 512.0), "It stops nobody: only drives mind it.";
}

keys! { CAMERA_KEYS:
    YAW "yaw": Other = Other("-360 to 360 (degrees)", "25"), "In space: how far the camera has gone round to the right.";
    PITCH "pitch": Other = Other("-90 to 90 (degrees)", "20"), "In space: how far above the middle it is.";
    ZOOM "zoom": Other = Other("0.1 to 100", "1"), "At 1 the whole world fits. In a flat view it counts only in the window.";
    FOLLOW "follow": Other = Other("a species, or false", "false"), "In a flat view: whom the window keeps in its middle, until you pan.";
    SELECT "select": Other = Other("a steerer's id, or false", "false"), "The one whose desires are drawn.";
}
