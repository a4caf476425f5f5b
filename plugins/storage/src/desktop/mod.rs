//! Saved data on a desktop: a file, which a thread writes.

mod file;
mod writer;

pub use file::SaveFile;
pub use writer::Writer;

/// Here a write to `user://` gives its own error.
pub fn user_files_problem() -> Option<String> {
    None
}
