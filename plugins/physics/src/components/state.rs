//! The hidden property in which a saved scene keeps a body's contacts and its true pose.

use std::cell::RefCell;
use std::rc::Rc;

use copra::AnyComponent;
use copra::prelude::*;
use copra::reflect::{Encoder, Schema, Wire};

use crate::simulation::Simulation;
use crate::world::BodyState;

/// It is worked out when it is read, so steps pay nothing for it.
#[derive(Default)]
pub struct SavedState {
    /// Where it is read from, since encoding is given no context.
    source: Option<(Rc<RefCell<Simulation>>, AnyComponent)>,
    /// What the file gave, until the component starts or goes on.
    loaded: Option<BodyState>,
    has_begun: bool,
}

impl SavedState {
    pub fn attach(&mut self, cx: &Cx) {
        self.source = Some((Simulation::of(cx), cx.component()));
    }

    /// A body that starts, such as a prefab's, meets everything anew.
    pub fn discard(&mut self) {
        (self.loaded, self.has_begun) = (None, true);
    }

    pub fn resume(&mut self, cx: &Cx) {
        self.has_begun = true;
        Simulation::of(cx)
            .borrow_mut()
            .resume(cx.component(), self.loaded.take().unwrap_or_default());
    }
}

impl Property for SavedState {
    fn schema() -> Schema {
        Option::<BodyState>::schema()
    }

    fn encode(&self, out: &mut Encoder<'_>) {
        let current = || {
            let (simulation, component) = self.source.as_ref()?;
            simulation.borrow_mut().state_of(*component)
        };
        self.loaded.clone().or_else(current).encode(out);
    }

    fn decode(value: Wire<'_>) -> Result<Self> {
        Ok(Self { loaded: value.decode()?, ..Self::default() })
    }

    /// The host sets it a second time if it names a collider that comes later in the file.
    fn decode_over(&mut self, value: Wire<'_>) -> Result {
        let loaded = value.decode()?;
        if !self.has_begun {
            self.loaded = loaded;
        }
        Ok(())
    }
}
