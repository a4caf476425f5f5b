//! Using assets and the game's files.

use std::any::Any;
use std::fmt;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Deref;
use std::rc::{Rc, Weak};

use copra_abi::asset_folders::AssetFolders;
use copra_abi::assets::Keepsake;
use copra_abi::{AssetId, Interface, Outcome};
use copra_reflect::records::Animation;
use copra_reflect::{
    Buffer, Context, Encoder, HandleKind, Lift, Property, Result, Schema, Value, Wire, bail,
};

use crate::boundary::{Found, OpenFile, catch, guard};
use crate::keepsakes::Kept;
use crate::runtime::Runtime;
use crate::{Cx, Node};

/// A kind of asset. Its properties are what every library sees of it; fields that are skipped are
/// seen only by the library that made it, which is the place for bulky data.
pub trait AssetKind: Property + 'static {
    /// The kind's name, such as `image`.
    const KIND: &'static str;
}

impl AssetKind for Animation {
    const KIND: &'static str = "animation";
}

/// One use of an asset, as the host counts them.
struct Use(AssetId, &'static Runtime);

impl Drop for Use {
    fn drop(&mut self) {
        (self.1.api.assets.release)(self.1.host, self.0);
    }
}

struct Shared<A> {
    value: Rc<A>,
    held: Use,
}

impl<A> Drop for Shared<A> {
    fn drop(&mut self) {
        self.held.1.assets.borrow_mut().remove(&self.held.0);
    }
}

/// A loaded asset. There is one copy of each, freed at the end of the frame in which its last
/// `Asset`, in any library, is dropped.
pub struct Asset<A>(Rc<Shared<A>>);

impl<A: AssetKind> Asset<A> {
    /// Takes over one use of `id`.
    fn adopt(runtime: &'static Runtime, id: AssetId) -> Result<Self> {
        let held = Use(id, runtime);
        let known = runtime.assets.borrow().get(&id).and_then(Weak::upgrade);
        if let Some(known) = known {
            return known.downcast().ok().map(Self).context("the asset was loaded as another type");
        }
        let value = runtime.with_buffer(|out| {
            let token = (runtime.api.assets.read)(runtime.host, id, out).lift()?;
            match runtime.keepsakes.get(token).map(|kept| Rc::clone(&kept.value)) {
                Some(own) => own.downcast().ok().context("the asset was made as another type"),
                None => Wire::new(out).decode().map(Rc::new),
            }
        })?;
        let shared = Rc::new(Shared { value, held });
        runtime.assets.borrow_mut().insert(id, Rc::downgrade(&shared) as Weak<dyn Any>);
        Ok(Self(shared))
    }

    /// Keeps the asset loaded for as long as a node, such as a scene, lives.
    #[track_caller]
    pub fn keep_with(&self, cx: &Cx, node: Node) -> Result {
        (cx.api().assets.attach)(cx.host(), self.0.held.0, node.0).lift()
    }
}

impl<A> Deref for Asset<A> {
    type Target = A;

    fn deref(&self) -> &A {
        &self.0.value
    }
}

impl<A> Clone for Asset<A> {
    fn clone(&self) -> Self {
        Self(Rc::clone(&self.0))
    }
}

impl<A> PartialEq for Asset<A> {
    fn eq(&self, other: &Self) -> bool {
        self.0.held.0 == other.0.held.0
    }
}

impl<A> fmt::Debug for Asset<A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.held.0.fmt(f)
    }
}

impl<A: AssetKind> Property for Asset<A> {
    fn schema() -> Schema {
        Schema::Handle
    }

    fn encode(&self, out: &mut Encoder<'_>) {
        out.handle(HandleKind::ASSET, self.0.held.0.into());
    }

    fn decode(value: Wire<'_>) -> Result<Self> {
        let (runtime, id) = (Runtime::get()?, value.handle(HandleKind::ASSET)?.into());
        (runtime.api.assets.retain)(runtime.host, id).lift()?;
        Self::adopt(runtime, id)
    }
}

/// Keeps an asset that this library has made, until the host frees it.
pub fn keep(runtime: &Runtime, asset: Kept) -> Keepsake {
    Keepsake { token: runtime.keepsakes.insert(asset), forget, describe }
}

extern "C" fn forget(token: u64) {
    let dropped = catch(|| {
        drop(Runtime::get()?.keepsakes.remove(token));
        Ok(())
    });
    if let (Err(error), Ok(runtime)) = (dropped, Runtime::get()) {
        Cx::new(runtime).warn(error.context("freeing an asset"));
    }
}

extern "C" fn describe(token: u64, out: &mut Buffer) -> Outcome {
    guard(|| {
        let kept = Runtime::get()?.keepsakes.get(token);
        (kept.context("the asset is gone")?.facts)().encode(&mut Encoder::new(out));
        Ok(())
    })
}

/// Files being loaded on worker threads. They stay loaded for as long as this is kept.
#[derive(Clone)]
pub struct Preload(Rc<Use>);

impl Preload {
    /// How much is loaded, from 0 to exactly 1; or the first failure, with the file's name.
    #[track_caller]
    pub fn progress(&self, cx: &Cx) -> Result<f32> {
        let progress = (cx.api().assets.progress)(cx.host(), self.0.0).lift()?;
        Ok(if progress.total == 0 { 1.0 } else { progress.done as f32 / progress.total as f32 })
    }

    /// Keeps the files loaded for as long as a node, such as a scene, lives.
    #[track_caller]
    pub fn keep_with(&self, cx: &Cx, node: Node) -> Result {
        (cx.api().assets.attach)(cx.host(), self.0.0, node.0).lift()
    }
}

/// One of the game's files, open for reading on any thread.
pub struct FileReader {
    file: OpenFile,
    position: u64,
}

impl FileReader {
    /// The file's length in bytes.
    pub fn length(&self) -> u64 {
        self.file.0.length
    }
}

impl Read for FileReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.file.read_at(self.position, buffer);
        let count = read.map_err(|error| io::Error::other(error.to_string()))?;
        self.position += count as u64;
        Ok(count)
    }
}

impl Seek for FileReader {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(offset) => Some(offset),
            SeekFrom::End(offset) => self.length().checked_add_signed(offset),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}

impl Cx {
    /// Loads an asset, or finds it loaded. `path` is a file in the game's asset folders, the name
    /// of a part such as an atlas's frame, or a name given to [`Self::insert_asset`].
    #[track_caller]
    pub fn load<A: AssetKind>(&self, path: impl AsRef<str>) -> Result<Asset<A>> {
        crate::mark!(assets::Loader, A::KIND);
        let id = (self.api().assets.load)(self.host(), A::KIND.into(), path.as_ref().into(), false)
            .lift()?;
        Asset::adopt(self.runtime, id)
    }

    /// Loads exactly this file, and never its `@2x` or `-hd` twin. It is for a file that another
    /// file names.
    #[track_caller]
    pub fn load_exact<A: AssetKind>(&self, path: impl AsRef<str>) -> Result<Asset<A>> {
        crate::mark!(assets::Loader, A::KIND);
        let id = (self.api().assets.load)(self.host(), A::KIND.into(), path.as_ref().into(), true)
            .lift()?;
        Asset::adopt(self.runtime, id)
    }

    /// Decodes an asset from memory. `name` is for messages, and shares it with nothing.
    #[track_caller]
    pub fn decode_asset<A: AssetKind>(
        &self,
        name: impl AsRef<str>,
        bytes: &[u8],
    ) -> Result<Asset<A>> {
        crate::mark!(assets::Loader, A::KIND);
        crate::markers::leave(&copra_reflect::Marker::DECODES);
        let source = copra_abi::assets::Source {
            path: name.as_ref().into(),
            bytes: bytes.into(),
            scale: 1.0,
        };
        let id = (self.api().assets.decode)(self.host(), A::KIND.into(), &source).lift()?;
        Asset::adopt(self.runtime, id)
    }

    /// Makes a value an asset that [`Self::load`] finds under `name`, for as long as it is in use.
    /// A scene file can use the name too if it has no `.` or `/`.
    #[track_caller]
    pub fn insert_asset<A: AssetKind>(&self, name: impl AsRef<str>, value: A) -> Result<Asset<A>> {
        let (value, insert) = (Rc::new(value), self.api().assets.insert);
        let keepsake = keep(self.runtime, Kept::new(Rc::clone(&value), Vec::new(), |_| Value::Nil));
        let id = self.runtime.send(
            |out| value.encode(out),
            |encoded| insert(self.host(), A::KIND.into(), name.as_ref().into(), encoded, keepsake),
        )?;
        Asset::adopt(self.runtime, id)
    }

    /// Starts loading files of any kind on worker threads. Without a window, each frame waits for
    /// one file, so that a run can be repeated exactly.
    #[track_caller]
    pub fn preload(&self, paths: &[impl AsRef<str>]) -> Result<Preload> {
        let id = self.runtime.send(
            |out| out.list(|out| paths.iter().for_each(|path| out.text(path.as_ref()))),
            |paths| (self.api().assets.preload)(self.host(), paths),
        )?;
        Ok(Preload(Rc::new(Use(id, self.runtime))))
    }

    /// The paths directly in a folder of the game's assets, sorted and without hidden ones. A
    /// folder's ends with `/`. There are none if no asset folder has such a folder.
    #[track_caller]
    pub fn list_assets(&self, folder: impl AsRef<str>) -> Result<Vec<String>> {
        let list = Found::<AssetFolders>::find(&self.runtime.core, AssetFolders::ID, "")?.list;
        self.runtime.receive(|out| list(self.host(), folder.as_ref().into(), out))
    }

    /// Opens one of the game's files.
    #[track_caller]
    pub fn open(&self, path: impl AsRef<str>) -> Result<FileReader> {
        let reader = (self.api().assets.open)(self.host(), path.as_ref().into()).lift()?;
        Ok(FileReader { file: OpenFile(reader), position: 0 })
    }

    /// Reads one of the game's files.
    #[track_caller]
    pub fn read_bytes(&self, path: impl AsRef<str>) -> Result<Vec<u8>> {
        let path = path.as_ref();
        const LARGEST: u64 = 1 << 30;
        let mut file = self.open(path)?;
        if file.length() > LARGEST {
            bail!("{path}: the file is larger than 1 GiB; read it in parts with `Cx::open`");
        }
        let mut bytes = vec![0; file.length() as usize];
        file.read_exact(&mut bytes).context(path)?;
        Ok(bytes)
    }

    /// Reads one of the game's files as text: UTF-8, or UTF-16 with a byte order mark.
    #[track_caller]
    pub fn read_text(&self, path: impl AsRef<str>) -> Result<String> {
        let path = path.as_ref();
        copra_reflect::decode_text(&self.read_bytes(path)?).map(Into::into).context(path)
    }
}
