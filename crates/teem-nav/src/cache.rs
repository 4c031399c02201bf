//! Values that follow from their owner's other fields, and so never make two owners differ.

use std::sync::{Mutex, OnceLock, PoisonError};

/// A value that is worked out when it is first needed.
#[derive(Clone, Debug)]
pub struct Cache<T>(OnceLock<T>);

impl<T> Cache<T> {
    #[inline]
    pub fn get_or(&self, make: impl FnOnce() -> T) -> &T {
        self.0.get_or_init(make)
    }

    pub fn get(&self) -> Option<&T> {
        self.0.get()
    }

    pub fn get_mut(&mut self) -> Option<&mut T> {
        self.0.get_mut()
    }

    pub fn take(&mut self) -> Option<T> {
        self.0.take()
    }
}

impl<T> Default for Cache<T> {
    fn default() -> Self {
        Self(OnceLock::new())
    }
}

impl<T> PartialEq for Cache<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<T> Eq for Cache<T> {}

/// A value that is kept only to save work. It can be taken once, and a clone has none.
pub struct Leftover<T>(Mutex<Option<T>>);

impl<T> Leftover<T> {
    pub fn new(value: Option<T>) -> Self {
        Self(Mutex::new(value))
    }

    pub fn take(&self) -> Option<T> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).take()
    }
}

impl<T> Clone for Leftover<T> {
    fn clone(&self) -> Self {
        Self::new(None)
    }
}

impl<T> PartialEq for Leftover<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<T> Eq for Leftover<T> {}
