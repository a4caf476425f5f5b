//! The files in the game's own data folder.

use copra_abi::Interface;
use copra_abi::user_files::UserFiles as Table;
use copra_reflect::{AssetPath, Lift, Result};

use crate::Cx;
use crate::boundary::Found;

/// The game's own data folder, whose paths begin with `user://` and cannot lead out of it.
/// [`Node::save`](crate::Node::save) writes there too, and whatever reads a file reads there.
#[derive(Clone, Copy)]
pub struct UserFiles<'a>(&'a Cx);

impl Cx {
    /// The files in the game's own data folder: `cx.user_files().list("user://saves")?`.
    pub fn user_files(&self) -> UserFiles<'_> {
        UserFiles(self)
    }
}

impl UserFiles<'_> {
    #[track_caller]
    fn table(self) -> Result<Found<Table>> {
        Found::find(&self.0.runtime.core, Table::ID, "")
    }

    /// Replaces a file whole or not at all, and makes its folders.
    #[track_caller]
    pub fn write(self, path: impl AsRef<str>, bytes: impl AsRef<[u8]>) -> Result {
        (self.table()?.write)(self.0.host(), path.as_ref().into(), bytes.as_ref().into()).lift()
    }

    /// Removes a file, if it is there.
    #[track_caller]
    pub fn remove(self, path: impl AsRef<str>) -> Result {
        (self.table()?.remove)(self.0.host(), path.as_ref().into()).lift()
    }

    /// The whole paths directly in a folder, sorted. A folder's ends with `/`.
    #[track_caller]
    pub fn list(self, folder: impl AsRef<str>) -> Result<Vec<String>> {
        let list = self.table()?.list;
        self.0.runtime.receive(|out| list(self.0.host(), folder.as_ref().into(), out))
    }

    /// Whether there is such a file.
    #[track_caller]
    pub fn exists(self, path: impl AsRef<str>) -> Result<bool> {
        let path = AssetPath::default().sibling(path);
        Ok(self.list(path.sibling("."))?.iter().any(|found| **found == *path))
    }
}
