//! Writing a loader.

use std::any::Any;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};

use copra_abi::assets::Keepsake;
use copra_abi::{Outcome, RSlice};
use copra_reflect::records::{Loaded, Need, Part};
use copra_reflect::{AssetPath, Buffer, Context, Encoder, Property, Result, Value};

use crate::asset::keep;
use crate::boundary::{catch, guard};
use crate::keepsakes::Kept;
use crate::runtime::{Runtime, leak_encoded};
use crate::{AssetKind, Cx};

/// Turns files into assets of one kind. Register it with
/// [`Registry::loader`](crate::Registry::loader).
///
/// The host picks a loader that recognises the content, and failing that one that has the
/// extension. It puts the file's name in front of any error.
pub trait Loader: 'static {
    /// What it makes.
    type Asset: AssetKind;
    /// What passes from `decode` to `finish`.
    type Decoded: Send + 'static;
    /// The extensions of its files, in lower case and without the dot.
    const EXTENSIONS: &'static [&'static str];

    /// Whether the content is of its format. This must be quick, and may run on any thread.
    fn recognises(_bytes: &[u8]) -> bool {
        false
    }

    /// Does the slow part, perhaps on a worker thread.
    fn decode(source: &mut Source<'_>) -> Result<Self::Decoded>;

    /// Completes the asset on the main thread: loads what it refers to, and makes textures.
    fn finish(cx: &Cx, decoded: Self::Decoded, parts: &mut Parts) -> Result<Self::Asset>;

    /// A record of what `copra inspect` prints about the asset.
    fn facts(_asset: &Self::Asset) -> Value {
        Value::record()
    }
}

/// The file that a loader is given.
#[non_exhaustive]
pub struct Source<'a> {
    /// Its path.
    pub path: AssetPath,
    /// Its content.
    pub bytes: &'a [u8],
    /// Pixels for each design unit: 2 where the host chose an `@2x` or `-hd` file.
    pub scale: f32,
    needs: Vec<Need>,
}

impl<'a> Source<'a> {
    /// A source as the host would give it, for a loader's own tests.
    pub fn new(path: impl AsRef<str>, bytes: &'a [u8]) -> Self {
        Self { path: path.as_ref().into(), bytes, scale: 1.0, needs: Vec::new() }
    }

    /// The path of a file that this one names, to give to [`Cx::load_exact`] in `finish`.
    /// A preload decodes that file on a worker too.
    pub fn need<A: AssetKind>(&mut self, reference: impl AsRef<str>) -> AssetPath {
        crate::mark!(assets::Loader, A::KIND);
        let path = self.path.sibling(reference.as_ref());
        self.needs.push(Need { kind: A::KIND.to_owned(), path: path.clone() });
        path
    }
}

/// Collects the parts of an asset that are known by name while it is loaded, as an atlas's frames.
#[derive(Default)]
pub struct Parts {
    encoded: Vec<Part>,
    values: Vec<Box<dyn Any>>,
}

impl Parts {
    /// Adds a part, which [`Cx::load`] finds as `name` or as `file#name`.
    pub fn add<A: AssetKind>(&mut self, name: impl AsRef<str>, part: A) {
        let value = part.to_buffer().into_vec().into();
        self.encoded.push(Part { kind: A::KIND.to_owned(), name: name.as_ref().to_owned(), value });
        self.values.push(Box::new(part));
    }
}

/// What has been decoded and not yet finished, by ticket.
static DECODED: Mutex<BTreeMap<u64, Box<dyn Any + Send>>> = Mutex::new(BTreeMap::new());
static NEXT_TICKET: AtomicU64 = AtomicU64::new(0);

fn redeem(ticket: u64) -> Option<Box<dyn Any + Send>> {
    DECODED.lock().unwrap_or_else(PoisonError::into_inner).remove(&ticket)
}

pub fn table<L: Loader>() -> copra_abi::assets::Loader {
    let extensions: Vec<String> = L::EXTENSIONS.iter().map(|&name| name.to_owned()).collect();
    copra_abi::assets::Loader {
        state: 0,
        extensions: leak_encoded(&extensions),
        recognises: recognises::<L>,
        decode: decode::<L>,
        finish: finish::<L>,
        discard,
    }
}

extern "C" fn recognises<L: Loader>(_: usize, bytes: RSlice<'_, u8>) -> bool {
    catch(|| Ok(L::recognises(&bytes))).unwrap_or(false)
}

extern "C" fn decode<L: Loader>(
    _: usize,
    given: &copra_abi::assets::Source<'_>,
    needs: &mut Buffer,
) -> Outcome<u64> {
    guard(|| {
        let mut source = Source { scale: given.scale, ..Source::new(given.path, &given.bytes) };
        let decoded = Box::new(L::decode(&mut source)?);
        source.needs.encode(&mut Encoder::new(needs));
        let ticket = NEXT_TICKET.fetch_add(1, Ordering::Relaxed);
        DECODED.lock().unwrap_or_else(PoisonError::into_inner).insert(ticket, decoded);
        Ok(ticket)
    })
}

extern "C" fn finish<L: Loader>(_: usize, ticket: u64, out: &mut Buffer) -> Outcome<Keepsake> {
    guard(|| {
        let decoded = redeem(ticket).and_then(|decoded| decoded.downcast().ok());
        let (cx, mut parts) = (Cx::new(Runtime::get()?), Parts::default());
        let asset = L::finish(&cx, *decoded.context("nothing was decoded")?, &mut parts)?;
        let loaded = Loaded { value: asset.to_buffer().into_vec().into(), parts: parts.encoded };
        loaded.encode(&mut Encoder::new(out));
        Ok(keep(cx.runtime, Kept::new(Rc::new(asset), parts.values, L::facts)))
    })
}

extern "C" fn discard(_: usize, ticket: u64) {
    // Nobody waits for this file any more, so there is nobody to tell of a panic.
    let _ = catch(|| Ok(redeem(ticket).is_some()));
}
