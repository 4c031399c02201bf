//! The process's peak resident memory, which Linux tells.

use std::fs;

/// A span of time over which the peak is taken.
pub struct Watch(());

impl Watch {
    /// `None` where the peak cannot be reset, since it might then be an earlier workload's.
    pub fn start() -> Option<Self> {
        const RESET_PEAK: &str = "5";
        let reset =
            cfg!(target_os = "linux") && fs::write("/proc/self/clear_refs", RESET_PEAK).is_ok();
        reset.then_some(Self(()))
    }

    pub fn peak_bytes(self) -> Option<u64> {
        let status = fs::read_to_string("/proc/self/status").ok()?;
        let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
        Some(line.split_whitespace().next()?.parse::<u64>().ok()? * 1024)
    }
}
