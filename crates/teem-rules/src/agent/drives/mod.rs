//! The agent's drives. `build.rs` lists every module that is named here.

pub mod scripted;

include!(concat!(env!("OUT_DIR"), "/agent_drives.rs"));
