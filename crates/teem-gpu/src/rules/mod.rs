//! A scene's own rules on the GPU: a shader for each kernel, and a dispatch or two for each stage.
//!
//! The host queues many ticks without waiting. A kernel that has a fault, or births that need more
//! room, leave a *halt*, after which the rest of the queue does nothing. The host finds it later, and
//! either reports the fault, or makes room and queues the rest again.

mod buffers;
mod memory;
mod shader;
mod steps;
mod wgsl;

pub use buffers::{Head, RuleBuffers};
pub use shader::Shader;
pub use steps::{Step, Work, steps_of, steps_of_look};
