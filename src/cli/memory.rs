//! How much memory a command uses, and how much it may when `--memory` does not say.

use std::fs::read_to_string;
use std::path::Path;
use std::sync::LazyLock;

use forkwise_core::Watch;

/// `watch`, allowed `mib` of memory or else the default.
pub(super) fn limited(watch: &Watch, mib: Option<u64>) -> Watch {
    let bytes = |mib: u64| usize::try_from(mib.saturating_mul(1 << 20)).unwrap_or(usize::MAX);
    mib.map(bytes).or_else(|| *DEFAULT_LIMIT).into_iter().fold(watch.clone(), Watch::with_memory)
}

/// Half of what the machine or this process's control group has, in bytes, where that is known.
/// The other half is for what the limit does not count, and for other programs.
static DEFAULT_LIMIT: LazyLock<Option<usize>> = LazyLock::new(default_limit);

fn default_limit() -> Option<usize> {
    let machine = read_to_string("/proc/meminfo").ok().and_then(|text| total(&text));
    let groups = read_to_string("/proc/self/cgroup").unwrap_or_default();
    let least = group_limits(Path::new("/sys/fs/cgroup"), &groups).chain(machine).min()?;
    Some(usize::try_from(least / 2).unwrap_or(usize::MAX))
}

/// The bytes of memory that this process occupies, where that is known.
pub(super) fn resident() -> Option<usize> {
    amount(&read_to_string("/proc/self/status").ok()?, "VmRSS:")?.try_into().ok()
}

fn total(meminfo: &str) -> Option<u64> {
    amount(meminfo, "MemTotal:")
}

fn amount(table: &str, key: &str) -> Option<u64> {
    let line = table.lines().find_map(|line| line.strip_prefix(key))?;
    line.split_whitespace().next()?.parse::<u64>().ok()?.checked_mul(1024)
}

/// The limits of the process's memory group and of those above it, in either version of cgroups.
fn group_limits(root: &Path, groups: &str) -> impl Iterator<Item = u64> {
    let own = move |line| match str::splitn(line, 3, ':').collect::<Vec<_>>()[..] {
        [_, "", group] => Some((root.to_owned(), group, "memory.max")),
        [_, "memory", group] => Some((root.join("memory"), group, "memory.limit_in_bytes")),
        _ => None,
    };
    groups.lines().filter_map(own).flat_map(|(root, group, file)| {
        Path::new(group.trim_start_matches('/')).ancestors().filter_map(move |group| {
            read_to_string(root.join(group).join(file)).ok()?.trim().parse().ok()
        })
    })
}

#[cfg(test)]
mod tests {
    use std::fs;

    #[test]
    fn reads_the_machine_s_total() {
        assert_eq!(super::total("MemTotal:   2048 kB\nMemFree: 1 kB\n"), Some(2 << 20));
    }

    #[test]
    fn a_limit_on_a_parent_group_counts() {
        let root = tempfile::tempdir().unwrap();
        fs::create_dir_all(root.path().join("jobs/mine")).unwrap();
        fs::write(root.path().join("jobs/mine/memory.max"), "max\n").unwrap();
        fs::write(root.path().join("jobs/memory.max"), "4096\n").unwrap();
        let limits: Vec<_> = super::group_limits(root.path(), "0::/jobs/mine\n").collect();
        assert_eq!(limits, [4096]);
    }
}
