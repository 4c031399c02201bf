//! The wgpu backend of teem
