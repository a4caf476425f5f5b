//! One suite for every backend, against closed-form answers.
//!
//! `COPRA_PHYSICS_BACKEND` names the backends to try, with commas between, and
//! `COPRA_PHYSICS_PLUGINS` a folder of further plugins. A case that needs a feature is passed over
//! on a backend that declares that it lacks it.

mod active;
mod bullets;
mod characters;
mod errors;
mod events;
mod joints;
mod motion;
mod nodes;
mod queries;
mod riders;
mod saving;
mod seams;
mod support;
mod tiles;
