//! The edge of the library: the casts that cross it, and the guard that keeps panics inside.

#![allow(unsafe_code)]

use std::cell::Cell;
use std::marker::PhantomData;
use std::ops::Deref;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::Ordering;

use copra_abi::abi_stable::StableAbi;
use copra_abi::abi_stable::std_types::RSome;
use copra_abi::assets::Reader;
use copra_abi::plugin::{Capability, Core, Slot};
use copra_abi::{NodeId, Outcome};
use copra_reflect::{Error, Lift, Result, lower};

use crate::Node;

/// An interface whose layout the host has checked against `T`.
pub struct Found<T>(&'static Slot, PhantomData<T>);

impl<T> Clone for Found<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Found<T> {}

impl<T: StableAbi> Found<T> {
    #[track_caller]
    pub fn find(core: &Core, id: &str, name: &str) -> Result<Self> {
        let slot = (core.find)(core.host, id.into(), name.into(), T::LAYOUT).lift()?;
        Ok(Self(slot, PhantomData))
    }
}

impl<T> Deref for Found<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        // SAFETY: `find` gave the slot only after checking the table against `T`'s layout, the host
        // repoints it only to a table that passes the same check, and tables are never freed.
        unsafe { &*self.0.0.load(Ordering::Acquire).cast::<T>() }
    }
}

/// Names a table in a manifest, with the layout that the host will check.
pub fn capability<T: StableAbi>(id: &str, name: &str) -> Capability {
    Capability { id: id.into(), name: name.into(), layout: RSome(T::LAYOUT) }
}

#[track_caller]
pub fn provide<T: StableAbi + 'static>(core: &Core, id: &str, name: &str, table: T) -> Result {
    let table = std::ptr::from_ref::<T>(Box::leak(Box::new(table))).cast();
    // SAFETY: the table is a `T`, and it is leaked, so it stays valid and unchanged.
    unsafe { (core.provide)(core.host, id.into(), name.into(), T::LAYOUT, table) }.lift()
}

pub fn ids(nodes: &[Node]) -> &[NodeId] {
    // SAFETY: `Node` is a transparent wrapper of `NodeId`.
    unsafe { std::slice::from_raw_parts(nodes.as_ptr().cast(), nodes.len()) }
}

/// A file that the host has opened, closed when this is dropped.
pub struct OpenFile(pub Reader);

impl OpenFile {
    pub fn read_at(&mut self, offset: u64, buffer: &mut [u8]) -> Result<usize> {
        // SAFETY: it is closed only in `drop`, and `&mut self` keeps other threads out.
        unsafe { (self.0.read_at)(self.0.state, offset, buffer.into()) }.lift()
    }
}

impl Drop for OpenFile {
    fn drop(&mut self) {
        // SAFETY: this is the one call, and nothing reads afterwards.
        unsafe { (self.0.close)(self.0.state) }
    }
}

thread_local! {
    // A leaked string rather than a `String`: a thread-local with a destructor costs each library
    // one of the process's few keys.
    static PANIC_PLACE: Cell<Option<&'static str>> = const { Cell::new(None) };
    static GUARDS: Cell<u32> = const { Cell::new(0) };
}

/// Has this library's guarded panics noted rather than printed, since the host reports them.
#[cfg(not(target_family = "wasm"))]
pub fn note_panics() {
    let print = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if GUARDS.get() == 0 {
            return print(panic);
        }
        let place = panic.location().map(|at| format!("{}:{}", at.file(), at.line()));
        PANIC_PLACE.set(place.map(|place| &*place.leak()));
    }));
}

#[cfg(target_family = "wasm")]
pub fn note_panics() {
    std::panic::set_hook(Box::new(|panic| {
        let place = panic.location().map(|at| format!("{}:{}", at.file(), at.line()));
        let text = panic.payload_as_str().unwrap_or("no message");
        crate::web::report_panic(&format!("panicked at {}: {text}", place.unwrap_or_default()));
    }));
}

/// Runs `body`, and turns a panic into an error.
#[inline]
pub fn catch<T>(body: impl FnOnce() -> Result<T>) -> Result<T> {
    // Passed out through `catch_unwind`, a value is copied in misaligned parts, each of which stalls.
    let mut given = None;
    let result = GUARDS.with(|guards| {
        guards.set(guards.get() + 1);
        let result = catch_unwind(AssertUnwindSafe(|| body().map(|value| given = Some(value))));
        guards.set(guards.get() - 1);
        result
    });
    match (result, given) {
        (Ok(Ok(())), Some(value)) => Ok(value),
        (Ok(Ok(())), None) => unreachable!(),
        (Ok(Err(error)), _) => Err(error),
        (Err(payload), _) => Err(panic_error(payload)),
    }
}

#[cold]
fn panic_error(payload: Box<dyn std::any::Any + Send>) -> Error {
    let text = payload.downcast_ref::<String>().map(String::as_str);
    let text = text.or_else(|| payload.downcast_ref::<&str>().copied()).unwrap_or("no message");
    let place = PANIC_PLACE.take().unwrap_or("an unknown place");
    let error = Error::new(format!("panicked at {place}: {text}")).with_place(place.to_owned());
    // Its destructor could panic in turn.
    std::mem::forget(payload);
    error
}

/// The body of every function that the host calls.
#[inline]
pub fn guard<T>(body: impl FnOnce() -> Result<T>) -> Outcome<T> {
    lower(catch(body))
}
