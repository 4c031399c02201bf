//! The one error type.

use std::fmt;

/// A result with this crate's [`Error`].
pub type Result<T> = std::result::Result<T, Error>;

/// Why a call was refused: a [kind](Self::kind) for programs, and a sentence for people. The crowd
/// is as it was before the call.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// The kinds of [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A place lies outside the level.
    OffTheMap,
    /// A place lies in a wall.
    Solid,
    /// A number is out of its range, or a template does not walk.
    BadArgument,
    /// The unit was removed, or is another crowd's.
    NoSuchUnit,
    /// Walls and other units leave no room.
    NoRoom,
    /// The level or its routes pass a limit, or do not fit in memory.
    TooLarge,
    /// A save is damaged, or is from a later release.
    BadSave,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl fmt::Display) -> Self {
        Self { kind, message: message.to_string() }
    }

    pub(crate) fn about(self, subject: &str) -> Self {
        Self::new(self.kind, format_args!("{subject}: {self}"))
    }

    /// Which kind it is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}

impl From<teem_nav::Error> for Error {
    fn from(error: teem_nav::Error) -> Self {
        let kind = match error.kind() {
            teem_nav::ErrorKind::OffTheMap => ErrorKind::OffTheMap,
            teem_nav::ErrorKind::Solid => ErrorKind::Solid,
            teem_nav::ErrorKind::TooLarge => ErrorKind::TooLarge,
            _ => ErrorKind::BadArgument,
        };
        Self::new(kind, error)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// Returns an error of a kind, with a formatted message, unless the condition holds.
macro_rules! ensure {
    ($kind:ident: $condition:expr, $($message:tt)+) => {
        match $condition {
            true => {}
            false => {
                let kind = $crate::ErrorKind::$kind;
                return Err($crate::Error::new(kind, format_args!($($message)+)));
            }
        }
    };
}
pub(crate) use ensure;
