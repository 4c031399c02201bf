//! What lies under the world.

pub mod plots;
pub mod status;
pub mod timeline;
