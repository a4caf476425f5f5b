//! Plays the shooter as a player would.

mod battle;
mod controls;
mod languages;
mod menus;
mod script;
mod two_players;
#[cfg(target_os = "linux")]
mod window;
