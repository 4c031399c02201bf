//! How a call ended, and why.

use std::any::Any;
use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};

/// How a call ended.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TeemStatus {
    /// It succeeded.
    Ok = 0,
    /// A pointer is null.
    NullPointer = 1,
    /// A number is out of its range, or a name is not known.
    BadArgument = 2,
    /// A place lies outside the level.
    OffTheMap = 3,
    /// A place lies in a wall.
    Solid = 4,
    /// The level was edited, and its maps need `teem_maps_update`.
    OutOfDate = 5,
    /// The unit was removed, or is another crowd's.
    NoSuchUnit = 6,
    /// Walls and other units leave no room.
    NoRoom = 7,
    /// Something passes a limit, or does not fit in memory.
    TooLarge = 8,
    /// A level or a save cannot be read.
    BadFile = 9,
    /// A fault in teem itself. Free the handles of that call.
    Internal = 10,
}

pub(crate) struct Failure(pub TeemStatus, pub String);

pub(crate) type Result<T> = std::result::Result<T, Failure>;

impl From<teem_nav::Error> for Failure {
    fn from(error: teem_nav::Error) -> Self {
        use teem_nav::ErrorKind as Kind;
        let status = match error.kind() {
            Kind::OffTheMap => TeemStatus::OffTheMap,
            Kind::Solid => TeemStatus::Solid,
            Kind::OutOfDate => TeemStatus::OutOfDate,
            Kind::TooLarge => TeemStatus::TooLarge,
            Kind::Io | Kind::BadFile | Kind::Ambiguous | Kind::Unsupported => TeemStatus::BadFile,
            _ => TeemStatus::BadArgument,
        };
        Self(status, error.to_string())
    }
}

impl From<teem_crowd::Error> for Failure {
    fn from(error: teem_crowd::Error) -> Self {
        use teem_crowd::ErrorKind as Kind;
        let status = match error.kind() {
            Kind::OffTheMap => TeemStatus::OffTheMap,
            Kind::Solid => TeemStatus::Solid,
            Kind::NoSuchUnit => TeemStatus::NoSuchUnit,
            Kind::NoRoom => TeemStatus::NoRoom,
            Kind::TooLarge => TeemStatus::TooLarge,
            Kind::BadSave => TeemStatus::BadFile,
            _ => TeemStatus::BadArgument,
        };
        Self(status, error.to_string())
    }
}

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

/// Why this thread's last failed call failed, in UTF-8. It is never null, and lasts until the next
/// call that fails on this thread.
#[unsafe(no_mangle)]
pub extern "C" fn teem_last_error() -> *const c_char {
    // A thread that is ending has no storage left.
    LAST_ERROR.try_with(|message| message.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

/// Runs the body of a function, and lets no panic out.
pub(crate) fn guard(body: impl FnOnce() -> Result<()>) -> TeemStatus {
    let ending = catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|it| Err(panicked(&*it)));
    let Err(Failure(status, message)) = ending else { return TeemStatus::Ok };
    let message = CString::new(message.replace('\0', "\\0")).unwrap_or_default();
    let _ = LAST_ERROR.try_with(|last| last.replace(message));
    status
}

fn panicked(payload: &(dyn Any + Send)) -> Failure {
    let text = payload.downcast_ref::<String>().map(String::as_str);
    let text = text.or(payload.downcast_ref::<&str>().copied()).unwrap_or("no reason was given");
    Failure(TeemStatus::Internal, format!("a fault in teem: {text}"))
}

#[test]
fn a_panic_becomes_a_status() {
    assert_eq!(guard(|| panic!("{} went\0wrong", 1 + 1)), TeemStatus::Internal);
    // SAFETY: no call fails while the message is read.
    let message = unsafe { std::ffi::CStr::from_ptr(teem_last_error()) };
    assert_eq!(message, c"a fault in teem: 2 went\\0wrong");
}
