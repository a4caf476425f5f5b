//! The audio plugin, judged by the samples that it renders.

mod component;
mod control;
#[cfg(target_os = "linux")]
mod device;
mod formats;
mod limit;
mod resampling;
mod saving;
mod signal;
mod tags;
