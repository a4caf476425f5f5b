//! Finding, checking, ordering and loading plugin libraries.

mod discover;
mod game;
mod layout;
mod library;
mod object_file;
mod private_folder;
mod probe;
mod providers;
mod required;
mod resolve;

pub use discover::{discover, folders};
pub use game::{GameLibrary, locate_game, open_game};
pub use library::Library;
pub use object_file::check_library_file;
pub use private_folder::private_folder;
pub use probe::answer_probe;
pub use providers::{Providers, Table, label};
pub use required::check_required;
pub use resolve::{chosen, clash, load_order};

/// Puts a plugin's name in front of its panic, which is its own fault and not its caller's.
pub fn name_if_panic(error: copra::Error, plugin: &str) -> copra::Error {
    match error.message().starts_with("panicked at ") {
        true => error.context(format!("plugin \"{plugin}\"")),
        false => error,
    }
}
