//! Refusing work that the process has no room for, where allocating would end it.

mod cgroup;

pub use cgroup::cgroup_room;

use crate::Result;
use crate::error::ensure;

/// A graph's cell and region, which are most of it.
pub const GRAPH_BYTES_A_TILE: u64 = 8;
/// What is held for a while as a graph or a map is made.
pub const WORKING_BYTES_A_TILE: u64 = 24;

/// Below this, asking about control groups costs more than it could save.
const ALWAYS_FITS: u64 = 64 << 20;

/// Refuses to go on if the process may not take this much more. Reserving touches no page.
pub fn check_room(what: &str, bytes: u64) -> Result<()> {
    let mut probe = Vec::<u8>::new();
    let reserved = usize::try_from(bytes).is_ok_and(|n| probe.try_reserve_exact(n).is_ok());
    std::hint::black_box(&probe);
    let allowed = bytes <= ALWAYS_FITS || cgroup_room().is_none_or(|room| bytes <= room);
    ensure!(
        TooLarge: reserved && allowed,
        "{what} needs {} MiB of memory, but this process may not use that much",
        bytes.div_ceil(1 << 20)
    );
    Ok(())
}
