//! Vector shapes.
