//! Bodies, colliders and joints.
