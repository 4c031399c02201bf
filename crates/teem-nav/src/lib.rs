//! Baked maps, instant distance estimates and shortest paths on tile levels.
//!
//! ```
//! use teem_nav::{Level, Maps, Recipe, Template};
//!
//! let level = Level::from_text(
//!     "E...#...E
//!      ....#....
//!      .........
//!      .########
//!      .########",
//! )?;
//! let maps = Maps::bake(&level, &Template::walker(), Recipe::default())?;
//!
//! // Two tiles apart as the crow flies, and six on foot. Telling takes no search.
//! let (prey, hunter) = ([3, 0], [5, 0]);
//! assert_eq!(maps.estimate(hunter, prey)?.lower.unwrap().tiles(), 6.0);
//! assert_eq!(maps.path(hunter, prey)?.unwrap().tiles.len(), 7);
//!
//! // The prey gets to exit 0 first, and should keep out of the shaft at the bottom.
//! assert_eq!(maps.exits_first_to(prey, &[(&maps, hunter)])?, [0]);
//! assert_eq!(maps.downhill(0, prey)?, Some([2, 0]));
//! assert_eq!(maps.dead_ends().unwrap().value([0, 4]), Some(1.0));
//! # Ok::<(), teem_nav::Error>(())
//! ```
//!
//! A [`Level`] is the tiles, a [`Template`] is a way of moving, and [`Maps`] are what is baked for
//! the two. An [`Atlas`] keeps a level with all its maps, and is saved as one file. Costs are
//! integers, so every answer is the same on every machine and with any number of threads.
//!
//! | Feature | Adds | Default |
//! |---|---|---|
//! | `threads` | baking on every core, through rayon | on |
//! | `tiled` | `.tmx`, `.tmj` and `.world` levels | on |
//! | `ldtk` | `.ldtk` and `.ldtkl` levels | on |
//! | `png` | levels drawn as pictures | on |
//! | `navmesh` | `NavMesh`, for paths at any angle | on |
//! | `serde` | `Serialize` and `Deserialize` for levels, templates, atlases and answers | on |

mod atlas;
mod beacon;
mod cache;
mod cost;
mod dead_ends;
mod error;
mod file;
mod flood;
mod flow;
mod frame;
mod graph;
mod hierarchy;
mod import;
mod journal;
mod labels;
mod level;
mod maps;
mod memory;
mod moves;
#[cfg(feature = "navmesh")]
mod navmesh;
mod obstacles;
mod parallel;
#[cfg(feature = "serde")]
mod serial;
mod siting;
mod template;
mod tile;
mod units;

pub use atlas::Atlas;
pub use beacon::Beacon;
pub use cost::{Cost, UNREACHABLE};
pub use dead_ends::DeadEnds;
pub use error::{Error, ErrorKind, Result};
pub use flow::Flow;
pub use frame::Point;
pub use import::{Import, Query, Reading, Report, Scenario};
pub use level::Level;
pub use maps::{Escape, Estimate, Maps, Outcome, Path, Recipe};
pub use memory::cgroup_room;
pub use moves::Move;
#[cfg(feature = "navmesh")]
pub use navmesh::{NavMesh, Polyline};
pub use obstacles::{Hindrance, Obstacles};
pub use template::{Jump, Template};
pub use tile::{Shortcut, Tile};
pub use units::Units;

/// Text as editors save it, and how a level starts, for teem's scenes.
pub mod text {
    pub use crate::file::MAGIC as BAKED;
    pub use crate::import::announces_itself;
    pub use crate::import::source::{decode, normalise};
}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/navigation.md")]
struct Manual;
