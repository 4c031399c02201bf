//! Refusing a run that cannot fit, before anything is allocated.

use crate::{Error, ErrorKind, Result};

/// Below this, asking the system costs more than it could save.
const ALWAYS_FITS: u64 = 64 << 20;

/// A byte count as a person would write it.
pub fn in_words(bytes: u64) -> String {
    match bytes {
        ..0x4000_0000 => format!("{} MiB", bytes.div_ceil(1 << 20)),
        _ => format!("{:.1} GiB", bytes as f64 / f64::from(1 << 30)),
    }
}

/// Refuses a need for more host memory than there is.
pub fn check_host(needed: u64) -> Result<()> {
    check_for("this run", needed)
}

/// The same, where the message names something else as in need.
pub fn check_for(what: &str, needed: u64) -> Result<()> {
    if needed <= ALWAYS_FITS {
        return Ok(());
    }
    let refuse = |room: String| {
        Err(Error::new(
            ErrorKind::TooLarge,
            format!("{what} needs {} of memory, but {room}", in_words(needed)),
        ))
    };
    if let Some(available) = available().filter(|&available| needed > available) {
        let owner = if cfg!(target_arch = "wasm32") { "a web page" } else { "the machine" };
        return refuse(format!("{owner} has {} available", in_words(available)));
    }
    if let Some(room) = teem_nav::cgroup_room().filter(|&room| needed > room) {
        return refuse(format!("the job's memory limit (its cgroup) leaves {}", in_words(room)));
    }
    // Reserving touches no page, and finds a limit on the process's address space.
    let reserves = usize::try_from(needed).is_ok_and(|n| {
        let mut probe = Vec::<u8>::new();
        let reserved = probe.try_reserve_exact(n).is_ok();
        std::hint::black_box(&probe);
        reserved
    });
    if reserves { Ok(()) } else { refuse("this process may not use that much".into()) }
}

/// A page's memory cannot shrink, ends at 4 GiB and on a phone far sooner. It must also hold the
/// world that this one replaces, and the copies that saving and rewinding make.
#[cfg(target_arch = "wasm32")]
fn available() -> Option<u64> {
    Some(512 << 20)
}

/// `None` where the platform does not tell.
#[cfg(not(target_arch = "wasm32"))]
fn available() -> Option<u64> {
    let mut system = sysinfo::System::new().ok()?;
    system.refresh_memory();
    Some(system.available_memory()).filter(|&bytes| bytes != 0)
}

/// At most what parsing takes, beside the text itself, if each value becomes a `T` in a list.
pub fn bytes_to_parse_json<T>(json: &[u8]) -> u64 {
    let values = json.iter().filter(|byte| matches!(byte, b',' | b'[' | b'{')).count() as u64;
    3 * (json.len() as u64 + size_of::<T>() as u64 * values)
}
