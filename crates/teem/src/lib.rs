//! A creature sandbox in falling sand: one seed gives the same world on any CPU or GPU
