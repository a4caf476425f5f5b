//! The game's own data folder, whose paths begin with `user://`.

use abi_stable::StableAbi;

use crate::{Host, Interface, Outcome, RSlice, RStr, RVec};

/// `copra.user-files/1`, from the host. Such files are read as assets are. A replay has the files
/// that its recording read, and leaves the player's alone.
#[repr(C)]
#[derive(StableAbi)]
pub struct UserFiles {
    /// Replaces a file whole or not at all, and makes its folders.
    pub write: extern "C" fn(host: Host, path: RStr<'_>, bytes: RSlice<'_, u8>) -> Outcome,
    /// Removes a file, if it is there.
    pub remove: extern "C" fn(host: Host, path: RStr<'_>) -> Outcome,
    /// Writes a sorted list of the whole paths directly in a folder. A folder's ends with `/`.
    pub list: extern "C" fn(host: Host, folder: RStr<'_>, out: &mut RVec<u8>) -> Outcome,
}

impl Interface for UserFiles {
    const ID: &'static str = "copra.user-files/1";
}
