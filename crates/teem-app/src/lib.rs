//! The sandbox window of teem
