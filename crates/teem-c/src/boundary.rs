//! From C's pointers to Rust's references, and back. Each `name` is the parameter's in the header.
//!
//! The unsafe functions here rely on the rule at the top of the crate.

use std::ffi::{CStr, c_char};
use std::mem::MaybeUninit;

use crate::TeemStatus;
use crate::status::{Failure, Result};

fn null(name: &str) -> Failure {
    Failure(TeemStatus::NullPointer, format!("`{name}` is a null pointer"))
}

pub(crate) fn bad(why: String) -> Failure {
    Failure(TeemStatus::BadArgument, why)
}

pub(crate) unsafe fn shared<'a, T>(pointer: *const T, name: &str) -> Result<&'a T> {
    unsafe { pointer.as_ref() }.ok_or_else(|| null(name))
}

pub(crate) unsafe fn exclusive<'a, T>(pointer: *mut T, name: &str) -> Result<&'a mut T> {
    unsafe { pointer.as_mut() }.ok_or_else(|| null(name))
}

/// A place for a result. C need not have put anything in it.
pub(crate) unsafe fn output<'a, T>(pointer: *mut T, name: &str) -> Result<&'a mut MaybeUninit<T>> {
    unsafe { exclusive(pointer.cast(), name) }
}

fn check_count<T>(count: usize, name: &str) -> Result<()> {
    let too_many = |_| Failure(TeemStatus::TooLarge, format!("`{name}` cannot hold {count} items"));
    std::alloc::Layout::array::<T>(count).map(drop).map_err(too_many)
}

pub(crate) unsafe fn items<'a, T>(pointer: *const T, count: usize, name: &str) -> Result<&'a [T]> {
    check_count::<T>(count, name)?;
    if pointer.is_null() {
        return Err(null(name));
    }
    Ok(unsafe { std::slice::from_raw_parts(pointer, count) })
}

/// It may be null if the count is zero.
pub(crate) unsafe fn outputs<'a, T>(
    pointer: *mut T,
    count: usize,
    name: &str,
) -> Result<&'a mut [MaybeUninit<T>]> {
    check_count::<T>(count, name)?;
    match count {
        0 => Ok(&mut []),
        _ if pointer.is_null() => Err(null(name)),
        _ => Ok(unsafe { std::slice::from_raw_parts_mut(pointer.cast(), count) }),
    }
}

pub(crate) unsafe fn text<'a>(pointer: *const c_char, name: &str) -> Result<&'a str> {
    if pointer.is_null() {
        return Err(null(name));
    }
    let text = unsafe { CStr::from_ptr(pointer) }.to_str();
    text.map_err(|why| bad(format!("`{name}` is not UTF-8: {why}")))
}

pub(crate) fn hand_over<T>(place: &mut MaybeUninit<*mut T>, value: T) {
    place.write(Box::into_raw(Box::new(value)));
}

/// Frees what `hand_over` made.
pub(crate) unsafe fn take_back<T>(pointer: *mut T) {
    if !pointer.is_null() {
        drop(unsafe { Box::from_raw(pointer) });
    }
}

/// An empty array is null.
pub(crate) fn hand_over_array<T>(items: Vec<T>) -> *mut T {
    if items.is_empty() {
        std::ptr::null_mut()
    } else {
        Box::into_raw(items.into_boxed_slice()).cast()
    }
}

/// Frees what `hand_over_array` made.
pub(crate) unsafe fn take_back_array<T>(pointer: *mut T, count: usize) {
    if !pointer.is_null() {
        drop(unsafe { Box::from_raw(std::ptr::slice_from_raw_parts_mut(pointer, count)) });
    }
}
