//! Plays the shooter as a player would.

mod battle;
mod menus;
mod script;
#[cfg(target_os = "linux")]
mod window;
