//! What the bridge keeps between calls.

use std::cell::{Cell, RefCell};

use copra::reflect::{Buffer, Catalog, Encoder, Items, Schema, Wire};
use copra::scripting::AnyInterface;
use copra::standard::image::Picture;
use copra::{AnyComponent, Cx, Error, Preload, Property, Result};
use rustc_hash::{FxHashMap, FxHashSet};

#[cfg(not(target_family = "wasm"))]
use super::watchdog::Watchdog;
use crate::modules::Modules;

pub type Call = fn(&Bridge, &mut Items<'_>, &mut Encoder<'_>) -> Result;

pub struct Bridge {
    pub cx: Cx,
    pub modules: RefCell<Modules>,
    /// In a browser, scripts keep their own time.
    #[cfg(not(target_family = "wasm"))]
    pub watchdog: Watchdog,
    pub game_hears_events: Cell<bool>,
    pub(super) catalog: RefCell<Catalog>,
    /// Those that scripts have looked up, each with its id.
    pub(super) interfaces: RefCell<Vec<(String, AnyInterface)>>,
    pub(super) preloads: RefCell<FxHashMap<u32, Preload>>,
    /// What each component has drawn with, so that drawing again loads nothing.
    pub(super) pictures: RefCell<FxHashMap<AnyComponent, Vec<Picture>>>,
    /// The events that a script has asked to hear wherever they happen.
    pub(super) heard: RefCell<FxHashSet<String>>,
    failure: Cell<Option<Error>>,
}

impl Bridge {
    pub fn new(cx: &Cx) -> Result<Self> {
        Ok(Self {
            cx: cx.acting_for(AnyComponent::default()),
            modules: RefCell::default(),
            #[cfg(not(target_family = "wasm"))]
            watchdog: Watchdog::default(),
            game_hears_events: Cell::default(),
            catalog: cx.catalog()?.into(),
            interfaces: RefCell::default(),
            preloads: RefCell::default(),
            pictures: RefCell::default(),
            heard: RefCell::default(),
            failure: Cell::default(),
        })
    }

    pub fn is_heard(&self, event: &str) -> bool {
        self.heard.borrow().contains(event)
    }

    /// An exception as an error with its place in the source.
    pub fn explain(&self, text: &str, stack: &str) -> Error {
        let text = match text {
            #[cfg(not(target_family = "wasm"))]
            _ if self.watchdog.has_expired() => Watchdog::MESSAGE,
            "InternalError: out of memory" => {
                "the scripts need more than 1 GiB of memory, which is their limit"
            }
            text => text.trim_end_matches(": "),
        };
        self.modules.borrow().explain(text, stack)
    }

    /// Reports a failure as a component's, or keeps it for [`Self::take_failure`] if there is none.
    pub fn fail(&self, component: AnyComponent, error: Error) {
        if component.exists(&self.cx) {
            component.report_failure(&self.cx, error);
        } else {
            self.failure.set(self.failure.take().or(Some(error)));
        }
    }

    pub fn take_failure(&self) -> Result {
        self.failure.take().map_or(Ok(()), Err)
    }
}

/// A value that is passed on without being looked at.
pub struct Encoded(pub Buffer);

impl Property for Encoded {
    fn schema() -> Schema {
        Schema::Any
    }

    fn encode(&self, out: &mut Encoder<'_>) {
        out.wire(Wire::new(&self.0));
    }

    fn decode(value: Wire<'_>) -> Result<Self> {
        Ok(Self(value.as_bytes().into()))
    }
}
