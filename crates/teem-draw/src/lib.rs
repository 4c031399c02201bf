//! Pictures of teem worlds, without a GPU
