//! The memory limits of Linux's control groups, with which Slurm, systemd and containers fence a job.

use std::fs;
use std::path::Path;

/// The bytes that the tightest memory limit on this process's control groups leaves, as under Slurm
/// or in a container. `None` without such a limit, and outside Linux. Work that needs more is refused.
pub fn cgroup_room() -> Option<u64> {
    if cfg!(not(target_os = "linux")) {
        return None;
    }
    room_within(&fs::read_to_string("/proc/self/cgroup").ok()?, Path::new("/sys/fs/cgroup"))
}

/// A limit on any group above the process's own holds too. The page cache gives way, so it is not
/// counted as used.
fn room_within(memberships: &str, root: &Path) -> Option<u64> {
    let of_hierarchy = |line: &str| {
        let (controllers, own) = line.split_once(':')?.1.split_once(':')?;
        let (limit, used) = match controllers {
            "" => ("memory.max", "anon "),
            _ if controllers.split(',').any(|name| name == "memory") => {
                ("memory.limit_in_bytes", "total_rss ")
            }
            _ => return None,
        };
        let of_group = |group: &Path| {
            let read =
                |name| fs::read_to_string(root.join(controllers).join(group).join(name)).ok();
            let limit: u64 = read(limit)?.trim().parse().ok()?;
            let statistics = read("memory.stat").unwrap_or_default();
            let used = statistics.lines().find_map(|line| line.strip_prefix(used)?.parse().ok());
            Some(limit.saturating_sub(used.unwrap_or(0)))
        };
        Path::new(own.trim_start_matches('/')).ancestors().filter_map(of_group).min()
    };
    memberships.lines().filter_map(of_hierarchy).min()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn room_with(memberships: &str, files: &[(&str, &str)]) -> Option<u64> {
        let root = tempfile::tempdir().unwrap();
        for (name, text) in files {
            let path = root.path().join(name);
            fs::create_dir_all(path.parent().unwrap())
                .and_then(|()| fs::write(path, text))
                .unwrap();
        }
        room_within(memberships, root.path())
    }

    #[test]
    fn the_tightest_limit_above_the_process_counts_less_what_is_in_use() {
        let files = [
            ("slurm/memory.max", "9000\n"),
            ("slurm/job/memory.max", "5000\n"),
            ("slurm/job/memory.stat", "anon_thp 7\nanon 1000\nfile 3900\n"),
            ("slurm/job/step/memory.max", "max\n"),
            ("slurm/other/memory.max", "10\n"),
        ];
        assert_eq!(room_with("0::/slurm/job/step/task\n", &files), Some(4000));
        assert_eq!(room_with("0::/slurm\n", &files), Some(9000));
        assert_eq!(room_with("0::/\n", &files), None);
    }

    #[test]
    fn the_first_version_of_cgroups_is_read_too() {
        let files = [
            ("memory/job/memory.limit_in_bytes", "5000\n"),
            ("memory/job/memory.stat", "rss 1\ntotal_rss 6000\n"),
            ("memory/job/step/memory.limit_in_bytes", "9223372036854771712\n"),
        ];
        assert_eq!(room_with("5:cpu:/\n4:memory:/job/step\n0::/\n", &files), Some(0));
    }

    #[test]
    fn a_container_sees_its_own_group_as_the_root() {
        let files = [("memory/memory.limit_in_bytes", "700\n")];
        assert_eq!(room_with("4:memory:/docker/abc\n", &files), Some(700));
        assert_eq!(room_with("0::/\n", &[("memory.max", "800\n")]), Some(800));
    }
}
