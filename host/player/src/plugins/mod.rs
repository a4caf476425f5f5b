//! Finding and checking plugins' and games' libraries, and opening them.

mod discover;
mod game;
mod library;
mod object_file;
mod open;
mod private_folder;
mod probe;
mod required;

pub use discover::{EDITOR_LIBRARY, Found, discover, folders, presumed_id};
pub use game::{Game, as_game, locate_game};
pub use object_file::check_library_file;
pub use open::{open_libraries, open_library};
pub use private_folder::private_folder;
pub use probe::answer_probe_if_asked;
pub use required::check_required;
