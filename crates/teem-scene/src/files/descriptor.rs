//! Paths that stand for a file which the process was given open, as `/dev/stdout` does.
//!
//! Opening such a path again would lose the place in the file and the `>>` of the shell, and
//! replacing its file would lose what that holds.

use std::fs::{self, File};
use std::io::{self, Write};
use std::os::fd::{BorrowedFd, RawFd};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// The descriptor that `path` leads to, or else stdout or stderr if they go to that file.
pub fn named_by(path: &Path) -> Option<RawFd> {
    let file = fs::metadata(path).ok()?;
    let is_that_file = |number: &RawFd| {
        let open = duplicate(*number).and_then(|open| open.metadata());
        open.is_ok_and(|open| (open.dev(), open.ino()) == (file.dev(), file.ino()))
    };
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    let links = std::iter::successors(std::path::absolute(path).ok(), follow);
    let linked = links.take(MOST_LINKS).find_map(|link| number_of(&link));
    linked.or_else(|| [1, 2].into_iter().filter(|_| file.is_file()).find(is_that_file))
}

fn number_of(link: &Path) -> Option<RawFd> {
    let folder = link.parent()?.canonicalize().ok()?;
    let mut own = ["/dev/fd", "/proc/self/fd", "/proc/thread-self/fd"].into_iter();
    let is_own = own.any(|own| fs::canonicalize(own).is_ok_and(|own| own == folder));
    link.file_name().filter(|_| is_own)?.to_str()?.parse().ok()
}

/// A handle that shares the descriptor's place in its file.
pub fn open(number: RawFd) -> io::Result<File> {
    let mut file = duplicate(number)?;
    if file.metadata()?.is_file() {
        // This fails if it is open only for reading.
        let _nothing = file.write(&[])?;
    }
    Ok(file)
}

#[allow(unsafe_code)]
fn duplicate(number: RawFd) -> io::Result<File> {
    // SAFETY: it is a standard stream, or was just found among the open descriptors. It is
    // borrowed for one system call, which neither closes nor changes it.
    Ok(unsafe { BorrowedFd::borrow_raw(number) }.try_clone_to_owned()?.into())
}
