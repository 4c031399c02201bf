//! Edits as commands stamped with a tick. A scene and its commands are a run, which gives undo,
//! rewind and sharing.
//!
//! ```
//! use teem_sim::replay::{Command, History};
//! use teem_sim::{Cpu, Plain, Scene, Stroke, World};
//!
//! let mut history = History::new(&Scene::open("ant-farm")?, &Cpu::default())?;
//! history.run(5)?;
//! history.apply(Command::Paint(Stroke::dab("ants", [100, 20], 3)))?;
//! history.run(5)?;
//!
//! let mut replay = World::new(&Scene::from_run(history.share()?)?, &Plain)?;
//! replay.run(10)?;
//! assert_eq!(replay.hash()?, history.world().hash()?);
//! # Ok::<(), teem_sim::Error>(())
//! ```

mod checkpoints;
mod command;
pub(crate) mod file;
mod history;
mod lineage;

pub use command::Command;
pub(crate) use command::{Script, Spaced, Stamped};
pub use file::{ENDING, Ending, RULES, from_text, is_run, to_text};
pub use history::{History, MEMORY_BUDGET};
pub use lineage::Lineage;
