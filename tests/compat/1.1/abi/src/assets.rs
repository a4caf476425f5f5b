//! Assets: the host's cache, and the table that a plugin provides for each loader.
//!
//! An asset is an encoded value of some kind, such as `image`. It may have named parts of other
//! kinds, such as an atlas's frames, which are loaded by `name` or by `file#name`.

use abi_stable::StableAbi;

use crate::{AssetId, Encoded, Host, Interface, NodeId, Outcome, RSlice, RSliceMut, RStr, RVec};

/// What a plugin holds on to for as long as an asset lives.
#[repr(C)]
#[derive(Clone, Copy, StableAbi)]
pub struct Keepsake {
    /// The plugin's own number for it. Never 0.
    pub token: u64,
    /// Called once, on the main thread, when the asset is freed.
    pub forget: extern "C" fn(token: u64),
    /// Writes a record of facts about the asset, for `copra inspect`.
    pub describe: extern "C" fn(token: u64, out: &mut RVec<u8>) -> Outcome,
}

/// A file given to a loader.
#[repr(C)]
#[derive(Clone, Copy, StableAbi)]
pub struct Source<'a> {
    /// Its path, for finding the files that it refers to.
    pub path: RStr<'a>,
    /// Its content.
    pub bytes: RSlice<'a, u8>,
    /// Pixels for each design unit: 2 where the host chose an `@2x` or `-hd` file.
    pub scale: f32,
}

/// Provided under the kind of asset that it makes. Several loaders may make one kind.
#[repr(C)]
#[derive(StableAbi)]
pub struct Loader {
    /// The provider's own, passed back to each function.
    pub state: usize,
    /// A list of file extensions, in lower case and without the dot.
    pub extensions: Encoded<'static>,
    /// Whether the content is of this loader's format. Any thread.
    pub recognises: extern "C" fn(state: usize, bytes: RSlice<'_, u8>) -> bool,
    /// Does the slow part, on any thread and without the host. Writes a list of the `Need`s that
    /// are worth loading before `finish`, and gives a ticket for `finish` or `discard`.
    pub decode:
        extern "C" fn(state: usize, source: &Source<'_>, needs: &mut RVec<u8>) -> Outcome<u64>,
    /// Completes a load on the main thread, and writes a `Loaded` record.
    pub finish: extern "C" fn(state: usize, ticket: u64, out: &mut RVec<u8>) -> Outcome<Keepsake>,
    /// Drops what `decode` made. Any thread.
    pub discard: extern "C" fn(state: usize, ticket: u64),
}

impl Interface for Loader {
    const ID: &'static str = "copra.loader/1";
}

/// An open file. It may be used from any thread, one at a time.
#[repr(C)]
#[derive(StableAbi)]
pub struct Reader {
    /// The host's own, passed back to each function.
    pub state: usize,
    /// The file's length in bytes.
    pub length: u64,
    /// Reads from `offset`, and gives the number of bytes read. Not after `close`.
    pub read_at: unsafe extern "C" fn(
        state: usize,
        offset: u64,
        buffer: RSliceMut<'_, u8>,
    ) -> Outcome<usize>,
    /// Must be called exactly once.
    pub close: unsafe extern "C" fn(state: usize),
}

/// How far a preload has come.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, StableAbi)]
pub struct Progress {
    /// The files that are loaded.
    pub done: u32,
    /// The files that were asked for.
    pub total: u32,
}

/// `copra.assets/1`, from the host. Each `AssetId` that a function gives counts as one use, to be
/// ended with `release`. An asset with no use left is freed at the end of the frame.
#[repr(C)]
#[derive(StableAbi)]
pub struct Assets {
    /// Loads an asset or finds it loaded. An empty `kind` takes whatever the file is. `exact`
    /// rules out art for other resolutions, as for a file that another file names.
    pub load:
        extern "C" fn(host: Host, kind: RStr<'_>, path: RStr<'_>, exact: bool) -> Outcome<AssetId>,
    /// Decodes an asset from memory. It is shared with no other, whatever its `source.path`.
    pub decode: extern "C" fn(host: Host, kind: RStr<'_>, source: &Source<'_>) -> Outcome<AssetId>,
    /// Makes a value an asset that `load` finds under `name`, in place of any made so before.
    /// The host owns `keepsake` even if this fails.
    pub insert: extern "C" fn(
        host: Host,
        kind: RStr<'_>,
        name: RStr<'_>,
        value: Encoded<'_>,
        keepsake: Keepsake,
    ) -> Outcome<AssetId>,
    /// Writes an asset's value. If the caller made the asset, gives its token instead; else 0.
    pub read: extern "C" fn(host: Host, asset: AssetId, out: &mut RVec<u8>) -> Outcome<u64>,
    /// Counts one more use.
    pub retain: extern "C" fn(host: Host, asset: AssetId) -> Outcome,
    /// Ends one use.
    pub release: extern "C" fn(host: Host, asset: AssetId),
    /// Counts a use that ends when `node` is freed.
    pub attach: extern "C" fn(host: Host, asset: AssetId, node: NodeId) -> Outcome,
    /// Starts loading a list of paths on worker threads. Gives an asset that keeps them all.
    pub preload: extern "C" fn(host: Host, paths: Encoded<'_>) -> Outcome<AssetId>,
    /// How far a preload has come, or its first failure.
    pub progress: extern "C" fn(host: Host, preload: AssetId) -> Outcome<Progress>,
    /// Opens one of the game's files for reading.
    pub open: extern "C" fn(host: Host, path: RStr<'_>) -> Outcome<Reader>,
}

impl Interface for Assets {
    const ID: &'static str = "copra.assets/1";
}
