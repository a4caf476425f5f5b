//! Data that a game keeps between runs.
