//! The one error type.

use std::fmt;

/// A result with this crate's [`Error`].
pub type Result<T> = std::result::Result<T, Error>;

/// What is wrong with a level, a file or an argument: a [kind](Self::kind) for programs, and a
/// sentence that names the cause for people.
///
/// ```
/// use teem_nav::{ErrorKind, Level};
///
/// let level = Level::from_text(".#")?;
/// assert_eq!(level.check_open([1, 0]).unwrap_err().kind(), ErrorKind::Solid);
/// assert_eq!(level.check_open([2, 0]).unwrap_err().kind(), ErrorKind::OffTheMap);
/// # Ok::<(), teem_nav::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// The kinds of [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum ErrorKind {
    /// A point lies outside the level.
    OffTheMap,
    /// A point lies in a wall.
    Solid,
    /// The level has no exit of this number.
    NoSuchExit,
    /// Another argument is out of its range, or is a name that is not known.
    BadArgument,
    /// The question needs maps that the recipe left out.
    NotBaked,
    /// Maps are of another level, or of the level as it was before an edit.
    OutOfDate,
    /// A level, a file or its maps pass a limit, or do not fit in memory.
    TooLarge,
    /// A file cannot be read at all.
    Io,
    /// A level, a scenario or a baked file is malformed or damaged.
    BadFile,
    /// A file has several levels or layers, and none of them was chosen.
    Ambiguous,
    /// This release, or this choice of features, cannot do it.
    Unsupported,
}

impl Error {
    /// Of the kind [`ErrorKind::BadFile`], which most are.
    pub(crate) fn new(message: impl fmt::Display) -> Self {
        Self::of(ErrorKind::BadFile, message)
    }

    pub(crate) fn of(kind: ErrorKind, message: impl fmt::Display) -> Self {
        Self { kind, message: message.to_string() }
    }

    /// The same error, after the name of the file, line or layer in which it arose.
    pub(crate) fn within(self, place: impl fmt::Display) -> Self {
        Self::of(self.kind, format_args!("{place}: {self}"))
    }

    /// Which kind it is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// Returns an error with a formatted message, unless the condition holds. A kind other than
/// `BadFile` goes first: `ensure!(TooLarge: count <= MOST, "…")`.
macro_rules! ensure {
    ($kind:ident: $condition:expr, $($message:tt)+) => {
        match $condition {
            true => {}
            false => {
                return Err($crate::Error::of($crate::ErrorKind::$kind, format_args!($($message)+)));
            }
        }
    };
    ($condition:expr, $($message:tt)+) => {
        $crate::error::ensure!(BadFile: $condition, $($message)+)
    };
}
pub(crate) use ensure;
