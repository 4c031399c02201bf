//! Results on stdout; progress, warnings and errors on stderr.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use teem_sim::{Error, Result};

static STDOUT_IS_TAKEN: AtomicBool = AtomicBool::new(false);

/// If this output goes to stdout, results go to stderr from now on, since text after a picture or
/// a save would damage it.
pub fn make_way_for(binary_output: &Path) {
    STDOUT_IS_TAKEN.fetch_or(teem_scene::files::is_stdout(binary_output), Ordering::Relaxed);
}

/// Prints a result and a line break. A reader that has left, as `head` does, is no error.
pub fn print(text: impl Display) -> Result<()> {
    if STDOUT_IS_TAKEN.load(Ordering::Relaxed) {
        let _ = writeln!(io::stderr(), "{text}");
        return Ok(());
    }
    let mut stdout = io::stdout().lock();
    match writeln!(stdout, "{text}").and_then(|()| stdout.flush()) {
        Err(e) if e.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::failure(format!("cannot write to stdout: {e}")))
        }
        _ => Ok(()),
    }
}

pub fn warn(text: impl Display) {
    tell("warning", text);
}

pub fn error(text: impl Display) {
    tell("error", text);
}

fn tell(kind: &str, text: impl Display) {
    // If stderr is gone, there is nowhere left to say so.
    let _ = writeln!(io::stderr(), "{kind}: {text}");
}

/// A bar that shows only on a terminal, and clears itself when dropped.
pub fn progress(label: impl Into<String>, ticks: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len} ticks, {eta} left");
    ProgressBar::new(ticks)
        .with_style(style.expect("the template is valid"))
        .with_message(label.into())
        .with_finish(ProgressFinish::AndClear)
}

/// Like a bar, for work whose amount is not known beforehand.
pub fn counter(label: &str, unit: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(&format!("{{msg}}: {{pos}} {unit} in {{elapsed}}"));
    ProgressBar::no_length()
        .with_style(style.expect("the template is valid"))
        .with_message(label.to_owned())
        .with_finish(ProgressFinish::AndClear)
}

pub fn hash_in_hex(hash: u64) -> String {
    format!("{hash:016x}")
}

/// Rows of cells as left-aligned columns.
pub fn columns<const N: usize>(rows: &[[String; N]]) -> String {
    let width = |i: usize| rows.iter().map(|row| row[i].chars().count()).max().unwrap_or(0);
    let widths: [usize; N] = std::array::from_fn(width);
    let line = |row: &[String; N]| {
        let cells = row.iter().zip(widths).map(|(cell, width)| format!("{cell:width$}  "));
        cells.collect::<String>().trim_end().to_owned()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}
