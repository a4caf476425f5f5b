//! The hidden property in which a saved scene keeps a body's contacts and its true pose.

use copra::AnyComponent;
use copra::prelude::*;
use copra::reflect::{Encoder, Schema, Wire};

use crate::simulation;
use crate::world::BodyState;

/// It is worked out when it is read, so steps pay nothing for it.
#[derive(Default)]
pub struct SavedState {
    component: Option<AnyComponent>,
    /// What the file gave, until the component starts or goes on.
    loaded: Option<BodyState>,
    has_begun: bool,
}

impl SavedState {
    pub fn attach(&mut self, cx: &Cx) {
        self.component = Some(cx.component());
    }

    /// A body that starts, such as a prefab's, meets everything anew.
    pub fn discard(&mut self) {
        (self.loaded, self.has_begun) = (None, true);
    }

    pub fn resume(&mut self, cx: &Cx) {
        self.has_begun = true;
        simulation().resume(cx.component(), self.loaded.take().unwrap_or_default());
    }
}

impl Property for SavedState {
    fn schema() -> Schema {
        Option::<BodyState>::schema()
    }

    fn encode(&self, out: &mut Encoder<'_>) {
        self.loaded.clone().or_else(|| simulation().state_of(self.component?)).encode(out);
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
