//! Compiles the examples in the manual.
