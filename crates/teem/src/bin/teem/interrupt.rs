//! Signals. Ctrl-C, SIGTERM and SIGHUP are all a request to stop after the present tick.

use std::io;
use std::process::{Child, Command};
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};

#[cfg(unix)]
use nix::sys::signal::{self, SIGHUP, SIGINT, SIGTERM, SigHandler, SigSet, SigmaskHow};
use teem_sim::{Error, Result};

use crate::console;

static REQUESTED: AtomicBool = AtomicBool::new(false);

/// From now on those signals no longer end the process. Nor does a second one, since programs such
/// as `timeout` deliver one twice.
pub fn listen() {
    static LISTENING: Once = Once::new();
    LISTENING.call_once(|| {
        // What `nohup` starts must outlive its terminal.
        let under_nohup = ignore_hangups();
        if let Err(e) = ctrlc::set_handler(|| REQUESTED.store(true, Ordering::Relaxed)) {
            console::warn(format!("a signal will end this command without its results: {e}"));
        }
        if under_nohup {
            ignore_hangups();
        }
    });
}

/// Tells whether they were ignored already.
#[cfg(unix)]
#[allow(unsafe_code)]
fn ignore_hangups() -> bool {
    // SAFETY: no handler is installed, and the one that is given back is never called.
    matches!(unsafe { signal::signal(SIGHUP, SigHandler::SigIgn) }, Ok(SigHandler::SigIgn))
}

#[cfg(not(unix))]
fn ignore_hangups() -> bool {
    false
}

pub fn requested() -> bool {
    REQUESTED.load(Ordering::Relaxed)
}

/// Fails once a stop has been requested.
pub fn check() -> Result<()> {
    if requested() { Err(Error::failure("interrupted")) } else { Ok(()) }
}

/// Starts a helper that must finish its work after a request to stop. A terminal sends that to
/// the whole process group, and Slurm to every process of the job.
#[cfg(unix)]
pub fn spawn_shielded(command: &mut Command) -> io::Result<Child> {
    std::os::unix::process::CommandExt::process_group(command, 0);
    // A child inherits the signals that its parent's thread blocks.
    let before = (SIGINT | SIGTERM | SIGHUP).thread_swap_mask(SigmaskHow::SIG_BLOCK)?;
    let child = command.spawn();
    before.thread_set_mask()?;
    child
}

#[cfg(windows)]
pub fn spawn_shielded(command: &mut Command) -> io::Result<Child> {
    const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
    std::os::windows::process::CommandExt::creation_flags(command, CREATE_NEW_PROCESS_GROUP).spawn()
}

/// A write past `ulimit -f` then fails as on a full disk, and does not end the process. Threads
/// inherit this, so it comes before any starts.
pub fn outlive_file_size_limit() {
    #[cfg(unix)]
    let _ = SigSet::from(signal::SIGXFSZ).thread_block();
}

/// Ends the process without its libraries' exit handlers. Windows stops other threads before it runs those.
#[allow(unsafe_code)]
pub fn exit_at_once(status: u8) -> ! {
    _ = io::Write::flush(&mut io::stdout());
    #[cfg(unix)]
    // SAFETY: it has no preconditions.
    unsafe {
        nix::libc::_exit(status.into())
    }
    #[cfg(not(unix))]
    std::process::exit(status.into())
}
