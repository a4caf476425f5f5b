//! Listing the game's asset folders.

use abi_stable::StableAbi;

use crate::{Host, Interface, Outcome, RStr, RVec};

/// `copra.asset-folders/1`, from the host.
#[repr(C)]
#[derive(StableAbi)]
pub struct AssetFolders {
    /// Writes a sorted list of the paths directly in a folder of the game's assets, without hidden
    /// ones. A folder's ends with `/`.
    pub list: extern "C" fn(host: Host, folder: RStr<'_>, out: &mut RVec<u8>) -> Outcome,
}

impl Interface for AssetFolders {
    const ID: &'static str = "copra.asset-folders/1";
}
