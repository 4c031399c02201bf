//! Rules that keys bring with them, and no drive: hatching, old age, nests, breath and regrowth.
//!
//! Each is a pattern that a scene fills in, some once for each species or material, whose position
//! then takes the place of `NTH`. Saves hold their variables by name, so a new name needs a migration.

use crate::catalog::{Code, code};

pub const COMMON: Code = code!("tending/common.py");
pub const COLONIES: Code = code!("tending/colonies.py");
pub const HATCHING: Code = code!("tending/hatching.py");
pub const TERRITORIES: Code = code!("tending/territories.py");
pub const NEST: Code = code!("tending/nest.py");
pub const BREATH: Code = code!("tending/breath.py");
pub const REGROWTH: Code = code!("tending/regrowth.py");

/// Variables that other code uses too: of cells, of plots, and of creatures.
pub const BELOW_GROUND: &str = "below_ground";
pub const ROOT: &str = "root_";
pub const STORES: &str = "stores_";
pub const NEST_ROOM: &str = "nest_room";
pub const NEST_RALLY: &str = "nest_rally";
pub const NEST_HELD: &str = "nest_held";
pub const GASPS: &str = "gasps";
