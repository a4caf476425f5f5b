//! Finding files, choosing their loaders, and keeping one copy of each asset.

mod cache;
mod files;
mod loaders;
mod preload;

pub use cache::{Asset, Cache, FileKey};
pub use files::{Files, Located};
pub use loaders::{Decoded, LoaderEntry, Loaders};
pub use preload::{Job, Workers};

pub use crate::file_system::read_file;
