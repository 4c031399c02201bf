//! Refusing work that the process has no room for, where allocating would end it.

use crate::Result;
use crate::error::ensure;

/// A graph's cell and region.
pub const GRAPH_BYTES_A_TILE: u64 = 8;
/// What is held for a while as a graph or a map is made.
pub const WORKING_BYTES_A_TILE: u64 = 24;

/// Refuses to go on if the process may not take this much more. Reserving touches no page.
pub fn check_room(what: &str, bytes: u64) -> Result<()> {
    let mut probe = Vec::<u8>::new();
    let reserved = usize::try_from(bytes).is_ok_and(|n| probe.try_reserve_exact(n).is_ok());
    std::hint::black_box(&probe);
    ensure!(
        TooLarge: reserved,
        "{what} needs {} MiB of memory, but this process may not use that much",
        bytes.div_ceil(1 << 20)
    );
    Ok(())
}
