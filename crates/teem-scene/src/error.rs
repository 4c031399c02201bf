//! The one error type.

use std::fmt;

/// A result with teem's [`Error`].
pub type Result<T> = std::result::Result<T, Error>;

/// What went wrong: a kind for a program, and a sentence that names the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// The kinds of [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A scene, an override, a stroke or an argument breaks a rule.
    Invalid,
    /// A file that was named cannot be opened or created.
    Path,
    /// A save or a shared run is cut short, altered or impossible.
    Damaged,
    /// A file comes from a newer release.
    Newer,
    /// The work would not fit in memory, or in the GPU's.
    TooLarge,
    /// A file that was open could not be written.
    Write,
    /// There is no GPU, or it has failed.
    Gpu,
    /// Any other failure of a run.
    Failed,
}

impl Error {
    /// An error of any kind.
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into() }
    }

    /// One of the kind [`ErrorKind::Invalid`].
    pub fn bad_input(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Invalid, message)
    }

    /// One of the kind [`ErrorKind::Failed`].
    pub fn failure(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Failed, message)
    }

    /// Its kind.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The same kind of error, with its sentence reworded, such as to say where it arose.
    #[must_use]
    pub fn reworded(self, words: impl FnOnce(&str) -> String) -> Self {
        Self::new(self.kind, words(&self.message))
    }

    /// Whether a scene, save or argument is at fault, and not the machine.
    pub fn is_bad_input(&self) -> bool {
        !matches!(self.kind, ErrorKind::Write | ErrorKind::Gpu | ErrorKind::Failed)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
