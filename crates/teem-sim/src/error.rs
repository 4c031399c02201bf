//! The one error type.

use std::fmt;

/// A result with teem's [`Error`].
pub type Result<T> = std::result::Result<T, Error>;

/// What went wrong, in a sentence that names the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    message: String,
    bad_input: bool,
}

impl Error {
    #[doc(hidden)]
    pub fn bad_input(message: impl Into<String>) -> Self {
        Self { message: message.into(), bad_input: true }
    }

    #[doc(hidden)]
    pub fn failure(message: impl Into<String>) -> Self {
        Self { message: message.into(), bad_input: false }
    }

    /// Whether a scene, save or argument is at fault, and not the machine.
    pub fn is_bad_input(&self) -> bool {
        self.bad_input
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
